use super::*;
use crate::matchup::Example;
use crate::plain::{Hit, PlainBattle};
use crate::{Fighter, Order};

/// Interprets a uniform number from 0 to 1 as the kernel does.
fn from_one_number(number: f64, strike: &ClassicStrike) -> Option<Hit> {
    match number / strike.hit.yes {
        1.0.. => None,
        place if place < strike.crit => Some(Hit::classic(strike, true, place / strike.crit)),
        place => Some(Hit::classic(strike, false, (place - strike.crit) / (1.0 - strike.crit))),
    }
}

/// Plays the block with [`PlainBattle`], using the same rolls that the kernel's lanes get.
fn twin<L: Lanes>(matchup: &Matchup, seed: u64, block: Block) -> Tally {
    let mut dice = dice::<L>(seed, block);
    let a_leads =
        roll_leads::<L>(matchup.order.chance_that_a_leads().yes, block.battles, &mut dice);
    let mut tally = Tally { battles: block.battles, ..Tally::default() };
    for (lead, battles) in [(Side::A, a_leads), (Side::B, block.battles - a_leads)] {
        let mut plain_battles = vec![PlainBattle::new(matchup); battles as usize];
        for turn in matchup.schedule(lead).turns() {
            let rolls: Vec<L> =
                (0..plain_battles.len().div_ceil(L::WIDTH)).map(|_| L::roll(&mut dice)).collect();
            let mut rolls = rolls.iter().flat_map(L::lanes).map(|&roll| roll.into() / L::TOP_ROLL);
            let strike = turn.side.of(matchup.classic().unwrap());
            plain_battles.retain_mut(|battle| {
                let roll = from_one_number(rolls.next().unwrap(), strike);
                !battle.attack(turn, roll, &mut tally)
            });
            if plain_battles.is_empty() {
                break;
            }
        }
    }
    tally
}

fn matchup(a: [f64; 4], b: [f64; 4], change: fn(&mut Example)) -> Matchup {
    let [a, b] =
        [a, b].map(|[attack, defense, speed, hp]| Fighter::new(attack, defense, speed, hp));
    let mut duel = Example { a, b, ..Example::default() };
    change(&mut duel);
    duel.matchup()
}

const WARRIOR: [f64; 4] = [80.0, 20.0, 50.0, 120.0];
const GUARDIAN: [f64; 4] = [60.0, 60.0, 60.0, 100.0];

#[test]
fn the_kernel_and_its_plain_twin_agree_roll_for_roll() {
    let changes: [fn(&mut Example); 6] = [
        |_| {},
        |duel| duel.rules.order = Order::Rolled,
        |duel| (duel.rules.order, duel.a.hp) = (Order::Gauge, 400.0),
        |duel| (duel.rules.crit, duel.rules.crit_multiplier) = (0.3, 2.5),
        |duel| (duel.rules.crit, duel.rules.crit_multiplier) = (1.0, 0.5),
        |duel| (duel.rules.round_limit, duel.b.defense) = (2, 0.0),
    ];
    for change in changes {
        let matchup = matchup(WARRIOR, GUARDIAN, change);
        let block = Block { first: 5, battles: 2043 };
        let strikes = matchup.classic().unwrap();
        let (narrow, wide) = match strikes[0].crit > 0.0 {
            true => (
                play::<f32x4, true>(&matchup, strikes, 1, block),
                play::<f64x2, true>(&matchup, strikes, 1, block),
            ),
            false => (
                play::<f32x4, false>(&matchup, strikes, 1, block),
                play::<f64x2, false>(&matchup, strikes, 1, block),
            ),
        };
        let pairs = [
            (narrow, twin::<f32x4>(&matchup, 1, block)),
            (wide, twin::<f64x2>(&matchup, 1, block)),
        ];
        for (fast, plain) in
            pairs.iter().flat_map(|(fast, plain)| fast.sides.iter().zip(&plain.sides))
        {
            assert!((fast.damage - plain.damage).abs() <= 1e-5 * plain.damage, "{matchup:?}");
            assert_eq!(SideTally { damage: plain.damage, ..fast.clone() }, *plain, "{matchup:?}");
        }
    }
}

#[test]
fn lanes_widen_for_slim_chances_and_many_small_hits() {
    let fits = |matchup: &Matchup| fits_narrow_lanes(matchup, matchup.classic().unwrap());
    assert!(fits(&matchup(WARRIOR, GUARDIAN, |_| {})));
    let changes: [fn(&mut Example); 5] = [
        |duel| duel.b.hp = 1e6,
        |duel| duel.b.defense = 1e9,
        |duel| duel.rules.crit = 1e-6,
        |duel| (duel.a.attack, duel.b.defense) = (1e-9, 0.0),
        |duel| (duel.rules.order, duel.a.speed) = (Order::Rolled, 1e-6),
    ];
    for change in changes {
        assert!(!fits(&matchup(WARRIOR, GUARDIAN, change)));
    }
}

#[test]
fn the_highest_roll_hits_for_less_than_the_top_of_the_range() {
    let sure_hit = matchup(WARRIOR, [1.0, 0.0, 1.0, 88.0], |_| {});
    let (hit, damage) = Swing::<f32x4>::new(&sure_hit.classic().unwrap()[0])
        .strike::<false>(f32x4::every(f32x4::TOP_ROLL));
    assert_eq!(hit.bits(), 0b1111);
    assert!((87.9999..88.0).contains(&damage.to_array()[0]));
}
