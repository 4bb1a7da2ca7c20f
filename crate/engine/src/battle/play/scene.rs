//! A position in words: what has happened, and what can be done now.

use oddsmith_battle::compile::Rulebook;
use oddsmith_battle::position::Position;
use oddsmith_battle::stepper::{DynBattle, Ending, Lucky, Step};

use super::offer::{Offer, offers};
use crate::battle::record::Recorder;
use crate::battle::words::listed;
use crate::summary::ReplayFrames;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub replay_frames: ReplayFrames,
    /// The name of the unit whose action is to be chosen. Empty when the battle is over.
    pub chooser: String,
    /// That unit's index in the cast of `replay_frames`.
    pub choosing: Option<usize>,
    pub offers: Vec<Offer>,
    /// The turns still to come in this round, with the player's own plans and without the other side's.
    pub order: String,
    /// The last pick has had no outcome yet, so it can be taken back alone.
    pub can_step_back: bool,
    /// How many picks remain after undoing a round. `None` if there is nothing to undo.
    pub undone: Option<usize>,
    /// The round of each pick, and then the present one.
    pub rounds: Vec<u32>,
    pub is_won: bool,
    /// A sentence that tells the player how the battle ended.
    pub ending: String,
}

fn coming_turns(battle: &DynBattle, own: u64) -> String {
    let (state, rules) = (&battle.state, battle.rules);
    let plan = |unit: usize| battle.planned(unit).filter(|_| own >> unit & 1 == 1);
    let rank = |&unit: &usize| plan(unit).map_or(0.0, |option| battle.priority_of(option));
    let mut coming: Vec<usize> = state.queue[state.place..]
        .iter()
        .map(|&unit| unit.into())
        .filter(|&unit| state.stands(unit))
        // In declared rounds the order is rolled later, so only the plans are worth showing.
        .filter(|&unit| !rules.settings.is_declared || plan(unit).is_some())
        .collect();
    coming.sort_by(|one, other| rank(other).total_cmp(&rank(one)));
    listed(coming.into_iter().map(|unit| {
        let planned = plan(unit)
            .map(|option| format!(" ({})", rules.scenario.actions[option.skill.index].title.name));
        rules.scenario.fighters[unit].title.name.clone() + &planned.unwrap_or_default()
    }))
}

pub(super) fn scene(position: &Position, rules: &Rulebook) -> Scene {
    let (mut dice, mut recorder) =
        (Lucky::new(&rules.scenario, position.seed, 0), Recorder::new(rules));
    let mut battle = DynBattle::new(rules, &mut dice, &mut recorder);
    let (step, mut rounds) = position.reach(&mut battle, &|_| {});

    let (own, last) = (rules.sides[position.side as usize], rounds.last().copied());
    let mut scene = Scene {
        undone: last.map(|last| rounds.partition_point(|&round| round < last)),
        ..Scene::default()
    };
    if let Step::Plan(unit) | Step::Act(unit) = step {
        let state = &battle.state;
        scene.order = coming_turns(&battle, own);
        scene.can_step_back =
            matches!(step, Step::Plan(_)) && state.waiting_with_plans() & own != 0;
        (scene.chooser, scene.offers) =
            (rules.scenario.fighters[unit].title.name.clone(), offers(&mut battle, unit));
        scene.choosing = Some(unit);
    }
    let state = battle.state;
    if let Step::Over(ending) = step {
        recorder.close(ending, &state);
        scene.is_won = ending.winner() == Some(position.side);
        scene.ending = match ending.winner() {
            None if state.overrun.is_some() => "The battle has stopped at a limit.",
            None if ending == position.side.pick(Ending::AFlees, Ending::BFlees) => {
                "You have fled."
            }
            None if matches!(ending, Ending::AFlees | Ending::BFlees) => "Your foes have fled.",
            None => "It is a draw.",
            _ if scene.is_won => "You have won.",
            _ => "You have lost.",
        }
        .into();
    }
    rounds.push(state.round);
    Scene { replay_frames: recorder.replay_frames, rounds, ..scene }
}
