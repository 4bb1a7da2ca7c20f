//! The figures of each fight, and the level that each encounter needs.

use std::sync::Arc;

use oddsmith_base::outcome_bits::{MILLION, OutcomeBits};
use oddsmith_base::stats::WholeSums;
use oddsmith_base::{Method, Problem};
use serde::Serialize;

use super::counts::Counts;
use super::{DifficultyJob, Request, Spike, spikes};
use crate::VERSION;
use crate::battle::ById;
use crate::battle::words::not_played;
use crate::job::Job;

/// Every encounter against every level of the party.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The version of the engine that made it.
    pub engine: &'static str,
    /// The scenario's name.
    pub name: String,
    /// The name of side A.
    pub party: String,
    /// The share of battles to be won.
    pub target: f64,
    /// How closely each share was wanted.
    pub margin: f64,
    /// The seed of every fight.
    pub seed: u64,
    /// The battles behind all the figures.
    pub battles: u64,
    /// False while the job goes on, or if it was stopped.
    pub done: bool,
    /// The party's levels. Empty if nothing depends on its level.
    pub levels: Vec<u32>,
    /// In the order of the file.
    pub encounters: Vec<Encounter>,
    /// The scenario's own warnings, followed by those that only some fight has.
    pub warnings: Vec<Problem>,
    /// Whether every fight has figures, or is a gap.
    #[serde(skip)]
    pub(super) is_roughly_done: bool,
    /// Whether the party can be of a lower level than the map shows.
    #[serde(skip)]
    pub(super) has_lower_levels: bool,
    #[serde(skip)]
    pub(super) request: Arc<Request>,
}

/// One encounter at every level.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Encounter {
    /// Its key in the file.
    pub id: String,
    /// What reports call it.
    pub name: String,
    /// The first level that wins the target share. `None` if none does.
    pub first_level: Option<u32>,
    /// The first level that does not clearly fall short. It is below `first_level` if that is in doubt.
    pub first_level_low: Option<u32>,
    /// The first level that clearly wins the target share.
    pub first_level_high: Option<u32>,
    /// The first level above `first_level` that clearly falls short again.
    pub falls_short_at: Option<u32>,
    /// Set if it is clearly harder than the encounters before it suggest.
    pub spike: Option<Spike>,
    /// One for each level, or a single one for a party without levels. `None` until it is known, and at a gap.
    pub fights: Vec<Option<Arc<Fight>>>,
    /// The levels that have no figures.
    pub gaps: Vec<Gap>,
    /// What its fights have in their game and lack here, if that could change their figures. Each is `Owner: what`.
    pub not_played: Vec<String>,
}

/// A fight that is not valid, or in which a battle overruns a limit.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Gap {
    /// `None` for a party without levels.
    pub level: Option<u32>,
    /// The reason, with its place in the file.
    pub message: String,
}

/// One encounter at one level. Its costs are means over all its battles, net of healing.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Fight {
    /// `None` for a party without levels.
    pub level: Option<u32>,
    /// Exact if nothing is rolled.
    pub method: Method,
    /// The battles counted, which are the first of those that a battle with this seed has. 0 if it is exact.
    pub battles: u64,
    /// The share of battles that the party wins or that the foes flee from.
    pub win: Mean,
    /// Whether `win` reaches the target. `None` if that is too near to tell.
    pub reaches_target: Option<bool>,
    /// The share of battles that are draws.
    pub draw: Mean,
    /// The length of a battle.
    pub rounds: Mean,
    /// The share of the party's full HP that it costs.
    pub hp_cost: Mean,
    /// The mean of `resources`. 0 if there are none.
    pub resource_cost: Mean,
    /// The share that it costs of each other resource of the party.
    pub resources: ById<Mean>,
    /// The number of items that the party uses.
    pub items_used: Mean,
    #[serde(skip)]
    pub(super) has_flights: bool,
}

/// A mean over a fight's battles, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mean {
    /// A share from 0 to 1, or a number of rounds or items.
    pub value: f64,
    /// The low end of the interval. The value itself if it is exact.
    pub low: f64,
    /// The high end.
    pub high: f64,
}

impl Fight {
    pub(super) fn new(level: Option<u32>, counts: &Counts, target: f64) -> Fight {
        let within = |value, (low, high)| match counts.is_certain {
            true => Mean { value, low: value, high: value },
            false => Mean { value, low, high },
        };
        let share = |count| within(counts.share(count).value(), counts.share(count).interval());
        let mean = |sums: WholeSums, scale| {
            let (value, margin) = sums.mean_and_margin(counts.battles, scale);
            within(value, (value - margin, value + margin))
        };
        let [rounds, hp_cost, resource_cost, items_used] = std::array::from_fn(|at| {
            mean(counts.amounts[at], OutcomeBits::scale(OutcomeBits::EVENTS + at))
        });
        let resources =
            counts.resources.iter().map(|(id, sums)| (id.clone(), mean(*sums, MILLION)));
        Fight {
            level,
            method: if counts.is_certain { Method::Exact } else { Method::Simulated },
            battles: if counts.is_certain { 0 } else { counts.battles },
            win: share(counts.wins),
            reaches_target: counts.reaches(target),
            draw: share(counts.draws),
            rounds,
            hp_cost,
            resource_cost,
            resources: ById(resources.collect()),
            items_used,
            has_flights: counts.foes_fled > 0,
        }
    }
}

impl Encounter {
    fn new(job: &DifficultyJob, row: usize) -> Encounter {
        let (title, fights) = (&job.catalog.encounters[row], &job.fights[row]);
        let first =
            |holds: &dyn Fn(&Fight) -> bool| fights.iter().flatten().find(|it| holds(it))?.level;
        let first_level = first(&|fight| fight.win.value >= job.request.target);
        let is_later = |fight: &Fight| first_level.is_some() && fight.level > first_level;
        Encounter {
            id: title.id.clone(),
            name: title.name.clone(),
            first_level,
            first_level_low: first(&|fight| fight.reaches_target != Some(false)),
            first_level_high: first(&|fight| fight.reaches_target == Some(true)),
            falls_short_at: first(&|fight| is_later(fight) && fight.reaches_target == Some(false)),
            spike: None,
            not_played: job.not_played[row].iter().cloned().collect(),
            fights: fights.clone(),
            gaps: job.gaps.range((row, 0)..(row + 1, 0)).map(|(_, gap)| gap.clone()).collect(),
        }
    }

    /// Its name, with a mark if its fights leave something out.
    pub(super) fn marked_name(&self) -> String {
        format!("{}{}", self.name, not_played::mark(&self.not_played))
    }

    pub(super) fn known_fights(&self) -> impl DoubleEndedIterator<Item = &Fight> {
        self.fights.iter().flatten().map(|fight| &**fight)
    }

    pub(super) fn gap_at(&self, level: Option<u32>) -> Option<&str> {
        let at = self.gaps.binary_search_by_key(&level, |gap| gap.level).ok()?;
        Some(&self.gaps[at].message)
    }

    /// The fight at its first level, or else at the highest that has figures.
    pub(super) fn key_fight(&self) -> Option<&Fight> {
        let at_first = self.known_fights().find(|fight| fight.level == self.first_level);
        at_first.or(self.known_fights().next_back())
    }
}

impl Report {
    pub(super) fn new(job: &DifficultyJob) -> Report {
        let (progress, Request { target, margin, seed, .. }) = (job.progress(), &*job.request);
        let mut encounters: Vec<_> =
            (0..job.fights.len()).map(|row| Encounter::new(job, row)).collect();
        if job.is_roughly_done() {
            spikes::flag(&mut encounters, &job.levels);
        }
        let lowest = job.catalog.levels.as_ref().map_or(1.0, |covered| covered.start().max(1.0));
        Report {
            engine: VERSION,
            name: job.name.clone(),
            party: job.catalog.party.clone(),
            target: *target,
            margin: *margin,
            seed: *seed,
            battles: progress.battles,
            done: progress.done,
            levels: job.levels.clone(),
            encounters,
            warnings: job.warnings(),
            is_roughly_done: job.is_roughly_done(),
            has_lower_levels: job
                .levels
                .first()
                .is_some_and(|&first| f64::from(first) >= lowest + 1.0),
            request: job.request.clone(),
        }
    }
}
