//! A set of wanted upgrades, and the search for a plan that reaches them, one task at a time.

use std::sync::Arc;

use super::cover::{Found, NODES};
use super::game::Stage;
use super::obstacle::Obstacle;
use super::odds::Odds;
use super::request::Standing;
use super::sure_crafts::SureAttempt;
use super::workshop::{NoPlan, Workshop};
use super::{Game, PlannerOutcome, PlannerTask};

/// The most single-stage plans that one task looks for.
const STAGES_A_TASK: usize = 25;

#[derive(Clone, Debug)]
pub(super) struct Goal {
    pub upgrades: Vec<usize>,
    pub workshop: Arc<Workshop>,
    /// Every stage of the game, open or not.
    stages: Arc<Vec<Stage>>,
    pub found: Option<Found>,
    pub obstacles: Vec<Obstacle>,
    /// The plan of each open stage alone, as far as they are worked out.
    pub alone: Vec<Option<Found>>,
    pub odds: Option<Odds>,
    searches: usize,
    has_broken_ties: bool,
    has_chances: bool,
    attempts: Vec<SureAttempt>,
}

impl Goal {
    pub fn new(game: &Game, standing: &Standing, upgrades: Vec<usize>) -> Goal {
        let required: Vec<f64> = (0..game.materials.len())
            .map(|material| {
                upgrades.iter().map(|&at| game.upgrades[at].1[material]).sum::<f64>() + 0.0
            })
            .collect();
        let open = &game.stages[..standing.open];
        let workshop = Workshop::new(open, &game.recipes, &standing.owned, &required);
        let is_met = workshop.cover.needs.iter().all(|&need| need == 0.0);
        let (mut obstacles, mut alone) = (Vec::new(), Vec::new());
        // Without recipes these take no search.
        if game.recipes.is_empty() || is_met {
            obstacles = workshop.obstacles(NoPlan::Impossible, &game.stages);
            alone = open.iter().map(|stage| workshop.alone(stage)).collect();
        }
        Goal {
            upgrades,
            stages: game.stages.clone().into(),
            found: is_met.then(|| Found::of(vec![0.0; open.len()], 0.0)),
            obstacles,
            alone,
            odds: None,
            searches: 0,
            has_broken_ties: is_met,
            has_chances: workshop.has_chances(),
            attempts: Vec::new(),
            workshop: workshop.into(),
        }
    }

    pub fn share_done(&self) -> f64 {
        if self.next_task(0).is_none() {
            return 1.0;
        }
        let mix =
            (self.searches + usize::from(self.found.is_some())) as f64 / (NODES.len() + 2) as f64;
        let added: usize = self.attempts.iter().map(|it| it.search.stages).sum();
        let all: usize = self.attempts.iter().map(|it| it.cover.stages.len()).sum();
        mix + (1.0 - mix) * added as f64 / (all + 1) as f64
    }

    pub fn next_task(&self, seed: u64) -> Option<PlannerTask> {
        let (workshop, cover) = (self.workshop.clone(), &self.workshop.cover);
        let next_stages =
            self.alone.len()..cover.stages.len().min(self.alone.len() + STAGES_A_TASK);
        let Some(found) = self.found.clone() else {
            return self
                .obstacles
                .is_empty()
                .then(|| PlannerTask::First(workshop, self.stages.clone()));
        };
        let cost = cover.cost(&found.runs);
        Some(match (NODES.get(self.searches), self.attempts.iter().find(|it| !it.is_done())) {
            (Some(&nodes), _) if found.bound < cost => {
                PlannerTask::Improve(workshop, found, cover.affordable(nodes))
            }
            _ if found.bound >= cost && !self.has_broken_ties => {
                PlannerTask::BreakTies(workshop, found)
            }
            _ if !next_stages.is_empty() => PlannerTask::Alone(workshop, next_stages),
            _ if self.odds.is_some() || !self.has_chances || cost == 0.0 => return None,
            _ if self.attempts.is_empty() => PlannerTask::CraftsToTry(workshop, found),
            (_, Some(attempt)) => PlannerTask::Sure(attempt.cover.clone(), attempt.search.clone()),
            (_, None) => {
                let sure = self.attempts.iter().filter_map(|attempt| attempt.plan(cover));
                PlannerTask::Odds(workshop, found, sure.collect(), seed)
            }
        })
    }

    pub fn take(&mut self, outcome: PlannerOutcome) {
        match outcome {
            PlannerOutcome::Plan(found) => {
                self.searches += usize::from(self.found.replace(found).is_some())
            }
            PlannerOutcome::Obstacles(obstacles) => {
                self.obstacles = obstacles;
                self.alone = vec![None; self.workshop.cover.stages.len()];
            }
            PlannerOutcome::TiesBroken(found) => {
                (self.found, self.has_broken_ties) = (Some(found), true)
            }
            PlannerOutcome::Alone(plans) => self.alone.extend(plans),
            PlannerOutcome::CraftsToTry(sets) => {
                let attempt = |crafts| SureAttempt::new(&self.workshop, crafts);
                self.attempts = sets.into_iter().map(attempt).collect();
                // A stage with chances may be outdone by one without, which leaves nothing to search for.
                self.has_chances = self
                    .attempts
                    .iter()
                    .any(|attempt| !attempt.cover.stages.iter().all(Stage::is_certain))
                    || self.is_a_gamble();
            }
            PlannerOutcome::Sure(search) => {
                if let Some(attempt) = self.attempts.iter_mut().find(|it| !it.is_done()) {
                    attempt.search = search;
                }
            }
            PlannerOutcome::Odds(odds) => self.odds = Some(odds),
            PlannerOutcome::Answer(_) => {}
        }
    }

    /// Whether the best mix can fail.
    pub fn is_a_gamble(&self) -> bool {
        self.found
            .as_ref()
            .is_some_and(|it| self.workshop.cover_for(&it.crafts).is_a_gamble(&it.runs))
    }
}
