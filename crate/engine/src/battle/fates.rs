//! What a scenario's rules allow to become of its units, which decides the figures that are shown.

use oddsmith_base::Side;
use oddsmith_battle::scenario::{Scenario, each};

pub fn can_revive(scenario: &Scenario) -> bool {
    scenario.actions.iter().any(|action| action.revive.is_some())
}

/// Whether falling and dying can differ.
pub fn can_survive_a_fall(scenario: &Scenario) -> bool {
    can_revive(scenario) || scenario.fighters.iter().any(|fighter| fighter.dying.is_some())
}

/// A bit for each fighter that some action could take out of the battle.
pub fn may_flee(scenario: &Scenario) -> u64 {
    if !scenario.actions.iter().any(|action| action.flees()) {
        return 0;
    }
    let mut fighters = 0;
    for user in 0..scenario.fighters.len() {
        let known = scenario.known_actions(user).into_iter().map(|at| &scenario.actions[at]);
        for action in known.filter(|action| action.flees()) {
            fighters |= scenario.may_hit(user, action.whom);
        }
    }
    fighters
}

/// Whether a battle can end with this side's flight as its outcome.
pub fn side_can_flee(scenario: &Scenario, side: Side) -> bool {
    !scenario.rules.fleeing_loses
        && each(may_flee(scenario)).any(|at| scenario.fighters[at].side == side)
}
