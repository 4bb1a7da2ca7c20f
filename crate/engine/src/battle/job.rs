//! A party battle as a job: a probe of each scenario, then blocks of battles, then the replay.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use oddsmith_base::blocks::{Block, Blocks};
use oddsmith_base::outcome_bits::{OutcomeBits, Pairs};
use oddsmith_base::stats::{battles_for, share_of_precision};
use oddsmith_base::{Problem, Problems, run};
use oddsmith_battle::count::Counted;
use oddsmith_battle::probe::{Probe, WORK_A_SECOND};
use oddsmith_battle::scenario::Scenario;
use oddsmith_battle::tally::Tally;
use oddsmith_battle::why::{Contrast, Sample};

use super::file::Document;
use super::load::{Loaded, Loading};
use super::replay::Recording;
use super::task::{BattleOutcome, BattleTask, TaskKind};
use super::{Pick, Report, Request};
use crate::battle::simulated::battle_for;
use crate::battle::words::overrun_problem;
use crate::job::{Job, Progress};

/// Large enough that messages and compiling cost little, and small enough to report progress many times a second.
const WORK_A_BLOCK: f64 = 8e6;
/// The estimate of work that is used until a scenario's probe returns.
const WORK_A_FIGHTER: f64 = 100.0;

#[derive(Debug)]
pub struct BattleJob {
    pub(super) request: Request,
    pub(super) document: Arc<Document>,
    pub(super) warnings: Vec<Problem>,
    /// The base, and then the variants.
    pub(super) scenario_runs: Vec<ScenarioRun>,
    pub(super) recording: Option<Recording>,
    /// The limit that a battle has overrun, which leaves the job without figures.
    pub(super) stopped: Option<Problem>,
    probes_sent: usize,
    /// Sized by the base alone, so that its figures are the same with and without the variants.
    blocks: Option<Blocks>,
    unsent: VecDeque<Piece>,
    in_flight: VecDeque<Piece>,
    /// The base's outcomes in the block being counted, which each variant's are paired with.
    outcome_bits: Vec<OutcomeBits>,
    is_counted: bool,
    is_replay_sent: bool,
}

#[derive(Debug)]
pub(super) struct ScenarioRun {
    pub name: String,
    pub scenario: Arc<Scenario>,
    pub probe: Option<Probe>,
    pub tally: Tally,
    pub pairs: Pairs,
    pub sample: Sample,
    /// Found when a report first needs them, and kept until the sample grows.
    pub contrasts: OnceLock<Vec<Contrast>>,
    /// This scenario's results for the current block, held until every scenario has played that block.
    staged: Counted,
}

/// One task's share of a block, for one scenario. A variant with longer battles than the base's needs several.
#[derive(Clone, Copy, Debug)]
struct Piece {
    scenario_run: usize,
    block: Block,
    is_last: bool,
}

impl ScenarioRun {
    fn new(name: String, scenario: Arc<Scenario>) -> ScenarioRun {
        let (tally, pairs, sample, contrasts, staged) = Default::default();
        ScenarioRun { name, scenario, probe: None, tally, pairs, sample, contrasts, staged }
    }

    fn work_a_battle(&self) -> f64 {
        let guess = WORK_A_FIGHTER * self.scenario.fighters.len() as f64;
        self.probe.map_or(guess, |probe| probe.work_a_battle)
    }

    fn battles_a_block(&self) -> u64 {
        (WORK_A_BLOCK / self.work_a_battle()).max(1.0) as u64
    }

    fn task(&self, seed: u64, kind: TaskKind, battles: u64) -> BattleTask {
        let effort = battles as f64 * self.work_a_battle() / WORK_A_SECOND;
        BattleTask { scenario: self.scenario.clone(), seed, kind, effort }
    }
}

impl BattleJob {
    pub fn new(request: Request) -> Result<BattleJob, Problems> {
        let loading = Loading::new(&request.scenario, &request.set);
        let loaded = loading.and_then(match request.variants {
            true => Loading::finish,
            false => Loading::finish_without_variants,
        });
        BattleJob::from_loaded(request, loaded)
    }

    pub fn from_loaded(
        request: Request,
        loaded: Result<Loaded, Problems>,
    ) -> Result<BattleJob, Problems> {
        let mut problems = run::check(request.runs, request.until, request.seed);
        if let Some(Pick::Battle(number)) = request.replay {
            problems.extend(
                run::RUNS.check(number as f64).err().map(|message| Problem::new("replay", message)),
            );
        }
        let Loaded { document, base, mut variants, warnings, .. } = loaded.map_err(|found| {
            Problems::of(problems.iter().chain(found.iter()).cloned().collect())
        })?;
        Problems::check(problems)?;
        variants.retain(|_| request.variants);
        let scenario_runs = [(String::new(), base)].into_iter().chain(variants);
        let scenario_runs =
            scenario_runs.map(|(name, scenario)| ScenarioRun::new(name, scenario)).collect();
        Ok(BattleJob { warnings, ..BattleJob::of(request, document.into(), scenario_runs) })
    }

    fn of(request: Request, document: Arc<Document>, scenario_runs: Vec<ScenarioRun>) -> BattleJob {
        BattleJob {
            request,
            document,
            warnings: Vec::new(),
            scenario_runs,
            recording: None,
            stopped: None,
            probes_sent: 0,
            blocks: None,
            unsent: VecDeque::new(),
            in_flight: VecDeque::new(),
            outcome_bits: Vec::new(),
            is_counted: false,
            is_replay_sent: false,
        }
    }

    /// The most battles that will be played.
    fn runs(&self) -> u64 {
        if self.request.until.is_some() { run::MOST_BATTLES } else { self.request.runs }
    }

    fn replayed(&self) -> Option<u64> {
        battle_for(&self.scenario_runs[0].tally, self.request.replay?)
    }

    fn queue_block(&mut self, block: Block) {
        let end = block.first + block.battles;
        for (at, scenario_run) in self.scenario_runs.iter().enumerate() {
            let size = scenario_run.battles_a_block().saturating_mul(2);
            for first in (0..block.battles.div_ceil(size)).map(|piece| block.first + piece * size) {
                let block = Block { first, battles: size.min(end - first) };
                let is_last = at + 1 == self.scenario_runs.len() && first + block.battles == end;
                self.unsent.push_back(Piece { scenario_run: at, block, is_last });
            }
        }
    }

    fn count_block(&mut self) {
        for (at, scenario_run) in self.scenario_runs.iter_mut().enumerate() {
            let Counted { tally, outcome_bits, sample } = std::mem::take(&mut scenario_run.staged);
            scenario_run.tally.add(&tally);
            if sample.battles() > 0 {
                scenario_run.sample.add(sample);
                scenario_run.contrasts.take();
            }
            match at {
                0 => self.outcome_bits = outcome_bits,
                _ => scenario_run.pairs.add(&self.outcome_bits, &outcome_bits),
            }
        }
        self.is_counted = self.share_counted() == 1.0;
    }

    fn share_counted(&self) -> f64 {
        let tally = &self.scenario_runs[0].tally;
        match self.request.until {
            Some(wanted) if (1..self.runs()).contains(&tally.battles) => {
                let ([a, b, draw], [a_flees, b_flees]) = (tally.outcomes(), tally.flights());
                share_of_precision(&[a, b, draw, a_flees, b_flees], wanted)
            }
            _ => tally.battles as f64 / self.runs() as f64,
        }
    }
}

impl Job for BattleJob {
    type Task = BattleTask;
    type Report = Report;

    fn next_task(&mut self) -> Option<BattleTask> {
        let seed = self.request.seed;
        if let Some(scenario_run) = self.scenario_runs.get(self.probes_sent) {
            self.probes_sent += 1;
            return Some(scenario_run.task(seed, TaskKind::Probe, 1));
        }
        if self.is_counted {
            let battle = self.replayed().filter(|_| !self.is_replay_sent)?;
            self.is_replay_sent = true;
            return Some(self.scenario_runs[0].task(seed, TaskKind::Record { battle }, 10));
        }
        if self.unsent.is_empty() {
            let block = self.blocks.as_mut()?.next()?;
            self.queue_block(block);
        }
        let piece @ Piece { scenario_run, block, .. } = self.unsent.pop_front()?;
        self.in_flight.push_back(piece);
        let kind = TaskKind::Simulate { block, is_paired: self.scenario_runs.len() > 1 };
        Some(self.scenario_runs[scenario_run].task(seed, kind, block.battles))
    }

    fn accept(&mut self, outcome: BattleOutcome) {
        match outcome {
            BattleOutcome::Probe(probe) => {
                let mut waiting = self
                    .scenario_runs
                    .iter_mut()
                    .filter(|scenario_run| scenario_run.probe.is_none());
                waiting
                    .next()
                    .into_iter()
                    .for_each(|scenario_run| scenario_run.probe = Some(probe));
                if waiting.next().is_none() {
                    let largest = self.scenario_runs[0].battles_a_block();
                    self.blocks = Some(Blocks::new(self.runs(), largest).starting_at(largest / 16));
                }
            }
            BattleOutcome::Counted(counted) => {
                let Some(piece) = self.in_flight.pop_front().filter(|_| !self.is_counted) else {
                    return;
                };
                let staged = &mut self.scenario_runs[piece.scenario_run].staged;
                staged.tally.add(&counted.tally);
                staged.outcome_bits.extend(counted.outcome_bits);
                staged.sample.add(counted.sample);
                if piece.is_last {
                    self.count_block();
                }
            }
            BattleOutcome::Stopped(overrun) => {
                let Some(piece) = self.in_flight.pop_front().filter(|_| !self.is_counted) else {
                    return;
                };
                let scenario_run = &self.scenario_runs[piece.scenario_run];
                let variant = (piece.scenario_run > 0).then_some(scenario_run.name.as_str());
                let problem = overrun_problem(overrun, &scenario_run.scenario).in_variant(variant);
                self.stopped = Some(self.document.locate(problem));
            }
            BattleOutcome::Recorded(recording) => self.recording = Some(recording),
        }
    }

    fn progress(&self) -> Progress {
        let done = self.is_counted && (self.recording.is_some() || self.replayed().is_none());
        let done = done || self.stopped.is_some();
        Progress { battles: self.scenario_runs[0].tally.battles, share: self.share_counted(), done }
    }

    fn effort(&self) -> f64 {
        let battles = self.request.until.map_or(self.request.runs, battles_for).min(self.runs());
        battles as f64 * self.scenario_runs.iter().map(ScenarioRun::work_a_battle).sum::<f64>()
            / WORK_A_SECOND
    }

    fn report(&self) -> Report {
        Report::new(self)
    }

    fn stopped(&self) -> Option<&Problem> {
        self.stopped.as_ref()
    }
}
