//! The ids of the things in a scenario.

use std::collections::BTreeSet;

use oddsmith_base::Side;
use oddsmith_base::formula::dice_in;
use oddsmith_base::text::one_line;

use crate::battle::check::is_stat;
use crate::battle::file::keys::{self, Kind, Shape};
use crate::battle::file::{Document, Node, Path, changes_in, same};

/// Words that mean something of their own in formulas, lists or units.
const TAKEN: [&str; 12] = [
    "all",
    "types",
    "level",
    "slot",
    "hp_share",
    "round_number",
    "true",
    "false",
    "max_hp",
    "user",
    "target",
    "items",
];

/// What a formula can read of a hit. A type with one of these ids would hide it.
const NAMES_OF_A_HIT: [&str; 9] = [
    "damage",
    "critical",
    "saved",
    "margin",
    "fells",
    "crit_multiplier",
    "effectiveness",
    "resistance",
    "weakness",
];

/// The keys of a side that list its units.
pub const ROSTERS: [&str; 2] = ["units", "reserves"];

pub fn children<'a>(document: &'a Document, path: &Path) -> Vec<Node<'a>> {
    document.at(path).map(|node| node.children()).unwrap_or_default()
}

fn gather<'a>(ids: impl Iterator<Item = Node<'a>>, mut found: Vec<String>) -> Vec<String> {
    let mut seen: BTreeSet<String> = found.iter().map(|id| id.to_lowercase()).collect();
    found.extend(
        ids.filter(|node| seen.insert(node.key().to_lowercase())).map(|node| node.key().into()),
    );
    found
}

pub fn stats(document: &Document) -> Vec<String> {
    let mut units = children(document, &Path::section(Kind::Unit));
    units.extend(document.root().get("every_unit"));
    let stats =
        units.iter().filter(|unit| unit.is_table()).flat_map(Node::children).filter(is_stat);
    gather(stats, vec!["hp".into()])
}

pub fn ids(document: &Document, kind: Kind) -> Vec<String> {
    match kind {
        Kind::Stat => stats(document),
        Kind::Item => {
            let sides = [Path::side(Side::A)].into_iter().chain(encounters(document));
            let steps = document.entries(&Path::of(&["journey"]));
            let holders = sides.filter_map(|side| document.at(&side)).chain(steps);
            gather(
                holders.filter_map(|it| it.get("items")).flat_map(|it| it.children()),
                Vec::new(),
            )
        }
        Kind::Encounter => encounters(document).iter().map(|path| path.last_key().into()).collect(),
        _ => gather(children(document, &Path::section(kind)).into_iter(), Vec::new()),
    }
}

/// Where each encounter is. `sides.b` is the first, if the file has it. A path's last key is its encounter's id.
pub fn encounters(document: &Document) -> Vec<Path> {
    let named = children(document, &Path::section(Kind::Encounter));
    document.at(&Path::side(Side::B)).into_iter().chain(named).map(|node| node.path).collect()
}

pub fn encounter(document: &Document, id: &str) -> Option<Path> {
    let side_b = same(id.trim(), "b").then(|| document.at(&Path::side(Side::B))).flatten();
    Some(side_b.or_else(|| document.at(&Path::to(Kind::Encounter, id.trim())))?.path)
}

/// `sides.b` for a file that has none yet.
pub fn first_encounter(document: &Document) -> Path {
    encounters(document).into_iter().next().unwrap_or_else(|| Path::side(Side::B))
}

/// The encounter that `[fight]` picks, or else the first.
pub fn chosen_encounter(document: &Document) -> Path {
    let id = document.at(&Path::of(&["fight", "encounter"])).and_then(|id| id.text());
    id.and_then(|id| encounter(document, id)).unwrap_or_else(|| first_encounter(document))
}

/// Returns the tags that actions have or that the rules declare, each once.
pub fn tags(document: &Document) -> Vec<String> {
    let actions = children(document, &Path::section(Kind::Action));
    let lists = actions.iter().filter_map(|action| action.get("tags"));
    let lists = lists.chain(document.at(&Path::of(&["rules", "tags"])));
    let tags = lists.flat_map(|list| list.one_or_more()).filter_map(|tag| Some(tag.text()?.trim()));
    let mut seen = BTreeSet::new();
    tags.filter(|tag| seen.insert(tag.to_lowercase())).map(String::from).collect()
}

/// `full_heal` for `Full heal`: a word that a formula can hold.
pub fn id_for(name: &str) -> String {
    // Combining vowel marks are part of a word. Emoji joiners and variation selectors are not.
    let is_mark = |c: char| {
        ('\u{300}'..'\u{2000}').contains(&c) && unicode_width::UnicodeWidthChar::width(c) == Some(0)
    };
    let lower = one_line(name).to_lowercase();
    let words =
        lower.split(|c: char| !c.is_alphanumeric() && !is_mark(c)).filter(|word| !word.is_empty());
    let id: String = words.collect::<Vec<_>>().join("_").chars().take(60).collect();
    if id.is_empty() || id.starts_with(char::is_alphabetic) { id } else { format!("_{id}") }
}

/// Stats, statuses and values share one namespace in formulas.
pub(crate) fn rivals_of(kind: &Kind) -> &[Kind] {
    match kind {
        Kind::Stat | Kind::Status | Kind::Value => &[Kind::Stat, Kind::Status, Kind::Value],
        _ => std::slice::from_ref(kind),
    }
}

pub(crate) fn is_reserved(kind: Kind, id: &str) -> bool {
    let is_built_in =
        TAKEN.contains(&id) || dice_in(id).is_some() || keys::UNIT.iter().any(|key| key.name == id);
    (rivals_of(&kind).len() > 1 && is_built_in)
        || (kind == Kind::Type && NAMES_OF_A_HIT.iter().any(|name| same(name, id)))
}

pub fn is_taken(document: &Document, kind: Kind, id: &str) -> bool {
    let mut taken = rivals_of(&kind).iter().flat_map(|&kind| taken_ids(document, kind));
    is_reserved(kind, id) || taken.any(|known| same(&known, id))
}

/// Returns the ids of a kind, including those that only a variant defines. Tags count as ids of actions.
pub fn taken_ids(document: &Document, kind: Kind) -> Vec<String> {
    let mut taken = ids(document, kind);
    if kind == Kind::Action {
        taken.extend(tags(document));
    }
    let variants = document.entries(&Path::of(&["variants"]));
    let sets = variants.iter().filter_map(|variant| variant.get("set"));
    let changes = sets.flat_map(|set| changes_in(&set, document));
    let mut open: Vec<_> =
        changes.filter_map(|(_, path, value)| Some((path.ok()?, value))).collect();
    while let Some((path, value)) = open.pop() {
        let (table, id) = (path.parent(), path.last_key());
        let is_one = match kind {
            Kind::Stat => {
                table.parent().is(&Path::section(Kind::Unit))
                    && matches!(path.shape(), Some(Shape::Stat))
            }
            Kind::Item => matches!(table.shape(), Some(Shape::Named(Kind::Item, _))),
            _ => table.is(&Path::section(kind)),
        };
        taken.extend(is_one.then(|| id.to_owned()));
        let inner = value.as_inline_table().into_iter().flatten();
        open.extend(inner.map(|(key, value)| (path.key(key), value.clone())));
    }
    taken
}

/// Returns `wanted` if it is free, or else the first free id with a number after it.
pub fn free_id(is_taken: &dyn Fn(&str) -> bool, wanted: &str) -> String {
    let stem = wanted
        .rsplit_once('_')
        .filter(|(_, end)| end.parse::<u32>().is_ok())
        .map_or(wanted, |(stem, _)| stem);
    let numbered = (2..).map(|number| format!("{stem}_{number}"));
    [wanted.to_owned()].into_iter().chain(numbered).find(|id| !is_taken(id)).unwrap_or_default()
}

/// Like [`free_id`], for a new thing of a kind in this file.
pub fn unused_id(document: &Document, kind: Kind, wanted: &str) -> String {
    let rivals = rivals_of(&kind).iter().flat_map(|&kind| taken_ids(document, kind));
    let taken: BTreeSet<String> = rivals.map(|id| id.to_lowercase()).collect();
    free_id(&|id| taken.contains(&id.to_lowercase()) || is_reserved(kind, id), wanted)
}

/// The paths of a side's lists of units.
pub fn rosters_of(side: &Path) -> [Path; 2] {
    ROSTERS.map(|key| side.key(key))
}

/// Whether a path is that of such a list.
pub fn is_a_roster(path: &Path) -> bool {
    path.parts().count() == 3
        && ["sides", "encounters"].iter().any(|key| same(key, path.start(1).last_key()))
        && ROSTERS.iter().any(|key| same(key, path.last_key()))
}

/// The entries of a side's lists of units.
pub fn listed<'a>(document: &'a Document, side: &Path) -> Vec<Node<'a>> {
    rosters_of(side).iter().flat_map(|list| document.entries(list)).collect()
}
