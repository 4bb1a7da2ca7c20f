//! The conclusion of the formulas: how long each fighter needs, and what decides the fight.

use oddsmith_base::Side;
use oddsmith_base::number::{counted, grouped, rounded};
use oddsmith_duel::strike::Strike;

use crate::duel::Report;
use crate::summary::Wording;

/// The mean number of hits to defeat the foe, good to two or three digits. `None` if no number is enough.
pub(super) fn typical_hits(strike: &Strike) -> Option<f64> {
    const MANY: f64 = 30.0;
    let (hp, crit, multiplier) = (strike.foe_hp, strike.crit, strike.crit_multiplier);
    let (plain, mean) =
        (strike.plain_damage(), strike.damage_per_hit().filter(|mean| *mean > 0.0)?);
    if strike.fewest_hits() > MANY {
        // With many hits, HP over mean damage plus the last hit's mean overkill is accurate enough.
        let square = (plain * plain + strike.spread * strike.spread / 12.0)
            * (1.0 + crit * (multiplier * multiplier - 1.0));
        return Some(hp / mean + square / (2.0 * mean * mean)).filter(|hits| hits.is_finite());
    }
    // Otherwise sum, over each count of hits, the chance that the foe survives it. `hard_hits[k]` is the chance that k
    // of the hits so far were of the harder kind. The array is long enough that so many always defeat the foe.
    let (hard_chance, hard, soft) =
        if multiplier > 1.0 { (crit, multiplier, 1.0) } else { (1.0 - crit, 1.0, multiplier) };
    let mut hard_hits = [0.0; 12 * MANY as usize];
    hard_hits[0] = 1.0;
    let mut total = 1.0;
    for hits in 1..=500 {
        let mut outlasts = 0.0;
        for k in (0..=hits.min(hard_hits.len() - 1)).rev() {
            hard_hits[k] = hard_hits[k] * (1.0 - hard_chance)
                + k.checked_sub(1).map_or(0.0, |k| hard_hits[k] * hard_chance);
            let (hards, softs) = (k as f64, (hits - k) as f64);
            let deviation =
                strike.spread * ((hards * hard * hard + softs * soft * soft) / 12.0).sqrt();
            let slack = hp - plain * (hards * hard + softs * soft);
            outlasts += hard_hits[k] * rough_normal_cdf(slack / deviation.max(f64::MIN_POSITIVE));
        }
        total += outlasts;
        if outlasts < 1e-5 || hits as f64 >= strike.most_hits() {
            return Some(total.max(strike.fewest_hits()).min(strike.most_hits()));
        }
    }
    Some(strike.attacks_to_kill() * strike.hit.yes).filter(|hits| hits.is_finite())
}

/// Approximates the normal distribution function. It is exactly 0 or 1 beyond 2.25 deviations.
fn rough_normal_cdf(deviations: f64) -> f64 {
    let x = (deviations / 4.5 + 0.5).clamp(0.0, 1.0);
    x * x * x * (10.0 - 15.0 * x + 6.0 * x * x)
}

fn about(count: f64, noun: &str) -> String {
    let count = rounded(count, 2);
    format!("about {count} {noun}{}", if count == "1" { "" } else { "s" })
}

impl Wording<'_, Report> {
    pub(super) fn typical_attacks(&self, side: Side) -> Option<f64> {
        let strike = self.matchup.strike(side);
        Some(typical_hits(strike)? / strike.hit.yes).filter(|attacks| *attacks < 1e30)
    }

    fn needs(&self, side: Side) -> String {
        let name = self.name(side);
        let slower = self.fighter(side).speed < self.fighter(side.foe()).speed;
        let pace = if slower { self.matchup.pace } else { 1.0 };
        let Some(attacks) = self.typical_attacks(side).filter(|attacks| attacks * pace < 1e30)
        else {
            return format!("{name} never finishes.");
        };
        let rounds = if self.matchup.pace > 1.0 {
            format!(", or {}", about(attacks * pace, "round"))
        } else {
            String::new()
        };
        format!(
            "{name} needs {}, which takes {}{rounds}.",
            self.hits_needed(side),
            about(attacks, "attack")
        )
    }

    pub(super) fn conclusion(&self) -> String {
        let mut sentences = Side::BOTH.map(|side| self.needs(side)).to_vec();
        let is_race = Side::BOTH.into_iter().all(|side| self.matchup.can_win(side));
        if is_race {
            sentences.push("Whoever gets there first wins.".into());
        }
        if self.chances().is_some_and(|([.., draw], _)| draw >= 0.001) {
            let limit = counted(self.rules.round_limit.into(), "round");
            sentences.push(format!("If nobody has won after {limit}, it is a draw."));
        }
        if is_race {
            let turns = "“Turns to win” is lower than these, as it counts only the battles won.";
            sentences.push(self.underdog_note().unwrap_or_else(|| turns.into()));
        }
        sentences.join(" ")
    }

    /// A sentence on how often the favourite must miss for the underdog to win, even if the underdog always hits.
    fn underdog_note(&self) -> Option<String> {
        let favourite = self.favourite()?;
        let misses = self.matchup.strike(favourite.foe()).fewest_hits()
            - self.matchup.strike(favourite).most_hits();
        (self.matchup.pace == 1.0 && misses >= 2.0).then(|| {
            format!(
                "For {} to win, {} has to miss at least {} times, and it lands {} of its attacks.",
                self.name(favourite.foe()),
                self.name(favourite),
                grouped(misses),
                self.hit_chance(favourite),
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::duel::Request;
    use crate::summary::InWords;

    #[test]
    fn the_attacks_needed_match_a_simulation_against_a_foe_who_does_not_fight() {
        for (hp, crit, multiplier) in [
            (100.0, 0.0, 2.0),
            (110.0, 0.0, 2.0),
            (100.0, 0.25, 2.0),
            (900.0, 0.02, 30.0),
            (300.0, 0.5, 0.0),
            (5000.0, 0.1, 3.0),
        ] {
            let mut request = Request::default();
            (request.b.attack, request.b.hp) = (0.0, hp);
            (request.rules.crit, request.rules.crit_multiplier) = (crit, multiplier);
            let report = request.run().unwrap();
            let counted = report.simulated.as_ref().unwrap().a.turns_to_win.unwrap();
            let said = report.words().typical_attacks(Side::A).unwrap();
            assert!((said / counted - 1.0).abs() < 0.01, "{hp} {crit}: {said}, not {counted}");
        }
    }
}
