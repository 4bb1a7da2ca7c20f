//! Plays one battle and records it as replay frames.

use oddsmith_base::number::counted;
use oddsmith_battle::compile::{Cell, Rulebook, STACKS, TURNS_LEFT};
use oddsmith_battle::scenario::{HP, each};
use oddsmith_battle::stepper::{DynBattle, Ending, Event, Lucky, Observer, State};

use super::replay::Recording;
use super::words::{Narrator, stat_name};
use crate::battle::words::overrun_in_words;
use crate::summary::{Actor, Frame, MOST_SENTENCES, Pose, ReplayFrames};

pub struct Recorder<'r> {
    narrator: Narrator<'r>,
    pub replay_frames: ReplayFrames,
    /// For each fighter, the cell of each of its bars.
    bars: Vec<Vec<Cell>>,
    /// The state's cells when the poses were last taken.
    cells: Vec<f64>,
    turn: Option<(usize, u32)>,
    turns: u32,
    sentences: usize,
    /// Whether the last frame tells of an action that is still going on.
    is_open: bool,
    /// Whether the last frame has mentioned a cost yet.
    has_price: bool,
}

pub(super) fn record(rules: &Rulebook, seed: u64, battle: u64) -> Recording {
    let mut dice = Lucky::new(rules.scenario, seed, battle);
    let mut recorder = Recorder::new(rules);
    let mut played = DynBattle::new(rules, &mut dice, &mut recorder);
    played.restart();
    let ending = played.play_while(&|_| true).unwrap_or(Ending::RoundLimit);
    let state = played.state;
    recorder.close(ending, &state);
    Recording {
        battle,
        winner: ending.winner(),
        rounds: state.round,
        replay_frames: recorder.replay_frames,
    }
}

impl<'r> Recorder<'r> {
    pub fn new(rules: &'r Rulebook<'r>) -> Recorder<'r> {
        let (mut cast, mut bars) = (Vec::new(), Vec::new());
        for (fighter, cells) in rules.scenario.fighters.iter().zip(&rules.layout.stats) {
            let stats = rules.scenario.stats.iter().enumerate();
            let resources = stats.filter(|(at, stat)| stat.is_resource && fighter.full(*at) > 0.0);
            let (labels, own) = resources
                .filter_map(|(at, stat)| {
                    Some(((stat_name(&stat.id), fighter.full(at)), cells[at]?))
                })
                .unzip();
            let types = rules.scenario.units[fighter.unit].types.iter();
            let badges = types.map(|&own| rules.scenario.types[own].name.clone()).collect();
            cast.push(Actor {
                name: fighter.title.name.clone(),
                side: fighter.side,
                bars: labels,
                badges,
            });
            bars.push(own);
        }
        let (cells, turn, turns, sentences, is_open, has_price) = Default::default();
        let mut recorder = Recorder {
            narrator: Narrator { rules },
            replay_frames: ReplayFrames::new(cast),
            bars,
            cells,
            turn,
            turns,
            sentences,
            is_open,
            has_price,
        };
        recorder.take_poses(&State::before(rules));
        recorder
    }

    pub fn close(&mut self, ending: Ending, state: &State) {
        let winner =
            ending.winner().map(|side| side.of(&self.narrator.rules.scenario.teams).name.as_str());
        let why = if ending == Ending::RoundLimit {
            "The round limit is reached"
        } else {
            "Both sides are down"
        };
        let last_words = match state.overrun {
            Some(overrun) => {
                format!("The battle stops: its rules call for {}.", overrun_in_words(overrun))
            }
            None => ReplayFrames::ending_in_words(winner.ok_or(why)),
        };
        self.replay_frames.close(state.round, self.sentences >= MOST_SENTENCES, last_words);
        self.take_poses(state);
    }

    /// Records a new pose for each fighter whose state has changed.
    fn take_poses(&mut self, state: &State) {
        let (layout, scenario) = (&self.narrator.rules.layout, self.narrator.rules.scenario);
        for (unit, bars) in self.bars.iter().enumerate() {
            let own = layout.own[unit].clone();
            if self.cells.get(bars[HP]) == Some(&state.hp(unit))
                && self.cells[own.clone()] == state.cells[own]
            {
                continue;
            }
            let status = |status: usize| {
                let cell = layout.statuses[unit][status]?;
                let (stacks, turns) = (state.cells[cell + STACKS], state.cells[cell + TURNS_LEFT]);
                let stacks = if stacks > 1.0 { format!(" ×{stacks}") } else { String::new() };
                let turns = if turns.is_finite() {
                    format!(", {}", counted(turns, "turn"))
                } else {
                    String::new()
                };
                Some(format!("{}{stacks}{turns}", scenario.statuses[status].title.name))
            };
            let places =
                [(state.benched, "On the bench"), (state.in_back & state.standing, "Back row")];
            let place = places.into_iter().find(|(those, _)| those >> unit & 1 == 1);
            let pose = Pose {
                amounts: bars.iter().map(|&cell| state.cells[cell]).collect(),
                statuses: place
                    .map(|(_, words)| words.into())
                    .into_iter()
                    .chain(each(state.bears[unit]).filter_map(status))
                    .collect(),
                is_in_reserve: (state.standing | state.fallen | state.benched) >> unit & 1 == 0,
                is_benched: state.benched >> unit & 1 == 1,
            };
            self.replay_frames.pose(unit, pose);
        }
        self.cells.clone_from(&state.cells);
    }

    fn tell(&mut self, event: Event, text: String, round: u32) {
        self.sentences += 1;
        if !std::mem::replace(&mut self.is_open, true) {
            self.replay_frames.frames.push(Frame {
                round: round.max(1),
                turn: self.turn,
                ..Frame::default()
            });
        }
        let Some(frame) = self.replay_frames.frames.last_mut() else { return };
        frame.text += if frame.text.is_empty() { "" } else { " " };
        frame.text += &text;
        frame.marks.extend(self.narrator.mark(event));
        if let Event::Uses { unit, action, .. } = event {
            frame.action =
                Some((unit, self.narrator.rules.scenario.actions[action].title.name.clone()));
        }
    }
}

impl Observer for Recorder<'_> {
    fn see(&mut self, event: Event, state: &State) {
        if self.sentences >= MOST_SENTENCES {
            return;
        }
        match event {
            Event::RoundBegins
            | Event::TurnBegins { .. }
            | Event::TurnEnds
            | Event::TurnsAreOver
            | Event::Uses { .. }
            | Event::Waits { .. } => {
                (self.is_open, self.has_price) = (false, false);
            }
            Event::Pays { cell, amount } => {
                if let Some((price, frame)) =
                    self.narrator.price(cell, amount).zip(self.replay_frames.frames.last_mut())
                {
                    frame.text.pop();
                    frame.text +=
                        &format!("{} {price}.", if self.has_price { " and" } else { ", for" });
                    self.has_price = true;
                }
            }
            _ => {}
        }
        match event {
            Event::TurnBegins { unit } => {
                (self.turn, self.turns) = (Some((unit, self.turns + 1)), self.turns + 1)
            }
            Event::RoundBegins | Event::TurnsAreOver => self.turn = None,
            _ => {}
        }
        if let Some(text) = self.narrator.sentence(event, state) {
            self.tell(event, text, state.round);
        }
        self.take_poses(state);
    }
}
