//! Improving a policy by playing with it: an actor-critic policy gradient.
//!
//! The policy picks each choice at random, the higher rated the likelier. After a battle, a choice that did better than the
//! network had estimated is rated up, one that did worse is rated down, and the estimates are corrected.

use std::cell::Cell;
use std::ops::Range;

use oddsmith_base::Side;
use oddsmith_base::blocks::Block;
use oddsmith_base::stream::Stream;
use serde::{Deserialize, Serialize};

use super::policy::{BIAS, LEAK, Policy, Rated, Row, WIDTH, WOUNDS, add_row, dot};
use super::{Decision, Player, Spoils, play_battle};
use crate::compile::Rulebook;
use crate::probe::Metered;
use crate::stepper::{DynBattle, Lucky, State, Step};

/// What a point of [score](Spoils::score) is worth beside a win. It shows the way where every battle ends alike.
const WORTH_OF_SCORE: f64 = 0.1;
/// How far a choice is judged by what really followed, and not by the estimate of the next position.
const HINDSIGHT: f32 = 0.8;
const CHOICES_AN_UPDATE: usize = 256;
/// The tactics play the rest of a longer battle, which bounds the memory.
const MOST_CHOICES_A_BATTLE: usize = 2000;
/// The step size, and the reward for keeping choices open, at the start. Both shrink as the search goes on.
const FIRST_STEP: f32 = 0.004;
const FIRST_CURIOSITY: f32 = 0.02;

/// One stretch of learning.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lesson {
    pub side: Side,
    pub seed: u64,
    /// It ends after these battles, or once the work is spent.
    pub block: Block,
    pub most_work: u64,
    /// The share of the whole search that is done at its start and at its end.
    pub progress: [f32; 2],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Learnt {
    pub policy: Policy,
    pub battles: u64,
}

/// A choice that was made in the battle in hand.
struct Made {
    unit: usize,
    hidden: Row,
    /// Indices into [`Learner::choices`].
    among: Range<usize>,
    taken: usize,
}

struct Learner {
    policy: Policy,
    stream: Stream,
    made: Vec<Made>,
    inputs: Vec<f32>,
    /// Their ratings have become the logarithms of their chances.
    choices: Vec<Rated>,
    chances: Vec<f32>,
    /// For each row of the policy, which way it should move, and running means of that and of its square.
    slopes: Vec<Row>,
    moments: Vec<[Row; 2]>,
    /// What the running means still lack of their full weight, as they start from 0.
    lacking: [f32; 2],
}

impl Player for Learner {
    fn decide(&mut self, battle: &mut DynBattle, _: Step, unit: usize) -> Decision {
        if self.made.len() == MOST_CHOICES_A_BATTLE {
            return Decision::Tactics;
        }
        let (first, steps) = (self.choices.len(), battle.steps);
        let hidden = self.policy.rate(battle, unit, &mut self.inputs, &mut self.choices);
        // Learning from a choice takes about twice the work of making it.
        battle.steps += 2 * (battle.steps - steps);
        let choices = &mut self.choices[first..];
        let highest = choices.iter().fold(f32::MIN, |highest, it| highest.max(it.rating));
        self.chances.extend(choices.iter().map(|it| libm::expf((it.rating - highest).max(-30.0))));
        let total: f32 = self.chances[first..].iter().sum();
        let (shift, mut left, mut taken) =
            (highest + libm::logf(total), self.stream.share() as f32, first);
        for (at, (choice, chance)) in choices.iter_mut().zip(&mut self.chances[first..]).enumerate()
        {
            (choice.rating, *chance) = (choice.rating - shift, *chance / total);
            taken = if left > 0.0 { first + at } else { taken };
            left -= *chance;
        }
        self.made.push(Made { unit, hidden, among: first..self.choices.len(), taken });
        self.choices[taken].decision
    }
}

impl Learner {
    /// Adds up the slopes of the battle's choices, from the last to the first, and forgets them.
    fn review(&mut self, reward: f32, curiosity: f32) {
        let (rows, value_row) = (&self.policy.rows, self.policy.value_row());
        let mut outlook = reward;
        for (at, Made { unit, hidden, among, taken }) in self.made.drain(..).enumerate().rev() {
            let estimate = dot(&rows[value_row], &hidden);
            let surprise = (outlook - estimate).clamp(-4.0, 4.0);
            outlook = estimate + HINDSIGHT * (outlook - estimate);

            let mut of_hidden = [0.0; WIDTH];
            let mut push = |row: usize, slope: f32, wounds: f32| {
                add_row(&mut of_hidden, &rows[row], slope);
                add_row(&mut self.slopes[row], &hidden, slope);
                self.slopes[row][WOUNDS] += slope * wounds;
            };
            push(value_row, surprise, 0.0);
            let entropy: f32 =
                among.clone().map(|at| -self.chances[at] * self.choices[at].rating).sum();
            for at in among {
                let (choice, chance) = (&self.choices[at], self.chances[at]);
                let slope = surprise * (f32::from(at == taken) - chance)
                    - curiosity * chance * (choice.rating + entropy);
                push(choice.action_row, slope, choice.wounds);
                choice.target_row.inspect(|&row| push(row, slope, choice.wounds));
            }

            for (slope, output) in of_hidden.iter_mut().zip(hidden) {
                *slope *= if output > 0.0 { 1.0 } else { LEAK };
            }
            of_hidden[BIAS..].fill(0.0);
            add_row(&mut self.slopes[self.policy.chooser_row(unit)], &of_hidden, 1.0);
            for (slopes, &input) in
                self.slopes.iter_mut().zip(&self.inputs[at * value_row..][..value_row])
            {
                add_row(slopes, &of_hidden, input);
            }
        }
        self.inputs.clear();
        self.choices.clear();
        self.chances.clear();
    }

    /// Moves the weights along their slopes by Adam's rule.
    fn update(&mut self, step: f32) {
        const KEPT: [f32; 2] = [0.9, 0.995];
        self.lacking =
            [0, 1].map(|at| self.lacking[at] * KEPT[at] * f32::from(self.lacking[at] > 1e-9));
        let step = step * (1.0 - self.lacking[1]).sqrt() / (1.0 - self.lacking[0]);
        let rows = self.policy.rows.iter_mut().zip(&mut self.slopes).zip(&mut self.moments);
        for ((row, slopes), [means, squares]) in rows.filter(|it| *it.0.1 != [0.0; WIDTH]) {
            for at in 0..WIDTH {
                // The small terms keep the means from sinking to where floats are slow.
                means[at] = KEPT[0] * means[at] + (1.0 - KEPT[0]) * slopes[at] + 1e-20;
                squares[at] =
                    KEPT[1] * squares[at] + (1.0 - KEPT[1]) * (slopes[at] * slopes[at] + 1e-4);
                row[at] += step * means[at] / squares[at].sqrt();
            }
            *slopes = [0.0; WIDTH];
        }
    }
}

/// Scales rewards by the mean and the spread of the latest ones, so that small differences count where there are no large.
#[derive(Default)]
struct Scale {
    count: f64,
    mean: f64,
    variance: f64,
}

impl Scale {
    fn apply(&mut self, reward: f64) -> f32 {
        self.count = (self.count + 1.0).min(4000.0);
        let difference = reward - self.mean;
        self.mean += difference / self.count;
        self.variance += (difference * (reward - self.mean) - self.variance) / self.count;
        ((reward - self.mean) / (self.variance + 1e-5).sqrt()) as f32
    }
}

impl Lesson {
    /// A battle that overruns a limit counts as lost.
    pub fn teach(&self, rules: &Rulebook, policy: &Policy) -> Learnt {
        let Lesson { side, seed, block, most_work, progress: [from, to] } = *self;
        let (made, inputs, choices, chances) = Default::default();
        let mut learner = Learner {
            policy: policy.clone(),
            stream: Stream::new(!seed, block.first),
            made,
            inputs,
            choices,
            chances,
            slopes: vec![[0.0; _]; policy.rows.len()],
            moments: vec![[[0.0; _]; 2]; policy.rows.len()],
            lacking: [1.0; 2],
        };
        let (mut dice, mut state) = (Lucky::new(&rules.scenario, seed, 0), State::default());
        let (work, mut scale, mut battles, mut unused) = (Cell::new(0), Scale::default(), 0, 0);
        let mut observer = Metered((), &work);
        while battles < block.battles && work.get() < most_work {
            dice.restart(seed, block.first + battles);
            let mut battle = DynBattle::new(rules, &mut dice, &mut observer);
            battle.state = state;
            let is_won = play_battle(&mut battle, side, &mut learner).winner() == Some(side);
            work.update(|work| work + battle.steps / 2);
            (state, battles) = (battle.state, battles + 1);

            let done =
                (battles as f32 / block.battles as f32).max(work.get() as f32 / most_work as f32);
            let left = 1.0 - (from + (to - from) * done.min(1.0));
            let score = Spoils::of(rules, side, &state).score(is_won);
            unused += learner.made.len();
            learner.review(
                scale.apply(f64::from(is_won) + WORTH_OF_SCORE * score),
                FIRST_CURIOSITY * left * left,
            );
            if unused >= CHOICES_AN_UPDATE {
                learner.update(FIRST_STEP * (0.05 + left));
                work.update(|work| work + policy.rows.len() as u64);
                unused = 0;
            }
        }
        Learnt { policy: learner.policy, battles }
    }
}
