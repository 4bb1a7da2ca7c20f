//! Several people's charts, each of which counts in the merge or is left out.

use oddsmith_base::number::{Convention, counted};
use oddsmith_engine::summary::{InWords, safe_cell, spreadsheet};

use super::ChartDraft;
use crate::draft::{Draft, File, first_few};
use crate::link::{Link, LinkError, TYPES};

#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    pub name: String,
    pub chart: ChartDraft,
    pub counts: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MergeList(pub Vec<Listed>);

impl Draft for MergeList {
    /// A line for each chart: whether it counts, its save and its name.
    fn save(&self) -> String {
        let line = |Listed { name, chart, counts }: &Listed| {
            format!("{} {} {name}\n", if *counts { "in" } else { "out" }, chart.save())
        };
        self.0.iter().map(line).collect()
    }

    fn with_save(&self, save: &str) -> Result<MergeList, String> {
        let kind = ChartDraft::example();
        let listed = |line: &str| match line.splitn(3, ' ').collect::<Vec<_>>()[..] {
            [counts, chart, name] => Ok(Listed {
                name: name.into(),
                chart: kind.with_save(chart)?,
                counts: counts == "in",
            }),
            _ => Err("The saved charts are damaged.".to_owned()),
        };
        save.lines().map(listed).collect::<Result<_, _>>().map(MergeList)
    }

    /// The list stays in the browser, and is no part of the tab's link.
    fn link(&self, _: Convention) -> Link {
        Link::new(TYPES, Vec::new())
    }

    fn with_link(&self, _: &Link) -> Result<MergeList, LinkError> {
        Ok(self.clone())
    }

    fn name(&self) -> String {
        let names: Vec<&str> = self.0.iter().map(|listed| &*listed.name).collect();
        format!("{}: {}", counted(names.len() as f64, "chart"), first_few(&names))
    }

    /// The charts one under the other, each under its name.
    fn file(&self, _: Convention) -> Option<File> {
        let table = |Listed { name, chart, .. }: &Listed| {
            let text = spreadsheet([vec![safe_cell(name)]]) + &chart.chart().words().to_csv();
            text.replace('\u{feff}', "") + "\r\n"
        };
        let content = format!("\u{feff}{}", self.0.iter().map(table).collect::<String>());
        Some(File { name: "oddsmith-charts.csv".into(), kind: "text/csv", content })
    }
}
