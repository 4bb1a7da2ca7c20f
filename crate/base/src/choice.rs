//! A setting that is one of a few words.

use crate::problem::unknown;

pub trait Choice: Copy + PartialEq + 'static {
    /// What the setting is called in a message.
    const NOUN: &'static str;
    /// Every value, with the word that is typed for it and the label that is shown.
    const ALL: &'static [(Self, &'static str, &'static str)];

    fn word(self) -> &'static str {
        Self::ALL.iter().find(|known| known.0 == self).map_or("", |known| known.1)
    }

    fn label(self) -> &'static str {
        Self::ALL.iter().find(|known| known.0 == self).map_or("", |known| known.2)
    }

    /// Each word with its label.
    fn options() -> Vec<(&'static str, &'static str)> {
        Self::ALL.iter().map(|known| (known.1, known.2)).collect()
    }

    /// Ignores case, and accepts hyphens or spaces for underscores.
    fn read(text: &str) -> Result<Self, String> {
        let typed = text.trim().to_ascii_lowercase().replace(['-', ' '], "_");
        let found = Self::ALL.iter().find(|known| known.1 == typed).map(|known| known.0);
        found.ok_or_else(|| {
            unknown(Self::NOUN, text, &Self::ALL.iter().map(|known| known.1).collect::<Vec<_>>())
        })
    }
}

impl Choice for bool {
    const NOUN: &'static str = "answer";
    const ALL: &'static [(bool, &'static str, &'static str)] =
        &[(false, "no", "No"), (true, "yes", "Yes")];
}
