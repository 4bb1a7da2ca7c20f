//! What a unit could do now, and what each choice promises, in words.

use oddsmith_base::number::{percent, rounded};
use oddsmith_battle::scenario::{Whom, each};
use oddsmith_battle::stepper::{ActionPreview, DynBattle, MidTurn};

use super::details::details;
use crate::battle::words::listed;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Offer {
    pub name: String,
    pub details: String,
    /// Empty if it cannot be used now.
    pub targets: Vec<Aimed>,
    /// The action can only target its user, so there is no target to choose.
    pub is_direct: bool,
}

/// One target of an offer. An action with several targets has the same `pick` for each.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Aimed {
    pub pick: usize,
    pub unit: usize,
    pub promise: String,
}

pub(super) fn span([low, high]: [f64; 2]) -> String {
    let [low, high] = [low, high].map(|end| rounded(end, 3));
    if low == high { low } else { format!("{low} to {high}") }
}

pub(super) fn chance(share: f64) -> String {
    percent((share * 1e3).round() / 1e3)
}

fn in_words(promise: ActionPreview, after_save: f64) -> String {
    if promise.effectiveness == 0.0 {
        return "immune".into();
    }
    let hits = if promise.hits == [1.0; 2] {
        String::new()
    } else {
        format!(", {} times", span(promise.hits))
    };
    let left =
        if after_save > 0.0 { format!(" and take {}", chance(after_save)) } else { String::new() };
    let words = [
        (promise.effectiveness != 1.0 && promise.damage.is_some())
            .then(|| format!("×{}", rounded(promise.effectiveness, 3))),
        promise.damage.map(|damage| format!("{} damage{hits}", span(damage))),
        promise.healing.map(|healing| format!("heals {}", span(healing))),
        (promise.damage.is_some() || promise.hit_chance < 1.0)
            .then(|| format!("{} to hit", chance(promise.hit_chance))),
        promise.save.map(|save| format!("{} to save{left}", chance(save))),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// Describes which foes on the field a benched unit is strong against or weak to.
fn match_ups(battle: &DynBattle, unit: usize) -> String {
    let scenario = &battle.rules.scenario;
    let foes = scenario.reach(unit, Whom::Foes) & battle.state.standing;
    let those = |words: &str, way: f64| {
        let foes = each(foes).filter(|&foe| way * scenario.matchup(unit, foe) > 0.0);
        let names = listed(foes.map(|foe| scenario.fighters[foe].title.name.clone()));
        (!names.is_empty()).then(|| format!("{words} {names}"))
    };
    [those("strong against", 1.0), those("weak to", -1.0)]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" · ")
}

/// Attacks come first, and resting, swapping and waiting last.
pub(super) fn offers(battle: &mut DynBattle, unit: usize) -> Vec<Offer> {
    let (rules, plays) = (battle.rules, battle.plays(unit));
    let mut offers = Vec::new();
    for (at, option) in battle.hand(unit).into_iter().enumerate() {
        let (skill, reach) = (&*option.skill, battle.reach_of(unit, option));
        let (action, swaps) = (&rules.scenario.actions[skill.index], skill.whom == Whom::Bench);
        // Of a sequence, the target that is chosen now gets the first action.
        let first =
            option.sequence.first().map_or(skill, |&first| &rules.kits[unit].moves[first].skill);
        let aimed = |target: usize| {
            let pick = plays
                .iter()
                .position(|play| [Some((at, Some(target))), Some((at, None))].contains(play))?;
            let promise = if swaps {
                match_ups(battle, target)
            } else {
                in_words(
                    battle.preview(first, unit, target),
                    rules.scenario.actions[first.index].after_save,
                )
            };
            Some(Aimed { pick, unit: target, promise })
        };
        let targets: Vec<Aimed> = each(reach).filter_map(aimed).collect();
        let is_direct =
            action.whom == Whom::Own && targets.iter().all(|aimed| aimed.promise.is_empty());
        let details = details(battle, unit, skill, each(reach).next());
        let place = (
            swaps,
            rules.scenario.rules.rest == Some(skill.index),
            action.damage.is_empty() && !action.is_attack(),
        );
        offers
            .push((place, Offer { name: action.title.name.clone(), details, targets, is_direct }));
    }
    offers.sort_by_key(|offer| offer.0);
    let wait = Aimed { pick: plays.len() - 1, unit, promise: String::new() };
    let (name, details) = match battle.mid_turn() {
        Some(MidTurn::Sequence) => ("Stop attacking", "skips the rest of the sequence"),
        Some(MidTurn::Parts) => ("End the turn", "does nothing more"),
        None => ("Wait", "does nothing"),
    };
    let wait =
        Offer { name: name.into(), details: details.into(), targets: vec![wait], is_direct: true };
    offers.into_iter().map(|offer| offer.1).chain([wait]).collect()
}
