//! Expected damage, for tactics that choose by it. Each roll in a formula counts as its mean.

use oddsmith_base::formula::Means;
use oddsmith_base::number::paper;

use super::rolls::d20_chance;
use super::{Battle, Dice, Observer};
use crate::compile::{Cell, Code, SLOT, Skill, Table};
use crate::scenario::{D20, Spread, each};

/// What [`Battle::steps`] counts for one action against one target, apart from its formulas.
const STEPS_AN_ESTIMATE: u64 = 10;

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    fn mean(&mut self, code: &Code, dice_factor: f64) -> f64 {
        match *code {
            Code::Whole { low, count } => low + (count - 1.0) / 2.0,
            Code::Real { low, high, plus } => low.midpoint(high) + plus,
            Code::Dice { count, sides, plus } => {
                f64::from(count) * dice_factor * sides.midpoint(1.0) + plus
            }
            Code::Tree(_, formula) | Code::Unfolded { formula, .. } => {
                self.steps += self.rules.layout.steps[formula] as u64;
                let read = |&cell: &Cell| self.state.cells[cell];
                self.rules.layout.walk(code, &mut Means { read, dice_factor })
            }
            Code::Fixed(_) | Code::Below { .. } | Code::Ratio { .. } => self.read(code),
        }
    }

    pub(super) fn mean_needed(&mut self, d20: &D20<Table>, target: usize) -> f64 {
        let goal = self.mean(d20.goal.against(target), 1.0);
        paper::subtract(goal, self.mean(d20.bonus.against(target), 1.0))
    }

    /// The expected damage to one target, including overkill.
    pub(super) fn expected(&mut self, skill: &Skill, target: usize) -> f64 {
        let Some(damage) = skill.damage.as_ref().filter(|_| self.state.stands(target)) else {
            return 0.0;
        };
        self.steps += STEPS_AN_ESTIMATE;
        self.state.cells[SLOT] = self.slot_for(skill).map_or(0.0, |slot| slot.0);
        let effectiveness = skill.effectiveness.get(target).copied().unwrap_or(1.0);
        let mut amount = self.mean(damage.against(target), 1.0).max(0.0);
        let mut lands = self.read_or(&skill.hit_chance, target, 1.0).clamp(0.0, 1.0);
        if let Some(roll) = &skill.attack_roll {
            let (needed, edge) = (self.mean_needed(roll, target), self.edge(roll, target));
            let (hit, critical) = attack_odds(needed, skill.action.crit_on, edge);
            amount += critical * (self.mean(damage.against(target), 2.0).max(0.0) - amount);
            lands *= hit;
        }
        if let Some((chance, multiplier)) = &skill.crit {
            let chance = self.read(chance.against(target)).clamp(0.0, 1.0);
            amount *= 1.0 + chance * (self.read(multiplier.against(target)) - 1.0);
        }
        if let Some(save) = &skill.save {
            let saves = d20_chance(self.mean_needed(save, target), self.edge(save, target));
            amount *= 1.0 - saves * (1.0 - skill.action.after_save);
        }
        let hits = skill.hits.as_ref().map_or(1.0, |hits| self.mean(hits.against(target), 1.0));
        let amount = (amount * effectiveness * self.unguarded(target))
            .max(self.rules.scenario.rules.min_damage);
        f64::from(effectiveness > 0.0) * amount * lands * hits.max(0.0)
    }

    pub(super) fn expected_over(&mut self, skill: &Skill, targets: u64) -> f64 {
        let (sum, count): (f64, _) = (
            each(targets).map(|target| self.expected(skill, target)).sum(),
            f64::from(targets.count_ones()),
        );
        match (skill.spread, &skill.count) {
            (Spread::Random { repeats, .. }, Some(picks)) => {
                sum / count
                    * self.mean(picks, 1.0).clamp(0.0, if repeats { f64::INFINITY } else { count })
            }
            _ => sum,
        }
    }
}

/// The chance that an attack roll hits, and that a hit is critical. A natural 1 never hits, and a
/// critical roll always does.
pub(super) fn attack_odds(needed: f64, crit_on: f64, edge: i32) -> (f64, f64) {
    let hit = d20_chance(needed.clamp(2.0, crit_on), edge);
    (hit, d20_chance(crit_on, edge) / hit)
}
