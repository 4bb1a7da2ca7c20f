//! Some upgrades, and the search for the way to them, one errand at a time.

use std::sync::Arc;

use super::chance::Odds;
use super::cover::{Cover, Found};
use super::request::Standing;
use super::{Errand, Finding, Game};

/// The solver cannot be sent from worker to worker, so each search starts again from the best plan, with more nodes.
const NODES: [u64; 4] = [300, 1500, 6000, 25_000];
/// Past this many stages times materials, a node costs too much for all of those.
const LARGE: usize = 6000;

#[derive(Clone, Debug)]
pub(super) struct Goal {
    pub upgrades: Vec<usize>,
    /// Before what is owned is taken off.
    pub required: Vec<f64>,
    pub cover: Arc<Cover>,
    pub found: Option<Found>,
    pub odds: Option<Odds>,
    searches: usize,
    has_broken_ties: bool,
}

impl Goal {
    pub fn new(game: &Game, standing: &Standing, upgrades: Vec<usize>) -> Goal {
        let required: Vec<f64> = (0..game.materials.len())
            .map(|material| {
                upgrades.iter().map(|&at| game.upgrades[at].1[material]).sum::<f64>() + 0.0
            })
            .collect();
        let needs: Vec<f64> = required
            .iter()
            .zip(&standing.owned)
            .map(|(required, owned)| (required - owned).max(0.0))
            .collect();
        let is_met = needs.iter().all(|&need| need == 0.0);
        let found = is_met.then(|| Found { runs: vec![0.0; standing.open], bound: 0.0 });
        let cover = Cover { stages: game.stages[..standing.open].to_vec(), needs }.into();
        Goal { upgrades, required, cover, found, odds: None, searches: 0, has_broken_ties: is_met }
    }

    /// The materials that are needed, and that no open stage gives.
    pub fn blocked(&self) -> Vec<usize> {
        let is_blocked = |&material: &usize| {
            self.cover.needs[material] > 0.0
                && self.cover.stages.iter().all(|stage| stage.gives(material) == 0.0)
        };
        (0..self.required.len()).filter(is_blocked).collect()
    }

    pub fn share_done(&self) -> f64 {
        if self.next_errand(0).is_none() {
            1.0
        } else {
            (self.searches + usize::from(self.found.is_some())) as f64 / (NODES.len() + 2) as f64
        }
    }

    pub fn next_errand(&self, seed: u64) -> Option<Errand> {
        let cover = self.cover.clone();
        let Some(found) = self.found.clone() else {
            return self.blocked().is_empty().then_some(Errand::First(cover));
        };
        let (is_proven, size) =
            (found.bound >= cover.cost(&found.runs), cover.stages.len() * cover.needs.len());
        match NODES.get(self.searches) {
            Some(&nodes) if !is_proven => {
                Some(Errand::Improve(cover, found, nodes / size.div_ceil(LARGE) as u64))
            }
            _ if is_proven && !self.has_broken_ties => Some(Errand::BreakTies(cover, found.runs)),
            _ => (self.odds.is_none() && cover.is_a_gamble(&found.runs))
                .then_some(Errand::Odds(cover, found.runs, seed)),
        }
    }

    pub fn take(&mut self, finding: Finding) {
        match finding {
            Finding::Plan(found) => {
                self.searches += usize::from(self.found.replace(found).is_some())
            }
            Finding::Tidiest(runs) => {
                self.found = Some(Found { bound: self.cover.cost(&runs), runs });
                self.has_broken_ties = true;
            }
            Finding::Odds(odds) => self.odds = Some(odds),
        }
    }
}
