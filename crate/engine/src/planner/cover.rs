//! The cheapest whole runs that cover some needs. The solver works in floats, so each of its plans is checked again here.

use microlp::{ComparisonOp, Error, OptimizationDirection, Problem, SolveOptions, Variable};
use serde::{Deserialize, Serialize};

use super::game::Stage;
use super::recipes::{Batch, above_zero, dropped};

/// How many runs of each open stage. Always whole.
pub(super) type Runs = Vec<f64>;

/// Allows for rounding errors in a sum of mean drops.
pub(super) const SLACK: f64 = 1.0 - 1e-13;
/// The node limit of each successive search. The solver's state cannot be sent between workers, so each search restarts
/// from the best plan so far.
pub(super) const NODES: [u64; 4] = [300, 1500, 6000, 25_000];
/// When stages × materials exceeds this, nodes are so slow that a search gets fewer of them.
const LARGE: usize = 6000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cover {
    /// The open stages. For a search, each needed material must drop in at least one of them.
    pub stages: Vec<Stage>,
    pub needs: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Found {
    pub runs: Runs,
    /// What is crafted after the runs, in this order.
    pub crafts: Vec<Batch>,
    /// No plan costs less.
    pub bound: f64,
}

/// A plan's constraints other than the needs.
#[derive(Clone)]
pub(super) struct Limits {
    pub ranges: Vec<(f64, f64)>,
    pub cost: f64,
    pub runs: f64,
}

/// What a search makes as small as it can.
#[derive(Clone, Copy)]
pub(super) enum Objective<'w> {
    /// The runs, with a whole weight for each stage.
    Runs(&'w [f64]),
    Crafts,
}

pub(super) struct Searched {
    pub found: Option<Found>,
    /// No plan has a lower objective. Infinite if there is no plan.
    pub bound: f64,
    pub nodes: u64,
}

/// What the integer solver returns, before it is checked.
pub(super) struct Solved {
    pub values: Option<Vec<f64>>,
    pub bound: f64,
    pub is_finished: bool,
    pub nodes: u64,
}

impl Found {
    /// A plan without crafts.
    pub fn of(runs: Runs, bound: f64) -> Found {
        Found { runs, crafts: Vec::new(), bound }
    }
}

impl Limits {
    fn within(ranges: Vec<(f64, f64)>) -> Limits {
        Limits { ranges, cost: f64::INFINITY, runs: f64::INFINITY }
    }

    pub fn exactly(runs: &[f64]) -> Limits {
        Limits::within(runs.iter().map(|&count| (count, count)).collect())
    }
}

pub(super) fn solve(
    problem: &Problem,
    variables: &[Variable],
    start: Option<&[f64]>,
    nodes: u64,
) -> Solved {
    let mut options = SolveOptions::default();
    options.node_limit = Some(nodes);
    options.warm_start =
        start.map(|start| variables.iter().copied().zip(start.iter().copied()).collect());
    let outcome = match problem.solve_with(options) {
        Ok(outcome) => outcome,
        Err(error) => {
            let is_finished = matches!(error, Error::Infeasible) && start.is_none();
            let bound = if is_finished { f64::INFINITY } else { f64::NEG_INFINITY };
            return Solved { values: None, bound, is_finished, nodes: 0 };
        }
    };
    let (solution, is_finished) = (outcome.solution(), outcome.is_optimal());
    let least = solution.filter(|_| is_finished).map(|solution| solution.objective());
    Solved {
        values: solution.map(|solution| {
            variables
                .iter()
                .map(|&count| solution.var_value(count).round().max(0.0) + 0.0)
                .collect()
        }),
        bound: least.or(outcome.stats().best_bound).unwrap_or(f64::NEG_INFINITY),
        is_finished,
        nodes: outcome.stats().nodes_solved,
    }
}

/// The runs of one stage that give `need` on average, at `a_run` per run.
pub(super) fn runs_for(need: f64, a_run: f64) -> f64 {
    if need > 0.0 { (need * SLACK / a_run).ceil() } else { 0.0 }
}

pub(super) fn top(runs: &[f64]) -> usize {
    runs.iter().rposition(|&count| count > 0.0).map_or(0, |at| at + 1)
}

pub(super) fn greatest_divisor(one: f64, other: f64) -> f64 {
    if other == 0.0 { one } else { greatest_divisor(other, one % other) }
}

impl Cover {
    pub fn cost(&self, runs: &[f64]) -> f64 {
        self.stages.iter().zip(runs).map(|(stage, count)| stage.cost * count).sum()
    }

    pub fn gains(&self, runs: &[f64]) -> Vec<f64> {
        let mut gains = vec![0.0; self.needs.len()];
        for (stage, count) in self.stages.iter().zip(runs).filter(|(_, count)| **count > 0.0) {
            stage
                .drops
                .iter()
                .for_each(|drop| gains[drop.material] += count * drop.mean() * stage.win);
        }
        gains
    }

    pub fn can_be_met(&self) -> bool {
        above_zero(&self.needs) & !dropped(&self.stages) == 0
    }

    pub(super) fn keeps(&self, limits: &Limits, runs: &[f64]) -> bool {
        self.cost(runs) <= limits.cost && runs.iter().sum::<f64>() <= limits.runs
    }

    fn is_met(&self, runs: &[f64]) -> bool {
        self.gains(runs).iter().zip(&self.needs).all(|(gain, need)| *gain >= need * SLACK)
    }

    /// Every plan's cost is a multiple of this.
    pub fn tick(&self) -> f64 {
        self.stages.iter().fold(0.0, |tick, stage| greatest_divisor(stage.cost, tick))
    }

    /// The loosest useful limits. No stage needs more runs than it takes to meet, alone, every need that it drops for.
    pub(super) fn widest(&self) -> Limits {
        let most = |stage: &Stage| {
            stage
                .drops
                .iter()
                .filter(|_| stage.win > 0.0)
                .map(|drop| runs_for(self.needs[drop.material], stage.gives(drop.material)))
                .fold(0.0, f64::max)
        };
        Limits::within(self.stages.iter().map(|stage| (0.0, most(stage))).collect())
    }

    /// Adds a variable for the runs of each stage.
    pub(super) fn add_runs(
        problem: &mut Problem,
        weights: &[f64],
        limits: &Limits,
        is_whole: bool,
    ) -> Vec<Variable> {
        let add = |(&weight, &range)| {
            if is_whole {
                problem.add_integer_var(weight, range)
            } else {
                problem.add_var(weight, range)
            }
        };
        weights.iter().zip(&limits.ranges).map(add).collect()
    }

    /// Adds the limits on the cost and on the number of runs.
    pub(super) fn add_limits(&self, problem: &mut Problem, runs: &[Variable], limits: &Limits) {
        let each =
            [(self.prices(), limits.cost / self.tick()), (vec![1.0; runs.len()], limits.runs)];
        for (factors, most) in each.into_iter().filter(|limit| limit.1.is_finite()) {
            let terms: Vec<_> = runs.iter().copied().zip(factors).collect();
            problem.add_constraint(terms, ComparisonOp::Le, most);
        }
    }

    fn problem(
        &self,
        weights: &[f64],
        limits: &Limits,
        is_whole: bool,
    ) -> (Problem, Vec<Variable>) {
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        let runs = Cover::add_runs(&mut problem, weights, limits, is_whole);
        for (material, &need) in self.needs.iter().enumerate().filter(|need| *need.1 > 0.0) {
            // A drop above the whole need is no more useful, and capping it tightens the bound.
            let gains = self.stages.iter().map(|stage| stage.gives(material).min(need));
            let terms: Vec<_> = runs.iter().copied().zip(gains).filter(|it| it.1 > 0.0).collect();
            problem.add_constraint(terms, ComparisonOp::Ge, need);
        }
        self.add_limits(&mut problem, &runs, limits);
        (problem, runs)
    }

    pub fn prices(&self) -> Vec<f64> {
        let tick = self.tick();
        self.stages.iter().map(|stage| stage.cost / tick).collect()
    }

    pub(super) fn search(
        &self,
        weights: &[f64],
        limits: &Limits,
        start: Option<&Found>,
        nodes: u64,
    ) -> Searched {
        let (problem, runs) = self.problem(weights, limits, true);
        let Solved { values, bound, nodes, .. } =
            solve(&problem, &runs, start.map(|start| &*start.runs), nodes);
        let runs = values.filter(|runs| self.is_met(runs) && self.keeps(limits, runs));
        Searched { found: runs.map(|runs| Found::of(runs, 0.0)), bound, nodes }
    }

    /// Adds runs until the needs are met, each time on the cheapest stage, and then removes the spare ones.
    pub fn repair(&self, mut runs: Runs) -> Runs {
        for (material, need) in self.needs.iter().enumerate() {
            let short = need * SLACK - self.gains(&runs)[material];
            let more = |at: usize| runs_for(short, self.stages[at].gives(material));
            let price = |&at: &usize| more(at) * self.stages[at].cost;
            (0..runs.len())
                .min_by(|one, other| price(one).total_cmp(&price(other)))
                .inspect(|&at| runs[at] += more(at));
        }
        for (at, stage) in self.stages.iter().enumerate() {
            let gains = self.gains(&runs);
            let spare = stage.drops.iter().map(|drop| {
                ((gains[drop.material] - self.needs[drop.material]) / stage.gives(drop.material))
                    .floor()
            });
            runs[at] -= spare.fold(runs[at], f64::min).max(0.0);
        }
        runs
    }

    pub fn rounded_up(&self, bound: f64) -> f64 {
        (bound - (1e-6 + bound.abs() * 1e-9).min(0.5)).ceil().max(0.0) * self.tick()
    }

    /// Solves the problem with fractional runs. That gives a lower bound, and rounding it gives a first plan.
    pub fn first(&self) -> Found {
        let (problem, runs) = self.problem(&self.prices(), &self.widest(), false);
        let solution = problem.solve().ok().and_then(|outcome| outcome.into_solution().ok());
        let rounded = |round: fn(f64) -> f64| {
            self.repair(
                runs.iter()
                    .map(|&count| {
                        solution
                            .as_ref()
                            .map_or(0.0, |it| round(it.var_value(count)).max(0.0) + 0.0)
                    })
                    .collect(),
            )
        };
        let [one, other] = [f64::round, f64::ceil].map(rounded);
        let runs = if self.cost(&one) <= self.cost(&other) { one } else { other };
        let bound =
            self.rounded_up(solution.map_or(0.0, |it| it.objective())).min(self.cost(&runs));
        Found::of(runs, bound)
    }

    /// Scales a node limit down for a large game.
    pub fn affordable(&self, nodes: u64) -> u64 {
        nodes / (self.stages.len() * self.needs.len()).div_ceil(LARGE).max(1) as u64
    }

    pub fn improve(&self, known: &Found, nodes: u64) -> Found {
        self.better_of(known, self.search(&self.prices(), &self.widest(), Some(known), nodes))
    }

    /// The cheaper of two plans, with the higher of their bounds. `searched` must be for the lowest price.
    pub(super) fn better_of(
        &self,
        known: &Found,
        Searched { found, bound, .. }: Searched,
    ) -> Found {
        let found = found
            .filter(|found| self.cost(&found.runs) < self.cost(&known.runs))
            .unwrap_or(known.clone());
        let bound = self.rounded_up(bound.max(0.0)).max(known.bound).min(self.cost(&found.runs));
        Found { bound, ..found }
    }
}
