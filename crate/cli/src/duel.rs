//! `oddsmith duel`. Its flags fill in the same form that the page uses.

use std::path::Path;

use oddsmith_base::number::Convention;
use oddsmith_base::text::one_line;
use oddsmith_base::{Problem, Side};
use oddsmith_duel::formulas::Rule;
use oddsmith_engine::duel::game::place_of;
use oddsmith_engine::duel::{Field, Request};
use oddsmith_forms::duel::Form;

use crate::output::remark;
use crate::{Refusal, battle, fresh_seed, luck, open_link, refusal_of};

pub const EXAMPLES: &str = "\
Examples:
  oddsmith duel --a 80/20/50/120 --b 60/60/60/100
  oddsmith duel --a 40/15/80/50 --a-name Archer --b 65/70/30/150 --b-name Knight
  oddsmith duel --a 80/20/50/1.2k --b 60/60/60/1k --order gauge --flat-defense 0.5
  oddsmith duel --game pokemon --a attack=120,power=90 --b hp=180
  oddsmith duel --hit 0.9 --damage 'max(1, attack - target.defense) + 1d6'
  oddsmith duel --crit 10% --until 0.1% --seed 7 --json
  oddsmith duel --a 90/20/50/120 --link https://example.org/oddsmith/
  oddsmith duel 'https://example.org/oddsmith/#a=90/20/50/120&miss=0.05' --runs 1M";

pub const GAME_HELP: &str = "A game's file, or classic, subtract, fire-emblem, dragon-quest, pokemon, rpg-maker or d20 [default: classic]";

const CLASSIC: &str = "Options of the classic rules";

// Hyphens are let through so that `-5%` gets the form's message, not "unexpected argument".
#[derive(clap::Args)]
pub struct Flags {
    /// A link from the page, in quotes. Flags change what it holds
    #[arg(value_name = "LINK")]
    pub from_link: Option<String>,
    #[arg(long, value_name = "NAME|FILE", help = GAME_HELP)]
    game: Option<String>,
    /// The first fighter, as attack=14,hp=27 or as attack/defense/speed/HP. A stat left out has the game's default
    #[arg(long, value_name = "STATS", allow_hyphen_values = true)]
    a: Option<String>,
    /// The second fighter
    #[arg(long, value_name = "STATS", allow_hyphen_values = true)]
    b: Option<String>,
    /// What to call the first fighter
    #[arg(long, value_name = "NAME")]
    a_name: Option<String>,
    /// What to call the second fighter
    #[arg(long, value_name = "NAME")]
    b_name: Option<String>,

    /// Your own formula for the chance to hit, from 0 to 1
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true, conflicts_with_all = ["miss", "evasion"], help_heading = "Rules")]
    hit: Option<String>,
    /// Your own formula for the damage of a hit
    #[arg(
        long,
        value_name = "FORMULA",
        allow_hyphen_values = true,
        conflicts_with = "flat_defense",
        help_heading = "Rules"
    )]
    damage: Option<String>,
    /// A battle this long is a draw [default: 10,000]
    #[arg(long, value_name = "N", help_heading = "Rules")]
    round_limit: Option<String>,

    /// Who attacks when: faster, rolled or gauge [default: faster]
    #[arg(long, help_heading = CLASSIC)]
    order: Option<String>,
    /// Subtract defense, in place of taking it as a percentage: damage is attack − FACTOR × defense
    #[arg(long, value_name = "FACTOR", help_heading = CLASSIC)]
    flat_defense: Option<String>,
    /// The chance that any attack misses, as 0.05 or 5%
    #[arg(long, value_name = "CHANCE", allow_hyphen_values = true, help_heading = CLASSIC)]
    miss: Option<String>,
    /// Lower the hit chance by this times the foe's share of the speed
    #[arg(long, value_name = "CHANCE", allow_hyphen_values = true, help_heading = CLASSIC)]
    evasion: Option<String>,
    /// The chance that a hit is critical
    #[arg(long, value_name = "CHANCE", allow_hyphen_values = true, help_heading = CLASSIC)]
    crit: Option<String>,
    /// What a critical hit's damage is multiplied by [default: 2]
    #[arg(long, value_name = "FACTOR", help_heading = CLASSIC)]
    crit_multiplier: Option<String>,

    /// How hit rolls are made: dice, deck, rising or two-rolls [default: dice]
    #[arg(long, value_name = "MODEL", help_heading = "Luck")]
    luck: Option<String>,
    #[command(flatten)]
    luck_settings: luck::Settings,
    /// Compare the duel under all four models
    #[arg(long, conflicts_with_all = ["luck", "as_scenario", "runs"], help_heading = "Luck")]
    pub compare_luck: bool,

    /// Battles to simulate, as 100000, 100k or 1e5 [default: 100,000]
    #[arg(long, value_name = "N", help_heading = "Simulation")]
    runs: Option<String>,
    /// Simulate until every share is known to within this, as 0.1%
    #[arg(long, value_name = "MARGIN", conflicts_with = "runs", help_heading = "Simulation")]
    until: Option<String>,
    /// The same seed gives the same figures, here and on the page [default: a fresh one]
    #[arg(long, value_name = "N", help_heading = "Simulation")]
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
        self.game.iter().try_for_each(|game| choose_game(&mut form, game))?;
        let mut refusal = Vec::new();
        for (field, text) in self.fields() {
            form.set(field, text);
            refusal.extend(form.refusal_of(field).map(|why| format!("{}: {why}", flag(field))));
        }
        if self.crit_multiplier.is_some() && form.is_classic() && !form.is_changed(Field::Crit) {
            remark("warning: --crit-multiplier does nothing without --crit");
        }
        let formulas = [(Rule::HitChance, &self.hit), (Rule::Damage, &self.damage)];
        if formulas.iter().any(|formula| formula.1.is_some()) {
            // The classic options are about to become part of the formulas, which would hide a mistake in one.
            let is_an_option = |problem: &Problem| problem.place.starts_with("rules.");
            refusal.extend(
                form.problems().iter().filter(|it| is_an_option(it)).map(|it| self.blamed(it)),
            );
        }
        for (rule, text) in formulas {
            text.iter().for_each(|text| form.set_formula(rule, text));
        }
        for (side, (stats, name)) in
            Side::BOTH.into_iter().zip([(&self.a, &self.a_name), (&self.b, &self.b_name)])
        {
            if let Some(stats) = stats {
                refusal.extend(set_fighter(&mut form, side, stats).err());
                name.iter().for_each(|name| form.set(Field::Name(side), name));
            }
        }
        for line in form.problems().iter().map(|problem| self.blamed(problem)) {
            if !refusal.contains(&line) {
                refusal.push(line);
            }
        }
        if !refusal.is_empty() {
            return Err(refusal);
        }
        let seed = if form.is_blank(Field::Seed) { fresh_seed()? } else { 0 };
        form.read(seed).map_err(refusal_of)
    }

    /// A problem, after the flag that it comes from.
    fn blamed(&self, Problem { place, message, .. }: &Problem) -> String {
        let field = Field::all().find(|field| field.place() == *place);
        let flag = match (field, place.split_once('.')) {
            (Some(field), _) => flag(field),
            (_, Some((side @ ("a" | "b"), stat))) => format!("--{side}, {stat}"),
            _ if self.hit.is_some() && *place == place_of(Rule::HitChance) => "--hit".into(),
            _ if self.damage.is_some() && *place == place_of(Rule::Damage) => "--damage".into(),
            _ => place.clone(),
        };
        format!("{flag}: {message}")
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

/// A file wins over a built-in game of the same name.
pub fn choose_game(form: &mut Form, source: &str) -> Result<(), Refusal> {
    let blamed =
        |why: String| why.lines().map(|line| format!("--game: {line}")).collect::<Refusal>();
    let text = match Path::new(source).is_file() || source == "-" {
        // The new line marks even an empty file as a file's text, and not a name.
        true => battle::read_file(source).map_err(blamed)? + "\n",
        false if source.contains(['.', '/', '\\']) => {
            return Err(blamed(format!("There is no file {}.", one_line(source))));
        }
        false => source.into(),
    };
    form.choose_game(&text).map_err(blamed)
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
        _ => format!("--{}", field.key().replace('_', "-")),
    }
}
