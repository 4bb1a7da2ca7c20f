//! Finds the tables of stages, upgrades and recipes among a sheet's cells, and what their columns mean.

use std::collections::BTreeSet;

use super::{List, RawGame, Unit};
use crate::sheet::{Grid, Meaning, Reader, Row, Table, cells, header_among, headings};

pub(super) const MINUTES: &str = "minutes";
pub(super) const SECONDS: &str = "seconds";
pub(super) const COST: &str = "cost";
pub(super) const WIN: &str = "win";
pub(super) const MATERIAL: &str = "material";
pub(super) const ITEM: &str = "item";
pub(super) const AMOUNT: &str = "amount";
pub(super) const MAKES: &str = "makes";
pub(super) const LISTED: &str = "list";
pub(super) const LEVEL: &str = "level";

/// A table with a row for each drop has many more rows than stages.
const MOST_ITEM_ROWS: usize = 50_000;
const TABLES: [List; 3] = [List::Stages, List::Upgrades, List::Recipes];

/// For each of [`TABLES`], the headings of its column of names.
const NAMES: [&[&str]; 3] = [
    &["stage", "stages", "stage_name", "stage_code", "stage_id", "ステージ"],
    &["upgrade", "upgrades", "upgrade_name", "career", "careers"],
    &["recipe", "recipes", "craft", "crafts", "makes", "product", "output", "result"],
];
/// These head the stages only where none of [`NAMES`] does, since a material may have such a name.
const PLACES: [&str; 8] =
    ["level", "mission", "quest", "dungeon", "map", "node", "area", "location"];
const TIMES: [&str; 3] = ["time", "duration", "length"];
const ENERGIES: [&str; 10] =
    ["energy", "stamina", "ap", "sanity", "resin", "fuel", "oil", "cost", "スタミナ", "理性"];
const WINS: [&str; 5] = ["win", "win_chance", "win_rate", "clear_rate", "success_rate"];
const ITEMS: [&str; 8] =
    ["item", "material", "drop", "ingredient", "input", "item_name", "item_id", "material_name"];
const LISTS: [&str; 8] =
    ["ingredients", "inputs", "from", "needs", "materials", "requires", "uses", "drops"];
const AMOUNTS: [&str; 10] =
    ["rate", "mean", "average", "avg", "chance", "amount", "quantity", "qty", "count", "run"];
const YIELDS: [&str; 7] = ["makes", "yield", "yields", "amount", "quantity", "qty", "count"];
const BOOKKEEPING: [&str; 11] = [
    "",
    "id",
    "no",
    "total",
    "runs",
    "times",
    "samples",
    "sample_size",
    "level",
    "chapter",
    "tier",
];

pub struct GameReader {
    /// Those of the game that the tables will change, in lower case.
    materials: BTreeSet<String>,
}

/// What a table holds, and its column of names. Stages need none, since they can go by their numbers.
pub(super) fn list_of(table: &Table) -> Option<(List, Option<usize>)> {
    let named = TABLES.into_iter().find_map(|list| Some((list, Some(table.find(list.noun())?))));
    named.or_else(|| has_a_cost(table).then_some((List::Stages, None)))
}

fn has_a_cost(table: &Table) -> bool {
    cost_column(table).is_some() || table.columns.iter().any(|it| cost_in(&it.heading).is_some())
}

fn named_list(heading: &str) -> Option<List> {
    let key = headings::key(heading);
    TABLES.into_iter().zip(NAMES).find(|known| known.1.contains(&&*key)).map(|known| known.0)
}

fn is_among(heading: &str, keys: &[&str]) -> Option<usize> {
    let key = headings::key(heading);
    keys.iter().position(|&known| known == key)
}

fn has_a_word(heading: &str, words: &[&str]) -> bool {
    headings::words(heading).iter().any(|word| words.contains(&&**word))
}

/// The meaning of a heading that names a cost, with its rank. `Time` says neither minutes nor seconds.
fn cost_in(heading: &str) -> Option<(u8, &'static str)> {
    let words = headings::words(heading);
    let is_filler =
        |word: &&String| ["per", "a", "run", "in", "clear", "avg", "average"].contains(&&***word);
    let words: Vec<&str> =
        words.iter().filter(|word| !is_filler(word)).map(String::as_str).collect();
    let (is_a_time, rest): (Vec<&str>, Vec<&str>) = words.iter().partition(|it| TIMES.contains(it));
    match (&rest[..], is_a_time.is_empty()) {
        (["minutes" | "minute" | "mins" | "min"], _) | (["m"], false) => Some((0, MINUTES)),
        (["seconds" | "second" | "secs" | "sec"], _) | (["s"], false) => Some((1, SECONDS)),
        ([only], true) if ENERGIES.contains(only) => Some((2, COST)),
        ([_, "cost"] | ["cost", _], true) => Some((2, COST)),
        ([], false) => Some((3, COST)),
        _ => None,
    }
}

/// The unit of a column of costs: `Sanity` for `Sanity cost`.
pub(super) fn unit_of(table: &Table, column: usize) -> Unit {
    let heading = &table.columns[column].heading;
    let words = heading.split([' ', '_', '(', ')']).filter(|it| !it.is_empty());
    let name = words
        .filter(|it| !["cost", "per", "run"].contains(&&*it.to_lowercase()))
        .collect::<Vec<_>>()
        .join(" ");
    let name = name.strip_suffix("Cost").unwrap_or(&name);
    match &*table.columns[column].meaning {
        MINUTES => Unit::Minutes,
        SECONDS => Unit::Seconds,
        _ if has_a_word(heading, &TIMES) => Unit::named("units of time"),
        _ if name.is_empty() => Unit::named("units of cost"),
        _ => Unit::named(name),
    }
}

pub(super) fn cost_column(table: &Table) -> Option<usize> {
    [MINUTES, SECONDS, COST]
        .into_iter()
        .filter_map(|it| table.find(it))
        .max_by_key(|&at| table.columns[at].is_chosen)
}

fn starts_a_figure(cell: &str) -> bool {
    cell.trim_start_matches(['x', '×', '.', '+', '-']).starts_with(char::is_numeric)
}

/// Whether a row starts a table. One that only has a name such as Map has figures beside it.
fn is_a_header(row: &Row) -> bool {
    let mut cells = row.filled().filter(|cell| !cells::is_blank(cell));
    let Some(first) = cells.next().filter(|_| row.filled().nth(1).is_some()) else { return false };
    match named_list(first) {
        Some(_) => cells.any(|cell| !starts_a_figure(cell)),
        None => {
            !row.filled().any(starts_a_figure)
                && row.filled().any(|it| named_list(it).is_some() || cost_in(it).is_some())
        }
    }
}

/// Whether most of a column's cells are figures. An empty one may be.
fn holds_figures(table: &Table, column: usize) -> bool {
    2 * table.values(column).filter(|cell| starts_a_figure(cell)).count()
        >= table.values(column).count()
}

/// The materials that a table names, in lower case.
fn materials_in(table: &Table) -> Vec<String> {
    let headings = table.columns.iter().filter(|it| it.meaning == MATERIAL).map(|it| &*it.heading);
    let items = table.find(ITEM).into_iter().flat_map(|at| table.values(at));
    let lists = table.find(LISTED).into_iter().flat_map(|at| table.values(at));
    headings
        .chain(items)
        .chain(lists.flat_map(super::spreadsheet::listed).map(|it| it.0))
        .map(str::to_lowercase)
        .collect()
}

impl GameReader {
    pub fn new(game: &RawGame) -> GameReader {
        let materials = 0..game.rows(List::Materials).len();
        GameReader {
            materials: materials
                .map(|row| game.name(List::Materials, row).to_lowercase())
                .collect(),
        }
    }

    fn guess_names(&self, table: &mut Table, materials: &BTreeSet<String>) {
        let by = |rank: &dyn Fn(&str) -> Option<usize>| {
            table.likeliest(|at, it| Some((rank(it)?, at))).first().copied()
        };
        let (named, placed) =
            (by(&|it| named_list(it).map(|_| 0)), by(&|it| is_among(it, &PLACES)));

        let name = by(&|it| (headings::stat(it) == "name").then_some(0));
        let Some(at) = name.or(named).or(placed).or_else(|| table.likeliest_names()) else {
            return;
        };
        let list = match named.map(|at| &table.columns[at].heading) {
            // “Recipe” heads upgrades too, and only a material can be crafted.
            Some(heading) if headings::key(heading).starts_with("recipe") => {
                let makes_materials =
                    table.values(at).any(|name| materials.contains(&name.to_lowercase()));
                Some(if makes_materials { List::Recipes } else { List::Upgrades })
            }
            heading => heading.and_then(|it| named_list(it)),
        };
        let is_of_stages = has_a_cost(table) || (placed.is_some() && name.is_none());
        table.columns[at].meaning =
            list.unwrap_or(if is_of_stages { List::Stages } else { List::Upgrades }).noun().into();
    }

    fn guess_columns(&self, table: &mut Table) {
        let Some((list, names)) = list_of(table) else { return };
        let figures: Vec<bool> =
            (0..table.columns.len()).map(|at| holds_figures(table, at)).collect();
        let are_lists = |at| {
            table.values(at).any(|cell| {
                cell.contains(char::is_numeric) && !super::spreadsheet::listed(cell).is_empty()
            })
        };
        let lists: Vec<bool> = (0..figures.len())
            .map(|at| is_among(&table.columns[at].heading, &LISTS).is_some() && are_lists(at))
            .collect();
        table.assign(LISTED, |at, _| lists[at].then_some(at));
        table.assign(ITEM, |at, heading| {
            is_among(heading, &ITEMS).filter(|_| !figures[at] || has_a_word(heading, &["id"]))
        });
        if list == List::Stages {
            table.assign(WIN, |_, heading| is_among(heading, &WINS));
            let cost =
                table.likeliest(|at, heading| Some((cost_in(heading)?.0, at))).first().copied();
            if let Some(at) = cost.filter(|_| cost_column(table).is_none()) {
                let meaning = cost_in(&table.columns[at].heading).map_or(COST, |it| it.1);
                let is_on_the_clock =
                    meaning == COST && table.values(at).any(|cell| cell.contains(':'));
                table.columns[at].meaning = if is_on_the_clock { MINUTES } else { meaning }.into();
            }
        }
        if table.find(ITEM).is_some() {
            let rank = |at: usize, heading: &str| {
                AMOUNTS.iter().position(|it| {
                    figures[at] && has_a_word(heading, &[it]) && cost_in(heading).is_none()
                })
            };
            table.assign(AMOUNT, rank);
        }
        if list == List::Recipes {
            table.assign(MAKES, |_, heading| is_among(heading, &YIELDS));
        } else if list == List::Upgrades
            && names.is_some_and(|at| {
                table.values(at).collect::<BTreeSet<_>>().len() < table.values(at).count()
            })
        {
            table.assign(LEVEL, |_, heading| is_among(heading, &["level", "lv", "tier", "rank"]));
        }
        let is_by_columns = table.find(ITEM).or(table.find(LISTED)).is_none();
        for at in table.free().into_iter().filter(|&at| is_by_columns && figures[at]) {
            let heading = &table.columns[at].heading;
            let is_spare = is_among(heading, &BOOKKEEPING).is_some()
                || has_a_word(heading, &["note", "notes", "comment", "comments", "remarks"])
                || named_list(heading) == Some(list)
                || (list == List::Stages && cost_in(heading).is_some());
            if !is_spare || self.materials.contains(&heading.to_lowercase()) {
                table.columns[at].meaning = MATERIAL.into();
            }
        }
    }

    /// A cost under an unknown name is the one column of figures that every stage has, and that nothing needs.
    fn guess_cost(table: &mut Table, needed: &BTreeSet<String>) {
        let is_spare = |&at: &usize| {
            let (column, rows) =
                (&table.columns[at], table.rows.iter().filter(|row| !row.is_aside));
            let is_unneeded = column.meaning == MATERIAL
                && !needed.is_empty()
                && !needed.contains(&column.heading.to_lowercase());
            let is_unread =
                column.meaning.is_empty() && is_among(&column.heading, &BOOKKEEPING).is_none();
            let is_a_cost = |row: &Row| {
                !row.value(at).contains('%')
                    && cells::number(row.value(at), table.convention) > Some(0.0)
            };
            !column.is_chosen && (is_unneeded || is_unread) && rows.clone().all(is_a_cost)
        };
        let spare: Vec<usize> = (0..table.columns.len()).filter(is_spare).collect();
        if let (&[at], None, Some(_)) =
            (&spare[..], cost_column(table), list_of(table).filter(|it| it.0 == List::Stages))
        {
            table.columns[at].meaning = COST.into();
        }
    }
}

impl Reader for GameReader {
    fn knows(&self, cell: &str) -> bool {
        let is_a_key = || {
            [&PLACES[..], &WINS, &ITEMS, &LISTS].iter().any(|keys| is_among(cell, keys).is_some())
        };
        cell.len() < 60 && (named_list(cell).is_some() || cost_in(cell).is_some() || is_a_key())
    }

    /// A sheet may have several tables, one under the other.
    fn tables(&self, Grid { mut rows, is_typed, .. }: Grid) -> Vec<Table> {
        let mut starts: Vec<usize> = (0..rows.len()).filter(|&at| is_a_header(&rows[at])).collect();
        starts.dedup_by(|later, first| rows[*later].cells == rows[*first].cells);
        let above = &rows[..starts.first().copied().unwrap_or(rows.len())];
        let first = header_among(above, &|cell| self.knows(cell));
        starts.splice(
            ..0,
            first.filter(|&at| {
                starts.is_empty()
                    || above[at..].iter().any(|row| row.filled().skip(1).any(starts_a_figure))
            }),
        );
        let mut tables = Vec::new();
        for &start in starts.iter().rev() {
            let mut body = rows.split_off(start);
            let header = body.remove(0);
            // A lone word above the next header is that table's title.
            body.pop_if(|row| !tables.is_empty() && row.filled().nth(1).is_none());
            tables.insert(0, Table::new(Some(header), body, is_typed));
        }
        if tables.iter().any(|table| !table.rows.is_empty()) {
            tables.retain(|table| !table.rows.is_empty());
        }
        tables.extend(starts.is_empty().then(|| Table::new(None, rows, is_typed)));
        tables
    }

    fn reads_every_sheet(&self) -> bool {
        true
    }

    fn guess(&self, tables: &mut [Table]) {
        let cells = tables.iter().flat_map(|table| {
            let lists = table
                .rows
                .iter()
                .flat_map(|row| row.filled().skip(1))
                .flat_map(super::spreadsheet::listed)
                .map(|it| it.0);
            let items = table
                .likeliest(|_, heading| is_among(heading, &ITEMS))
                .into_iter()
                .flat_map(|at| table.values(at));
            table.columns.iter().map(|it| &*it.heading).chain(lists).chain(items)
        });
        let has_recipes = tables
            .iter()
            .flat_map(|it| &it.columns)
            .any(|it| headings::key(&it.heading).starts_with("recipe"));
        let named = cells
            .take_while(|_| has_recipes)
            .map(str::to_lowercase)
            .chain(self.materials.iter().cloned())
            .collect();
        for table in tables.iter_mut() {
            if list_of(table).is_none_or(|it| it.1.is_none()) {
                self.guess_names(table, &named);
            }
            self.guess_columns(table);
        }
        let needed = tables
            .iter()
            .filter(|it| list_of(it).is_some_and(|it| it.0 != List::Stages))
            .flat_map(materials_in)
            .collect();
        tables.iter_mut().for_each(|table| GameReader::guess_cost(table, &needed));
    }

    fn meanings(&self, table: &Table, _: usize) -> Vec<Meaning> {
        let names = [("stage", "Stage"), ("upgrade", "Upgrade"), ("recipe", "What a recipe makes")];
        let own: &[_] = match list_of(table).map(|it| it.0) {
            Some(List::Stages) => &[
                (MINUTES, "Cost in minutes"),
                (SECONDS, "Cost in seconds"),
                (COST, "Cost, by this name"),
                (WIN, "Win chance"),
            ],
            Some(List::Recipes) => &[(MAKES, "How many it makes")],
            _ => &[(LEVEL, "Level, as part of the name")],
        };
        let materials = [
            (MATERIAL, "Material"),
            (ITEM, "Name of the row’s material"),
            (AMOUNT, "Amount of the row’s material"),
            (LISTED, "List of materials"),
        ];
        names
            .iter()
            .chain(own)
            .chain(&materials)
            .map(|(id, label)| Meaning::new(id, label))
            .collect()
    }

    fn most_rows(&self, table: &Table) -> usize {
        table
            .find(ITEM)
            .map_or(list_of(table).map_or(List::Stages, |it| it.0).most(), |_| MOST_ITEM_ROWS)
    }

    fn excludes(&self, chosen: &str, other: &str) -> bool {
        let groups = [[MINUTES, SECONDS, COST], TABLES.map(List::noun)];
        (chosen == other && chosen != MATERIAL)
            || groups.iter().any(|it| it.contains(&chosen) && it.contains(&other))
    }

    fn notes(&self, table: &Table) -> Vec<String> {
        let unclear = table
            .find(COST)
            .map(|at| &table.columns[at])
            .filter(|it| !it.is_chosen && has_a_word(&it.heading, &TIMES));
        Vec::from_iter(unclear.map(|it| {
            format!(
                "{} may be in seconds or in minutes. Choose which, to have it named in the plan.",
                it.in_words()
            )
        }))
    }
}
