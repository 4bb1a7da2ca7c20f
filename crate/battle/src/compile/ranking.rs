//! The turn order that follows from speeds which are not rolled.

use std::ops::Range;

use super::{Code, Kit, Layout, Memo};
use crate::scenario::Scenario;

pub struct Ranking {
    /// The fighters from the fastest down.
    pub order: Vec<u8>,
    /// The ranges of that list whose order is decided by lot.
    pub ties: Vec<Range<usize>>,
}

impl Ranking {
    pub fn new(scenario: &Scenario, ranks: &[f64]) -> Ranking {
        let (mut order, rank) = (Vec::new(), |unit: u8| ranks[usize::from(unit)]);
        for unit in scenario.tie_order() {
            order.insert(order.partition_point(|&other| rank(other) >= rank(unit)), unit);
        }
        let (mut ties, mut start) = (Vec::new(), 0);
        for tie in order.chunk_by(|&one, &other| rank(one) == rank(other)) {
            ties.extend(
                (tie.len() > 1 && scenario.rules.ties.is_none())
                    .then_some(start..start + tie.len()),
            );
            start += tie.len();
        }
        Ranking { order, ties }
    }
}

/// A memo on the cells that the ranks read, if each rank is a number or a cell that seldom changes.
pub(super) fn memo(layout: &Layout, kits: &[Kit]) -> Option<Memo<Ranking>> {
    let mut inputs = Vec::new();
    for kit in kits {
        match kit.rank {
            Code::Fixed(_) => {}
            Code::Read(cell) if layout.is_steady(cell) => inputs.push(cell),
            _ => return None,
        }
    }
    Some(Memo::new(inputs))
}
