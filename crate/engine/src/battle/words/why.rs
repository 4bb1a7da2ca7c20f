//! The sentences under the verdict. They say what goes together, and so have no word for a cause.

use oddsmith_base::Side;
use oddsmith_base::number::{Bounds, counted, grouped, simulated_percent};
use oddsmith_base::stats::Share;
use oddsmith_battle::scenario::Scenario;
use oddsmith_battle::why::{Contrast, Incident, IncidentKind};

use super::stat_name;
use crate::verdict::in_prose;

/// A unit's name, after `quantifier` if it has copies, and with its side's if the other side has a namesake.
fn unit_in_words(scenario: &Scenario, side: Side, unit: usize, quantifier: &str) -> String {
    let name = &scenario.units[unit].title.name;
    let fighters = |side: Side| scenario.fighters.iter().filter(move |it| it.side == side);
    let has_copies = fighters(side).filter(|fighter| fighter.unit == unit).count() > 1;
    let mut words = if has_copies { format!("{quantifier} {name}") } else { name.clone() };
    if fighters(side.foe()).any(|foe| scenario.units[foe.unit].title.name == *name) {
        words += &format!(" of {}", side.of(&scenario.teams).name);
    }
    words
}

fn incident_in_words(scenario: &Scenario, contrast: &Contrast) -> String {
    use IncidentKind::*;
    let Contrast { incident: Incident { kind, side, unit }, times, round, .. } = *contrast;
    let who = match unit {
        Some(unit) => unit_in_words(scenario, side, unit, "any"),
        None => side.of(&scenario.teams).name.clone(),
    };
    let often = match times {
        1 => String::new(),
        2 => " at least twice".into(),
        _ => format!(" at least {times} times"),
    };
    let several = |noun: &str| match times {
        1 => format!("a {noun}"),
        _ => format!("at least {}", counted(times as f64, noun)),
    };
    let what = match kind {
        Opens => "has the first turn".into(),
        GoesBefore(foe) => {
            format!("starts ahead of {}", unit_in_words(scenario, side.foe(), foe, "every"))
        }
        FallsFirst => "falls first on its side".into(),
        Falls if unit.is_some() => "falls".into(),
        Falls => format!("loses {}", several("unit")),
        Flees => format!("has {} flee", several("unit")),
        RunsOutOf(stat) => format!("runs out of {}", stat_name(&scenario.stats[stat].id)),
        RunsOutOfSlots => "runs out of spell slots".into(),
        RunsOutOfItem(item) => format!("uses its last {}", scenario.items[item].name),
        Gets(status) => format!("gets {}{often}", scenario.statuses[status].title.name),
        Uses(action) => format!("uses {}{often}", scenario.actions[action].title.name),
        Crits => format!("lands {}", several("critical hit")),
        Misses => format!("misses{often}"),
    };
    match round {
        None => format!("{who} {what}"),
        Some(1) => format!("{who} {what} in round 1"),
        Some(round) => format!("{who} {what} by round {}", grouped(round.into())),
    }
}

/// `happens` is the share of battles that have the incident.
pub fn contrast_in_words(scenario: &Scenario, contrast: &Contrast, happens: Share) -> String {
    let figure = |share| simulated_percent(share, Bounds::Uncertain);
    let others = match contrast.incident.kind {
        IncidentKind::FallsFirst => "when an ally does",
        _ => "otherwise",
    };
    format!(
        "When {} ({} of battles), {} wins {}, against {} {others}.",
        incident_in_words(scenario, contrast),
        in_prose((figure(happens).0, String::new())),
        scenario.teams[0].name,
        in_prose(figure(contrast.with)),
        in_prose(figure(contrast.without)),
    )
}
