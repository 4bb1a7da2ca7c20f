//! Several people's charts as one, and where they disagree.

use oddsmith_base::problem::quote;

use super::Chart;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Mean,
    /// 0, ½, 1 and 2 are steps 0 to 3, and the mean goes to the nearest step.
    EvenScale,
    MostCommon,
}

impl Way {
    pub const ALL: [(Way, &str); 3] =
        [(Way::Mean, "Mean"), (Way::EvenScale, "Even scale"), (Way::MostCommon, "Most common")];
}

#[derive(Clone, Debug, PartialEq)]
pub struct MergedCell {
    /// The cell's multiplier in each chart.
    pub votes: Vec<f64>,
    /// Whether two values tied, in which case the one nearer to neutral was taken.
    pub is_tie: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Merged {
    pub chart: Chart,
    pub cells: Vec<Vec<MergedCell>>,
    /// For each chart, its cells' mean distance in steps from the other charts' mean, and whether that counts as far.
    pub distances: Vec<(f64, bool)>,
}

impl MergedCell {
    /// The distance in steps from the lowest vote to the highest.
    pub fn spread(&self) -> f64 {
        let steps = || self.votes.iter().map(|&vote| step(vote));
        steps().fold(0.0, f64::max) - steps().fold(f64::INFINITY, f64::min)
    }
}

const NEUTRAL_STEP: f64 = 2.0;
/// A chart is far from the rest if its distance exceeds `.0` times the median distance and is at least `.1` steps.
const FAR: (f64, f64) = (1.5, 0.1);

fn step(multiplier: f64) -> f64 {
    if multiplier < 0.5 { 2.0 * multiplier } else { NEUTRAL_STEP + libm::log2(multiplier) }
}

fn mean(numbers: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = numbers.len() as f64;
    numbers.sum::<f64>() / count
}

impl Way {
    /// Returns the merged multiplier, and whether it was a tie.
    fn settle(self, votes: &[f64]) -> (f64, bool) {
        match self {
            Way::Mean => (mean(votes.iter().copied()), false),
            Way::EvenScale => {
                let off = mean(votes.iter().map(|&vote| step(vote))) - NEUTRAL_STEP;
                let nearest = (off.abs() - 0.5).ceil().copysign(off);
                (
                    if nearest <= -NEUTRAL_STEP { 0.0 } else { libm::exp2(nearest) },
                    off.abs().fract() == 0.5,
                )
            }
            Way::MostCommon => {
                let count = |value: f64| votes.iter().filter(|&&vote| vote == value).count();
                let most = votes.iter().map(|&vote| count(vote)).max().unwrap_or(0);
                let leaders = || votes.iter().copied().filter(|&vote| count(vote) == most);
                let off = |vote: f64| (step(vote) - NEUTRAL_STEP).abs();
                let taken = leaders().min_by(|&one, &other| {
                    off(one).total_cmp(&off(other)).then(one.total_cmp(&other))
                });
                (taken.unwrap_or(1.0), leaders().count() > most)
            }
        }
    }
}

/// Merges charts, each given with a name for error messages. They may list their types in any order and letter case,
/// and the result follows the first chart.
pub fn merge(charts: &[(String, Chart)], way: Way) -> Result<Merged, String> {
    let [(first_name, first), _, ..] = charts else {
        return Err("Merging takes two charts or more.".into());
    };
    let mut places = Vec::new();
    for (name, chart) in charts {
        for (one, other, [has, lacks]) in
            [(first, chart, [first_name, name]), (chart, first, [name, first_name])]
        {
            if let Some(odd) = one.names.iter().find(|own| other.position(own).is_none()) {
                return Err(format!(
                    "{} has the type {}, and {} does not. Leave one of them out.",
                    quote(has),
                    quote(odd),
                    quote(lacks)
                ));
            }
        }
        places.push(first.names.iter().filter_map(|own| chart.position(own)).collect::<Vec<_>>());
    }
    let (mut chart, all) = (first.clone(), 0..first.names.len());
    let mut cell = |row: usize, column: usize| {
        let votes: Vec<f64> = charts
            .iter()
            .zip(&places)
            .map(|((_, chart), at)| chart.multiplier(at[row], at[column]))
            .collect();
        let (value, is_tie) = way.settle(&votes);
        chart.set(row, column, value);
        MergedCell { votes, is_tie }
    };
    let cells: Vec<Vec<_>> =
        all.clone().map(|row| all.clone().map(|column| cell(row, column)).collect()).collect();
    let distance = |own: usize| {
        let off = |cell: &MergedCell| {
            let others =
                cell.votes.iter().map(|&vote| step(vote)).sum::<f64>() - step(cell.votes[own]);
            (step(cell.votes[own]) - others / (charts.len() - 1) as f64).abs()
        };
        mean(cells.iter().map(|row| mean(row.iter().map(off))))
    };
    let distances: Vec<f64> = (0..charts.len()).map(distance).collect();
    let is_far = |own: f64| {
        own >= FAR.1
            && 2 * distances.iter().filter(|&&other| own > FAR.0 * other).count() >= charts.len()
    };
    Ok(Merged {
        chart,
        cells,
        distances: distances.iter().map(|&own| (own, is_far(own))).collect(),
    })
}
