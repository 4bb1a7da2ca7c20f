//! Some trials that play the same battles, cut into tasks of a handy size.

use std::collections::VecDeque;
use std::ops::Range;

use oddsmith_base::blocks::Block;

use super::budget::Costs;
use super::task::{Played, Trial};
use crate::battle::trial::Warning;

const SECONDS_A_TASK: f64 = 0.03;

#[derive(Default)]
pub(super) struct Batch {
    pub trials: Vec<Trial>,
    unsent: VecDeque<(Range<usize>, Block)>,
    /// The trials of each task that is out.
    out: VecDeque<Range<usize>>,
    pub results: Vec<Result<Played, Warning>>,
}

impl Batch {
    /// If `is_paired`, each task has all the trials, so that it can compare them battle by battle.
    pub fn new(trials: Vec<Trial>, block: Block, is_paired: bool, costs: Costs) -> Batch {
        let fitting = (SECONDS_A_TASK / costs.of(1, block.battles)) as usize;
        let width = if is_paired { trials.len() } else { fitting }.max(1);
        let seconds = SECONDS_A_TASK.max(costs.a_trial * width as f64);
        let length = ((seconds / width as f64 / costs.a_battle) as u64).max(1);
        let mut unsent = VecDeque::new();
        for start in (0..trials.len()).step_by(width) {
            for done in (0..block.battles.div_ceil(length)).map(|part| part * length) {
                let part =
                    Block { first: block.first + done, battles: length.min(block.battles - done) };
                unsent.push_back((start..trials.len().min(start + width), part));
            }
        }
        Batch {
            results: vec![Ok(Played::default()); trials.len()],
            trials,
            unsent,
            out: VecDeque::new(),
        }
    }

    pub fn next_task(&mut self) -> Option<(Vec<Trial>, Block)> {
        let (range, block) = self.unsent.pop_front()?;
        self.out.push_back(range.clone());
        Some((self.trials[range].to_vec(), block))
    }

    pub fn accept(&mut self, outcomes: Vec<Result<Played, Warning>>) {
        let range = self.out.pop_front().unwrap_or_default();
        for (result, outcome) in self.results[range].iter_mut().zip(outcomes) {
            match (result.as_mut(), outcome) {
                (Ok(played), Ok(more)) => {
                    played.sums.add(&more.sums);
                    played.gains.add(&more.gains);
                }
                (Ok(_), failed) => *result = failed,
                (Err(_), _) => {}
            }
        }
    }

    pub fn is_done(&self) -> bool {
        self.unsent.is_empty() && self.out.is_empty()
    }
}
