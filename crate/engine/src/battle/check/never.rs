//! Warns of rules that can never apply.

use super::Checker;

impl Checker {
    pub(super) fn warn_of_what_never_applies(&mut self) {}
}
