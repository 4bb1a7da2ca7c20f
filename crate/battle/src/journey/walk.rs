//! One journey from start to end. Counting, probing and replay all run this code.

use super::{Camp, Fight, Journey, Stage};
use crate::scenario::JourneyStep;
use crate::stepper::{Battle, Dice, DynBattle, Ending, Observer, Overrun, Roll, RollKind, State};

/// The number of a battle's random stream is that of its journey, with its place in the journey in the bits from here up.
/// So variants pair battle by battle, and a journey's first battle has the rolls of that battle alone.
const PLACE_SHIFT: u32 = 36;
const CAMP_PLACE: u64 = 1023;

/// The number of the stream for all that a journey rolls outside its fights.
pub fn camp_stream(journey: u64) -> u64 {
    journey + (CAMP_PLACE << PLACE_SHIFT)
}

/// Something that happens in the camp.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Interlude {
    /// Those who are down get up.
    Recovery,
    /// The lines for between fights are followed.
    Preparation,
    Rest,
    Gains,
}

/// A fight that is about to begin.
pub struct Entry<'j, 's> {
    pub fight: &'j Fight,
    pub step: usize,
    /// How often the step has been taken before.
    pub repeat: usize,
    /// The number of its random stream.
    pub stream: u64,
    pub camp: &'j Camp,
    pub party: &'s State,
    /// The fights after this one: all of them, and those before a rest.
    pub(super) ahead: [u32; 2],
}

impl Entry<'_, '_> {
    /// In place of [`Battle::restart`]. `battle` has the fight's rules.
    pub fn begin<D: Dice, O: Observer>(&self, battle: &mut Battle<D, O>) {
        battle.receive((&self.camp.rules, self.party), &self.fight.from_camp);
        battle.look_ahead(self.ahead);
        battle.begin_fight(self.camp.party);
    }
}

/// Plays a journey's fights, and is told of the rest.
pub trait Host<'j> {
    /// Returns the ending, and the state in which the battle ended.
    fn fight(&mut self, entry: Entry<'j, '_>) -> (Ending, &State);
    /// Called before the interlude, and again after it.
    fn interlude(&mut self, _: Interlude, _step: usize, _: (&'j Camp, &State), _is_over: bool) {}
}

pub struct JourneyEnd<'j> {
    /// [`Ending::AWins`] if the party got through, and otherwise the last fight's.
    pub ending: Ending,
    /// The step in which it ended, or else the number of steps.
    pub step: usize,
    /// The last fight's stage, or the camp's if that has overrun a limit.
    pub stage: Stage,
    pub overrun: Option<Overrun>,
    /// The camp whose state the party has.
    pub camp: &'j Camp,
}

/// One taking of a step. All are drawn as the party sets out, so that it can know how many fights are left.
#[derive(Clone, Copy)]
pub struct PlannedStep {
    step: usize,
    repeat: usize,
    encounter: Option<usize>,
    /// The fights after its own: all of them, and those before a rest.
    ahead: [u32; 2],
}

fn draw_encounter(step: &JourneyStep, dice: &mut dyn Dice) -> Option<usize> {
    let (last, others) = step.encounters.split_last()?;
    if others.is_empty() {
        return Some(last.0);
    }
    let total = step.encounters.iter().map(|choice| choice.1).sum();
    let mut left = dice.real(Roll { unit: 0, stake: RollKind::Order }, 0.0, total);
    let drawn = others.iter().find(|choice| {
        left -= choice.1;
        left < 0.0
    });
    Some(drawn.unwrap_or(last).0)
}

fn draw_plan(camp: &Camp, battle: &mut DynBattle, plan: &mut Vec<PlannedStep>) {
    let steps = &camp.rules.scenario.journey;
    plan.clear();
    for (step, (stated, compiled)) in steps.iter().zip(&camp.steps).enumerate() {
        let times =
            (battle.roll_count(&compiled.times) as u32).clamp(stated.repeats[0], stated.repeats[1]);
        for repeat in 0..times as usize {
            plan.push(PlannedStep {
                step,
                repeat,
                encounter: draw_encounter(stated, battle.dice),
                ahead: [0; 2],
            });
        }
    }
    let [mut left, mut to_rest] = [0; 2];
    for planned in plan.iter_mut().rev() {
        if steps[planned.step].rest.is_some() {
            to_rest = 0;
        }
        planned.ahead = [left, to_rest];
        [left, to_rest] =
            planned.ahead.map(|fights| fights + u32::from(planned.encounter.is_some()));
    }
}

struct Walker<'j, 'b, 'd, 'h> {
    journey: &'j Journey,
    camp: &'j Camp,
    gained: u32,
    /// The camp's, with the party's state.
    battle: &'b mut DynBattle<'j, 'd>,
    host: &'h mut dyn Host<'j>,
}

impl<'j, 'd> Walker<'j, '_, 'd, '_> {
    #[inline(always)]
    fn interlude(&mut self, kind: Interlude, step: usize, play: impl FnOnce(&mut Self)) {
        self.host.interlude(kind, step, (self.camp, &self.battle.state), false);
        play(self);
        self.host.interlude(kind, step, (self.camp, &self.battle.state), true);
    }

    fn prepare(&mut self, planned: &PlannedStep) {
        self.interlude(Interlude::Preparation, planned.step, |Walker { battle, camp, .. }| {
            battle.look_ahead(planned.ahead.map(|fights| fights + 1));
            battle.act_between_fights(camp.have_lines);
        });
    }

    fn fight(
        &mut self,
        planned: &PlannedStep,
        stage: Stage,
        stream: u64,
    ) -> Result<Ending, Overrun> {
        let (fight, &PlannedStep { step, repeat, ahead, .. }) =
            (self.journey.fight(stage), planned);
        let party = &self.battle.state;
        let (ending, state) =
            self.host.fight(Entry { fight, step, repeat, stream, camp: self.camp, party, ahead });
        state.overrun.map_or(Ok(()), Err)?;
        self.battle.receive((&fight.rules, state), &fight.to_camp);
        Ok(ending)
    }

    fn recover(&mut self, step: usize) {
        let down = self.battle.state.fallen & !self.battle.state.dead;
        if down != 0 {
            self.interlude(Interlude::Recovery, step, |Walker { battle, camp, .. }| {
                let rising = camp.after_battle.iter().filter(|it| down >> it.0 & 1 == 1);
                rising.for_each(|(unit, hp)| battle.get_up(*unit, hp));
            });
        }
    }

    fn rest(&mut self, step: usize) {
        let compiled = &self.camp.steps[step];
        if !compiled.rest.is_empty() {
            self.interlude(Interlude::Rest, step, |walker| {
                compiled.rest.iter().for_each(|rest| walker.battle.rest(rest));
            });
        }
    }

    fn gain(&mut self, step: usize, levels: u32) {
        let compiled = &self.camp.steps[step];
        if !compiled.items.is_empty() || levels > 0 {
            self.interlude(Interlude::Gains, step, |walker| {
                for (cell, count) in &compiled.items {
                    walker.battle.state.cells[*cell] += walker.battle.roll_count(count);
                }
                if levels > 0 {
                    walker.gain_levels(levels);
                }
            });
        }
    }

    fn gain_levels(&mut self, levels: u32) {
        let (higher, before) = (self.journey.camp(self.gained + levels), self.battle.state.clone());
        self.battle.rules = &higher.rules;
        self.battle
            .receive((&self.camp.rules, &before), &higher.arrival_from(self.camp, self.gained));
        (self.camp, self.gained) = (higher, self.gained + levels);
    }

    fn end(&self, ending: Ending, step: usize, stage: Stage) -> JourneyEnd<'j> {
        JourneyEnd { ending, step, stage, overrun: None, camp: self.camp }
    }

    fn stop(&self, overrun: Overrun, step: usize, encounter: Option<usize>) -> JourneyEnd<'j> {
        let stage = Stage { gained: self.gained, encounter };
        JourneyEnd { overrun: Some(overrun), ..self.end(Ending::Stopped, step, stage) }
    }
}

/// Plays journey `number`. `battle` rolls the dice of its [`camp_stream`], and ends with the party's last state. `plan` is
/// only room to work in.
pub fn walk<'j>(
    journey: &'j Journey,
    number: u64,
    battle: &mut DynBattle<'j, '_>,
    plan: &mut Vec<PlannedStep>,
    host: &mut dyn Host<'j>,
) -> JourneyEnd<'j> {
    let (camp, steps) = (journey.camp(0), journey.route.steps());
    battle.rules = &camp.rules;
    battle.set_out();
    draw_plan(camp, battle, plan);
    let (mut walker, mut fought) = (Walker { journey, camp, gained: 0, battle, host }, 0);
    let mut stage = Stage::default();
    for planned @ &PlannedStep { step, encounter, .. } in plan.iter() {
        if encounter.is_some() && fought > 0 && walker.camp.have_lines != 0 {
            walker.prepare(planned);
        }
        if let Some(overrun) = walker.battle.state.overrun {
            return walker.stop(overrun, step, None);
        }
        let mut has_fled = false;
        if encounter.is_some() {
            stage = Stage { gained: walker.gained, encounter };
            match walker.fight(planned, stage, number + (fought << PLACE_SHIFT)) {
                Err(overrun) => return walker.stop(overrun, step, encounter),
                Ok(Ending::AWins | Ending::BFlees) => {}
                Ok(Ending::AFlees) if steps[step].may_flee => has_fled = true,
                Ok(ending) => return walker.end(ending, step, stage),
            }
            fought += 1;
            walker.recover(step);
        }
        walker.rest(step);
        if !has_fled {
            walker.gain(step, steps[step].levels);
        }
    }
    match walker.battle.state.overrun {
        Some(overrun) => walker.stop(overrun, steps.len(), None),
        None => walker.end(Ending::AWins, steps.len(), stage),
    }
}
