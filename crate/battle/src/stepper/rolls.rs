//! Working out formulas and chances, through the dice.

use oddsmith_base::formula::{DiceRoll, MOST_DICE, World};
use oddsmith_base::number::paper;

use super::{Battle, Dice, Event, Fault, Limit, Observer, Roll, RollKind};
use crate::compile::{Cell, Code, Skill, Table};
use crate::scenario::{D20, FormulaId};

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
        }
        (0..self.times).fold(0.0, |sum, _| sum + dice.roll(|| self.whole(1.0, dice.sides)))
    }
    fn note_no_value(&mut self) {
        self.lacks_value = true;
    }
}

/// The chance that a d20 shows `lowest` or more, where `edge` is 1 for advantage and -1 for disadvantage.
pub(super) fn d20_chance(lowest: f64, edge: i32) -> f64 {
    let once = (21.0 - lowest.ceil()).clamp(0.0, 20.0) / 20.0;
    match edge {
        1 => 1.0 - (1.0 - once) * (1.0 - once),
        -1 => once * once,
        _ => once,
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
        match skill.action.luck {
            Some(_) if chance > 0.0 && chance < 1.0 => {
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

    #[inline(always)]
    pub(super) fn roll(&mut self, code: &Code, unit: usize, stake: RollKind) -> f64 {
        let roll = Roll { unit, stake };
        match *code {
            Code::Whole { low, count } => self.dice.whole(roll, low, count),
            Code::Fixed(number) => number,
            _ => self.roll_times(code, roll, 1),
        }
    }

    /// Evaluates a formula with every die rolled `times` times.
    #[inline(never)]
    pub(super) fn roll_times(&mut self, code: &Code, roll: Roll, times: u32) -> f64 {
        match *code {
            Code::Whole { low, count } => self.dice.whole(roll, low, count),
            Code::Real { low, high, plus } => self.dice.real(roll, low, high) + plus,
            Code::Dice { count, sides, plus } => {
                let dice = (0..count * times).map(|_| self.dice.whole(roll, 1.0, sides));
                paper::add(dice.fold(0.0, |sum, die| sum + die), plus)
            }
            Code::Tree(_, formula) | Code::Unfolded { formula, .. } => {
                self.walk(code, formula, roll, times)
            }
            Code::Fixed(_) | Code::Below { .. } | Code::Ratio { .. } => self.read(code),
        }
    }

    /// Evaluates a formula that does not roll.
    #[inline(always)]
    pub fn read(&mut self, code: &Code) -> f64 {
        match *code {
            Code::Fixed(number) => number,
            Code::Below { cell, limit } => f64::from(self.state.cells[cell] < limit),
            Code::Ratio { cell, over } => paper::divide(self.state.cells[cell], over),
            _ => self.roll_times(code, Roll { unit: 0, stake: RollKind::Amount }, 1),
        }
    }

    fn walk(&mut self, code: &Code, formula: FormulaId, roll: Roll, times: u32) -> f64 {
        let (cells, dice) = (&self.state.cells, &mut self.dice);
        let mut rolling =
            Rolling { cells, dice, roll, times, lacks_value: false, too_many_dice: None };
        let result = self.rules.layout.walk(code, &mut rolling);
        let Rolling { lacks_value, too_many_dice, .. } = rolling;
        self.steps += self.rules.layout.steps[formula] as u64;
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
        match table {
            Some(table) => self.read(table.against(target)),
            None => otherwise,
        }
    }

    /// 1 with advantage, -1 with disadvantage, and 0 with both or neither.
    pub(super) fn edge(&mut self, d20: &D20<Table>, target: usize) -> i32 {
        let mut has = |table| i32::from(self.read_or(table, target, 0.0) != 0.0);
        has(&d20.advantage) - has(&d20.disadvantage)
    }

    /// The natural roll that `roller` needs.
    pub(super) fn needed(&mut self, d20: &D20<Table>, roller: usize, target: usize) -> f64 {
        let bonus = self.roll(d20.bonus.against(target), roller, RollKind::Amount);
        paper::subtract(self.roll(d20.goal.against(target), roller, RollKind::Amount), bonus)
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
