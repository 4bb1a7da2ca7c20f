//! Writes a monster as a unit with its actions and statuses, in the words of a scenario file.

mod actions;
mod choices;
mod statuses;

pub(super) use choices::repeated;

use std::collections::BTreeSet;

use toml_edit::Value;

use super::Library;
use super::monster::{ABILITIES, Casting, Condition, Defence, Monster, Spell, Weight};
use super::traits::{Place, TRAITS};
use crate::battle::check::name_for;
use crate::battle::edit::names::{free_id, id_for};
use crate::battle::file::{Document, Path};

/// A table's keys with their values, as TOML.
type Keys = Vec<(String, String)>;

struct Writer<'a> {
    monster: &'a Monster,
    library: &'a Library,
    id: &'a str,
    /// The id of each of the monster's actions.
    action_ids: Vec<String>,
    taken_ids: BTreeSet<String>,
    /// Each with a comment, which may be empty.
    parts: Vec<(Place, String, String)>,
    /// The actions of which it picks what hurts most.
    attacks: Vec<String>,
    /// Each table of an action or a status.
    definitions: Vec<(String, Keys)>,
}

fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

fn list_of<T: AsRef<str>>(texts: impl IntoIterator<Item = T>) -> String {
    format!("[{}]", Vec::from_iter(texts.into_iter().map(|it| quoted(it.as_ref()))).join(", "))
}

/// The stat that is true of those who are immune to a condition, if any can be.
fn immunity(condition: Condition) -> Option<String> {
    let has_none =
        [Condition::Incapacitated, Condition::Swallowed, Condition::Weakened].contains(&condition);
    (!has_none).then(|| format!("immune_to_{}", condition.word()))
}

/// A file with the unit under `id`. The ids of its own actions begin with that.
pub fn monster(monster: &Monster, id: &str, library: &Library) -> Document {
    let (action_ids, taken_ids, parts, attacks, definitions) = Default::default();
    let mut writer =
        Writer { monster, library, id, action_ids, taken_ids, parts, attacks, definitions };
    writer.action_ids = monster.actions.iter().map(|action| writer.new_id(&action.name)).collect();
    writer.add_stats();
    monster.defences.iter().for_each(|defence| writer.add_defence(defence));
    writer.add_traits();
    monster.casting.iter().for_each(|casting| writer.add_spells(casting));
    (0..monster.actions.len()).for_each(|at| writer.define_action(at));
    writer.add_choices();
    Document::read(&writer.text()).unwrap_or_default()
}

impl Writer<'_> {
    fn new_id(&mut self, name: &str) -> String {
        let own = Some(id_for(name)).filter(|it| !it.is_empty()).unwrap_or("action".into());
        let wanted: String = format!("{}_{own}", self.id).chars().take(95).collect();
        let id = free_id(&|id| self.taken_ids.contains(id), &wanted);
        self.taken_ids.insert(id.clone());
        id
    }

    fn add(&mut self, place: Place, text: String) {
        self.parts.push((place, text, String::new()));
    }

    fn add_stats(&mut self) {
        let Monster { hp, ac, initiative, saves, kind, immune_to, .. } = self.monster;
        let mut stats =
            vec![format!("hp = {hp}"), format!("ac = {ac}"), format!("initiative = {initiative}")];
        stats.extend(self.monster.challenge.map(|challenge| format!("challenge = {challenge}")));
        stats.extend(
            ABILITIES.iter().zip(saves).map(|(ability, save)| format!("{ability}_save = {save}")),
        );
        let kind =
            ["humanoid", "undead", "construct"].contains(&kind.as_str()).then(|| kind.clone());
        let flags = kind.into_iter().chain(immune_to.iter().filter_map(|&it| immunity(it)));
        stats.extend(flags.map(|flag| format!("{flag} = true")));
        stats.into_iter().for_each(|stat| self.add(Place::Stat, stat));
    }

    fn add_defence(&mut self, Defence { types, factor, is_only_nonmagical }: &Defence) {
        let proviso = if *is_only_nonmagical {
            r#", action = "weapon", when = "!target.magic_weapon""#
        } else {
            ""
        };
        let types = list_of(types);
        self.add(
            Place::Modifier,
            format!(r#"{{ to = "damage_taken", type = {types}, multiply = {factor}{proviso} }}"#),
        );
    }

    fn add_traits(&mut self) {
        let mut seen = BTreeSet::new();
        for own in self.monster.traits.iter().filter(|own| seen.insert(own.name.to_lowercase())) {
            for &(place, text) in TRAITS.iter().filter(|it| it.id == own.id).flat_map(|it| it.adds)
            {
                let figures = (1..).zip(&own.figures);
                let text = figures.fold(text.into(), |text: String, (at, it)| {
                    text.replace(&format!("${at}"), it)
                });
                if !self.parts.iter().any(|known| known.1 == text) {
                    self.parts.push((place, text, own.name.clone()));
                }
            }
        }
    }

    fn add_spells(&mut self, casting: &Casting) {
        let played = Vec::from_iter(
            casting.spells.iter().filter(|it| self.library.spell(&it.name).is_some()),
        );
        if played.is_empty() {
            return;
        }
        let level = if casting.level > 0 {
            casting.level.into()
        } else {
            self.monster.challenge.unwrap_or(1.0)
        };
        let dice = 1 + [5.0, 11.0, 17.0].iter().filter(|&&from| level >= from).count();
        let Casting { dc, attack, modifier, .. } = casting;
        let stats = format!(
            "spell_dc = {dc}\nspell_attack = {attack}\nspell_modifier = {modifier}\ncantrip_dice = {dice}"
        );
        self.add(Place::Stat, stats);
        for (level, count) in (1..).zip(&casting.slots) {
            self.add(Place::Stat, format!("slots_{level} = {count}"));
        }
        let mut seen = BTreeSet::new();
        for spell in played.into_iter().filter(|spell| seen.insert(&spell.name)) {
            let Some((shared, id)) = self.define_spell(spell) else { continue };
            let Some(usage) = self.library.rules.at(&Path::of(&["casting", &shared])) else {
                self.attacks.push(id);
                continue;
            };
            for (key, place) in [("tactics", Place::Tactic), ("triggers", Place::Trigger)] {
                for line in usage.get(key).iter().flat_map(|lines| lines.one_or_more()) {
                    self.add(
                        place,
                        line.to_value().to_string().replace(&quoted(&shared), &quoted(&id)),
                    );
                }
            }
        }
    }

    /// Returns the ids of the library's action, and of the one that the monster uses. That is a copy if it takes no slot.
    fn define_spell(&mut self, spell: &Spell) -> Option<(String, String)> {
        let action = self.library.spell(&spell.name)?;
        let (shared, slot) =
            (action.key().to_owned(), action.get("slot").and_then(|slot| slot.number()));
        if !spell.is_innate || slot.is_none() && spell.uses.is_none() {
            return Some((shared.clone(), shared));
        }
        let level = slot.unwrap_or(0.0).max(spell.level.unwrap_or(0).into()).to_string();
        let entries =
            action.children().into_iter().filter(|entry| !["slot", "name"].contains(&entry.key()));
        let mut keys = vec![("name".into(), quoted(&name_for(&spell.name)))];
        keys.extend(spell.uses.map(|uses| ("uses".into(), uses.to_string())));
        keys.extend(entries.map(|entry| {
            (
                entry.key().into(),
                pattern!(r"\bslot\b").replace_all(&entry.to_value().to_string(), &level).into(),
            )
        }));
        let id = self.new_id(&shared);
        self.definitions.push((format!("actions.{}", quoted(&id)), keys));
        Some((shared, id))
    }

    fn lines(&self, key: &str, place: Place) -> String {
        let line = |(_, text, comment): &(Place, String, String)| match comment.as_str() {
            "" => format!("  {text},\n"),
            comment => format!("  {text},  # {comment}\n"),
        };
        let lines: String = self.parts.iter().filter(|part| part.0 == place).map(line).collect();
        if lines.is_empty() { lines } else { format!("{key} = [\n{lines}]\n") }
    }

    fn text(&self) -> String {
        let unit = format!("units.{}", quoted(self.id));
        let mut text = format!("[{unit}]\nname = {}\ncount = 1\n", quoted(&self.monster.name));
        text.extend(
            self.parts
                .iter()
                .filter(|part| part.0 == Place::Stat)
                .map(|part| part.1.clone() + "\n"),
        );
        text += &format!("actions = {}\n", list_of(&self.attacks));
        text += &(self.lines("tactics", Place::Tactic) + &self.lines("triggers", Place::Trigger));
        text += &format!("\n[{unit}.options]\ndying = {{ dies_after = 0 }}\n");
        if self.monster.legendary_actions > 0 {
            text += &format!("legendary_actions = {}\n", self.monster.legendary_actions);
        }
        text += &self.lines("modifiers", Place::Modifier);
        let (major, minor) = self
            .library
            .left_out(self.monster)
            .into_iter()
            .partition(|it| it.weight > Weight::Minor);
        for (key, list) in [("major", major), ("minor", minor)]
            .into_iter()
            .filter(|it: &(_, Vec<_>)| !it.1.is_empty())
        {
            text += &format!("left_out.{key} = {}\n", list_of(list.iter().map(|it| it.label())));
        }
        for (heading, keys) in &self.definitions {
            text += &format!("\n[{heading}]\n");
            text.extend(keys.iter().map(|(key, value)| format!("{key} = {value}\n")));
        }
        text
    }
}
