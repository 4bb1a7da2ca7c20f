//! A game's stages, upgrades and recipes from tables.

use std::collections::{BTreeMap, BTreeSet};

use oddsmith_base::Problems;
use oddsmith_base::number::{self, Convention};
use oddsmith_base::problem::quote;
use oddsmith_base::text::one_line;

use super::columns::{
    AMOUNT, ITEM, LEVEL, LISTED, MAKES, MATERIAL, WIN, cost_column, list_of, unit_of,
};
use super::{Cell, List, RawGame};
use crate::sheet::{Mistakes, Row, Table, cells};

/// Each material of a cell such as `3 ore, gem x2`, with its amount. Empty if the cell is no such list.
pub(super) fn listed(cell: &str) -> Vec<(&str, &str)> {
    fn one(part: &str) -> Option<(&str, &str)> {
        let bare = |amount| str::trim_matches(amount, ['x', '×', '*', '(', ')']);
        let leading = part.split_once([' ', '×', '*']).map(|(amount, name)| (name, bare(amount)));
        let trailing =
            part.rsplit_once([' ', '×', '*', ':', '=']).map(|(name, amount)| (name, bare(amount)));
        let counted = leading.into_iter().chain(trailing).find(|it| cells::is_a_number(it.1));
        let (name, amount) = counted.unwrap_or((part, "1"));
        let name = name.trim_matches([' ', '×', '*', ':', '=']);
        let name = name.strip_prefix("x ").or(name.strip_suffix(" x")).unwrap_or(name);
        name.contains(char::is_alphabetic).then_some((name, amount))
    }
    // A comma without a space after it may be part of a number.
    let parts = cell
        .split([';', '\n'])
        .flat_map(|it| it.split(", "))
        .flat_map(|it| it.split(" + "))
        .map(str::trim);
    parts.filter(|part| !part.is_empty()).map(one).collect::<Option<_>>().unwrap_or_default()
}

/// A table, a row's number and a column.
type Source<'a> = (&'a Table, usize, usize);

struct Loader<'a> {
    game: RawGame,
    /// The row of each material, by its name in lower case.
    materials: BTreeMap<String, usize>,
    /// Where each cell came from, by its list, row and column.
    sources: BTreeMap<[usize; 3], Source<'a>>,
    mistakes: Mistakes,
}

fn key(Cell(list, row, column): Cell) -> [usize; 3] {
    [list as usize, row, column]
}

impl<'a> Loader<'a> {
    fn refuse(&mut self, (table, row, column): Source, why: impl Into<String>) {
        self.mistakes.at(table, row, column, why);
    }

    /// Adds the material if it is new. Past the limit they are only counted.
    fn material(&mut self, name: &str, source: Source<'a>) -> Option<usize> {
        let next = self.materials.len();
        let row = *self.materials.entry(one_line(name).to_lowercase()).or_insert(next);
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

    /// Each material of a row, with its amount and the column of that.
    fn amounts(
        &mut self,
        table: &'a Table,
        row: &'a Row,
        columns: &[(usize, usize)],
    ) -> Vec<(usize, &'a str, usize)> {
        let mut amounts: Vec<_> =
            columns.iter().map(|&(material, at)| (material, row.value(at), at)).collect();
        if let Some((item, amount)) =
            table.find(ITEM).zip(table.find(AMOUNT)).filter(|it| !row.value(it.0).is_empty())
        {
            let material = self.material(row.value(item), (table, row.number, item));
            amounts.extend(material.map(|material| (material, row.value(amount), amount)));
        }
        if let Some(at) = table.find(LISTED).filter(|&at| !row.value(at).is_empty()) {
            let (list, source) = (listed(row.value(at)), (table, row.number, at));
            if list.is_empty() {
                self.refuse(
                    source,
                    format!("{} is no list such as 3 ore, 1 gem.", quote(row.value(at))),
                );
            }
            amounts.extend(
                list.into_iter()
                    .filter_map(|(name, amount)| Some((self.material(name, source)?, amount, at))),
            );
        }
        amounts
    }

    /// The material of each column that is headed by one.
    fn material_columns(&mut self, table: &'a Table) -> Vec<(usize, usize)> {
        let mut columns = Vec::<(usize, usize)>::new();
        for (at, column) in table.columns.iter().enumerate().filter(|it| it.1.meaning == MATERIAL) {
            let source = (table, table.header_row, at);
            match self.material(&column.heading, source) {
                Some(material) if columns.iter().any(|known| known.0 == material) => {
                    self.refuse(source, "This heading comes twice. Remove one of the two columns.");
                }
                material => columns.extend(material.map(|material| (material, at))),
            }
        }
        columns
    }

    /// The columns of the cells between a row's name and its materials. `None` if one that is needed is missing.
    fn leading_columns(&mut self, table: &Table, list: List) -> Option<Vec<Option<usize>>> {
        let why = match (list, cost_column(table)) {
            _ if table.find(ITEM).is_some() && table.find(AMOUNT).is_none() => {
                "No column has the materials’ amounts. Choose which it is."
            }
            (List::Stages, None) => {
                "No column has the stages’ cost. Add one such as Minutes or Energy, or choose which it is."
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

    fn table(&mut self, table: &'a Table, list: List, names: usize) {
        let Some(leading) = self.leading_columns(table, list) else { return };
        let (columns, mut rows_by_name) = (self.material_columns(table), BTreeMap::new());
        let (has_a_row_for_each_material, mut last_name) =
            (table.find(ITEM).is_some(), String::new());
        for row in table.ticked() {
            let name = match (row.text(names), table.find(LEVEL).map(|at| row.value(at))) {
                // Under a merged cell the name is given only once.
                ("", _) if has_a_row_for_each_material => last_name,
                (name, level) => format!("{name} {}", level.unwrap_or_default()).trim().into(),
            };
            let (source, next) = (|at| (table, row.number, at), self.game.rows(list).len());
            let own = if has_a_row_for_each_material {
                *rows_by_name.entry(name.to_lowercase()).or_insert(next)
            } else {
                next
            };
            if own == next {
                self.game.add(list, &name);
                self.sources.insert(key(Cell(list, own, 0)), source(names));
            }
            if list == List::Recipes && !name.is_empty() {
                self.material(&name, source(names));
            }
            for (column, at) in
                (1..).zip(&leading).filter_map(|(column, at)| Some((column, (*at)?)))
            {
                self.put(Cell(list, own, column), row.value(at), source(at));
            }
            let amounts = self.amounts(table, row, &columns);
            if list == List::Upgrades && amounts.iter().all(|amount| amount.1.is_empty()) {
                self.refuse(
                    source(usize::MAX),
                    "This upgrade needs nothing. Enter an amount, or remove the row.",
                );
            }
            for (material, text, at) in amounts.into_iter().filter(|amount| !amount.1.is_empty()) {
                let needs_a_sign = !table.is_typed
                    && table.columns[at].heading.contains('%')
                    && cells::is_a_number(text)
                    && !text.contains('%');
                self.put(
                    Cell(list, own, list.lead() + material),
                    &format!("{text}{}", if needs_a_sign { "%" } else { "" }),
                    source(at),
                );
            }
            last_name = name;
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
        materials: materials.collect(),
        sources: BTreeMap::new(),
        mistakes: Mistakes::default(),
    };
    let tables: Vec<&Table> =
        tables.iter().filter(|table| table.ticked().next().is_some()).collect();
    for (list, _) in tables.iter().filter_map(|table| list_of(table)) {
        loader.game.lists[list as usize].clear();
    }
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
