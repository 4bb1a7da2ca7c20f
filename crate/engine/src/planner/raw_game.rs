//! A game and a player's progress in it, with every cell as it was typed.

use std::sync::Arc;

use oddsmith_base::choice::Choice;
use oddsmith_base::number::{self, Convention, Range};
use oddsmith_base::problem::{quote, unknown};
use oddsmith_base::text::one_line;
use oddsmith_base::{Problem, Problems};

use super::figures::{read_cost, read_drop, read_win};
use super::game::{Loot, Recipe, Stage, stage_title};
use super::{Game, GameReader, Unit, file, spreadsheet};
use crate::battle::file::same;
use crate::sheet::{Import, Table, has_cells};

pub(super) const AMOUNTS: Range = Range::Whole(0, 1_000_000_000);
const CRAFTED: Range = Range::Whole(1, 1_000_000);
const LONGEST_NAME: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum List {
    /// A name, and how many are owned.
    Materials,
    /// A name, a cost, a win chance, and a drop for each material.
    Stages,
    /// A name, whether it is wanted, and a need for each material.
    Upgrades,
    /// The name of the material that it makes, how many one craft makes, and how many it uses of each material.
    Recipes,
}

impl List {
    pub const ALL: [List; 4] = [List::Materials, List::Stages, List::Upgrades, List::Recipes];
    /// The lists whose rows have names of their own.
    pub const NAMED: [List; 3] = [List::Materials, List::Stages, List::Upgrades];

    pub fn noun(self) -> &'static str {
        ["material", "stage", "upgrade", "recipe"][self as usize]
    }

    pub fn key(self) -> &'static str {
        ["materials", "stages", "upgrades", "recipes"][self as usize]
    }

    pub fn fewest(self) -> usize {
        usize::from(self != List::Recipes)
    }

    pub const fn most(self) -> usize {
        [100, 500, 500, 200][self as usize]
    }

    /// The number of cells in a row before the materials' cells.
    pub fn lead(self) -> usize {
        [2, 3, 2, 2][self as usize]
    }
}

/// A list, a row and a column.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell(pub List, pub usize, pub usize);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RawGame {
    pub unit: Unit,
    /// The rows of cells for each of [`List::ALL`]. Numbers have a decimal point.
    pub lists: [Vec<Vec<String>>; 4],
}

/// Reads cells, and collects their mistakes.
struct Checker<'g> {
    raw_game: &'g RawGame,
    convention: Convention,
    mistakes: Vec<(Cell, String)>,
}

impl Checker<'_> {
    /// `empty` is the value of an empty cell, if it may be empty.
    fn read<T: Default>(
        &mut self,
        cell: Cell,
        empty: Option<T>,
        reader: impl Fn(&str, Convention) -> Result<T, String>,
    ) -> T {
        let text = self.raw_game.get(cell).trim();
        let read = || {
            reader(&number::typed(text, self.convention), self.convention)
                .map_err(|why| self.mistakes.push((cell, why)))
                .unwrap_or_default()
        };
        empty.filter(|_| ["", "-", "–", "—"].contains(&text)).unwrap_or_else(read)
    }

    fn whole(&mut self, cell: Cell, empty: f64, range: Range) -> f64 {
        self.read(cell, Some(empty), |text, convention| Ok(range.read(text, convention)?.value))
    }

    /// A row's amount of each material.
    fn amounts(&mut self, list: List, row: usize) -> Vec<f64> {
        let materials = 0..self.raw_game.rows(List::Materials).len();
        materials.map(|at| self.whole(Cell(list, row, list.lead() + at), 0.0, AMOUNTS)).collect()
    }

    fn stage(&mut self, row: usize) -> Stage {
        let (raw_game, cell) = (self.raw_game, |column| Cell(List::Stages, row, column));
        let cost = self.read(cell(1), None, |text, it| read_cost(text, &raw_game.unit, it));
        let win = self.read(cell(2), Some(1.0), read_win);
        let drops = (0..raw_game.rows(List::Materials).len()).map(|material| {
            let nothing = Some(Loot::default());
            let drop = self.read(cell(3 + material), nothing, |text, it| read_drop(text, win, it));
            Loot { material, ..drop }
        });
        let drops = drops.filter(|drop| drop.mean() > 0.0).collect();
        Stage { name: raw_game.name(List::Stages, row), cost, win, drops }
    }

    fn recipe(&mut self, row: usize) -> Option<Recipe> {
        let (raw_game, first) = (self.raw_game, Cell(List::Recipes, row, 0));
        let (amount, known) =
            (self.whole(Cell(List::Recipes, row, 1), 1.0, CRAFTED), self.mistakes.len());
        let uses = self.amounts(List::Recipes, row).into_iter().enumerate();
        let uses: Vec<(usize, f64)> = uses.filter(|used| used.1 > 0.0).collect();
        let why = match (raw_game.made_by(row), raw_game.name(List::Recipes, row)) {
            (Some(_), _) if uses.is_empty() && self.mistakes.len() == known => {
                "This recipe uses nothing. Enter how many it uses of a material.".into()
            }
            (Some(makes), _) => return Some(Recipe { makes, amount, uses }),
            (None, name) if name.is_empty() => "Name the material that this recipe makes.".into(),
            (None, name) => {
                let materials = 0..raw_game.rows(List::Materials).len();
                let names = materials.map(|at| raw_game.get(Cell(List::Materials, at, 0)));
                unknown("material", &name, &names.collect::<Vec<_>>())
            }
        };
        self.mistakes.push((first, why));
        None
    }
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

    /// The row of the material that a recipe makes.
    pub fn made_by(&self, recipe: usize) -> Option<usize> {
        let (name, materials) =
            (self.name(List::Recipes, recipe), self.rows(List::Materials).len());
        let numbered = || name.strip_prefix('#')?.parse::<usize>().ok()?.checked_sub(1);
        let named = self.find(List::Materials, &name).filter(|_| !name.is_empty());
        named.or_else(numbered).filter(|&material| material < materials)
    }

    /// While a material is being renamed, its name may be empty or another's. The recipe then holds its row, as `#3`.
    pub fn set_made_by(&mut self, recipe: usize, material: usize) {
        let name = self.name(List::Materials, material);
        let is_clear = !name.is_empty() && self.find(List::Materials, &name) == Some(material);
        let text = if is_clear { name } else { format!("#{}", material + 1) };
        self.set(Cell(List::Recipes, recipe, 0), &text);
    }

    fn made_by_each(&self) -> Vec<(usize, usize)> {
        let recipes = 0..self.rows(List::Recipes).len();
        recipes.filter_map(|recipe| Some((recipe, self.made_by(recipe)?))).collect()
    }

    /// Sets a cell as the user types in it. A material that is renamed keeps its recipes.
    pub fn edit(&mut self, cell: Cell, text: &str) {
        let is_renaming = matches!(cell, Cell(List::Materials, _, 0));
        let made = if is_renaming { self.made_by_each() } else { Vec::new() };
        self.set(cell, text);
        made.into_iter().for_each(|(recipe, material)| self.set_made_by(recipe, material));
    }

    /// A material goes with its column in every table, and with the recipes that make it or use nothing else.
    pub fn remove(&mut self, list: List, row: usize) {
        if row >= self.rows(list).len() {
            return;
        } else if list != List::Materials {
            self.lists[list as usize].remove(row);
            return;
        }
        let made = self.made_by_each();
        let recipes = (0..self.rows(List::Recipes).len()).map(|recipe| {
            let mut checker =
                Checker { raw_game: self, convention: Convention::Point, mistakes: Vec::new() };
            checker
                .recipe(recipe)
                .is_some_and(|it| matches!(it.uses[..], [(only, _)] if only == row))
        });
        let uses_nothing_else: Vec<bool> = recipes.collect();
        self.lists[list as usize].remove(row);
        for other in [List::Stages, List::Upgrades, List::Recipes] {
            let column = other.lead() + row;
            self.lists[other as usize]
                .iter_mut()
                .filter(|cells| column < cells.len())
                .for_each(|cells| _ = cells.remove(column));
        }
        for (recipe, material) in made.into_iter().rev() {
            if material == row || uses_nothing_else[recipe] {
                self.remove(List::Recipes, recipe);
            } else {
                self.set_made_by(recipe, material - usize::from(material > row));
            }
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
            (List::Recipes, 0) => "makes".into(),
            (List::Recipes, 1) => "amount made".into(),
            (_, 0) => "name".into(),
            (List::Stages, 1) => self.unit.word().into(),
            (List::Stages, 2) => "win chance".into(),
            _ => self.name(List::Materials, column.saturating_sub(list.lead())),
        };
        format!("{} {}, {what}", ["Material", "Stage", "Upgrade", "Recipe"][list as usize], row + 1)
    }

    /// Loads a game's file, which replaces the whole game, or the text of tables.
    pub fn with_text(&self, text: &str) -> Result<RawGame, Problems> {
        match has_cells(text) {
            true => self.with_tables(&Import::tables_in(
                GameReader::new(self),
                text,
                Convention::Point,
            )?),
            false => file::read(text).map(|game| self.with_progress_in(game)),
        }
    }

    /// The tables must be a [`GameReader`]'s. They replace only the lists that they have.
    pub fn with_tables(&self, tables: &[Table]) -> Result<RawGame, Problems> {
        spreadsheet::read(self, tables).map(|game| self.with_progress_in(game))
    }

    /// Another game, with what is owned and wanted in this one.
    fn with_progress_in(&self, mut raw_game: RawGame) -> RawGame {
        for list in [List::Materials, List::Upgrades] {
            for row in 0..self.rows(list).len() {
                raw_game
                    .find(list, &self.name(list, row))
                    .inspect(|&to| raw_game.set(Cell(list, to, 1), self.get(Cell(list, row, 1))));
            }
        }
        raw_game
    }

    fn name_mistakes(&self) -> Vec<(Cell, String)> {
        let mut found = Vec::new();
        for list in List::NAMED {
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
        let mut checker = Checker { raw_game: self, convention, mistakes: self.name_mistakes() };
        let rows = |list| 0..self.rows(list).len();
        let game = Game {
            unit: self.unit.clone(),
            materials: rows(List::Materials).map(|row| self.name(List::Materials, row)).collect(),
            stages: rows(List::Stages).map(|row| checker.stage(row)).collect(),
            upgrades: rows(List::Upgrades)
                .map(|row| (self.name(List::Upgrades, row), checker.amounts(List::Upgrades, row)))
                .collect(),
            recipes: rows(List::Recipes).filter_map(|row| checker.recipe(row)).collect(),
            raw_game: Arc::new(self.clone()),
        };
        (game, checker.mistakes)
    }

    pub fn size_problem(&self, list: List) -> Option<Problem> {
        let (count, fewest, most) = (self.rows(list).len(), list.fewest(), list.most());
        let why =
            || format!("A game has from {fewest} to {most} {}, and this has {count}.", list.key());
        (!(fewest..=most).contains(&count)).then(|| Problem::new("", why()))
    }

    /// The problems that belong to no one cell.
    pub(super) fn problems_of_size(&self) -> Vec<Problem> {
        let unit = (self.unit.word().chars().count() > LONGEST_NAME)
            .then(|| Problem::new("unit", "Enter a name, of up to 100 characters."));
        List::ALL.into_iter().filter_map(|list| self.size_problem(list)).chain(unit).collect()
    }

    pub fn game(&self) -> Result<Game, Problems> {
        self.game_and_owned(Convention::Point).map(|both| both.0)
    }

    pub fn game_and_owned(&self, convention: Convention) -> Result<(Game, Vec<u64>), Problems> {
        Problems::check(self.problems_of_size())?;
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
