//! Who attacks when.

use oddsmith_base::Side;
use oddsmith_base::number::whole_if_near;
use serde::{Deserialize, Serialize};

use crate::strike::Unknown;
use crate::{Chance, Order};

/// In a round each fighter has its strikes, the opener first, and then each has its follow-ups in the same order.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TurnOrder {
    /// The side that leads takes part in every round, and opens the first.
    pub a_leads: Result<Chance, Unknown>,
    /// The rounds between the other side's turns: at least 1, and infinite if it never has one.
    pub pace: f64,
    /// Whether the other side opens the even rounds.
    pub alternates: bool,
    /// Whether the lead is rolled anew in each round. Only the last round's opener matters to the result, so this
    /// changes no exact odds.
    pub rerolls: bool,
    pub strikes: [u32; 2],
    pub follow_ups: [u32; 2],
}

/// The order of attacks in a battle in which nobody falls. Only the roll for the lead affects it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Schedule {
    pub order: TurnOrder,
    pub lead: Side,
    pub round_limit: u32,
}

/// One attack.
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

impl TurnOrder {
    /// One attack for each fighter in its turn.
    pub fn classic(order: Order, a_speed: f64, b_speed: f64) -> TurnOrder {
        let (a_leads, pace) = opening(order, a_speed, b_speed);
        let (strikes, follow_ups) = ([1; 2], [0; 2]);
        TurnOrder {
            a_leads: Ok(a_leads),
            pace,
            alternates: false,
            rerolls: false,
            strikes,
            follow_ups,
        }
    }

    /// An unknown chance counts as a half, which leaves both leads possible.
    pub fn chance_that_a_leads(&self) -> Chance {
        self.a_leads.unwrap_or(Chance::new(0.5))
    }

    /// The side that leads at least half of the time.
    pub fn usual_lead(&self) -> Side {
        if self.chance_that_a_leads().yes >= 0.5 { Side::A } else { Side::B }
    }

    /// A side's attacks in a round that it takes part in.
    pub fn attacks_a_turn(&self, side: Side) -> u32 {
        side.of(&self.strikes) + side.of(&self.follow_ups)
    }

    /// The mean number of attacks in a round, of both sides together, and at least 1.
    pub fn attacks_a_round(&self) -> f64 {
        let [lead, other] =
            [self.usual_lead(), self.usual_lead().foe()].map(|it| self.attacks_a_turn(it));
        (f64::from(lead) + f64::from(other) / self.pace).max(1.0)
    }
}

impl Schedule {
    /// When a side has its n-th turn, in rounds.
    fn time_of_turn(&self, side: Side, turn: f64) -> f64 {
        if side == self.lead { turn } else { whole_if_near(turn * self.order.pace) }
    }

    /// When a side makes its n-th attack, in rounds.
    pub fn time(&self, side: Side, attack: f64) -> f64 {
        match self.order.attacks_a_turn(side) {
            1 => self.time_of_turn(side, attack),
            each => self.time_of_turn(side, (attack / f64::from(each)).ceil()),
        }
    }

    fn opener(&self, round: f64) -> Side {
        if self.order.alternates && round % 2.0 == 0.0 { self.lead.foe() } else { self.lead }
    }

    /// A key by which the attacks of both sides sort into their order. Its first part is the time.
    pub fn moment(&self, side: Side, attack: f64) -> (f64, bool, bool) {
        let (time, each) = (self.time(side, attack), f64::from(self.order.attacks_a_turn(side)));
        let is_follow_up = (attack - 1.0) % each >= f64::from(*side.of(&self.order.strikes));
        (time, is_follow_up, side != self.opener(time))
    }

    /// The attacks that a side has made by the end of a round.
    pub fn attacks_by(&self, side: Side, round: u32) -> u32 {
        // The division may be off by one, so its neighbours are checked against the time.
        let guess =
            if side == self.lead { round } else { (f64::from(round) / self.order.pace) as u32 };
        let in_time = |&turn: &u32| self.time_of_turn(side, turn.into()) <= round.into();
        let turns = (guess.saturating_sub(1).max(1)..=guess + 1).rfind(in_time).unwrap_or(0);
        turns * self.order.attacks_a_turn(side)
    }

    pub fn turns(self) -> Turns {
        let other_time = self.time_of_turn(self.lead.foe(), 1.0);
        let left = [(Side::A, 0); 4];
        Turns { schedule: self, round: 0, made: [0; 2], other_turn: 1, other_time, left }
    }
}

/// The attacks of a [`Schedule`], one by one.
pub struct Turns {
    schedule: Schedule,
    round: u32,
    made: [u32; 2],
    /// The next turn of the side that does not lead, and its time.
    other_turn: u32,
    other_time: f64,
    /// What is left of this round, in order: a side with a number of attacks.
    left: [(Side, u32); 4],
}

impl Turns {
    pub fn is_between_rounds(&self) -> bool {
        self.left.iter().all(|part| part.1 == 0)
    }

    /// For an order in which both sides take part in every round.
    pub fn hand_lead_to(&mut self, lead: Side) {
        self.schedule.lead = lead;
    }

    fn start_round(&mut self) {
        self.round += 1;
        let (Schedule { order, lead, .. }, now) = (self.schedule, f64::from(self.round));
        // On a gauge the slower side's whole turn can come before the end of the round.
        let (other_is_early, both_take_part) = (self.other_time < now, self.other_time <= now);
        let first = if other_is_early { lead.foe() } else { self.schedule.opener(now) };
        if both_take_part {
            self.other_turn += 1;
            self.other_time = self.schedule.time_of_turn(lead.foe(), self.other_turn.into());
        }
        let part = |side: Side, counts| {
            (side, if both_take_part || side == lead { *side.of(counts) } else { 0 })
        };
        let [strikes, follow_ups] = [&order.strikes, &order.follow_ups];
        self.left = match other_is_early {
            true => [
                part(first, strikes),
                part(first, follow_ups),
                part(lead, strikes),
                part(lead, follow_ups),
            ],
            false => [
                part(first, strikes),
                part(first.foe(), strikes),
                part(first, follow_ups),
                part(first.foe(), follow_ups),
            ],
        };
    }
}

impl Iterator for Turns {
    type Item = Turn;

    #[inline]
    fn next(&mut self) -> Option<Turn> {
        loop {
            if let Some((side, left)) = self.left.iter_mut().find(|part| part.1 > 0) {
                let made = side.of_mut(&mut self.made);
                (*left, *made) = (*left - 1, *made + 1);
                return Some(Turn { side: *side, round: self.round, attack: *made });
            }
            if self.round == self.schedule.round_limit {
                return None;
            }
            self.start_round();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gauge(a_speed: f64, b_speed: f64, round_limit: u32) -> String {
        listed(TurnOrder::classic(Order::Gauge, a_speed, b_speed), round_limit)
    }

    fn listed(order: TurnOrder, round_limit: u32) -> String {
        let schedule = Schedule { order, lead: order.usual_lead(), round_limit };
        assert!(schedule.turns().is_sorted_by_key(|it| schedule.moment(it.side, it.attack.into())));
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
    fn follow_ups_come_after_the_answer_and_openers_can_alternate() {
        let plain = TurnOrder::classic(Order::Faster, 2.0, 1.0);
        let order = TurnOrder { alternates: true, follow_ups: [1, 0], ..plain };
        assert_eq!(listed(order, 3), "A1 B1 A1 B2 A2 A2 A3 B3 A3");
        assert_eq!(listed(TurnOrder { strikes: [2, 3], ..plain }, 1), "A1 A1 B1 B1 B1");
        assert_eq!(listed(TurnOrder { strikes: [0, 1], ..plain }, 2), "B1 B2");
        let on_a_gauge = TurnOrder { pace: 1.5, follow_ups: [0, 1], ..plain };
        assert_eq!(listed(on_a_gauge, 3), "A1 B2 B2 A2 A3 B3 B3");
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
