//! Running a job, and printing its reply for people or as JSON.

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use oddsmith::Job;
use oddsmith_engine::Reply;
use oddsmith_engine::summary::InWords;
use oddsmith_forms::link::{LONGEST_FOR_CHATS, Link, LinkError, ToLink};

use crate::{Refusal, drive, refusal_of};

pub const INTERRUPTED: u8 = 130;

#[derive(clap::Args)]
#[command(next_help_heading = "Running and output")]
pub struct Output {
    /// Threads to simulate on; the figures are the same on any number [default: all cores]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = drive::read_threads)]
    threads: Option<usize>,
    /// Print JSON, with shares from 0 to 1
    #[arg(long)]
    json: bool,
    /// Print CSV, for a spreadsheet
    #[arg(long, conflicts_with_all = ["json", "link"])]
    csv: bool,
    /// Also print a link that opens this result on the page at this address
    #[arg(long, value_name = "BASE")]
    link: Option<String>,
    /// Set by `ask`, which prints only the answer and not the plan.
    #[arg(skip)]
    pub is_a_question: bool,
    /// Set by `best --as-scenario`, which prints only the scenario with the suggested tactics.
    #[arg(skip)]
    pub wants_scenario: bool,
}

#[derive(serde::Serialize)]
struct Json<'a, T> {
    #[serde(flatten)]
    reply: &'a T,
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<String>,
}

impl Output {
    pub fn answer(&self, mut job: Job) -> Result<ExitCode, Refusal> {
        drive::run(&mut job, self.threads).map_err(|error| vec![error])?;
        let reply = job.result().map_err(refusal_of)?;
        let asked = self.link.as_ref().map(|base| link_to(&reply.link(), base)).transpose();
        let link = asked.clone().unwrap_or_default();
        print(&if self.json {
            json(&reply, link)?
        } else if self.csv {
            reply.words().to_csv()
        } else {
            let link = link.map(|link| format!("\n{link}\n")).unwrap_or_default();
            match &reply {
                Reply::Planner(report) if self.is_a_question || report.upgrades.is_empty() => {
                    format!("{}\n{link}", report.answer.as_deref().unwrap_or_default())
                }
                Reply::Best(report) if self.wants_scenario => {
                    report.words().left_out_in_words().inspect(|note| remark(note));
                    report.suggested.iter().map(|it| &*it.scenario).collect()
                }
                _ => reply.words().summary().to_terminal() + &terminal_extras(&reply) + &link,
            }
        })?;
        // A what-if answer already includes its warnings, except as CSV.
        if self.csv || self.wants_scenario || matches!(reply, Reply::Battle(_) | Reply::Journey(_))
        {
            reply
                .words()
                .warnings()
                .iter()
                .for_each(|warning| remark(&format!("warning: {warning}")));
        }
        // Report a link error only after printing, so that it cannot cost the result of a long run.
        asked?;
        if job.is_done() {
            return Ok(ExitCode::SUCCESS);
        }
        remark("Stopped early: the figures cover the battles counted so far.");
        Ok(ExitCode::from(INTERRUPTED))
    }
}

pub fn json(reply: &impl serde::Serialize, link: Option<String>) -> Result<String, Refusal> {
    let json = serde_json::to_string_pretty(&Json { reply, link });
    Ok(json.map_err(|error| vec![error.to_string()])? + "\n")
}

pub fn link_to(link: &Link, base: &str) -> Result<String, Refusal> {
    if link.is_oversized() {
        return Err(vec![format!("--link: {} Share the file instead.", LinkError::Oversized)]);
    }
    let link = link.at(base, None);
    if link.len() > LONGEST_FOR_CHATS {
        remark(&format!(
            "warning: the link is over {LONGEST_FOR_CHATS} characters, and a chat may cut it"
        ));
    }
    if !base.contains("://") {
        remark(
            "warning: --link wants the page's whole address, such as https://example.org/oddsmith/",
        );
    }
    Ok(link)
}

/// Extra text that only the terminal prints after a summary.
fn terminal_extras(reply: &Reply) -> String {
    match reply {
        Reply::Duel(report) if report.words().suggests_flat_defense() => {
            "Try --flat-defense 0.5.\n".into()
        }
        Reply::Battle(report) => report
            .replay
            .iter()
            .map(|replay| format!("\n{}", replay.words().to_terminal()))
            .collect(),
        Reply::Difficulty(report) if report.levels.len() > 1 => {
            format!("\n{}", report.words().map_in_text())
        }
        Reply::Journey(report) => report
            .replay
            .iter()
            .map(|replay| format!("\n{}", replay.words().to_terminal()))
            .collect(),
        Reply::Luck(report) => report
            .words()
            .samples()
            .into_iter()
            .chain(report.words().walk_samples())
            .map(|strips| format!("\n{}", strips.to_terminal()))
            .collect(),
        _ => String::new(),
    }
}

pub fn print(text: &str) -> Result<ExitCode, Refusal> {
    let mut output = std::io::stdout().lock();
    match output.write_all(text.as_bytes()).and_then(|()| output.flush()) {
        // A broken pipe is no error: a reader such as `| head` has all that it wants.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(vec![format!("cannot write the result: {error}")])
        }
        _ => Ok(ExitCode::SUCCESS),
    }
}

/// Prints a line to standard error. A failed write is ignored, since there is nowhere left to report it.
pub fn remark(line: &str) {
    writeln!(std::io::stderr(), "{line}").ok();
}
