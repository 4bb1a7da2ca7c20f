//! The warnings of an answer: the fight's own, and those that only a changed fight has.

use std::collections::{BTreeMap, BTreeSet};

use oddsmith_base::Problem;
use oddsmith_base::number::counted;

use crate::battle::trial::Warning;

/// A warning's place and words, without the figures that differ from one case to the next.
type Kind = (String, String);

fn kind_of(warning: &Problem) -> Kind {
    (warning.place.clone(), warning.message.chars().filter(|c| c.is_alphabetic()).collect())
}

/// A `Case` is one changed fight: a point of a search, or a pairing.
#[derive(Debug)]
pub(super) struct Warnings<Case> {
    own: Vec<Problem>,
    /// Each kind keeps the wording of its lowest case, so that the result does not depend on the order of the work.
    of_cases: BTreeMap<Kind, (Problem, BTreeSet<Case>)>,
}

impl<Case: Copy + Ord> Warnings<Case> {
    pub fn new(own: Vec<Problem>) -> Warnings<Case> {
        Warnings { own, of_cases: BTreeMap::new() }
    }

    pub fn add_own(&mut self, warnings: Vec<Warning>) {
        self.own.extend(warnings.into_iter().map(Problem::from));
    }

    pub fn add(&mut self, case: Case, warnings: Vec<Warning>) {
        for warning in warnings.into_iter().map(Problem::from) {
            let entry = self.of_cases.entry(kind_of(&warning));
            let (shown, cases) = entry.or_insert_with(|| (warning.clone(), BTreeSet::new()));
            if cases.first().is_some_and(|&first| case < first) {
                *shown = warning;
            }
            cases.insert(case);
        }
    }

    /// All warnings, the fight's own first. `name` describes a case, or gives `None` for one that changes nothing.
    pub fn list(&self, name: &dyn Fn(Case) -> Option<String>) -> Vec<Problem> {
        let known: BTreeSet<Kind> = self.own.iter().map(kind_of).collect();
        let with_case = |(warning, cases): &(Problem, BTreeSet<Case>)| {
            let Some(first) = cases.first().and_then(|&case| name(case)) else {
                return warning.clone();
            };
            let others = match cases.len() - 1 {
                0 => String::new(),
                more => format!(", and in {}", counted(more as f64, "other case")),
            };
            warning.clone().with_message(format!("With {first}{others}: {}", warning.message))
        };
        let new = self.of_cases.iter().filter(|(kind, _)| !known.contains(kind));
        self.own.iter().cloned().chain(new.map(|(_, found)| with_case(found))).collect()
    }
}

/// The limit that stopped a fight, if one is among `warnings`. `name` describes the change to the fight, if any.
pub(super) fn stop_among(
    warnings: &[Warning],
    name: &dyn Fn() -> Option<String>,
) -> Option<Problem> {
    let stop = Problem::from(warnings.iter().find(|warning| warning.is_a_stop)?.clone());
    let with = name().map(|name| format!("With {name}: ")).unwrap_or_default();
    let message = with + &stop.message;
    Some(stop.with_message(message))
}

/// One note per warning, for the end of a summary's notes.
pub(super) fn as_notes(warnings: &[Problem]) -> impl Iterator<Item = String> {
    warnings.iter().map(|warning| format!("Warning: {warning}"))
}
