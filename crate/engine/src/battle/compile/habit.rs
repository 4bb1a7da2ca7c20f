//! Most turns of most battles are a simple attack. For those, a fighter's tactics are laid out flat.

use super::{Cell, Code, Kit, Line, Manner, Move, ROUND, Skill, Table};
use crate::battle::scenario::{Aim, LARGEST_STAT, Rules, Scenario, Spread, Whom, each};

/// Every fighter's first line is at its own index, and each line says where the next one is.
pub(crate) struct Habits(pub Box<[Habit]>);

/// One line of tactics.
pub(crate) struct Habit {
    pub then: Then,
    /// The line is passed over if taking `amount` from this cell leaves under `least`.
    pub is_paid: bool,
    pub cell: Cell,
    pub amount: f64,
    pub least: f64,
    pub next: usize,
    pub attack: Attack,
    /// In a weighted choice, each of these takes over with its chance.
    pub others: Box<[(f64, Attack)]>,
    pub watch: Watch,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Then {
    Attacks,
    Watches,
    /// It is left to the tactics.
    Thinks,
}

/// A line that is passed over unless a target's cell is below its limit, and is then left to the tactics.
#[derive(Default)]
pub(crate) struct Watch {
    pub standing: u64,
    pub fallen: u64,
    pub limits: Box<[(u64, Cell, f64)]>,
}

#[derive(Default)]
pub(crate) struct Attack {
    pub foes: u64,
    /// Those of them that it may waste itself on.
    pub fallen: u64,
    pub hits_all: bool,
    pub action: usize,
    pub counter: usize,
    /// Each always lands for a whole number in its range, which the rules leave as it is.
    pub are_sure: bool,
    /// For each fighter.
    pub blows: Box<[Blow]>,
}

pub(crate) struct Blow {
    pub low: f64,
    pub high: f64,
    pub plus: f64,
    pub hit_chance: f64,
    pub crit_chance: f64,
    pub crit_multiplier: f64,
    pub damage: Code,
}

fn fixed(code: &Code) -> Option<f64> {
    if let Code::Fixed(number) = code { Some(*number) } else { None }
}

impl Blow {
    fn new(skill: &Skill, target: usize) -> Option<Blow> {
        let number = |table: Option<&Table>, otherwise| {
            table.map_or(Some(otherwise), |table| fixed(table.against(target)))
        };
        let damage = skill.damage.as_ref()?.against(target).clone();
        let (low, high, plus) = match damage {
            Code::Whole { low, high, plus } => (low, high, plus),
            _ => (f64::NAN, f64::NAN, f64::NAN),
        };
        Some(Blow {
            low,
            high,
            plus,
            hit_chance: number(skill.hit_chance.as_ref(), 1.0)?,
            crit_chance: number(skill.crit.as_ref().map(|crit| &crit.0), 0.0)?,
            crit_multiplier: number(skill.crit.as_ref().map(|crit| &crit.1), 1.0)?,
            damage,
        })
    }

    fn is_sure(&self, rules: &Rules) -> bool {
        let is_kept = self.plus.fract() == 0.0
            && self.low + self.plus >= rules.min_damage
            && self.high + self.plus <= LARGEST_STAT;
        is_kept && self.hit_chance >= 1.0 && self.crit_chance <= 0.0
    }
}

impl Attack {
    fn new(option: &Move, scenario: &Scenario) -> Option<Attack> {
        let skill = &option.skill;
        (skill.action.only_strikes() && skill.action.whom == Whom::Foes && skill.count.is_none())
            .then_some(())?;
        let blows: Box<[Blow]> = (0..scenario.fighters.len())
            .map(|target| Blow::new(skill, target))
            .collect::<Option<_>>()?;
        Some(Attack {
            foes: option.standing,
            fallen: option.fallen,
            hits_all: skill.spread == Spread::All,
            action: skill.index,
            counter: option.counter,
            are_sure: each(option.standing).all(|target| blows[target].is_sure(&scenario.rules)),
            blows,
        })
    }
}

impl Habits {
    pub fn new(kits: &[Kit], scenario: &Scenario, deliberate: u64) -> Habits {
        let (mut firsts, mut later) = (Vec::new(), Vec::new());
        for (unit, kit) in kits.iter().enumerate() {
            let lines = kit.lines.iter().filter(|_| deliberate >> unit & 1 == 0);
            let habits =
                lines.map_while(|line| Habit::new(line, scenario)).chain([Habit::thinks()]);
            for (at, habit) in habits.enumerate() {
                let habit = Habit { next: kits.len() + later.len() + usize::from(at > 0), ..habit };
                (if at == 0 { &mut firsts } else { &mut later }).push(habit);
            }
        }
        Habits(firsts.into_iter().chain(later).collect())
    }
}

impl Habit {
    fn thinks() -> Habit {
        let (attack, others, watch) = Default::default();
        Habit {
            then: Then::Thinks,
            is_paid: false,
            cell: ROUND,
            amount: 0.0,
            least: 0.0,
            next: 0,
            attack,
            others,
            watch,
        }
    }

    fn new(line: &Line, scenario: &Scenario) -> Option<Habit> {
        let is_simple = line.aim == Aim::Random && line.when.is_none() && line.chance.is_none();
        match line.manner {
            Manner::Only => {}
            Manner::ByWeight if is_simple => return Habit::weighted(line, scenario),
            _ => return None,
        }
        let (option, skill) = (&line.moves[0], &line.moves[0].skill);
        let (cell, amount, least) = match (skill.costs.first(), skill.stocks.first()) {
            (Some(cost), _) => (cost.cell, fixed(&cost.amount)?, cost.least),
            (None, Some(&stock)) => (stock, 1.0, 0.0),
            (None, None) => (ROUND, 0.0, 0.0),
        };
        let prices = skill.costs.len() + skill.stocks.len();
        let habit =
            Habit { cell, amount: amount.max(0.0), least, is_paid: prices > 0, ..Habit::thinks() };
        let is_simple =
            is_simple && prices <= 1 && skill.slots.is_empty() && skill.ready_in.is_none();
        Some(
            match (Attack::new(option, scenario).filter(|_| is_simple), Watch::new(line, option)) {
                (Some(attack), _) => Habit { then: Then::Attacks, attack, ..habit },
                (None, Some(watch)) => Habit { then: Then::Watches, watch, ..habit },
                (None, None) => habit,
            },
        )
    }

    fn weighted(line: &Line, scenario: &Scenario) -> Option<Habit> {
        let (mut attacks, mut total) = (Vec::new(), 0.0);
        for option in &line.moves {
            let weight =
                fixed(&option.weight).filter(|&weight| weight > 0.0 && option.skill.is_free)?;
            total += weight;
            attacks.push((weight / total, Attack::new(option, scenario)?));
        }
        Some(Habit {
            then: Then::Attacks,
            attack: attacks.remove(0).1,
            others: attacks.into(),
            ..Habit::thinks()
        })
    }
}

impl Watch {
    fn new(line: &Line, &Move { standing, fallen, .. }: &Move) -> Option<Watch> {
        let limit = |target| match line.when.as_ref().map(|when| when.against(target)) {
            Some(&Code::Below { cell, limit }) => Some((1 << target, cell, limit)),
            Some(Code::Fixed(0.0)) => Some((0, ROUND, 0.0)),
            Some(Code::Fixed(_)) | None => Some((1 << target, ROUND, f64::INFINITY)),
            _ => None,
        };
        Some(Watch {
            standing,
            fallen,
            limits: each(standing | fallen).map(limit).collect::<Option<_>>()?,
        })
    }
}
