//! After any edits of the base, each variant makes its own changes and no other.
//!
//! The oracle is a model in which every unit, action and line has a number for life, so it never has to work out which
//! line is which. It says what a variant must hold and what must be above what, and does not compute a merge.

use std::collections::{BTreeMap, BTreeSet};

use oddsmith_base::number::Convention::Point;
use oddsmith_engine::battle::file::Path;
use oddsmith_engine::battle::file::keys::Kind;
use oddsmith_forms::party::{Edit, Editor, Work};
use proptest::prelude::*;

use crate::random::seeded;

type Id = usize;
/// The sides, the stat that all units have, and a unit of each side that stays so that the fight can be run.
const SIDES: [Id; 2] = [0, 1];
const STAT: Id = 2;
const ANCHORS: [Id; 2] = [3, 4];

const START: &str = r#"
[sides]
a = { units = ["n3", "n5"] }
b = { units = ["n4", "n6"] }

[actions]
n7 = { damage = "n2" }
n8 = { damage = "n2" }
n9 = { damage = "n2" }

[units]
n3 = { hp = 10, n2 = 1, actions = [], tactics = [{ use = "n7" }, { use = "n8" }, { use = "n7" }] }
n4 = { hp = 10, n2 = 1, actions = [] }
n5 = { hp = 10, n2 = 1, actions = [], tactics = [{ use = "n9" }, { use = "n7" }] }
n6 = { hp = 10, n2 = 1, actions = [], tactics = [{ use = "n8" }] }
"#;

/// Who has it, and its key. The value of `use` is an action's number.
type Fact = (Id, &'static str);

#[derive(Clone, Default)]
struct Fight {
    /// A side's units and a unit's lines.
    lists: BTreeMap<Id, Vec<Id>>,
    actions: Vec<Id>,
    facts: BTreeMap<Fact, usize>,
}

impl Fight {
    fn start() -> Fight {
        let lists: [&[Id]; 7] = [&[3, 5], &[4, 6], &[], &[10, 11, 12], &[], &[13, 14], &[15]];
        let lists = lists.iter().map(|list| list.to_vec()).enumerate().filter(|it| it.0 != STAT);
        let uses = (10..).zip([7, 8, 7, 9, 7, 8]).map(|(line, action)| ((line, "use"), action));
        let stats = (3..7).flat_map(|unit| [((unit, "hp"), 10), ((unit, "stat"), 1)]);
        Fight { lists: lists.collect(), actions: vec![7, 8, 9], facts: uses.chain(stats).collect() }
    }

    fn has(&self, id: Id) -> bool {
        self.actions.contains(&id) || self.lists.values().flatten().any(|&known| known == id)
    }

    fn is_above(&self, (upper, lower): (Id, Id)) -> Option<bool> {
        let place = |list: &[Id], id| list.iter().position(|&known| known == id);
        self.lists.values().find_map(|list| Some(place(list, upper)? < place(list, lower)?))
    }

    fn pairs(&self) -> Vec<(Id, Id)> {
        let of = |list: &Vec<Id>| -> Vec<_> {
            (0..list.len())
                .flat_map(|at| (0..at).map(move |upper| (list[upper], list[at])))
                .collect()
        };
        self.lists.values().flat_map(of).collect()
    }

    /// With the lines that use it, or that it has.
    fn remove(&mut self, id: Id) {
        let users = self.facts.iter().filter(|(fact, action)| fact.1 == "use" && **action == id);
        let users: Vec<Id> = users.map(|(fact, _)| fact.0).collect();
        let lines = self.lists.remove(&id).unwrap_or_default();
        self.lists.values_mut().chain([&mut self.actions]).for_each(|it| it.retain(|&it| it != id));
        self.facts.retain(|fact, _| fact.0 != id);
        users.into_iter().chain(lines).for_each(|line| self.remove(line));
    }
}

/// What the user meant by a variant.
#[derive(Default)]
struct Intent {
    removed: BTreeSet<Id>,
    /// Each with its list.
    added: Vec<(Id, Id)>,
    /// `None` for one that it does without.
    facts: BTreeMap<Fact, Option<usize>>,
    /// Pairs that it has put the other way round, and what its own entries are above.
    above: Vec<(Id, Id)>,
    /// All its pairs, as long as the base has moved nothing.
    undisturbed: Vec<(Id, Id)>,
    has_reordered: bool,
}

impl Intent {
    fn between(base: &Fight, own: &Fight) -> Intent {
        let entries = |fight: &Fight| -> Vec<(Id, Id)> {
            fight
                .lists
                .iter()
                .flat_map(|(&list, ids)| ids.iter().map(move |&id| (list, id)))
                .collect()
        };
        let in_base = entries(base).into_iter().map(|entry| entry.1).chain(base.actions.clone());
        let differs = |fact: &&Fact| own.has(fact.0) && base.facts.get(fact) != own.facts.get(fact);
        let is_reversed = |&pair: &(Id, Id)| base.is_above(pair) == Some(false);
        Intent {
            removed: in_base.filter(|&id| !own.has(id)).collect(),
            added: entries(own).into_iter().filter(|entry| !base.has(entry.1)).collect(),
            facts: (base.facts.keys().chain(own.facts.keys()).filter(differs))
                .map(|fact| (*fact, own.facts.get(fact).copied()))
                .collect(),
            above: own
                .pairs()
                .into_iter()
                .filter(|it| !base.has(it.0) || is_reversed(it))
                .collect(),
            undisturbed: own.pairs(),
            has_reordered: own.pairs().iter().any(is_reversed),
        }
    }

    /// With its lists in no particular order.
    fn on(&self, base: &Fight) -> Fight {
        let mut fight = base.clone();
        for &(_, unit) in self.added.iter().filter(|entry| SIDES.contains(&entry.0)) {
            fight.lists.insert(unit, Vec::new());
        }
        for (list, id) in &self.added {
            fight.lists.get_mut(list).into_iter().for_each(|list| list.push(*id));
        }
        for (&fact, &value) in &self.facts {
            match value {
                Some(value) => _ = fight.facts.insert(fact, value),
                None => _ = fight.facts.remove(&fact),
            }
        }
        self.removed.iter().for_each(|&id| fight.remove(id));
        fight
    }

    /// The documented ways in which an edit of the base bears on what a variant means.
    fn see(&mut self, old: &Fight, new: &Fight) {
        // A line that the variant gave another action is its own once the base's is gone.
        let shown = self.on(old);
        for (&unit, lines) in &shown.lists {
            for &line in lines.iter().filter(|&&line| old.has(line) && !new.has(line)) {
                if shown.facts.get(&(line, "use")) != old.facts.get(&(line, "use")) {
                    self.added.push((unit, line));
                    let facts = shown.facts.iter().filter(|(fact, _)| fact.0 == line);
                    self.facts.extend(facts.map(|(fact, value)| (*fact, Some(*value))));
                    self.above.retain(|pair| pair.1 != line);
                }
            }
        }
        // A line goes for good with its action.
        self.removed.extend(old.actions.iter().filter(|&&action| !new.has(action)));
        let shown = self.on(new);
        let units = shown.lists.keys().filter(|list| !SIDES.contains(list));
        let lines = units.filter_map(|unit| new.lists.get(unit)).flatten();
        self.removed.extend(lines.filter(|&&line| !shown.has(line)));
        // The base may come to leave out a key, or to have an order, just as the variant does.
        self.facts.retain(|fact, value| value.is_some() || new.facts.contains_key(fact));
        self.above.retain(|&pair| new.is_above(pair) != Some(true));

        let has_moved =
            |side| old.lists[side].iter().filter(move |&id| !new.lists[side].contains(id));
        for &unit in SIDES.iter().flat_map(has_moved) {
            for pairs in [&mut self.above, &mut self.undisturbed] {
                pairs.retain(|pair| pair.0 != unit && pair.1 != unit);
            }
        }
        if old.pairs().iter().any(|&pair| new.is_above(pair) == Some(false)) {
            self.undisturbed.clear();
        }
    }
}

/// Makes each edit in the editor and in the model.
struct Author {
    editor: Editor,
    /// Of those that have been renamed.
    names: BTreeMap<Id, String>,
    last: Id,
}

/// What to do, and what to.
type Choice = [usize; 4];

fn path(text: &str) -> Path {
    Path::read(text).expect("a path")
}

impl Author {
    fn name(&self, id: Id) -> String {
        self.names.get(&id).cloned().unwrap_or(format!("n{id}"))
    }

    fn fresh(&mut self) -> Id {
        self.last += 1;
        self.last
    }

    /// The key and the value of a fact, in TOML.
    fn written(&self, key: &str, value: usize) -> (String, String) {
        match key {
            "use" => (key.into(), format!("\"{}\"", self.name(value))),
            "when" => (key.into(), format!("\"target.hp > {value}\"")),
            "chance" => (key.into(), format!("0.{value}")),
            "stat" => (self.name(STAT), value.to_string()),
            _ => (key.into(), value.to_string()),
        }
    }

    /// `None` where the fight has nothing to do that to.
    fn edit(
        &mut self,
        fight: &mut Fight,
        [kind, who, which, what]: Choice,
        is_base: bool,
    ) -> Option<()> {
        let pick = |from: &[Id], at: usize| from.get(at % from.len().max(1)).copied();
        let side = who % 2;
        let unit = pick(&fight.lists[&side], who / 2)?;
        let (roster, owner) =
            (format!("sides.{}.units", ["a", "b"][side]), format!("units.{}", self.name(unit)));
        let seat = fight.lists[&side].iter().position(|&it| it == unit)?;
        let (lines, tactics) = (fight.lists[&unit].clone(), format!("{owner}.tactics"));
        let (at, action) = (which % lines.len().max(1), pick(&fight.actions, what)?);
        let is_free = !ANCHORS.contains(&unit);
        let edit = match kind {
            0..=4 => {
                let keys = ["use", "when", "chance", "start.hp", ["hp", "stat"][which % 2]];
                let (key, line) = (keys[kind], format!("{tactics}[{at}]"));
                let (id, place) = if kind < 3 { (*lines.get(at)?, line) } else { (unit, owner) };
                let value = if key == "use" { action } else { what % 3 + usize::from(kind == 4) };
                let value = if key == "hp" { 9 + value } else { value };
                let (spelled, text) = self.written(key, value);
                if value == 0 {
                    fight.facts.remove(&(id, key));
                    Edit::Remove(path(&format!("{place}.{spelled}")))
                } else {
                    fight.facts.insert((id, key), value);
                    Edit::Set(path(&format!("{place}.{spelled}")), text)
                }
            }
            5 | 6 => {
                let (line, at) = (self.fresh(), which % (lines.len() + 1));
                (lines.len() < 6).then_some(())?;
                fight.lists.get_mut(&unit)?.insert(at, line);
                fight.facts.insert((line, "use"), action);
                Edit::Insert(path(&tactics), at, format!("{{ use = \"{}\" }}", self.name(action)))
            }
            7 => {
                fight.remove(*lines.get(at)?);
                Edit::Remove(path(&format!("{tactics}[{at}]")))
            }
            8 | 9 => {
                let (list, place) = if kind == 8 { (unit, tactics) } else { (side, roster) };
                let list = fight.lists.get_mut(&list)?;
                let at = which.checked_rem(list.len().checked_sub(1)?)?;
                list.swap(at, at + 1);
                Edit::Swap(path(&place), at, at + 1)
            }
            10 => {
                let (new, stat) = (self.fresh(), self.name(STAT));
                fight.lists.get_mut(&side)?.insert(seat + which % 2, new);
                fight.lists.insert(new, Vec::new());
                fight.facts.extend([((new, "hp"), 10), ((new, "stat"), 1)]);
                let toml = format!("[new]\nhp = 10\n{stat} = 1\nactions = []");
                Edit::All(vec![
                    Edit::Define(Kind::Unit, self.name(new), toml),
                    Edit::Insert(path(&roster), seat + which % 2, format!("\"n{new}\"")),
                ])
            }
            11 if is_free => {
                fight.remove(unit);
                match is_base {
                    true => Edit::Delete(Kind::Unit, self.name(unit)),
                    false => Edit::Remove(path(&format!("{roster}[{seat}]"))),
                }
            }
            12 if action != 7 => {
                fight.remove(action);
                Edit::Delete(Kind::Action, self.name(action))
            }
            13 if is_base && is_free => {
                fight.lists.get_mut(&side)?.remove(seat);
                fight.lists.get_mut(&(1 - side))?.push(unit);
                let other = path(&format!("sides.{}.units", ["b", "a"][side]));
                Edit::All(vec![
                    Edit::Remove(path(&format!("{roster}[{seat}]"))),
                    Edit::Insert(other, usize::MAX, format!("\"{}\"", self.name(unit))),
                ])
            }
            14 if is_base => {
                let (id, edit) = match which % 3 {
                    0 => (unit, Edit::Name(Kind::Unit, self.name(unit))),
                    1 => (action, Edit::Name(Kind::Action, self.name(action))),
                    _ => (STAT, Edit::Id(Kind::Stat, self.name(STAT))),
                };
                let name = format!("Renamed{}", self.fresh());
                self.editor.type_in("name", &edit, &name);
                self.editor.finish_typing();
                self.names.insert(id, name.to_lowercase());
                Edit::Nothing
            }
            _ => return None,
        };
        self.editor.press(&edit, "");
        Some(())
    }

    /// The scenario as the named variant has it, or else the base.
    fn shown(&self, name: &str) -> (toml::Value, bool) {
        let parse = |text: &str| toml::from_str::<toml::Value>(text).expect("TOML");
        let whole = parse(&self.editor.work().text);
        let variants = whole.get("variants").and_then(toml::Value::as_array);
        let variant =
            variants.into_iter().flatten().position(|it| it["name"].as_str() == Some(name));
        let link = Editor::new(Work { variant, ..self.editor.work().clone() }, Point).shown_link();
        (parse(&Work::from_link(&link).expect("a scenario").text), variant.is_some())
    }

    fn says(&self, found: &toml::Value, fight: &Fight, id: Id) -> bool {
        let facts = fight.facts.iter().filter(|(fact, _)| fact.0 == id);
        let facts = facts.map(|(fact, &value)| self.written(fact.1, value));
        let text: String = facts.map(|(key, value)| format!("{key} = {value}\n")).collect();
        let mut found = found.as_table().expect("a table").clone();
        found.retain(|key, value| {
            !["actions", "tactics"].contains(&key)
                && value.as_table().is_none_or(|it| !it.is_empty())
        });
        found == toml::from_str(&text).expect("TOML")
    }

    fn check(&self, found: &toml::Value, fight: &Fight, above: &[(Id, Id)]) -> Result<(), String> {
        for (&list, ids) in &fight.lists {
            let (holder, key) = match list {
                0 | 1 => (&found["sides"][["a", "b"][list]], "units"),
                unit => (found["units"].get(self.name(unit)).ok_or("A unit is gone.")?, "tactics"),
            };
            let entries =
                holder.get(key).and_then(toml::Value::as_array).cloned().unwrap_or_default();
            let is = |entry: &toml::Value, id: Id| match entry.as_str() {
                Some(name) => name == self.name(id),
                None => self.says(entry, fight, id),
            };
            if !(can_be(&entries, ids, above, &is)
                && (key == "units" || self.says(holder, fight, list)))
            {
                return Err(format!(
                    "{holder} should have {ids:?} with {:?}, above {above:?}",
                    fight.facts
                ));
            }
        }
        let actions = found["actions"].as_table().expect("actions").keys().cloned();
        let wanted = fight.actions.iter().map(|&action| self.name(action));
        actions.eq(wanted).then_some(()).ok_or("The actions differ.".into())
    }
}

/// Whether the entries are the ids, in some order that keeps every pair.
fn can_be(
    entries: &[toml::Value],
    ids: &[Id],
    above: &[(Id, Id)],
    is: &dyn Fn(&toml::Value, Id) -> bool,
) -> bool {
    let Some((first, rest)) = entries.split_first() else { return ids.is_empty() };
    ids.iter().any(|&id| {
        let others: Vec<Id> = ids.iter().copied().filter(|&other| other != id).collect();
        !others.iter().any(|&other| above.contains(&(other, id)))
            && is(first, id)
            && can_be(rest, &others, above, is)
    })
}

fn choices(most: usize) -> impl Strategy<Value = Vec<Choice>> {
    // Most fall on the first side, so that edits meet.
    let who = prop_oneof![2 => (0..2_usize).prop_map(|at| 2 * at), 1 => 0..8_usize];
    let choice = (0..15_usize, who, 0..60_usize, 0..6_usize).prop_map(Choice::from);
    prop::collection::vec(choice, 1..most)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn after_any_edits_of_the_base_each_variant_makes_its_own_changes_and_no_other(
        variants in [choices(8), choices(4)],
        edits in choices(12),
    ) {
        let editor = Editor::new(Work::of(START), Point);
        let (mut author, mut base) = (Author { editor, names: BTreeMap::new(), last: 15 }, Fight::start());
        let mut intents = Vec::new();
        for (at, choices) in variants.into_iter().enumerate() {
            let (name, mut own) = (format!("V{at}"), base.clone());
            let made = Edit::Insert(path("variants"), at, format!("{{ name = \"{name}\" }}"));
            author.editor.press(&made, "");
            author.editor.press(&Edit::SelectVariant(Some(at)), "");
            choices.into_iter().for_each(|choice| _ = author.edit(&mut own, choice, false));
            author.editor.press(&Edit::SelectVariant(None), "");
            intents.push((name, Intent::between(&base, &own)));
        }
        for choice in edits {
            let old = base.clone();
            author.edit(&mut base, choice, true);
            for (name, intent) in &mut intents {
                intent.see(&old, &base);
                let mut above = [&intent.above[..], &intent.undisturbed].concat();
                above.extend(base.pairs().into_iter().filter(|_| !intent.has_reordered));
                // A variant may go only if nothing of it is left, and the base then passes for it.
                let (shown, exists) = author.shown(name);
                let verdict = author.check(&shown, &intent.on(&base), &above);
                prop_assert!(verdict.is_ok(), "{name}: {verdict:?}\n{}", author.editor.work().text);
                if !exists {
                    *intent = Intent::default();
                }
            }
        }
        let mut request = author.editor.work().request(Point, 0);
        request.runs = 1;
        request.set.push("rules.round_limit=1".into());
        prop_assert_eq!(request.run().err().map(|problems| problems.to_string()), None);
    }
}
