//! Modifiers, as sentences: `Damage taken of Fire is multiplied by 0.5`.

use oddsmith_engine::battle::file::keys::{self, Kind};
use oddsmith_engine::battle::file::{Path, same};

use super::changes::{Change, Written};
use super::conditions::Subject;
use super::lines::Line;
use super::wording::{spelled, uncapitalised, word_label};
use super::{Builder, all};
use crate::party::{Edit, Part};

const CHANGES: [Change; 6] = [
    Change::new("multiply", "is multiplied by", Written::Amount("0.5")),
    Change::new("add", "is raised by", Written::Amount("2")),
    Change::new("set", "becomes", Written::Amount("1")),
    Change::new("advantage", "has advantage", Written::Yes),
    Change::new("disadvantage", "has disadvantage", Written::Yes),
    Change::new("crit_on", "is critical from", Written::Amount("19")),
];

/// The keys that only some quantities have a use for.
const SPECIFIC: [&str; 8] =
    ["add", "multiply", "set", "advantage", "disadvantage", "crit_on", "type", "action"];

fn fits(key: &str, quantity: &str) -> bool {
    let is_d20 = matches!(quantity, "attack_roll" | "attack_against" | "save");
    match key {
        "advantage" | "disadvantage" => is_d20,
        "crit_on" => is_d20 && quantity != "save",
        "multiply" | "set" => !is_d20,
        "type" | "action" => !quantity.ends_with("targeting"),
        _ => true,
    }
}

/// Returns the key and the TOML of the change that a new modifier of this quantity makes.
fn usual_change(quantity: &str) -> (&'static str, &'static str) {
    match quantity {
        "damage_taken" => ("multiply", "0.5"),
        _ if fits("multiply", quantity) => ("multiply", "1.5"),
        _ => ("add", "2"),
    }
}

impl Builder<'_> {
    pub(super) fn modifier_menu(&self, list: &Path) -> Part {
        let offer = |quantity: &&str| {
            let (key, amount) = usual_change(quantity);
            let line = format!("{{ to = \"{quantity}\", {key} = {amount} }}");
            Part::button("chip", &word_label("to", quantity), self.new_line(list, line, key))
        };
        self.menu(list, "Add modifier", keys::QUANTITIES.iter().map(offer).collect())
    }

    pub(super) fn modifier(&self, path: &Path) -> Line {
        let quantities: Vec<String> =
            self.texts(&path.key("to")).into_iter().map(spelled).collect();
        let is_fit = |key: &str| quantities.iter().all(|quantity| fits(key, quantity));
        let offered: Vec<Change> = CHANGES.into_iter().filter(|it| is_fit(it.key)).collect();
        let made = self.changes_made(path, &CHANGES);
        let types = path.key("type");
        let has_type_choice = quantities.iter().all(|it| it.starts_with("damage"));
        let sentence = parts![
            self.quantity_choice(path, &made),
            if has_type_choice { self.type_filter(&types) } else { Vec::new() },
            self.change_choice(path, &offered, made.first().copied(), None),
            self.condition(&path.key("when"), Subject::Bearer),
        ];
        let notes = parts![
            made.iter().skip(1).map(|it| format!("and {}", self.change_in_words(path, it))),
            self.filter_in_words(&types).filter(|_| !has_type_choice),
            self.filter_in_words(&path.key("action")),
        ];
        let is_rare = |key: &&str| {
            made.first().is_none_or(|first| first.key != *key)
                && (is_fit(key) || self.at(&path.key(key)).is_some())
        };
        let rare = SPECIFIC.into_iter().filter(is_rare).chain(["to"]).collect();
        Line { sentence, notes, menu: None, keys: keys::MODIFIER, rare }
    }

    /// Returns the quantities that have a use for all of a modifier's keys.
    pub(super) fn fitting_quantities(&self, modifier: &Path) -> Vec<String> {
        let is_fit = |quantity: &&str| {
            SPECIFIC.iter().all(|key| fits(key, quantity) || self.at(&modifier.key(key)).is_none())
        };
        keys::QUANTITIES.into_iter().filter(is_fit).map(String::from).collect()
    }

    /// Choosing a quantity removes the keys that it has no use for.
    fn quantity_choice(&self, modifier: &Path, made: &[Change]) -> Part {
        let (path, listed) = (modifier.key("to"), self.texts(&modifier.key("to")));
        let option = |quantity: &&str| {
            let unfit = SPECIFIC.iter().filter(|key| !fits(key, quantity));
            let (key, amount) = usual_change(quantity);
            let edits = parts![
                [Edit::Set(path.clone(), Edit::quoted(quantity))],
                unfit.map(|key| Edit::Remove(modifier.key(key))),
                (!made.iter().any(|it| fits(it.key, quantity)))
                    .then(|| Edit::Set(modifier.key(key), amount.into())),
            ];
            let is_on = matches!(listed[..], [only] if spelled(only) == *quantity);
            Part::option(&word_label("to", quantity), is_on, Edit::All(edits))
        };
        let several =
            (listed.len() > 1).then(|| Part::option(&self.quantities(modifier), true, all([])));
        let options = parts![several, keys::QUANTITIES.iter().map(option)];
        self.choice(&path, "What it changes", options).styled("bare")
    }

    /// `Its attack roll or its saving throw`.
    fn quantities(&self, modifier: &Path) -> String {
        let titles = self.entry_titles(&modifier.key("to")).into_iter();
        titles.reduce(|one, next| format!("{one} or {}", uncapitalised(&next))).unwrap_or_default()
    }

    fn type_filter(&self, path: &Path) -> Vec<Part> {
        let listed = self.texts(path);
        let option = |id: &String| {
            let is_on = matches!(listed[..], [only] if same(only, id));
            let words = format!("of {}", self.title(Kind::Type, id));
            Part::option(&words, is_on, Edit::Set(path.clone(), Edit::quoted(id)))
        };
        let several = (listed.len() > 1).then(|| {
            Part::option(&format!("of {}", self.entry_titles(path).join(" or ")), true, all([]))
        });
        let any = Part::option("of any type", listed.is_empty(), Edit::Remove(path.clone()));
        let options = parts![any, several, self.ids(Kind::Type).iter().map(option)];
        let mut parts = self.or_new_type(path, "Type", options, "of a new type…");
        parts[0].class = "bare";
        parts
    }

    /// `fire damage taken ×0.5`, for the head of a card.
    pub(super) fn modifier_in_brief(&self, path: &Path) -> String {
        let change = |change: &Change| match (change.key, self.shown(&path.key(change.key))) {
            ("multiply", Some(amount)) => format!("×{amount}"),
            ("add", Some(amount)) if amount.starts_with('-') => amount,
            ("add", Some(amount)) => format!("+{amount}"),
            ("crit_on", Some(face)) => format!("critical from {face}"),
            ("set", _) => "changed".into(),
            _ => format!("with {}", change.key),
        };
        let types = self.entry_titles(&path.key("type")).join(" or ").to_lowercase();
        let quantities: Vec<String> = (self.texts(&path.key("to")).iter())
            .map(|quantity| {
                spelled(quantity).replace("attack_against", "attack against it").replace('_', " ")
            })
            .collect();
        let changes: Vec<String> = self.changes_made(path, &CHANGES).iter().map(change).collect();
        format!("{types} {} {}", quantities.join(" and "), changes.join(" ")).trim().into()
    }
}
