//! The tables of a journey's figures.

use oddsmith_base::number::Bounds;
use oddsmith_base::stats::Share;
use oddsmith_base::{Method, Side};
use oddsmith_battle::journey::EncounterTally;

use crate::battle::fates;
use crate::battle::journey::{Amount, Party, Report, Simulated};
use crate::battle::words::{amount, change, line_label};
use crate::summary::{Cell, Ink, Label, Row, Table, Wording};

/// A journey of more fights shows evenly spaced ones.
pub(super) const MOST_FIGHT_ROWS: usize = 60;

/// The mean, with the 10th and the 90th percentile.
fn spread(&Amount { mean, p10, p90, .. }: &Amount) -> Cell {
    let margin = match [mean, p10, p90].map(|it| amount(it).text) {
        [mean, low, high] if mean == low && low == high => String::new(),
        [_, low, high] if low == high => format!("(mostly {low})"),
        [_, low, high] => format!("({low}–{high})"),
    };
    Cell { margin, ..amount(mean) }
}

fn plain(text: String) -> Label {
    Label::new(text, Ink::Text)
}

impl Simulated {
    pub(super) fn rows(&self) -> Vec<Row> {
        let whole = &self.tally.whole;
        let ([through, lost, drawn], (rounds, margin)) = (whole.outcomes(), whole.rounds());
        let (falls, dies) = (whole.anyone_falls(Side::A), whole.anyone_dies(Side::A));
        let has_deaths = falls != dies || fates::can_survive_a_fall(&self.camp);
        let rows = [
            Some(("Gets through", self.cell(through))),
            Some(("Loses a fight", self.cell(lost))),
            (self.drawn > 0.0).then(|| ("Draws a fight", self.cell(drawn))),
            (self.fled > 0.0).then(|| ("Flees", self.cell(whole.flights()[0]))),
            Some(("Anyone falls", self.cell(falls))),
            has_deaths.then(|| ("Anyone ends dead", self.cell(dies))),
            Some(("Fights", amount(whole.mean(self.battles as f64)))),
            Some((
                "Rounds",
                Cell::estimate(rounds, if self.is_certain { Some(0.0) } else { margin }),
            )),
        ];
        rows.into_iter()
            .flatten()
            .map(|(label, cell)| Row::new(label, self.method(), vec![cell]))
            .collect()
    }

    /// The share of journeys that get through each step. Before the first fight that is certain.
    pub(super) fn through_cells(&self) -> impl Iterator<Item = Cell> {
        let first_fight = self.camp.journey.iter().take_while(|step| !step.has_a_fight()).count();
        self.tally.through().enumerate().map(move |(step, count)| match step < first_fight {
            true => Cell::share(self.share(count), Bounds::Certain),
            false => self.cell(self.share(count)),
        })
    }

    fn step_table(&self) -> Table {
        type Column = (&'static str, bool, fn(&EncounterTally) -> u64);
        let columns: [Column; 3] = [
            ("Lost here", true, |it| it.lost),
            ("Drawn here", self.drawn > 0.0, |it| it.drawn),
            ("Fled here", self.fled > 0.0, |it| it.fled),
        ];
        let columns = || columns.iter().filter(|column| column.1);
        let row = |(step, through): (usize, Cell)| {
            let total = self.tally.steps[step].total();
            let ends = columns().map(|column| match self.camp.journey[step].has_a_fight() {
                true => self.cell(self.share(column.2(&total))),
                false => Cell::dash(),
            });
            (plain(self.step_label(step)), [through].into_iter().chain(ends).collect())
        };
        let heads = ["Gets through"].into_iter().chain(columns().map(|column| column.0));
        let rows = self.through_cells().enumerate().map(row).collect::<Vec<_>>();
        let is_short = rows.len() <= 12;
        Table::new("Step", self.method(), heads.map(String::from).collect(), rows, is_short)
    }

    /// Each fight that any journey came to, with its label, and then the end.
    pub(super) fn points(&self) -> Vec<(String, &Party)> {
        let mut points = Vec::new();
        for (at, step) in self.steps.iter().enumerate() {
            let label = |repeat: usize| match self.camp.journey[at].repeats[1] {
                1 => self.step_label(at),
                _ => format!("{}, fight {}", self.step_label(at), repeat + 1),
            };
            points.extend(
                step.before.iter().enumerate().map(|(repeat, party)| (label(repeat), party)),
            );
        }
        points.extend(self.at_end.iter().map(|party| ("At the end".into(), party)));
        points
    }

    fn supply_table(&self) -> Table {
        let points = self.points();
        let (stride, last) =
            (points.len().div_ceil(MOST_FIGHT_ROWS), points.len().saturating_sub(1));
        let row = |(_, (label, party)): (usize, (String, &Party))| {
            let standing = party.units.iter().map(|unit| 1.0 - unit.1.down).sum();
            (plain(label), party.amounts().map(spread).chain([amount(standing)]).collect())
        };
        let shown = points.into_iter().enumerate().filter(|it| it.0 % stride == 0 || it.0 == last);
        let heads = self.supply_names().into_iter().chain(["Standing".into()]).collect();
        Table::new("Before", self.method(), heads, shown.map(row).collect(), false)
    }

    /// For a spreadsheet, which has no room for a spread beside a mean. These have every fight.
    pub(super) fn percentile_tables(&self) -> [Table; 4] {
        type Figure = fn(&Amount) -> f64;
        let figures: [(&str, Figure); 4] = [
            ("Before", |it| it.mean),
            ("Before, 10th percentile", |it| it.p10),
            ("Before, median", |it| it.median),
            ("Before, 90th percentile", |it| it.p90),
        ];
        figures.map(|(title, figure)| {
            let row = |(label, party): (String, &Party)| {
                (plain(label), party.amounts().map(figure).map(amount).collect())
            };
            let rows = self.points().into_iter().map(row).collect();
            Table::new(title, self.method(), self.supply_names(), rows, false)
        })
    }

    fn encounter_table(&self) -> Table {
        let mut totals = vec![EncounterTally::default(); self.catalog.encounters.len()];
        for (step, counted) in self.camp.journey.iter().zip(&self.tally.steps) {
            step.encounters
                .iter()
                .zip(&counted.encounters)
                .for_each(|(it, own)| totals[it.0] += *own);
        }
        let has_flights = totals.iter().any(|own| own.flights > 0);
        let met = self.catalog.encounters.iter().zip(totals).filter(|it| it.1.battles > 0);
        let rows = met.map(|(title, own)| {
            let mut cells = vec![
                amount(self.tally.whole.mean(own.battles as f64)),
                self.cell(Share { count: own.ended(), total: own.battles }),
                amount(own.rounds as f64 / own.battles as f64),
            ];
            cells.extend(
                has_flights.then(|| self.cell(Share { count: own.flights, total: own.battles })),
            );
            (Label::new(&title.name, Ink::Side(Side::B)), cells)
        });
        let heads = ["Fights a journey", "Of those, end it", "Rounds"]
            .into_iter()
            .chain(has_flights.then_some("Fled from"));
        Table::new(
            "Encounter",
            self.method(),
            heads.map(String::from).collect(),
            rows.collect(),
            false,
        )
    }

    fn line_table(&self) -> Table {
        let row = |(&(fighter, line), &uses): (&(usize, usize), &u64)| {
            let label = line_label(&self.camp, (self.camp.fighters[fighter].unit, line));
            (label, vec![amount(self.tally.whole.mean(uses as f64))])
        };
        let (heads, rows) = (vec!["Uses a journey".into()], self.tally.lines.iter().map(row));
        Table::new("Tactic or trigger", self.method(), heads, rows.collect(), false)
    }

    pub(super) fn tables(&self) -> Vec<Table> {
        let tables =
            [self.step_table(), self.supply_table(), self.encounter_table(), self.line_table()];
        tables.into_iter().filter(|table| !table.rows.is_empty()).collect()
    }
}

impl Wording<'_, Report> {
    /// Compares the variants, with the base in the first row. `None` without variants.
    pub fn variant_table(&self) -> Option<Table> {
        let base = self.simulated.as_ref().filter(|_| !self.variants.is_empty())?;
        let row = |name: &str, run: &Simulated, difference| {
            let whole = &run.tally.whole;
            let [through, dies] =
                [whole.outcomes()[0], whole.anyone_dies(Side::A)].map(|it| run.cell(it));
            (
                plain(name.into()),
                vec![through, difference, dies, amount(whole.mean(run.battles as f64))],
            )
        };
        let variants = self.variants.iter().map(|variant| {
            let is_certain = base.is_certain && variant.simulated.is_certain;
            row(
                &variant.name,
                &variant.simulated,
                change(variant.difference.a_win, 100.0, is_certain),
            )
        });
        let rows = [row("Base", base, Cell::dash())].into_iter().chain(variants).collect();
        let heads =
            ["Gets through", "Points from base", "Anyone ends dead", "Fights"].map(String::from);
        Some(Table::new("Variant", Method::Simulated, heads.into(), rows, true))
    }
}
