//! What a chart comes to, in figures.

use serde::Serialize;

use super::Chart;
use crate::VERSION;
use crate::summary::one_line;

/// How balanced a chart is. All of it is exact.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The version of the engine that made it.
    pub engine: &'static str,
    /// In the chart's order.
    pub types: Vec<TypeReport>,
    /// The cells over 1, over the number of types.
    pub weaknesses_per_type: f64,
    /// The cells between 0 and 1, over the number of types. An immunity is no resistance.
    pub resistances_per_type: f64,
    /// The cells of 0, over the number of types.
    pub immunities_per_type: f64,
    /// `None` outside 7 to 18 types.
    pub guide: Option<Guide>,
    /// Each type that another beats in every respect.
    pub outclassed: Vec<Outclassed>,
    /// Three types of which each is strong against the next, and the last against the first.
    pub cycles: Vec<[String; 3]>,
}

/// One type, with the names of the others that it meets unevenly.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TypeReport {
    /// As the chart has it.
    pub name: String,
    /// Attacking: those that take more.
    pub strong_against: Vec<String>,
    /// Attacking: those that take less.
    pub resisted_by: Vec<String>,
    /// Attacking: those that take nothing.
    pub no_effect_on: Vec<String>,
    /// Defending: those that deal it more.
    pub weaknesses: Vec<String>,
    /// Defending: those that deal it less.
    pub resistances: Vec<String>,
    /// Defending: those that deal it nothing.
    pub immunities: Vec<String>,
}

/// A curve drawn through Coromon, Temtem and Pokémon, at this number of types. It is only a guide.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Guide {
    /// −0.0113x² + 0.449x − 1.591
    pub weaknesses_per_type: f64,
    /// 0.0075x² − 0.047x + 1.806
    pub resistances_per_type: f64,
}

/// `by` attacks every type at least as well and takes no more from any, and is better in at least one cell.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outclassed {
    /// The worse type.
    pub name: String,
    /// The better ones.
    pub by: Vec<String>,
}

/// More, less and nothing.
const EFFECTS: [fn(f64) -> bool; 3] =
    [|cell| cell > 1.0, |cell| cell > 0.0 && cell < 1.0, |cell| cell == 0.0];

impl Chart {
    /// Counts, compares and finds the cycles.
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
