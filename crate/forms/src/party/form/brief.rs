//! The line under the title of a closed card.

use oddsmith_base::number::counted;
use oddsmith_engine::battle::file::keys::Kind;
use oddsmith_engine::battle::file::{Node, Path, same};
use oddsmith_engine::battle::words::{listed, stat_name};

use super::Builder;
use super::wording::{label, spelled, uncapitalised, word_label};
use crate::party::rewrite::typing::Takes;

/// How many of an action's or a status's keys its brief shows, besides those that are `TELLING`.
const MOST_KEYS: usize = 4;
const MOST_MODIFIERS: usize = 2;

/// The keys that make a thing work in another way than most.
const TELLING: [&str; 16] = [
    "absorb",
    "bars",
    "damage_steps",
    "dying",
    "ends",
    "ends_with",
    "flee",
    "forced",
    "lasts",
    "legendary_actions",
    "modifiers",
    "recharge",
    "sequence",
    "tags",
    "takes",
    "triggers",
];

fn is_telling(entry: &Node) -> bool {
    TELLING.iter().any(|key| same(key, entry.key()))
}

impl Builder<'_> {
    /// Summarises an action or a status.
    pub(super) fn brief(&self, thing: &Node) -> String {
        let (mut shown, mut others) = (Vec::new(), 0);
        for entry in thing.children().iter().filter(|entry| !same(entry.key(), "name")) {
            others += usize::from(!is_telling(entry));
            if others <= MOST_KEYS || is_telling(entry) {
                shown.push(self.in_brief(entry));
            }
        }
        shown.join(" · ")
    }

    /// What sets a unit apart, beyond its stats.
    pub(super) fn options_in_brief(&self, unit: &Path) -> Vec<String> {
        let options = self.at(&unit.key("options")).map(|it| it.children()).unwrap_or_default();
        let is_shown = |entry: &&Node| {
            is_telling(entry)
                || ["bonus_actions", "reactions"].iter().any(|key| same(key, entry.key()))
        };
        options.iter().filter(is_shown).map(|entry| self.in_brief(entry)).collect()
    }

    fn in_brief(&self, entry: &Node) -> String {
        let show = |node: &Node| Takes::Amount.show(node, self.editor.convention).replace('_', " ");
        let (path, label) = (&entry.path, label(&entry.path).to_lowercase());
        let (entries, text) = (entry.one_or_more(), entry.text().unwrap_or_default().trim());
        let amounts = |name: &dyn Fn(&str) -> String| {
            listed(entry.children().iter().map(|it| format!("{} {}", show(it), name(it.key()))))
        };
        match &*entry.key().to_lowercase() {
            "target" => show(entry),
            "cost" | "change" | "multiply" | "restore" | "drain" | "summon" if entry.is_table() => {
                format!("{label} {}", amounts(&stat_name))
            }
            "damage" if entry.is_table() => {
                format!("{label} {}", amounts(&|id| id.replace('_', " ")))
            }
            "takes" if spelled(text) == "free" => "free".into(),
            "takes" => format!("takes {}", uncapitalised(&word_label("takes", text))),
            "sequence" => {
                let titles = self.entry_titles(path);
                listed(titles.chunk_by(|one, next| one == next).map(|run| match run.len() {
                    1 => run[0].clone(),
                    times => format!("{} ×{times}", run[0]),
                }))
            }
            "for" => format!("for {}", listed(self.entry_titles(path))),
            "tags" => listed(self.texts(path)),
            "bars" => {
                format!("{label} {}", self.entry_titles(path).join(" or ").replace("Tag: ", "any "))
            }
            "modifiers" if entries.len() <= MOST_MODIFIERS => {
                listed(entries.iter().map(|it| self.modifier_in_brief(&it.path)))
            }
            key @ ("modifiers" | "triggers") => {
                counted(entries.len() as f64, key.trim_end_matches('s'))
            }
            "ends" => {
                let moment = |it: &Node| word_label("at", &self.word_at(&self.first_key(&it.path)));
                let verb = if entries.iter().any(|it| it.children().len() > 1) {
                    "may end"
                } else {
                    "ends"
                };
                format!("{verb} {}", listed(entries.iter().map(|it| uncapitalised(&moment(it)))))
            }
            "ends_with" => format!("{label} {}", self.title(Kind::Status, text)),
            "ticks_at" => format!("{label} {}", uncapitalised(&word_label("ticks_at", text))),
            "absorb" if !entry.is_table() => format!("absorbs {}", show(entry)),
            "damage_steps" => "own damage steps".into(),
            "flee" | "lasts" | "shared_roll" | "raises_dead" if entry.flag() == Some(true) => label,
            _ if entry.is_table() || entry.is_list() => label,
            _ => format!("{label} {}", show(entry)),
        }
    }
}
