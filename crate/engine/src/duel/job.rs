//! A duel as a job: the exact odds, then blocks of battles until there are enough.

use oddsmith_base::blocks::{Block, Blocks};
use oddsmith_base::run::MOST_BATTLES;
use oddsmith_base::stats::{battles_for, share_of_precision};
use oddsmith_base::{Problem, Problems};
use oddsmith_duel::exact::{self, Odds};
use oddsmith_duel::formulas::Fault;
use oddsmith_duel::matchup::Matchup;
use oddsmith_duel::simulation::{self, ATTACKS_A_SECOND, work_a_battle};
use oddsmith_duel::tally::{Checkpoint, Tally};
use serde::{Deserialize, Serialize};

use super::replay::SeenEndings;
use super::{Exact, Report, Request, Simulated};
use crate::job::{Job, Progress, Task};

/// Large enough that messaging costs little, and small enough to report progress many times a second.
const ATTACKS_A_BLOCK: f64 = (1 << 25) as f64;
/// The first blocks are tiny, so they are batched into tasks of about this size.
const ATTACKS_A_TASK: f64 = ATTACKS_A_BLOCK / 16.0;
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
    Tallies(Result<Vec<Tally>, Fault>),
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
    /// What a formula came to in a battle, if its rule does not allow that.
    fault: Option<Problem>,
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
    let (_, matchup) = request.checked()?;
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
        let (request, matchup) = request.checked()?;
        let runs = if request.until.is_some() { MOST_BATTLES } else { request.runs };
        let largest = (ATTACKS_A_BLOCK / work_a_battle(&matchup)).max(8.0) as u64;
        Ok(DuelJob {
            request,
            solution: exact::effort(&matchup).map_or(Solution::None, |_| Solution::Wanted),
            runs,
            blocks: Blocks::new(runs, if matchup.is_unwinnable() { runs } else { largest }),
            matchup,
            counted: Counted::default(),
            fault: None,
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

pub(super) fn simulation_effort(matchup: &Matchup, battles: u64) -> f64 {
    battles as f64 * attacks_played(matchup) / ATTACKS_A_SECOND
}

fn simulate(matchup: &Matchup, seed: u64, block: Block) -> Result<Tally, Fault> {
    if !matchup.is_unwinnable() {
        return simulation::simulate(matchup, seed, block);
    }
    let attacks_per_battle = matchup.order.attacks_a_round();
    let first_round = Matchup { round_limit: 1, attacks_per_battle, ..matchup.clone() };
    // A formula with a thousand dice must not make even this slow.
    let affordable = (ATTACKS_A_BLOCK / work_a_battle(&first_round)) as u64;
    let battles =
        block.battles.min(UNWINNABLE_SAMPLE.min(affordable.max(1)).saturating_sub(block.first));
    let sample = simulation::simulate(&first_round, seed, Block { battles, ..block })?;
    Ok(Tally { battles: block.battles, ..sample })
}

impl Job for DuelJob {
    type Task = DuelTask;
    type Report = Report;

    fn next_task(&mut self) -> Option<DuelTask> {
        if let Solution::Wanted = self.solution {
            self.solution = Solution::Awaited;
            return Some(DuelTask::Solve(self.matchup.clone()));
        }
        let (mut blocks, mut attacks) = (Vec::new(), 0.0);
        while attacks < ATTACKS_A_TASK
            && let Some(block) = self.blocks.next()
        {
            attacks += block.battles as f64 * attacks_played(&self.matchup);
            blocks.push(block);
        }
        let (matchup, seed) = (self.matchup.clone(), self.request.seed);
        (!blocks.is_empty()).then_some(DuelTask::Simulate { matchup, seed, blocks })
    }

    fn accept(&mut self, outcome: DuelOutcome) {
        match outcome {
            DuelOutcome::Odds(odds) => {
                self.solution = Solution::Found(Box::new(Exact::new(&self.matchup, odds)));
            }
            DuelOutcome::Tallies(Ok(tallies)) => tallies.iter().for_each(|tally| self.count(tally)),
            DuelOutcome::Tallies(Err(fault)) => self.fault = Some(self.request.problem_of(fault)),
        }
    }

    fn progress(&self) -> Progress {
        let battles = self.counted.tally.battles;
        let share = match self.request.until {
            _ if battles == self.runs => 1.0,
            None => battles as f64 / self.runs as f64,
            Some(_) if battles == 0 => 0.0,
            Some(wanted) => share_of_precision(&self.counted.tally.checkpoint().shares(), wanted),
        };
        let solved = matches!(self.solution, Solution::None | Solution::Found(_));
        let done = (solved && share == 1.0) || self.fault.is_some();
        Progress { battles, share: if solved { share } else { 0.0 }, done }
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
        Report::new(self.request.clone(), self.matchup.clone(), exact, simulated)
    }

    fn stopped(&self) -> Option<&Problem> {
        self.fault.as_ref()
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
