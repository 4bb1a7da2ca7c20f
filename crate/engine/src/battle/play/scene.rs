//! A position in words: what has happened, and what can be done now.

use serde::{Deserialize, Serialize};

use super::Position;
use crate::battle::compile::{Rulebook, Skill};
use crate::battle::record::Scribe;
use crate::battle::scenario::{Row, Scenario, Spread, Whom, each};
use crate::battle::stepper::{Fair, Promise, Step, Watched};
use crate::battle::words::{listed, stat_name};
use crate::number::{percent, rounded};
use crate::summary::Film;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub film: Film,
    /// Who is to choose. Empty when the battle is over.
    pub chooser: String,
    pub offers: Vec<Offer>,
    /// The turns still to come in this round, before any priority or swap.
    pub order: String,
    /// The last pick has had no outcome yet, so it can be taken back alone.
    pub can_step_back: bool,
    /// The picks that are left after undoing a round. `None` if there is nothing to undo.
    pub undone: Option<usize>,
    /// The round of each pick, and then the present one.
    pub rounds: Vec<u32>,
    pub is_won: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub name: String,
    pub details: String,
    /// Empty if it cannot be used now.
    pub targets: Vec<Aimed>,
}

/// An action on several has the same pick at each of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Aimed {
    pub pick: usize,
    pub unit: usize,
    pub promise: String,
}

fn span([low, high]: [f64; 2]) -> String {
    let [low, high] = [low, high].map(|end| rounded(end, 3));
    if low == high { low } else { format!("{low} to {high}") }
}

fn in_words(promise: Promise) -> String {
    if promise.effectiveness == 0.0 {
        return "immune".into();
    }
    let hits = if promise.hits == [1.0; 2] {
        String::new()
    } else {
        format!(", {} times", span(promise.hits))
    };
    let words = [
        (promise.effectiveness != 1.0 && promise.damage.is_some())
            .then(|| format!("×{}", rounded(promise.effectiveness, 3))),
        promise.damage.map(|damage| format!("{} damage{hits}", span(damage))),
        promise.healing.map(|healing| format!("heals {}", span(healing))),
        (promise.damage.is_some() || promise.hit_chance < 1.0)
            .then(|| format!("{} to hit", percent((promise.hit_chance * 1e3).round() / 1e3))),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn details(battle: &mut Watched, scenario: &Scenario, skill: &Skill) -> String {
    let action = skill.action;
    let mut words: Vec<String> =
        action.element.iter().map(|&element| scenario.types[element].name.clone()).collect();
    for (cost, (stat, _)) in skill.costs.iter().zip(&action.costs) {
        words.push(format!(
            "{} {}",
            rounded(battle.read(&cost.amount), 3),
            stat_name(&scenario.stats[*stat].id)
        ));
    }
    words.extend(
        skill.stocks.iter().map(|&stock| format!("{} left", rounded(battle.state.cells[stock], 6))),
    );
    words.extend(action.slot.map(|level| format!("a level {level} slot")));
    words.extend((action.cooldown > 0.0).then(|| format!("cooldown {}", action.cooldown)));
    words.extend((action.priority != 0.0).then(|| format!("priority {}", action.priority)));
    let flags = [
        (action.whom == Whom::Bench, "changes places"),
        (action.spread == Spread::All, "on all"),
        (matches!(action.spread, Spread::Random { .. }), "at random"),
        (action.row == Some(Row::Front), "front row"),
        (action.row == Some(Row::Back), "back row"),
        (action.lifesteal.is_some(), "steals life"),
        (action.revive.is_some(), "revives"),
        (action.cures != 0, "cures"),
        (action.save.is_some(), "allows a save"),
        (!action.summons.is_empty(), "summons"),
    ];
    words.extend(flags.iter().filter(|flag| flag.0).map(|flag| flag.1.into()));
    words.extend(
        action
            .restores
            .iter()
            .map(|(stat, _)| format!("restores {}", stat_name(&scenario.stats[*stat].id))),
    );
    words.extend(
        action
            .drains
            .iter()
            .map(|(stat, _)| format!("drains {}", stat_name(&scenario.stats[*stat].id))),
    );
    words.extend(
        action
            .gives
            .iter()
            .map(|gift| format!("gives {}", scenario.statuses[gift.status].title.name)),
    );
    words.join(" · ")
}

fn offers(battle: &mut Watched, unit: usize) -> Vec<Offer> {
    let (rules, plays) = (battle.rules, battle.plays(unit));
    let mut offers = Vec::new();
    for (at, reach) in battle.reach_of_hand(unit).into_iter().enumerate() {
        let skill = &*rules.kits[unit].hand[at].moves[0].skill;
        let aimed = |target: usize| {
            let pick = plays
                .iter()
                .position(|play| [Some((at, Some(target))), Some((at, None))].contains(play))?;
            Some(Aimed { pick, unit: target, promise: in_words(battle.promise(skill, target)) })
        };
        let targets = each(reach).filter_map(aimed).collect();
        offers.push(Offer {
            name: skill.action.title.name.clone(),
            details: details(battle, rules.scenario, skill),
            targets,
        });
    }
    let wait = Aimed { pick: plays.len() - 1, unit, promise: String::new() };
    offers.push(Offer { name: "Wait".into(), details: "does nothing".into(), targets: vec![wait] });
    offers
}

impl Position {
    pub(super) fn scene(&self, rules: &Rulebook) -> Scene {
        let (mut dice, mut scribe) = (Fair::new(self.seed, 0), Scribe::new(rules));
        let mut battle = Watched::new(rules, &mut dice, &mut scribe);
        let (step, mut rounds) = self.reach(&mut battle);
        let name = |unit: usize| rules.scenario.fighters[unit].title.name.clone();
        let (own, last) = (rules.sides[self.side as usize], rounds.last().copied());
        let mut scene = Scene {
            undone: last.map(|last| rounds.partition_point(|&round| round < last)),
            ..Scene::default()
        };
        if let Step::Plan(unit) | Step::Act(unit) = step {
            let state = &battle.state;
            let coming = state.queue[state.place..]
                .iter()
                .map(|&unit| unit.into())
                .filter(|&unit| state.stands(unit));
            scene.order = listed(coming.map(name));
            scene.can_step_back =
                matches!(step, Step::Plan(_)) && state.waiting_with_plans() & own != 0;
            (scene.chooser, scene.offers) = (name(unit), offers(&mut battle, unit));
        }
        let state = battle.state;
        if let Step::Over(ending) = step {
            scribe.close(ending, &state);
            scene.is_won = ending.winner() == Some(self.side);
        }
        rounds.push(state.round);
        Scene { film: scribe.film, rounds, ..scene }
    }
}
