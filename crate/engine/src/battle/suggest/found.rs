//! The search's report.

use super::change::TacticsChange;
use super::sums::{Gains, Sums};
use super::task::Played;
use super::team::{ActionUses, Team};
use super::words::sentence;

/// What the search has found so far.
#[derive(Clone, Debug, Default)]
pub struct Suggested {
    /// The side's results under the tactics as typed, and with all the changes.
    pub typed: Sums,
    pub changed: Sums,
    pub suggestions: Vec<Suggestion>,
    /// With all the changes, once the search is over.
    pub uses: Vec<ActionUses>,
    /// The names of the units that are left alone, since they fight on both sides.
    pub on_both_sides: Vec<String>,
    /// Whether the side is known to have no choice to make.
    pub has_no_choice: bool,
    /// Whether the budget ended the search while it might still have found more.
    pub is_out_of_time: bool,
}

#[derive(Clone, Debug)]
pub struct Suggestion {
    pub change: TacticsChange,
    pub text: String,
    /// What the side would lose if this one change were left out.
    pub gains: Gains,
}

impl Suggested {
    /// `played` has all the changes first, then all but each one, and ends with the tactics as typed.
    pub(super) fn update(&mut self, team: &Team, changes: &[TacticsChange], played: &[Played]) {
        let suggestion = |(change, without): (&TacticsChange, &Played)| Suggestion {
            change: change.clone(),
            text: sentence(team, changes, change),
            gains: without.gains.reversed(),
        };
        self.suggestions = changes.iter().zip(&played[1..]).map(suggestion).collect();
        (self.changed, self.typed) = (played[0].sums, played[played.len() - 1].sums);
    }
}
