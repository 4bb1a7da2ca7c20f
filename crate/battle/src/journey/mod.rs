//! A journey: one party through fights, rests and gains.
//!
//! Each fight has a scenario and a rulebook of its own, and so has the *camp*: the party alone, between fights. The camp's
//! state is the party's. A [`Transfer`] copies it into each fight and back.

mod camp;
mod count;
mod probe;
mod spread;
mod tally;
mod transfer;
mod walk;

pub(crate) use camp::UnitRest;
pub use camp::{Camp, MOST_SUPPLIES, Supply};
pub use count::simulate;
pub use probe::probe;
pub use spread::Spread;
pub use tally::{Condition, EncounterTally, JourneyTally, PartyTally, StepTally};
pub use transfer::Transfer;
pub use walk::{Entry, Host, Interlude, JourneyEnd, PlannedStep, camp_stream, walk};

use std::cell::{Cell, OnceCell};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::compile::Rulebook;
use crate::scenario::{JourneyStep, Scenario};

/// The most formula steps that are folded for all the rulebooks of one journey together.
const MOST_FOLDED_STEPS: usize = 3_000_000;

/// Names one of a journey's scenarios.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Stage {
    /// The levels that the party has gained.
    pub gained: u32,
    /// `None` for the camp.
    pub encounter: Option<usize>,
}

/// A checked journey: the scenario of each stage that it can come to.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// The camp before any level is gained.
    pub start: Arc<Scenario>,
    pub stages: BTreeMap<Stage, Arc<Scenario>>,
}

impl Route {
    pub fn steps(&self) -> &[JourneyStep] {
        &self.start.journey
    }
}

/// Every stage that a journey of these steps can come to, or `None` if they are more than `most`.
pub fn stages_of(steps: &[JourneyStep], most: usize) -> Option<Vec<Stage>> {
    let (mut stages, mut gains) = (BTreeSet::from([Stage::default()]), BTreeSet::from([0]));
    for step in steps {
        let [least, most_times] =
            if step.levels == 0 { step.repeats.map(|it| it.min(1)) } else { step.repeats };
        // A party that flees gains nothing.
        let least = if step.may_flee { 0 } else { least };
        for before in std::mem::take(&mut gains) {
            for times in 0..=most_times {
                let gained = before + times * step.levels;
                let fights = step.encounters.iter().filter(|_| times < most_times);
                let encounters = fights.map(|choice| Some(choice.0)).chain([None]);
                stages.extend(encounters.map(|encounter| Stage { gained, encounter }));
                gains.extend((times >= least).then_some(gained));
                (stages.len() <= most).then_some(())?;
            }
        }
    }
    Some(stages.into_iter().collect())
}

/// A route whose stages are compiled as they are first reached.
pub struct Journey {
    pub route: Arc<Route>,
    /// Each is sorted by stage.
    camps: Vec<(Stage, OnceCell<Box<Camp>>)>,
    fights: Vec<(Stage, OnceCell<Box<Fight>>)>,
    steps_left_to_fold: Cell<usize>,
}

pub struct Fight {
    pub stage: Stage,
    /// Its place among the journey's fights.
    index: usize,
    pub rules: Rulebook,
    from_camp: Transfer,
    to_camp: Transfer,
}

impl Journey {
    pub fn new(route: Arc<Route>) -> Journey {
        let (camps, fights): (Vec<Stage>, _) =
            route.stages.keys().partition(|stage| stage.encounter.is_none());
        Journey {
            camps: camps.into_iter().map(|stage| (stage, OnceCell::new())).collect(),
            fights: fights.into_iter().map(|stage| (stage, OnceCell::new())).collect(),
            route,
            steps_left_to_fold: MOST_FOLDED_STEPS.into(),
        }
    }

    fn compile(&self, stage: Stage) -> Rulebook {
        Rulebook::within(&self.route.stages[&stage], &self.steps_left_to_fold)
    }

    pub fn camp(&self, gained: u32) -> &Camp {
        let (stage, camp) = &self.camps[self.camps.partition_point(|it| it.0.gained < gained)];
        camp.get_or_init(|| Camp::new(self.compile(*stage)).into())
    }

    fn fight(&self, stage: Stage) -> &Fight {
        let index = self.fights.partition_point(|known| known.0 < stage);
        self.fights[index].1.get_or_init(|| {
            let (rules, camp) = (self.compile(stage), &self.camp(stage.gained).rules);
            let (from_camp, to_camp) = (Transfer::new(camp, &rules), Transfer::new(&rules, camp));
            Fight { stage, index, rules, from_camp, to_camp }.into()
        })
    }
}
