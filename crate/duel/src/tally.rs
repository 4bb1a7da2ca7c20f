//! What simulated battles add up to.

use oddsmith_base::stats::Share;
use serde::{Deserialize, Serialize};

use crate::order::Turn;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub battles: u64,
    pub sides: [SideTally; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SideTally {
    pub attacks: u64,
    pub hits: u64,
    pub damage: f64,
    /// The least and the most that a hit has dealt. The kernel does not record it, as the classic range is always known.
    pub damage_range: Option<[f64; 2]>,
    pub wins: u64,
    /// The attacks made in each battle won, summed, and their squares, summed.
    pub turns: f64,
    pub turns_squared: f64,
    /// Sorted by round, and only the rounds with a win, since a long fight may have few wins in a million rounds.
    pub wins_by_round: Vec<(u32, u64)>,
}

/// The count so far, at one moment of a run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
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
            other.damage_range.into_iter().flatten().for_each(|end| side.record_damage(end));
            side.wins += other.wins;
            side.turns += other.turns;
            side.turns_squared += other.turns_squared;
            other.wins_by_round.iter().for_each(|&(round, wins)| side.add_to_round(round, wins));
        }
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { battles: self.battles, wins: self.sides.each_ref().map(|side| side.wins) }
    }
}

impl SideTally {
    pub fn record_damage(&mut self, damage: f64) {
        let [least, most] = self.damage_range.unwrap_or([damage; 2]);
        self.damage_range = Some([least.min(damage), most.max(damage)]);
    }

    pub fn record_wins(&mut self, turn: Turn, wins: u64) {
        if wins > 0 {
            let turns = f64::from(turn.attack);
            self.wins += wins;
            self.turns += wins as f64 * turns;
            self.turns_squared += wins as f64 * turns * turns;
            self.add_to_round(turn.round, wins);
        }
    }

    fn add_to_round(&mut self, round: u32, wins: u64) {
        match self.wins_by_round.binary_search_by_key(&round, |entry| entry.0) {
            Ok(at) => self.wins_by_round[at].1 += wins,
            Err(at) => self.wins_by_round.insert(at, (round, wins)),
        }
    }

    /// The share of `battles` won by the end of each of `rounds` rounds.
    pub fn won_by_round(&self, rounds: u32, battles: u64) -> Vec<f64> {
        let (mut shares, mut won) = (Vec::with_capacity(rounds as usize), 0);
        for &(round, wins) in &self.wins_by_round {
            shares.resize(round as usize - 1, won as f64 / battles as f64);
            won += wins;
        }
        shares.resize(rounds as usize, won as f64 / battles as f64);
        shares
    }
}

impl Checkpoint {
    /// A's wins, B's wins, and draws.
    pub fn shares(self) -> [Share; 3] {
        let [a, b] = self.wins;
        [a, b, self.battles - a - b].map(|count| Share { count, total: self.battles })
    }
}
