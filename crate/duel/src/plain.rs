//! A straightforward duel: one battle, one attack at a time. The vector kernel is tested against it.

use oddsmith_base::Side;
use oddsmith_base::number::paper;

use crate::classic::ClassicStrike;
use crate::formulas::Moment;
use crate::matchup::{Matchup, Rolls};
use crate::order::Turn;
use crate::tally::Tally;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub damage: f64,
    pub is_critical: bool,
}

impl Hit {
    /// `place` is the roll's position in the damage range, from 0 to 1.
    pub fn classic(strike: &ClassicStrike, is_critical: bool, place: f64) -> Hit {
        let multiplier = if is_critical { strike.crit_multiplier } else { 1.0 };
        Hit { damage: (strike.base + place * strike.spread) * multiplier, is_critical }
    }
}

#[derive(Clone)]
pub(crate) struct PlainBattle {
    hp: [f64; 2],
    /// Ten hits of 0.1 must take exactly 1 HP. Classic damage is a random real, so it needs no such care.
    subtracts_as_on_paper: bool,
}

impl PlainBattle {
    pub fn new(matchup: &Matchup) -> PlainBattle {
        PlainBattle {
            hp: [matchup.strikes[1].foe_hp, matchup.strikes[0].foe_hp],
            subtracts_as_on_paper: matches!(matchup.rolls, Rolls::Formulas(_)),
        }
    }

    pub fn hp(&self, side: Side) -> f64 {
        side.of(&self.hp).max(0.0)
    }

    pub fn moment(&self, round: u32) -> Moment {
        Moment { hp: self.hp, round }
    }

    /// Plays one attack, and returns whether it fells the foe.
    pub fn attack(&mut self, turn: Turn, hit: Option<Hit>, tally: &mut Tally) -> bool {
        let tally = turn.side.of_mut(&mut tally.sides);
        tally.attacks += 1;
        let Some(Hit { damage, .. }) = hit else { return false };
        tally.hits += 1;
        tally.damage += damage;
        let foe_hp = turn.side.foe().of_mut(&mut self.hp);
        *foe_hp = if self.subtracts_as_on_paper {
            paper::subtract(*foe_hp, damage)
        } else {
            *foe_hp - damage
        };
        tally.record_wins(turn, u64::from(*foe_hp <= 0.0));
        *foe_hp <= 0.0
    }
}

#[cfg(test)]
mod tests {
    use Roll::*;

    use super::*;
    use crate::matchup::Example;

    #[derive(Clone, Copy)]
    enum Roll {
        Miss,
        Plain(f64),
        Critical(f64),
    }

    /// The winner and the round, where the faster Guardian (B) deals 48 to 54 and the Warrior 32 to 40.
    fn play(duel: &Example, rolls: &[Roll]) -> Option<(Side, u32)> {
        let matchup = duel.matchup();
        let (mut battle, mut tally) = (PlainBattle::new(&matchup), Tally::default());
        let mut turns = matchup.schedule(Side::B).turns().zip(rolls);
        let strikes = matchup.classic().unwrap();
        let hit = |turn: Turn, roll| match roll {
            Miss => None,
            Plain(place) => Some(Hit::classic(turn.side.of(strikes), false, place)),
            Critical(place) => Some(Hit::classic(turn.side.of(strikes), true, place)),
        };
        turns
            .find(|&(turn, &roll)| battle.attack(turn, hit(turn, roll), &mut tally))
            .map(|(turn, _)| (turn.side, turn.round))
    }

    #[test]
    fn a_fighter_who_falls_does_not_strike_back() {
        assert_eq!(play(&Example::default(), &[Plain(0.5); 6]), Some((Side::B, 3)));
    }

    #[test]
    fn a_fighter_falls_at_exactly_zero() {
        let rolls = [Miss, Plain(0.0), Miss, Plain(0.0), Miss, Plain(0.5)];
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
        assert_eq!(play(&duel, &[Plain(0.5); 6]), None);
    }
}
