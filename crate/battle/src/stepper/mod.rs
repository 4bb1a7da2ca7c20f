//! One battle, a step at a time. Simulation, replay and tests all run this code.

mod action;
mod aim;
mod bench;
mod between_fights;
mod by_hand;
mod d20;
mod declared;
mod dice;
mod effects;
mod estimate;
mod event;
mod hit;
mod hit_steps;
mod key;
mod limits;
mod lucky;
mod modifiers;
mod moments;
mod order;
mod plain_hit;
mod plans;
mod presence;
mod prices;
mod rolls;
mod round;
mod selection;
mod sequence;
mod state;
mod stats;
mod status;
mod sure_turn;
mod tactics;
mod trigger;
mod turn;
mod wounds;

pub use by_hand::{ActionPreview, MidTurn, Play};
pub(crate) use d20::Attempt;
pub use dice::{Dice, Fair, Roll, RollKind};
pub use event::{Event, Observer, Source};
pub use key::Keys;
pub use limits::{Fault, Limit, Overrun};
pub use lucky::Lucky;
pub use state::State;

use oddsmith_base::Side;
use serde::{Deserialize, Serialize};

use crate::compile::Rulebook;
use crate::scenario::{Knockout, each};

pub struct Battle<'r, D, O> {
    pub rules: &'r Rulebook,
    pub state: State,
    pub dice: D,
    pub observer: O,
    /// The work spent on formulas and lines of tactics. It can be most of a battle's work, and counting rolls and
    /// events would miss it.
    pub steps: u64,
    /// This and the fields below are used within a step, and hold nothing between steps.
    triggers: trigger::Triggers,
    /// Masks of the attacker and of the victim, while a trigger fires.
    involved: [u64; 2],
    /// A trigger has felled the user of the action in hand.
    is_interrupted: bool,
    /// The user of the action in hand, and the unit that has turned one of its hits back on it.
    reflection: Option<(usize, usize)>,
    /// The fallen whose stacks are kept for the triggers on their fall.
    with_kept_stacks: u64,
    pending_turns: Vec<order::PendingTurn>,
    ranks: Vec<f64>,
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
    pub fn new(rules: &'r Rulebook, dice: D, observer: O) -> Self {
        let (
            state,
            steps,
            triggers,
            involved,
            is_interrupted,
            with_kept_stacks,
            pending_turns,
            ranks,
        ) = Default::default();
        Battle {
            rules,
            state,
            dice,
            observer,
            steps,
            triggers,
            involved,
            is_interrupted,
            reflection: None,
            with_kept_stacks,
            pending_turns,
            ranks,
        }
    }

    pub fn restart(&mut self) {
        self.state.reset(self.rules);
        self.take_stock();
        each(self.rules.need_set_up & (self.state.standing | self.state.benched))
            .for_each(|unit| self.set_up(unit));
    }

    /// Counts who stands and who is on the bench before the first round.
    #[inline(always)]
    fn take_stock(&mut self) {
        self.count_standing();
        if self.rules.start_benched != 0 {
            self.count_benched();
        }
        if self.rules.has_matchups {
            self.rules.sides.into_iter().for_each(|side| self.update_matchups_against(side));
        }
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
                None => self.wait(unit),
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

    /// Plays until a choice is needed. With `with_sure_turns`, it also plays sure attacks itself.
    #[inline(always)]
    pub fn advance(&mut self, with_sure_turns: bool) -> Step {
        let rules = self.rules;
        let mut sure_turns = rules.sure_turns.as_deref().filter(|_| with_sure_turns);
        loop {
            if self.is_over() {
                return Step::Over(self.ending());
            } else if let Some(state::Turn { unit, .. }) = self.state.turn {
                if self.continue_turn() {
                    return Step::Act(unit);
                }
                continue;
            } else if self.state.unplanned != 0 {
                return Step::Plan(self.state.unplanned.trailing_zeros() as usize);
            }
            let (have_turns, state) =
                (self.state.standing | rules.have_idle_turns, &mut self.state);
            let mut place = state.place;
            while state.queue.get(place).is_some_and(|&unit| have_turns >> unit & 1 == 0) {
                place += 1;
            }
            state.place = place;
            let Some(&unit) = state.queue.get(place) else {
                return if self.next_round() {
                    Step::Pause
                } else {
                    Step::Over(Ending::RoundLimit)
                };
            };
            if let Some(turns) =
                sure_turns.take().filter(|_| self.state.afflicted == 0 && !self.state.has_fractions)
            {
                self.play_sure_turns(turns);
                continue;
            }
            let unit = usize::from(unit);
            self.state.place = place + 1;
            self.see(Event::TurnBegins { unit });
            if (self.state.afflicted | rules.have_long_turns) >> unit & 1 == 0 {
                return Step::Act(unit);
            }
            self.begin_turn(unit);
        }
    }

    /// Whether a side has nobody left, or the battle has overrun a limit.
    #[inline(always)]
    fn is_over(&self) -> bool {
        self.state.is_over
    }

    /// How a battle that [is over](Self::is_over) has ended.
    #[inline(never)]
    fn ending(&self) -> Ending {
        let (state, sides) = (&self.state, self.rules.sides);
        let wins = |side: Side| side.pick(Ending::AWins, Ending::BWins);
        let are_left = sides.map(|side| (state.standing | state.benched) & side != 0);
        match (are_left, sides.map(|side| state.routed & side != 0)) {
            _ if state.overrun.is_some() => Ending::Stopped,
            ([false, true], [true, _]) | (_, [true, true]) => Ending::AFlees,
            ([true, false], [_, true]) => Ending::BFlees,
            ([true, _], _) | (_, [true, _]) => Ending::AWins,
            ([_, true], _) | (_, [_, true]) => Ending::BWins,
            _ => match (self.rules.settings.knockout, self.side_in_turn()) {
                (Knockout::Side(side), _) | (Knockout::Attacker, Some(side)) => wins(side),
                (Knockout::Defender, Some(side)) => wins(side.foe()),
                _ => Ending::DoubleKnockOut,
            },
        }
    }

    /// The side whose turn it is. `None` between rounds.
    fn side_in_turn(&self) -> Option<Side> {
        let unit = self
            .state
            .queue
            .get(self.state.place.checked_sub(1)?)
            .filter(|_| !self.state.turns_are_over)?;
        Some(self.rules.scenario.fighters[usize::from(*unit)].side)
    }

    #[inline(always)]
    fn see(&mut self, event: Event) {
        self.observer.see(event, &self.state);
    }
}
