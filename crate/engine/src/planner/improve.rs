//! Makes a plan sure, and then cheaper. Each method stops after a fixed amount of work, so that every machine finds the
//! same plan.

use super::chance::Chances;
use super::cover::{Cover, Runs};

/// Below this chance a material's risk grows with what is missing on average, so that the search has a slope to follow.
const HOPELESS: f64 = 1e-9;
/// Enough doublings for any plan that floats can count.
const MOST_ADDITIONS: u32 = 1000;

pub(super) struct Improver<'c> {
    cover: &'c Cover,
    pub chances: Chances<'c>,
    /// Every plan's cost is a multiple of this.
    tick: f64,
    last_work: u64,
}

/// A plan, and its risk for each material.
#[derive(Clone)]
struct Rated {
    runs: Runs,
    risks: Vec<f64>,
}

/// Stage indices, each with the runs to add or, if negative, to remove.
type Change = [(usize, f64)];

/// 1, 2, 3, 4, 6, 9, … and at last `most`.
fn sizes(most: f64) -> impl Iterator<Item = f64> {
    let next =
        move |&size: &f64| (size < most).then(|| (size * 1.5).floor().max(size + 1.0).min(most));
    std::iter::successors((most >= 1.0).then_some(1.0), next)
}

fn played(runs: &[f64]) -> Vec<usize> {
    (0..runs.len()).filter(|&at| runs[at] > 0.0).collect()
}

impl<'c> Improver<'c> {
    pub fn new(cover: &'c Cover) -> Improver<'c> {
        Improver { cover, chances: Chances::new(cover), tick: cover.tick(), last_work: 0 }
    }

    pub fn allow(&mut self, work: u64) {
        self.last_work = self.chances.work + work;
    }

    fn may_go_on(&self) -> bool {
        self.chances.work < self.last_work
    }

    /// The most that a plan can cost and be cheaper than this one.
    pub fn ceiling(&self, runs: &[f64]) -> f64 {
        let cost = self.cover.cost(runs);
        (cost - self.tick).min(cost.next_down())
    }

    /// Minus the logarithm of the chance, so that the materials' risks add up.
    fn risk(&mut self, material: usize, runs: &[f64]) -> f64 {
        let chance = self.chances.of_material(material, runs).chance;
        if chance > HOPELESS {
            return -libm::log(chance);
        }
        let drops = self.chances.drops[material].iter();
        let mean: f64 =
            drops.map(|&(at, it)| runs[at] * it.mean() * self.cover.stages[at].win).sum();
        -libm::log(HOPELESS) + 1e3 * (1.0 - mean / self.cover.needs[material]).max(0.0)
    }

    fn rate(&mut self, runs: Runs) -> Rated {
        let risks = (0..self.cover.needs.len()).map(|at| self.risk(at, &runs)).collect();
        Rated { runs, risks }
    }

    fn changed(&mut self, plan: &Rated, change: &Change) -> Rated {
        let (cover, mut plan) = (self.cover, plan.clone());
        change.iter().for_each(|&(at, runs)| plan.runs[at] += runs);
        for drop in change.iter().flat_map(|&(at, _)| &cover.stages[at].drops) {
            plan.risks[drop.material] = self.risk(drop.material, &plan.runs);
        }
        plan
    }

    /// The number of runs of a stage that cost about `cost`, and at least one.
    fn runs_costing(&self, at: usize, cost: f64) -> f64 {
        (cost / self.cover.stages[at].cost).floor().max(1.0)
    }

    /// Sorts single-stage changes by the risk that they add per cost, lowest first.
    fn ranked(&mut self, plan: &Rated, changes: Vec<(usize, f64)>) -> Vec<(usize, f64)> {
        let rate = |(at, runs): (usize, f64)| {
            let added = self.changed(plan, &[(at, runs)]).risk() - plan.risk();
            (added / (runs.abs() * self.cover.stages[at].cost), (at, runs))
        };
        let mut rated: Vec<_> = changes.into_iter().map(rate).collect();
        rated.sort_by(|one, other| one.0.total_cmp(&other.0));
        rated.into_iter().map(|rated| rated.1).collect()
    }

    /// Adds runs for the riskiest material until the plan is sure.
    pub fn filled(&mut self, runs: Runs) -> Option<Runs> {
        let (mut plan, mut share) = (self.rate(runs), 1.0 / 2048.0);
        for addition in 1..MOST_ADDITIONS {
            if self.chances.is_sure(&plan.runs) {
                return Some(plan.runs);
            }
            let risks = plan.risks.iter().enumerate();
            let riskiest = risks.max_by(|one, other| one.1.total_cmp(other.1))?.0;
            let sources = self.chances.drops[riskiest].iter().map(|drop| drop.0);
            if self.may_go_on() || sources.clone().all(|at| plan.runs[at] == 0.0) {
                let cost = share * self.cover.cost(&plan.runs);
                let changes = sources.map(|at| (at, self.runs_costing(at, cost))).collect();
                let best = *self.ranked(&plan, changes).first()?;
                plan = self.changed(&plan, &[best]);
                share *= if addition % 8 == 0 { 2.0 } else { 1.0 };
            } else {
                plan =
                    self.rate(plan.runs.iter().map(|runs| (runs * (1.0 + share)).ceil()).collect());
                share *= 2.0;
            }
            share = share.min(1.0);
        }
        None
    }

    /// Takes runs away from a sure plan for as long as it stays sure.
    pub fn trimmed(&mut self, runs: Runs) -> Runs {
        let (mut cost, mut plan) = (self.cover.cost(&runs) / 1024.0, self.rate(runs));
        while self.may_go_on() {
            let fewer = |at: usize| (at, -self.runs_costing(at, cost).min(plan.runs[at]));
            let changes: Vec<_> = played(&plan.runs).into_iter().map(fewer).collect();
            let (is_finest, before) =
                (changes.iter().all(|change| change.1 == -1.0), self.cover.cost(&plan.runs));
            for change in self.ranked(&plan, changes) {
                let fewer = self.changed(&plan, &[change]);
                if self.may_go_on() && self.chances.is_sure(&fewer.runs) {
                    plan = fewer;
                }
            }
            match self.cover.cost(&plan.runs) < before {
                true => cost *= 2.0,
                false if is_finest => break,
                false => cost /= 4.0,
            }
        }
        plan.runs
    }

    /// The least risky plan costing at most `ceiling` that trades runs of the stage `from` for runs of one other stage.
    fn best_exchange(&mut self, plan: &Rated, from: usize, ceiling: f64) -> Option<Rated> {
        let (cover, mut best) = (self.cover, None::<Rated>);
        let spare = ceiling - cover.cost(&plan.runs);
        // A stage that shares no material with `from` can only help if the plan already runs it.
        let shares = |to: usize| {
            cover.stages[to].drops.iter().any(|drop| cover.stages[from].gives(drop.material) > 0.0)
        };
        for to in
            (0..plan.runs.len()).filter(|&to| to != from && (plan.runs[to] > 0.0 || shares(to)))
        {
            let (mut last_risk, mut rises, mut last_gained) = (f64::INFINITY, 0, 0.0);
            let (from_cost, to_cost) = (cover.stages[from].cost, cover.stages[to].cost);
            for size in sizes(plan.runs[from]) {
                let gained = ((spare + size * from_cost) / to_cost).floor().max(1.0);
                let lost = ((gained * to_cost - spare) / from_cost).ceil().max(0.0);
                if !self.may_go_on() {
                    return best;
                }
                // Once the risk has risen a few times it rarely falls again, so skip ahead to giving up the whole
                // stage.
                if gained == last_gained
                    || lost > plan.runs[from]
                    || (rises > 2 && size < plan.runs[from])
                {
                    continue;
                }
                let other = self.changed(plan, &[(from, -lost), (to, gained)]);
                rises += u32::from(other.risk() > last_risk);
                (last_risk, last_gained) = (other.risk(), gained);
                if best.as_ref().is_none_or(|best| other.risk() < best.risk()) {
                    best = Some(other);
                }
            }
        }
        best
    }

    /// Looks for a cheaper sure plan: gives up runs of the stage `from`, then exchanges runs while the risk falls.
    fn cheaper_without(&mut self, runs: &[f64], from: usize) -> Option<Runs> {
        let (ceiling, sure) = (self.ceiling(runs), self.rate(runs.into()));
        let fewer = self.changed(&sure, &[(from, -1.0)]);
        let mut plan = self.best_exchange(&sure, from, ceiling).unwrap_or(fewer);
        let (mut at, mut unchanged) = (from, 0);
        while !self.chances.is_sure(&plan.runs) {
            plan = loop {
                (at, unchanged) = ((at + 1) % runs.len(), unchanged + 1);
                if unchanged > runs.len() || !self.may_go_on() {
                    return None;
                }
                let other = (plan.runs[at] > 0.0).then(|| self.best_exchange(&plan, at, ceiling));
                if let Some(other) = other.flatten().filter(|it| it.risk() < plan.risk() - 1e-9) {
                    break other;
                }
            };
            unchanged = 0;
        }
        Some(plan.runs).filter(|runs| self.cover.cost(runs) <= ceiling)
    }

    /// Exchanges the runs of a sure plan between stages for as long as that makes it cheaper.
    pub fn exchanged(&mut self, mut runs: Runs) -> Runs {
        while let Some(cheaper) = played(&runs)
            .into_iter()
            .find_map(|from| self.may_go_on().then(|| self.cheaper_without(&runs, from))?)
        {
            runs = self.trimmed(cheaper);
        }
        runs
    }

    /// Branch and bound over the plans that have at least the runs of `fewest`. It updates `best`, and returns true if
    /// it proves that none of them is cheaper.
    ///
    /// More runs never lower a chance, so a range of plans is ruled out when its largest plan is not sure.
    pub fn prove(&mut self, best: &mut Runs, fewest: Runs) -> bool {
        let cover = self.cover;
        let mut ranges = vec![(fewest, vec![f64::INFINITY; best.len()])];
        self.chances.has_rejected_on_bound = false;
        while let Some((fewest, mut most)) = ranges.pop() {
            let ceiling = self.ceiling(best);
            let spare = ceiling - cover.cost(&fewest);
            self.chances.work += 300;
            if !self.may_go_on() {
                return false;
            }
            for (at, stage) in cover.stages.iter().enumerate() {
                most[at] = most[at].min(fewest[at] + (spare / stage.cost).floor());
            }
            if spare < 0.0 || !self.chances.may_be_sure(&most) {
                continue;
            }
            if cover.cost(&most) <= ceiling {
                if self.chances.is_sure(&most) {
                    *best = self.trimmed(most.clone());
                    ranges.push((fewest, most));
                }
                continue;
            }
            let width = |&at: &usize| (most[at] - fewest[at]) * cover.stages[at].cost;
            let widest = (0..most.len()).max_by(|one, other| width(one).total_cmp(&width(other)));
            let Some(at) = widest else { continue };
            let middle = f64::midpoint(fewest[at], most[at]).floor();
            let (mut lower, mut upper) = ((fewest.clone(), most.clone()), (fewest, most));
            (lower.1[at], upper.0[at]) = (middle, middle + 1.0);
            ranges.extend(if best[at] <= middle { [upper, lower] } else { [lower, upper] });
        }
        !self.chances.has_rejected_on_bound
    }
}

impl Rated {
    fn risk(&self) -> f64 {
        self.risks.iter().sum()
    }
}
