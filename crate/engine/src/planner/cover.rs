//! The cheapest whole runs that cover some needs. The solver works in floats, so each of its plans is checked again here.

use microlp::{ComparisonOp, Error, OptimizationDirection, Problem, SolveOptions, Variable};
use serde::{Deserialize, Serialize};

use super::game::Stage;

/// How many runs of each open stage. Always whole.
pub(super) type Runs = Vec<f64>;

/// Allows for rounding errors in a sum of mean drops.
const SLACK: f64 = 1.0 - 1e-13;
/// The node limit of each successive search. The solver's state cannot be sent between workers, so each search restarts
/// from the best plan so far.
pub(super) const NODES: [u64; 4] = [300, 1500, 6000, 25_000];
/// The node limit for all tie-breaking searches together.
const NODES_FOR_TIES: u64 = 4000;
const NODES_TO_SET_UP: u64 = 20;
/// When stages × materials exceeds this, nodes are so slow that a search gets fewer of them.
const LARGE: usize = 6000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cover {
    /// The open stages. Each needed material drops in at least one of them.
    pub stages: Vec<Stage>,
    pub needs: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Found {
    pub runs: Runs,
    /// No plan costs less.
    pub bound: f64,
}

/// A plan's constraints other than the needs.
#[derive(Clone)]
struct Limits {
    ranges: Vec<(f64, f64)>,
    cost: f64,
    runs: f64,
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

    fn is_met(&self, runs: &[f64]) -> bool {
        self.gains(runs).iter().zip(&self.needs).all(|(gain, need)| *gain >= need * SLACK)
    }

    /// Every plan's cost is a multiple of this.
    pub fn tick(&self) -> f64 {
        self.stages.iter().fold(0.0, |tick, stage| greatest_divisor(stage.cost, tick))
    }

    /// The loosest useful limits. No stage needs more runs than it takes to meet, alone, every need that it drops for.
    fn widest(&self) -> Limits {
        let most = |stage: &Stage| {
            stage
                .drops
                .iter()
                .filter(|_| stage.win > 0.0)
                .map(|drop| runs_for(self.needs[drop.material], stage.gives(drop.material)))
                .fold(0.0, f64::max)
        };
        Limits {
            ranges: self.stages.iter().map(|stage| (0.0, most(stage))).collect(),
            cost: f64::INFINITY,
            runs: f64::INFINITY,
        }
    }

    fn problem(
        &self,
        weights: &[f64],
        limits: &Limits,
        is_whole: bool,
    ) -> (Problem, Vec<Variable>) {
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        let add = |(&weight, &range)| {
            if is_whole {
                problem.add_integer_var(weight, range)
            } else {
                problem.add_var(weight, range)
            }
        };
        let runs: Vec<Variable> = weights.iter().zip(&limits.ranges).map(add).collect();
        let each = |factor: &dyn Fn(&Stage) -> f64| -> Vec<_> {
            runs.iter()
                .zip(&self.stages)
                .map(|(&runs, stage)| (runs, factor(stage)))
                .filter(|term| term.1 > 0.0)
                .collect()
        };
        for (material, &need) in self.needs.iter().enumerate().filter(|need| *need.1 > 0.0) {
            // A drop above the whole need is no more useful, and capping it tightens the bound.
            problem.add_constraint(
                each(&|stage| stage.gives(material).min(need)),
                ComparisonOp::Ge,
                need,
            );
        }
        let tick = self.tick();
        for (terms, most) in
            [(each(&|stage| stage.cost / tick), limits.cost / tick), (each(&|_| 1.0), limits.runs)]
                .into_iter()
                .filter(|limit| limit.1.is_finite())
        {
            problem.add_constraint(terms, ComparisonOp::Le, most);
        }
        (problem, runs)
    }

    pub fn prices(&self) -> Vec<f64> {
        let tick = self.tick();
        self.stages.iter().map(|stage| stage.cost / tick).collect()
    }

    /// Returns the best plan found, a lower bound on the objective, and the number of nodes used.
    fn search(
        &self,
        weights: &[f64],
        limits: &Limits,
        start: Option<&Runs>,
        nodes: u64,
    ) -> (Option<Runs>, f64, u64) {
        let ((problem, runs), mut options) =
            (self.problem(weights, limits, true), SolveOptions::default());
        (options.node_limit, options.warm_start) = (
            Some(nodes),
            start.map(|start| runs.iter().copied().zip(start.iter().copied()).collect()),
        );
        let outcome = match problem.solve_with(options) {
            Ok(outcome) => outcome,
            Err(Error::Infeasible) if start.is_none() => return (None, f64::INFINITY, 0),
            Err(_) => return (None, f64::NEG_INFINITY, 0),
        };
        let found = outcome.solution().map(|solution| {
            runs.iter()
                .map(|&count| solution.var_value(count).round().max(0.0) + 0.0)
                .collect::<Runs>()
        });
        let found = found.filter(|runs| {
            self.is_met(runs)
                && self.cost(runs) <= limits.cost
                && runs.iter().sum::<f64>() <= limits.runs
        });
        let bound = outcome
            .solution()
            .filter(|_| outcome.is_optimal())
            .map(|solution| solution.objective());
        (
            found,
            bound.or(outcome.stats().best_bound).unwrap_or(f64::NEG_INFINITY),
            outcome.stats().nodes_solved,
        )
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

    fn rounded_up(&self, bound: f64) -> f64 {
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
        Found {
            bound: self.rounded_up(solution.map_or(0.0, |it| it.objective())).min(self.cost(&runs)),
            runs,
        }
    }

    /// Scales a node limit down for a large game.
    pub fn affordable(&self, nodes: u64) -> u64 {
        nodes / (self.stages.len() * self.needs.len()).div_ceil(LARGE) as u64
    }

    pub fn improve(&self, known: &Found, nodes: u64) -> Found {
        let (found, bound, _) =
            self.search(&self.prices(), &self.widest(), Some(&known.runs), nodes);
        let runs = found
            .filter(|runs| self.cost(runs) < self.cost(&known.runs))
            .unwrap_or(known.runs.clone());
        Found {
            bound: self.rounded_up(bound.max(0.0)).max(known.bound).min(self.cost(&runs)),
            runs,
        }
    }

    /// Picks among the plans that cost no more than `runs`: the lowest top stage, then the fewest runs, then the most
    /// runs of each stage from the lowest.
    pub fn break_ties(&self, mut runs: Runs) -> Runs {
        let (mut limits, mut nodes) =
            (Limits { cost: self.cost(&runs), ..self.widest() }, NODES_FOR_TIES);
        let mut search = |weights: &[f64], limits: &Limits, start: Option<&Runs>| {
            let (found, _, used) =
                (nodes > 0).then(|| self.search(weights, limits, start, nodes))?;
            nodes = nodes.saturating_sub(used + NODES_TO_SET_UP);
            found
        };
        while top(&runs) > 1 {
            let mut lower = limits.clone();
            lower.ranges[top(&runs) - 1..].fill((0.0, 0.0));
            let Some(found) = search(&self.prices(), &lower, None) else { break };
            runs = found;
        }
        limits.ranges[top(&runs)..].fill((0.0, 0.0));
        limits.runs = runs.iter().sum();
        runs = search(&vec![1.0; runs.len()], &limits, Some(&runs)).unwrap_or(runs);
        limits.runs = runs.iter().sum();
        for at in 0..top(&runs).saturating_sub(1) {
            let weights: Vec<f64> = (0..runs.len()).map(|other| -f64::from(other == at)).collect();
            runs = search(&weights, &limits, Some(&runs))
                .filter(|found| found[at] > runs[at])
                .unwrap_or(runs);
            limits.ranges[at] = (runs[at], runs[at]);
        }
        runs
    }
}
