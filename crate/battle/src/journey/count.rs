//! Playing a block of journeys, and adding up.

use oddsmith_base::Side;
use oddsmith_base::blocks::Block;
use oddsmith_base::outcome_bits::OutcomeBits;

use super::{
    Camp, Condition, Entry, Fight, Host, Interlude, Journey, JourneyEnd, JourneyTally, Stage,
    StepTally, camp_stream, walk,
};
use crate::compile::Rulebook;
use crate::cost::Supplies;
use crate::count::Counting;
use crate::ends::Ends;
use crate::player::{AtRandom, Spoils, play_on};
use crate::stepper::{Battle, DynBattle, Ending, Event, Fair, Lucky, Observer, Overrun, State};
use crate::tally::Tally;

/// One fight's battle, which is used again for each journey of the block.
struct Arena<'j> {
    fight: &'j Fight,
    battle: Battle<'j, Fair, Counting>,
    /// The dice of a battle that cannot take the fast way.
    lucky: Option<Lucky<'j>>,
}

impl<'j> Arena<'j> {
    fn new(fight: &'j Fight, seed: u64, is_by_tactics: bool) -> Box<Arena<'j>> {
        let (rules, scenario) = (&fight.rules, &*fight.rules.scenario);
        Box::new(Arena {
            fight,
            battle: Battle::new(rules, Fair::new(seed, 0), Counting::new(rules)),
            lucky: (!scenario.rolls_only_dice() || !is_by_tactics)
                .then(|| Lucky::new(scenario, seed, 0)),
        })
    }

    fn play(&mut self, entry: &Entry, seed: u64, at_random: Option<Side>) -> Ending {
        let Some(lucky) = &mut self.lucky else {
            self.battle.dice = Fair::new(seed, entry.stream);
            entry.begin(&mut self.battle);
            return self.battle.play();
        };
        lucky.restart(seed, entry.stream);
        let mut battle = DynBattle::new(&self.fight.rules, lucky, &mut self.battle.observer);
        std::mem::swap(&mut battle.state, &mut self.battle.state);
        entry.begin(&mut battle);
        let ending = match at_random {
            Some(side) => play_on(&mut battle, side, &mut AtRandom),
            None => battle.play(),
        };
        (self.battle.state, self.battle.steps) = (battle.state, self.battle.steps + battle.steps);
        ending
    }
}

/// Counts what is done between fights.
#[derive(Default)]
struct InCamp(Tally);

impl Observer for InCamp {
    fn see(&mut self, event: Event, _: &State) {
        match event {
            Event::Uses { counter, .. } => {
                self.0.uses.resize(self.0.uses.len().max(counter + 1), 0);
                self.0.uses[counter] += 1;
            }
            Event::Fault(fault) => self.0.note_fault(fault),
            _ => {}
        }
    }
}

struct Counter<'j> {
    journey: &'j Journey,
    seed: u64,
    is_paired: bool,
    at_random: Option<Side>,
    arenas: Vec<Option<Box<Arena<'j>>>>,
    tally: JourneyTally,
    ends: Ends,
    current: Current,
}

/// What has happened in the journey in hand.
#[derive(Default)]
struct Current {
    rounds: u32,
    /// The last fight's place among its step's encounters.
    choice: usize,
    /// How the party entered that fight.
    condition: Condition,
    anyone_fell: [bool; 2],
    has_foe_died: bool,
    /// What the party had before its first fight, with the items that it has gained since. Only if outcomes are paired.
    supplies: Option<Supplies>,
    fights: u32,
    /// The share of the journey's foes that is left, in which each fight weighs the same. Only if outcomes are paired.
    foes_left: f64,
}

impl<'j> Host<'j> for Counter<'j> {
    fn fight(&mut self, entry: Entry<'j, '_>) -> (Ending, &State) {
        let (step, current) = (&mut self.tally.steps[entry.step], &mut self.current);
        if step.before.len() <= entry.repeat {
            step.before.resize_with(entry.repeat + 1, Default::default);
        }
        current.condition = step.before[entry.repeat].count(entry.camp, entry.party);
        step.by_condition[current.condition.0][0] += 1;
        if self.is_paired {
            current.supplies.get_or_insert_with(|| entry.camp.meter.supplies(entry.party));
        }

        let arena = self.arenas[entry.fight.index]
            .get_or_insert_with(|| Arena::new(entry.fight, self.seed, self.at_random.is_none()));
        let ending = arena.play(&entry, self.seed, self.at_random);
        let (fell, state) = (arena.battle.observer.forget_battle(), &arena.battle.state);
        let sides = entry.fight.rules.sides;
        (0..2).for_each(|side| current.anyone_fell[side] |= fell & sides[side] != 0);
        current.has_foe_died |= state.dead & sides[1] != 0;
        current.rounds = current.rounds.saturating_add(state.round);
        current.fights += 1;
        if self.is_paired {
            let (ahead, here) =
                (entry.ahead[0], Spoils::of(&entry.fight.rules, Side::B, state).hp_left);
            current.foes_left = (f64::from(ahead) + here) / f64::from(ahead + current.fights);
        }

        let choices = &self.journey.route.steps()[entry.step].encounters;
        current.choice =
            choices.iter().take_while(|it| Some(it.0) != entry.fight.stage.encounter).count();
        step.encounters[current.choice].battles += 1;
        step.encounters[current.choice].flights += u64::from(ending == Ending::AFlees);
        step.encounters[current.choice].rounds += u64::from(state.round);
        (ending, state)
    }

    fn interlude(
        &mut self,
        kind: Interlude,
        _: usize,
        (camp, state): (&Camp, &State),
        is_over: bool,
    ) {
        if let Some(start) = self.current.supplies.as_mut().filter(|_| kind == Interlude::Gains) {
            start.items += camp.meter.supplies(state).items * if is_over { 1.0 } else { -1.0 };
        }
    }
}

impl<'j> Counter<'j> {
    fn new(
        journey: &'j Journey,
        seed: u64,
        is_paired: bool,
        at_random: Option<Side>,
    ) -> Counter<'j> {
        let steps = journey.route.steps().iter().map(|step| StepTally {
            encounters: vec![Default::default(); step.encounters.len()],
            ..StepTally::default()
        });
        let whole = Tally { falls: [vec![0; 2], vec![0; 2]], ..Tally::default() };
        Counter {
            journey,
            seed,
            is_paired,
            at_random,
            arenas: journey.fights.iter().map(|_| None).collect(),
            tally: JourneyTally { whole, steps: steps.collect(), ..JourneyTally::default() },
            ends: Ends::default(),
            current: Current::default(),
        }
    }

    fn close(&mut self, number: u64, end: &JourneyEnd, party: &State) -> OutcomeBits {
        let Current {
            rounds,
            choice,
            condition,
            anyone_fell,
            has_foe_died,
            supplies,
            foes_left,
            ..
        } = std::mem::take(&mut self.current);
        let (whole, anyone_died) = (&mut self.tally.whole, [party.dead != 0, has_foe_died]);
        whole.battles += 1;
        for side in 0..2 {
            whole.falls[side][usize::from(anyone_fell[side])] += 1;
            whole.deaths[side] += u64::from(anyone_died[side]);
        }
        self.ends.count(rounds, end.ending, number);
        match self.tally.steps.get_mut(end.step) {
            Some(step) => {
                step.encounters[choice].count_end(end.ending);
                step.by_condition[condition.0][1] += 1;
            }
            None => _ = self.tally.at_end.count(end.camp, party),
        }
        let fled = [end.ending == Ending::AFlees, false];
        let bits = OutcomeBits::new(rounds, end.ending.winner(), anyone_fell, anyone_died, fled);
        self.tally.whole.deadly += u64::from(bits.has(OutcomeBits::DEADLY));
        supplies.map_or(bits, |start| {
            let left = end.camp.meter.supplies(party);
            bits.with_cost(start.cost_until(left)).with_hp_left([left.hp, foes_left])
        })
    }

    fn into_tally(self, InCamp(in_camp): InCamp) -> JourneyTally {
        let mut tally = self.tally;
        tally.whole.ends = self.ends.into_sorted();
        let mut take = |stage: Stage, rules: &Rulebook, counted: Tally| {
            let fighters = &rules.scenario.fighters;
            tally.faults.extend(counted.faults.iter().map(|&fault| (stage, fault)));
            for (counter, uses) in rules.scenario.counters().into_iter().zip(counted.uses) {
                let own = &fighters[counter.fighter];
                let first = fighters.iter().take_while(|it| it.unit != own.unit).count();
                if let Some(line) = counter.line.filter(|_| own.travels()) {
                    *tally.lines.entry((first, line)).or_default() += uses;
                }
            }
        };
        take(Stage::default(), &self.journey.camp(0).rules, in_camp);
        let mut steps = 0;
        for Arena { fight, battle, .. } in self.arenas.into_iter().flatten().map(|arena| *arena) {
            steps += battle.steps;
            take(fight.stage, &fight.rules, battle.observer.into_tally(&fight.rules));
        }
        tally.whole.steps = steps;
        tally
    }
}

/// Each journey's [`OutcomeBits`] are returned only if `is_paired`. The side `at_random` plays its fights [`AtRandom`].
pub fn simulate(
    journey: &Journey,
    seed: u64,
    block: Block,
    is_paired: bool,
    at_random: Option<Side>,
) -> Result<(JourneyTally, Vec<OutcomeBits>), (Stage, Overrun)> {
    let (mut counter, start) =
        (Counter::new(journey, seed, is_paired, at_random), &journey.camp(0).rules);
    let mut in_camp = InCamp::default();
    let (mut party, mut plan, mut outcome_bits) = (State::default(), Vec::new(), Vec::new());
    for number in block.first..block.first + block.battles {
        let mut dice = Fair::new(seed, camp_stream(number));
        let mut battle = DynBattle::new(start, &mut dice, &mut in_camp);
        battle.state = party;
        let end = walk(journey, number, &mut battle, &mut plan, &mut counter);
        party = battle.state;
        end.overrun.map_or(Ok(()), |overrun| Err((end.stage, overrun)))?;
        outcome_bits.extend(Some(counter.close(number, &end, &party)).filter(|_| is_paired));
    }
    Ok((counter.into_tally(in_camp), outcome_bits))
}
