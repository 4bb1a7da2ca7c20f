//! What can be asked, and the one place that sends each question to its subject.

use serde::{Deserialize, Serialize};

use crate::link::Link;
use crate::summary::{Film, Summary};
use crate::{Job, Problems, Progress, battle, duel};

/// A question for the engine. As JSON, an object with one key: `{ "duel": { … } }`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Request {
    /// Two fighters: who wins?
    Duel(duel::Request),
    /// Two parties under the user's own rules: who wins, and why?
    Battle(battle::Request),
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
}

impl Reply {
    #[doc(hidden)]
    pub fn summary(&self) -> Summary {
        match self {
            Reply::Duel(report) => report.summary(),
            Reply::Battle(report) => report.summary(),
        }
    }

    /// A job whose reply has the film of one battle of this run. `None` if the run has no such battle.
    #[doc(hidden)]
    pub fn replay_job(&self, pick: battle::Pick) -> Option<Job> {
        match self {
            Reply::Duel(report) => report.replay_job(pick),
            Reply::Battle(report) => report.replay_job(pick),
        }
    }

    #[doc(hidden)]
    pub fn into_film(self) -> Option<Film> {
        match self {
            Reply::Duel(report) => report.film,
            Reply::Battle(report) => report.replay.map(|replay| replay.film),
        }
    }

    /// A link that gives the same figures again.
    #[doc(hidden)]
    pub fn link(&self) -> Link {
        match self {
            Reply::Duel(report) => report.link(),
            Reply::Battle(report) => report.link(),
        }
    }
}

impl From<duel::Request> for Request {
    fn from(request: duel::Request) -> Request {
        Request::Duel(request)
    }
}

impl From<battle::Request> for Request {
    fn from(request: battle::Request) -> Request {
        Request::Battle(request)
    }
}

/// What a job knows of its subject: which errands to send out, and what to make of the findings.
#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "a job holds one, in a box")]
pub(crate) enum Plan {
    Duel(duel::Plan),
    Battle(battle::Plan),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Errand {
    Duel(duel::Errand),
    Battle(battle::Errand),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Finding {
    Duel(duel::Finding),
    Battle(battle::Finding),
}

impl Plan {
    pub fn new(request: Request) -> Result<Plan, Problems> {
        match request {
            Request::Duel(request) => duel::Plan::new(request, duel::Parts::Both).map(Plan::Duel),
            Request::Battle(request) => battle::Plan::new(request).map(Plan::Battle),
        }
    }

    pub fn next_errand(&mut self) -> Option<Errand> {
        match self {
            Plan::Duel(plan) => plan.next_errand().map(Errand::Duel),
            Plan::Battle(plan) => plan.next_errand().map(Errand::Battle),
        }
    }

    pub fn take(&mut self, finding: Finding) {
        match (self, finding) {
            (Plan::Duel(plan), Finding::Duel(finding)) => plan.take(finding),
            (Plan::Battle(plan), Finding::Battle(finding)) => plan.take(finding),
            // The outcome of another job's task.
            _ => {}
        }
    }

    pub fn progress(&self) -> Progress {
        match self {
            Plan::Duel(plan) => plan.progress(),
            Plan::Battle(plan) => plan.progress(),
        }
    }

    pub fn effort(&self) -> f64 {
        match self {
            Plan::Duel(plan) => plan.effort(),
            Plan::Battle(plan) => plan.effort(),
        }
    }

    pub fn reply(&self) -> Reply {
        match self {
            Plan::Duel(plan) => Reply::Duel(plan.report()),
            Plan::Battle(plan) => Reply::Battle(plan.report()),
        }
    }
}

impl Errand {
    pub fn run(&self) -> Finding {
        match self {
            Errand::Duel(errand) => Finding::Duel(errand.run()),
            Errand::Battle(errand) => Finding::Battle(errand.run()),
        }
    }

    pub fn effort(&self) -> f64 {
        match self {
            Errand::Duel(errand) => errand.effort(),
            Errand::Battle(errand) => errand.effort(),
        }
    }
}
