//! The form's game: choosing one, and editing the user's own.

use oddsmith_base::choice::Choice;
use oddsmith_base::{Problems, Side};
use oddsmith_duel::formulas::Rule;
use oddsmith_engine::duel::game::{self, BUILT_IN, BuiltIn, CLASSIC, Game, GameFile, Stat};
use oddsmith_engine::duel::{Field, Request};
use oddsmith_engine::summary::file_stem;

use super::Form;
use crate::draft::File;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum ChosenGame {
    BuiltIn(Game),
    Own(Box<GameFile>),
}

impl ChosenGame {
    pub fn classic() -> ChosenGame {
        ChosenGame::BuiltIn(BUILT_IN[0].game().clone())
    }

    pub fn of(game: &Game) -> ChosenGame {
        match game::id_of(game) {
            Some(_) => ChosenGame::BuiltIn(game.clone()),
            None => ChosenGame::Own(game::file_of(game).clone().into()),
        }
    }

    /// From a built-in game's name, or the text of a file, whose formulas may have mistakes.
    pub fn read(text: &str) -> Result<ChosenGame, String> {
        match game::is_a_file(text) {
            true => GameFile::read(text)
                .map(|file| ChosenGame::Own(file.into()))
                .map_err(|it| it.to_string()),
            false => BuiltIn::find(text).map(|known| ChosenGame::BuiltIn(known.game().clone())),
        }
    }
}

impl Form {
    pub fn game(&self) -> &GameFile {
        match &self.game {
            ChosenGame::BuiltIn(game) => game::file_of(game),
            ChosenGame::Own(file) => file,
        }
    }

    /// `None` for the user's own game.
    pub fn game_id(&self) -> Option<&'static str> {
        if let ChosenGame::BuiltIn(game) = &self.game { game::id_of(game) } else { None }
    }

    pub fn is_classic(&self) -> bool {
        self.game_id() == Some(CLASSIC)
    }

    /// What [`ChosenGame::read`] reads. `None` for the classic rules, which need no mention.
    pub(super) fn game_text(&self) -> Option<String> {
        (!self.is_classic())
            .then(|| self.game_id().map_or_else(|| self.game().write(), String::from))
    }

    /// The stats that the cards show.
    pub fn stat_list(&self) -> Vec<Stat> {
        match &self.game {
            ChosenGame::BuiltIn(game) => game::stats_of(game).to_vec(),
            ChosenGame::Own(file) => file.stats_in_use(),
        }
    }

    pub(super) fn checked_game(&self) -> Result<Option<Game>, Problems> {
        match &self.game {
            _ if self.is_classic() => Ok(None),
            ChosenGame::BuiltIn(game) => Ok(Some(game.clone())),
            ChosenGame::Own(file) => game::game_of(GameFile::clone(file)).map(Some),
        }
    }

    /// Changes to a built-in game by its name, or to the game in the text of a file. The stats and names that the user
    /// has edited stay, and the others become those of the game's example.
    pub fn choose_game(&mut self, name_or_file: &str) -> Result<(), String> {
        ChosenGame::read(name_or_file).map(|game| self.change_game(game))
    }

    /// Whether the game is more than an unchanged copy of a built-in one.
    pub fn has_own_rules(&self) -> bool {
        self.game_id().is_none()
            && BUILT_IN.iter().all(|known| game::file_of(known.game()).as_own() != *self.game())
    }

    fn shelve(&mut self) {
        if self.has_own_rules() {
            // The copy must not hold an earlier copy, or the save would grow with each change of game.
            self.shelved = None;
            self.shelved = Some(self.clone().into());
        }
    }

    fn change_game(&mut self, game: ChosenGame) {
        self.shelve();
        // The new game's fighters take the places of the old one's, so an edit must be on its fighter's usual side.
        if self.has_swapped_stock_fighters() {
            self.swap_sides();
        }
        let had_stock_names = Side::BOTH.map(|side| self.forget_stock_stats(side));
        self.game = game;
        for side in Side::BOTH.into_iter().filter(|side| *side.of(&had_stock_names)) {
            let name = side.of(&self.game().fighters).clone();
            self.set(Field::Name(side), &name);
        }
    }

    /// Changes the user's own game. If a built-in one is showing, the user's own starts as a copy of that.
    pub fn edit_own_game(&mut self, edit: impl FnOnce(&mut GameFile)) {
        let mut request = Request::default();
        Field::RULES.into_iter().for_each(|field| _ = self.read_into(field, &mut request));
        let mut file = match self.game_id() {
            Some(CLASSIC) => GameFile::classic(&request.rules).as_own(),
            Some(_) => self.game().as_own(),
            None => self.game().clone(),
        };
        edit(&mut file);
        self.game = ChosenGame::Own(file.into());
    }

    pub fn set_formula(&mut self, rule: Rule, text: &str) {
        self.edit_own_game(|file| text.clone_into(&mut file.formulas[rule as usize]));
    }

    /// Sets a formula by its key in a game's file.
    pub(super) fn set_formula_by_key(&mut self, key: &str, text: &str) -> Result<(), String> {
        Rule::read(key).map(|rule| self.set_formula(rule, text))
    }

    /// Whether the user has left a game of their own for another, and can go back to it.
    pub fn has_a_shelved_game(&self) -> bool {
        self.shelved.as_ref().is_some_and(|left| left.game() != self.game())
    }

    pub fn take_up_shelved_game(&mut self) {
        let Some(left) = self.shelved.take() else { return };
        self.shelve();
        self.game = left.game.clone();
        self.take_fighters(&left);
    }

    /// The stats on the cards that are not the game's defaults, by their titles.
    pub fn edited_stats(&self) -> Vec<String> {
        let is_edited = |stat: &Stat| self.stats.iter().any(|edited| edited.contains_key(&stat.id));
        self.stat_list().into_iter().filter(is_edited).map(|stat| stat.word()).collect()
    }

    /// Opens a game's file on its example fight.
    pub fn open_game(&mut self, text: &str) -> Result<(), String> {
        let file = GameFile::read(text).map_err(|problems| problems.to_string())?;
        self.change_game(ChosenGame::Own(file.into()));
        self.show_example();
        Ok(())
    }

    /// The game as a file, with the fighters on the cards as its example.
    pub fn game_file(&self) -> File {
        let mut file = self.game().clone();
        file.fighters =
            Side::BOTH.map(|side| self.text(Field::Name(side)).chars().take(100).collect());
        for mut stat in self.stat_list() {
            if let [Ok(a), Ok(b)] = Side::BOTH.map(|side| self.stat_value(side, &stat)) {
                stat.defaults = Some([a, b]);
            }
            match file.stats.iter_mut().find(|known| known.id == stat.id) {
                Some(known) => *known = stat,
                None => file.stats.push(stat),
            }
        }
        let stem = if file.name.trim().is_empty() { "game".into() } else { file_stem(&file.name) };
        File { name: format!("{stem}.toml"), kind: "application/toml", content: file.write() }
    }
}
