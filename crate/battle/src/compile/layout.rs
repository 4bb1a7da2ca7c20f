//! Where each number that can change is kept.

use std::ops::Range;

use super::folding::MOST_FOLDED_STEPS;
use crate::scenario::*;

/// An index into a battle's changing numbers, `State::cells`.
pub type Cell = usize;

pub const ROUND: Cell = 0;
/// How many stand on side A, and then on side B.
pub const STANDING: Cell = 1;
/// The level of the spell slot being spent.
pub const SLOT: Cell = 3;
/// The first of the fighters' HP cells, which are in order and padded to an even number.
pub const FIRST_HP: Cell = 4;

/// Offsets from the first cell of a fighter's status.
pub const STACKS: Cell = 0;
pub const TURNS_LEFT: Cell = 1;
pub const GIVER: Cell = 2;

pub struct Layout<'s> {
    pub scenario: &'s Scenario,
    /// Each cell's number before the first round.
    pub start: Vec<f64>,
    /// For each fighter, the cell of each stat that can change.
    pub stats: Vec<Vec<Option<Cell>>>,
    /// For each fighter, the first cell of each status that can reach it.
    pub statuses: Vec<Vec<Option<Cell>>>,
    /// For each status, a bit for each fighter that can give it.
    pub givers: Vec<u64>,
    /// For each fighter, the range of its own cells, apart from HP.
    pub own: Vec<Range<Cell>>,
    /// For each fighter, the cell of its row. Empty if nobody has a bench to go to.
    pub rows: Vec<Cell>,
    /// How many wait on side A's bench, and then on side B's, if there are `rows`.
    pub benched: Cell,
    first_item: Cell,
    /// For each formula, roughly how many steps it takes.
    pub steps: Vec<usize>,
    pub(super) steps_left_to_fold: std::cell::Cell<usize>,
}

impl<'s> Layout<'s> {
    pub fn new(scenario: &'s Scenario) -> Layout<'s> {
        let fighters = &scenario.fighters;
        let [mut bearers, mut givers] = [(); 2].map(|()| vec![0_u64; scenario.statuses.len()]);
        for (user, fighter) in fighters.iter().enumerate() {
            let mut note = |status: usize, targets: u64| {
                bearers[status] |= targets;
                givers[status] |= 1 << user;
            };
            scenario.units[fighter.unit]
                .start_statuses
                .iter()
                .for_each(|&status| note(status, 1 << user));
            for action in scenario.known_actions(user).into_iter().map(|at| &scenario.actions[at]) {
                for gift in &action.gives {
                    note(
                        gift.status,
                        scenario.reach(user, if gift.to_user { Whom::Own } else { action.whom }),
                    );
                }
            }
        }

        let mut start = vec![0.0; FIRST_HP + fighters.len().next_multiple_of(2)];
        let first_item = start.len();
        start.extend(scenario.teams.iter().flat_map(|team| &team.items));
        let (benched, has_bench) = (start.len(), scenario.has_bench());
        start.extend(has_bench.then_some([0.0; 2]).into_iter().flatten());
        let (stats, statuses, own, rows) = Default::default();
        let mut layout = Layout {
            scenario,
            start,
            stats,
            statuses,
            givers,
            own,
            rows,
            benched,
            first_item,
            steps: scenario.formulas.iter().map(|formula| scenario.steps_of(formula)).collect(),
            steps_left_to_fold: MOST_FOLDED_STEPS.into(),
        };
        for (at, fighter) in fighters.iter().enumerate() {
            let first = layout.start.len();
            let mut can_change: Vec<bool> =
                scenario.stats.iter().map(|stat| stat.is_resource).collect();
            let mut statuses = Vec::new();
            for (status, bearers) in scenario.statuses.iter().zip(&bearers) {
                let reaches = bearers >> at & 1 == 1;
                status
                    .changes
                    .iter()
                    .chain(&status.factors)
                    .for_each(|change| can_change[change.0] |= reaches);
                statuses
                    .push(reaches.then(|| [STACKS, TURNS_LEFT, GIVER].map(|_| layout.add(0.0))[0]));
            }
            for &(stat, formula) in &fighter.derived {
                can_change[stat] |= scenario.formulas[formula].reads_stat(&|read| can_change[read]);
            }
            let cell = |(stat, holding): (usize, &StatValue)| match holding {
                _ if stat == HP => Some(FIRST_HP + at),
                StatValue::Fixed(_) if can_change[stat] => {
                    Some(layout.add(fighter.starts_with(stat)))
                }
                _ => None,
            };
            let stats = fighter.stats.iter().enumerate().map(cell).collect();
            layout.start[FIRST_HP + at] =
                if fighter.is_reserve { 0.0 } else { fighter.starts_with(HP) };
            layout.stats.push(stats);
            layout.statuses.push(statuses);
            if has_bench {
                let row = layout.add(scenario.starting_row(at));
                layout.rows.push(row);
            }
            layout.own.push(first..layout.start.len());
        }
        layout
    }

    pub fn add(&mut self, start: f64) -> Cell {
        self.start.push(start);
        self.start.len() - 1
    }

    pub fn item(&self, holder: usize, item: usize) -> Cell {
        self.first_item
            + self.scenario.fighters[holder].side as usize * self.scenario.items.len()
            + item
    }
}
