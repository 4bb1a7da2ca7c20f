//! Conditions that only compare cells with numbers, in a form that a loop checks without a call.

use super::code::Code;
use super::layout::Cell;

/// Whether a cell is strictly between two numbers, or else whether it is not.
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    pub cell: Cell,
    pub low: f64,
    pub high: f64,
    pub is_inside: bool,
}

impl Gate {
    pub fn at_least(cell: Cell, least: f64) -> Gate {
        Gate { cell, low: least.next_down(), high: f64::INFINITY, is_inside: true }
    }

    pub fn is_zero(cell: Cell) -> Gate {
        Gate { cell, low: 0.0_f64.next_down(), high: 0.0_f64.next_up(), is_inside: true }
    }

    #[inline(always)]
    pub fn is_open(&self, cells: &[f64]) -> bool {
        let value = cells[self.cell];
        ((value > self.low) & (value < self.high)) == self.is_inside
    }
}

impl Code {
    /// The gates that are all open just when the formula's truth is `truth`, if there are such.
    pub fn gates(&self, truth: bool) -> Option<Vec<Gate>> {
        match (self, truth) {
            (Code::Fixed(number), _) => ((*number != 0.0) == truth).then(Vec::new),
            (&Code::Read(cell), _) => Some(vec![Gate { is_inside: !truth, ..Gate::is_zero(cell) }]),
            (&Code::Within { cell, low, high }, _) => {
                Some(vec![Gate { cell, low, high, is_inside: truth }])
            }
            (Code::And(parts), true) | (Code::Or(parts), false) => {
                Some([parts[0].gates(truth)?, parts[1].gates(truth)?].concat())
            }
            _ => None,
        }
    }
}

/// A condition as gates.
#[derive(Clone, Debug)]
pub struct Test {
    gates: Box<[Gate]>,
    /// The condition's truth when all the gates are open.
    truth: bool,
}

impl Test {
    pub fn new(code: &Code) -> Option<Test> {
        [true, false]
            .into_iter()
            .find_map(|truth| Some(Test { gates: code.gates(truth)?.into(), truth }))
    }

    #[inline(always)]
    pub fn holds(&self, cells: &[f64]) -> bool {
        let mut all = true;
        for gate in &self.gates {
            all &= gate.is_open(cells);
        }
        all == self.truth
    }
}
