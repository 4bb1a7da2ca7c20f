//! The table of figures.

use oddsmith_base::number::{Bounds, exact_percent};
use oddsmith_base::{Method, Side};

use crate::duel::Report;
use crate::summary::{Cell, Row, Wording};

impl Wording<'_, Report> {
    pub(super) fn rows(&self) -> Vec<Row> {
        let bounds = self.matchup.bounds();
        let exact = self.exact.as_ref().map(|exact| [exact.a.win, exact.b.win, exact.draw]);
        let counted = self.simulated.as_ref().map(|run| run.count.shares());
        let mut rows = Vec::new();
        let mut add = |label: &str, method, cells| rows.push(Row::new(label, method, cells));

        // A row whose figures are pending shows dashes, so that the table keeps its shape.
        let solvable = exact.is_some() || self.is_solvable();
        let draws_are_negligible =
            exact.is_some_and(|odds| odds[2] < 1e-6) && counted.is_none_or(|all| all[2].count == 0);
        for (label, outcomes) in [("Wins", 0..2), ("Draws", 2..3)] {
            if solvable {
                let cell =
                    |i: usize| exact.map_or_else(Cell::dash, |odds| chance(odds[i], bounds[i]));
                add(label, Method::Exact, outcomes.clone().map(cell).collect());
            }
            let cell =
                |i: usize| counted.map_or_else(Cell::dash, |all| Cell::share(all[i], bounds[i]));
            if !self.is_settled() && (label == "Wins" || !draws_are_negligible) {
                add(label, Method::Simulated, outcomes.map(cell).collect());
            }
        }

        let each = |cell: &dyn Fn(Side) -> Option<Cell>| {
            Side::BOTH.map(|side| cell(side).unwrap_or_else(Cell::dash)).to_vec()
        };
        let hit_chance = |side| {
            let hit = self.matchup.strike(side).hit;
            Some(chance(hit.yes, hit.bounds()))
        };
        add("Hit chance", Method::Exact, each(&hit_chance));
        let damage = |side| Some(Cell::mean(self.matchup.strike(side).damage_per_hit()?, 1));
        add("Damage per hit", Method::Exact, each(&damage));
        if solvable {
            let turns = |side| Some(Cell::mean(self.exact.as_ref()?.side(side).turns_to_win?, 2));
            add("Turns to win", Method::Exact, each(&turns));
        } else {
            let turns = |side| {
                let side = self.simulated.as_ref()?.side(side);
                Some(Cell::estimate(side.turns_to_win?, side.turns_margin))
            };
            add("Turns to win", Method::Simulated, each(&turns));
        }
        rows
    }
}

fn chance(chance: f64, bounds: Bounds) -> Cell {
    Cell::new(chance, exact_percent(chance, bounds))
}
