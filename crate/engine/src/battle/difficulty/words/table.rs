//! Each encounter's first level with what it costs there, and every fight as CSV.

use std::ops::Range;

use oddsmith_base::Method;
use oddsmith_base::number::{Bounds, plain};
use oddsmith_base::stats::Share;

use crate::battle::difficulty::{Encounter, Fight, Mean, Report};
use crate::battle::words::{not_played, stat_name};
use crate::summary::{Cell, Ink, Label, Table, Wording, safe_cell, spreadsheet};

impl Fight {
    pub(super) fn chance_cell(&self, Mean { value, .. }: Mean) -> Cell {
        let (total, bounds) = match self.method {
            Method::Exact => (1, Bounds::new(value > 0.0, value < 1.0)),
            _ => (self.battles, Bounds::Uncertain),
        };
        Cell::share(Share { count: (value * total as f64).round() as u64, total }, bounds)
    }
}

impl Mean {
    pub(super) fn share_cell(self) -> Cell {
        Cell::mean_share(self.value, self.high - self.value)
    }

    pub(super) fn count_cell(self) -> Cell {
        Cell::estimate(self.value, Some(self.high - self.value))
    }
}

/// `MP cost`, or `Level 2 slots cost`.
pub(super) fn resource_label(id: &str) -> String {
    crate::battle::check::name_for(&format!("{} cost", stat_name(id)))
}

/// The ids of the resources that the party has in any of the fights.
fn resources_in<'a>(fights: impl Iterator<Item = &'a Fight>) -> Vec<&'a str> {
    let mut ids = Vec::new();
    for (id, _) in fights.flat_map(|fight| fight.resources.iter()) {
        ids.extend((!ids.contains(&id)).then_some(id));
    }
    ids
}

impl Wording<'_, Report> {
    /// With the range that it may lie in, if that is in doubt.
    pub(super) fn first_level_cell(&self, encounter: &Encounter) -> Cell {
        let Encounter { first_level, first_level_low, first_level_high, .. } = *encounter;
        let cell = match first_level {
            Some(level) if self.is_lowest_of_more(level) => {
                Cell::new(level.into(), format!("≤{level}"))
            }
            Some(level) => Cell::new(level.into(), level.to_string()),
            None if self.is_roughly_done && encounter.key_fight().is_some() => Cell::words("none"),
            None => return Cell::dash(),
        };
        let margin = match (first_level_low, first_level_high) {
            _ if !self.done => "(so far)".into(),
            (Some(low), Some(high)) if low < high => format!("({low}–{high})"),
            (Some(low), None) if first_level.is_none() => format!("(perhaps {low})"),
            (Some(_), None) => "(perhaps none)".into(),
            _ => String::new(),
        };
        Cell { margin, ..cell }
    }

    /// The table for some of the encounters. Its columns are the same for all.
    pub fn table(&self, rows: Range<usize>) -> Table {
        let key_fights = || self.encounters.iter().filter_map(Encounter::key_fight);
        let (resources, has_levels) = (resources_in(key_fights()), !self.levels.is_empty());
        let uses_items = key_fights().any(|fight| fight.items_used.value > 0.0);
        let heads: Vec<String> = (has_levels.then(|| "First level".into()).into_iter())
            .chain(["Wins", "HP cost"].map(String::from))
            .chain(resources.iter().map(|id| resource_label(id)))
            .chain(uses_items.then(|| "Items used".into()))
            .chain(["Rounds".into()])
            .collect();
        let row = |encounter: &Encounter| {
            let mut cells = Vec::from_iter(has_levels.then(|| self.first_level_cell(encounter)));
            if let Some(fight) = encounter.key_fight() {
                let resource =
                    |id| fight.resources.get(id).map_or_else(Cell::dash, |it| it.share_cell());
                cells.extend([fight.chance_cell(fight.win), fight.hp_cost.share_cell()]);
                cells.extend(resources.iter().copied().map(resource));
                cells.extend(uses_items.then(|| fight.items_used.count_cell()));
                cells.push(fight.rounds.count_cell());
            }
            cells.resize(heads.len(), Cell::dash());
            let spike = if encounter.spike.is_some() { " (spike)" } else { "" };
            (Label::new(format!("{}{spike}", encounter.marked_name()), Ink::Text), cells)
        };
        let rows = self.encounters.iter().take(rows.end).skip(rows.start).map(row).collect();
        // Simulated cells mark themselves, so the table as a whole counts as exact.
        Table::new("Encounter", Method::Exact, heads, rows, true)
    }

    /// A row for each fight.
    pub fn to_csv(&self) -> String {
        let resources = resources_in(self.encounters.iter().flat_map(Encounter::known_fights));
        let figures =
            "win win_low_95 win_high_95 draw rounds hp_cost resource_cost items_used battles";
        let heads: Vec<String> = "encounter name level first_level spike method"
            .split(' ')
            .chain(figures.split(' '))
            .map(String::from)
            .chain(resources.iter().map(|id| safe_cell(&format!("cost_of_{id}"))))
            .chain(["note".into()])
            .collect();
        let mut rows = vec![heads.clone()];
        for encounter in &self.encounters {
            for (column, fight) in encounter.fights.iter().enumerate() {
                let level = self.levels.get(column).copied();
                let mut row = vec![safe_cell(&encounter.id), safe_cell(&encounter.name)];
                row.extend(
                    [level, encounter.first_level]
                        .map(|it| it.map(|it| it.to_string()).unwrap_or_default()),
                );
                row.push(if encounter.spike.is_some() { "yes" } else { "no" }.into());
                if let Some(fight) = fight.as_deref() {
                    let Fight { win, draw, rounds, hp_cost, resource_cost, items_used, .. } = fight;
                    row.push(fight.method.to_string());
                    row.extend([win.value, win.low, win.high].map(plain));
                    row.extend(
                        [draw, rounds, hp_cost, resource_cost, items_used]
                            .map(|it| plain(it.value)),
                    );
                    row.push(fight.battles.to_string());
                    let cost = |id| fight.resources.get(id).map(|it| plain(it.value));
                    row.extend(resources.iter().map(|id| cost(id).unwrap_or_default()));
                }
                row.resize(heads.len() - 1, String::new());
                let gap = encounter.gap_at(level).map(String::from);
                let note = gap.or_else(|| not_played::sentence(&encounter.not_played));
                row.push(safe_cell(&note.unwrap_or_default()));
                rows.push(row);
            }
        }
        spreadsheet(rows)
    }
}
