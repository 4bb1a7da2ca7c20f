//! Scenarios to start from. Each is a commented file that teaches a part of the format.

use oddsmith_base::problem::unknown;

pub struct Preset {
    pub id: &'static str,
    pub about: &'static str,
    pub text: &'static str,
}

macro_rules! preset {
    ($id:literal, $about:literal) => {
        Preset {
            id: $id,
            about: $about,
            text: include_str!(concat!("../../presets/", $id, ".toml")),
        }
    };
}

pub const PRESETS: [Preset; 8] = [
    preset!("dragon", "Four against a dragon: stats, actions, tactics and variants"),
    preset!("gamble", "The same fight with a revive, potions, a buff and critical hits"),
    preset!("boss", "A levelled party against two phases, a counterattack and summons"),
    preset!("tabletop", "A d20 fight: initiative, armor class, saves and spell slots"),
    preset!("squads", "Creatures with types, a bench, swaps and stamina, in planned rounds"),
    preset!(
        "adventure",
        "A d20 party in full: bonus actions, reactions, concentration and death saves"
    ),
    preset!("dungeon", "A console-style crawl: ten encounters, levels, items and a boss"),
    preset!("day", "The d20 party’s adventuring day: three fights and a rest"),
];

pub fn find_preset(id: &str) -> Result<&'static Preset, String> {
    let found = PRESETS.iter().find(|preset| preset.id.eq_ignore_ascii_case(id.trim()));
    found.ok_or_else(|| unknown("preset", id, &PRESETS.map(|preset| preset.id)))
}

/// The text of the scenario `dragon`, `gamble`, `boss`, `tabletop`, `squads`, `adventure`, `dungeon` or `day`.
pub fn preset(id: &str) -> Option<&'static str> {
    find_preset(id).ok().map(|preset| preset.text)
}

/// Nearly empty fights, which the page offers beside the presets.
pub const STARTERS: [Preset; 2] = [
    Preset {
        id: "Blank fight",
        about: "One against one, with HP and attack",
        text: include_str!("../../presets/blank.toml"),
    },
    Preset {
        id: "Blank d20 fight",
        about: "For stat blocks: HP, AC, attack bonus and dice",
        text: include_str!("../../presets/blank-d20.toml"),
    },
];
