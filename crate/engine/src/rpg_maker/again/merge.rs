//! Brings the game's changes into the user's scenario. What only the user has changed stays. Where both have changed
//! something, the party, its equipment, tactics and named values stay, and the game decides the rest.

use std::collections::{BTreeMap, BTreeSet};

use oddsmith_base::Side;
use oddsmith_base::text::some_of;

use super::checksum;
use super::source::{KINDS, Record, Source, has_definitions};
use super::update::update;
use crate::battle::check::is_stat;
use crate::battle::describe::{described, title};
use crate::battle::edit::names::children;
use crate::battle::file::keys::Kind;
use crate::battle::file::{Document, Path};

const MOST_NAMED: usize = 12;

struct Merge<'a> {
    mine: &'a mut Document,
    fresh: &'a mut Document,
    /// The names of what the user had changed, and the game's version has replaced.
    replaced: Vec<String>,
    /// The game's entries that the user has removed.
    removed: Vec<(Kind, String)>,
    /// Whether the user has chosen the party's level, which an actor's own level would override.
    has_level: bool,
}

fn keys_of(document: &Document, path: &Path) -> Vec<String> {
    children(document, path).iter().map(|entry| entry.key().to_lowercase()).collect()
}

fn is_in_source(place: &Path) -> bool {
    place.start(1).is(&Path::of(&["source"]))
}

impl Merge<'_> {
    fn take(&mut self, path: &Path) {
        update(self.mine, self.fresh, path, &[]);
    }

    fn parts(&mut self, old: &Source, new: &Source) {
        for place in BTreeSet::from_iter(old.parts.keys().chain(new.parts.keys())) {
            let Ok(path) = Path::read(place) else { continue };
            let absent = checksum::of(&Document::default(), &path);
            let [before, now] = [old, new].map(|it| it.parts.get(place).unwrap_or(&absent));
            let mine = checksum::of(self.mine, &path);
            let is_the_users = place == "name" || Path::side(Side::A).holds(place);
            if now != before && mine != *now && (mine == *before || !is_the_users) {
                self.replaced.extend((mine != *before).then(|| described(self.mine, &path, true)));
                self.take(&path);
            }
        }
        // What the user keeps may need a stat or an item that the game has lost, so these are only ever added.
        let stats = children(self.fresh, &Path::of(&["every_unit"])).into_iter().filter(is_stat);
        let entries = stats.chain(children(self.fresh, &Path::side(Side::A).key("items")));
        for (path, value) in
            Vec::from_iter(entries.map(|entry| (entry.path.clone(), entry.to_value())))
        {
            if self.mine.at(&path).is_none() {
                self.mine.set(&path, value).ok();
            }
        }
    }

    fn definition(
        &mut self,
        Record { given, checksums: now, .. }: &Record,
        before: Option<&Record>,
    ) {
        let (kind, path) = (given.kind, Path::to(given.kind, &given.id));
        let before = before.map(|it| &it.checksums).filter(|it| it.len() == now.len());
        let before = match (before, self.mine.at(&path)) {
            (Some(before), Some(_)) => before,
            (Some(_), None) => return self.removed.push((kind, given.id.clone())),
            _ => return self.take(&path),
        };
        if before == now || kind == Kind::Value {
            return;
        }
        let (mine, choices) = (
            checksum::of_definition(self.mine, kind, &given.id),
            checksum::choices_in(kind, &given.id),
        );
        let is_kept = |&(choice, at): &(&Path, usize)| {
            mine[at] != before[at] || self.has_level && choice.last_key() == "level"
        };
        let (kept, others): (Vec<_>, Vec<_>) = choices.iter().zip(1..).partition(is_kept);
        if before[0] == now[0] || mine[0] == now[0] {
            return others.into_iter().for_each(|(choice, _)| self.take(choice));
        }
        self.replaced.extend((mine[0] != before[0]).then(|| title(self.mine, kind, &given.id)));
        update(self.mine, self.fresh, &path, &Vec::from_iter(kept.into_iter().map(|it| it.0)));
    }

    /// Brings back what the user has removed and the scenario now refers to. Returns its names.
    fn bring_back_needed(&mut self) -> Vec<String> {
        let mut names = Vec::new();
        while let Some(at) = self.removed.iter().position(|(kind, id)| {
            self.mine.references(*kind, id).iter().any(|it| !is_in_source(&it.0))
        }) {
            let (kind, id) = self.removed.remove(at);
            self.take(&Path::to(kind, &id));
            names.push(title(self.mine, kind, &id));
        }
        names
    }

    /// Puts each entry that `is_moved` after the one that it follows in the game.
    fn arrange(&mut self, kind: Kind, is_moved: &dyn Fn(&str) -> bool) {
        let section = Path::section(kind);
        let (mine, mut fresh) = (keys_of(self.mine, &section), keys_of(self.fresh, &section));
        fresh.retain(|id| mine.contains(id));
        let mut order = mine.clone();
        for (at, id) in fresh.iter().enumerate().filter(|it| is_moved(it.1)) {
            order.retain(|other| other != id);
            let before =
                at.checked_sub(1).and_then(|at| order.iter().position(|it| *it == fresh[at]));
            order.insert(before.map_or(0, |at| at + 1), id.clone());
        }
        if order != mine {
            let order =
                Vec::from_iter(order.iter().filter_map(|id| mine.iter().position(|it| it == id)));
            self.mine.reorder_keys(&section, &order);
        }
    }

    /// Removes what the game has lost, unless the user has changed it or something still needs it. Returns what stays.
    fn remove_deleted(&mut self, mut deleted: Vec<Record>) -> Vec<Record> {
        deleted.retain(|it| self.mine.at(&Path::to(it.given.kind, &it.given.id)).is_some());
        let mut mentions = Vec::new();
        self.mine.visit(&mut |it| {
            let is_a_use = !it.place.is(&Path::to(it.kind, it.id)) && !is_in_source(it.place);
            let name = |path: Path| path.to_string().to_lowercase();
            mentions.extend(
                is_a_use.then(|| (name(it.place.start(2)), name(Path::to(it.kind, it.id)))),
            );
            None
        });
        let place = |it: &Record| Path::to(it.given.kind, &it.given.id).to_string().to_lowercase();
        let is_untouched = |it: &&Record| {
            checksum::of_definition(self.mine, it.given.kind, &it.given.id) == it.checksums
        };
        let mut gone = BTreeSet::from_iter(deleted.iter().filter(is_untouched).map(place));
        while let Some((_, needed)) =
            mentions.iter().find(|(user, used)| gone.contains(used) && !gone.contains(user))
        {
            gone.remove(needed);
        }
        let (removed, kept): (Vec<_>, _) =
            deleted.into_iter().partition(|it| gone.contains(&place(it)));
        removed.iter().for_each(|it| _ = self.mine.remove(&Path::to(it.given.kind, &it.given.id)));
        kept
    }
}

/// Returns the new `[source]`, and adds to `remarks` what the user should know.
pub fn merge(
    mine: &mut Document,
    fresh: &mut Document,
    (old, mut new): (&Source, Source),
    remarks: &mut Vec<String>,
) -> Source {
    let name = |it: &Record| (it.given.kind as usize, it.given.id.to_lowercase());
    let mut earlier = BTreeMap::from_iter(old.records.iter().map(|it| (name(it), it)));
    let troops = BTreeSet::from_iter(keys_of(mine, &Path::section(Kind::Encounter)));
    let level = Path::side(Side::A).key("level");
    let has_level = old.parts.get(&level.to_string()) != Some(&checksum::of(mine, &level));
    let mut merge = Merge { mine, fresh, replaced: Vec::new(), removed: Vec::new(), has_level };
    merge.parts(old, &new);
    for record in &new.records {
        let before = earlier.remove(&name(record));
        if has_definitions(record.given.kind) {
            merge.definition(record, before);
        }
    }
    let back = merge.bring_back_needed();
    merge.arrange(Kind::Encounter, &|id| !troops.contains(id));
    merge.arrange(Kind::Status, &|_| true);
    let (deleted, names): (Vec<_>, Vec<_>) =
        earlier.into_values().cloned().partition(|it| has_definitions(it.given.kind));
    let kept = merge.remove_deleted(deleted);
    let is_told = |kind| KINDS[..5].iter().any(|it| it.0 == kind);
    let kept_names = kept
        .iter()
        .filter(|it| is_told(it.given.kind))
        .map(|it| title(merge.mine, it.given.kind, &it.given.id));
    for (lead, names) in [
        (
            "The project has changed these too, so its version replaces yours",
            merge.replaced.clone(),
        ),
        (
            "The project no longer has these. They stay, since you have changed them or still use them",
            kept_names.collect(),
        ),
        (
            "You have removed these. To get one back, remove it from [source] too",
            merge.removed.iter().map(|(kind, id)| title(merge.fresh, *kind, id)).collect(),
        ),
        ("You had removed these. They are back, since the project’s changes need them", back),
    ] {
        remarks.extend(
            (!names.is_empty()).then(|| format!("{lead}: {}.", some_of(&names, MOST_NAMED, ", "))),
        );
    }
    new.records.extend(kept.into_iter().chain(names));
    new
}
