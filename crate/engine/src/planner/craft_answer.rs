//! The answers that depend on recipes.

use oddsmith_base::number::grouped;

use super::craft_words::{craft_in_words, crafts_in_words};
use super::game::Recipe;
use super::recipes::{Batch, Origins, after, has};
use super::words::{MOST_STEPS, join_list};
use super::workshop::{NoPlan, Workshop};
use super::{Craft, Game};

/// A circle that gains can make any amount, so counting stops here.
const COUNTLESS: f64 = 1e9;

/// A game, and what the player owns in it.
#[derive(Clone, Copy)]
pub(super) struct Stock<'g> {
    pub game: &'g Game,
    pub owned: &'g [f64],
}

/// How often something can be had.
pub(super) struct Most {
    pub times: f64,
    /// Whether one more is ruled out.
    is_proven: bool,
}

impl Most {
    /// `at least ` if it may be more.
    pub fn hedge(&self) -> &'static str {
        if self.is_proven { "" } else { "at least " }
    }
}

/// What to add to a "no" that is not proven.
pub(super) fn doubt(why: NoPlan) -> &'static str {
    match why {
        NoPlan::Impossible => "",
        NoPlan::NoneFound => " The search for crafts stopped at its limit, so there may be a way.",
    }
}

impl Stock<'_> {
    /// The crafts that make `required` from what is owned, without farming.
    pub fn crafts_for(self, required: &[f64]) -> Result<Vec<Batch>, NoPlan> {
        Workshop::new(&[], &self.game.recipes, self.owned, required).first().map(|it| it.crafts)
    }

    pub fn after(self, crafts: &[Batch]) -> Vec<f64> {
        after(&self.game.recipes, crafts, self.owned.into())
    }

    pub fn in_words(self, crafts: &[Batch]) -> String {
        crafts_in_words(&Craft::all(self.game, crafts), MOST_STEPS)
    }

    /// The most times for which `required` of that many times can be crafted.
    pub fn most(self, required: impl Fn(f64) -> Vec<f64>) -> Most {
        let (mut possible, mut beyond, mut is_proven) = (0.0, f64::INFINITY, false);
        while possible + 1.0 < beyond && possible < COUNTLESS {
            let times =
                (2.0 * possible + 1.0).min(f64::midpoint(possible, beyond).floor()).min(COUNTLESS);
            match self.crafts_for(&required(times)) {
                Ok(_) => possible = times,
                Err(why) => (beyond, is_proven) = (times, why == NoPlan::Impossible),
            }
        }
        Most { times: possible, is_proven }
    }

    /// Requires `more` of a material than is owned, and nothing else.
    fn more_of(self, material: usize, more: f64) -> Vec<f64> {
        let mut required = vec![0.0; self.owned.len()];
        required[material] = self.owned[material] + more;
        required
    }

    /// The recipes that pass, each as `1 ingot from 3 ore`.
    fn recipes(self, passes: impl Fn(&Recipe) -> bool) -> Vec<String> {
        let passing = (0..self.game.recipes.len()).filter(|&at| passes(&self.game.recipes[at]));
        let once: Vec<Batch> = passing.map(|recipe| Batch { recipe, times: 1.0 }).collect();
        Craft::all(self.game, &once).iter().map(craft_in_words).collect()
    }

    /// The error says that no recipe makes it.
    pub fn how_to_craft(self, material: usize) -> Result<String, String> {
        match &self.recipes(|recipe| recipe.makes == material)[..] {
            [] => Err(format!("No recipe makes {}.", self.game.materials[material])),
            recipes => Ok(format!("One craft makes {}.", recipes.join(", or "))),
        }
    }

    pub fn can_craft(self, material: usize) -> String {
        match (self.how_to_craft(material), self.crafts_for(&self.more_of(material, 1.0))) {
            (Err(no_recipe), _) => no_recipe,
            (_, Ok(crafts)) => format!("Yes: {}.", self.in_words(&crafts)),
            (Ok(how), Err(why)) => {
                let name = &self.game.materials[material];
                format!("No: you do not have enough to craft {name}. {how}{}", doubt(why))
            }
        }
    }

    pub fn how_many_crafts(self, material: usize) -> String {
        let most = self.most(|more| self.more_of(material, more));
        let name = &self.game.materials[material];
        match most.times {
            0.0 => self.can_craft(material).replacen("No:", "None:", 1),
            times => format!(
                "You can craft {}{} {name} from what you own.",
                most.hedge(),
                grouped(times)
            ),
        }
    }

    pub fn craftable(self) -> String {
        let is_possible = |&material: &usize| self.crafts_for(&self.more_of(material, 1.0)).is_ok();
        let names = (0..self.owned.len()).filter(is_possible).map(|at| &self.game.materials[at]);
        match join_list(names, "or") {
            none if none.is_empty() => "You do not have enough to craft any material.".into(),
            names => format!("You can craft {names}."),
        }
    }

    /// A sentence for an answer about `asked` that counts only what upgrades take directly, if `needs` can be crafted
    /// from those materials.
    pub fn as_ingredients(self, asked: &[usize], needs: &[f64]) -> Option<String> {
        let origins = Origins::new(&self.game.recipes, needs.len());
        let goes_into =
            |from: usize, to: usize| from != to && needs[to] > 0.0 && has(origins.0[to], from);
        let name = |at: usize| &self.game.materials[at];
        let used =
            asked.iter().copied().filter(|&from| (0..needs.len()).any(|to| goes_into(from, to)));
        let made = (0..needs.len()).filter(|&to| asked.iter().any(|&from| goes_into(from, to)));
        let (used, made) = (join_list(used.map(name), "or"), join_list(made.map(name), "or"));
        (!used.is_empty()).then(|| format!(" That leaves out any {used} for crafting {made}."))
    }

    pub fn used_for(self, material: usize) -> String {
        let (name, recipes) =
            (&self.game.materials[material], self.recipes(|it| it.used(material) > 0.0));
        let upgrades = self.game.upgrades.iter().filter(|upgrade| upgrade.1[material] > 0.0);
        let upgrades = join_list(upgrades.map(|upgrade| &upgrade.0), "or");
        let uses = [
            (!recipes.is_empty()).then(|| format!("to craft {}", recipes.join(", or "))),
            (!upgrades.is_empty()).then(|| format!("to upgrade to {upgrades}")),
        ];
        match &uses.into_iter().flatten().collect::<Vec<_>>()[..] {
            [] => format!("No recipe or upgrade uses {name}."),
            uses => format!("You can use {name} {}.", uses.join(", and ")),
        }
    }
}
