//! Checks every fight that a journey can come to, and keeps the compiled result between tasks.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use oddsmith_base::blocks::Block;
use oddsmith_base::number::{counted, grouped};
use oddsmith_base::outcome_bits::OutcomeBits;
use oddsmith_base::{Problem, Side};
use oddsmith_battle::journey::{self, Journey, JourneyTally, Route, Stage, stages_of};

use crate::battle::check::{Catalog, catalog};
use crate::battle::file::Document;
use crate::battle::words::{fault_warning, overrun_problem};

/// An encounter counts once for each level at which the party can meet it, and so does the camp.
const MOST_STAGES: usize = 2000;
/// Enough for a base and its variants to take turns.
const MOST_KEPT: usize = 16;

pub(super) const NO_JOURNEY: &str =
    "The scenario has no journey. Add [[journey]] with fight = \"ID\", for one of its encounters.";

/// Says where on the journey a problem is, unless its place does.
fn at_stage(problem: Problem, stage: Stage, catalog: &Catalog) -> Problem {
    let foes = stage.encounter.filter(|&at| !catalog.path_of(at).holds(&problem.place));
    let foes = foes.map(|at| format!("against {}", catalog.encounters[at].name));
    let levels = (stage.gained > 0)
        .then(|| format!("after gaining {}", counted(stage.gained.into(), "level")));
    let message = match foes.into_iter().chain(levels).collect::<Vec<_>>().join(", ") {
        context if context.is_empty() => return problem,
        context => format!("On the journey, {context}: {}", problem.message),
    };
    problem.with_message(message)
}

/// Returns the route and the warnings of its fights, or else the first problem.
pub fn route_of(
    document: &Document,
    catalog: &Arc<Catalog>,
) -> Result<(Route, Vec<Problem>), Problem> {
    let stages = stages_of(&catalog.journey, MOST_STAGES).ok_or_else(|| {
        let why = format!(
            "This can come to more than {} pairs of an encounter and a level. Give it fewer of either.",
            grouped(MOST_STAGES as f64)
        );
        Problem::new("journey", why)
    })?;
    let (mut scenarios, mut warnings) = (BTreeMap::new(), Vec::<Problem>::new());
    for stage in stages {
        let checked = catalog.stage(document, stage).map_err(|mut problems| {
            document.locate(at_stage(problems.swap_remove(0), stage, catalog))
        })?;
        for warning in checked.warnings {
            if !warnings.iter().any(|known| known.place == warning.place) {
                warnings.push(document.locate(warning));
            }
        }
        scenarios.insert(stage, checked.scenario);
    }
    Ok((Route { start: scenarios[&Stage::default()].clone(), stages: scenarios }, warnings))
}

/// A journey that is ready to be played.
pub struct Prepared {
    pub journey: Journey,
    pub catalog: Arc<Catalog>,
    /// Those of checking its fights.
    pub warnings: Vec<Problem>,
    /// The side that plays its fights at random, and not by its tactics.
    pub at_random: Option<Side>,
}

thread_local! {
    /// The latest first, each with its text.
    static RECENT: RefCell<Vec<(Arc<str>, Rc<Prepared>)>> = const { RefCell::new(Vec::new()) };
}

impl Prepared {
    pub fn new(catalog: Arc<Catalog>, (route, warnings): (Route, Vec<Problem>)) -> Prepared {
        Prepared { journey: Journey::new(route.into()), catalog, warnings, at_random: None }
    }

    /// Prepares the journey of a scenario's text, or reuses this thread's earlier work on it.
    pub(super) fn recent(text: &Arc<str>) -> Result<Rc<Prepared>, Problem> {
        RECENT.with_borrow_mut(|recent| {
            let known = recent.iter().position(|it| it.0 == *text).map(|at| recent.remove(at).1);
            // Together the older ones may have as many stages as one long journey.
            let mut stages = 0;
            recent.truncate(MOST_KEPT - 1);
            recent.retain(|(_, older)| {
                stages += older.journey.route.stages.len();
                stages <= MOST_STAGES
            });
            let prepare = || {
                let document = Document::read(text)?;
                let catalog = catalog(&document).map_err(|mut problems| problems.swap_remove(0))?;
                route_of(&document, &catalog).map(|route| Rc::new(Prepared::new(catalog, route)))
            };
            let prepared = known.map_or_else(prepare, Ok)?;
            recent.insert(0, (text.clone(), prepared.clone()));
            Ok(prepared)
        })
    }

    /// Fails if a battle overruns a limit.
    pub fn simulate(
        &self,
        seed: u64,
        block: Block,
        is_paired: bool,
    ) -> Result<(JourneyTally, Vec<OutcomeBits>), Problem> {
        journey::simulate(&self.journey, seed, block, is_paired, self.at_random).map_err(
            |(stage, overrun)| {
                let problem = overrun_problem(overrun, &self.journey.route.stages[&stage]);
                at_stage(problem, Stage { gained: 0, ..stage }, &self.catalog)
            },
        )
    }

    /// A warning for each number that a battle could not use as it was.
    pub fn faults(&self, tally: &JourneyTally) -> impl Iterator<Item = Problem> {
        let stages = &self.journey.route.stages;
        tally.faults.iter().map(|(stage, fault)| fault_warning(*fault, &stages[stage]))
    }
}
