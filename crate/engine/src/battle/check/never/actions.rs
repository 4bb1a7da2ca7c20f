//! Actions that read a hit which they never have, or whose `damage_steps` leave out one of their rules.

use oddsmith_battle::scenario::*;

use super::Survey;
use super::blows::Blow;
use super::bounds::{Situation, hull};

impl Survey<'_> {
    pub(super) fn check_actions(&mut self) {
        let (scenario, has_a_hit) =
            (self.scenario, self.used_by_triggers(|it| it.cause.has_a_hit()));
        for (at, action) in scenario.actions.iter().enumerate() {
            let reads_a_hit = |it: &&Formula| it.reads(&|term| matches!(term, Term::Cause(_)));
            if self.users[at] != 0
                && !has_a_hit[at]
                && let Some(formula) =
                    scenario.formulas[action.formulas.clone()].iter().find(reads_a_hit)
            {
                let message = format!(
                    "This reads a hit, but no trigger on a hit uses {}. So it always reads 0.",
                    action.title.name
                );
                self.found.push((formula.place.clone(), message));
            }
        }
        let warning = |blow: &Blow| {
            let action = &scenario.actions[blow.action?];
            let steps = &scenario.formulas[action.damage_steps?];
            let (what, name) = self.left_out(action, steps, blow)?;
            Some((
                steps.place.clone(),
                format!(
                    "These steps leave out {what} {}. Use hit.{name} in them.",
                    action.title.name
                ),
            ))
        };
        let warnings: Vec<_> = self.blows.iter().filter_map(warning).collect();
        self.found.extend(warnings);
    }

    /// The first rule of a blow that the steps do not read, and the name by which they could.
    fn left_out(
        &self,
        action: &Action,
        steps: &Formula,
        blow: &Blow,
    ) -> Option<(&'static str, &'static str)> {
        self.spend(steps.expr.steps() + MOST_FIGHTERS * action.damage.len()).then_some(())?;
        let lacks = |facts: &[Fact]| {
            !steps.reads(&|term| matches!(term, Term::Hit(it) if facts.contains(&it)))
        };
        // An action of one type never gets as far as its steps against a target that is immune.
        let matters = |element, target| {
            let multiplier = self.scenario.effectiveness(element, target);
            multiplier != 1.0 && (multiplier != 0.0 || element != action.element)
        };
        let reads_types = || {
            steps.reads(&|term| {
                matches!(
                    term,
                    Term::Effectiveness(_) | Term::Hit(Fact::Effectiveness | Fact::DamageOfType(_))
                )
            })
        };
        let targets = self.reach(blow.users, action.whom);
        if action.save.is_some() && action.after_save > 0.0 && lacks(&[Fact::Saved, Fact::Margin]) {
            Some(("the save against", "saved"))
        } else if action
            .crit_chance
            .is_some_and(|it| self.scenario.formulas[it].expr.number() != Some(0.0))
            && lacks(&[Fact::CritMultiplier, Fact::Critical])
        {
            Some(("the critical hits of", "crit_multiplier"))
        } else if !reads_types()
            && action.damage.iter().any(|part| each(targets).any(|it| matters(part.element, it)))
        {
            Some(("the types of the targets of", "effectiveness"))
        } else if lacks(&[Fact::Resistance]) && self.multipliers(blow, targets)[0] < 1.0 {
            Some(("the guards and multipliers under 1 of the targets of", "resistance"))
        } else if lacks(&[Fact::Weakness]) && self.multipliers(blow, targets)[1] > 1.0 {
            Some(("the multipliers over 1 of the targets of", "weakness"))
        } else {
            None
        }
    }

    /// From the lowest to the highest of the targets' `damage_taken` multipliers that are surely under or over 1.
    fn multipliers(&self, blow: &Blow, targets: u64) -> [f64; 2] {
        let of_target = |target: usize| {
            let traits = self
                .scenario
                .traits_of(target)
                .take_while(|it| self.spend(1 + it.1.modifiers.len()));
            let fitting = traits.flat_map(|it| &it.1.modifiers).filter(|it| {
                it.to.contains(&Quantity::DamageTaken) && it.filter.admits(blow.types, blow.action)
            });
            fitting.filter_map(|it| it.change.multiply).map(move |multiply| {
                let [low, high] =
                    self.range_of(multiply, &Situation::between(1 << target, blow.users));
                [high.min(1.0), low.max(1.0)]
            })
        };
        hull(each(targets).flat_map(of_target).chain([[1.0; 2]]))
    }
}
