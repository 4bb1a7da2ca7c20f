//! Troops as encounters, and the random encounters of maps as steps of a journey.

use std::collections::BTreeMap;

use oddsmith_base::number::{counted, plain};
use oddsmith_base::problem::{quote, unknown};
use oddsmith_base::text::some_of;

use super::note_tags;
use super::toml::{Table, key, texts};
use crate::battle::file::{Document, Path, read_value, same};
use crate::rpg_maker::game::Game;
use crate::rpg_maker::project::{Map, Troop};

/// A guess at the fights between two rests, which the user can change.
const FIGHTS_A_MAP: usize = 10;

fn enemy_names(game: &Game, members: &[usize]) -> Vec<String> {
    let name = |&at: &usize| Some(game.project.enemies.get(&at)?.label.or_number("Enemy", at));
    members.iter().filter_map(name).collect()
}

fn name_of(game: &Game, troop: &Troop) -> String {
    match troop.label.name.is_empty() {
        true => some_of(&enemy_names(game, &troop.members), 3, ", ").chars().take(80).collect(),
        false => troop.label.name.clone(),
    }
}

fn left_out(game: &Game, troop: &Troop) -> Vec<String> {
    let events = (troop.events > 0)
        .then(|| format!("{} of battle events", counted(troop.events as f64, "page")));
    let hidden =
        enemy_names(game, &troop.hidden).into_iter().map(|name| format!("the hidden {name}"));
    let mut all = Vec::from_iter(events.into_iter().chain(hidden).chain(note_tags(&troop.label)));
    all.dedup();
    all
}

pub fn encounters(game: &Game) -> String {
    let names = Vec::from_iter(game.troops.values().map(|troop| name_of(game, troop)));
    let mut namesakes = BTreeMap::<&str, usize>::new();
    names.iter().for_each(|name| *namesakes.entry(name).or_default() += 1);
    let mut all = Table::default();
    for ((&number, troop), name) in game.troops.iter().zip(&names) {
        let name =
            if namesakes[&**name] > 1 { format!("{name} (troop {number})") } else { name.clone() };
        let members = troop.members.iter().filter(|it| game.enemies.contains_key(it));
        let side = Table::default()
            .text("name", &*name)
            .raw("units", texts(members.map(|&it| game.enemy(it))));
        all = all.table(
            &key(&game.troop(number)),
            side.left_out("left_out", &left_out(game, troop), &[]),
        );
    }
    all.under("encounters")
}

/// `None` if none of the map's troops is imported.
fn step(game: &Game, map: &Map) -> Option<Table> {
    let mut weights = BTreeMap::<usize, f64>::new();
    for &(troop, weight) in
        map.troops.iter().filter(|it| it.1 > 0.0 && game.troops.contains_key(&it.0))
    {
        *weights.entry(troop).or_default() += weight;
    }
    let fight = Table::of_formulas(
        weights.iter().map(|(&troop, &weight)| (game.troop(troop), plain(weight))),
    );
    let step = Table::default().text("name", &*map.name).table("fight", fight);
    (!weights.is_empty()).then(|| step.formula("times", FIGHTS_A_MAP.to_string()))
}

pub fn map_steps(game: &Game) -> Vec<Table> {
    game.project.maps.values().filter_map(|map| step(game, map)).collect()
}

/// `wanted` is a map's name or number. A step of the map's name is brought up to date, and not added again.
pub fn add_to_journey(document: &mut Document, game: &Game, wanted: &str) -> Result<(), String> {
    let (maps, wanted) = (&game.project.maps, wanted.trim());
    if maps.is_empty() {
        return Err("No map file with random encounters is there.".into());
    }
    let by_number = wanted.parse().ok().and_then(|number| maps.get(&number));
    let map =
        by_number.or_else(|| maps.values().find(|it| same(&it.name, wanted))).ok_or_else(|| {
            let names = Vec::from_iter(maps.values().map(|it| &*it.name));
            unknown("map with random encounters", wanted, &names)
        })?;
    let step = step(game, map)
        .ok_or(format!("None of the troops of {} is imported.", quote(&map.name)))?;
    let (journey, step) = (Path::of(&["journey"]), read_value(&step.inline()));
    let is_it = |it: &crate::battle::file::Node| {
        it.get("name").and_then(|name| name.text()) == Some(&map.name)
    };
    let known = document.entries(&journey).into_iter().find(is_it).map(|it| it.path.key("fight"));
    match known.zip(step.as_inline_table().and_then(|step| step.get("fight"))) {
        Some((path, fight)) => document.set(&path, fight.clone())?,
        None => document.push(&journey, step),
    }
    Ok(())
}
