//! A chart and its report in words.

use oddsmith_base::Method;
use oddsmith_base::number::{counted, fixed, plain};

use super::chart::in_short;
use super::{Chart, Guide, Report, TypeReport};
use crate::summary::{
    Cell, Headline, InWords, Ink, Label, Summary, Table, Wording, safe_cell, spreadsheet,
};

const MOST_CYCLES_TOLD: usize = 40;
/// A lower limit for a summary, which goes under a picture or in a chat.
const MOST_CYCLES_NOTED: usize = 12;

const HEADS: [&str; 6] =
    ["Strong against", "Resisted by", "No effect on", "Weak to", "Resists", "Immune to"];

impl TypeReport {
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

impl Wording<'_, Report> {
    pub fn headline(&self) -> String {
        let [weak, resist] =
            [self.weaknesses_per_type, self.resistances_per_type].map(|figure| fixed(figure, 2));
        format!("{weak} weaknesses and {resist} resistances per type")
    }

    /// The report's three sections, each as a heading and its lines.
    pub fn findings(&self) -> [(&'static str, Vec<String>); 3] {
        self.findings_with(MOST_CYCLES_TOLD)
    }

    fn findings_with(&self, most_cycles: usize) -> [(&'static str, Vec<String>); 3] {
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
            .take(most_cycles)
            .map(|cycle| format!("{} → {}", cycle.join(" → "), cycle[0]))
            .collect();
        let untold = self.cycles.len() - cycles.len();
        cycles
            .extend((untold > 0).then(|| format!("and {}", counted(untold as f64, "more cycle"))));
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
            let lists = HEADS.into_iter().zip(own.lists()).filter(|list| !list.1.is_empty());
            lists.for_each(|(head, names)| text += &format!("  {head:16}{names}\n"));
        }
        text
    }
}

impl InWords for Report {}
impl InWords for Chart {}

impl Wording<'_, Chart> {
    pub fn to_csv(self) -> String {
        let names = || self.names.iter().map(|name| safe_cell(name));
        let heads = ["Attacking \\ defending".into()].into_iter().chain(names()).collect();
        let rows = names().zip(&self.cells).map(|(name, row)| {
            [name].into_iter().chain(row.iter().map(|&cell| plain(cell))).collect()
        });
        spreadsheet([heads].into_iter().chain(rows))
    }

    /// The summary's first table is the chart itself.
    pub fn summary(&self) -> Summary {
        let report = self.report();
        let table = |title: &str, heads: Vec<String>, cells: Vec<Vec<Cell>>, is_key| {
            let labels = report.types.iter().map(|own| Label::new(own.name.clone(), Ink::Text));
            let rows = labels.zip(cells).collect();
            Table::new(title, Method::Exact, heads, rows, is_key)
        };
        let multipliers =
            |row: &Vec<f64>| row.iter().map(|&it| Cell::new(it, in_short(it))).collect();
        let list = |names: String| if names.is_empty() { Cell::dash() } else { Cell::words(names) };
        let note = |(heading, lines): (&str, Vec<String>)| {
            let are_sentences = lines.iter().all(|line| line.ends_with('.'));
            if are_sentences { lines.join(" ") } else { format!("{heading}: {}", lines.join("; ")) }
        };
        Summary {
            title: format!("A chart of {}", counted(self.names.len() as f64, "type")),
            headline: Some(Headline {
                text: report.words().headline(),
                method: Method::Exact,
                bar: Vec::new(),
            }),
            tables: vec![
                table(
                    "Row attacks column",
                    report.types.iter().map(|own| own.name.clone()).collect(),
                    self.cells.iter().map(multipliers).collect(),
                    false,
                ),
                table(
                    "Type",
                    HEADS.map(String::from).into(),
                    report.types.iter().map(|own| own.lists().map(list).into()).collect(),
                    true,
                ),
            ],
            notes: report.words().findings_with(MOST_CYCLES_NOTED).map(note).into(),
            ..Summary::default()
        }
    }
}
