//! A duel as a job: the exact odds, then blocks of battles until there are enough.

use oddsmith_base::Problems;
use oddsmith_base::blocks::{Block, Blocks};
use oddsmith_base::luck::Model;
use oddsmith_base::run::MOST_BATTLES;
use oddsmith_base::stats::{battles_for, share_of_precision};
use oddsmith_duel::exact::{self, Odds};
use oddsmith_duel::matchup::Matchup;
use oddsmith_duel::tally::{Checkpoint, Tally};
use oddsmith_duel::{kernel, one_by_one};
use serde::{Deserialize, Serialize};

use super::replay::SeenEndings;
use super::{Exact, Report, Request, Simulated};
use crate::job::{Job, Progress, Task};

/// Large enough that messaging costs little, and small enough to report progress many times a second.
const ATTACKS_A_BLOCK: f64 = (1 << 25) as f64;
/// The first blocks are tiny, so they are batched into tasks of about this size.
const ATTACKS_A_TASK: f64 = ATTACKS_A_BLOCK / 16.0;
const ATTACKS_A_SECOND: f64 = 4e8;
/// In a fight that nobody can win, only the first round of this many battles is played, to measure hits and damage.
const UNWINNABLE_SAMPLE: u64 = 100_000;

#[derive(Debug)]
enum Solution {
    None,
    Wanted,
    Awaited,
    Found(Box<Exact>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum DuelTask {
    Solve(Matchup),
    Simulate { matchup: Matchup, seed: u64, blocks: Vec<Block> },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum DuelOutcome {
    Odds(Odds),
    Tallies(Vec<Tally>),
}

#[derive(Debug)]
pub struct DuelJob {
    request: Request,
    matchup: Matchup,
    solution: Solution,
    /// The most battles that will be played.
    runs: u64,
    blocks: Blocks,
    counted: Counted,
}

/// All that a run has counted so far. Another job of the same request can go on from it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Counted {
    tally: Tally,
    trail: Vec<Checkpoint>,
    seen_endings: SeenEndings,
}

/// How the page gets the exact odds without blocking its main thread.
#[derive(Debug)]
pub enum Solving {
    Solved(Exact),
    InWorker(Box<DuelJob>),
    SimulatedOnly,
}

pub fn solve_if_quick(request: &Request) -> Result<Solving, Problems> {
    const SECONDS_AT_ONCE: f64 = 0.003;
    let matchup = request.matchup()?;
    Ok(match exact::effort(&matchup) {
        None => Solving::SimulatedOnly,
        Some(..=SECONDS_AT_ONCE) => Solving::Solved(Exact::new(&matchup, exact::solve(&matchup))),
        Some(_) => {
            let whole = DuelJob::new(request.clone())?;
            Solving::InWorker(Box::new(DuelJob { runs: 0, blocks: Blocks::new(0, 1), ..whole }))
        }
    })
}

impl DuelJob {
    pub fn new(request: Request) -> Result<DuelJob, Problems> {
        let matchup = request.matchup()?;
        let runs = if request.until.is_some() { MOST_BATTLES } else { request.runs };
        let largest = (ATTACKS_A_BLOCK / work_a_battle(&matchup)).max(8.0) as u64;
        Ok(DuelJob {
            request,
            matchup,
            solution: exact::effort(&matchup).map_or(Solution::None, |_| Solution::Wanted),
            runs,
            blocks: Blocks::new(runs, if matchup.is_unwinnable() { runs } else { largest }),
            counted: Counted::default(),
        })
    }

    /// A job whose report has no exact odds.
    pub fn simulation(request: Request) -> Result<DuelJob, Problems> {
        Ok(DuelJob { solution: Solution::None, ..DuelJob::new(request)? })
    }

    pub fn counted(&self) -> &Counted {
        &self.counted
    }

    /// Resumes from what another job of the same request has counted.
    pub fn after(self, counted: Counted) -> DuelJob {
        DuelJob { blocks: self.blocks.after(counted.tally.battles), counted, ..self }
    }

    fn count(&mut self, tally: &Tally) {
        if self.progress().done {
            return;
        }
        self.counted.seen_endings.note(&self.matchup, self.counted.tally.battles, tally);
        self.counted.tally.add(tally);
        // Checkpoints are evenly spaced on a logarithmic axis, so a long run keeps only a few.
        let last = self.counted.trail.last().map_or(0, |checkpoint| checkpoint.battles);
        if self.counted.tally.battles >= last + last / 8 {
            self.counted.trail.push(self.counted.tally.checkpoint());
        }
    }
}

fn attacks_played(matchup: &Matchup) -> f64 {
    if matchup.is_unwinnable() { 0.0 } else { work_a_battle(matchup) }
}

/// The cost of one battle, in units of one attack simulated by the kernel.
fn work_a_battle(matchup: &Matchup) -> f64 {
    match matchup.luck.model {
        Model::Dice => matchup.attacks_per_battle(),
        _ => one_by_one::seconds_a_battle(matchup) * ATTACKS_A_SECOND,
    }
}

pub(super) fn simulation_effort(matchup: &Matchup, battles: u64) -> f64 {
    battles as f64 * attacks_played(matchup) / ATTACKS_A_SECOND
}

fn simulate(matchup: &Matchup, seed: u64, block: Block) -> Tally {
    let play =
        if matchup.luck.model == Model::Dice { kernel::simulate } else { one_by_one::simulate };
    if !matchup.is_unwinnable() {
        return play(matchup, seed, block);
    }
    let first_round = Matchup { round_limit: 1, ..*matchup };
    let battles = block.battles.min(UNWINNABLE_SAMPLE.saturating_sub(block.first));
    Tally { battles: block.battles, ..play(&first_round, seed, Block { battles, ..block }) }
}

impl Job for DuelJob {
    type Task = DuelTask;
    type Report = Report;

    fn next_task(&mut self) -> Option<DuelTask> {
        if let Solution::Wanted = self.solution {
            self.solution = Solution::Awaited;
            return Some(DuelTask::Solve(self.matchup));
        }
        let (mut blocks, mut attacks) = (Vec::new(), 0.0);
        while attacks < ATTACKS_A_TASK
            && let Some(block) = self.blocks.next()
        {
            attacks += block.battles as f64 * attacks_played(&self.matchup);
            blocks.push(block);
        }
        let (matchup, seed) = (self.matchup, self.request.seed);
        (!blocks.is_empty()).then_some(DuelTask::Simulate { matchup, seed, blocks })
    }

    fn accept(&mut self, outcome: DuelOutcome) {
        match outcome {
            DuelOutcome::Odds(odds) => {
                self.solution = Solution::Found(Box::new(Exact::new(&self.matchup, odds)));
            }
            DuelOutcome::Tallies(tallies) => tallies.iter().for_each(|tally| self.count(tally)),
        }
    }

    fn progress(&self) -> Progress {
        let battles = self.counted.tally.battles;
        let share = match self.request.until {
            _ if battles == self.runs => 1.0,
            None => battles as f64 / self.runs as f64,
            Some(_) if battles == 0 => 0.0,
            Some(wanted) => share_of_precision(self.counted.tally.checkpoint().shares(), wanted),
        };
        let solved = matches!(self.solution, Solution::None | Solution::Found(_));
        Progress { battles, share: if solved { share } else { 0.0 }, done: solved && share == 1.0 }
    }

    fn effort(&self) -> f64 {
        let battles = self.request.until.map_or(self.runs, battles_for).min(self.runs);
        let solving = match self.solution {
            Solution::None => None,
            _ => exact::effort(&self.matchup),
        };
        solving.unwrap_or(0.0) + simulation_effort(&self.matchup, battles)
    }

    fn report(&self) -> Report {
        let exact = match &self.solution {
            Solution::Found(exact) => Some(Exact::clone(exact)),
            _ => None,
        };
        let simulated = (self.counted.tally.battles > 0).then(|| {
            Simulated::new(
                &self.matchup,
                self.request.seed,
                &self.counted.tally,
                &self.counted.trail,
                self.counted.seen_endings.picks(),
            )
        });
        Report::new(&self.request, self.matchup, exact, simulated)
    }
}

impl Task for DuelTask {
    const NAME: &str = "duel";
    type Outcome = DuelOutcome;

    fn run(&self) -> DuelOutcome {
        match self {
            DuelTask::Solve(matchup) => DuelOutcome::Odds(exact::solve(matchup)),
            DuelTask::Simulate { matchup, seed, blocks } => DuelOutcome::Tallies(
                blocks.iter().map(|&block| simulate(matchup, *seed, block)).collect(),
            ),
        }
    }

    fn effort(&self) -> f64 {
        match self {
            DuelTask::Solve(matchup) => exact::effort(matchup).unwrap_or(0.0),
            DuelTask::Simulate { matchup, blocks, .. } => {
                simulation_effort(matchup, blocks.iter().map(|block| block.battles).sum())
            }
        }
    }
}
