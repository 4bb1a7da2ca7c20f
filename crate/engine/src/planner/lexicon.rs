//! A question as names of the game, cues, and words that are neither.

use super::{Game, List};
use crate::number::to_ascii;
use crate::problem::nearest;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cue {
    Best,
    Still,
    Need,
    Earn,
    Times,
    Long,
    Can,
    How,
    Many,
    What,
    Where,
    Have,
    Way,
    Materials,
    Stage,
    Filler,
}

const VOCABULARY: [(Cue, &str); 16] = [
    (
        Cue::Best,
        "best fastest quickest optimal cheapest efficient efficiently shortest least fast quickly ideal should recommend mix",
    ),
    (Cue::Still, "still missing left remaining remain lack lacking short more else yet"),
    (Cue::Need, "need needed require required requirement cost take necessary"),
    (
        Cue::Earn,
        "earn earned get drop dropped give given yield obtain obtained reward receive gain gained loot farm farmed provide collect find found",
    ),
    (Cue::Times, "times runs often clears repeat attempts"),
    (Cue::Long, "long minute time duration energy stamina"),
    (Cue::Can, "can could able afford enough ready possible eligible may"),
    (Cue::How, "how"),
    (Cue::Many, "many much amount number"),
    (Cue::What, "what whats which"),
    (Cue::Where, "where"),
    (Cue::Have, "have own got"),
    (Cue::Way, "way option plan route path method"),
    (Cue::Materials, "material item resource ingredient stuff thing"),
    (Cue::Stage, "stage level"),
    (
        Cue::Filler,
        "a an the is are am be do does did i me my we us our you your one it its this that there s m d ll to for of from in on at by as \
         into with and will would must has please tell show list now currently right just so um uh hey hi ok okay well then actually \
         really exactly already today know want like wonder if whether order total all each per single most upgrade upgrading upgraded \
         become becoming promote promoted promotion unlock make craft buy reach change turn class career clear clearing cleared \
         complete finish beat play run go about kind type piece unit thanks last until before getting farming grind spend use",
    ),
];

const NUMBERS: [&str; 12] = [
    "one first",
    "two second",
    "three third",
    "four fourth",
    "five fifth",
    "six sixth",
    "seven seventh",
    "eight eighth",
    "nine ninth",
    "ten tenth",
    "eleven eleventh",
    "twelve twelfth",
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Name(List, usize),
    Cue(Cue),
    /// `stage 9`, in a game of six.
    NoSuchStage(String),
    Unknown(String),
}

/// In lower case, and with digits apart from letters.
pub(super) fn words(text: &str) -> Vec<String> {
    let letters: Vec<char> = text
        .chars()
        .map(|c| to_ascii(c).filter(|_| c != '_').unwrap_or(c))
        .flat_map(char::to_lowercase)
        .collect();
    let runs = letters.chunk_by(|one, next| {
        one.is_alphanumeric()
            && next.is_alphanumeric()
            && one.is_ascii_digit() == next.is_ascii_digit()
    });
    // A name may be an emoji.
    runs.filter(|run| {
        run[0].is_alphanumeric()
            || run[0] >= '\u{2600}' && !('\u{3000}'..'\u{3040}').contains(&run[0])
    })
    .map(String::from_iter)
    .collect()
}

fn is_plural(many: &str, one: &str) -> bool {
    let endings = [("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe")];
    one.len() > 2
        && endings.iter().any(|(plural, single)| {
            many.strip_suffix(plural).is_some_and(|stem| one.strip_suffix(single) == Some(stem))
        })
}

fn vocabulary() -> impl Iterator<Item = (Cue, &'static str)> {
    VOCABULARY
        .into_iter()
        .flat_map(|(cue, words)| words.split_whitespace().map(move |word| (cue, word)))
}

fn cue(word: &str) -> Option<Cue> {
    vocabulary()
        .find(|known| known.1 == word)
        .or_else(|| vocabulary().find(|known| is_plural(word, known.1)))
        .map(|known| known.0)
}

pub(super) struct Lexicon<'g> {
    game: &'g Game,
    pub names: Vec<(List, usize, Vec<String>)>,
}

impl Lexicon<'_> {
    pub fn of(game: &Game) -> Lexicon<'_> {
        let named = |list| {
            (0..game.draft.rows(list).len())
                .map(move |row| (list, row, words(&game.draft.name(list, row))))
        };
        Lexicon {
            game,
            names: List::ALL
                .into_iter()
                .flat_map(named)
                .filter(|name| !name.2.is_empty())
                .collect(),
        }
    }

    /// The longest that `words` start with, and of those one that is spelled just so.
    fn name(
        &self,
        words: &[String],
        allows: &dyn Fn(List, &[String]) -> bool,
    ) -> Option<(Token, usize)> {
        let is_alike = |(typed, own): (&String, &String)| {
            typed == own || is_plural(typed, own) || is_plural(own, typed)
        };
        let fits = self.names.iter().filter(|(list, _, own)| {
            own.len() <= words.len() && words.iter().zip(own).all(is_alike) && allows(*list, own)
        });
        fits.max_by_key(|name| (name.2.len(), words.starts_with(&name.2)))
            .map(|(list, row, own)| (Token::Name(*list, *row), own.len()))
    }

    /// `stage 6`, `stage six`, `the sixth stage` or `6th stage`.
    fn numbered_stage(&self, words: &[String]) -> Option<(Token, usize)> {
        let is_stage = |at: usize| words.get(at).is_some_and(|word| cue(word) == Some(Cue::Stage));
        let is_among =
            |at: usize, known: &[&str]| words.get(at).is_some_and(|word| known.contains(&&**word));
        let number = |at: usize| {
            let word = words.get(at)?;
            let spelled =
                NUMBERS.iter().position(|both| both.split(' ').any(|known| known == word));
            spelled
                .map(|at| (at + 1).to_string())
                .or_else(|| word.starts_with(|c: char| c.is_ascii_digit()).then(|| word.clone()))
        };
        let (number, length) = if is_stage(0) {
            let at = 1 + usize::from(is_among(1, &["number", "no"]));
            if let Some((token, length)) =
                self.name(words.get(at..)?, &|list, _| list == List::Stages)
            {
                return Some((token, at + length));
            }
            (number(at)?, at + 1)
        } else {
            let at = 1 + usize::from(is_among(1, &["st", "nd", "rd", "th"]));
            (number(0).filter(|_| is_stage(at) && words[0] != "one")?, at + 1)
        };
        Some((
            self.game
                .find_stage(&number)
                .map_or(Token::NoSuchStage(number), |at| Token::Name(List::Stages, at)),
            length,
        ))
    }

    /// A name such as `time` is also a word of the grammar, and is read as that unless `prefers_names`.
    pub fn tokens(&self, mut words: &[String], prefers_names: bool) -> Vec<Token> {
        let allows = |list, own: &[String]| match own {
            [only] => {
                (list != List::Stages || only.parse::<u64>().is_err())
                    && (prefers_names || cue(only).is_none())
            }
            _ => true,
        };
        let mut tokens = Vec::new();
        while let Some(word) = words.first() {
            let named = [self.numbered_stage(words), self.name(words, &allows)]
                .into_iter()
                .flatten()
                .max_by_key(|found| found.1);
            let (token, length) = named
                .unwrap_or_else(|| (cue(word).map_or(Token::Unknown(word.clone()), Token::Cue), 1));
            tokens.push(token);
            words = &words[length..];
        }
        tokens
    }

    /// What an unknown word is most likely a slip for, or the start of: a name if that is as near.
    pub fn mended(&self, word: &str) -> Vec<String> {
        let names: Vec<String> = self.names.iter().map(|name| name.2.join(" ")).collect();
        let known: Vec<&str> =
            names.iter().map(String::as_str).chain(vocabulary().map(|known| known.1)).collect();
        let begun = || {
            known[..names.len()]
                .iter()
                .copied()
                .find(|name| name.split(' ').any(|part| part.starts_with(word)))
        };
        let meant = begun()
            .filter(|_| word.len() > 1)
            .or_else(|| nearest(word, &known[..names.len()]))
            .or_else(|| nearest(word, &known));
        words(meant.unwrap_or(word))
    }
}
