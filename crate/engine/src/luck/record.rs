//! "How unlucky was I?": what happened, as it was typed, and how rare that is.

use oddsmith_base::Method;
use oddsmith_base::luck::{Luck, Model};
use oddsmith_base::number::{self, Convention, Range};
use oddsmith_base::problem::quote;
use serde::{Deserialize, Serialize};

use super::deck_limits::longest_streak;
use super::renewal::{Renewal, at_most};
use super::sample::Counts;

const LONGEST_SEQUENCE: usize = 10_000;
const MOST_TRIES: u64 = 1_000_000;
const HITS: [&str; 7] = ["hit", "hits", "yes", "win", "won", "success", "crit"];
const MISSES: [&str; 9] =
    ["miss", "misses", "missed", "no", "loss", "lose", "lost", "fail", "failure"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Record {
    pub hits: usize,
    pub tries: usize,
    /// The longest streak of misses. `None` if only the count of hits is known.
    pub longest: Option<usize>,
}

/// A player's record of hits and misses, and how often each model does as badly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Observed {
    /// How many of the tries hit.
    pub hits: u64,
    /// How many tries there were.
    pub tries: u64,
    /// The longest streak of misses. `None` if only the count of hits was given.
    pub longest_miss_streak: Option<u64>,
    /// How rare the record is under each model.
    pub rarity: Vec<Rarity>,
}

/// The chance of a result that bad or worse.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rarity {
    /// The model that the chances are for.
    pub model: Model,
    /// How the chances were found.
    pub method: Method,
    /// The chance of this few hits or fewer.
    pub hits: f64,
    /// The chance of a streak of misses at least this long. `None` if only the count of hits was given.
    pub miss_streak: Option<f64>,
    /// The runs that were counted. 0 if it is exact.
    pub runs: u64,
}

impl Record {
    pub fn read(text: &str) -> Result<Record, String> {
        let plain: String = text.chars().filter_map(number::to_ascii).collect();
        // One slash marks a count, as in `15/24`. Several separate the tries of a sequence.
        let tally =
            ["out of", " of ", " in ", "/"].iter().find_map(|between| plain.split_once(between));
        match tally.filter(|(hits, tries)| {
            hits.contains(|c: char| c.is_ascii_digit()) && !tries.contains('/')
        }) {
            Some((hits, tries)) => Record::of_tally(hits, tries),
            None => Record::of_sequence(text),
        }
    }

    fn of_tally(hits: &str, tries: &str) -> Result<Record, String> {
        let count = |text: &str, words: &[&str], least| {
            let number =
                words.iter().find_map(|word| text.trim().strip_suffix(word)).unwrap_or(text);
            Range::Whole(least, MOST_TRIES)
                .read(number, Convention::Point)
                .map(|reading| reading.value as usize)
        };
        let tries = count(tries, &["tries", "try", "attacks", "shots", "rolls"], 1)?;
        let (count, are_misses) = (
            count(hits, &[&HITS[..], &MISSES[..]].concat(), 0)?,
            MISSES.iter().any(|word| hits.trim().ends_with(word)),
        );
        if count > tries {
            return Err(format!(
                "{count} is more than the {tries} tries. Enter hits out of tries, such as 15 of 24."
            ));
        }
        Ok(Record { hits: if are_misses { tries - count } else { count }, tries, longest: None })
    }

    fn of_sequence(text: &str) -> Result<Record, String> {
        // Keep underscores, which mean a miss here. `to_ascii` treats them as digit separators.
        let letters: Vec<char> = text
            .chars()
            .filter_map(|c| if c == '_' { Some(c) } else { number::to_ascii(c) })
            .collect();
        let (mut tries, mut place) = (Vec::new(), 0);
        for word in letters.split(|c| " ,;.-/|>".contains(*c)) {
            let whole: String = word.iter().collect();
            let stray = word.iter().position(|c| !"10_hm".contains(*c));
            match stray {
                None => tries.extend(word.iter().map(|c| "1h".contains(*c))),
                Some(_) if HITS.contains(&&*whole) || MISSES.contains(&&*whole) => {
                    tries.push(HITS.contains(&&*whole))
                }
                Some(at) => {
                    let is_a_word = word.iter().filter(|c| !"10_hm".contains(**c)).count() > 1
                        && word.iter().all(|c| c.is_alphabetic());
                    let (odd, at) = if is_a_word { (whole, 0) } else { (word[at].to_string(), at) };
                    return Err(format!(
                        "{}, at character {}, is neither a hit nor a miss. Use 1 and 0, 1 and _, H and M, or hit and miss; or enter a count, such as 15 of 24.",
                        quote(&odd),
                        place + at + 1
                    ));
                }
            }
            place += word.len() + 1;
        }
        if !(1..=LONGEST_SEQUENCE).contains(&tries.len()) {
            return Err(format!("A sequence has 1 to 10,000 tries, and this has {}.", tries.len()));
        }
        let hits = tries.iter().filter(|&&is_hit| is_hit).count();
        Ok(Record { hits, tries: tries.len(), longest: Some(longest_streak(tries.into_iter())) })
    }

    /// Only valid for a model whose rolls are independent.
    pub fn exact_rarity(&self, luck: Luck, hit: f64) -> Rarity {
        let renewal = Renewal::new(luck, hit, self.longest.map_or(1, |_| self.tries));
        let miss_streak = self
            .longest
            .map(|length| if length == 0 { 1.0 } else { renewal.miss_streak(self.tries, length) });
        let hits = at_most(self.hits, self.tries, renewal.hit_rate());
        Rarity { model: luck.model, method: Method::Exact, hits, miss_streak, runs: 0 }
    }

    pub fn counted_rarity(&self, model: Model, counts: &Counts) -> Rarity {
        Rarity {
            model,
            method: Method::Simulated,
            hits: counts.share(counts.with_few_hits).value(),
            miss_streak: self.longest.map(|length| counts.miss_streak(length).value()),
            runs: counts.runs,
        }
    }

    pub fn with(&self, rarity: Vec<Rarity>) -> Observed {
        Observed {
            hits: self.hits as u64,
            tries: self.tries as u64,
            longest_miss_streak: self.longest.map(|length| length as u64),
            rarity,
        }
    }
}
