//! A game in Play, as the browser keeps it.

use oddsmith_base::Side;
use oddsmith_engine::battle::load::Loading;
use oddsmith_engine::battle::play::{Game, Position};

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
        Some(Game::new(loaded.ok()?.base.into(), self.position.clone()))
    }
}
