//! Undo and redo.

use serde::{Deserialize, Serialize};

const MOST_STEPS: usize = 200;
/// The most bytes of text in the undo steps, not counting the oldest step.
const LARGEST: usize = 30_000_000;

/// A step is a whole state, whose text counts towards the limit on memory.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct History<T> {
    past: Vec<T>,
    present: T,
    future: Vec<T>,
    /// The field in which the present step is still being typed.
    typing: Option<String>,
}

impl<T: AsRef<str>> History<T> {
    pub fn new(present: T) -> History<T> {
        History { past: Vec::new(), present, future: Vec::new(), typing: None }
    }

    pub fn present(&self) -> &T {
        &self.present
    }

    /// For a change that is no step of its own.
    pub fn present_mut(&mut self) -> &mut T {
        &mut self.present
    }

    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.past.iter_mut().chain([&mut self.present]).chain(&mut self.future)
    }

    /// Makes `next` a step. Keystrokes in one `field` make one step together, until [`end_typing`](Self::end_typing).
    pub fn record(&mut self, next: T, field: Option<&str>) {
        self.future.clear();
        if field.is_some() && self.typing.as_deref() == field {
            self.present = next;
            return;
        }
        self.end_typing();
        self.typing = field.map(String::from);
        self.past.push(std::mem::replace(&mut self.present, next));
        while self.past.len() > MOST_STEPS
            || self.past.iter().skip(1).map(|step| step.as_ref().len()).sum::<usize>() > LARGEST
        {
            self.past.remove(0);
        }
    }

    /// Typing that has come back to where it began leaves no step.
    pub fn end_typing(&mut self) {
        if self.typing.take().is_some() {
            self.past.pop_if(|before| before.as_ref() == self.present.as_ref());
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Whether there was a step to undo.
    pub fn undo(&mut self) -> bool {
        self.end_typing();
        let Some(earlier) = self.past.pop() else { return false };
        self.future.push(std::mem::replace(&mut self.present, earlier));
        true
    }

    /// Whether there was a step to redo.
    pub fn redo(&mut self) -> bool {
        let Some(later) = self.future.pop() else { return false };
        self.past.push(std::mem::replace(&mut self.present, later));
        true
    }
}
