//! A battle's events in sentences.

use oddsmith_base::number::{counted, rounded};
use oddsmith_battle::compile::{Cell, FAILURES, PASSES, POOL, Rulebook, STACKS, TURNS_LEFT};
use oddsmith_battle::scenario::{Moment, Spread, TurnPart, Whom, each, slot_level};
use oddsmith_battle::stepper::{Event, Source, State};

use super::{listed, stat_name};

pub(crate) struct Narrator<'r> {
    pub rules: &'r Rulebook,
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
            Event::Cancelled { target } => (target, "blocked".into()),
            Event::Absorbs { unit, amount: taken, .. } => {
                (unit, format!("{} absorbed", amount(taken)))
            }
            Event::Dies { unit } => (unit, "dies".into()),
            Event::Flees { unit } => (unit, "flees".into()),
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
        let (scenario, layout) = (&self.rules.scenario, &self.rules.layout);
        let stat = layout
            .fighters
            .iter()
            .find_map(|cells| cells.stats.iter().position(|own| *own == Some(cell)));
        let id = &scenario.stats[stat.filter(|_| paid > 0.0)?].id;
        Some(match slot_level(id) {
            Some(level) if paid == 1.0 => format!("a level {level} slot"),
            _ => format!("{} {}", amount(paid), stat_name(id)),
        })
    }

    fn used(&self, unit: usize, action: usize, targets: u64, is_trigger: bool) -> String {
        let action = &self.rules.scenario.actions[action];
        let on = match action.spread {
            _ if action.whom == Whom::Bench || !action.sequence.is_empty() => String::new(),
            _ if targets == 0 => " on nobody".into(),
            Spread::One if targets == 1 << unit && action.whom == Whom::Foes => " on itself".into(),
            Spread::One if targets != 1 << unit => {
                format!(" on {}", listed(each(targets).map(|at| self.name(at))))
            }
            _ => String::new(),
        };
        let (verb, how) = match action.takes {
            TurnPart::Legendary if is_trigger => ("uses", " as a legendary action"),
            _ if is_trigger => ("reacts with", ""),
            _ => ("uses", ""),
        };
        format!("{} {verb} {}{on}{how}.", self.name(unit), action.title.name)
    }

    /// Tells of a miss where “it” would seem to be a reaction that came in between.
    pub fn interrupted_miss(&self, target: usize) -> String {
        format!("The hit on {} misses.", self.name(target))
    }

    /// What the bearer of a status rolls its saves for.
    fn aim_of_saves(&self, status: usize) -> &'static str {
        let ends = &self.rules.scenario.statuses[status].ends;
        let has_save = |at_damage: bool| {
            ends.iter().any(|end| end.save.is_some() && (end.at == Moment::Damage) == at_damage)
        };
        match [true, false].map(has_save) {
            [true, true] => "for",
            [true, false] => "to keep",
            _ => "to end",
        }
    }

    /// A status with its stacks and pool, and apart from that the time that it has left.
    pub fn borne(
        &self,
        unit: usize,
        status: usize,
        state: &State,
    ) -> Option<(String, Option<String>)> {
        let (cell, stated) = (
            self.rules.layout.fighters[unit].statuses[status]?,
            &self.rules.scenario.statuses[status],
        );
        let (stacks, turns) = (state.cells[cell + STACKS], state.cells[cell + TURNS_LEFT]);
        let stacks = if stacks > 1.0 { format!(" ×{stacks}") } else { String::new() };
        let pool = stated
            .traits
            .pool_amount()
            .map(|_| format!(" (absorbs {})", amount(state.cells[cell + POOL])));
        let period = if stated.ticks_at == Moment::RoundEnd { "round" } else { "turn" };
        Some((
            format!("{}{stacks}{}", stated.title.name, pool.unwrap_or_default()),
            (turns.is_finite() && turns > 0.0).then(|| counted(turns, period)),
        ))
    }

    pub fn resumption(&self, unit: usize, action: usize) -> String {
        format!("{}’s {} goes on.", self.name(unit), self.rules.scenario.actions[action].title.name)
    }

    fn got(&self, unit: usize, status: usize, state: &State) -> Option<String> {
        let (what, time) = self.borne(unit, status, state)?;
        Some(format!(
            "{} has {what}{}.",
            self.name(unit),
            time.map(|time| format!(" for {time}")).unwrap_or_default()
        ))
    }

    /// For a unit that is down, if each of its turns is a failure.
    fn turns_to_live(&self, unit: usize, state: &State) -> Option<f64> {
        let failures = state.cells[self.rules.layout.fighters[unit].dying? + FAILURES];
        Some((self.rules.scenario.fighters[unit].dying?.dies_after - failures).max(0.0))
    }

    /// How a unit that is down stands against death, as `1 pass, 2 failures`.
    pub fn against_death(&self, unit: usize, state: &State) -> Option<String> {
        let (rule, cells) =
            self.rules.scenario.fighters[unit].dying.zip(self.rules.layout.fighters[unit].dying)?;
        let [passes, failures] = [PASSES, FAILURES].map(|count| state.cells[cells + count]);
        Some(match rule.roll {
            _ if passes >= rule.stable_after => "stable".into(),
            _ if rule.dies_after.is_infinite() => return None,
            None => format!("{} left", counted(self.turns_to_live(unit, state)?, "turn")),
            Some(_) => format!("{passes} passed, {failures} failed"),
        })
    }

    /// Tells of the events by which modifiers, triggers and other rules step in.
    fn intervention(&self, event: Event, state: &State) -> Option<String> {
        let scenario = &self.rules.scenario;
        Some(match event {
            Event::Changes { unit, from, to, is_healing } => {
                let (verb, what) = (
                    if to > from { "raises" } else { "lowers" },
                    if is_healing { "healing" } else { "damage" },
                );
                format!(
                    "{} {verb} the {what} from {} to {}.",
                    self.name(unit),
                    amount(from),
                    amount(to)
                )
            }
            Event::Cancelled { target } => {
                format!("The hit on {} is cancelled.", self.name(target))
            }
            Event::Redirected { target } => {
                format!("The hit goes to {} instead.", self.name(target))
            }
            Event::Absorbs { unit, amount: taken, status, stat } => match (stat, status) {
                (Some(stat), _) => format!(
                    "{}’s {} absorbs {}.",
                    self.name(unit),
                    stat_name(&scenario.stats[stat].id),
                    amount(taken)
                ),
                (_, Some(status)) => format!(
                    "{}’s {} absorbs {}.",
                    self.name(unit),
                    self.status(status),
                    amount(taken)
                ),
                _ => format!("{} absorbs {}.", self.name(unit), amount(taken)),
            },
            Event::SavesOver { unit, status, passes } => {
                format!(
                    "{} {} the save {} {}.",
                    self.name(unit),
                    if passes { "passes" } else { "fails" },
                    self.aim_of_saves(status),
                    self.status(status)
                )
            }
            Event::Recharges { unit, action } => {
                format!("{}’s {} recharges.", self.name(unit), scenario.actions[action].title.name)
            }
            Event::IsForced { unit, status } => {
                format!(
                    "{} has no choice{}.",
                    self.name(unit),
                    status
                        .map(|it| format!(", because of {}", self.status(it)))
                        .unwrap_or_default()
                )
            }
            // The sentence on its death follows.
            Event::FightsDeath { unit, roll: None, .. }
                if self.turns_to_live(unit, state) == Some(0.0) =>
            {
                return None;
            }
            Event::FightsDeath { unit, roll, passes } => {
                let what = roll.map_or("is dying".into(), |roll| {
                    format!(
                        "rolls {} against death, and {}",
                        amount(roll),
                        if passes { "passes" } else { "fails" }
                    )
                });
                format!(
                    "{} {what}{}.",
                    self.name(unit),
                    self.against_death(unit, state)
                        .map(|it| format!(" ({it})"))
                        .unwrap_or_default()
                )
            }
            Event::Dies { unit } => format!("{} dies.", self.name(unit)),
            Event::Flees { unit } => format!("{} flees.", self.name(unit)),
            Event::HasPart { element, amount: part } => {
                format!("{} damage: {}.", scenario.types[usize::from(element?)].name, amount(part))
            }
            _ => return None,
        })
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
            _ => return self.intervention(event, state),
        })
    }
}
