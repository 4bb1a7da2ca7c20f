//! Which question was asked. Every word must be known, and the names and cues must fit one form: nothing is guessed.

use super::lexicon::{Cue, Lexicon, Token, words};
use super::{Game, List, suggestions};
use crate::problem::quote;

pub(super) const LONGEST_QUESTION: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    Requires,
    CanUpgrade,
    StillNeed,
    Drops,
    Runs,
    Takes,
    Ways,
    BestWay,
    Sources,
    Owned,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Query {
    pub form: Form,
    /// Empty for all of them.
    pub materials: Vec<usize>,
    pub upgrades: Vec<usize>,
    pub stage: Option<usize>,
}

/// Each once.
pub(super) fn named(tokens: &[Token], wanted: List) -> Vec<usize> {
    let mut rows = Vec::new();
    for token in tokens {
        if let Token::Name(list, row) = *token
            && list == wanted
            && !rows.contains(&row)
        {
            rows.push(row);
        }
    }
    rows
}

/// The form that the names and the cues fit, whatever else there is.
pub(super) fn form_of(tokens: &[Token]) -> Option<Form> {
    use Cue::*;
    let any = |cues: &[Cue]| cues.iter().any(|&cue| tokens.contains(&Token::Cue(cue)));
    let [materials, stages, upgrades] = List::ALL.map(|list| named(tokens, list).len());
    let asks_effort = any(&[Best, Long, Times]);
    Some(match (materials > 0, stages, upgrades > 0) {
        (false, 1, true) if any(&[Times, Long, Many]) && !any(&[Materials, Best]) => Form::Runs,
        (false, 1, false) if any(&[Times, Best, Still]) => return None,
        (false, 1, false) if any(&[Long]) || (any(&[Need]) && !any(&[Materials, Earn])) => {
            Form::Takes
        }
        (_, 1, false)
            if !asks_effort
                && !any(&[Need, Still])
                && (any(&[Earn, Materials]) || materials > 0) =>
        {
            Form::Drops
        }
        (false, 0, true) if asks_effort || any(&[Stage]) => Form::BestWay,
        (_, 0, true) if asks_effort || any(&[Stage]) => return None,
        (_, 0, true) if any(&[Still]) && (any(&[Many, What, Need]) || !any(&[Can])) => {
            Form::StillNeed
        }
        (false, 0, true) if any(&[Way, Where]) || (any(&[How]) && !any(&[Many])) => Form::Ways,
        (_, 0, true) if any(&[Way, Where]) || (any(&[How]) && !any(&[Many])) => return None,
        (true, 0, true) if any(&[Can]) && !any(&[Many, What]) => Form::StillNeed,
        (false, 0, true) if any(&[Can, Have]) && !any(&[Many, What, Need]) => Form::CanUpgrade,
        (_, 0, true) if any(&[Need, Many, Materials]) => Form::Requires,
        (true, 0, false) if any(&[Need, Still, Long, Times]) => return None,
        (true, 0, false) if any(&[Have]) && any(&[Many]) && !any(&[Earn]) => Form::Owned,
        (true, 0, false) if any(&[Where, Stage, Earn]) => Form::Sources,
        _ => return None,
    })
}

impl Query {
    /// A refusal has the nearest question that would work.
    pub fn read(game: &Game, question: &str) -> Result<Query, String> {
        if question.chars().count() > LONGEST_QUESTION {
            return Err(format!("A question has at most {LONGEST_QUESTION} characters."));
        }
        let (lexicon, words) = (Lexicon::of(game), words(question));
        let [as_names, as_words] = [true, false]
            .map(|prefers_names| Query::of(game, &lexicon.tokens(&words, prefers_names)));
        as_names.or(as_words).map_err(|why| match suggestions(game, question).first() {
            Some(nearest) => format!("{why} The nearest that works: “{nearest}”"),
            None => why,
        })
    }

    fn of(game: &Game, tokens: &[Token]) -> Result<Query, String> {
        for token in tokens {
            match token {
                Token::Unknown(word) => {
                    return Err(format!(
                        "{} is no name in this game, and no word that questions use.",
                        quote(word)
                    ));
                }
                Token::NoSuchStage(number) => {
                    return Err(format!(
                        "There is no stage {}: the game has {}.",
                        quote(number),
                        game.stages.len()
                    ));
                }
                _ => {}
            }
        }
        let [materials, stages, upgrades] = List::ALL.map(|list| named(tokens, list));
        let form = form_of(tokens).ok_or("That question is not understood.")?;
        Ok(Query { form, materials, upgrades, stage: stages.first().copied() })
    }

    pub fn takes_a_plan(&self) -> bool {
        matches!(self.form, Form::Ways | Form::BestWay)
    }
}
