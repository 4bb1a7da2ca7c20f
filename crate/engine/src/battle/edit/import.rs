//! Units or actions from a spreadsheet: a row for each, and a column for each stat or key.

use oddsmith_base::Side;
use oddsmith_base::formula::parse;
use oddsmith_base::number::{self, Convention, Misread, counted, plain};
use oddsmith_base::problem::{quote, unknown};
use toml_edit::{Array, Value};

use super::names::{self, free_id, id_for, is_taken};
use crate::battle::check::{check, name_for};
use crate::battle::describe::title;
use crate::battle::file::keys::{self, Kind, Shape};
use crate::battle::file::{Document, Node, Path, same, typed_value};
use crate::battle::words::listed;
use crate::sheet::{SUMS, Sheet, column_name, is_ambiguous};

/// Alternative column headings, each with the key that it means.
const ALIASES: [(&str, &str); 17] = [
    ("unit", "name"),
    ("action", "name"),
    ("character", "name"),
    ("monster", "name"),
    ("health", "hp"),
    ("hit_points", "hp"),
    ("max_hp", "hp"),
    ("max_mp", "mp"),
    ("armor_class", "ac"),
    ("armour_class", "ac"),
    ("copies", "count"),
    ("team", "side"),
    ("healing", "heal"),
    ("accuracy", "hit_chance"),
    ("critical_chance", "crit_chance"),
    ("status", "add_status"),
    ("attack_bonus", "to_hit"),
];

fn key_for(head: &str, kind: Kind) -> String {
    let id = id_for(head);
    let is_apt = |key: &str| {
        kind == Kind::Action
            || !keys::ACTION.iter().any(|known| known.name == key)
            || matches!(key, "name" | "count")
    };
    ALIASES.iter().find(|alias| alias.0 == id && is_apt(alias.1)).map_or(id, |alias| alias.1.into())
}

/// Where a column goes inside a unit or an action. `None` if an action has no such key.
fn column(head: &str, kind: Kind) -> Option<Vec<String>> {
    let key = key_for(head, kind);
    let inner = |table: &str| {
        let stat =
            key.strip_prefix(&format!("{table}_")).or(key.strip_suffix(&format!("_{table}")))?;
        Some(vec![table.to_owned(), stat.to_owned()])
    };
    match kind {
        Kind::Unit if key == "actions_per_turn" => Some(vec!["options".into(), key]),
        Kind::Unit => ["start", "regen"].into_iter().find_map(inner).or(Some(vec![key.clone()])),
        _ if key == "to_hit" => Some(vec!["attack_roll".into(), "bonus".into()]),
        _ if keys::ACTION.iter().any(|known| known.name == key) => Some(vec![key]),
        _ => ["cost", "restore", "drain", "attack_roll", "save"].into_iter().find_map(inner),
    }
}

/// Whether a cell holds a number, dice, a formula with a number in it or a boolean, rather than prose.
fn is_amount(cell: &str, convention: Convention) -> bool {
    number::read(cell.split('(').next().unwrap_or(cell), convention).is_ok()
        || ["true", "false"].contains(&&*cell.to_lowercase())
        || (cell.contains(|c: char| c.is_ascii_digit()) && parse(cell).is_ok_and(|formula| !matches!(formula, oddsmith_base::formula::Expr::Read(name) if oddsmith_base::formula::dice_in(&name.word).is_none())))
}

fn find(document: &Document, kind: Kind, name: &str) -> Option<String> {
    let ids = names::ids(document, kind);
    let by_name = ids.iter().find(|id| same(&title(document, kind, id), name.trim()));
    by_name.or(ids.iter().find(|id| same(id, name.trim()))).cloned()
}

/// A cell's position: its row's number, and its column from 0.
type Spot = (usize, usize);

struct Import<'a> {
    document: &'a mut Document,
    sheet: &'a Sheet,
    kind: Kind,
    /// For each cell written: its path, its position, and whether it names something that a later import may add.
    written: Vec<(Path, Spot, bool)>,
    /// The problems found, sorted by cell.
    bad: Vec<(Spot, String)>,
    notes: Vec<String>,
}

/// Returns notes on what was done, or a message for each bad cell. After an error `document` is half edited.
pub fn import(
    document: &mut Document,
    text: &str,
    joins: Side,
    fallback: Convention,
) -> Result<Vec<String>, Vec<String>> {
    let is_name = |head: &str| key_for(head, Kind::Unit) == "name";
    let sheet = Sheet::read(text, &is_name, fallback).map_err(|problem| vec![problem])?;
    let sheet = sheet.ok_or(vec![
        "The table needs a header row, with a column “Name” and at least one more.".into(),
    ])?;
    let name_column = sheet.heads.iter().position(|head| is_name(head)).unwrap_or(0);
    if sheet.rows.is_empty() {
        return Err(vec!["The table has a header and no rows.".into()]);
    }
    let knows = |kind| {
        sheet.rows.iter().any(|(_, cells)| find(document, kind, &cells[name_column]).is_some())
    };
    let has = |key: &str| sheet.heads.iter().any(|head| key_for(head, Kind::Unit) == key);
    let has_action_keys =
        sheet.heads.iter().any(|head| !is_name(head) && column(head, Kind::Action).is_some());
    let is_of_units =
        has("hp") || has("side") || !has_action_keys || (knows(Kind::Unit) && !knows(Kind::Action));
    let kind = if is_of_units { Kind::Unit } else { Kind::Action };

    let (written, bad, notes) = Default::default();
    let mut import = Import { document, sheet: &sheet, kind, written, bad, notes };
    let columns = import.columns(name_column);
    let (mut added, mut seen) = (0, Vec::<(usize, &str)>::new());
    for (row, cells) in &sheet.rows {
        let (name, at) = (&*cells[name_column], (*row, name_column));
        if SUMS.contains(&&*id_for(name)) && find(import.document, kind, name).is_none() {
            import.notes.push(format!("Left out row {row}, {}.", quote(name)));
        } else if name.is_empty() {
            import.refuse(at, "The name is missing.".into());
        } else if let Some((first, _)) = seen.iter().find(|(_, known)| same(known, name)) {
            import.refuse(at, format!("{} is already in row {first}.", quote(name)));
        } else {
            added += usize::from(import.row(at, name, cells, &columns, joins));
            seen.push((*row, name));
        }
    }
    import.check_cells();
    let noun = if is_of_units { "unit" } else { "action" };
    let done = format!("Added {} and updated {}.", counted(added as f64, noun), seen.len() - added);
    if import.bad.is_empty() {
        Ok([vec![done], import.notes].concat())
    } else {
        Err(import.bad.into_iter().map(|bad| bad.1).collect())
    }
}

impl Import<'_> {
    fn refuse(&mut self, spot: Spot, why: String) {
        let line = format!("{}: {why}", self.cell_name(spot));
        self.bad.insert(self.bad.partition_point(|bad| bad.0 <= spot), (spot, line));
    }

    fn cell_name(&self, (row, column): Spot) -> String {
        format!("Row {row}, column {} ({})", column_name(column), quote(&self.sheet.heads[column]))
    }

    /// Returns each column to import, with the keys that lead to its place in a unit or an action.
    fn columns(&mut self, name_column: usize) -> Vec<(usize, Vec<String>)> {
        let (mut columns, mut skipped, sheet) =
            (Vec::<(usize, Vec<String>)>::new(), Vec::new(), self.sheet);
        let stats = names::stats(self.document);
        for (at, head) in sheet.heads.iter().enumerate().filter(|(at, _)| *at != name_column) {
            let cells =
                || sheet.rows.iter().map(|(_, cells)| &cells[at]).filter(|cell| !cell.is_empty());
            let is_read = |keys: &Vec<String>| match &*keys[0] {
                "" | "name" | "tactics" | "triggers" | "options" | "types" => false,
                "side" | "actions" | "count" | "level" => true,
                key => {
                    self.kind == Kind::Action
                        || stats.iter().any(|stat| same(stat, key))
                        || cells().any(|cell| is_amount(cell, sheet.convention))
                }
            };
            match column(head, self.kind).filter(is_read) {
                _ if cells().next().is_none() => {}
                None => skipped.push(if head.is_empty() { column_name(at) } else { quote(head) }),
                Some(keys) => match columns.iter().find(|known| known.1 == keys) {
                    Some((first, _)) => self.refuse(
                        (sheet.header_row, at),
                        format!("Column {} is the same.", column_name(*first)),
                    ),
                    None => columns.push((at, keys)),
                },
            }
        }
        if !skipped.is_empty() {
            let why = if self.kind == Kind::Unit { "no stat" } else { "no key of an action" };
            self.notes.push(format!("Left out, as {why}: {}.", listed(skipped)));
        }
        let cells =
            sheet.rows.iter().flat_map(|(_, cells)| columns.iter().map(|column| &cells[column.0]));
        if let Some(cell) = cells.into_iter().find(|cell| is_ambiguous(cell)) {
            let read = number::read(cell, sheet.convention).map_or(0.0, |reading| reading.value);
            self.notes.push(format!(
                "{} was read as {}, and others like it likewise.",
                quote(cell),
                plain(read)
            ));
        }
        columns
    }

    /// Imports a row, and returns whether its unit or action is new. An empty cell keeps the existing value.
    fn row(
        &mut self,
        spot: Spot,
        name: &str,
        cells: &[String],
        columns: &[(usize, Vec<String>)],
        joins: Side,
    ) -> bool {
        let known = find(self.document, self.kind, name);
        let wanted = Some(id_for(name)).filter(|id| !id.is_empty()).unwrap_or("new".into());
        let id = known
            .clone()
            .unwrap_or_else(|| free_id(&|id| is_taken(self.document, self.kind, id), &wanted));
        let (path, mut side) = (Path::to(self.kind, &id), known.is_none().then_some(joins));
        if known.is_none() {
            self.document.copy_from(
                &mut Document::read("[new]").unwrap_or_default(),
                &Path::of(&["new"]),
                &path,
            );
            if name_for(&id) != name {
                self.document.set(&path.key("name"), name.into()).ok();
            }
            self.written.push((path.key("name"), spot, false));
        }
        for (column, keys) in columns {
            let (cell, at) = (&cells[*column], (spot.0, *column));
            let place = keys.iter().fold(path.clone(), |place, key| place.key(key));
            if cell.is_empty() {
                // Note the empty cell, so that a stat that a new unit lacks is reported there.
                self.written.extend(known.is_none().then_some((place, at, false)));
            } else if self.kind == Kind::Unit && keys[0] == "side" {
                side = self.side(cell).map_err(|problem| self.refuse(at, problem)).ok();
            } else {
                let (value, may_wait) = self.value(&keys[0], cell);
                self.document.set(&place, value).unwrap_or_else(|problem| self.refuse(at, problem));
                // A cost may be in a resource that no unit has yet.
                let lacks = |stat: &String| {
                    !names::stats(self.document).iter().any(|known| same(known, stat))
                };
                let is_early = ["cost", "restore", "drain"].contains(&&*keys[0])
                    && keys.get(1).is_some_and(lacks);
                self.written.push((place, at, may_wait || is_early));
            }
        }
        if self.kind == Kind::Unit
            && known.is_none()
            && self.document.at(&path.key("actions")).is_none()
        {
            self.give_default_attack(&path);
        }
        if let Some(side) = side.filter(|_| self.kind == Kind::Unit) {
            self.add_to_side(&id, side);
            if self.document.at(&path.key("hp")).is_none()
                && !columns.iter().any(|column| column.1[0] == "hp")
            {
                self.refuse(
                    spot,
                    format!("{} is new, and the table has no column “HP”.", quote(name)),
                );
            }
        }
        known.is_none()
    }

    /// Gives a new unit a plain attack. Otherwise it would use the best in the file, even a dragon's breath.
    fn give_default_attack(&mut self, unit: &Path) {
        let attacks = names::children(self.document, &Path::section(Kind::Action));
        let attacks: Vec<_> =
            attacks.iter().filter(|action| action.get("damage").is_some()).collect();
        let is_plain = |action: &&&Node| {
            ["target", "cost", "slot", "uses", "item"].iter().all(|key| action.get(key).is_none())
        };
        let Some(id) = attacks
            .iter()
            .find(is_plain)
            .filter(|_| attacks.len() > 1)
            .map(|it| it.key().to_owned())
        else {
            return;
        };
        let note = format!(
            "New units use {}, until they are given tactics.",
            title(self.document, Kind::Action, &id)
        );
        self.notes.retain(|known| *known != note);
        self.notes.push(note);
        self.document.push(&unit.key("actions"), id.into());
    }

    fn side(&self, cell: &str) -> Result<Side, String> {
        let name = |side| {
            self.document
                .at(&Path::side(side).key("name"))
                .and_then(|name| name.text())
                .unwrap_or_default()
        };
        let is_named = |&side: &Side| {
            [name(side), side.pick("a", "b"), side.pick("1", "2")]
                .iter()
                .any(|known| same(known, cell))
        };
        Side::BOTH.into_iter().find(is_named).ok_or_else(|| {
            let known: Vec<&str> = ["a", "b", name(Side::A), name(Side::B)]
                .into_iter()
                .filter(|name| !name.is_empty())
                .collect();
            unknown("side", cell, &known)
        })
    }

    fn add_to_side(&mut self, id: &str, side: Side) {
        let listed = |document: &Document, side, key| {
            let entries = document
                .at(&Path::side(side).key(key))
                .map(|list| list.one_or_more())
                .unwrap_or_default();
            entries
                .iter()
                .find(|entry| entry.text().is_some_and(|text| same(text, id)))
                .map(|entry| entry.path.clone())
        };
        if ["units", "reserves"].iter().all(|key| listed(self.document, side, key).is_none()) {
            listed(self.document, side.foe(), "units")
                .inspect(|entry| _ = self.document.remove(entry));
            self.document.push(&Path::side(side).key("units"), id.into());
        }
    }

    /// Returns the cell's value, and whether it names something that a later import may add.
    fn value(&self, key: &str, cell: &str) -> (Value, bool) {
        let keys = if self.kind == Kind::Unit { keys::UNIT } else { keys::ACTION };
        let id = |kind, name: &str| find(self.document, kind, name).unwrap_or_else(|| id_for(name));
        let ids = |kind| {
            cell.split([',', ';'])
                .filter(|name| !name.trim().is_empty())
                .map(move |name| id(kind, name))
        };
        match keys.iter().find(|known| known.name == key).map(|known| &known.shape) {
            Some(Shape::List(Shape::Id(kind))) => (Array::from_iter(ids(*kind)).into(), true),
            Some(Shape::List(_)) => (Array::from_iter(ids(Kind::Status)).into(), true),
            Some(Shape::Id(kind)) => (id(*kind, cell).into(), true),
            Some(Shape::Word(_)) => (id_for(cell).into(), false),
            _ => {
                // Take just the number from a stat block's `7 (2d6)` or `15 (leather armor)`.
                let glossed = cell.split_once('(').filter(|(_, gloss)| gloss.ends_with(')'));
                let cell = glossed
                    .map(|it| it.0)
                    .filter(|it| number::read(it, self.sheet.convention).is_ok())
                    .unwrap_or(cell);
                let text = if ["true", "false"].contains(&&*cell.to_lowercase()) {
                    cell.to_lowercase()
                } else {
                    cell.into()
                };
                let value = typed_value(&text, self.sheet.convention);
                let is_formula =
                    number::read(cell, self.sheet.convention).is_err() && parse(cell).is_ok();
                (value, self.kind == Kind::Action && is_formula)
            }
        }
    }

    /// Runs the checker, and reports each problem at the cell that caused it.
    fn check_cells(&mut self) {
        for problem in check(self.document).err().unwrap_or_default() {
            match self.written.iter().find(|(place, ..)| place.holds(&problem.place)) {
                Some(&(_, at, true)) => {
                    self.notes.push(format!("{}: {}", self.cell_name(at), problem.message))
                }
                Some(&(_, at, false)) => {
                    let cell = self
                        .sheet
                        .rows
                        .iter()
                        .find(|row| row.0 == at.0)
                        .map_or("", |row| &row.1[at.1]);
                    let why = match number::read(cell, self.sheet.convention) {
                        Err(Misread::Empty) => "The cell is empty, and this is needed.".into(),
                        Err(_) if self.kind == Kind::Unit => format!(
                            "{} is no number. As a formula: {}",
                            quote(cell),
                            problem.message
                        ),
                        _ => problem.message,
                    };
                    self.refuse(at, why);
                }
                None => {}
            }
        }
    }
}
