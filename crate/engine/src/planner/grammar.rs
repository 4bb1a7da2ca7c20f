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
    IsOpen,
    Affordable,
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

fn is_an_upgrade(token: &Token) -> bool {
    matches!(token, Token::Name(List::Upgrades, _))
}

/// In `from knight to mage` only the second is wanted.
pub(super) fn without_the_start(mut tokens: Vec<Token>) -> Vec<Token> {
    let is_start = |three: &[Token]| {
        three[0] == Token::Cue(Cue::From)
            && is_an_upgrade(&three[1])
            && three[2] == Token::Cue(Cue::To)
    };
    tokens.retain(|token| *token != Token::Cue(Cue::Filler));
    tokens.windows(3).position(is_start).inspect(|&at| _ = tokens.remove(at + 1));
    tokens
}

/// Several upgrades add up only in a plain list.
fn lists_its_upgrades(tokens: &[Token]) -> bool {
    let ends = tokens.iter().position(is_an_upgrade).zip(tokens.iter().rposition(is_an_upgrade));
    ends.is_none_or(|(first, last)| {
        let between = &tokens[first..=last];
        let is_joined =
            named(between, List::Upgrades).len() == 1 || between.contains(&Token::Cue(Cue::And));
        is_joined
            && between.iter().all(|token| is_an_upgrade(token) || *token == Token::Cue(Cue::And))
    })
}

/// The form that the names and the cues fit, whatever else there is.
pub(super) fn form_of(tokens: &[Token]) -> Option<Form> {
    use Cue::*;
    let any = |cues: &[Cue]| cues.iter().any(|&cue| tokens.contains(&Token::Cue(cue)));
    let [materials, stages, upgrades] = List::ALL.map(|list| named(tokens, list).len());
    let (asks_effort, asks_how) =
        (any(&[Best, Long, Times]), any(&[Way, Where]) || (any(&[How]) && !any(&[Many])));
    Some(match (materials > 0, stages, upgrades > 0) {
        (_, 1, true) if any(&[Times, Long]) && !any(&[Materials, Best]) => Form::Runs,

        (false, 1, false)
            if any(&[Open, Can]) && !any(&[How, What, Long, Times, Earn, Materials, Need]) =>
        {
            Form::IsOpen
        }
        (_, 1, false) if any(&[Open, Times, Best, Still]) || (asks_how && !any(&[Long])) => {
            return None;
        }
        (false, 1, false) if any(&[Earn]) && any(&[Long, Cost]) => return None,
        (false, 1, false) if any(&[Long]) || (any(&[Cost]) && !any(&[Materials])) => Form::Takes,
        (_, 1, false) if any(&[Long, Need, Cost]) => return None,
        (_, 1, false) if any(&[Earn, Materials, What]) || materials > 0 => Form::Drops,

        (false, 0, true) if asks_effort || any(&[Stage, Should]) => Form::BestWay,
        (_, 0, true) if asks_effort || any(&[Stage]) => return None,
        (_, 0, true)
            if any(&[Still]) && (any(&[Many, What, Need]) || !any(&[Can, Enough, Open])) =>
        {
            Form::StillNeed
        }
        (false, 0, true) if asks_how => Form::Ways,
        (_, 0, true) if asks_how => return None,
        (true, 0, true) if any(&[Enough]) => Form::StillNeed,
        (true, 0, true) if any(&[Have]) && any(&[Many]) && !any(&[Need, Should]) => Form::Owned,
        (false, 0, true) if any(&[Can, Have, Enough, Open]) && !any(&[Many, What, Need]) => {
            Form::CanUpgrade
        }
        (_, 0, true) if any(&[Have]) && !any(&[Need, Should]) => return None,
        (_, 0, true) if any(&[Need, Cost, Many, Materials]) => Form::Requires,

        (true, 0, false) if any(&[Need, Cost, Still, Long, Times]) => return None,
        (true, 0, false) if any(&[Have]) && any(&[Many]) && !any(&[Earn]) => Form::Owned,
        (true, 0, false) if any(&[Where, Stage, Earn]) => Form::Sources,
        (false, 0, false)
            if any(&[What])
                && any(&[Can, Open])
                && any(&[Upgrade])
                && !any(&[Stage, Materials]) =>
        {
            Form::Affordable
        }
        _ => return None,
    })
}

impl Query {
    /// A refusal has the nearest question that would work.
    pub fn read(game: &Game, question: &str) -> Result<Query, String> {
        if question.chars().count() > LONGEST_QUESTION {
            return Err(format!("A question has at most {LONGEST_QUESTION} characters."));
        }
        if question.split(" -").skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) {
            return Err("No stage has a negative number.".into());
        }
        let (lexicon, words) = (Lexicon::of(game), words(question));
        let [as_names, as_words] = [true, false].map(|prefers_names| {
            Query::of(game, &without_the_start(lexicon.tokens(&words, prefers_names)))
        });
        as_names.or(as_words).map_err(|why| match suggestions(game, question).first() {
            Some(nearest) => format!("{why} The nearest that works: “{nearest}”"),
            None => why,
        })
    }

    fn of(game: &Game, tokens: &[Token]) -> Result<Query, String> {
        for token in tokens {
            match token {
                Token::Unknown(word) if word.parse::<u64>().is_ok() => {
                    return Err(format!(
                        "{} is a number on its own. Ask about one stage at a time.",
                        quote(word)
                    ));
                }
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
        let form = form_of(tokens)
            .filter(|_| lists_its_upgrades(tokens))
            .ok_or("That question is not understood.")?;
        Ok(Query { form, materials, upgrades, stage: stages.first().copied() })
    }

    pub fn takes_a_plan(&self) -> bool {
        matches!(self.form, Form::Ways | Form::BestWay)
    }
}
