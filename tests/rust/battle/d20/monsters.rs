//! The table of monsters.

use std::collections::BTreeMap;

use oddsmith_base::formula::Means;
use oddsmith_battle::scenario::Term;
use oddsmith_engine::battle::load::load;
use oddsmith_engine::d20::monster::{Damage, Monster, Weight};

use super::*;

fn against_a_fighter(monster: &Monster) -> String {
    let own = std::slice::from_ref(monster);
    d20::scenario_of("fighter 1, wizard 1", &[], Assumptions::default(), (&LIBRARY, own))
        .unwrap_or_else(|problems| panic!("{problems}"))
}

#[test]
fn every_monster_loads_without_a_warning_and_fights() {
    assert_eq!(LIBRARY.monsters.len(), 334);
    let mut harmless = Vec::new();
    for monster in &LIBRARY.monsters {
        let report = run(&against_a_fighter(monster), &[], 60);
        assert_eq!(report.warnings, [], "{}", monster.name);
        let units = report.simulated.unwrap().units;
        if units.iter().last().unwrap().1.damage_dealt == 0.0 {
            harmless.push(monster.name.as_str());
        }
    }
    // None of these has an attack.
    assert_eq!(harmless, ["Frog", "Sea Horse", "Shrieker", "Vampire, Mist Form"]);
}

#[test]
fn each_attack_deals_the_average_that_the_source_prints() {
    let (mut attacks, mut misprints) = (0, Vec::new());
    for monster in &LIBRARY.monsters {
        let scenario = load(&against_a_fighter(monster), &[]).unwrap().base;
        let own = &scenario.units.last().unwrap().title.id;
        for action in monster.actions.iter().filter(|it| it.attack.is_some()) {
            // What follows a hit is an action of its own, such as “Bite (poison)”.
            let is_part = |name: &str| name.split(" (").next() == Some(&action.name);
            let parts = scenario
                .actions
                .iter()
                .filter(|it| it.title.id.starts_with(own) && is_part(&it.title.name));
            let mean = |formula: usize| {
                scenario.formulas[formula]
                    .expr
                    .work_out(&mut Means { read: |_: &Term| 1.0, dice_factor: 1.0 })
            };
            let played: f64 = parts.flat_map(|it| &it.damage).map(|part| mean(part.amount)).sum();
            let printed: Vec<&Damage> = action
                .damage
                .iter()
                .chain(action.effect.iter().flat_map(|it| &it.damage))
                .collect();
            let sum: u32 = printed.iter().map(|part| part.average.unwrap()).sum();
            // Each printed average is rounded down.
            if !(0.0..=0.5 * printed.len() as f64).contains(&(played - f64::from(sum))) {
                misprints.push(format!("{}: {} {played} for {sum}", monster.name, action.name));
            }
            attacks += 1;
        }
    }
    assert_eq!(attacks, 536);
    // Here the source's own average is not that of its dice, and the dice are played.
    assert_eq!(misprints, ["Giant Rat (Diseased): Bite 4.5 for 3"]);
}

#[test]
fn four_in_five_lack_nothing_that_deals_damage_or_takes_turns_away() {
    let left_out = Vec::from_iter(LIBRARY.monsters.iter().map(|it| LIBRARY.left_out(it)));
    let lacking_at_most =
        |most| left_out.iter().filter(|all| all.iter().all(|it| it.weight <= most)).count();
    let mut counts = BTreeMap::new();
    for ability in left_out.iter().flatten().filter(|it| it.weight > Weight::Minor) {
        *counts.entry(ability.label()).or_insert(0) += 1;
    }
    let mut commonest = Vec::from_iter(counts.into_iter().filter(|it| it.1 >= 5));
    commonest.sort_by_key(|it| -it.1);
    assert!(5 * lacking_at_most(Weight::Matters) >= 4 * left_out.len());
    // The manual has these figures.
    insta::assert_snapshot!(format!(
        "nothing that hurts: {}\nnothing that could matter: {}\n{commonest:?}",
        lacking_at_most(Weight::Matters),
        lacking_at_most(Weight::Minor)
    ));
}

#[test]
fn a_monster_reads_like_its_stat_block() {
    let text = scenario("ghoul", &["young silver dragon"]);
    insta::assert_snapshot!(text.split_once("[units.").unwrap().1);
}

#[test]
fn the_result_names_what_is_left_out_only_if_it_could_matter() {
    let notes = |foes| {
        let report = run(&scenario("fighter 9", &[foes]), &[], 10);
        oddsmith_engine::summary::InWords::words(&report).summary().notes.join(" ")
    };
    assert!(notes("ghost").contains("not played, and could matter. Ghost: Possession"));
    assert!(notes("troll").contains("Troll: Regeneration (in part)"));
    assert!(!notes("wolf").contains("not played"));
}

#[test]
fn a_monster_picks_what_hurts_this_foe_most() {
    let breaths = |foe| {
        *figures(foe, "young red dragon", 200).actions.get("young_red_dragon_fire_breath").unwrap()
    };
    assert!(breaths("2 frost giants") >= 0.99);
    assert_eq!(breaths("2 fire giants"), 0.0);
}

#[test]
fn a_healer_does_not_raise_dead_monsters() {
    let run = figures("fighter 5", "priest, 2 goblins", 300);
    let goblin = run.units.get("goblin").unwrap();
    assert!(goblin.falls > 0.5 && goblin.dies == goblin.falls);
}
