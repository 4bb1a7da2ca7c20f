//! The chart as the user has it: saved as it changes, and with a way back from a replacement.

use leptos::prelude::*;
use oddsmith::link::{Link, LinkError};
use oddsmith::types::Chart;

use crate::browser::storage::Shelf;
use crate::widgets::Notice;

const SAVE: &str = "types";

#[derive(Clone, Copy)]
pub struct Draft {
    pub chart: RwSignal<Chart>,
    pub is_well_named: Memo<bool>,
    pub notice: RwSignal<Option<Notice>>,
    replaced: StoredValue<Chart>,
}

/// A chart is saved as its link's fragment, which has its format.
pub fn from_save(save: &str) -> Result<Chart, LinkError> {
    Chart::from_link(&Link::read(save)?.ok_or(LinkError::CutOff)?)
}

impl Draft {
    pub fn restore(example: &Chart) -> Draft {
        let saved = Shelf::ThisTab
            .get(SAVE)
            .or_else(|| Shelf::Lasting.get(SAVE))
            .map(|save| from_save(&save))
            .transpose();
        let chart = saved.clone().ok().flatten().unwrap_or_else(|| example.clone());
        let notice = saved
            .err()
            .map(|error| Notice::problem(format!("The saved chart cannot be read. {error}")));
        let (replaced, chart) = (StoredValue::new(chart.clone()), RwSignal::new(chart));
        Draft {
            replaced,
            chart,
            is_well_named: Memo::new(move |_| chart.read().is_well_named()),
            notice: RwSignal::new(notice),
        }
    }

    fn save(self, shelves: &[Shelf]) {
        let save = self.chart.read_untracked().to_link().fragment(None);
        shelves.iter().for_each(|shelf| _ = shelf.set(SAVE, &save));
    }

    pub fn edit(self, change: impl FnOnce(&mut Chart)) {
        self.chart.update(change);
        self.notice.set(None);
        self.save(&[Shelf::ThisTab, Shelf::Lasting]);
    }

    fn set_aside_for(self, chart: Chart, what_happened: &str) {
        if chart != *self.chart.read_untracked() {
            self.replaced.set_value(std::mem::replace(&mut self.chart.write(), chart));
            self.notice.set(Some(Notice::with_action(what_happened, "Undo")));
        }
    }

    pub fn replace(self, chart: Chart, what_happened: &str) {
        self.set_aside_for(chart, what_happened);
        self.save(&[Shelf::ThisTab, Shelf::Lasting]);
    }

    pub fn undo(self) {
        self.edit(|chart| *chart = self.replaced.get_value());
    }

    /// Whether the link could be opened. Only looking at one leaves the lasting save as it is.
    pub fn open(self, link: Result<Link, LinkError>) -> bool {
        let opened = link
            .and_then(|link| Chart::from_link(&link))
            .map(|chart| self.set_aside_for(chart, "Opened the link."));
        self.save(&[Shelf::ThisTab]);
        opened
            .map_err(|error| {
                self.notice.set(Some(Notice::problem(format!("{error} Your chart is as it was."))))
            })
            .is_ok()
    }
}
