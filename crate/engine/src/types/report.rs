//! What a chart comes to, in figures and in words.

use serde::Serialize;

use super::Chart;
use crate::VERSION;
use crate::number::{counted, fixed};
use crate::summary::one_line;

const MOST_CYCLES_TOLD: usize = 40;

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

#[doc(hidden)]
impl TypeReport {
    pub const HEADS: [&str; 6] =
        ["Strong against", "Resisted by", "No effect on", "Weak to", "Resists", "Immune to"];

    pub fn lists(&self) -> [String; 6] {
        [
            &self.strong_against,
            &self.resisted_by,
            &self.no_effect_on,
            &self.weaknesses,
            &self.resistances,
            &self.immunities,
        ]
        .map(|names| names.join(", "))
    }
}

#[doc(hidden)]
impl Report {
    pub fn headline(&self) -> String {
        let [weak, resist] =
            [self.weaknesses_per_type, self.resistances_per_type].map(|figure| fixed(figure, 2));
        format!("{weak} weaknesses and {resist} resistances per type")
    }

    /// Each with its heading.
    pub fn findings(&self) -> [(&'static str, Vec<String>); 3] {
        let games = "A curve drawn through Coromon, Temtem and Pokémon";
        let guide = match self.guide {
            None => format!(
                "{games} is a guide only for about 7 to 18 types, and this chart has {}.",
                self.types.len()
            ),
            Some(Guide { weaknesses_per_type, resistances_per_type }) => format!(
                "{games} gives {} weaknesses and {} resistances at {} types. It is a guide, and only for about 7 to 18 types.",
                fixed(weaknesses_per_type, 3),
                fixed(resistances_per_type, 3),
                self.types.len(),
            ),
        };
        let or_else = |lines: Vec<String>, none: &str| {
            if lines.is_empty() { vec![none.into()] } else { lines }
        };
        let outclassed = self
            .outclassed
            .iter()
            .map(|it| format!("{} is beaten in every respect by {}.", it.name, it.by.join(", ")));
        let mut cycles: Vec<String> = self
            .cycles
            .iter()
            .take(MOST_CYCLES_TOLD)
            .map(|cycle| format!("{} → {}", cycle.join(" → "), cycle[0]))
            .collect();
        let untold = self.cycles.len() - cycles.len();
        cycles
            .extend((untold > 0).then(|| format!("And {}.", counted(untold as f64, "more cycle"))));
        [
            ("Beside other games", vec![guide]),
            (
                "Outclassed types",
                or_else(outclassed.collect(), "No type is beaten by another in every respect."),
            ),
            ("Cycles of three", or_else(cycles, "No three types beat each other in a ring.")),
        ]
    }

    pub fn to_text(&self) -> String {
        let mut text =
            format!("{}: {} (exact)\n", counted(self.types.len() as f64, "type"), self.headline());
        for (heading, lines) in self.findings() {
            text += &format!("\n{heading}\n  {}\n", lines.join("\n  "));
        }
        for own in &self.types {
            text += &format!("\n{}\n", own.name);
            let lists =
                TypeReport::HEADS.into_iter().zip(own.lists()).filter(|list| !list.1.is_empty());
            lists.for_each(|(head, names)| text += &format!("  {head:16}{names}\n"));
        }
        text
    }
}
