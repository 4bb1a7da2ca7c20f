//! Results that are kept for as long as their inputs stay the same, or come back.

use std::cell::OnceCell;

use super::layout::Cell;

const MOST_ENTRIES: usize = 8;

/// The results of one calculation for the first few sets of inputs that it has met. An entry is found by the inputs'
/// values, so nothing is ever invalidated, and entries serve from one battle to the next.
#[derive(Debug)]
pub struct Memo<T> {
    pub inputs: Box<[Cell]>,
    first: OnceCell<Box<Entry<T>>>,
}

#[derive(Debug)]
struct Entry<T> {
    values: Box<[f64]>,
    result: T,
    next: OnceCell<Box<Entry<T>>>,
}

impl<T> Memo<T> {
    pub fn new(mut inputs: Vec<Cell>) -> Memo<T> {
        inputs.sort_unstable();
        inputs.dedup();
        Memo { inputs: inputs.into(), first: OnceCell::new() }
    }

    #[inline(always)]
    pub fn get(&self, cells: &[f64]) -> Option<&T> {
        let mut next = &self.first;
        loop {
            let entry = next.get()?;
            if self.inputs.iter().zip(&entry.values).all(|(&cell, &value)| cells[cell] == value) {
                return Some(&entry.result);
            }
            next = &entry.next;
        }
    }

    /// Adds an entry for the present inputs, if there is room.
    #[cold]
    pub fn keep(&self, cells: &[f64], result: impl FnOnce() -> T) {
        let links = std::iter::successors(Some(&self.first), |link| Some(&link.get()?.next));
        if let Some(free) = links.take(MOST_ENTRIES).find(|link| link.get().is_none()) {
            let values = self.inputs.iter().map(|&cell| cells[cell]).collect();
            free.get_or_init(|| {
                Box::new(Entry { values, result: result(), next: OnceCell::new() })
            });
        }
    }
}
