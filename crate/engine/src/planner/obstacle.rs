//! Which needed materials are out of reach, when there is no plan.

use serde::{Deserialize, Serialize};

use super::game::{Loot, PARTS, Stage};
use super::recipes::{above_zero, dropped, has, reach};
use super::workshop::{NoPlan, Workshop};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Obstacle {
    pub material: usize,
    /// The index of the first stage whose opening brings it within reach.
    pub first_stage: Option<usize>,
    pub why: NoPlan,
}

impl Workshop {
    /// Whether some number of runs of `stages` is enough.
    fn is_possible_with(&self, stages: &[Stage]) -> Result<(), NoPlan> {
        let drops = dropped(stages);
        if above_zero(&self.cover.needs) & !reach(&self.recipes, drops).0 == 0 {
            return Ok(());
        }
        // Only which materials drop matters, so one stage can stand for all.
        let drops = (0..self.owned.len()).filter(|&material| has(drops, material));
        let drops = drops.map(|material| Loot { material, ..Loot::of_mean(1.0) }).collect();
        let stage = Stage { name: String::new(), cost: PARTS, win: 1.0, drops };
        self.with_stages(&[stage]).first().map(|_| ())
    }

    fn obstacle(&self, material: usize, why: NoPlan, open: usize, all: &[Stage]) -> Obstacle {
        let locked: Vec<usize> = (open..all.len()).collect();
        let first = locked.partition_point(|&at| self.is_possible_with(&all[..=at]).is_err());
        Obstacle { material, first_stage: locked.get(first).copied(), why }
    }

    /// The materials that are each out of reach. If none is, those that compete for what is owned. `all` is every stage
    /// of the game, and `why` is from [`Workshop::first`].
    pub fn obstacles(&self, why: NoPlan, all: &[Stage]) -> Vec<Obstacle> {
        let endless = reach(&self.recipes, dropped(&self.cover.stages)).0;
        let scarce = above_zero(&self.cover.needs) & !endless;
        let scarce = (0..self.owned.len()).filter(|&material| has(scarce, material));
        let (open, bare) = (self.cover.stages.len(), self.with_stages(&[]));
        let alone = scarce.clone().filter_map(|material| {
            let alone = bare.short_of(&[material]);
            let why = alone.is_possible_with(&self.cover.stages).err()?;
            Some(alone.obstacle(material, why, open, all))
        });
        match alone.collect::<Vec<_>>() {
            none if none.is_empty() && scarce.clone().next().is_some() => {
                let together = self.obstacle(0, why, open, all);
                scarce.map(|material| Obstacle { material, ..together }).collect()
            }
            obstacles => obstacles,
        }
    }
}
