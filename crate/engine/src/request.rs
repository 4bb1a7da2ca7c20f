//! Every kind of request and reply, and the dispatch of each request to its job.

use oddsmith_base::{Problem, Problems};
use serde::{Deserialize, Serialize};

use crate::balance::{self, roster};
use crate::battle::{best, difficulty, journey};
use crate::job::{Job, OutcomeOf, Progress, Task};
use crate::summary::{InWords, Summary, Wording};
use crate::{battle, duel, luck, planner};

/// A question for the engine. As JSON, an object with one key: `{ "duel": { … } }`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Request {
    /// Two fighters: who wins?
    Duel(duel::Request),
    /// Two parties under the user's own rules: who wins, and why?
    Battle(battle::Request),
    /// One chance under four models of luck: how does each feel?
    Luck(luck::Request),
    /// A fight and its numbers: what should change?
    Balance(balance::Request),
    /// Many fighters, each against each.
    Roster(roster::Request),
    /// Which stages to farm for an upgrade.
    Planner(planner::Request),
    /// Every encounter against every level of the party.
    Difficulty(difficulty::Request),
    /// A party through fights and rests: how far does it get?
    Journey(journey::Request),
    /// One side of a fight or a journey: how should it play, and how much does that matter?
    Best(best::Request),
}

/// The answer to the [`Request`] of the same name. As JSON, the report alone.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
#[allow(
    clippy::large_enum_variant,
    reason = "there is one at a time, and a box would burden callers"
)]
pub enum Reply {
    /// The odds of a duel.
    Duel(duel::Report),
    /// The odds of a party battle.
    Battle(battle::Report),
    /// The figures of each model of luck.
    Luck(luck::Report),
    /// The answer to a what-if question.
    Balance(balance::Report),
    /// The odds of every pairing.
    Roster(roster::Report),
    /// The quickest way to an upgrade.
    Planner(planner::Report),
    /// The level that each encounter needs, and what it costs.
    Difficulty(difficulty::Report),
    /// The chance of getting through each step of a journey.
    Journey(journey::Report),
    /// The results of random play, the tactics, suggested tactics and best play.
    Best(best::Report),
}

impl InWords for Reply {}

impl<'a> Wording<'a, Reply> {
    pub fn summary(&self) -> Summary {
        match self.0 {
            Reply::Duel(report) => report.words().summary(),
            Reply::Battle(report) => report.words().summary(),
            Reply::Journey(report) => report.words().summary(),
            Reply::Luck(report) => report.words().summary(),
            Reply::Balance(report) => report.words().summary(),
            Reply::Roster(report) => report.words().summary(),
            Reply::Planner(report) => report.words().summary(),
            Reply::Difficulty(report) => report.words().summary(),
            Reply::Best(report) => report.words().summary(),
        }
    }

    pub fn to_csv(self) -> String {
        match self.0 {
            Reply::Journey(report) => report.words().to_csv(),
            Reply::Balance(report) => report.words().to_csv(),
            Reply::Roster(report) => report.words().to_csv(),
            Reply::Difficulty(report) => report.words().to_csv(),
            _ => self.summary().to_csv(),
        }
    }

    /// What is allowed in the fight but is likely a mistake.
    pub fn warnings(&self) -> &'a [Problem] {
        match self.0 {
            Reply::Battle(report) => &report.warnings,
            Reply::Journey(report) => &report.warnings,
            Reply::Balance(report) => &report.warnings,
            Reply::Roster(report) => &report.warnings,
            Reply::Difficulty(report) => &report.warnings,
            Reply::Best(report) => &report.warnings,
            Reply::Duel(_) | Reply::Luck(_) | Reply::Planner(_) => &[],
        }
    }
}

macro_rules! subjects {
    ($($name:ident($subject:ident, $job:ident)),*) => {
        /// The job of any [`Request`]. A binary that uses this type links in the code of every kind of job.
        pub enum SubjectJob {
            $($name(Box<$subject::$job>)),*
        }

        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub enum SubjectTask {
            $($name(<$subject::$job as Job>::Task)),*
        }

        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub enum SubjectOutcome {
            $($name(OutcomeOf<$subject::$job>)),*
        }

        $(impl From<$subject::Request> for Request {
            fn from(request: $subject::Request) -> Request {
                Request::$name(request)
            }
        })*

        impl SubjectJob {
            pub fn new(request: Request) -> Result<SubjectJob, Problems> {
                Ok(match request {
                    $(Request::$name(request) => {
                        SubjectJob::$name(Box::new($subject::$job::new(request)?))
                    })*
                })
            }
        }

        impl Job for SubjectJob {
            type Task = SubjectTask;
            type Report = Reply;

            fn next_task(&mut self) -> Option<SubjectTask> {
                match self {
                    $(SubjectJob::$name(job) => job.next_task().map(SubjectTask::$name)),*
                }
            }

            fn accept(&mut self, outcome: SubjectOutcome) {
                match (self, outcome) {
                    $((SubjectJob::$name(job), SubjectOutcome::$name(outcome)) => job.accept(outcome),)*
                    // Ignore an outcome that belongs to another kind of job.
                    _ => {}
                }
            }

            fn progress(&self) -> Progress {
                match self {
                    $(SubjectJob::$name(job) => job.progress()),*
                }
            }

            fn effort(&self) -> f64 {
                match self {
                    $(SubjectJob::$name(job) => job.effort()),*
                }
            }

            fn report(&self) -> Reply {
                match self {
                    $(SubjectJob::$name(job) => Reply::$name(job.report())),*
                }
            }

            fn stopped(&self) -> Option<&Problem> {
                match self {
                    $(SubjectJob::$name(job) => job.stopped()),*
                }
            }
        }

        impl Task for SubjectTask {
            const NAME: &str = "any subject";
            type Outcome = SubjectOutcome;

            fn run(&self) -> SubjectOutcome {
                match self {
                    $(SubjectTask::$name(task) => SubjectOutcome::$name(task.run())),*
                }
            }

            fn effort(&self) -> f64 {
                match self {
                    $(SubjectTask::$name(task) => task.effort()),*
                }
            }
        }
    };
}

subjects!(
    Duel(duel, DuelJob),
    Battle(battle, BattleJob),
    Journey(journey, JourneyJob),
    Luck(luck, LuckJob),
    Balance(balance, BalanceJob),
    Roster(roster, RosterJob),
    Difficulty(difficulty, DifficultyJob),
    Best(best, BestJob),
    Planner(planner, PlannerJob)
);
