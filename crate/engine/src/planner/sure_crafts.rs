//! The plan that is 90% sure, in a game with recipes. A few sets of crafts are tried. Each fixes what must drop, and then
//! takes the same search as a game without recipes.

use std::sync::Arc;

use super::balance::Balance;
use super::cover::{Cover, Found};
use super::game::{Loot, Stage};
use super::odds::Odds;
use super::recipes::{Batch, above_zero, has};
use super::sure::SureSearch;
use super::workshop::{Workshop, beyond};

/// How many standard deviations a wary plan takes off each drop.
const WARINESS: f64 = 1.6;

/// The search for the sure plan with one set of crafts.
#[derive(Clone, Debug)]
pub(super) struct SureAttempt {
    crafts: Vec<Batch>,
    /// The search's input: only the needed materials, and the stages at `places`.
    pub cover: Arc<Cover>,
    places: Vec<usize>,
    pub search: SureSearch,
}

impl SureAttempt {
    pub fn new(workshop: &Workshop, crafts: Vec<Batch>) -> SureAttempt {
        let mut cover = workshop.cover_for(&crafts).simplified();
        let places = cover.useful_stages();
        cover.stages = places.iter().map(|&at| cover.stages[at].clone()).collect();
        SureAttempt { crafts, cover: cover.into(), places, search: SureSearch::default() }
    }

    pub fn is_done(&self) -> bool {
        self.search.stages == self.cover.stages.len()
    }

    /// The plan that was found, with a count for every stage of `open`.
    pub fn plan(&self, open: &Cover) -> Option<Found> {
        let mut runs = vec![0.0; open.stages.len()];
        for (&at, &count) in self.places.iter().zip(self.search.runs.as_ref()?) {
            runs[at] = count;
        }
        let bound = if self.search.is_proven { open.cost(&runs) } else { 0.0 };
        Some(Found { runs, crafts: self.crafts.clone(), bound })
    }
}

impl Workshop {
    /// Whether chance has a part in any drop that a plan could use.
    pub fn has_chances(&self) -> bool {
        let wanted = above_zero(&beyond(&self.demands(), &self.owned));
        self.cover.stages.iter().filter(|stage| stage.win > 0.0).any(|stage| {
            stage.drops.iter().any(|it| has(wanted, it.material) && it.chance * stage.win < 1.0)
        })
    }

    /// The stages with each drop made steady and smaller, by how unreliable it is for an amount of about `amounts`.
    fn wary_stages(&self, amounts: &[f64]) -> Vec<Stage> {
        let wary = |stage: &Stage| {
            let wary = |drop: &Loot| {
                let spread = drop.amount.powi(2) * drop.chance * (1.0 - drop.chance) / drop.mean()
                    + drop.mean() * (1.0 - stage.win);
                let deviation = (spread / amounts[drop.material].max(1.0)).sqrt();
                drop.steady(drop.mean() / (1.0 + WARINESS * deviation))
            };
            Stage { drops: stage.drops.iter().map(wary).collect(), ..stage.clone() }
        };
        self.cover.stages.iter().map(wary).collect()
    }

    /// The sets of crafts to try: that of the best mix, none, and those of the best mixes for poor luck and for no luck.
    /// A set is left out if another needs no more of anything.
    pub fn crafts_to_try(&self, average: &Found) -> Vec<Vec<Batch>> {
        let mut sets = vec![average.crafts.clone()];
        if self.useful.is_empty() {
            return sets;
        }
        let wary = self.wary_stages(&self.cover_for(&average.crafts).needs);
        let plans = [wary, self.cover.certain().stages]
            .map(|stages| self.with_stages(&stages).quick_plan().ok().map(|plan| plan.crafts));
        for crafts in [Some(Vec::new())].into_iter().chain(plans).flatten() {
            let cover = self.cover_for(&crafts);
            let replaces = |known: &Vec<Batch>| {
                above_zero(&beyond(&self.cover_for(known).needs, &cover.needs)) == 0
            };
            if cover.can_be_met() && !sets.iter().any(replaces) {
                sets.push(crafts);
            }
        }
        sets
    }

    /// `sure` has the plans of the attempts.
    pub fn odds(&self, average: &Found, sure: &[Found], seed: u64) -> Odds {
        let (alike, others): (Vec<_>, Vec<_>) =
            sure.iter().partition(|it| it.crafts == average.crafts);
        let cover = self.cover_for(&average.crafts).simplified();
        let mut odds = cover.odds(&average.runs, alike.first().copied(), seed);
        if self.useful.is_empty() {
            return odds;
        }
        let cost = |plan: &Found| self.cover.cost(&plan.runs);
        odds.sure.iter_mut().for_each(|sure| sure.0.crafts.clone_from(&average.crafts));
        let to_beat = match &odds.sure {
            Some(sure) => cost(&sure.0),
            None if odds.average.is_none() => cost(average),
            None => f64::INFINITY,
        };
        let cheapest = others.into_iter().min_by(|one, other| cost(one).total_cmp(&cost(other)));
        if let Some(plan) = cheapest.filter(|plan| cost(plan) < to_beat) {
            let chance = self.cover_for(&plan.crafts).simplified().chance(&plan.runs, seed);
            odds.sure = Some((plan.clone(), chance));
        }
        // The search's own bound holds only for its crafts. By Markov's inequality, a sure plan with any crafts gives
        // 90% of what they take on average.
        let least = Balance::new(self).relaxed().1;
        if let Some((plan, _)) = &mut odds.sure {
            plan.bound = self.cover.rounded_up(0.9 * least).min(cost(plan));
        }
        odds
    }
}
