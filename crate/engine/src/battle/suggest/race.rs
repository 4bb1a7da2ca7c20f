//! Finds the most promising candidates by successive halving: all play a few battles, the best third plays more, and so on.

use std::collections::BTreeMap;

use oddsmith_base::stream::Stream;

use super::budget::Costs;
use super::candidates::Candidate;
use super::sums::{Measure, Sums};
use crate::wire;

/// The share of a round's time for its first heat, and for each later one.
const FIRST_HEAT: f64 = 0.3;
const LATER_HEAT: f64 = 0.15;
/// With fewer battles than this, a heat would be a lottery.
const FEWEST_BATTLES: u64 = 128;
/// The race ends with a heat of at most this many.
const FINALISTS: usize = 8;
/// What a point of [`Candidate::burden`] takes off a score, so that the simpler of two equal changes wins.
const COST_OF_BURDEN: f64 = 0.002;
/// How much HP count beside wins. They tell a near miss from a rout, which makes a few battles say more.
const WEIGHT_OF_HP: f64 = 0.15;

/// The factor for the weight of each change that has been tried, by how far it got.
#[derive(Default)]
pub(super) struct Experience(BTreeMap<Vec<u8>, f64>);

impl Experience {
    fn weight(&self, candidate: &Candidate) -> f64 {
        candidate.weight * self.0.get(&wire::write(&candidate.change)).unwrap_or(&1.0)
    }

    fn note(&mut self, candidate: &Candidate, heats: usize) {
        self.0.insert(wire::write(&candidate.change), [0.05, 0.5, 4.0][heats.min(2)]);
    }
}

pub(super) struct Race {
    pub entrants: Vec<(Candidate, Sums)>,
    /// Of the present tactics, in the same battles.
    present: Sums,
    measure: Measure,
    heats: usize,
    seconds: f64,
    /// The battles of the heat that is next.
    pub battles: u64,
    /// The most that are worth playing in it.
    enough: u64,
    pub has_everyone: bool,
}

impl Race {
    /// Enters as many candidates as `seconds` allow. `enough` is for the first heat.
    pub fn new(
        candidates: Vec<Candidate>,
        measure: Measure,
        (seconds, enough, costs): (f64, u64, Costs),
        experience: &Experience,
        mut stream: Stream,
    ) -> Race {
        let (count, first) = (candidates.len(), FIRST_HEAT * seconds);
        let fewest = costs.battles_in(first, FINALISTS).clamp(4, FEWEST_BATTLES);
        let battles = costs.battles_in(first, count + 1).min(enough).max(fewest);
        let room = ((first / costs.of(1, battles)) as usize).max(FINALISTS);
        let mut drawn: Vec<_> = candidates
            .into_iter()
            .map(|it| (experience.weight(&it) / stream.share(), it))
            .collect();
        drawn.sort_by(|a, b| b.0.total_cmp(&a.0));
        let entrants = drawn.into_iter().take(room).map(|(_, it)| (it, Sums::default())).collect();
        let (present, has_everyone) = (Sums::default(), room >= count);
        Race { entrants, present, measure, heats: 0, seconds, battles, enough, has_everyone }
    }

    fn score(&self, sums: &Sums, burden: f64, is_last: bool) -> f64 {
        let [win, hp, damage] =
            [Measure::Win, Measure::HpLeft, Measure::DamageDealt].map(|it| sums.get(it).0);
        let aim = if self.measure == Measure::Win { 0.0 } else { sums.get(self.measure).0 };
        let hint = if is_last { 0.0 } else { WEIGHT_OF_HP * (hp + damage) };
        win + aim + hint - COST_OF_BURDEN * burden
    }

    /// Takes the results of the present tactics and then of each entrant. Returns the winners if that was the last heat:
    /// the best of each idea, if it did better than the present tactics.
    pub fn finish_heat(
        &mut self,
        mut results: impl Iterator<Item = Option<Sums>>,
        costs: Costs,
        experience: &mut Experience,
    ) -> Option<Vec<Candidate>> {
        let (count, is_last) = (self.entrants.len(), self.entrants.len() <= FINALISTS);
        self.present.add(&results.next().flatten().unwrap_or_default());
        let mut scored = Vec::new();
        for ((candidate, mut sums), result) in
            std::mem::take(&mut self.entrants).into_iter().zip(results)
        {
            experience.note(&candidate, self.heats);
            let Some(more) = result else { continue };
            sums.add(&more);
            scored.push((self.score(&sums, candidate.burden, is_last), candidate, sums));
        }
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let room = if is_last { count } else { (count / 3).max(FINALISTS) };
        let (most_alike, to_beat) = match is_last {
            true => (1, self.score(&self.present, 0.0, true)),
            false => ((room / 3).max(3), f64::NEG_INFINITY),
        };
        for (score, candidate, sums) in scored {
            let alike = self.entrants.iter().filter(|it| it.0.is_like(&candidate)).count();
            // Equal sums mean that two ways to play have made the same choices in every battle.
            let is_new = sums != self.present && self.entrants.iter().all(|it| it.1 != sums);
            if self.entrants.len() < room && alike < most_alike && is_new && score > to_beat {
                self.entrants.push((candidate, sums));
            }
        }
        if is_last || self.entrants.is_empty() {
            return Some(self.entrants.drain(..).map(|it| it.0).collect());
        }
        (self.heats, self.enough) = (self.heats + 1, 3 * self.enough);
        let affordable = costs.battles_in(LATER_HEAT * self.seconds, self.entrants.len() + 1);
        self.battles = affordable.min(self.enough).max(self.battles);
        None
    }
}
