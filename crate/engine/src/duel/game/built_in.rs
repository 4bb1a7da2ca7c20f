//! The games that come with Oddsmith. Each is a file like any user's.

use std::sync::OnceLock;

use oddsmith_base::number::plain;
use oddsmith_base::problem::unknown;
use oddsmith_duel::formulas::{GameOrder, Rule};
use oddsmith_duel::{Order, Rules};

use super::{Game, GameFile};

pub const CLASSIC: &str = "classic";

pub struct BuiltIn {
    pub id: &'static str,
    pub text: &'static str,
    game: OnceLock<Game>,
}

macro_rules! built_in {
    ($($id:literal),*) => {
        [$(BuiltIn { id: $id, text: include_str!(concat!("../../../games/", $id, ".toml")), game: OnceLock::new() }),*]
    };
}

/// The classic rules come first.
pub static BUILT_IN: [BuiltIn; 7] =
    built_in!("classic", "subtract", "fire-emblem", "dragon-quest", "pokemon", "rpg-maker", "d20");

impl BuiltIn {
    /// Ignores case and accents that the page's labels have, and takes spaces or underscores for hyphens.
    pub fn find(name: &str) -> Result<&'static BuiltIn, String> {
        let id = name.trim().to_lowercase().replace([' ', '_'], "-").replace('é', "e");
        let found = BUILT_IN.iter().find(|known| known.id == id.trim_end_matches("-style"));
        found.ok_or_else(|| unknown("game", name, &BUILT_IN.each_ref().map(|known| known.id)))
    }

    pub fn game(&self) -> &Game {
        let read = || Game::checked(Some(self.id), GameFile::read(self.text)?);
        self.game.get_or_init(|| read().expect("a test reads every built-in game"))
    }
}

/// The formulas of the classic hit chance and damage. `write` gives the text for an option's value.
pub fn classic_formulas(
    rules: &Rules,
    write: &mut dyn FnMut(&'static str, f64) -> String,
) -> [String; 2] {
    let mut hit = "attack / (attack + target.defense)".to_owned();
    if rules.miss > 0.0 {
        hit += &format!(" * (1 - {})", write("miss", rules.miss));
    }
    if rules.evasion > 0.0 {
        let share = "(speed == target.speed ? 0.5 : target.speed / (speed + target.speed))";
        hit += &format!(" * (1 - {} * {share})", write("evasion", rules.evasion));
    }
    let base = match rules.flat_defense {
        Some(factor) => format!("attack - {} * target.defense", write("flat_defense", factor)),
        None => "attack * (100 - target.defense) / 100".into(),
    };
    [format!("attack > 0 ? {hit} : 0"), format!("max(1, {base}) + uniform(0, attack / 10)")]
}

impl GameFile {
    /// The classic rules with these options written into their formulas.
    pub fn classic(rules: &Rules) -> GameFile {
        let mut file = super::file_of(BUILT_IN[0].game()).clone();
        let [hit, damage] = classic_formulas(rules, &mut |_, value| plain(value));
        (file.formulas[Rule::HitChance as usize], file.formulas[Rule::Damage as usize]) =
            (hit, damage);
        if rules.crit > 0.0 {
            file.formulas[Rule::CritChance as usize] = plain(rules.crit);
            file.formulas[Rule::CritDamage as usize] =
                format!("{} * damage", plain(rules.crit_multiplier));
        }
        file.opening.order = match rules.order {
            Order::Rolled => GameOrder::Rolled,
            Order::Gauge => GameOrder::Gauge,
            _ => GameOrder::Faster,
        };
        file
    }
}
