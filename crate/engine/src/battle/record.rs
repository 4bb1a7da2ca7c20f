//! Playing one battle with an observer that writes it down in sentences.

use super::compile::{Cell, Rulebook, STACKS, TURNS_LEFT};
use super::replay::{LogLine, Recording};
use super::scenario::{Spread, each, slot_level};
use super::stepper::{Dice, Ending, Event, Observer, Source, State, Watched};
use super::words::{listed, stat_name};
use crate::number::{counted, rounded};

/// Enough for any battle that someone would read.
const MOST_SENTENCES: usize = 10_000;

pub(super) struct Scribe<'r> {
    rules: &'r Rulebook<'r>,
    pub log: Vec<LogLine>,
    sentences: usize,
    /// Whether the last line tells of an action that is still going on.
    is_open: bool,
    /// Whether that line has named a price yet.
    has_price: bool,
}

pub(super) fn record(rules: &Rulebook, dice: &mut dyn Dice, battle: u64) -> Recording {
    let mut scribe = Scribe::new(rules);
    let mut played = Watched::new(rules, dice, &mut scribe);
    played.restart();
    let ending = played.play_while(&|| true).unwrap_or(Ending::RoundLimit);
    let rounds = played.state.round;
    scribe.close(ending, rounds);
    Recording { battle, winner: ending.winner(), rounds, log: scribe.log }
}

fn amount(value: f64) -> String {
    rounded(value, 4)
}

impl<'r> Scribe<'r> {
    pub fn new(rules: &'r Rulebook<'r>) -> Scribe<'r> {
        Scribe { rules, log: Vec::new(), sentences: 0, is_open: false, has_price: false }
    }

    fn close(&mut self, ending: Ending, round: u32) {
        if self.sentences >= MOST_SENTENCES {
            let told = self.log.last().map_or(round, |line| line.round);
            self.log.push(LogLine { round: told, text: "The rest is too long to tell.".into() });
        }
        let text = match ending.winner() {
            Some(side) => format!("{} wins.", side.of(&self.rules.scenario.teams).name),
            None if ending == Ending::RoundLimit => "The round limit is reached: a draw.".into(),
            None => "Both sides are down: a draw.".into(),
        };
        self.log.push(LogLine { round, text });
    }

    fn name(&self, unit: usize) -> &'r str {
        &self.rules.scenario.fighters[unit].title.name
    }

    fn status(&self, status: usize) -> &'r str {
        &self.rules.scenario.statuses[status].title.name
    }

    /// Nothing for the uses of an action, which are no resource.
    fn price(&self, cell: Cell, paid: f64) -> Option<String> {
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
            Spread::One if targets != 1 << unit => {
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

    fn sentence(&self, event: Event, state: &State) -> Option<String> {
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
            Event::Joins { unit } => format!("{} joins the battle.", self.name(unit)),
            _ => return None,
        })
    }
}

impl Observer for Scribe<'_> {
    fn see(&mut self, event: Event, state: &State) {
        if self.sentences >= MOST_SENTENCES {
            return;
        }
        match event {
            Event::RoundBegins
            | Event::TurnBegins { .. }
            | Event::TurnEnds
            | Event::Uses { .. }
            | Event::Waits { .. } => {
                (self.is_open, self.has_price) = (false, false);
            }
            Event::Pays { cell, amount } => {
                if let Some((price, line)) = self.price(cell, amount).zip(self.log.last_mut()) {
                    line.text.pop();
                    line.text +=
                        &format!("{} {price}.", if self.has_price { " and" } else { ", for" });
                    self.has_price = true;
                }
            }
            _ => {}
        }
        let Some(text) = self.sentence(event, state) else { return };
        self.sentences += 1;
        match self.log.last_mut().filter(|_| self.is_open) {
            Some(line) => line.text += &format!(" {text}"),
            None => self.log.push(LogLine { round: state.round.max(1), text }),
        }
        self.is_open = true;
    }
}
