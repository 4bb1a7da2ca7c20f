//! The formulas for whether a hit lands, and for how much it does.

use oddsmith_base::number::plain;

use super::toml::{bracketed, joined, product};
use crate::rpg_maker::game::Game;
use crate::rpg_maker::project::{DamageType, HitType, Skill};
use crate::rpg_maker::traits::Stat;

/// The element of an actor's bare hands.
const BARE_HANDS: usize = 1;

/// What the luck of both battlers multiplies the chance of a state or a debuff by.
pub fn luck(game: &Game) -> String {
    format!(
        "max(0, 1 + ({} - {}) / 1000)",
        game.amount("a", Stat::LUK),
        game.amount("b", Stat::LUK)
    )
}

pub fn guard_divisor(game: &Game, who: &str) -> String {
    bracketed(&product([Some("2".into()), game.read(who, Stat::GRD)]))
}

/// The target's highest rate among the user's attack elements, or 1 if it has none. `None` if that is always 1.
pub fn attack_element_rate(game: &Game) -> Option<String> {
    let is_bare =
        format!("{} && !{}", game.amount("a", Stat::IsActor), game.amount("a", Stat::Weapons));
    let of_traits = game
        .stats
        .iter()
        .filter_map(|it| if let Stat::AttackElement(element) = *it { Some(element) } else { None });
    let elements = std::collections::BTreeSet::from_iter(of_traits.chain([BARE_HANDS]));
    elements.iter().find(|&&element| game.stats.contains(&Stat::ElementRate(element)))?;
    let rate = |&element: &usize| {
        let tests = game.read("a", Stat::AttackElement(element)).into_iter();
        let has_it = joined(tests.chain((element == BARE_HANDS).then(|| is_bare.clone())), "||");
        format!(
            "{} ? {} : -1",
            has_it.unwrap_or_default(),
            game.amount("b", Stat::ElementRate(element))
        )
    };
    let rates = Vec::from_iter(elements.iter().map(rate)).join(", ");
    Some(format!("best = max({rates}); best < 0 ? 1 : best"))
}

/// `None` if it always lands.
pub fn hit_chance(game: &Game, skill: &Skill) -> Option<String> {
    let success = Some(plain(skill.success / 100.0));
    let evades = |stat| game.read("b", stat).map(|rate| format!("clamp(1 - {rate}, 0, 1)"));
    let chance = match skill.hit_type {
        HitType::Certain => product([success]),
        HitType::Magical => product([success, evades(Stat::MEV)]),
        HitType::Physical => {
            let connects = format!("min(1, {})", product([success, game.read("a", Stat::HIT)]));
            product([Some(connects), evades(Stat::EVA)])
        }
    };
    Some(chance).filter(|chance| chance != "1")
}

pub fn critical_chance(game: &Game, skill: &Skill) -> Option<String> {
    let chance = game.read("a", Stat::CRI).filter(|_| skill.may_be_critical)?;
    Some(product([Some(chance), game.read("b", Stat::CEV).map(|rate| format!("1 - {rate}"))]))
}

fn is_recovery(skill: &Skill) -> bool {
    matches!(skill.damage_type, DamageType::HpRecovery | DamageType::MpRecovery)
}

/// The skill's formula times the target's rates, apart from that for attack elements.
pub fn with_rates(game: &Game, skill: &Skill, formula: &str) -> String {
    let by_hit_type = match skill.hit_type {
        HitType::Physical => game.read("b", Stat::PDR),
        HitType::Magical => game.read("b", Stat::MDR),
        HitType::Certain => None,
    };
    let element = skill.element.and_then(|element| game.read("b", Stat::ElementRate(element)));
    product([
        Some(formula.into()),
        element,
        by_hit_type,
        game.read("b", Stat::REC).filter(|_| is_recovery(skill)),
    ])
}

/// All the steps from the skill's formula to a whole amount. The rules take these steps only for HP, and only for a
/// target that stands.
pub fn in_full(game: &Game, skill: &Skill, formula: &str) -> String {
    let element = attack_element_rate(game).filter(|_| skill.element.is_none());
    let critical =
        critical_chance(game, skill).map(|chance| format!("random() < {chance} ? 3 : 1"));
    let amount = product([
        Some(format!("max(0, {})", bracketed_steps(&with_rates(game, skill, formula)))),
        element,
        critical,
    ]);
    let (steps, varied) = match skill.variance {
        0.0 => (String::new(), amount),
        variance => (
            format!("amount = {amount}; spread = floor(amount * {}); ", plain(variance / 100.0)),
            "amount + between(0, spread) + between(0, spread) - spread".into(),
        ),
    };
    match game.read("b", Stat::GUARDING) {
        _ if is_recovery(skill) => format!("{steps}ceil({varied} - 0.5)"),
        Some(guards) => format!(
            "{steps}round(({varied}) / ({guards} && b.can_act ? {} : 1))",
            guard_divisor(game, "b")
        ),
        None => format!("{steps}round({varied})"),
    }
}

/// A formula of several steps needs brackets to be a function's argument.
pub fn bracketed_steps(formula: &str) -> String {
    if formula.contains([';', '{']) { bracketed(formula) } else { formula.into() }
}
