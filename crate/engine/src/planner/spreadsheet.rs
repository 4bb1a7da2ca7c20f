//! A game from a spreadsheet: a table of stages, one of upgrades, or one under the other.

use oddsmith_base::number::{self, Convention};
use oddsmith_base::problem::quote;
use oddsmith_base::{Problem, Problems};

use super::{Cell, List, RawGame, Unit};
use crate::battle::edit::names::id_for;
use crate::sheet::{SUMS, Sheet, column_name};

const STAGES: &[&str] = &["stage", "stages", "level", "mission", "quest", "dungeon", "map"];
const UPGRADES: &[&str] = &["upgrade", "upgrades", "career", "careers", "recipe"];
const MINUTES: &[&str] =
    &["minutes", "minute", "mins", "min", "time", "time_min", "time_minutes", "duration", "cost"];
const ENERGY: &[&str] = &["energy", "energy_cost", "stamina", "ap"];
const WINS: &[&str] = &["win", "win_chance", "win_rate"];
const IGNORED: &[&str] = &["note", "notes", "comment", "comments", "total"];
const MOST_PROBLEMS: usize = 100;

/// Splits the text into the lines of the stages and those of the upgrades. Each part has blank lines in place of the
/// other's, so that rows keep their numbers.
fn split_tables(text: &str) -> [String; 2] {
    let (mut parts, mut now) = (<[String; 2]>::default(), 0);
    for line in text.replace("\r\n", "\n").split(['\n', '\r']) {
        let cells: Vec<String> =
            line.split([',', ';', '\t']).map(id_for).filter(|cell| !cell.is_empty()).collect();
        let heads = |words: &[&str]| cells.iter().any(|cell| words.contains(&&**cell));
        now = [STAGES, UPGRADES].into_iter().position(heads).unwrap_or(now);
        parts[now] +=
            if cells.len() == 1 && (heads(STAGES) || heads(UPGRADES)) { "" } else { line };
        parts.iter_mut().for_each(|part| part.push('\n'));
    }
    parts
}

struct Reader {
    raw_game: RawGame,
    places: Vec<(Cell, String)>,
    problems: Vec<Problem>,
}

impl Reader {
    fn table(&mut self, list: List, sheet: &Sheet) {
        let heads: Vec<String> = sheet.heads.iter().map(|head| id_for(head)).collect();
        let find = |words: &[&str]| {
            words.iter().find_map(|word| heads.iter().position(|head| head == word))
        };
        let place =
            |row: usize, column: usize| format!("Row {row}, column {}", column_name(column));
        let numbered = find(if list == List::Stages { STAGES } else { UPGRADES });
        let mut columns = vec![(0, find(&["name"]).or(numbered))];
        if list == List::Stages {
            let cost = find(MINUTES).or(find(ENERGY));
            self.raw_game.unit = if find(MINUTES).is_some() { Unit::Minutes } else { Unit::Energy };
            self.problems.extend(cost.is_none().then(|| {
                Problem::new(
                    format!("Row {}", sheet.header_row),
                    "The stages need a column of Minutes or Energy.",
                )
            }));
            columns.extend([(1, cost), (2, find(WINS))]);
        }
        for (at, head) in sheet.heads.iter().enumerate() {
            let is_spare = Some(at) == numbered
                || IGNORED.contains(&&*heads[at])
                || (list == List::Stages && Some(at) == find(ENERGY));
            if head.is_empty() || is_spare || columns.iter().any(|column| column.1 == Some(at)) {
                continue;
            }
            let material = self
                .raw_game
                .find(List::Materials, head)
                .unwrap_or_else(|| self.raw_game.add(List::Materials, head));
            if columns.iter().any(|column| column.0 == list.lead() + material) {
                self.problems.push(Problem::new(
                    place(sheet.header_row, at),
                    format!("{} comes twice. Remove one of the two columns.", quote(head)),
                ));
            }
            columns.push((list.lead() + material, Some(at)));
            self.places.push((Cell(List::Materials, material, 0), place(sheet.header_row, at)));
        }
        self.raw_game.lists[list as usize].clear();
        let is_a_sum =
            |cells: &[String]| columns[0].1.is_some_and(|at| SUMS.contains(&&*id_for(&cells[at])));
        for (number, cells) in sheet.rows.iter().filter(|row| !is_a_sum(&row.1)) {
            let row = self.raw_game.add(list, "");
            for (column, at) in columns.iter().filter_map(|&(column, at)| Some((column, at?))) {
                self.raw_game.set(
                    Cell(list, row, column),
                    &number::typed(
                        &cells[at],
                        if column == 0 { Convention::Point } else { sheet.convention },
                    ),
                );
                self.places.push((Cell(list, row, column), place(*number, at)));
            }
            if list == List::Upgrades
                && self.raw_game.rows(list)[row][1..].iter().all(String::is_empty)
            {
                self.problems.push(Problem::new(
                    format!("Row {number}"),
                    "This upgrade needs nothing. Enter an amount, or remove the row.",
                ));
            }
        }
        self.problems.extend(self.raw_game.size_problem(list));
    }

    /// Removes the old game's materials that nothing drops or needs any more.
    fn drop_unused_materials(&mut self) {
        for material in (0..self.raw_game.rows(List::Materials).len()).rev() {
            let is_in = |list: List| {
                (0..self.raw_game.rows(list).len()).any(|row| {
                    !self.raw_game.get(Cell(list, row, list.lead() + material)).is_empty()
                })
            };
            if !is_in(List::Stages)
                && !is_in(List::Upgrades)
                && !self.places.iter().any(|place| place.0 == Cell(List::Materials, material, 0))
            {
                self.raw_game.remove(List::Materials, material);
            }
        }
    }
}

/// A copy of `old` with its stages, its upgrades or both replaced by the tables in `text`.
pub(super) fn read(old: &RawGame, text: &str) -> Result<RawGame, Problems> {
    let mut reader = Reader { raw_game: old.clone(), places: Vec::new(), problems: Vec::new() };
    let mut has_a_table = false;
    for (text, (list, keys)) in split_tables(text).iter().zip([
        (List::Stages, [STAGES, MINUTES, ENERGY].concat()),
        (List::Upgrades, UPGRADES.into()),
    ]) {
        if let Some(sheet) =
            Sheet::read(text, &|head| keys.contains(&&*id_for(head)), Convention::Point)
                .map_err(|why| Problem::new("", why))?
        {
            reader.table(list, &sheet);
            has_a_table = true;
        }
    }
    if !has_a_table {
        return Err(Problem::new("", "A table needs a header row: Stage, Minutes or Energy, and the materials; or Upgrade and the materials.").into());
    }
    for (cell, why) in reader.raw_game.check(Convention::Point).1 {
        let place = reader.places.iter().find(|place| place.0 == cell);
        reader.problems.extend(place.map(|place| Problem::new(&place.1, why)));
    }
    reader.drop_unused_materials();
    reader.problems.extend(reader.raw_game.size_problem(List::Materials));
    reader.problems.truncate(MOST_PROBLEMS);
    Problems::check(reader.problems).map(|()| reader.raw_game)
}
