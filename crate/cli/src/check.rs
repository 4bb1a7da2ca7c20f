//! `oddsmith check`, for a game's own CI.

use std::process::ExitCode;

use oddsmith::Job;
use oddsmith_base::Problems;
use oddsmith_base::number::Convention;
use oddsmith_base::text::one_line;
use oddsmith_engine::Reply;
use oddsmith_engine::balance::{Answer, Fight};
use oddsmith_engine::battle::changed_text;
use oddsmith_engine::summary::InWords;
use oddsmith_forms::fields::TypedFields;
use oddsmith_forms::tool::what_if::{self, FIELDS};

use crate::output::{INTERRUPTED, print};
use crate::{Refusal, battle, drive};

const FAILED: u8 = 1;

#[derive(clap::Args)]
pub struct Flags {
    /// Scenario files with [[checks]] in them
    #[arg(value_name = "FILES", required = true)]
    files: Vec<String>,
    /// The most battles for one check [default: 1,000,000]
    #[arg(long, value_name = "N")]
    budget: Option<String>,
    /// Another seed gives a second opinion [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    /// Threads to simulate on; the figures are the same on any number [default: all cores]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = drive::read_threads)]
    threads: Option<usize>,
    /// Print JSON, with shares from 0 to 1
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Checked<'a> {
    file: &'a str,
    #[serde(flatten)]
    reply: Reply,
}

impl Flags {
    fn job(&self, file: &str) -> Result<Job, Refusal> {
        let mut typed = TypedFields::of(&FIELDS);
        for (key, text) in [
            ("ask", Some("check")),
            ("budget", self.budget.as_deref()),
            ("seed", self.seed.as_deref()),
        ] {
            typed.set(key, text.unwrap_or_default());
        }
        let blamed = |problems: Problems| {
            let start = |place: &str| {
                if ["budget", "seed"].contains(&place) {
                    "--".into()
                } else {
                    format!("{}: ", one_line(file))
                }
            };
            problems
                .iter()
                .map(|problem| format!("{}{problem}", start(&problem.place)))
                .collect::<Refusal>()
        };
        let text = changed_text(&battle::open(file).map_err(|why| vec![why])?.0).map_err(blamed)?;
        what_if::request_of(Fight::Scenario(text), &typed, Convention::Point, 0)
            .and_then(Job::new)
            .map_err(blamed)
    }

    pub fn answer(&self) -> Result<ExitCode, Refusal> {
        // Every file is read before any is run, so that all the mistakes come at once.
        let jobs: Vec<_> = self.files.iter().map(|file| self.job(file)).collect();
        let mut refusal: Refusal =
            jobs.iter().filter_map(|job| job.as_ref().err()).flatten().cloned().collect();
        refusal.dedup();
        if !refusal.is_empty() {
            return Err(refusal);
        }
        let (mut files, mut is_done) = (Vec::new(), true);
        for (file, mut job) in self.files.iter().zip(jobs.into_iter().flatten()) {
            drive::run(&mut job, self.threads).map_err(|error| vec![error])?;
            is_done &= job.is_done();
            let reply =
                job.result().map_err(|problems| vec![format!("{}: {problems}", one_line(file))])?;
            if !self.json {
                let mut summary = reply.words().summary();
                (summary.title, summary.inputs) = (one_line(file), Vec::new());
                print(&format!(
                    "{}{}",
                    if files.is_empty() { "" } else { "\n" },
                    summary.to_terminal()
                ))?;
            }
            files.push(Checked { file, reply });
        }
        let passes = |it: &Checked| matches!(&it.reply, Reply::Balance(report) if matches!(&report.answer, Answer::Check(checks) if checks.passed));
        let passed = files.iter().all(passes);
        if self.json {
            print(&format!("{:#}\n", serde_json::json!({ "passed": passed, "files": files })))?;
        }
        Ok(ExitCode::from(if !is_done {
            INTERRUPTED
        } else if passed {
            0
        } else {
            FAILED
        }))
    }
}
