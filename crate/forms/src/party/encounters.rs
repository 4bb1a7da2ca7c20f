//! Which encounter the form shows, and which fight the results are about.

use oddsmith_engine::battle::check::Catalog;
use oddsmith_engine::battle::file::{Document, Path, number_value};

use super::{Edit, Editor};

pub(super) fn fight() -> Path {
    Path::of(&["fight"])
}

/// Writes the `[fight]` table, or removes it if it has nothing to say.
pub(super) fn write_fight(document: &mut Document, encounter: Option<&str>, level: Option<f64>) {
    let values = [("encounter", encounter.map(Into::into)), ("level", level.map(number_value))];
    if values.iter().all(|(_, value)| value.is_none()) {
        document.remove(&fight());
    }
    for (key, value) in values {
        match value {
            Some(value) => _ = document.set(&fight().key(key), value),
            None => _ = document.remove(&fight().key(key)),
        }
    }
}

impl Editor {
    /// The encounters and the journey. `None` while the scenario has a mistake.
    pub fn catalog(&self) -> Option<&std::sync::Arc<Catalog>> {
        Some(&self.checked.as_ref()?.catalog)
    }

    /// Makes the results be about this encounter, with the whole party at this level. With neither, they are about the
    /// journey, or else about the first encounter.
    pub fn pick_fight(&mut self, encounter: Option<&str>, level: Option<f64>) {
        self.press(&Edit::PickFight(encounter.map(String::from), level), "");
    }
}
