//! Builds a control for any key of the format from its shape, so that the form covers every key.

use oddsmith_engine::battle::check::name_for;
use oddsmith_engine::battle::file::keys::{Key, Kind, Shape};
use oddsmith_engine::battle::file::{Node, Path, same};

use super::{Builder, all};
use crate::party::rewrite::typing::Takes;
use crate::party::{Edit, Part};

/// Keys that need their own wording: the key, its label, and the placeholder that shows its default.
const WORDING: [(&str, &str, &str); 35] = [
    ("actions", "Fallback attacks", ""),
    ("actions_per_turn", "Actions in a turn", "1"),
    ("add_status", "Gives a status", ""),
    ("against", "Against", "ac"),
    ("attack_roll", "d20 attack roll", ""),
    ("bonus", "Bonus", "0"),
    ("cards", "Cards in a deck", "fitted"),
    ("chance", "Chance", "100%"),
    ("change", "Adds to stats", ""),
    ("count", "How many", "1"),
    ("crit_chance", "Critical chance", "0%"),
    ("crit_multiplier", "Critical multiplier", "2"),
    ("crit_on", "Critical on", "20"),
    ("cure", "Cures", ""),
    ("dc", "DC", ""),
    ("drain", "Drains", ""),
    ("duration", "Turns", ""),
    ("heal", "Healing", ""),
    ("hit_chance", "Hit chance", "100%"),
    ("hits", "Hits", "1"),
    ("lose_turn", "Chance to lose the turn", "0%"),
    ("max_stacks", "Most stacks", "1"),
    ("min_damage", "Least damage", "0"),
    ("multiply", "Multiplies stats", ""),
    ("regen", "Regenerates", ""),
    ("resist", "Resists", ""),
    ("restore", "Restores", ""),
    ("round_limit", "Round limit", "1000"),
    ("save", "Saving throw", ""),
    ("slot", "Spell slot", ""),
    ("stacks", "Stacks", "1"),
    ("start", "Starts with", ""),
    ("summon", "Summons", ""),
    ("uses", "Uses in a battle", "no limit"),
    ("with", "Rolled with", "0"),
];

pub(super) fn label(key: &str) -> String {
    WORDING
        .iter()
        .find(|known| known.0 == key)
        .map_or_else(|| name_for(key), |known| known.1.into())
}

/// Returns the names of `keys`, except those in `left_out`.
pub(super) fn all_but(keys: &[Key], left_out: &[&str]) -> Vec<&'static str> {
    keys.iter().map(|key| key.name).filter(|name| !left_out.contains(name)).collect()
}

impl Builder<'_> {
    /// The parts for some of a table's keys.
    pub(super) fn keys(&self, table: &Path, keys: &'static [Key], names: &[&str]) -> Vec<Part> {
        let known = names.iter().filter_map(|name| keys.iter().find(|key| key.name == *name));
        let part = |key: &'static Key| {
            self.shaped(&table.key(key.name), &label(key.name), &key.shape).hinted(key.help)
        };
        known.map(part).collect()
    }

    /// The same, folded away.
    pub(super) fn rare_keys(
        &self,
        table: &Path,
        label: &str,
        keys: &'static [Key],
        names: &[&str],
    ) -> Part {
        self.fold(table, label, names, &|| self.keys(table, keys, names))
    }

    fn shaped(&self, path: &Path, label: &str, shape: &'static Shape) -> Part {
        let default =
            WORDING.iter().find(|known| known.0 == path.last_key()).map_or("", |known| known.2);
        match shape {
            Shape::Text => self.field(path, label, Takes::Words),
            Shape::Chance => self.field_of(path, label, Takes::Amount, true).or_else(default),
            Shape::Flag | Shape::Condition => self.yes_or_no(path, label),
            Shape::Word(words) => {
                let option =
                    |(at, word): (usize, &&str)| self.word(path, word, &name_for(word), at == 0);
                self.choice(path, label, words.iter().enumerate().map(option).collect())
            }
            Shape::Id(kind) => {
                let none = self.word(path, "", "None", true);
                self.choice(path, label, [vec![none], self.id_options(path, *kind)].concat())
            }
            Shape::Table(keys) => self.with_remarks(
                group!("fields wide", self.keys(path, keys, &all_but(keys, &[]))),
                path,
            ),
            Shape::TableAndStats(keys) => {
                let mut parts = vec![self.amounts(path, label, Kind::Stat, keys)];
                parts.extend(self.keys(path, keys, &all_but(keys, &[])));
                group!("fields wide", parts)
            }
            Shape::Named(kind, _) => self.amounts(path, label, *kind, &[]),
            Shape::List(Shape::Id(kind)) => self.chips(path, label, *kind),
            Shape::Either([Shape::Word(_), Shape::Table(keys)]) => self.luck(path, label, keys),
            Shape::Either([list @ Shape::List(_), named]) => self.shaped(
                path,
                label,
                if self.at(path).is_none_or(|node| node.is_table()) { named } else { list },
            ),
            _ => self.field(path, label, Takes::Amount).or_else(default),
        }
    }

    /// Builds an editable table with a number for each chosen stat, status, item or unit.
    pub(super) fn amounts(&self, path: &Path, label: &str, kind: Kind, but: &[Key]) -> Part {
        let mut entries = self.at(path).map(|node| node.children()).unwrap_or_default();
        entries.retain(|entry| !but.iter().any(|key| same(key.name, entry.key())));
        let row = |entry: &Node| {
            let title = self.title(kind, entry.key());
            let field = self.field_of(&entry.path, &title, Takes::Entry, kind == Kind::Status);
            group!("row", field, self.remover(&entry.path, &title))
        };
        let rows = parts![Part::words("caption", label), entries.iter().map(row)];
        let default = match path.last_key() {
            _ if kind == Kind::Type => "2",
            "multiply" => "1.5",
            "start" | "resist" => "\"50%\"",
            "cost" | "restore" | "drain" | "change" => "5",
            _ => "1",
        };
        let offer = |id: &str, first: Edit| {
            let edit = all([
                first,
                Edit::Set(path.key(id), default.into()),
                Edit::Focus(path.key(id).to_string()),
            ]);
            Part::button("chip", &self.title(kind, id), edit)
        };
        let takes_hp = matches!(path.last_key(), "cost" | "regen" | "start");
        let is_offered = |id: &&String| {
            (takes_hp || !same(id, "hp")) && !entries.iter().any(|entry| same(entry.key(), id))
        };
        let mut offers: Vec<Part> =
            self.ids(kind).iter().filter(is_offered).map(|id| offer(id, Edit::Nothing)).collect();
        if path.last_key() == "cost" && !self.has(Kind::Stat, "mp") {
            offers.insert(0, offer("mp", Edit::GiveStatToAll("mp".into(), 20)));
        }
        offers.extend((kind == Kind::Item).then(|| self.prompt(kind, path, "New item")));
        self.with_remarks(
            group!("entries wide", rows, self.menu(path, "Add", offers)).named(label),
            path,
        )
    }

    /// Builds an editable list of actions, statuses or units.
    fn chips(&self, path: &Path, label: &str, kind: Kind) -> Part {
        let entries = self.entries(path);
        let chip = |entry: &Node| {
            let title = self.title(kind, entry.text().unwrap_or_default());
            group!("token", Part::plain(&title), self.remover(&entry.path, &title))
        };
        let mut ids = self.ids(kind);
        ids.extend((path.last_key() == "cure").then(|| "all".into()));
        ids.retain(|id| {
            !entries.iter().any(|entry| entry.text().is_some_and(|listed| same(listed, id)))
        });
        let offer = |id: &String| {
            Part::button("chip", &self.title(kind, id), Edit::append(path.clone(), id))
        };
        let menu = self.menu(path, "Add", ids.iter().map(offer).collect());
        let parts = parts![Part::words("caption", label), entries.iter().map(chip), menu];
        self.with_remarks(group!("entries wide", parts).named(label), path)
    }
}
