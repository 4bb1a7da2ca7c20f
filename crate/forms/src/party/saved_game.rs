//! A game in Play, as the browser keeps it.

use oddsmith_base::Side;
use oddsmith_base::number::{Convention, counted};
use oddsmith_engine::battle::load::Loading;
use oddsmith_engine::battle::play::{Game, Position};

use super::Work;
use crate::draft::{Draft, File};
use crate::link::{Link, LinkError};
use crate::pairs;

/// The scenario as it was when the game began, and all that has been chosen since.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedGame {
    pub scenario: String,
    pub position: Position,
}

impl SavedGame {
    pub fn to_save(&self) -> String {
        let Position { side, seed, picks } = &self.position;
        let picks: Vec<String> = picks.iter().map(usize::to_string).collect();
        let (seed, picks) = (seed.to_string(), picks.join("/"));
        let settings =
            [("format", "1"), ("side", side.pick("a", "b")), ("seed", &seed), ("picks", &picks)];
        pairs::write_headed(&settings, &self.scenario)
    }

    pub fn from_save(save: &str) -> Option<SavedGame> {
        let (settings, scenario) = pairs::read_headed(save);
        let get = |key| pairs::value(&settings, key);
        let picks = get("picks").split_terminator('/').map(|pick| pick.parse().ok());
        let position = Position {
            side: Side::BOTH.into_iter().find(|side| side.pick("a", "b") == get("side"))?,
            seed: get("seed").parse().ok()?,
            picks: picks.collect::<Option<_>>()?,
        };
        (get("format") == "1").then(|| SavedGame { scenario: scenario.into(), position })
    }

    pub fn resume(&self) -> Option<Game> {
        let loaded = Loading::new(&self.scenario, &[]).and_then(Loading::finish_without_variants);
        Some(Game::new(loaded.ok()?.base, self.position.clone()))
    }
}

/// `None` while no game is on. A game has no link or file of its own, so it gives those of its fight.
impl Draft for Option<SavedGame> {
    fn save(&self) -> String {
        self.as_ref().map(SavedGame::to_save).unwrap_or_default()
    }

    fn with_save(&self, save: &str) -> Result<Self, String> {
        let game = SavedGame::from_save(save);
        (game.is_some() || save.is_empty())
            .then_some(game)
            .ok_or("The saved game is damaged.".into())
    }

    fn link(&self, convention: Convention) -> Link {
        self.as_ref().map(|game| Work::of(&game.scenario).link(convention)).unwrap_or_default()
    }

    fn with_link(&self, _: &Link) -> Result<Self, LinkError> {
        Ok(None)
    }

    fn name(&self) -> String {
        let Some(SavedGame { scenario, position }) = self else { return String::new() };
        let choices = counted(position.picks.len() as f64, "choice");
        format!("{}, as side {:?}, after {choices}", Work::of(scenario).name(), position.side)
    }

    fn file(&self, convention: Convention) -> Option<File> {
        Work::of(&self.as_ref()?.scenario).file(convention)
    }
}
