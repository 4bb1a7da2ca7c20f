//! The search for runs and crafts together.
//!
//! The integer solver only balances what is gained against what is used. Without circles, any such balance can be
//! crafted. In a circle it may borrow an item that is only made later. So each solution is played, and if a circle gets
//! stuck, the search branches on which of its recipes is crafted first, whose ingredients must then be in stock.

use super::balance::{Balance, Branch};
use super::cover::{Found, Limits, Objective, SLACK, Searched, Solved, solve};
use super::game::Recipe;
use super::order::{Stuck, order};
use super::recipes::{Batch, after, stock_for};
use super::workshop::{NODES_TO_SET_UP, Workshop};

/// So many batches tried, or openings compared, take about as long as one node of the solver.
const STEPS_A_NODE: u64 = 16;

/// A branch whose best balance could not be played.
struct Unplayed {
    branch: Branch,
    /// No plan of the branch has a lower objective.
    bound: f64,
    /// The recipes of the circle that got stuck.
    circle: Vec<usize>,
    /// Those that never had their ingredients, if the balance crafts any of them.
    unstarted: Option<Vec<usize>>,
}

/// What one circle's opening takes to play, and what it changes.
struct Effect {
    recipes: Vec<usize>,
    stock: Vec<f64>,
    change: Vec<f64>,
}

pub(super) struct CraftSearch<'w> {
    workshop: &'w Workshop,
    balance: Balance<'w>,
    objective: Objective<'w>,
    limits: &'w Limits,
    best: Option<Found>,
    unplayed: Vec<Unplayed>,
    openings: Vec<Effect>,
    /// The lowest bound of the branches that the solver did not finish.
    unfinished: f64,
    nodes_left: u64,
}

/// The recipes of `circle` that lack an ingredient even if all that the other crafts make is kept for them.
fn unstarted(
    recipes: &[Recipe],
    circle: &[usize],
    counts: &[f64],
    mut stock: Vec<f64>,
) -> Vec<usize> {
    let (mut waiting, mut started): (Vec<usize>, Vec<usize>) =
        (0..recipes.len()).partition(|at| circle.contains(at));
    loop {
        for at in started {
            let product = recipes[at].makes;
            stock[product] += recipes[at].change(product).max(0.0) * counts[at];
        }
        let can_start = |&at: &usize| recipes[at].uses.iter().all(|used| stock[used.0] >= used.1);
        (started, waiting) = waiting.into_iter().partition(can_start);
        if started.is_empty() {
            return waiting;
        }
    }
}

impl Effect {
    fn of(workshop: &Workshop, opening: &[Batch]) -> Effect {
        let none = vec![0.0; workshop.owned.len()];
        Effect {
            recipes: opening.iter().map(|batch| batch.recipe).collect(),
            stock: stock_for(&workshop.recipes, opening, none.clone()),
            change: after(&workshop.recipes, opening, none),
        }
    }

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
            balance: Balance::new(workshop),
            best: None,
            unplayed: Vec::new(),
            openings: vec![Effect::of(workshop, &[])],
            unfinished: f64::INFINITY,
            nodes_left: 0,
        }
    }

    fn spend(&mut self, nodes: u64) {
        self.nodes_left = self.nodes_left.saturating_sub(nodes);
    }

    fn solve(
        &mut self,
        objective: Objective,
        limits: &Limits,
        branch: &Branch,
        start: Option<&[f64]>,
    ) -> Solved {
        let (problem, variables) = self.balance.problem(objective, limits, branch, true);
        let solved = solve(&problem, &variables, start, self.nodes_left.max(NODES_TO_SET_UP));
        self.spend(solved.nodes + 1);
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
        match order(recipes, &self.balance.origins, counts, &branch.opening, stock.clone()) {
            Ok(crafts) => {
                let plan = Found { crafts, ..Found::of(runs.into(), 0.0) };
                if self.may_improve(self.value(&plan)) {
                    self.best = Some(plan);
                }
            }
            Err(Stuck { material, tries }) => {
                self.spend(tries / STEPS_A_NODE);
                let circle = self.balance.circle(material);
                let unstarted = Some(unstarted(recipes, &circle, counts, stock))
                    .filter(|unstarted| unstarted.iter().any(|&at| counts[at] > 0.0));
                self.unplayed.push(Unplayed { branch, bound, circle, unstarted });
            }
        }
    }

    /// Branches on which of the unstarted recipes is crafted first, or if all could start, on the circle's next craft.
    /// The last branch crafts none of them.
    fn split(&mut self, Unplayed { mut branch, circle, unstarted, .. }: Unplayed) {
        let choices = unstarted.as_ref().unwrap_or(&circle);
        for &recipe in choices.iter().filter(|at| !branch.closed.contains(at)) {
            let mut narrower = branch.clone();
            if unstarted.is_some() {
                narrower.firsts.push((recipe, choices.clone()));
            } else {
                narrower.opening.push(Batch { recipe, times: 1.0 });
                let effect = Effect::of(self.workshop, &narrower.opening_of(&circle));
                self.spend(self.openings.len() as u64 / STEPS_A_NODE);
                if self.openings.iter().any(|known| known.replaces(&effect)) {
                    continue;
                }
                self.openings.push(effect);
            }
            self.visit(narrower, None);
        }
        branch.closed.extend(choices);
        self.visit(branch, None);
    }

    pub fn run(mut self, start: Option<&Found>, nodes: u64) -> Searched {
        (self.best, self.nodes_left) = (start.cloned(), nodes);
        let start = start.map(|plan| [plan.runs.clone(), self.workshop.counts(plan)].concat());
        self.visit(Branch::default(), start.as_deref());
        let bound = loop {
            let lowest = (0..self.unplayed.len()).min_by(|&one, &other| {
                self.unplayed[one].bound.total_cmp(&self.unplayed[other].bound)
            });
            match lowest.filter(|&at| self.may_improve(self.unplayed[at].bound)) {
                Some(at) if self.nodes_left > 0 => {
                    let unplayed = self.unplayed.remove(at);
                    self.split(unplayed);
                }
                Some(at) => break self.unplayed[at].bound,
                None => break self.best_value(),
            }
        };
        let bound = bound.min(self.unfinished);
        Searched { found: self.best, bound, nodes: nodes - self.nodes_left }
    }
}
