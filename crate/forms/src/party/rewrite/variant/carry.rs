//! Rebases a variant's changes from the old base onto the edited base.

use oddsmith_base::Side;
use oddsmith_engine::battle::edit::names::{is_a_roster, rosters_of};
use oddsmith_engine::battle::file::Path;
use oddsmith_engine::battle::file::keys::{Kind, Shape};
use toml_edit::Value;

use super::changes::{Change, Entry, Version, What, are_alike, is_a_group, is_an_entity};

struct Versions<'a> {
    old: &'a Version<'a>,
    new: &'a Version<'a>,
    /// The variant as applied to the old base.
    variant: &'a Version<'a>,
}

/// A change is lost when the unit, the line or the other thing that it is about is gone.
struct Lost;

/// Returns the changes against the new base, and whether any was lost.
pub(super) fn carry(
    mut changes: Vec<Change>,
    old: &Version,
    new: &Version,
    variant: &Version,
) -> (Vec<Change>, bool) {
    let versions = Versions { old, new, variant };
    versions.keep_replaced_lines(&mut changes);
    let absent = versions.absent_units();
    if !absent.is_empty() {
        versions.rosters().iter().for_each(|roster| _ = versions.entries_of(&mut changes, roster));
    }
    let (mut carried, mut has_lost) = (versions.stats_for_new_units(), false);
    for change in changes {
        match versions.carry(change, &absent) {
            Ok(change) => carried.extend(change),
            Err(Lost) => has_lost = true,
        }
    }
    (carried, has_lost)
}

/// Whether setting `path` could give a unit a stat that it lacks in the base. New units may need that stat too.
pub(super) fn may_give_a_stat(path: &Path, base: &Version) -> bool {
    let stat = path.start(3);
    path.start(1).is(&Path::section(Kind::Unit))
        && (path.parts().count() < 3
            || matches!(stat.shape(), Some(Shape::Stat)) && base.at(&stat).is_none())
}

fn has(list: &[Value], wanted: &Value) -> bool {
    list.iter().any(|entry| are_alike(entry, wanted))
}

impl Versions<'_> {
    /// The lists of units that the base has changed, on the sides that every version has.
    fn rosters(&self) -> Vec<Path> {
        let section = Path::section(Kind::Encounter);
        let encounters =
            self.new.at(&section).and_then(Value::as_inline_table).into_iter().flatten();
        let sides =
            Side::BOTH.map(Path::side).into_iter().chain(encounters.map(|(id, _)| section.key(id)));
        let is_kept =
            |side: &Path| [self.old, self.new, self.variant].iter().all(|it| it.at(side).is_some());
        let has_changed = |list: &Path| match (self.old.at(list), self.new.at(list)) {
            (Some(old), Some(new)) => !are_alike(old, new),
            (old, new) => old.is_some() || new.is_some(),
        };
        sides.filter(is_kept).flat_map(|side| rosters_of(&side)).filter(has_changed).collect()
    }

    /// Returns the variant's entries of a list, first adding a change for that list if there is none.
    fn entries_of<'c>(
        &self,
        changes: &'c mut Vec<Change>,
        list: &Path,
    ) -> Option<&'c mut Vec<Entry>> {
        if !changes.iter().any(|change| change.path.is(list)) {
            let entries = (0..self.old.entries(list).len()).map(Entry::Base).collect();
            changes.push(Change { path: list.clone(), what: What::List(entries) });
        }
        match &mut changes.iter_mut().find(|change| change.path.is(list))?.what {
            What::List(entries) => Some(entries),
            _ => None,
        }
    }

    /// If the base removes a line whose action or status the variant had replaced, the variant keeps that line.
    fn keep_replaced_lines(&self, changes: &mut Vec<Change>) {
        let replaced = |change: &Change| {
            let (list, at) = change.path.line()?;
            let is_replaced =
                ["use", "status"].iter().any(|key| change.path.is(&list.index(at).key(key)));
            let line = self.variant.counterpart(&list.index(at))?;
            let is_its_own = self.old.at(&change.path).zip(self.variant.counterpart(&change.path));
            (is_replaced
                && is_its_own.is_some_and(|(old, own)| !are_alike(old, own))
                && self.new.find(&change.path).is_none())
            .then(|| (list, at, line.clone()))
        };
        for (list, at, line) in changes.iter().filter_map(replaced).collect::<Vec<_>>() {
            changes.retain(|change| !list.index(at).holds(&change.path.to_string()));
            for entry in self.entries_of(changes, &list).into_iter().flatten() {
                if matches!(entry, Entry::Base(was) if *was == at) {
                    *entry = Entry::Own(line.clone());
                }
            }
        }
    }

    /// Returns the units that the base has just removed from a list and that the variant had already left out of it.
    /// They stay out of whichever list the base moves them to.
    fn absent_units(&self) -> Vec<Value> {
        let absent = |roster: Path| {
            let (new, own) = (self.new.entries(&roster), self.variant.entries(&roster));
            let old = self.old.entries(&roster);
            old.into_iter().filter(move |id| !has(&new, id) && !has(&own, id))
        };
        self.rosters().into_iter().flat_map(absent).collect()
    }

    /// A stat that the variant gives to every unit, as a turn order by speed does, goes to the base's new units too.
    fn stats_for_new_units(&self) -> Vec<Change> {
        let keys = |version: &Version, path: &Path| -> Vec<Path> {
            let table = version.at(path).and_then(Value::as_inline_table);
            table.into_iter().flatten().map(|(key, _)| path.key(key)).collect()
        };
        let [old, mut added] = [self.old, self.new].map(|it| keys(it, &Path::section(Kind::Unit)));
        added.retain(|unit| self.old.at(unit).is_none());
        let mut changes = Vec::new();
        for given in old.last().map(|unit| keys(self.variant, unit)).unwrap_or_default() {
            let stat = given.last_key();
            let is_given = |unit: &Path| {
                self.old.at(&unit.key(stat)).is_none() && self.variant.at(&unit.key(stat)).is_some()
            };
            let is_a_stat = matches!(given.shape(), Some(Shape::Stat));
            if let Some(value) =
                self.variant.at(&given).filter(|_| is_a_stat && old.iter().all(is_given))
            {
                let lacking = added.iter().map(|unit| unit.key(stat));
                let lacking = lacking.filter(|path| self.new.at(path).is_none());
                changes.extend(lacking.map(|path| Change { path, what: What::Set(value.clone()) }));
            }
        }
        changes
    }

    /// Rebases one change. `None` if the base now makes the change itself.
    fn carry(
        &self,
        Change { path, what }: Change,
        absent: &[Value],
    ) -> Result<Option<Change>, Lost> {
        for outer in (1..path.parts().count()).map(|depth| path.start(depth)) {
            let (Some(old), place) = (self.old.at(&outer), self.new.find(&outer).ok_or(Lost)?)
            else {
                break;
            };
            match (old, self.new.at(&place)) {
                (_, None) if is_an_entity(&outer) => return Err(Lost),
                (_, None) if is_a_group(&outer) => {}
                _ if outer.holds_lines() => {}
                (Value::InlineTable(_), Some(Value::InlineTable(_))) => {}
                (Value::Array(old), Some(Value::Array(new))) if old.len() == new.len() => {}
                // The base has another kind of value there, such as one action in place of several with weights.
                _ => {
                    let own = self.variant.counterpart(&outer).ok_or(Lost)?;
                    return Ok(Some(Change { path: place, what: What::Set(own.clone()) }));
                }
            }
        }
        let place = self.new.find(&path).ok_or(Lost)?;
        let what = match what {
            What::Unset if self.new.at(&place).is_none() => return Ok(None),
            What::List(entries) => What::List(self.merge(&path, &entries, absent)),
            what => what,
        };
        Ok(Some(Change { path: place, what }))
    }

    /// Merges the new base's entries, less those that the variant removed, with the variant's own.
    fn merge(&self, list: &Path, entries: &[Entry], absent: &[Value]) -> Vec<Entry> {
        let (origins, new) = (self.new.origins(self.old, list), self.new.entries(list));
        let rank = |at: usize| {
            entries
                .iter()
                .position(|it| matches!(it, Entry::Base(was) if origins[at] == Some(*was)))
        };
        let ranks: Vec<Option<usize>> = (0..origins.len()).map(rank).collect();
        let is_left_out = |id: &Value| {
            let is_own = |entry: &Entry| matches!(entry, Entry::Own(own) if are_alike(own, id));
            list.holds_ids() && entries.iter().any(is_own) || is_a_roster(list) && has(absent, id)
        };
        let stays =
            |&at: &usize| ranks[at].is_some() || origins[at].is_none() && !is_left_out(&new[at]);

        // Entries that the variant swapped stay swapped. All others follow the base's order.
        let overtakes = |one: usize, other: usize| {
            ranks[one].is_some() && origins[one] > origins[other] && ranks[one] < ranks[other]
        };
        let (mut waiting, mut order): (Vec<usize>, _) =
            ((0..origins.len()).filter(stays).collect(), Vec::new());
        while let Some(next) =
            waiting.iter().position(|&at| !waiting.iter().any(|&other| overtakes(other, at)))
        {
            order.push(waiting.remove(next));
        }

        // An entry that the variant added stays above the entries that it was above, so that a tactic is still reached.
        // It also goes above the base's new entries there, unless it is last and has no condition.
        let mut merged: Vec<Entry> = order.iter().copied().map(Entry::Base).collect();
        let (mut place, mut is_last) = (order.len(), true);
        for (rank, entry) in entries.iter().enumerate().rev() {
            if let Entry::Own(own) = entry {
                let has_key =
                    |key| own.as_inline_table().is_some_and(|line| line.contains_key(key));
                if !is_last || has_key("when") || has_key("chance") {
                    place = order[..place]
                        .iter()
                        .rposition(|&at| origins[at].is_some())
                        .map_or(0, |at| at + 1);
                }
                merged.insert(place, entry.clone());
            } else if let Some(at) = order.iter().position(|&at| ranks[at] == Some(rank)) {
                (place, is_last) = (place.min(at), false);
            }
        }
        merged
    }
}
