//! What a change must gain to join the list, and to stay in it.

use super::change::TacticsChange;
use super::found::Suggestion;
use super::sums::{Gains, Measure, Sums};

/// The length of a list that a person can follow.
pub(super) const MOST_CHANGES: usize = 8;
/// A smaller gain is not worth a sentence.
const LEAST_GAIN: f64 = 0.005;

#[derive(Clone, Copy)]
pub(super) struct Threshold {
    /// What counts beside wins, where those are near certain or hopeless.
    pub measure: Measure,
    wins: f64,
}

impl Threshold {
    pub fn new(typed: &Sums, changed: &Sums) -> Threshold {
        let wins = changed.wins().value();
        Threshold { measure: Measure::between(typed.wins().value(), wins), wins }
    }

    /// Near 0% and 100% a point of wins is worth more.
    fn least(self, measure: Measure) -> f64 {
        match measure {
            Measure::Win => LEAST_GAIN * (4.0 * self.wins * (1.0 - self.wins)).sqrt().max(0.3),
            _ => LEAST_GAIN,
        }
    }

    /// Whether a test has shown a gain that is worth having. `None` while more battles may tell.
    pub fn verdict(self, gains: &Gains, is_refinement: bool, is_last: bool) -> Option<bool> {
        let (wins, error_of_wins) = gains.with_error(Measure::Win);
        // Several looks at several winners give luck many chances, so two standard errors would be too few.
        let errors = if is_last { 2.3 } else { 3.0 };
        let mut is_open = false;
        for measure in [Measure::Win, self.measure] {
            let (gain, error) = gains.with_error(measure);
            // A change that replaces another makes the list no longer.
            let least = self.least(measure) * if is_refinement { 0.3 } else { 1.0 };
            if gain > least.max(errors * error) && wins > -error_of_wins {
                return Some(true);
            }
            is_open |= !is_last && gain > -0.3 * error && gain + 2.0 * error > least;
        }
        (!is_open).then_some(false)
    }

    /// A looser test than that of [`pruned`], so that it has little say in which of the last figures are shown.
    pub fn is_of_use(self, gains: &Gains) -> bool {
        self.worth(gains) > 0.4
    }

    /// A change's gain, as a multiple of what it must be for the change to stay.
    fn worth(self, gains: &Gains) -> f64 {
        let by = |measure| {
            let (gain, error) = gains.with_error(measure);
            gain / (0.7 * self.least(measure)).max(2.0 * error)
        };
        by(Measure::Win).max(by(self.measure))
    }
}

/// The changes that stay, and whether some of them may yet have to go.
pub(super) fn pruned(
    suggestions: &[Suggestion],
    threshold: Threshold,
) -> (Vec<TacticsChange>, bool) {
    let mut kept: Vec<TacticsChange> = suggestions.iter().map(|it| it.change.clone()).collect();
    let mut ranked: Vec<_> =
        suggestions.iter().map(|it| (threshold.worth(&it.gains), &it.change)).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    let excess = kept.len().saturating_sub(MOST_CHANGES);
    let (mut relieved, mut has_doubts) = (Vec::new(), false);
    for (_, (_, change)) in
        ranked.into_iter().enumerate().filter(|(at, it)| *at < excess || it.0 < 1.0)
    {
        // Two changes of one unit may each be needless only while the other is there. So may one that is for everyone.
        let unit = change.line().map(|line| &line.unit);
        if relieved.iter().any(|&other| other == unit || Option::zip(other, unit).is_none()) {
            has_doubts = true;
        } else {
            relieved.push(unit);
            kept.retain(|known| known != change);
        }
    }
    (kept, has_doubts)
}
