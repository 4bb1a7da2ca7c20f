//! `oddsmith plan` and `oddsmith ask`.

use oddsmith::Job;
use oddsmith_base::number::Convention;
use oddsmith_base::text::one_line;
use oddsmith_base::{Problem, run};
use oddsmith_engine::planner::request::{own, read_cleared};
use oddsmith_engine::planner::{Game, Request};
use oddsmith_engine::sheet;
use oddsmith_forms::tool::planner::{fields, request_of};

use crate::battle::bytes_of;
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
    #[arg(long, value_name = "STAGE", allow_negative_numbers = true)]
    cleared: Option<String>,
    /// Your own game, in TOML, JSON or CSV [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    game: Option<String>,
    /// For the chance that a plan is enough, where drops or wins have chances [default: 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<String>,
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
    fn fill(&self, mut request: Request) -> Result<Request, Refusal> {
        if let Some(path) = &self.game {
            let shown = one_line(path);
            let bytes = std::fs::File::open(path)
                .and_then(bytes_of)
                .map_err(|error| vec![format!("cannot read {shown}: {error}")])?;
            let game =
                Game::read(&sheet::decode(&bytes).map_err(|why| vec![format!("{shown}: {why}")])?);
            request.game = game.map_err(|problems| {
                problems.iter().map(|problem| format!("{shown}: {problem}")).collect::<Refusal>()
            })?;
        }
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
