//! Actors and enemies as units, and what actors wear.

use oddsmith_base::number::plain;

use super::rules::{actions_a_turn, limits};
use super::tactics::{Repertoire, patterns};
use super::toml::{Table, key, list, texts};
use super::{Totals, note_tags, party_level, stat_table};
use crate::rpg_maker::game::{Game, Hero, Piece};
use crate::rpg_maker::project::{PARAMETERS, Trait};
use crate::rpg_maker::traits::{Stat, stats_of};

/// The keys for a unit's own traits: first its stats, and then its options.
fn own_traits<'a>(
    game: &Game,
    traits: impl IntoIterator<Item = &'a Trait>,
    more: &[(Stat, f64)],
) -> [Table; 2] {
    let stats = [more, &stats_of(traits)].concat();
    let Totals { mut sums, products } = Totals::of(stats.iter().copied());
    let (of_parameters, rates) =
        products.into_iter().partition(|it| matches!(it.0, Stat::Parameter(_)));
    sums.append(&mut { rates });
    let actions =
        actions_a_turn(game, &stats).filter(|own| Some(own) != actions_a_turn(game, &[]).as_ref());
    let options = Table::default()
        .table("options.multiply", stat_table(game, &of_parameters))
        .formula("options.actions_per_turn", actions);
    [stat_table(game, &sums), options]
}

/// `written` gives each parameter as TOML.
fn parameters(game: &Game, written: &dyn Fn(usize) -> String) -> Table {
    let ids = (0..PARAMETERS).filter_map(|at| Some((at, game.stat(Stat::Parameter(at))?)));
    ids.fold(Table::default(), |table, (at, id)| table.raw(&key(&id), written(at)))
}

fn actor(game: &Game, number: usize, hero: &Hero) -> String {
    // Past its own last level an actor stays as it is, so that the others can be looked at there.
    let curve = |at: usize| {
        list(
            (1..=game.last_level())
                .map(|level| plain(hero.class.curves[at][level.min(hero.last_level())])),
        )
    };
    let first_level = hero.actor.first_level.min(game.last_level());
    let has_own_level = game.party.contains(&number) && first_level != party_level(game);
    let [stats, options] = own_traits(
        game,
        hero.traits(),
        &[(Stat::IsActor, 1.0), (Stat::ActorNumber, number as f64)],
    );
    let of_class = note_tags(&hero.class.label).map(|tags| format!("its class’s {tags}"));
    let repertoire = Repertoire::of(game, hero);
    Table::default()
        .text("name", &*hero.actor.label.or_number("Actor", number))
        .formula("level", has_own_level.then(|| first_level.to_string()))
        .and(parameters(game, &curve))
        .and(stats)
        .and(repertoire.keys())
        .raw(
            "options.equipment",
            (!hero.worn.is_empty()).then(|| texts(hero.worn.iter().map(|it| game.piece(it)))),
        )
        .table("options.knows", repertoire.conditions())
        .table(
            "options.limits.hp",
            if game.project.system.is_mz { Table::default() } else { limits(game, 0, true) },
        )
        .and(options)
        .left_out(
            "options.left_out",
            &Vec::from_iter(note_tags(&hero.actor.label).into_iter().chain(of_class)),
            &[],
        )
        .definition("units", &game.actor(number))
}

pub fn actors(game: &Game) -> String {
    game.heroes.iter().map(|(&number, hero)| actor(game, number, hero)).collect()
}

pub fn enemies(game: &Game) -> String {
    let mut text = String::new();
    for (&number, enemy) in &game.enemies {
        let [stats, options] =
            own_traits(game, &enemy.traits, &[(Stat::EnemyNumber, number as f64)]);
        let tactics = patterns(game, enemy);
        text += &Table::default()
            .text("name", &*enemy.label.or_number("Enemy", number))
            .and(parameters(game, &|at| plain(enemy.parameters[at])))
            .and(stats)
            .raw("actions", tactics.is_empty().then(|| "[]".to_owned()))
            .tables("tactics", tactics)
            .and(options)
            .left_out("options.left_out", &Vec::from_iter(note_tags(&enemy.label)), &[])
            .definition("units", &game.enemy(number));
    }
    text
}

fn piece(game: &Game, piece: &Piece) -> String {
    let mut totals = Totals::of(piece.stats());
    let added = piece.gear.parameters.iter().take(PARAMETERS).enumerate().filter(|it| *it.1 != 0.0);
    totals.sums.extend(added.map(|(at, &amount)| (Stat::Parameter(at), amount)));
    let wearers = game.heroes.iter().filter(|it| it.1.may_wear(piece)).map(|it| game.actor(*it.0));
    Table::default()
        .text(
            "name",
            &*piece
                .gear
                .label
                .or_number(if piece.is_weapon { "Weapon" } else { "Armor" }, piece.number),
        )
        .text("slot", &*game.slot(piece.gear.slot))
        .raw("for", texts(wearers))
        .and(totals.changes(game))
        .left_out("left_out", &Vec::from_iter(note_tags(&piece.gear.label)), &[])
        .definition("equipment", &game.piece(piece))
}

pub fn equipment(game: &Game) -> String {
    game.equipment.iter().map(|it| piece(game, it)).collect()
}
