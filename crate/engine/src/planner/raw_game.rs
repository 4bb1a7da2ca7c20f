//! A game and a player's progress in it, with every cell as it was typed.

use std::sync::Arc;

use oddsmith_base::choice::Choice;
use oddsmith_base::number::{self, Convention, Range};
use oddsmith_base::problem::quote;
use oddsmith_base::text::one_line;
use oddsmith_base::{Problem, Problems};

use super::game::{Loot, PARTS, Stage, stage_title};
use super::{Game, Unit, file, spreadsheet};
use crate::battle::file::same;

pub(super) const AMOUNTS: Range = Range::Whole(0, 1_000_000_000);
const DROPS: Range = Range::Whole(0, 1_000_000);
const COSTS: Range = Range::Positive(1e6);
const CHANCES: Range = Range::Share(0.0, 1.0);
const LEAST_CHANCE: f64 = 1e-4;
const LONGEST_NAME: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum List {
    /// A name, and how many are owned.
    Materials,
    /// A name, a cost, a win chance, and a drop for each material.
    Stages,
    /// A name, whether it is wanted, and a need for each material.
    Upgrades,
}

impl List {
    pub const ALL: [List; 3] = [List::Materials, List::Stages, List::Upgrades];

    pub fn noun(self) -> &'static str {
        ["material", "stage", "upgrade"][self as usize]
    }

    pub fn key(self) -> &'static str {
        ["materials", "stages", "upgrades"][self as usize]
    }

    pub fn most(self) -> usize {
        [100, 500, 500][self as usize]
    }

    /// The number of cells in a row before the materials' cells.
    pub fn lead(self) -> usize {
        [2, 3, 2][self as usize]
    }
}

/// A list, a row and a column.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell(pub List, pub usize, pub usize);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RawGame {
    pub unit: Unit,
    /// The rows of cells for each of [`List::ALL`]. Numbers have a decimal point.
    pub lists: [Vec<Vec<String>>; 3],
}

/// What a cell holds: a number, and for a drop its chance.
type Figure = (f64, f64);

/// Splits a drop such as `2`, `2 at 50%` or `50%` into its amount and its chance, if it has one. A bare chance has the
/// amount 1.
pub fn split_drop(text: &str) -> (String, Option<String>) {
    let lower = text.to_lowercase().replace(')', "").replace(char::is_whitespace, " ");
    let (amount, chance) =
        match [" at ", "@", "(", "×", "x", "*"].iter().find_map(|mark| lower.split_once(mark)) {
            Some((first, second)) if first.contains('%') => (second, Some(first)),
            Some(("", amount) | (amount, "")) => (amount, None),
            Some((amount, chance)) => (amount, Some(chance)),
            None if lower.contains('%') => ("1", Some(&*lower)),
            None => (&*lower, None),
        };
    (amount.into(), chance.map(String::from))
}

fn read_drop(text: &str, convention: Convention) -> Result<Figure, String> {
    let (amount, chance) = split_drop(text);
    let amount =
        DROPS.read(&amount, convention).map_err(|why| why + " For a chance, write 2 at 50%.")?;
    Ok((amount.value, chance.map_or(Ok(1.0), |chance| read_chance(&chance, convention))?))
}

fn read_chance(text: &str, convention: Convention) -> Result<f64, String> {
    match CHANCES.read(text, convention)?.value {
        slim if slim > 0.0 && slim < LEAST_CHANCE => {
            Err(format!("{} is too small. Enter 0.01% to 100%.", quote(text)))
        }
        chance => Ok(chance),
    }
}

/// Reads a cost such as `1.5` or `1:30`, and returns it in [`PARTS`].
fn read_cost(text: &str, convention: Convention) -> Result<f64, String> {
    let clock = text.split_once(':').and_then(|(minutes, seconds)| {
        Some(
            f64::from(minutes.trim().parse::<u16>().ok()?)
                + f64::from(seconds.parse::<u8>().ok().filter(|&it| it < 60)?) / 60.0,
        )
    });
    let is_free = number::read(text, convention).is_ok_and(|it| it.value == 0.0);
    let cost = if is_free {
        0.0
    } else {
        clock.map_or_else(|| COSTS.read(text, convention).map(|it| it.value), Ok)?
    };
    Some((cost * PARTS).round())
        .filter(|&cost| cost > 0.0)
        .ok_or("A stage cannot cost nothing. Enter 0.001 or more.".into())
}

impl RawGame {
    pub fn rows(&self, list: List) -> &[Vec<String>] {
        &self.lists[list as usize]
    }

    pub fn get(&self, Cell(list, row, column): Cell) -> &str {
        self.rows(list).get(row).and_then(|row| row.get(column)).map_or("", String::as_str)
    }

    pub fn set(&mut self, Cell(list, row, column): Cell, text: &str) {
        if let Some(row) = self.lists[list as usize].get_mut(row) {
            row.resize(row.len().max(column + 1), String::new());
            row[column] = text.replace(['\t', '\n', '\r'], " ");
        }
    }

    /// Adds a row, and returns its index.
    pub fn add(&mut self, list: List, name: &str) -> usize {
        self.lists[list as usize].push(Vec::new());
        let row = self.rows(list).len() - 1;
        self.set(Cell(list, row, 0), name);
        row
    }

    pub fn has_a_tick(&self) -> bool {
        let is_ticked = |row| bool::read(self.get(Cell(List::Upgrades, row, 1))) == Ok(true);
        (0..self.rows(List::Upgrades).len()).any(is_ticked)
    }

    pub fn find(&self, list: List, name: &str) -> Option<usize> {
        (0..self.rows(list).len()).find(|&row| same(&self.name(list, row), name.trim()))
    }

    pub fn remove(&mut self, list: List, row: usize) {
        if row >= self.rows(list).len() {
            return;
        }
        self.lists[list as usize].remove(row);
        for other in [List::Stages, List::Upgrades].into_iter().filter(|_| list == List::Materials)
        {
            let column = other.lead() + row;
            self.lists[other as usize]
                .iter_mut()
                .filter(|cells| column < cells.len())
                .for_each(|cells| _ = cells.remove(column));
        }
    }

    /// A stage without a name goes by its number.
    pub fn name(&self, list: List, row: usize) -> String {
        Some(one_line(self.get(Cell(list, row, 0))))
            .filter(|name| list != List::Stages || !name.is_empty())
            .unwrap_or_else(|| (row + 1).to_string())
    }

    pub fn stage_title(&self, row: usize) -> String {
        stage_title(&self.name(List::Stages, row))
    }

    /// A cell's location for messages, such as `Stage 3, magic`.
    pub fn place(&self, Cell(list, row, column): Cell) -> String {
        let what = match (list, column) {
            (List::Materials, 1) => return format!("Owned {}", self.name(list, row)),
            (_, 0) => "name".into(),
            (List::Stages, 1) => self.unit.word().into(),
            (List::Stages, 2) => "win chance".into(),
            _ => self.name(List::Materials, column.saturating_sub(list.lead())),
        };
        format!("{} {}, {what}", ["Material", "Stage", "Upgrade"][list as usize], row + 1)
    }

    /// Loads `text`. A game's file replaces the whole game, and a spreadsheet replaces only the tables that it has.
    /// What is owned and wanted is kept.
    pub fn with_text(&self, text: &str) -> Result<RawGame, Problems> {
        let mut raw_game = if file::is_game_file(text) {
            file::read(text)?
        } else {
            spreadsheet::read(self, text)?
        };
        for list in [List::Materials, List::Upgrades] {
            for row in 0..self.rows(list).len() {
                raw_game
                    .find(list, &self.name(list, row))
                    .inspect(|&to| raw_game.set(Cell(list, to, 1), self.get(Cell(list, row, 1))));
            }
        }
        Ok(raw_game)
    }

    fn name_mistakes(&self) -> Vec<(Cell, String)> {
        let mut found = Vec::new();
        for list in List::ALL {
            let names: Vec<String> =
                (0..self.rows(list).len()).map(|row| self.name(list, row)).collect();
            for (row, name) in names.iter().enumerate() {
                let why = match names[..row]
                    .iter()
                    .position(|earlier| same(&stage_title(earlier), &stage_title(name)))
                {
                    _ if name.is_empty() || name.chars().count() > LONGEST_NAME => {
                        "Enter a name, of up to 100 characters.".into()
                    }
                    Some(first) => format!(
                        "{} is already the name of {} {}.",
                        quote(name),
                        list.noun(),
                        first + 1
                    ),
                    None if list == List::Upgrades
                        && self.find(List::Materials, name).is_some() =>
                    {
                        format!("{} is already the name of a material.", quote(name))
                    }
                    None => continue,
                };
                found.push((Cell(list, row, 0), why));
            }
        }
        found
    }

    /// The game as far as it can be read, and its mistakes. `convention` is only for quoting them as they were typed.
    pub fn check(&self, convention: Convention) -> (Game, Vec<(Cell, String)>) {
        let mut found = self.name_mistakes();
        let mut read =
            |cell: Cell, empty: Option<Figure>, reader: &dyn Fn(&str) -> Result<Figure, String>| {
                let text = self.get(cell).trim();
                let empty = empty.filter(|_| ["", "-", "–", "—"].contains(&text));
                empty
                    .or_else(|| {
                        reader(&number::typed(text, convention))
                            .map_err(|why| found.push((cell, why)))
                            .ok()
                    })
                    .unwrap_or_default()
            };
        let (materials, mut stages, mut upgrades) =
            (0..self.rows(List::Materials).len(), Vec::new(), Vec::new());
        for row in 0..self.rows(List::Stages).len() {
            let cell = |column| Cell(List::Stages, row, column);
            let cost = read(cell(1), None, &|text| Ok((read_cost(text, convention)?, 0.0))).0;
            let win =
                read(cell(2), Some((1.0, 0.0)), &|text| Ok((read_chance(text, convention)?, 0.0)))
                    .0;
            let drops = materials.clone().map(|material| {
                let (amount, chance) =
                    read(cell(3 + material), Some((0.0, 0.0)), &|text| read_drop(text, convention));
                Loot { material, amount, chance }
            });
            stages.push(Stage {
                name: self.name(List::Stages, row),
                cost,
                win,
                drops: drops.filter(|drop| drop.amount * drop.chance > 0.0).collect(),
            });
        }
        for row in 0..self.rows(List::Upgrades).len() {
            let need = |material| {
                read(Cell(List::Upgrades, row, 2 + material), Some((0.0, 0.0)), &|text| {
                    Ok((AMOUNTS.read(text, convention)?.value, 0.0))
                })
                .0
            };
            upgrades.push((self.name(List::Upgrades, row), materials.clone().map(need).collect()));
        }
        let materials = materials.map(|row| self.name(List::Materials, row)).collect();
        (
            Game { unit: self.unit, materials, stages, upgrades, raw_game: Arc::new(self.clone()) },
            found,
        )
    }

    pub fn size_problem(&self, list: List) -> Option<Problem> {
        let (count, most) = (self.rows(list).len(), list.most());
        (!(1..=most).contains(&count)).then(|| {
            Problem::new(
                "",
                format!("A game has from 1 to {most} {}, and this has {count}.", list.key()),
            )
        })
    }

    pub fn game(&self) -> Result<Game, Problems> {
        self.game_and_owned(Convention::Point).map(|both| both.0)
    }

    pub fn game_and_owned(&self, convention: Convention) -> Result<(Game, Vec<u64>), Problems> {
        Problems::check(
            List::ALL.into_iter().filter_map(|list| self.size_problem(list)).collect(),
        )?;
        let (game, mut found) = self.check(convention);
        let owned = |row| {
            let cell = Cell(List::Materials, row, 1);
            let text = Some(self.get(cell)).filter(|text| !text.trim().is_empty()).unwrap_or("0");
            AMOUNTS
                .read(&number::typed(text, convention), convention)
                .map_err(|why| found.push((cell, why)))
                .map_or(0, |it| it.value as u64)
        };
        let owned = (0..game.materials.len()).map(owned).collect();
        Problems::check(
            found.into_iter().map(|(cell, why)| Problem::new(self.place(cell), why)).collect(),
        )
        .map(|()| (game, owned))
    }
}
