//! The pieces of work that a what-if job hands out.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Fight;
use crate::battle::trial::Trial;
use crate::blocks::Block;
use crate::duel::{self, Field};
use crate::gist::{Knob, Measure};
use crate::luck::Model;

/// A point's cost is not known beforehand, so an errand hands back what is left after about this long.
pub(super) const SECONDS_AN_ERRAND: f64 = 0.25;
/// Battles from this number on are never played while searching.
const FIRST_FRESH_BATTLE: u64 = 1 << 50;

/// How a fight differs from the one that was asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Change {
    /// Each a knob's place and the bits of its value.
    Numbers([Option<(u16, u64)>; 2]),
    Variant(usize),
    /// A place in [`Model::EACH`].
    Luck(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Point {
    pub change: Change,
    /// On streams that had no part in choosing it.
    pub is_fresh: bool,
}

impl Point {
    pub const BASE: Point = Point::of(Change::Numbers([None, None]));

    pub const fn of(change: Change) -> Point {
        Point { change, is_fresh: false }
    }

    /// For the first knobs.
    pub fn at(values: &[f64]) -> Point {
        Point::of(Change::Numbers(
            [0, 1].map(|knob| Some((knob, values.get(usize::from(knob))?.to_bits()))),
        ))
    }

    pub fn turning(knob: usize, value: f64) -> Point {
        Point::of(Change::Numbers([Some((knob as u16, value.to_bits())), None]))
    }

    pub fn afresh(self) -> Point {
        Point { is_fresh: true, ..self }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Errand {
    pub fight: Arc<Fight>,
    pub knobs: Arc<Vec<Knob>>,
    pub seed: u64,
    pub pieces: Vec<(Point, Block)>,
}

/// For the first pieces, and at least one.
pub(crate) type Finding = Vec<Measure>;

impl Errand {
    pub fn run(&self) -> Finding {
        match &*self.fight {
            Fight::Duel(duel) => {
                let fields: Vec<_> =
                    self.knobs.iter().map(|knob| duel::Request::field_at(&knob.path)).collect();
                self.each(|change, block, seconds| match changed(duel, &fields, change) {
                    Ok(duel) => duel.measure(self.seed, block, seconds),
                    Err(why) => Measure::Invalid(why),
                })
            }
            Fight::Scenario(text) => match Trial::new(text) {
                Err(problem) => vec![Measure::Invalid(problem.to_string())],
                Ok(trial) => self.each(|change, block, seconds| {
                    let scenario = match change {
                        Change::Variant(at) => trial.variant(at),
                        Change::Luck(at) => trial.with_luck(Model::EACH[at]),
                        Change::Numbers(numbers) => {
                            let numbers = numbers.into_iter().flatten().map(|(knob, bits)| {
                                (&self.knobs[usize::from(knob)], f64::from_bits(bits))
                            });
                            trial.with_numbers(&numbers.collect::<Vec<_>>())
                        }
                    };
                    trial.measure(&scenario, self.seed, block, seconds)
                }),
            },
        }
    }

    fn each(&self, measure: impl Fn(Change, Block, &mut f64) -> Measure) -> Finding {
        let mut seconds = SECONDS_AN_ERRAND;
        let measure = |&(point, block): &(Point, Block)| {
            let first = block.first + u64::from(point.is_fresh) * FIRST_FRESH_BATTLE;
            (seconds > 0.0).then(|| measure(point.change, Block { first, ..block }, &mut seconds))
        };
        self.pieces.iter().map_while(measure).collect()
    }
}

fn changed(
    duel: &duel::Request,
    fields: &[Option<Field>],
    change: Change,
) -> Result<duel::Request, String> {
    let mut duel = duel.clone();
    match change {
        Change::Luck(at) => duel.rules.luck = Model::EACH[at],
        Change::Variant(_) => {}
        Change::Numbers(numbers) => {
            for (knob, bits) in numbers.into_iter().flatten() {
                fields[usize::from(knob)]
                    .iter()
                    .try_for_each(|&field| duel.set(field, f64::from_bits(bits)))?;
            }
        }
    }
    Ok(duel)
}
