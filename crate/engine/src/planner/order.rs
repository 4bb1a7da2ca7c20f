//! Puts crafts in an order in which they can really be made.

use std::collections::BTreeSet;

use super::game::Recipe;
use super::recipes::{Batch, Origins};

/// The most batches to try for one order. A circle that needs more gains too slowly to be written out as a plan.
const MOST_TRIES: u64 = 4000;

/// No order was found.
pub(super) struct Stuck {
    /// A material of the circle that got stuck.
    pub material: usize,
    pub tries: u64,
}

struct Crafter<'r> {
    recipes: &'r [Recipe],
    stock: Vec<f64>,
    /// How often each recipe is still to be crafted.
    left: Vec<f64>,
    done: Vec<Batch>,
    tries: u64,
}

impl Crafter<'_> {
    /// How many of a recipe's remaining crafts the stock allows in a row.
    fn most(&self, at: usize) -> f64 {
        let recipe = &self.recipes[at];
        let allowed = |&(material, used): &(usize, f64)| match self.stock[material] {
            stock if material == recipe.makes && stock >= used => f64::INFINITY,
            stock => (stock / used).floor(),
        };
        recipe.uses.iter().map(allowed).fold(self.left[at], f64::min)
    }

    fn change(&mut self, at: usize, times: f64) {
        self.recipes[at].craft(&mut self.stock, times);
        self.left[at] -= times;
    }

    fn craft(&mut self, batch: Batch) {
        self.change(batch.recipe, batch.times);
        self.done.push(batch);
    }

    fn undo(&mut self) {
        self.done.pop().inspect(|batch| self.change(batch.recipe, -batch.times));
    }

    /// The batches that can come next, the most promising last: as many as possible, half of that, or one.
    fn choices(&self, group: &[usize]) -> Vec<Batch> {
        let possible = group.iter().rev().map(|&at| (at, self.most(at))).filter(|it| it.1 >= 1.0);
        let sized = |share: f64| {
            let batch = move |(recipe, most): (usize, f64)| Batch {
                recipe,
                times: (most * share).floor().max(1.0),
            };
            possible.clone().map(batch)
        };
        [0.0, 0.5, 1.0].into_iter().flat_map(sized).collect()
    }

    /// Searches depth first for an order that finishes `group`. Returns whether it found one.
    fn finish(&mut self, group: &[usize]) -> bool {
        let (mut seen, mut choices) = (BTreeSet::new(), vec![self.choices(group)]);
        while group.iter().any(|&at| self.left[at] > 0.0) {
            let Some(untried) = choices.last_mut().filter(|_| self.tries < MOST_TRIES) else {
                return false;
            };
            let Some(batch) = untried.pop() else {
                choices.pop();
                self.undo();
                continue;
            };
            self.craft(batch);
            if seen.insert(group.iter().map(|&at| self.left[at] as u64).collect::<Vec<_>>()) {
                self.tries += 1;
                choices.push(self.choices(group));
            } else {
                self.undo();
            }
        }
        true
    }

    /// Those of `recipes` that are still to be crafted, in groups. No group makes anything that an earlier one uses,
    /// except that a circle follows the recipes that lead into it.
    fn groups(&self, origins: &Origins, mut recipes: Vec<usize>) -> Vec<Vec<usize>> {
        let key = |&at: &usize| {
            (origins.rank(self.recipes[at].makes), origins.is_circular(&self.recipes[at]))
        };
        recipes.retain(|&at| self.left[at] > 0.0);
        recipes.sort_by_key(key);
        recipes.chunk_by(|one, next| key(one) == key(next)).map(Vec::from).collect()
    }
}

/// Orders `counts` crafts of each recipe, starting from `stock`. Each circle begins with its crafts in `opening`.
pub(super) fn order(
    recipes: &[Recipe],
    origins: &Origins,
    counts: &[f64],
    opening: &[Batch],
    stock: Vec<f64>,
) -> Result<Vec<Batch>, Stuck> {
    let mut crafter = Crafter { recipes, stock, left: counts.into(), done: Vec::new(), tries: 0 };
    for group in crafter.groups(origins, (0..recipes.len()).collect()) {
        for &batch in opening.iter().filter(|batch| group.contains(&batch.recipe)) {
            if crafter.most(batch.recipe) >= batch.times {
                crafter.craft(batch);
            }
        }
        // The recipes that are still to be crafted often form smaller circles, or none.
        let left = group.iter().filter(|&&at| crafter.left[at] > 0.0).map(|&at| &recipes[at]);
        let (origins, material) =
            (Origins::new(left, crafter.stock.len()), recipes[group[0]].makes);
        if !crafter.groups(&origins, group).iter().all(|group| crafter.finish(group)) {
            return Err(Stuck { material, tries: crafter.tries });
        }
    }
    let joined = |same: &[Batch]| Batch { times: same.iter().map(|it| it.times).sum(), ..same[0] };
    Ok(crafter.done.chunk_by(|one, next| one.recipe == next.recipe).map(joined).collect())
}
