//! Damage types: choosing and declaring one, damage in typed parts, and pools that absorb damage.

use oddsmith_engine::battle::file::keys::{self, Kind};
use oddsmith_engine::battle::file::{Node, Path, same};

use super::{Builder, all, wording};
use crate::party::rewrite::typing::Takes;
use crate::party::{Edit, Part};

const NEW_POOL: &str = "10";

impl Builder<'_> {
    /// Asks for the name of a new type, which is then used at `place`.
    pub(super) fn type_prompt(&self, place: &Path) -> Part {
        self.prompt_for(place, "New type", Edit::NewType(place.clone()))
    }

    /// Builds a choice among `options` and a type that is yet to be named, and the prompt for that name.
    pub(super) fn or_new_type(
        &self,
        path: &Path,
        label: &str,
        mut options: Vec<Part>,
        words: &str,
    ) -> Vec<Part> {
        let key = self.id(path, "#new");
        let is_asking = self.is_open(&key);
        let closing = |mut part: Part| {
            part.edit = all([Edit::Open(key.clone(), false), part.edit]);
            part.is_on &= !is_asking;
            part
        };
        options = options.into_iter().map(closing).collect();
        let ask = all([Edit::Open(key.clone(), true), Edit::Focus(format!("{path}#new_name"))]);
        options.push(Part::option(words, is_asking, ask));
        let prompt =
            is_asking.then(|| closing(self.type_prompt(path)).with_id(self.id(path, "#new_name")));
        parts![self.choice(path, label, options), prompt]
    }

    /// Whether the action's damage is shown as parts. A table that is being typed stays in its field.
    pub(super) fn has_parts(&self, damage: &Path) -> bool {
        self.at(damage).is_some_and(|node| node.is_table()) && !self.is_typed_in(damage)
    }

    /// Offers each type that the damage has no part of.
    fn part_menu(&self, damage: &Path) -> Part {
        let offer = |id: &String| {
            let edit = Edit::UseType(damage.clone(), id.clone());
            Part::button("chip", &self.title(Kind::Type, id), edit)
        };
        let mut ids = self.ids(Kind::Type).to_vec();
        ids.retain(|id| self.at(&damage.key(id)).is_none());
        self.menu(damage, "Add", parts![ids.iter().map(offer), self.type_prompt(damage)])
    }

    /// An amount for each type. For damage that is one amount, it has only the menu that splits it.
    pub(super) fn damage_parts(&self, damage: &Path) -> Part {
        let row = |part: &Node| {
            let title = self.title(Kind::Type, part.key());
            let field = self.field(&part.path, &title, Takes::Entry);
            group!("row step", field, self.remover(&part.path, &title))
        };
        let parts = self.at(damage).filter(|_| self.has_parts(damage)).map(|node| node.children());
        let title = "Damage by type";
        let head = group!("entries", Part::words("caption", title), self.part_menu(damage));
        let block = group!("block wide", head, parts.iter().flatten().map(row));
        self.with_remarks(block.named(title), damage)
    }

    /// A pool that takes damage before HP does.
    pub(super) fn pool(&self, path: &Path) -> Part {
        let fields = || {
            let (amount, resource) = (self.first_key(path), path.key("resource"));
            let has_resource = self.at(&resource).is_some();
            let own =
                all([Edit::Set(amount.clone(), NEW_POOL.into()), Edit::Remove(resource.clone())]);
            let option = |stat: &String| {
                let mut option = self.word(&resource, stat, &self.title(Kind::Stat, stat), false);
                option.edit = all([option.edit, Edit::Remove(path.key("amount"))]);
                option
            };
            let stats = self.stats.iter().filter(|stat| !same(stat, "hp"));
            let options =
                parts![Part::option("A pool of its own", !has_resource, own), stats.map(option)];
            let amount = (!has_resource || self.at(&amount).is_some())
                .then(|| self.field(&amount, &wording::label(&path.key("amount")), Takes::Entry));
            parts![
                amount,
                self.choice(&resource, "Taken from", options),
                self.keys(path, keys::POOL, &["type"])
            ]
        };
        let add = all([Edit::Set(path.clone(), NEW_POOL.into()), Edit::Focus(path.to_string())]);
        self.optional(path, add, &fields)
    }
}
