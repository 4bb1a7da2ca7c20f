//! The chance that 1, 2, 3… landed hits fell the foe.

use super::attacks::{Attacks, Span};
use super::hits::{Harm, HitsNeeded};
use super::{DEPTH, STEPS_A_SECOND};
use crate::strike::Strike;

/// The list goes on until its chance has settled, within these lengths.
const SHORTEST: u32 = 6;
pub(super) const LONGEST: u32 = 100;

/// The list for a strike by itself. `None` if it is unknown, or would take more than `seconds`.
pub fn ko_by_hit(strike: &Strike, seconds: f64) -> Option<Vec<f64>> {
    let harm = Harm::new(strike, DEPTH)
        .filter(|harm| harm.steps(LONGEST + 1) <= seconds * STEPS_A_SECOND)?;
    Some(list(strike, &harm, &harm.hits_needed(LONGEST + 1), DEPTH))
}

/// A hit that lands but deals no damage is to this list what a miss is to the attacks.
pub(super) fn list(strike: &Strike, harm: &Harm, needed: &HitsNeeded, depth: f64) -> Vec<f64> {
    let span = Span::new(harm.chance, harm.likely_hits, depth);
    let is_out_of_reach = harm.chance.yes == 0.0 || harm.likely_hits[0] > LONGEST.into();
    let length =
        if is_out_of_reach { SHORTEST } else { (span.last_attack as u32).clamp(SHORTEST, LONGEST) };
    let (Attacks { kills, stands }, mut felled) = (Attacks::new(needed, &span, length), 0.0);
    let chance = |hits: usize| {
        felled += kills[hits];
        match hits as f64 >= strike.most_hits() {
            true => 1.0,
            // Each form keeps the digits of a slim chance at its own end.
            false if felled < 0.5 => felled,
            false => 1.0 - stands[hits],
        }
    };
    (1..=length as usize).map(chance).collect()
}
