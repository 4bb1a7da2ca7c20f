//! The modifiers, pools, forced choices and triggers that one fighter has, or could have through a status.

use super::code::{Code, Table};
use super::layout::{Cell, Layout, POOL};
use super::lines::{Line, LineMaker, Setting};
use crate::scenario::*;

/// In this module `stacks` is the cell of the status that carries a rule. It is `None` for the unit's own.
pub struct ActiveModifier {
    pub stacks: Option<Cell>,
    pub adds_up: bool,
    pub is_guard: bool,
    pub filter: Filter,
    pub when: Option<Table>,
    pub change: Change<Table>,
    pub advantage: Option<Table>,
    pub disadvantage: Option<Table>,
    pub crit_on: Option<Table>,
}

pub struct ActivePool {
    pub status: Option<usize>,
    pub cell: Cell,
    /// The resource that takes the damage, if the pool has no amount of its own.
    pub stat: Option<usize>,
    pub types: u64,
}

pub struct Compulsion {
    pub status: Option<usize>,
    pub target: Option<ForcedTarget>,
    /// The index of a move.
    pub option: Option<usize>,
    pub chance: Option<Code>,
}

pub struct Reaction {
    pub cause: Cause,
    pub status: Option<usize>,
    pub stacks: Option<Cell>,
    /// It cancels a hit without reading its damage.
    pub is_early: bool,
    pub while_fallen: bool,
    pub filter: Filter,
    pub times_left: Option<Cell>,
    /// Its line's chance, if that is a number and nothing else could stop the line. It is rolled before the line is followed.
    pub chance_beforehand: f64,
    pub answer: Answer,
    pub change: Change<Table>,
    pub cancels: bool,
    pub redirect: Option<Redirect>,
    pub marker: FormulaId,
}

pub enum Answer {
    Use(Box<Line>),
    /// It only changes the hit. A status's trigger has no counter.
    Change {
        when: Option<Table>,
        chance: Option<Code>,
        counter: Option<usize>,
    },
}

pub(super) fn modifiers(layout: &Layout, user: usize, quantity: Quantity) -> Box<[ActiveModifier]> {
    let (scenario, mut compiled) = (&layout.scenario, Vec::new());
    let table = |formula| layout.table(formula, user, u64::MAX);
    for (status, traits) in scenario.traits_of(user) {
        let fitting = (traits.modifiers.iter())
            .filter(|it| it.to.contains(&quantity) && !scenario.never_modifies(it, user));
        compiled.extend(fitting.map(|modifier| ActiveModifier {
            stacks: layout.stacks(user, status),
            is_guard: modifier.is_guard,
            adds_up: status.is_some_and(|status| scenario.statuses[status].adds_up),
            filter: modifier.filter.clone(),
            when: modifier.when.map(table),
            change: layout.change(&modifier.change, user),
            advantage: modifier.advantage.map(table),
            disadvantage: modifier.disadvantage.map(table),
            crit_on: modifier.crit_on.map(table),
        }));
    }
    compiled.into()
}

/// Those of statuses come first, since they may run out unused.
pub(super) fn pools(layout: &Layout, user: usize) -> Vec<ActivePool> {
    let cells = &layout.fighters[user];
    let pool = |(status, traits): (Option<usize>, &Traits)| {
        let Pool { store, types } = traits.pool?;
        let (cell, stat) = match (store, status) {
            (PoolStore::Resource(stat), _) => (cells.stats[stat]?, Some(stat)),
            (_, Some(status)) => (cells.statuses[status]? + POOL, None),
            (_, None) => (cells.pool?, None),
        };
        Some(ActivePool { status, cell, stat, types })
    };
    let mut pools: Vec<_> = layout.scenario.traits_of(user).filter_map(pool).collect();
    if pools.first().is_some_and(|own| own.status.is_none()) {
        pools.rotate_left(1);
    }
    pools
}

impl LineMaker<'_> {
    pub fn compulsions(&mut self) -> Vec<Compulsion> {
        let (layout, user) = (self.layout, self.user);
        let compulsion = |(status, traits): (Option<usize>, &Traits)| {
            let Forced { target, action, chance } = traits.forced?;
            let line = action.and_then(|action| self.plain_line(&[action], Setting::Sequence));
            let (option, chance) =
                (line.map(|line| line.moves[0].index), chance.map(|it| layout.code(it, user)));
            Some(Compulsion { status, target, option, chance })
        };
        layout.scenario.traits_of(user).filter_map(compulsion).collect()
    }

    /// `times_left` has an entry for each of the fighter's triggers.
    pub fn reactions(&mut self, times_left: &[Option<Cell>]) -> Vec<Reaction> {
        let (layout, user) = (self.layout, self.user);
        let first = layout.scenario.units[layout.scenario.fighters[user].unit].tactics.len();
        let reaction = |(at, (status, trigger)): (usize, (Option<usize>, &Trigger))| {
            let (tactic, line) = (&trigger.tactic, status.is_none().then_some(first + at));
            let mut chance_beforehand = 1.0;
            let answer = match self.line(tactic, line, Setting::Trigger) {
                Some(mut line) => {
                    if let Some(chance) = line.chance.take_if(|chance| {
                        chance.fixed().is_some()
                            && line.moves.iter().all(|it| {
                                it.gates.is_empty() && tactic.when.is_none() && it.of_rules[1] == 0
                            })
                            && line.moves.len() == 1
                    }) {
                        chance_beforehand = chance.fixed().unwrap_or(1.0);
                    }
                    Answer::Use(line.into())
                }
                // The fighter does not know the action, so the trigger never fires.
                None if !tactic.uses.is_empty() => {
                    Answer::Change { when: None, chance: Some(Code::Fixed(0.0)), counter: None }
                }
                None => Answer::Change {
                    when: tactic.when.map(|when| layout.table(when, user, u64::MAX)),
                    chance: tactic.chance.map(|chance| layout.code(chance, user)),
                    counter: self
                        .counters
                        .get(&Counter { fighter: user, line, action: None })
                        .copied(),
                },
            };
            Reaction {
                cause: trigger.cause,
                status,
                is_early: trigger.cancels && !layout.scenario.reads_damage(trigger),
                stacks: layout.stacks(user, status),
                while_fallen: trigger.while_fallen,
                filter: trigger.filter.clone(),
                times_left: times_left[at],
                chance_beforehand,
                answer,
                change: layout.change(&trigger.change, user),
                cancels: trigger.cancels,
                redirect: trigger.redirect,
                marker: trigger.marker,
            }
        };
        layout.scenario.triggers_of(user).enumerate().map(reaction).collect()
    }
}
