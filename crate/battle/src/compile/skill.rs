//! An action, compiled for one user.

use oddsmith_base::formula::Expr;

use super::code::{Code, Table};
use super::layout::{Cell, Layout};
use crate::scenario::*;

pub struct Skill<'s> {
    pub action: &'s Action,
    pub index: usize,
    /// The fighters that it can affect while they stand, and those that it can affect once they have fallen.
    pub reaches_standing: u64,
    pub reaches_fallen: u64,
    pub spread: Spread,
    /// Its type's multiplier against each fighter. Empty if it has no type.
    pub effectiveness: Vec<f64>,
    /// It has no price of any kind.
    pub is_free: bool,
    pub costs: Vec<Cost>,
    /// The uses or items that it counts down.
    pub stocks: Vec<Cell>,
    /// The level and cell of each spell slot that can pay for it, from the lowest.
    pub slots: Vec<(f64, Cell)>,
    /// The cell with the round in which its cooldown is over.
    pub ready_in: Option<Cell>,
    pub count: Option<Code>,
    pub hits: Option<Table>,
    pub hit_chance: Option<Table>,
    pub attack_roll: Option<D20<Table>>,
    pub save: Option<D20<Table>>,
    pub crit: Option<(Table, Table)>,
    pub damage: Option<Table>,
    pub heal: Option<Table>,
    pub lifesteal: Option<Table>,
    pub restores: Vec<(usize, Table)>,
    pub drains: Vec<(usize, Table)>,
    pub revive: Option<Table>,
    pub revive_chance: Option<Table>,
    pub gives: Vec<StatusGrant<Table>>,
}

pub struct Cost {
    pub cell: Cell,
    pub amount: Code,
    /// The least that may be left after paying: just under 0 to allow for rounding, but above 0 for HP.
    pub least: f64,
}

/// The most that rounding errors can leave of `full`, as when 0.1 is taken from 1 ten times.
pub fn residue(full: f64) -> f64 {
    full * 1e-14
}

impl<'s> Skill<'s> {
    pub fn new(layout: &mut Layout<'s>, user: usize, index: usize) -> Skill<'s> {
        let scenario = layout.scenario;
        let (action, fighter) = (&scenario.actions[index], &scenario.fighters[user]);
        let uses = action.uses.map(|uses| {
            let at_start = |&cell: &Cell| Expr::Number(layout.start[cell]);
            let (count, _) = layout.fold(uses, user, user).fold(&mut { at_start }).settle();
            layout.add(count)
        });
        let ready_in = (action.cooldown > 0.0).then(|| layout.add(0.0));
        let layout = &*layout;

        let reach = scenario.reach(user, action.whom);
        let table = |formula| layout.table(formula, user, reach);
        let tables = |list: &[(usize, FormulaId)]| {
            list.iter().map(|&(stat, id)| (stat, table(id))).collect()
        };
        let d20 = |roll: &D20<FormulaId>| D20 {
            bonus: table(roll.bonus),
            goal: table(roll.goal),
            advantage: roll.advantage.map(table),
            disadvantage: roll.disadvantage.map(table),
        };
        let cost = |&(stat, formula): &(usize, FormulaId)| {
            let residue = residue(fighter.full(stat));
            let least = if stat == HP { residue.next_up() } else { -residue };
            Some(Cost {
                cell: layout.stats[user][stat]?,
                amount: layout.code(formula, user),
                least,
            })
        };
        let slot = |(level, stat): (u32, usize)| {
            (level >= action.slot?).then_some((level.into(), layout.stats[user][stat]?))
        };
        let gift = |gift: &StatusGrant<FormulaId>| StatusGrant {
            status: gift.status,
            chance: gift.chance.map(table),
            duration: gift.duration.map(table),
            stacks: gift.stacks.map(table),
            to_user: gift.to_user,
        };
        let stocks: Vec<Cell> =
            uses.into_iter().chain(action.item.map(|item| layout.item(user, item))).collect();
        Skill {
            action,
            index,
            reaches_standing: if action.serves_the_standing() && action.whom != Whom::Bench {
                reach
            } else {
                0
            },
            reaches_fallen: if action.revive.is_some() && action.whom != Whom::Bench {
                reach
            } else {
                0
            },
            spread: action.spread,
            effectiveness: (0..scenario.fighters.len())
                .filter(|_| action.element.is_some())
                .map(|at| scenario.effectiveness(action.element, at))
                .collect(),
            is_free: action.costs.is_empty()
                && stocks.is_empty()
                && action.slot.is_none()
                && ready_in.is_none(),
            costs: action.costs.iter().filter_map(cost).collect(),
            stocks,
            slots: scenario.slots().into_iter().filter_map(slot).collect(),
            ready_in,
            count: match action.spread {
                Spread::Random { count, .. } => Some(layout.code(count, user)),
                _ => None,
            },
            hits: action.hits.map(table),
            hit_chance: action.hit_chance.map(table),
            attack_roll: action.attack_roll.as_ref().map(d20),
            save: action.save.as_ref().map(d20),
            crit: action.crit_chance.map(table).zip(action.crit_multiplier.map(table)),
            damage: action.damage.map(table),
            heal: action.heal.map(table),
            lifesteal: action.lifesteal.map(table),
            restores: tables(&action.restores),
            drains: tables(&action.drains),
            revive: action.revive.map(table),
            revive_chance: action.revive_chance.map(table),
            gives: action.gives.iter().map(gift).collect(),
        }
    }
}

/// These compare actions as wholes, so that an effect that is added to [`Action`] cannot be overlooked.
impl Action {
    /// A copy with the same price and targets, but no effect.
    fn emptied(&self) -> Action {
        let Action { whom, spread, uses, slot, item, cooldown, priority, .. } = *self;
        let Action { crit_on, after_save, crit_multiplier, .. } = *self;
        let (title, costs, formulas) =
            (self.title.clone(), self.costs.clone(), self.formulas.clone());
        let price = Action { costs, uses, slot, item, cooldown, priority, ..Action::default() };
        Action { title, whom, spread, formulas, crit_on, after_save, crit_multiplier, ..price }
    }

    /// Whether it does nothing but damage, once, with no roll beside a hit chance and a critical one.
    pub(super) fn only_strikes(&self) -> bool {
        let Action { damage, hit_chance, crit_chance, .. } = *self;
        *self == Action { damage, hit_chance, crit_chance, ..self.emptied() }
    }

    pub(super) fn only_heals(&self) -> bool {
        *self == Action { heal: self.heal, ..self.emptied() }
    }
}
