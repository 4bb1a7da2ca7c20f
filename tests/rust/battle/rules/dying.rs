//! Down, dead and fled.

use super::*;

/// The hero fells the ogre in round 1, and then only roars. The post keeps the battle going.
fn felled(rule: &str) -> Story {
    attack_among("hero vs ogre, post", "damage = 100, uses = 1")
        .hero("tactics = [{ use = 'hit', on = 'first' }, { use = 'roar' }]")
        .and(rule)
}

/// The log after the fall, without the hero's roars.
fn after_the_fall(story: Story, rounds: u32) -> Vec<String> {
    story.log(rounds).into_iter().skip(1).filter(|line| line != "Hero uses Roar.").collect()
}

const SAVES: &str = "sides.b.dying = { roll = '1d20', dc = 10, stable_after = 2, dies_after = 3, fails_twice_on = 1, gets_up_on = 20 }";

fn d20s<const N: usize>(rolls: [f64; N]) -> [Scripted; N] {
    rolls.map(|roll| Is(Save, roll, [1.0, 20.0]))
}

#[test]
fn a_unit_that_is_down_dies_of_its_failures_and_a_low_roll_is_two() {
    assert_eq!(
        after_the_fall(felled(SAVES).rolls(d20s([9.0, 10.0, 1.0])), 5),
        [
            "Ogre rolls 9 against death, and fails (0 passed, 1 failed).",
            "Ogre rolls 10 against death, and passes (1 passed, 1 failed).",
            "Ogre rolls 1 against death, and fails (1 passed, 3 failed). Ogre dies.",
        ]
    );
}

#[test]
fn a_stable_unit_rolls_no_more() {
    assert_eq!(
        after_the_fall(felled(SAVES).rolls(d20s([12.0, 19.0])), 5)[1..],
        ["Ogre rolls 19 against death, and passes (stable)."]
    );
}

#[test]
fn a_high_roll_gets_it_up_for_that_turn_and_the_next_fall_starts_from_0() {
    let story = attack_among("hero vs ogre, rat", "damage = 100")
        .hero("tactics = [{ use = 'hit', when = 'target.max_hp == 100' }, { use = 'roar' }]")
        .ogre("tactics = { use = 'jab' }")
        .and(SAVES);
    let log = story.rolls(d20s([1.0, 20.0, 2.0])).log(3);
    assert_eq!(
        log[3..5],
        ["Ogre gets up with 1 HP.", "Ogre uses Jab on Hero. Hero takes 1 damage (49 HP left)."]
    );
    assert_eq!(log[6], "Ogre rolls 2 against death, and fails (0 passed, 1 failed).");
}

#[test]
fn without_a_roll_each_turn_is_a_failure_and_without_a_count_it_never_dies() {
    assert_eq!(
        after_the_fall(felled("sides.b.dying.dies_after = 2"), 4),
        ["Ogre is dying (1 turn left).", "Ogre dies."]
    );
    assert_eq!(after_the_fall(felled("sides.b.dying = {}"), 4), [""; 0]);
}

#[test]
fn a_units_own_rule_comes_before_its_sides_and_at_0_it_dies_as_it_falls() {
    felled(SAVES)
        .ogre("options.dying.dies_after = 0")
        .tells(1, &["Hero uses Hit on Ogre. Ogre takes 100 damage. Ogre falls. Ogre dies."]);
}

#[test]
fn only_an_action_that_raises_the_dead_revives_a_unit_that_has_died_by_its_rule() {
    for (rule, raises_dead, revival) in [
        ("", false, ", Priest Raise on Ogre"),
        ("sides.b.dying.dies_after = 2", false, ", Priest Raise on Ogre"),
        ("sides.b.dying.dies_after = 1", false, ""),
        ("sides.b.dying.dies_after = 1", true, ", Priest Raise on Ogre"),
    ] {
        attack_among("hero vs ogre, priest", "damage = 100")
            .hero("tactics = { use = 'hit', on = 'first' }")
            .and("units.priest = { hp = 9, tactics = { use = 'raise' } }")
            .and(&format!("actions.raise = {{ target = 'ally', revive = 5, raises_dead = {raises_dead} }}\n{rule}"))
            .uses(1, &format!("Hero Hit on Ogre{revival}"));
    }
}

#[test]
fn a_side_whose_last_unit_leaves_has_fled_or_by_a_rule_lost() {
    let run = "target = 'self', flee = true";
    attack(run).tells(1, &["Hero uses Hit. Hero flees.", "AFlees"]);
    attack(run).and("rules.fleeing = 'loss'").ends(1, "BWins");
    attack("target = 'foe', flee = true").ends(1, "BFlees");
    attack(&format!("{run}, hit_chance = 0.5"))
        .rolls([No(Hit, 0.5), Yes(Hit, 0.5)])
        .ends(2, "AFlees");
}

#[test]
fn a_unit_that_has_fled_is_gone_for_good_and_its_side_may_still_lose() {
    attack_among("hero, rat vs ogre", "target = 'self', flee = true")
        .and("actions.slay = { target = 'all_foes', damage = 5 }")
        .ogre("tactics = { use = 'slay' }")
        .tells(
            2,
            &[
                "Hero uses Hit. Hero flees.",
                "Ogre uses Slay. Rat takes 5 damage (5 HP left).",
                "Ogre uses Slay. Rat takes 5 damage. Rat falls.",
                "BWins",
            ],
        );
}

#[test]
fn enough_overkill_kills_at_once() {
    let first_line = |damage: u32| {
        let story = attack_among("hero vs ogre, post", &format!("damage = {damage}"));
        let story = story.hero("tactics = { use = 'hit', on = 'first' }");
        story.and("sides.b.dying = { dies_by_overkill = '50%' }").log(1).remove(0)
    };
    assert!(first_line(150).ends_with("Ogre dies."), "{}", first_line(150));
    assert!(!first_line(149).contains("dies"));
}
