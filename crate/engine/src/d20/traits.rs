//! The traits that are known by their names: what each adds to a unit, or else how much it matters that it is not played.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::monster::Weight;

pub struct KnownTrait {
    pub id: &'static str,
    /// A pattern for its whole name, in lower case.
    pub name: &'static str,
    /// A pattern that its usage and text must have. `$1` and `$2` in `adds` stand for what this captures.
    pub text: &'static str,
    pub adds: &'static [(Place, &'static str)],
}

/// The part of a unit's definition that a trait adds to.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Stat,
    Modifier,
    Trigger,
    Tactic,
}

use Place::*;

const fn known(
    id: &'static str,
    name: &'static str,
    text: &'static str,
    adds: &'static [(Place, &'static str)],
) -> KnownTrait {
    KnownTrait { id, name, text, adds }
}

const REGAINS: (Place, &str) = (Stat, "regeneration = $1");

/// The first that fits is taken.
#[rustfmt::skip]
pub const TRAITS: &[KnownTrait] = &[
    known("magic_resistance", "magic resistance|duergar resilience|gnome cunning", "advantage", &[
        (Modifier, r#"{ to = "save", action = ["spell", "cantrip"], advantage = true }"#),
    ]),
    known("legendary_resistance", "legendary resistance", r"(\d{1,2})/day", &[
        (Trigger, r#"{ event = "failed_save", action = ["disabling", "spell"], cancel = true, times = $1 }"#),
    ]),
    known("pack_tactics", "pack tactics", "advantage", &[
        (Modifier, r#"{ to = "attack_roll", advantage = "allies.standing > 1" }"#),
    ]),
    known("regeneration_unless_either", "regeneration", r"regains (\d{1,4}) .* takes (acid|fire|cold|radiant|necrotic|lightning) or (acid|fire|cold|radiant|necrotic|lightning) damage", &[
        REGAINS,
        (Trigger, r#"{ event = "turn_start", use = "regenerate", when = "!taken.$2 && !taken.$3" }"#),
    ]),
    known("regeneration_unless", "regeneration", r"regains (\d{1,4}) .* takes (acid|fire|cold|radiant|necrotic|lightning) damage", &[
        REGAINS,
        (Trigger, r#"{ event = "turn_start", use = "regenerate", when = "!taken.$2" }"#),
    ]),
    known("regeneration", "regeneration", r"regains (\d{1,4}) ", &[
        REGAINS,
        (Trigger, r#"{ event = "turn_start", use = "regenerate" }"#),
    ]),
    known("undead_fortitude", "undead fortitude", "constitution", &[
        (Trigger, r#"{ event = "before_hit", when = "hit.damage >= hp && !hit.critical && !hit.radiant && hit.damage < 16 + con_save", chance = "(16 + con_save - hit.damage) / 20", set = "hp - 1" }"#),
    ]),
    known("relentless", "relentless", r"takes (\d{1,3}) damage or less", &[
        (Trigger, r#"{ event = "before_hit", when = "hit.damage >= hp && hit.damage <= $1", set = "hp - 1", times = 1 }"#),
    ]),
    known("magic_weapons", "(magic|angelic|hellish) weapons", "magical", &[(Stat, "magic_weapon = 1")]),
    known("included", "brute|heated weapons", "included in the attack", &[]),
    known("beside_an_ally", "sneak attack|martial advantage", r"extra \d+ \((\d{1,2}d\d{1,2})\)", &[
        (Trigger, r#"{ event = "before_dealing", action = "weapon", when = "allies.standing > 1 || !target.can_act", add = "$1", times = 1, per = "turn" }"#),
    ]),
    known("blood_frenzy", "blood frenzy", "advantage", &[
        (Modifier, r#"{ to = "attack_roll", action = "melee", advantage = "target.hp_share < 1" }"#),
    ]),
    known("bloodied_fury", "bloodied (fury|frenzy)", "advantage", &[
        (Modifier, r#"{ to = "attack_roll", advantage = "hp_share <= 0.5" }"#),
    ]),
    known("reckless", "reckless", "advantage", &[
        (Trigger, r#"{ event = "turn_start", use = "reckless_attack" }"#),
    ]),
    known("evasion", "evasion", "dexterity", &[
        (Modifier, r#"{ to = "damage_taken", action = "dex_save", multiply = "hit.saved ? 0 : 0.5" }"#),
    ]),
    known("parry", "parry", r"adds (\d{1,2}) to its ac", &[
        (Trigger, r#"{ event = "before_hit", action = "melee", when = "hit.margin < $1 && !hit.critical", use = "parry", cancel = true }"#),
    ]),
    known("swarm", "swarm", "can't regain hit points", &[(Modifier, r#"{ to = "healing_taken", multiply = 0 }"#)]),
    known("invisible", "invisibility", r"^ ?the [\w ]+ (?:is invisible|has the invisible condition)\.?$", &[
        (Modifier, r#"{ to = "attack_roll", advantage = true }"#),
        (Modifier, r#"{ to = "attack_against", disadvantage = true }"#),
    ]),
    known("leadership", "leadership", "d4", &[(Tactic, r#"{ use = "leadership", when = "allies.standing > 2" }"#)]),
];

/// How much it matters that a trait of this name is not played, if the name is a known one.
pub fn weight_by_name(name: &str) -> Option<Weight> {
    let matters = pattern!(
        r"^(sunlight \w+|light sensitivity|nimble escape|cunning action|shadow stealth|flyby|ambusher|assassinate|",
        r"incorporeal movement|ethereal jaunt|etherealness|invisibility|invisible passage|\w+ absorption|misty escape|",
        r"corrode metal|rust metal|aversion (of|to) fire|multiple heads|limited magic immunity|reflective carapace|",
        r"damage transfer|berserk|ooze cube|transparent|split|grappler|adhesive|bound|darkness aura|phantasms|reactive|shield)$"
    );
    let is_minor = pattern!(
        r"^(keen .*|.*amphibious.*|.*breathing|hold breath|false appearance|spider climb|ice walk|web \w+|\w+ sight|",
        r"echolocation|blind senses|.*camouflage|.*illumination|.*telepath.*|amorphous|(standing|running) leap|immutable form|",
        r"siege monster|.*rejuvenation|\w+ restoration|shapechanger|change shape|shape-shift|mimicry|sure-footed|",
        r"earth glide|tunneler|(air|water) form|inscrutable|shielded mind|divine awareness|elemental demise|wakeful|",
        r"antimagic susceptibility|vampire weakness(es)?|water susceptibility|freeze|aggressive|beast of burden|",
        r"speak with .*|tree stride|labyrinthine recall|faultless tracker|\w+ (scent|sense)|sense magic|ephemeral|",
        r"brave|steadfast|dark devotion|fey ancestry|two[- ]head\w+|turn (defiance|resistance)|reactive heads|",
        r"freedom of movement|tail spike regrowth|night hag items|confer fire resistance|mucous cloud|barbed hide|",
        r"aberrant ground|grasping tendrils|spell storing|detect|move|teleport|ethereal stride|illusory appearance|",
        r"read thoughts|heart sight|ink cloud|nightmare haunting|create specter|rock catching|shriek|reel)$"
    );
    match name {
        _ if matters.is_match(name) => Some(Weight::Matters),
        _ => is_minor.is_match(name).then_some(Weight::Minor),
    }
}

/// For each of [`TRAITS`], the patterns for its name and for its text.
pub fn patterns() -> &'static [[Regex; 2]] {
    static PATTERNS: LazyLock<Vec<[Regex; 2]>> = LazyLock::new(|| {
        let compile = |text: &str| Regex::new(text).expect("a pattern in the source is valid");
        TRAITS.iter().map(|it| [compile(&format!("^({})$", it.name)), compile(it.text)]).collect()
    });
    &PATTERNS
}
