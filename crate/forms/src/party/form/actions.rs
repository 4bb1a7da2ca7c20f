//! The cards of actions.

use oddsmith_engine::battle::file::keys::{self, Kind};
use oddsmith_engine::battle::file::{Path, same};

use super::fresh::NEW_HEAL;
use super::shapes::all_but;
use super::{Builder, all};
use crate::party::{Edit, Part};

/// The keys of the card itself, which do not go into its fold.
const COMMON: [&str; 12] = [
    "name",
    "target",
    "count",
    "repeats",
    "damage",
    "hit_chance",
    "heal",
    "uses",
    "cost",
    "add_status",
    "attack_roll",
    "save",
];

/// The rare keys in groups. Any other goes into a last group.
const WHEN_USED: [&str; 11] = [
    "when",
    "takes",
    "takes_count",
    "priority",
    "speed",
    "cooldown",
    "recharge",
    "slot",
    "item",
    "tags",
    "sequence",
];
const HITS: [&str; 10] = [
    "type",
    "row",
    "hits",
    "crit_chance",
    "crit_multiplier",
    "variance",
    "lifesteal",
    "shared_roll",
    "damage_steps",
    "luck",
];

const TARGETS: [&str; 10] = [
    "One foe",
    "One ally, or itself",
    "Another ally",
    "Itself",
    "All foes",
    "All allies",
    "Everyone",
    "Random foes",
    "Random allies",
    "Swaps with the bench",
];

impl Builder<'_> {
    pub(super) fn actions(&self) -> Part {
        let advice = "An amount is a number, dice such as 2d6 + 3, or a formula such as attack * 2 - target.defense.";
        let attack = self.new_attack(None);
        let sequence = self.new_sequence();
        let mut new = vec![("Add attack", "strike", &*attack), ("Add heal", "heal", NEW_HEAL)];
        new.extend(sequence.as_deref().map(|toml| ("Add sequence", "multiattack", toml)));
        self.definitions(Kind::Action, advice, &|id, path| self.action(id, path), &new)
    }

    fn action(&self, id: &str, path: &Path) -> Vec<Part> {
        let found = self.scenario().and_then(|it| {
            Some((it, it.actions.iter().position(|action| same(&action.title.id, id))?))
        });
        let knows = |fighter| {
            found.is_some_and(|(scenario, at)| scenario.known_actions(fighter).contains(&at))
        };
        let trial = self.trial(path, &knows, &|user| {
            found.map_or(0, |(scenario, at)| scenario.reach(user, scenario.actions[at].whom))
        });

        let target = path.key("target");
        let option = |(at, word): (usize, &&str)| {
            let mut option = self.word(&target, word, TARGETS[at], at == 0);
            let count = match (word.starts_with("random"), self.at(&path.key("count"))) {
                (true, None) => Edit::Set(path.key("count"), "2".into()),
                (true, _) => Edit::Nothing,
                (false, _) => all(["count", "repeats"].map(|key| Edit::Remove(path.key(key)))),
            };
            option.edit = all([option.edit, count]);
            option
        };
        // A sequence has no target or effect of its own.
        let is_sequence = self.at(&path.key("sequence")).is_some();
        let mut top = vec![self.name_field(Kind::Action, id)];
        if !is_sequence || self.at(&target).is_some() {
            let options = keys::TARGETS.iter().enumerate().map(option).collect();
            top.push(self.choice(&target, "Target", options));
        }
        if self.text_at(&target).is_some_and(|target| target.starts_with("random"))
            || self.at(&path.key("count")).is_some()
        {
            top.extend(self.keys(path, keys::ACTION, &["count", "repeats"]));
        }
        let shown = |names: &[&'static str]| {
            let is_shown = |name: &&str| {
                !is_sequence
                    || matches!(*name, "uses" | "cost" | "sequence")
                    || self.at(&path.key(name)).is_some()
                    || self.is_typed_in(&path.key(name))
            };
            self.keys(
                path,
                keys::ACTION,
                &names.iter().copied().filter(is_shown).collect::<Vec<_>>(),
            )
        };
        let has_one_amount = !is_sequence && !self.has_parts(&path.key("damage"));
        let sequence = is_sequence.then(|| shown(&["sequence"]));
        parts![
            group!("fields", top, sequence.into_iter().flatten()),
            group!(
                if has_one_amount { "fields amounts" } else { "fields" },
                shown(&["damage", "hit_chance", "heal", "uses"])
            ),
            trial,
            group!("fields", shown(&["cost"])),
            shown(&["add_status", "attack_roll", "save"]),
            self.rare_action_keys(path, is_sequence),
        ]
    }

    fn rare_action_keys(&self, path: &Path, is_sequence: bool) -> Part {
        let has = |key: &str| self.at(&path.key(key)).is_some() || self.is_typed_in(&path.key(key));
        let of_any_action = [&WHEN_USED[..], &["name", "uses", "cost"]].concat();
        let is_offered = |key: &&str| match *key {
            "sequence" => {
                !is_sequence && !all_but(keys::ACTION, &of_any_action).into_iter().any(has)
            }
            _ if has(key) => true,
            "takes_count" => has("takes"),
            "raises_dead" => has("revive"),
            _ => !is_sequence || WHEN_USED.contains(key),
        };
        let others = all_but(keys::ACTION, &[&COMMON[..], &WHEN_USED, &HITS].concat());
        let [used, hits, others] = [&WHEN_USED[..], &HITS, &others]
            .map(|names| names.iter().copied().filter(is_offered).collect::<Vec<_>>());
        let under = |title: &str, names: &[&str]| {
            let title = (!names.is_empty()).then(|| Part::words("subhead wide", title));
            parts![title, self.keys(path, keys::ACTION, names)]
        };
        let damage = path.key("damage");
        let inside = || {
            let split =
                (!is_sequence && !self.has_parts(&damage)).then(|| self.damage_parts(&damage));
            parts![
                under("Its hits", &hits),
                split,
                under("Using it", &used),
                under("Other effects", &others)
            ]
        };
        let folded: Vec<Path> =
            [&hits, &used, &others].into_iter().flatten().map(|key| path.key(key)).collect();
        self.fold(path, "More", &folded, &inside)
    }
}
