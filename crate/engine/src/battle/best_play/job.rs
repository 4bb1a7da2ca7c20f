//! Finding best play as a job. It first tries the exact solver, and otherwise searches.
//!
//! The search goes in stages. Each teaches the policy a little more, puts the last stage's policy on trial against the
//! best so far, and measures a new best. Learning, trials and measuring each have battles of their own, so the figure that
//! is reported owes nothing to luck in the search.

use std::collections::VecDeque;
use std::sync::Arc;

use oddsmith_base::blocks::Block;
use oddsmith_base::{Method, Problem, Side};
use oddsmith_battle::exact::{Budget, Expected, Unsolved};
use oddsmith_battle::player::{Lesson, Measured, Policy, wins_say_little};
use oddsmith_battle::probe::WORK_A_SECOND;
use oddsmith_battle::scenario::Scenario;

use super::findings::{Findings, Played, action_uses};
use super::task::{BestPlayOutcome, BestPlayTask, Fight, Found, Solved, Strategy, Work};
use crate::battle::words::overrun_problem;
use crate::job::{Job, Progress};

const LEARNING_STAGES: u32 = 12;
/// The lessons of a stage run side by side, and their policies are averaged.
const LESSONS_A_STAGE: u64 = 2;
/// These amounts are for an effort of 1.
const WORK_A_LESSON: f64 = 9e7;
const BATTLES_A_LESSON: f64 = 40_000.0;
const BATTLES_A_BLOCK: f64 = 4000.0;
/// A final figure has this many blocks. Until the end, a new best has only the first.
const MEASURED_BLOCKS: u64 = 5;
/// The numbers of the first battles for trials and for learning. Measured battles are numbered from 0.
const FIRST_TRIAL: u64 = 1 << 40;
const FIRST_LESSON: u64 = 2 << 40;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub side: Side,
    pub seed: u64,
    /// Whether to try the exact solver.
    pub exact: bool,
    /// What the exact solver may use before the search takes over.
    pub budget: Budget,
    /// Scales the search and the number of measured battles.
    pub effort: f64,
    /// Whether to find only how the tactics do.
    pub only_tactics: bool,
}

impl Settings {
    pub fn new(side: Side, seed: u64) -> Settings {
        let budget = Budget::BEST_PLAY;
        Settings { side, seed, exact: true, budget, effort: 1.0, only_tactics: false }
    }
}

/// A way of playing, with its measured battles.
#[derive(Clone)]
struct Entry {
    strategy: Strategy,
    measured: Measured,
    exact: Option<Expected>,
}

/// What a task's battles are for.
#[derive(Clone)]
enum Purpose {
    Random,
    Tactics,
    Trial(Strategy),
    /// The first block of a new best.
    NewBest(Strategy),
    Best,
    /// The outcome says what it is.
    Other,
}

pub struct BestPlayJob {
    fight: Fight,
    settings: Settings,
    /// How many stages have been handed out.
    stage: u32,
    unsent: VecDeque<(Purpose, Work)>,
    in_flight: VecDeque<Purpose>,
    is_last_stage: bool,
    battles: u64,
    random: Entry,
    tactics: Entry,
    best: Option<Entry>,
    has_choices: Option<bool>,
    unsolved: Option<Unsolved>,
    policy: Option<Arc<Policy>>,
    learnt: Vec<Policy>,
    /// The winner of the trials so far, with its battles in them.
    leader: Option<(Strategy, Measured)>,
    stopped: Option<Problem>,
}

/// Whether `one` did better than `other`: by its wins, or by its score where wins say little.
fn beats(one: &Measured, other: &Measured, side: Side) -> bool {
    let wins = [one, other].map(|it| it.wins(side).value());
    let scores = [one, other].map(|it| it.tally.mean(it.sums(Measured::SCORE)[0]));
    if wins_say_little(wins) {
        scores[0] > scores[1]
    } else {
        (wins[0], scores[0]) > (wins[1], scores[1])
    }
}

impl Entry {
    fn new(strategy: Strategy) -> Entry {
        Entry { strategy, measured: Measured::default(), exact: None }
    }

    fn played(&self, side: Side) -> Option<Played> {
        let exact = self.exact.map(|exact| Played::exact(exact, side));
        exact.or_else(|| Played::simulated(&self.measured, side))
    }
}

impl BestPlayJob {
    pub fn new(scenario: Arc<Scenario>, settings: Settings) -> BestPlayJob {
        let mut job = BestPlayJob {
            fight: Fight { scenario, side: settings.side, seed: settings.seed },
            settings,
            stage: 0,
            unsent: VecDeque::new(),
            in_flight: VecDeque::new(),
            is_last_stage: false,
            battles: 0,
            random: Entry::new(Strategy::Random),
            tactics: Entry::new(Strategy::Tactics),
            best: None,
            has_choices: None,
            unsolved: (!settings.exact).then_some(Unsolved::SwitchedOff),
            policy: None,
            learnt: Vec::new(),
            leader: None,
            stopped: None,
        };
        job.queue(Purpose::Tactics, Work::Measure(Strategy::Tactics, job.block(0, 0)));
        if !settings.only_tactics {
            job.queue(Purpose::Random, Work::Measure(Strategy::Random, job.block(0, 0)));
            if settings.exact {
                job.queue(Purpose::Other, Work::Solve(settings.budget, job.block(0, 0)));
            }
        }
        job
    }

    fn queue(&mut self, purpose: Purpose, work: Work) {
        self.unsent.push_back((purpose, work));
    }

    /// The `index`-th block of the battles that are numbered from `first`.
    fn block(&self, first: u64, index: u64) -> Block {
        let battles = (BATTLES_A_BLOCK * self.settings.effort.clamp(0.1, 100.0)) as u64;
        Block { first: first + index * battles, battles }
    }

    fn measure_fully(&mut self, purpose: Purpose, strategy: Strategy) {
        for index in 1..MEASURED_BLOCKS {
            self.queue(purpose.clone(), Work::Measure(strategy.clone(), self.block(0, index)));
        }
    }

    fn put_on_trial(&mut self, strategy: Strategy) {
        let work = Work::Measure(strategy.clone(), self.block(FIRST_TRIAL, 0));
        self.queue(Purpose::Trial(strategy), work);
    }

    /// Queues the stage that follows one whose outcomes are all back.
    fn queue_stage(&mut self) {
        self.stage += 1;
        if self.stage == 1 {
            return self.queue_preparations();
        }
        let is_new = Policy::mean_of(&std::mem::take(&mut self.learnt))
            .map(|mean| self.policy = Some(mean.into()))
            .is_some();
        if let Some(policy) = self.policy.clone() {
            self.queue_lessons(&policy);
            is_new.then(|| self.put_on_trial(Strategy::Learnt(policy)));
        }
        let Some((leader, _)) = self.leader.clone() else { return };
        if self.best.as_ref().map_or(&Strategy::Tactics, |best| &best.strategy) != &leader {
            self.queue(Purpose::NewBest(leader.clone()), Work::Measure(leader, self.block(0, 0)));
        } else if self.unsent.is_empty() {
            self.is_last_stage = true;
            self.best.is_some().then(|| self.measure_fully(Purpose::Best, leader));
        }
    }

    /// What is needed once it is known that best play is not solved.
    fn queue_preparations(&mut self) {
        self.is_last_stage = self.settings.only_tactics;
        self.measure_fully(Purpose::Tactics, Strategy::Tactics);
        if !self.settings.only_tactics {
            self.measure_fully(Purpose::Random, Strategy::Random);
            self.queue(Purpose::Other, Work::Survey(self.block(FIRST_LESSON, 0)));
            self.put_on_trial(Strategy::Tactics);
            self.put_on_trial(Strategy::Random);
        }
        if self.settings.exact {
            self.queue(
                Purpose::Other,
                Work::SolveTactics(Budget::ODDS.within(self.settings.budget)),
            );
        }
    }

    fn queue_lessons(&mut self, policy: &Arc<Policy>) {
        let (Settings { side, seed, effort, .. }, taught) = (self.settings, self.stage - 2);
        for index in (0..LESSONS_A_STAGE).filter(|_| taught < LEARNING_STAGES) {
            let first = FIRST_LESSON + ((u64::from(taught) * LESSONS_A_STAGE + index + 1) << 32);
            let lesson = Lesson {
                side,
                seed,
                block: Block { first, battles: (BATTLES_A_LESSON * effort) as u64 },
                most_work: (WORK_A_LESSON * effort) as u64,
                progress: [taught, taught + 1].map(|it| it as f32 / LEARNING_STAGES as f32),
            };
            self.queue(Purpose::Other, Work::Learn(policy.clone(), lesson));
        }
    }

    fn count(&mut self, purpose: Purpose, measured: Measured) {
        self.battles += measured.tally.battles;
        match purpose {
            Purpose::Random => self.random.measured.add(&measured),
            Purpose::Tactics => self.tactics.measured.add(&measured),
            Purpose::Trial(strategy) => {
                if self.leader.as_ref().is_none_or(|it| beats(&measured, &it.1, self.fight.side)) {
                    self.leader = Some((strategy, measured));
                }
            }
            Purpose::NewBest(strategy) => {
                self.best = Some(Entry { strategy, measured, exact: None })
            }
            Purpose::Best => self.best.iter_mut().for_each(|best| best.measured.add(&measured)),
            Purpose::Other => {}
        }
    }

    fn take_solution(&mut self, Solved { random, tactics, best, has_choices, measured }: Solved) {
        (self.random.exact, self.tactics.exact) = (Some(random), Some(tactics));
        let strategy = Strategy::Solved(self.settings.budget);
        self.best = Some(Entry { strategy, measured, exact: Some(best) });
        (self.has_choices, self.is_last_stage) = (Some(has_choices), true);
    }

    /// What the search has found, unless the measured battles show that the tactics do as well.
    fn best_so_far(&self) -> &Entry {
        let (side, tactics) = (self.fight.side, &self.tactics);
        let is_better = |best: &&Entry| {
            let wins = [*best, tactics].map(|it| it.played(side).map_or(0.0, |it| it.win));
            let is_ahead = match self.has_choices {
                // Random play can then differ from the tactics only where those wait.
                Some(false) => {
                    best.measured.wins(side).interval().0 > tactics.measured.wins(side).interval().1
                }
                _ => wins[0] > wins[1] || wins_say_little(wins),
            };
            best.exact.is_some() || is_ahead && beats(&best.measured, &tactics.measured, side)
        };
        self.best.as_ref().filter(is_better).unwrap_or(tactics)
    }
}

impl Job for BestPlayJob {
    type Task = BestPlayTask;
    type Report = Findings;

    fn next_task(&mut self) -> Option<BestPlayTask> {
        let (purpose, work) = self.unsent.pop_front()?;
        self.in_flight.push_back(purpose);
        Some(BestPlayTask { fight: self.fight.clone(), work })
    }

    fn accept(&mut self, BestPlayOutcome(found): BestPlayOutcome) {
        let Some(purpose) = self.in_flight.pop_front() else { return };
        match found {
            Ok(Found::Measured(measured)) => self.count(purpose, *measured),
            Ok(Found::FirstPolicy(policy)) => {
                (self.has_choices, self.policy) = (Some(policy.is_some()), policy.map(Arc::new))
            }
            Ok(Found::Solved(Ok(solved))) => self.take_solution(*solved),
            Ok(Found::Solved(Err(unsolved))) => self.unsolved = Some(unsolved),
            Ok(Found::SolvedTactics(exact)) => self.tactics.exact = exact,
            Ok(Found::Learnt(learnt)) => {
                self.battles += learnt.battles;
                self.learnt.push(learnt.policy);
            }
            Err(overrun) => self.stopped = Some(overrun_problem(overrun, &self.fight.scenario)),
        }
        if self.unsent.is_empty() && self.in_flight.is_empty() && !self.is_last_stage {
            self.queue_stage();
        }
    }

    fn progress(&self) -> Progress {
        let done = self.stopped.is_some() || self.unsent.is_empty() && self.in_flight.is_empty();
        let stages = if self.settings.only_tactics { 2 } else { LEARNING_STAGES + 5 };
        let share = if done { 1.0 } else { f64::from(self.stage) / f64::from(stages) };
        Progress { battles: self.battles, share, done }
    }

    fn effort(&self) -> f64 {
        let lessons =
            if self.settings.only_tactics { 0 } else { LEARNING_STAGES * LESSONS_A_STAGE as u32 };
        1.0 + f64::from(lessons) * WORK_A_LESSON * self.settings.effort / WORK_A_SECOND
    }

    fn report(&self) -> Findings {
        let Fight { ref scenario, side, .. } = self.fight;
        let tactics = self.tactics.played(side);
        if self.settings.only_tactics || tactics.is_none() {
            return Findings { tactics, ..Findings::default() };
        }
        let Entry { strategy, measured, exact } = self.best_so_far();
        Findings {
            has_choices: self.has_choices,
            random: self.random.played(side),
            tactics,
            best: match (strategy, exact) {
                (Strategy::Solved(_), Some(exact)) => Some(Played::exact(*exact, side)),
                // Even where the tactics' figure is exact, it is only a lower bound on best play.
                (_, Some(_)) => tactics.map(|it| Played { method: Method::Simulated, ..it }),
                _ => Played::simulated(measured, side),
            },
            uses: action_uses(scenario, side, measured),
            unsolved: self.unsolved,
            battles: Some((self.fight.clone(), strategy.clone(), measured.clone()).into()),
        }
    }

    fn stopped(&self) -> Option<&Problem> {
        self.stopped.as_ref()
    }
}
