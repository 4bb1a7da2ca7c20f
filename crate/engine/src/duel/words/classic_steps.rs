//! The steps of "How it is calculated" under the classic rules.

use oddsmith_base::Side;
use oddsmith_base::luck::Model;
use oddsmith_base::number::{exact_percent, grouped, percent, rounded};
use oddsmith_duel::Order;
use oddsmith_duel::classic::{ClassicStrike, damage_through};

use super::working::Step;
use crate::duel::Report;
use crate::summary::{Ink, Label, Wording};

fn short(value: f64) -> String {
    rounded(value, 4)
}

impl Wording<'_, Report> {
    pub(super) fn classic_strike_steps(&self) -> Vec<Step> {
        vec![
            self.step("Hit chance", &self.hit_rule(), &|side| self.hit_line(side)),
            self.step("Damage per hit", &self.damage_rule(), &|side| self.damage_line(side)),
        ]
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
        format!("{line} {sign} {}", self.hit_chance(side).unwrap_or_default())
    }

    fn damage_rule(&self) -> String {
        let base = match self.rules.flat_defense {
            Some(_) => "attack − flat defense × foe’s defense",
            None => "attack × (1 − foe’s defense ÷ 100)",
        };
        let crits = if self.rules.crit > 0.0 && self.rules.crit_multiplier != 1.0 {
            "; a critical hit multiplies it all"
        } else {
            ""
        };
        format!("{base}, at least 1, plus a random 0 to attack ÷ 10{crits}")
    }

    fn damage_line(&self, side: Side) -> String {
        let (own, foe) = (self.fighter(side), self.fighter(side.foe()));
        let strike = ClassicStrike::new(own, foe, &self.rules);
        let Some(mean) = self.matchup.strike(side).damage_per_hit() else {
            return "never hits".into();
        };
        let (attack, defense) = (grouped(own.attack), grouped(foe.defense));
        let sum = match self.rules.flat_defense {
            Some(factor) => format!("{attack} − {} × {defense}", grouped(factor)),
            None => format!("{attack} × (1 − {defense} ÷ 100)"),
        };
        let base = match damage_through(own, foe, &self.rules) {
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

    pub(super) fn classic_order_step(&self) -> Step {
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
            let a_leads = self.matchup.order.chance_that_a_leads();
            let leads = side.pick(a_leads, a_leads.opposite());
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
            Order::Gauge if self.matchup.order.pace.is_infinite() => {
                vec![(self.label(fast.foe()), format!("speed {low}: never attacks"))]
            }
            _ => {
                let pace = short(self.matchup.order.pace);
                vec![(
                    self.label(fast),
                    format!("{high} ÷ {low} = {pace} attacks for each of the foe’s"),
                )]
            }
        };
        Step { title: "Turn order", rule: rule.into(), lines }
    }
}
