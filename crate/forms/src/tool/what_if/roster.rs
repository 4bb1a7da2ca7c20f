//! The What if panel's roster.

use std::collections::BTreeSet;

use oddsmith_base::number::Convention;
use oddsmith_engine::balance::Fight;
use oddsmith_engine::balance::roster::{
    FighterReader, Report, Standing, example_for, is_an_example,
};
use oddsmith_engine::sheet::cells;
use oddsmith_engine::summary::{Cell, InWords, Row};

use crate::part::{Role, TablePrompt};
use crate::tool::layout::{notes, table_of};
use crate::tool::what_if::{Exhibit, exhibit};
use crate::tool::{Edit, Part, State};

static PROMPT: TablePrompt = TablePrompt {
    title: "A roster from a spreadsheet",
    about: "Give each fighter a row, with its name and its stats. They take the place of the roster.",
    example: "Name, Attack, Defense, Speed, HP\nWarrior, 80, 20, 50, 120\nArcher, 70, 15, 80, 90",
};

pub(super) fn reader(state: &State) -> FighterReader {
    let classic = || FighterReader::new(&Default::default());
    state.fight.as_ref().map_or_else(classic, |fight| FighterReader::of_fight(&fight.0))
}

/// A table that is still an example changes with the duel's game.
pub(super) fn suit_example(state: &mut State) {
    let table = state.typed.get("roster").to_owned();
    if let Some((Fight::Duel(duel), _)) = &state.fight
        && is_an_example(&table)
    {
        state.typed.set("roster", &example_for(duel));
        state.set_aside.push(("roster".into(), table));
    }
}

/// An edited table is read with the user's decimal mark, unless it still has a number such as `25.000` from `before`. That
/// may have been typed by someone with another mark.
pub(super) fn note_decimal_mark(state: &mut State, before: &str) {
    fn ambiguous(table: &str) -> BTreeSet<&str> {
        let numbers = table.split(|c: char| !c.is_ascii_digit() && !".,".contains(c));
        numbers.filter(|it| cells::is_ambiguous(it)).collect()
    }
    if ambiguous(before).is_disjoint(&ambiguous(state.typed.get("roster"))) {
        let is_a_comma = state.convention == Convention::Comma;
        state.typed.set("roster.decimal", if is_a_comma { "," } else { "" });
    }
}

pub(in crate::tool) fn fields(state: &State, is_a_duel: bool) -> Vec<Part> {
    let sources =
        [("yes", "This fight’s units, one against one"), ("no", "A spreadsheet, in duels")]
            .map(|(word, label)| (word.into(), label.into()));
    let source = group!("fields", state.options("units", "Fighters", sources).styled("broad"));
    let table = state.words_field("roster", "The fighters, one to a line");
    let table = table.hinted("A name and the stats, for up to 500 fighters.");
    let has_sheet = is_a_duel || !state.says_yes("units");
    let sheet = has_sheet.then(|| {
        [table.with_role(Role::Area), group!("actions", exhibit(Exhibit::Import(&PROMPT)))]
    });
    parts![(!is_a_duel).then_some(source), sheet.into_iter().flatten()]
}

/// A small roster's grid of figures, each of which opens its fight.
fn grid(report: &Report) -> Option<Part> {
    let table = report.words().grid()?;
    let row = |(own, Row { label: name, cells, .. }): (&Standing, &Row)| {
        let cell = |(other, cell): (&Standing, &Cell)| {
            let lead = report.win[own.index][other.index]
                .zip(report.win[other.index][own.index])
                .map_or(0.0, |(wins, loses)| wins - loses);
            let class = match lead {
                0.5.. => "pairing a deep",
                0.1.. => "pairing a",
                ..-0.5 => "pairing b deep",
                ..-0.1 => "pairing b",
                _ => "pairing",
            };
            let button =
                Part::button(class, &cell.text, Edit::OpenPairing([own.index, other.index]));
            if own.index == other.index {
                Part::plain("–")
            } else {
                Part { text: cell.margin.clone(), ..button }
            }
        };
        parts![Part::plain(&name.text), report.ranking.iter().zip(cells).map(cell)]
    };
    let heads = table.heads.iter().map(|head| Part::plain(&head.text));
    let (heads, rows) =
        (parts![Part::plain(&table.title), heads], report.ranking.iter().zip(&table.rows));
    Some(table_of("part-table pairings", "Every pairing", heads, rows.map(row).collect()))
}

pub(in crate::tool) fn results(state: &State, report: &Report) -> Vec<Part> {
    let summary = state.summary();
    let words = parts![state.verdict(&summary), notes(&summary), state.warnings()];
    let pair = state.chosen_spot().and_then(|(column, row)| report.words().pair_at(column, row));
    let open =
        Part::button("small", "Open this fight", pair.map(Edit::OpenPairing).unwrap_or_default());
    let pairings = grid(report).or_else(|| Some(state.live_chart(report.words().chart()?, open)));
    parts![words, pairings, state.table(&summary.tables[0])]
}
