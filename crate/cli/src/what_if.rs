//! `oddsmith solve`, `sweep`, `worth` and `roster`. Their flags fill in the same fields that the page uses.

use oddsmith::Job;
use oddsmith_base::number::Convention::Point;
use oddsmith_base::text::one_line;
use oddsmith_base::{Problems, Side};
use oddsmith_engine::balance::Fight;
use oddsmith_engine::balance::roster::FighterReader;
use oddsmith_engine::battle::changed_text;
use oddsmith_engine::duel::Field;
use oddsmith_forms::duel::Form;
use oddsmith_forms::fields::TypedFields;
use oddsmith_forms::link::{DUEL, Link};
use oddsmith_forms::party::narrow_to_variant;
use oddsmith_forms::tool::what_if::{self, FIELDS};

use crate::tables::Corrections;
use crate::{Refusal, battle, fresh_seed, refusal_of};

pub const EXAMPLES: &str = "\
Examples:
  oddsmith solve dragon --for units.dragon.hp --win 0.7
  oddsmith solve duel --set a=90/20/50/120 --for a.hp --win 50%
  oddsmith solve dragon --for values.heal_below --best
  oddsmith sweep dragon --for units.dragon.hp=1000..3000
  oddsmith sweep duel --for a.attack=40..120 --for a.defense=0..60 --csv
  oddsmith worth dragon --figure rounds
  oddsmith worth duel --game pokemon
  oddsmith roster fighters.csv";

pub const ROSTER_FILE: &str =
    "A table with a name and the stats for each fighter; or a scenario, for its units";

#[derive(clap::Args)]
pub struct Source {
    /// A scenario's file, a preset's name, a link in quotes, - for standard input, or duel for the default duel
    #[arg(value_name = "FIGHT")]
    source: String,
    #[arg(long, value_name = "NAME|FILE", help = crate::duel::GAME_HELP)]
    game: Option<String>,
    /// Change a value first, as units.dragon.hp=1000; in a duel as a.hp=90, a=80/20/50/120 or order=gauge
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<String>,
    /// Ask about this one of the scenario's encounters, and not about its journey or its first
    #[arg(long, value_name = "ID")]
    encounter: Option<String>,
    /// How closely a simulated figure is wanted, as 0.5%
    #[arg(long, allow_hyphen_values = true, help_heading = "Simulation")]
    margin: Option<String>,
    /// The same seed gives the same figures, here and on the page [default: a fresh one]
    #[arg(long, value_name = "N", help_heading = "Simulation")]
    seed: Option<String>,
}

#[derive(clap::Args)]
pub struct Measured {
    #[command(flatten)]
    source: Source,
    /// What is measured: win or loss (for side a), draw, deadly (a wipe or any death), rounds, hp_cost, resource_cost, items_used, a_anyone_falls, a_anyone_dies, a_flees, or the last three with b_ [default: win]
    #[arg(long)]
    figure: Option<String>,
}

#[derive(clap::Args)]
#[group(skip)]
pub struct Solve {
    #[command(flatten)]
    measured: Measured,
    /// The number to find, with a range to keep to if you like: units.dragon.hp, or units.dragon.hp=500..4000
    #[arg(long = "for", value_name = "PATH[=FROM..TO]")]
    number: Option<String>,
    /// Side a's chance to win that is wanted, as 0.7 or 70%
    #[arg(
        long,
        value_name = "CHANCE",
        allow_hyphen_values = true,
        conflicts_with = "figure",
        group = "goal"
    )]
    win: Option<String>,
    /// The value of --figure that is wanted
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true, group = "goal")]
    target: Option<String>,
    /// Find where the figure is highest
    #[arg(long, group = "goal")]
    best: bool,
    /// Find where the figure is lowest
    #[arg(long, group = "goal")]
    lowest: bool,
    /// Try only multiples of this
    #[arg(long, allow_hyphen_values = true)]
    step: Option<String>,
}

#[derive(clap::Args)]
#[group(skip)]
pub struct Sweep {
    #[command(flatten)]
    measured: Measured,
    /// A number to sweep, as units.dragon.hp=1000..3000. Give two for a grid
    #[arg(long = "for", value_name = "PATH[=FROM..TO]")]
    numbers: Vec<String>,
    /// Points along each number, from 2 to 200 [default: 21, or about 100 where the odds are exact]
    #[arg(long, value_name = "N")]
    points: Option<String>,
}

/// A fight and a question about it. `flags` has the flag that set each field, for error messages.
struct Query {
    fight: Fight,
    typed: TypedFields,
    seed: Option<u64>,
    flags: Vec<(&'static str, &'static str)>,
}

impl Query {
    fn put(&mut self, key: &'static str, flag: &'static str, text: &Option<String>) {
        if let Some(text) = text {
            self.typed.set(key, text);
            self.flags.push((key, flag));
        }
    }

    fn put_number(&mut self, key: &'static str, text: &str) -> Result<(), Refusal> {
        let (path, range) = text.split_once('=').unwrap_or((text, ".."));
        let (from, to) = range
            .split_once("..")
            .ok_or_else(|| vec![format!("--for: Write a range as {}=100..200.", one_line(path))])?;
        for (part, text) in [("", path), (".from", from), (".to", to)] {
            self.typed.set(&format!("{key}{part}"), text);
        }
        Ok(())
    }

    fn job(self) -> Result<Job, Refusal> {
        let blamed = |problems: Problems| {
            let flag = |place: &str| match self.flags.iter().find(|flag| flag.0 == place) {
                None if ["x", "y"].contains(&place.split('.').next().unwrap_or_default()) => {
                    Some("--for")
                }
                found => found.map(|flag| flag.1),
            };
            let line = |problem: &oddsmith_base::Problem| {
                flag(&problem.place)
                    .map_or(problem.to_string(), |flag| format!("{flag}: {}", problem.message))
            };
            problems.iter().map(line).collect()
        };
        let request = what_if::request_of(
            self.fight.clone(),
            &self.typed,
            Point,
            self.seed.map_or_else(fresh_seed, Ok)?,
        );
        request.and_then(Job::new).map_err(blamed)
    }
}

impl Source {
    fn duel(&self, link: Option<&Link>) -> Result<Fight, Refusal> {
        if self.encounter.is_some() {
            return Err(vec![
                "--encounter: This is for a scenario. A duel has no encounters.".into(),
            ]);
        }
        let mut form = link
            .map_or(Ok(Form::new(Point)), |link| Form::from_link(link, Point))
            .map_err(|error| vec![error.to_string()])?;
        self.game.iter().try_for_each(|game| crate::duel::choose_game(&mut form, game))?;
        for change in &self.set {
            let (key, text) = change.split_once('=').unwrap_or((change, ""));
            let before = form.clone();
            match Side::BOTH
                .into_iter()
                .find(|side| side.pick("a", "b").eq_ignore_ascii_case(key.trim()))
            {
                Some(side) => {
                    crate::duel::set_fighter(&mut form, side, text).map_err(|why| vec![why])?
                }
                None => form.set_by_key(key, text).map_err(|why| vec![format!("--set: {why}")])?,
            }
            let changed = Field::all().find(|&field| form.text(field) != before.text(field));
            if let Some(why) = changed.and_then(|field| form.refusal_of(field)) {
                return Err(vec![format!("--set {}: {why}", one_line(key))]);
            }
        }
        form.read_fight().map(Fight::Duel).map_err(refusal_of)
    }

    fn refuse_a_game(&self) -> Result<(), Refusal> {
        self.game.as_ref().map_or(Ok(()), |_| {
            Err(vec!["--game: This is for a duel. A scenario has its own rules.".into()])
        })
    }

    fn is_a_link(&self) -> bool {
        self.source.contains('#') && !std::path::Path::new(&self.source).exists()
    }

    fn open(&self, topic: &str) -> Result<Query, Refusal> {
        let link = if self.is_a_link() {
            Link::read(&self.source).map_err(|error| vec![error.to_string()])?
        } else {
            None
        };
        let is_a_duel =
            link.as_ref().map_or(self.source.eq_ignore_ascii_case(DUEL), |link| link.tab() == DUEL);
        let fight = if is_a_duel {
            self.duel(link.as_ref())?
        } else {
            self.refuse_a_game()?;
            let (mut request, _) = battle::open(&self.source).map_err(|why| vec![why])?;
            link.iter().for_each(|link| narrow_to_variant(&mut request, link));
            request.set.extend(self.set.iter().cloned());
            request.set.extend(self.encounter.as_deref().map(battle::picking));
            Fight::Scenario(changed_text(&request).map_err(refusal_of)?)
        };
        let typed = link
            .as_ref()
            .map_or(Ok(TypedFields::of(&FIELDS)), what_if::question_in)
            .map_err(|error| vec![error.to_string()])?;
        let seed = link.and_then(|link| what_if::fight_in(&link).ok()?.1);
        Ok(self.query(fight, typed, seed, topic))
    }

    fn query(&self, fight: Fight, mut typed: TypedFields, seed: Option<u64>, topic: &str) -> Query {
        // If the link asks for the best value, `solve` keeps that question.
        if (topic, typed.get("ask")) != ("solve", "best") {
            typed.set("ask", topic);
        }
        let mut query = Query { fight, typed, seed, flags: Vec::new() };
        query.put("margin", "--margin", &self.margin);
        query.put("seed", "--seed", &self.seed);
        query
    }

    /// A file is a table unless it reads as a scenario.
    pub fn roster(&self, corrections: &Corrections) -> Result<Job, Refusal> {
        let mut tables = corrections.tables();
        if self.source != "-" && !std::path::Path::new(&self.source).is_file() {
            tables.refuse_corrections()?;
            let mut query = self.open("roster")?;
            query.typed.set("units", "yes");
            return query.job();
        }
        let bytes = battle::read_bytes(&self.source).map_err(|why| vec![why])?;
        let mut typed = TypedFields::of(&FIELDS);
        let fight = if let Some(text) = battle::as_a_scenario(&self.source, &bytes) {
            self.refuse_a_game().and(tables.refuse_corrections())?;
            let mut request = oddsmith_engine::battle::Request::new(text);
            request.set.clone_from(&self.set);
            typed.set("units", "yes");
            Fight::Scenario(changed_text(&request).map_err(refusal_of)?)
        } else {
            let fight = self.duel(None)?;
            let reader = FighterReader::of_fight(&fight);
            typed.set(
                "roster",
                &tables.read(reader.clone(), (&self.source, &bytes, true), |it| {
                    reader.to_csv(&it[0])
                })?,
            );
            fight
        };
        self.query(fight, typed, None, "roster").job()
    }
}

impl Measured {
    fn open(&self, topic: &str) -> Result<Query, Refusal> {
        let mut query = self.source.open(topic)?;
        query.put("figure", "--figure", &self.figure);
        Ok(query)
    }

    pub fn worth(&self) -> Result<Job, Refusal> {
        self.open("worth")?.job()
    }
}

impl Solve {
    pub fn job(&self) -> Result<Job, Refusal> {
        let has_target = self.win.is_some() || self.target.is_some();
        let mut query =
            self.measured.open(if self.best || self.lowest { "best" } else { "solve" })?;
        if has_target {
            query.typed.set("ask", "solve");
        } else if self.best || self.lowest {
            query.typed.set("lowest", if self.lowest { "yes" } else { "no" });
        } else if !self.measured.source.is_a_link() {
            return Err(vec![
                "Say what is wanted: --win 70%, --target with --figure, --best or --lowest.".into(),
            ]);
        }
        query.put("figure", "--win", &self.win.as_ref().map(|_| "win".into()));
        query.put("target", "--win", &self.win);
        query.put("target", "--target", &self.target);
        query.put("x.step", "--step", &self.step);
        self.number.iter().try_for_each(|number| query.put_number("x", number))?;
        query.job()
    }
}

impl Sweep {
    pub fn job(&self) -> Result<Job, Refusal> {
        if self.numbers.len() > 2 {
            return Err(vec!["--for: A sweep is of one number or two.".into()]);
        }
        let mut query = self.measured.open("sweep")?;
        query.put("points", "--points", &self.points);
        ["x", "y"]
            .into_iter()
            .zip(&self.numbers)
            .try_for_each(|(key, number)| query.put_number(key, number))?;
        query.job()
    }
}
