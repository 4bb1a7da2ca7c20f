//! What a scenario asks of its report. None of it changes a battle.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reporting {
    /// The report begins with what side A risks and spends, and not with who wins.
    pub leads_with_risk: bool,
    /// Rules that go unused get no warning.
    pub expects_unused: bool,
    /// The named values to state beside the result: each one's name, and its index.
    pub assumptions: Vec<(String, usize)>,
    /// What every fight lacks.
    pub left_out: LeftOut,
}

/// What something has in its game, and lacks in the scenario.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LeftOut {
    /// Those that could change a fight.
    pub major: Vec<String>,
    pub minor: Vec<String>,
}
