//! The Planner's own game, as tables to edit.

use oddsmith_base::number::{self, Convention};
use oddsmith_engine::planner::{Cell, List, RawGame, Unit};

use crate::part::{Exhibit, Role, TablePrompt};
use crate::tool::layout::{exhibit, table_of};
use crate::tool::{Edit, Part, State};

/// More fields than this on one page of a table would slow down typing.
const CELLS_A_PAGE: usize = 220;

static PROMPT: TablePrompt = TablePrompt {
    title: "A game from a spreadsheet",
    about: "Give a table of stages, of upgrades or of recipes, or several one under the other. Each takes the place of the game’s own.",
    example: "Stage, Minutes, Ore, Gem\nCave, 2, 3, 25%\n\nUpgrade, Ore, Gem\nAxe, 40, 3",
};

pub(super) fn id(Cell(list, row, column): Cell) -> String {
    format!("planner-{}-{row}-{column}", list.noun())
}

pub(super) fn field(state: &State, cells: &RawGame, cell: Cell) -> Part {
    let place = cells.place(cell);
    let text = number::typed(
        cells.get(cell),
        if cell.2 == 0 { Convention::Point } else { state.convention },
    );
    let class = if cell.2 == 0 { "name" } else { "" };
    let field = Part::field(&place, text, Edit::EnterCell(cell)).styled(class);
    Part { id: id(cell), ..state.cell_as_typed(cell, state.with_problem(&place, field)) }
}

/// A row in a sentence, such as `material ore` or `recipe 2`.
pub(super) fn title(cells: &RawGame, list: List, row: usize) -> String {
    let name = if list == List::Recipes { (row + 1).to_string() } else { cells.name(list, row) };
    format!("{} {name}", list.noun())
}

fn remove_button(cells: &RawGame, list: List, row: usize) -> Part {
    let is_spare = cells.rows(list).len() > list.fewest();
    let edit = if is_spare { Edit::RemoveRow(list, row) } else { Edit::Nothing };
    Part::button("remove", &format!("Remove {}", title(cells, list, row)), edit)
}

/// The drop-down of the material that a recipe makes.
fn product(state: &State, cells: &RawGame, recipe: usize) -> Part {
    let (cell, made) = (Cell(List::Recipes, recipe, 0), cells.made_by(recipe));
    let option = |material| {
        let name = cells.name(List::Materials, material);
        Part::option(&name, made == Some(material), Edit::PickProduct { recipe, material })
    };
    let (place, options) = (cells.place(cell), (0..cells.rows(List::Materials).len()).map(option));
    let choice = Part::choice(&place, options.collect(), cells.get(cell)).styled("name");
    state.with_problem(&place, choice).with_id(id(cell))
}

/// Most games have no recipes, and get only the button.
fn recipes(state: &State, cells: &RawGame) -> Vec<Part> {
    if cells.rows(List::Recipes).is_empty() {
        return vec![group!("actions", add_button(cells, List::Recipes))];
    }
    let columns = [(0, "Makes"), (1, "How many")];
    table(state, cells, List::Recipes, "Recipes, and what one craft uses", &columns)
}

fn add_button(cells: &RawGame, list: List) -> Part {
    let edit =
        if cells.rows(list).len() < list.most() { Edit::AddRow(list) } else { Edit::Nothing };
    Part::button("small", &format!("Add {}", list.noun()), edit)
}

/// `leading` are the columns before the materials', each with its head.
fn table(
    state: &State,
    cells: &RawGame,
    list: List,
    title: &str,
    leading: &[(usize, &str)],
) -> Vec<Part> {
    let materials = (0..cells.rows(List::Materials).len())
        .map(|at| (list.lead() + at, cells.name(List::Materials, at)));
    let columns: Vec<(usize, String)> =
        leading.iter().map(|&(column, head)| (column, head.into())).chain(materials).collect();
    let (rows, pages) = state.paged(
        list.key(),
        cells.rows(list).len(),
        (CELLS_A_PAGE / columns.len()).clamp(5, 25),
    );
    let row = |row: usize| {
        let cell = |&(column, _): &(usize, String)| match (list, column) {
            (List::Stages, 0) => {
                field(state, cells, Cell(list, row, 0)).or_else(&(row + 1).to_string())
            }
            (List::Stages, 2) => field(state, cells, Cell(list, row, 2)).or_else("100%"),
            (List::Recipes, 0) => product(state, cells, row),
            (List::Recipes, 1) => field(state, cells, Cell(list, row, 1)).or_else("1"),
            _ => field(state, cells, Cell(list, row, column)),
        };
        columns.iter().map(cell).chain([remove_button(cells, list, row)]).collect()
    };
    let heads =
        parts![columns.iter().map(|it| Part::plain(&it.1)), Part::words("unseen", "Remove")];
    let table = table_of("part-table cells", title, heads, rows.map(row).collect());
    vec![Part::heading(title), table, group!("actions", add_button(cells, list), pages)]
}

/// The controls that take a stage's win chance from a saved party battle.
fn battles(state: &State, cells: &RawGame) -> Part {
    if state.planner.saved_fights.is_empty() {
        return Part::words(
            "hint",
            "To take a win chance from a party battle, first save that fight in the Party tab.",
        );
    }
    let choice = |key: &str, label: &str, names: Vec<String>, picked, pick: fn(usize) -> Edit| {
        let options =
            names.iter().enumerate().map(|(at, name)| Part::option(name, at == picked, pick(at)));
        group!("", options)
            .with_role(Role::Choice)
            .with_id(state.id(&format!("take.{key}")))
            .named(label)
    };
    let stages = (0..cells.rows(List::Stages).len()).map(|row| cells.stage_title(row)).collect();
    let parts = vec![
        choice("stage", "Win chance of", stages, state.planner.stage, Edit::PickStage),
        choice(
            "fight",
            "From the saved battle",
            state.planner.saved_fights.iter().map(|save| save.0.clone()).collect(),
            state.planner.fight,
            Edit::PickFight,
        ),
        Part::button(
            "small",
            if state.planner.is_simulating { "Simulating…" } else { "Simulate and take" },
            Edit::TakeWinChance,
        ),
    ];
    group!("fields taking", parts)
}

/// A field for any name, and a button for each of the usual ones.
fn unit(state: &State) -> Vec<Part> {
    let offer = |unit: Unit| {
        Part::button("small", unit.label(), Edit::Choose("unit".into(), unit.word().into()))
    };
    let field = state.words_field("unit", "A run costs").or_else(Unit::default().word());
    vec![
        group!("form fields", field),
        group!("actions", Unit::USUAL.map(offer)).named("Usual units"),
    ]
}

pub(super) fn editor(state: &State, cells: &RawGame) -> Vec<Part> {
    let is_valid = cells.game().is_ok();
    let files = vec![
        exhibit(Exhibit::Import(&PROMPT)),
        Part { edit: Edit::LoadGame, ..exhibit(Exhibit::Upload("Load a file…")) },
        if is_valid {
            exhibit(Exhibit::Download("Save as a file"))
        } else {
            Part::words("hint", "Mend the mistakes to save a file.")
        },
        Part::button("quiet", "Reset", Edit::Reset),
    ];
    let material = |row| {
        group!(
            "row",
            field(state, cells, Cell(List::Materials, row, 0)),
            remove_button(cells, List::Materials, row)
        )
    };
    let materials = (0..cells.rows(List::Materials).len()).map(material);
    let columns = [(0, "Stage"), (1, cells.unit.label()), (2, "Win chance")];
    let drops = "A drop may have a chance, as 2 at 50%, or be a mean for each run, as 1.25. A run that is lost costs as much, and drops nothing.";
    parts![
        group!("actions", files),
        unit(state),
        Part::heading("Materials"),
        group!("type-names cells", materials, add_button(cells, List::Materials)),
        table(state, cells, List::Stages, "Stages, and what a run drops", &columns),
        Part::words("hint", drops),
        battles(state, cells),
        table(state, cells, List::Upgrades, "Upgrades, and what each needs", &[(0, "Upgrade")]),
        recipes(state, cells),
    ]
}
