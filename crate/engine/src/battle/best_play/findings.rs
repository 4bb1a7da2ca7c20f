//! What each way of playing comes to.

use std::sync::Arc;

use oddsmith_base::number::{Bounds, exact_percent};
use oddsmith_base::stats::{Share, mean_margin};
use oddsmith_base::{Method, Side};
use oddsmith_battle::exact::{Expected, Outcome, Unsolved};
use oddsmith_battle::player::Measured;
use oddsmith_battle::scenario::Scenario;

use super::task::{Fight, Strategy};
use crate::summary::in_words;
use crate::verdict::in_prose;

/// A figure is `None` until it is known.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    /// Whether the side ever has two things to do.
    pub has_choices: Option<bool>,
    /// With each action and target as likely as any other.
    pub random: Option<Played>,
    pub tactics: Option<Played>,
    /// If it is simulated, it is the best that has been found, and best play does at least as well.
    pub best: Option<Played>,
    /// Under `best`: one for each fighter of the side and each action that it can choose. They are always simulated.
    pub uses: Vec<ActionUse>,
    /// Why `best` is not exact.
    pub unsolved: Option<Unsolved>,
    /// What it takes to replay one of the battles that `uses` are from.
    pub(super) battles: Option<Arc<(Fight, Strategy, Measured)>>,
}

/// How a side does under one way of playing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Played {
    pub method: Method,
    pub win: f64,
    /// The 95% interval of `win`.
    pub interval: (f64, f64),
    /// The wins and the battles, if it is simulated.
    pub share: Option<Share>,
    pub bounds: Bounds,
    /// The side's HP at the end, as a share of its full HP.
    pub hp_left: Mean,
    /// The share of the foes' full HP that is gone at the end.
    pub damage_dealt: Mean,
}

/// A mean over all battles, and half the width of its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mean {
    pub value: f64,
    pub margin: f64,
}

/// `fighter` and `action` are indices into the scenario's lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ActionUse {
    pub fighter: usize,
    pub action: usize,
    pub per_battle: f64,
}

impl Findings {
    pub fn is_about(&self, scenario: &Scenario, side: Side) -> bool {
        self.battles.as_ref().is_some_and(|it| (&*it.0.scenario, it.0.side) == (scenario, side))
    }

    /// What best play comes to for the side of this name, in a sentence.
    pub fn in_words(&self, name: &str, is_searching: bool) -> String {
        let Some((best, tactics)) = self.best.zip(self.tactics) else {
            return "Looking for the best play…".into();
        };
        let [best_wins, tactics_win] =
            [best, tactics].map(|it| in_prose((it.in_words(), String::new())));
        let against = format!("against {tactics_win} by its tactics");
        match (self.has_choices, best.method) {
            (Some(false), _) => format!("{name} has nothing to choose in this fight."),
            (_, Method::Exact) => {
                format!("With best play {name} wins {best_wins}, {against}. Both are exact.")
            }
            _ if best.win <= tactics.win && !is_searching => {
                format!("Nothing better has been found than the tactics, which win {tactics_win}.")
            }
            _ if is_searching => format!("Searching. The best play so far wins {best_wins}."),
            _ => format!("With the best play that was found {name} wins {best_wins}, {against}."),
        }
    }
}

impl Played {
    pub(super) fn exact(Expected { odds, spoils }: Expected, side: Side) -> Played {
        let [hp_left, damage_dealt] =
            [spoils.hp_left, spoils.damage_dealt].map(|value| Mean { value, margin: 0.0 });
        let (win, bounds) = (odds.win(side), odds.bounds(Outcome::Wins(side)));
        let (method, interval) = (Method::Exact, (win, win));
        Played { method, win, interval, share: None, bounds, hp_left, damage_dealt }
    }

    pub(super) fn simulated(measured: &Measured, side: Side) -> Option<Played> {
        let share = Some(measured.wins(side)).filter(|share| share.total > 0)?;
        let [hp_left, damage_dealt] = [Measured::HP_LEFT, Measured::DAMAGE_DEALT].map(|figure| {
            let [sum, squares] = measured.sums(figure);
            let margin = mean_margin(sum, squares, share.total).unwrap_or(1.0);
            Mean { value: sum / share.total as f64, margin }
        });
        Some(Played {
            method: Method::Simulated,
            win: share.value(),
            interval: share.interval(),
            share: Some(share),
            bounds: Bounds::Uncertain,
            hp_left,
            damage_dealt,
        })
    }

    /// The chance to win, with its interval if it is simulated.
    pub fn in_words(&self) -> String {
        match self.share {
            Some(share) => in_words(share, self.bounds),
            None => exact_percent(self.win, self.bounds),
        }
    }
}

pub(super) fn action_uses(scenario: &Scenario, side: Side, measured: &Measured) -> Vec<ActionUse> {
    let (counters, tally) = (scenario.counters(), &measured.tally);
    let own = (0..scenario.fighters.len()).filter(|&at| scenario.fighters[at].side == side);
    let uses_of = |fighter: usize| {
        let counts = counters.iter().zip(&tally.uses).filter(move |it| it.0.fighter == fighter);
        scenario.actions_at_hand(fighter).into_iter().map(move |action| {
            let counts = counts.clone().filter(|it| it.0.action == Some(action));
            let per_battle = tally.mean(counts.map(|it| *it.1).sum::<u64>() as f64);
            ActionUse { fighter, action, per_battle }
        })
    };
    own.flat_map(uses_of).collect()
}
