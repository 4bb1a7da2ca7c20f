//! Who attacks when.

use oddsmith_base::Side;
use oddsmith_base::number::whole_if_near;
use serde::{Deserialize, Serialize};

use crate::Order;
use crate::strike::Chance;

/// The order of attacks in a battle in which nobody falls. Only the roll for the lead affects it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    /// The side that attacks once in every round, and goes first when both attack at the same instant.
    pub lead: Side,
    /// The rounds between the other side's attacks: at least 1, and infinite if it never attacks.
    pub pace: f64,
    pub round_limit: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub side: Side,
    /// From 1.
    pub round: u32,
    /// Which of this side's attacks it is, from 1.
    pub attack: u32,
}

/// The chance that A leads, and the pace of whoever does not.
pub fn opening(order: Order, a_speed: f64, b_speed: f64) -> (Chance, f64) {
    let a_is_faster = Chance::new(if a_speed > b_speed { 1.0 } else { 0.0 });
    match order {
        _ if a_speed == b_speed => (Chance::new(0.5), 1.0),
        Order::Faster => (a_is_faster, 1.0),
        Order::Rolled => (Chance::contest(a_speed, b_speed, 0.5), 1.0),
        // A speed of -0 would make the ratio negative.
        Order::Gauge => (a_is_faster, (a_speed.max(b_speed) / a_speed.min(b_speed)).abs()),
    }
}

impl Schedule {
    /// When a side makes its n-th attack, in rounds.
    pub fn time(&self, side: Side, attack: f64) -> f64 {
        if side == self.lead { attack } else { whole_if_near(attack * self.pace) }
    }

    /// The attacks that a side has made by the end of a round.
    pub fn attacks_by(&self, side: Side, round: u32) -> u32 {
        if side == self.lead {
            return round;
        }
        // The division may be off by one, so its neighbours are checked against `time`.
        let guess = (f64::from(round) / self.pace) as u32;
        let in_time = |&attack: &u32| self.time(side, attack.into()) <= round.into();
        (guess.saturating_sub(1).max(1)..=guess + 1).rfind(in_time).unwrap_or(0)
    }

    pub fn turns(self) -> impl Iterator<Item = Turn> {
        let (lead, other) = (self.lead, self.lead.foe());
        let (mut lead_attack, mut other_attack) = (1, 1);
        let mut other_time = self.time(other, 1.0);
        std::iter::from_fn(move || {
            let turn = if other_time < f64::from(lead_attack) {
                let turn =
                    Turn { side: other, round: other_time.ceil() as u32, attack: other_attack };
                other_attack += 1;
                other_time = self.time(other, other_attack.into());
                turn
            } else {
                lead_attack += 1;
                Turn { side: lead, round: lead_attack - 1, attack: lead_attack - 1 }
            };
            (turn.round <= self.round_limit).then_some(turn)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gauge(a_speed: f64, b_speed: f64, round_limit: u32) -> String {
        let (a_leads, pace) = opening(Order::Gauge, a_speed, b_speed);
        let lead = if a_leads.yes == 1.0 { Side::A } else { Side::B };
        let schedule = Schedule { lead, pace, round_limit };
        for side in Side::BOTH {
            let made = schedule.turns().filter(|turn| turn.side == side).count();
            assert_eq!(schedule.attacks_by(side, round_limit) as usize, made);
        }
        let turns: Vec<_> = schedule.turns().map(|t| format!("{:?}{}", t.side, t.round)).collect();
        turns.join(" ")
    }

    #[test]
    fn the_faster_gets_extra_attacks_and_goes_first_at_the_same_instant() {
        assert_eq!(gauge(30.0, 20.0, 4), "A1 B2 A2 A3 B3 A4");
    }

    #[test]
    fn decimal_speeds_tie_as_they_were_meant_to() {
        assert_eq!(gauge(0.1, 0.3, 3), "B1 B2 B3 A3");
        assert_eq!(gauge(2.1, 0.7, 3), "A1 A2 A3 B3");
    }

    #[test]
    fn a_fighter_without_speed_never_attacks() {
        assert_eq!(gauge(0.0, 5.0, 3), "B1 B2 B3");
        assert_eq!(gauge(-0.0, 5.0, 3), "B1 B2 B3");
    }
}
