//! The table of figures.

use oddsmith_base::number::{Bounds, exact_percent, fixed, in_words};
use oddsmith_base::{Method, Side};
use oddsmith_duel::strike::{Damage, Strike};

use super::hits::range_in_words;
use crate::duel::Report;
use crate::summary::{Cell, Row, Wording};

/// A row with a cell for each side, which is a dash where `cell` gives none.
fn row(label: &str, method: Method, cell: &dyn Fn(Side) -> Option<Cell>) -> Row {
    Row::new(label, method, Side::BOTH.map(|side| cell(side).unwrap_or_else(Cell::dash)).to_vec())
}

fn chance(chance: f64, bounds: Bounds) -> Cell {
    Cell::new(chance, exact_percent(chance, bounds))
}

impl Wording<'_, Report> {
    /// A row whose figures are pending shows dashes, so that the table keeps its shape.
    pub(super) fn rows(&self) -> Vec<Row> {
        let solvable = self.exact.is_some() || self.is_solvable();
        let turns = |side| match (&self.exact, &self.simulated) {
            (Some(exact), _) => Some(Cell::mean(exact.side(side).turns_to_win?, 2)),
            (None, Some(run)) if !solvable => {
                Some(Cell::estimate(run.side(side).turns_to_win?, run.side(side).turns_margin))
            }
            _ => None,
        };
        let mut rows = self.outcome_rows(solvable);
        rows.push(self.hit_chance_row());
        rows.extend(self.damage_rows());
        let has_long_turns =
            Side::BOTH.into_iter().any(|side| self.matchup.order.attacks_a_turn(side) > 1);
        rows.push(row(
            if has_long_turns { "Strikes to win" } else { "Turns to win" },
            if solvable { Method::Exact } else { Method::Simulated },
            &turns,
        ));
        rows
    }

    /// Whether a draw is more than the far tail of the round limit.
    fn draws_matter(&self) -> bool {
        let run = self.simulated.as_ref();
        let has_drawn = run.is_some_and(|run| run.draw > 0.0);
        match &self.exact {
            Some(exact) => has_drawn || exact.draw >= 1e-6,
            None => {
                let longest = run.map_or(0, |run| run.a.won_by_round.len() as u32);
                has_drawn
                    || (2 * longest >= self.rules.round_limit
                        && self.matchup.bounds()[2] != Bounds::Impossible)
            }
        }
    }

    fn outcome_rows(&self, solvable: bool) -> Vec<Row> {
        let (bounds, mut rows) = (self.matchup.bounds(), Vec::new());
        let exact = self.exact.as_ref().map(|exact| [exact.a.win, exact.b.win, exact.draw]);
        let counted = self.simulated.as_ref().map(|run| run.count.shares());
        let draws = self.draws_matter().then_some(("Draws", 2..3));
        for (label, outcomes) in [("Wins", 0..2)].into_iter().chain(draws) {
            if solvable {
                let cell =
                    |i: usize| exact.map_or_else(Cell::dash, |odds| chance(odds[i], bounds[i]));
                rows.push(Row::new(label, Method::Exact, outcomes.clone().map(cell).collect()));
            }
            if !self.is_settled() {
                let cell = |i: usize| {
                    counted.map_or_else(Cell::dash, |all| Cell::share(all[i], bounds[i]))
                };
                rows.push(Row::new(label, Method::Simulated, outcomes.map(cell).collect()));
            }
        }
        rows
    }

    fn hit_chance_row(&self) -> Row {
        let is_known = self.matchup.strikes.iter().all(|strike| strike.hit.is_ok());
        let cell = |side| match self.matchup.strike(side).hit {
            Ok(hit) => Some(chance(hit.yes, hit.bounds())),
            Err(_) => {
                let hits = self.simulated.as_ref()?.side(side).hits;
                (hits.total > 0).then(|| Cell::share(hits, Bounds::Uncertain))
            }
        };
        row("Hit chance", if is_known { Method::Exact } else { Method::Simulated }, &cell)
    }

    fn damage_rows(&self) -> Vec<Row> {
        let strike = |side| Some(self.matchup.strike(side)).filter(|it: &&Strike| it.can_hit());
        let known = |side| strike(side)?.damage.as_ref().ok();
        let is_known = self.matchup.strikes.iter().all(|strike| strike.damage.is_ok());
        let method = if is_known { Method::Exact } else { Method::Simulated };
        let counted = |side| Some(self.simulated.as_ref()?.side(side));
        let mean = |side| match is_known {
            true => Some(Cell::mean(strike(side)?.damage_per_hit()?, 1)),
            false => counted(side)?
                .damage_per_hit
                .map(|mean| Cell::new(mean, format!("about {}", range_in_words([mean; 2], 2)))),
        };
        let usual = |side| match is_known {
            true => known(side).and_then(|it: &Damage| it.plain.or(it.critical)),
            false => counted(side)?.damage_range,
        };
        let amounts = |ends: Option<[f64; 2]>| {
            Some(Cell::words(match ends?.map(in_words) {
                _ if ends?[1] < 1e7 => range_in_words(ends?, 4),
                [low, high] if low == high => format!("about {low}"),
                [low, high] => format!("{low} to {high}"),
            }))
        };
        let share = |side| {
            let shares = usual(side)?.map(|end| 100.0 * end / self.matchup.strike(side).foe_hp);
            Some(Cell::words(match shares.map(|share| fixed(share, 1)) {
                _ if shares[0] >= 1e4 => "over 10,000%".into(),
                // One decimal would hide that a hit does some harm, or that it falls just short.
                _ if shares.iter().any(|it| (f64::MIN_POSITIVE..1.0).contains(it)) => {
                    range_in_words(shares, 2) + "%"
                }
                _ if shares.iter().any(|it| (99.9..100.0).contains(it)) => {
                    range_in_words(shares, 8) + "%"
                }
                [low, high] if low == high => low + "%",
                [low, high] => format!("{low}–{high}%"),
            }))
        };
        let mut rows = vec![
            row("Damage per hit", method, &mean),
            row("Damage range", method, &|side| amounts(usual(side))),
            row("Of the foe’s HP", method, &share),
        ];
        if is_known {
            let critical = row("Critical hit", method, &|side| {
                amounts(known(side)?.plain.and(known(side)?.critical))
            });
            rows.extend(Some(critical).filter(|row| !row.is_empty()));
            rows.push(row("Fells the foe", method, &|side| {
                self.ko_in_words(side).map(Cell::words)
            }));
        }
        rows
    }
}
