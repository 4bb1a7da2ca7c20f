//! What the checker refuses among the deeper rules, and the keys that it says do nothing.

use oddsmith_engine::battle::load::load;

const FIGHT: &str = r#"
    sides = { a = { units = "hero" }, b = { units = "ogre" } }
    types = { fire = {}, ice = {} }
    actions.cut = { damage = 4, tags = "blade", add_status = "weak" }
    actions.both = { sequence = ["cut", "cut"] }
    actions.swap = { target = "bench" }
    statuses.weak = {}
    units.hero = { hp = 50, mp = 5, tactics = [{ use = "both", when = "mp" }] }
    units.ogre = { hp = 90, actions = "cut" }
"#;

/// Each row has a change, what follows its path in the place of the problem, and a part of the message.
fn each_is_told(rows: &[(&str, &str, &str)], is_refused: bool) {
    for (change, within, words) in rows {
        let problems: Vec<_> = match load(FIGHT, &[change.to_string()]) {
            Ok(loaded) if !is_refused => loaded.warnings,
            Err(problems) if is_refused => problems.iter().cloned().collect(),
            other => panic!("{change}: {:?}", other.err()),
        };
        let place = format!("{}{within}", change.split('=').next().expect("a path"));
        assert!(
            problems.len() == 1
                && problems[0].place == place
                && problems[0].message.contains(words),
            "{change}: {problems:?}"
        );
    }
}

#[test]
fn a_bad_action_is_refused() {
    each_is_told(
        &[
            ("actions.cut.damage={}", "", "Name a type"),
            ("actions.cut.damage={ fier = 1 }", ".fier", "Did you mean “fire”?"),
            (
                "actions.cut={ damage = 'target.hp', shared_roll = true }",
                ".damage",
                "A shared roll",
            ),
            ("actions.cut.takes=bonsu", "", "bonus"),
            ("actions.cut.takes_count=0", "", "1"),
            ("actions.both.sequence=[]", "", "List the actions"),
            ("actions.both.sequence=['cut', 'both']", "[1]", "another sequence"),
            ("actions.both.sequence=['swap']", "[0]", "a swap"),
            ("actions.both.sequence='both'", "", "another sequence"),
            ("actions.both.damage=1", "", "only uses other actions"),
            ("actions.cut.cure={ stacks = 1 }", ".status", "missing"),
        ],
        true,
    );
}

#[test]
fn a_bad_modifier_pool_or_forced_choice_is_refused() {
    each_is_told(
        &[
            ("statuses.weak.modifiers={ add = 1 }", ".to", "missing"),
            (
                "statuses.weak.modifiers={ to = 'save', multiply = 2 }",
                ".multiply",
                "A d20 takes only",
            ),
            (
                "statuses.weak.modifiers={ to = 'damage_taken', advantage = true }",
                ".advantage",
                "Only a d20",
            ),
            (
                "statuses.weak.modifiers={ to = 'damage_taken', add = '50%' }",
                ".add",
                "use multiply",
            ),
            (
                "statuses.weak.modifiers={ to = 'damage_taken', multiply = '1d4' }",
                ".multiply",
                "may not roll",
            ),
            ("statuses.weak.modifiers={ to = 'targeting', add = '1d4' }", ".add", "may not roll"),
            (
                "statuses.weak.modifiers={ to = 'damage_taken', add = 1, type = [] }",
                ".type",
                "empty list",
            ),
            ("statuses.weak.modifiers={ to = 'damage_taken', add = 'mp' }", ".add", "Ogre lacks"),
            ("statuses.weak.bars=blaed", "", "Did you mean “blade”?"),
            (
                "statuses.weak.absorb={ amount = 1, resource = 'mp' }",
                "",
                "either amount or resource",
            ),
            ("statuses.weak.absorb={ resource = 'hp' }", ".resource", "another resource"),
            ("units.ogre.options.absorb={ resource = 'mp' }", "", "Ogre lacks"),
            (
                "units.ogre.options.forced={ target = 'giver' }",
                ".target",
                "Only a status has a giver",
            ),
            ("statuses.weak.ticks_at=damage", "", "turn_end"),
            ("statuses.weak.ends={ chance = 0.5 }", ".at", "missing"),
            ("sides.a.dying={ roll = '1d20' }", ".dc", "missing"),
        ],
        true,
    );
}

#[test]
fn a_trigger_is_refused_what_its_event_does_not_allow() {
    each_is_told(
        &[
            (
                "units.ogre.triggers={ event = 'damaged', add = 1 }",
                ".add",
                "before_dealing, before_hit",
            ),
            ("units.ogre.triggers={ event = 'miss', cancel = true }", ".cancel", "targeted"),
            (
                "units.ogre.triggers={ event = 'before_dealing', redirect = 'self' }",
                ".redirect",
                "targeted, before_hit",
            ),
            ("units.ogre.triggers={ event = 'dealt' }", ".use", "missing"),
            (
                "units.ogre.triggers={ event = 'turn_end', use = 'cut', on = 'attacker' }",
                ".on",
                "has an attacker",
            ),
            ("units.hero.tactics[0].on=victim", "", "Only a trigger"),
        ],
        true,
    );
}

#[test]
fn a_name_is_refused_where_it_has_no_meaning() {
    each_is_told(
        &[
            ("units.hero.tactics[0].when=hit.damage", "", "there is no hit"),
            (
                "units.ogre.triggers={ event = 'turn_end', use = 'cut', when = 'hit.damage' }",
                ".when",
                "there is no hit",
            ),
            (
                "statuses.weak.ends={ at = 'turn_end', when = 'hit.damage' }",
                ".when",
                "there is no hit",
            ),
            (
                "statuses.weak.modifiers={ to = 'save', add = 'hit.margin' }",
                ".add",
                "there is no hit",
            ),
            (
                "statuses.weak.modifiers={ to = 'damage_taken', set = 'hit.weakness' }",
                ".set",
                "only damage_steps",
            ),
            ("units.hero.tactics[0].when=expected.damage", "", "only a line's score"),
            ("units.hero.tactics[0].when=taken.fier", "", "Did you mean “fire”?"),
            ("units.hero.options.reactions=round_number", "", "before the battle"),
        ],
        true,
    );
}

#[test]
fn a_key_that_does_nothing_gets_a_warning() {
    each_is_told(
        &[
            ("rules.ties=a", "", "an order by speed"),
            ("actions.cut.raises_dead=true", "", "without revive"),
            ("statuses.weak.type=fire", "", "without damage"),
            ("statuses.weak.ticks_at=round_end", "", "use ends"),
            ("statuses.weak.modifiers={ to = 'save' }", "", "changes nothing"),
            ("statuses.weak.forced={ chance = 0.5 }", "", "forces nothing"),
            ("sides.a.dying={ stable_after = 3 }", ".stable_after", "without a roll"),
            (
                "units.ogre.triggers={ event = 'hit', use = 'cut', per = 'turn' }",
                ".per",
                "without times",
            ),
            (
                "units.ogre.triggers={ event = 'turn_end', use = 'cut', type = 'fire' }",
                ".type",
                "has a hit",
            ),
        ],
        false,
    );
}

#[test]
fn bad_equipment_limits_ratings_and_gains_are_refused() {
    each_is_told(
        &[
            (
                "rules={ order = 'declared', speed = 1, swap_costs_turn = false }",
                ".swap_costs_turn",
                "declared nothing",
            ),
            ("rules.heal_rounding=half_dwon", "", "half_down"),
            ("rules.variance_roll=two_dies", "", "two_dice"),
            ("every_unit.level=3", "", "belongs to one unit"),
            ("every_unit.tactics={ use = 'cut' }", "", "belongs to one unit"),
            ("equipment={ ring = { change = { hp = '10%' } } }", ".ring.change.hp", "use multiply"),
            ("equipment={ ring = { for = 'heor' } }", ".ring.for", "Did you mean “hero”?"),
            ("units.hero.options.equipment=ring", "", "equipment"),
            ("units.hero.options.multiply={ mp = -1 }", ".mp", "0"),
            ("units.hero.options.limits={ mp = { min = 3, max = 2 } }", ".mp.min", "above max"),
            (
                "units.ogre={ hp = 9, might = '1d6', options = { limits = { might = { max = 3 } } } }",
                ".might",
                "cannot have limits",
            ),
            ("units.hero.options.knows={ cutt = true }", ".cutt", "Did you mean “cut”?"),
            ("units.hero.options.gain_when_hit={ hp = 1 }", ".hp", "other than HP"),
            ("units.hero.options.fresh={ hp = true }", ".hp", "other than HP"),
            ("actions.cut.gain={ hp = 1 }", ".hp", "lifesteal"),
            (
                "units.ogre.tactics=[{ use = 'cut', rating = 5, chance = 0.5 }]",
                "[0].chance",
                "A rated line",
            ),
            (
                "units.ogre.tactics=[{ use = 'cut', rating = 5, score = 1 }]",
                "[0].score",
                "A rated line",
            ),
            (
                "units.ogre.tactics=[{ use = { cut = 1, both = 1 }, rating = 5 }]",
                "[0].use",
                "A rated line",
            ),
            ("units.hero.tactics[0].when=rolled.damage", "", "only a line's score"),
            ("statuses.weak.duration=0", "", "1"),
            ("statuses.weak.opposite=waek", "", "Did you mean “weak”?"),
        ],
        true,
    );
}

#[test]
fn a_speed_or_a_way_of_scoring_that_does_nothing_gets_a_warning() {
    each_is_told(
        &[
            ("actions.cut.speed=2", "", "declared"),
            ("units.hero.tactics[0].noise=1", "", "a score"),
            ("units.hero.tactics[0].random_targets=best", "", "a score"),
        ],
        false,
    );
}
