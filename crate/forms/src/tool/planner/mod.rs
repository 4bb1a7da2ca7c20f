//! The Planner tab.

mod fields;
mod question;
mod tables;

pub(super) use fields::raw_game;
pub use fields::{fields, request_of};

use std::sync::Arc;

use oddsmith_base::choice::Choice;
use oddsmith_base::number::{Convention, counted, percent};
use oddsmith_base::{Problem, Problems};
use oddsmith_engine::Reply;
use oddsmith_engine::planner::{Cell, GameReader, List, PlannerJob, RawGame, lists_in};
use oddsmith_engine::sheet::{Reader, Table};
use oddsmith_engine::summary::InWords;

use super::layout::{exhibit, notes};
use super::{Response, State, Tool};
use crate::draft::first_few;
use crate::fields::TypedFields;
use crate::link::{Link, LinkError};
use crate::part::{Exhibit, Role};
use crate::party::Work;
use crate::tool::{Edit, Part};

/// The battles simulated to find a stage's win chance.
const BATTLES: u64 = 20_000;

pub(super) struct Planner;

/// The game editor's temporary input, which is not saved.
#[derive(Default)]
pub(super) struct Scratch {
    /// The party battles that are saved in the browser, each with its name.
    pub saved_fights: Vec<(String, String)>,
    /// The index of the stage that gets a win chance. `fight` is the index of the saved fight that gives it.
    stage: usize,
    fight: usize,
    pub is_simulating: bool,
}

impl State {
    /// The fields, with the game changed.
    fn with_game(&self, change: impl FnOnce(&mut RawGame)) -> TypedFields {
        let (mut typed, mut cells) = (self.typed.clone(), raw_game(&self.typed));
        change(&mut cells);
        fields::store(&cells, &mut typed);
        let stages = cells.rows(List::Stages).len();
        if typed.get("cleared").parse().is_ok_and(|cleared: usize| cleared >= stages) {
            typed.set("cleared", "");
        }
        typed
    }
}

/// How many stages of `new` are cleared: those up to the last cleared one that `old` has too. `None` for all.
fn cleared_in(new: &RawGame, old: &RawGame, cleared: usize) -> Option<usize> {
    let place = |row: usize| new.find(List::Stages, &old.name(List::Stages, row));
    let stages = old.rows(List::Stages).len();
    let is_the_same_game = cleared == 0 || (0..stages).any(|row| place(row).is_some());
    let count = (0..cleared.min(stages)).rev().find_map(place).map_or(0, |row| row + 1);
    (is_the_same_game && count < new.rows(List::Stages).len()).then_some(count)
}

fn open(state: &mut State, mut loaded: RawGame, notice: &str) -> Response {
    if !loaded.has_a_tick() {
        loaded.set(Cell(List::Upgrades, 0, 1), true.word());
    }
    let cleared = state.typed.get("cleared").parse().ok();
    let cleared = cleared.and_then(|it| cleared_in(&loaded, &raw_game(&state.typed), it));
    let mut typed = state.with_game(|cells| *cells = loaded);
    typed.set("cleared", &cleared.map(|it| it.to_string()).unwrap_or_default());
    state.open(typed, notice)
}

fn open_file(state: &mut State, text: &str) -> Response {
    let refusal = |problems: Problems| {
        problems.iter().take(12).map(ToString::to_string).collect::<Vec<_>>().join("\n")
    };
    raw_game(&state.typed).with_text(text).map_or_else(
        |why| Response::Refused(refusal(why)),
        |it| open(state, it, "Loaded the game."),
    )
}

fn add(state: &mut State, list: List) -> Response {
    let mut row = 0;
    state.typed = state.with_game(|cells| {
        if list == List::Recipes {
            // A recipe that uses nothing is a mistake, so a new one makes the last material from the first.
            row = cells.add(list, "");
            cells.set_made_by(row, cells.rows(List::Materials).len().saturating_sub(1));
            return cells.set(Cell(list, row, list.lead()), "1");
        }
        let free = (cells.rows(list).len() + 1..)
            .map(|number| format!("{} {number}", list.noun()))
            .find(|name| cells.find(list, name).is_none());
        row = cells.add(list, &free.filter(|_| list != List::Stages).unwrap_or_default());
        cells.set(Cell(list, row, 1), if list == List::Stages { "1" } else { "" });
    });
    state.pages.insert(list.key().into(), usize::MAX);
    Response::Focus(tables::id(Cell(list, row, 0)))
}

fn remove(state: &mut State, list: List, row: usize) -> Response {
    let before = raw_game(&state.typed);
    let cleared = state.typed.get("cleared").parse::<usize>().ok();
    state.typed = state.with_game(|cells| cells.remove(list, row));
    if let Some(cleared) = cleared.filter(|&cleared| list == List::Stages && row < cleared) {
        state.typed.set("cleared", &(cleared - 1).to_string());
    }
    let lost = before.rows(List::Recipes).len() - raw_game(&state.typed).rows(List::Recipes).len();
    let recipes = (list == List::Materials && lost > 0)
        .then(|| format!(", and {} with it", counted(lost as f64, "recipe")));
    let title = tables::title(&before, list, row);
    Response::Changed(format!("Removed {title}{}.", recipes.unwrap_or_default()))
}

/// The request for the saved battle that is being simulated for a win chance, if any.
fn battle(state: &State) -> Option<Result<oddsmith_engine::battle::Request, String>> {
    let (name, save) = state
        .planner
        .saved_fights
        .get(state.planner.fight)
        .filter(|_| state.planner.is_simulating)?;
    let request = Work::from_save(save).and_then(|work| {
        let mut request = work.request(Convention::Point, 0);
        (request.runs, request.variants) = (BATTLES, false);
        oddsmith_engine::battle::load(&request.scenario, &[])
            .map(|_| request)
            .map_err(|problems| problems.to_string())
    });
    Some(
        request
            .map_err(|why| format!("{} has a mistake. {why}", oddsmith_base::problem::quote(name))),
    )
}

impl Tool for Planner {
    fn fields(&self, link: Option<&Link>) -> Result<TypedFields, LinkError> {
        fields(link)
    }

    fn link(&self, typed: &TypedFields) -> Link {
        fields::link(typed)
    }

    /// A question that is not understood is left out, and the plan is still made.
    fn request(&self, state: &State) -> (Option<oddsmith_engine::Request>, Vec<Problem>) {
        if let Some(Ok(battle)) = battle(state) {
            return (Some(battle.into()), Vec::new());
        }
        let mut request = match request_of(&state.typed, state.convention) {
            Ok(request) => request,
            Err(problems) => return (None, problems.iter().cloned().collect()),
        };
        let problems: Vec<Problem> = PlannerJob::new(request.clone())
            .err()
            .iter()
            .flat_map(|all| all.iter().cloned())
            .collect();
        request.question.take_if(|_| !problems.is_empty());
        let is_possible = !request.upgrades.is_empty() || request.question.is_some();
        (is_possible.then(|| request.into()), problems)
    }

    fn name(&self, typed: &TypedFields) -> String {
        let cells = raw_game(typed);
        let names = |list| {
            let rows = 0..cells.rows(list).len();
            first_few(&rows.map(|row| cells.name(list, row)).collect::<Vec<_>>())
        };
        let stages = counted(cells.rows(List::Stages).len() as f64, "stage");
        format!("{stages} for {}", names(List::Upgrades))
    }

    fn edit(&self, state: &mut State, edit: &Edit, text: &str) -> Response {
        state.planner.is_simulating = *edit == Edit::TakeWinChance;
        match *edit {
            Edit::EnterCell(cell) => {
                let convention = if cell.2 == 0 { Convention::Point } else { state.convention };
                let text = oddsmith_base::number::typed(&state.enter_cell(cell, text), convention);
                state.typed = state.with_game(|cells| cells.edit(cell, &text));
            }
            Edit::Want(cell) => {
                state.typed = state
                    .with_game(|cells| cells.set(cell, (cells.get(cell) != true.word()).word()));
            }
            Edit::PickProduct { recipe, material } => {
                state.typed = state.with_game(|cells| cells.set_made_by(recipe, material));
            }
            Edit::AddRow(list) => return add(state, list),
            Edit::RemoveRow(list, row) => return remove(state, list, row),
            Edit::LoadGame => return open_file(state, text),
            Edit::PickStage(at) => state.planner.stage = at,
            Edit::PickFight(at) => state.planner.fight = at,
            Edit::TakeWinChance => {
                let mistake = battle(state).and_then(Result::err);
                return mistake.map_or(Response::Nothing, Response::Refused);
            }
            Edit::Reset => {
                return state.open(fields(None).unwrap_or_default(), "Back to the built-in game.");
            }
            _ => {}
        }
        Response::Nothing
    }

    fn table_reader(&self, state: &State) -> Option<Arc<dyn Reader>> {
        Some(Arc::new(GameReader::new(&raw_game(&state.typed))))
    }

    fn load_tables(&self, state: &mut State, tables: &[Table]) -> Result<Response, Problems> {
        let old = raw_game(&state.typed);
        let loaded = old.with_tables(tables)?;
        let replaced = |list: List| {
            let new = counted(loaded.rows(list).len() as f64, list.noun());
            match old.rows(list).len() {
                0 => new,
                count => format!("{new} in place of {count}"),
            }
        };
        let lists: Vec<String> = lists_in(tables).into_iter().map(replaced).collect();
        Ok(open(state, loaded, &format!("Loaded {}.", lists.join(", and "))))
    }

    fn conclude(&self, state: &mut State, reply: &Reply) -> Option<Response> {
        let Reply::Battle(report) = reply else { return None };
        state.planner.is_simulating = false;
        let (side, row) = (&report.simulated.as_ref()?.a, state.planner.stage);
        let chance = percent((side.win * 1e3).round() / 1e3);
        let said = format!(
            "{} wins {chance} of 20,000 simulated battles. That is now the win chance of {}.",
            side.name,
            raw_game(&state.typed).stage_title(row)
        );
        state.typed = state.with_game(|cells| cells.set(Cell(List::Stages, row, 2), &chance));
        Some(Response::Changed(said))
    }

    fn embedded_fields(&self, state: &State) -> Vec<Part> {
        let cells = raw_game(&state.typed);
        let caption = Part::words("caption", "Upgrade to");
        parts![caption, wanted(&cells), cleared(state, &cells), owned(state, &cells)]
    }

    fn page(&self, state: &State) -> Part {
        let cells = raw_game(&state.typed);
        let fields = parts![cleared(state, &cells), owned(state, &cells)];
        let standing = vec![
            Part::heading("Upgrade to").styled("major"),
            wanted(&cells),
            Part::heading("What you have").styled("major"),
            group!("form fields", fields),
        ];
        let side = group!("tool", group!("panel block", standing), question::panel(state, &cells));

        let summary = state.reply.as_ref().map(|reply| reply.words().summary()).unwrap_or_default();
        let words = parts![state.verdict(&summary), notes(&summary), state.tables(&summary)];
        let results = parts![words, state.run_status(), exhibit(Exhibit::Share)];
        let results =
            group!("panel block plan", state.results("results", results)).named("Results");

        let game = state.fold("game", "Your own game", &|| tables::editor(state, &cells));
        let page = group!("tool", group!("pair planner", side, results), game);
        group!("tool", state.other_problems(&page), page)
    }
}

fn wanted(cells: &RawGame) -> Part {
    let tick = |row| {
        let cell = Cell(List::Upgrades, row, 1);
        let label = cells.name(List::Upgrades, row);
        Part::option(&label, cells.get(cell) == true.word(), Edit::Want(cell))
            .with_role(Role::Check)
    };
    group!("ticks", (0..cells.rows(List::Upgrades).len()).map(tick)).named("Upgrades")
}

fn cleared(state: &State, cells: &RawGame) -> Part {
    let count = cells.rows(List::Stages).len();
    let all = Some(count.to_string()).filter(|count| state.typed.get("cleared") == count);
    let all = (all.unwrap_or_default(), "All".into());
    let stages =
        (1..count).map(|number| (number.to_string(), cells.name(List::Stages, number - 1)));
    state.options(
        "cleared",
        "Highest stage cleared",
        [("0".into(), "None".into())].into_iter().chain(stages).chain([all]),
    )
}

fn owned(state: &State, cells: &RawGame) -> Vec<Part> {
    let field = |row| {
        tables::field(state, cells, Cell(List::Materials, row, 1))
            .named(&cells.name(List::Materials, row))
            .or_else("0")
    };
    (0..cells.rows(List::Materials).len()).map(field).collect()
}
