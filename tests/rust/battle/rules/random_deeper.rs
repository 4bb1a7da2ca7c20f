//! Adds the deeper rules to a random scenario, and whatever else that leaves out.

use oddsmith_engine::battle::file::{Document, Path};

use super::grammar::{Grammar, Writer};

const GRAMMAR: Grammar = &[
    ("status", &["'s0'", "'s1'", "'s2'"]),
    ("type", &["'t0'", "'t1'"]),
    ("attack", &["'a0'", "'a1'", "'a2'"]),
    (
        "action",
        &[
            "<attack>", "<attack>", "'aid'", "'swap'", "'flurry'", "'quick'", "'trick'", "'parry'",
            "'tail'", "'echo'", "'raise'", "'run'",
        ],
    ),
    (
        "moment",
        &["'turn_end'", "'turn_start'", "'giver_turn_start'", "'giver_turn_end'", "'round_end'"],
    ),
    ("chance", &[", chance = 0.5", ", chance = 'hp_share'"]),
    ("of_type", &[", type = <type>"]),
    ("of_action", &[", action = <action>", ", action = 'spell'"]),
    (
        "test",
        &[
            "target.hp_share < 0.6",
            "hp < 30",
            "s0",
            "target.s1 || target.s2",
            "round_number % 2",
            "target.can_act",
            "!can_act",
            "turn.bonus_left",
            "turn.reactions_left + turn.legendary_left > 0",
            "taken.damage > 3",
            "taken.t0",
            "power > 12",
            "allies.standing > 2",
            "foes.standing < 1",
            "hp <= 0",
            "target.hp == 0",
            "foes.benched",
            "mp > 9",
            "target.position == 1",
            "!target.help_coming",
            "allies.highest_level > foes.highest_level",
            "max_hp > 60",
        ],
    ),
    (
        "hit_test",
        &[
            "<test>",
            "hit.damage > 5",
            "hit.margin < 0",
            "hit.margin > 9",
            "hit.critical",
            "hit.saved",
            "hit.t1",
        ],
    ),
    ("when", &[", when = '<test>'"]),
    ("hit_when", &[", when = '<hit_test>'"]),
    (
        "change",
        &[
            "add = 2",
            "add = -4",
            "add = '1d4'",
            "multiply = 0.5",
            "multiply = 0",
            "multiply = 1.5",
            "set = 'min(hit.damage, 7)'",
            "add = 1, multiply = 2, set = 'hit.damage - 1'",
        ],
    ),
    ("edge", &["advantage = true", "disadvantage = '<test>'"]),
    ("d20", &["'attack_roll'", "'attack_against'", "'save'", "['attack_roll', 'save']"]),
    (
        "amount",
        &[
            "'damage_dealt'",
            "'damage_taken'",
            "'damage_taken'",
            "'healing_given'",
            "'healing_taken'",
        ],
    ),
    (
        "modifier",
        &[
            "{ to = <amount>, <change><of_type?><of_action?><hit_when?> }",
            "{ to = <amount>, <change> }",
            "{ to = <d20>, <edge><of_action?><when?> }",
            "{ to = <d20>, add = '1d4'<of_type?> }",
            "{ to = ['attack_roll', 'attack_against'], crit_on = 12<when?> }",
            "{ to = 'targeting', multiply = <weight><when?> }",
            "{ to = 'ally_targeting', multiply = <weight><when?> }",
        ],
    ),
    ("weight", &["0", "3"]),
    ("forced_on", &["'foe'", "'ally'", "'either_side'", "'self'", "'chosen'"]),
    ("forced_use", &[", use = <action>"]),
    ("pool", &["8", "'2d6'", "{ amount = '20%'<of_type> }", "{ resource = 'mp'<of_type?> }"]),
    (
        "whose",
        &[
            ", whose = 'own'",
            ", whose = 'ally'",
            ", whose = 'other_ally'",
            ", whose = 'foe'",
            ", whose = 'other'",
        ],
    ),
    (
        "times",
        &[", times = 2, per = 'battle'", ", times = 1, per = 'round'", ", times = 1, per = 'turn'"],
    ),
    ("fallen", &[", while_fallen = true", ", while_fallen = false"]),
    (
        "time",
        &["'battle_start'", "'turn_start'", "'turn_end'", "'round_end'", "'round', every = 2"],
    ),
    (
        "blow",
        &[
            "'hit'",
            "'fall'",
            "'hp_below', share = 0.5",
            "'targeted'",
            "'failed_save'",
            "'before_dealing'",
            "'before_hit'",
            "'dealt'",
            "'damaged'",
            "'miss'",
            "'dodge'",
        ],
    ),
    ("involved", &[", on = 'attacker'", ", on = 'victim'", ", on = { lowest = 'hp' }"]),
    ("redirect", &["'self'", "'attacker'", "'none'"]),
    (
        "interrupt",
        &[
            "'before_dealing', <change>",
            "'before_hit', <change>",
            "'targeted', cancel = true",
            "'failed_save', cancel = true",
            "'before_dealing', cancel = true",
            "'before_hit', cancel = true",
            "'targeted', redirect = <redirect>",
            "'before_hit', redirect = <redirect>",
        ],
    ),
    (
        "trigger",
        &[
            "{ event = <time>, use = <action><whose?><when?><chance?><times?><fallen?> }",
            "{ event = <blow>, use = <action><whose?><involved?><hit_when?><of_type?><times?><fallen?> }",
            "{ event = <blow>, use = <action><whose?><of_action?><chance?> }",
            "{ event = <interrupt><forced_use?><whose?><hit_when?><chance?><times?> }",
        ],
    ),
    (
        "aim",
        &[
            ", on = 'random'",
            ", on = 'self'",
            ", on = 'highest_hp'",
            ", on = 'fallen'",
            ", on = 'most_effective'",
            ", on = 'best_matchup'",
            ", on = 'most_damage'",
        ],
    ),
    (
        "line",
        &[
            "{ use = <action><aim?><when?><chance?> }",
            "{ use = <action><when> }",
            "{ use = { a0 = 1, a1 = 2, flurry = 1, tail = 1 }, score = 'min(expected.damage, target.hp)'<when?> }",
            "{ use = { aid = 1, raise = 1 }, score = 'expected.healing - 1d6' }",
            "{ use = { a0 = 1, a2 = 1, aid = 1 }, score = 'rolled.damage + rolled.healing', <scoring> }",
            "<rated>, <rated>",
        ],
    ),
    ("scoring", &["noise = 2", "random_targets = 'best'", "random_targets = 'mean'"]),
    ("rated", &["{ use = <action>, rating = <rating><aim?><when?> }"]),
    ("rating", &["5", "4", "'3 + 2 * s0'"]),
    ("own_test", &["'level >= 2'", "'power > 6'", "'s0'", "'hp_share < 0.5'"]),
    ("rounding", &["'none'", "'down'", "'up'", "'nearest'", "'half_down'"]),
    ("left_out", &["left_out = { major = 'Flight', minor = [] }"]),
    (
        "end",
        &[
            "<moment>",
            "'damage'",
            "{ at = <moment><when?><chance?> }",
            "{ at = <moment>, save = { with = 'power', dc = 15, <edge> } }",
            "{ at = 'damage'<hit_when?>, save = { dc = 'max(10, hit.damage / 2)' } }",
        ],
    ),
    (
        "dying",
        &[
            "dying = {}",
            "dying = { dies_after = 0 }",
            "dying = { dies_after = 2, dies_by_overkill = 0.1 }",
            "dying = { roll = '1d20', dc = 10, stable_after = 2, dies_after = 3, fails_twice_on = 2, gets_up_on = 18 }",
        ],
    ),
    (
        "steps",
        &[
            "damage_steps = 'x = hit.saved ? floor(hit.damage / 2) : hit.damage; floor(x * hit.resistance) * hit.weakness'",
            "damage_steps = 'hit.damage * hit.crit_multiplier * hit.effectiveness + hit.t0 + max(0, hit.margin)'",
        ],
    ),
    ("model", &["'dice'", "'rising'", "'two_rolls'", "'deck'"]),
    (
        "luck",
        &[
            "<model>",
            "{ model = 'deck', cards = 20, start = 'random' }",
            "{ model = 'rising', event = 'miss', from_zero = false, start = 'fresh' }",
        ],
    ),
    ("side_aim", &["'random'", "'lowest_hp'", "'highest_hp'", "'lowest_hp_share'"]),
    ("side", &["'a'", "'b'"]),
];

const RULES: &[&str] = &[
    "ties = <side>",
    "ties = 'random'",
    "alternate = true",
    "first = <side>",
    "double_knockout = <side>",
    "double_knockout = 'draw'",
    "double_knockout = 'attacker'",
    "double_knockout = 'defender'",
    "fleeing = 'loss'",
    "fleeing = 'outcome'",
    "<steps>",
    "speed = 'speed + 1d3'",
    "crit_multiplier = 1.5, tags = 'song'",
    "rounding = <rounding>",
    "heal_rounding = <rounding>",
    "variance_roll = 'two_dice'",
    "variance_roll = 'even'",
    "finish_actions = true",
    "ended_stays_ended = true",
    "luck = { model = 'rising', cards = 20, event = 'hit', from_zero = false, start = 'random', hit = <luck>, critical = <luck>, status = <luck>, save = <luck>, revive = <luck> }",
];
const SIDE: &[&str] = &["<dying>", "name = 'Band', level = 2", "on = <side_aim>", "<left_out>"];
const ATTACK: &[&str] = &[
    "damage = { t0 = '1d6 + power', t1 = 3 }",
    "damage = '2d6', shared_roll = true",
    "<steps>",
    "recharge = '1d6 >= 5'",
    "cooldown = '1d3 - 1'",
    "when = 'hp_share > 0.5'",
    "when = '<test>'",
    "takes = 'action', takes_count = 2",
    "attack_roll = { bonus = '1d4', against = 11, crit_on = 18, <edge> }",
    "save = { dc = 11, damage = 'half', <edge> }",
    "add_status = <status>",
    "add_status = [{ status = <status>, duration = 2, on = 'target' }, { status = 's2', on = 'self' }]",
    "cure = { status = <status>, stacks = 1<chance?> }",
    "crit_chance = 0.3, crit_multiplier = 3, luck = <luck>",
    "target = 'random_foes', count = '1d3', repeats = true, row = 'any'",
    "speed = '1d3 - 2', <left_out>",
    "gain = { mp = 2 }",
    "restore = { hp = '1d3 * 4 - 8' }",
];
const TRAITS: &[&str] = &[
    "modifiers = [<modifier>, <modifier>]",
    "modifiers = <modifier>",
    "absorb = <pool>",
    "bars = <action>",
    "forced = { target = <forced_on><forced_use?>, chance = 0.4 }",
];
const STATUS: &[&str] = &[
    "ticks_at = <moment>, damage = 2<of_type?>",
    "ticks_at = <moment>, duration = 2",
    "ends = [<end>, <end>]",
    "ends_with = <status>",
    "stacking = 'add', max_stacks = 3",
    "stacking = 'compound'",
    "forced = { target = 'giver'<forced_use?> }",
    "lingers = true, duration = '1d3 - 1'",
    "restarts = true, <left_out>",
    "opposite = <status>",
    "unless = <own_test>",
    "multiply = { hp = 1.5, mp = 0.5 }",
    "change = { hp = -15, mp = 4 }",
    "triggers = <trigger>",
];
const UNIT: &[&str] = &[
    "triggers = [<trigger>, <trigger>, <trigger>]",
    "triggers = <trigger>",
    "tactics = [<line>, <line>, <line>]",
    "tactics = [<line>, { use = 'quick' }, { use = 'tail' }, { use = 'flurry'<when?> }]",
    "start = { hp = '10d10', mp = '2d8', statuses = <status> }",
    "name = 'Hero', level = 3",
    "power = 'floor(max_hp / 8)'",
];
const EVERY_UNIT: &[&str] = &[
    "start = { mp = 5, statuses = <status> }",
    "regen = { mp = 1 }",
    "triggers = <trigger>",
    "options = { modifiers = <modifier>, gain_when_hit = { mp = 1 } }",
];
const OPTIONS: &[&str] = &[
    "bonus_actions = 2, reactions = 2",
    "legendary_actions = 2, <left_out>",
    "<dying>",
    "equipment = 'ring', multiply = { power = 1.5 }",
    "limits = { power = { min = 2, max = 9, rounding = <rounding> }, hp = { max = 70 } }",
    "knows = { a0 = <own_test>, a1 = <own_test>, quick = <own_test> }",
    "gain_when_hit = { mp = 'min(hit.damage, 3)' }",
    "fresh = { mp = <own_test> }",
    "actions_per_turn = '1d3 - 1'",
];

/// What every scenario has, since the rest may name it.
const DEFINITIONS: [(&str, &str); 4] = [
    (
        "equipment.ring",
        "name = 'Ring', slot = 'hand', for = ['u0', 'u1', 'u2', 'u3'], \
         change = { power = 2 }, multiply = { speed = 2 }, <left_out>",
    ),
    ("statuses", "s2 = {}"),
    ("actions.a1", "tags = 'spell'"),
    (
        "actions",
        "flurry = { sequence = [<attack>, 'quick', <attack>, 'raise'] }, \
         quick = { takes = 'bonus', damage = '1d4', add_status = <status> }, \
         trick = { takes = 'free', target = 'random_allies', count = 2, add_status = <status> }, \
         parry = { takes = 'reaction', target = 'self' }, \
         tail = { takes = 'legendary', damage = 4, hit_chance = 0.5 }, \
         echo = { name = 'Thorns', damage = 'hit.damage / 2 + s0' }, \
         raise = { target = 'ally', revive = 9, revive_chance = 0.5, raises_dead = true, uses = 2 }, \
         run = { target = 'self', flee = true, hit_chance = 0.3 }",
    ),
];

/// `text` is one of [`super::random::scenario`]. Some seeds add so little that the fast path stays in use.
pub fn deepened(text: &str, seed: u64) -> String {
    let (mut document, mut writer) =
        (Document::read(text).expect("a scenario"), Writer::new(seed, GRAMMAR));
    let per_hundred = [2, 4, 10, 20, 35][seed as usize % 5];
    DEFINITIONS.iter().for_each(|(owner, keys)| writer.set(&mut document, owner, keys));
    for (owner, ids, menu) in [
        ("rules#", &[""][..], RULES),
        ("sides.#", &["a", "b"], SIDE),
        ("actions.a#", &["0", "1", "2"], ATTACK),
        ("statuses.s#", &["0", "1", "2"], &[STATUS, TRAITS].concat()),
        ("every_unit#", &[""], EVERY_UNIT),
        ("units.u#", &["0", "1", "2", "3"], UNIT),
        ("units.u#.options", &["0", "1", "2", "3"], &[OPTIONS, TRAITS].concat()),
    ] {
        for (id, keys) in ids.iter().flat_map(|id| menu.iter().map(move |keys| (id, keys))) {
            if writer.below(100) < per_hundred {
                writer.set(&mut document, &owner.replace('#', id), keys);
            }
        }
    }
    // Seven shares no factor with the periods of the other choices that the seed makes.
    if seed % 7 < 2 {
        writer.set(&mut document, "rules", "order = 'declared'");
        document.remove(&Path::of(&["rules", "swap_costs_turn"]));
    }
    document.to_string()
}
