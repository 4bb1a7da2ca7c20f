//! Splits a question into tokens: names from the game, cues, and unknown words.

use oddsmith_base::number::to_ascii;
use oddsmith_base::problem::nearest;

use super::vocabulary::{Cue, vocabulary};
use super::{Game, List, Unit};

const ACCENTED: &str = "àáâãäåçèéêëìíîïñòóôõöøùúûüýÿ";
const UNACCENTED: &str = "aaaaaaceeeeiiiinoooooouuuuyy";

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
    /// A stage number that the game lacks, such as `stage 9` in a game of six.
    NoSuchStage(String),
    /// Two names that differ only in what questions ignore.
    Alike(List, [usize; 2]),
    Unknown(String),
}

/// Splits text into lower-case words without accents or apostrophes, separating digits from letters.
pub(super) fn words(text: &str) -> Vec<String> {
    let plain = |c: char| {
        ACCENTED
            .chars()
            .position(|known| known == c)
            .and_then(|at| UNACCENTED.chars().nth(at))
            .or(to_ascii(c).filter(|_| c != '_'))
            .unwrap_or(c)
    };
    let letters: Vec<char> =
        text.to_lowercase().chars().filter(|c| !"'’".contains(*c)).map(plain).collect();
    let runs = letters.chunk_by(|one, next| {
        one.is_alphanumeric()
            && next.is_alphanumeric()
            && one.is_ascii_digit() == next.is_ascii_digit()
    });
    // Keep emoji and `+`: a name may be an emoji, and `Sword+` is not `Sword`.
    runs.filter(|run| {
        run[0].is_alphanumeric()
            || run[0] == '+'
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

fn is_alike((typed, own): (&String, &String)) -> bool {
    typed == own || is_plural(typed, own) || is_plural(own, typed)
}

/// The cues of the longest phrase that `words` start with, and its length. A single word may be a plural.
fn cues(words: &[String]) -> Option<(&'static [Cue], usize)> {
    let word = words.first()?;
    let fitting =
        vocabulary().filter(|known| known.0.starts_with(word)).filter_map(|(phrase, cues)| {
            let length = phrase.split(' ').count();
            phrase.split(' ').eq(words.get(..length)?).then_some((cues, length))
        });
    fitting
        .max_by_key(|found| found.1)
        .or_else(|| vocabulary().find(|known| is_plural(word, known.0)).map(|known| (known.1, 1)))
}

pub(super) struct Lexicon<'g> {
    game: &'g Game,
    pub names: Vec<(List, usize, Vec<String>)>,
    /// The words of the game's own unit, if it has one.
    unit: Vec<String>,
}

impl Lexicon<'_> {
    pub fn of(game: &Game) -> Lexicon<'_> {
        let named = |list| {
            (0..game.raw_game.rows(list).len())
                .map(move |row| (list, row, words(&game.raw_game.name(list, row))))
        };
        let mut names: Vec<(_, _, Vec<String>)> =
            List::NAMED.into_iter().flat_map(named).filter(|name| !name.2.is_empty()).collect();
        names
            .iter_mut()
            .filter(|name| name.2.len() > 1 && name.2[0] == "the")
            .for_each(|name| _ = name.2.remove(0));
        let unit = if let Unit::Other(name) = &game.unit { words(name) } else { Vec::new() };
        Lexicon { game, names, unit }
    }

    /// As [`cues`], but the game's own unit stands for what `energy` does. A unit such as `turn` is also a word of the
    /// vocabulary, and is then read as the unit only if `prefers_names` is set.
    fn cues(&self, words: &[String], prefers_names: bool) -> Option<(&'static [Cue], usize)> {
        let is_least = words.first().is_some_and(|word| word == "least");
        let length = usize::from(is_least) + self.unit.len();
        let unit = words
            .get(usize::from(is_least)..length)
            .filter(|typed| !typed.is_empty() && typed.iter().zip(&self.unit).all(is_alike))
            .map(|_| (if is_least { &[Cue::Best][..] } else { &[Cue::Long] }, length));
        let [other, preferred] =
            if prefers_names { [cues(words), unit] } else { [unit, cues(words)] };
        other.into_iter().chain(preferred).max_by_key(|found| found.1)
    }

    /// The longest name that `words` start with, and its length. An exact spelling wins over a singular or plural form.
    fn name(
        &self,
        words: &[String],
        allows: &dyn Fn(List, &[String]) -> bool,
    ) -> Option<(Token, usize)> {
        let fits = self.names.iter().filter(|(list, _, own)| {
            own.len() <= words.len() && words.iter().zip(own).all(is_alike) && allows(*list, own)
        });
        let (list, row, own) =
            fits.max_by_key(|name| (name.2.len(), words.starts_with(&name.2)))?;
        let twin =
            self.names.iter().find(|name| name.0 == *list && name.1 != *row && name.2 == *own);
        let token =
            twin.map_or(Token::Name(*list, *row), |twin| Token::Alike(*list, [twin.1, *row]));
        Some((token, own.len()))
    }

    /// Reads `stage 6`, `stage six`, `the sixth stage` or `6th stage`.
    fn numbered_stage(&self, words: &[String]) -> Option<(Token, usize)> {
        let is_stage = |at: usize| {
            words.get(at..=at).and_then(cues).is_some_and(|found| found.0 == [Cue::Stage])
        };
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
        if is_among(0, &["last", "final"]) && is_stage(1) {
            return Some((Token::Name(List::Stages, self.game.stages.len() - 1), 2));
        }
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

    /// A name such as `time` is also a word of the vocabulary. It is read as a name only if `prefers_names` is set.
    pub fn tokens(&self, mut words: &[String], prefers_names: bool) -> Vec<Token> {
        let allows = |list, own: &[String]| match own {
            [only] => {
                (list != List::Stages || only.parse::<u64>().is_err())
                    && (prefers_names || cues(own).is_none())
            }
            _ => true,
        };
        let mut tokens = Vec::new();
        while let Some(word) = words.first() {
            let named = [self.numbered_stage(words), self.name(words, &allows)]
                .into_iter()
                .flatten()
                .max_by_key(|found| found.1);
            let length = match (named, self.cues(words, prefers_names)) {
                (Some((token, length)), _) => {
                    tokens.push(token);
                    length
                }
                (None, Some((cues, length))) => {
                    tokens.extend(cues.iter().copied().map(Token::Cue));
                    length
                }
                (None, None) => {
                    tokens.push(Token::Unknown(word.clone()));
                    1
                }
            };
            words = &words[length..];
        }
        tokens
    }

    /// The likeliest correction or completion of an unknown word. Names are preferred to the vocabulary.
    pub fn corrected(&self, word: &str) -> Vec<String> {
        let names: Vec<String> = self.names.iter().map(|name| name.2.join(" ")).collect();
        let known: Vec<&str> =
            names.iter().map(String::as_str).chain(vocabulary().map(|known| known.0)).collect();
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
