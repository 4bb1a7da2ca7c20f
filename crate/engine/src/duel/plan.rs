//! A duel as a job: the exact odds, then blocks of battles until there are enough.

use serde::{Deserialize, Serialize};

use super::exact::{self, Odds};
use super::matchup::Matchup;
use super::replay::{Filming, Sightings};
use super::tally::{Checkpoint, Tally};
use super::{Exact, Report, Request, Simulated, kernel, rolling};
use crate::Side;
use crate::blocks::{Block, Blocks};
use crate::luck::Model;
use crate::pick::Pick;
use crate::run::MOST_BATTLES;
use crate::stats::{battles_for, share_of_precision};
use crate::summary::Film;
use crate::{Job, Problems, Progress};

/// Enough for messages to cost nothing, and little enough to report many times a second.
const ATTACKS_A_BLOCK: f64 = (1 << 25) as f64;
/// The first blocks are tiny, and travel together up to this much.
const ATTACKS_AN_ERRAND: f64 = ATTACKS_A_BLOCK / 16.0;
const ATTACKS_A_SECOND: f64 = 4e8;
/// In a fight that nobody can win, this many first rounds measure the hits and the damage.
const UNWINNABLE_SAMPLE: u64 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Parts {
    Both,
    Exact,
    Simulation,
    Replay,
}

#[derive(Debug)]
pub(crate) struct Plan {
    request: Request,
    matchup: Matchup,
    solution: Solution,
    /// The most battles that will be played.
    runs: u64,
    blocks: Blocks,
    tally: Tally,
    trail: Vec<Checkpoint>,
    sightings: Sightings,
    /// A replay that has yet to be sent out, and one that is awaited or has come back.
    filming: Option<Filming>,
    film: Option<Option<Film>>,
}

#[derive(Debug)]
enum Solution {
    None,
    Wanted,
    Awaited,
    Found(Box<Exact>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Errand {
    Solve(Matchup),
    Simulate { matchup: Matchup, seed: u64, blocks: Vec<Block> },
    Film(Filming),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Finding {
    Odds(Odds),
    Tallies(Vec<Tally>),
    Film(Film),
}

impl Plan {
    pub fn new(request: Request, parts: Parts) -> Result<Plan, Problems> {
        let matchup = Matchup::new(&request)?;
        let solve =
            matches!(parts, Parts::Both | Parts::Exact) && exact::effort(&matchup).is_some();
        let runs = match (parts, request.until) {
            (Parts::Exact | Parts::Replay, _) => 0,
            (_, Some(_)) => MOST_BATTLES,
            (_, None) => request.runs,
        };
        let largest = (ATTACKS_A_BLOCK / work_a_battle(&matchup)).max(8.0) as u64;
        Ok(Plan {
            request,
            matchup,
            solution: if solve { Solution::Wanted } else { Solution::None },
            runs,
            blocks: Blocks::new(runs, if matchup.is_unwinnable() { runs } else { largest }),
            tally: Tally::default(),
            trail: Vec::new(),
            sightings: Sightings::default(),
            filming: None,
            film: (parts == Parts::Replay).then_some(None),
        })
    }

    pub fn next_errand(&mut self) -> Option<Errand> {
        if let Some(filming) = self.filming.take() {
            return Some(Errand::Film(filming));
        }
        if let Solution::Wanted = self.solution {
            self.solution = Solution::Awaited;
            return Some(Errand::Solve(self.matchup));
        }
        let (mut blocks, mut attacks) = (Vec::new(), 0.0);
        while attacks < ATTACKS_AN_ERRAND
            && let Some(block) = self.blocks.next()
        {
            attacks += block.battles as f64 * attacks_played(&self.matchup);
            blocks.push(block);
        }
        let (matchup, seed) = (self.matchup, self.request.seed);
        (!blocks.is_empty()).then_some(Errand::Simulate { matchup, seed, blocks })
    }

    pub fn take(&mut self, finding: Finding) {
        match finding {
            Finding::Odds(odds) => {
                self.solution = Solution::Found(Box::new(Exact::new(&self.matchup, odds)));
            }
            Finding::Tallies(tallies) => tallies.iter().for_each(|tally| self.count(tally)),
            Finding::Film(film) => self.film = Some(Some(film)),
        }
    }

    fn count(&mut self, tally: &Tally) {
        if self.progress().done {
            return;
        }
        self.sightings.note(&self.matchup, self.tally.battles, tally);
        self.tally.add(tally);
        // Evenly spaced on a logarithmic axis, so a long run keeps few.
        let last = self.trail.last().map_or(0, |checkpoint| checkpoint.battles);
        if self.tally.battles >= last + last / 8 {
            self.trail.push(self.tally.checkpoint());
        }
    }

    pub fn progress(&self) -> Progress {
        let battles = self.tally.battles;
        let share = match self.request.until {
            _ if battles == self.runs => 1.0,
            None => battles as f64 / self.runs as f64,
            Some(_) if battles == 0 => 0.0,
            Some(wanted) => share_of_precision(self.tally.checkpoint().shares(), wanted),
        };
        let solved =
            matches!(self.solution, Solution::None | Solution::Found(_)) && self.film != Some(None);
        Progress { battles, share: if solved { share } else { 0.0 }, done: solved && share == 1.0 }
    }

    pub fn effort(&self) -> f64 {
        let battles = self.request.until.map_or(self.runs, battles_for).min(self.runs);
        let solving = match self.solution {
            Solution::None => None,
            _ => exact::effort(&self.matchup),
        };
        solving.unwrap_or(0.0) + simulation_effort(&self.matchup, battles)
    }

    pub fn report(&self) -> Report {
        let exact = match &self.solution {
            Solution::Found(exact) => Some(Exact::clone(exact)),
            _ => None,
        };
        let simulated = (self.tally.battles > 0).then(|| {
            Simulated::new(
                &self.matchup,
                self.request.seed,
                &self.tally,
                &self.trail,
                self.sightings.picks(),
            )
        });
        Report {
            film: self.film.clone().flatten(),
            ..Report::new(&self.request, self.matchup, exact, simulated)
        }
    }
}

fn attacks_played(matchup: &Matchup) -> f64 {
    if matchup.is_unwinnable() { 0.0 } else { work_a_battle(matchup) }
}

/// In the kernel's attacks.
fn work_a_battle(matchup: &Matchup) -> f64 {
    match matchup.luck.model {
        Model::Dice => matchup.attacks_per_battle(),
        _ => rolling::seconds_a_battle(matchup) * ATTACKS_A_SECOND,
    }
}

fn simulation_effort(matchup: &Matchup, battles: u64) -> f64 {
    battles as f64 * attacks_played(matchup) / ATTACKS_A_SECOND
}

fn simulate(matchup: &Matchup, seed: u64, block: Block) -> Tally {
    let play = if matchup.luck.model == Model::Dice { kernel::simulate } else { rolling::simulate };
    if !matchup.is_unwinnable() {
        return play(matchup, seed, block);
    }
    let first_round = Matchup { round_limit: 1, ..*matchup };
    let battles = block.battles.min(UNWINNABLE_SAMPLE.saturating_sub(block.first));
    Tally { battles: block.battles, ..play(&first_round, seed, Block { battles, ..block }) }
}

impl Errand {
    pub fn run(&self) -> Finding {
        match self {
            Errand::Film(filming) => Finding::Film(filming.run()),
            Errand::Solve(matchup) => Finding::Odds(exact::solve(matchup)),
            Errand::Simulate { matchup, seed, blocks } => Finding::Tallies(
                blocks.iter().map(|&block| simulate(matchup, *seed, block)).collect(),
            ),
        }
    }

    pub fn effort(&self) -> f64 {
        match self {
            // One lane at a time, and twice over.
            Errand::Film(filming) => 20.0 * simulation_effort(&filming.matchup, filming.battles()),
            Errand::Solve(matchup) => exact::effort(matchup).unwrap_or(0.0),
            Errand::Simulate { matchup, blocks, .. } => {
                simulation_effort(matchup, blocks.iter().map(|block| block.battles).sum())
            }
        }
    }
}

#[doc(hidden)]
impl Report {
    /// A job whose reply has the film of one battle of this run. `None` if the run has no such battle.
    pub fn replay_job(&self, pick: Pick) -> Option<Job> {
        let run = self.simulated.as_ref()?;
        let sighting = run.picks[Pick::KINDS.iter().position(|kind| kind.0 == pick)?]?;
        let names = Side::BOTH.map(|side| self.name(side));
        let filming = Some(Filming { matchup: self.matchup, seed: run.seed, names, sighting });
        let plan = Plan { filming, ..Plan::new(self.request.clone(), Parts::Replay).ok()? };
        Some(Job::from_plan(plan))
    }
}

/// How a page that must not freeze comes by the exact odds.
#[derive(Debug)]
#[doc(hidden)]
pub enum Solving {
    Solved(Exact),
    InWorker(Job),
    SimulatedOnly,
}

#[doc(hidden)]
impl Request {
    pub fn solve_if_quick(&self) -> Result<Solving, Problems> {
        const AT_ONCE: f64 = 0.003;
        let matchup = Matchup::new(self)?;
        Ok(match exact::effort(&matchup) {
            None => Solving::SimulatedOnly,
            Some(..=AT_ONCE) => Solving::Solved(Exact::new(&matchup, exact::solve(&matchup))),
            Some(_) => Solving::InWorker(self.job(Parts::Exact)?),
        })
    }

    /// A job whose reply has no exact odds.
    pub fn simulation(&self) -> Result<Job, Problems> {
        self.job(Parts::Simulation)
    }

    /// A report of parts that were found apart.
    pub fn report(
        &self,
        exact: Option<Exact>,
        simulated: Option<Simulated>,
    ) -> Result<Report, Problems> {
        Ok(Report::new(self, Matchup::new(self)?, exact, simulated))
    }

    fn job(&self, parts: Parts) -> Result<Job, Problems> {
        Ok(Job::from_plan(Plan::new(self.clone(), parts)?))
    }
}
