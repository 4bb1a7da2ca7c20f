//! `oddsmith luck`. Its flags fill in the same fields that the page uses.

use oddsmith_base::number::Convention;
use oddsmith_engine::luck::Request;
use oddsmith_forms::tool::luck::{fields, request_of};

use crate::{Refusal, fresh_seed, open_link};

pub const EXAMPLES: &str = "\
Examples:
  oddsmith luck --hit 0.83 --tries 24
  oddsmith luck --hit 5% --tries 100 --streak 40 --start random
  oddsmith luck --hit 83% --observed HHMMMHMH
  oddsmith luck --encounters 10% --steps 200";

const WALK: &str = "Random encounters";

#[derive(clap::Args)]
pub struct Flags {
    /// A link from the page, in quotes. Flags change what it holds
    #[arg(value_name = "LINK")]
    from_link: Option<String>,
    /// The chance to hit, as 0.83 or 83% [default: 83%]
    #[arg(long, value_name = "CHANCE", allow_hyphen_values = true)]
    hit: Option<String>,
    /// The tries in a run, up to 1,000 [default: 24]
    #[arg(long, value_name = "N")]
    tries: Option<String>,
    /// The streak of misses to tell the chance of [default: 3]
    #[arg(long, value_name = "N")]
    streak: Option<String>,
    /// How unlucky this was: HHMMMH, 110001, words, or "15 of 24"
    #[arg(long, value_name = "RECORD")]
    observed: Option<String>,
    #[command(flatten)]
    settings: Settings,
    /// Also compare ways to make random encounters, at this many fights a step
    #[arg(long, value_name = "RATE", allow_hyphen_values = true, help_heading = WALK)]
    encounters: Option<String>,
    /// The length of the walk, up to 1,000 [default: 100]
    #[arg(long, value_name = "N", help_heading = WALK)]
    steps: Option<String>,
    /// The size of the walk's deck [default: fitted to the rate]
    #[arg(long, value_name = "N", help_heading = WALK)]
    walk_cards: Option<String>,
    /// Runs behind each simulated figure [default: 100,000]
    #[arg(long, value_name = "N", help_heading = "Simulation")]
    runs: Option<String>,
    /// The same seed gives the same figures, here and on the page [default: a fresh one]
    #[arg(long, value_name = "N", help_heading = "Simulation")]
    seed: Option<String>,
}

#[derive(clap::Args)]
pub struct Settings {
    /// A deck's size, from 2 to 1,000 [default: fitted to the chance]
    #[arg(long, value_name = "N", help_heading = "Luck")]
    cards: Option<String>,
    /// The outcome whose chance rises: hit or miss [default: hit]
    #[arg(long, help_heading = "Luck")]
    event: Option<String>,
    /// The rising chance is 0 right after the event
    #[arg(long, help_heading = "Luck")]
    from_zero: bool,
    /// Where decks and counters stand at first: fresh, or random for any point in the long run [default: fresh]
    #[arg(long, help_heading = "Luck")]
    start: Option<String>,
}

impl Settings {
    /// The settings that were given, as field keys with their text.
    pub fn given(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let all = [
            ("cards", self.cards.as_deref()),
            ("event", self.event.as_deref()),
            ("from_zero", self.from_zero.then_some("yes")),
            ("start", self.start.as_deref()),
        ];
        all.into_iter().filter_map(|(key, text)| Some((key, text?)))
    }
}

impl Flags {
    pub fn request(&self) -> Result<Request, Refusal> {
        let link = self
            .from_link
            .as_ref()
            .map(|address| open_link(address, "luck", "#luck?"))
            .transpose()
            .map_err(|why| vec![why])?;
        let mut typed = fields(link.as_ref()).map_err(|error| vec![error.to_string()])?;
        let flags = [
            ("hit", "hit", &self.hit),
            ("tries", "tries", &self.tries),
            ("streak", "streak", &self.streak),
            ("observed", "observed", &self.observed),
            ("walk.rate", "encounters", &self.encounters),
            ("walk.steps", "steps", &self.steps),
            ("walk.cards", "walk-cards", &self.walk_cards),
            ("runs", "runs", &self.runs),
            ("seed", "seed", &self.seed),
        ];
        for (key, text) in flags
            .iter()
            .filter_map(|(key, _, text)| Some((*key, text.as_deref()?)))
            .chain(self.settings.given())
        {
            typed.set(key, text);
            if key.starts_with("walk.") {
                typed.set("walk", "yes");
            }
        }
        let flag = |place: &str| {
            flags
                .iter()
                .find(|flag| flag.0 == place)
                .map_or(place.replace('_', "-"), |flag| flag.1.into())
        };
        request_of(&typed, Convention::Point, fresh_seed()?).map_err(|problems| {
            problems
                .iter()
                .map(|problem| format!("--{}: {}", flag(&problem.place), problem.message))
                .collect()
        })
    }
}
