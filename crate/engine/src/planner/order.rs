//! Puts crafts in an order in which they can really be made.

use super::game::Recipe;
use super::recipes::{Batch, Origins, counts_of};

/// A circle that takes more batches than this gains too slowly to be written out as a plan.
const MOST_BATCHES: usize = 1000;

#[derive(Clone)]
struct Crafter<'r> {
    recipes: &'r [Recipe],
    stock: Vec<f64>,
    /// How often each recipe is still to be crafted.
    left: Vec<f64>,
    done: Vec<Batch>,
}

impl Crafter<'_> {
    /// Crafts as often as the stock allows, up to `most` times. Returns whether it crafted at all.
    fn craft(&mut self, at: usize, most: f64) -> bool {
        let recipe = &self.recipes[at];
        let allowed = |&(material, used): &(usize, f64)| match self.stock[material] {
            stock if material == recipe.makes && stock >= used => f64::INFINITY,
            stock => (stock / used).floor(),
        };
        let times = recipe.uses.iter().map(allowed).fold(most.min(self.left[at]), f64::min);
        if times < 1.0 {
            return false;
        }
        recipe.craft(&mut self.stock, times);
        self.left[at] -= times;
        match self.done.last_mut() {
            Some(last) if last.recipe == at => last.times += times,
            _ => self.done.push(Batch { recipe: at, times }),
        }
        true
    }

    /// Goes round `recipes` until all are done. Returns false if it gets stuck.
    fn go_round(&mut self, recipes: &[usize]) -> bool {
        let mut has_crafted = true;
        while has_crafted && self.done.len() < MOST_BATCHES {
            has_crafted = false;
            recipes.iter().for_each(|&at| has_crafted |= self.craft(at, f64::INFINITY));
        }
        recipes.iter().all(|&at| self.left[at] == 0.0)
    }

    /// Those of `recipes` that are still to be crafted, in groups. No group makes anything that an earlier one uses.
    fn groups(&self, origins: &Origins, mut recipes: Vec<usize>) -> Vec<Vec<usize>> {
        let key = |&at: &usize| {
            (origins.rank(self.recipes[at].makes), origins.is_circular(&self.recipes[at]))
        };
        recipes.retain(|&at| self.left[at] > 0.0);
        recipes.sort_by_key(key);
        recipes.chunk_by(|one, next| key(one) == key(next)).map(Vec::from).collect()
    }

    /// Returns false if it finds no order.
    fn finish(&mut self, recipes: Vec<usize>) -> bool {
        // The recipes that are really crafted often form smaller circles, or none.
        let crafted = recipes.iter().filter(|&&at| self.left[at] > 0.0);
        let origins = Origins::new(crafted.map(|&at| &self.recipes[at]), self.stock.len());
        self.groups(&origins, recipes).into_iter().all(|group| {
            let finished = (0..group.len()).find_map(|first| {
                let mut crafter = self.clone();
                crafter.go_round(&[&group[first..], &group[..first]].concat()).then_some(crafter)
            });
            finished.map(|crafter| *self = crafter).is_some()
        })
    }
}

/// Orders `counts` crafts of each recipe, starting from `stock`. Each circle begins with its crafts in `opening`, and
/// goes on greedily, so an order may be missed. The error is the product of a recipe that it got stuck on.
pub(super) fn order(
    recipes: &[Recipe],
    origins: &Origins,
    counts: &[f64],
    opening: &[Batch],
    stock: Vec<f64>,
) -> Result<Vec<Batch>, usize> {
    let left = counts.iter().zip(counts_of(recipes, opening)).map(|(all, first)| all.max(first));
    let mut crafter = Crafter { recipes, stock, left: left.collect(), done: Vec::new() };
    for group in crafter.groups(origins, (0..recipes.len()).collect()) {
        for batch in opening.iter().filter(|batch| group.contains(&batch.recipe)) {
            crafter.craft(batch.recipe, batch.times);
        }
        let product = recipes[group[0]].makes;
        if !crafter.finish(group) {
            return Err(product);
        }
    }
    Ok(crafter.done)
}
