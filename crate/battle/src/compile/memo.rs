//! Results that are kept for as long as their inputs stay the same, or come back.

use std::cell::OnceCell;

use super::layout::{Cell, ZERO};

const MOST_ENTRIES: usize = 8;

/// The results of one calculation for the first few sets of inputs that it has met. An entry is found by the inputs'
/// values, so nothing is ever invalidated, and entries serve from one battle to the next.
#[derive(Debug)]
pub struct Memo<T> {
    /// Most memos have at most two inputs, which are then compared without a loop. A missing one is [`ZERO`].
    first_inputs: [Cell; 2],
    other_inputs: Box<[Cell]>,
    pub has_inputs: bool,
    first: OnceCell<Entry<T>>,
}

#[derive(Debug)]
struct Entry<T> {
    first_values: [f64; 2],
    other_values: Box<[f64]>,
    result: T,
    next: Box<OnceCell<Entry<T>>>,
}

impl<T> Memo<T> {
    pub fn new(mut inputs: Vec<Cell>) -> Memo<T> {
        inputs.sort_unstable();
        inputs.dedup();
        let first_inputs = [0, 1].map(|at| inputs.get(at).copied().unwrap_or(ZERO));
        let other_inputs = inputs.get(2..).unwrap_or_default().into();
        Memo { first_inputs, other_inputs, has_inputs: !inputs.is_empty(), first: OnceCell::new() }
    }

    #[inline(always)]
    pub fn get(&self, cells: &[f64]) -> Option<&T> {
        let (mut entry, [x, y]) =
            (self.first.get()?, [cells[self.first_inputs[0]], cells[self.first_inputs[1]]]);
        loop {
            if entry.first_values[0] == x
                && entry.first_values[1] == y
                && (self.other_inputs.is_empty() || self.others_match(entry, cells))
            {
                return Some(&entry.result);
            }
            entry = entry.next.get()?;
        }
    }

    #[inline(never)]
    fn others_match(&self, entry: &Entry<T>, cells: &[f64]) -> bool {
        self.other_inputs
            .iter()
            .zip(&entry.other_values)
            .all(|(&cell, &value)| cells[cell] == value)
    }

    /// Adds an entry for the present inputs, if there is room.
    #[cold]
    #[inline(never)]
    pub fn keep(&self, cells: &[f64], result: impl FnOnce() -> T) {
        let links = std::iter::successors(Some(&self.first), |link| Some(&*link.get()?.next));
        if let Some(free) = links.take(MOST_ENTRIES).find(|link| link.get().is_none()) {
            free.get_or_init(|| Entry {
                first_values: self.first_inputs.map(|cell| cells[cell]),
                other_values: self.other_inputs.iter().map(|&cell| cells[cell]).collect(),
                result: result(),
                next: Box::default(),
            });
        }
    }
}
