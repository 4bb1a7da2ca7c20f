//! A plan in fractions of runs that is about 90% sure, for the search to start from.
//!
//! For a caution θ, call `−ln E[exp(−θ · drop)] / θ` the worth of a run: its mean drop, less a discount for risk. By the
//! saddlepoint approximation, a need is met with the chance Φ(z) when the runs are worth `need − ½ + z² / 2θ`. That is
//! linear in the runs, so a linear program picks them, and shares the 10% of risk among the materials.

use microlp::{ComparisonOp, OptimizationDirection, Problem};

use super::counts::normal_below;
use super::cover::{Cover, Runs};
use super::game::{Loot, Stage};

/// At this caution, only a drop that cannot fail has much worth.
pub(super) const MOST_CAUTION: f64 = 32.0;
/// Values of z, from 90% up. A material's risk is interpolated linearly between them.
const DEVIATIONS: [f64; 8] = [1.2816, 1.55, 1.85, 2.2, 2.55, 2.95, 3.45, 4.2];

fn worth(stage: &Stage, drop: &Loot, caution: f64) -> f64 {
    let with_chance = |amount: f64, chance: f64| match chance {
        1.0 => amount,
        _ => -libm::log1p(chance * libm::expm1(-caution * amount)) / caution,
    };
    match drop.base {
        0.0 => with_chance(drop.amount, drop.chance * stage.win),
        base => with_chance(base + with_chance(drop.amount, drop.chance), stage.win),
    }
}

impl Cover {
    /// The caution at which the smallest multiple of `runs` is sure to give enough of the material.
    pub fn caution(&self, material: usize, runs: &[f64]) -> f64 {
        let played = self.stages.iter().zip(runs).filter(|(_, count)| **count > 0.0);
        let drops: Vec<(&Stage, &Loot, f64)> = played
            .flat_map(|(stage, &count)| stage.drops.iter().map(move |drop| (stage, drop, count)))
            .filter(|(_, drop, _)| drop.material == material)
            .collect();
        // About z² / 2, where the materials share the risk evenly.
        let margin = 0.82 + 0.8 * libm::log(self.needs.len() as f64);
        let share = |caution: f64| {
            let all = drops.iter().map(|(stage, drop, count)| count * worth(stage, drop, caution));
            all.sum::<f64>() / (self.needs[material] - 0.5 + margin / caution)
        };
        let mut caution = 0.5 / self.needs[material];
        while caution < MOST_CAUTION && share(1.2 * caution) >= share(caution) {
            caution *= 1.2;
        }
        caution.min(MOST_CAUTION)
    }

    /// Takes a caution for each material. Returns the fractional plan, and a game without chance whose whole plans are
    /// about as sure.
    pub fn estimate(&self, cautions: &[f64]) -> Option<(Runs, Cover)> {
        let steady = |stage: &Stage| {
            let steady = |drop: &Loot| drop.steady(worth(stage, drop, cautions[drop.material]));
            Stage { win: 1.0, drops: stage.drops.iter().map(steady).collect(), ..stage.clone() }
        };
        let stages: Vec<Stage> = self.stages.iter().map(steady).collect();
        let (margin, risk) = (|z: f64| z * z / 2.0, |z: f64| -libm::log(normal_below(z)));

        let mut problem = Problem::new(OptimizationDirection::Minimize);
        let runs: Vec<_> = self
            .prices()
            .iter()
            .map(|&price| problem.add_var(price, (0.0, f64::INFINITY)))
            .collect();
        let (mut risks_avoided, mut needs) = (Vec::new(), Vec::new());
        for (material, (need, caution)) in self.needs.iter().zip(cautions).enumerate() {
            let worths = runs.iter().zip(&stages).map(|(&runs, it)| (runs, it.gives(material)));
            let mut terms: Vec<_> = worths.filter(|term| term.1 > 0.0).collect();
            let mut raises = Vec::new();
            for ends in DEVIATIONS.windows(2) {
                let share = problem.add_var(0.0, (0.0, 1.0));
                raises.push((share, (margin(ends[1]) - margin(ends[0])) / caution));
                risks_avoided.push((share, risk(ends[0]) - risk(ends[1])));
            }
            let least = need - 0.5 + margin(DEVIATIONS[0]) / caution;
            terms.extend(raises.iter().map(|&(share, raise)| (share, -raise)));
            problem.add_constraint(terms, ComparisonOp::Ge, least);
            needs.push((least, raises));
        }
        let too_much = (self.needs.len() - 1) as f64 * risk(DEVIATIONS[0]);
        problem.add_constraint(risks_avoided, ComparisonOp::Ge, too_much);

        let solution = problem.solve().ok()?.into_solution().ok()?;
        let raised = |(least, raises): (f64, Vec<_>)| {
            raises
                .iter()
                .fold(least, |need, &(share, raise)| need + raise * solution.var_value(share))
        };
        Some((
            runs.iter().map(|&count| solution.var_value(count).max(0.0) + 0.0).collect(),
            Cover { stages, needs: needs.into_iter().map(raised).collect() },
        ))
    }
}
