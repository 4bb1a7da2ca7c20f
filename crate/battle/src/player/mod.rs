//! Players that make one side's choices in place of its tactics, and measuring how well they do.

mod inputs;
mod learn;
mod measure;
mod policy;

pub use inputs::{Survey, survey};
pub use learn::{Learnt, Lesson};
pub use measure::{Measured, measure};
pub use policy::Policy;

use oddsmith_base::Side;
use serde::{Deserialize, Serialize};

use crate::compile::Rulebook;
use crate::scenario::each;
use crate::stepper::{DynBattle, Ending, Play, Roll, RollKind, State, Step};

/// What [`Battle::steps`](crate::stepper::Battle::steps) counts for one step of a battle that a player takes part in.
const STEPS_A_STEP: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decision {
    /// One of the unit's [plays](DynBattle::plays).
    Play(Play),
    /// Whatever its tactics say. With this to choose, best play is never worse than the tactics.
    Tactics,
}

impl Decision {
    pub(crate) fn carry_out(self, battle: &mut DynBattle, step: Step) {
        match self {
            Decision::Play(play) => battle.play_by_hand(step, play),
            Decision::Tactics => _ = battle.follow_tactics(step),
        }
    }
}

pub trait Player {
    /// Answers a step that waits for `unit`. It must not use the other side's plans.
    fn decide(&mut self, battle: &mut DynBattle, step: Step, unit: usize) -> Decision;
}

pub struct ByTactics;

impl Player for ByTactics {
    fn decide(&mut self, _: &mut DynBattle, _: Step, _: usize) -> Decision {
        Decision::Tactics
    }
}

/// Each action and target is as likely as any other. It waits only when it can do nothing else.
pub struct AtRandom;

impl Player for AtRandom {
    fn decide(&mut self, battle: &mut DynBattle, _: Step, unit: usize) -> Decision {
        let plays = battle.plays(unit);
        let (roll, count) = (Roll { unit, stake: RollKind::Tactic }, plays.len() - 1);
        let at = if count > 1 { battle.dice.whole(roll, 0.0, count as f64) } else { 0.0 };
        Decision::Play(plays[at as usize])
    }
}

/// Plays a battle from its start, with `player` choosing for `side`.
pub fn play_battle(battle: &mut DynBattle, side: Side, player: &mut dyn Player) -> Ending {
    battle.restart();
    play_on(battle, side, player)
}

/// The same, from wherever the battle is.
pub(crate) fn play_on(battle: &mut DynBattle, side: Side, player: &mut dyn Player) -> Ending {
    let own = battle.rules.sides[side as usize];
    loop {
        let step = battle.advance(false);
        battle.steps += STEPS_A_STEP;
        if let Some(step @ (Step::Plan(unit) | Step::Act(unit))) = battle.step_by_hand(step, own) {
            player.decide(battle, step, unit).carry_out(battle, step);
        } else if let Some(ending) = battle.follow_tactics(step) {
            return ending;
        }
    }
}

/// How a side comes out of a battle, apart from who wins. Reserves are left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spoils {
    /// Its HP, as a share of its full HP.
    pub hp_left: f64,
    /// The share of its foes' full HP that is gone.
    pub damage_dealt: f64,
}

impl Spoils {
    pub fn of(rules: &Rulebook, side: Side, state: &State) -> Spoils {
        let [own, foes] = [side, side.foe()].map(|side| {
            let members = each(rules.sides[side as usize] & !rules.reserves);
            let [hp, full] = members.fold([0.0; 2], |[hp, full], at| {
                [hp + state.hp(at), full + rules.kits[at].full_hp]
            });
            if full > 0.0 { (hp / full).min(1.0) } else { 0.0 }
        });
        Spoils { hp_left: own, damage_dealt: 1.0 - foes }
    }

    /// What tells two ways of playing apart when their wins do not. HP counts only in a win, or hiding would score.
    pub fn score(self, is_won: bool) -> f64 {
        self.damage_dealt + if is_won { self.hp_left } else { 0.0 }
    }
}

/// Whether these chances to win are all near certain or all hopeless, so that the spoils say more.
pub fn wins_say_little(wins: [f64; 2]) -> bool {
    wins.iter().all(|&win| win >= 0.98) || wins.iter().all(|&win| win <= 0.02)
}
