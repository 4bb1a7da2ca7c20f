//! Lets the page accept a percentage without its % sign, which a phone's keypad lacks.
//!
//! The page adds the sign to the stored text, so links, saves and files hold only what the strict readers accept. The
//! field goes on showing what was typed.

use std::collections::BTreeMap;

use oddsmith_base::number::{Convention, read, rounded, typed};

/// Whether `share` is a bare number above `largest`, which only a percentage can be.
pub(crate) fn lacks_percent_sign(share: &str, largest: f64, convention: Convention) -> bool {
    read(share, convention).is_ok_and(|reading| reading.value > largest)
        && read(&format!("{share}%"), convention).is_ok()
}

/// A note on how a bare number was read. `shown` is what was typed, and `kept` is the stored text.
pub(crate) fn share_remark(shown: &str, kept: &str, convention: Convention) -> Option<String> {
    read(shown, convention).ok().filter(|reading| !reading.percent)?;
    let percent = read(kept, convention).ok()?.value * 100.0;
    percent.is_finite().then(|| format!("Read as {}%", typed(&rounded(percent, 12), convention)))
}

/// The fields that were given a sign, each with what was typed in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct AddedSigns(BTreeMap<String, String>);

/// Adds the % sign before any closing bracket, since a drop's chance may be written as `2 (50)`.
fn with_sign(text: &str) -> String {
    let (number, rest) = text.split_at(text.trim_end_matches([')', ' ']).len());
    format!("{number}%{rest}")
}

impl AddedSigns {
    /// Returns the text to store for what was typed in a field.
    pub fn enter(&mut self, field: &str, text: &str, lacks_sign: bool) -> String {
        if lacks_sign {
            self.0.insert(field.into(), text.into());
            with_sign(text)
        } else {
            self.0.remove(field);
            text.into()
        }
    }

    /// The text to show: what was typed, unless a link, an undo or a reset has since replaced it.
    pub fn shown<'a>(&'a self, field: &str, kept: &'a str) -> &'a str {
        self.0.get(field).filter(|text| with_sign(text) == kept).map_or(kept, String::as_str)
    }
}

#[cfg(test)]
mod tests {
    use super::Convention::{Comma, Point};
    use super::*;

    #[test]
    fn a_bare_number_over_one_is_a_percentage_and_every_bare_number_is_explained() {
        for (text, convention, kept, remark) in [
            ("10", Point, "10%", Some("Read as 10%")),
            ("1.5", Point, "1.5%", Some("Read as 1.5%")),
            ("12,5 ", Comma, "12,5% ", Some("Read as 12,5%")),
            ("１０", Point, "１０%", Some("Read as 10%")),
            ("1", Point, "1", Some("Read as 100%")),
            ("0.07", Point, "0.07", Some("Read as 7%")),
            ("0", Point, "0", Some("Read as 0%")),
            ("10%", Point, "10%", None),
            ("150%", Point, "150%", None),
            ("5/6", Point, "5/6", None),
            ("luck / 100", Point, "luck / 100", None),
            ("", Point, "", None),
        ] {
            let mut signs = AddedSigns::default();
            assert_eq!(signs.enter("miss", text, lacks_percent_sign(text, 1.0, convention)), kept);
            assert_eq!(signs.shown("miss", kept), text);
            assert_eq!(share_remark(text, kept, convention).as_deref(), remark, "{text}");
        }
    }

    #[test]
    fn a_field_that_is_set_from_elsewhere_shows_its_new_text() {
        let mut signs = AddedSigns::default();
        signs.enter("miss", "10", true);
        assert_eq!((signs.shown("miss", "25%"), signs.shown("crit", "10%")), ("25%", "10%"));
    }
}
