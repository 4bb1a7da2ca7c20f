//! What sets side A's losses apart from its wins, as a report gives it.

use oddsmith_base::Side;
use oddsmith_base::stats::Share;
use oddsmith_battle::scenario::Scenario;
use oddsmith_battle::why::{self, IncidentKind};
use serde::Serialize;

use super::job::Battles;
use super::run::Run;
use super::simulated::with_interval;
use super::words::contrast_in_words;

/// Something that happens in some battles, and how often side A wins with and without it. The difference is beyond
/// sampling error. It shows what goes together, which need not be a cause. Each `_low` and `_high` is an end of a 95% interval.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Contrast {
    /// The sentence for people. Its wording may change.
    pub text: String,
    /// What happens: `opens`, `goes_before`, `falls_first`, `falls`, `flees`, `runs_out`, `gets`, `uses`, `crits` or `misses`.
    pub event: &'static str,
    /// The side that it happens to.
    pub side: Side,
    /// The id of the unit that it happens to. `None` for anyone on the side.
    pub unit: Option<String>,
    /// The id of the foe, resource, item, status or action that it involves, or `slots` for spell slots.
    pub object: Option<String>,
    /// It happens at least this many times.
    pub times: usize,
    /// It happens by the end of this round. `None` for the order of turns and for a first fall.
    pub by_round: Option<u32>,
    /// The battles looked at, which are the run's first.
    pub battles: u64,
    /// The share of those in which it happens.
    pub share: f64,
    /// The lower end of the interval of `share`.
    pub share_low: f64,
    /// The upper end of the interval of `share`.
    pub share_high: f64,
    /// Side A's share of wins when it happens.
    pub win: f64,
    /// The lower end of the interval of `win`.
    pub win_low: f64,
    /// The upper end of the interval of `win`.
    pub win_high: f64,
    /// Side A's share of wins in the other battles. For a first fall, in those in which an ally is the first.
    pub other_win: f64,
    /// The lower end of the interval of `other_win`.
    pub other_win_low: f64,
    /// The upper end of the interval of `other_win`.
    pub other_win_high: f64,
}

impl Contrast {
    pub(super) fn all_of(run: &Run<Battles>) -> Vec<Contrast> {
        let Battles { scenario, sample, contrasts, .. } = &run.subject;
        let found = contrasts.get_or_init(|| why::contrasts(sample));
        found.iter().map(|found| Contrast::new(scenario, found, sample.battles())).collect()
    }

    fn new(scenario: &Scenario, found: &why::Contrast, battles: u64) -> Contrast {
        use IncidentKind::*;
        let unit_id = |unit: usize| scenario.units[unit].title.id.clone();
        let (event, object) = match found.incident.kind {
            Opens => ("opens", None),
            GoesBefore(foe) => ("goes_before", Some(unit_id(foe))),
            FallsFirst => ("falls_first", None),
            Falls => ("falls", None),
            Flees => ("flees", None),
            RunsOutOf(stat) => ("runs_out", Some(scenario.stats[stat].id.clone())),
            RunsOutOfSlots => ("runs_out", Some("slots".into())),
            RunsOutOfItem(item) => ("runs_out", Some(scenario.items[item].id.clone())),
            Gets(status) => ("gets", Some(scenario.statuses[status].title.id.clone())),
            Uses(action) => ("uses", Some(scenario.actions[action].title.id.clone())),
            Crits => ("crits", None),
            Misses => ("misses", None),
        };
        let happens = Share { count: found.with.total, total: battles };
        let [share, share_low, share_high] = with_interval(happens);
        let [win, win_low, win_high] = with_interval(found.with);
        let [other_win, other_win_low, other_win_high] = with_interval(found.without);
        Contrast {
            text: contrast_in_words(scenario, found, happens),
            event,
            side: found.incident.side,
            unit: found.incident.unit.map(unit_id),
            object,
            times: found.times,
            by_round: found.round.map(u32::from),
            battles,
            share,
            share_low,
            share_high,
            win,
            win_low,
            win_high,
            other_win,
            other_win_low,
            other_win_high,
        }
    }
}
