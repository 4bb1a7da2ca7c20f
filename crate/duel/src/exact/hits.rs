//! How many hits it takes to fell the foe.

use oddsmith_base::formula::{Distribution, Piece};

use super::hp_left::HpLeft;
use super::uniform_sums::UniformSums;
use crate::Chance;
use crate::strike::{Strike, hits_to_take};

/// The hits of a strike that deal any damage. The others count as misses, which keeps the number of hits bounded.
pub(super) struct Harm {
    /// The chance that a hit deals damage.
    pub chance: Chance,
    /// The fewest and the most such hits that fell the foe with a chance that matters.
    pub likely_hits: [f64; 2],
    method: Method,
}

enum Method {
    HpLeft(HpLeft),
    UniformSums(UniformSums),
}

/// With an entry for each count of hits, from the fewest that is likely.
#[derive(Default)]
pub(super) struct HitsNeeded {
    /// The chance that this very hit fells the foe.
    pub felling: Vec<f64>,
    /// The chance that the foe stood before it.
    pub stood: Vec<f64>,
}

impl Harm {
    /// Leaves out chances under e^-`depth`. `None` if there is no exact method for this damage.
    pub fn new(strike: &Strike, depth: f64) -> Option<Harm> {
        let (hp, pieces) = (strike.foe_hp, strike.distribution()?.pieces());
        let (harmful, harmless): (Vec<Piece>, Vec<_>) =
            pieces.iter().partition(|it| it.high() > 0.0);
        let [yes, no] =
            [&harmful, &harmless].map(|of| of.iter().fold(0.0, |sum, it| sum + it.chance));
        // Where no hit deals damage, any amount will do: it is never dealt.
        let damage =
            if harmful.is_empty() { Distribution::certain(hp) } else { Distribution::of(harmful) };
        let likely_hits = likely_hits(hp, &damage, depth);
        let method = match damage.is_discrete() {
            true => Method::HpLeft(HpLeft::new(hp, damage, depth)),
            false => Method::UniformSums(UniformSums::new(hp, &damage, depth)?),
        };
        Some(Harm { chance: Chance::contest(yes, no, 0.0), likely_hits, method })
    }

    /// The likely counts of hits up to `most`, if there are any.
    fn counts(&self, most: u32) -> Option<[u32; 2]> {
        let [first, last] = self.likely_hits;
        (first <= most.into()).then(|| [first as u32, last.min(most.into()) as u32])
    }

    /// Roughly the multiplications that `hits_needed` takes.
    pub fn steps(&self, most: u32) -> f64 {
        self.counts(most).map_or(0.0, |counts| match &self.method {
            Method::HpLeft(method) => method.steps(counts[1]),
            Method::UniformSums(method) => method.steps(counts),
        })
    }

    pub fn hits_needed(&self, most: u32) -> HitsNeeded {
        self.counts(most).map_or_else(HitsNeeded::default, |counts| match &self.method {
            Method::HpLeft(method) => method.hits_needed(counts),
            Method::UniformSums(method) => method.hits_needed(counts),
        })
    }
}

/// By Bernstein's inequality, the sum of n hits strays further than `√(2nd × variance) + ⅔ d × reach` from its mean with
/// a chance under e^-d, where `reach` is how far one hit can stray that way. A single uniform piece needs no such term.
fn likely_hits(hp: f64, damage: &Distribution, depth: f64) -> [f64; 2] {
    let (mean, slack) = (damage.mean(), (2.0 * depth * damage.variance()).sqrt());
    let stray =
        |reach: f64| if damage.pieces().len() == 1 { 0.0 } else { depth * reach * 2.0 / 3.0 };
    let hits = |total: f64, slack: f64| {
        let root = ((slack * slack + 4.0 * mean * total.max(0.0)).sqrt() + slack) / (2.0 * mean);
        root * root
    };
    let [fewest, most] = hits_to_take(hp, damage);
    let likely = [
        hits(hp - stray(damage.most() - mean), -slack).floor(),
        hits(hp + stray(mean - damage.least()), slack).ceil(),
    ];
    likely.map(|hits| hits.max(fewest).min(most))
}
