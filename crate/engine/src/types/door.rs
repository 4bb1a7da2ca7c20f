//! What the Types tab asks of the worker's module, which keeps the readers and reports out of the page's.

use serde::{Deserialize, Serialize};

use super::{Chart, Way, merge};
use crate::sheet::decode;
use crate::wire::{write, write_json};

/// Each says what it is answered with.
#[derive(Debug, Serialize, Deserialize)]
pub enum Ask {
    /// [`Chart`]
    Example,
    /// `Result<Chart, String>`
    Read(Vec<u8>),
    /// [`Findings`]
    Findings(Chart),
    /// [`Summary`](crate::summary::Summary)
    Summary(Chart),
    /// `String`: the report.
    Json(Chart),
    /// `Result<Merged, String>`, in one of [`Way::ALL`].
    Merge(Vec<(String, Chart)>, usize),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub headline: String,
    /// Each with its heading.
    pub lists: Vec<(String, Vec<String>)>,
    /// Each type's name and match-ups.
    pub types: Vec<(String, Vec<String>)>,
}

impl Ask {
    pub(crate) fn answer(self) -> Vec<u8> {
        match self {
            Ask::Example => write(&Chart::example()),
            Ask::Read(bytes) => write(
                &decode(&bytes)
                    .and_then(|text| Chart::read(&text).map_err(|problems| problems.to_string())),
            ),
            Ask::Merge(charts, way) => write(&merge(&charts, Way::ALL[way % Way::ALL.len()].0)),
            Ask::Summary(chart) => write(&chart.summary()),
            Ask::Json(chart) => write_json(&chart.report()),
            Ask::Findings(chart) => {
                let report = chart.report();
                write(&Findings {
                    headline: report.headline(),
                    lists: report.findings().map(|(heading, lines)| (heading.into(), lines)).into(),
                    types: report
                        .types
                        .iter()
                        .map(|own| (own.name.clone(), own.lists().into()))
                        .collect(),
                })
            }
        }
    }
}
