//! A changed scenario, ready to be measured: its journey if it is about that, and otherwise its fight.

use std::rc::Rc;
use std::sync::Arc;

use oddsmith_base::blocks::Block;
use oddsmith_base::luck::Model;
use oddsmith_base::number::Bounds;
use oddsmith_base::outcome_bits::OutcomeBits;
use oddsmith_base::{Problem, Side};
use oddsmith_battle::compile::Rulebook;
use oddsmith_battle::cost::CostMeter;
use oddsmith_battle::exact::{Budget, Outcome, under_tactics};
use oddsmith_battle::journey::{self, JourneyTally};
use oddsmith_battle::scenario::Scenario;
use oddsmith_battle::tally::Tally;
use oddsmith_battle::{count, probe};

use crate::battle::check::{Checked, check};
use crate::battle::file::Document;
use crate::battle::journey::{Prepared, route_of};
use crate::battle::words::overrun_problem;
use crate::measure::Measure;

const SECONDS_A_TURN: f64 = 3e-7;
const SECONDS_A_STEP: f64 = 5e-9;
/// For checking and compiling one fight of a journey.
pub(in crate::battle) const SECONDS_A_STAGE: f64 = 1e-3;

pub struct Case {
    pub checked: Checked,
    document: Document,
    /// The model for every chance roll, in place of the file's.
    luck: Option<Model>,
}

pub(in crate::battle) enum Compiled {
    Fight(Rc<Rulebook>),
    Journey(Box<Prepared>),
}

/// Roughly how long these battles took, since the engine has no clock.
pub fn seconds_played(fighters: usize, tally: &Tally, outcome_bits: &[OutcomeBits]) -> f64 {
    let turns = outcome_bits.iter().map(|bits| bits.rounds()).sum::<f64>() * fighters as f64;
    (turns * SECONDS_A_TURN).max(tally.steps as f64 * SECONDS_A_STEP)
}

/// The outcome whose chance is this figure of [`OutcomeBits`], if it is one.
pub fn outcome_of(figure: usize) -> Option<Outcome> {
    match figure {
        0 | 1 => Some(Outcome::Wins(Side::BOTH[figure])),
        2 => Some(Outcome::Draw),
        7 | 8 => Some(Outcome::Flees(Side::BOTH[figure - 7])),
        _ => None,
    }
}

impl Case {
    pub(in crate::battle) fn new(document: Document) -> Result<Case, String> {
        let first =
            |problems: Vec<Problem>| problems.first().map(Problem::to_string).unwrap_or_default();
        Ok(Case { checked: check(&document).map_err(first)?, document, luck: None })
    }

    pub(super) fn under(self, model: Model) -> Case {
        Case { luck: Some(model), ..self }
    }

    fn with_luck(&self, scenario: &mut Arc<Scenario>) {
        let Some(model) = self.luck else { return };
        let scenario = Arc::make_mut(scenario);
        let own = scenario.actions.iter_mut().filter_map(|action| action.luck.as_mut());
        own.chain(&mut scenario.rules.luck).for_each(|luck| luck.model = model);
    }

    /// The scenario of each fight that it can come to.
    pub(in crate::battle) fn fights(&self) -> Vec<Arc<Scenario>> {
        let Checked { catalog, scenario, .. } = &self.checked;
        match catalog.is_about_journey.then(|| route_of(&self.document, catalog)) {
            Some(Ok((route, _))) => route.stages.into_values().filter(|it| !it.is_camp()).collect(),
            _ => vec![scenario.clone()],
        }
    }

    /// Deducts the time that this takes from `seconds`.
    pub(in crate::battle) fn compile(&self, seconds: &mut f64) -> Result<Compiled, Problem> {
        let Checked { catalog, scenario, .. } = &self.checked;
        if !catalog.is_about_journey {
            let mut scenario = scenario.clone();
            self.with_luck(&mut scenario);
            return Ok(Compiled::Fight(Rulebook::recent(&scenario)));
        }
        let (mut route, warnings) = route_of(&self.document, catalog)?;
        route.stages.values_mut().for_each(|scenario| self.with_luck(scenario));
        // A long journey still gets the time to play more battles than it takes to compile.
        *seconds = (*seconds - SECONDS_A_STAGE * route.stages.len() as f64)
            .max(seconds.min(SECONDS_A_STAGE * route.stages.len() as f64));
        Ok(Compiled::Journey(Prepared::new(catalog.clone(), (route, warnings)).into()))
    }
}

impl Compiled {
    pub fn probe(&self, seed: u64) -> probe::Probe {
        match self {
            Compiled::Fight(rules) => probe::probe(rules, seed),
            Compiled::Journey(prepared) => journey::probe(&prepared.journey, seed),
        }
    }

    pub fn is_certain(&self, seed: u64) -> bool {
        self.probe(seed).is_certain
    }

    /// A fight's exact outcomes, if this much work finds them. The other figures are not numbers.
    pub fn solve(&self, work: u64, seconds: &mut f64) -> Option<Measure> {
        let Compiled::Fight(rules) = Some(self).filter(|_| work > 0)? else { return None };
        let mut budget = Budget { work, ..Budget::ODDS };
        let solved = under_tactics(rules, None, &mut budget);
        *seconds -= (work - budget.work) as f64 / probe::WORK_A_SECOND;
        let odds = solved.ok()?.odds;
        let chance = |figure| outcome_of(figure).map_or(f64::NAN, |it| odds.chance(it));
        let bounds = |figure| outcome_of(figure).map_or(Bounds::Uncertain, |it| odds.bounds(it));
        Some(Measure::Exact(std::array::from_fn(chance), std::array::from_fn(bounds)))
    }

    /// A fight's battles are counted as the `whole` of the tally. Also gives the fighters of a battle, roughly.
    fn simulate(
        &self,
        seed: u64,
        block: Block,
    ) -> Result<(JourneyTally, Vec<OutcomeBits>, usize), Problem> {
        match self {
            Compiled::Fight(rules) => {
                let (whole, outcome_bits) = count::simulate_metered(
                    rules,
                    seed,
                    block,
                    true,
                    Some(&mut CostMeter::new(rules)),
                )
                .map_err(|overrun| overrun_problem(overrun, &rules.scenario))?;
                Ok((
                    JourneyTally { whole, ..JourneyTally::default() },
                    outcome_bits,
                    rules.kits.len(),
                ))
            }
            Compiled::Journey(prepared) => {
                let (tally, outcome_bits) = prepared.simulate(seed, block, true)?;
                Ok((tally, outcome_bits, 2 * prepared.journey.route.start.fighters.len()))
            }
        }
    }

    /// Plays as much of `block` as fits in `seconds`, and at least one battle. Fails if a battle overruns a limit.
    pub fn play(
        &self,
        seed: u64,
        block: Block,
        seconds: &mut f64,
    ) -> Result<(JourneyTally, Vec<OutcomeBits>), Problem> {
        let (mut tally, mut outcome_bits) = (JourneyTally::default(), Vec::new());
        while tally.whole.battles == 0 || (tally.whole.battles < block.battles && *seconds > 0.0) {
            let played = tally.whole.battles;
            let next = Block {
                first: block.first + played,
                battles: played.clamp(1, 1024).min(block.battles - played),
            };
            let (counted, more, fighters) = self.simulate(seed, next)?;
            *seconds -= seconds_played(fighters, &counted.whole, &more);
            tally.add(&counted);
            outcome_bits.extend(more);
        }
        Ok((tally, outcome_bits))
    }
}
