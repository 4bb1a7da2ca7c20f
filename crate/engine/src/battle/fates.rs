//! What a scenario's rules allow to become of its units, which decides the figures that are shown.

use oddsmith_base::Side;
use oddsmith_battle::scenario::Scenario;

pub fn can_revive(scenario: &Scenario) -> bool {
    scenario.actions.iter().any(|action| action.revive.is_some())
}

/// Whether falling and dying can differ.
pub fn can_survive_a_fall(scenario: &Scenario) -> bool {
    can_revive(scenario)
}

pub fn side_can_flee(_: &Scenario, _: Side) -> bool {
    false
}
