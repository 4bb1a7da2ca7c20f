//! The pieces of work that the search hands out. Each carries the scenario's text and changes to it, so that what is
//! measured is the very file that the user would get.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use oddsmith_base::blocks::Block;
use oddsmith_base::outcome_bits::OutcomeBits;
use oddsmith_base::{Problem, Side};
use oddsmith_battle::journey::JourneyTally;
use oddsmith_battle::probe::WORK_A_SECOND;
use oddsmith_battle::scenario::Scenario;
use serde::{Deserialize, Serialize};

use super::change::{TacticsChange, apply};
use super::sums::{Gains, Sums};
use super::team::Team;
use crate::battle::file::Document;
use crate::battle::trial::{Case, Compiled, Warning};
use crate::job::Task;

/// The scenario with these changes.
pub(super) type Trial = Arc<[TacticsChange]>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SuggestTask {
    pub(super) text: Arc<str>,
    pub(super) side: Side,
    pub(super) seed: u64,
    pub(super) kind: Kind,
    pub(super) effort: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Kind {
    /// Lists the side's units.
    Team,
    Survey(Trial),
    /// Plays the same battles in each trial. One whose battles take more than `patience` each plays fewer.
    Play {
        trials: Vec<Trial>,
        block: Block,
        patience: f64,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum SuggestOutcome {
    Team(Team),
    Survey(Survey),
    /// A trial fails if its scenario is not valid, or if a battle overruns a limit.
    Played(Vec<Result<Played, Warning>>),
    Stopped(Warning),
}

/// What the search needs to know of the present tactics to plan its work.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Survey {
    pub seconds_a_battle: f64,
    /// The length of a battle, in the unit of a task's `patience`.
    pub length: f64,
    pub uses: Vec<LineUse>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LineUse {
    pub unit: String,
    pub line: usize,
    /// In a battle or a journey, on average.
    pub times: f64,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Played {
    pub sums: Sums,
    /// How much better it does than the task's first trial.
    pub gains: Gains,
    /// The other fields count a whole journey as one battle.
    pub fights: u64,
}

/// What a thread keeps of its latest task, since the next one mostly has the same text, and often the same trials.
#[derive(Default)]
struct Latest {
    text: Arc<str>,
    document: Document,
    trials: Vec<(Trial, Rc<Compiled>)>,
}

thread_local! {
    static LATEST: RefCell<Latest> = RefCell::default();
}

impl Latest {
    fn case(&self, changes: &[TacticsChange]) -> Result<Case, Problem> {
        let mut document = self.document.clone();
        let case = apply(&mut document, changes).and_then(|()| Case::new(document));
        case.map_err(|why| Problem::new("", why))
    }

    fn compiled(&mut self, trial: &Trial) -> Result<Rc<Compiled>, Problem> {
        if let Some(known) = self.trials.iter().find(|known| known.0 == *trial) {
            return Ok(known.1.clone());
        }
        let compiled = Rc::new(self.case(trial)?.compile(&mut 0.0)?);
        self.trials.push((trial.clone(), compiled.clone()));
        Ok(compiled)
    }
}

fn line_uses(compiled: &Compiled, tally: &JourneyTally) -> Vec<LineUse> {
    let line_use = |scenario: &Scenario, fighter: usize, line, count: u64| LineUse {
        unit: scenario.units[scenario.fighters[fighter].unit].title.id.clone(),
        line,
        times: count as f64 / tally.whole.battles as f64,
    };
    match compiled {
        Compiled::Fight(rules) => (rules.scenario.counters().iter().zip(&tally.whole.uses))
            .filter_map(|(it, &count)| Some(line_use(&rules.scenario, it.fighter, it.line?, count)))
            .collect(),
        Compiled::Journey(prepared) => (tally.lines.iter())
            .map(|(&(fighter, line), &count)| {
                line_use(&prepared.journey.route.start, fighter, line, count)
            })
            .collect(),
    }
}

impl SuggestTask {
    fn survey(&self, compiled: &Compiled) -> Result<Survey, Problem> {
        const SECONDS: f64 = 0.05;
        let mut seconds = SECONDS;
        let (tally, _) =
            compiled.play(self.seed, Block { first: 0, battles: 512 }, &mut seconds)?;
        Ok(Survey {
            seconds_a_battle: compiled.probe(self.seed).work_a_battle / WORK_A_SECOND,
            length: (SECONDS - seconds) / tally.whole.battles as f64,
            uses: line_uses(compiled, &tally),
        })
    }

    fn play(
        &self,
        latest: &mut Latest,
        trials: &[Trial],
        block: Block,
        patience: f64,
    ) -> SuggestOutcome {
        latest.trials.retain(|known| trials.contains(&known.0));
        let mut first = None;
        let play = |trial| {
            let mut seconds = patience * block.battles as f64;
            let (tally, own) = latest.compiled(trial)?.play(self.seed, block, &mut seconds)?;
            let first: &Vec<OutcomeBits> = first.get_or_insert_with(|| own.clone());
            let fights = tally.steps.iter().flat_map(|step| &step.encounters).map(|it| it.battles);
            Ok(Played {
                sums: Sums::of(&own, self.side),
                gains: Gains::of(first, &own, self.side),
                fights: fights.sum::<u64>().max(tally.whole.battles),
            })
        };
        SuggestOutcome::Played(trials.iter().map(play).collect())
    }

    fn run_with(&self, latest: &mut Latest) -> Result<SuggestOutcome, Problem> {
        if latest.text != self.text {
            let document = Document::read(&self.text)?;
            *latest = Latest { text: self.text.clone(), document, trials: Vec::new() };
        }
        Ok(match &self.kind {
            Kind::Team => {
                let case = latest.case(&[])?;
                // This finds the mistakes in a journey's fights.
                case.compile(&mut 0.0)?;
                let is_journey = case.checked.catalog.is_about_journey;
                SuggestOutcome::Team(Team::new(
                    &latest.document,
                    &case.fights(),
                    self.side,
                    is_journey,
                ))
            }
            Kind::Survey(trial) => SuggestOutcome::Survey(self.survey(&*latest.compiled(trial)?)?),
            Kind::Play { trials, block, patience } => self.play(latest, trials, *block, *patience),
        })
    }
}

impl Task for SuggestTask {
    const NAME: &str = "suggest";
    type Outcome = SuggestOutcome;

    fn run(&self) -> SuggestOutcome {
        let outcome = LATEST.with_borrow_mut(|latest| self.run_with(latest));
        outcome.unwrap_or_else(|problem| SuggestOutcome::Stopped(problem.into()))
    }

    fn effort(&self) -> f64 {
        self.effort
    }
}
