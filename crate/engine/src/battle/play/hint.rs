//! Which choice is best in a position of Play.

use std::sync::Arc;

use oddsmith_base::Method;
use oddsmith_base::blocks::Block;
use oddsmith_base::number::{Bounds, exact_percent};
use oddsmith_base::stats::{Share, evidence};
use oddsmith_battle::compile::Rulebook;
use oddsmith_battle::exact::{self, Budget, Outcome, Unsolved};
use oddsmith_battle::forecast::{Forecast, forecast, forecast_over};
use oddsmith_battle::player::wins_say_little;
use oddsmith_battle::position::Position;
use oddsmith_battle::scenario::Scenario;
use oddsmith_battle::stepper::{DynBattle, Lucky};
use serde::{Deserialize, Serialize};

use super::Scene;
use super::scene::scene;
use crate::job::Task;
use crate::summary::in_words;
use crate::verdict::in_prose;

/// The battles that compare the picks. The chance that is shown is from others, so that it is not the luckiest of many.
const COMPARED_BATTLES: Block = Block { first: 1 << 32, battles: 4000 };
const MOST_COMPARING_WORK: u64 = 100_000_000;
/// The [`evidence`] that chance alone gives one time in twenty.
const CLEAR: f64 = 1.92;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    pub pick: usize,
    /// The action and its target.
    pub choice: String,
    /// What it comes to, in sentences.
    pub reason: String,
    pub method: Method,
}

/// Solves the rest of the fight if that is small, and otherwise simulates each pick with the tactics playing on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HintTask {
    pub(super) scenario: Arc<Scenario>,
    pub(super) position: Position,
}

/// Such as `Fire on Dragon`.
fn name_of(scene: &Scene, pick: usize) -> String {
    let named = scene.offers.iter().find_map(|offer| {
        let aimed: Vec<_> = offer.targets.iter().filter(|aimed| aimed.pick == pick).collect();
        match aimed[..] {
            [] => None,
            [only] if Some(only.unit) != scene.choosing || offer.targets.len() > 1 => {
                Some(format!("{} on {}", offer.name, scene.replay_frames.cast[only.unit].name))
            }
            _ => Some(offer.name.clone()),
        }
    });
    named.unwrap_or_default()
}

/// The pick other than `best` with the highest value.
fn runner_up(values: &[f64], best: usize) -> Option<usize> {
    let others = (0..values.len()).rev().filter(|&pick| pick != best);
    others.max_by(|&one, &other| values[one].total_cmp(&values[other]))
}

impl HintTask {
    fn solve(&self, rules: &Rulebook, scene: &Scene) -> Result<(usize, String), Unsolved> {
        let (side, mut dice) =
            (self.position.side, Lucky::new(&rules.scenario, self.position.seed, 0));
        let mut observer = ();
        let mut battle = DynBattle::new(rules, &mut dice, &mut observer);
        let (step, _) = self.position.reach(&mut battle, &|_| {});
        let (picks, best) = exact::hint(rules, side, (&battle.state, step), Budget::BEST_PLAY)?;
        let bounds = |pick: usize| picks[pick].odds.bounds(Outcome::Wins(side));
        let wins: Vec<f64> = picks.iter().map(|pick| pick.odds.win(side)).collect();
        let chance =
            |pick: usize| in_prose((exact_percent(wins[pick], bounds(pick)), String::new()));
        let reason = match (bounds(best), runner_up(&wins, best)) {
            (Bounds::Impossible, _) => {
                "No play can win from here. This one deals the most damage.".into()
            }
            (Bounds::Certain, _) => "With best play from here you are sure to win.".into(),
            (_, next) => {
                let next = next.map(|next| {
                    format!(
                        " The next best choice, {}, wins {}.",
                        name_of(scene, next),
                        chance(next)
                    )
                });
                format!(
                    "With best play from here you win {}.{}",
                    chance(best),
                    next.unwrap_or_default()
                )
            }
        };
        Ok((best, reason))
    }

    fn simulate(&self, rules: &Rulebook, scene: &Scene, why: Unsolved) -> Option<(usize, String)> {
        let count = scene.offers.last()?.targets.first()?.pick + 1;
        let most_work = MOST_COMPARING_WORK / count as u64;
        let of_pick =
            |pick| forecast_over(rules, &self.position, Some(pick), COMPARED_BATTLES, most_work);
        let forecasts: Vec<Forecast> = (0..count).map(of_pick).collect();
        let mean = |total: f64, it: &Forecast| total / it.battles.max(1) as f64;
        let wins: Vec<f64> = forecasts.iter().map(|it| mean(it.wins as f64, it)).collect();
        let most = wins.iter().copied().fold(0.0, f64::max);
        // Among the picks that are near certain or hopeless, the score decides.
        let value = |(it, &win): (&Forecast, &f64)| match wins_say_little([win, most]) {
            true => 1.0 + mean(it.score, it),
            false => win,
        };
        let values: Vec<f64> = forecasts.iter().zip(&wins).map(value).collect();
        let best = runner_up(&values, usize::MAX)?;
        let [count, total] = forecast(rules, &self.position, Some(best));
        let chance = Some(Share { count, total }).filter(|_| total > 0)?;
        let share =
            |pick: usize| Share { count: forecasts[pick].wins, total: forecasts[pick].battles };
        let close = runner_up(&values, best)
            .filter(|&next| share(next).total > 0 && evidence([share(best), share(next)]) < CLEAR)
            .map(|next| format!(" {} wins about as often.", name_of(scene, next)));
        let reason = format!(
            "It wins {} with the tactics playing on.{} Simulated only: {why}.",
            in_prose((in_words(chance, Bounds::Uncertain), String::new())),
            close.unwrap_or_default()
        );
        Some((best, reason))
    }
}

impl Task for HintTask {
    const NAME: &str = "hint";
    /// `None` if the battle is over, or if its battles pass a limit.
    type Outcome = Option<Hint>;

    fn run(&self) -> Option<Hint> {
        let rules = Rulebook::recent(&self.scenario);
        let scene = Some(scene(&self.position, &rules)).filter(|it| !it.offers.is_empty())?;
        let ((pick, reason), method) = match self.solve(&rules, &scene) {
            Ok(solved) => (solved, Method::Exact),
            Err(why) => (self.simulate(&rules, &scene, why)?, Method::Simulated),
        };
        Some(Hint { pick, choice: name_of(&scene, pick), reason, method })
    }

    fn effort(&self) -> f64 {
        5.0
    }
}
