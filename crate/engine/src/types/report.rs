//! The figures that describe a type chart's balance.

use oddsmith_base::text::one_line;
use serde::Serialize;

use super::Chart;
use crate::VERSION;

/// How balanced a chart is. All of it is exact.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The version of the engine that made it.
    pub engine: &'static str,
    /// Each type, in the chart's order.
    pub types: Vec<TypeReport>,
    /// The number of cells above 1, divided by the number of types.
    pub weaknesses_per_type: f64,
    /// The number of cells strictly between 0 and 1, divided by the number of types.
    pub resistances_per_type: f64,
    /// The number of cells of 0, divided by the number of types.
    pub immunities_per_type: f64,
    /// Typical figures from other games. `None` unless there are 7 to 18 types.
    pub guide: Option<Guide>,
    /// Each type that another beats in every respect.
    pub outclassed: Vec<Outclassed>,
    /// Three types of which each is strong against the next, and the last against the first.
    pub cycles: Vec<[String; 3]>,
}

/// One type, with the names of the types against which it is not neutral.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TypeReport {
    /// Its name, as in the chart.
    pub name: String,
    /// The types that take more damage from it.
    pub strong_against: Vec<String>,
    /// The types that take less damage from it.
    pub resisted_by: Vec<String>,
    /// The types that take no damage from it.
    pub no_effect_on: Vec<String>,
    /// The types that deal more damage to it.
    pub weaknesses: Vec<String>,
    /// The types that deal less damage to it.
    pub resistances: Vec<String>,
    /// The types that deal no damage to it.
    pub immunities: Vec<String>,
}

/// A curve drawn through Coromon, Temtem and Pokémon, at this number of types. It is only a guide.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Guide {
    /// −0.0113x² + 0.449x − 1.591, for x types.
    pub weaknesses_per_type: f64,
    /// 0.0075x² − 0.047x + 1.806, for x types.
    pub resistances_per_type: f64,
}

/// A type that others beat in every respect. Each of them attacks every type at least as well, takes no more damage
/// from any, and is better in at least one cell.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outclassed {
    /// The worse type.
    pub name: String,
    /// The better ones.
    pub by: Vec<String>,
}

/// Tests for a cell that gives more damage, less damage and no damage.
const EFFECTS: [fn(f64) -> bool; 3] =
    [|cell| cell > 1.0, |cell| cell > 0.0 && cell < 1.0, |cell| cell == 0.0];

impl Chart {
    /// Counts weaknesses and resistances, and finds outclassed types and cycles.
    pub fn report(&self) -> Report {
        let (all, cells, x) = (0..self.names.len(), &self.cells, self.names.len() as f64);
        let name = |at: usize| one_line(&self.names[at]);
        let those = |passes: &dyn Fn(usize) -> bool| {
            all.clone().filter(|&at| passes(at)).map(name).collect::<Vec<_>>()
        };
        let of_type = |own: usize| {
            let [strong_against, resisted_by, no_effect_on] =
                EFFECTS.map(|is| those(&|other| is(cells[own][other])));
            let [weaknesses, resistances, immunities] =
                EFFECTS.map(|is| those(&|other| is(cells[other][own])));
            TypeReport {
                name: name(own),
                strong_against,
                resisted_by,
                no_effect_on,
                weaknesses,
                resistances,
                immunities,
            }
        };
        let is_no_worse = |one: usize, other: usize| {
            all.clone()
                .all(|at| cells[one][at] >= cells[other][at] && cells[at][one] <= cells[at][other])
        };
        let outclassed = |own| Outclassed {
            name: name(own),
            by: those(&|other| is_no_worse(other, own) && !is_no_worse(own, other)),
        };
        let mut cycles = Vec::new();
        for a in all.clone() {
            for b in (a + 1..all.end).filter(|&b| cells[a][b] > 1.0) {
                let closes = |&c: &usize| c != b && cells[b][c] > 1.0 && cells[c][a] > 1.0;
                cycles.extend((a + 1..all.end).filter(closes).map(|c| [a, b, c].map(name)));
            }
        }
        let [weaknesses_per_type, resistances_per_type, immunities_per_type] =
            EFFECTS.map(|is| cells.iter().flatten().filter(|&&cell| is(cell)).count() as f64 / x);
        Report {
            engine: VERSION,
            types: all.clone().map(of_type).collect(),
            weaknesses_per_type,
            resistances_per_type,
            immunities_per_type,
            guide: (7.0..=18.0).contains(&x).then_some(Guide {
                weaknesses_per_type: -0.0113 * x * x + 0.449 * x - 1.591,
                resistances_per_type: 0.0075 * x * x - 0.047 * x + 1.806,
            }),
            outclassed: all.clone().map(outclassed).filter(|it| !it.by.is_empty()).collect(),
            cycles,
        }
    }
}
