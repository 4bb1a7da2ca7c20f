//! What a battle's report would warn of, for a what-if answer to pass on.

use oddsmith_base::blocks::Block;
use oddsmith_base::{Problem, run};
use oddsmith_battle::journey::JourneyTally;
use serde::{Deserialize, Serialize};

use super::Trial;
use super::case::Compiled;
use crate::battle::check::Checked;
use crate::battle::check::{NEVER_APPLIES, never_applies};
use crate::battle::journey::unused_lines;
use crate::battle::load::Loaded;
use crate::battle::{BattleJob, Request};
use crate::job::Job;

/// A [`Problem`] that a worker can serialize and send back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Warning {
    place: String,
    message: String,
    line: Option<u32>,
    /// It names a limit that a battle has overrun, so this fight has no figures.
    pub is_a_stop: bool,
}

impl From<Problem> for Warning {
    fn from(Problem { place, message, line, .. }: Problem) -> Warning {
        Warning { place, message, line, is_a_stop: false }
    }
}

impl From<Warning> for Problem {
    fn from(Warning { place, message, line, .. }: Warning) -> Problem {
        Problem::new(place, message).at_line(line)
    }
}

impl Warning {
    pub(super) fn of_stop(problem: Problem) -> Warning {
        Warning { is_a_stop: true, ..problem.into() }
    }

    /// Whether this warns that something is never used, the only kind that more battles can disprove.
    fn is_never_used(&self) -> bool {
        self.message.starts_with("Never used")
    }
}

impl Trial {
    /// Returns the warnings that a report on the battles in `tally` would have.
    fn warnings_of_run(
        &self,
        checked: &Checked,
        compiled: &Compiled,
        tally: &JourneyTally,
    ) -> Vec<Warning> {
        if let Compiled::Journey(prepared) = compiled {
            let of_fights = prepared
                .warnings
                .iter()
                .filter(|it| !checked.warnings.iter().any(|known| known.place == it.place));
            let all = of_fights.cloned().chain(prepared.faults(tally));
            let all = all.chain(unused_lines(&prepared.journey.route.start, tally));
            return all.map(|warning| self.document.locate(warning).into()).collect();
        }
        let loaded = Loaded {
            document: self.document.clone(),
            base: checked.scenario.clone(),
            catalog: checked.catalog.clone(),
            variants: Vec::new(),
            warnings: Vec::new(),
            expectations: Vec::new(),
        };
        let report = BattleJob::from_loaded(Request::new(""), Ok(loaded)).map(|mut job| {
            job.runs[0].subject.tally.clone_from(&tally.whole);
            job.report()
        });
        let found = report.into_iter().flat_map(|report| report.warnings).map(Warning::from);
        found
            .filter(|it| !(it.is_never_used() && never_applies(&checked.warnings, &it.place)))
            .collect()
    }

    /// Returns a changed fight's warnings. Unused lines are expected here: nobody heals against a boss with 1 HP.
    pub(super) fn warnings_of_change(
        &self,
        checked: &Checked,
        compiled: &Compiled,
        tally: &JourneyTally,
    ) -> Vec<Warning> {
        let of_file = checked
            .warnings
            .iter()
            .filter(|it| !it.message.starts_with(NEVER_APPLIES))
            .map(|it| self.document.locate(it.clone()).into());
        let of_run = self.warnings_of_run(checked, compiled, tally).into_iter();
        of_file.chain(of_run.filter(|warning| !warning.is_never_used())).collect()
    }

    /// Returns the unchanged fight's warnings. Plays on while a line is unused, since a rare one needs many battles.
    pub fn warnings_as_it_is(&self, seed: u64, mut seconds: f64) -> Vec<Warning> {
        const FIRST_BATTLES: u64 = 256;
        let Ok(case) = self.unchanged() else { return Vec::new() };
        let Ok(compiled) = case.compile(&mut seconds) else { return Vec::new() };
        let mut tally = JourneyTally::default();
        loop {
            let left = run::default_runs() - tally.whole.battles;
            let battles = tally.whole.battles.max(FIRST_BATTLES).min(left);
            let block = Block { first: tally.whole.battles, battles };
            match compiled.play(seed, block, &mut seconds) {
                Ok((more, _)) => tally.add(&more),
                Err(stopped) => return vec![self.document.locate(stopped).into()],
            }
            let warnings = self.warnings_of_run(&case.checked, &compiled, &tally);
            if battles == left || seconds <= 0.0 || !warnings.iter().any(Warning::is_never_used) {
                return warnings;
            }
        }
    }
}
