//! A plan's crafts in words, and as a table.

use oddsmith_base::number::{counted, grouped};

use super::Craft;
use super::words::{MOST_NAMED, figure, join_list, table};
use crate::summary::Table;

/// `2 ingot from 6 ore and 2 coal`
pub(super) fn craft_in_words(craft: &Craft) -> String {
    let used = craft.from.iter().map(|(name, used)| format!("{} {name}", grouped(used)));
    format!("{} {} from {}", grouped(craft.amount as f64), craft.makes, join_list(used, "and"))
}

/// `craft 2 ingot from 6 ore, then 1 plate from 2 ingot`, or only their number if there are more than `most` steps.
pub(super) fn crafts_in_words(crafts: &[Craft], most: usize) -> String {
    if crafts.len() > most {
        let times: f64 = crafts.iter().map(|craft| craft.times as f64).sum();
        return format!("make {} in {} steps", counted(times, "craft"), crafts.len());
    }
    format!("craft {}", crafts.iter().map(craft_in_words).collect::<Vec<_>>().join(", then "))
}

/// The same, short enough for a headline: `craft 2 ingot and 1 plate`.
pub(super) fn crafts_in_short(crafts: &[Craft]) -> String {
    let repeats =
        (1..crafts.len()).any(|at| crafts[..at].iter().any(|it| it.makes == crafts[at].makes));
    if repeats || crafts.len() > MOST_NAMED {
        return crafts_in_words(crafts, 0);
    }
    let made = crafts.iter().map(|it| format!("{} {}", grouped(it.amount as f64), it.makes));
    format!("craft {}", join_list(made, "and"))
}

pub(super) fn craft_table(title: &str, crafts: &[Craft]) -> Option<Table> {
    let row = |(step, craft): (u32, &Craft)| {
        (format!("{step}. {}", craft_in_words(craft)), vec![figure(craft.times as f64)])
    };
    let rows = (1..).zip(crafts).map(row).collect();
    (!crafts.is_empty()).then(|| table(title, vec!["Crafts".into()], rows, true))
}

/// What the crafts make of a material, and what they use of it.
pub(super) fn made_and_used(crafts: &[Craft], material: &str) -> [f64; 2] {
    let made = crafts.iter().filter(|it| it.makes == material).map(|it| it.amount as f64);
    let used = crafts.iter().flat_map(|it| it.from.iter()).filter(|it| it.0 == material);
    [made.sum::<f64>() + 0.0, used.map(|it| it.1).sum::<f64>() + 0.0]
}
