//! What simulated battles add up to.

use serde::{Deserialize, Serialize};

use super::order::Turn;
use crate::stats::Share;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub battles: u64,
    pub sides: [SideTally; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SideTally {
    pub attacks: u64,
    pub hits: u64,
    pub damage: f64,
    pub wins: u64,
    /// The attacks made in each battle won, summed, and their squares, summed.
    pub turns: f64,
    pub turns_squared: f64,
    /// Up to the last round with a win.
    pub wins_by_round: Vec<u64>,
}

/// The count so far, at one moment of a run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Checkpoint {
    pub battles: u64,
    pub wins: [u64; 2],
}

impl Tally {
    pub fn add(&mut self, other: &Tally) {
        self.battles += other.battles;
        for (side, other) in self.sides.iter_mut().zip(&other.sides) {
            side.attacks += other.attacks;
            side.hits += other.hits;
            side.damage += other.damage;
            side.wins += other.wins;
            side.turns += other.turns;
            side.turns_squared += other.turns_squared;
            side.cover(other.wins_by_round.len());
            for (wins, more) in side.wins_by_round.iter_mut().zip(&other.wins_by_round) {
                *wins += more;
            }
        }
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { battles: self.battles, wins: self.sides.each_ref().map(|side| side.wins) }
    }
}

impl SideTally {
    pub fn record_wins(&mut self, turn: Turn, wins: u64) {
        if wins > 0 {
            let turns = f64::from(turn.attack);
            self.wins += wins;
            self.turns += wins as f64 * turns;
            self.turns_squared += wins as f64 * turns * turns;
            self.cover(turn.round as usize);
            self.wins_by_round[turn.round as usize - 1] += wins;
        }
    }

    fn cover(&mut self, rounds: usize) {
        self.wins_by_round.resize(rounds.max(self.wins_by_round.len()), 0);
    }
}

impl Checkpoint {
    /// A's wins, B's wins, and draws.
    pub fn shares(self) -> [Share; 3] {
        let [a, b] = self.wins;
        [a, b, self.battles - a - b].map(|count| Share { count, total: self.battles })
    }
}
