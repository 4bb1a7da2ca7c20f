//! The cards of statuses.

use oddsmith_engine::battle::file::Path;
use oddsmith_engine::battle::file::keys::{self, Kind};

use super::Builder;
use super::fresh::NEW_STATUS;
use super::lines::Line;
use super::shapes::all_but;
use super::wording::word_label;
use crate::party::{Edit, Part};

const COMMON: [&str; 7] =
    ["duration", "damage", "heal", "lose_turn", "guard", "change", "multiply"];
/// These keys are a status's whole point where it has them, so they are folded away only while they are absent.
const BLOCKS: [&str; 2] = ["absorb", "forced"];
const LINES: [&str; 3] = ["modifiers", "triggers", "ends"];

impl Builder<'_> {
    pub(super) fn statuses(&self) -> Part {
        let advice = "A status lasts: poison, a buff, a stun or a guard. An action gives it.";
        self.definitions(
            Kind::Status,
            advice,
            &|id, path| self.status(id, path),
            &[("Add status", "status_1", NEW_STATUS)],
        )
    }

    fn status(&self, id: &str, path: &Path) -> Vec<Part> {
        let trial = self.trial(path, &|_| true, &|_| u64::MAX);
        let is_set = |key: &&str| !self.entries(&path.key(key)).is_empty();
        let (blocks, no_blocks): (Vec<_>, Vec<_>) = BLOCKS.into_iter().partition(is_set);
        let (lines, no_lines): (Vec<_>, Vec<_>) = LINES.into_iter().partition(is_set);
        let menus = |lists: &[&str]| {
            let menu = |&key: &&str| match key {
                "modifiers" => self.modifier_menu(&path.key(key)),
                "triggers" => self.trigger_menu(&path.key(key)),
                _ => self.ending_menu(&path.key(key)),
            };
            group!("tools wide", lists.iter().map(menu))
        };
        let apart = [&COMMON[..], &BLOCKS, &LINES, &["name", "bars"]].concat();
        let mut rare = [all_but(keys::STATUS, &apart), vec!["bars"], no_blocks].concat();
        rare.retain(|key| *key != "type" || is_set(key) || is_set(&"damage"));
        let folded: Vec<Path> = rare.iter().map(|key| path.key(key)).collect();
        let inside = || parts![menus(&no_lines), self.keys(path, keys::STATUS, &rare)];
        parts![
            group!(
                "fields",
                self.name_field(Kind::Status, id),
                self.keys(path, keys::STATUS, &COMMON)
            ),
            trial,
            group!("fields", self.keys(path, keys::STATUS, &blocks)),
            self.headed_lines(&path.key("modifiers"), "modifier", Self::modifier),
            self.headed_lines(&path.key("triggers"), "trigger", Self::trigger),
            self.headed_lines(&path.key("ends"), "ending", Self::ending),
            menus(&lines),
            self.fold(path, "More", &folded, &inside),
        ]
    }

    fn ending_menu(&self, list: &Path) -> Part {
        let offer = |moment: &&str| {
            Part::button(
                "chip",
                &word_label("at", moment),
                self.new_line(list, Edit::quoted(moment), "at"),
            )
        };
        self.menu(list, "Add ending", keys::END_MOMENTS.iter().map(offer).collect())
    }

    fn ending(&self, path: &Path) -> Line {
        let at = self.first_key(path);
        let option = |moment: &&str| self.word(&at, moment, &word_label("at", moment), false);
        let choice = self.choice(&at, "Moment", keys::END_MOMENTS.iter().map(option).collect());
        let choice = choice.with_id(self.id(&path.key("at"), "")).styled("bare");
        let save = self.at(&path.key("save")).map(|save| {
            let outcome = if self.word_at(&at) == "damage" { "fails" } else { "passes" };
            let dc = self.shown(&save.path.key("dc")).map(|dc| format!(" against DC {dc}"));
            format!("if its bearer {outcome} a save{}", dc.unwrap_or_default())
        });
        let when = self.shown(&path.key("when")).map(|when| format!("if {when}"));
        Line {
            sentence: vec![choice, Part::plain("the status ends")],
            notes: parts![when, self.chance_in_words(path), save],
            menu: None,
            keys: keys::ENDING,
            rare: vec!["chance", "when", "save"],
        }
    }
}
