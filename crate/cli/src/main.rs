//! `oddsmith`: the battle calculator in a terminal.

mod battle;
mod drive;
mod duel;
mod output;
mod types;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use oddsmith::{Job, Problems};
use output::{Output, print};

const EXAMPLES: &str = "\
Examples:
  oddsmith duel --a 80/20/50/120 --b 60/60/60/100
  oddsmith battle dragon --variants
  oddsmith preset dragon > fight.toml";

/// Who wins a turn-based fight, how often, and how sure that is.
#[derive(Parser)]
#[command(name = "oddsmith", version, max_term_width = 100, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Two fighters with four stats each: exact odds, and a simulation beside them
    #[command(after_help = duel::EXAMPLES)]
    Duel {
        #[command(flatten)]
        duel: Box<duel::Flags>,
        #[command(flatten)]
        output: Output,
    },
    /// Two parties under your own rules, from a scenario file
    #[command(after_help = battle::EXAMPLES)]
    Battle {
        #[command(flatten)]
        battle: battle::Flags,
        #[command(flatten)]
        output: Output,
    },
    /// How balanced a type chart is
    Types(types::Flags),
    /// Print a scenario file to start from
    Preset {
        /// Without one, the presets are listed
        name: Option<String>,
    },
    /// Print a JSON Schema of scenario files, for your editor
    Schema,
}

/// What is wrong, a line for each thing.
type Refusal = Vec<String>;

const BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    obey(Arguments::parse().command).unwrap_or_else(|refusal| {
        refusal.iter().for_each(|line| eprintln!("error: {line}"));
        ExitCode::from(BAD_INPUT)
    })
}

fn obey(command: Command) -> Result<ExitCode, Refusal> {
    match command {
        Command::Duel { duel, .. } if duel.as_scenario => {
            print(&oddsmith::battle::from_duel(&duel.request()?).map_err(refusal_of)?)
        }
        Command::Duel { duel, output } => {
            output.answer(Job::new(duel.request()?).map_err(refusal_of)?)
        }
        Command::Battle { battle, .. } if battle.as_scenario => {
            print(&battle.request()?.text().map_err(refusal_of)?)
        }
        Command::Battle { battle, output } => {
            output.answer(Job::new(battle.request()?).map_err(refusal_of)?)
        }
        Command::Preset { name } => print(&battle::preset(name.as_deref())?),
        Command::Types(types) => print(&types.answer()?),
        Command::Schema => print(&oddsmith::battle::schema()),
    }
}

fn refusal_of(problems: Problems) -> Refusal {
    problems.iter().map(ToString::to_string).collect()
}

/// Short enough to read out.
fn fresh_seed() -> Result<u64, Refusal> {
    let random =
        getrandom::u64().map_err(|error| vec![format!("no fresh seed ({error}); pass --seed")])?;
    Ok(random % 1_000_000_000)
}
