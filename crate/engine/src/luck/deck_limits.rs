//! What holds for a deck however it is shuffled.

use oddsmith_base::luck::Start;
use oddsmith_base::luck::deck::{FIRST_CARRY, deal};

/// The number of hit cards in each successive deck, from a fresh start.
fn decks(size: usize, chance: f64) -> impl Iterator<Item = usize> {
    let mut carry = FIRST_CARRY;
    std::iter::repeat_with(move || {
        let hits;
        (hits, carry) = deal(size, chance, carry);
        hits
    })
}

/// The mean share of hits in the first tries.
pub(super) fn early_rate(size: usize, chance: f64, start: Start, tries: usize) -> f64 {
    if start == Start::Random {
        return chance;
    }
    let drawn = (0..tries).step_by(size).map(|first| size.min(tries - first));
    drawn.zip(decks(size, chance)).map(|(drawn, hits)| (drawn * hits) as f64).sum::<f64>()
        / (size * tries) as f64
}

/// The longest streak of misses that can ever come. `None` if there is no limit.
pub(super) fn worst_ever(size: usize, chance: f64) -> Option<u64> {
    let up = |count: f64| (count - 1e-9).ceil().max(0.0);
    let (cards, hits) = (size as f64, size as f64 * chance);
    let worst = match up(cards - hits) {
        _ if chance == 0.0 => return None,
        // A deck's only miss is the same card after a shuffle, and the same card is never drawn twice in a row.
        lone @ ..=1.0 => lone,
        _ if hits >= 1.0 => up(2.0 * (cards - hits)),
        // A deck of two never changes its order, since the same card is never drawn twice in a row.
        _ => (up(1.0 / hits) - 1.0) * cards + if size == 2 { 1.0 } else { 2.0 * (cards - 1.0) },
    };
    Some(worst as u64)
}

/// The longest streak of misses that is possible within the first `tries` tries.
pub(super) fn worst(size: usize, chance: f64, start: Start, tries: usize) -> usize {
    if start == Start::Random {
        return worst_ever(size, chance).map_or(tries, |worst| worst.min(tries as u64) as usize);
    }
    if size == 2 {
        let in_order = |cards: [usize; 2]| {
            longest_streak(
                decks(size, chance).flat_map(|hits| cards.map(|card| card < hits)).take(tries),
            )
        };
        return in_order([0, 1]).max(in_order([1, 0]));
    }
    let (mut worst, mut before) = (0, 0);
    for (first, hits) in (0..tries).step_by(size).zip(decks(size, chance)) {
        let (misses, drawn) = (size - hits, size.min(tries - first));
        worst = worst.max(if (before, misses) == (1, 1) { 1 } else { before + misses.min(drawn) });
        before = if hits == 0 { before + size } else { misses };
    }
    worst
}

/// The longest streak of misses.
pub(super) fn longest_streak(tries: impl Iterator<Item = bool>) -> usize {
    let streaks = tries.scan(0, |streak, is_hit| {
        *streak = if is_hit { 0 } else { *streak + 1 };
        Some(*streak)
    });
    streaks.max().unwrap_or(0)
}
