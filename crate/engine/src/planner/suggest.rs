//! Suggests questions that work, starting with the nearest to what has been typed.

use super::grammar::LONGEST_QUESTION;
use super::intent::{Intent, Sentence};
use super::lexicon::{Lexicon, Token, words};
use super::{Game, List};

/// Templates in which a material, a stage and an upgrade are filled in.
const QUESTIONS: [(Intent, &str); 17] = [
    (Intent::BestWay, "What is the best way for me to upgrade to {upgrade}?"),
    (Intent::CanUpgrade, "Can I upgrade to {upgrade}?"),
    (Intent::StillNeed, "How many {material} do I still need for upgrading to {upgrade}?"),
    (Intent::Drops, "What materials can be earned from {stage}?"),
    (Intent::Requires, "What materials are required for upgrading to {upgrade}?"),
    (Intent::Requires, "How many {material} are required for upgrading to {upgrade}?"),
    (Intent::Drops, "How many {material} can be earned from {stage}?"),
    (Intent::Runs, "How many times do I have to clear {stage} for upgrading to {upgrade}?"),
    (Intent::Takes, "How long does {stage} take?"),
    (Intent::Ways, "How can I upgrade to {upgrade}?"),
    (Intent::Sources, "Which stages give {material}?"),
    (Intent::IsOpen, "Is {stage} open?"),
    (Intent::Affordable, "What can I upgrade to?"),
    (Intent::Owned, "How many {material} do I have?"),
    (Intent::LeftOver, "What will I have left after upgrading to {upgrade}?"),
    (Intent::Affordable, "What can’t I upgrade to?"),
    (Intent::OpenStages, "Which stages are locked?"),
];

/// `{product}` is a material that a recipe makes, and `{ingredient}` one that a recipe uses.
const WITH_RECIPES: [(Intent, &str); 6] = [
    (Intent::WhatToCraft, "What should I craft for {upgrade}?"),
    (Intent::HowToCraft, "How do I craft {product}?"),
    (Intent::Craftable, "What can I craft?"),
    (Intent::HowManyCrafts, "How many {product} can I craft?"),
    (Intent::CanCraft, "Can I craft {product}?"),
    (Intent::UsedFor, "What is {ingredient} used for?"),
];

const FOR_THE_TICKED: [(Intent, &str); 2] =
    [(Intent::BestWay, "What should I farm?"), (Intent::StillNeed, "What do I still need?")];

pub fn suggestions(game: &Game, typed: &str, is_any_ticked: bool) -> Vec<String> {
    let (lexicon, typed) =
        (Lexicon::of(game), words(&typed.chars().take(LONGEST_QUESTION).collect::<String>()));
    let as_typed = lexicon.tokens(&typed, true);
    let is_unknown = |word: &String| as_typed.contains(&Token::Unknown(word.clone()));
    let corrected: Vec<String> = typed
        .iter()
        .take(40)
        .flat_map(
            |word| if is_unknown(word) { lexicon.corrected(word) } else { vec![word.clone()] },
        )
        .collect();
    let mut tokens = lexicon.tokens(&corrected, true);
    for token in tokens.iter_mut().filter(|token| matches!(token, Token::NoSuchStage(_))) {
        *token = Token::Name(List::Stages, game.stages.len() - 1);
    }
    let sentence = Sentence::new(tokens, !game.recipes.is_empty());
    let nearest_intent = sentence
        .intent_for_the_ticked()
        .filter(|_| sentence.intent().is_none())
        .or(sentence.nearest_intent());
    let rows = List::NAMED.map(|list| sentence.named(list).last().copied());
    let names = [
        game.materials[rows[0].unwrap_or(0)].clone(),
        game.stages[rows[1].unwrap_or(game.stages.len() - 1)].title(),
        game.upgrades[rows[2].unwrap_or(0)].0.clone(),
    ];
    // A blank's list, and the name that goes in it.
    let fill = |blank: &str| {
        let example = match (blank, game.recipes.first()) {
            ("product", Some(recipe)) => recipe.makes,
            ("ingredient", Some(recipe)) => recipe.uses.first()?.0,
            _ => {
                return List::NAMED
                    .iter()
                    .position(|it| it.noun() == blank)
                    .map(|at| (at, &names[at]));
            }
        };
        Some((List::Materials as usize, &game.materials[rows[0].unwrap_or(example)]))
    };
    let scored = |&(intent, question): &(Intent, &str)| {
        // Every second piece is a blank.
        let pieces = || question.split(['{', '}']);
        let blanks: Vec<(usize, &String)> = pieces().skip(1).step_by(2).filter_map(fill).collect();
        let names = blanks.iter().map(|blank| blank.1.as_str()).chain([""]);
        let text: String = pieces().step_by(2).zip(names).flat_map(<[&str; 2]>::from).collect();
        let frame = words(&pieces().step_by(2).collect::<String>());
        let shared = frame
            .iter()
            .filter(|word| {
                corrected.contains(word) || typed.last().is_some_and(|last| word.starts_with(last))
            })
            .count();
        let opening =
            frame.iter().zip(&typed).take_while(|(own, typed)| own.starts_with(*typed)).count();
        let fitting = blanks.iter().filter(|blank| rows[blank.0].is_some()).count();
        (8 * usize::from(nearest_intent == Some(intent)) + 3 * fitting + shared + opening, text)
    };
    let offered = FOR_THE_TICKED.iter().filter(|_| is_any_ticked).chain(&QUESTIONS);
    let offered = offered.chain(WITH_RECIPES.iter().filter(|_| !game.recipes.is_empty()));
    let mut all: Vec<(usize, String)> = offered.map(scored).collect();
    all.sort_by_key(|scored| std::cmp::Reverse(scored.0));
    all.into_iter().map(|scored| scored.1).collect()
}
