//! How often a plan is enough when drops and wins have chances, and a plan that nearly always is.

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};

use super::cover::{Cover, Runs};
use crate::stats::Share;
use crate::stream::Stream;

pub(super) const SURE: f64 = 0.9;
/// In rolls of a stage or a drop, for one look at a plan, and for all the trimming.
const WORK_A_LOOK: u64 = 1_000_000;
const WORK_TO_TRIM: u64 = 6_000_000;
const NODES: u64 = 100;
const HALVINGS: u32 = 4;
/// Tries from this number on have no part in choosing a plan.
const FIRST_FRESH_TRY: u64 = 1 << 50;

/// Each count is of the tries that were enough, and of all.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Odds {
    pub average: [u64; 2],
    pub sure_runs: Runs,
    pub sure: [u64; 2],
}

/// Counted up from none where few are expected. Past 60 a bell with its skew put right is as good as the tries can tell.
fn successes(tries: f64, chance: f64, stream: &mut Stream) -> f64 {
    let (mean, rest) = (tries * chance, 1.0 - chance);
    if chance > 0.5 {
        return tries - successes(tries, rest, stream);
    } else if mean == 0.0 {
        return 0.0;
    } else if mean > 60.0 {
        let bell = (-2.0 * libm::log(stream.share())).sqrt() * libm::cos(TAU * stream.share());
        return (mean + (mean * rest).sqrt() * bell + (rest - chance) * (bell * bell - 1.0) / 6.0)
            .round()
            .clamp(0.0, tries);
    }
    let (mut left, mut exactly, mut count) = (stream.share(), libm::pow(rest, tries), 0.0);
    while left > exactly && exactly > 0.0 && count < tries {
        left -= exactly;
        exactly *= (tries - count) / (count + 1.0) * chance / rest;
        count += 1.0;
    }
    count
}

impl Cover {
    /// Whether anything that the plan counts on is left to chance.
    pub fn is_a_gamble(&self, runs: &[f64]) -> bool {
        let certain: Runs = self
            .stages
            .iter()
            .zip(runs)
            .map(|(stage, count)| count * f64::from(stage.win == 1.0))
            .collect();
        let mut sure = self.clone();
        sure.stages.iter_mut().for_each(|stage| stage.drops.retain(|drop| drop.chance == 1.0));
        sure.gains(&certain).iter().zip(&self.needs).any(|(gain, need)| gain < need)
    }

    fn rolls(&self, runs: &[f64]) -> u64 {
        self.stages
            .iter()
            .zip(runs)
            .filter(|(_, count)| **count > 0.0)
            .map(|(stage, _)| 1 + stage.drops.len() as u64)
            .sum::<u64>()
            .max(1)
    }

    fn enough(&self, runs: &[f64], seed: u64, first: u64) -> Share {
        let (total, mut gains) =
            ((WORK_A_LOOK / self.rolls(runs)).clamp(2000, 20_000), self.needs.clone());
        let played: Vec<_> =
            self.stages.iter().zip(runs).filter(|(_, count)| **count > 0.0).collect();
        let is_enough = |&number: &u64| {
            let mut stream = Stream::new(seed, number);
            gains.fill(0.0);
            for &(stage, &count) in &played {
                let wins = successes(count, stage.win, &mut stream);
                stage.drops.iter().for_each(|drop| {
                    gains[drop.material] += drop.amount * successes(wins, drop.chance, &mut stream)
                });
            }
            gains.iter().zip(&self.needs).all(|(gain, need)| gain >= need)
        };
        Share { count: (first..first + total).filter(is_enough).count() as u64, total }
    }

    /// The cheapest plan for needs that are raised by so many deviations of what `runs` gives.
    fn padded(&self, runs: &[f64], deviations: f64) -> Runs {
        let mut variances = vec![0.0; self.needs.len()];
        for (stage, count) in self.stages.iter().zip(runs) {
            for drop in &stage.drops {
                let chance = drop.chance * stage.win;
                variances[drop.material] +=
                    count * drop.amount * drop.amount * chance * (1.0 - chance);
            }
        }
        let needs = self.needs.iter().zip(variances).map(|(&need, variance): (_, f64)| {
            if need > 0.0 { need + deviations * variance.sqrt() } else { 0.0 }
        });
        let cover = Cover { stages: self.stages.clone(), needs: needs.collect() };
        cover.improve(&cover.first(), NODES).runs
    }

    /// The same with only the drops that cannot fail, if those are enough.
    fn without_chance(&self) -> Option<Runs> {
        let mut cover = self.clone();
        cover
            .stages
            .iter_mut()
            .for_each(|stage| stage.drops.retain(|drop| drop.chance * stage.win == 1.0));
        let is_dropped = |(material, need): (usize, &f64)| {
            *need == 0.0 || cover.stages.iter().any(|stage| stage.gives(material) > 0.0)
        };
        self.needs
            .iter()
            .enumerate()
            .all(is_dropped)
            .then(|| cover.improve(&cover.first(), NODES).runs)
    }

    /// Takes runs away, the costliest first, for as long as it stays sure.
    fn trimmed(&self, mut runs: Runs, is_sure: &dyn Fn(&[f64]) -> bool) -> Runs {
        let mut looks = WORK_TO_TRIM / (self.rolls(&runs) * 20_000).min(WORK_A_LOOK);
        let mut order: Vec<usize> = (0..runs.len()).collect();
        order.sort_by(|&one, &other| self.stages[other].cost.total_cmp(&self.stages[one].cost));
        for at in order {
            let mut fewer = (runs[at] / 16.0).ceil();
            while fewer >= 1.0 && runs[at] >= fewer && looks > 0 {
                (runs[at], looks) = (runs[at] - fewer, looks - 1);
                if !is_sure(&runs) {
                    (runs[at], fewer) = (runs[at] + fewer, (fewer / 2.0).floor());
                }
            }
        }
        runs
    }

    pub fn odds(&self, runs: &Runs, seed: u64) -> Odds {
        let passes = |share: Share| share.interval().0 >= SURE;
        let is_sure = |runs: &[f64]| passes(self.enough(runs, seed, 0));
        let (mut too_few, mut deviations, mut sure_runs) = (0.0, 0.0_f64, runs.clone());
        while !is_sure(&sure_runs) && deviations < 1e3 {
            (too_few, deviations) = (deviations, (2.0 * deviations).max(2.0));
            sure_runs = self.padded(&sure_runs, deviations);
        }
        for _ in 0..if deviations > 0.0 { HALVINGS } else { 0 } {
            let middle = f64::midpoint(too_few, deviations);
            let tried = self.padded(&sure_runs, middle);
            match is_sure(&tried) {
                true => (deviations, sure_runs) = (middle, tried),
                false => too_few = middle,
            }
        }
        sure_runs = self.trimmed(sure_runs, &is_sure);
        // The search stops where its own tries were kind, so fresh ones have the last word.
        let mut sure = self.enough(&sure_runs, seed, FIRST_FRESH_TRY);
        while sure.value() < SURE && deviations < 1e3 {
            deviations = 1.1 * deviations + 0.1;
            sure_runs = self.padded(&sure_runs, deviations);
            sure = self.enough(&sure_runs, seed, FIRST_FRESH_TRY);
        }
        if let Some(certain) =
            self.without_chance().filter(|certain| self.cost(certain) <= self.cost(&sure_runs))
        {
            (sure, sure_runs) = (Share { count: sure.total, ..sure }, certain);
        }
        let average = self.enough(runs, seed, FIRST_FRESH_TRY);
        Odds { average: [average.count, average.total], sure_runs, sure: [sure.count, sure.total] }
    }
}
