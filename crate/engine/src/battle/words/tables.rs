//! The tables of figures.

use oddsmith_base::number::{Bounds, exact_percent, grouped, rounded};
use oddsmith_base::stats::Share;
use oddsmith_base::{Method, Side};
use oddsmith_battle::exact::Outcome;
use oddsmith_battle::scenario::{Fighter, HP, Scenario};

use super::{listed, stat_name};
use crate::battle::{Change, Report, Simulated, SimulatedUnit, fates};
use crate::summary::{Cell, Ink, Label, Row, Table, Wording};

/// The titles of two tables.
pub(super) const USES_OF_LINES: &str = "Tactic or trigger";
pub(super) const USES_OF_ACTIONS: &str = "Action";
const MOST_ROUND_ROWS: u32 = 8;

/// A mean with no interval of its own, to three digits.
pub(in crate::battle) fn amount(value: f64) -> Cell {
    match value {
        1e7.. => Cell::mean(value, 0),
        _ => Cell::new(value, rounded(value, if value < 1.0 { 2 } else { 3 })),
    }
}

/// A difference with its sign. `scale` is 100 for points of a percentage.
pub(in crate::battle) fn change(
    Change { value, low, high }: Change,
    scale: f64,
    is_certain: bool,
) -> Cell {
    Cell::change(value, low.zip(high).filter(|_| !is_certain), scale, 0)
}

/// `at` is the line's index among the unit's tactics and triggers.
pub(in crate::battle) fn line_label(scenario: &Scenario, (unit, at): (usize, usize)) -> Label {
    let kind = &scenario.units[unit];
    let uses = kind.lines().nth(at).into_iter().flat_map(|line| &line.uses);
    let actions: Vec<&str> =
        uses.map(|choice| scenario.actions[choice.0].title.name.as_str()).collect();
    let trigger = at.checked_sub(kind.tactics.len()).map(|trigger| &kind.triggers[trigger]);
    let which = trigger.map_or_else(|| format!("line {}", at + 1), super::events::event_in_words);
    let actions = match trigger.filter(|_| actions.is_empty()) {
        Some(trigger) => vec![super::events::change_in_words(trigger)],
        None => actions,
    };
    Label::new(format!("{}, {which}: {}", kind.title.name, actions.join(" or ")), Ink::Text)
}

impl Simulated {
    fn rounds_cell(&self) -> Cell {
        let (rounds, margin) = self.tally.rounds();
        Cell::estimate(rounds, if self.is_certain { Some(0.0) } else { margin })
    }

    pub(super) fn rows(&self) -> Vec<Row> {
        let [a, b, draw] = self.tally.outcomes();
        let each = |cell: &dyn Fn(Side) -> Cell| Side::BOTH.map(cell).to_vec();
        let flees = |side| self.flight_cell(side, *side.of(&self.tally.flights()));
        let dies = |side| self.cell(self.tally.anyone_dies(side));
        let rows = [
            Some(("Wins", vec![self.cell(a), self.cell(b)])),
            self.can_be_fled().then(|| ("Flees", each(&flees))),
            Some(("Draws", vec![self.cell(draw)])),
            Some(("Anyone falls", each(&|side| self.cell(self.tally.anyone_falls(side))))),
            fates::can_survive_a_fall(&self.scenario).then(|| ("Anyone dies", each(&dies))),
            Some(("Units that fall", each(&|side| amount(self.side(side).falls)))),
            Some(("Rounds", vec![self.rounds_cell()])),
        ];
        let rows = rows.into_iter().flatten();
        let mut rows: Vec<_> =
            rows.map(|(label, cells)| Row::new(label, self.method(), cells)).collect();
        for exact in self.exact_rows() {
            let at = rows.iter().position(|row| row.label == exact.label);
            at.inspect(|&at| rows.insert(at, exact));
        }
        rows
    }

    /// While the odds are being solved their cells are dashes, so that the table keeps its shape.
    fn exact_rows(&self) -> Vec<Row> {
        if self.is_certain || matches!(self.solving, Some(Err(_))) {
            return Vec::new();
        }
        let cell = |&outcome: &Outcome| {
            self.odds().map_or_else(Cell::dash, |odds| {
                Cell::new(
                    odds.chance(outcome),
                    exact_percent(odds.chance(outcome), odds.bounds(outcome)),
                )
            })
        };
        let [wins, flights] = [Outcome::Wins, Outcome::Flees].map(|of| Side::BOTH.map(of));
        [("Wins", &wins[..]), ("Flees", &flights), ("Draws", &[Outcome::Draw])]
            .map(|(label, outcomes)| {
                Row::new(label, Method::Exact, outcomes.iter().map(cell).collect())
            })
            .into()
    }

    fn flight_cell(&self, side: Side, share: Share) -> Cell {
        if self.can_flee(side) { self.cell(share) } else { Cell::share(share, Bounds::Impossible) }
    }

    fn spending(&self, fighter: &Fighter, unit: &SimulatedUnit) -> Cell {
        let has_any = |id: &str| {
            let stat = self.scenario.stats.iter().position(|stat| stat.id == id);
            stat.is_some_and(|stat| fighter.full(stat) > 0.0)
        };
        let spent: Vec<_> = unit.spent.iter().filter(|it| has_any(it.0)).collect();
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
        let (can_revive, may_flee) =
            (fates::can_revive(&self.scenario), fates::may_flee(&self.scenario));
        let has_dying = self.scenario.fighters.iter().any(|fighter| fighter.dying.is_some());
        let row = |(at, (_, unit)): (usize, (&str, &SimulatedUnit))| {
            let (fighter, own) = (&self.scenario.fighters[at], &self.tally.units[at]);
            let cell = |count| self.cell(self.tally.share(count));
            let mut cells = vec![cell(own.falls), cell(own.down)];
            let stays_down = !can_revive && fighter.dying.is_none();
            if fighter.starts_with(HP) == 0.0 && !fighter.is_reserve && stays_down {
                cells[0] = Cell::share(self.tally.share(own.falls), Bounds::Impossible);
                cells[1] = Cell::share(self.tally.share(own.down), Bounds::Certain);
            }
            if has_dying {
                cells.push(if fighter.dying.is_some() { cell(own.dies) } else { cells[1].clone() });
            }
            if may_flee != 0 {
                cells.push(if may_flee >> at & 1 == 1 { cell(own.flees) } else { Cell::dash() });
            }
            cells.extend(
                [unit.hp_left, unit.damage_dealt, unit.damage_taken, unit.healing].map(amount),
            );
            cells.push(self.spending(fighter, unit));
            (Label::new(unit.name.clone(), Ink::Side(unit.side)), cells)
        };
        let mut heads = vec!["Falls", "Ends down"];
        heads.extend(has_dying.then_some("Dies"));
        heads.extend((may_flee != 0).then_some("Flees"));
        heads.extend(["HP left", "Dealt", "Taken", "Healed", "Spent"]);
        Table::new(
            "Unit",
            self.method(),
            heads.into_iter().map(String::from).collect(),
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
        let fleeing: Vec<_> = Side::BOTH.into_iter().filter(|&side| self.can_flee(side)).collect();
        let row = |to: u32| {
            let rounds = std::mem::replace(&mut from, to + 1)..=to;
            let mut cells = vec![self.cell(self.tally.ended(&|end| rounds.contains(&end.round)))];
            let won = |side| {
                self.tally.ended(&|end| end.round <= to && end.ending.winner() == Some(side))
            };
            cells.extend(Side::BOTH.map(|side| self.cell(won(side))));
            let fled = |side| self.tally.ended(&|end| end.round <= to && end.fled() == Some(side));
            cells.extend(fleeing.iter().map(|&side| self.cell(fled(side))));
            let [start, end] = [*rounds.start(), to].map(|round| grouped(round.into()));
            (
                Label::new(if start == end { end } else { format!("{start}–{end}") }, Ink::Text),
                cells,
            )
        };
        let mut heads = vec![
            "Ends then".into(),
            format!("{} has won", self.a.name),
            format!("{} has won", self.b.name),
        ];
        heads.extend(fleeing.iter().map(|&side| format!("{} has fled", self.side(side).name)));
        Table::new("Round", self.method(), heads, ends.into_iter().map(row).collect(), false)
    }

    fn use_tables(&self) -> [Table; 2] {
        let lines = self.tactics.iter().chain(&self.triggers);
        let mut lines: Vec<_> = lines
            .map(|line| (line_label(&self.scenario, line.line), vec![amount(line.uses)]))
            .collect();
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
        [(USES_OF_LINES, lines), (USES_OF_ACTIONS, actions.collect())].map(|(title, rows)| {
            Table::new(title, self.method(), vec!["Uses a battle".into()], rows, false)
        })
    }
}

impl Wording<'_, Report> {
    /// Compares the variants, with the base in the first row. `None` without variants.
    pub fn variant_table(&self) -> Option<Table> {
        let base = self.simulated.as_ref().filter(|_| !self.variants.is_empty())?;
        let runs = || [base].into_iter().chain(self.variants.iter().map(|it| &it.simulated));
        let has_deaths = runs().any(|run| fates::can_survive_a_fall(&run.scenario));
        let has_draws = runs().any(|run| run.draw > 0.0);
        let fleeing: Vec<_> =
            Side::BOTH.into_iter().filter(|&side| runs().any(|run| run.can_flee(side))).collect();
        let row = |name: &str, run: &Simulated, difference| {
            let [wins, _, draws] = run.tally.outcomes().map(|share| run.cell(share));
            let mut cells = vec![wins, difference, run.cell(run.tally.anyone_falls(Side::A))];
            cells.extend(has_deaths.then(|| run.cell(run.tally.anyone_dies(Side::A))));
            cells.push(run.rounds_cell());
            let flights = run.tally.flights();
            cells.extend(fleeing.iter().map(|&side| run.flight_cell(side, *side.of(&flights))));
            cells.extend(has_draws.then_some(draws));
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
        let mut heads =
            vec![format!("{name} wins"), "Points from base".into(), format!("Any of {name} falls")];
        heads.extend(has_deaths.then(|| format!("Any of {name} dies")));
        heads.push("Rounds".into());
        heads.extend(fleeing.iter().map(|&side| format!("{} flees", base.side(side).name)));
        heads.extend(has_draws.then(|| "Draws".into()));
        Some(Table::new("Variant", Method::Simulated, heads, rows, true))
    }

    pub(super) fn tables(&self) -> Vec<Table> {
        let Some(run) = &self.simulated else { return Vec::new() };
        let tables = [run.unit_table(), run.round_table()].into_iter().chain(run.use_tables());
        tables.chain(self.variant_table()).filter(|table| !table.rows.is_empty()).collect()
    }
}
