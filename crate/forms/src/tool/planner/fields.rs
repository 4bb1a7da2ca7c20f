//! A request as typed fields, which the form and a link both fill.

use oddsmith_base::Problems;
use oddsmith_base::choice::Choice;
use oddsmith_base::number::{Convention, Range};
use oddsmith_engine::battle::file::same;
use oddsmith_engine::planner::{Cell, List, RawGame, Report, Request, Unit, cells_of};
use oddsmith_engine::summary::InWords;

use crate::fields::TypedFields;
use crate::link::{Link, LinkError, PLANNER, ToLink};

/// The default fields, overridden by those of `link`.
pub fn fields(link: Option<&Link>) -> Result<TypedFields, LinkError> {
    let typed = fields_of(&Request::new(["knight"]));
    link.map_or(Ok(()), |link| link.check_tab(PLANNER))?;
    typed.changed_by(link.map_or(&Vec::new(), |link| &link.fields))
}

fn fields_of(request: &Request) -> TypedFields {
    let (mut game, mut typed) = (cells_of(&request.game).clone(), TypedFields::default());
    for row in 0..game.rows(List::Materials).len() {
        let name = game.name(List::Materials, row);
        let owned = request.owned.iter().find(|owned| same(owned.0.trim(), &name));
        game.set(Cell(List::Materials, row, 1), &owned.map_or(0, |owned| *owned.1).to_string());
    }
    for row in 0..game.rows(List::Upgrades).len() {
        let name = game.name(List::Upgrades, row);
        let is_wanted = request.upgrades.iter().any(|wanted| same(wanted.trim(), &name));
        game.set(Cell(List::Upgrades, row, 1), is_wanted.word());
    }
    typed.set("cleared", &request.cleared.map(|cleared| cleared.to_string()).unwrap_or_default());
    typed.set("question", request.question.as_deref().unwrap_or_default());
    typed.set("seed", &request.seed.to_string());
    store(&game, &mut typed);
    typed
}

pub fn request_of(typed: &TypedFields, convention: Convention) -> Result<Request, Problems> {
    let (cells, mut reader) = (raw_game(typed), typed.reader(convention));
    let (game, owned) = cells.game_and_owned(convention)?;
    let is_wanted = |row: &usize| bool::read(cells.get(Cell(List::Upgrades, *row, 1))) == Ok(true);
    let wanted = (0..cells.rows(List::Upgrades).len()).filter(is_wanted);
    let mut request = Request::new(wanted.map(|row| cells.name(List::Upgrades, row)));
    request.game = game;
    request.owned = (0..).map(|row| cells.name(List::Materials, row)).zip(owned).collect();
    let stages = Range::Whole(0, cells.rows(List::Stages).len() as u64);
    request.cleared = reader.optional("cleared", stages).map(|cleared| cleared as u32);
    request.question = typed.has("question").then(|| typed.get("question").into());
    request.seed = reader.optional("seed", oddsmith_base::run::SEEDS).unwrap_or_default() as u64;
    reader.finish(request)
}

/// Each list of the game is a field, with a line for each row and tabs between its cells.
pub(crate) fn raw_game(typed: &TypedFields) -> RawGame {
    let rows = |list: List| {
        let lines = typed.get(list.key()).lines().take(list.most() + 1);
        lines.map(|line| line.split('\t').map(String::from).collect()).collect()
    };
    RawGame { unit: Unit::named(typed.get("unit")), lists: List::ALL.map(rows) }
}

pub(super) fn store(game: &RawGame, typed: &mut TypedFields) {
    typed.set("unit", game.unit.word());
    for list in List::ALL {
        let line = |row: &Vec<String>| row.join("\t").trim_end_matches('\t').to_owned() + "\n";
        typed.set(list.key(), &game.rows(list).iter().map(line).collect::<String>());
    }
}

/// A game without recipes leaves their field out, so that versions without crafting open its link too.
pub(super) fn link(typed: &TypedFields) -> Link {
    let is_told = |(key, text): &&(String, String)| key != List::Recipes.key() || !text.is_empty();
    Link::new(PLANNER, typed.0.iter().filter(is_told).cloned().collect())
}

impl ToLink for Report {
    fn link(&self) -> Link {
        link(&fields_of(self.words().request()))
    }
}
