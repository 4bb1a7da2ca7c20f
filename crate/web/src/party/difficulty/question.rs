//! What the map is of.

use std::sync::Arc;

use oddsmith_engine::battle::check::Catalog;
use oddsmith_engine::battle::difficulty::{DifficultyJob, Request};
use oddsmith_forms::party::{DifficultyFields, Editor};
use oddsmith_forms::run_size::RunSize;

use crate::browser::convention;
use crate::running::{Fight, Preparing, Started};

/// A request, which is equal to any other with the same map.
#[derive(Clone)]
pub struct Question {
    request: Request,
    catalog: Arc<Catalog>,
    /// The request without its `[fight]`, so that opening a cell's fight does not start the map again.
    key: Request,
}

impl Question {
    /// `None` while the scenario or a field has a mistake.
    pub fn of(editor: &Editor, fields: &DifficultyFields) -> Option<Question> {
        let catalog = editor.catalog()?.clone();
        let request = fields.request(editor.shown_text(), convention()).ok()?;
        let key = fields.request(editor.without_picked_fight(), convention()).ok()?;
        Some(Question { request, catalog, key })
    }
}

impl PartialEq for Question {
    fn eq(&self, other: &Question) -> bool {
        self.key == other.key
    }
}

impl Fight for Question {
    type Job = DifficultyJob;
    // The job decides its own battles, and has something to show long before its end.
    const USUAL_RUNS: u64 = 0;
    const LONGEST_ON_OPENING: f64 = f64::INFINITY;
    const LONGEST_AFTER_EDIT: f64 = f64::INFINITY;
    const UNASKED: Started = Started::ByItself;

    fn prepare(&self, size: RunSize) -> Preparing<DifficultyJob> {
        let mut request = self.request.clone();
        request.seed = size.seed.unwrap_or_default();
        let catalog = self.catalog.clone();
        Box::new(move || Some(DifficultyJob::from_catalog(request.clone(), catalog.clone())))
    }
}
