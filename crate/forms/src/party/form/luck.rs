//! A luck model with its settings, which the file may hold as a word or as a table.

use oddsmith_base::choice::Choice;
use oddsmith_base::luck::Model;
use oddsmith_engine::battle::file::Path;
use oddsmith_engine::battle::file::keys::{self, Key};

use super::Builder;
use crate::party::Part;

impl Builder<'_> {
    /// Returns the model named at `path`. `None` if it is inherited from the rules.
    fn model_at(&self, path: &Path) -> Option<Model> {
        Model::read(self.text_at(path).or(self.text_at(&path.key("model")))?).ok()
    }

    pub(super) fn luck(&self, path: &Path, label: &str, table: &'static [Key]) -> Part {
        let is_table = self.at(path).is_some_and(|node| node.is_table());
        let (word, is_rules) = (
            if is_table { path.key("model") } else { path.clone() },
            table.len() > keys::LUCK.len(),
        );
        let mut options: Vec<Part> = Model::options()
            .into_iter()
            .map(|(id, name)| self.word(&word, id, name, false))
            .collect();
        match is_rules {
            true => options[0].is_on |= self.at(&word).is_none(),
            false => options.insert(
                0,
                self.word(
                    &word,
                    "",
                    if keys::ROLLS.contains(&path.last_key()) {
                        "The same"
                    } else {
                        "As in the rules"
                    },
                    true,
                ),
            ),
        }
        let label = match path.last_key() {
            kind if keys::ROLLS.contains(&kind) => format!("{label} rolls"),
            _ => label.into(),
        };
        let choice = self.choice(&word, &label, options);

        let kinds = if is_rules { &keys::ROLLS[..] } else { &[] };
        let uses = |model| {
            kinds
                .iter()
                .map(|kind| path.key(kind))
                .chain([path.clone()])
                .any(|at| self.model_at(&at) == Some(model))
        };
        let settings = [
            ("cards", uses(Model::Deck)),
            ("event", uses(Model::Rising)),
            ("from_zero", uses(Model::Rising)),
            ("start", uses(Model::Deck) || uses(Model::Rising)),
        ];
        // A kind of roll shows only the settings that the file gives it, since it inherits the others.
        let is_kind = path.parent().last_key().eq_ignore_ascii_case("luck");
        let shown = settings
            .iter()
            .filter(|(key, matters)| (*matters && !is_kind) || self.at(&path.key(key)).is_some());
        let names: Vec<&str> =
            shown.map(|setting| setting.0).chain(kinds.iter().copied()).collect();
        let settings = self.keys(path, table, &names);
        self.with_remarks(group!("contents", choice, settings), path)
    }
}
