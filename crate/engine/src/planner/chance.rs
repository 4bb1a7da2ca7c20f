//! How often a plan is enough when drops and wins have chances: either exactly, or as a lower bound.
//!
//! Materials depend on each other only through a *tying* stage, one that can be lost and drops several of them. Given
//! its count of wins they are independent again. Where there are too many counts to enumerate, the materials' own
//! chances are multiplied. Luck in one material never harms another, so by Harris's inequality that product is a lower
//! bound.

use std::collections::BTreeMap;

use super::counts::Counts;
use super::cover::Cover;
use super::game::Loot;
use super::shortfall::{Gain, Grid, Shortfall, Source};

/// 90%, minus an allowance for rounding so that a plan that is exactly 90% sure counts.
pub(super) const SURE: f64 = 0.9 - 1e-11;
/// The unit of work is one multiplication in a convolution. Other steps are weighted by how long they take.
const WORK_TO_LOOK_UP: usize = 400;
const WORK_A_SOURCE: usize = 1000;
const WORK_AN_OUTCOME: usize = 30;
/// The most work to spend on enumerating one plan's counts of wins.
const WORK_FOR_WINS: f64 = 6e6;
/// With more tying stages than this, enumerating the wins of a few of them hardly raises the lower bound.
const MOST_TYING_STAGES: usize = 8;
const MOST_REMEMBERED: usize = 50_000;
const NO_GAIN: &[(usize, f64)] = &[(0, 1.0)];

#[derive(Clone, Copy)]
pub(super) struct AtLeast {
    pub chance: f64,
    pub is_exact: bool,
}

/// Computes the chances of plans, and caches those of single materials.
pub(super) struct Chances<'c> {
    cover: &'c Cover,
    /// For each material, the index and the drop of each stage that drops it.
    pub drops: Vec<Vec<(usize, Loot)>>,
    known: BTreeMap<Vec<u64>, AtLeast>,
    key: Vec<u64>,
    pub work: u64,
    /// Whether a plan was rejected on a lower bound, so that it may have been sure after all.
    pub has_rejected_on_bound: bool,
}

/// One material's shortfall, before the gains of the enumerated stages are added.
struct Pending {
    shortfall: Shortfall,
    /// Indexed by enumerated stage, and then by its count of wins. Empty for a stage that does not drop the material.
    gains: Vec<Vec<Gain>>,
    is_exact: bool,
}

impl<'c> Chances<'c> {
    /// `cover` must come from [`Cover::simplified`].
    pub fn new(cover: &'c Cover) -> Chances<'c> {
        let mut drops = vec![Vec::new(); cover.needs.len()];
        for (at, stage) in cover.stages.iter().enumerate() {
            stage.drops.iter().for_each(|&drop| drops[drop.material].push((at, drop)));
        }
        Chances {
            cover,
            drops,
            known: BTreeMap::new(),
            key: Vec::new(),
            work: 0,
            has_rejected_on_bound: false,
        }
    }

    /// Returns the material's grid, the gains of the played stages that are not in `wins`, and the gains of those that
    /// are.
    fn gains(
        &mut self,
        material: usize,
        runs: &[f64],
        wins: &[(usize, Counts)],
    ) -> (Grid, Vec<Gain>, Vec<Vec<Gain>>) {
        let level = |stage: usize| wins.iter().position(|wins| wins.0 == stage);
        let played = || self.drops[material].iter().filter(|(at, _)| runs[*at] > 0.0);
        let mut work = 0;
        let mut case = |drop: &Loot, runs: f64, win: f64| {
            let (counts, outcomes) = Counts::of_drop(drop, runs, win);
            work += WORK_A_SOURCE + outcomes * WORK_AN_OUTCOME;
            counts
        };
        let source = |&(at, drop): &(usize, Loot)| Source {
            amount: drop.amount,
            cases: match level(at) {
                Some(level) => {
                    wins[level].1.outcomes().map(|won| case(&drop, won.0, 1.0)).collect()
                }
                None => vec![case(&drop, runs[at], self.cover.stages[at].win)],
            },
        };
        let sources: Vec<Source> = played().map(source).collect();
        let grid = Grid::new(self.cover.needs[material], &sources);
        let (mut free, mut pending) = (Vec::new(), vec![Vec::new(); wins.len()]);
        for ((at, _), source) in played().zip(&sources).filter(|(_, source)| source.varies()) {
            match level(*at) {
                Some(level) => pending[level] = grid.gains(source),
                None => free.extend(grid.gains(source)),
            }
        }
        self.work += work as u64;
        (grid, free, pending)
    }

    fn shortfall(&mut self, grid: &Grid, gains: &[Gain]) -> Shortfall {
        let first = Shortfall::new(grid, gains.first().map_or(NO_GAIN, |gain| gain));
        let passes = 4 + gains.iter().skip(1).map(Vec::len).sum::<usize>();
        self.work += (first.cells() * passes) as u64;
        gains.iter().skip(1).fold(first, |shortfall, gain| shortfall.with(gain))
    }

    pub fn of_material(&mut self, material: usize, runs: &[f64]) -> AtLeast {
        self.key.clear();
        self.key.push(material as u64);
        for &(at, _) in self.drops[material].iter().filter(|(at, _)| runs[*at] > 0.0) {
            self.key.extend([at as u64, runs[at].to_bits()]);
        }
        self.work += (WORK_TO_LOOK_UP + 4 * self.drops[material].len()) as u64;
        if let Some(&known) = self.known.get(&self.key) {
            return known;
        }
        let (grid, mut gains, _) = self.gains(material, runs, &[]);
        let last = gains.pop().unwrap_or(NO_GAIN.into());
        let chance = self.shortfall(&grid, &gains).enough_with(&last);
        let found = AtLeast { chance, is_exact: grid.is_exact };
        if self.known.len() >= MOST_REMEMBERED {
            self.known.clear();
        }
        self.known.insert(self.key.clone(), found);
        found
    }

    fn of_each(&mut self, runs: &[f64]) -> Vec<AtLeast> {
        (0..self.drops.len()).map(|material| self.of_material(material, runs)).collect()
    }

    /// The stages of a plan that can be lost, and that drop several materials that may fall short.
    fn tying_stages(&self, runs: &[f64], each: &[AtLeast]) -> Vec<usize> {
        let ties = |&at: &usize| {
            let stage = &self.cover.stages[at];
            let in_doubt = stage.drops.iter().filter(|drop| each[drop.material].chance < 1.0);
            runs[at] > 0.0 && stage.win < 1.0 && in_doubt.count() > 1
        };
        (0..runs.len()).filter(ties).collect()
    }

    /// The rough amount of work to enumerate these counts of wins.
    fn work_for(&self, wins: &[(usize, Counts)], runs: &[f64], materials: usize) -> f64 {
        let (mut cases, mut work) = (1.0, 0.0);
        for (level, (at, won)) in wins.iter().enumerate() {
            let stage = &self.cover.stages[*at];
            let a_drop = |drop: &Loot| {
                let variance = runs[*at] * drop.chance * (1.0 - drop.chance);
                let need = self.cover.needs[drop.material];
                let outcomes = (1.0 + 15.0 * variance.sqrt()).min(runs[*at]).min(need);
                outcomes * if level + 1 == wins.len() { 3.0 } else { need.min(1024.0) / 2.0 }
            };
            cases *= won.chances.len() as f64;
            work += cases * (stage.drops.iter().map(a_drop).sum::<f64>() + 20.0 * materials as f64);
        }
        work
    }

    pub fn of_plan(&mut self, runs: &[f64]) -> AtLeast {
        let each = self.of_each(runs);
        let tying = self.tying_stages(runs, &each);
        let (cover, apart) = (self.cover, product(each.iter().copied()));
        if tying.is_empty() || tying.len() > MOST_TYING_STAGES {
            return AtLeast { is_exact: apart.is_exact && tying.is_empty(), ..apart };
        }
        let mut wins: Vec<(usize, Counts)> = tying
            .iter()
            .map(|&at| (at, Counts::binomial(runs[at], cover.stages[at].win)))
            .collect();
        // Put the stage with the most counts last, where each count is cheapest. The first matters least, so it is
        // dropped first.
        wins.sort_by_key(|wins| wins.1.chances.len());
        let in_doubt = each.iter().filter(|each| each.chance < 1.0).count();
        while self.work_for(&wins, runs, in_doubt) > WORK_FOR_WINS {
            wins.remove(0);
        }
        self.work += self.work_for(&wins, runs, in_doubt) as u64;
        let (tied, others): (Vec<usize>, Vec<usize>) = (0..each.len()).partition(|&material| {
            let is_dropped = |wins: &(usize, _)| cover.stages[wins.0].gives(material) > 0.0;
            each[material].chance < 1.0 && wins.iter().any(is_dropped)
        });
        let pend = |&material: &usize| {
            let (grid, free, gains) = self.gains(material, runs, &wins);
            Pending { shortfall: self.shortfall(&grid, &free), gains, is_exact: grid.is_exact }
        };
        let pending: Vec<Pending> = tied.iter().map(pend).collect();
        let shortfalls: Vec<Shortfall> = pending.iter().map(|it| it.shortfall.clone()).collect();
        let together = AtLeast {
            chance: over_wins(&wins, 0, &pending, &shortfalls),
            is_exact: wins.len() == tying.len()
                && wins.iter().all(|wins| wins.1.step == 1.0)
                && pending.iter().all(|it| it.is_exact),
        };
        let all = product(others.iter().map(|&material| each[material]).chain([together]));
        AtLeast { chance: all.chance.clamp(apart.chance, 1.0), ..all }
    }

    /// A quick test that does not enumerate wins. If it is false, `is_sure` is false too.
    pub fn may_be_sure(&mut self, runs: &[f64]) -> bool {
        let mut each = Vec::with_capacity(self.drops.len());
        for material in 0..self.drops.len() {
            each.push(self.of_material(material, runs));
            if each[material].chance < SURE {
                return self.passes(each[material]);
            }
        }
        !self.tying_stages(runs, &each).is_empty() || self.passes(product(each))
    }

    pub fn is_sure(&mut self, runs: &[f64]) -> bool {
        self.may_be_sure(runs)
            && (product(self.of_each(runs)).chance >= SURE || {
                let chance = self.of_plan(runs);
                self.passes(chance)
            })
    }

    fn passes(&mut self, found: AtLeast) -> bool {
        self.has_rejected_on_bound |= found.chance < SURE && !found.is_exact;
        found.chance >= SURE
    }
}

fn product(all: impl IntoIterator<Item = AtLeast>) -> AtLeast {
    all.into_iter().fold(AtLeast { chance: 1.0, is_exact: true }, |all, one| AtLeast {
        chance: all.chance * one.chance,
        is_exact: all.is_exact && one.is_exact,
    })
}

/// The chance that all the pending materials are enough, over the counts of wins from `level` on.
fn over_wins(
    wins: &[(usize, Counts)],
    level: usize,
    pending: &[Pending],
    shortfalls: &[Shortfall],
) -> f64 {
    let Some((_, won)) = wins.get(level) else { return 1.0 };
    let given = |(case, chance): (usize, &f64)| {
        let gains = pending.iter().map(|it| it.gains[level].get(case).map_or(NO_GAIN, |gain| gain));
        let each = shortfalls.iter().zip(gains);
        if level + 1 == wins.len() {
            return chance * each.map(|(short, gain)| short.enough_with(gain)).product::<f64>();
        }
        let next: Vec<Shortfall> = each.map(|(short, gain)| short.with(gain)).collect();
        chance * over_wins(wins, level + 1, pending, &next)
    };
    won.chances.iter().enumerate().map(given).sum()
}
