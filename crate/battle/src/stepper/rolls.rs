//! Working out formulas and chances, through the dice.

use oddsmith_base::formula::{DiceRoll, MOST_DICE, World};
use oddsmith_base::number::paper;
use oddsmith_base::stream::MOST_SUMMED_SIDES;

use super::{Battle, Dice, Event, Fault, Limit, Observer, Roll, RollKind};
use crate::compile::{Cell, Code, Shortcut, Skill, Table};
use crate::scenario::FormulaId;

struct Rolling<'a, D> {
    cells: &'a [f64],
    dice: &'a mut D,
    roll: Roll,
    /// How many times each die is rolled: twice after a critical attack roll.
    times: u32,
    lacks_value: bool,
    /// Set to the number of dice if a roll exceeded the limit and was skipped.
    too_many_dice: Option<f64>,
}

impl<D: Dice> World<Cell> for Rolling<'_, D> {
    #[inline]
    fn read(&mut self, cell: &Cell) -> f64 {
        self.cells[*cell]
    }
    fn whole(&mut self, low: f64, high: f64) -> f64 {
        self.dice.whole(self.roll, low, high - low + 1.0)
    }
    fn real(&mut self, low: f64, high: f64) -> f64 {
        self.dice.real(self.roll, low, high)
    }
    fn dice(&mut self, dice: DiceRoll) -> f64 {
        if dice.count > MOST_DICE {
            self.too_many_dice = Some(dice.count);
            return 0.0;
        } else if dice.kept == dice.count && dice.sides <= MOST_SUMMED_SIDES.into() {
            // The same rolls as for `Code::Dice`, so that the digits do not depend on how a formula was compiled.
            return self.dice.sum(self.roll, dice.count as u32 * self.times, dice.sides as u32);
        }
        (0..self.times).fold(0.0, |sum, _| sum + dice.roll(|| self.whole(1.0, dice.sides)))
    }
    fn note_no_value(&mut self) {
        self.lacks_value = true;
    }
}

/// For each byte, the index of its first set bit, its second, and so on.
static NTH_BIT: [[u8; 8]; 256] = {
    let (mut table, mut at) = ([[0; 8]; 256], 0);
    while at < 256 * 8 {
        let (byte, bit) = (at / 8, at % 8);
        if byte >> bit & 1 == 1 {
            table[byte][(byte & ((1_usize << bit) - 1)).count_ones() as usize] = bit as u8;
        }
        at += 1;
    }
    table
};

/// The index of the `n`-th set bit. The bits must belong to one side, so that they fit in 32.
#[inline(always)]
fn nth_of_side(mask: u64, mut n: u32) -> usize {
    let mut place = mask.trailing_zeros();
    let mut mask = (mask >> place) as u32;
    if mask > 0xff {
        for width in [16, 8] {
            let below = (mask & ((1 << width) - 1)).count_ones();
            let past = u32::from(n >= below);
            (n, place, mask) = (n - past * below, place + past * width, mask >> (past * width));
        }
    }
    place as usize + usize::from(NTH_BIT[mask as usize & 0xff][n as usize & 7])
}

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    #[inline(always)]
    pub(super) fn happens(&mut self, unit: usize, stake: RollKind, chance: f64) -> bool {
        chance >= 1.0 || (chance > 0.0 && self.dice.happens(Roll { unit, stake }, chance))
    }

    /// Like `happens`, in an action that may have its own luck model.
    #[inline(always)]
    pub(super) fn happens_in(
        &mut self,
        skill: &Skill,
        unit: usize,
        stake: RollKind,
        chance: f64,
    ) -> bool {
        match skill.has_own_luck {
            true if chance > 0.0 && chance < 1.0 => {
                self.dice.happens_in(skill.index, Roll { unit, stake }, chance)
            }
            _ => self.happens(unit, stake, chance),
        }
    }

    /// A random fighter from the mask `among`, which holds at least one fighter, all of one side.
    #[inline(always)]
    pub(super) fn pick(&mut self, unit: usize, among: u64) -> usize {
        self.pick_bit(unit, among).trailing_zeros() as usize
    }

    /// Like `pick`, but returns a mask with that fighter's bit.
    #[inline(always)]
    pub(super) fn pick_bit(&mut self, unit: usize, among: u64) -> u64 {
        if among & (among - 1) == 0 {
            return among;
        }
        1 << nth_of_side(
            among,
            self.dice.pick(Roll { unit, stake: RollKind::Target }, among.count_ones()),
        )
    }

    /// Evaluates a formula against `target`, with any roll made by `unit`.
    #[inline(always)]
    pub(super) fn roll(&mut self, code: &Code, target: usize, unit: usize, stake: RollKind) -> f64 {
        match *code {
            Code::Fixed(number) => number,
            _ => self.work_out(code, target, Roll { unit, stake }, 1),
        }
    }

    /// Evaluates a formula with every die rolled `times` times.
    #[inline(always)]
    pub(super) fn roll_times(&mut self, code: &Code, target: usize, roll: Roll, times: u32) -> f64 {
        match *code {
            Code::Fixed(number) => number,
            Code::Whole { low, count } => self.dice.whole(roll, low, count),
            Code::Dice { count, sides, plus } => {
                paper::add(self.dice.sum(roll, count * times, sides), plus)
            }
            _ => self.work_out(code, target, roll, times),
        }
    }

    /// Evaluates a formula that does not roll. One that has no target is evaluated against its user.
    #[inline(always)]
    pub fn read(&mut self, code: &Code, target: usize) -> f64 {
        match *code {
            Code::Fixed(number) => number,
            Code::Read(cell) => self.state.cells[cell],
            Code::Within { .. } => self.holds(code, target).into(),
            Code::Ratio { cell, over } => paper::divide(self.state.cells[cell], over),
            _ => self.work_out(code, target, Roll { unit: target, stake: RollKind::Amount }, 1),
        }
    }

    #[inline(always)]
    pub(super) fn holds(&mut self, code: &Code, target: usize) -> bool {
        match *code {
            Code::Within { cell, low, high } => {
                (self.state.cells[cell] > low) & (self.state.cells[cell] < high)
            }
            _ => {
                self.work_out(code, target, Roll { unit: target, stake: RollKind::Amount }, 1)
                    != 0.0
            }
        }
    }

    /// Evaluates any formula. The functions above handle their commonest shapes without this call.
    #[inline(never)]
    pub(super) fn work_out(&mut self, code: &Code, target: usize, roll: Roll, times: u32) -> f64 {
        match *code {
            Code::Fixed(_) | Code::Whole { .. } | Code::Dice { .. } => {
                self.roll_times(code, target, roll, times)
            }
            Code::Read(_) | Code::Within { .. } | Code::Ratio { .. } => self.read(code, target),
            Code::Real { low, high, plus } => self.dice.real(roll, low, high) + plus,
            Code::Sum(ref parts) => {
                let first = self.work_out(&parts[0], target, roll, times);
                paper::add(first, self.work_out(&parts[1], target, roll, times))
            }
            Code::And(ref parts) | Code::Or(ref parts) => {
                self.steps += 2;
                match self.read(&parts[0], target) {
                    first if (first != 0.0) == matches!(code, Code::Or(_)) => first,
                    _ => self.read(&parts[1], target),
                }
            }
            Code::Tree(ref tree) => {
                self.steps += tree.steps;
                match &tree.shortcut {
                    Shortcut::Kept(memo) => match memo.get(&self.state.cells) {
                        Some(Some(known)) => return self.roll_times(known, target, roll, times),
                        Some(None) => {}
                        None => {
                            memo.keep(&self.state.cells, || tree.specialised(&self.state.cells))
                        }
                    },
                    Shortcut::Comparison(comparison) => {
                        if let Some(holds) = comparison.holds(&self.state.cells) {
                            return holds.into();
                        }
                    }
                    Shortcut::None => {}
                }
                self.walk(tree.formula, roll, times, |rolling| tree.expr.work_out(rolling))
            }
            Code::Unfolded { formula, user } => {
                let layout = &self.rules.layout;
                self.steps += layout.steps[formula] as u64;
                self.walk(formula, roll, times, |rolling| {
                    layout.walk(formula, user, target, rolling)
                })
            }
        }
    }

    #[inline(never)]
    fn walk(
        &mut self,
        formula: FormulaId,
        roll: Roll,
        times: u32,
        work: impl FnOnce(&mut Rolling<D>) -> f64,
    ) -> f64 {
        let (cells, dice) = (&self.state.cells, &mut self.dice);
        let mut rolling =
            Rolling { cells, dice, roll, times, lacks_value: false, too_many_dice: None };
        let result = work(&mut rolling);
        let Rolling { lacks_value, too_many_dice, .. } = rolling;
        if lacks_value {
            self.see(Event::Fault(Fault::NoValue(formula)));
        }
        if let Some(count) = too_many_dice {
            self.stop_at(Limit::Dice, formula, count);
        }
        result
    }

    /// An optional formula against a target, or `otherwise`.
    #[inline(always)]
    pub(super) fn read_or(&mut self, table: &Option<Table>, target: usize, otherwise: f64) -> f64 {
        table.as_ref().map_or(otherwise, |table| {
            self.roll(table.against(target), target, target, RollKind::Amount)
        })
    }
}

#[cfg(test)]
#[test]
fn the_nth_fighter_is_found_anywhere_in_the_mask() {
    for mask in [0b1011, 0xffff_ffff << 32, 0x8000_0001 << 7, 0x1234_5679 << 3, 0x1ff] {
        let found: Vec<usize> = (0..u64::count_ones(mask)).map(|n| nth_of_side(mask, n)).collect();
        assert_eq!(found, crate::scenario::each(mask).collect::<Vec<_>>());
    }
}
