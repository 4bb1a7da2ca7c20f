//! Which battle of a run to replay.

use std::str::FromStr;

use oddsmith_base::number::Convention;
use oddsmith_base::problem::unknown;
use oddsmith_base::{Side, run};
use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// One battle of a run. As JSON, a number or a word in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pick {
    /// By its number, from 1.
    Battle(u64),
    /// One with the fewest rounds.
    Shortest,
    /// One of the median length, with the commonest outcome of that length.
    Median,
    /// One with the most rounds.
    Longest,
    /// A win for side A, of the median length among its wins.
    Win,
    /// A win for side B, of the median length among its wins.
    Loss,
    /// A battle that either side fled from, of the median length among those.
    Fled,
}

/// The kinds of battle that a page offers, with their labels.
pub const PICKS: [(Pick, &str); 5] = [
    (Pick::Median, "Typical"),
    (Pick::Shortest, "Shortest"),
    (Pick::Longest, "Longest"),
    (Pick::Win, "Won"),
    (Pick::Loss, "Lost"),
];

/// Offered after [`PICKS`], in a fight that can be fled from.
pub const FLED: (Pick, &str) = (Pick::Fled, "Fled");

impl Pick {
    /// The index of the ending that fits this pick. `ends` has a round, a winner and a count for each, sorted by round.
    /// For [`Pick::Fled`] it must hold only the flights.
    pub(crate) fn among(self, ends: &[(u32, Option<Side>, u64)]) -> Option<usize> {
        let (share, winner) = match self {
            Pick::Battle(_) => return None,
            Pick::Shortest => (0.0, None),
            Pick::Median | Pick::Fled => (0.5, None),
            Pick::Longest => (1.0, None),
            Pick::Win => (0.5, Some(Side::A)),
            Pick::Loss => (0.5, Some(Side::B)),
        };
        let fitting =
            || ends.iter().enumerate().filter(|(_, end)| winner.is_none() || end.1 == winner);
        let (enough, mut seen) = (share * fitting().map(|(_, end)| end.2).sum::<u64>() as f64, 0);
        let (_, &(round, ..)) = fitting().find(|(_, end)| {
            seen += end.2;
            seen as f64 >= enough
        })?;
        fitting().filter(|(_, end)| end.0 == round).max_by_key(|(_, end)| end.2).map(|(at, _)| at)
    }
}

const WORDS: [(&str, Pick); 6] = [
    ("shortest", Pick::Shortest),
    ("median", Pick::Median),
    ("longest", Pick::Longest),
    ("win", Pick::Win),
    ("loss", Pick::Loss),
    ("fled", Pick::Fled),
];

impl FromStr for Pick {
    type Err = String;

    fn from_str(text: &str) -> Result<Pick, String> {
        match WORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(text.trim())) {
            Some(&(_, pick)) => Ok(pick),
            None if text.contains(char::is_numeric) => run::RUNS
                .read(text, Convention::Point)
                .map(|number| Pick::Battle(number.value as u64)),
            None => Err(unknown(
                "battle",
                text,
                &["a number", "shortest", "median", "longest", "win", "loss", "fled"],
            )),
        }
    }
}

impl Serialize for Pick {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Pick::Battle(number) => to.serialize_u64(*number),
            _ => WORDS.iter().find(|(_, pick)| pick == self).map(|(word, _)| word).serialize(to),
        }
    }
}

impl<'de> Deserialize<'de> for Pick {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Pick, D::Error> {
        struct Either;
        impl Visitor<'_> for Either {
            type Value = Pick;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(
                    "a battle's number from 1, or shortest, median, longest, win, loss or fled",
                )
            }
            fn visit_u64<E>(self, number: u64) -> Result<Pick, E> {
                Ok(Pick::Battle(number))
            }
            fn visit_str<E: Error>(self, text: &str) -> Result<Pick, E> {
                text.parse().map_err(E::custom)
            }
        }
        from.deserialize_any(Either)
    }
}
