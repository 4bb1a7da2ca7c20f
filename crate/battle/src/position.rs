//! A moment of a battle in which the user takes one side: the seed, and the picks so far.

use oddsmith_base::Side;
use serde::{Deserialize, Serialize};

use crate::stepper::{DynBattle, State, Step};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position {
    pub side: Side,
    pub seed: u64,
    /// Each pick is an index into the plays that were available at that moment.
    pub picks: Vec<usize>,
}

impl Position {
    /// Plays up to the first choice that has not been made, or to the end. Also gives the round of each pick.
    /// `before_pick` is called with each pick's index just before that pick is played.
    pub fn reach(&self, battle: &mut DynBattle, before_pick: &dyn Fn(usize)) -> (Step, Vec<u32>) {
        self.reach_watching(battle, before_pick, &mut |_, _| {})
    }

    /// Like [`reach`](Self::reach), and calls `before_step` with each step and the state that waits for it.
    pub fn reach_watching(
        &self,
        battle: &mut DynBattle,
        before_pick: &dyn Fn(usize),
        before_step: &mut dyn FnMut(Step, &State),
    ) -> (Step, Vec<u32>) {
        let (own, mut rounds) = (battle.rules.sides[self.side as usize], Vec::new());
        battle.restart();
        loop {
            let step = battle.advance(false);
            before_step(step, &battle.state);
            match (battle.step_by_hand(step, own), self.picks.get(rounds.len())) {
                (Some(step), None) => return (step, rounds),
                (Some(step), Some(&pick)) => {
                    before_pick(rounds.len());
                    rounds.push(battle.state.round);
                    play_pick(battle, step, pick);
                }
                _ if battle.follow_tactics(step).is_some() => return (step, rounds),
                _ => {}
            }
        }
    }
}

pub(crate) fn play_pick(battle: &mut DynBattle, step: Step, pick: usize) {
    if let Step::Plan(unit) | Step::Act(unit) = step {
        let play = battle.plays(unit).get(pick).copied().flatten();
        battle.play_by_hand(step, play);
    }
}
