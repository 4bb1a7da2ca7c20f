//! The hits needed where damage has a list of values: follows the chance of each amount of HP left, hit by hit.

use oddsmith_base::formula::{Distribution, Piece};
use oddsmith_base::number::paper;
use oddsmith_base::stats::add_scaled;

use super::hits::HitsNeeded;

/// Bounds the memory of the walk on a grid.
const MOST_CELLS: f64 = 4e6;
/// What one amount and one value cost in a list, compared with on a grid.
const COST_IN_A_LIST: f64 = 200.0;

pub(super) struct HpLeft {
    hp: f64,
    damage: Distribution,
    /// An amount of which every value under `hp` is a multiple, if there is one that is not too small.
    unit: Option<f64>,
    depth: f64,
}

/// For one hit, the chance that it fells the foe, and that the foe stood before it.
type Step = (f64, f64);

fn common_unit(hp: f64, damage: &Distribution) -> Option<f64> {
    let values = || damage.pieces().iter().map(|piece| piece.low).take_while(|&value| value < hp);
    let mut unit = values().next().unwrap_or(hp);
    for mut value in values() {
        while value != 0.0 {
            (hp / unit <= MOST_CELLS).then_some(())?;
            (unit, value) = (value, paper::remainder(unit, value).abs());
        }
    }
    let fits =
        hp / unit <= MOST_CELLS && values().all(|it| paper::is_whole(paper::divide(it, unit)));
    fits.then_some(unit)
}

impl HpLeft {
    pub fn new(hp: f64, damage: Distribution, depth: f64) -> HpLeft {
        HpLeft { hp, unit: common_unit(hp, &damage), damage, depth }
    }

    fn steps_on_a_grid(&self, hits: f64) -> f64 {
        let Some(unit) = self.unit else { return f64::INFINITY };
        let (least, most) = (self.damage.least(), self.damage.most().min(self.hp));
        let likely = (8.0 * self.depth * hits * self.damage.variance()).sqrt() + most - least;
        let cells = self.hp.min(hits * (most - least)).min(likely).max(0.0) / unit + 1.0;
        let values = self.damage.pieces().len() as f64;
        hits * (values + 3.0) * (cells / 4.0 + 10.0) + 4.0 * self.hp / unit
    }

    fn steps_in_a_list(&self, hits: f64) -> f64 {
        let values = self.damage.pieces().len() as f64;
        // The ways to choose up to `hits` values, in any order and with repeats.
        let (few, many) = (values.min(hits - 1.0), values.max(hits - 1.0));
        let ways =
            (1..=few.min(40.0) as u32).map(f64::from).map(|k| (many + k) / k).product::<f64>();
        ways * values * COST_IN_A_LIST
    }

    pub fn steps(&self, hits: u32) -> f64 {
        self.steps_on_a_grid(hits.into()).min(self.steps_in_a_list(hits.into()))
    }

    pub fn hits_needed(&self, [first, last]: [u32; 2]) -> HitsNeeded {
        let steps = match self.unit.filter(|_| self.steps(last) < self.steps_in_a_list(last.into()))
        {
            Some(unit) => self.on_a_grid(unit, last),
            None => self.in_a_list(last),
        };
        let (felling, stood) = steps.into_iter().skip(first as usize - 1).unzip();
        HitsNeeded { felling, stood }
    }

    /// Keeps a list of the amounts that can be left.
    fn in_a_list(&self, hits: u32) -> Vec<Step> {
        let mut left = vec![Piece::single(self.hp, 1.0)];
        let step = |_| {
            let (mut next, mut felling, mut stood) = (Vec::new(), 0.0, 0.0);
            for before in &left {
                stood += before.chance;
                for hit in self.damage.pieces() {
                    match (paper::subtract(before.low, hit.low), before.chance * hit.chance) {
                        (..=0.0, chance) => felling += chance,
                        (hp, chance) => next.push(Piece::single(hp, chance)),
                    }
                }
            }
            left = Piece::merged(next);
            (felling, stood)
        };
        (0..hits).map(step).collect()
    }

    /// Keeps a cell for each multiple of `unit` that can have been dealt. `dealt[0]` stands for `offset` units.
    fn on_a_grid(&self, unit: f64, hits: u32) -> Vec<Step> {
        let cells = paper::divide(self.hp, unit).ceil();
        let in_units = |piece: &Piece| {
            let units = if piece.low < self.hp { paper::divide(piece.low, unit) } else { cells };
            (units as usize, piece.chance)
        };
        let values: Vec<(usize, f64)> = self.damage.pieces().iter().map(in_units).collect();
        let (cells, least, negligible) =
            (cells as usize, values[0].0, libm::exp(-self.depth - 15.0));
        let most =
            values.iter().map(|value| value.0).rfind(|&units| units < cells).unwrap_or(least);
        let (mut dealt, mut offset) = (vec![1.0], 0);
        let step = |_| {
            // `from_here[i]` is the chance of cell i or a later one, summed from the far end to keep slim chances.
            let mut from_here = vec![0.0; dealt.len() + 1];
            (0..dealt.len()).rev().for_each(|at| from_here[at] = from_here[at + 1] + dealt[at]);
            let room = cells.saturating_sub(offset + least);
            let (mut next, mut felling) = (vec![0.0; room.min(dealt.len() + most - least)], 0.0);
            for &(units, chance) in &values {
                let surviving = cells.saturating_sub(offset + units).min(dealt.len());
                felling += chance * from_here[surviving];
                if surviving > 0 {
                    add_scaled(&mut next[units - least..], &dealt[..surviving], chance);
                }
            }
            while next.pop_if(|chance| *chance < negligible).is_some() {}
            let unlikely = next.iter().take_while(|&&chance| chance < negligible).count();
            (dealt, offset) = (next.split_off(unlikely), (offset + least + unlikely).min(cells));
            (felling, from_here[0])
        };
        (0..hits).map(step).collect()
    }
}
