//! `oddsmith types`.

use std::process::ExitCode;

use oddsmith_engine::summary::InWords;
use oddsmith_engine::types::{Chart, ChartReader, chart_in, chart_in_table};
use oddsmith_forms::types::ChartDraft;

use crate::battle::{as_a_scenario, read_bytes};
use crate::output::{json, link_to, print};
use crate::tables::Corrections;
use crate::{Refusal, open_link};

#[derive(clap::Args)]
pub struct Flags {
    /// A table whose rows attack and whose columns defend, a scenario with types, such as squads, or a link from the page, in quotes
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
    /// Read the table the other way round, with the attackers as the defenders
    #[arg(long, help_heading = "Tables")]
    turn: bool,
    #[command(flatten)]
    corrections: Corrections,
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
        let mut tables = self.corrections.tables();
        tables.turns = self.turn;
        let scenario = match (read_bytes(&self.file), oddsmith_engine::battle::preset(&self.file)) {
            (Ok(bytes), _) => match as_a_scenario(&self.file, &bytes) {
                Some(scenario) => scenario,
                None => {
                    return tables.read(ChartReader, (&self.file, &bytes, true), |it| {
                        chart_in_table(&it[0])
                    });
                }
            },
            (_, Some(preset)) => preset.into(),
            _ if self.file.contains('#') || self.file.contains("://") => {
                return tables
                    .refuse_corrections()
                    .and(linked(&self.file).map_err(|why| vec![why]));
            }
            (Err(why), None) => return Err(vec![why]),
        };
        tables.refuse_corrections().and(chart_in(&scenario).map_err(crate::refusal_of))
    }
}

fn linked(address: &str) -> Result<Chart, String> {
    let link = open_link(address, "a type chart", "#types?")?;
    let chart = ChartDraft::from_link(&link).map_err(|error| error.to_string())?;
    let mistake = |at| Some(format!("Type {}: {}", at + 1, chart.name_problem(at)?));
    (0..chart.names().len()).find_map(mistake).map_or(Ok(chart.chart()), Err)
}
