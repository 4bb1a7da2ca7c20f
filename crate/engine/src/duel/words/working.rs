//! "How it is calculated": each formula, with the user's own numbers in it.

use oddsmith_base::Side;
use oddsmith_base::number::{exact_percent, grouped, rounded};

use super::hits::range_in_words;
use crate::duel::Report;
use crate::duel::game::file_of;
use crate::summary::{Label, Wording};

#[derive(Clone, Debug, PartialEq)]
pub struct Working {
    pub steps: Vec<Step>,
    /// The conclusion of the steps, in a sentence or two.
    pub conclusion: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub title: &'static str,
    pub rule: String,
    pub lines: Vec<(Label, String)>,
}

impl Wording<'_, Report> {
    pub fn working(&self) -> Working {
        let game = self.game.as_ref().map(file_of);
        let mut steps =
            game.map_or_else(|| self.classic_strike_steps(), |it| self.game_strike_steps(it));
        if self.matchup.strikes.iter().all(|strike| strike.hit.is_ok() && strike.damage.is_ok()) {
            steps.push(self.step("Hits to win", "foe’s HP ÷ damage, rounded up", &|side| {
                self.hits_line(side)
            }));
            steps.push(self.step("Attacks needed", "average hits ÷ hit chance", &|side| {
                self.attacks_line(side)
            }));
        }
        steps.extend(
            game.map_or_else(|| vec![self.classic_order_step()], |it| self.game_order_steps(it)),
        );
        Working { steps, conclusion: self.conclusion() }
    }

    pub(super) fn step(
        &self,
        title: &'static str,
        rule: &str,
        line: &dyn Fn(Side) -> String,
    ) -> Step {
        let lines = Side::BOTH.map(|side| (self.label(side), line(side))).to_vec();
        Step { title, rule: rule.into(), lines }
    }

    pub(super) fn hit_chance(&self, side: Side) -> Option<String> {
        let hit = self.matchup.strike(side).hit.ok()?;
        Some(exact_percent(hit.yes, hit.bounds()))
    }

    fn hits_line(&self, side: Side) -> String {
        let strike = self.matchup.strike(side);
        let Some(damage) = self.typical_hits(side).and(strike.damage.as_ref().ok()) else {
            return "no number is enough".into();
        };
        let ranges = [damage.plain, damage.critical].into_iter().flatten();
        let ranges: Vec<String> =
            ranges.map(|ends| range_in_words(ends, 4).replace('–', " to ")).collect();
        format!(
            "{} ÷ ({}): {}",
            grouped(strike.foe_hp),
            ranges.join(", or "),
            self.hits_needed(side)
        )
    }

    fn attacks_line(&self, side: Side) -> String {
        match (self.typical_hits(side), self.hit_chance(side), self.typical_attacks(side)) {
            (Some(hits), Some(chance), Some(attacks)) => {
                format!("{} ÷ {chance} ≈ {}", rounded(hits, 3), rounded(attacks, 3))
            }
            _ => "never finishes".into(),
        }
    }
}
