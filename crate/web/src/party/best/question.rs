//! What the view of best play is about.

use oddsmith_engine::battle::best::{BestJob, Request};
use oddsmith_forms::party::{BestSettings, Editor, without_variants};
use oddsmith_forms::run_size::RunSize;

use crate::running::{Fight, Preparing, Started};

/// A request, which is equal to any other with the same answer.
#[derive(Clone)]
pub struct Question {
    request: Request,
    key: Request,
}

impl Question {
    pub fn of(editor: &Editor, settings: &BestSettings) -> Option<Question> {
        let request = settings.request(editor.shown_text());
        Some(Question { key: settings.request(without_variants(&request.scenario)), request })
    }
}

impl PartialEq for Question {
    fn eq(&self, other: &Question) -> bool {
        self.key == other.key
    }
}

impl Fight for Question {
    type Job = BestJob;
    const USUAL_RUNS: u64 = 0;
    const LONGEST_ON_OPENING: f64 = f64::INFINITY;
    const LONGEST_AFTER_EDIT: f64 = f64::INFINITY;
    // The job has a budget of its own, and opening its view is asking for all of it.
    const UNASKED: Started = Started::ByTheUser;

    fn prepare(&self, size: RunSize) -> Preparing<BestJob> {
        let mut request = self.request.clone();
        request.seed = size.seed.unwrap_or_default();
        Box::new(move || Some(BestJob::new(request.clone())))
    }
}
