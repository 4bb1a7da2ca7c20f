//! How much work a journey is, from playing a few.

use std::cell::Cell;

use super::{Entry, Host, Journey, camp_stream, walk};
use crate::probe::{MOST_PROBED_BATTLES, MOST_PROBED_WORK, Metered, Probe, work_of_resetting};
use crate::stepper::{DynBattle, Ending, Fair, State};

struct Meter<'a> {
    seed: u64,
    rolls: &'a Cell<u64>,
    events: &'a Cell<u64>,
    /// The work that is neither rolls nor events.
    other_work: f64,
    battles: u32,
    /// Whether a journey was given up, since it took too long.
    is_cut: bool,
    state: State,
}

impl Meter<'_> {
    fn work(&self) -> f64 {
        (self.rolls.get() + self.events.get()) as f64 + self.other_work
    }
}

impl<'j> Host<'j> for Meter<'_> {
    fn fight(&mut self, entry: Entry<'j, '_>) -> (Ending, &State) {
        let rules = &entry.fight.rules;
        let mut dice = Metered(Fair::new(self.seed, entry.stream), self.rolls);
        let mut observer = Metered((), self.events);
        let mut battle = DynBattle::new(rules, &mut dice, &mut observer);
        entry.begin(&mut battle);
        let most = 10.0 * MOST_PROBED_WORK as f64;
        let ending = battle.play_while(&|battle| self.work() + (battle.steps / 2) as f64 <= most);
        self.other_work += (battle.steps / 2) as f64 + work_of_resetting(rules);
        (self.battles, self.is_cut, self.state) =
            (self.battles + 1, ending.is_none(), battle.state);
        (ending.unwrap_or(Ending::Stopped), &self.state)
    }
}

/// The probe's "battle" is a whole journey.
pub fn probe(journey: &Journey, seed: u64) -> Probe {
    let (rolls, events, state) = Default::default();
    let mut meter = Meter {
        seed,
        rolls: &rolls,
        events: &events,
        other_work: 0.0,
        battles: 0,
        is_cut: false,
        state,
    };
    let mut journeys = 0;
    while journeys < MOST_PROBED_BATTLES && meter.work() < MOST_PROBED_WORK as f64 {
        let mut dice = Metered(Fair::new(seed, camp_stream(journeys)), &rolls);
        let mut observer = Metered((), &events);
        let mut battle = DynBattle::new(&journey.camp(0).rules, &mut dice, &mut observer);
        walk(journey, journeys, &mut battle, &mut Vec::new(), &mut meter);
        journeys += 1;
    }
    let steps = journey.route.steps().iter().filter(|step| step.has_a_fight());
    let most_fights: u32 = steps.map(|step| step.repeats[1]).sum();
    let work = match meter.is_cut {
        true => meter.work() / f64::from(meter.battles) * f64::from(most_fights),
        false => meter.work() / journeys as f64,
    };
    let has_luck = journey.route.stages.values().any(|scenario| !scenario.rolls_only_dice());
    Probe {
        work_a_battle: (work + 20.0) * if has_luck { 3.0 } else { 1.0 },
        is_certain: !meter.is_cut && rolls.get() == 0,
    }
}
