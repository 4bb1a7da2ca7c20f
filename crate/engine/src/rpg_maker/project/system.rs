//! The settings and the lists of names in `System.json`.

use super::row::Row;

#[derive(Debug)]
pub struct System {
    pub title: String,
    pub is_mz: bool,
    pub has_time_progress: bool,
    pub has_slip_death: bool,
    pub party: Vec<usize>,
    pub parameters: Vec<String>,
    pub elements: Vec<String>,
    pub skill_types: Vec<String>,
    pub weapon_types: Vec<String>,
    pub slots: Vec<String>,
    pub variables: Vec<String>,
    pub switches: Vec<String>,
}

impl System {
    pub(super) fn read(row: Row) -> System {
        System {
            title: row.text("gameTitle"),
            is_mz: ["battleSystem", "advanced"].iter().any(|key| !row.value[key].is_null()),
            has_time_progress: row.number_or_zero("battleSystem") > 0.0,
            has_slip_death: row.flag("optSlipDeath"),
            party: row.numbers("partyMembers", 0).into_iter().map(|it| it as usize).collect(),
            parameters: row.inner("terms").texts("params"),
            elements: row.texts("elements"),
            skill_types: row.texts("skillTypes"),
            weapon_types: row.texts("weaponTypes"),
            slots: row.texts("equipTypes"),
            variables: row.texts("variables"),
            switches: row.texts("switches"),
        }
    }
}
