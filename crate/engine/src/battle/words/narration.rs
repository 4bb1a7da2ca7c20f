//! A battle's events in sentences.

use oddsmith_base::number::{counted, rounded};
use oddsmith_battle::compile::{Cell, Rulebook, STACKS, TURNS_LEFT};
use oddsmith_battle::scenario::{Spread, Whom, each, slot_level};
use oddsmith_battle::stepper::{Event, Source, State};

use super::{listed, stat_name};

pub(crate) struct Narrator<'r> {
    pub rules: &'r Rulebook<'r>,
}

fn amount(value: f64) -> String {
    rounded(value, 4)
}

impl<'r> Narrator<'r> {
    /// Returns the fighter that an event affects, and a short label such as `miss` or `−12`.
    pub fn mark(&self, event: Event) -> Option<(usize, String)> {
        Some(match event {
            Event::Damages { target, amount: damage, source: Source::CriticalHit, .. } => {
                (target, format!("−{} critical", amount(damage)))
            }
            Event::Damages { target, amount: damage, .. } => {
                (target, format!("−{}", amount(damage)))
            }
            Event::Heals { target, amount: hp, .. } | Event::Revives { target, hp, .. } => {
                (target, format!("+{}", amount(hp)))
            }
            Event::Misses { target } => (target, "miss".into()),
            Event::Saves { target } => (target, "saves".into()),
            Event::Wastes { target } | Event::StaysDown { target } => (target, "no effect".into()),
            Event::Resists { unit, .. } => (unit, "resists".into()),
            Event::Gets { unit, status } => (unit, self.status(status).into()),
            Event::LosesTurn { unit, .. } => (unit, "loses the turn".into()),
            Event::Joins { unit } | Event::Enters { unit, .. } => (unit, "joins".into()),
            Event::TypeMultiplier { target, multiplier } => {
                (target, format!("×{}", amount(multiplier)))
            }
            _ => return None,
        })
    }

    fn name(&self, unit: usize) -> &'r str {
        &self.rules.scenario.fighters[unit].title.name
    }

    fn status(&self, status: usize) -> &'r str {
        &self.rules.scenario.statuses[status].title.name
    }

    /// Describes a cost that was paid. `None` if the cell is not a resource, such as an action's remaining uses.
    pub fn price(&self, cell: Cell, paid: f64) -> Option<String> {
        let (scenario, layout) = (self.rules.scenario, &self.rules.layout);
        let stat =
            layout.stats.iter().find_map(|cells| cells.iter().position(|own| *own == Some(cell)));
        let id = &scenario.stats[stat.filter(|_| paid > 0.0)?].id;
        Some(match slot_level(id) {
            Some(level) if paid == 1.0 => format!("a level {level} slot"),
            _ => format!("{} {}", amount(paid), stat_name(id)),
        })
    }

    fn used(&self, unit: usize, action: usize, targets: u64, is_trigger: bool) -> String {
        let action = &self.rules.scenario.actions[action];
        let on = match action.spread {
            Spread::One if targets != 1 << unit && action.whom != Whom::Bench => {
                format!(" on {}", listed(each(targets).map(|at| self.name(at))))
            }
            _ => String::new(),
        };
        let verb = if is_trigger { "reacts with" } else { "uses" };
        format!("{} {verb} {}{on}.", self.name(unit), action.title.name)
    }

    fn got(&self, unit: usize, status: usize, state: &State) -> Option<String> {
        let cell = self.rules.layout.statuses[unit][status]?;
        let (stacks, turns) = (state.cells[cell + STACKS], state.cells[cell + TURNS_LEFT]);
        let stacks = if stacks > 1.0 { format!(" ×{stacks}") } else { String::new() };
        let turns = if turns.is_finite() {
            format!(" for {}", counted(turns, "turn"))
        } else {
            String::new()
        };
        Some(format!("{} has {}{stacks}{turns}.", self.name(unit), self.status(status)))
    }

    pub fn sentence(&self, event: Event, state: &State) -> Option<String> {
        let from = |source| match source {
            Source::Hit => String::new(),
            Source::CriticalHit => " from a critical hit".into(),
            Source::Status(status) => format!(" from {}", self.status(status)),
            Source::Regeneration => String::new(),
        };
        Some(match event {
            Event::Uses { unit, action, targets, is_trigger, .. } => {
                self.used(unit, action, targets, is_trigger)
            }
            Event::LosesTurn { unit, status } => {
                format!("{} loses the turn to {}.", self.name(unit), self.status(status))
            }
            Event::Waits { unit } => format!("{} waits.", self.name(unit)),
            Event::Wastes { target } => format!("It is wasted: {} is down.", self.name(target)),
            Event::Misses { target } => format!("It misses {}.", self.name(target)),
            Event::Saves { target } => format!("{} saves.", self.name(target)),
            Event::Damages { target, amount: damage, source, .. } => {
                let left = if state.hp(target) > 0.0 {
                    format!(" ({} HP left)", amount(state.hp(target)))
                } else {
                    String::new()
                };
                format!(
                    "{} takes {} damage{}{left}.",
                    self.name(target),
                    amount(damage),
                    from(source)
                )
            }
            Event::Heals {
                amount: 0.0, source: Source::Regeneration | Source::Status(_), ..
            } => return None,
            Event::Heals { target, amount: hp, source, .. } => {
                format!(
                    "{} regains {} HP{} (now {}).",
                    self.name(target),
                    amount(hp),
                    from(source),
                    amount(state.hp(target))
                )
            }
            Event::Gains { unit, stat, amount: change } if change != 0.0 => {
                let (verb, stat) = (
                    if change > 0.0 { "gains" } else { "loses" },
                    &self.rules.scenario.stats[stat].id,
                );
                format!("{} {verb} {} {}.", self.name(unit), amount(change.abs()), stat_name(stat))
            }
            Event::Falls { unit } => format!("{} falls.", self.name(unit)),
            Event::Revives { target, hp, .. } => {
                format!("{} gets up with {} HP.", self.name(target), amount(hp))
            }
            Event::StaysDown { target } => format!("{} stays down.", self.name(target)),
            Event::Gets { unit, status } => self.got(unit, status, state)?,
            Event::Resists { unit, status } => {
                format!("{} resists {}.", self.name(unit), self.status(status))
            }
            Event::Sheds { unit, status } => {
                format!("{} no longer has {}.", self.name(unit), self.status(status))
            }
            Event::Enters { unit, in_place_of } => {
                format!("{} comes in for {}.", self.name(unit), self.name(in_place_of))
            }
            Event::TypeMultiplier { target, multiplier: 0.0 } => {
                format!("{} is immune.", self.name(target))
            }
            Event::TypeMultiplier { target, multiplier } => {
                let how = if multiplier > 1.0 { "is weak to it" } else { "resists it" };
                format!("{} {how} (×{}).", self.name(target), amount(multiplier))
            }
            Event::Joins { unit } => format!("{} joins the battle.", self.name(unit)),
            _ => return None,
        })
    }
}
