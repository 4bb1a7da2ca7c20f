//! Journeys in whose fights one side plays at random.

use std::sync::Arc;

use oddsmith_base::blocks::Block;
use oddsmith_base::{Problem, Side};
use serde::{Deserialize, Serialize};

use super::Request;
use crate::battle::file::Document;
use crate::battle::suggest::Sums;
use crate::battle::trial::{Case, Compiled, Warning};
use crate::job::Task;

const TASKS: u64 = 4;
/// A task ends with whichever comes first, at an effort of 1. Random play takes a few times the seconds that are counted.
const JOURNEYS_A_TASK: f64 = 5000.0;
const SECONDS_A_TASK: f64 = 0.4;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RandomJourneys {
    text: Arc<str>,
    side: Side,
    seed: u64,
    block: Block,
    seconds: f64,
}

impl RandomJourneys {
    pub(super) fn tasks(document: &Document, request: &Request) -> Vec<RandomJourneys> {
        let (text, &Request { side, seed, effort, .. }) =
            (Arc::<str>::from(document.to_string()), request);
        let battles = (JOURNEYS_A_TASK * effort.max(0.1)) as u64;
        let task = |at| {
            let block = Block { first: at * battles, battles };
            RandomJourneys {
                text: text.clone(),
                side,
                seed,
                block,
                seconds: SECONDS_A_TASK * effort.max(0.1),
            }
        };
        (0..TASKS).map(task).collect()
    }

    fn play(&self) -> Result<Sums, Problem> {
        let case = Case::new(Document::read(&self.text)?).map_err(|why| Problem::new("", why))?;
        let (mut compiled, mut seconds) = (case.compile(&mut 0.0)?, self.seconds);
        if let Compiled::Journey(prepared) = &mut compiled {
            prepared.at_random = Some(self.side);
        }
        Ok(Sums::of(&compiled.play(self.seed, self.block, &mut seconds)?.1, self.side))
    }
}

impl Task for RandomJourneys {
    const NAME: &str = "random journeys";
    type Outcome = Result<Sums, Warning>;

    fn run(&self) -> Self::Outcome {
        self.play().map_err(Warning::from)
    }

    fn effort(&self) -> f64 {
        3.0 * self.seconds
    }
}
