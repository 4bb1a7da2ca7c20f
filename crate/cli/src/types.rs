//! `oddsmith types`.

use oddsmith::sheet::decode;
use oddsmith::summary::one_line;
use oddsmith::types::Chart;

use crate::Refusal;
use crate::battle::bytes_of;

#[derive(clap::Args)]
pub struct Flags {
    /// A CSV or TSV file whose rows attack and whose columns defend, or squads for that preset's chart
    #[arg(value_name = "FILE")]
    file: String,
    /// Print JSON, for a program
    #[arg(long)]
    json: bool,
}

impl Flags {
    pub fn answer(&self) -> Result<String, Refusal> {
        let shown = one_line(&self.file);
        let chart = match std::fs::File::open(&self.file).and_then(bytes_of) {
            Err(_) if self.file.eq_ignore_ascii_case("squads") => Chart::example(),
            Err(error) => return Err(vec![format!("cannot read {shown}: {error}")]),
            Ok(bytes) => Chart::read(&decode(&bytes).map_err(|problem| vec![problem])?)
                .map_err(crate::refusal_of)?,
        };
        match self.json {
            true => serde_json::to_string_pretty(&chart.report())
                .map(|json| json + "\n")
                .map_err(|error| vec![error.to_string()]),
            false => Ok(chart.report().to_text()),
        }
    }
}
