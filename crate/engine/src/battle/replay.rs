//! One battle, blow by blow.

use std::sync::Arc;

use oddsmith_base::Side;
use oddsmith_base::number::grouped;
use oddsmith_battle::compile::Rulebook;
use oddsmith_battle::scenario::Scenario;
use serde::{Deserialize, Serialize};

use super::record::record;
use super::simulated::battle_for;
use super::{Pick, Report};
use crate::job::Task;
use crate::summary::{InWords, ReplayFrames, Wording};

/// One battle of a run, played again from its random stream.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Replay {
    /// Its number in the run, from 1.
    pub battle: u64,
    /// `None` for a draw, and if a side fled.
    pub winner: Option<Side>,
    /// The side that fled, if the battle ended in that way.
    pub fled: Option<Side>,
    /// The round in which it ended.
    pub rounds: u32,
    /// What happened, in order. The middle of a very long battle is left out.
    pub log: Vec<LogLine>,
}

/// What came of one action, or of one moment between actions.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LogLine {
    /// The round, counted from 1.
    pub round: u32,
    /// A description for people to read. Its wording may change between releases.
    pub text: String,
}

/// A recorded battle, in the form that a worker sends back.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    /// The battle's number in the run, from 0.
    pub battle: u64,
    pub winner: Option<Side>,
    pub fled: Option<Side>,
    pub rounds: u32,
    pub replay_frames: ReplayFrames,
}

impl Replay {
    pub(super) fn new(
        Recording { battle, winner, fled, rounds, replay_frames }: Recording,
    ) -> Replay {
        Replay { battle: battle + 1, winner, fled, rounds, log: log_of(&replay_frames) }
    }
}

pub(super) fn log_of(replay_frames: &ReplayFrames) -> Vec<LogLine> {
    let told = replay_frames.frames.iter().skip(1);
    told.map(|frame| LogLine { round: frame.round, text: frame.text.clone() }).collect()
}

/// Each round gets a heading, but for round 0, which is outside any battle.
pub(super) fn log_to_terminal(log: &[LogLine]) -> String {
    let mut text = String::new();
    for round in log.chunk_by(|one, next| one.round == next.round) {
        if round[0].round > 0 {
            text += &format!("\nRound {}\n", grouped(round[0].round.into()));
        }
        round.iter().for_each(|line| text += &format!("  {}\n", line.text));
    }
    text
}

impl InWords for Replay {}

impl Wording<'_, Replay> {
    pub fn to_terminal(self) -> String {
        format!("Battle {}\n{}", grouped(self.battle as f64), log_to_terminal(&self.log))
    }
}

/// Plays one battle of a run again, for a page to step through.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ReplayTask {
    scenario: Arc<Scenario>,
    seed: u64,
    /// The battle's number in the run, from 0.
    battle: u64,
}

impl ReplayTask {
    /// `None` if the report's run has no such battle.
    pub fn new(report: &Report, pick: Pick) -> Option<ReplayTask> {
        let run = report.simulated.as_ref()?;
        let battle = battle_for(&run.tally, pick)?;
        Some(ReplayTask { scenario: report.scenario.clone(), seed: run.seed, battle })
    }
}

impl Task for ReplayTask {
    const NAME: &str = "battle replay";
    type Outcome = ReplayFrames;

    fn run(&self) -> ReplayFrames {
        record(&Rulebook::recent(&self.scenario), self.seed, self.battle).replay_frames
    }

    fn effort(&self) -> f64 {
        1.0
    }
}
