//! `oddsmith`: the battle calculator in a terminal.

mod drive;
mod duel;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use oddsmith::link::LONGEST_FOR_CHATS;
use oddsmith::{Job, Reply};

/// Who wins a turn-based fight, how often, and how sure that is.
#[derive(Parser)]
#[command(name = "oddsmith", version, max_term_width = 100, after_help = duel::EXAMPLES)]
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
        duel: duel::Flags,
        #[command(flatten)]
        output: Output,
    },
}

#[derive(clap::Args)]
#[command(next_help_heading = "Running and output")]
struct Output {
    /// Threads to simulate on; the figures are the same on any number [default: all cores]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = drive::read_threads)]
    threads: Option<usize>,
    /// Print JSON, with shares from 0 to 1
    #[arg(long)]
    json: bool,
    /// Also print a link that opens this result on the page at this address
    #[arg(long, value_name = "BASE")]
    link: Option<String>,
}

#[derive(serde::Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    reply: &'a Reply,
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<String>,
}

/// What is wrong, a line for each thing.
type Refusal = Vec<String>;

const BAD_INPUT: u8 = 2;
const INTERRUPTED: u8 = 130;

fn main() -> ExitCode {
    let Command::Duel { duel, output } = Arguments::parse().command;
    duel.job().and_then(|job| answer(job, &output)).unwrap_or_else(|refusal| {
        refusal.iter().for_each(|line| eprintln!("error: {line}"));
        ExitCode::from(BAD_INPUT)
    })
}

fn answer(mut job: Job, output: &Output) -> Result<ExitCode, Refusal> {
    drive::run(&mut job, output.threads).map_err(|error| vec![error])?;
    let reply = job.reply();
    let link = output.link.as_ref().map(|base| reply.link().at(base, None));
    if link.as_ref().is_some_and(|link| link.len() > LONGEST_FOR_CHATS) {
        eprintln!(
            "warning: the link is over {LONGEST_FOR_CHATS} characters, and a chat may cut it"
        );
    }
    if output.link.as_ref().is_some_and(|base| !base.contains("://")) {
        eprintln!(
            "warning: --link wants the page's whole address, such as https://example.org/oddsmith/"
        );
    }
    let text = if output.json {
        let json = serde_json::to_string_pretty(&Json { reply: &reply, link });
        json.map_err(|error| vec![error.to_string()])? + "\n"
    } else {
        let link = link.map(|link| format!("\n{link}\n")).unwrap_or_default();
        reply.summary().to_terminal() + duel::advice(&reply) + &link
    };
    match std::io::stdout().write_all(text.as_bytes()) {
        // `| head` has read all that it wants.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(vec![format!("cannot write the result: {error}")])
        }
        _ if job.is_done() => Ok(ExitCode::SUCCESS),
        _ => {
            eprintln!("Stopped early: the figures cover the battles counted so far.");
            Ok(ExitCode::from(INTERRUPTED))
        }
    }
}

/// Short enough to read out.
fn fresh_seed() -> Result<u64, Refusal> {
    let random =
        getrandom::u64().map_err(|error| vec![format!("no fresh seed ({error}); pass --seed")])?;
    Ok(random % 1_000_000_000)
}
