//! Simulates runs of tries, for the figures that have no easy formula.

use oddsmith_base::blocks::Block;
use oddsmith_base::luck::{Luck, Model, Roller, Start};
use oddsmith_base::stats::Share;
use oddsmith_base::stream::Stream;
use serde::{Deserialize, Serialize};

use super::deck_limits::longest_streak;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub luck: Luck,
    pub hit: f64,
    pub tries: usize,
    pub seed: u64,
    /// `Counts::with_few_hits` counts the runs with at most this many hits.
    pub few_hits: usize,
    /// The longest gap that is tracked. 0 skips the long-run figures.
    pub longest_gap: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Counts {
    pub runs: u64,
    /// The number of runs for each length of the longest streak of misses.
    longest: Vec<u64>,
    pub with_few_hits: u64,
    /// This and the fields below take one long-run sample per run, so that their samples are independent too.
    pub alternations: u64,
    pub right_guesses: u64,
    /// For misses and for hits, the count of each gap until the same outcome comes again. The entry at
    /// `Trial::longest_gap` includes all longer gaps.
    pub gaps: [Vec<u64>; 2],
}

fn count_at(counts: &mut Vec<u64>, at: usize, more: u64) {
    counts.resize(counts.len().max(at + 1), 0);
    counts[at] += more;
}

impl Trial {
    /// The rough cost of one run, in rolls.
    pub fn work_a_run(&self) -> usize {
        let cards = if self.luck.model == Model::Deck { self.luck.deck_size(self.hit) } else { 0 };
        self.tries + 3 * cards + 20
    }

    /// Run number `run`, as hits and misses.
    pub fn strip(&self, run: u64) -> Vec<bool> {
        let (mut roller, mut stream) = (Roller::new(self.luck), Stream::new(self.seed, run));
        (0..self.tries).map(|_| roller.hits(self.hit, &mut stream)).collect()
    }

    pub fn count(&self, block: Block) -> Counts {
        let mut counts = Counts { runs: block.battles, ..Counts::default() };
        let (mut roller, mut old) =
            (Roller::new(self.luck), Roller::new(Luck { start: Start::Random, ..self.luck }));
        for run in block.first..block.first + block.battles {
            let (mut stream, mut hits) = (Stream::new(self.seed, run), 0);
            roller.restart();
            let tries = (0..self.tries).map(|_| roller.hits(self.hit, &mut stream));
            let longest = longest_streak(tries.inspect(|&is_hit| hits += usize::from(is_hit)));
            count_at(&mut counts.longest, longest, 1);
            counts.with_few_hits += u64::from(hits <= self.few_hits);
            if self.longest_gap > 0 {
                self.sample_long_run(&mut old, &mut stream, &mut counts);
            }
        }
        counts
    }

    fn sample_long_run(&self, roller: &mut Roller, stream: &mut Stream, counts: &mut Counts) {
        roller.restart();
        let first = roller.hits(self.hit, stream);
        let (guess, mut next) = (roller.favours_a_hit(self.hit), roller.hits(self.hit, stream));
        counts.alternations += u64::from(next != first);
        counts.right_guesses += u64::from(next == guess);
        let mut gap = 0;
        while next != first && gap < self.longest_gap {
            (gap, next) = (gap + 1, roller.hits(self.hit, stream));
        }
        count_at(&mut counts.gaps[usize::from(first)], gap, 1);
    }
}

impl Counts {
    pub fn add(&mut self, more: &Counts) {
        self.runs += more.runs;
        self.with_few_hits += more.with_few_hits;
        self.alternations += more.alternations;
        self.right_guesses += more.right_guesses;
        let [after_miss, after_hit] = &mut self.gaps;
        for (own, more) in [
            (&mut self.longest, &more.longest),
            (after_miss, &more.gaps[0]),
            (after_hit, &more.gaps[1]),
        ] {
            more.iter().enumerate().for_each(|(at, &count)| count_at(own, at, count));
        }
    }

    pub fn share(&self, count: u64) -> Share {
        Share { count, total: self.runs }
    }

    /// The share of runs with at least `length` misses in a row.
    pub fn miss_streak(&self, length: usize) -> Share {
        self.share(self.longest.iter().skip(length).sum())
    }

    /// The share of each gap under `longest`, and how many gaps were seen.
    pub fn gaps(&self, after_a_hit: bool, longest: usize) -> (Vec<f64>, u64) {
        let gaps = &self.gaps[usize::from(after_a_hit)];
        let seen: u64 = gaps.iter().sum();
        let share = |gap| gaps.get(gap).map_or(0.0, |&count| count as f64 / seen as f64);
        ((0..if seen > 0 { longest } else { 0 }).map(share).collect(), seen)
    }
}
