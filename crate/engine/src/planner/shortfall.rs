//! The chance that some drops fall short of one need, by convolution.

use super::counts::Counts;
use super::cover::greatest_divisor;

/// Two drops can afford a finer grid: the first and the last take one pass over the cells, but each further drop takes
/// a pass per outcome.
const CELLS_FOR_TWO_DROPS: f64 = 16_384.0;
const CELLS_FOR_MORE: f64 = 1024.0;

/// What one stage gives of a material: `amount` times a count that is distributed as one of `cases`.
pub(super) struct Source {
    pub amount: f64,
    /// One distribution for each count of wins if the caller enumerates those, and otherwise just one.
    pub cases: Vec<Counts>,
}

/// Gains in grid cells, each with its chance. Gains that meet the need by themselves are left out.
pub(super) type Gain = Vec<(usize, f64)>;

/// Divides into cells the amount that is still missing after each source has given its minimum.
pub(super) struct Grid {
    cell: f64,
    cells: usize,
    /// If false, gains are rounded down to whole cells.
    pub is_exact: bool,
}

impl Source {
    fn fewest(&self) -> f64 {
        self.cases.iter().map(|case| case.lowest).fold(f64::INFINITY, f64::min)
    }

    pub fn varies(&self) -> bool {
        self.cases.len() > 1 || self.cases.iter().any(|case| case.chances.len() > 1)
    }
}

impl Grid {
    pub fn new(need: f64, sources: &[Source]) -> Grid {
        let missing = need - sources.iter().map(|it| it.amount * it.fewest()).sum::<f64>();
        let varying = || sources.iter().filter(|source| source.varies());
        let unit = varying().fold(0.0, |unit, it| greatest_divisor(it.amount, unit)).max(1.0);
        let most = if varying().count() > 2 { CELLS_FOR_MORE } else { CELLS_FOR_TWO_DROPS };
        let cell = unit * (missing / unit / most).ceil().max(1.0);
        let is_listed = varying().flat_map(|it| &it.cases).all(|case| case.step == 1.0);
        Grid {
            cell,
            cells: (missing / cell).ceil().max(0.0) as usize,
            is_exact: missing <= 0.0 || (cell == unit && is_listed),
        }
    }

    /// The gain for each of the source's cases.
    pub fn gains(&self, source: &Source) -> Vec<Gain> {
        let fewest = source.fewest();
        let gain = |case: &Counts| {
            let mut gain = Gain::with_capacity(case.chances.len());
            for (count, chance) in case.outcomes() {
                let cells = ((count - fewest) * source.amount / self.cell) as usize;
                match gain.last_mut() {
                    _ if cells >= self.cells => break,
                    _ if chance == 0.0 => {}
                    Some(last) if last.0 == cells => last.1 += chance,
                    _ => gain.push((cells, chance)),
                }
            }
            gain
        };
        source.cases.iter().map(gain).collect()
    }
}

/// Entry n is the chance of falling short if later sources add n cells. Past the end the chance is 0.
#[derive(Clone)]
pub(super) struct Shortfall(Vec<f64>);

impl Shortfall {
    pub fn new(grid: &Grid, first: &[(usize, f64)]) -> Shortfall {
        let mut short = vec![0.0; grid.cells];
        for &(cells, chance) in first.iter().filter(|gain| gain.0 < grid.cells) {
            short[grid.cells - 1 - cells] = chance;
        }
        (1..grid.cells).rev().for_each(|at| short[at - 1] += short[at]);
        Shortfall(short)
    }

    pub fn cells(&self) -> usize {
        self.0.len()
    }

    pub fn with(&self, gain: &[(usize, f64)]) -> Shortfall {
        let mut short = vec![0.0; self.cells().saturating_sub(gain.first().map_or(0, |it| it.0))];
        for &(cells, chance) in gain {
            let before = self.0.get(cells..).unwrap_or_default();
            short.iter_mut().zip(before).for_each(|(short, before)| *short += chance * before);
        }
        Shortfall(short)
    }

    /// The chance of meeting the need, if `last` is the only gain still to come.
    pub fn enough_with(&self, last: &[(usize, f64)]) -> f64 {
        let short = last.iter().map(|&(cells, chance)| chance * self.0.get(cells).unwrap_or(&0.0));
        (1.0 - short.sum::<f64>()).max(0.0)
    }
}
