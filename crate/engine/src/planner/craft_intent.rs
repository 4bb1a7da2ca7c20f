//! The questions about recipes.

use super::List;
use super::intent::Word::Among;
use super::intent::{A_MATERIAL, AN_UPGRADE, Intent, Sentence};
use super::vocabulary::Cue::*;

impl Sentence {
    pub(super) fn about_crafting(&self) -> Option<Intent> {
        let crafts = self.says_craft || self.has(Crafted);
        // `Upgrade` without "craft" is about upgrades, as in `What can I buy with ore?`
        let is_plain = !self.names(List::Stages) && (crafts || !self.has(Upgrade));
        match (self.named(List::Materials).len(), self.names(List::Upgrades)) {
            (1, false) if is_plain => self.about_a_material(crafts),
            (0, names_upgrades) if is_plain && crafts && self.has(What) => {
                let is_for_them =
                    self.says(&[Among(&[Upgrade, Crafted]), Among(&[For]), AN_UPGRADE]);
                if self.any(&[Should, Need]) {
                    (is_for_them || !names_upgrades).then_some(Intent::WhatToCraft)
                } else {
                    (self.has(Can) && !names_upgrades).then_some(Intent::Craftable)
                }
            }
            _ => None,
        }
    }

    fn about_a_material(&self, crafts: bool) -> Option<Intent> {
        let is_ingredient = self.says(&[Among(&[From, With, Use]), A_MATERIAL])
            || self.says(&[A_MATERIAL, Among(&[Use])])
            || self.says(&[A_MATERIAL, Among(&[Need]), Among(&[For])])
            || self.says(&[Among(&[Recipe]), Among(&[Need]), A_MATERIAL]);
        let is_product = self.says(&[Among(&[Upgrade]), A_MATERIAL])
            || self.says(&[A_MATERIAL, Among(&[Crafted, Recipe])])
            || self.says(&[Among(&[Recipe]), Among(&[For]), A_MATERIAL])
            || self.says(&[Among(&[Recipe]), A_MATERIAL]);
        let is_counted = self.says(&[Among(&[Many, Count]), A_MATERIAL])
            || self.says(&[Among(&[Many, Count]), Among(&[More]), A_MATERIAL]);
        if is_counted {
            // In `How many ore can I craft with?` the ore is not what is made.
            let pays = self.has(With) && !self.any(&[Have, Materials]);
            (crafts && self.has(Can) && !pays).then_some(Intent::HowManyCrafts)
        } else if is_ingredient {
            // `What does an ingot use?` asks for its recipe, and is told from `What is an ingot used for?` by `for`.
            let is_clear = !self.says(&[A_MATERIAL, Among(&[Use])]) || self.any(&[For, To]);
            (self.has(What) && is_clear && !is_product).then_some(Intent::UsedFor)
        } else if !is_product || self.says(&[Among(&[Crafted]), Among(&[To])]) {
            None
        } else if self.any(&[How, What, Way, Recipe]) && !self.has(Have) {
            Some(Intent::HowToCraft)
        } else {
            (self.any(&[Can, Enough]) && !self.has(How)).then_some(Intent::CanCraft)
        }
    }
}
