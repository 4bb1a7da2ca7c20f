//! A variant as the file has it: the entries of its `set` and `unset`, which are made one after another.

use oddsmith_engine::battle::edit::names::children;
use oddsmith_engine::battle::file::{Document, Path, changes_in, same};
use toml_edit::{Array, InlineTable, Value};

use super::changes::{self, Change, Entry, Version, What, are_alike, is_one_value};
use super::list;
use crate::party::rewrite::removal::is_kept_empty;

#[derive(Clone)]
pub struct Step {
    /// The path as text, since it may be invalid.
    written: String,
    /// `None` removes the key.
    pub value: Option<Value>,
}

impl Step {
    fn new(path: &Path, value: Option<Value>) -> Step {
        Step { written: path.to_string(), value }
    }

    pub fn path(&self) -> Option<Path> {
        Path::read(&self.written).ok()
    }

    /// Applies the step, and returns whether that succeeded.
    fn make(&self, document: &mut Document) -> bool {
        let path = self.path().filter(|path| !path.start(1).is(&list()));
        let path = path.filter(|path| document.check_owner(path).is_ok());
        path.is_some_and(|path| match self.value.clone() {
            Some(value) => document.set(&path, value).is_ok(),
            None => document.remove(&path),
        })
    }
}

pub fn written(base: &Document, index: usize) -> Vec<Step> {
    let (mut steps, variant) = (Vec::new(), base.entries(&list()).into_iter().nth(index));
    for entry in variant.iter().flat_map(|variant| variant.children()) {
        if same(entry.key(), "set") {
            steps.extend(changes_in(&entry, base).into_iter().map(|(place, path, value)| Step {
                written: path.map_or(place.last_key().into(), |path| path.to_string()),
                value: Some(value),
            }));
        } else if same(entry.key(), "unset") {
            let paths = entry.one_or_more().into_iter().filter_map(|path| path.text());
            steps.extend(paths.map(|path| Step { written: path.into(), value: None }));
        }
    }
    steps
}

/// Moves an entry of one section to another, and makes each variant's paths into it follow.
pub fn move_entry(base: &mut Document, from: &Path, to: &Path) {
    let moved = |text: &str| Path::read(text).ok()?.moved(from, to).map(|path| path.to_string());
    for index in 0..super::count(base) {
        // A step that is spelled as one path changes where it stands, with its comments.
        let variant = base.entries(&list())[index].path.clone();
        let (sets, unsets) =
            (children(base, &variant.key("set")), base.entries(&variant.key("unset")));
        // Under a key of two parts, a table has separate changes only while the base has an entry there.
        let sets = sets
            .into_iter()
            .filter(|it| !it.is_table() || Path::read(it.key()).is_ok_and(|it| !it.is(from)));
        let sets: Vec<_> = sets.filter_map(|it| Some((moved(it.key())?, it.path))).collect();
        let unsets: Vec<_> =
            unsets.into_iter().filter_map(|it| Some((moved(it.text()?)?, it.path))).collect();
        sets.iter().for_each(|(new, place)| base.rename_entry(place, new));
        unsets.iter().for_each(|(new, place)| _ = base.set(place, new.into()));

        let mut steps = written(base, index);
        if steps.iter().any(|step| moved(&step.written).is_some()) {
            for step in &mut steps {
                step.written = moved(&step.written).unwrap_or_else(|| step.written.clone());
            }
            write(base, index, steps, Vec::new());
        }
    }
    base.move_entry(from, to);
}

pub(super) struct Variant {
    /// The base with the steps applied.
    pub document: Document,
    made: Vec<Step>,
    /// The steps that could not be applied, which are kept for the user to fix.
    pub failed: Vec<Step>,
}

impl Variant {
    pub fn read(base: &Document, index: usize) -> Variant {
        Variant::of(base, written(base, index))
    }

    pub fn of(base: &Document, steps: Vec<Step>) -> Variant {
        let mut document = base.clone();
        let (made, failed) = steps.into_iter().partition(|step| step.make(&mut document));
        Variant { document, made, failed }
    }

    /// Includes values that the variant sets to what the base already has, since the base may change later.
    pub fn changes(&self, base: &Version) -> Vec<Change> {
        let changed = Version::of(&self.document);
        let mut changes = changes::between(base, &changed);
        for step in &self.made {
            let Some((path, value)) = step.path().zip(step.value.as_ref()) else { continue };
            let is_single = is_one_value(&path)
                || !(path.holds_lines() || path.holds_ids() || value.is_inline_table());
            let is_shared = [base.at(&path), changed.counterpart(&path)]
                .iter()
                .all(|found| found.is_some_and(|found| are_alike(found, value)));
            let covers = |change: &Change| {
                !matches!(change.what, What::List(_)) && change.path.holds(&step.written)
            };
            if is_single && is_shared && !changes.iter().any(covers) {
                changes.push(Change { path, what: What::Set(value.clone()) });
            }
        }
        changes
    }
}

/// Turns changes into steps. Removals come first and lists of lines last, so that indices refer to the base's lines.
pub(super) fn of(changes: &[Change], base: &Version) -> Vec<Step> {
    let (mut unsets, mut sets, mut lists) = (Vec::new(), Vec::new(), Vec::new());
    for Change { path, what } in changes {
        match what {
            What::Set(value) => sets.push(Step::new(path, Some(value.clone()))),
            What::Unset => unsets.push(Step::new(path, None)),
            What::List(entries) if path.holds_lines() => {
                let leads_in = |other: &Change| other.path.line().is_some_and(|it| it.0.is(path));
                let length = base.entries(path).len();
                match removed_lines(entries, length).filter(|_| !changes.iter().any(leads_in)) {
                    Some(gone) => unsets.extend(gone.map(|at| Step::new(&path.index(at), None))),
                    None => lists.extend(arranged_lines(path, entries, length)),
                }
            }
            What::List(entries) if entries.is_empty() && !is_kept_empty(path) => {
                unsets.extend(base.at(path).map(|_| Step::new(path, None)))
            }
            What::List(entries) => {
                let ids = base.entries(path);
                let list = array(entries, |at| ids[at].clone());
                sets.push(Step::new(path, Some(list)));
            }
        }
    }
    [unsets, sets, lists].concat()
}

fn array(entries: &[Entry], of_base: impl Fn(usize) -> Value) -> Value {
    let mut list = Array::from_iter(entries.iter().map(|entry| match entry {
        Entry::Base(at) => of_base(*at),
        Entry::Own(value) => value.clone(),
    }));
    list.fmt();
    list.into()
}

/// Returns the indices of the removed lines, last first. `None` if the list changes in any other way.
fn removed_lines(entries: &[Entry], length: usize) -> Option<impl Iterator<Item = usize>> {
    let place = |entry: &Entry| if let Entry::Base(at) = entry { Some(*at) } else { None };
    let kept: Vec<usize> = entries.iter().map(place).collect::<Option<_>>()?;
    kept.is_sorted().then(|| (0..length).rev().filter(move |at| !kept.contains(at)))
}

fn arranged_lines(list: &Path, entries: &[Entry], length: usize) -> Vec<Step> {
    let lines = array(entries, |at| (at as i64).into());
    if length == 0 || entries.iter().any(|entry| matches!(entry, Entry::Base(_))) {
        return vec![Step::new(list, Some(lines))];
    }
    // Set the lines one by one. In a list without numbers, a line like one of the base's would be matched to it.
    let own = lines.as_array().into_iter().flatten().enumerate();
    let own = own.map(|(at, line)| Step::new(&list.index(at), Some(line.clone())));
    [Step::new(list, Some(Array::new().into()))].into_iter().chain(own).collect()
}

pub(super) fn are_the_same(one: &[Step], other: &[Step]) -> bool {
    let is_in_other = |step: &Step| {
        let mut same_path = other.iter().filter(|it| same(&it.written, &step.written));
        same_path.any(|it| match (&it.value, &step.value) {
            (Some(one), Some(other)) => are_alike(one, other),
            (one, other) => one.is_none() && other.is_none(),
        })
    };
    one.len() == other.len() && one.iter().all(is_in_other)
}

/// Writes the steps of the variant at `index`, or of a new one if that is past the end. Kept entries keep comments.
pub(super) fn write(base: &mut Document, index: usize, mut steps: Vec<Step>, failed: Vec<Step>) {
    let is_new = |old: &Step| !steps.iter().any(|step| same(&step.written, &old.written));
    let failed: Vec<Step> = failed.into_iter().filter(is_new).collect();
    steps.extend(failed);
    if index >= super::count(base) {
        base.push(&list(), InlineTable::new().into());
    }
    let place = base.entries(&list()).get(index).map(|variant| variant.path.clone());
    let Some([set, unset]) = place.map(|place| ["set", "unset"].map(|key| place.key(key))) else {
        return;
    };
    let (sets, unsets): (Vec<Step>, _) = steps.into_iter().partition(|step| step.value.is_some());
    if unsets.is_empty() {
        base.remove(&unset);
    } else {
        base.set(&unset, Array::from_iter(unsets.iter().map(|step| &step.written)).into()).ok();
    }
    let is_wanted = |path: &Path| sets.iter().any(|step| same(&step.written, path.last_key()));
    let old = base.at(&set).map(|set| set.children()).unwrap_or_default();
    let stale: Vec<Path> = old.into_iter().map(|it| it.path).filter(|it| !is_wanted(it)).collect();
    if sets.is_empty() {
        base.remove(&set);
    }
    stale.iter().for_each(|path| _ = base.remove(path));
    let mut is_in_order = false;
    for step in sets {
        // From the first list of lines on, the order matters.
        is_in_order |= step.path().is_some_and(|path| path.holds_lines());
        let entry = set.key(&step.written);
        if let Some(mut value) = step.value {
            value.decor_mut().clear();
            base.set(&entry, value).ok();
        }
        if is_in_order {
            base.move_to_end(&entry);
        }
    }
    if is_in_order && !unsets.is_empty() {
        base.move_to_end(&set);
    }
}
