//! The form for balance checks: what is expected of the fight.

use oddsmith_engine::battle::file::keys::Kind;
use oddsmith_engine::battle::file::{Node, Path, keys};

use super::{Builder, all};
use crate::party::rewrite::typing::Takes;
use crate::party::{Edit, Part};

const FIGURES: [&str; keys::FIGURES.len()] = [
    "Side A wins",
    "Side B wins",
    "Draws",
    "Any of side A falls",
    "Any of side B falls",
    "Any of side A dies",
    "Any of side B dies",
    "Side A flees",
    "Side B flees",
    "A wipe or any death",
    "Mean rounds",
    "HP cost to side A",
    "Resource cost to side A",
    "Items used by side A",
];

impl Builder<'_> {
    fn is_about_journey(&self, check: &Path) -> bool {
        self.editor.has_journey() && self.at(&check.key("encounter")).is_none()
    }

    /// The encounter and the level that a check is about, where there is a choice.
    fn checked_fight(&self, check: &Path) -> Vec<Part> {
        let [encounter, level] = ["encounter", "level"].map(|key| check.key(key));
        let is_shown = |path: &Path| {
            self.has_encounters() || self.at(path).is_some() || self.is_typed_in(path)
        };
        let usual = if self.editor.has_journey() { "The journey" } else { "The first encounter" };
        let choice = is_shown(&encounter).then(|| {
            let options = parts![
                self.word(&encounter, "", usual, true),
                self.id_options(&encounter, Kind::Encounter)
            ];
            self.choice(&encounter, "About", options)
        });
        let takes_a_level = !self.is_about_journey(check) || self.at(&level).is_some();
        let field = (is_shown(&level) && takes_a_level)
            .then(|| self.field(&level, "Party level", Takes::Amount).or_else("its own"));
        parts![choice, field]
    }

    pub(super) fn checks(&self) -> Part {
        let list = Path::of(&["checks"]);
        let variants = &self.editor.variant_names;
        let card = |(at, node): (usize, &Node)| {
            let (title, [variant, figure]) =
                (format!("Check {}", at + 1), ["variant", "figure"].map(|key| node.path.key(key)));
            let fights = variants.iter().map(|name| self.word(&variant, name, name, false));
            let figures = keys::FIGURES
                .iter()
                .zip(FIGURES)
                .map(|(word, label)| match *word {
                    "win" if self.is_about_journey(&node.path) => (word, "Side A gets through"),
                    _ => (word, label),
                })
                .map(|(word, label)| self.word(&figure, word, label, *word == "win"));
            let fields = parts![
                self.choice(
                    &variant,
                    "Of",
                    parts![self.word(&variant, "", "The base", true), fights],
                ),
                self.checked_fight(&node.path),
                self.choice(&figure, "Figure", figures.collect()),
                self.field_of(&node.path.key("min"), "At least", Takes::Amount, true),
                self.field_of(&node.path.key("max"), "At most", Takes::Amount, true),
            ];
            let name = self
                .field(&node.path.key("name"), "Name", Takes::Words)
                .or_else(&title)
                .styled("bare title");
            let parts = vec![
                group!("row", name, self.remover(&node.path, &title)),
                group!("fields", fields),
            ];
            self.with_remarks(group!("card plain", parts).named(&title), &node.path)
        };
        let cards: Vec<Part> = self.entries(&list).iter().enumerate().map(card).collect();
        let add = all([
            Edit::Insert(list.clone(), usize::MAX, "{ min = \"40%\", max = \"60%\" }".into()),
            Edit::Focus(list.index(cards.len()).key("min").to_string()),
        ]);
        let advice = "A check says what you expect of the base or a variant. It is run after each edit, and by oddsmith check.";
        let parts = vec![
            Part::heading("Balance checks"),
            Part::words("advice", advice),
            group!("cards", cards),
            group!("tools", Part::button("add", "Add check", add)),
        ];
        self.with_remarks(group!("section", parts), &list)
    }
}
