//! `oddsmith plan` and `oddsmith ask`.

use oddsmith::Job;
use oddsmith_base::number::Convention;
use oddsmith_base::text::one_line;
use oddsmith_base::{Problem, run};
use oddsmith_engine::planner::request::{own, read_cleared};
use oddsmith_engine::planner::{Game, GameReader, RawGame, Request};
use oddsmith_engine::sheet::is_a_table;
use oddsmith_engine::text_file::decode;
use oddsmith_forms::tool::planner::{fields, request_of};

use crate::battle::read_bytes;
use crate::tables::Corrections;
use crate::{Refusal, open_link};

pub const EXAMPLES: &str = "\
Examples:
  oddsmith plan knight
  oddsmith plan knight mage --owned magic=1,attack=2 --cleared 4
  oddsmith plan --as-game > game.toml
  oddsmith ask \"What is the best way to upgrade to mage?\" --game game.toml
  oddsmith ask \"What should I farm?\" --for knight --for mage";

#[derive(clap::Args)]
pub struct Player {
    /// What you have, as magic=1,attack=2 [default: nothing]
    #[arg(long, value_name = "MATERIAL=N,…")]
    owned: Vec<String>,
    /// The highest stage cleared, or 0. The next one is open too [default: all]
    #[arg(long, value_name = "STAGE")]
    cleared: Option<String>,
    /// Your own game, in TOML or JSON, or as tables. Repeat it for tables in several files [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    game: Vec<String>,
    /// For the chance that a plan is enough, where drops or wins have chances [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    #[command(flatten)]
    corrections: Corrections,
}

/// Splits `magic=1,attack=2` into pairs. A comma before a digit is part of a number, as in `gold=1,000`.
fn pairs(list: &str) -> Vec<String> {
    let mut pairs: Vec<String> = Vec::new();
    for piece in list.split([',', ';']).filter(|piece| !piece.trim().is_empty()) {
        match pairs
            .last_mut()
            .filter(|_| piece.starts_with(|c: char| c.is_ascii_digit()) && !piece.contains('='))
        {
            Some(pair) => *pair += &format!(",{piece}"),
            None => pairs.push(piece.into()),
        }
    }
    pairs
}

impl Player {
    /// Each file is a whole game, or tables that replace those of their kinds in the files before it.
    fn own_game(&self) -> Result<Option<Game>, Refusal> {
        let (mut game, mut tables, mut has_a_table) =
            (RawGame::default(), self.corrections.tables(), false);
        let blamed = |path: &str, why: String| {
            why.lines().map(|line| format!("{}: {line}", one_line(path))).collect::<Refusal>()
        };
        for (at, path) in (1..).zip(&self.game) {
            let bytes = read_bytes(path).map_err(|why| vec![why])?;
            let holds_cells = is_a_table(&bytes);
            has_a_table |= holds_cells;
            game = match holds_cells {
                true => tables.read(
                    GameReader::new(&game),
                    (path, &bytes, at == self.game.len()),
                    |it| game.with_tables(it),
                )?,
                false => decode(&bytes)
                    .and_then(|text| game.with_text(&text).map_err(|it| it.to_string()))
                    .map_err(|why| blamed(path, why))?,
            };
        }
        if !has_a_table {
            tables.refuse_corrections()?;
        }
        self.game
            .last()
            .map(|path| game.game().map_err(|why| blamed(path, why.to_string())))
            .transpose()
    }

    fn fill(&self, mut request: Request) -> Result<Request, Refusal> {
        request.game = self.own_game()?.unwrap_or(request.game);
        let mut refusal = Vec::new();
        let mut note = |flag: &str, done: Result<(), String>| {
            refusal.extend(done.err().map(|why| format!("--{flag}: {why}")))
        };
        self.owned
            .iter()
            .flat_map(|list| pairs(list))
            .for_each(|pair| note("owned", own(&mut request, &pair)));
        self.cleared.iter().for_each(|text| {
            note(
                "cleared",
                read_cleared(&request, text).map(|cleared| request.cleared = Some(cleared)),
            )
        });
        self.seed.iter().for_each(|text| {
            note("seed", run::read_seed(text, Convention::Point).map(|seed| request.seed = seed))
        });
        if refusal.is_empty() { Ok(request) } else { Err(refusal) }
    }

    pub fn game_file(&self) -> Result<String, Refusal> {
        Ok(self.fill(Request::default())?.game.to_text())
    }

    /// The first of `upgrades` may be a link instead of a name.
    pub fn plan(&self, upgrades: &[String]) -> Result<Job, Refusal> {
        let Some(address) = upgrades.first().filter(|first| first.contains("#planner")) else {
            return job(self.fill(Request::new(upgrades))?);
        };
        let mut request = linked(address)?;
        if upgrades.len() > 1 {
            request.upgrades = upgrades[1..].to_vec();
        }
        job(self.fill(request)?)
    }

    /// The first word may be a link. Any further words then replace the link's question.
    pub fn ask(&self, words: &[String], upgrades: &[String]) -> Result<Job, Refusal> {
        let (mut request, words) = match words {
            [address, rest @ ..] if address.contains("#planner") => (linked(address)?, rest),
            _ => (Request::default(), words),
        };
        if !upgrades.is_empty() {
            request.upgrades = upgrades.to_vec();
        }
        if !words.is_empty() || request.question.is_none() {
            request.question = Some(words.join(" "));
        }
        job(self.fill(request)?)
    }
}

fn linked(address: &str) -> Result<Request, Refusal> {
    let link = open_link(address, "a plan", "#planner?").map_err(|why| vec![why])?;
    let typed = fields(Some(&link)).map_err(|error| vec![error.to_string()])?;
    request_of(&typed, Convention::Point).map_err(crate::refusal_of)
}

fn job(request: Request) -> Result<Job, Refusal> {
    let line = |problem: &Problem| match &*problem.place {
        "upgrades" | "question" => problem.message.clone(),
        _ => format!("--{problem}"),
    };
    Job::new(request).map_err(|problems| problems.iter().map(line).collect())
}
