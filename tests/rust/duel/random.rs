//! Seeded random duels over the whole range of stats and options.

use oddsmith::duel::{Fighter, Game, Order, Request};
use oddsmith::luck::Model;
use oddsmith_engine::duel::DuelJob;
use oddsmith_engine::duel::game::{Stat, stats_of};
use oddsmith_engine::job::Job;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn powers_of_ten(from: f64, to: f64) -> impl Strategy<Value = f64> {
    (from..=to).prop_map(|power| 10_f64.powf(power))
}

fn chance() -> impl Strategy<Value = f64> {
    prop_oneof![8 => Just(0.0), 4 => 0.0..1.0, 1 => powers_of_ten(-9.0, 0.0), 1 => Just(1.0)]
}

fn any_stat() -> impl Strategy<Value = f64> {
    prop_oneof![
        1 => prop::sample::select(vec![0.0, 1e-300, 1.0, 100.0, 1e12]),
        2 => (0..150).prop_map(f64::from),
        2 => powers_of_ten(-6.0, 12.0),
    ]
}

/// Stats drawn apart, which are mostly lopsided.
fn any_pair() -> impl Strategy<Value = [Fighter; 2]> {
    let fighter = || {
        [any_stat(), any_stat(), any_stat(), any_stat()].prop_map(|[attack, defense, speed, hp]| {
            Fighter::new(attack, defense, speed, hp.max(1e-300))
        })
    };
    [fighter(), fighter()]
}

/// Two fighters of one scale, each of whom needs about as many hits as the other.
fn close_pair() -> impl Strategy<Value = [Fighter; 2]> {
    let near = || [0.8..1.25, 0.0..1.5, 0.5..2.0, 0.9..1.1];
    (powers_of_ten(-3.0, 9.0), powers_of_ten(0.0, 2.7), near(), near()).prop_map(
        |(scale, hits, a, b)| {
            [(a, b), (b, a)].map(|(own, foe): ([f64; 4], [f64; 4])| {
                let (attack, defense) = (scale * foe[0], scale * own[1]);
                let damage = (attack * (1.0 - defense / 100.0)).max(1.0) + attack / 20.0;
                Fighter::new(scale * own[0], defense, scale * own[2], damage * hits * own[3])
            })
        },
    )
}

pub fn duels() -> impl Strategy<Value = Request> {
    let order = prop::sample::select([Order::Faster, Order::Rolled, Order::Gauge].to_vec());
    let flat = prop::option::weighted(0.3, prop_oneof![0.0..2.0, powers_of_ten(-3.0, 3.0)]);
    let limit = prop_oneof![3 => Just(10_000), 2 => 1..300_u32, 1 => Just(1_000_000)];
    (prop_oneof![any_pair(), close_pair()], order, flat, chance(), chance(), limit, 0..1_u64 << 53)
        .prop_map(|([a, b], order, flat, miss, evasion, limit, seed)| {
            let mut request = Request::new(a, b);
            let rules = &mut request.rules;
            (rules.order, rules.flat_defense, rules.round_limit) = (order, flat, limit);
            (rules.miss, rules.evasion, request.seed) = (miss, evasion, seed);
            request
        })
}

pub fn duels_with_crits() -> impl Strategy<Value = Request> {
    let multiplier = prop_oneof![Just(0.0), Just(1.0), 0.0..4.0, Just(1000.0)];
    (duels(), prop_oneof![chance(), 0.0..1.0], multiplier).prop_map(
        |(mut request, crit, multiplier)| {
            (request.rules.crit, request.rules.crit_multiplier) = (crit, multiplier);
            request
        },
    )
}

pub const GAMES: [&str; 6] =
    ["subtract", "fire-emblem", "dragon-quest", "pokemon", "rpg-maker", "d20"];

/// A game's example fighter, with each stat times a factor.
fn varied(game: &Game, side: usize, factors: &[f64], dice: &str) -> Fighter {
    let vary = |fighter: Fighter, (stat, factor): (&Stat, &f64)| {
        let default = stat.defaults.as_ref().and_then(|defaults| defaults[side].number());
        let [least, most] = stat.limits();
        let least = if stat.id == "hp" { 1.0 } else { least };
        match default {
            Some(value) if stat.id == "stab" => fighter.with(&stat.id, value * factor),
            Some(value) => fighter.with(&stat.id, (value * factor).round().clamp(least, most)),
            None => fighter.with_dice(&stat.id, dice),
        }
    };
    stats_of(game).iter().zip(factors).fold(Fighter::default(), vary)
}

/// Duels under the built-in games, from close fights to ones with a stat of 0.
pub fn games() -> impl Strategy<Value = Request> {
    let factor = prop_oneof![12 => 0.7..1.4, 8 => Just(1.0), 2 => 0.0..4.0, 1 => Just(0.0)];
    let dice = prop::sample::select(vec!["1d8+4", "2d6+5", "4d6kh3", "1d4-2", "7", "2d10+1d6"]);
    let fighter = (prop::collection::vec(factor, 9), dice);
    let limit = prop_oneof![3 => Just(300), 1 => 1..12_u32];
    let luck = prop_oneof![5 => Just(Model::Dice), 1 => Just(Model::TwoRolls)];
    (prop::sample::select(GAMES.to_vec()), [fighter.clone(), fighter], limit, luck, 0..1_u64 << 53)
        .prop_map(|(name, [a, b], limit, luck, seed)| {
            let game = Game::named(name).expect("a built-in game");
            let mut request =
                Request::new(varied(&game, 0, &a.0, a.1), varied(&game, 1, &b.0, b.1));
            (request.game, request.seed) = (Some(game), seed);
            (request.rules.round_limit, request.rules.luck) = (limit, luck);
            request
        })
}

/// With as many battles as a few hundredths of a second allow.
pub fn affordable(mut request: Request) -> Request {
    request.runs = 1;
    let one = DuelJob::simulation(request.clone()).expect("a valid duel").effort();
    request.runs = (0.03 / one).clamp(1.0, 200_000.0) as u64;
    request
}
