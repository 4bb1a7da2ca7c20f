//! What a plan has to work with: the open stages, the recipes, and what is owned. All runs come first, then the crafts.

use serde::{Deserialize, Serialize};

use super::balance::Balance;
use super::cover::{Cover, Found, Limits, NODES, Objective, Searched, runs_for, top};
use super::craft_search::CraftSearch;
use super::game::{Recipe, Stage};
use super::order::order;
use super::recipes::{Batch, Origins, above_zero, counts_of, dropped, has, reach, stock_for};

/// The node limit for all tie-breaking searches together.
const NODES_FOR_TIES: u64 = 4000;
pub(super) const NODES_TO_SET_UP: u64 = 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Workshop {
    /// The open stages, and the needs if nothing is crafted.
    pub cover: Cover,
    pub recipes: Vec<Recipe>,
    /// The recipes that may help. If there are none, `cover` is the whole problem.
    pub useful: Vec<usize>,
    pub owned: Vec<f64>,
    pub required: Vec<f64>,
}

/// Why there is no plan.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum NoPlan {
    Impossible,
    /// The search stopped at its limit.
    NoneFound,
}

/// How much more there is of each material in `amounts` than in `others`, or 0.
pub(super) fn beyond(amounts: &[f64], others: &[f64]) -> Vec<f64> {
    amounts.iter().zip(others).map(|(amount, other)| (amount - other).max(0.0)).collect()
}

impl Workshop {
    pub fn new(stages: &[Stage], recipes: &[Recipe], owned: &[f64], required: &[f64]) -> Workshop {
        let needs = beyond(required, owned);
        let at_hand = reach(recipes, dropped(stages) | above_zero(owned)).0;
        let works = |it: &&Recipe| it.change(it.makes) > 0.0 && it.ingredients() & !at_hand == 0;
        let origins = Origins::new(recipes.iter().filter(works), needs.len());
        let short = origins.0.iter().zip(&needs).filter(|(_, need)| **need > 0.0);
        let wanted = short.fold(0, |all, (origins, _)| all | origins);
        let is_useful = |&at: &usize| works(&&recipes[at]) && has(wanted, recipes[at].makes);
        Workshop {
            cover: Cover { stages: stages.into(), needs },
            recipes: recipes.into(),
            useful: (0..recipes.len()).filter(is_useful).collect(),
            owned: owned.into(),
            required: required.into(),
        }
    }

    pub fn with_stages(&self, stages: &[Stage]) -> Workshop {
        Workshop::new(stages, &self.recipes, &self.owned, &self.required)
    }

    /// The same, but short of only these materials. What is owned of the other needs stays set aside.
    pub fn short_of(&self, materials: &[usize]) -> Workshop {
        let required =
            self.required.iter().zip(&self.owned).enumerate().map(|(at, (&required, &owned))| {
                if materials.contains(&at) { required } else { required.min(owned) }
            });
        Workshop::new(&self.cover.stages, &self.recipes, &self.owned, &required.collect::<Vec<_>>())
    }

    pub fn useful_recipes(&self) -> impl Iterator<Item = &Recipe> {
        self.useful.iter().map(|&at| &self.recipes[at])
    }

    pub(super) fn origins(&self) -> Origins {
        Origins::new(self.useful_recipes(), self.owned.len())
    }

    /// What is left to farm once the crafts are fixed.
    pub fn cover_for(&self, crafts: &[Batch]) -> Cover {
        let stock = stock_for(&self.recipes, crafts, self.required.clone());
        Cover { stages: self.cover.stages.clone(), needs: beyond(&stock, &self.owned) }
    }

    /// The most of each material that a plan without idle crafts can use. Infinite for what a circle uses.
    pub fn demands(&self) -> Vec<f64> {
        let (origins, mut demands) = (self.origins(), self.required.clone());
        let mut recipes: Vec<&Recipe> = self.useful_recipes().collect();
        recipes.sort_by_key(|it| (origins.rank(it.makes), origins.is_circular(it)));
        for recipe in recipes.into_iter().rev() {
            let times = match origins.is_circular(recipe) {
                true => f64::INFINITY,
                false => runs_for(demands[recipe.makes] - self.owned[recipe.makes], recipe.amount),
            };
            recipe.uses.iter().for_each(|&(material, used)| demands[material] += used * times);
        }
        demands
    }

    /// The loosest useful limits.
    pub(super) fn widest(&self) -> Limits {
        let needs = beyond(&self.demands(), &self.owned);
        Cover { stages: self.cover.stages.clone(), needs }.widest()
    }

    fn search(
        &self,
        objective: Objective,
        limits: &Limits,
        start: Option<&Found>,
        nodes: u64,
    ) -> Searched {
        match objective {
            Objective::Runs(weights) if self.useful.is_empty() => {
                self.cover.search(weights, limits, start, nodes)
            }
            _ => CraftSearch::new(self, objective, limits).run(start, nodes),
        }
    }

    /// Makes a plan from some counts of crafts: adds crafts of what is short and does not drop, and farms the rest.
    fn completed(&self, mut counts: Vec<f64>) -> Option<Found> {
        let (drops, mut stock) = (dropped(&self.cover.stages), self.owned.clone());
        self.recipes.iter().zip(&counts).for_each(|(it, &times)| it.craft(&mut stock, times));
        for at in reach(&self.recipes, drops).1.into_iter().rev() {
            let recipe = &self.recipes[at];
            let times = runs_for(self.required[recipe.makes] - stock[recipe.makes], recipe.amount);
            recipe.craft(&mut stock, times);
            counts[at] += times;
        }
        let endless = |(material, &owned): (usize, &f64)| {
            if has(drops, material) { f64::INFINITY } else { owned }
        };
        let stock = self.owned.iter().enumerate().map(endless).collect();
        let crafts = order(&self.recipes, &self.origins(), &counts, &[], stock).ok()?;
        let cover = self.cover_for(&crafts);
        cover.can_be_met().then(|| Found { crafts, ..cover.first() })
    }

    /// A first plan, from the solution with fractions of runs and crafts if that can be rounded.
    pub fn first(&self) -> Result<Found, NoPlan> {
        if self.useful.is_empty() {
            return self.cover.can_be_met().then(|| self.cover.first()).ok_or(NoPlan::Impossible);
        }
        let (prices, limits) = (self.cover.prices(), self.widest());
        let (counts, bound) = Balance::new(self).relaxed();
        let roundings: [fn(f64) -> f64; 4] =
            [|it| (it + 1e-6).floor(), f64::round, |it| (it - 1e-6).ceil(), |_| 0.0];
        let plans = roundings.into_iter().filter_map(|round| {
            self.completed(counts.iter().map(|&count| round(count).max(0.0) + 0.0).collect())
        });
        let cost = |found: &Found| self.cover.cost(&found.runs);
        let found = match plans.min_by(|one, other| cost(one).total_cmp(&cost(other))) {
            Some(found) => found,
            None => {
                let searched = self.search(Objective::Runs(&prices), &limits, None, NODES[1]);
                let is_ruled_out = searched.bound == f64::INFINITY;
                searched.found.ok_or(if is_ruled_out {
                    NoPlan::Impossible
                } else {
                    NoPlan::NoneFound
                })?
            }
        };
        let bound = self.cover.rounded_up(bound).min(cost(&found));
        Ok(self.with_fewest_crafts(Found { bound, ..found }))
    }

    pub fn improve(&self, known: &Found, nodes: u64) -> Found {
        let prices = self.cover.prices();
        let searched = self.search(Objective::Runs(&prices), &self.widest(), Some(known), nodes);
        self.cover.better_of(known, searched)
    }

    /// The cheapest plan that a short search finds.
    pub fn quick_plan(&self) -> Result<Found, NoPlan> {
        let first = self.first()?;
        Ok(match first.bound < self.cover.cost(&first.runs) {
            true => self.improve(&first, self.cover.affordable(NODES[0])),
            false => first,
        })
    }

    fn with_fewest_crafts(&self, plan: Found) -> Found {
        if plan.crafts.is_empty() {
            return plan;
        }
        let searched =
            self.search(Objective::Crafts, &Limits::exactly(&plan.runs), Some(&plan), NODES[0]);
        Found { crafts: searched.found.map_or(plan.crafts, |found| found.crafts), ..plan }
    }

    /// Picks among the plans that cost no more than `plan`: the lowest top stage, then the fewest runs, then the most
    /// runs of each stage from the lowest, then the fewest crafts.
    pub fn break_ties(&self, mut plan: Found) -> Found {
        let (cost, stages) = (self.cover.cost(&plan.runs), plan.runs.len());
        let (mut limits, mut nodes) = (Limits { cost, ..self.widest() }, NODES_FOR_TIES);
        let mut search = |weights: &[f64], limits: &Limits, start: Option<&Found>| {
            let searched =
                (nodes > 0).then(|| self.search(Objective::Runs(weights), limits, start, nodes))?;
            nodes = nodes.saturating_sub(searched.nodes + NODES_TO_SET_UP);
            searched.found
        };
        while top(&plan.runs) > 1 {
            let mut lower = limits.clone();
            lower.ranges[top(&plan.runs) - 1..].fill((0.0, 0.0));
            let Some(found) = search(&self.cover.prices(), &lower, None) else { break };
            plan = found;
        }
        limits.ranges[top(&plan.runs)..].fill((0.0, 0.0));
        limits.runs = plan.runs.iter().sum();
        plan = search(&vec![1.0; stages], &limits, Some(&plan)).unwrap_or(plan);
        limits.runs = plan.runs.iter().sum();
        for at in 0..top(&plan.runs).saturating_sub(1) {
            let weights: Vec<f64> = (0..stages).map(|other| -f64::from(other == at)).collect();
            plan = search(&weights, &limits, Some(&plan))
                .filter(|found| found.runs[at] > plan.runs[at])
                .unwrap_or(plan);
            limits.ranges[at] = (plan.runs[at], plan.runs[at]);
        }
        self.with_fewest_crafts(Found { bound: self.cover.cost(&plan.runs), ..plan })
    }

    /// The plan that runs only this stage.
    pub fn alone(&self, stage: &Stage) -> Option<Found> {
        let alone = self.with_stages(std::slice::from_ref(stage));
        match alone.useful.is_empty() {
            true => stage.runs_for(&self.cover.needs).map(|runs| Found::of(vec![runs], 0.0)),
            false => alone.quick_plan().ok(),
        }
    }

    pub fn counts(&self, plan: &Found) -> Vec<f64> {
        counts_of(&self.recipes, &plan.crafts)
    }
}
