//! Playing a block of battles, with an observer that only adds up.

use std::collections::BTreeMap;

use super::compile::{FIRST_HP, Rulebook};
use super::scenario::each;
use super::stepper::{Battle, Ending, Event, Fair, Observer, State};
use super::tally::{End, Gist, Tally, UnitTally, marked_round};
use crate::blocks::Block;

/// A fixed array needs no check of its bounds.
const FIGHTERS: usize = 64;

struct Counting {
    tally: Tally,
    ends: BTreeMap<(u32, Ending), (u64, u64)>,
    fighters: usize,
    dealt: [f64; FIGHTERS],
    taken: [f64; FIGHTERS],
    healing: [f64; FIGHTERS],
    healed: [f64; FIGHTERS],
    /// For each cell.
    spent: Vec<f64>,
    /// A row of fighters for each marked round.
    hp_at: Vec<f64>,
    hp_before: Vec<f64>,
    /// Of this battle.
    fell: u64,
    mark: usize,
    marked_round: u32,
    /// For each side, the damage and the healing that it had got before this battle.
    before: [[f64; 2]; 2],
}

#[inline(always)]
fn add_hp(rows: &mut Vec<f64>, mark: usize, fighters: usize, state: &State) {
    let row = mark * fighters..(mark + 1) * fighters;
    if rows.len() < row.end {
        rows.resize(row.end, 0.0);
    }
    rows[row].iter_mut().zip(&state.cells[FIRST_HP..]).for_each(|(sum, hp)| *sum += hp);
}

impl Observer for Counting {
    #[inline(always)]
    fn see(&mut self, event: Event, state: &State) {
        match event {
            Event::Uses { counter, .. } => self.tally.uses[counter] += 1,
            Event::Damages { by, target, amount, .. } => {
                self.dealt[by % FIGHTERS] += amount;
                self.taken[target % FIGHTERS] += amount;
            }
            Event::Heals { by, target, amount, .. } | Event::Revives { by, target, hp: amount } => {
                self.healing[by % FIGHTERS] += amount;
                self.healed[target % FIGHTERS] += amount;
            }
            Event::Pays { cell, amount } => self.spent[cell] += amount,
            Event::Falls { unit } => self.fell |= 1 << unit,
            Event::Waits { unit } => self.tally.units[unit].waits += 1,
            Event::RoundEnds if state.round == self.marked_round => {
                add_hp(&mut self.hp_at, self.mark, self.fighters, state);
                self.mark += 1;
                self.marked_round = marked_round(self.mark);
            }
            Event::Fault(formula) => self.tally.note_fault(formula),
            _ => {}
        }
    }
}

impl Counting {
    fn new(rules: &Rulebook) -> Counting {
        let tally = Tally {
            falls: rules.sides.map(|side| vec![0; side.count_ones() as usize + 1]),
            units: vec![UnitTally::default(); rules.kits.len()],
            uses: vec![0; rules.scenario.counters().len()],
            ..Tally::default()
        };
        let [dealt, taken, healing, healed] = [[0.0; FIGHTERS]; 4];
        let (ends, hp_at, hp_before, fell, mark, before) = Default::default();
        let (fighters, spent, marked_round) = (rules.kits.len(), vec![0.0; rules.layout.start.len()], marked_round(0));
        Counting { tally, ends, fighters, dealt, taken, healing, healed, spent, hp_at, hp_before, fell, mark, marked_round, before }
    }

    #[inline(never)]
    fn close(&mut self, rules: &Rulebook, number: u64, ending: Ending, state: &State) -> Gist {
        self.tally.battles += 1;
        self.ends.entry((state.round, ending)).or_insert((0, number)).0 += 1;
        for (at, unit) in self.tally.units.iter_mut().enumerate() {
            unit.falls += self.fell >> at & 1;
            unit.down += state.fallen >> at & 1;
            unit.hp_left += state.hp(at);
        }
        add_hp(&mut self.hp_before, self.mark, self.fighters, state);
        for (side, members) in rules.sides.into_iter().enumerate() {
            self.tally.falls[side][(self.fell & members).count_ones() as usize] += 1;
            let now = [&self.taken, &self.healed].map(|got| each(members).map(|unit| got[unit % FIGHTERS]).sum::<f64>());
            if ending == Ending::RoundLimit {
                (0..2).for_each(|kind| self.tally.stalemates[side][kind] += now[kind] - self.before[side][kind]);
            }
            self.before[side] = now;
        }
        let gist = Gist::new(state.round, ending, rules.sides.map(|members| self.fell & members != 0));
        (self.fell, self.mark, self.marked_round) = (0, 0, marked_round(0));
        gist
    }

    fn into_tally(self, rules: &Rulebook) -> Tally {
        let (mut tally, layout) = (self.tally, &rules.layout);
        let end = |((round, ending), (count, first))| End { round, ending, count, first };
        tally.ends = self.ends.into_iter().map(end).collect();
        for (at, unit) in tally.units.iter_mut().enumerate() {
            (unit.dealt, unit.taken, unit.healing) = (self.dealt[at], self.taken[at], self.healing[at]);
            unit.spent = layout.stats[at].iter().map(|cell| cell.map_or(0.0, |cell| self.spent[cell])).collect();
            let own = |rows: &[f64]| rows.iter().skip(at).step_by(self.fighters).copied().collect();
            (unit.hp_at, unit.hp_before) = (own(&self.hp_at), own(&self.hp_before));
        }
        tally.items = rules.sides.map(|members| {
            let spent = |item| self.spent[layout.item(members.trailing_zeros() as usize, item)];
            (0..rules.scenario.items.len()).map(spent).collect()
        });
        tally
    }
}

/// The gists are kept only if `is_paired`.
pub(super) fn simulate(rules: &Rulebook, seed: u64, block: Block, is_paired: bool) -> (Tally, Vec<Gist>) {
    let mut battle = Battle::new(rules, Fair::new(seed, 0), Counting::new(rules));
    let mut gists = Vec::new();
    for number in block.first..block.first + block.battles {
        battle.dice = Fair::new(seed, number);
        battle.restart();
        let ending = battle.play();
        let gist = battle.observer.close(rules, number, ending, &battle.state);
        gists.extend(is_paired.then_some(gist));
    }
    (battle.observer.into_tally(rules), gists)
}
