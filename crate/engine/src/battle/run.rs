//! A run of a scenario and its variants as a job: a probe of each, then blocks of battles, then the exact odds of
//! those that seem small, and the replay.
//!
//! The run knows nothing of what it plays. To it, one whole journey is one "battle".

use std::collections::VecDeque;
use std::sync::Arc;

use oddsmith_base::blocks::{Block, Blocks};
use oddsmith_base::outcome_bits::{OutcomeBits, Pairs};
use oddsmith_base::stats::{battles_for, share_of_precision};
use oddsmith_base::{Problem, Problems, run};
use oddsmith_battle::exact::{Budget, Odds, Unsolved};
use oddsmith_battle::probe::{Probe, WORK_A_SECOND};
use oddsmith_battle::tally::Tally;
use serde::{Deserialize, Serialize};

use super::exact::Solving;
use super::file::Document;
use super::load::{Loaded, Loading};
use super::simulated::battle_for;
use super::trial::Warning;
use super::{Pick, Request};
use crate::job::{Job, Progress, Task};

/// Large enough that messages and compiling cost little, and small enough to report progress many times a second.
const WORK_A_BLOCK: f64 = 8e6;
/// A long run tries one solve for each this much work, so that it has its exact odds before it ends.
const WORK_BETWEEN_SOLVES: f64 = 2e8;
/// Any number of variants share the budget of this many solves.
const MOST_SOLVES_OF_VARIANTS: u64 = 4;

/// What is played many times, with what has been counted of it so far.
pub trait Subject: Sized {
    type Task: Task<Outcome = RunOutcome<Self::Counted, Self::Recording>>;
    /// The results of some consecutive battles.
    type Counted: Default;
    type Recording;
    type Report;

    /// `effort` is as [`Task::effort`].
    fn task(&self, seed: u64, kind: TaskKind, effort: f64) -> Self::Task;
    /// The work of one battle, until the probe returns.
    fn guessed_work(&self) -> f64;
    fn join(counted: &mut Self::Counted, later: Self::Counted);
    /// Takes in the next block. Returns its battles' outcomes, if they were asked for.
    fn count(&mut self, counted: Self::Counted) -> Vec<OutcomeBits>;
    fn tally(&self) -> &Tally;
    /// The real battles so far, of which a journey has many.
    fn battles(&self) -> u64 {
        self.tally().battles
    }
    fn report(job: &RunJob<Self>) -> Self::Report;
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum TaskKind {
    /// Plays a few battles to size the blocks, since a fight's length cannot be predicted.
    Probe,
    Simulate {
        block: Block,
        is_paired: bool,
    },
    Solve(Budget),
    Record {
        battle: u64,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum RunOutcome<Counted, Recording> {
    /// With the reason why it is not worth trying to solve, if there is one.
    Probe(Probe, Option<Unsolved>),
    Solved(Result<Odds, Unsolved>),
    Counted(Box<Counted>),
    /// A problem that leaves the job without figures, such as a limit that a battle has overrun.
    Stopped(Warning),
    Recorded(Recording),
}

pub struct RunJob<S: Subject> {
    pub(super) request: Request,
    pub(super) document: Arc<Document>,
    pub(super) warnings: Vec<Problem>,
    /// The base, and then the variants.
    pub(super) runs: Vec<Run<S>>,
    pub(super) recording: Option<S::Recording>,
    pub(super) stopped: Option<Problem>,
    probes_sent: usize,
    /// The runs that wait to be solved, and how many solves have been sent.
    unsolved: VecDeque<usize>,
    solves_sent: u32,
    battles_sent: u64,
    /// Sized by the base alone, so that its figures are the same with and without the variants.
    blocks: Option<Blocks>,
    unsent: VecDeque<Piece>,
    in_flight: VecDeque<Piece>,
    is_counted: bool,
    is_replay_sent: bool,
}

/// The run of the base, or of one variant.
pub(super) struct Run<S: Subject> {
    /// Empty for the base.
    pub name: String,
    pub subject: S,
    pub probe: Option<Probe>,
    pub solving: Solving,
    pub pairs: Pairs,
    /// Its results for the current block, held until the base and every variant have played that block.
    staged: S::Counted,
}

/// One task's share of a block, for one run. A variant with longer battles than the base's needs several.
#[derive(Clone, Copy, Debug)]
struct Piece {
    run: usize,
    block: Block,
    is_last: bool,
}

pub(super) fn load(request: &Request) -> Result<Loaded, Problems> {
    Loading::new(&request.scenario, &request.set).and_then(match request.variants {
        true => Loading::finish,
        false => Loading::finish_without_variants,
    })
}

/// Adds the problems of the request's own numbers to those of loading it, and leaves out the variants unless it asks for them.
pub(super) fn check(
    request: &Request,
    loaded: Result<Loaded, Problems>,
) -> Result<Loaded, Problems> {
    let mut problems = run::check(request.runs, request.until, request.seed);
    if let Some(Pick::Battle(number)) = request.replay {
        problems.extend(
            run::RUNS.check(number as f64).err().map(|message| Problem::new("replay", message)),
        );
    }
    let mut loaded = loaded
        .map_err(|found| Problems::of(problems.iter().chain(found.iter()).cloned().collect()))?;
    loaded.variants.retain(|_| request.variants);
    Problems::check(problems).map(|()| loaded)
}

impl<S: Subject> Run<S> {
    fn work_a_battle(&self) -> f64 {
        self.probe.map_or_else(|| self.subject.guessed_work(), |probe| probe.work_a_battle)
    }

    fn battles_a_block(&self) -> u64 {
        (WORK_A_BLOCK / self.work_a_battle()).max(1.0) as u64
    }

    fn task(&self, seed: u64, kind: TaskKind, battles: u64) -> S::Task {
        self.subject.task(seed, kind, battles as f64 * self.work_a_battle() / WORK_A_SECOND)
    }
}

impl<S: Subject> std::fmt::Debug for RunJob<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("RunJob").field("progress", &self.progress()).finish_non_exhaustive()
    }
}

impl<S: Subject> RunJob<S> {
    /// `subjects` has the base and then the variants, each with its name.
    pub(super) fn of(
        request: Request,
        document: Document,
        warnings: Vec<Problem>,
        subjects: impl IntoIterator<Item = (String, S)>,
    ) -> RunJob<S> {
        let run = |(name, subject)| {
            let (probe, solving, pairs, staged) = Default::default();
            Run { name, subject, probe, solving, pairs, staged }
        };
        RunJob {
            request,
            document: document.into(),
            warnings,
            runs: subjects.into_iter().map(run).collect(),
            recording: None,
            stopped: None,
            probes_sent: 0,
            unsolved: VecDeque::new(),
            solves_sent: 0,
            battles_sent: 0,
            blocks: None,
            unsent: VecDeque::new(),
            in_flight: VecDeque::new(),
            is_counted: false,
            is_replay_sent: false,
        }
    }

    fn most_battles(&self) -> u64 {
        if self.request.until.is_some() { run::MOST_BATTLES } else { self.request.runs }
    }

    fn replayed(&self) -> Option<u64> {
        battle_for(self.runs[0].subject.tally(), self.request.replay?)
    }

    fn queue_block(&mut self, block: Block) {
        let end = block.first + block.battles;
        self.battles_sent = end;
        for (at, run) in self.runs.iter().enumerate() {
            let size = run.battles_a_block().saturating_mul(2);
            for first in (0..block.battles.div_ceil(size)).map(|piece| block.first + piece * size) {
                let block = Block { first, battles: size.min(end - first) };
                let is_last = at + 1 == self.runs.len() && first + block.battles == end;
                self.unsent.push_back(Piece { run: at, block, is_last });
            }
        }
    }

    fn count_block(&mut self) {
        let mut of_base = Vec::new();
        for (at, run) in self.runs.iter_mut().enumerate() {
            let outcome_bits = run.subject.count(std::mem::take(&mut run.staged));
            match at {
                0 => of_base = outcome_bits,
                _ => run.pairs.add(&of_base, &outcome_bits),
            }
        }
        self.is_counted = self.share_counted() == 1.0;
    }

    fn share_counted(&self) -> f64 {
        let tally = self.runs[0].subject.tally();
        match self.request.until {
            Some(wanted) if (1..self.most_battles()).contains(&tally.battles) => {
                let ([a, b, draw], [a_flees, b_flees]) = (tally.outcomes(), tally.flights());
                share_of_precision(&[a, b, draw, a_flees, b_flees], wanted)
            }
            _ => tally.battles as f64 / self.most_battles() as f64,
        }
    }

    /// Solves wait for the battles, since outcomes are taken in order and a slow one would hold up those behind it.
    fn next_solve(&mut self) -> Option<S::Task> {
        let are_all_sent = self.battles_sent == self.most_battles() && self.unsent.is_empty();
        let is_due = self.work_of(self.battles_sent)
            >= f64::from(self.solves_sent + 1) * WORK_BETWEEN_SOLVES;
        let at = self.unsolved.pop_front_if(|_| self.is_counted || are_all_sent || is_due)?;
        self.solves_sent += 1;
        let sharers = if at == 0 { 0 } else { self.runs.len() as u64 - 1 };
        let work =
            Budget::ODDS.work * MOST_SOLVES_OF_VARIANTS / sharers.max(MOST_SOLVES_OF_VARIANTS);
        let kind = TaskKind::Solve(Budget { work, ..Budget::ODDS });
        Some(self.runs[at].subject.task(self.request.seed, kind, work as f64 / WORK_A_SECOND))
    }

    fn work_of(&self, battles: u64) -> f64 {
        battles as f64 * self.runs.iter().map(Run::work_a_battle).sum::<f64>()
    }

    fn first_unprobed(&self) -> Option<usize> {
        self.runs.iter().position(|run| run.probe.is_none())
    }

    /// The piece that an outcome belongs to. `None` if the run has ended before it.
    fn next_piece(&mut self) -> Option<Piece> {
        self.in_flight.pop_front().filter(|_| !self.is_counted)
    }
}

impl<S: Subject> Job for RunJob<S> {
    type Task = S::Task;
    type Report = S::Report;

    fn next_task(&mut self) -> Option<S::Task> {
        let seed = self.request.seed;
        if let Some(run) = self.runs.get(self.probes_sent) {
            self.probes_sent += 1;
            return Some(run.task(seed, TaskKind::Probe, 1));
        }
        if let Some(solve) = self.next_solve() {
            return Some(solve);
        } else if self.is_counted {
            let battle = self.replayed().filter(|_| !self.is_replay_sent)?;
            self.is_replay_sent = true;
            return Some(self.runs[0].task(seed, TaskKind::Record { battle }, 10));
        }
        if self.unsent.is_empty() {
            let block = self.blocks.as_mut()?.next()?;
            self.queue_block(block);
        }
        let piece @ Piece { run, block, .. } = self.unsent.pop_front()?;
        self.in_flight.push_back(piece);
        let kind = TaskKind::Simulate { block, is_paired: self.runs.len() > 1 };
        Some(self.runs[run].task(seed, kind, block.battles))
    }

    fn accept(&mut self, outcome: RunOutcome<S::Counted, S::Recording>) {
        match outcome {
            RunOutcome::Probe(probe, unsolved) => {
                let Some(at) = self.first_unprobed() else { return };
                (self.runs[at].probe, self.runs[at].solving) = (Some(probe), unsolved.map(Err));
                self.unsolved.extend(unsolved.is_none().then_some(at));
                if self.first_unprobed().is_none() {
                    let largest = self.runs[0].battles_a_block();
                    self.blocks =
                        Some(Blocks::new(self.most_battles(), largest).starting_at(largest / 16));
                }
            }
            RunOutcome::Solved(solved) => {
                let run = self.runs.iter_mut().find(|run| run.solving.is_none());
                run.into_iter().for_each(|run| run.solving = Some(solved));
            }
            RunOutcome::Counted(counted) => {
                let Some(piece) = self.next_piece() else { return };
                S::join(&mut self.runs[piece.run].staged, *counted);
                if piece.is_last {
                    self.count_block();
                }
            }
            RunOutcome::Stopped(problem) => {
                let run = self.first_unprobed().or_else(|| Some(self.next_piece()?.run));
                let Some(run) = run else { return };
                let variant = (run > 0).then_some(self.runs[run].name.as_str());
                self.stopped =
                    Some(self.document.locate(Problem::from(problem).in_variant(variant)));
            }
            RunOutcome::Recorded(recording) => self.recording = Some(recording),
        }
    }

    fn progress(&self) -> Progress {
        let done = self.is_counted && (self.recording.is_some() || self.replayed().is_none());
        let done = done && self.runs.iter().all(|run| run.solving.is_some());
        let done = done || self.stopped.is_some();
        Progress { battles: self.runs[0].subject.battles(), share: self.share_counted(), done }
    }

    fn effort(&self) -> f64 {
        let battles =
            self.request.until.map_or(self.request.runs, battles_for).min(self.most_battles());
        self.work_of(battles) / WORK_A_SECOND
    }

    fn report(&self) -> S::Report {
        S::report(self)
    }

    fn stopped(&self) -> Option<&Problem> {
        self.stopped.as_ref()
    }
}
