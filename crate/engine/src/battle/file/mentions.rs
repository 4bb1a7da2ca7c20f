//! Every place where a file names a unit, an action, a status, a type, a stat, an item or a value.

use oddsmith_base::formula::parse;
use toml_edit::{Item, Value};

use super::keys::{FILE, Kind, Shape};
use super::path::Part;
use super::reshape::rename_key;
use super::{Document, Path, same};

pub struct Mention<'a> {
    pub kind: Kind,
    pub id: &'a str,
    /// The path of the entry whose key or text contains the id.
    pub place: &'a Path,
    /// A name in a formula is visited once for each kind that it could be.
    pub is_in_formula: bool,
}

/// Called for each mention. Returning a new id renames it.
type Visit<'a> = &'a mut dyn FnMut(Mention) -> Option<String>;

const ROOT: &Shape = &Shape::Table(FILE);

/// What a key names, if anything, and the shape of its value.
fn step(shape: &'static Shape, part: &Part) -> Option<(Option<Kind>, &'static Shape)> {
    match (shape, part) {
        (Shape::Table(keys) | Shape::TableAndStats(keys), Part::Key(name)) => {
            let known = keys.iter().find(|key| same(key.name, name)).map(|key| (None, &key.shape));
            known.or(matches!(shape, Shape::TableAndStats(_))
                .then_some((Some(Kind::Stat), &Shape::Stat)))
        }
        (Shape::Named(kind, inner), Part::Key(_)) => Some((Some(*kind), inner)),
        (Shape::List(inner), Part::Index(_)) => Some((None, inner)),
        (Shape::List(inner), _) => step(inner, part),
        (Shape::Either(shapes), _) => shapes.iter().find_map(|shape| step(shape, part)),
        (Shape::Stat, _) => Some((None, &Shape::Amount)),
        _ => None,
    }
}

impl Path {
    /// What the format has at this place.
    pub fn shape(&self) -> Option<&'static Shape> {
        self.0.iter().try_fold(ROOT, |shape, part| Some(step(shape, part)?.1))
    }

    /// Whether the format has a chance or a share here.
    pub fn takes_a_share(&self) -> bool {
        // Lifesteal may pass 100% and a recharge may roll, so neither has the shape of a chance.
        let is_share = self.parent().parent().is(&Path::section(Kind::Action))
            && ["lifesteal", "recharge"].iter().any(|key| same(self.last_key(), key));
        is_share || matches!(self.shape(), Some(Shape::Chance | Shape::Either([_, Shape::Chance])))
    }

    /// Whether this list may name a tag in place of an action.
    pub fn takes_tags(&self) -> bool {
        matches!(self.shape(), Some(Shape::List(Shape::Id(Kind::Action))))
            && ["action", "bars", "uses"].iter().any(|key| same(self.last_key(), key))
    }

    /// Returns the list that this is an entry of. An entry without brackets has its list's path.
    pub fn list(&self) -> Path {
        if self.last_index().is_some() { self.parent() } else { self.clone() }
    }
}

/// Visits the ids in a variant's path. Returns the new path if any id was renamed, and the shape at its end.
fn follow(text: &str, place: &Path, visit: Visit) -> Option<(Option<String>, &'static Shape)> {
    let (mut path, mut shape, mut is_changed) = (Path::read(text).ok()?, ROOT, false);
    for part in &mut path.0 {
        let (kind, inner) = step(shape, part)?;
        if let (Some(kind), Part::Key(id)) = (kind, part)
            && let Some(new) = visit(Mention { kind, id, place, is_in_formula: false })
        {
            (*id, is_changed) = (new.into(), true);
        }
        shape = inner;
    }
    Some((is_changed.then(|| path.to_string()), shape))
}

fn reword_formula(text: &str, place: &Path, visit: Visit) -> Option<String> {
    let (mut reworded, mut copied) = (String::new(), 0);
    parse(text).ok()?.each_read(&mut |name| {
        let kinds: &[Kind] = match name.owner.as_deref() {
            Some("items") => &[Kind::Item],
            Some("values") => &[Kind::Value],
            Some("hit" | "taken") => &[Kind::Type],
            Some("allies" | "foes" | "turn" | "expected" | "rolled" | "journey") => &[],
            _ => &[Kind::Stat, Kind::Status, Kind::Value],
        };
        let mut ask = |kind, id: &str| visit(Mention { kind, id, place, is_in_formula: true });
        let new = kinds.iter().find_map(|&kind| ask(kind, &name.word)).or_else(|| {
            kinds.contains(&Kind::Stat).then_some(())?;
            let stat = if name.word == "mmp" { "mp" } else { name.word.strip_prefix("max_")? };
            Some(format!("max_{}", ask(Kind::Stat, stat)?))
        });
        if let Some(new) = new {
            reworded.extend([&text[copied..name.span.start], &new]);
            copied = name.span.end;
        }
    });
    (copied > 0).then(|| reworded + &text[copied..])
}

fn reword(text: &str, shape: &Shape, place: &Path, visit: Visit) -> Option<String> {
    match shape {
        Shape::Id(Kind::Path) => follow(text, place, visit)?.0,
        &Shape::Id(kind) => visit(Mention { kind, id: text.trim(), place, is_in_formula: false }),
        Shape::Amount | Shape::Chance | Shape::Condition | Shape::Stat | Shape::Flag => {
            reword_formula(text, place, visit)
        }
        Shape::List(inner) => reword(text, inner, place, visit),
        Shape::Either(shapes) => reword(text, shapes.first()?, place, visit),
        _ => None,
    }
}

fn walk(item: &mut Item, shape: &'static Shape, path: &Path, visit: Visit) {
    if let Some(value) = item.as_value_mut().filter(|value| value.is_str()) {
        if let Some(text) = value.as_str().and_then(|text| reword(text, shape, path, visit)) {
            let decor = value.decor().clone();
            *value = Value::from(text);
            *value.decor_mut() = decor;
        }
    } else if let Some(table) = item.as_table_like_mut() {
        let mut renamed = Vec::new();
        for (key, inner) in table.iter_mut() {
            let (id, place) = (key.get(), &path.key(key.get()));
            let found = match step(shape, &Part::Key(id.into())) {
                Some((Some(Kind::Path), _)) => follow(id, place, visit),
                Some((kind, shape)) => Some((
                    kind.and_then(|kind| visit(Mention { kind, id, place, is_in_formula: false })),
                    shape,
                )),
                None => None,
            };
            if let Some((new, shape)) = found {
                renamed.extend(new.map(|new| (id.to_owned(), new)));
                walk(inner, shape, place, visit);
            }
        }
        renamed.iter().for_each(|(old, new)| rename_key(table, old, new));
    } else if let Some((_, shape)) = step(shape, &Part::Index(0)) {
        let mut at = 0;
        while let Some(inner) = item.get_mut(at) {
            walk(inner, shape, &path.index(at), visit);
            at += 1;
        }
    }
}

/// `wanted` is in lower case.
fn has_text(text: &str, wanted: &str) -> bool {
    if text.chars().any(char::is_uppercase) {
        text.to_lowercase().contains(wanted)
    } else {
        text.contains(wanted)
    }
}

fn item_has_text(item: &Item, wanted: &str) -> bool {
    match (item.as_str(), item.as_table_like()) {
        (Some(text), _) => has_text(text, wanted),
        (_, Some(table)) => {
            table.iter().any(|(key, item)| has_text(key, wanted) || item_has_text(item, wanted))
        }
        _ => (0..).map_while(|at: usize| item.get(at)).any(|item| item_has_text(item, wanted)),
    }
}

impl Document {
    /// Visits every mention in file order, including definitions.
    pub fn visit(&mut self, visit: Visit) {
        walk(self.toml.as_item_mut(), ROOT, &Path::default(), visit);
    }

    /// Renames a definition and every reference to it.
    pub fn rename(&mut self, kind: Kind, old: &str, new: &str) {
        // A value is the default for the stat of the same name, so both are renamed together.
        let is_number = |kind| matches!(kind, Kind::Stat | Kind::Value);
        self.visit(&mut |mention| {
            let is_same_kind = mention.kind == kind || (is_number(kind) && is_number(mention.kind));
            (is_same_kind && same(mention.id, old)).then(|| new.into())
        });
    }

    /// A copy of only those definitions and lists whose text has the id. In a whole game they are few.
    fn part_that_may_mention(&self, id: &str) -> Document {
        let (id, mut part) = (id.to_lowercase(), Document::default());
        for (key, section) in self.toml.iter() {
            let kept = match section.as_table_like() {
                Some(entries) => {
                    let kept = entries
                        .iter()
                        .filter(|(key, item)| has_text(key, &id) || item_has_text(item, &id));
                    Item::Table(kept.map(|(key, item)| (key, item.clone())).collect())
                }
                None if item_has_text(section, &id) => section.clone(),
                None => continue,
            };
            part.toml.insert(key, kept);
        }
        part
    }

    /// Returns the path of each reference other than the definition, and whether it is in a formula.
    pub fn references(&self, kind: Kind, id: &str) -> Vec<(Path, bool)> {
        let mut found = Vec::new();
        self.part_that_may_mention(id).visit(&mut |mention| {
            if mention.kind == kind
                && same(mention.id, id)
                && !mention.place.is(&Path::to(kind, id))
            {
                found.push((mention.place.clone(), mention.is_in_formula));
            }
            None
        });
        found.dedup();
        found
    }
}
