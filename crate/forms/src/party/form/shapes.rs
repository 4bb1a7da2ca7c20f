//! Builds a control for any key of the format from its shape, so that the form covers every key.

use oddsmith_engine::battle::file::keys::{Key, Kind, Shape};
use oddsmith_engine::battle::file::{Node, Path, same};

use super::controls::with_hint;
use super::fresh::new_table;
use super::wording::{self, word_label};
use super::{Builder, all};
use crate::party::rewrite::typing::Takes;
use crate::party::{Edit, Part};

/// Returns the names of `keys`, except those in `left_out`.
pub(super) fn all_but(keys: &[Key], left_out: &[&str]) -> Vec<&'static str> {
    keys.iter().map(|key| key.name).filter(|name| !left_out.contains(name)).collect()
}

impl Builder<'_> {
    /// The parts for some of a table's keys.
    pub(super) fn keys(&self, table: &Path, keys: &'static [Key], names: &[&str]) -> Vec<Part> {
        let known = names.iter().filter_map(|name| keys.iter().find(|key| key.name == *name));
        let part = |key: &'static Key| {
            let path = table.key(key.name);
            let part = self.shaped(&path, &wording::label(&path), &key.shape);
            match key.name {
                "advantage" | "disadvantage" => part,
                "damage_steps" | "score" => part.styled("formula wide").hinted(key.help),
                _ => with_hint(part, key.help),
            }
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
        let paths: Vec<Path> = names.iter().map(|name| table.key(name)).collect();
        self.fold(table, label, &paths, &|| self.keys(table, keys, names))
    }

    fn shaped(&self, path: &Path, label: &str, shape: &'static Shape) -> Part {
        let default = wording::placeholder(path);
        match shape {
            Shape::Text => self.field(path, label, Takes::Words),
            Shape::Chance => self.field_of(path, label, Takes::Amount, true).or_else(default),
            Shape::Condition if matches!(path.last_key(), "when" | "unless") => {
                self.field(path, label, Takes::Amount).or_else(default)
            }
            Shape::Flag | Shape::Condition => self.yes_or_no(path, label),
            Shape::Word(words) => {
                let option = |(at, word): (usize, &&str)| {
                    self.word(path, word, &word_label(path.last_key(), word), at == 0)
                };
                // Only a status has a giver.
                let of_a_unit = path.start(1).is(&Path::section(Kind::Unit));
                let words = words.iter().filter(|word| !of_a_unit || **word != "giver");
                self.choice(path, label, words.enumerate().map(option).collect())
            }
            Shape::Id(kind) => {
                let options =
                    parts![self.word(path, "", "None", true), self.id_options(path, *kind)];
                match kind {
                    Kind::Type => {
                        group!("stack", self.or_new_type(path, label, options, "A new type…"))
                    }
                    _ => self.choice(path, label, options),
                }
            }
            Shape::Table(keys) => {
                let lacks_armor = path.last_key() == "attack_roll" && !self.has(Kind::Stat, "ac");
                let add = all([
                    if lacks_armor { Edit::GiveStatToAll("ac".into(), 12) } else { Edit::Nothing },
                    Edit::Set(path.clone(), new_table(path)),
                    Edit::Focus(path.key(keys[0].name).to_string()),
                ]);
                self.optional(path, add, &|| self.keys(path, keys, &all_but(keys, &[])))
            }
            Shape::TableAndStats(keys) => {
                let mut parts = vec![self.amounts(path, label, Kind::Stat, keys)];
                parts.extend(self.keys(path, keys, &all_but(keys, &[])));
                group!("fields wide", parts)
            }
            Shape::Named(kind, Shape::Table(keys)) => self.named_rows(path, *kind, keys),
            Shape::Named(kind, _) => self.amounts(path, label, *kind, &[]),
            Shape::List(_) if path.last_key() == "sequence" => self.sequence(path),
            Shape::List(Shape::Either([Shape::Id(Kind::Status), Shape::Table(keys)])) => {
                self.status_rows(path, keys)
            }
            Shape::List(entry) => self.chips(path, label, entry),
            Shape::Either([Shape::Amount, Shape::Table(_)]) => self.pool(path),
            Shape::Either([Shape::Amount, Shape::Named(..)]) if self.has_parts(path) => {
                self.damage_parts(path)
            }
            Shape::Either([Shape::Word(_), Shape::Table(keys)]) => self.luck(path, label, keys),
            Shape::Either([list @ Shape::List(_), named]) => self.shaped(
                path,
                label,
                if self.at(path).is_none_or(|node| node.is_table()) { named } else { list },
            ),
            _ => self.field(path, label, Takes::Amount).or_else(default),
        }
    }

    /// Builds a rule that is there or not: a button that adds it, or its fields and a button that removes it.
    pub(super) fn optional(&self, path: &Path, add: Edit, fields: &dyn Fn() -> Vec<Part>) -> Part {
        let title = wording::label(path);
        let (button, fields) = match self.at(path) {
            Some(_) => (self.remover(path, &format!("“{title}”")), fields()),
            None => (Part::button("add", "Add", add), Vec::new()),
        };
        let head = group!("entries", Part::words("caption", &title), button, self.purpose(path));
        // Among other fields, a box tells which are its own.
        let stands_alone = path.parent().parent().is(&Path::section(Kind::Action));
        let fields = group!(if stands_alone { "fields" } else { "fields boxed" }, fields);
        self.with_remarks(group!("block wide", head, fields).named(&title), path)
    }

    /// Says what a list or a table is for, while the file has none.
    pub(super) fn purpose(&self, path: &Path) -> Option<Part> {
        let words = wording::placeholder(path);
        (!words.is_empty() && self.at(path).is_none()).then(|| Part::words("hint", words))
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
            "knows" => "\"level >= 5\"",
            "fresh" => "true",
            "start" | "resist" | "rest" => "\"50%\"",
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
        let takes_hp = matches!(
            path.last_key(),
            "cost" | "regen" | "start" | "rest" | "restore" | "change" | "multiply"
        );
        let is_offered = |id: &&String| {
            (takes_hp || !same(id, "hp")) && !entries.iter().any(|entry| same(entry.key(), id))
        };
        let mut offers: Vec<Part> = self
            .offered(kind)
            .iter()
            .filter(is_offered)
            .map(|id| offer(id, Edit::Nothing))
            .collect();
        if path.last_key() == "cost" && !self.has(Kind::Stat, "mp") {
            offers.insert(0, offer("mp", Edit::GiveStatToAll("mp".into(), 20)));
        }
        offers.extend((kind == Kind::Item).then(|| self.prompt(kind, path, "New item")));
        self.with_remarks(
            group!("entries wide", rows, self.menu(path, "Add", offers)).named(label),
            path,
        )
    }
}
