//! The search, in rounds. Each races the candidates, tests the winners on new battles, and measures what is kept. At the
//! end, changes that others have made needless are left out. No figure comes from the battles that chose its change.

use std::collections::VecDeque;
use std::sync::Arc;

use oddsmith_base::blocks::Block;
use oddsmith_base::stream::Stream;
use oddsmith_base::{Problem, Side};

use super::batch::Batch;
use super::budget::{Budget, Costs, ROUNDS};
use super::candidates::{Candidate, TRIED_LINE, candidates};
use super::change::TacticsChange;
use super::found::Suggested;
use super::race::{Experience, Race};
use super::simplify::simplified;
use super::sums::Gains;
use super::task::{Kind, Played, SuggestOutcome, SuggestTask, Survey, Trial};
use super::team::Team;
use super::threshold::{MOST_CHANGES, Threshold, pruned};
use crate::battle::file::{Document, Path};
use crate::battle::trial::{SECONDS_A_BYTE_CHECKED, SECONDS_A_STAGE, Warning};
use crate::job::{Job, Progress};

/// The battles of a first heat, by the number of rounds that have found nothing. The search ends after the last.
const FIRST_HEATS: [u64; 3] = [400, 1200, 3000];
/// A trial is cut short if its battles are this many times as long as the present ones, as in a stalemate.
const PATIENCE: f64 = 10.0;
/// The number of the first added line.
const FIRST_ADDED: usize = 1000;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub side: Side,
    pub seed: u64,
    /// The work that the search may do, in estimated seconds of one core.
    pub seconds: f64,
}

#[derive(Clone, Copy)]
enum Occasion {
    AfterRound,
    Pruning,
    Last,
}

enum Phase {
    Team,
    Survey,
    /// Plays all the changes, then all but each one, and then none.
    Account(Occasion),
    Race(Box<Race>),
    /// Tests the first of the winners against the present tactics, with its gains so far.
    Test(VecDeque<Candidate>, Gains),
    Done,
}

pub struct SuggestJob {
    text: Arc<str>,
    settings: Settings,
    team: Team,
    survey: Survey,
    changes: Vec<TacticsChange>,
    found: Suggested,
    experience: Experience,
    phase: Phase,
    /// The phase's task, if it has no batch and that task has not gone out.
    single: Option<Kind>,
    batch: Batch,
    /// The number of the first battle that nothing has played.
    fresh: u64,
    empty_rounds: usize,
    /// Whether the last round is over.
    is_ending: bool,
    /// Whether the round in hand has tried every candidate, and whether it has kept one.
    has_tried_all: bool,
    has_gained: bool,
    budget: Budget,
    battles: u64,
    stopped: Option<Problem>,
}

impl SuggestJob {
    /// `document` is a scenario without mistakes.
    pub fn new(document: &Document, settings: Settings) -> SuggestJob {
        let mut plain = document.clone();
        ["variants", "checks"].iter().for_each(|key| _ = plain.remove(&Path::of(&[key])));
        SuggestJob {
            text: plain.to_string().into(),
            settings,
            team: Team::default(),
            survey: Survey::default(),
            changes: Vec::new(),
            found: Suggested::default(),
            experience: Experience::default(),
            phase: Phase::Team,
            single: Some(Kind::Team),
            batch: Batch::default(),
            fresh: 0,
            empty_rounds: 0,
            is_ending: false,
            has_tried_all: false,
            has_gained: false,
            budget: Budget { seconds: settings.seconds, ..Budget::default() },
            battles: 0,
            stopped: None,
        }
    }

    /// Whether the first suggestion, if one is easy to find, has been reported.
    pub fn is_past_first_round(&self) -> bool {
        self.budget.rounds > 1 || self.is_ending || matches!(self.phase, Phase::Done)
    }

    fn costs(&self) -> Costs {
        let further_fights = self.team.fights.saturating_sub(1) as f64;
        Costs {
            a_battle: self.survey.seconds_a_battle,
            a_trial: self.text.len() as f64 * SECONDS_A_BYTE_CHECKED
                + further_fights * SECONDS_A_STAGE,
        }
    }

    fn threshold(&self) -> Threshold {
        Threshold::new(&self.found.typed, &self.found.changed)
    }

    fn play(&mut self, phase: Phase, trials: Vec<Trial>, battles: u64) {
        let block = Block { first: self.fresh, battles };
        self.fresh += battles;
        self.batch = Batch::new(trials, block, !matches!(phase, Phase::Race(_)), self.budget.costs);
        self.phase = phase;
    }

    fn survey(&mut self) {
        (self.phase, self.single) =
            (Phase::Survey, Some(Kind::Survey(self.changes.clone().into())));
    }

    fn account(&mut self, occasion: Occasion) {
        let without = |at: usize| [&self.changes[..at], &self.changes[at + 1..]].concat();
        // Without the only change, the tactics are as typed.
        let typed = (self.changes.len() > 1).then(Vec::new);
        let trials = [self.changes.clone()].into_iter().chain((0..self.changes.len()).map(without));
        let trials: Vec<Trial> = trials.chain(typed).map(Trial::from).collect();
        let battles = match occasion {
            Occasion::AfterRound => self.budget.battles_after_a_round(trials.len()),
            _ => self.budget.battles_at_the_end(trials.len()),
        };
        self.play(Phase::Account(occasion), trials, battles);
    }

    fn after_account(&mut self, results: Vec<Result<Played, Warning>>, occasion: Occasion) {
        // A rare battle may overrun a limit only now.
        if let Some(Err(why)) = results.iter().find(|result| result.is_err()) {
            return match self.changes.pop() {
                Some(_) if results[results.len() - 1].is_ok() => self.account(occasion),
                _ => self.stop(why.clone()),
            };
        }
        self.found.update(
            &self.team,
            &self.changes,
            &Vec::from_iter(results.into_iter().flatten()),
        );
        match occasion {
            Occasion::AfterRound => self.begin_round(),
            // Leaving out one change may have made another needless.
            Occasion::Last
                if self
                    .found
                    .suggestions
                    .iter()
                    .all(|it| self.threshold().is_of_use(&it.gains)) =>
            {
                self.survey()
            }
            Occasion::Pruning | Occasion::Last => {
                let (kept, has_doubts) = pruned(&self.found.suggestions, self.threshold());
                self.changes = kept;
                self.account(if has_doubts { Occasion::Pruning } else { Occasion::Last });
            }
        }
    }

    fn begin_round(&mut self) {
        let mut candidates = candidates(&self.team, &self.changes, &self.survey.uses);
        // The list may grow half as long again as it may end.
        if self.changes.len() >= MOST_CHANGES * 3 / 2 {
            candidates.retain(|it| self.changes.iter().any(|known| known.is_rival_of(&it.change)));
        }
        let is_finished =
            candidates.is_empty() || self.empty_rounds >= FIRST_HEATS.len() && self.has_tried_all;
        if is_finished || !self.budget.allows_a_round() {
            self.is_ending = true;
            self.found.is_out_of_time = !is_finished && (self.has_gained || !self.has_tried_all);
            return self.account(if self.changes.is_empty() {
                Occasion::Last
            } else {
                Occasion::Pruning
            });
        }
        self.budget.rounds += 1;
        let enough = FIRST_HEATS[self.empty_rounds.min(FIRST_HEATS.len() - 1)];
        let budget = (
            self.budget.for_a_round().min(self.budget.left_for_rounds()),
            enough,
            self.budget.costs,
        );
        // No battle has a stream this far out.
        let stream = Stream::new(self.settings.seed, u64::MAX / 2 + self.budget.rounds as u64);
        let race =
            Race::new(candidates, self.threshold().measure, budget, &self.experience, stream);
        (self.has_tried_all, self.has_gained) = (race.has_everyone, false);
        self.heat(race.into());
    }

    fn heat(&mut self, race: Box<Race>) {
        let changed = race.entrants.iter().map(|it| it.0.change.added_to(&self.changes));
        let trials = [self.changes.clone()].into_iter().chain(changed).map(Trial::from).collect();
        let battles = race.battles;
        self.play(Phase::Race(race), trials, battles);
    }

    /// Each look at a test doubles its battles.
    fn test(&mut self, winners: VecDeque<Candidate>, so_far: Gains) {
        let Some(winner) =
            winners.front().filter(|_| self.budget.allows_a_test() || self.changes.is_empty())
        else {
            self.empty_rounds += usize::from(!self.has_gained);
            return if self.has_gained { self.survey() } else { self.begin_round() };
        };
        let trials =
            vec![self.changes.clone().into(), winner.change.added_to(&self.changes).into()];
        self.play(
            Phase::Test(winners, so_far),
            trials,
            so_far.battles.max(self.budget.longest_test().div_ceil(8)),
        );
    }

    fn after_test(
        &mut self,
        mut winners: VecDeque<Candidate>,
        mut gains: Gains,
        played: Option<Played>,
    ) {
        let Some(Candidate { mut change, .. }) = winners.front().cloned() else { return };
        let is_refinement = self.changes.iter().any(|known| known.is_rival_of(&change));
        let verdict = played.filter(|it| it.gains.battles > 0).map_or(Some(false), |played| {
            gains.add(&played.gains);
            self.threshold().verdict(
                &gains,
                is_refinement,
                3 * gains.battles > 2 * self.budget.longest_test(),
            )
        });
        if verdict == Some(true) {
            if let TacticsChange::Line(new) = &mut change
                && new.line == TRIED_LINE
            {
                let numbers = self.changes.iter().filter_map(|it| Some(it.line()?.line + 1));
                new.line = numbers.fold(FIRST_ADDED, usize::max);
            }
            (self.changes, self.has_gained) = (change.added_to(&self.changes), true);
        }
        if verdict.is_some() {
            winners.pop_front();
            gains = Gains::default();
        }
        self.test(winners, gains);
    }

    fn stop(&mut self, why: Warning) {
        (self.stopped, self.phase) = (Some(why.into()), Phase::Done);
    }

    fn after_batch(&mut self) {
        let results = std::mem::take(&mut self.batch).results;
        match std::mem::replace(&mut self.phase, Phase::Done) {
            Phase::Account(occasion) => self.after_account(results, occasion),
            Phase::Race(mut race) => {
                let sums = results.into_iter().map(|result| Some(result.ok()?.sums));
                match race.finish_heat(sums, self.budget.costs, &mut self.experience) {
                    Some(winners) => self.test(winners.into(), Gains::default()),
                    None => self.heat(race),
                }
            }
            Phase::Test(winners, gains) => self.after_test(winners, gains, results[1].clone().ok()),
            Phase::Team | Phase::Survey | Phase::Done => {}
        }
    }
}

impl Job for SuggestJob {
    type Task = SuggestTask;
    type Report = Suggested;

    fn next_task(&mut self) -> Option<SuggestTask> {
        let (kind, effort) = match self.single.take() {
            Some(kind) => (kind, self.budget.costs.a_trial + 0.01),
            None => {
                let (trials, block) = self.batch.next_task()?;
                let effort = self.budget.costs.of(trials.len(), block.battles);
                let is_shown = matches!(self.phase, Phase::Account(_));
                let patience = if is_shown { f64::INFINITY } else { PATIENCE * self.survey.length };
                (Kind::Play { trials, block, patience }, effort)
            }
        };
        let Settings { side, seed, .. } = self.settings;
        Some(SuggestTask { text: self.text.clone(), side, seed, kind, effort })
    }

    fn accept(&mut self, outcome: SuggestOutcome) {
        match outcome {
            SuggestOutcome::Team(team) => {
                self.found.on_both_sides.clone_from(&team.on_both_sides);
                self.found.has_no_choice = team.members.is_empty() && team.on_both_sides.is_empty();
                self.team = team;
                self.survey();
            }
            SuggestOutcome::Survey(Survey { uses, .. }) if self.is_ending => {
                let members = self.team.members.iter();
                self.found.uses =
                    members.flat_map(|it| it.action_uses(&self.changes, &uses)).collect();
                self.phase = Phase::Done;
            }
            SuggestOutcome::Survey(survey) => {
                if let Some(simpler) = simplified(&self.team, &self.changes, &survey.uses) {
                    self.changes = simpler;
                    return self.survey();
                }
                self.survey = survey;
                self.budget.costs = self.costs();
                self.account(Occasion::AfterRound);
            }
            SuggestOutcome::Played(played) => {
                let battles: u64 = played.iter().flatten().map(|it| it.sums.battles).sum();
                self.battles += played.iter().flatten().map(|it| it.fights).sum::<u64>();
                self.budget.spent += battles as f64 * self.budget.costs.a_battle;
                self.batch.accept(played);
                if self.batch.is_done() {
                    self.budget.spent += self.budget.costs.of(self.batch.trials.len(), 0);
                    self.after_batch();
                }
            }
            SuggestOutcome::Stopped(why) if self.changes.is_empty() || self.is_ending => {
                self.stop(why)
            }
            // The latest change has let a battle overrun a limit.
            SuggestOutcome::Stopped(_) => {
                self.changes.pop();
                self.survey();
            }
        }
    }

    fn progress(&self) -> Progress {
        let done = matches!(self.phase, Phase::Done);
        let settled =
            ROUNDS * self.empty_rounds.min(FIRST_HEATS.len()) as f64 / FIRST_HEATS.len() as f64;
        let spent = self.budget.spent / self.settings.seconds;
        let share = if self.has_tried_all { spent.max(settled) } else { spent };
        Progress { battles: self.battles, share: if done { 1.0 } else { share.min(0.99) }, done }
    }

    fn effort(&self) -> f64 {
        self.settings.seconds
    }

    fn report(&self) -> Suggested {
        self.found.clone()
    }

    fn stopped(&self) -> Option<&Problem> {
        self.stopped.as_ref()
    }
}
