//! Finds the tables of stages, upgrades and recipes among a sheet's cells, and says what their columns can mean.

use std::collections::BTreeSet;

use oddsmith_base::number::plain;

use super::amounts::MOST_FOR_A_SHARE;
use super::column_guess::{self, holds_figures, telling_apart};
use super::column_names::{
    LISTS, PLACES, RUNS, TABLES, TIMES, UPGRADED, WINS, cost_in, is_among, named_list,
};
use super::{List, RawGame, Unit};
use crate::sheet::headings::has_a_word;
use crate::sheet::{Grid, Meaning, Reader, Row, Table, cells, header_among};

pub(super) const MINUTES: &str = "minutes";
pub(super) const SECONDS: &str = "seconds";
pub(super) const COST: &str = "cost";
pub(super) const WIN: &str = "win";
pub(super) const MATERIAL: &str = "material";
pub(super) const PERCENT: &str = "percent";
pub(super) const CHANCE: &str = "chance";
pub(super) const SAMPLES: &str = "runs";
pub(super) const ITEM: &str = "item";
pub(super) const AMOUNT: &str = "amount";
pub(super) const MAKES: &str = "makes";
pub(super) const LISTED: &str = "list";
pub(super) const LEVEL: &str = "level";

const SAMPLES_LABEL: &str = "Runs that the amounts are the sum of";

/// A table with a row for each drop has many more rows than stages.
const MOST_ITEM_ROWS: usize = 50_000;

pub struct GameReader {
    /// Those of the game that the tables will change, in lower case.
    materials: BTreeSet<String>,
}

/// What a table holds, and its column of names. Stages need none, since they can go by their numbers.
pub(super) fn list_of(table: &Table) -> Option<(List, Option<usize>)> {
    let named = TABLES.into_iter().find_map(|list| Some((list, Some(table.find(list.noun())?))));
    named.or_else(|| has_a_cost(table).then_some((List::Stages, None)))
}

/// The lists of a game that these tables replace.
pub fn lists_in(tables: &[Table]) -> Vec<List> {
    let is_in = |list: List, table: &Table| {
        table.ticked().next().is_some() && list_of(table).is_some_and(|it| it.0 == list)
    };
    TABLES.into_iter().filter(|&list| tables.iter().any(|table| is_in(list, table))).collect()
}

pub(super) fn has_a_cost(table: &Table) -> bool {
    cost_column(table).is_some() || table.columns.iter().any(|it| cost_in(&it.heading).is_some())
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

pub(super) fn starts_a_figure(cell: &str) -> bool {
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
                && (row.filled().any(|it| named_list(it).is_some() || cost_in(it).is_some())
                    || is_among(first, &["name", "level"]).or(is_among(first, &UPGRADED)).is_some())
        }
    }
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
}

impl Reader for GameReader {
    fn knows(&self, cell: &str) -> bool {
        let is_a_key =
            || [&PLACES[..], &WINS, &LISTS].iter().any(|keys| is_among(cell, keys).is_some());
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
        column_guess::meanings(tables, &self.materials);
    }

    fn meanings(&self, table: &Table, _: usize) -> Vec<Meaning> {
        let names = [("stage", "Stage"), ("upgrade", "Upgrade"), ("recipe", "What a recipe makes")];
        let list = list_of(table).map_or(List::Upgrades, |it| it.0);
        let own: &[_] = match list {
            List::Stages => &[
                (MINUTES, "Cost in minutes"),
                (SECONDS, "Cost in seconds"),
                (COST, "Cost, by this name"),
                (WIN, "Win chance"),
                (SAMPLES, SAMPLES_LABEL),
                (PERCENT, "Material, in percent"),
                (CHANCE, "Chance of the row’s material"),
            ],
            List::Recipes => &[(MAKES, "How many it makes")],
            _ => &[],
        };
        let materials = [
            (MATERIAL, "Material"),
            (ITEM, "Name of the row’s material"),
            (AMOUNT, "Amount of the row’s material"),
            (LISTED, "List of materials"),
            (LEVEL, level_label(list)),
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
        (chosen == other && ![MATERIAL, PERCENT].contains(&chosen))
            || groups.iter().any(|it| it.contains(&chosen) && it.contains(&other))
    }

    fn notes(&self, table: &Table) -> Vec<String> {
        let Some((list, names)) = list_of(table) else { return Vec::new() };
        let guessed = |at: &usize| !table.columns[*at].is_chosen;
        let time = table.find(COST).filter(guessed).map(|at| &table.columns[at]);
        let time = time.filter(|it| has_a_word(&it.heading, &TIMES)).map(|it| {
            format!(
                "{} may be in seconds or in minutes. Choose which, to have it named in the plan.",
                it.in_words()
            )
        });
        let of_means = table.all(MATERIAL).chain(table.all(AMOUNT)).filter(guessed);
        let large = of_means
            .filter(|&at| list == List::Stages && !table.columns[at].heading.contains('%'))
            .find_map(|at| {
                let has_signs = table.values(at).any(|cell| cell.ends_with('%'));
                let is_odd = |it: &f64| {
                    (MOST_FOR_A_SHARE..100.0).contains(it) && (has_signs || it.fract() > 0.0)
                };
                Some((at, table.numbers(at).find(is_odd)?))
            });
        let large = large.map(|(at, number)| {
            let meaning = if table.columns[at].meaning == AMOUNT { "Chance of the row’s material" } else { "Material, in percent" };
            let (column, number) = (table.columns[at].in_words(), plain(number));
            format!("{number} in {column} is read as so many pieces a run. If it is {number}%, choose “{meaning}”.")
        });
        let are_joined =
            names.filter(|_| table.all(ITEM).count() == 1 && table.find(LEVEL).is_none());
        let joined = are_joined.map_or(Vec::new(), |names| telling_apart(table, names));
        let joined = joined.into_iter().find(|&at| !holds_figures(table, at)).map(|at| {
            format!(
                "Rows of one name are put together, though they differ in {}. To keep them apart, choose “{}” for it.",
                table.columns[at].in_words(),
                level_label(list)
            )
        });
        let runs =
            table.likeliest(|_, heading| is_among(heading, &RUNS).filter(|_| list == List::Stages));
        let runs = runs.first().filter(|_| table.find(MATERIAL).is_some() && table.find(SAMPLES).is_none()).map(|&at| {
    let column = table.columns[at].in_words();
    format!("The drops are read as those of one run. If they are sums, choose “{SAMPLES_LABEL}” for {column}.")
});
        [time, large, runs, joined].into_iter().flatten().collect()
    }
}

fn level_label(list: List) -> &'static str {
    if list == List::Recipes { "Which recipe" } else { "Part of the name" }
}
