//! `oddsmith types`.

use oddsmith::sheet::decode;
use oddsmith::summary::one_line;
use oddsmith::types::Chart;

use crate::Refusal;
use crate::battle::{bytes_of, is_a_scenario};

#[derive(clap::Args)]
pub struct Flags {
    /// A CSV or TSV file whose rows attack and whose columns defend, or a scenario with types, such as squads
    #[arg(value_name = "FILE")]
    file: String,
    /// Print JSON, for a program
    #[arg(long)]
    json: bool,
}

impl Flags {
    pub fn answer(&self) -> Result<String, Refusal> {
        let shown = one_line(&self.file);
        let bytes = std::fs::File::open(&self.file).and_then(bytes_of);
        let text = match (bytes, oddsmith::battle::preset(&self.file)) {
            (Ok(bytes), _) => decode(&bytes).map_err(|problem| vec![problem])?,
            (_, Some(preset)) => preset.into(),
            (Err(error), None) => return Err(vec![format!("cannot read {shown}: {error}")]),
        };
        let chart = if is_a_scenario(&self.file, &text) {
            Chart::in_scenario(&text)
        } else {
            Chart::read(&text)
        };
        let chart = chart.map_err(crate::refusal_of)?;
        match self.json {
            true => serde_json::to_string_pretty(&chart.report())
                .map(|json| json + "\n")
                .map_err(|error| vec![error.to_string()]),
            false => Ok(chart.report().to_text()),
        }
    }
}
