//! `oddsmith duel`. Its flags fill in the same form that the page uses.

use oddsmith_base::Side;
use oddsmith_base::number::Convention;
use oddsmith_engine::duel::{Field, Request};
use oddsmith_forms::duel::Form;

use crate::output::remark;
use crate::{Refusal, fresh_seed, luck, open_link, refusal_of};

pub const EXAMPLES: &str = "\
Examples:
  oddsmith duel --a 80/20/50/120 --b 60/60/60/100
  oddsmith duel --a 40/15/80/50 --a-name Archer --b 65/70/30/150 --b-name Knight
  oddsmith duel --a 80/20/50/1.2k --b 60/60/60/1k --order gauge --flat-defense 0.5
  oddsmith duel --crit 10% --until 0.1% --seed 7 --json
  oddsmith duel --a 90/20/50/120 --link https://example.org/oddsmith/
  oddsmith duel 'https://example.org/oddsmith/#a=90/20/50/120&miss=0.05' --runs 1M";

// Hyphens are let through so that `-5` gets the form's message, not "unexpected argument".
#[derive(clap::Args)]
pub struct Flags {
    /// A link from the page, in quotes. Flags change what it holds
    #[arg(value_name = "LINK")]
    pub from_link: Option<String>,
    /// The first fighter, as attack/defense/speed/HP [default: 80/20/50/120, the Warrior]
    #[arg(long, value_name = "STATS", allow_hyphen_values = true)]
    a: Option<String>,
    /// The second fighter [default: 60/60/60/100, the Guardian]
    #[arg(long, value_name = "STATS", allow_hyphen_values = true)]
    b: Option<String>,
    /// What to call the first fighter
    #[arg(long, value_name = "NAME")]
    a_name: Option<String>,
    /// What to call the second fighter
    #[arg(long, value_name = "NAME")]
    b_name: Option<String>,

    /// Who attacks when: faster, rolled or gauge [default: faster]
    #[arg(long, help_heading = "Rules")]
    order: Option<String>,
    /// Subtract defense, in place of taking it as a percentage: damage is attack − FACTOR × defense
    #[arg(long, value_name = "FACTOR", allow_negative_numbers = true, help_heading = "Rules")]
    flat_defense: Option<String>,
    /// The chance that any attack misses, as 0.05 or 5%
    #[arg(long, value_name = "CHANCE", allow_hyphen_values = true, help_heading = "Rules")]
    miss: Option<String>,
    /// Lower the hit chance by this times the foe's share of the speed
    #[arg(long, value_name = "CHANCE", allow_hyphen_values = true, help_heading = "Rules")]
    evasion: Option<String>,
    /// The chance that a hit is critical; the odds are then simulated only
    #[arg(long, value_name = "CHANCE", allow_hyphen_values = true, help_heading = "Rules")]
    crit: Option<String>,
    /// What a critical hit's damage is multiplied by [default: 2]
    #[arg(long, value_name = "FACTOR", allow_negative_numbers = true, help_heading = "Rules")]
    crit_multiplier: Option<String>,
    /// A battle this long is a draw [default: 10,000]
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = "Rules")]
    round_limit: Option<String>,

    /// How hit rolls are made: dice, deck, rising or two-rolls [default: dice]
    #[arg(long, value_name = "MODEL", help_heading = "Luck")]
    luck: Option<String>,
    #[command(flatten)]
    luck_settings: luck::Settings,
    /// Compare the duel under all four models
    #[arg(long, conflicts_with_all = ["luck", "as_scenario", "runs"], help_heading = "Luck")]
    pub compare_luck: bool,

    /// Battles to simulate, as 100000, 100k or 1e5 [default: 100,000]
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = "Simulation")]
    runs: Option<String>,
    /// Simulate until every share is known to within this, as 0.1%
    #[arg(long, value_name = "MARGIN", conflicts_with = "runs", help_heading = "Simulation")]
    until: Option<String>,
    /// The same seed gives the same figures, here and on the page [default: a fresh one]
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = "Simulation")]
    pub seed: Option<String>,

    /// Print the duel as a scenario file for `oddsmith battle`, in place of its odds
    #[arg(long, conflicts_with_all = ["json", "link"], help_heading = "Running and output")]
    pub as_scenario: bool,
}

impl Flags {
    pub fn request(&self) -> Result<Request, Refusal> {
        let mut form = match &self.from_link {
            Some(address) => open(address).map_err(|problem| vec![problem])?,
            None => Form::new(Convention::Point),
        };
        if self.runs.is_some() {
            form.set(Field::Until, "");
        }
        let mut refusal = Vec::new();
        for (side, stats) in Side::BOTH.into_iter().zip([&self.a, &self.b]) {
            if let Some(stats) = stats {
                refusal.extend(set_fighter(&mut form, side, stats).err());
            }
        }
        for (field, text) in self.fields() {
            form.set(field, text);
        }
        let problem = |field| Some(format!("{}: {}", flag(field), form.problem(field)?));
        refusal.extend(Field::all().filter_map(problem));
        if !refusal.is_empty() {
            return Err(refusal);
        }
        if self.crit_multiplier.is_some() && !form.is_changed(Field::Crit) {
            remark("warning: --crit-multiplier does nothing without --crit");
        }
        let seed = if form.is_blank(Field::Seed) { fresh_seed()? } else { 0 };
        form.read(seed).map_err(refusal_of)
    }

    fn fields(&self) -> impl Iterator<Item = (Field, &str)> {
        let fields = [
            (Field::Name(Side::A), &self.a_name),
            (Field::Name(Side::B), &self.b_name),
            (Field::Order, &self.order),
            (Field::FlatDefense, &self.flat_defense),
            (Field::Miss, &self.miss),
            (Field::Evasion, &self.evasion),
            (Field::Crit, &self.crit),
            (Field::CritMultiplier, &self.crit_multiplier),
            (Field::RoundLimit, &self.round_limit),
            (Field::Luck, &self.luck),
            (Field::Runs, &self.runs),
            (Field::Until, &self.until),
            (Field::Seed, &self.seed),
        ];
        let settings = self
            .luck_settings
            .given()
            .filter_map(|(key, text)| Some((Field::all().find(|field| field.key() == key)?, text)));
        fields
            .into_iter()
            .filter_map(|(field, text)| Some((field, text.as_deref()?)))
            .chain(settings)
    }
}

fn open(address: &str) -> Result<Form, String> {
    Form::from_link(&open_link(address, "a duel", "#duel?")?, Convention::Point)
        .map_err(|error| error.to_string())
}

pub fn set_fighter(form: &mut Form, side: Side, stats: &str) -> Result<(), String> {
    // Clear the default name, which does not fit the new stats.
    form.set(Field::Name(side), "");
    form.set_stats(side, stats).map_err(|message| format!("{}: {message}", side_flag(side)))
}

fn side_flag(side: Side) -> &'static str {
    if side == Side::A { "--a" } else { "--b" }
}

fn flag(field: Field) -> String {
    match field {
        Field::Name(side) => format!("{}-name", side_flag(side)),
        Field::Stat(side, _) => format!("{}, {}", side_flag(side), field.key()),
        _ => format!("--{}", field.key().replace('_', "-")),
    }
}
