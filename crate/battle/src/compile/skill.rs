//! An action, compiled for one user.

use std::cell::OnceCell;

use oddsmith_base::formula::Expr;

use super::code::{Code, Table};
use super::gate::Gate;
use super::layout::{Cell, Layout};
use super::memo::Memo;
use super::plain_hit::{PlainHits, plain_hits};
use super::steps::{ActionStep, HitStep, StepMaker};
use super::watch::Watch;
use crate::scenario::*;

pub struct Skill {
    /// The action's index in the scenario.
    pub index: usize,
    pub whom: Whom,
    pub spread: Spread,
    pub row: Option<Row>,
    pub priority: f64,
    pub speed: Option<Code>,
    /// A bit for each of its types.
    pub types: u64,
    pub is_hostile: bool,
    pub has_own_luck: bool,
    pub deals_damage: bool,
    pub spends_a_slot: bool,
    /// Whether a trigger could follow one of its hits or misses at once.
    pub has_aftermath: bool,
    /// The fighters that it can affect while they stand, and those that it can affect once they have fallen.
    pub reaches_standing: u64,
    pub reaches_fallen: u64,
    /// The fighters that it cannot revive once they are dead.
    pub cannot_raise: u64,
    /// The fighters that it could hit, even if only by being redirected.
    pub may_hit: u64,
    /// Its type's multiplier against each fighter. Empty if it has no type, or its parts have types of their own.
    pub effectiveness: Box<[f64]>,
    pub prices: Box<[Price]>,
    pub steps: Box<[ActionStep]>,

    /// How many hits each target gets.
    pub hits: Option<(Table, FormulaId)>,
    pub hit: Box<[HitStep]>,
    pub plain_hits: PlainHits,
    pub revival: Option<Revival>,
    /// For each target, the estimates so far. `None` if they are not worth keeping.
    pub estimates: OnceCell<Box<[Option<Memo<Estimate>>]>>,
}

/// What an action does to one target on average, and the work of finding that out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    pub damage: f64,
    pub healing: f64,
    pub steps: u64,
}

pub struct Revival {
    pub hp: Table,
    pub chance: Option<Table>,
    /// The index of the first of the hit's steps that a revived target goes through.
    pub first_effect: usize,
}

pub enum Price {
    /// `least` is what must be left after paying: just under 0 to allow for rounding, but above 0 for HP.
    Resource { stat: usize, cell: Cell, amount: Code, least: f64 },
    /// A use or an item.
    Stock(Cell),
    /// The level and cell of each spell slot that can pay, from the lowest.
    Slot(Box<[(f64, Cell)]>),
    /// The cell has the round from which the action can be used again.
    Cooldown { cell: Cell, rounds: Code },
    /// The cell is 1 while the action can be used. The start of a turn brings it back with the chance.
    Charge { cell: Cell, chance: Code },
    /// It spends nothing, and must hold.
    Condition(Code),
}

impl Price {
    /// Whether it can never be paid in a battle that begins with these cells, as a spell above the caster's level.
    pub fn is_out_of_reach(&self, start: &[f64]) -> bool {
        match self {
            Price::Condition(test) => test.fixed() == Some(0.0),
            Price::Stock(cell) => start[*cell] < 1.0,
            Price::Slot(slots) => slots.iter().all(|slot| start[slot.1] < 1.0),
            _ => false,
        }
    }

    /// Whether it can be paid, if one cell tells that.
    pub(super) fn gate(&self) -> Option<Gate> {
        match *self {
            Price::Resource { cell, ref amount, least, .. } => {
                // The sum may round to the amount itself, which must not be enough to pay with HP.
                let amount = amount.fixed()?;
                Some(Gate::at_least(
                    cell,
                    if least > 0.0 {
                        (amount + least).max(amount.next_up())
                    } else {
                        amount + least
                    },
                ))
            }
            Price::Stock(cell) | Price::Charge { cell, .. } => Some(Gate::at_least(cell, 1.0)),
            Price::Slot(_) | Price::Cooldown { .. } | Price::Condition(_) => None,
        }
    }
}

/// The most that rounding errors can leave of `full`, as when 0.1 is taken from 1 ten times.
pub fn residue(full: f64) -> f64 {
    full * 1e-14
}

fn prices(layout: &mut Layout, scenario: &Scenario, user: usize, index: usize) -> Box<[Price]> {
    let action = &scenario.actions[index];
    let of_the_user = action.when.filter(|&when| !layout.reads_the_target(when));
    let knows = scenario.units[scenario.fighters[user].unit].knows.iter();
    let tests = of_the_user.into_iter().chain(knows.filter(|it| it.0 == index).map(|it| it.1));
    let tests = tests.map(|test| layout.code(test, user));
    let may_fail = |test: &Code| test.fixed().is_none_or(|value| value == 0.0);
    let mut prices = Vec::from_iter(tests.filter(may_fail).map(Price::Condition));
    for &(stat, formula) in &action.costs {
        let residue = residue(scenario.fighters[user].full(stat));
        let least = if stat == HP { residue.next_up() } else { -residue };
        let price =
            |cell| Price::Resource { stat, cell, amount: layout.code(formula, user), least };
        prices.extend(layout.fighters[user].stats[stat].map(price));
    }
    if let Some(uses) = action.uses {
        let mut at_start = |&cell: &Cell| Expr::Number(layout.start[cell]);
        let (count, _) = layout.fold(uses, user, user).fold(&mut at_start).settle();
        prices.push(Price::Stock(layout.add(count)));
    }
    prices.extend(action.item.map(|item| Price::Stock(layout.item(user, item))));
    if let Some(lowest) = action.slot {
        let slots = scenario.slots().into_iter().filter(|slot| slot.0 >= lowest);
        let slot =
            |(level, stat): (u32, usize)| Some((level.into(), layout.fighters[user].stats[stat]?));
        prices.push(Price::Slot(slots.filter_map(slot).collect()));
    }
    if let Some(rounds) = action.cooldown {
        prices.push(Price::Cooldown { cell: layout.add(0.0), rounds: layout.code(rounds, user) });
    }
    if let Some(chance) = action.recharge {
        prices.push(Price::Charge { cell: layout.add(1.0), chance: layout.code(chance, user) });
    }
    prices.into()
}

impl Skill {
    pub(super) fn new(layout: &mut Layout, watch: &Watch, user: usize, index: usize) -> Skill {
        let scenario = layout.scenario.clone();
        let action = &scenario.actions[index];
        let targets = scenario.may_hit(user, action.whom);
        let (of_action, of_hit) = Default::default();
        let mut maker =
            StepMaker { layout, watch, action, index, user, targets, of_action, of_hit };
        let first_effect = maker.make();
        let StepMaker { of_action, of_hit, .. } = maker;

        let prices = prices(layout, &scenario, user, index);
        let table = |formula| layout.table(formula, user, targets);
        let reach = if action.whom == Whom::Bench { 0 } else { scenario.reach(user, action.whom) };
        let first = action.sequence.first().map_or(action, |&first| &scenario.actions[first]);
        let has_one_type = action.damage.iter().all(|part| part.element == action.element);
        let aftermath = [Occasion::Dealt, Occasion::Damaged, Occasion::Miss, Occasion::Dodge];
        let skill = Skill {
            index,
            whom: action.whom,
            spread: action.spread,
            row: action.row,
            priority: action.priority,
            speed: action.speed.map(|speed| layout.code(speed, user)),
            types: action.types(),
            is_hostile: action.is_hostile(),
            spends_a_slot: action.slot.is_some(),
            has_own_luck: action.luck.is_some(),
            deals_damage: !action.damage.is_empty(),
            has_aftermath: aftermath.iter().any(|&it| watch.is_set_off(it, action, user, targets)),
            reaches_standing: if action.serves_the_standing() { reach } else { 0 },
            reaches_fallen: if first.revive.is_some() { reach } else { 0 },
            cannot_raise: scenario
                .fighters_where(&|at| !first.raises_dead && scenario.fighters[at].dying.is_some()),
            may_hit: targets,
            effectiveness: scenario
                .effectiveness_against_each(action.element.filter(|_| has_one_type)),
            prices,

            steps: of_action.into(),
            hits: action.hits.map(|hits| (table(hits), hits)),
            hit: of_hit.into(),
            revival: action.revive.map(|hp| Revival {
                hp: table(hp),
                chance: action.revive_chance.map(table),
                first_effect,
            }),
            plain_hits: PlainHits::default(),
            estimates: OnceCell::new(),
        };
        Skill { plain_hits: plain_hits(layout, watch, &skill, user), ..skill }
    }

    pub(super) fn only_hits_once(&self) -> bool {
        matches!(*self.steps, [ActionStep::HitEach]) && self.hits.is_none()
    }

    pub fn is_on_one_foe(&self) -> bool {
        self.whom == Whom::Foes && self.spread == Spread::One
    }

    /// How many random targets it has, if it picks any.
    pub fn random_count(&self) -> Option<&Code> {
        self.steps.iter().find_map(|step| match step {
            ActionStep::HitAtRandom { count, .. } => Some(count),
            _ => None,
        })
    }
}
