//! The answer in one sentence.

use oddsmith_base::number::{Bounds, exact_percent, simulated_percent};
use oddsmith_base::stats::clearly_differ;
use oddsmith_base::{Method, Side};

use crate::duel::{Report, Verdict, VerdictKind};
use crate::summary::Wording;
use crate::verdict::{NOTABLE_DRAWS, ROUNDING, in_prose};

impl Wording<'_, Report> {
    fn is_even(&self) -> bool {
        let is_level = |[a, b]: [f64; 2]| (a - b).abs() <= ROUNDING * a;
        self.matchup.is_mirror()
            || self.exact.as_ref().is_some_and(|exact| is_level([exact.a.win, exact.b.win]))
    }

    /// The side that wins more often, where that is known, even if most battles are draws.
    pub(super) fn favourite(&self) -> Option<Side> {
        let ([a, b, _], method) = self.chances()?;
        let run = self.simulated.as_ref().filter(|_| method == Method::Simulated);
        let clear = run.is_none_or(|run| clearly_differ(run.count.wins[0], run.count.wins[1]));
        match Side::BOTH.map(|side| self.matchup.can_win(side)) {
            [true, false] => Some(Side::A),
            [false, true] => Some(Side::B),
            _ => (clear && !self.is_even()).then_some(if a > b { Side::A } else { Side::B }),
        }
    }

    pub(in crate::duel) fn judge(&self) -> Option<Verdict> {
        let (chances @ [.., draw], method) = self.chances()?;
        let bounds = self.matchup.bounds();
        let run = self.simulated.as_ref().filter(|_| method == Method::Simulated);
        let share = |outcome: usize| match run {
            Some(run) => in_prose(simulated_percent(run.count.shares()[outcome], bounds[outcome])),
            None => in_prose((exact_percent(chances[outcome], bounds[outcome]), String::new())),
        };
        let (even, favourite) = (self.is_even(), self.favourite());
        let mostly_draws = run.map_or(draw, |run| run.draw_low) > 0.5;

        let (kind, text) = match favourite {
            _ if bounds[2] == Bounds::Certain => {
                (VerdictKind::Draw, "Nobody can win, so it is a draw".into())
            }
            _ if mostly_draws => (VerdictKind::Draw, format!("A draw in {} of battles", share(2))),
            Some(side) => {
                let name = self.name(side);
                let text = match share(side as usize) {
                    _ if bounds[side as usize] == Bounds::Certain => {
                        format!("{name} wins every battle")
                    }
                    own if own == share(side.foe() as usize) => {
                        format!("{name} wins by a hair, with {own} of battles")
                    }
                    own => format!("{name} wins {own} of battles"),
                };
                let draws = if draw >= NOTABLE_DRAWS {
                    format!(", and {} are draws", share(2))
                } else {
                    String::new()
                };
                (VerdictKind::Win, text + &draws)
            }
            None if even && run.is_some() => {
                (VerdictKind::Even, "An even fight between two who are alike".into())
            }
            None if even => {
                (VerdictKind::Even, format!("An even fight, with {} of battles each", share(0)))
            }
            None => (VerdictKind::TooClose, "Too close to call".into()),
        };
        let sure = bounds[2] == Bounds::Certain || kind == VerdictKind::Even;
        Some(Verdict::new(kind, favourite, if sure { Method::Exact } else { method }, text))
    }
}
