//! Attack rolls and saves. They are rolled as chances, so that luck models apply. The face of the die is rolled afterwards,
//! and only if a formula reads the margin.

use oddsmith_base::number::paper;

use super::estimate::{Imagined, Rolls};
use super::hit::{Hit, HitEnd};
use super::{Battle, Dice, Event, Observer, Roll, RollKind};
use crate::compile::{D20Roll, Skill, Table};
use crate::scenario::{D20, Occasion, Quantity};

/// A d20 that is about to be rolled.
#[derive(Clone, Copy)]
pub struct Attempt {
    /// The face that reaches the goal.
    needed: f64,
    advantage: bool,
    disadvantage: bool,
    /// The face from which modifiers make a hit critical.
    crit_on: f64,
}

impl Attempt {
    #[inline(always)]
    pub fn new(bonus: f64, goal: f64) -> Attempt {
        Attempt {
            needed: paper::subtract(goal, bonus),
            advantage: false,
            disadvantage: false,
            crit_on: 20.0,
        }
    }

    /// Adds advantage or disadvantage. They cancel, however often each is added.
    #[inline(always)]
    pub fn with(self, advantage: bool, disadvantage: bool) -> Attempt {
        Attempt {
            advantage: self.advantage | advantage,
            disadvantage: self.disadvantage | disadvantage,
            ..self
        }
    }

    /// The lowest face on which an attack hits. A 1 never does, and a critical roll always does.
    #[inline(always)]
    fn lowest_to_hit(self, crit_on: f64) -> f64 {
        self.needed.clamp(2.0, crit_on).ceil()
    }

    /// The lowest face on which a hit is critical. `crit_on` is the action's own.
    #[inline(always)]
    fn lowest_critical(self, crit_on: f64) -> f64 {
        self.crit_on.clamp(self.lowest_to_hit(crit_on), crit_on)
    }

    /// The chance that an attack hits, and that a hit is critical.
    #[inline(always)]
    pub fn attack_odds(self, crit_on: f64) -> [f64; 2] {
        let hits = self.chance_of(self.lowest_to_hit(crit_on));
        [hits, self.chance_of(self.lowest_critical(crit_on)) / hits]
    }

    /// The chance that the die which counts shows `lowest` or more.
    #[inline(always)]
    fn chance_of(self, lowest: f64) -> f64 {
        let once = (21.0 - lowest.ceil()).clamp(0.0, 20.0) / 20.0;
        match (self.advantage, self.disadvantage) {
            (true, false) => 1.0 - (1.0 - once) * (1.0 - once),
            (false, true) => once * once,
            _ => once,
        }
    }

    pub fn chance(self) -> f64 {
        self.chance_of(self.needed)
    }

    /// In how many ways the dice can give this face.
    fn ways(self, face: u32) -> f64 {
        match (self.advantage, self.disadvantage) {
            (true, false) => f64::from(2 * face - 1),
            (false, true) => f64::from(41 - 2 * face),
            _ => 1.0,
        }
    }
}

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    /// `quantities` are those whose modifiers apply.
    #[inline(always)]
    pub(super) fn attempt(
        &mut self,
        d20: &D20<Table>,
        roller: usize,
        hit: &Hit,
        quantities: &[Quantity],
    ) -> Attempt {
        let (roll, Hit { target, rolls, .. }) =
            (Roll { unit: roller, stake: RollKind::Amount }, *hit);
        let bonus = self.value(&d20.bonus, target, roll, 1, rolls);
        let attempt = Attempt::new(bonus, self.value(&d20.goal, target, roll, 1, rolls));
        let mut has = |edge: &Option<Table>| {
            edge.as_ref().is_some_and(|it| self.steady(it, target, rolls) != 0.0)
        };
        let mut attempt = attempt.with(has(&d20.advantage), has(&d20.disadvantage));
        for &quantity in quantities {
            let modification = self.modification(quantity, hit);
            attempt.needed = paper::subtract(attempt.needed, modification.added);
            attempt = attempt.with(modification.advantage, modification.disadvantage);
            attempt.crit_on = attempt.crit_on.min(modification.crit_on.unwrap_or(20.0));
        }
        attempt
    }

    /// Decides an attack by its [odds](Attempt::attack_odds), and returns whether it hits.
    #[inline(always)]
    pub(super) fn attack(
        &mut self,
        skill: &Skill,
        [hits, is_critical]: [f64; 2],
        hit: &mut Hit,
        mut imagined: Option<&mut Imagined>,
    ) -> bool {
        let lands = self.decide(skill, hit.user, RollKind::Hit, hits, imagined.as_deref_mut());
        hit.is_critical =
            lands && self.decide(skill, hit.user, RollKind::Critical, is_critical, imagined);
        hit.doubles_dice = hit.is_critical;
        lands
    }

    /// Notes that the target has saved, and returns whether anything of the hit is left.
    #[inline(always)]
    pub(super) fn note_save(
        &mut self,
        after_save: f64,
        hit: &mut Hit,
        rolls: Option<Rolls>,
    ) -> bool {
        (hit.is_saved, hit.after_save) = (true, after_save);
        if rolls.is_none() {
            self.see(Event::Saves { target: hit.target });
        }
        after_save > 0.0
    }

    /// Returns whether the attack hits.
    #[inline(always)]
    pub(super) fn roll_to_hit(
        &mut self,
        skill: &Skill,
        d20: &D20Roll,
        hit: &mut Hit,
        imagined: Option<&mut Imagined>,
    ) -> bool {
        let quantities: &[_] =
            if d20.is_modified { &[Quantity::AttackRoll, Quantity::AttackAgainst] } else { &[] };
        let attempt = self.attempt(&d20.roll, hit.user, hit, quantities);
        let lands = self.attack(skill, attempt.attack_odds(d20.crit_on), hit, imagined);
        if d20.tells_margin {
            let lowest = attempt.lowest_to_hit(d20.crit_on);
            let critical = attempt.lowest_critical(d20.crit_on);
            let faces = match (lands, hit.is_critical) {
                (_, true) => [critical, 20.0],
                (true, _) => [lowest, critical - 1.0],
                _ => [1.0, lowest - 1.0],
            };
            self.find_margin(attempt, faces, Roll { unit: hit.user, stake: RollKind::Hit }, hit);
        }
        lands
    }

    /// Returns how the hit ends, if it goes no further.
    #[inline(always)]
    pub(super) fn roll_to_save(
        &mut self,
        skill: &Skill,
        d20: &D20Roll,
        hit: &mut Hit,
        imagined: Option<&mut Imagined>,
    ) -> Option<HitEnd> {
        let (target, is_real) = (hit.target, imagined.is_none());
        let attempt = self.attempt(
            &d20.roll,
            target,
            hit,
            if d20.is_modified { &[Quantity::Save] } else { &[] },
        );
        let mut saves = self.decide(skill, target, RollKind::Save, attempt.chance(), imagined);
        if d20.tells_margin {
            let lowest = attempt.needed.ceil().clamp(1.0, 21.0);
            let faces = if saves { [lowest, 20.0] } else { [1.0, lowest - 1.0] };
            self.find_margin(attempt, faces, Roll { unit: target, stake: RollKind::Save }, hit);
        }
        if !saves
            && is_real
            && skill.is_hostile
            && self.rules.watch.watches(Occasion::FailedSave, target)
        {
            let stood = self.state.stands(hit.user);
            saves = self.fire(Occasion::FailedSave, hit, 0);
            self.interrupt_if_felled(stood, hit.user);
            if self.is_interrupted || !self.state.stands(target) {
                return Some(HitEnd::Cancelled);
            }
        }
        (saves && !self.note_save(d20.after_save, hit, hit.rolls)).then_some(HitEnd::Landed)
    }

    /// Rolls the face, which is known to be from `lowest` to `highest`.
    #[inline(never)]
    fn find_margin(
        &mut self,
        attempt: Attempt,
        [lowest, highest]: [f64; 2],
        roll: Roll,
        hit: &mut Hit,
    ) {
        let faces = lowest as u32..=highest as u32;
        let face = match hit.rolls {
            Some(rolls) => rolls.of([lowest, highest]),
            None if lowest >= highest => lowest,
            None => {
                let mut left = self.dice.whole(
                    roll,
                    lowest,
                    faces.clone().map(|face| attempt.ways(face)).sum(),
                ) - lowest;
                let is_drawn = |&face: &u32| {
                    left -= attempt.ways(face);
                    left < 0.0
                };
                faces.into_iter().find(is_drawn).map_or(highest, f64::from)
            }
        };
        hit.margin = paper::subtract(face, attempt.needed);
    }
}
