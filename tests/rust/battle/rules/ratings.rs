//! Lines that are drawn by their ratings, scores that roll, and the weights of allies as targets.

use super::*;

fn choosing(sides: &str, tactics: &str) -> Story {
    attack_among(sides, "damage = '1d6'").hero(&format!("tactics = [{tactics}]"))
}

#[test]
fn the_best_rating_has_weight_3_and_one_that_is_3_lower_has_none() {
    let lines =
        "{ use = 'jab', rating = 5 }, { use = 'roar', rating = 4 }, { use = 'hit', rating = 2 }";
    choosing("hero vs ogre", lines)
        .rolls([Yes(Tactic, 0.4), No(Tactic, 0.4)])
        .uses(2, "Hero Roar, Hero Jab on Ogre");
}

#[test]
fn a_rated_line_that_cannot_be_used_does_not_set_the_best_rating() {
    let lines =
        "{ use = 'roar', rating = 9, when = 'round_number == 2' }, { use = 'jab', rating = 1 }";
    choosing("hero vs ogre", lines).uses(3, "Hero Jab on Ogre, Hero Roar, Hero Jab on Ogre");
}

#[test]
fn a_line_without_a_rating_parts_the_rated_lines_around_it() {
    let lines = "{ use = 'jab', rating = 1, when = 'round_number == 1' }, \
        { use = 'jab', when = 'round_number == 2' }, { use = 'roar', rating = 9 }";
    choosing("hero vs ogre", lines).uses(3, "Hero Jab on Ogre, Hero Jab on Ogre, Hero Roar");
}

#[test]
fn a_score_may_roll_the_damage_which_is_then_rolled_again() {
    let d6 = |stake, result| Is(stake, result, [1.0, 6.0]);
    choosing("hero vs ogre", "{ use = { jab = 3, hit = 1 }, score = 'rolled.damage' }")
        .rolls([d6(Tactic, 2.0), d6(Tactic, 4.0), d6(Damage, 6.0)])
        .deals(2, "Ogre 1, Ogre 6");
}

#[test]
fn rolled_healing_counts_up_to_what_the_target_lacks() {
    let story = |hp: u32| {
        attack("target = 'self', heal = 30").hero(&format!("start.hp = {hp}")).hero(
            "tactics = { use = { jab = 5, hit = 1 }, score = 'rolled.damage + rolled.healing' }",
        )
    };
    story(46).uses(1, "Hero Jab on Ogre");
    story(44).uses(1, "Hero Hit");
}

#[test]
fn noise_is_added_to_each_score_above_0() {
    let noise = |result| Is(Tactic, result, [0.0, 2.0]);
    choosing("hero vs ogre", "{ use = { jab = 2, roar = 1, hit = 0 }, score = 1, noise = 2 }")
        .rolls([noise(0.5), noise(1.4), noise(0.5), noise(1.6)])
        .uses(2, "Hero Jab on Ogre, Hero Roar");
}

#[test]
fn an_action_on_random_targets_scores_each_hit_or_its_best_target_alone() {
    let story = |way: &str| {
        attack("target = 'random_foes', count = 3, repeats = true, damage = 1").hero(&format!(
            "tactics = {{ use = {{ jab = 2, hit = 1 }}, score = 'expected.damage', random_targets = '{way}' }}"
        ))
    };
    story("mean").deals(1, "Ogre 1, Ogre 1, Ogre 1");
    story("best").deals(1, "Ogre 1");
}

#[test]
fn allies_pick_by_a_weight_of_their_own() {
    let story = |to: &str| {
        attack_among("hero, ogre, rat vs post", "target = 'other_ally'")
            .ogre(&format!("options.modifiers = {{ to = '{to}', multiply = 0 }}"))
    };
    story("ally_targeting").uses(1, "Hero Hit on Rat");
    story("targeting").rolls([Nth(Target, 0, 2)]).uses(1, "Hero Hit on Ogre");
}
