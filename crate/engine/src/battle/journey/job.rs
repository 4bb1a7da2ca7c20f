//! A journey as the subject of a run.

use std::sync::Arc;

use oddsmith_base::outcome_bits::OutcomeBits;
use oddsmith_base::{Problem, Problems};
use oddsmith_battle::journey::Stage;
use oddsmith_battle::scenario::Scenario;
use oddsmith_battle::tally::Tally;

use super::replay::Recording;
use super::route::NO_JOURNEY;
use super::task::{Counted, JourneyTask};
use super::{Report, Request};
use crate::battle::check::{Catalog, catalog};
use crate::battle::file::{Document, Path};
use crate::battle::load::{Loaded, OVERRIDDEN, variant_alone};
use crate::battle::run::{self, RunJob, Subject, TaskKind};

/// The estimate of work that is used until the probe returns.
const WORK_A_FIGHT: f64 = 500.0;

pub type JourneyJob = RunJob<Journeys>;

/// The journeys of the base, or of one variant.
#[derive(Debug)]
pub struct Journeys {
    pub(super) text: Arc<str>,
    pub(super) catalog: Arc<Catalog>,
    /// The party as it sets out, with the journey's steps.
    pub(super) camp: Arc<Scenario>,
    pub(super) counted: Counted,
}

impl Journeys {
    /// The journey's fights are checked by the first task, since there may be thousands.
    fn new(document: &Document, catalog: Arc<Catalog>) -> Result<Journeys, Vec<Problem>> {
        if !catalog.has_journey() {
            return Err(vec![Problem::new("journey", NO_JOURNEY)]);
        }
        let camp = catalog.stage(document, Stage::default())?.scenario;
        Ok(Journeys {
            text: document.to_string().into(),
            catalog,
            camp,
            counted: Counted::default(),
        })
    }
}

impl JourneyJob {
    pub fn new(request: Request) -> Result<JourneyJob, Problems> {
        let request = request.into();
        let loaded = run::load(&request);
        JourneyJob::from_loaded(request, loaded)
    }

    pub fn from_loaded(
        request: impl Into<crate::battle::Request>,
        loaded: Result<Loaded, Problems>,
    ) -> Result<JourneyJob, Problems> {
        let request = request.into();
        let Loaded { mut document, catalog: base, variants, mut warnings, .. } =
            run::check(&request, loaded)?;
        // A link to the report then opens on the journey.
        document.remove(&Path::of(&["fight"]));
        warnings.retain(|it| it.message != OVERRIDDEN && !Path::of(&["fight"]).holds(&it.place));
        let refusal = |name: Option<&str>, problems: Vec<Problem>| {
            Problems::of(
                problems.into_iter().map(|it| document.locate(it.in_variant(name))).collect(),
            )
        };
        let base = Journeys::new(&document, base).map_err(|found| refusal(None, found))?;
        let mut subjects = vec![(String::new(), base)];
        for (at, (name, _)) in variants.into_iter().enumerate() {
            let alone = variant_alone(&document, at);
            let journeys = catalog(&alone).and_then(|catalog| Journeys::new(&alone, catalog));
            let journeys = journeys.map_err(|found| refusal(Some(&name), found))?;
            subjects.push((name, journeys));
        }
        Ok(RunJob::of(request, document, warnings, subjects))
    }
}

impl Subject for Journeys {
    type Task = JourneyTask;
    type Counted = Counted;
    type Recording = Recording;
    type Report = Report;

    fn task(&self, seed: u64, kind: TaskKind, effort: f64) -> JourneyTask {
        JourneyTask { text: self.text.clone(), seed, kind, effort }
    }

    fn guessed_work(&self) -> f64 {
        let steps = self.camp.journey.iter().filter(|step| step.has_a_fight());
        WORK_A_FIGHT * steps.map(|step| f64::from(step.repeats[1])).sum::<f64>().max(1.0)
    }

    fn join(counted: &mut Counted, later: Counted) {
        counted.add(later);
    }

    fn count(&mut self, counted: Counted) -> Vec<OutcomeBits> {
        self.counted.add(counted);
        std::mem::take(&mut self.counted.outcome_bits)
    }

    fn tally(&self) -> &Tally {
        &self.counted.tally.whole
    }

    fn battles(&self) -> u64 {
        self.counted.tally.battles()
    }

    fn report(job: &JourneyJob) -> Report {
        Report::new(job)
    }
}
