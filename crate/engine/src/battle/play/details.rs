//! What an action costs and does, in a line.

use oddsmith_base::number::rounded;
use oddsmith_battle::compile::{ActionStep, HitStep, Price, Skill, Table};
use oddsmith_battle::scenario::*;
use oddsmith_battle::stepper::DynBattle;

use super::offer::{chance, span};
use crate::battle::words::{listed, stat_name};

/// For each [`Quantity`].
const QUANTITIES: [&str; Quantity::ALL.len()] = [
    "damage dealt",
    "damage taken",
    "healing given",
    "healing taken",
    "attack rolls",
    "attacks against it",
    "saves",
    "being targeted",
    "being picked by allies",
];

fn effects(status: &Status, scenario: &Scenario) -> Vec<String> {
    let stat = |at: usize| stat_name(&scenario.stats[at].id);
    let flags = [
        (status.damage.is_some(), "hurts each turn"),
        (status.heal.is_some(), "heals each turn"),
        (status.lose_turn > 0.0, "costs turns"),
        (status.traits.modifiers.iter().any(|it| it.is_guard), "guards"),
        (status.traits.pool.is_some(), "absorbs damage"),
        (!status.traits.bars.is_empty(), "bars actions"),
        (status.traits.forced.is_some(), "forces choices"),
        (!status.triggers.is_empty(), "reacts"),
    ];
    let is_modified = |quantity| {
        status.traits.modifiers.iter().any(|it| !it.is_guard && it.to.contains(quantity))
    };
    let modified =
        listed(Quantity::ALL.iter().zip(QUANTITIES).filter(|it| is_modified(it.0)).map(|it| it.1));
    let factors =
        status.factors.iter().map(|&(at, factor)| format!("{} ×{}", stat(at), rounded(factor, 3)));
    let changes = status.changes.iter().map(|&(at, by)| {
        format!("{} {}{}", stat(at), if by < 0.0 { "−" } else { "+" }, rounded(by.abs(), 3))
    });
    factors
        .chain(changes)
        .chain((!modified.is_empty()).then(|| format!("changes {modified}")))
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

fn price(battle: &mut DynBattle, unit: usize, price: &Price) -> String {
    match price {
        Price::Resource { stat, amount, .. } => {
            format!(
                "{} {}",
                rounded(battle.read(amount, unit), 3),
                stat_name(&battle.rules.scenario.stats[*stat].id)
            )
        }
        Price::Stock(cell) => format!("{} left", rounded(battle.state.cells[*cell], 6)),
        Price::Slot(slots) => {
            let usable =
                slots.iter().find(|slot| battle.state.cells[slot.1] >= 1.0).or(slots.first());
            format!("a level {} slot", usable.map_or(1.0, |slot| slot.0))
        }
        Price::Cooldown { rounds, .. } => format!("cooldown {}", span(battle.range(rounds, unit))),
        Price::Charge { .. } => "must recharge".into(),
        Price::Condition(_) => "has a condition".into(),
    }
}

fn effect(
    effect: &Effect<Table>,
    scenario: &Scenario,
    amount: &mut dyn FnMut(&Table) -> Option<[f64; 2]>,
) -> Option<String> {
    let mut of_stat = |verb: &str, stat: usize, table| {
        format!(
            "{verb} {}{}",
            amount(table).map(|range| span(range) + " ").unwrap_or_default(),
            stat_name(&scenario.stats[stat].id)
        )
    };
    Some(match effect {
        Effect::Restore(stat, table) => of_stat("restores", *stat, table),
        Effect::Drain(stat, table) => of_stat("drains", *stat, table),
        Effect::Steal(share) => amount(share)
            .map_or("steals life".into(), |share| format!("steals {} as life", chance(share[0]))),
        Effect::Give(gift) => given(gift, scenario, amount),
        Effect::Flee => "leaves the battle".into(),
        _ => return None,
    })
}

fn given(
    gift: &StatusGrant<Table>,
    scenario: &Scenario,
    amount: &mut dyn FnMut(&Table) -> Option<[f64; 2]>,
) -> String {
    let status = &scenario.statuses[gift.status];
    let odds = gift
        .chance
        .as_ref()
        .and_then(amount)
        .filter(|odds| odds[0] < 1.0)
        .map(|odds| format!("{} chance", chance(odds[0])));
    let about = odds.into_iter().chain(effects(status, scenario)).collect::<Vec<_>>().join(", ");
    format!(
        "gives {}{}",
        status.title.name,
        if about.is_empty() { about } else { format!(" ({about})") }
    )
}

/// Amounts are those against `target`, and are left out where there is none.
pub(super) fn details(
    battle: &mut DynBattle,
    unit: usize,
    skill: &Skill,
    target: Option<usize>,
) -> String {
    let scenario = &*battle.rules.scenario;
    let action = &scenario.actions[skill.index];
    let mut words: Vec<String> =
        each(action.types()).map(|element| scenario.types[element].name.clone()).collect();
    words.extend(match (action.takes, action.takes_count) {
        (TurnPart::Free, _) => Some("free".into()),
        (TurnPart::Bonus, 1.0) => Some("bonus action".into()),
        (TurnPart::Bonus, count) => Some(format!("{count} bonus actions")),
        (_, count) => (count != 1.0).then(|| format!("{count} actions")),
    });
    words.extend(skill.prices.iter().map(|it| price(battle, unit, it)));
    let amount = action.damage.first().map(|part| part.amount).or(action.heal);
    words.extend(amount.and_then(|formula| stats_behind(formula, scenario)));
    let sequence =
        listed(action.sequence.iter().map(|&next| scenario.actions[next].title.name.as_str()));
    words.extend((!sequence.is_empty()).then_some(sequence));
    words.extend((action.priority != 0.0).then(|| format!("priority {}", action.priority)));
    words.extend(
        skill
            .random_count()
            .map(|count| format!("on {} at random", span(battle.range(count, unit)))),
    );
    let flags = [
        (action.whom == Whom::Bench, "changes places"),
        (action.spread == Spread::All, "on all"),
        (action.row == Some(Row::Front), "front row"),
        (action.row == Some(Row::Back), "back row"),
        (action.heal.is_some(), "heals"),
        (action.revive.is_some(), "revives"),
        (action.cures().next().is_some(), "cures"),
        (!action.summons.is_empty(), "summons"),
    ];
    words.extend(flags.iter().filter(|flag| flag.0).map(|flag| flag.1.into()));

    let mut amount = |table: &Table| Some(battle.range(table.against(target?), target?));
    for step in &skill.hit {
        if let HitStep::Effect(it) = step {
            words.extend(effect(it, scenario, &mut amount));
        }
    }
    for step in &skill.steps {
        if let ActionStep::GiveToUser(gift) = step {
            words.push(given(gift, scenario, &mut amount));
        }
    }
    words.join(" · ")
}
