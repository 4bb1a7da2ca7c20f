//! The conclusion of the formulas: how long each fighter needs, and what decides the fight.

use oddsmith_base::Side;
use oddsmith_base::number::{counted, grouped, rounded};

use crate::duel::Report;
use crate::summary::Wording;

fn about(count: f64, noun: &str) -> String {
    let count = rounded(count, 2);
    format!("about {count} {noun}{}", if count == "1" { "" } else { "s" })
}

impl Wording<'_, Report> {
    pub(super) fn typical_attacks(&self, side: Side) -> Option<f64> {
        let hit = self.matchup.strike(side).hit.ok()?;
        Some(self.typical_hits(side)? / hit.yes).filter(|attacks| *attacks < 1e30)
    }

    fn needs(&self, side: Side) -> String {
        let (name, order) = (self.name(side), self.matchup.order);
        let pace = if side == order.usual_lead() { 1.0 } else { order.pace };
        let rounds_an_attack = pace / f64::from(order.attacks_a_turn(side));
        let Some(attacks) =
            self.typical_attacks(side).filter(|attacks| attacks * rounds_an_attack < 1e30)
        else {
            return format!("{name} never finishes.");
        };
        let rounds = if self.is_one_attack_a_round() {
            String::new()
        } else {
            format!(", or {}", about((attacks * rounds_an_attack).max(1.0), "round"))
        };
        format!(
            "{name} needs {}, which takes {}{rounds}.",
            self.hits_needed(side),
            about(attacks, "attack")
        )
    }

    fn is_one_attack_a_round(&self) -> bool {
        let order = self.matchup.order;
        order.pace == 1.0 && Side::BOTH.into_iter().all(|side| order.attacks_a_turn(side) == 1)
    }

    pub(super) fn conclusion(&self) -> String {
        if self.matchup.unknown().is_some() {
            return "Only playing the fight can tell how long each fighter needs.".into();
        }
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
        let lands = self.hit_chance(favourite)?;
        (self.is_one_attack_a_round() && misses >= 2.0).then(|| {
            format!(
                "For {} to win, {} has to miss at least {} times, and it lands {lands} of its attacks.",
                self.name(favourite.foe()),
                self.name(favourite),
                grouped(misses),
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
