//! Where each number that can change is kept.

use std::ops::Range;
use std::sync::Arc;

use oddsmith_base::Side;

use super::folding::MOST_FOLDED_STEPS;
use crate::scenario::*;

/// An index into a battle's changing numbers, `State::cells`.
pub type Cell = usize;

pub const ROUND: Cell = 0;
/// How many stand on side A, and then on side B.
pub const STANDING: Cell = 1;
/// The level of the spell slot being spent.
pub const SLOT: Cell = 3;
/// Always 0.
pub const ZERO: Cell = 4;
/// The first of the fighters' HP cells, which are in order and padded to an even number.
pub const FIRST_HP: Cell = 5;

/// Offsets from the first cell of a fighter's status.
pub const STACKS: Cell = 0;
pub const TURNS_LEFT: Cell = 1;
pub const GIVER: Cell = 2;
/// A status has these cells only if it needs them: its pool; one more than the index of the action that gave it, for its saves;
/// and two cells for the givers that keep it up, if it ends with another status.
pub const POOL: Cell = 3;
pub const GIVING_ACTION: Cell = 4;
pub const KEEPERS: Cell = 5;

/// Offsets from the first cell of a fighter's rule for dying.
pub const PASSES: Cell = 0;
pub const FAILURES: Cell = 1;

/// The offset from a cell of damage taken to the part of it that came before the fighter's present turn.
pub const TAKEN_EARLIER: Cell = 1;

pub struct Layout {
    pub scenario: Arc<Scenario>,
    /// Each cell's number before the first round.
    pub start: Vec<f64>,
    /// For each cell, whether it takes only a few values in a battle, so that results which depend on it are worth keeping.
    is_steady: Vec<bool>,
    pub fighters: Vec<FighterCells>,
    /// How many wait on side A's bench, and then on side B's, if anyone has a row.
    pub benched: Cell,
    first_item: Cell,
    /// The facts that any formula reads of the part of a hit in hand, and of the hit that set off a trigger.
    pub hit_facts: Vec<(Fact, Cell)>,
    pub cause_facts: Vec<(Fact, Cell)>,
    /// The expected damage and then the expected healing, if a score reads either.
    pub expected: Option<Cell>,
    /// The same for the rolled damage and healing.
    pub rolled: Option<Cell>,
    /// The first of the cells of [`Ahead`], if a formula reads one.
    pub ahead: Option<Cell>,
    /// For each formula, roughly how many steps it takes.
    pub steps: Vec<usize>,
    pub(super) has_fast_paths: bool,
    pub(super) steps_left_to_fold: std::cell::Cell<usize>,
}

#[derive(Default)]
pub struct FighterCells {
    /// The cell of each stat that can change.
    pub stats: Vec<Option<Cell>>,
    /// Each resource whose full amount a status can change, with the cell of that amount.
    pub full: Vec<(usize, Cell)>,
    /// The first cell of each status that it may bear.
    pub statuses: Vec<Option<Cell>>,
    /// The range of its stats, statuses, row, pool and rule for dying, which are what a replay shows besides its HP.
    pub shown: Range<Cell>,
    /// `None` if nobody has a bench to go to.
    pub row: Option<Cell>,
    pub pool: Option<Cell>,
    pub dying: Option<Cell>,
    /// `None` if no formula reads match-ups.
    pub matchup: Option<Cell>,
    /// What it has left of each of [`TurnPart::COUNTED`], if one of its actions takes that part.
    pub left: [Option<Cell>; 3],
    /// `None` if no formula reads it, or none of its actions spends a slot.
    pub slots_spent: Option<Cell>,
    /// `None` if no formula reads [`Term::HelpComing`].
    pub help_coming: Option<Cell>,
    /// For each [`Term::Taken`] that a formula reads.
    pub taken: Vec<(Option<usize>, Cell)>,
}

impl FighterCells {
    #[inline(always)]
    pub fn full_of(&self, stat: usize) -> Option<Cell> {
        self.full.iter().find(|full| full.0 == stat).map(|full| full.1)
    }
}

/// How many cells a status has on each bearer.
pub fn status_cells(status: &Status) -> usize {
    1 + match status {
        Status { ends_with: Some(_), .. } => KEEPERS + 1,
        _ if status.ends_by_a_save() => GIVING_ACTION,
        _ if status.traits.pool_amount().is_some() => POOL,
        _ => GIVER,
    }
}

/// The names in a scenario's formulas that need cells only if they are read.
fn optional_terms(scenario: &Scenario) -> Vec<Term> {
    let mut terms = Vec::new();
    for formula in &scenario.formulas {
        formula.expr.each_read(&mut |term| {
            use Term::*;
            let is_optional = matches!(
                term,
                Hit(_)
                    | Cause(_)
                    | Taken(_)
                    | SlotsSpent
                    | Matchup(_)
                    | ExpectedDamage
                    | ExpectedHealing
                    | RolledDamage
                    | RolledHealing
                    | HelpComing(_)
                    | Journey(_)
            );
            if is_optional && !terms.contains(term) {
                terms.push(*term);
            }
        });
    }
    terms
}

impl Layout {
    pub fn new(scenario: &Arc<Scenario>) -> Layout {
        let first_item = FIRST_HP + scenario.fighters.len().next_multiple_of(2);
        let mut layout = Layout {
            scenario: scenario.clone(),
            start: vec![0.0; first_item],
            is_steady: (0..first_item).map(|cell| (STANDING..=SLOT).contains(&cell)).collect(),
            fighters: Vec::new(),
            benched: 0,
            first_item,
            hit_facts: Vec::new(),
            cause_facts: Vec::new(),
            expected: None,
            rolled: None,
            ahead: None,
            steps: scenario.formulas.iter().map(|formula| scenario.steps_of(formula)).collect(),
            has_fast_paths: true,
            steps_left_to_fold: MOST_FOLDED_STEPS.into(),
        };
        scenario.teams.iter().flat_map(|team| &team.items).for_each(|&count| _ = layout.add(count));
        if scenario.has_bench() {
            layout.benched = [0.0; 2].map(|none| layout.add_steady(none))[0];
        }
        let read = optional_terms(scenario);
        for term in &read {
            let next = layout.start.len();
            match *term {
                Term::Hit(fact) => layout.hit_facts.push((fact, next)),
                Term::Cause(fact) => layout.cause_facts.push((fact, next)),
                Term::ExpectedDamage | Term::ExpectedHealing => {
                    layout.expected = Some(layout.add(0.0))
                }
                Term::RolledDamage | Term::RolledHealing => layout.rolled = Some(layout.add(0.0)),
                Term::Journey(_) => layout.ahead = Some(layout.add(0.0)),
                _ => continue,
            }
            layout.add(0.0);
        }
        for (at, fighter) in scenario.fighters.iter().enumerate() {
            layout.start[FIRST_HP + at] =
                if fighter.is_reserve { 0.0 } else { fighter.starts_with(HP) };
            let cells = layout.add_fighter(scenario, at, &read);
            layout.fighters.push(cells);
        }
        layout
    }

    fn add_fighter(&mut self, scenario: &Scenario, at: usize, read: &[Term]) -> FighterCells {
        let (fighter, first) = (&scenario.fighters[at], self.start.len());
        let statuses = (scenario.statuses.iter().enumerate())
            .map(|(index, status)| {
                (fighter.may_bear >> index & 1 == 1).then(|| self.add_status(status))
            })
            .collect();
        let mut is_changed = vec![false; scenario.stats.len()];
        for status in each(fighter.may_bear).map(|status| &scenario.statuses[status]) {
            status.changes.iter().chain(&status.factors).for_each(|it| is_changed[it.0] = true);
        }
        let mut cells = FighterCells {
            statuses,
            stats: self.add_stats(scenario, at, &is_changed),
            full: (0..scenario.stats.len())
                .filter(|&stat| is_changed[stat] && scenario.is_resource_of(at, stat))
                .map(|stat| (stat, self.add_steady(fighter.full(stat))))
                .collect(),
            row: scenario.has_bench().then(|| self.add_steady(scenario.starting_row(at))),
            pool: scenario.units[fighter.unit].traits.pool_amount().map(|_| self.add(0.0)),
            dying: fighter.dying.map(|_| [PASSES, FAILURES].map(|_| self.add(0.0))[0]),
            ..FighterCells::default()
        };
        cells.shown = first..self.start.len();
        let known = scenario.known_actions(at);
        cells.left = TurnPart::COUNTED.map(|part| {
            known
                .iter()
                .any(|&action| scenario.actions[action].takes == part)
                .then(|| self.add_steady(0.0))
        });
        for term in read {
            match *term {
                Term::Taken(element) => {
                    cells.taken.push((element, [0.0; 2].map(|none| self.add(none))[0]))
                }
                Term::SlotsSpent if known.iter().any(|&at| scenario.actions[at].slot.is_some()) => {
                    cells.slots_spent = Some(self.add_steady(0.0))
                }
                Term::HelpComing(_) if cells.help_coming.is_none() => {
                    cells.help_coming = Some(self.add(0.0))
                }
                Term::Matchup(_) if cells.matchup.is_none() => {
                    cells.matchup = Some(self.add_steady(0.0))
                }
                _ => {}
            }
        }
        cells
    }

    fn add_status(&mut self, status: &Status) -> Cell {
        let first = self.add_steady(0.0);
        (TURNS_LEFT..status_cells(status)).for_each(|_| _ = self.add(0.0));
        first
    }

    /// `is_changed` tells the stats that a status of the fighter could change.
    fn add_stats(
        &mut self,
        scenario: &Scenario,
        at: usize,
        is_changed: &[bool],
    ) -> Vec<Option<Cell>> {
        let fighter = &scenario.fighters[at];
        let mut follows_resources: Vec<bool> =
            scenario.stats.iter().map(|stat| stat.is_resource).collect();
        let mut can_change: Vec<bool> =
            follows_resources.iter().zip(is_changed).map(|(one, other)| one | other).collect();
        let is_a_changing_full = |term| matches!(term, Term::Full(_, stat) if is_changed[stat] && scenario.stats[stat].is_resource);
        for &(stat, formula) in &fighter.derived {
            can_change[stat] |= scenario.formulas[formula].reads(&is_a_changing_full);
            for flags in [&mut can_change, &mut follows_resources] {
                flags[stat] |= scenario.formulas[formula].reads_stat(&|read| flags[read]);
            }
        }
        let cell = |(stat, value): (usize, &StatValue)| match value {
            _ if stat == HP => Some(FIRST_HP + at),
            StatValue::Fixed(_) if follows_resources[stat] => {
                Some(self.add(fighter.starts_with(stat)))
            }
            StatValue::Fixed(_) if can_change[stat] => {
                Some(self.add_steady(fighter.starts_with(stat)))
            }
            _ => None,
        };
        fighter.stats.iter().enumerate().map(cell).collect()
    }

    pub fn add(&mut self, start: f64) -> Cell {
        self.start.push(start);
        self.is_steady.push(false);
        self.start.len() - 1
    }

    fn add_steady(&mut self, start: f64) -> Cell {
        let cell = self.add(start);
        self.is_steady[cell] = true;
        cell
    }

    pub fn is_steady(&self, cell: Cell) -> bool {
        self.is_steady[cell]
    }

    pub fn item(&self, holder: usize, item: usize) -> Cell {
        self.item_of(self.scenario.fighters[holder].side, item)
    }

    pub fn item_of(&self, side: Side, item: usize) -> Cell {
        self.first_item + side as usize * self.scenario.items.len() + item
    }

    /// The cell with a status's stacks on a fighter. A rule that a status carries applies while this is above 0.
    pub(super) fn stacks(&self, fighter: usize, status: Option<usize>) -> Option<Cell> {
        Some(self.fighters[fighter].statuses[status?]? + STACKS)
    }
}
