//! The chances of the best mix and of the sure plan, computed once the searches are over.

use oddsmith_base::Method;
use oddsmith_base::stats::Share;
use serde::{Deserialize, Serialize};

use super::Chance;
use super::chance::Chances;
use super::cover::{Cover, Found, NODES, Runs};
use super::game::Stage;

/// Each chance is `None` for a plan that cannot fail.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Odds {
    pub average: Option<Chance>,
    /// `None` if the best mix cannot fail, and no sure plan is cheaper.
    pub sure: Option<(Found, Option<Chance>)>,
}

impl Cover {
    /// A copy with only the drops that cannot fail.
    pub fn certain(&self) -> Cover {
        let mut certain = self.clone();
        for Stage { win, drops, .. } in &mut certain.stages {
            drops.iter_mut().for_each(|drop| *drop = drop.steady(drop.least(*win)));
            drops.retain(|drop| drop.amount > 0.0);
        }
        certain
    }

    /// Whether anything that the plan counts on is left to chance.
    pub fn is_a_gamble(&self, runs: &[f64]) -> bool {
        self.certain().gains(runs).iter().zip(&self.needs).any(|(gain, need)| gain < need)
    }

    /// Looks for a plan that cannot fail and costs less than `sure`. The integer solver finds such plans better than
    /// the search for sure plans does.
    fn cheaper_without_chance(&self, sure: &Found) -> Option<Found> {
        let (certain, cost) = (self.certain(), self.cost(&sure.runs));
        if sure.bound >= cost || certain.gains(&vec![1.0; self.stages.len()]).contains(&0.0) {
            return None;
        }
        let mut found = certain.first();
        for nodes in NODES {
            if found.bound < cost.min(self.cost(&found.runs)) {
                found = certain.improve(&found, certain.affordable(nodes));
            }
        }
        let runs = found.runs;
        (self.cost(&runs) < cost).then(|| Found::of(runs, sure.bound))
    }

    pub fn chance(&self, runs: &[f64], seed: u64) -> Option<Chance> {
        let least = self.is_a_gamble(runs).then(|| Chances::new(self).of_plan(runs))?;
        if least.is_exact {
            let value = least.chance;
            return Some(Chance {
                value,
                low: value,
                high: value,
                tries: 0,
                method: Method::Exact,
            });
        }
        // Never report a simulated chance below the known lower bound.
        let Share { count, total } = self.simulate(runs, seed);
        let share = Share { count: count.max((least.chance * total as f64).ceil() as u64), total };
        let (low, high) = share.interval();
        Some(Chance { value: share.value(), low, high, tries: total, method: Method::Simulated })
    }

    /// A lower bound on the cost of a sure plan. By Markov's inequality, such a plan gives at least 90% of each need on
    /// average.
    fn sure_bound(&self) -> f64 {
        let needs = self.needs.iter().map(|need| 0.9 * need).collect();
        Cover { stages: self.stages.clone(), needs }.first().bound
    }

    /// `self` must come from [`Cover::simplified`].
    pub fn odds(&self, average: &Runs, sure: Option<&Found>, seed: u64) -> Odds {
        let certain = (sure.filter(|_| self.is_a_gamble(average)))
            .and_then(|sure| self.cheaper_without_chance(sure));
        let sure = certain.as_ref().or(sure);
        let is_cheaper = |sure: &&Found| self.cost(&sure.runs) < self.cost(average);
        // Use the best mix as the sure plan too, if it is sure and no sure plan is cheaper.
        let runs = match sure.filter(is_cheaper) {
            Some(sure) => Some(&sure.runs),
            None if !self.is_a_gamble(average) => None,
            None if Chances::new(self).is_sure(average) => Some(average),
            None => sure.map(|sure| &sure.runs),
        };
        let sure = runs.map(|runs| {
            let bound = self.sure_bound().max(sure.map_or(0.0, |sure| sure.bound));
            (Found::of(runs.clone(), bound.min(self.cost(runs))), self.chance(runs, seed))
        });
        Odds { average: self.chance(average, seed), sure }
    }
}
