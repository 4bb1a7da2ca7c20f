//! Playing a block of battles, with an observer that only adds up.

use oddsmith_base::Side;
use oddsmith_base::blocks::Block;
use oddsmith_base::outcome_bits::OutcomeBits;
use serde::{Deserialize, Serialize};
use wide::f64x2;

use crate::compile::{FIRST_HP, Rulebook};
use crate::cost::CostMeter;
use crate::ends::Ends;
use crate::scenario::{Knockout, MOST_FIGHTERS, each};
use crate::stepper::{Battle, DynBattle, Ending, Event, Fair, Lucky, Observer, Overrun, State};
use crate::tally::{Tally, UnitTally, marked_round};
use crate::why::{SAMPLED_BATTLES, Sample, Sampler};

pub(crate) struct Counting {
    tally: Tally,
    ends: Ends,
    /// Fixed-size arrays, because an index modulo the size needs no bounds check.
    dealt: [f64; MOST_FIGHTERS],
    taken: [f64; MOST_FIGHTERS],
    healing: [f64; MOST_FIGHTERS],
    healed: [f64; MOST_FIGHTERS],
    /// The amount spent from each cell.
    spent: Vec<f64>,
    /// The number of pairs of fighters in a row of `hp_at`, and the most rows that any battle has filled.
    width: usize,
    most_marks: usize,
    /// Sums of HP, with a row for each marked round.
    hp_at: Vec<[f64; 2]>,
    hp_before: Vec<[f64; 2]>,
    /// A bit for each fighter that has fallen in the current battle.
    fell: u64,
    mark: usize,
    marked_round: u32,
    /// For each side, the damage and the healing that it had got before this battle.
    before: [[f64; 2]; 2],
}

/// Adds every fighter's HP to row `mark`. Rows hold pairs, so that SIMD can add two at a time.
#[inline(always)]
fn add_hp(rows: &mut [[f64; 2]], mark: usize, width: usize, state: &State) {
    let (hp, _) = state.cells[FIRST_HP..][..2 * width].as_chunks();
    for (sums, hp) in rows[mark * width..][..width].iter_mut().zip(hp) {
        *sums = (f64x2::from(*sums) + f64x2::from(*hp)).to_array();
    }
}

impl Observer for Counting {
    #[inline(always)]
    fn see(&mut self, event: Event, state: &State) {
        match event {
            Event::Uses { counter, .. } | Event::Fires { counter } => self.tally.uses[counter] += 1,
            Event::Damages { by, target, amount, .. } => {
                self.dealt[by % MOST_FIGHTERS] += amount;
                self.taken[target % MOST_FIGHTERS] += amount;
            }
            Event::Heals { by, target, amount, .. } | Event::Revives { by, target, hp: amount } => {
                self.healing[by % MOST_FIGHTERS] += amount;
                self.healed[target % MOST_FIGHTERS] += amount;
            }
            Event::Pays { cell, amount } => self.spent[cell] += amount,
            Event::Falls { unit } => self.fell |= 1 << unit,
            Event::Waits { unit } => self.tally.units[unit].waits += 1,
            Event::RoundEnds if state.round == self.marked_round => {
                add_hp(&mut self.hp_at, self.mark, self.width, state);
                self.mark += 1;
                self.marked_round = marked_round(self.mark);
            }
            Event::Fault(fault) => self.tally.note_fault(fault),
            _ => {}
        }
    }
}

impl Counting {
    pub(crate) fn new(rules: &Rulebook) -> Counting {
        let tally = Tally {
            falls: rules.sides.map(|side| vec![0; side.count_ones() as usize + 1]),
            units: vec![UnitTally::default(); rules.kits.len()],
            uses: vec![0; rules.scenario.counters().len()],
            ..Tally::default()
        };
        let [dealt, taken, healing, healed] = [[0.0; MOST_FIGHTERS]; 4];
        let (ends, most_marks, fell, mark, before) = Default::default();
        let width = rules.kits.len().div_ceil(2);
        let marks = (0..)
            .take_while(|&mark| marked_round(mark) <= rules.scenario.rules.round_limit)
            .count();
        let [hp_at, hp_before] = [(); 2].map(|()| vec![[0.0; 2]; (marks + 1) * width]);
        let (spent, marked_round) = (vec![0.0; rules.layout.start.len()], marked_round(0));
        Counting {
            tally,
            ends,
            width,
            most_marks,
            dealt,
            taken,
            healing,
            healed,
            spent,
            hp_at,
            hp_before,
            fell,
            mark,
            marked_round,
            before,
        }
    }

    #[inline(never)]
    fn close(
        &mut self,
        rules: &Rulebook,
        number: u64,
        ending: Ending,
        state: &State,
    ) -> OutcomeBits {
        self.tally.battles += 1;
        self.ends.count(state.round, ending, number);
        for (at, unit) in self.tally.units.iter_mut().enumerate() {
            unit.falls += self.fell >> at & 1;
            unit.down += state.fallen >> at & 1;
            unit.dies += state.dead >> at & 1;
            unit.hp_left += state.hp(at);
        }
        each(state.fled).for_each(|at| self.tally.units[at].flees += 1);
        add_hp(&mut self.hp_before, self.mark, self.width, state);
        for (side, members) in rules.sides.into_iter().enumerate() {
            self.tally.falls[side][(self.fell & members).count_ones() as usize] += 1;
            self.tally.deaths[side] += u64::from(state.dead & members != 0);
            let now = each(members).fold([0.0; 2], |[taken, healed], unit| {
                [
                    taken + self.taken[unit % MOST_FIGHTERS],
                    healed + self.healed[unit % MOST_FIGHTERS],
                ]
            });
            if ending == Ending::RoundLimit {
                (0..2).for_each(|kind| {
                    self.tally.stalemates[side][kind] += now[kind] - self.before[side][kind]
                });
            }
            self.before[side] = now;
        }
        // A side also wins with nobody left if its last unit flees as the last foe falls.
        if state.standing | state.benched == 0
            && rules.scenario.rules.knockout != Knockout::Draw
            && let Some(winner) = ending.winner()
        {
            self.tally.knockouts_won[winner as usize] += 1;
        }
        let bits = OutcomeBits::new(
            state.round,
            ending.winner(),
            rules.sides.map(|members| self.fell & members != 0),
            rules.sides.map(|members| state.dead & members != 0),
            [Ending::AFlees, Ending::BFlees].map(|flight| ending == flight),
        );
        self.tally.deadly += u64::from(bits.has(OutcomeBits::DEADLY));
        self.forget_battle();
        bits
    }

    /// Makes ready for the next battle. Returns a bit for each fighter that fell in the last.
    #[inline(always)]
    pub(crate) fn forget_battle(&mut self) -> u64 {
        self.most_marks = self.most_marks.max(self.mark);
        (self.mark, self.marked_round) = (0, marked_round(0));
        std::mem::take(&mut self.fell)
    }

    pub(crate) fn into_tally(self, rules: &Rulebook) -> Tally {
        let (mut tally, layout) = (self.tally, &rules.layout);
        tally.ends = self.ends.into_sorted();
        for (at, unit) in tally.units.iter_mut().enumerate() {
            (unit.dealt, unit.taken, unit.healing) =
                (self.dealt[at], self.taken[at], self.healing[at]);
            unit.spent = layout.fighters[at]
                .stats
                .iter()
                .map(|cell| cell.map_or(0.0, |cell| self.spent[cell]))
                .collect();
            let own = |rows: &[[f64; 2]]| {
                rows.chunks(self.width)
                    .take(self.most_marks + 1)
                    .map(|row| row.as_flattened()[at])
                    .collect()
            };
            (unit.hp_at, unit.hp_before) = (own(&self.hp_at), own(&self.hp_before));
        }
        tally.items = Side::BOTH.map(|side| {
            let spent = |item| self.spent[layout.item_of(side, item)];
            (0..rules.scenario.items.len()).map(spent).collect()
        });
        tally
    }
}

/// Each battle's [`OutcomeBits`] are returned only if `is_paired`.
pub fn simulate(
    rules: &Rulebook,
    seed: u64,
    block: Block,
    is_paired: bool,
) -> Result<(Tally, Vec<OutcomeBits>), Overrun> {
    simulate_metered(rules, seed, block, is_paired, None)
}

/// Like [`simulate`], and with a meter the [`OutcomeBits`] also hold each battle's cost.
pub fn simulate_metered(
    rules: &Rulebook,
    seed: u64,
    block: Block,
    is_paired: bool,
    meter: Option<&mut CostMeter>,
) -> Result<(Tally, Vec<OutcomeBits>), Overrun> {
    play_block(rules, seed, block, is_paired, meter, None)
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Counted {
    pub tally: Tally,
    pub outcome_bits: Vec<OutcomeBits>,
    pub sample: Sample,
}

/// Like [`simulate`], with the incidents of those battles that are among the run's first.
pub fn simulate_sampled(
    rules: &Rulebook,
    seed: u64,
    block: Block,
    is_paired: bool,
) -> Result<Counted, Overrun> {
    let mut sampler = (block.first < SAMPLED_BATTLES).then(|| Sampler::new(rules, block.first));
    let (tally, outcome_bits) = play_block(rules, seed, block, is_paired, None, sampler.as_mut())?;
    Ok(Counted {
        tally,
        outcome_bits,
        sample: sampler.map(Sampler::into_sample).unwrap_or_default(),
    })
}

struct CountingAndSampling<'a, 'r>(&'a mut Counting, Option<&'a mut Sampler<'r>>);

impl Observer for CountingAndSampling<'_, '_> {
    fn see(&mut self, event: Event, state: &State) {
        self.0.see(event, state);
        if let Some(sampler) = &mut self.1 {
            sampler.see(event, state);
        }
    }
}

/// Battles that are sampled or have a luck model use the dynamically dispatched [`DynBattle`], so that the stepper for the rest
/// stays specialised and the wasm module needs no third copy of it.
fn play_block(
    rules: &Rulebook,
    seed: u64,
    block: Block,
    is_paired: bool,
    mut meter: Option<&mut CostMeter>,
    mut sampler: Option<&mut Sampler>,
) -> Result<(Tally, Vec<OutcomeBits>), Overrun> {
    let end = block.first + block.battles;
    let sampled_until = if sampler.is_some() { SAMPLED_BATTLES.min(end) } else { block.first };
    let first_fast = if rules.scenario.rolls_only_dice() { sampled_until } else { end };
    let (mut counting, mut outcome_bits, mut steps) = (Counting::new(rules), Vec::new(), 0);
    if block.first < first_fast {
        let (mut dice, mut state) = (Lucky::new(&rules.scenario, seed, 0), State::default());
        for number in block.first..first_fast {
            dice.restart(seed, number);
            let sampler = sampler.as_deref_mut().filter(|_| number < sampled_until);
            let mut observer = CountingAndSampling(&mut counting, sampler);
            let mut battle = DynBattle::new(rules, &mut dice, &mut observer);
            battle.state = state;
            battle.restart();
            meter.iter_mut().for_each(|meter| meter.begin(&battle.state));
            let ending = battle.play();
            (state, steps) = (battle.state, steps + battle.steps);
            state.overrun.map_or(Ok(()), Err)?;
            observer.1.into_iter().for_each(|sampler| sampler.close(ending, &state));
            let bits = counting.close(rules, number, ending, &state);
            let bits = meter.as_mut().map_or(bits, |meter| meter.end(bits, rules, &state));
            outcome_bits.extend(is_paired.then_some(bits));
        }
    }
    let mut battle = Battle::new(rules, Fair::new(seed, 0), counting);
    for number in first_fast..end {
        battle.dice = Fair::new(seed, number);
        battle.restart();
        meter.iter_mut().for_each(|meter| meter.begin(&battle.state));
        let ending = battle.play();
        battle.state.overrun.map_or(Ok(()), Err)?;
        let bits = battle.observer.close(rules, number, ending, &battle.state);
        let bits = meter.as_mut().map_or(bits, |meter| meter.end(bits, rules, &battle.state));
        outcome_bits.extend(is_paired.then_some(bits));
    }
    Ok((Tally { steps: steps + battle.steps, ..battle.observer.into_tally(rules) }, outcome_bits))
}
