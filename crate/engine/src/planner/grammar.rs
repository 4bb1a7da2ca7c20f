//! Which question was asked. Every word must be known, and the names and cues must fit one intent: nothing is guessed.

use oddsmith_base::problem::quote;

use super::intent::{Intent, Sentence};
use super::lexicon::{Lexicon, Token, words};
use super::vocabulary::Cue;
use super::{Game, List, suggestions};

pub(super) const LONGEST_QUESTION: usize = 500;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Query {
    pub intent: Intent,
    /// The materials that the question names. Empty means all of them.
    pub materials: Vec<usize>,
    /// The upgrades that the question names, or else the ticked ones if it is about those.
    pub upgrades: Vec<usize>,
    pub stage: Option<usize>,
    /// `Some(true)` if it says "open", and `Some(false)` if it says "locked".
    pub says_open: Option<bool>,
    pub says_not: bool,
    pub asks_why: bool,
}

impl Query {
    /// Parses a question. The error suggests the nearest question that would work.
    pub fn read(game: &Game, question: &str, ticked: &[usize]) -> Result<Query, String> {
        if question.chars().count() > LONGEST_QUESTION {
            return Err(format!("A question has at most {LONGEST_QUESTION} characters."));
        }
        if question.split(" -").skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) {
            return Err("No stage has a negative number.".into());
        }
        let (lexicon, words) = (Lexicon::of(game), words(question));
        let [as_names, as_words] = [true, false].map(|prefers_names| {
            let tokens = lexicon.tokens(&words, prefers_names);
            Query::of(game, &Sentence::new(tokens, !game.recipes.is_empty()), ticked)
        });
        as_names.or(as_words).map_err(|why| {
            match suggestions(game, question, !ticked.is_empty()).first() {
                Some(nearest) => format!("{why} The nearest that works: “{nearest}”"),
                None => why,
            }
        })
    }

    fn of(game: &Game, sentence: &Sentence, ticked: &[usize]) -> Result<Query, String> {
        if let Some(why) = sentence.tokens.iter().find_map(|token| fault(game, token)) {
            return Err(why);
        }
        let [materials, stages, named] = List::NAMED.map(|list| sentence.named(list));
        let (intent, upgrades) = match (sentence.intent(), sentence.intent_for_the_ticked()) {
            (Some(intent), _) => (intent, named),
            (None, Some(_)) if ticked.is_empty() => {
                return Err("That question names no upgrade, and none is picked.".into());
            }
            (None, Some(intent)) => (intent, ticked.into()),
            (None, None) => return Err("That question is not understood.".into()),
        };
        Ok(Query {
            intent,
            materials,
            upgrades,
            stage: stages.first().copied(),
            says_open: sentence.any(&[Cue::Open, Cue::Locked]).then(|| sentence.has(Cue::Open)),
            says_not: sentence.has(Cue::Not),
            asks_why: sentence.has(Cue::Why),
        })
    }

    pub fn takes_a_plan(&self) -> bool {
        matches!(
            self.intent,
            Intent::Ways | Intent::BestWay | Intent::BestStage | Intent::WhatToCraft
        )
    }

    /// Whether it asks for what is locked or out of reach.
    pub fn is_reversed(&self) -> bool {
        self.says_not != (self.says_open == Some(false))
    }
}

fn fault(game: &Game, token: &Token) -> Option<String> {
    Some(match token {
        Token::Name(..) | Token::Cue(_) => return None,
        Token::Unknown(word) if word.parse::<u64>().is_ok() => {
            format!(
                "{} is a number on its own. A question takes no amounts, and one stage at a time.",
                quote(word)
            )
        }
        Token::Unknown(word) => {
            format!("{} is no name in this game, and no word that questions use.", quote(word))
        }
        Token::NoSuchStage(number) => {
            format!("There is no stage {}: the game has {}.", quote(number), game.stages.len())
        }
        Token::Alike(list, rows) => {
            let [one, other] = rows.map(|row| quote(&game.raw_game.name(*list, row)));
            format!("A question cannot tell {one} from {other}. Rename one of them.")
        }
    })
}
