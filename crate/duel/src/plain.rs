//! A straightforward duel: one battle, one attack at a time. The vector kernel is tested against it.

use oddsmith_base::Side;

use crate::matchup::Matchup;
use crate::order::Turn;
use crate::strike::Strike;
use crate::tally::Tally;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Roll {
    Miss,
    /// Holds the roll's position in the damage range, from 0 to 1.
    Hit(f64),
    Critical(f64),
}

impl Roll {
    /// Interprets a uniform number from 0 to 1 as the kernel does.
    #[cfg(test)]
    pub fn from_one_number(number: f64, strike: &Strike) -> Roll {
        match number / strike.hit.yes {
            1.0.. => Roll::Miss,
            place if place < strike.crit => Roll::Critical(place / strike.crit),
            place => Roll::Hit((place - strike.crit) / (1.0 - strike.crit)),
        }
    }

    /// `None` for a miss.
    pub fn damage(self, strike: &Strike) -> Option<f64> {
        match self {
            Roll::Miss => None,
            Roll::Hit(place) => Some(strike.base + place * strike.spread),
            Roll::Critical(place) => {
                Some((strike.base + place * strike.spread) * strike.crit_multiplier)
            }
        }
    }
}

#[derive(Clone)]
pub(crate) struct PlainBattle<'a> {
    matchup: &'a Matchup,
    hp: [f64; 2],
}

impl PlainBattle<'_> {
    pub fn new(matchup: &Matchup) -> PlainBattle<'_> {
        PlainBattle { matchup, hp: [matchup.strikes[1].foe_hp, matchup.strikes[0].foe_hp] }
    }

    pub fn hp(&self, side: Side) -> f64 {
        side.of(&self.hp).max(0.0)
    }

    /// Plays one attack, and returns whether it fells the foe.
    pub fn attack(&mut self, turn: Turn, roll: Roll, tally: &mut Tally) -> bool {
        let (strike, tally) = (self.matchup.strike(turn.side), turn.side.of_mut(&mut tally.sides));
        tally.attacks += 1;
        let Some(damage) = roll.damage(strike) else { return false };
        tally.hits += 1;
        tally.damage += damage;
        let foe_hp = turn.side.foe().of_mut(&mut self.hp);
        *foe_hp -= damage;
        tally.record_wins(turn, u64::from(*foe_hp <= 0.0));
        *foe_hp <= 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::Roll::*;
    use super::*;
    use crate::matchup::Example;

    /// The winner and the round, where the faster Guardian (B) deals 48 to 54 and the Warrior 32 to 40.
    fn play(duel: &Example, rolls: &[Roll]) -> Option<(Side, u32)> {
        let matchup = duel.matchup();
        let (mut battle, mut tally) = (PlainBattle::new(&matchup), Tally::default());
        let mut turns = matchup.schedule(Side::B).turns().zip(rolls);
        turns
            .find(|&(turn, &roll)| battle.attack(turn, roll, &mut tally))
            .map(|(turn, _)| (turn.side, turn.round))
    }

    #[test]
    fn a_fighter_who_falls_does_not_strike_back() {
        assert_eq!(play(&Example::default(), &[Hit(0.5); 6]), Some((Side::B, 3)));
    }

    #[test]
    fn a_fighter_falls_at_exactly_zero() {
        let rolls = [Miss, Hit(0.0), Miss, Hit(0.0), Miss, Hit(0.5)];
        assert_eq!(play(&Example::default(), &rolls), Some((Side::A, 3)));
    }

    #[test]
    fn a_critical_multiplies_the_random_part_too() {
        let mut duel = Example::default();
        (duel.rules.crit, duel.a.hp) = (0.1, 102.0);
        assert_eq!(play(&duel, &[Critical(0.5)]), Some((Side::B, 1)));
        assert_eq!(play(&duel, &[Critical(0.49)]), None);
    }

    #[test]
    fn the_round_limit_ends_the_battle() {
        let mut duel = Example::default();
        duel.rules.round_limit = 2;
        assert_eq!(play(&duel, &[Hit(0.5); 6]), None);
    }
}
