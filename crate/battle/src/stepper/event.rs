//! The events of a battle, which an observer counts or records.

use super::{Fault, State};
use crate::compile::Cell;

/// Units, actions, statuses and stats are indices into the scenario's lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    RoundBegins,
    RoundEnds,
    TurnBegins {
        unit: usize,
    },
    /// Sent only for a turn after which statuses may take effect and count down.
    TurnEnds,
    /// After a round's last turn, if triggers, regeneration or replacements may follow.
    TurnsAreOver,
    LosesTurn {
        unit: usize,
        status: usize,
    },
    /// No line of its tactics applies.
    Waits {
        unit: usize,
    },
    Uses {
        unit: usize,
        action: usize,
        counter: usize,
        targets: u64,
        is_trigger: bool,
    },
    Pays {
        cell: Cell,
        amount: f64,
    },
    /// The target had already fallen.
    Wastes {
        target: usize,
    },
    Misses {
        target: usize,
    },
    Saves {
        target: usize,
    },
    /// The amount includes overkill.
    Damages {
        by: usize,
        target: usize,
        amount: f64,
        source: Source,
    },
    /// The amount is what the target gained.
    Heals {
        by: usize,
        target: usize,
        amount: f64,
        source: Source,
    },
    Gains {
        unit: usize,
        stat: usize,
        amount: f64,
    },
    Falls {
        unit: usize,
    },
    Revives {
        by: usize,
        target: usize,
        hp: f64,
    },
    StaysDown {
        target: usize,
    },
    Gets {
        unit: usize,
        status: usize,
    },
    Resists {
        unit: usize,
        status: usize,
    },
    Sheds {
        unit: usize,
        status: usize,
    },
    Joins {
        unit: usize,
    },
    Enters {
        unit: usize,
        in_place_of: usize,
    },
    /// The target's types give the action a multiplier other than 1.
    TypeMultiplier {
        target: usize,
        multiplier: f64,
    },
    /// A trigger without an action fires.
    Fires {
        counter: usize,
    },
    /// A unit's modifiers or trigger change the damage or the healing in hand.
    Changes {
        unit: usize,
        from: f64,
        to: f64,
        is_healing: bool,
    },
    Cancelled {
        target: usize,
    },
    /// A trigger's attack is over, and what follows belongs to the action that it has interrupted.
    Resumes {
        unit: usize,
        action: usize,
    },
    Redirected {
        target: usize,
    },
    /// Sent for each part of a hit that has several, before the damage.
    HasPart {
        element: Option<u8>,
        amount: f64,
    },
    /// A pool takes damage: a status's, a resource, or else the unit's own.
    Absorbs {
        unit: usize,
        amount: f64,
        status: Option<usize>,
        stat: Option<usize>,
    },
    /// A save that may end a status.
    SavesOver {
        unit: usize,
        status: usize,
        passes: bool,
    },
    Recharges {
        unit: usize,
        action: usize,
    },
    /// The unit's action or target is not its own choice.
    IsForced {
        unit: usize,
        status: Option<usize>,
    },
    /// The turn of a unit that is down counts as a pass or a failure.
    FightsDeath {
        unit: usize,
        roll: Option<f64>,
        passes: bool,
    },
    Dies {
        unit: usize,
    },
    Flees {
        unit: usize,
    },
    Fault(Fault),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Hit,
    CriticalHit,
    Status(usize),
    Regeneration,
}

pub trait Observer {
    /// `state` already shows the event.
    fn see(&mut self, event: Event, state: &State);
}

impl Observer for () {
    fn see(&mut self, _: Event, _: &State) {}
}

impl Observer for &mut dyn Observer {
    fn see(&mut self, event: Event, state: &State) {
        (**self).see(event, state);
    }
}
