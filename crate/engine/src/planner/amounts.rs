//! The materials in a row of a table, each with its amount, in the ways that such tables are published.

use oddsmith_base::number::{self, plain};
use oddsmith_base::problem::quote;

use super::columns::{AMOUNT, CHANCE, ITEM, LISTED, MATERIAL, PERCENT, SAMPLES};
use crate::sheet::{Row, Table, cells};

const TIMES: [char; 3] = ['x', '×', '*'];
/// A workbook holds 124% as 1.24, so only a number above this shows that a column is in percent.
pub(super) const MOST_FOR_A_SHARE: f64 = 5.0;

/// A name and its amount, from `3 ore`, `gem x2` or `torch (4)`.
fn counted(text: &str) -> Option<(&str, &str)> {
    let bare = |amount| str::trim_matches(amount, ['x', '×', '*', '(', ')']);
    let leading = text.split_once([' ', '×', '*']).map(|(amount, name)| (name, bare(amount)));
    let trailing =
        text.rsplit_once([' ', '×', '*', ':', '=']).map(|(name, amount)| (name, bare(amount)));
    let (name, amount) = leading.into_iter().chain(trailing).find(|it| cells::is_a_number(it.1))?;
    let name = name.trim_matches([' ', '×', '*', ':', '=']);
    Some((name.strip_prefix("x ").or(name.strip_suffix(" x")).unwrap_or(name), amount))
}

/// What a recipe makes and how many, if the cell says so. The number in `Ingot 2` is part of the name.
pub(super) fn product(cell: &str) -> Option<(&str, &str)> {
    counted(cell).filter(|(name, amount)| {
        let marks = cell.strip_prefix(name).and_then(|rest| rest.strip_suffix(amount));
        name.contains(char::is_alphabetic) && marks.is_none_or(|it| it.contains(TIMES))
    })
}

/// Splits `3 ore and 1 gem` or `ore x3 and gem`, and not `3 nuts and bolts`.
fn split_beside_a_number<'a>(text: &'a str, word: &str) -> Vec<&'a str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, _) in text.match_indices(word) {
        if text[at + word.len()..].starts_with(char::is_numeric)
            || text[..at].ends_with(char::is_numeric)
        {
            parts.push(&text[start..at]);
            start = at + word.len();
        }
    }
    parts.push(&text[start..]);
    parts
}

/// Each material of a cell such as `3 ore, gem x2 (50%)`, with its amount. Empty if the cell is no such list.
pub(super) fn listed(cell: &str) -> Vec<(&str, String)> {
    fn one(part: &str) -> Option<(&str, String)> {
        let by_chance = part.strip_suffix(')').and_then(|it| it.rsplit_once(" ("));
        let by_chance = by_chance.filter(|it| it.1.ends_with('%'));
        let (name, amount) = by_chance.or_else(|| counted(part)).unwrap_or((part, "1"));
        let (name, amount) = match product(name).filter(|_| amount.ends_with('%')) {
            Some((name, count)) => (name, format!("{count} at {amount}")),
            None => (name, amount.into()),
        };
        let offers_a_choice = split_beside_a_number(name, " or ").len() > 1;
        (name.contains(char::is_alphabetic) && !offers_a_choice).then_some((name, amount))
    }
    // A comma without a space after it may be part of a number.
    let parts = cell
        .split([';', '\n'])
        .flat_map(|it| it.split(", "))
        .flat_map(|it| it.split(" + "))
        .flat_map(|it| split_beside_a_number(it.strip_prefix("and ").unwrap_or(it), " and "))
        .flat_map(|it| split_beside_a_number(it, " & "))
        .flat_map(|it| split_beside_a_number(it, " / "))
        .map(str::trim);
    parts.filter(|part| !part.is_empty()).map(one).collect::<Option<_>>().unwrap_or_default()
}

/// The material that heads a column: `Ore` for `Ore (%)`.
pub(super) fn headed_by(heading: &str) -> &str {
    let name = heading.strip_suffix("(%)").or(heading.strip_suffix('%'));
    name.map(str::trim_end).filter(|it| !it.is_empty()).unwrap_or(heading)
}

/// The materials that a table names, in lower case.
pub(super) fn materials_in(table: &Table) -> Vec<String> {
    let headings = material_columns(table).map(|at| headed_by(&table.columns[at].heading));
    let items = table.all(ITEM).flat_map(|at| table.values(at));
    let lists = table.all(LISTED).flat_map(|at| table.values(at)).flat_map(listed);
    headings.chain(items).chain(lists.map(|it| it.0)).map(str::to_lowercase).collect()
}

pub(super) fn material_columns(table: &Table) -> impl Iterator<Item = usize> {
    (0..table.columns.len())
        .filter(|&at| [MATERIAL, PERCENT].contains(&&*table.columns[at].meaning))
}

/// A material of a row.
pub(super) struct Amount<'a> {
    pub material: &'a str,
    /// As it would be typed into the game's table. Empty if the row gives none.
    pub text: String,
    /// The columns of the name and of the amount.
    pub columns: [usize; 2],
}

/// Reads the rows of one table.
pub(super) struct Amounts<'a> {
    table: &'a Table,
    /// For each column, whether its numbers are percentages without the sign.
    lacks_signs: Vec<bool>,
    /// The columns of a material's name, its amount and its chance, for each material that a row can name.
    groups: Vec<(usize, Option<usize>, Option<usize>)>,
    samples: Option<usize>,
}

impl<'a> Amounts<'a> {
    /// `None` unless each column of materials' names has one of amounts or of chances.
    pub fn new(table: &'a Table) -> Option<Amounts<'a>> {
        let [items, amounts, chances] =
            [ITEM, AMOUNT, CHANCE].map(|it| Vec::from_iter(table.all(it)));
        let group = |(nth, &item): (usize, &usize)| {
            let (amount, chance) = (amounts.get(nth).copied(), chances.get(nth).copied());
            amount.or(chance).map(|_| (item, amount, chance))
        };
        let lacks_signs = |at: usize| {
            let column = &table.columns[at];
            let is_a_chance = column.meaning == CHANCE;
            let most = if is_a_chance && !amounts.is_empty() { 1.0 } else { MOST_FOR_A_SHARE };
            let says_percent = column.heading.contains('%');
            column.meaning == PERCENT
                || (says_percent && !table.is_typed)
                || ((says_percent || is_a_chance) && table.numbers(at).any(|it| it > most))
        };
        Some(Amounts {
            table,
            lacks_signs: (0..table.columns.len()).map(lacks_signs).collect(),
            groups: items.iter().enumerate().map(group).collect::<Option<_>>()?,
            samples: table.find(SAMPLES),
        })
    }

    /// Whether a stage, upgrade or recipe has a row for each of its materials.
    pub fn take_a_row_each(&self) -> bool {
        self.groups.len() == 1
    }

    fn number(&self, text: &str) -> Option<f64> {
        cells::number(text, self.table.convention)
    }

    fn written(&self, value: f64) -> String {
        number::typed(&plain(value), self.table.convention)
    }

    fn cell(&self, row: &Row, at: usize) -> String {
        let text = row.value(at);
        let fraction = text.split_once('/').filter(|_| self.table.columns[at].meaning == CHANCE);
        match fraction.and_then(|(above, below)| Some(self.number(above)? / self.number(below)?)) {
            Some(share) => self.written(share),
            None if text.eq_ignore_ascii_case("always") => "100%".into(),
            None if self.lacks_signs[at] => cells::as_percentage(text),
            None => text.into(),
        }
    }

    /// The error is a column with what is wrong in it.
    pub fn of(&self, row: &'a Row) -> Result<Vec<Amount<'a>>, (usize, String)> {
        let table = self.table;
        let of_column = |at: usize| Amount {
            material: headed_by(&table.columns[at].heading),
            text: self.cell(row, at),
            columns: [at; 2],
        };
        let mut all: Vec<Amount> =
            material_columns(table).map(of_column).filter(|it| !it.text.is_empty()).collect();
        for &(item, amount, chance) in self.groups.iter().filter(|it| !row.value(it.0).is_empty()) {
            let [count, odds] =
                [amount, chance].map(|at| at.map_or(String::new(), |at| self.cell(row, at)));
            let text = match (&*count, &*odds) {
                (only, "") | ("" | "1", only) => only.into(),
                _ => format!("{count} at {odds}"),
            };
            let columns = [item, amount.or(chance).unwrap_or(item)];
            all.push(Amount { material: row.value(item), text, columns });
        }
        for at in table.all(LISTED).filter(|&at| !row.value(at).is_empty()) {
            let list = listed(row.value(at));
            if list.is_empty() {
                return Err((
                    at,
                    format!("{} is no list such as 3 ore, 1 gem.", quote(row.value(at))),
                ));
            }
            list.into_iter().for_each(|it| self.add_listed(&mut all, it, at));
        }
        if let Some(at) = self.samples {
            let runs = self.number(row.value(at)).filter(|&runs| runs > 0.0);
            let runs = runs.ok_or((at, "Enter how many runs were counted.".into()))?;
            for amount in &mut all {
                let total = self.number(&amount.text);
                total.into_iter().for_each(|total| amount.text = self.written(total / runs));
            }
        }
        Ok(all)
    }

    /// `ore + ore` is 2 ore.
    fn add_listed(
        &self,
        all: &mut Vec<Amount<'a>>,
        (material, text): (&'a str, String),
        at: usize,
    ) {
        let whole = |text: &str| text.parse::<u32>().ok().map(f64::from);
        let last =
            all.iter_mut().rev().take(20).find(|it| it.columns[0] == at && it.material == material);
        match last.and_then(|it| Some((whole(&it.text)? + whole(&text)?, it))) {
            Some((sum, last)) => last.text = plain(sum),
            None => all.push(Amount { material, text, columns: [at; 2] }),
        }
    }
}
