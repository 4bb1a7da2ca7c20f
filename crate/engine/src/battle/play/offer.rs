//! What a unit could do now, and what each choice promises, in words.

use oddsmith_base::number::{percent, rounded};
use oddsmith_battle::compile::{Skill, Table};
use oddsmith_battle::scenario::{HP, Row, Scenario, Spread, Status, Term, Who, Whom, each};
use oddsmith_battle::stepper::{ActionPreview, DynBattle};

use crate::battle::words::{listed, stat_name};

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

fn span([low, high]: [f64; 2]) -> String {
    let [low, high] = [low, high].map(|end| rounded(end, 3));
    if low == high { low } else { format!("{low} to {high}") }
}

fn chance(share: f64) -> String {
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
    let scenario = battle.rules.scenario;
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

fn effects(status: &Status, scenario: &Scenario) -> Vec<String> {
    let stat = |at: usize| stat_name(&scenario.stats[at].id);
    let flags = [
        (status.damage.is_some(), "hurts each turn"),
        (status.heal.is_some(), "heals each turn"),
        (status.lose_turn > 0.0, "costs turns"),
        (status.guard > 0.0, "guards"),
    ];
    let factors =
        status.factors.iter().map(|&(at, factor)| format!("{} ×{}", stat(at), rounded(factor, 3)));
    let changes = status.changes.iter().map(|&(at, by)| {
        format!("{} {}{}", stat(at), if by < 0.0 { "−" } else { "+" }, rounded(by.abs(), 3))
    });
    factors
        .chain(changes)
        .chain(flags.iter().filter(|flag| flag.0).map(|flag| flag.1.into()))
        .collect()
}

/// Names the stats that a formula reads, as `strength against armor`.
fn stats_behind(formula: usize, scenario: &Scenario) -> Option<String> {
    let mut read: [Vec<String>; 2] = Default::default();
    scenario.formulas[formula].expr.each_read(&mut |term| {
        if let Term::Stat(who, stat) = *term
            && stat != HP
        {
            let (names, name) =
                (&mut read[usize::from(who == Who::Target)], stat_name(&scenario.stats[stat].id));
            names.extend((!names.contains(&name)).then_some(name));
        }
    });
    match read.map(listed) {
        [own, _] if own.is_empty() => None,
        [own, foes] if foes.is_empty() => Some(format!("by {own}")),
        [own, foes] => Some(format!("{own} against {foes}")),
    }
}

/// Amounts are those against `target`, and are left out where there is none.
fn details(battle: &mut DynBattle, skill: &Skill, target: Option<usize>) -> String {
    let (action, scenario) = (skill.action, battle.rules.scenario);
    let stat = |at: usize| stat_name(&scenario.stats[at].id);
    let mut words: Vec<String> =
        action.element.iter().map(|&element| scenario.types[element].name.clone()).collect();
    for (cost, &(at, _)) in skill.costs.iter().zip(&action.costs) {
        words.push(format!("{} {}", rounded(battle.read(&cost.amount), 3), stat(at)));
    }
    words.extend(
        skill.stocks.iter().map(|&stock| format!("{} left", rounded(battle.state.cells[stock], 6))),
    );
    words.extend(action.slot.map(|level| format!("a level {level} slot")));
    words.extend(action.damage.or(action.heal).and_then(|formula| stats_behind(formula, scenario)));
    words.extend((action.cooldown > 0.0).then(|| format!("cooldown {}", action.cooldown)));
    words.extend((action.priority != 0.0).then(|| format!("priority {}", action.priority)));
    words.extend(
        skill.count.as_ref().map(|count| format!("on {} at random", span(battle.range(count)))),
    );
    let flags = [
        (action.whom == Whom::Bench, "changes places"),
        (action.spread == Spread::All, "on all"),
        (action.row == Some(Row::Front), "front row"),
        (action.row == Some(Row::Back), "back row"),
        (action.heal.is_some(), "heals"),
        (action.revive.is_some(), "revives"),
        (action.cures != 0, "cures"),
        (!action.summons.is_empty(), "summons"),
    ];
    words.extend(flags.iter().filter(|flag| flag.0).map(|flag| flag.1.into()));

    let mut amount = |table: &Table| Some(battle.range(table.against(target?)));
    words.extend(skill.lifesteal.iter().map(|share| {
        amount(share)
            .map_or("steals life".into(), |share| format!("steals {} as life", chance(share[0])))
    }));
    for (verb, (at, table)) in [("restores", &skill.restores), ("drains", &skill.drains)]
        .into_iter()
        .flat_map(|(verb, all)| all.iter().map(move |one| (verb, one)))
    {
        words.push(format!(
            "{verb} {}{}",
            amount(table).map(|range| span(range) + " ").unwrap_or_default(),
            stat(*at)
        ));
    }
    for gift in &skill.gives {
        let status = &scenario.statuses[gift.status];
        let odds = gift
            .chance
            .as_ref()
            .and_then(&mut amount)
            .filter(|odds| odds[0] < 1.0)
            .map(|odds| format!("{} chance", chance(odds[0])));
        let about =
            odds.into_iter().chain(effects(status, scenario)).collect::<Vec<_>>().join(", ");
        words.push(format!(
            "gives {}{}",
            status.title.name,
            if about.is_empty() { about } else { format!(" ({about})") }
        ));
    }
    words.join(" · ")
}

/// Attacks come first, and resting, swapping and waiting last.
pub(super) fn offers(battle: &mut DynBattle, unit: usize) -> Vec<Offer> {
    let (rules, plays) = (battle.rules, battle.plays(unit));
    let mut offers = Vec::new();
    for (at, reach) in battle.reach_of_hand(unit).into_iter().enumerate() {
        let skill = &*rules.kits[unit].hand[at].moves[0].skill;
        let (action, swaps) = (skill.action, skill.action.whom == Whom::Bench);
        let aimed = |target: usize| {
            let pick = plays
                .iter()
                .position(|play| [Some((at, Some(target))), Some((at, None))].contains(play))?;
            let promise = if swaps {
                match_ups(battle, target)
            } else {
                in_words(battle.promise(skill, target), action.after_save)
            };
            Some(Aimed { pick, unit: target, promise })
        };
        let targets: Vec<Aimed> = each(reach).filter_map(aimed).collect();
        let is_direct =
            action.whom == Whom::Own && targets.iter().all(|aimed| aimed.promise.is_empty());
        let details = details(battle, skill, each(reach).next());
        let place =
            (swaps, rules.scenario.rules.rest == Some(skill.index), action.damage.is_none());
        offers
            .push((place, Offer { name: action.title.name.clone(), details, targets, is_direct }));
    }
    offers.sort_by_key(|offer| offer.0);
    let wait = Aimed { pick: plays.len() - 1, unit, promise: String::new() };
    let wait = Offer {
        name: "Wait".into(),
        details: "does nothing".into(),
        targets: vec![wait],
        is_direct: true,
    };
    offers.into_iter().map(|offer| offer.1).chain([wait]).collect()
}
