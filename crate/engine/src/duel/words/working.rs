//! "How it is calculated": each formula, with the user's own numbers in it.

use oddsmith_base::Side;
use oddsmith_base::luck::Model;
use oddsmith_base::number::{counted, exact_percent, grouped, percent, rounded};
use oddsmith_duel::Order;

use super::conclusion::typical_hits;
use crate::duel::Report;
use crate::summary::{Ink, Label, Wording};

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

fn short(value: f64) -> String {
    rounded(value, 4)
}

impl Wording<'_, Report> {
    pub fn working(&self) -> Working {
        let step = |title, rule: String, line: fn(&Self, Side) -> String| {
            let lines = Side::BOTH.map(|side| (self.label(side), line(self, side))).to_vec();
            Step { title, rule, lines }
        };
        let steps = vec![
            step("Hit chance", self.hit_rule(), Self::hit_line),
            step("Damage per hit", self.damage_rule(), Self::damage_line),
            step("Hits to win", "foe’s HP ÷ damage, rounded up".into(), Self::hits_line),
            step("Attacks needed", "average hits ÷ hit chance".into(), Self::attacks_line),
            self.order_step(),
        ];
        Working { steps, conclusion: self.conclusion() }
    }

    fn hit_rule(&self) -> String {
        let mut rule = "attack ÷ (attack + foe’s defense)".to_owned();
        if self.rules.miss > 0.0 {
            rule += " × (1 − miss chance)";
        }
        if self.rules.evasion > 0.0 {
            rule += " × (1 − evasion × foe’s share of the speed)";
        }
        if self.rules.luck == Model::TwoRolls {
            rule += ", which the mean of two rolls must be under";
        }
        rule
    }

    pub(super) fn hit_chance(&self, side: Side) -> String {
        let hit = self.matchup.strike(side).hit;
        exact_percent(hit.yes, hit.bounds())
    }

    fn hit_line(&self, side: Side) -> String {
        let (own, foe) = (self.fighter(side), self.fighter(side.foe()));
        if own.attack == 0.0 {
            return "0%, with no attack".into();
        }
        let attack = grouped(own.attack);
        let mut line = format!("{attack} ÷ ({attack} + {})", grouped(foe.defense));
        if self.rules.miss > 0.0 {
            line += &format!(" × (1 − {})", percent(self.rules.miss));
        }
        if self.rules.evasion > 0.0 {
            let share = match own.speed + foe.speed {
                0.0 => "½".to_owned(),
                total => format!("{} ÷ {}", grouped(foe.speed), rounded(total, 12)),
            };
            line += &format!(" × (1 − {} × {share})", percent(self.rules.evasion));
        }
        let sign = if self.rules.luck == Model::TwoRolls { "gives a true" } else { "=" };
        format!("{line} {sign} {}", self.hit_chance(side))
    }

    fn damage_rule(&self) -> String {
        let base = match self.rules.flat_defense {
            Some(_) => "attack − flat defense × foe’s defense",
            None => "attack × (1 − foe’s defense ÷ 100)",
        };
        let crits =
            if self.matchup.has_crits() { "; a critical hit multiplies it all" } else { "" };
        format!("{base}, at least 1, plus a random 0 to attack ÷ 10{crits}")
    }

    fn damage_line(&self, side: Side) -> String {
        let (own, foe) = (self.fighter(side), self.fighter(side.foe()));
        let strike = self.matchup.strike(side);
        let Some(mean) = strike.damage_per_hit() else { return "never hits".into() };
        let (attack, defense) = (grouped(own.attack), grouped(foe.defense));
        let sum = match self.rules.flat_defense {
            Some(factor) => format!("{attack} − {} × {defense}", grouped(factor)),
            None => format!("{attack} × (1 − {defense} ÷ 100)"),
        };
        let base = match oddsmith_duel::strike::damage_through(own, foe, &self.rules) {
            raw @ ..1.0 => format!("{}, raised to 1", short(raw).replace('-', "−")),
            base => short(base),
        };
        let line = format!("{sum} = {base}, plus 0 to {}", short(strike.spread));
        if strike.crit == 0.0 {
            return format!("{line}: {} on average", short(mean));
        }
        let (crit, multiplier) = (percent(strike.crit), grouped(strike.crit_multiplier));
        format!("{line}, and ×{multiplier} in {crit} of hits: {} on average", short(mean))
    }

    /// The hits that it takes: `3 hits`, `3 or 4 hits`, `10 to 13 hits`.
    pub(super) fn hits_needed(&self, side: Side) -> String {
        let strike = self.matchup.strike(side);
        let (fewest, most) = (strike.fewest_hits(), strike.most_hits());
        match most - fewest {
            0.0 => counted(most, "hit"),
            1.0 => format!("{} or {}", grouped(fewest), counted(most, "hit")),
            f64::INFINITY => format!("{} or more", counted(fewest, "hit")),
            _ => format!("{} to {}", grouped(fewest), counted(most, "hit")),
        }
    }

    fn hits_line(&self, side: Side) -> String {
        if typical_hits(self.matchup.strike(side)).is_none() {
            return "no number is enough".into();
        }
        let strike = self.matchup.strike(side);
        let range = format!("{} to {}", short(strike.base), short(strike.base + strike.spread));
        let crits = if strike.crit > 0.0 {
            format!(", or ×{}", grouped(strike.crit_multiplier))
        } else {
            String::new()
        };
        format!("{} ÷ ({range}{crits}): {}", grouped(strike.foe_hp), self.hits_needed(side))
    }

    fn attacks_line(&self, side: Side) -> String {
        match (typical_hits(self.matchup.strike(side)), self.typical_attacks(side)) {
            (Some(hits), Some(attacks)) => {
                format!(
                    "{} ÷ {} ≈ {}",
                    rounded(hits, 3),
                    self.hit_chance(side),
                    rounded(attacks, 3)
                )
            }
            _ => "never finishes".into(),
        }
    }

    fn order_step(&self) -> Step {
        let rule = match self.rules.order {
            Order::Faster => "each attacks once a round, the faster first",
            Order::Rolled => {
                "speed ÷ (speed + foe’s speed) is the chance to go first, once a battle"
            }
            _ => "the n-th attack comes at time n ÷ speed; a round is one attack of the faster",
        };
        let fast = if self.a.speed > self.b.speed { Side::A } else { Side::B };
        let [high, low] = [fast, fast.foe()].map(|side| grouped(self.fighter(side).speed));
        let rolled = |side: Side| {
            let leads = side.pick(self.matchup.a_leads, self.matchup.a_leads.opposite());
            let chance = exact_percent(leads.yes, leads.bounds());
            let [own, foe] = [side, side.foe()].map(|side| grouped(self.fighter(side).speed));
            (self.label(side), format!("{own} ÷ ({own} + {foe}) = {chance}"))
        };
        let lines = match self.rules.order {
            _ if self.a.speed == self.b.speed => {
                vec![(
                    Label::new("Both", Ink::Text),
                    format!("speed {high}, so a coin decides who goes first"),
                )]
            }
            Order::Faster => {
                vec![(self.label(fast), format!("speed {high} against {low}: goes first"))]
            }
            Order::Rolled => Side::BOTH.map(rolled).to_vec(),
            Order::Gauge if self.matchup.pace.is_infinite() => {
                vec![(self.label(fast.foe()), format!("speed {low}: never attacks"))]
            }
            _ => {
                let pace = short(self.matchup.pace);
                vec![(
                    self.label(fast),
                    format!("{high} ÷ {low} = {pace} attacks for each of the foe’s"),
                )]
            }
        };
        Step { title: "Turn order", rule: rule.into(), lines }
    }
}
