//! Picking an action's targets among those that it could have.

use std::hint::select_unpredictable;

use oddsmith_base::number::paper;

use super::hit::Hit;
use super::tactics::Choice;
use super::{Battle, Dice, Event, Observer, RollKind};
use crate::compile::{Compulsion, GIVER, Move, Pick, Skill};
use crate::scenario::{ForcedTarget, Quantity, Spread, each};

/// The first of `targets` with the highest score. Scores that differ only by rounding tie.
#[inline(always)]
fn highest(targets: u64, mut score: impl FnMut(usize) -> f64) -> usize {
    let (mut best, mut to_beat) = (0, f64::NEG_INFINITY);
    for target in each(targets) {
        let score = score(target);
        best = select_unpredictable(score > to_beat, target, best);
        to_beat = select_unpredictable(score > to_beat, score + paper::margin(score), to_beat);
    }
    best
}

impl<'r, D: Dice, O: Observer> Battle<'r, D, O> {
    /// Picks the final targets from the candidates.
    #[inline(always)]
    pub(super) fn aim(&mut self, unit: usize, choice: Choice<'r>) -> Choice<'r> {
        self.aim_by(unit, &choice.option.pick, choice)
    }

    #[inline(always)]
    pub(super) fn aim_by(
        &mut self,
        unit: usize,
        pick: &Pick,
        Choice { option, targets }: Choice<'r>,
    ) -> Choice<'r> {
        let skill = &*option.skill;
        let targets = match (option.spread, pick) {
            (Spread::One, _) if targets & (targets - 1) == 0 => targets,
            (Spread::One, Pick::Random) => 1 << self.pick_target(unit, skill, targets),
            (Spread::One, Pick::HighestScaled(scaled)) if self.with_weights(unit, targets) == 0 => {
                let cells = &self.state.cells;
                1 << highest(targets, |target| cells[scaled[target].0] * scaled[target].1)
            }
            (Spread::One, _) => 1 << self.best(unit, pick, option, targets),
            // An action on all needs only one candidate, but then affects everyone in reach.
            (Spread::All, _) => {
                let revivable = self.state.fallen & !(self.state.dead & skill.cannot_raise);
                self.within_row(
                    skill,
                    self.state.standing & skill.reaches_standing | revivable & skill.reaches_fallen,
                )
            }
            (Spread::Random { .. }, _) => targets,
        };
        Choice { option, targets }
    }

    /// The target that best fits the pick. Ties go to the first listed.
    #[inline(never)]
    pub(super) fn best(&mut self, unit: usize, pick: &Pick, option: &Move, targets: u64) -> usize {
        let targets = self.without_the_hidden(unit, &option.skill, targets);
        self.steps += u64::from(targets.count_ones());
        highest(targets, |target| match pick {
            Pick::MostDamage => self.estimate(unit, option, target).damage,
            Pick::Lowest(rank) => -self.read(rank.against(target), target),
            Pick::Highest(rank) => self.read(rank.against(target), target),
            Pick::HighestScaled(scaled) => self.state.cells[scaled[target].0] * scaled[target].1,
            Pick::First | Pick::Random => 0.0,
        })
    }

    /// Those of `targets` that are foes of `unit`, and may be more or less likely to be targeted.
    #[inline(always)]
    fn with_weights(&self, unit: usize, targets: u64) -> u64 {
        match targets & self.rules.watch.modified[Quantity::Targeting as usize] {
            0 => 0,
            weighted => weighted & !self.rules.side_of(unit),
        }
    }

    #[inline(never)]
    fn targeting_weight(&mut self, unit: usize, skill: &Skill, target: usize) -> f64 {
        let mut weight = Hit { amount: 1.0, ..Hit::of(skill, unit, target) };
        let is_an_ally = self.rules.side_of(unit) >> target & 1 == 1;
        self.modify(
            if is_an_ally { Quantity::AllyTargeting } else { Quantity::Targeting },
            &mut weight,
        );
        weight.amount.max(0.0)
    }

    /// Leaves out the foes that cannot be targeted, unless there is nobody else.
    #[inline(always)]
    pub(super) fn without_the_hidden(&mut self, unit: usize, skill: &Skill, targets: u64) -> u64 {
        let weighted = self.with_weights(unit, targets);
        let is_hidden = |&target: &usize| self.targeting_weight(unit, skill, target) == 0.0;
        let seen =
            each(weighted).filter(is_hidden).fold(targets, |seen, hidden| seen & !(1 << hidden));
        if seen == 0 { targets } else { seen }
    }

    /// A random fighter from the mask `among`, which holds at least one fighter, all of one side.
    #[inline(always)]
    pub(super) fn pick_target(&mut self, unit: usize, skill: &Skill, among: u64) -> usize {
        let among_allies = among & self.rules.watch.modified[Quantity::AllyTargeting as usize];
        match self.with_weights(unit, among) | among_allies & self.rules.side_of(unit) {
            0 => self.pick(unit, among),
            _ => self.pick_by_weight(unit, skill, among),
        }
    }

    /// Each in turn replaces the pick with its share of the weight so far.
    #[inline(never)]
    fn pick_by_weight(&mut self, unit: usize, skill: &Skill, among: u64) -> usize {
        let (mut picked, mut total) = (None, 0.0);
        for target in each(among) {
            let weight = self.targeting_weight(unit, skill, target);
            total += weight;
            if weight > 0.0 && self.happens(unit, RollKind::Target, weight / total) {
                picked = Some(target);
            }
        }
        picked.unwrap_or_else(|| self.pick(unit, among))
    }

    /// The first of a unit's forced choices that holds now, among those that do or do not name an action.
    #[inline(never)]
    pub(super) fn compulsion(&mut self, unit: usize, with_action: bool) -> Option<usize> {
        let compulsions = &self.rules.kits[unit].compulsions;
        let holds = |it: &Compulsion| {
            it.option.is_some() == with_action
                && it.status.is_none_or(|status| self.state.bears(unit) >> status & 1 == 1)
                && {
                    let chance = it.chance.as_ref().map_or(1.0, |chance| self.read(chance, unit));
                    self.happens(unit, RollKind::Tactic, chance)
                }
        };
        compulsions.iter().position(holds)
    }

    /// Turns an action on one foe on the target that the unit's compulsion gives it, if that is in reach.
    #[inline(never)]
    pub(super) fn misdirect(
        &mut self,
        unit: usize,
        compulsion: usize,
        choice: Choice<'r>,
    ) -> Choice<'r> {
        let (&Compulsion { status, target, option, .. }, skill) =
            (&self.rules.kits[unit].compulsions[compulsion], &*choice.option.skill);
        let is_single = skill.is_on_one_foe() && choice.option.sequence.is_empty();
        let Some(target) = target.filter(|_| is_single) else { return choice };
        let allies = self.rules.side_of(unit);
        let among = match target {
            ForcedTarget::Giver => (status.and_then(|status| self.cell_of(unit, status)))
                .map_or(0, |cell| 1 << self.state.cells[cell + GIVER] as usize & !allies),
            ForcedTarget::Own => 1 << unit,
            ForcedTarget::Ally => allies,
            ForcedTarget::EitherSide if !self.happens(unit, RollKind::Target, 0.5) => allies,
            ForcedTarget::Foe | ForcedTarget::EitherSide => !allies,
        };
        let among = among
            & (allies | self.within_row(skill, self.state.standing & !allies))
            & self.state.standing;
        if among == 0 {
            return choice;
        } else if option.is_none() {
            self.see(Event::IsForced { unit, status });
        }
        Choice { targets: 1 << self.pick_target(unit, skill, among), ..choice }
    }
}
