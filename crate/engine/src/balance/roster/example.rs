//! The table that a roster starts with, which shows the user what to paste.

use oddsmith_base::Side;
use oddsmith_duel::fighter::{StatValue, stat_of};

use crate::duel::Request;
use crate::duel::game::{BUILT_IN, HP, Stat, written};

/// For the classic rules.
pub const EXAMPLE: &str = "\
Name, Attack, Defense, Speed, HP
Warrior, 80, 20, 50, 120
Guardian, 60, 60, 60, 100
Archer, 70, 15, 80, 90
Knight, 55, 55, 30, 150
Rogue, 95, 10, 90, 70
Squire, 45, 30, 40, 90
";

/// The example fighters of the duel's game, and a tougher one of each.
pub fn example_for(duel: &Request) -> String {
    let Some(game) = duel.own_game() else { return EXAMPLE.into() };
    let row = |side: Side, rank: &str, toughness: f64| {
        let cell = |stat: &Stat| {
            let default = stat.defaults.as_ref().map(|defaults| side.of(defaults).clone());
            match default.or_else(|| stat_of(duel.fighter(side), &stat.id)) {
                Some(StatValue::Number(hp)) if stat.id == HP => {
                    written(&StatValue::Number((hp * toughness).ceil()))
                }
                value => value.as_ref().map(written).unwrap_or_default(),
            }
        };
        let name = format!("{rank}{}", Request::under(game.clone()).name(side));
        line([name].into_iter().chain(duel.stat_list().iter().map(cell)))
    };
    let heads = line(["Name".into()].into_iter().chain(duel.stat_list().iter().map(Stat::title)));
    let ranks = [("", 1.0), ("Tough ", 1.25)].into_iter();
    let rows =
        ranks.flat_map(|(rank, toughness)| Side::BOTH.map(|side| row(side, rank, toughness)));
    [heads].into_iter().chain(rows).collect()
}

fn line(cells: impl Iterator<Item = String>) -> String {
    cells.map(|cell| cell.replace([',', '"'], "")).collect::<Vec<_>>().join(", ") + "\n"
}

/// Whether the table is the example of a built-in game, and so holds none of the user's work.
pub fn is_an_example(table: &str) -> bool {
    BUILT_IN.iter().any(|known| example_for(&Request::under(known.game().clone())) == table)
}
