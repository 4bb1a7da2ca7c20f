//! One battle, a step at a time. Simulation, replay and tests all run this code.

mod action;
mod bench;
mod by_hand;
mod dice;
mod event;
mod expect;
mod limits;
mod lucky;
mod order;
mod rolls;
mod simple_turn;
mod state;
mod stats;
mod status;
mod tactics;
mod trigger;
mod wounds;

pub use by_hand::ActionPreview;
pub use dice::{Dice, Fair, Roll, RollKind};
pub use event::{Event, Observer, Source};
pub use limits::{Fault, Limit, Overrun};
pub use lucky::Lucky;
pub use state::State;

use oddsmith_base::Side;
use serde::{Deserialize, Serialize};

use crate::compile::{ROUND, Rulebook};
use crate::scenario::{HP, MOST_ACTIONS_A_TURN, each};
use state::Turn;

pub struct Battle<'r, D, O> {
    pub rules: &'r Rulebook<'r>,
    pub state: State,
    pub dice: D,
    pub observer: O,
    /// The work spent on formulas and lines of tactics. It can be most of a battle's work, and counting rolls and
    /// events would miss it.
    pub steps: u64,
    /// The triggers that have been set off. Empty between steps.
    chain: trigger::Chain,
    pending_turns: Vec<order::PendingTurn>,
}

/// A battle with dynamic dispatch, for when speed does not matter. All its users share one copy of the code.
pub type DynBattle<'r, 'a> = Battle<'r, &'a mut dyn Dice, &'a mut dyn Observer>;

/// What the battle is waiting for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// This unit must choose before the round, since its choice may have priority.
    Plan(usize),
    /// This unit must act.
    Act(usize),
    /// Nothing is needed. The battle pauses between rounds, so that no call runs for long.
    Pause,
    Over(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Ending {
    AWins,
    BWins,
    DoubleKnockOut,
    /// The last unit of this side left the battle by fleeing.
    AFlees,
    BFlees,
    RoundLimit,
    /// Stopped for the reason in [`State::overrun`]. Such a battle is never counted.
    Stopped,
}

impl Ending {
    pub fn winner(self) -> Option<Side> {
        match self {
            Ending::AWins => Some(Side::A),
            Ending::BWins => Some(Side::B),
            _ => None,
        }
    }
}

impl<'r, D: Dice, O: Observer> Battle<'r, D, O> {
    /// Call [`restart`](Self::restart) before playing the battle.
    pub fn new(rules: &'r Rulebook<'r>, dice: D, observer: O) -> Self {
        let (state, chain, pending_turns) = Default::default();
        Battle { rules, state, dice, observer, steps: 0, chain, pending_turns }
    }

    pub fn restart(&mut self) {
        self.state.reset(self.rules);
        self.count_standing();
        if self.rules.start_benched != 0 {
            self.count_benched();
        }
        each(self.rules.start_afflicted & (self.state.standing | self.state.benched))
            .for_each(|unit| self.give_start_statuses(unit));
    }

    /// Plays to the end, with every choice made by the tactics.
    // Browsers optimise a function only between calls, so this one is called for each battle.
    #[inline(never)]
    pub fn play(&mut self) -> Ending {
        loop {
            if let Some(ending) = self.step() {
                return ending;
            }
        }
    }

    /// Like `play`, but stops early once `goes_on` returns false.
    pub fn play_while(&mut self, goes_on: &dyn Fn(&Self) -> bool) -> Option<Ending> {
        std::iter::from_fn(|| goes_on(self).then(|| self.step())).flatten().next()
    }

    /// Plays up to the next choice, and lets the tactics make it.
    #[inline(always)]
    pub fn step(&mut self) -> Option<Ending> {
        let step = self.advance(true);
        self.follow_tactics(step)
    }

    #[inline(always)]
    pub fn follow_tactics(&mut self, step: Step) -> Option<Ending> {
        match step {
            Step::Act(unit) => match self.choose(unit) {
                Some(choice) => self.act(unit, choice),
                None => self.see(Event::Waits { unit }),
            },
            Step::Plan(unit) => {
                let plan = self.plan(unit);
                self.commit(unit, plan);
            }
            Step::Over(ending) => return Some(ending),
            Step::Pause => {}
        }
        None
    }

    /// Plays until a choice is needed. With `with_simple_turns`, it also plays simple attacks and heals itself.
    #[inline(always)]
    pub fn advance(&mut self, with_simple_turns: bool) -> Step {
        let rules = self.rules;
        let mut may_run_simple = with_simple_turns;
        loop {
            if let Some(ending) = self.ending() {
                return Step::Over(ending);
            }
            if self.state.turn.is_some() | (self.state.unplanned != 0) {
                match self.resume() {
                    Some(step) => return step,
                    None => continue,
                }
            }
            let Some(&unit) = self.state.queue.get(self.state.place) else {
                match self.next_round() {
                    true => return Step::Pause,
                    false => return Step::Over(Ending::RoundLimit),
                }
            };
            if std::mem::take(&mut may_run_simple) {
                self.play_simple_turns();
                continue;
            }
            let unit = usize::from(unit);
            self.state.place += 1;
            if self.state.stands(unit) {
                self.see(Event::TurnBegins { unit });
                if (self.state.afflicted | rules.act_often) >> unit & 1 == 0 {
                    return Step::Act(unit);
                }
                self.begin_turn(unit);
            }
        }
    }

    #[inline(always)]
    fn ending(&self) -> Option<Ending> {
        match self.rules.sides.map(|side| (self.state.standing | self.state.benched) & side != 0) {
            _ if self.state.overrun.is_some() => Some(Ending::Stopped),
            [true, true] => None,
            [true, false] => Some(Ending::AWins),
            [false, true] => Some(Ending::BWins),
            [false, false] => Some(Ending::DoubleKnockOut),
        }
    }

    #[inline(always)]
    fn see(&mut self, event: Event) {
        self.observer.see(event, &self.state);
    }

    #[inline(never)]
    fn begin_turn(&mut self, unit: usize) {
        let actions = match self.is_stopped(unit) || self.loses_turn(unit) {
            true => 0.0,
            false => self.roll(&self.rules.kits[unit].actions_per_turn, unit, RollKind::Amount),
        };
        let (actions, held) = (actions.floor(), self.state.bears[unit]);
        self.state.turn = Some(Turn { unit, actions, actions_begun: 0.0, held, renewed: 0 });
    }

    /// Continues the planning, or a turn that has begun.
    #[inline(never)]
    fn resume(&mut self) -> Option<Step> {
        let Some(turn) = self.state.turn else {
            return each(self.state.unplanned).next().map(Step::Plan);
        };
        if turn.actions_begun < turn.actions && self.state.stands(turn.unit) {
            if turn.actions_begun == MOST_ACTIONS_A_TURN {
                let scenario = self.rules.scenario;
                let formula = scenario.units[scenario.fighters[turn.unit].unit].actions_per_turn;
                self.stop_at(Limit::ActionsATurn, formula.unwrap_or_default(), turn.actions);
                return None;
            }
            self.state.turn = Some(Turn { actions_begun: turn.actions_begun + 1.0, ..turn });
            return Some(Step::Act(turn.unit));
        }
        self.state.turn = None;
        self.see(Event::TurnEnds);
        if self.state.benched >> turn.unit & 1 == 0 {
            self.tick_statuses(turn);
        }
        None
    }

    /// Ends this round and begins the next. Returns false at the round limit.
    #[inline(never)]
    fn next_round(&mut self) -> bool {
        if self.state.round > 0 {
            if self.rules.regenerate & self.state.standing != 0 {
                self.regenerate();
            }
            if self.ending().is_some() {
                return true;
            }
            if self.state.benched != 0 && self.state.fallen != 0 {
                self.see(Event::TurnsAreOver);
                self.replace_the_fallen();
            }
            self.see(Event::RoundEnds);
            if self.state.round == self.rules.scenario.rules.round_limit {
                return false;
            }
        }
        self.begin_round();
        self.line_up();
        if self.rules.plan_ahead | self.rules.start_benched != 0 {
            self.state.order.clone_from(&self.state.queue);
            (self.state.arrived, self.state.committed) = (0, 0);
        }
        if self.rules.watch_rounds & self.state.standing != 0 {
            self.fire_round_triggers();
        }
        if self.rules.plan_ahead != 0 {
            self.call_for_plans();
        }
        true
    }

    #[inline(always)]
    fn begin_round(&mut self) {
        (self.state.round, self.state.place) = (self.state.round + 1, 0);
        self.state.cells[ROUND] = self.state.round.into();
        self.see(Event::RoundBegins);
    }

    #[inline(never)]
    fn regenerate(&mut self) {
        self.see(Event::TurnsAreOver);
        let scenario = self.rules.scenario;
        for unit in each(self.rules.regenerate & self.state.standing) {
            let formulas = &scenario.units[scenario.fighters[unit].unit].regen;
            for ((stat, amount), &(_, formula)) in self.rules.kits[unit].regen.iter().zip(formulas)
            {
                let amount = self.roll(amount, unit, RollKind::Amount);
                match *stat {
                    HP if amount < 0.0 => {
                        self.hurt(unit, unit, self.rounded(-amount), Source::Regeneration, formula)
                    }
                    HP => self.heal(unit, unit, amount, Source::Regeneration),
                    stat => _ = self.gain(unit, stat, amount),
                }
            }
        }
        self.finish_chain();
    }
}
