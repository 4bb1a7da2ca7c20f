//! `oddsmith difficulty`.

use oddsmith_base::number::Convention::Point;
use oddsmith_base::run::read_seed;
use oddsmith_engine::battle::difficulty::{MARGINS, Request, TARGETS, read_levels};
use oddsmith_forms::party::DifficultyFields;

use crate::{Refusal, battle};

pub const EXAMPLES: &str = "\
Examples:
  oddsmith difficulty boss
  oddsmith difficulty boss --levels 8..14 --target 75%
  oddsmith difficulty boss --set units.lich.hp=3000 --csv";

#[derive(clap::Args)]
pub struct Flags {
    /// A TOML or JSON file, a preset's name, a link in quotes, or - for standard input
    #[arg(value_name = "SCENARIO")]
    source: String,
    /// The party's levels [default: those of its lists of stats, or else 1..20, widened to hold its level]
    #[arg(long, value_name = "FROM..TO", allow_hyphen_values = true, value_parser = read_levels)]
    levels: Option<[u32; 2]>,
    /// The share of battles to be won [default: 90%]
    #[arg(long, value_name = "SHARE", allow_hyphen_values = true)]
    #[arg(value_parser = |text: &str| TARGETS.read(text, Point).map(|reading| reading.value))]
    target: Option<f64>,
    /// Change a value, as units.dragon.hp=1000. Can be given many times
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<String>,

    /// How closely each share is wanted [default: 3%]
    #[arg(long, allow_hyphen_values = true, help_heading = "Simulation")]
    #[arg(value_parser = |text: &str| MARGINS.read(text, Point).map(|reading| reading.value))]
    margin: Option<f64>,
    /// The same seed gives the same figures, here and on the page [default: a fresh one]
    #[arg(long, value_name = "N", help_heading = "Simulation")]
    #[arg(value_parser = |text: &str| read_seed(text, Point))]
    seed: Option<u64>,
}

impl Flags {
    pub fn request(&self) -> Result<Request, Refusal> {
        let (opened, has_seed, link) = battle::open_shown(&self.source)?;
        let linked =
            link.and_then(|link| DifficultyFields::in_link(&link, Point)).unwrap_or_default();
        let mut request =
            linked.request(opened.scenario, Point).map_err(|problem| vec![problem])?;
        request.set = [opened.set, self.set.clone()].concat();
        request.levels = self.levels.or(request.levels);
        request.target = self.target.unwrap_or(request.target);
        request.margin = self.margin.unwrap_or(request.margin);
        request.seed = battle::seed_of(self.seed, has_seed.then_some(opened.seed))?;
        Ok(request)
    }
}
