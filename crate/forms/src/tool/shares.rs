//! The tools' fields that take a chance or a share, which needs no % sign on the page.

use oddsmith_base::choice::Choice;
use oddsmith_base::number::Range;
use oddsmith_engine::balance::Figure;
use oddsmith_engine::balance::checked::{MARGINS, is_a_share};
use oddsmith_engine::battle::file::Path;
use oddsmith_engine::planner::{Cell, List, split_drop};

use super::State;
use crate::percent_sign::{lacks_percent_sign, share_remark};
use crate::tool::Part;

/// The chance in the text of one of the Planner's cells.
fn chance_in(Cell(list, _, column): Cell, text: &str) -> Option<String> {
    match (list, column) {
        (List::Stages, 2) => Some(text.into()),
        (List::Stages, 3..) => split_drop(text).1,
        _ => None,
    }
}

impl State {
    /// The largest bare number that this field reads as a fraction, not a percentage. `None` if it takes no share.
    fn largest_share(&self, key: &str) -> Option<f64> {
        let is_share = match (key, key.split_once('.'), MARGINS) {
            ("hit" | "walk.rate", ..) => true,
            ("margin", _, Range::Share(_, largest)) => return Some(largest),
            ("target", ..) => Figure::read(self.typed.get("figure")).is_ok_and(is_a_share),
            (_, Some((dial @ ("x" | "y"), _)), _) => self.parameters.iter().any(|parameter| {
                parameter.path.eq_ignore_ascii_case(self.typed.get(dial))
                    && (parameter.is_share
                        || Path::read(&parameter.path).is_ok_and(|it| it.takes_a_share()))
            }),
            _ => false,
        };
        is_share.then_some(1.0)
    }

    /// The text to keep for a number that was typed in a field.
    pub(super) fn enter_number(&mut self, key: &str, text: &str) -> String {
        let lacks_sign = self
            .largest_share(key)
            .is_some_and(|largest| lacks_percent_sign(text, largest, self.convention));
        self.signs.enter(key, text, lacks_sign)
    }

    pub(super) fn enter_cell(&mut self, cell: Cell, text: &str) -> String {
        let lacks_sign = chance_in(cell, text)
            .is_some_and(|chance| lacks_percent_sign(&chance, 1.0, self.convention));
        self.signs.enter(&format!("{cell:?}"), text, lacks_sign)
    }

    /// Makes the field show what was typed, with a note on how a bare share was read.
    pub(super) fn number_as_typed(&self, key: &str, field: Part) -> Part {
        self.as_typed(key, field, &|text| self.largest_share(key).map(|_| text.into()))
    }

    pub(super) fn cell_as_typed(&self, cell: Cell, field: Part) -> Part {
        self.as_typed(&format!("{cell:?}"), field, &|text| chance_in(cell, text))
    }

    fn as_typed(&self, key: &str, field: Part, share_in: &dyn Fn(&str) -> Option<String>) -> Part {
        let text = self.signs.shown(key, &field.text).to_owned();
        let remark = share_in(&text)
            .zip(share_in(&field.text))
            .filter(|_| !field.is_problem)
            .and_then(|(shown, kept)| share_remark(&shown, &kept, self.convention));
        Part { text, message: remark.unwrap_or(field.message), ..field }
    }
}
