//! What can be asked, and the one place that sends each question to its subject.

use serde::{Deserialize, Serialize};

use crate::link::Link;
use crate::summary::Summary;
use crate::{Problems, Progress, duel};

/// A question for the engine. As JSON, an object with one key: `{ "duel": { … } }`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Request {
    /// Two fighters: who wins?
    Duel(duel::Request),
}

/// The answer to the [`Request`] of the same name. As JSON, the report alone.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Reply {
    /// The odds of a duel.
    Duel(duel::Report),
}

impl Reply {
    #[doc(hidden)]
    pub fn summary(&self) -> Summary {
        match self {
            Reply::Duel(report) => report.summary(),
        }
    }

    /// A link that gives the same figures again.
    #[doc(hidden)]
    pub fn link(&self) -> Link {
        match self {
            Reply::Duel(report) => report.link(),
        }
    }
}

impl From<duel::Request> for Request {
    fn from(request: duel::Request) -> Request {
        Request::Duel(request)
    }
}

/// What a job knows of its subject: which errands to send out, and what to make of the findings.
#[derive(Debug)]
pub(crate) enum Plan {
    Duel(duel::Plan),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Errand {
    Duel(duel::Errand),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Finding {
    Duel(duel::Finding),
}

impl Plan {
    pub fn new(request: Request) -> Result<Plan, Problems> {
        match request {
            Request::Duel(request) => duel::Plan::new(request, duel::Parts::Both).map(Plan::Duel),
        }
    }

    pub fn next_errand(&mut self) -> Option<Errand> {
        match self {
            Plan::Duel(plan) => plan.next_errand().map(Errand::Duel),
        }
    }

    pub fn take(&mut self, finding: Finding) {
        match (self, finding) {
            (Plan::Duel(plan), Finding::Duel(finding)) => plan.take(finding),
        }
    }

    pub fn progress(&self) -> Progress {
        match self {
            Plan::Duel(plan) => plan.progress(),
        }
    }

    pub fn effort(&self) -> f64 {
        match self {
            Plan::Duel(plan) => plan.effort(),
        }
    }

    pub fn reply(&self) -> Reply {
        match self {
            Plan::Duel(plan) => Reply::Duel(plan.report()),
        }
    }
}

impl Errand {
    pub fn run(&self) -> Finding {
        match self {
            Errand::Duel(errand) => Finding::Duel(errand.run()),
        }
    }

    pub fn effort(&self) -> f64 {
        match self {
            Errand::Duel(errand) => errand.effort(),
        }
    }
}
