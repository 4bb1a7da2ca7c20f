//! `oddsmith best`.

use oddsmith_base::Side;
use oddsmith_base::number::Convention::Point;
use oddsmith_base::run::read_seed;
use oddsmith_engine::battle::best::{EFFORTS, Request};
use oddsmith_forms::party::BestSettings;

use crate::{Refusal, battle};

pub const EXAMPLES: &str = "\
Examples:
  oddsmith best dragon
  oddsmith best dragon --side b
  oddsmith best dragon --as-scenario > better.toml
  oddsmith best dungeon                      # the whole journey
  oddsmith best day --encounter lair --effort 3 --json";

#[derive(clap::Args)]
pub struct Flags {
    /// A TOML or JSON file, a preset's name, a link in quotes, or - for standard input
    #[arg(value_name = "SCENARIO")]
    source: String,
    /// The side that is to play well. The other keeps its tactics [default: a]
    #[arg(long, value_parser = ["a", "b"], ignore_case = true)]
    side: Option<String>,
    /// Fight this one of the scenario's encounters [default: the journey, or else the first]
    #[arg(long, value_name = "ID")]
    encounter: Option<String>,
    /// Change a value, as units.dragon.hp=1000. Can be given many times
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<String>,
    /// Print only the scenario with the suggested tactics
    #[arg(long, conflicts_with_all = ["json", "csv", "link"])]
    pub as_scenario: bool,

    /// Switch the exact solver off, and search even a small fight by simulation
    #[arg(long, help_heading = "Search")]
    no_exact: bool,
    /// Scales the work of the searches, from 0.01 to 100 [default: 0.5]
    #[arg(long, value_name = "FACTOR", allow_hyphen_values = true, help_heading = "Search")]
    #[arg(value_parser = |text: &str| EFFORTS.read(text, Point).map(|reading| reading.value))]
    effort: Option<f64>,
    /// The same seed gives the same answer, here and on the page [default: a fresh one]
    #[arg(long, value_name = "N", help_heading = "Search")]
    #[arg(value_parser = |text: &str| read_seed(text, Point))]
    seed: Option<u64>,
}

impl Flags {
    pub fn request(&self) -> Result<Request, Refusal> {
        let (opened, has_seed, link) = battle::open_shown(&self.source)?;
        let linked =
            link.map_or(Ok(None), |link| BestSettings::in_link(&link)).map_err(|why| vec![why])?;
        let mut request = linked.unwrap_or_default().request(opened.scenario);
        request.set = [opened.set, self.set.clone()].concat();
        request.set.extend(self.encounter.as_deref().map(battle::picking));
        if let Some(side) = &self.side {
            request.side = if side.eq_ignore_ascii_case("b") { Side::B } else { Side::A };
        }
        request.exact &= !self.no_exact;
        request.effort = self.effort.unwrap_or(request.effort);
        request.seed = battle::seed_of(self.seed, has_seed.then_some(opened.seed))?;
        Ok(request)
    }
}
