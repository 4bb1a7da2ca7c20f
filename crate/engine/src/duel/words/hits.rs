//! What players look up: the damage of a hit, and the hits that it takes to fell the foe.

use oddsmith_base::Side;
use oddsmith_base::number::{Bounds, counted, exact_percent, grouped, rounded};
use oddsmith_duel::exact;

use crate::duel::Report;
use crate::summary::Wording;

/// In seconds, for a list that the exact odds have not brought.
const AT_ONCE: f64 = 0.003;

/// `105–124`, or one number where both ends are written alike.
pub(super) fn range_in_words(ends: [f64; 2], digits: usize) -> String {
    match ends.map(|end| rounded(end, digits)) {
        [low, high] if low == high => low,
        [low, high] => format!("{low}–{high}"),
    }
}

fn count_in_words(count: f64) -> String {
    const WORDS: [&str; 10] =
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    WORDS.get(count as usize - 1).map_or_else(|| grouped(count), |&word| word.into())
}

impl Wording<'_, Report> {
    /// The chance that 1, 2, 3… hits fell the foe, if that is known.
    pub(super) fn ko_by_hit(&self, side: Side) -> Option<Vec<f64>> {
        let solved = self.exact.as_ref().map(|exact| &exact.side(side).ko_by_hit);
        let solved = solved.filter(|chances| !chances.is_empty()).cloned();
        solved.or_else(|| exact::ko_by_hit(self.matchup.strike(side), AT_ONCE))
    }

    pub(super) fn ko_chance(&self, side: Side, hits: f64, chance: f64) -> String {
        let strike = self.matchup.strike(side);
        exact_percent(chance, Bounds::new(hits >= strike.fewest_hits(), hits < strike.most_hits()))
    }

    /// The hits that it can take: `3 hits`, `3 or 4 hits`, `10 to 13 hits`.
    pub(super) fn hits_needed(&self, side: Side) -> String {
        let strike = self.matchup.strike(side);
        let (fewest, most) = (strike.fewest_hits(), strike.most_hits());
        match most - fewest {
            0.0 => counted(most, "hit"),
            1.0 => format!("{} or {}", grouped(fewest), counted(most, "hit")),
            f64::INFINITY => format!("{} or more", counted(fewest, "hit")),
            _ => format!("{} to {}", grouped(fewest), counted(most, "hit")),
        }
    }

    /// `34.3% in two hits, sure in three`. `None` if the damage is unknown, or no number of hits is enough.
    pub(super) fn ko_in_words(&self, side: Side) -> Option<String> {
        const NOTABLE: f64 = 0.001;
        let strike = self.matchup.strike(side);
        strike.damage_per_hit().filter(|_| strike.fewest_hits().is_finite())?;
        let (chances, sure_at) = (self.ko_by_hit(side).unwrap_or_default(), strike.most_hits());
        let counts = (1..).map(f64::from).zip(chances).filter(|&(hits, _)| hits < sure_at);
        let mut shown: Vec<(f64, f64)> =
            counts.filter(|(_, it)| (NOTABLE..=1.0 - NOTABLE).contains(it)).collect();
        if shown.len() > 3 {
            let first_over =
                |share: f64| shown.iter().find(|it| it.1 >= share).or(shown.last()).copied();
            shown = [0.1, 0.5, 0.9].into_iter().filter_map(first_over).collect();
            shown.dedup();
        }
        if shown.is_empty() && strike.fewest_hits() < sure_at {
            return Some(self.hits_needed(side));
        }
        let uncertain =
            shown.into_iter().map(|(hits, chance)| (hits, self.ko_chance(side, hits, chance)));
        let all = uncertain.chain(sure_at.is_finite().then(|| (sure_at, "sure".into())));
        let part = |(at, (hits, chance)): (usize, (f64, String))| {
            let noun = if at > 0 {
                ""
            } else if hits == 1.0 {
                " hit"
            } else {
                " hits"
            };
            format!("{chance} in {}{noun}", count_in_words(hits))
        };
        Some(all.enumerate().map(part).collect::<Vec<_>>().join(", "))
    }

    /// The mean number of hits to fell the foe, good to two or three digits. `None` if it is unknown, or if no number is
    /// enough.
    pub(super) fn typical_hits(&self, side: Side) -> Option<f64> {
        let strike = self.matchup.strike(side);
        let (mean, damage) =
            (strike.damage_per_hit().filter(|&mean| mean > 0.0)?, strike.distribution()?);
        let hits = match self.ko_by_hit(side).filter(|chances| chances.last() > Some(&0.999)) {
            Some(chances) => 1.0 + chances.iter().map(|felled| 1.0 - felled).sum::<f64>(),
            // With many hits, HP over mean damage plus the last hit's mean overkill is accurate enough.
            None => strike.foe_hp / mean + (1.0 + damage.variance() / (mean * mean)) / 2.0,
        };
        Some(hits.max(strike.fewest_hits()).min(strike.most_hits())).filter(|hits| hits.is_finite())
    }
}
