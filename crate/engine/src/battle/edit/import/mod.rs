//! Units or actions from a table: a row for each, and a column for each stat or key.

mod columns;
mod sides;

pub use columns::UnitReader;

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use oddsmith_base::formula::{parse, replace_names};
use oddsmith_base::number::{counted, grouped};
use oddsmith_base::problem::quote;
use oddsmith_base::{Problem, Problems, Side};
use toml_edit::{Array, InlineTable, Value};

use super::names::{self, free_id, id_for};
use crate::battle::check::{MOST_DEFINED, check, name_for};
use crate::battle::describe::title;
use crate::battle::file::keys::{self, Kind, Shape};
use crate::battle::file::{Document, Node, Path, number_value, typed_value};
use crate::sheet::{Mistakes, Row, Table, cells, headings};
use columns::{ACTION, LISTS, UNIT, kind_of};

const EMPTY: &str = "The cell is empty, and this is needed.";

/// The ids of a scenario's things of one kind, by their names and ids in lower case.
struct Ids(BTreeMap<String, String>);

impl Ids {
    fn of(document: &Document, kind: Kind) -> Ids {
        let ids = names::ids(document, kind);
        let by_name =
            ids.iter().rev().map(|id| (title(document, kind, id).to_lowercase(), id.clone()));
        Ids(ids.iter().map(|id| (id.to_lowercase(), id.clone())).chain(by_name).collect())
    }

    fn find(&self, name: &str) -> Option<&String> {
        self.0.get(&name.trim().to_lowercase())
    }

    fn find_or_make(&self, name: &str) -> String {
        self.find(name).cloned().unwrap_or_else(|| id_for(name))
    }
}

/// Where a value came from.
#[derive(Clone, Copy)]
struct Source<'a> {
    row: &'a Row,
    column: usize,
    /// Whether it may name something that a later table adds.
    may_wait: bool,
}

struct Loader<'a> {
    document: &'a mut Document,
    table: &'a Table,
    kind: Kind,
    name_column: usize,
    actions: Ids,
    statuses: Ids,
    types: Ids,
    stats: BTreeSet<String>,
    pools: Vec<bool>,
    /// For each column, whether its chances are percentages without the sign. Only columns of chances are asked.
    percentages: Vec<OnceCell<bool>>,
    /// Each path that was written.
    sources: Vec<(Path, Source<'a>)>,
    /// The keys of the new unit or action whose row is being read. They are written at once, which is quicker.
    fresh: Option<InlineTable>,
    /// An empty table with a heading, which each new unit or action starts as.
    blank: Document,
    mistakes: Mistakes,
    notes: Vec<String>,
}

/// Returns notes on what was done. After an error `document` is half edited. New units join the side `joins`, unless the
/// table names theirs. `foes` is the encounter that side B stands for.
pub fn import(
    document: &mut Document,
    table: &Table,
    joins: Option<Side>,
    foes: &Path,
) -> Result<Vec<String>, Problems> {
    let no_names = "No column holds the names. Give one the heading “Name”, or choose its meaning.";
    let name_column = table.find(UNIT).or(table.find(ACTION)).ok_or(Problem::new("", no_names))?;
    let mut loader = Loader {
        table,
        kind: kind_of(table),
        name_column,
        actions: Ids::of(document, Kind::Action),
        statuses: Ids::of(document, Kind::Status),
        types: Ids::of(document, Kind::Type),
        stats: names::stats(document).iter().map(|stat| stat.to_lowercase()).collect(),
        pools: (0..table.columns.len()).map(|at| table.holds_pools(at)).collect(),
        percentages: vec![OnceCell::new(); table.columns.len()],
        sources: Vec::new(),
        fresh: None,
        blank: Document::read("[new]").unwrap_or_default(),
        mistakes: Mistakes::default(),
        notes: Vec::new(),
        document,
    };
    let entries = loader.entries()?;
    let plain_attack = plain_attack(loader.document).filter(|_| loader.kind == Kind::Unit);
    entries.iter().for_each(|entry| loader.write(entry, plain_attack.as_ref()));
    if loader.kind == Kind::Unit {
        loader.place_on_sides(&entries, joins, [Path::side(Side::A), foes.clone()]);
    }
    loader.check()?;
    let added = entries.iter().filter(|entry| entry.is_new).count();
    let noun = if loader.kind == Kind::Unit { UNIT } else { ACTION };
    let done =
        format!("Added {} and updated {}.", counted(added as f64, noun), entries.len() - added);
    Ok([vec![done], loader.notes].concat())
}

/// A row, and the unit or action that it is.
struct Entry<'a> {
    row: &'a Row,
    id: String,
    is_new: bool,
}

/// The attack for a new unit that names none. It would otherwise use the best in the file, even a dragon's breath.
fn plain_attack(document: &Document) -> Option<String> {
    let mut attacks = names::children(document, &Path::section(Kind::Action));
    attacks.retain(|action| action.get("damage").is_some());
    let is_plain = |action: &&Node| {
        ["target", "cost", "slot", "uses", "item"].iter().all(|key| action.get(key).is_none())
    };
    attacks.iter().find(is_plain).filter(|_| attacks.len() > 1).map(|it| it.key().to_owned())
}

/// The cell that a problem's place was written from. `sources` has its paths in lower case.
fn source_of<'a>(place: &str, sources: &BTreeMap<String, Source<'a>>) -> Option<Source<'a>> {
    let place = place.to_lowercase();
    let ends = place.rmatch_indices(['.', '[']).map(|end| end.0);
    [place.len()].into_iter().chain(ends).find_map(|end| sources.get(&place[..end]).copied())
}

fn names_in(cell: &str) -> impl Iterator<Item = &str> {
    cell.split([',', ';', '/']).map(str::trim).filter(|name| !cells::is_blank(name))
}

impl<'a> Loader<'a> {
    fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Finds each row's id. What keeps the whole table from loading is refused here, before anything is written.
    fn entries(&mut self) -> Result<Vec<Entry<'a>>, Problems> {
        let (table, known) = (self.table, Ids::of(self.document, self.kind));
        let mut taken: BTreeSet<String> =
            names::taken_ids(self.document, self.kind).iter().map(|id| id.to_lowercase()).collect();
        let (mut entries, mut rows_by_name) = (Vec::new(), BTreeMap::new());
        for row in table.ticked() {
            let name = row.text(self.name_column);
            let first = *rows_by_name
                .entry(known.find(name).map_or(name, |id| id).to_lowercase())
                .or_insert(row.number);
            if name.is_empty() {
                self.mistakes.at(table, row.number, self.name_column, "The name is missing.");
            } else if first != row.number {
                self.mistakes.at(
                    table,
                    row.number,
                    self.name_column,
                    format!("{} is already in row {first}.", quote(name)),
                );
            } else {
                let wanted = Some(id_for(name)).filter(|id| !id.is_empty()).unwrap_or("new".into());
                let id = known
                    .find(name)
                    .cloned()
                    .unwrap_or_else(|| free_id(&|id| taken.contains(id), &wanted));
                taken.insert(id.to_lowercase());
                entries.push(Entry { row, id, is_new: known.find(name).is_none() });
            }
        }
        let earlier = self.mistakes.count();
        let is_single = |meaning: &str| !meaning.is_empty() && !LISTS.contains(&meaning);
        for (at, column) in table.columns.iter().enumerate().filter(|it| is_single(&it.1.meaning)) {
            if let Some(first) = table.find(&column.meaning).filter(|&first| first < at) {
                self.mistakes.at(
                    table,
                    table.header_row,
                    at,
                    format!("Column {} is the same.", table.columns[first].letter),
                );
            }
        }
        let new = entries.iter().find(|entry| entry.is_new);
        if let Some(new) = new.filter(|_| self.kind == Kind::Unit && table.find("hp").is_none()) {
            let name = quote(new.row.text(self.name_column));
            self.mistakes.whole(
                table,
                format!("{name} is new, and no column is “HP”. Add one, or choose which it is."),
            );
        }
        if taken.len() > MOST_DEFINED {
            let [all, most] = [taken.len(), MOST_DEFINED].map(|count| grouped(count as f64));
            self.mistakes.whole(table, format!("With these rows the scenario would have {all}, and it may have {most}. Choose fewer."));
        }
        if self.mistakes.count() > earlier {
            self.mistakes.check()?;
        }
        Ok(entries)
    }

    fn set(&mut self, path: &Path, value: Value, source: Source<'a>) {
        let keys: Vec<&str> = path.parts().skip(2).flatten().collect();
        match (&mut self.fresh, &keys[..]) {
            (Some(fresh), &[key]) => _ = fresh.insert(key, value),
            (Some(fresh), &[group, key]) => {
                let group = fresh.get_or_insert(group, InlineTable::new()).as_inline_table_mut();
                group.map(|group| group.insert(key, value));
            }
            _ => self.document.set(path, value).unwrap_or_else(|why| {
                self.mistakes.at(self.table, source.row.number, source.column, why)
            }),
        }
        self.sources.push((path.clone(), source));
    }

    /// An empty cell keeps the value that there is.
    fn write(&mut self, entry: &Entry<'a>, plain_attack: Option<&String>) {
        let (table, row, path) = (self.table, entry.row, Path::to(self.kind, &entry.id));
        let from = |column| Source { row, column, may_wait: false };
        if entry.is_new {
            let name = row.text(self.name_column);
            self.document.copy_from(&mut self.blank, &Path::of(&["new"]), &path);
            self.fresh = Some(InlineTable::new());
            if name_for(&entry.id) != name {
                self.set(&path.key("name"), name.into(), from(self.name_column));
            }
        }
        for (at, column) in table.columns.iter().enumerate() {
            let place = column.meaning.split('.').fold(path.clone(), |place, key| place.key(key));
            match (&*column.meaning, row.value(at)) {
                ("" | UNIT | ACTION | "side", _) => {}
                ("types" | "actions", _) if table.find(&column.meaning) == Some(at) => {
                    self.write_list(&place, from(at))
                }
                ("types" | "actions", _) => {}
                ("hp", "") if entry.is_new => self.mistakes.at(table, row.number, at, EMPTY),
                // A stat that a new unit lacks is reported at its empty cell.
                (_, "") => self.sources.extend(entry.is_new.then(|| (place, from(at)))),
                (meaning, cell) => self.write_cell(&place, meaning, cell, from(at)),
            }
        }
        let names_actions = table
            .columns
            .iter()
            .enumerate()
            .any(|(at, it)| it.meaning == "actions" && !row.value(at).is_empty());
        if let Some(attack) = plain_attack.filter(|_| entry.is_new && !names_actions) {
            self.note(format!(
                "New units use {}, until they are given tactics.",
                title(self.document, Kind::Action, attack)
            ));
            self.set(
                &path.key("actions"),
                Array::from_iter([attack]).into(),
                from(self.name_column),
            );
        }
        if let Some(Err(why)) = self.fresh.take().map(|keys| self.document.set(&path, keys.into()))
        {
            self.mistakes.at(table, row.number, self.name_column, why);
        }
    }

    /// A unit's types or actions, from every column that has them.
    fn write_list(&mut self, place: &Path, source: Source<'a>) {
        let columns =
            self.table.columns.iter().enumerate().filter(|it| it.1.meaning == place.last_key());
        let names: Vec<&str> = columns.flat_map(|it| names_in(source.row.value(it.0))).collect();
        let mut ids: Vec<String> = match place.last_key() {
            "types" => names.iter().map(|name| self.type_id(name, source)).collect(),
            _ => names.iter().map(|name| self.actions.find_or_make(name)).collect(),
        };
        ids.dedup();
        if !ids.is_empty() {
            self.set(
                place,
                Array::from_iter(ids).into(),
                Source { may_wait: place.last_key() == "actions", ..source },
            );
        }
    }

    /// A type that the scenario lacks is added to it.
    fn type_id(&mut self, name: &str, source: Source<'a>) -> String {
        let id = self.types.find_or_make(name);
        if self.types.find(&id).is_none() {
            self.types.0.insert(id.clone(), id.clone());
            self.set(&Path::to(Kind::Type, &id), InlineTable::new().into(), source);
            self.note("Types that the fight lacked are neutral, until it gets a chart from the Types tab.".into());
        }
        id
    }

    fn write_cell(&mut self, place: &Path, meaning: &str, cell: &str, source: Source<'a>) {
        let (convention, waiting) = (self.table.convention, Source { may_wait: true, ..source });
        let keys = if self.kind == Kind::Unit { keys::UNIT } else { keys::ACTION };
        let (key, inner) = meaning.split_once('.').unwrap_or((meaning, ""));
        let shape = keys.iter().find(|known| known.name == key).map(|known| &known.shape);
        let pool =
            cells::pool(cell, convention).filter(|_| shape.is_none() && self.pools[source.column]);
        let (value, source) = match (shape, pool) {
            (_, Some([left, full])) => {
                if left < full {
                    self.set(&place.parent().key("start").key(key), number_value(left), source);
                }
                (number_value(full), source)
            }
            (Some(Shape::Id(Kind::Type)), _) => (self.type_id(cell, source).into(), source),
            (Some(Shape::Id(Kind::Action)), _) => (self.actions.find_or_make(cell).into(), waiting),
            (Some(Shape::Id(_)), _) => (id_for(cell).into(), waiting),
            (Some(Shape::List(_)), _) => (
                Array::from_iter(names_in(cell).map(|it| self.statuses.find_or_make(it))).into(),
                waiting,
            ),
            (Some(Shape::Word(_)), _) => (id_for(cell).into(), source),
            _ if cell.contains(['/', '／'])
                && self.is_several_values(cell, shape, source.column) =>
            {
                let why = format!(
                    "{} could be several values or a division. Enter one value, or put a division in brackets.",
                    quote(cell)
                );
                return self.mistakes.at(self.table, source.row.number, source.column, why);
            }
            _ => {
                let mut text = cells::amount(cell, convention);
                let number = cells::number(&text, convention);
                let is_a_number = number.is_some();

                if ["true", "false"].iter().any(|word| text.eq_ignore_ascii_case(word)) {
                    text.make_ascii_lowercase();
                } else if is_a_number
                    && matches!(shape, Some(Shape::Chance))
                    && *self.percentages[source.column]
                        .get_or_init(|| columns::holds_percentages(self.table, source.column))
                    && !text.contains('%')
                {
                    text.push('%');
                }
                // The checker tries the HP only of units that fight.
                if meaning == "hp" && number.is_some_and(|hp| hp <= 0.0) {
                    return self.mistakes.at(
                        self.table,
                        source.row.number,
                        source.column,
                        format!("{} is too little. HP must be above 0.", quote(cell)),
                    );
                } else if self.kind == Kind::Action && !is_a_number {
                    text = self.with_known_stats(&text);
                }
                // An action's formula or cost may name a stat that no unit has yet.
                let lacks_its_stat =
                    ["cost", "restore", "drain"].contains(&key) && !self.stats.contains(inner);
                let may_wait = self.kind == Kind::Action
                    && (lacks_its_stat || (!is_a_number && parse(&text).is_ok()));
                (typed_value(&text, convention), Source { may_wait, ..source })
            }
        };
        self.set(place, value, source);
    }

    /// Whether a cell such as `120/560` would wrongly be read as a division. A chance such as `15/100` really is one.
    fn is_several_values(&self, cell: &str, shape: Option<&Shape>, column: usize) -> bool {
        let convention = self.table.convention;
        let amount = cells::amount(cell, convention);
        let is_a_pair = amount
            .split_once('/')
            .is_some_and(|(one, other)| [one, other].into_iter().all(cells::is_a_number));
        match shape {
            Some(Shape::Chance) if is_a_pair => false,
            None if is_a_pair && self.pools[column] => true,
            _ => cells::lists_values(&amount, convention),
        }
    }

    /// A column headed `ATK` goes into the scenario's `attack`, so a formula's `atk` does too.
    fn with_known_stats(&self, formula: &str) -> String {
        replace_names(formula, &mut |name| {
            let usual = Some(headings::stat(&name.word))
                .filter(|it| ["attack", "defense", "speed"].contains(&&**it))?;
            (!self.stats.contains(&name.word) && !name.word.contains('_')).then_some(())?;
            let stat = self.stats.iter().find(|stat| headings::stat(stat) == usual)?;
            Some(name.owner.iter().map(|owner| format!("{owner}.")).collect::<String>() + stat)
        })
    }

    /// Runs the checker, and reports each problem at the cell that caused it.
    fn check(&mut self) -> Result<(), Problems> {
        let mut unsettled = Mistakes::default();
        let Err(problems) = check(self.document) else { return self.mistakes.check() };
        let sources = self
            .sources
            .iter()
            .map(|(path, source)| (path.to_string().to_lowercase(), *source))
            .collect();
        for problem in problems {
            let Some(Source { row, column, may_wait }) = source_of(&problem.place, &sources) else {
                continue;
            };
            let why = match row.value(column) {
                "" if self.table.columns[column].meaning == "hp" => continue,
                "" => EMPTY.into(),
                cell if self.kind == Kind::Unit
                    && keys::UNIT
                        .iter()
                        .all(|key| key.name != self.table.columns[column].meaning)
                    && column != self.name_column
                    && cells::number(cell, self.table.convention).is_none() =>
                {
                    format!("{} is no number. As a formula: {}", quote(cell), problem.message)
                }
                _ => problem.message,
            };
            let list = if may_wait { &mut unsettled } else { &mut self.mistakes };
            list.at(self.table, row.number, column, why);
        }
        self.mistakes.check()?;
        self.notes.extend(
            unsettled.check().err().iter().flat_map(Problems::iter).map(Problem::to_string),
        );
        Ok(())
    }
}
