//! The pieces of work that a difficulty job hands out.

use std::cell::RefCell;
use std::sync::Arc;

use oddsmith_base::blocks::Block;
use oddsmith_base::{Problem, Problems};
use oddsmith_battle::compile::Rulebook;
use oddsmith_battle::cost::{CostMeter, resources_of};
use oddsmith_battle::count::simulate_metered;
use oddsmith_battle::probe::probe;
use serde::{Deserialize, Serialize};

use super::Request;
use super::counts::{Counts, Goal, ROUGH_BATTLES};
use crate::battle::check::NEVER_APPLIES;
use crate::battle::load::{Loaded, Loading};
use crate::battle::trial::{SECONDS_A_BYTE_CHECKED, Warning, seconds_played};
use crate::battle::words::{fault_warning, not_played, overrun_problem};
use crate::job::Task;

/// A fight's cost is not known in advance, so a task stops after about this long and hands the rest back.
const SECONDS_A_TASK: f64 = 0.15;
/// For checking and compiling a fight.
const SECONDS_A_FORMULA: f64 = 5e-5;
const MOST_BATTLES_A_BLOCK: u64 = 1024;

thread_local! {
    /// The scenario of this thread's latest task, since reading a whole game takes longer than a task's battles.
    static LATEST: RefCell<Option<(Arc<Request>, Loaded)>> = const { RefCell::new(None) };
}

/// One fight of the map, with what has been counted of it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Piece {
    pub encounter: usize,
    pub level: Option<u32>,
    pub counts: Counts,
    /// Why it has no figures.
    pub gap: Option<String>,
    pub warnings: Vec<Warning>,
    /// What the fight leaves out of its game. Only its first outcome has this.
    pub not_played: Vec<String>,
}

/// Plays some fights of the map: roughly if they have had few battles, and otherwise until their figures are final.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DifficultyTask {
    pub(super) request: Arc<Request>,
    pub(super) pieces: Vec<Piece>,
    /// Whether its outcome has the scenario's own warnings. Only a job's first task's does.
    pub(super) finds_warnings: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DifficultyOutcome {
    /// All of the task's pieces. Those that it had no time for are unchanged.
    pub(super) pieces: Vec<Piece>,
    pub(super) warnings: Vec<Warning>,
}

impl Request {
    pub(super) fn load(&self) -> Result<Loaded, Problems> {
        Loading::new(&self.scenario, &self.set)?.finish_without_variants()
    }

    pub(super) fn goal(&self) -> Goal {
        Goal { target: self.target, margin: self.margin }
    }
}

impl DifficultyTask {
    /// Adds at least one battle to a piece, and deducts the time used. Fails if the fight is not valid, or overruns a limit.
    fn play(&self, loaded: &Loaded, piece: &mut Piece, seconds: &mut f64) -> Result<(), Problem> {
        let (level, seed, counts) =
            (piece.level.map(f64::from), self.request.seed, &mut piece.counts);
        let checked = (loaded.catalog.fight(&loaded.document, piece.encounter, level))
            .map_err(|mut problems| problems.remove(0))?;
        let scenario = &checked.scenario;
        *seconds -= scenario.formulas.len() as f64 * SECONDS_A_FORMULA;
        let rules = Rulebook::new(scenario);
        let (mut meter, mut faults) = (CostMeter::new(&rules), Vec::new());
        let is_rough = counts.battles < ROUGH_BATTLES;
        if counts.battles == 0 {
            piece.not_played = not_played::in_fight(scenario);
            let resources = resources_of(scenario).into_iter().skip(1);
            counts.resources =
                resources.map(|it| (scenario.stats[it.0].id.clone(), Default::default())).collect();
        }
        let mut block_size = 1;
        while let Some(look) = counts.next_look(self.request.goal()) {
            let block =
                Block { first: counts.battles, battles: block_size.min(look - counts.battles) };
            let (tally, outcome_bits) =
                simulate_metered(&rules, seed, block, true, Some(&mut meter))
                    .map_err(|overrun| overrun_problem(overrun, scenario))?;
            counts.add(&tally, &outcome_bits);
            let costs = meter.take_costs_by_resource().skip(1);
            counts.resources.iter_mut().zip(costs).for_each(|(sums, more)| sums.1.add(more));
            let spent = seconds_played(rules.kits.len(), &tally, &outcome_bits);
            *seconds -= spent;
            faults.extend(tally.faults);
            if is_rough && counts.battles == ROUGH_BATTLES {
                counts.is_certain = counts.never_varied() && probe(&rules, seed).is_certain;
                break;
            } else if *seconds <= 0.0 {
                break;
            }
            block_size = ((*seconds / spent * block.battles as f64) as u64)
                .clamp(1, MOST_BATTLES_A_BLOCK.min(32 * block_size));
        }
        // Something unused is expected at some levels: nobody heals against a foe that falls at once.
        let of_file = checked.warnings.iter().filter(|it| !it.message.starts_with(NEVER_APPLIES));
        faults.sort();
        faults.dedup();
        let of_battles = faults.into_iter().map(|fault| fault_warning(fault, scenario));
        let warnings = of_file.cloned().chain(of_battles);
        piece.warnings = warnings.map(|warning| loaded.document.locate(warning).into()).collect();
        Ok(())
    }
}

impl Task for DifficultyTask {
    const NAME: &str = "difficulty";
    type Outcome = DifficultyOutcome;

    fn run(&self) -> DifficultyOutcome {
        let (request, mut pieces) = (&self.request, self.pieces.clone());
        let latest = LATEST.take().filter(|(known, _)| {
            (&known.scenario, &known.set) == (&request.scenario, &request.set)
        });
        let loaded = latest.map_or_else(|| request.load(), |(_, loaded)| Ok(loaded));
        let mut seconds = SECONDS_A_TASK;
        for piece in &mut pieces {
            piece.gap = match &loaded {
                _ if seconds <= 0.0 => break,
                Err(problems) => Some(problems.to_string()),
                Ok(loaded) => (self.play(loaded, piece, &mut seconds).err())
                    .map(|problem| loaded.document.locate(problem).to_string()),
            };
        }
        let own = loaded.iter().filter(|_| self.finds_warnings).flat_map(|loaded| &loaded.warnings);
        let warnings = own.cloned().map(Warning::from).collect();
        LATEST.set(loaded.ok().map(|loaded| (request.clone(), loaded)));
        DifficultyOutcome { pieces, warnings }
    }

    /// An upper bound: the task limits its own running time, but may first have to read the scenario.
    fn effort(&self) -> f64 {
        1.5 + self.request.scenario.len() as f64 * SECONDS_A_BYTE_CHECKED
    }
}
