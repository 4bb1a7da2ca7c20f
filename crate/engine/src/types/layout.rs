//! Finds a chart among a sheet's cells: a square with the types along it, or rows of attacker, defender and multiplier.

use oddsmith_base::number::Convention;

use super::read::{is_in_percent, multiplier};
use crate::sheet::{Column, Grid, Meaning, Reader, Row, TOP_ROWS, Table, headings};

pub(super) const ATTACKER: &str = "attacker";
pub(super) const DEFENDER: &str = "defender";
pub(super) const MULTIPLIER: &str = "multiplier";

const ROLES: [(&str, &[&str]); 2] = [
    (
        ATTACKER,
        &[
            "attack",
            "attacker",
            "attackers",
            "attacking",
            "attacks",
            "atk",
            "offense",
            "offensive",
            "move",
            "source",
            "from",
        ],
    ),
    (
        DEFENDER,
        &[
            "defense",
            "defence",
            "defender",
            "defenders",
            "defending",
            "defensive",
            "def",
            "target",
            "against",
            "to",
        ],
    ),
];
const FACTORS: [&str; 9] = [
    "multiplier",
    "factor",
    "effectiveness",
    "efficacy",
    "modifier",
    "effect",
    "value",
    "rate",
    "percent",
];

pub struct ChartReader;

/// The roles that a cell names, in their order.
fn roles(cell: &str) -> Vec<&'static str> {
    let role =
        |word: &String| ROLES.iter().find(|role| role.1.contains(&&**word)).map(|role| role.0);
    let mut roles: Vec<_> = headings::words(cell).iter().filter_map(role).collect();
    roles.dedup();
    roles
}

fn opposite(role: &str) -> &'static str {
    if role == ATTACKER { DEFENDER } else { ATTACKER }
}

/// The role of the types down the side, by the corner: `Defending \ Attacking`, or `Defense → Attack ↓`.
fn role_of_rows(corner: &str) -> Option<&'static str> {
    let (first, arrows) = (*roles(corner).first()?, ['→', '➡', '⇒', '↓', '⬇', '⇓', '↴']);
    let Some(at) = corner.find(arrows) else { return Some(first) };
    let meant = roles(&corner[..at]).last().copied().unwrap_or(first);
    Some(if corner[at..].starts_with(&arrows[..3]) { opposite(meant) } else { meant })
}

fn is_a_multiplier(cell: &str) -> bool {
    !cell.is_empty() && multiplier(cell, Convention::Point).is_some()
}

fn is_a_word(cell: &str) -> bool {
    !cell.is_empty() && !is_a_multiplier(cell)
}

fn count(row: &Row, passes: fn(&str) -> bool) -> usize {
    row.filled().filter(|cell| passes(cell)).count()
}

/// Whether a heading is a type's name, or abbreviates it as NOR does Normal.
fn is_short_for(heading: &str, name: &str) -> bool {
    let (heading, name) = (heading.trim_end_matches('.').to_lowercase(), name.to_lowercase());
    name == heading || (name.starts_with(&heading) && heading.len() > 1 && !name.contains(' '))
}

fn is_a_factor(heading: &str) -> bool {
    headings::has_a_word(heading, &FACTORS)
}

/// The table, if the chart has a row for each pair of types.
fn pairs(rows: &[Row], is_typed: bool) -> Option<Table> {
    let is_a_header =
        |row: &Row| row.filled().any(|it| roles(it) == [DEFENDER]) && row.filled().any(is_a_factor);
    let is_a_pair = |row: &Row| count(row, is_a_word) == 2 && count(row, is_a_multiplier) == 1;
    let start = match rows.iter().take(TOP_ROWS).position(is_a_header) {
        Some(header) => header + 1,
        None if 2 * rows.iter().filter(|row| is_a_pair(row)).count() > rows.len() => {
            rows.iter().position(is_a_pair)?
        }
        None => return None,
    };
    let header = rows[..start].last().filter(|row| row.filled().count() > 2).cloned();
    Some(Table::new(header, rows[start..].to_vec(), is_typed))
}

/// The table of a square chart, whose first column has the types. What it lacks of its top row and side is filled in.
fn square(mut rows: Vec<Row>, is_typed: bool) -> Table {
    let body = rows.iter().position(|row| {
        count(row, is_a_multiplier) > 0 && count(row, is_a_word) < row.filled().count().min(3)
    });
    let body = body.or_else(|| rows.iter().position(|row| count(row, is_a_multiplier) > 0));
    let above = &rows[..body.unwrap_or(rows.len()).min(TOP_ROWS)];
    let top = (0..above.len())
        .filter(|&at| count(&above[at], is_a_word) > 1)
        .max_by_key(|&at| above[at].filled().count());
    // Types may be numbers, under an empty corner or one that names the roles.
    let numbered = body.filter(|&at| {
        let (first, next) = (&rows[at], rows.get(at + 1).map_or("", |row| row.text(0)));
        (first.text(0).is_empty() || !roles(first.text(0)).is_empty())
            && is_a_multiplier(next)
            && next == first.text(1)
    });
    let top = top.or(numbered);
    let title = top.and_then(|top| rows[..top].last()).cloned().unwrap_or_default();
    let mut header = rows
        .drain(..top.map_or(body.unwrap_or(0), |top| top + 1))
        .next_back()
        .filter(|_| top.is_some())
        .unwrap_or_default();
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let words_in = |at: usize| rows.iter().filter(|row| is_a_word(row.text(at))).count();
    let side =
        (0..width).rev().max_by_key(|&at| words_in(at)).filter(|&at| 2 * words_in(at) > rows.len());
    let side = side.or(numbered.map(|_| 0));
    let is_a_type = |cell: &str| {
        side.is_some_and(|side| {
            rows.iter().any(|row| row.text(side).to_lowercase() == cell.to_lowercase())
        })
    };
    let is_a_remark = |row: &Row| {
        let is_on_top = header.filled().any(|it| row.filled().any(|cell| is_short_for(it, cell)));
        count(row, is_a_multiplier) == 0 && !is_on_top && (top.is_some() || row.cells.len() < width)
    };
    let remarks: Vec<bool> = rows.iter().map(is_a_remark).collect();
    match side {
        Some(side) if top.is_none() => {
            let types =
                rows.iter().zip(&remarks).filter(|it| !it.1).map(|it| it.0.text(side).into());
            header.cells = vec![String::new(); side + 1].into_iter().chain(types).collect();
        }
        Some(side) if !header.text(side).is_empty() && is_a_type(header.text(side)) => {
            header.cells.insert(side, String::new())
        }
        None if top.is_none() => {
            let is_used = |at: &usize| {
                rows.iter().zip(&remarks).any(|(row, remark)| !remark && !row.text(*at).is_empty())
            };
            let first = (0..width).find(is_used).unwrap_or(0);
            header.cells =
                (0..width)
                    .map(|at| {
                        if at < first { String::new() } else { format!("Type {}", at + 1 - first) }
                    })
                    .collect();
        }
        _ => {}
    }
    if is_typed {
        header.cells.resize(header.cells.len().max(width), String::new());
    }
    let mut columns = Column::under(&header);
    rows.iter_mut().zip(remarks).for_each(|(row, is_a_remark)| row.is_aside = is_a_remark);
    if side.is_none() {
        let mut types = header.filled().filter(|it| roles(it).len() < 2);
        for row in &mut rows {
            row.cells
                .insert(0, if row.is_aside { "" } else { types.next().unwrap_or_default() }.into());
        }
        columns.insert(0, Column::default());
    }
    // A title over the columns, such as “Attacking type”, tells their role.
    let over_columns = title
        .cells
        .iter()
        .skip(side.unwrap_or(0) + 1)
        .find_map(|cell| roles(cell).first().copied());
    if let Some((corner, role)) =
        columns.get_mut(side.unwrap_or(0)).zip(over_columns).filter(|it| it.0.heading.is_empty())
    {
        corner.heading =
            format!("{} type", if role == ATTACKER { "Defending" } else { "Attacking" });
    }
    Table { header_row: header.number, columns, rows, is_typed, ..Table::default() }
}

/// Whether the table has a row for each pair of types.
pub(super) fn is_of_pairs(table: &Table) -> bool {
    table.find(ATTACKER).and(table.find(DEFENDER)).is_some()
}

fn guess(table: &mut Table) {
    let is_of_words = |table: &Table, at: usize| {
        2 * table.values(at).filter(|it| is_a_word(it)).count()
            > table.rows.iter().filter(|it| !it.is_aside).count()
    };
    let has_factors = table.columns.iter().any(|it| is_a_factor(&it.heading));
    let names_a_defender = table.columns.iter().any(|it| roles(&it.heading) == [DEFENDER]);
    let of_words: Vec<usize> =
        (0..table.columns.len()).filter(|&at| is_of_words(table, at)).collect();
    let is_a_list = (has_factors && names_a_defender)
        || (of_words.len() == 2 && table.columns.len() == 3)
        || is_of_pairs(table);
    if is_a_list {
        table.assign(MULTIPLIER, |at, heading| is_a_factor(heading).then_some(at));
        for role in [DEFENDER, ATTACKER] {
            table.assign(role, |at, heading| (roles(heading) == [role]).then_some(at));
        }
        for role in [ATTACKER, DEFENDER] {
            table.assign(role, |at, heading| {
                Some((!of_words.contains(&at), headings::key(heading) == "id", at))
            });
        }
        return table.assign(MULTIPLIER, |at, _| (!of_words.contains(&at)).then_some(at));
    }
    let is_on_top = |cell: &&str| {
        table.columns.iter().any(|it| it.heading.to_lowercase() == cell.to_lowercase())
    };
    let likeliest = of_words
        .iter()
        .rev()
        .max_by_key(|&&at| table.values(at).take(100).filter(is_on_top).count());
    let side = table.find(ATTACKER).or(table.find(DEFENDER)).or(likeliest.copied()).unwrap_or(0);
    for at in table.free() {
        let (heading, is_used) = (&table.columns[at].heading, table.values(at).next().is_some());
        let is_a_sum = ["total", "sum", "average", "mean"].contains(&&*headings::key(heading));
        let is_remarks = is_used && table.values(at).all(is_a_word);
        let is_a_type = table.values(side).any(|it| it.to_lowercase() == heading.to_lowercase());
        let meaning = match at.cmp(&side) {
            std::cmp::Ordering::Equal => role_of_rows(heading).unwrap_or(ATTACKER),
            _ if is_a_type => MULTIPLIER,
            std::cmp::Ordering::Greater
                if !is_a_sum && !is_remarks && (is_used || !heading.is_empty()) =>
            {
                MULTIPLIER
            }
            _ => "",
        };
        table.columns[at].meaning = meaning.into();
    }
}

impl Reader for ChartReader {
    fn knows(&self, cell: &str) -> bool {
        is_a_multiplier(cell)
    }

    fn tables(&self, Grid { rows, is_typed, .. }: Grid) -> Vec<Table> {
        let mut table = pairs(&rows, is_typed).unwrap_or_else(|| square(rows, is_typed));
        table.rows.iter_mut().for_each(|row| row.is_aside |= row.is_a_sum());
        vec![table]
    }

    fn guess(&self, tables: &mut [Table]) {
        tables.iter_mut().for_each(guess);
    }

    fn meanings(&self, _: &Table, _: usize) -> Vec<Meaning> {
        [(ATTACKER, "Attacking type"), (DEFENDER, "Defending type"), (MULTIPLIER, "Multiplier")]
            .map(|(id, label)| Meaning::new(id, label))
            .into()
    }

    fn most_rows(&self, table: &Table) -> usize {
        super::MOST_TYPES.pow(if is_of_pairs(table) { 2 } else { 1 })
    }

    fn excludes(&self, chosen: &str, other: &str) -> bool {
        chosen == other && chosen != MULTIPLIER
    }

    fn opposites(&self) -> Option<[&'static str; 2]> {
        Some([ATTACKER, DEFENDER])
    }

    fn notes(&self, table: &Table) -> Vec<String> {
        let example = super::read::chart_in_table(table).ok().and_then(|chart| {
            let all = 0..chart.names().len();
            let pairs = all.clone().flat_map(|one| all.clone().map(move |other| (one, other)));
            // Only a pair that differs from its reverse shows which way round the chart is read.
            let uneven = pairs.filter(|&(one, other)| {
                chart.multiplier(one, other) > chart.multiplier(other, one)
            });
            let (one, other) =
                uneven.min_by_key(|&(one, other)| chart.multiplier(one, other) <= 1.0)?;
            let [attacker, defender] = [one, other].map(|at| &chart.names()[at]);
            Some(format!(
                "For example, {attacker} attacks {defender} for ×{}.",
                super::in_short(chart.multiplier(one, other))
            ))
        });
        example
            .into_iter()
            .chain(is_in_percent(table).then(|| "The numbers are percentages: 100 is ×1.".into()))
            .collect()
    }
}
