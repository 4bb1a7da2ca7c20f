//! A game: the stats that its fighters have, and the formulas that they fight under.

mod binding;
mod built_in;
mod file;
mod formulas;
mod stat;

use std::fmt;
use std::sync::Arc;

use oddsmith_base::choice::Choice;
use oddsmith_base::formula::Expr;
use oddsmith_base::{Problem, Problems};
use oddsmith_duel::formulas::{Rule, Ties};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub(super) use binding::{bind, problem_of};
pub use built_in::{BUILT_IN, BuiltIn, CLASSIC, classic_formulas};
pub use file::GameFile;
use file::MOST_STATS;
pub use formulas::Term;
pub use stat::{HP, Stat, written};

/// The rules of a duel other than the classic ones. In JSON it is a string: a built-in game's name, or the text of a
/// game's file.
#[derive(Clone)]
pub struct Game(Arc<Checked>);

struct Checked {
    /// A built-in game's.
    id: Option<&'static str>,
    file: GameFile,
    /// For each [`Rule`] in order.
    formulas: [Expr<Term>; 7],
    stats: Vec<Stat>,
}

impl Game {
    /// The built-in game `subtract`, `fire-emblem`, `dragon-quest`, `pokemon`, `rpg-maker` or `d20`. `classic` stands
    /// for the rules that apply without a game.
    pub fn named(name: &str) -> Result<Game, Problems> {
        let found = BuiltIn::find(name).map_err(|why| Problem::new("game", why))?;
        Ok(found.game().clone())
    }

    /// Reads the text of a game's file.
    pub fn from_text(text: &str) -> Result<Game, Problems> {
        game_of(GameFile::read(text)?)
    }

    /// The text of its file.
    pub fn to_text(&self) -> String {
        let built_in = BUILT_IN.iter().find(|known| Some(known.id) == self.0.id);
        built_in.map_or_else(|| self.0.file.write(), |known| known.text.into())
    }

    fn checked(id: Option<&'static str>, file: GameFile) -> Result<Game, Problems> {
        let (mut problems, stats) = (Vec::new(), file.stats_in_use());
        let mut formulas = [(); 7].map(|()| Expr::Number(0.0));
        for rule in Rule::all().filter(|&rule| file.uses(rule)) {
            match file.terms(rule) {
                Ok(terms) => formulas[rule as usize] = terms,
                Err(why) => problems.push(Problem::new(place_of(rule), why)),
            }
        }
        if stats.len() > MOST_STATS {
            let why = format!(
                "The formulas read more than {MOST_STATS} stats, which is the most that a game may have."
            );
            problems.push(Problem::new(place_of(Rule::Damage), why));
        }
        Problems::check(problems).map(|()| Game(Arc::new(Checked { id, file, formulas, stats })))
    }
}

pub fn game_of(file: GameFile) -> Result<Game, Problems> {
    Game::checked(None, file)
}

/// The game with a coin in place of what it gives to Fighter A, if it gives it anything.
pub fn with_fair_ties(game: &Game) -> Option<Game> {
    let mut file = Some(file_of(game)).filter(|file| file.opening.ties == Ties::A)?.clone();
    file.opening.ties = Ties::Coin;
    game_of(file).ok()
}

/// Whether `text` is the content of a file, and not a name.
pub fn is_a_file(text: &str) -> bool {
    text.contains(['=', '{', '\n'])
}

/// Where a formula is in a request.
pub fn place_of(rule: Rule) -> String {
    format!("game.rules.{}", rule.word())
}

pub fn file_of(game: &Game) -> &GameFile {
    &game.0.file
}

/// `None` for the user's own game.
pub fn id_of(game: &Game) -> Option<&'static str> {
    game.0.id
}

/// HP, and the stats that its formulas read.
pub fn stats_of(game: &Game) -> &[Stat] {
    &game.0.stats
}

impl PartialEq for Game {
    fn eq(&self, other: &Game) -> bool {
        self.0.id == other.0.id && (self.0.id.is_some() || self.0.file == other.0.file)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Game")
            .field(&self.0.id.map_or_else(|| self.to_text(), String::from))
            .finish()
    }
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.0.id.map_or_else(|| self.to_text(), String::from).serialize(to)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Game, D::Error> {
        let text = String::deserialize(from)?;
        if is_a_file(&text) {
            return Game::from_text(&text).map_err(de::Error::custom);
        }
        BuiltIn::find(&text).map(|known| known.game().clone()).map_err(de::Error::custom)
    }
}
