//! A set of wanted upgrades, and the search for a plan that reaches them, one task at a time.

use std::sync::Arc;

use super::cover::{Cover, Found, NODES};
use super::game::Stage;
use super::odds::Odds;
use super::request::Standing;
use super::sure::SureSearch;
use super::{Game, PlannerOutcome, PlannerTask};

#[derive(Clone, Debug)]
pub(super) struct Goal {
    pub upgrades: Vec<usize>,
    /// The total needed of each material, before subtracting what is owned.
    pub required: Vec<f64>,
    pub cover: Arc<Cover>,
    pub found: Option<Found>,
    pub odds: Option<Odds>,
    searches: usize,
    has_broken_ties: bool,
    /// The input of the search for the sure plan: only the needed materials, and the stages at `useful_places`.
    useful: Arc<Cover>,
    useful_places: Vec<usize>,
    sure: SureSearch,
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
        let cover = Cover { stages: game.stages[..standing.open].to_vec(), needs };
        let mut useful = cover.simplified();
        let useful_places = useful.useful_stages();
        useful.stages = useful_places.iter().map(|&at| useful.stages[at].clone()).collect();
        Goal {
            upgrades,
            required,
            cover: cover.into(),
            found,
            odds: None,
            searches: 0,
            has_broken_ties: is_met,
            useful: useful.into(),
            useful_places,
            sure: SureSearch::default(),
        }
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
        if self.next_task(0).is_none() {
            return 1.0;
        }
        let mix =
            (self.searches + usize::from(self.found.is_some())) as f64 / (NODES.len() + 2) as f64;
        mix + (1.0 - mix) * self.sure.stages as f64 / (self.useful.stages.len() + 1) as f64
    }

    /// The sure search's plan, expanded to a count for every open stage.
    fn sure_plan(&self) -> Option<Found> {
        let mut runs = vec![0.0; self.cover.stages.len()];
        for (&at, &count) in self.useful_places.iter().zip(self.sure.runs.as_ref()?) {
            runs[at] = count;
        }
        Some(Found { bound: if self.sure.is_proven { self.cover.cost(&runs) } else { 0.0 }, runs })
    }

    pub fn next_task(&self, seed: u64) -> Option<PlannerTask> {
        let cover = self.cover.clone();
        let Some(found) = self.found.clone() else {
            return self.blocked().is_empty().then_some(PlannerTask::First(cover));
        };
        let is_proven = found.bound >= cover.cost(&found.runs);
        match NODES.get(self.searches) {
            Some(&nodes) if !is_proven => {
                Some(PlannerTask::Improve(cover, found, self.cover.affordable(nodes)))
            }
            _ if is_proven && !self.has_broken_ties => {
                Some(PlannerTask::BreakTies(cover, found.runs))
            }
            _ if self.odds.is_some() => None,
            _ if self.useful.stages.iter().all(Stage::is_certain)
                && !cover.is_a_gamble(&found.runs) =>
            {
                None
            }
            _ if self.sure.stages < self.useful.stages.len() => {
                Some(PlannerTask::Sure(self.useful.clone(), self.sure.clone()))
            }
            _ => Some(PlannerTask::Odds(cover, found.runs, self.sure_plan(), seed)),
        }
    }

    pub fn take(&mut self, outcome: PlannerOutcome) {
        match outcome {
            PlannerOutcome::Plan(found) => {
                self.searches += usize::from(self.found.replace(found).is_some())
            }
            PlannerOutcome::TiesBroken(runs) => {
                self.found = Some(Found { bound: self.cover.cost(&runs), runs });
                self.has_broken_ties = true;
            }
            PlannerOutcome::Sure(search) => self.sure = search,
            PlannerOutcome::Odds(odds) => self.odds = Some(odds),
        }
    }
}
