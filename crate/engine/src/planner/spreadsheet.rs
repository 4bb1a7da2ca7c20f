//! A game's stages, upgrades and recipes from tables.

use std::collections::{BTreeMap, BTreeSet};

use oddsmith_base::Problems;
use oddsmith_base::number::{self, Convention};
use oddsmith_base::problem::quote;
use oddsmith_base::text::one_line;
use unicode_normalization::UnicodeNormalization;

use super::amounts::{Amount, Amounts, headed_by, material_columns, materials_in, product};
use super::columns::{LEVEL, MAKES, WIN, cost_column, list_of, lists_in, unit_of};
use super::{Cell, List, RawGame};
use crate::sheet::{Mistakes, Row, Table, cells};

/// A table, a row's number and a column.
type Source<'a> = (&'a Table, usize, usize);

struct Loader<'a> {
    game: RawGame,
    /// The row of each material, by its name in lower case.
    materials: BTreeMap<String, usize>,
    /// The same rows by [`plain_name`].
    spellings: BTreeMap<String, usize>,
    /// In lower case, what the tables name as materials that are dropped, needed or used.
    named: BTreeSet<String>,
    /// Where each cell came from, by its list, row and column.
    sources: BTreeMap<[usize; 3], Source<'a>>,
    mistakes: Mistakes,
}

fn key(Cell(list, row, column): Cell) -> [usize; 3] {
    [list as usize, row, column]
}

/// What is left of a material's name however it is typed: `Ores`, `ore.` and `Ｏｒｅ` are one material.
fn plain_name(name: &str) -> String {
    let name = name.nfkc().collect::<String>().to_lowercase();
    let name = name.trim_end_matches('.');
    name.strip_suffix('s').unwrap_or(name).into()
}

impl<'a> Loader<'a> {
    fn refuse(&mut self, (table, row, column): Source, why: impl Into<String>) {
        self.mistakes.at(table, row, column, why);
    }

    /// Adds the material if it is new. Past the limit they are only counted.
    fn material(&mut self, name: &str, source: Source<'a>) -> Option<usize> {
        let next = self.materials.len();
        let key_of_name = one_line(name).to_lowercase();
        let row = self.materials.get(&key_of_name).copied();
        let row =
            row.unwrap_or_else(|| *self.spellings.entry(plain_name(&key_of_name)).or_insert(next));
        self.materials.extend((row == next).then_some((key_of_name, row)));
        // The old game's materials may yet go, so there is room for them besides.
        (row < 2 * List::Materials.most()).then_some(())?;
        if row == next {
            self.game.add(List::Materials, name);
        }
        self.sources.entry(key(Cell(List::Materials, row, 0))).or_insert(source);
        Some(row)
    }

    /// Several rows may be about one stage, and must then agree.
    fn put(&mut self, cell: Cell, text: &str, source: Source<'a>) {
        let text = number::typed(text, source.0.convention);
        match (self.game.get(cell), self.sources.get(&key(cell))) {
            (old, Some(&(_, first, _))) if !old.is_empty() => {
                if !text.is_empty() && (text != old || cell.2 >= cell.0.lead()) {
                    self.refuse(
                        source,
                        format!("Row {first} already has {} for this.", quote(old)),
                    );
                }
            }
            _ => {
                self.game.set(cell, &text);
                self.sources.insert(key(cell), source);
            }
        }
    }

    /// Adds the materials that head columns, in their order.
    fn add_headings(&mut self, table: &'a Table) {
        let mut seen = BTreeSet::new();
        for at in material_columns(table) {
            let source = (table, table.header_row, at);
            let material = self.material(headed_by(&table.columns[at].heading), source);
            if material.is_some_and(|material| !seen.insert(material)) {
                self.refuse(source, "This heading comes twice. Remove one of the two columns.");
            }
        }
    }

    /// The columns of the cells between a row's name and its materials. `None` if one that is needed is missing.
    fn leading_columns(&mut self, table: &Table, list: List) -> Option<Vec<Option<usize>>> {
        let why = match (list, cost_column(table)) {
            (List::Stages, None) => {
                "No column has the stages’ cost. Add one such as Minutes or Energy, or choose which it is. If these are upgrades, choose “Upgrade” for their names."
            }
            (List::Stages, Some(cost)) => {
                self.game.unit = unit_of(table, cost);
                return Some(vec![Some(cost), table.find(WIN)]);
            }
            _ => return Some(vec![table.find(MAKES)]),
        };
        self.mistakes.whole(table, why);
        None
    }

    fn put_amounts(
        &mut self,
        list: List,
        own: usize,
        amounts: &[Amount],
        (table, row, _): Source<'a>,
    ) {
        if list == List::Upgrades && amounts.is_empty() {
            let why = "This upgrade needs nothing. Enter an amount, or remove the row.";
            self.refuse((table, row, usize::MAX), why);
        }
        for amount in amounts {
            let [name, source] = amount.columns.map(|at| (table, row, at));
            let Some(material) = self.material(amount.material, name) else { continue };
            if !amount.text.is_empty() {
                self.put(Cell(list, own, list.lead() + material), &amount.text, source);
            } else if list != List::Stages {
                self.refuse(source, format!("Enter the amount of {}.", quote(amount.material)));
            }
        }
    }

    fn table(&mut self, table: &'a Table, list: List, names: usize) {
        let Some(amounts) = Amounts::new(table) else {
            let why = "No column has the materials’ amounts. Choose which it is.";
            return self.mistakes.whole(table, why);
        };
        let Some(leading) = self.leading_columns(table, list) else { return };
        self.add_headings(table);
        let (mut rows_by_name, mut above) = (BTreeMap::new(), ("", ""));
        let wins_in_percent = table.find(WIN).filter(|&at| table.numbers(at).any(|it| it > 1.0));
        let mut naming_row: Option<&Row> = None;
        for row in &table.rows {
            let named_in = *naming_row
                .insert(naming_row.filter(|_| row.text(names).is_empty()).unwrap_or(row));
            let level = table.find(LEVEL).map_or("", |at| row.value(at));
            let (name, level) = match (row.text(names), level) {
                // Under a merged cell the name is given only once.
                ("", "") if amounts.take_a_row_each() => above,
                ("", level) if amounts.take_a_row_each() || !level.is_empty() => (above.0, level),
                own => own,
            };
            above = if row.is_aside && !row.is_ticked { above } else { (name, level) };
            if !row.is_ticked {
                continue;
            }
            let (source, next) = (|at| (table, row.number, at), self.game.rows(list).len());
            let own = match amounts.take_a_row_each() {
                true => *rows_by_name.entry([name, level].map(str::to_lowercase)).or_insert(next),
                false => next,
            };
            let is_counted = list == List::Recipes && !self.named.contains(&name.to_lowercase());
            let (name, made) = product(name).filter(|_| is_counted).unwrap_or((name, ""));
            if own == next {
                // A recipe goes by what it makes, so its level only tells it from the others.
                let level = if list == List::Recipes { "" } else { level };
                self.game.add(list, format!("{name} {level}").trim());
                self.sources.insert(key(Cell(list, own, 0)), source(names));
            }
            if list == List::Recipes && !name.is_empty() {
                let material = self.material(name, source(names));
                material.into_iter().for_each(|material| self.game.set_made_by(own, material));
                self.put(Cell(list, own, 1), made, source(names));
            }
            for (column, at) in
                (1..).zip(&leading).filter_map(|(column, at)| Some((column, (*at)?)))
            {
                // The cost may stand only in the row that has the name, which need not be ticked.
                let text = match row.value(at) {
                    "" if own == next && amounts.take_a_row_each() => named_in.value(at),
                    text => text,
                };
                let text = if wins_in_percent == Some(at) {
                    cells::as_percentage(text)
                } else {
                    text.into()
                };
                self.put(Cell(list, own, column), &text, source(at));
            }
            match amounts.of(row) {
                Ok(amounts) => self.put_amounts(list, own, &amounts, source(names)),
                Err((at, why)) => self.refuse(source(at), why),
            }
        }
        self.game
            .size_problem(list)
            .into_iter()
            .for_each(|it| self.mistakes.whole(table, it.message + " Choose fewer rows."));
    }

    /// Removes the old game's materials that nothing drops, makes or needs any more.
    fn remove_unused_materials(&mut self) {
        let made: BTreeSet<usize> = (0..self.game.rows(List::Recipes).len())
            .filter_map(|row| self.game.made_by(row))
            .collect();
        for material in (0..self.game.rows(List::Materials).len()).rev() {
            let is_in = |list: List| {
                (0..self.game.rows(list).len())
                    .any(|row| !self.game.get(Cell(list, row, list.lead() + material)).is_empty())
            };
            let is_new = self.sources.contains_key(&key(Cell(List::Materials, material, 0)));
            if !is_new
                && !made.contains(&material)
                && ![List::Stages, List::Upgrades, List::Recipes].into_iter().any(is_in)
            {
                self.game.remove(List::Materials, material);
            }
        }
    }
}

/// A copy of `old` in which each kind of table that `tables` has replaces the list of that kind.
pub(super) fn read(old: &RawGame, tables: &[Table]) -> Result<RawGame, Problems> {
    let materials = (0..old.rows(List::Materials).len())
        .map(|row| (old.name(List::Materials, row).to_lowercase(), row));
    let mut loader = Loader {
        game: old.clone(),
        spellings: materials.clone().map(|(name, row)| (plain_name(&name), row)).collect(),
        materials: materials.collect(),
        named: tables.iter().flat_map(materials_in).collect(),
        sources: BTreeMap::new(),
        mistakes: Mistakes::default(),
    };
    lists_in(tables).into_iter().for_each(|list| loader.game.lists[list as usize].clear());
    let tables: Vec<&Table> =
        tables.iter().filter(|table| table.ticked().next().is_some()).collect();

    for table in &tables {
        match list_of(table) {
            Some((list, names)) => loader.table(table, list, names.unwrap_or(usize::MAX)),
            None => loader.mistakes.whole(
                table,
                "No column has the stages, the upgrades or the recipes. Choose which it is.",
            ),
        }
    }
    if List::ALL
        .into_iter()
        .all(|list| list == List::Materials || loader.game.rows(list).len() <= list.most())
    {
        for (cell, why) in loader.game.check(Convention::Point).1 {
            loader
                .sources
                .get(&key(cell))
                .copied()
                .into_iter()
                .for_each(|source| loader.refuse(source, &why));
        }
    }
    loader.mistakes.check()?;
    let uncounted = loader.materials.len().saturating_sub(loader.game.rows(List::Materials).len());
    loader.remove_unused_materials();
    (0..uncounted).for_each(|_| _ = loader.game.add(List::Materials, ""));
    Problems::check(Vec::from_iter(loader.game.size_problem(List::Materials))).map(|()| loader.game)
}
