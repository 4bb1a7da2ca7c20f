//! The search for runs and crafts together.
//!
//! The integer solver only balances what is gained against what is used. Without circles, any such balance can be
//! crafted. In a circle it may borrow an item that is only made later. So each solution is played, and if a circle gets
//! stuck, the search branches on that circle's next craft, whose ingredients must then be in stock.

use std::collections::BTreeSet;

use microlp::{ComparisonOp, OptimizationDirection, Problem, Variable};

use super::cover::{Cover, Found, Limits, Objective, SLACK, Searched, Solved, runs_for, solve};
use super::order::order;
use super::recipes::{Batch, Origins, after, counts_of, stock_for};
use super::workshop::{NODES_TO_SET_UP, Workshop, beyond};

/// The plans whose circles start with certain crafts.
#[derive(Clone, Default)]
struct Branch {
    /// Single crafts of circular recipes, in their order.
    opening: Vec<Batch>,
    /// The recipes that are crafted only in the opening.
    closed: BTreeSet<usize>,
}

/// A branch whose best balance could not be played.
struct Stuck {
    branch: Branch,
    /// No plan of the branch has a lower objective.
    bound: f64,
    /// A material of the circle that got stuck.
    material: usize,
}

/// What an opening takes to play, and what it changes.
struct Effect {
    recipes: Vec<usize>,
    stock: Vec<f64>,
    change: Vec<f64>,
}

pub(super) struct CraftSearch<'w> {
    workshop: &'w Workshop,
    objective: Objective<'w>,
    limits: &'w Limits,
    origins: Origins,
    demands: Vec<f64>,
    best: Option<Found>,
    stuck: Vec<Stuck>,
    openings: Vec<Effect>,
    /// The lowest bound of the branches that the solver did not finish.
    unfinished: f64,
    nodes_left: u64,
}

impl Effect {
    /// Whether any plan that starts with `other` works as well with this opening. Of two that are alike the shorter
    /// one wins, and then the first in order, so that one always remains.
    fn replaces(&self, other: &Effect) -> bool {
        let is_within =
            |low: &[f64], high: &[f64]| low.iter().zip(high).all(|(low, high)| low <= high);
        (self.recipes.len(), &self.recipes) < (other.recipes.len(), &other.recipes)
            && is_within(&self.stock, &other.stock)
            && is_within(&other.change, &self.change)
    }
}

impl<'w> CraftSearch<'w> {
    pub fn new(workshop: &'w Workshop, objective: Objective<'w>, limits: &'w Limits) -> Self {
        CraftSearch {
            workshop,
            objective,
            limits,
            origins: workshop.origins(),
            demands: workshop.demands(),
            best: None,
            stuck: Vec::new(),
            openings: Vec::new(),
            unfinished: f64::INFINITY,
            nodes_left: 0,
        }
    }

    /// The effect of the crafts in `opening` that belong to the material's circle.
    fn effect(&self, opening: &[Batch], material: usize) -> Effect {
        let (recipes, none) = (&self.workshop.recipes, vec![0.0; self.demands.len()]);
        let opening: Vec<Batch> = opening
            .iter()
            .copied()
            .filter(|batch| self.is_in_circle(batch.recipe, material))
            .collect();
        Effect {
            recipes: opening.iter().map(|batch| batch.recipe).collect(),
            stock: stock_for(recipes, &opening, none.clone()),
            change: after(recipes, &opening, none),
        }
    }

    fn is_in_circle(&self, recipe: usize, material: usize) -> bool {
        let recipe = &self.workshop.recipes[recipe];
        self.origins.rank(recipe.makes) == self.origins.rank(material)
            && self.origins.is_circular(recipe)
    }

    /// Pairs of recipes that undo each other exactly, such as 3 small to 1 large and back.
    fn opposites(&self) -> Vec<[usize; 2]> {
        let (recipes, mut pairs) = (&self.workshop.recipes, Vec::<[usize; 2]>::new());
        for &one in &self.workshop.useful {
            let undoes = |&&other: &&usize| {
                recipes[one].uses == [(recipes[other].makes, recipes[other].amount)]
                    && recipes[other].uses == [(recipes[one].makes, recipes[one].amount)]
                    && !pairs.iter().any(|pair| pair.contains(&one) || pair.contains(&other))
            };
            let other = self.workshop.useful.iter().find(undoes);
            pairs.extend(other.map(|&other| [one, other]));
        }
        pairs
    }

    /// Returns the problem, with the variables of the runs and then those of the crafts.
    fn problem(
        &self,
        objective: Objective,
        limits: &Limits,
        branch: &Branch,
        is_whole: bool,
    ) -> (Problem, Vec<Variable>) {
        let Workshop { cover, recipes, useful, owned, required } = self.workshop;
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        let no_weights = vec![0.0; cover.stages.len()];
        let (weights, craft_weight) = match objective {
            Objective::Runs(weights) => (weights, 0.0),
            Objective::Crafts => (&*no_weights, 1.0),
        };
        let runs = Cover::add_runs(&mut problem, weights, limits, is_whole);
        cover.add_limits(&mut problem, &runs, limits);

        // Only the difference of two opposite recipes is made whole. Otherwise the solver would pass a fraction back and
        // forth between them without end.
        let opposites = self.opposites();
        let add = |(at, fewest): (usize, f64)| {
            let recipe = &recipes[at];
            let most = match self.origins.is_circular(recipe) {
                _ if !useful.contains(&at) || branch.closed.contains(&at) => fewest,
                true => f64::INFINITY,
                false => runs_for(self.demands[recipe.makes] - owned[recipe.makes], recipe.amount),
            };
            match is_whole && !opposites.as_flattened().contains(&at) {
                true => problem.add_integer_var(craft_weight, (fewest, most)),
                false => problem.add_var(craft_weight, (fewest, most)),
            }
        };
        let crafts: Vec<Variable> =
            counts_of(recipes, &branch.opening).into_iter().enumerate().map(add).collect();
        for [one, other] in opposites.into_iter().filter(|_| is_whole) {
            let difference = problem.add_integer_var(0.0, (f64::NEG_INFINITY, f64::INFINITY));
            let terms = [(crafts[one], 1.0), (crafts[other], -1.0), (difference, -1.0)];
            problem.add_constraint(terms, ComparisonOp::Eq, 0.0);
        }

        let caps = beyond(&self.demands, owned);
        for material in (0..owned.len()).filter(|&material| caps[material] > 0.0) {
            let mut at_least = |amount: f64, counts: &dyn Fn(usize) -> bool| {
                let gains = cover.stages.iter().map(|it| it.gives(material).min(caps[material]));
                let changes = (useful.iter().filter(|&&at| counts(at)))
                    .map(|&at| (crafts[at], recipes[at].change(material)));
                let terms = runs.iter().copied().zip(gains).chain(changes);
                let terms: Vec<_> = terms.filter(|term| term.1 != 0.0).collect();
                problem.add_constraint(terms, ComparisonOp::Ge, amount - owned[material]);
            };
            at_least(required[material], &|_| true);
            let to_open = self.effect(&branch.opening, material).stock[material];
            if to_open > owned[material] {
                // A circle starts once the recipes that lead into it are done.
                at_least(to_open, &|at| {
                    recipes[at].makes == material && !self.origins.is_circular(&recipes[at])
                });
            }
        }
        (problem, [runs, crafts].concat())
    }

    /// The crafts of the best balance in fractions, and its objective. Both are 0 if there is none.
    pub fn relaxed(&self) -> (Vec<f64>, f64) {
        let (problem, all) = self.problem(self.objective, self.limits, &Branch::default(), false);
        let solution = problem.solve().ok().and_then(|outcome| outcome.into_solution().ok());
        let count = |&craft: &Variable| solution.as_ref().map_or(0.0, |it| it.var_value(craft));
        let counts = all[self.limits.ranges.len()..].iter().map(count).collect();
        (counts, solution.map_or(0.0, |it| it.objective()))
    }

    fn solve(
        &mut self,
        objective: Objective,
        limits: &Limits,
        branch: &Branch,
        start: Option<&[f64]>,
    ) -> Solved {
        let (problem, variables) = self.problem(objective, limits, branch, true);
        let solved = solve(&problem, &variables, start, self.nodes_left.max(NODES_TO_SET_UP));
        self.nodes_left = self.nodes_left.saturating_sub(solved.nodes + 1);
        solved
    }

    fn value(&self, plan: &Found) -> f64 {
        match self.objective {
            Objective::Runs(weights) => weights.iter().zip(&plan.runs).map(|(a, b)| a * b).sum(),
            Objective::Crafts => plan.crafts.iter().map(|batch| batch.times).sum(),
        }
    }

    fn best_value(&self) -> f64 {
        self.best.as_ref().map_or(f64::INFINITY, |plan| self.value(plan))
    }

    /// Objectives are whole, so a better plan is better by at least 1.
    fn may_improve(&self, bound: f64) -> bool {
        bound < self.best_value() - 0.5
    }

    /// Solves a branch, and plays the solution.
    fn visit(&mut self, branch: Branch, start: Option<&[f64]>) {
        let Workshop { cover, recipes, owned, required, .. } = self.workshop;
        let solved = self.solve(self.objective, self.limits, &branch, start);
        let (bound, stages) = (solved.bound, cover.stages.len());
        if !solved.is_finished {
            self.unfinished = self.unfinished.min(bound);
        }
        let Some(mut values) = solved.values.filter(|_| self.may_improve(bound)) else { return };
        if matches!(self.objective, Objective::Runs(_)) {
            // Crafts cost nothing, so the solution may be full of idle ones.
            let limits = Limits::exactly(&values[..stages]);
            let fewest = self.solve(Objective::Crafts, &limits, &branch, Some(&values));
            values = fewest.values.unwrap_or(values);
        }
        let (runs, counts) = values.split_at(stages);
        let gains = cover.gains(runs).into_iter().zip(owned);
        let stock: Vec<f64> = gains.map(|(gain, owned)| (gain / SLACK).floor() + owned).collect();
        let mut left = stock.clone();
        recipes.iter().zip(counts).for_each(|(recipe, &times)| recipe.craft(&mut left, times));
        // The solver tolerates small errors.
        if left.iter().zip(required).any(|(left, need)| left < need)
            || !cover.keeps(self.limits, runs)
        {
            self.unfinished = self.unfinished.min(bound);
            return;
        }
        match order(recipes, &self.origins, counts, &branch.opening, stock) {
            Ok(crafts) => {
                let plan = Found { crafts, ..Found::of(runs.into(), 0.0) };
                if self.may_improve(self.value(&plan)) {
                    self.best = Some(plan);
                }
            }
            Err(material) => self.stuck.push(Stuck { branch, bound, material }),
        }
    }

    /// Either the circle is crafted no further, or one of its recipes comes next.
    fn split(&mut self, Stuck { branch, material, .. }: Stuck) {
        let is_in_it = |&at: &usize| self.is_in_circle(at, material);
        let choices: Vec<usize> = self.workshop.useful.iter().copied().filter(is_in_it).collect();
        for &recipe in &choices {
            let mut longer = branch.clone();
            longer.opening.push(Batch { recipe, times: 1.0 });
            let effect = self.effect(&longer.opening, material);
            if !self.openings.iter().any(|known| known.replaces(&effect)) {
                self.openings.push(effect);
                self.visit(longer, None);
            }
        }
        let mut closed = branch;
        closed.closed.extend(choices);
        self.visit(closed, None);
    }

    pub fn run(mut self, start: Option<&Found>, nodes: u64) -> Searched {
        (self.best, self.nodes_left) = (start.cloned(), nodes);
        self.openings.push(self.effect(&[], 0));
        let start = start.map(|plan| [plan.runs.clone(), self.workshop.counts(plan)].concat());
        self.visit(Branch::default(), start.as_deref());
        let bound = loop {
            let lowest = (0..self.stuck.len())
                .min_by(|&one, &other| self.stuck[one].bound.total_cmp(&self.stuck[other].bound));
            match lowest.filter(|&at| self.may_improve(self.stuck[at].bound)) {
                Some(at) if self.nodes_left > 0 => {
                    let stuck = self.stuck.remove(at);
                    self.split(stuck);
                }
                Some(at) => break self.stuck[at].bound,
                None => break self.best_value(),
            }
        };
        let bound = bound.min(self.unfinished);
        Searched { found: self.best, bound, nodes: nodes - self.nodes_left }
    }
}
