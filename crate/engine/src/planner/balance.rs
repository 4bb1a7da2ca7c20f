//! Runs and crafts as a problem for the integer solver. It balances what is gained against what is used, and knows
//! of the order of the crafts only what a [`Branch`] tells it.

use microlp::{ComparisonOp, OptimizationDirection, Problem, Variable};

use super::cover::{Cover, Limits, Objective, runs_for};
use super::recipes::{Batch, Origins, counts_of, stock_for};
use super::workshop::{Workshop, beyond};

/// The plans whose circles start in a certain way.
#[derive(Clone, Default)]
pub(super) struct Branch {
    /// Single crafts of circular recipes, in their order.
    pub opening: Vec<Batch>,
    /// The recipes that are crafted only in the opening.
    pub closed: Vec<usize>,
    /// Each is a recipe, and a set of its circle's recipes among which it is crafted first.
    pub firsts: Vec<(usize, Vec<usize>)>,
}

pub(super) struct Balance<'w> {
    pub workshop: &'w Workshop,
    pub origins: Origins,
    demands: Vec<f64>,
}

impl Branch {
    pub fn opening_of(&self, circle: &[usize]) -> Vec<Batch> {
        self.opening.iter().copied().filter(|batch| circle.contains(&batch.recipe)).collect()
    }
}

impl Balance<'_> {
    pub fn new(workshop: &Workshop) -> Balance<'_> {
        Balance { workshop, origins: workshop.origins(), demands: workshop.demands() }
    }

    /// The useful recipes that both make and use materials of this material's circle.
    pub fn circle(&self, material: usize) -> Vec<usize> {
        let is_in_it = |&at: &usize| {
            let recipe = &self.workshop.recipes[at];
            self.origins.rank(recipe.makes) == self.origins.rank(material)
                && self.origins.is_circular(recipe)
        };
        self.workshop.useful.iter().copied().filter(is_in_it).collect()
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
    pub fn problem(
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
            // `factor` gives what each craft of a recipe adds.
            let mut at_least = |amount: f64, factor: &dyn Fn(usize) -> f64| {
                let gains = cover.stages.iter().map(|it| it.gives(material).min(caps[material]));
                let changes = useful.iter().map(|&at| (crafts[at], factor(at)));
                let terms = runs.iter().copied().zip(gains).chain(changes);
                let terms: Vec<_> = terms.filter(|term| term.1 != 0.0).collect();
                problem.add_constraint(terms, ComparisonOp::Ge, amount - owned[material]);
            };
            at_least(required[material], &|at| recipes[at].change(material));
            // Before the first craft of any of `later`, the stock holds at most what all other recipes make.
            let mut before = |later: &[usize], amount: f64| {
                if amount > owned[material] {
                    at_least(amount, &|at| {
                        recipes[at].change(material).max(0.0) * f64::from(!later.contains(&at))
                    });
                }
            };
            let circle = self.circle(material);
            let opening = branch.opening_of(&circle);
            before(&circle, stock_for(recipes, &opening, vec![0.0; owned.len()])[material]);
            branch
                .firsts
                .iter()
                .for_each(|(first, later)| before(later, recipes[*first].used(material)));
        }
        (problem, [runs, crafts].concat())
    }

    /// The crafts of the best balance in fractions, and its cost in ticks. Both are 0 if there is none.
    pub fn relaxed(&self) -> (Vec<f64>, f64) {
        let (prices, limits) = (self.workshop.cover.prices(), self.workshop.widest());
        let (problem, all) =
            self.problem(Objective::Runs(&prices), &limits, &Branch::default(), false);
        let solution = problem.solve().ok().and_then(|outcome| outcome.into_solution().ok());
        let count = |&craft: &Variable| solution.as_ref().map_or(0.0, |it| it.var_value(craft));
        let counts = all[limits.ranges.len()..].iter().map(count).collect();
        (counts, solution.map_or(0.0, |it| it.objective()))
    }
}
