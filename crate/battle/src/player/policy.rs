//! A way of playing that can be learnt: a small neural network that rates each choice of a position.
//!
//! It has one hidden layer. All its weights are rows of one width: a row for each input and for each unit that may be
//! choosing adds to the hidden layer, and a row for each action and for each target rates a choice from that layer.

use oddsmith_base::Side;
use oddsmith_base::stream::Stream;
use serde::{Deserialize, Serialize};

use super::inputs::{Input, Survey, read_inputs};
use super::{Decision, Player};
use crate::compile::Rulebook;
use crate::scenario::each;
use crate::stepper::{DynBattle, Step};

pub(super) const WIDTH: usize = 32;
pub(super) type Row = [f32; WIDTH];
/// The last two places of the hidden layer are no neurons. One is always 1, and the other stands for the target's wounds.
pub(super) const BIAS: usize = WIDTH - 2;
pub(super) const WOUNDS: usize = WIDTH - 1;
/// The slope of a neuron below 0. With a slope there, it can still learn.
pub(super) const LEAK: f32 = 0.05;

/// Offsets from a unit's first row.
const CHOOSES: usize = 0;
const WAITS: usize = 1;
const FOLLOWS_TACTICS: usize = 2;
const FIRST_MOVE: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Policy {
    inputs: Vec<Input>,
    /// The inputs' rows, the [value's](Self::value_row), three for each fighter as a target, and then the units' own.
    pub(super) rows: Vec<Row>,
    /// For each fighter of the side, the index of its first row.
    first_rows: Vec<usize>,
}

/// One thing that a unit could do, and how the policy rates it.
#[derive(Clone, Copy)]
pub(super) struct Rated {
    pub decision: Decision,
    pub action_row: usize,
    pub target_row: Option<usize>,
    pub wounds: f32,
    pub rating: f32,
}

/// Sums in a fixed order, which a compiler can vectorise without changing a digit.
#[inline(always)]
pub(super) fn dot(one: &Row, other: &Row) -> f32 {
    let mut sums = [0.0; 4];
    for (one, other) in one.as_chunks::<4>().0.iter().zip(other.as_chunks::<4>().0) {
        (0..4).for_each(|lane| sums[lane] += one[lane] * other[lane]);
    }
    (sums[0] + sums[1]) + (sums[2] + sums[3])
}

#[inline(always)]
pub(super) fn add_row(to: &mut Row, from: &Row, factor: f32) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to += factor * from);
}

impl Policy {
    /// A policy that leans towards the side's tactics.
    pub fn new(rules: &Rulebook, side: Side, survey: &Survey, seed: u64) -> Policy {
        let (inputs, mut stream) = (survey.inputs.clone(), Stream::new(seed, u64::MAX));
        let mut random_row =
            |size: f64| std::array::from_fn(|_| (size * (2.0 * stream.share() - 1.0)) as f32);
        let size = (2.0 / (inputs.len() + 1) as f64).sqrt();
        let mut rows: Vec<Row> = inputs.iter().map(|_| random_row(size)).collect();
        rows.resize(rows.len() + 1 + 3 * rules.kits.len(), [0.0; _]);
        let mut first_rows = vec![0; rules.kits.len()];
        for unit in each(rules.sides[side as usize]) {
            let first = rows.len();
            rows.resize(first + FIRST_MOVE + rules.kits[unit].moves.len(), [0.0; _]);
            rows[first + CHOOSES] = random_row(0.5);
            (rows[first + WAITS][BIAS], rows[first + FOLLOWS_TACTICS][BIAS]) = (-2.0, 1.5);
            first_rows[unit] = first;
        }
        Policy { inputs, rows, first_rows }
    }

    /// The mean of policies that have learnt apart from one start.
    pub fn mean_of(policies: &[Policy]) -> Option<Policy> {
        let mut mean = policies.first()?.clone();
        mean.rows.fill([0.0; _]);
        for policy in policies {
            for (sum, row) in mean.rows.iter_mut().zip(&policy.rows) {
                add_row(sum, row, 1.0 / policies.len() as f32);
            }
        }
        Some(mean)
    }

    /// The row that estimates from the hidden layer how well the battle will end. It is also the number of inputs.
    pub(super) fn value_row(&self) -> usize {
        self.inputs.len()
    }

    pub(super) fn chooser_row(&self, unit: usize) -> usize {
        self.first_rows[unit] + CHOOSES
    }

    /// Appends the position's inputs and the unit's choices to these lists, and returns the hidden layer.
    pub(super) fn rate(
        &self,
        battle: &mut DynBattle,
        unit: usize,
        inputs: &mut Vec<f32>,
        choices: &mut Vec<Rated>,
    ) -> Row {
        let (first_input, mut hidden) = (inputs.len(), self.rows[self.chooser_row(unit)]);
        read_inputs(&self.inputs, &battle.state, inputs);
        for (row, &input) in self.rows.iter().zip(&inputs[first_input..]) {
            add_row(&mut hidden, row, input);
        }
        hidden = hidden.map(|sum| if sum > 0.0 { sum } else { LEAK * sum });
        (hidden[BIAS], hidden[WOUNDS]) = (1.0, 0.0);

        let (rules, hand, plays) = (battle.rules, battle.hand(unit), battle.plays(unit));
        battle.steps += (40 + self.inputs.len() + 4 * plays.len()) as u64;
        for decision in plays.into_iter().map(Decision::Play).chain([Decision::Tactics]) {
            let (offset, mut target_row, mut wounds) = match decision {
                Decision::Tactics => (FOLLOWS_TACTICS, None, 0.0),
                Decision::Play(None) => (WAITS, None, 0.0),
                Decision::Play(Some((at, _))) => (FIRST_MOVE + hand[at].index, None, 0.0),
            };
            if let Decision::Play(Some((at, Some(target)))) = decision {
                let action = &rules.scenario.actions[hand[at].skill.index];
                let sort =
                    if action.is_hostile() { 0 } else { 1 + usize::from(action.heal.is_some()) };
                target_row = Some(self.value_row() + 1 + 3 * target + sort);
                wounds = 2.0
                    - 4.0 * (battle.state.hp(target) / rules.kits[target].full_hp).min(1.0) as f32;
            }
            let action_row = self.first_rows[unit] + offset;
            let of_row =
                |row: usize| dot(&self.rows[row], &hidden) + self.rows[row][WOUNDS] * wounds;
            let rating = of_row(action_row) + target_row.map_or(0.0, of_row);
            choices.push(Rated { decision, action_row, target_row, wounds, rating });
        }
        hidden
    }
}

/// It takes the choice that it rates highest.
impl Player for &Policy {
    fn decide(&mut self, battle: &mut DynBattle, _: Step, unit: usize) -> Decision {
        let mut choices = Vec::with_capacity(16);
        self.rate(battle, unit, &mut Vec::new(), &mut choices);
        let best = choices.into_iter().max_by(|one, other| one.rating.total_cmp(&other.rating));
        best.map_or(Decision::Tactics, |best| best.decision)
    }
}
