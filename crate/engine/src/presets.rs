//! Every file that comes with Oddsmith to start from.

use oddsmith_base::problem::unknown;

use crate::battle::{PRESETS, preset};
use crate::duel::game::{BUILT_IN, BuiltIn};

/// The text of a party's scenario, or of a duel's game.
pub fn preset_text(name: &str) -> Result<&'static str, String> {
    preset(name).or_else(|| BuiltIn::find(name).ok().map(|game| game.text)).ok_or_else(|| {
        let ids = PRESETS.iter().map(|preset| preset.id).chain(BUILT_IN.iter().map(|game| game.id));
        unknown("preset", name, &ids.collect::<Vec<_>>())
    })
}
