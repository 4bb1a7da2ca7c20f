//! One of the battles that best play was measured on, played again.

use oddsmith_battle::compile::Rulebook;
use oddsmith_battle::player::play_battle;
use serde::{Deserialize, Serialize};

use super::Findings;
use super::task::{Fight, Strategy};
use crate::battle::Pick;
use crate::battle::record::record_with;
use crate::battle::replay::Recording;
use crate::battle::simulated::battle_for;
use crate::job::Task;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BestReplayTask {
    fight: Fight,
    strategy: Strategy,
    /// The battle's number, from 0.
    battle: u64,
}

impl Findings {
    /// `None` if no such battle was played under `best`.
    pub fn replay(&self, pick: Pick) -> Option<BestReplayTask> {
        let (fight, strategy, measured) = self.battles.as_deref()?;
        let battle = battle_for(&measured.tally, pick)?;
        Some(BestReplayTask { fight: fight.clone(), strategy: strategy.clone(), battle })
    }
}

impl Task for BestReplayTask {
    const NAME: &str = "best-play replay";
    type Outcome = Recording;

    fn run(&self) -> Recording {
        let Fight { ref scenario, side, seed } = self.fight;
        let rules = Rulebook::recent(scenario);
        let mut player = self.strategy.player(&rules, side);
        record_with(&rules, seed, self.battle, &mut |battle| {
            play_battle(battle, side, &mut *player)
        })
    }

    fn effort(&self) -> f64 {
        5.0
    }
}
