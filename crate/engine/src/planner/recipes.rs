//! How recipes lead from material to material, and what a list of crafts does to a stock.

use serde::{Deserialize, Serialize};

use super::List;
use super::game::{Recipe, Stage};

/// A set of materials, with a bit for each.
pub(super) type Materials = u128;
const _: () = assert!(List::Materials.most() <= Materials::BITS as usize);

/// One recipe, crafted several times in a row.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Batch {
    pub recipe: usize,
    pub times: f64,
}

pub(super) fn has(set: Materials, material: usize) -> bool {
    set >> material & 1 == 1
}

pub(super) fn set_of(materials: impl IntoIterator<Item = usize>) -> Materials {
    materials.into_iter().fold(0, |set, material| set | 1 << material)
}

/// The materials of which there is some.
pub(super) fn above_zero(amounts: &[f64]) -> Materials {
    set_of((0..amounts.len()).filter(|&material| amounts[material] > 0.0))
}

pub(super) fn dropped(stages: &[Stage]) -> Materials {
    let won = stages.iter().filter(|stage| stage.win > 0.0);
    set_of(won.flat_map(|stage| &stage.drops).map(|drop| drop.material))
}

impl Recipe {
    pub(super) fn ingredients(&self) -> Materials {
        set_of(self.uses.iter().map(|used| used.0))
    }

    pub(super) fn used(&self, material: usize) -> f64 {
        self.uses.iter().find(|used| used.0 == material).map_or(0.0, |used| used.1)
    }

    /// What one craft adds of the material, or if negative takes.
    pub(super) fn change(&self, material: usize) -> f64 {
        self.amount * f64::from(material == self.makes) - self.used(material)
    }

    pub(super) fn craft(&self, stock: &mut [f64], times: f64) {
        self.uses.iter().for_each(|&(material, used)| stock[material] -= used * times);
        stock[self.makes] += self.amount * times;
    }
}

/// The materials that can be made from any amounts of `start`, and the recipe that first makes each, in that order.
pub(super) fn reach(recipes: &[Recipe], start: Materials) -> (Materials, Vec<usize>) {
    let (mut reached, mut order) = (start, Vec::new());
    while let Some(at) =
        recipes.iter().position(|it| !has(reached, it.makes) && it.ingredients() & !reached == 0)
    {
        reached |= set_of([recipes[at].makes]);
        order.push(at);
    }
    (reached, order)
}

/// For each material, itself and all that it is made from, directly or not.
pub(super) struct Origins(pub Vec<Materials>);

impl Origins {
    pub fn new<'r>(recipes: impl IntoIterator<Item = &'r Recipe>, materials: usize) -> Origins {
        let mut origins: Vec<Materials> = (0..materials).map(|it| set_of([it])).collect();
        recipes.into_iter().for_each(|recipe| origins[recipe.makes] |= recipe.ingredients());
        for through in 0..materials {
            let further = origins[through];
            if further.count_ones() == 1 {
                continue;
            }
            origins.iter_mut().filter(|set| has(**set, through)).for_each(|set| *set |= further);
        }
        Origins(origins)
    }

    /// Sorts a material after what it is made from. Materials have the same rank if they are made from each other,
    /// which is called a circle.
    pub fn rank(&self, material: usize) -> (u32, Materials) {
        (self.0[material].count_ones(), self.0[material])
    }

    /// Whether the recipe uses something that is made from its own product.
    pub fn is_circular(&self, recipe: &Recipe) -> bool {
        recipe.uses.iter().any(|used| has(self.0[used.0], recipe.makes))
    }
}

/// How often each recipe is crafted.
pub(super) fn counts_of(recipes: &[Recipe], crafts: &[Batch]) -> Vec<f64> {
    let mut counts = vec![0.0; recipes.len()];
    crafts.iter().for_each(|batch| counts[batch.recipe] += batch.times);
    counts
}

pub(super) fn after(recipes: &[Recipe], crafts: &[Batch], mut stock: Vec<f64>) -> Vec<f64> {
    crafts.iter().for_each(|batch| recipes[batch.recipe].craft(&mut stock, batch.times));
    stock
}

/// The least stock from which the crafts can be made in their order, and leave `left`.
pub(super) fn stock_for(recipes: &[Recipe], crafts: &[Batch], mut left: Vec<f64>) -> Vec<f64> {
    for batch in crafts.iter().rev() {
        let recipe = &recipes[batch.recipe];
        recipe.craft(&mut left, -batch.times);
        // A recipe may use its own product, which the first craft must then find in stock.
        left[recipe.makes] = left[recipe.makes].max(recipe.used(recipe.makes));
    }
    left
}
