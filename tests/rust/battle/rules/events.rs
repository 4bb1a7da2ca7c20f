//! The events whose triggers fire at once, and the keys that say which of them a trigger answers.

use super::*;

fn roars(trigger: &str) -> String {
    format!("triggers = {{ use = 'roar', event = {trigger} }}")
}

#[test]
fn triggers_fire_at_the_start_and_the_end_of_a_turn_even_a_lost_one() {
    attack("damage = 4").hero(&roars("'turn_start'")).uses(1, "Hero Roar, Hero Hit on Ogre");
    attack("damage = 4").hero(&roars("'turn_end'")).uses(1, "Hero Hit on Ogre, Hero Roar");
    for event in ["'turn_start'", "'turn_end'"] {
        attack("damage = 4")
            .hero(&roars(event))
            .hero("start.statuses = 'stun'")
            .and("statuses.stun.lose_turn = true")
            .uses(1, "Hero Roar");
    }
}

#[test]
fn the_battles_start_goes_in_listed_order_and_a_rounds_end_in_turn_order() {
    let both = |event| {
        attack("damage = 4").and("rules.first = 'b'").hero(&roars(event)).ogre(&roars(event))
    };
    both("'battle_start'").uses(2, "Hero Roar, Ogre Roar, Hero Hit on Ogre, Hero Hit on Ogre");
    both("'round_end'").uses(1, "Hero Hit on Ogre, Ogre Roar, Hero Roar");
}

#[test]
fn a_unit_that_is_fast_enough_strikes_again_at_the_rounds_end() {
    let follow_up =
        "triggers = { event = 'round_end', use = 'jab', when = 'speed >= target.speed + 4' }";
    attack("damage = 4")
        .hero("speed = 5")
        .ogre("speed = 1")
        .hero(follow_up)
        .ogre(follow_up)
        .deals(1, "Ogre 4, Ogre 1");
}

#[test]
fn each_event_of_a_hit_fires_at_its_step() {
    let watching = |events: &[&str]| {
        let triggers: Vec<_> = events
            .iter()
            .map(|event| format!("{{ event = '{event}', use = '{event}' }}"))
            .collect();
        format!("triggers = [{}]", triggers.join(", "))
    };
    let (of_hero, of_ogre) = (
        ["miss", "dealt", "before_dealing"],
        ["dodge", "damaged", "before_hit", "failed_save", "targeted"],
    );
    let actions = of_hero
        .iter()
        .chain(&of_ogre)
        .map(|event| format!("actions.{event} = {{ name = '{event}', target = 'self' }}\n"));
    attack("damage = 4, hit_chance = 0.5, save = { dc = 21 }")
        .and(&actions.collect::<String>())
        .hero(&watching(&of_hero))
        .ogre(&watching(&of_ogre))
        .rolls([Yes(Hit, 0.5), No(Hit, 0.5)])
        .uses(
            2,
            "Hero Hit on Ogre, Ogre targeted, Ogre failed_save, Hero before_dealing, Ogre before_hit, Hero dealt, Ogre damaged, \
             Hero Hit on Ogre, Ogre targeted, Hero miss, Ogre dodge",
        );
}

#[test]
fn only_hostile_actions_set_off_the_events_of_their_target() {
    for (event, rolls) in [
        ("'targeted'", "heal = 1"),
        ("'before_hit'", "damage = 1"),
        ("'failed_save'", "save = { dc = 21 }"),
        ("'dodge'", "hit_chance = 0"),
    ] {
        attack(&format!("target = 'self', {rolls}")).hero(&roars(event)).uses(1, "Hero Hit");
        attack(&format!("target = 'everyone', {rolls}"))
            .hero(&roars(event))
            .uses(1, "Hero Hit, Hero Roar");
    }
}

#[test]
fn a_status_damages_too_but_nothing_answers_0_damage_or_a_fall() {
    attack("damage = 0").ogre(&roars("'damaged'")).uses(1, "Hero Hit on Ogre");
    attack("damage = 100").ogre(&roars("'damaged'")).uses(1, "Hero Hit on Ogre");
    attack("add_status = 'burn'")
        .and("statuses.burn.damage = 1")
        .ogre(&roars("'damaged'"))
        .uses(1, "Hero Hit on Ogre, Ogre Roar");
}

#[test]
fn triggers_fire_between_hits_and_an_action_stops_if_they_fell_its_user() {
    let thorns = |hp: u32| {
        attack("damage = 4, hits = 3")
            .hero(&format!("start.hp = {hp}"))
            .ogre("triggers = { event = 'damaged', use = 'jab' }")
    };
    thorns(9).deals(1, "Ogre 4, Hero 1, Ogre 4, Hero 1, Ogre 4, Hero 1");
    thorns(2).deals(1, "Ogre 4, Hero 1, Ogre 4, Hero 1");
    for event in ["targeted", "failed_save", "before_hit"] {
        attack_among(
            "hero, rat vs ogre, post",
            "target = 'all_foes', damage = 4, hits = 2, save = { dc = 21 }",
        )
        .hero("start.hp = 1")
        .ogre(&format!("triggers = {{ event = '{event}', use = 'jab' }}"))
        .deals(1, "Hero 1");
    }
}

#[test]
fn an_action_that_is_stopped_summons_nobody() {
    attack_among("hero, rat vs ogre", "damage = 4, summon = 'post'")
        .and("sides.a.reserves = 'post'")
        .hero("start.hp = 1")
        .ogre("triggers = { event = 'targeted', use = 'jab' }")
        .ends(1, "Ogre reacts with Jab on Hero. Hero takes 1 damage. Hero falls.");
}

#[test]
fn a_statuses_triggers_are_its_bearers_while_it_lasts() {
    attack("damage = 4")
        .and("statuses.thorny = { duration = 1, triggers = { event = 'damaged', use = 'jab' } }")
        .ogre("start.statuses = 'thorny'")
        .deals(2, "Ogre 4, Hero 1, Ogre 4");
}

#[test]
fn a_trigger_may_watch_others() {
    // The hero hurts itself, the ogre and the post, in that order.
    for (whose, expected) in
        [("own", "2"), ("ally", "23"), ("other_ally", "3"), ("foe", "1"), ("other", "13")]
    {
        let echoes: Vec<_> = expected.chars().map(|digit| format!("Hero 0.{digit}")).collect();
        let log = attack_among("hero vs ogre, rat", "target = 'everyone', damage = 'target.max_hp == 50 ? 1 : target.max_hp == 100 ? 2 : 3'")
            .and("actions.echo.damage = 'hit.damage / 10'")
            .ogre(&format!("triggers = {{ event = 'damaged', whose = '{whose}', use = 'echo' }}"));
        log.has_sentences(1, &echoes.join(", "), |sentence| {
            Some(format!("Hero 0.{}", &sentence.strip_prefix("Hero takes 0.")?[..1]))
        });
    }
}

#[test]
fn a_trigger_may_answer_only_some_types_actions_or_tags() {
    for (filter, answer) in [
        ("type = 'fire'", ", Hero 1"),
        ("type = 'water'", ""),
        ("action = 'hit'", ", Hero 1"),
        ("action = 'spell'", ", Hero 1"),
        ("action = 'jab'", ""),
    ] {
        for event in ["damaged", "hit"] {
            attack("tags = 'spell', damage = { steel = 3, fire = 1 }")
                .ogre(&format!("triggers = {{ event = '{event}', use = 'jab', {filter} }}"))
                .deals(1, &format!("Ogre 4{answer}"));
        }
    }
}

#[test]
fn times_are_counted_within_the_battle_a_round_or_anyones_turn() {
    for (per, count) in [("battle", 1), ("round", 2), ("turn", 4)] {
        attack_among("hero, hero vs ogre", "damage = 4, hits = 2")
            .ogre(&roars(&format!("'damaged', times = 1, per = '{per}'")))
            .has_sentences(2, &vec!["Roar"; count].join(", "), |it| {
                it.strip_prefix("Ogre reacts with ").map(Into::into)
            });
    }
}

#[test]
fn a_trigger_may_fire_only_while_its_unit_is_fallen() {
    for event in ["'turn_start'", "'round_end'", "'round', every = 1"] {
        attack_among("hero vs ogre, post", "damage = 50, uses = 2")
            .hero("tactics = { use = 'hit', on = 'first' }")
            .and("actions.rise = { target = 'self', revive = 7 }")
            .ogre(&format!("triggers = {{ event = {event}, while_fallen = true, use = 'rise' }}"))
            .uses(3, "Hero Hit on Ogre, Hero Hit on Ogre, Ogre Rise");
    }
}

#[test]
fn a_trigger_aims_at_the_attacker_or_the_victim_whichever_it_can_reach() {
    let watching = |keys: &str| {
        attack_among("rat, hero vs post, ogre", "damage = 4")
            .hero("tactics = { use = 'hit', on = 'first' }")
            .and("actions.mend = { target = 'ally', heal = 1 }")
            .ogre(&format!("triggers = {{ event = 'damaged', whose = 'ally', {keys} }}"))
    };
    for on in ["", ", on = 'attacker'"] {
        watching(&format!("use = 'jab'{on}")).uses(1, "Hero Hit on Post, Ogre Jab on Hero");
    }
    for on in ["", ", on = 'victim'"] {
        watching(&format!("use = 'mend'{on}")).uses(1, "Hero Hit on Post, Ogre Mend on Post");
    }
    watching("use = 'jab', on = 'victim'").uses(1, "Hero Hit on Post");
}

#[test]
fn a_trigger_and_its_action_read_the_hit() {
    for event in ["damaged", "hit"] {
        for (name, value) in
            [("damage", 8), ("fire", 2), ("water", 0), ("critical", 1), ("saved", 1)]
        {
            attack("damage = { steel = 6, fire = 2 }, crit_chance = 1, save = { dc = 1 }")
                .and(&format!("actions.echo.damage = 'hit.{name}'"))
                .ogre(&format!(
                    "triggers = {{ event = '{event}', use = 'echo', when = 'hit.damage == 8' }}"
                ))
                .deals(1, &format!("Ogre 8, Hero {value}"));
        }
    }
    attack("damage = 4, attack_roll = { against = 11 }")
        .and("actions.echo.damage = '-hit.margin'")
        .ogre("triggers = { event = 'dodge', use = 'echo' }")
        .rolls([No(Hit, 0.5), Is(Hit, 4.0, [1.0, 10.0])])
        .deals(1, "Hero 7");
}

#[test]
fn a_trigger_on_a_fall_reads_the_statuses_that_the_unit_fell_with() {
    attack_among("hero vs ogre, post", "damage = 100, uses = 1")
        .hero("tactics = [{ use = 'hit', on = 'first' }]")
        .and("statuses.charged = {}\nactions.burst.damage = '1 + 8 * charged'")
        .ogre("start.statuses = 'charged'")
        .ogre("triggers = [{ event = 'fall', when = 'charged', use = 'burst' }, { event = 'round_end', while_fallen = true, use = 'burst' }]")
        .deals(1, "Ogre 100, Hero 9, Hero 1");
}

#[test]
fn each_trigger_fires_once_in_all_that_follows_from_one_hit() {
    let thorns = "triggers = { event = 'damaged', use = 'jab' }";
    attack("damage = 4, hits = 2")
        .hero(thorns)
        .ogre(thorns)
        .deals(1, "Ogre 4, Hero 1, Ogre 1, Ogre 4, Hero 1, Ogre 1");
    attack("damage = 4")
        .hero("triggers = { event = 'dealt', use = 'jab' }")
        .deals(1, "Ogre 4, Ogre 1");
}

#[test]
fn triggers_that_fire_at_once_and_those_that_wait_do_not_feed_each_other_for_ever() {
    let both = "triggers = [{ event = 'damaged', use = 'jab' }, { event = 'hit', use = 'jab' }]";
    assert!(attack("damage = 4").hero(both).ogre(both).log(1).len() < 12);
}

#[test]
fn triggers_may_be_nested_64_deep_and_no_deeper() {
    // These triggers answer any hit on the ogre, and so each other's.
    let nested = |first: usize| {
        let triggers =
            |count| vec!["{ event = 'damaged', whose = 'foe', use = 'tap' }"; count].join(", ");
        attack_among("hero, one, two, three vs ogre", "damage = 1")
            .and("actions.tap.damage = 0.5")
            .and(
                &[("one", first), ("two", 32), ("three", 31)]
                    .map(|(id, count)| {
                        format!(
                            "units.{id} = {{ hp = 1, actions = [], triggers = [{}] }}",
                            triggers(count)
                        )
                    })
                    .join("\n"),
            )
            .log(1)
    };
    assert_eq!(nested(1).iter().filter(|line| line.contains("reacts")).count(), 64);
    assert_eq!(nested(2).last().unwrap(), "Stopped");
}
