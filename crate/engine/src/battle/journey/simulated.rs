//! The figures of a run of journeys. Shares run from 0 to 1, and are of all the journeys that set out.

use std::sync::Arc;

use oddsmith_base::Side;
use oddsmith_battle::journey::{JourneyTally, PartyTally, StepTally, Supply};
use oddsmith_battle::scenario::{JourneyStep, Scenario};
use serde::Serialize;

use super::job::Journeys;
use super::words::step_name;
use crate::battle::ById;
use crate::battle::check::Catalog;
use crate::battle::run::Run;
use crate::battle::simulated::with_interval;

/// Figures that were counted over simulated journeys. Each `_low` and `_high` is an end of a 95% interval.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Simulated {
    /// The journeys counted. Asking for this many, with this seed, gives these figures again.
    pub journeys: u64,
    /// The battles of all of them.
    pub battles: u64,
    /// The seed of the run.
    pub seed: u64,
    /// The share that gets through every step.
    pub through: f64,
    /// The lower end of the interval of `through`.
    pub through_low: f64,
    /// The upper end of the interval of `through`.
    pub through_high: f64,
    /// The share that ends in a lost fight.
    pub lost: f64,
    /// The share that ends in a drawn fight.
    pub drawn: f64,
    /// The share that ends in the party's flight.
    pub fled: f64,
    /// The share in which anyone of the party falls.
    pub anyone_falls: f64,
    /// The share at whose end anyone of the party is dead.
    pub anyone_dies: f64,
    /// The share that ends in a lost fight, or with anyone of the party dead.
    pub deadly: f64,
    /// The mean rounds of all of a journey's fights.
    pub rounds: f64,
    /// In the order of the file.
    pub steps: Vec<Step>,
    /// The party after the last step. `None` if no journey got through.
    pub at_end: Option<Party>,
    #[serde(skip)]
    pub(super) camp: Arc<Scenario>,
    #[serde(skip)]
    pub(super) catalog: Arc<Catalog>,
    #[serde(skip)]
    pub(super) text: Arc<str>,
    #[serde(skip)]
    pub(super) tally: JourneyTally,
    /// Nothing is rolled, so every journey is the same.
    #[serde(skip)]
    pub(super) is_certain: bool,
}

/// The other fields are derived from the ones compared.
impl PartialEq for Simulated {
    fn eq(&self, other: &Simulated) -> bool {
        (self.seed, &self.camp, &self.tally) == (other.seed, &other.camp, &other.tally)
    }
}

/// One step's figures.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// What the scenario calls it, or else what it does.
    pub name: String,
    /// The share that gets through this step and all before it.
    pub through: f64,
    /// The lower end of the interval of `through`.
    pub through_low: f64,
    /// The upper end of the interval of `through`.
    pub through_high: f64,
    /// The share that ends here in a lost fight.
    pub lost: f64,
    /// The share that ends here in a drawn fight.
    pub drawn: f64,
    /// The share that ends here in the party's flight.
    pub fled: f64,
    /// The encounters that it may fight.
    pub encounters: ById<Encounter>,
    /// The party as it enters the step's first fight, its second, and so on, up to the last that any journey came to.
    pub before: Vec<Party>,
}

/// One encounter's figures within a step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Encounter {
    /// The mean number of battles against it.
    pub battles: f64,
    /// The share of journeys that end in one of those.
    pub ends: f64,
    /// The mean number of those that the party flees from.
    pub flights: f64,
}

/// The party at one point of the journey, over the journeys that came to it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Party {
    /// The share of journeys that came to this point.
    pub reached: f64,
    /// The HP of all its units together.
    pub hp: Amount,
    /// Each other resource, of all its units together.
    pub resources: ById<Amount>,
    /// Each item that it can have.
    pub items: ById<Amount>,
    /// Each of its units.
    pub units: ById<PartyUnit>,
}

/// An amount and its spread. A percentile is exact for whole amounts under 256, and otherwise within 1% of the largest.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Amount {
    /// The mean.
    pub mean: f64,
    /// The 10th percentile.
    pub p10: f64,
    /// The 50th percentile.
    pub median: f64,
    /// The 90th percentile.
    pub p90: f64,
    /// The mean full amount. `None` for an item.
    pub full: Option<f64>,
}

/// One unit at one point of the journey.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PartyUnit {
    /// Its mean HP.
    pub hp: f64,
    /// The share of the journeys that came here in which it is down or dead.
    pub down: f64,
}

impl Party {
    fn new(
        counted: &PartyTally,
        camp: &Scenario,
        supplies: &[Supply],
        journeys: u64,
    ) -> Option<Party> {
        let (came, mut resources, mut items) = (counted.journeys as f64, Vec::new(), Vec::new());
        for ((spread, full), supply) in counted.supplies.iter().zip(&counted.full).zip(supplies) {
            let [p10, median, p90] = [0.1, 0.5, 0.9].map(|share| spread.quantile(share));
            let amount = Amount { mean: spread.mean(), p10, median, p90, full: Some(full / came) };
            match *supply {
                Supply::Stat(stat) => resources.push((camp.stats[stat].id.clone(), amount)),
                Supply::Item(item) => {
                    items.push((camp.items[item].id.clone(), Amount { full: None, ..amount }))
                }
            }
        }
        let units = camp.fighters.iter().zip(counted.hp.iter().zip(&counted.fallen));
        let units = units.map(|(fighter, (hp, &down))| {
            (fighter.title.id.clone(), PartyUnit { hp: hp / came, down: down as f64 / came })
        });
        let mut resources = resources.into_iter();
        Some(Party {
            reached: came / journeys as f64,
            hp: resources.next()?.1,
            resources: ById(resources.collect()),
            items: ById(items),
            units: ById(units.collect()),
        })
    }

    /// In the order of [`Supply::all`].
    pub(super) fn amounts(&self) -> impl Iterator<Item = &Amount> {
        [&self.hp].into_iter().chain(self.resources.iter().chain(self.items.iter()).map(|it| it.1))
    }
}

impl Simulated {
    /// `None` before the first journey.
    pub(super) fn new(run: &Run<Journeys>, seed: u64) -> Option<Simulated> {
        let Journeys { text, catalog, camp, counted } = &run.subject;
        let (tally, supplies) = (&counted.tally, Supply::all(camp));
        let whole = Some(&tally.whole).filter(|whole| whole.battles > 0)?;
        let party = |counted: &PartyTally| Party::new(counted, camp, &supplies, whole.battles);
        let share = |count: u64| whole.share(count).value();
        let step = |((stated, counted), through): ((&JourneyStep, &StepTally), u64)| {
            let ([through, through_low, through_high], total) =
                (with_interval(whole.share(through)), counted.total());
            let encounters =
                stated.encounters.iter().zip(&counted.encounters).map(|(choice, own)| {
                    let figures = Encounter {
                        battles: share(own.battles),
                        ends: share(own.ended()),
                        flights: share(own.flights),
                    };
                    (catalog.encounters[choice.0].id.clone(), figures)
                });
            Step {
                name: step_name(stated, camp, catalog),
                through,
                through_low,
                through_high,
                lost: share(total.lost),
                drawn: share(total.drawn),
                fled: share(total.fled),
                encounters: ById(encounters.collect()),
                before: counted.before.iter().filter_map(party).collect(),
            }
        };
        let [won, lost, drawn] = whole.outcomes();
        let [through, through_low, through_high] = with_interval(won);
        Some(Simulated {
            journeys: whole.battles,
            battles: tally.battles(),
            seed,
            through,
            through_low,
            through_high,
            lost: lost.value(),
            drawn: drawn.value(),
            fled: whole.flights()[0].value(),
            anyone_falls: whole.anyone_falls(Side::A).value(),
            anyone_dies: whole.anyone_dies(Side::A).value(),
            deadly: whole.deadly().value(),
            rounds: whole.rounds().0,
            steps: camp.journey.iter().zip(&tally.steps).zip(tally.through()).map(step).collect(),
            at_end: party(&tally.at_end),
            camp: camp.clone(),
            catalog: catalog.clone(),
            text: text.clone(),
            tally: tally.clone(),
            is_certain: run.probe.is_some_and(|probe| probe.is_certain),
        })
    }
}
