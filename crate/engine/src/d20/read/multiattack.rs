//! Reads which attacks a Multiattack makes.

use super::prose::sentences;
use crate::d20::monster::{Damage, Step};

const NUMBERS: [&str; 10] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
/// In a step, these stand for all attacks of that reach.
pub const MELEE: &str = "melee";
pub const RANGED: &str = "ranged";
const MOST_ATTACKS: u32 = 20;

#[derive(PartialEq)]
enum Token<'a> {
    Count(u32),
    Twice,
    Name(&'a str),
    Or,
    /// What follows spells out the count before it.
    Colon,
    /// The word `attack` or `attacks`.
    Attacks,
}

pub fn count_of(word: &str) -> Option<u32> {
    let in_words = NUMBERS.iter().position(|number| *number == word).map(|at| at as u32 + 1);
    let in_figures = || Damage { dice: word.into(), ..Damage::default() }.mean().round() as u32;
    in_words.or_else(|| Some(in_figures())).filter(|count| (1..=MOST_ATTACKS).contains(count))
}

fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace(':', " : ").replace("--", " : ").replace(" - ", " : ");
    let words = text.split(|c: char| !c.is_alphanumeric() && c != ':').filter(|it| !it.is_empty());
    words.map(|word| word.strip_suffix('s').unwrap_or(word).into()).collect()
}

fn tokens<'a>(sentence: &str, names: &[&'a str]) -> Vec<Token<'a>> {
    // A Tail Stinger is also “its stinger”. Of names that fit equally, the last is taken.
    let last_words = names.iter().map(|name| (Vec::from_iter(words(name).pop()), *name));
    let named = Vec::from_iter(last_words.chain(names.iter().map(|name| (words(name), *name))));
    let (all, mut tokens, mut at) = (words(sentence), Vec::new(), 0);
    while at < all.len() {
        let fitting = named.iter().filter(|it| !it.0.is_empty() && all[at..].starts_with(&it.0));
        let longest = fitting.max_by_key(|it| it.0.len());
        tokens.extend(match (longest, all[at].as_str()) {
            (Some(name), _) => Some(Token::Name(name.1)),
            (_, "or") => Some(Token::Or),
            (_, ":") => Some(Token::Colon),
            (_, "twice") => Some(Token::Twice),
            (_, "attack") => Some(Token::Attacks),
            (_, word) => count_of(word).map(Token::Count),
        });
        at += longest.map_or(1, |name| name.0.len());
    }
    tokens
}

/// The actions that a text names, in its order.
pub fn names_in<'a>(text: &str, names: &[&'a str]) -> Vec<&'a str> {
    let name = |token| if let Token::Name(name) = token { Some(name) } else { None };
    tokens(text, names).into_iter().filter_map(name).collect()
}

/// Adds a sentence's attacks to the last routine, and a new routine for each alternative in it.
fn read_sentence(sentence: &str, names: &[&str], routines: &mut Vec<Vec<Step>>) {
    let (mut count, mut is_after_or, mut is_of_attacks) = (None, false, false);
    let mut steps = routines.pop().unwrap_or_default();
    let any = |count: Option<u32>| count.map(|count| Step { count, any_of: Vec::new() });
    for token in tokens(sentence, names) {
        match token {
            Token::Count(next) => {
                steps.extend(any(count.replace(next).filter(|_| is_of_attacks)));
                is_of_attacks = false;
                if std::mem::take(&mut is_after_or) {
                    routines.push(std::mem::take(&mut steps));
                }
            }
            Token::Name(name) => match steps.last_mut().filter(|_| is_after_or) {
                Some(last) => last.any_of.push(name.into()),
                None => {
                    steps.push(Step { count: count.take().unwrap_or(1), any_of: vec![name.into()] })
                }
            },
            Token::Twice => {
                steps.last_mut().into_iter().for_each(|last| last.count = last.count.max(2))
            }
            Token::Colon => {
                count = None;
                steps.pop_if(|last| last.any_of == [MELEE] || last.any_of == [RANGED]);
            }
            Token::Attacks => is_of_attacks = true,
            Token::Or => {}
        }
        is_after_or = token == Token::Or || is_after_or && !matches!(token, Token::Name(_));
    }
    steps.extend(any(count.filter(|_| is_of_attacks)));
    routines.push(steps);
}

/// Returns the routines, and the sentences that are not played.
pub fn read<'t>(text: &'t str, names: &[&str]) -> (Vec<Vec<Step>>, Vec<&'t str>) {
    let (mut routines, mut unread) = (Vec::new(), Vec::new());
    let names = &[names, &[MELEE, RANGED]].concat();
    for sentence in sentences(text) {
        let aside = pattern!(
            r"^if [^,]*, |,? (only one of which|each of which|each one with|and casts one|and uses spellcasting).*"
        );
        let is_a_choice = pattern!(r"replace|in place of|instead of|attack like|^the target");
        let own = aside.replace_all(sentence, "");
        let own = pattern!(r"(melee|ranged) (attacks? with)").replace_all(&own, "$2");
        if is_a_choice.is_match(&own) {
            unread.push(sentence);
            continue;
        }
        if pattern!(r"^(or|alternatively|in \w+ form)\b").is_match(&own) {
            routines.push(Vec::new());
        }
        let before = routines.clone();
        read_sentence(own.trim_start_matches("or "), names, &mut routines);
        // An attack that it has only in another form is not any attack.
        if own.starts_with("in ") {
            routines.retain(|routine| routine.iter().all(|step| !step.any_of.is_empty()));
        } else if routines.concat() == before.concat() {
            unread.push(sentence);
        }
    }
    routines.retain(|routine| !routine.is_empty());
    (routines, unread)
}
