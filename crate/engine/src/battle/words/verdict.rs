//! The answer in one sentence.

use oddsmith_base::Side;
use oddsmith_base::number::simulated_percent;
use oddsmith_base::stats::clearly_differ;

use crate::battle::{Simulated, Verdict, VerdictKind};
use crate::verdict::{NOTABLE_DRAWS, in_prose};

impl Simulated {
    pub(in crate::battle) fn judge(&self) -> Verdict {
        let shares @ [a, b, _] = self.tally.outcomes();
        let share = |outcome: usize| {
            in_prose(simulated_percent(shares[outcome], self.bounds(shares[outcome])))
        };
        let is_clear = clearly_differ(a.count, b.count) || (self.is_certain && a != b);
        let favourite = is_clear.then_some(if a.count > b.count { Side::A } else { Side::B });
        let (kind, text) = match favourite {
            None if self.is_certain => (VerdictKind::Draw, "Every battle is a draw".into()),
            Some(side) if self.is_certain => {
                (VerdictKind::Win, format!("{} wins every battle", self.side(side).name))
            }
            _ if self.draw_low > 0.5 => {
                (VerdictKind::Draw, format!("A draw in {} of battles", share(2)))
            }
            Some(side) => {
                let mut text =
                    format!("{} wins {} of battles", self.side(side).name, share(side as usize));
                if self.draw >= NOTABLE_DRAWS {
                    text += &format!(", and {} are draws", share(2));
                }
                (VerdictKind::Win, text)
            }
            None => (VerdictKind::TooClose, "Too close to call".into()),
        };
        Verdict::new(kind, favourite, self.method(), text)
    }
}
