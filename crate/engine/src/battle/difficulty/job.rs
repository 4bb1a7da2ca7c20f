//! The difficulty map as a job: a few battles of each fight, from coarse to fine, and then more where they are needed.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use oddsmith_base::number::{counted, in_words};
use oddsmith_base::stats::battles_for;
use oddsmith_base::{Problem, Problems, run};

use super::counts::ROUGH_BATTLES;
use super::task::{DifficultyOutcome, DifficultyTask, Piece};
use super::{Fight, Gap, Report, Request};
use crate::battle::check::Catalog;
use crate::job::{Job, Progress};

const ROUGH_PIECES_A_TASK: usize = 16;
const FINAL_PIECES_A_TASK: usize = 6;
/// The share of a fight's work that its rough figures take, which is mostly checking and compiling it.
const ROUGH_SHARE: f64 = 0.3;
const SECONDS_A_FIGHT: f64 = 0.01;
const MOST_WARNINGS: usize = 20;

#[derive(Debug)]
pub struct DifficultyJob {
    pub(super) request: Arc<Request>,
    pub(super) name: String,
    pub(super) catalog: Arc<Catalog>,
    pub(super) levels: Vec<u32>,
    /// A row for each encounter.
    pub(super) fights: Vec<Vec<Option<Arc<Fight>>>>,
    /// By encounter and column.
    pub(super) gaps: BTreeMap<(usize, usize), Gap>,
    /// For each encounter, what any of its fights leaves out of its game.
    pub(super) not_played: Vec<BTreeSet<String>>,
    own_warnings: Vec<Problem>,
    /// For each place, the warning of the first encounter and column that has one, whatever the order of the work.
    warnings: BTreeMap<String, ((usize, usize), Problem)>,
    /// The columns from coarse to fine, and how many fights that order has passed.
    columns: Vec<usize>,
    in_order: usize,
    /// The rows and columns to begin ahead of that order.
    narrowing: VecDeque<(usize, usize)>,
    is_begun: Vec<Vec<bool>>,
    /// The fights that need more battles: to be known roughly, to be told from the target, and to be within the margin.
    waiting: [VecDeque<Piece>; 3],
    rough: usize,
    finished: usize,
    battles: u64,
}

/// The first and the last of `count` columns, and then those that halve the distances.
fn coarse_to_fine(count: usize) -> Vec<usize> {
    let mut columns: Vec<usize> = (0..count).collect();
    columns.sort_by_key(|&at| if at + 1 == count { 1 } else { usize::BITS - at.trailing_zeros() });
    columns
}

impl DifficultyJob {
    pub fn new(request: Request) -> Result<DifficultyJob, Problems> {
        let loaded = request.load().map_err(|found| {
            Problems::of(request.problems().into_iter().chain(found.iter().cloned()).collect())
        })?;
        DifficultyJob::from_catalog(request, loaded.catalog)
    }

    /// For a caller that has already checked the request's scenario.
    pub fn from_catalog(
        request: Request,
        catalog: Arc<Catalog>,
    ) -> Result<DifficultyJob, Problems> {
        Problems::check(request.problems())?;
        let levels = request.levels_for(&catalog);
        let (rows, columns) = (catalog.encounters.len(), levels.len().max(1));
        let most = (rows * columns) as u64 * battles_for(request.margin);
        if most > run::MOST_BATTLES {
            let (fights, most) = (counted((rows * columns) as f64, "fight"), in_words(most as f64));
            let why = format!(
                "{fights} to this margin can take {most} battles. Widen it, or ask for fewer levels."
            );
            return Err(Problem::new("margin", why).into());
        }
        let name = match catalog.name.as_str() {
            "" if catalog.has_encounters => format!("{}’s encounters", catalog.party),
            "" => format!("{} vs {}", catalog.party, catalog.encounters[0].name),
            name => name.into(),
        };
        Ok(DifficultyJob {
            request: request.into(),
            name,
            catalog,
            levels,
            fights: vec![vec![None; columns]; rows],
            gaps: BTreeMap::new(),
            not_played: vec![BTreeSet::new(); rows],
            own_warnings: Vec::new(),
            warnings: BTreeMap::new(),
            columns: coarse_to_fine(columns),
            in_order: 0,
            narrowing: VecDeque::new(),
            is_begun: vec![vec![false; columns]; rows],
            waiting: Default::default(),
            rough: 0,
            finished: 0,
            battles: 0,
        })
    }

    fn size(&self) -> usize {
        self.fights.len() * self.columns.len()
    }

    /// Whether every fight has figures, or is a gap.
    pub(super) fn is_roughly_done(&self) -> bool {
        self.rough == self.size()
    }

    /// The next fight to get its rough figures. After the outer levels come those that narrow down a first level.
    fn begin_next(&mut self) -> Option<Piece> {
        let rows = self.fights.len();
        loop {
            let narrowing =
                (self.in_order >= 2 * rows).then(|| self.narrowing.pop_front()).flatten();
            let (encounter, column) = narrowing.or_else(|| {
                let next = (self.in_order % rows, *self.columns.get(self.in_order / rows)?);
                self.in_order += 1;
                Some(next)
            })?;
            if !std::mem::replace(&mut self.is_begun[encounter][column], true) {
                let level = self.levels.get(column).copied();
                return Some(Piece { encounter, level, ..Piece::default() });
            }
        }
    }

    /// The column halfway between the first of a row that wins so far and the nearest below it that has been begun.
    fn column_below_first_win(&self, row: usize) -> Option<usize> {
        let wins = |fight: &Option<Arc<Fight>>| {
            fight.as_ref().is_some_and(|it| it.win.value >= self.request.target)
        };
        let first = self.fights[row].iter().position(wins)?;
        let below = self.is_begun[row][..first].iter().rposition(|&is_begun| is_begun)?;
        (first - below > 1).then(|| below.midpoint(first))
    }

    fn take(&mut self, mut piece: Piece) {
        let column = piece.level.zip(self.levels.first()).map_or(0, |(level, first)| level - first);
        let spot @ (row, column) = (piece.encounter, column as usize);
        self.not_played[row].extend(piece.not_played.drain(..));
        for warning in piece.warnings.drain(..).map(Problem::from) {
            let known =
                self.warnings.entry(warning.place.clone()).or_insert((spot, warning.clone()));
            if (spot, &warning.message) < (known.0, &known.1.message) {
                *known = (spot, warning);
            }
        }
        let (counts, goal) = (&piece.counts, self.request.goal());
        let before = self.fights[row][column].take();
        let is_rough = piece.gap.is_some() || counts.battles >= ROUGH_BATTLES;
        self.rough += usize::from(is_rough && before.is_none());
        self.battles -= before.map_or(0, |fight| fight.battles);
        if let Some(message) = piece.gap {
            self.gaps.insert(spot, Gap { level: piece.level, message });
            self.finished += 1;
            return;
        } else if !is_rough {
            return self.waiting[0].push_back(piece);
        }
        let fight = Fight::new(piece.level, counts, goal.target);
        self.battles += fight.battles;
        self.fights[row][column] = Some(fight.into());
        self.narrowing.extend(self.column_below_first_win(row).map(|column| (row, column)));
        match (counts.next_look(goal), counts.reaches(goal.target)) {
            (None, _) => self.finished += 1,
            // A few battles that were all won cannot show that the target is reached, but leave little doubt.
            (_, None) if counts.wins < counts.battles => self.waiting[1].push_back(piece),
            _ => self.waiting[2].push_back(piece),
        }
    }

    /// The scenario's own, and then those that only some fight has.
    pub(super) fn warnings(&self) -> Vec<Problem> {
        let is_new = |place: &str| self.own_warnings.iter().all(|own| own.place != place);
        let of_fights = self.warnings.values().filter(|(_, warning)| is_new(&warning.place));
        let of_fights = of_fights.take(MOST_WARNINGS).map(|((row, column), warning)| {
            let level = self.levels.get(*column).copied();
            let fight = super::words::fight_name(&self.catalog.encounters[*row].name, level);
            warning.clone().with_message(format!("Against {fight}: {}", warning.message))
        });
        self.own_warnings.iter().cloned().chain(of_fights).collect()
    }
}

impl Job for DifficultyJob {
    type Task = DifficultyTask;
    type Report = Report;

    fn next_task(&mut self) -> Option<DifficultyTask> {
        let finds_warnings = self.in_order == 0;
        let rough =
            std::iter::from_fn(|| self.waiting[0].pop_front().or_else(|| self.begin_next()));
        let mut pieces: Vec<Piece> = rough.take(ROUGH_PIECES_A_TASK).collect();
        if pieces.is_empty() {
            let waiting = self.waiting.iter_mut().find(|waiting| !waiting.is_empty())?;
            // Towards the end, a task takes fewer so that every worker has some.
            pieces.extend(waiting.drain(..waiting.len().div_ceil(8).min(FINAL_PIECES_A_TASK)));
        }
        Some(DifficultyTask { request: self.request.clone(), pieces, finds_warnings })
    }

    fn accept(&mut self, DifficultyOutcome { pieces, warnings }: DifficultyOutcome) {
        self.own_warnings.extend(warnings.into_iter().map(Problem::from));
        pieces.into_iter().for_each(|piece| self.take(piece));
    }

    fn progress(&self) -> Progress {
        let done = self.finished == self.size();
        let work = ROUGH_SHARE * self.rough as f64 + (1.0 - ROUGH_SHARE) * self.finished as f64;
        Progress {
            battles: self.battles,
            share: if done { 1.0 } else { work / self.size() as f64 },
            done,
        }
    }

    fn effort(&self) -> f64 {
        self.size() as f64 * SECONDS_A_FIGHT
    }

    fn report(&self) -> Report {
        Report::new(self)
    }
}
