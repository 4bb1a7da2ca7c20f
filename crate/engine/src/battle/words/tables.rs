//! The tables of figures.

use oddsmith_base::number::{Bounds, grouped, rounded};
use oddsmith_base::{Method, Side};
use oddsmith_battle::scenario::HP;

use super::{listed, stat_name};
use crate::battle::{Change, LineUse, Report, Simulated, SimulatedUnit};
use crate::summary::{Cell, Ink, Label, Row, Table, Wording};

const MOST_ROUND_ROWS: u32 = 8;

/// A mean with no interval of its own, to three digits.
pub(super) fn amount(value: f64) -> Cell {
    match value {
        1e7.. => Cell::mean(value, 0),
        _ => Cell::new(value, rounded(value, if value < 1.0 { 2 } else { 3 })),
    }
}

/// A difference with its sign. `scale` is 100 for points of a percentage.
fn change(Change { value, low, high }: Change, scale: f64, is_certain: bool) -> Cell {
    Cell::change(value, low.zip(high).filter(|_| !is_certain), scale, 0)
}

impl Simulated {
    fn rounds_cell(&self) -> Cell {
        let (rounds, margin) = self.tally.rounds();
        Cell::estimate(rounds, if self.is_certain { Some(0.0) } else { margin })
    }

    pub(super) fn rows(&self) -> Vec<Row> {
        let [a, b, draw] = self.tally.outcomes();
        let each = |cell: &dyn Fn(Side) -> Cell| Side::BOTH.map(cell).to_vec();
        let rows = [
            ("Wins", vec![self.cell(a), self.cell(b)]),
            ("Draws", vec![self.cell(draw)]),
            ("Anyone falls", each(&|side| self.cell(self.tally.anyone_falls(side)))),
            ("Units that fall", each(&|side| amount(self.side(side).falls))),
            ("Rounds", vec![self.rounds_cell()]),
        ];
        rows.into_iter().map(|(label, cells)| Row::new(label, self.method(), cells)).collect()
    }

    fn spending(unit: &SimulatedUnit) -> Cell {
        let spent: Vec<_> = unit.spent.iter().collect();
        let text = listed(
            spent.iter().map(|(id, spent)| format!("{} {}", amount(**spent).text, stat_name(id))),
        );
        match spent.as_slice() {
            [] => Cell::dash(),
            [(_, only)] => Cell::new(**only, text),
            _ => Cell { text, ..Cell::dash() },
        }
    }

    fn unit_table(&self) -> Table {
        let can_revive = self.scenario.actions.iter().any(|action| action.revive.is_some());
        let row = |(at, (_, unit)): (usize, (&str, &SimulatedUnit))| {
            let own = &self.tally.units[at];
            let [mut falls, mut down] =
                [own.falls, own.down].map(|count| self.cell(self.tally.share(count)));
            let fighter = &self.scenario.fighters[at];
            if fighter.starts_with(HP) == 0.0 && !fighter.is_reserve && !can_revive {
                falls = Cell::share(self.tally.share(own.falls), Bounds::Impossible);
                down = Cell::share(self.tally.share(own.down), Bounds::Certain);
            }
            let amounts =
                [unit.hp_left, unit.damage_dealt, unit.damage_taken, unit.healing].map(amount);
            let cells = [falls, down].into_iter().chain(amounts).chain([Simulated::spending(unit)]);
            (Label::new(unit.name.clone(), Ink::Side(unit.side)), cells.collect())
        };
        Table::new(
            "Unit",
            self.method(),
            ["Falls", "Ends down", "HP left", "Dealt", "Taken", "Healed", "Spent"]
                .map(String::from)
                .to_vec(),
            self.units.iter().enumerate().map(row).collect(),
            false,
        )
    }

    fn round_table(&self) -> Table {
        let round_of = |share| self.tally.quantile(share);
        let (first, last, longest) = (round_of(0.01), round_of(0.99), round_of(1.0));
        let step = (last - first + 1).div_ceil(MOST_ROUND_ROWS - 1);
        let mut ends: Vec<u32> = (first + step - 1..last).step_by(step as usize).collect();
        ends.push(longest);
        let mut from = round_of(0.0);
        let row = |to: u32| {
            let rounds = std::mem::replace(&mut from, to + 1)..=to;
            let mut cells = vec![self.cell(self.tally.ended(&|end| rounds.contains(&end.round)))];
            let won = |side| {
                self.tally.ended(&|end| end.round <= to && end.ending.winner() == Some(side))
            };
            cells.extend(Side::BOTH.map(|side| self.cell(won(side))));
            let [start, end] = [*rounds.start(), to].map(|round| grouped(round.into()));
            (
                Label::new(if start == end { end } else { format!("{start}–{end}") }, Ink::Text),
                cells,
            )
        };
        let heads = vec![
            "Ends then".into(),
            format!("{} has won", self.a.name),
            format!("{} has won", self.b.name),
        ];
        Table::new("Round", self.method(), heads, ends.into_iter().map(row).collect(), false)
    }

    fn line_label(&self, LineUse { line: (unit, at), .. }: &LineUse) -> Label {
        let (scenario, kind) = (&self.scenario, &self.scenario.units[*unit]);
        let uses = kind.lines().nth(*at).into_iter().flat_map(|line| &line.uses);
        let actions: Vec<&str> =
            uses.map(|choice| scenario.actions[choice.0].title.name.as_str()).collect();
        let trigger = at.checked_sub(kind.tactics.len()).map(|trigger| &kind.triggers[trigger]);
        let which =
            trigger.map_or_else(|| format!("line {}", at + 1), super::events::event_in_words);
        let actions = match trigger.filter(|_| actions.is_empty()) {
            Some(trigger) => vec![super::events::change_in_words(trigger)],
            None => actions,
        };
        Label::new(format!("{}, {which}: {}", kind.title.name, actions.join(" or ")), Ink::Text)
    }

    fn use_tables(&self) -> [Table; 2] {
        let lines = self.tactics.iter().chain(&self.triggers);
        let mut lines: Vec<_> =
            lines.map(|line| (self.line_label(line), vec![amount(line.uses)])).collect();
        for (_, unit) in self.units.iter().filter(|(_, unit)| unit.waits > 0.0) {
            lines.push((
                Label::new(format!("{} waits: no line applies", unit.name), Ink::Text),
                vec![amount(unit.waits)],
            ));
        }
        let actions = self.scenario.actions.iter().filter_map(|action| {
            let uses = self.actions.get(&action.title.id)?;
            Some((Label::new(action.title.name.clone(), Ink::Text), vec![amount(*uses)]))
        });
        [("Tactic or trigger", lines), ("Action", actions.collect())].map(|(title, rows)| {
            Table::new(title, self.method(), vec!["Uses a battle".into()], rows, false)
        })
    }
}

impl Wording<'_, Report> {
    /// Compares the variants, with the base in the first row. `None` without variants.
    pub fn variant_table(&self) -> Option<Table> {
        let base = self.simulated.as_ref().filter(|_| !self.variants.is_empty())?;
        let row = |name: &str, run: &Simulated, difference| {
            let [wins, _, draws] = run.tally.outcomes().map(|share| run.cell(share));
            let cells = vec![
                wins,
                difference,
                run.cell(run.tally.anyone_falls(Side::A)),
                run.rounds_cell(),
                draws,
            ];
            (Label::new(name, Ink::Text), cells)
        };
        let mut rows = vec![row("Base", base, Cell::dash())];
        rows.extend(self.variants.iter().map(|variant| {
            let is_certain = base.is_certain && variant.simulated.is_certain;
            row(
                &variant.name,
                &variant.simulated,
                change(variant.difference.a_win, 100.0, is_certain),
            )
        }));
        let name = &base.a.name;
        let mut heads = vec![
            format!("{name} wins"),
            "Points from base".into(),
            format!("Any of {name} falls"),
            "Rounds".into(),
            "Draws".into(),
        ];
        if base.draw == 0.0 && self.variants.iter().all(|variant| variant.simulated.draw == 0.0) {
            heads.pop();
            rows.iter_mut().for_each(|row| row.1.truncate(heads.len()));
        }
        Some(Table::new("Variant", Method::Simulated, heads, rows, true))
    }

    pub(super) fn tables(&self) -> Vec<Table> {
        let Some(run) = &self.simulated else { return Vec::new() };
        let tables = [run.unit_table(), run.round_table()].into_iter().chain(run.use_tables());
        tables.chain(self.variant_table()).filter(|table| !table.rows.is_empty()).collect()
    }
}
