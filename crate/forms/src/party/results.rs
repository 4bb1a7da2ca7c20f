//! A run's figures, for the base or for the variant that is being edited.

use std::sync::Arc;

use oddsmith_engine::battle::{Report, report_of_variant};
use oddsmith_engine::summary::{InWords, Summary};

use super::link::in_variant;
use crate::link::{Link, ToLink};

pub struct Results {
    whole: Arc<Report>,
    /// Its place, and its figures as if it were the whole scenario.
    variant: Option<(usize, Report)>,
    pub summary: Summary,
}

impl Results {
    pub fn new(whole: Arc<Report>, variant: Option<usize>) -> Results {
        let variant = variant.and_then(|at| Some((at, report_of_variant(&whole, at)?)));
        let mut summary = variant.as_ref().map_or(&*whole, |it| &it.1).words().summary();
        if let Some((at, _)) = variant {
            let name = &whole.variants[at].name;
            summary.notes.insert(0, format!("These figures are of the variant “{name}”."));
            summary.tables.extend(whole.words().variant_table());
        }
        Results { whole, variant, summary }
    }

    /// The note that names the variant, if the figures are of one, and then the other notes.
    pub fn notes(&self) -> (&[String], &[String]) {
        self.summary.notes.split_at(usize::from(self.variant.is_some()))
    }

    /// The base, with all its variants.
    pub fn whole(&self) -> &Report {
        &self.whole
    }

    pub fn shown(&self) -> &Report {
        self.variant.as_ref().map_or(&self.whole, |variant| &variant.1)
    }

    /// To the base and all its variants. It opens in the one that is shown.
    pub fn link(&self) -> Link {
        in_variant(self.whole.link(), self.variant.as_ref().map(|variant| variant.0))
    }
}
