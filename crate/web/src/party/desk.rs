//! The engine's side of the tab, which is in the worker's module and is called on this thread.

use oddsmith::Progress;
use oddsmith::battle::editor::{Ask, Ticket};
use serde::de::DeserializeOwned;

use crate::door;
use crate::pool::Errands;

/// Of the type that the question says.
pub fn answer<T: DeserializeOwned>(question: Ask) -> Option<T> {
    door::answer(None, &question)
}

pub fn ask<T: DeserializeOwned + Default>(question: Ask) -> T {
    answer(question).unwrap_or_default()
}

pub fn tell(order: Ask) {
    answer::<()>(order);
}

/// For what may be refused.
pub fn attempt<T: DeserializeOwned>(question: Ask) -> Result<T, String> {
    answer(question).unwrap_or_else(|| {
        Err("The page and its engine are from different builds. Reload it.".into())
    })
}

impl Errands for Ticket {
    fn next_task(&mut self) -> Option<(Vec<u8>, f64)> {
        ask(Ask::NextTask(*self))
    }

    fn accept(&mut self, outcome: Vec<u8>) -> bool {
        ask(Ask::Accept(*self, outcome))
    }

    fn standing(&self) -> (Progress, f64) {
        ask(Ask::Progress(*self))
    }
}
