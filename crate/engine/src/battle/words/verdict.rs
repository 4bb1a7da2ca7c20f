//! The answer in one sentence.

use oddsmith_base::Side;
use oddsmith_base::number::simulated_percent;
use oddsmith_base::stats::{Share, clearly_differ};

use super::listed;
use crate::battle::{Simulated, Verdict, VerdictKind};
use crate::verdict::{NOTABLE_DRAWS, in_prose};

impl Simulated {
    fn share_in_prose(&self, share: Share) -> String {
        in_prose(simulated_percent(share, self.bounds(share)))
    }

    /// A clause for each side that flees often enough to mention, the likelier first.
    fn flights_in_prose(&self, unit: &str) -> Vec<String> {
        let mut sides = Side::BOTH;
        if self.b.flees > self.a.flees {
            sides.reverse();
        }
        let notable = sides.into_iter().filter(|&side| self.side(side).flees >= NOTABLE_DRAWS);
        let clause = |(at, side): (usize, Side)| {
            let share = self.share_in_prose(*side.of(&self.tally.flights()));
            format!("{} flees in {share}{}", self.side(side).name, if at == 0 { unit } else { "" })
        };
        notable.enumerate().map(clause).collect()
    }

    pub(in crate::battle) fn judge(&self) -> Verdict {
        let [a, b, draws] = self.tally.outcomes();
        let fled = self.tally.ended(&|end| end.fled().is_some());
        let is_clear = clearly_differ(a.count, b.count) || (self.is_certain && a != b);
        let favourite = is_clear.then_some(if a.count > b.count { Side::A } else { Side::B });
        let flights = |unit| self.flights_in_prose(unit);
        let (kind, first, mut more) = match favourite {
            None if self.is_certain && fled.count > 0 => {
                let side = if self.a.flees > 0.0 { &self.a } else { &self.b };
                (VerdictKind::Fled, format!("{} flees from every battle", side.name), Vec::new())
            }
            None if self.is_certain => {
                (VerdictKind::Draw, "Every battle is a draw".into(), Vec::new())
            }
            Some(side) if self.is_certain => (
                VerdictKind::Win,
                format!("{} wins every battle", self.side(side).name),
                Vec::new(),
            ),
            _ if self.draw_low > 0.5 => {
                let text = format!("A draw in {} of battles", self.share_in_prose(draws));
                (VerdictKind::Draw, text, flights(""))
            }
            // Over half fled, so at least one side has a clause.
            _ if fled.interval().0 > 0.5 => {
                let mut clauses = flights(" of battles");
                (VerdictKind::Fled, clauses.remove(0), clauses)
            }
            Some(side) => {
                let share = self.share_in_prose(side.pick(a, b));
                let mut more = flights("");
                if self.draw >= NOTABLE_DRAWS {
                    more.push(format!("{} are draws", self.share_in_prose(draws)));
                }
                (
                    VerdictKind::Win,
                    format!("{} wins {share} of battles", self.side(side).name),
                    more,
                )
            }
            None => (VerdictKind::TooClose, "Too close to call".into(), flights(" of battles")),
        };
        if let Some(last) = more.last_mut() {
            last.insert_str(0, "and ");
        }
        let text = self.risk().map_or(listed([first].into_iter().chain(more)), |it| it.sentence());
        Verdict::new(kind, favourite, self.method(), text)
    }
}
