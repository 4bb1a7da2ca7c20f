//! The sentences under a journey's verdict: where it fails, and what goes together with failing there.

use oddsmith_base::number::{Bounds, counted, fixed, simulated_percent};
use oddsmith_base::stats::{Share, clearly_differ, evidence};
use oddsmith_battle::journey::Condition;

use crate::battle::journey::{Party, Sentence, Simulated, Step};
use crate::battle::words::stat_name;
use crate::verdict::in_prose;

/// Chance alone gives this much [`evidence`], to any of the conditions that are tried, in under 1 run in 100.
const ENOUGH_EVIDENCE: f64 = 7.0;
/// A resource is mentioned if the party has less than this share of it.
const LOW: f64 = 0.9;
const MOST_NAMED: usize = 3;

/// `a, b and c`
fn all_of(mut things: Vec<String>) -> String {
    let last = things.pop().unwrap_or_default();
    if things.is_empty() { last } else { format!("{} and {last}", things.join(", ")) }
}

impl Simulated {
    /// The step in which clearly more journeys end than in any other, with its share of those that fail.
    fn deadliest_step(&self) -> Option<(usize, Share)> {
        let mut ends =
            Vec::from_iter(self.tally.steps.iter().map(|it| it.total().ended()).zip(0..));
        let total = ends.iter().map(|end| end.0).sum();
        ends.sort_unstable();
        let ((count, step), next) = (ends.pop()?, ends.pop().map_or(0, |end| end.0));
        let is_clear = if self.is_certain { count > 0 } else { clearly_differ(count, next) };
        is_clear.then_some((step, Share { count, total }))
    }

    /// HP, and the resources that are lowest.
    fn supplies_in_words(&self, party: &Party) -> String {
        let share = |mean: f64, full: Option<f64>| mean / full.unwrap_or(0.0);
        let others =
            party.resources.iter().map(|(id, it)| (share(it.mean, it.full), stat_name(id)));
        let mut low = Vec::from_iter(others.filter(|it| it.0 < LOW));
        low.sort_by(|one, other| one.0.total_cmp(&other.0));
        let named = [(share(party.hp.mean, party.hp.full), "HP".into())].into_iter().chain(low);
        let words = named
            .take(MOST_NAMED)
            .map(|(share, name)| format!("{}% of its {name}", fixed(100.0 * share, 0)));
        let mean = if self.is_certain { "" } else { ", on average," };
        format!("The party comes to it with{mean} {}.", all_of(words.collect()))
    }

    /// The condition on entering the step's fights that goes most clearly with the journey's ending there.
    fn contrast_in_words(&self, step: usize) -> Option<String> {
        let counts = &self.tally.steps[step].by_condition;
        let ends_among = |counts: &[[u64; 2]]| {
            let [total, count] = [0, 1].map(|at| counts.iter().map(|it| it[at]).sum());
            Share { count, total }
        };
        let (standing, fallen) = counts.split_at(Condition::ANYONE_FALLEN.0);
        let by_hp = (1..standing.len()).map(|tenths| {
            let (under, over) = standing.split_at(tenths);
            let words = format!("all standing but under {}% of its HP", 10 * tenths);
            (words, "with more", [under, over].map(ends_among))
        });
        let by_falls =
            ("anyone down".into(), "with all standing", [fallen, standing].map(ends_among));
        let tried = by_hp.chain([by_falls]).filter(|it| it.2.iter().all(|share| share.total > 0));
        let (condition, otherwise, [with, without]) = tried
            .filter(|it| evidence(it.2) > ENOUGH_EVIDENCE)
            .max_by(|one, other| evidence(one.2).total_cmp(&evidence(other.2)))?;
        let often = simulated_percent(
            Share { count: with.total, total: ends_among(counts).total },
            Bounds::Uncertain,
        );
        Some(format!(
            "When the party enters a fight there with {condition} ({} of the time), {} of journeys end in it, against {} {otherwise}.",
            in_prose((often.0, String::new())),
            self.in_prose(with),
            self.in_prose(without)
        ))
    }

    pub(in crate::battle::journey) fn why(&self) -> Vec<Sentence> {
        let Some((step, share)) = self.deadliest_step() else { return Vec::new() };
        let place = format!("step {} ({})", step + 1, self.steps[step].name);
        let fighting = |steps: &[Step]| steps.iter().filter(|it| !it.before.is_empty()).count();
        let place = match share.count == share.total {
            _ if self.is_certain => format!("Every journey ends in {place}."),
            true => format!(
                "All {} that failed ended in {place}.",
                counted(share.total as f64, "journey")
            ),
            false => format!("Of the journeys that fail, {} end in {place}.", self.in_prose(share)),
        };
        let party = self.steps[step].before.first().filter(|_| fighting(&self.steps[..step]) > 0);
        let contrast = self.contrast_in_words(step);
        // If only one step has fights, naming it just introduces the contrast.
        let place = Some(place).filter(|_| contrast.is_some() || fighting(&self.steps) > 1);
        [place, party.map(|party| self.supplies_in_words(party)), contrast]
            .into_iter()
            .flatten()
            .map(|text| Sentence { text })
            .collect()
    }
}
