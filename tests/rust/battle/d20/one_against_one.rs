//! A small simulator, written straight from the rules, that shares no code or data with the engine.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::figures;

const BATTLES: u64 = 20_000;

struct Dice(SplitMix64);

impl Dice {
    fn roll(&mut self, count: i32, sides: i32) -> i32 {
        (0..count).map(|_| (self.0.next_u64() % sides as u64) as i32 + 1).sum()
    }

    /// `edge` is 1 for advantage and -1 for disadvantage.
    fn d20(&mut self, edge: i32) -> i32 {
        let (one, other) = (self.roll(1, 20), self.roll(1, 20));
        [one.min(other), one, one.max(other)][(edge + 1) as usize]
    }
}

/// The bonus to hit, then the dice, their sides and what is added.
type Attack = (i32, [i32; 3]);

#[derive(Clone, Default)]
struct Fighter {
    hp: i32,
    ac: i32,
    dex: i32,
    con_save: i32,
    attacks: Vec<Attack>,
    /// The DC of the Constitution save against paralysis after a hit.
    paralyses: Option<i32>,
    /// The DC and the d6s of a breath that recharges on 5 or 6, against a Constitution save for half.
    breath: Option<(i32, i32)>,
    /// The d6s of poison that a hit adds.
    venom: i32,
    regenerates: i32,
    has_undead_fortitude: bool,
    /// For the fighter class: its level, for Second Wind, Action Surge and Improved Critical.
    level: Option<i32>,
}

#[derive(Clone, Default)]
struct State {
    hp: i32,
    paralysed_by: Option<i32>,
    has_breathed: bool,
    has_surged: bool,
    is_winded: bool,
}

fn wound(dice: &mut Dice, target: &Fighter, state: &mut State, damage: i32, is_critical: bool) {
    state.hp -= damage;
    if state.hp <= 0
        && target.has_undead_fortitude
        && !is_critical
        && dice.d20(0) + target.con_save >= 5 + damage
    {
        state.hp = 1;
    }
}

fn attack(
    dice: &mut Dice,
    (bonus, [count, sides, plus]): Attack,
    [me, foe]: [&Fighter; 2],
    state: &mut State,
) {
    let is_helpless = state.paralysed_by.is_some();
    let face = dice.d20(is_helpless.into());
    let is_a_natural_critical = face >= if me.level >= Some(3) { 19 } else { 20 };
    if face > 1 && (is_a_natural_critical || face + bonus >= foe.ac) {
        let is_critical = is_a_natural_critical || is_helpless;
        let times = 1 + i32::from(is_critical);
        let damage = dice.roll(count * times, sides) + plus + dice.roll(me.venom * times, 6);
        wound(dice, foe, state, damage, is_critical);
        if me.paralyses.is_some_and(|dc| dice.d20(0) + foe.con_save < dc) {
            state.paralysed_by = me.paralyses;
        }
    }
}

fn turn(dice: &mut Dice, [me, foe]: [&Fighter; 2], own: &mut State, other: &mut State) {
    own.hp = me.hp.min(own.hp + me.regenerates);
    own.has_breathed &= dice.roll(1, 6) < 5;
    if let Some(dc) = own.paralysed_by {
        own.paralysed_by = Some(dc).filter(|_| dice.d20(0) + me.con_save < dc);
    } else if let Some((dc, count)) = me.breath.filter(|_| !own.has_breathed) {
        let damage = dice.roll(count, 6) / if dice.d20(0) + foe.con_save >= dc { 2 } else { 1 };
        own.has_breathed = true;
        wound(dice, foe, other, damage, false);
    } else {
        if let Some(level) = me.level.filter(|_| 2 * own.hp < me.hp && !own.is_winded) {
            (own.hp, own.is_winded) = (me.hp.min(own.hp + dice.roll(1, 10) + level), true);
        }
        let surges = me.level >= Some(2) && !std::mem::replace(&mut own.has_surged, true);
        for &each in me.attacks.iter().cycle().take(me.attacks.len() * (1 + usize::from(surges))) {
            if other.hp > 0 {
                attack(dice, each, [me, foe], other);
            }
        }
    }
}

fn wins(a: &Fighter, b: &Fighter) -> f64 {
    let dice = &mut Dice(SplitMix64::seed_from_u64(1));
    let a_wins = |_: &u64| {
        let [mut of_a, mut of_b] = [a, b].map(|it| State { hp: it.hp, ..State::default() });
        let lead = dice.d20(0) + a.dex - dice.d20(0) - b.dex;
        let mut is_as_turn = lead > 0 || lead == 0 && dice.roll(1, 2) == 1;
        while of_a.hp > 0 && of_b.hp > 0 {
            match is_as_turn {
                true => turn(dice, [a, b], &mut of_a, &mut of_b),
                false => turn(dice, [b, a], &mut of_b, &mut of_a),
            }
            is_as_turn = !is_as_turn;
        }
        of_a.hp > 0
    };
    (0..BATTLES).filter(a_wins).count() as f64 / BATTLES as f64
}

fn fighter(name: &str) -> Fighter {
    let plain = |[hp, ac, dex, con_save]: [i32; 4], attacks: &[Attack]| Fighter {
        hp,
        ac,
        dex,
        con_save,
        attacks: attacks.into(),
        ..Fighter::default()
    };
    match name {
        "orc" => plain([15, 13, 1, 3], &[(5, [1, 12, 3])]),
        "ogre" => plain([59, 11, -1, 3], &[(6, [2, 8, 4])]),
        "owlbear" => plain([59, 13, 1, 3], &[(7, [1, 10, 5]), (7, [2, 8, 5])]),
        "hill giant" => plain([105, 13, -1, 4], &[(8, [3, 8, 5]); 2]),
        "brown bear" => plain([34, 11, 0, 3], &[(5, [1, 8, 4]), (5, [2, 6, 4])]),
        "zombie" => {
            Fighter { has_undead_fortitude: true, ..plain([22, 8, -2, 3], &[(3, [1, 6, 1])]) }
        }
        "ghoul" => Fighter { paralyses: Some(10), ..plain([22, 12, 2, 0], &[(4, [2, 4, 2])]) },
        "troll" => Fighter {
            regenerates: 10,
            ..plain([84, 15, 1, 5], &[(7, [1, 6, 4]), (7, [2, 6, 4]), (7, [2, 6, 4])])
        },
        "green dragon wyrmling" => {
            Fighter { breath: Some((11, 6)), venom: 1, ..plain([38, 17, 1, 3], &[(4, [1, 10, 2])]) }
        }
        "fighter 1" => Fighter { level: Some(1), ..plain([12, 17, 1, 4], &[(5, [2, 6, 3])]) },
        "fighter 3" => Fighter { level: Some(3), ..plain([28, 17, 1, 4], &[(5, [2, 6, 3])]) },
        "fighter 5" => Fighter { level: Some(5), ..plain([44, 18, 1, 5], &[(8, [2, 6, 5]); 2]) },
        _ => panic!("no {name}"),
    }
}

#[test]
fn the_engine_agrees_with_the_rules() {
    for (a, b) in [
        ("fighter 1", "orc"),
        ("fighter 3", "ogre"),
        ("fighter 5", "owlbear"),
        ("fighter 1", "ghoul"),
        ("ogre", "brown bear"),
        ("zombie", "orc"),
        ("green dragon wyrmling", "ogre"),
        ("troll", "hill giant"),
    ] {
        let (ours, theirs) = (figures(a, b, BATTLES).a.win, wins(&fighter(a), &fighter(b)));
        let error = (2.0 * theirs * (1.0 - theirs) / BATTLES as f64).sqrt();
        assert!(
            (0.05..0.95).contains(&theirs) && (ours - theirs).abs() < 4.0 * error,
            "{a} against {b}: {ours}, {theirs}"
        );
    }
}
