//! The search for the cheapest plan that is 90% sure.
//!
//! It adds one stage at a time, and keeps the best plan so far. No step depends on later stages or on their number, so
//! opening another stage cannot make the plan cost more, even where the search is cut short.

use serde::{Deserialize, Serialize};

use super::cover::{Cover, Found, Runs};
use super::estimate::MOST_CAUTION;
use super::game::{Loot, Stage};
use super::improve::Improver;

/// In the units of [`super::chance::Chances::work`], of which a computer does about two in a nanosecond.
const WORK_A_TASK: u64 = 200_000_000;
const WORK_TO_PROVE: u64 = 600_000_000;
/// The work for improving one plan. It is divided by the number of stages so far, but by at least [`FEW_STAGES`].
const WORK_TO_IMPROVE: u64 = 1_200_000_000;
const FEW_STAGES: usize = 6;
/// While stages × materials is at most this, a step tries more starting plans.
const SMALL: usize = 400;
const NODES_A_START: u64 = 100;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SureSearch {
    /// The number of stages added so far.
    pub stages: usize,
    /// The best plan so far. `None` until those stages give every material.
    pub runs: Option<Runs>,
    /// Whether no sure plan of those stages is cheaper.
    pub is_proven: bool,
}

impl Stage {
    fn is_as_good_as(&self, other: &Stage) -> bool {
        let is_matched = |theirs: &Loot| {
            self.drops.iter().any(|own| {
                let is_as_likely = own.base >= theirs.base
                    && own.amount >= theirs.amount
                    && own.chance >= theirs.chance;
                own.material == theirs.material
                    && (is_as_likely || own.least(1.0) >= theirs.base + theirs.amount)
            })
        };
        self.cost <= other.cost && self.win >= other.win && other.drops.iter().all(is_matched)
    }
}

impl Cover {
    /// The same stages with only the needed materials, and each drop capped at its need.
    pub fn simplified(&self) -> Cover {
        let needed: Vec<usize> = (0..self.needs.len()).filter(|&at| self.needs[at] > 0.0).collect();
        let simplified = |stage: &Stage| {
            let useful = |drop: &Loot| {
                let material = needed.binary_search(&drop.material).ok()?;
                let need = self.needs[drop.material];
                let drop = if drop.base >= need { drop.steady(need) } else { *drop };
                Some(Loot { material, amount: drop.amount.min(need), ..drop })
            };
            let drops = stage.drops.iter().filter(|_| stage.win > 0.0).filter_map(useful).collect();
            Stage { drops, ..stage.clone() }
        };
        Cover {
            stages: self.stages.iter().map(simplified).collect(),
            needs: needed.iter().map(|&at| self.needs[at]).collect(),
        }
    }

    /// The indices of the stages that drop something, except where an earlier stage is at least as good in every way.
    pub fn useful_stages(&self) -> Vec<usize> {
        let is_useful = |&at: &usize| {
            let stage = &self.stages[at];
            !stage.drops.is_empty() && !self.stages[..at].iter().any(|it| it.is_as_good_as(stage))
        };
        (0..self.stages.len()).filter(is_useful).collect()
    }
}

impl SureSearch {
    /// Adds as many stages as fit in one task. `cover` must come from [`Cover::simplified`], and have only useful
    /// stages.
    pub fn advance(mut self, cover: &Cover) -> SureSearch {
        let mut work = 0;
        while self.stages < cover.stages.len() && work < WORK_A_TASK {
            self.stages += 1;
            let so_far =
                Cover { stages: cover.stages[..self.stages].to_vec(), needs: cover.needs.clone() };
            let mut step = Step { cover: &so_far, improver: Improver::new(&so_far), best: None };
            if step.improver.chances.drops.iter().all(|drops| !drops.is_empty()) {
                self.add_stage(&mut step);
            }
            work += step.improver.chances.work;
        }
        self
    }

    fn add_stage(&mut self, step: &mut Step) {
        let is_rest_ruled_out = self.is_proven || self.runs.is_none();
        step.best = self.runs.take().map(|runs| [runs, vec![0.0]].concat());
        step.search();
        self.is_proven = false;
        if let Some(best) = &mut step.best
            && (is_rest_ruled_out || self.stages <= FEW_STAGES)
        {
            let mut fewest = vec![0.0; self.stages];
            fewest[self.stages - 1] = f64::from(is_rest_ruled_out);
            step.improver.allow(WORK_TO_PROVE);
            self.is_proven = step.improver.prove(best, fewest);
        }
        self.runs = step.best.take();
    }
}

/// The search among the stages so far, of which the last is new.
struct Step<'c> {
    cover: &'c Cover,
    improver: Improver<'c>,
    best: Option<Runs>,
}

impl Step<'_> {
    fn best_cost(&self) -> f64 {
        self.best.as_ref().map_or(f64::INFINITY, |runs| self.cover.cost(runs))
    }

    fn size(&self) -> usize {
        self.cover.stages.len() * self.cover.needs.len()
    }

    /// Makes the plan sure and as cheap as it can, and keeps it if it is then the best.
    fn try_from(&mut self, runs: Runs) {
        let work = WORK_TO_IMPROVE / self.cover.stages.len().max(FEW_STAGES) as u64;
        self.improver.allow(work);
        let Some(sure) = self.improver.filled(runs) else { return };
        self.improver.allow(work);
        let trimmed = self.improver.trimmed(sure);
        let runs = self.improver.exchanged(trimmed);
        if self.cover.cost(&runs) < self.best_cost() {
            self.best = Some(runs);
        }
    }

    /// The cautions that suit `runs`, or `otherwise` for a material that `runs` does not give.
    fn cautions(&self, runs: &[f64], otherwise: &[f64]) -> Vec<f64> {
        let caution = |(material, gain): (usize, &f64)| {
            self.cover.caution(material, if *gain > 0.0 { runs } else { otherwise })
        };
        self.cover.gains(runs).iter().enumerate().map(caution).collect()
    }

    fn estimate(&mut self, cautions: &[f64]) -> Option<(Runs, Cover)> {
        let materials = cautions.len();
        self.improver.chances.work += 1000 * (self.size() + 7 * materials * materials) as u64;
        self.cover.estimate(cautions)
    }

    /// The sets of cautions to start from. Either steady drops or rare large ones can be best while mixes of the two
    /// are worse, so one start is not enough.
    fn starts(&self, alone: &[f64]) -> Vec<Vec<f64>> {
        let all = vec![1.0; alone.len()];
        let known = self.best.as_ref().unwrap_or(&all);
        let usual = self.cautions(known, &all);
        let is_certain = |&(at, drop): &(usize, Loot)| drop.least(self.cover.stages[at].win) > 0.0;
        let wary =
            self.improver.chances.drops.iter().zip(&usual).map(|(drops, &usual)| {
                if drops.iter().any(is_certain) { MOST_CAUTION } else { usual }
            });
        let mut starts = vec![wary.collect(), usual.clone()];
        starts.extend((self.size() <= SMALL).then(|| self.cautions(alone, known)));
        starts.dedup();
        starts
    }

    fn search(&mut self) {
        let (cover, is_small) = (self.cover, self.size() <= SMALL);
        let (newest, before) = (cover.stages.len() - 1, self.best.clone());
        let mut alone = vec![0.0; newest + 1];
        alone[newest] = 1.0;
        let mut tried: Vec<Runs> = Vec::new();
        for cautions in self.starts(&alone).iter().rev() {
            let Some(mut estimate) = self.estimate(cautions) else { continue };
            if is_small || self.best.is_none() {
                let suited = self.cautions(&estimate.0, &estimate.0);
                estimate = self.estimate(&suited).unwrap_or(estimate);
            }
            let (fractions, steady) = estimate;
            // The estimate is rough for few runs, so a small game discounts its cost to try more plans.
            let cost = cover.cost(&fractions) * if is_small { 0.85 } else { 1.0 };
            let is_news = fractions[newest] > 0.0 || cost < 0.98 * self.best_cost();
            if !is_news || cost > 1.01 * self.best_cost() {
                continue;
            }
            let rounded: Runs = fractions.iter().map(|count| count.round()).collect();
            let whole = is_small.then(|| {
                let known = Found::of(steady.repair(rounded.clone()), 0.0);
                steady.improve(&known, NODES_A_START).runs
            });
            for runs in [rounded].into_iter().chain(whole) {
                if !tried.contains(&runs) {
                    tried.push(runs.clone());
                    self.try_from(runs);
                }
            }
        }
        match before {
            Some(runs) if is_small || self.best.as_ref() == Some(&runs) => self.try_from(runs),
            // The solver can fail on figures that are very far apart.
            None if self.best.is_none() => self.try_from(cover.repair(vec![0.0; newest + 1])),
            _ => {}
        }
        if let Some(best) = &self.best {
            alone[newest] = (self.improver.ceiling(best) / cover.stages[newest].cost).floor();
            if self.improver.chances.is_sure(&alone) {
                self.try_from(alone);
            }
        }
    }
}
