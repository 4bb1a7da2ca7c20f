//! Tests a scenario's checks, doubling the battles until each one is decided.

use oddsmith_base::choice::Choice;
use oddsmith_base::number::{grouped, percent};
use oddsmith_base::stats::deviations_for;

use crate::balance::checked::CheckedRequest;
use crate::balance::measurements::{FEWEST_BATTLES, Pass, Reading};
use crate::balance::task::{Change, Point};
use crate::balance::{CheckResult, Checks, Estimate, Figure, Status};
use crate::battle::file::same;
use crate::battle::trial::Expectation;

const BUDGET: u64 = 1_000_000;
const ERROR: f64 = 0.05;

pub(super) fn check(checked: &CheckedRequest, pass: &mut Pass, budget: Option<u64>) -> Checks {
    let budget = budget.unwrap_or(BUDGET);
    let doubling = std::iter::successors(Some(FEWEST_BATTLES), |battles| Some(2 * battles));
    let looks: Vec<u64> =
        doubling.take_while(|&battles| battles < budget).chain([budget]).collect();
    // The test at each battle count could decide wrongly, so the allowed error is split among them.
    let deviations = deviations_for(ERROR / looks.len() as f64);

    let has_journey = checked.outline.catalog.as_ref().is_some_and(|catalog| catalog.has_journey());
    let judge = |expected: &Expectation| {
        let variant = expected
            .variant
            .as_ref()
            .and_then(|name| checked.outline.variants.iter().position(|known| same(known, name)));
        // Checks that are about the same thing share their battles.
        let subject = |it: &Expectation| {
            (it.variant.as_ref().map(|name| name.to_lowercase()), it.encounter, it.level)
        };
        let others = checked.outline.expectations.iter();
        let point = Point::of(Change::Check(
            others.take_while(|it| subject(it) != subject(expected)).count(),
        ));
        pass.figure = Figure::read(expected.figure).unwrap_or_default();
        let mut estimate = None;
        for &battles in &looks {
            let reading = pass.read(point, battles, deviations);
            estimate = reading.so_far();
            if !matches!(reading, Reading::Found(found) if status(expected, &found) == Status::Undecided)
            {
                break;
            }
        }
        let mut result = CheckResult {
            name: String::new(),
            variant: variant.map(|at| checked.outline.variants[at].clone()),
            fight: (checked.outline.fight_of(expected))
                .or_else(|| has_journey.then(|| "The journey".into())),
            figure: pass.figure,
            min: expected.min,
            max: expected.max,
            status: estimate.map_or(Status::Undecided, |found| status(expected, &found)),
            estimate,
        };
        result.name =
            expected.name.clone().unwrap_or_else(|| result.expectation(&checked.outline.sides));
        result
    };
    let checks: Vec<CheckResult> = checked.outline.expectations.iter().map(judge).collect();
    let look = pass.wanted.values().max().map_or(1.0, |&battles| battles as f64 / budget as f64);
    pass.progress = [look / 2.0, look];
    Checks { passed: checks.iter().all(|check| check.status == Status::Pass), checks }
}

fn status(expected: &Expectation, found: &Estimate) -> Status {
    let (min, max) =
        (expected.min.unwrap_or(f64::NEG_INFINITY), expected.max.unwrap_or(f64::INFINITY));
    match (found.low >= min && found.high <= max, found.high < min || found.low > max) {
        (true, _) => Status::Pass,
        (_, true) => Status::Fail,
        _ => Status::Undecided,
    }
}

impl CheckResult {
    /// The check's limits in words, such as `Party wins 60% to 75%`.
    pub(in crate::balance) fn expectation(&self, sides: &[String; 2]) -> String {
        let shown = if self.figure.is_share() { percent } else { grouped };
        let limits = match (self.min.map(shown), self.max.map(shown)) {
            (Some(min), Some(max)) => format!("{min} to {max}"),
            (Some(min), None) => format!("at least {min}"),
            (None, max) => format!("at most {}", max.unwrap_or_default()),
        };
        let subject: String =
            self.variant.iter().chain(&self.fight).map(|name| format!("{name}: ")).collect();
        format!("{subject}{} {limits}", self.figure.of(sides))
    }
}
