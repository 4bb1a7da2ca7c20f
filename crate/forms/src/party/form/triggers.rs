//! Triggers, as sentences. Each event has only the keys that mean something for it.

use oddsmith_engine::battle::file::keys::{self, Kind};
use oddsmith_engine::battle::file::{Path, same};

use super::Builder;
use super::changes::{Change, Written};
use super::conditions::Subject;
use super::lines::Line;
use super::wording::{spelled, uncapitalised, word_label};
use crate::party::rewrite::typing::Takes;
use crate::party::{Edit, Part};

/// Each event with its words, in which `{it}` and `{its}` stand for the unit that the trigger watches.
const EVENTS: [(&str, &str); keys::EVENTS.len()] = [
    ("hit", "When {it} is hit,"),
    ("hp_below", "When {its} HP falls under"),
    ("fall", "When {it} falls,"),
    ("round", "At the start of round"),
    ("round_end", "At the end of each round,"),
    ("battle_start", "At the start of the battle,"),
    ("turn_start", "At the start of {its} turn,"),
    ("turn_end", "At the end of {its} turn,"),
    ("targeted", "When {it} is targeted,"),
    ("failed_save", "When {it} fails a save,"),
    ("before_hit", "Before a hit hurts {it},"),
    ("before_dealing", "Before {it} deals damage,"),
    ("dealt", "After {it} deals damage,"),
    ("damaged", "After {it} takes damage,"),
    ("miss", "When {it} misses,"),
    ("dodge", "When a hit misses {it},"),
];

const CHANGES: [Change; 6] = [
    Change::new("multiply", "multiply the damage by", Written::Amount("0.5")),
    Change::new("add", "raise the damage by", Written::Amount("\"1d6\"")),
    Change::new("set", "set the damage to", Written::Amount("1")),
    Change::new("cancel", "cancel the hit", Written::Yes),
    Change::new("redirect", "take the hit itself", Written::Word("self")),
    Change::new("redirect", "turn the hit on the attacker", Written::Word("attacker")),
];

/// The keys that a trigger's sentence has no control for, unless one is its first change.
const RARE: [&str; 12] = [
    "chance",
    "times",
    "per",
    "whose",
    "while_fallen",
    "add",
    "multiply",
    "set",
    "cancel",
    "redirect",
    "type",
    "action",
];

/// Whether the event has an attacker and a victim.
pub(super) fn has_a_hit(event: &str) -> bool {
    !matches!(event, "round" | "round_end" | "battle_start" | "turn_start" | "turn_end")
}

fn fits(key: &str, event: &str) -> bool {
    match key {
        "share" => event == "hp_below",
        "round" | "every" => event == "round",
        "whose" => !matches!(event, "round" | "round_end" | "battle_start"),
        "type" | "action" => has_a_hit(event),
        "add" | "multiply" | "set" => matches!(event, "before_dealing" | "before_hit"),
        "cancel" => matches!(event, "targeted" | "failed_save" | "before_dealing" | "before_hit"),
        "redirect" => matches!(event, "targeted" | "before_hit"),
        _ => true,
    }
}

fn changes(event: &str) -> [Change; 6] {
    CHANGES.map(|change| match (change.key, event) {
        ("cancel", "failed_save") => Change { words: "pass the save", ..change },
        _ => change,
    })
}

/// The change that a trigger without an action starts with. `None` if the event needs an action.
fn usual_change(event: &str) -> Option<Change> {
    let usual = |it: &Change| fits(it.key, event) && (event != "before_dealing" || it.key == "add");
    CHANGES.into_iter().find(usual)
}

impl Builder<'_> {
    pub(super) fn trigger_menu(&self, list: &Path) -> Part {
        let offer = |label: &str, line: String| {
            Part::button("chip", label, self.new_line(list, line, "event"))
        };
        let using = |id: &String| {
            let line = format!("{{ event = \"hit\", use = {} }}", Edit::quoted(id));
            offer(&self.title(Kind::Action, id), line)
        };
        let changing = offer("Change a hit…", "{ event = \"before_hit\", multiply = 0.5 }".into());
        self.menu(
            list,
            "Add trigger",
            parts![self.offered(Kind::Action).iter().map(using), changing],
        )
    }

    pub(super) fn trigger(&self, path: &Path) -> Line {
        let event = self.word_at(&path.key("event"));
        let (changes, has) = (changes(&event), |key: &str| self.at(&path.key(key)).is_some());
        let (made, usual) = (self.changes_made(path, &changes), usual_change(&event));
        let mut sentence = self.event(path, &event, &made);
        if usual.is_some() || !made.is_empty() {
            let offered: Vec<Change> =
                changes.into_iter().filter(|it| fits(it.key, &event)).collect();
            let nothing = has("use").then_some("change nothing");
            sentence.extend(self.change_choice(path, &offered, made.first().copied(), nothing));
            sentence.push(Part::plain("and use"));
        } else {
            sentence.push(Part::plain("use"));
        }
        let no_action = usual.map(|usual| {
            let instead = made.is_empty().then(|| Edit::Set(path.key(usual.key), usual.toml()));
            let edits = parts![["use", "on"].map(|key| Edit::Remove(path.key(key))), instead];
            Part::option("no action", !has("use"), Edit::All(edits))
        });
        sentence.extend(self.action_and_aim(path, no_action));
        sentence.push(Part::plain("when"));
        sentence.extend(self.condition(&path.key("when"), Subject::Target));

        let per = word_label("per", self.text_at(&path.key("per")).unwrap_or("battle"));
        let times = self.shown(&path.key("times")).map(|times| match &*times {
            "1" => format!("once {}", uncapitalised(&per)),
            _ => format!("up to {times} times {}", uncapitalised(&per)),
        });
        let is_for_the_fallen =
            self.at(&path.key("while_fallen")).is_some_and(|it| it.flag() != Some(false));
        let notes = parts![
            made.iter().skip(1).map(|it| format!("and {}", self.change_in_words(path, it))),
            ["type", "action"].iter().filter_map(|key| self.filter_in_words(&path.key(key))),
            self.chance_in_words(path),
            times,
            is_for_the_fallen.then(|| "only while fallen".to_owned()),
        ];
        let is_offered = |key: &str| match key {
            "per" => has("times") || event == "hp_below",
            // A unit that falls loses its statuses.
            "while_fallen" => same(path.start(1).last_key(), "units"),
            _ => fits(key, &event),
        };
        let is_rare = |key: &&str| {
            made.first().is_none_or(|first| first.key != *key) && (is_offered(key) || has(key))
        };
        Line {
            sentence,
            notes,
            menu: None,
            keys: keys::TRIGGER,
            rare: RARE.into_iter().filter(is_rare).collect(),
        }
    }

    /// Sets the event, takes away what no longer fits, and adds what the trigger then lacks.
    fn change_event(&self, line: &Path, event: &str, made: &[Change]) -> Edit {
        let set = |key, value: String| Edit::Set(line.key(key), value);
        let unfit = keys::TRIGGER.iter().map(|key| key.name).filter(|key| !fits(key, event));
        let aims_at_a_hit = matches!(&*self.word_at(&line.key("on")), "attacker" | "victim");
        let unfit = unfit.chain((aims_at_a_hit && !has_a_hit(event)).then_some("on"));
        let setting = match event {
            "hp_below" => Some(set("share", "0.5".into())),
            "round" => Some(set("round", "1".into())),
            _ => None,
        };
        let is_idle =
            self.at(&line.key("use")).is_none() && !made.iter().any(|it| fits(it.key, event));
        let purpose = is_idle.then(|| match usual_change(event) {
            Some(change) => Some(set(change.key, change.toml())),
            None => self.ids(Kind::Action).first().map(|id| set("use", Edit::quoted(id))),
        });
        let present = unfit.map(|key| line.key(key)).filter(|path| self.at(path).is_some());
        Edit::All(parts![
            [set("event", Edit::quoted(event))],
            present.map(Edit::Remove),
            setting,
            purpose.flatten()
        ])
    }

    fn event(&self, line: &Path, event: &str, made: &[Change]) -> Vec<Part> {
        let (it, its) = match &*spelled(self.text_at(&line.key("whose")).unwrap_or("own")) {
            "ally" => ("it or an ally", "its or an ally’s"),
            "other_ally" => ("another ally", "another ally’s"),
            "foe" => ("a foe", "a foe’s"),
            "other" => ("anyone else", "anyone else’s"),
            _ => ("it", "its"),
        };
        let option = |(known, words): (&str, &str)| {
            let words = words.replace("{it}", it).replace("{its}", its);
            Part::option(&words, known == event, self.change_event(line, known, made))
        };
        let choice = self.choice(&line.key("event"), "Event", EVENTS.map(option).into());
        let mut parts = vec![choice.styled("bare")];
        let number =
            |key, label, takes| self.field(&line.key(key), label, takes).styled("bare short");
        match event {
            "hp_below" => {
                parts.push(number("share", "Percent", Takes::Percent).styled("bare short percent"))
            }
            "round" => parts.extend([
                number("round", "Round", Takes::Amount).or_else("–"),
                Part::plain("and every"),
                number("every", "Rounds between", Takes::Amount).or_else("–"),
                Part::plain("rounds,"),
            ]),
            _ => {}
        }
        parts
    }
}
