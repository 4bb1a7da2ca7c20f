//! The twelve classes.

use std::collections::BTreeMap;

use super::*;

/// For each challenge rating from 1, a monster that does little more than hit hard.
const PLAIN: [&str; 15] = [
    "brown bear",
    "ogre",
    "owlbear",
    "ettin",
    "hill giant",
    "wyvern",
    "stone giant",
    "frost giant",
    "fire giant",
    "stone golem",
    "horned devil",
    "erinyes",
    "storm giant",
    "ice devil",
    "purple worm",
];

#[test]
fn every_class_at_every_level_loads_without_a_warning_and_fights() {
    assert_eq!(LIBRARY.classes().len(), 12);
    for class in LIBRARY.classes() {
        let text = scenario(&format!("{class} 1"), &["ogre"]);
        for level in 1..=20 {
            let report = run(&text, &[&format!("sides.a.level={level}")], 40);
            assert_eq!(report.warnings, [], "{class} {level}");
            let run = report.simulated.unwrap();
            let own = run.units.get(&class).unwrap();
            assert!(own.damage_dealt > 0.0 && own.waits == 0.0, "{class} {level}");
        }
    }
}

#[test]
fn each_line_of_each_class_is_used_in_some_fight() {
    let party =
        Vec::from_iter(LIBRARY.classes().iter().map(|class| format!("{class} 1"))).join(", ");
    let mut uses = BTreeMap::new();
    for (level, foes) in [
        (1, "8 orcs"),
        (3, "12 ghouls"),
        (7, "6 gladiators, 2 mages"),
        (20, "3 ancient silver dragons, 3 pit fiends"),
    ] {
        let run = run(&scenario(&party, &[foes]), &[&format!("sides.a.level={level}")], 100)
            .simulated
            .unwrap();
        for line in run.tactics.iter().chain(&run.triggers) {
            *uses.entry(line.place.clone()).or_insert(0.0) += line.uses;
        }
    }
    uses.retain(|place, uses| {
        *uses == 0.0
            && LIBRARY.classes().iter().any(|it| place.starts_with(&format!("units.{it}.")))
    });
    assert_eq!(uses, BTreeMap::new());
}

#[test]
fn four_of_level_n_nearly_always_beat_a_plain_monster_of_challenge_n() {
    let parties = [
        "fighter, cleric, rogue, wizard",
        "barbarian, bard, ranger, sorcerer",
        "paladin, druid, monk, warlock",
    ];
    let mut least = BTreeMap::new();
    for (level, monster) in (1..).zip(PLAIN) {
        assert_eq!(LIBRARY.search(monster).0[0].challenge, Some(level.into()), "{monster}");
        for party in parties {
            let party = party.replace(',', &format!(" {level},")) + &format!(" {level}");
            least.insert(party.clone(), figures(&party, monster, 300).a.win);
        }
    }
    least.retain(|_, wins| *wins < 0.9);
    assert_eq!(least, BTreeMap::new());
}

#[test]
fn a_short_rest_gives_back_ki_and_pact_slots_and_not_a_wizards() {
    let spent = |rest: &[&str]| {
        let text = scenario(
            "monk 5, warlock 5, wizard 5, 2 fighters 20",
            &[&["3 trolls"], rest, &["commoner"]].concat(),
        );
        let mut request = oddsmith::battle::journey::Request::new(text);
        request.runs = 100;
        let left = request.run().unwrap().simulated.unwrap().at_end.unwrap().resources;
        ["ki", "slots_3"].map(|id| left.get(id).unwrap().mean)
    };
    let ([ki, slots], [rested_ki, rested_slots]) = (spent(&[]), spent(&["rest"]));
    assert!(rested_ki > ki + 1.0, "{ki} {rested_ki}");
    assert!(rested_slots > slots + 1.0 && rested_slots < slots + 2.0, "{slots} {rested_slots}");
}

#[test]
fn no_tactics_can_use_what_a_character_lacks() {
    let cheating =
        "units.cleric.tactics=[{ use = 'spiritual_weapon_attack' }, { use = 'turn_undead' }]";
    let run = run(&scenario("cleric 1", &["skeleton"]), &[cheating], 20).simulated.unwrap();
    let uses = |action| run.actions.get(action).copied().unwrap_or_default();
    assert!(uses("sacred_flame") > 0.0);
    assert_eq!([uses("spiritual_weapon_attack"), uses("turn_undead")], [0.0; 2]);
}

#[test]
fn best_play_does_not_name_spells_above_the_casters_level_as_unused() {
    let mut request = oddsmith::battle::best::Request::new(scenario("wizard 1", &["goblin"]));
    (request.effort, request.exact) = (0.01, false);
    let unused = request.run().unwrap().never_used;
    assert!(unused.iter().all(|it| it.action != "Fireball"), "{unused:?}");
}
