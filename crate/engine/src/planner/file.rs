//! A game's file, in TOML or in JSON of the same shape.

use oddsmith_base::number::{Convention, percent};
use oddsmith_base::problem::unknown;
use oddsmith_base::{Problem, Problems};
use toml_edit::{Array, InlineTable, Value};

use super::game::{PARTS, Recipe, Stage};
use super::{Cell, Game, List, RawGame, Unit};
use crate::VERSION;
use crate::battle::file::{Document, Node, Refusals, number_value};

const FORMAT: f64 = 1.0;

#[derive(Default)]
struct Reader {
    raw_game: RawGame,
    /// Where each cell was written.
    places: Vec<(Cell, String)>,
    refusals: Refusals,
}

impl Reader {
    fn put(&mut self, cell: Cell, node: &Node) {
        self.refusals.typed(node).inspect(|text| self.raw_game.set(cell, text));
        self.places.push((cell, node.path.to_string()));
    }

    fn add(&mut self, list: List, name: &str, node: &Node) -> usize {
        let row = self.raw_game.add(list, name);
        self.places.extend([0, 1].map(|column| (Cell(list, row, column), node.path.to_string())));
        row
    }

    fn amounts(&mut self, list: List, row: usize, table: &Node) {
        for node in self.refusals.entries(table) {
            match self.raw_game.find(List::Materials, node.key()) {
                Some(material) => self.put(Cell(list, row, list.lead() + material), &node),
                None => {
                    let known: Vec<&str> =
                        self.raw_game.rows(List::Materials).iter().map(|row| &*row[0]).collect();
                    self.refusals.add::<()>(&node, unknown("material", node.key(), &known));
                }
            }
        }
    }

    /// `keys` are those of the row's leading cells, and then that of its amounts.
    fn row(&mut self, list: List, table: &Node, keys: &[&str]) {
        self.refusals.allow(table, keys);
        let row = self.add(list, "", table);
        for (column, key) in keys.iter().enumerate() {
            match table.get(key) {
                Some(node) if column < list.lead() => self.put(Cell(list, row, column), &node),
                Some(node) => self.amounts(list, row, &node),
                None => {}
            }
        }
    }

    fn game(&mut self, root: &Node) {
        self.refusals
            .allow(root, &["format", "unit", "materials", "stages", "recipes", "upgrades"]);
        if let Some(node) = root.get("unit") {
            let name = self.refusals.expect(&node, node.text(), "text");
            name.inspect(|name| self.raw_game.unit = Unit::named(name));
        }
        let listed = |list: List| {
            root.get(list.key())
                .map(|node| node.one_or_more())
                .unwrap_or_default()
                .into_iter()
                .take(list.most() + 1)
        };
        for node in listed(List::Materials) {
            let row = self.add(List::Materials, "", &node);
            self.put(Cell(List::Materials, row, 0), &node);
        }
        for stage in listed(List::Stages) {
            self.row(List::Stages, &stage, &["name", "cost", "win", "drops"]);
        }
        for recipe in listed(List::Recipes) {
            self.row(List::Recipes, &recipe, &["makes", "amount", "from"]);
        }
        for upgrade in root
            .get("upgrades")
            .map(|node| self.refusals.entries(&node))
            .unwrap_or_default()
            .iter()
            .take(List::Upgrades.most() + 1)
        {
            let row = self.add(List::Upgrades, upgrade.key(), upgrade);
            self.amounts(List::Upgrades, row, upgrade);
        }
    }
}

pub(super) fn read(text: &str) -> Result<RawGame, Problems> {
    let (document, mut reader) = (Document::read(text)?, Reader::default());
    let root = document.root();
    match root.get("format").map(|node| node.number()) {
        None | Some(Some(FORMAT)) => reader.game(&root),
        Some(Some(newer)) if newer > FORMAT => {
            return Err(Problem::new("format", format!("The file is in format {newer}, from a newer Oddsmith. Version {VERSION} reads format {FORMAT}.")).into());
        }
        _ => return Err(Problem::new("format", "Write format = 1.").into()),
    }
    let Reader { raw_game, places, mut refusals } = reader;
    for (cell, why) in raw_game.check(Convention::Point).1 {
        refusals.0.push(Problem::new(
            places.iter().rfind(|place| place.0 == cell).map_or("", |place| &place.1),
            why,
        ));
    }
    refusals.0.extend(raw_game.problems_of_size());
    refusals.check(&document).map(|()| raw_game)
}

pub(super) fn write(game: &Game) -> String {
    let amounts = |all: Vec<(usize, Value)>| {
        Value::from(InlineTable::from_iter(
            all.into_iter().map(|(material, value)| (&game.materials[material], value)),
        ))
    };
    let stage = |(at, stage): (usize, &Stage)| {
        let drops = stage.drops.iter().map(|drop| {
            (
                drop.material,
                if drop.chance == 1.0 || drop.base > 0.0 {
                    number_value(drop.mean())
                } else {
                    format!("{} at {}", drop.amount, percent(drop.chance)).into()
                },
            )
        });
        let keys = [
            (stage.name != (at + 1).to_string()).then(|| ("name", Value::from(&stage.name))),
            Some(("cost", number_value(stage.cost / PARTS))),
            (stage.win < 1.0).then(|| ("win", percent(stage.win).into())),
            Some(("drops", amounts(drops.collect()))),
        ];
        format!("  {},\n", InlineTable::from_iter(keys.into_iter().flatten()))
    };
    let upgrade = |(name, needs): &(String, Vec<f64>)| {
        let needs = needs
            .iter()
            .enumerate()
            .filter(|need| *need.1 > 0.0)
            .map(|(material, &need)| (material, number_value(need)));
        format!("{} = {}\n", toml_edit::Key::new(name), amounts(needs.collect()))
    };
    let recipe = |recipe: &Recipe| {
        let uses = recipe.uses.iter().map(|&(material, used)| (material, number_value(used)));
        let keys = [
            Some(("makes", Value::from(&game.materials[recipe.makes]))),
            (recipe.amount > 1.0).then(|| ("amount", number_value(recipe.amount))),
            Some(("from", amounts(uses.collect()))),
        ];
        format!("  {},\n", InlineTable::from_iter(keys.into_iter().flatten()))
    };
    let recipes = match game.recipes.iter().map(recipe).collect::<String>() {
        none if none.is_empty() => none,
        lines => format!("recipes = [\n{lines}]\n\n"),
    };
    format!(
        "format = {FORMAT}\nunit = {}\nmaterials = {}\n\nstages = [\n{}]\n\n{recipes}[upgrades]\n{}",
        Value::from(game.unit.word()),
        Array::from_iter(&game.materials),
        game.stages.iter().enumerate().map(stage).collect::<String>(),
        game.upgrades.iter().map(upgrade).collect::<String>(),
    )
}
