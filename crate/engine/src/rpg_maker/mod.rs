//! An RPG Maker MV or MZ project as an ordinary scenario.

mod again;
pub mod files;
mod formula;
mod game;
mod ids;
mod project;
mod report;
mod traits;
mod write;

pub use again::{Comparison, ComparisonTask, Moved, is_imported};
pub use project::Project;
pub use report::{Omission, omissions};

use oddsmith_base::problem::unknown;

use crate::battle::check::check;
use crate::battle::file::{Document, Path};
use again::Source;
use game::Game;

/// How the party plays.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tactics {
    #[default]
    Sensible,
    AutoBattle,
}

impl Tactics {
    pub const ALL: [Tactics; 2] = [Tactics::Sensible, Tactics::AutoBattle];

    pub fn word(self) -> &'static str {
        match self {
            Tactics::Sensible => "sensible",
            Tactics::AutoBattle => "auto-battle",
        }
    }

    pub fn read(text: &str) -> Result<Tactics, String> {
        let word = text.trim().to_lowercase().replace(['_', ' '], "-");
        let found = Tactics::ALL.into_iter().find(|it| it.word() == word);
        found.ok_or_else(|| unknown("choice", text, &Tactics::ALL.map(Tactics::word)))
    }

    /// Those that an imported scenario was given.
    pub fn of(document: &Document) -> Option<Tactics> {
        Tactics::read(document.at(&Path::of(&["source", "tactics"]))?.text()?).ok()
    }
}

/// What is left out stays as an earlier import has it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// The number of the only troop to import.
    pub troop: Option<usize>,
    /// The level of the whole party, in place of each actor's first.
    pub level: Option<u32>,
    pub tactics: Option<Tactics>,
    /// The name or the number of a map whose random encounters are added to the journey.
    pub map: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Imported {
    pub document: Document,
    /// What it has, as `4 actors, 40 enemies, …`.
    pub contents: String,
    /// What became of the user's changes and of deleted entries, after an earlier import.
    pub remarks: Vec<String>,
}

/// Makes a scenario of the project, or updates one that an `earlier` import has made.
pub fn import(
    project: &Project,
    options: &Options,
    earlier: Option<&Document>,
) -> Result<Imported, String> {
    let source = earlier.map(Source::read).transpose()?.unwrap_or_default();
    let options = Options {
        troop: options.troop.or(source.troop),
        tactics: options.tactics.or(earlier.and_then(Tactics::of)),
        ..options.clone()
    };
    let game = Game::new(project, &options, source.ids(earlier))?;
    let mut fresh = Document::read(&write::scenario(&game)).map_err(|why| why.to_string())?;
    let written = Source::of(&game, &fresh);
    let (mut document, mut remarks) = (earlier.cloned(), Vec::new());
    let source = match &mut document {
        Some(document) => again::merge(document, &mut fresh, (&source, written), &mut remarks),
        None => written,
    };
    let mut document = document.unwrap_or(fresh);
    if let Some(level) = options.level {
        write::set_level(&mut document, level)?;
    }
    if let Some(map) = &options.map {
        write::add_to_journey(&mut document, &game, map)?;
    }
    let document = source.added_to(document, &game)?;
    match check(&document) {
        Ok(_) => Ok(Imported { document, contents: game.contents(), remarks }),
        Err(problems) => {
            let problems = Vec::from_iter(problems.iter().map(ToString::to_string));
            let problems = oddsmith_base::text::some_of(&problems, 3, " ");
            Err(format!("The scenario that this gives has a mistake. {problems}"))
        }
    }
}
