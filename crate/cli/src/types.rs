//! `oddsmith types`.

use std::process::ExitCode;

use oddsmith_base::text::one_line;
use oddsmith_engine::sheet::decode;
use oddsmith_engine::summary::InWords;
use oddsmith_engine::types::{Chart, chart_in};
use oddsmith_forms::types::ChartDraft;

use crate::battle::{bytes_of, is_a_scenario};
use crate::output::{json, link_to, print};
use crate::{Refusal, open_link};

#[derive(clap::Args)]
pub struct Flags {
    /// A CSV or TSV file whose rows attack and whose columns defend, a scenario with types, such as squads, or a link from the page, in quotes
    #[arg(value_name = "FILE")]
    file: String,
    /// Print JSON, for a program
    #[arg(long)]
    json: bool,
    /// Print the chart as CSV, for a spreadsheet
    #[arg(long, conflicts_with_all = ["json", "link"])]
    csv: bool,
    /// Also print a link that opens this chart on the page at this address
    #[arg(long, value_name = "BASE")]
    link: Option<String>,
}

impl Flags {
    pub fn answer(&self) -> Result<ExitCode, Refusal> {
        let chart = self.chart()?;
        let link = self
            .link
            .as_ref()
            .map(|base| link_to(&ChartDraft::from(&chart).to_link(), base))
            .transpose()?;
        print(&if self.json {
            json(&chart.report(), link)?
        } else if self.csv {
            chart.words().to_csv()
        } else {
            chart.report().words().to_text()
                + &link.map(|link| format!("\n{link}\n")).unwrap_or_default()
        })
    }

    fn chart(&self) -> Result<Chart, Refusal> {
        let shown = one_line(&self.file);
        let bytes = std::fs::File::open(&self.file).and_then(bytes_of);
        let text = match (bytes, oddsmith_engine::battle::preset(&self.file)) {
            (Ok(bytes), _) => decode(&bytes).map_err(|problem| vec![problem])?,
            (_, Some(preset)) => preset.into(),
            _ if self.file.contains('#') || self.file.contains("://") => {
                return linked(&self.file).map_err(|why| vec![why]);
            }
            (Err(error), None) => return Err(vec![format!("cannot read {shown}: {error}")]),
        };
        let chart =
            if is_a_scenario(&self.file, &text) { chart_in(&text) } else { Chart::read(&text) };
        chart.map_err(crate::refusal_of)
    }
}

fn linked(address: &str) -> Result<Chart, String> {
    let link = open_link(address, "a type chart", "#types?")?;
    let chart = ChartDraft::from_link(&link).map_err(|error| error.to_string())?;
    let mistake = |at| Some(format!("Type {}: {}", at + 1, chart.name_problem(at)?));
    (0..chart.names().len()).find_map(mistake).map_or(Ok(chart.chart()), Err)
}
