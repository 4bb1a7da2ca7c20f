//! How a run of battles is cut into blocks of work.

use serde::{Deserialize, Serialize};

/// Consecutive battles that are played in one go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Block {
    /// The number of its first battle, from zero.
    pub first: u64,
    pub battles: u64,
}

/// Blocks start small, so that results come at once and the estimate can be charted as it settles. They grow until the
/// cost of messages is negligible. Only the last block depends on the total, so a run stopped after n battles equals a
/// run of n battles.
#[derive(Clone, Debug)]
pub struct Blocks {
    next: u64,
    total: u64,
    smallest: u64,
    largest: u64,
}

impl Blocks {
    pub fn new(total: u64, largest: u64) -> Blocks {
        Blocks { next: 0, total, smallest: 32, largest: largest.max(1) }
    }

    /// The blocks that are left once this many battles are counted.
    pub fn after(self, counted: u64) -> Blocks {
        Blocks { next: counted, ..self }
    }

    pub fn starting_at(self, smallest: u64) -> Blocks {
        Blocks { smallest: smallest.max(1), ..self }
    }
}

impl Iterator for Blocks {
    type Item = Block;

    fn next(&mut self) -> Option<Block> {
        let first = self.next;
        let battles = (first / 8).max(self.smallest).min(self.largest).min(self.total - first);
        self.next += battles;
        (battles > 0).then_some(Block { first, battles })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shorter_run_is_a_prefix_of_a_longer_one() {
        let long: Vec<Block> = Blocks::new(1_000_000, 5_000).collect();
        assert_eq!(long.iter().map(|block| block.battles).sum::<u64>(), 1_000_000);
        assert_eq!(long.iter().map(|block| block.battles).max(), Some(5_000));
        assert_eq!(Blocks::new(long[70].first, 5_000).collect::<Vec<_>>(), long[..70]);
    }
}
