//! The controls of a replay, and its log.

use std::sync::Arc;

use leptos::prelude::*;
use oddsmith_engine::summary::ReplayFrames;

use super::Legs;
use super::stage::{Targets, stage};
use crate::browser::Delay;
use crate::reactive::{effect, live};
use crate::widgets::{Icon, icon, options};

const SPEEDS: [(&str, u64); 4] =
    [("Slow", 2400), ("Normal", 1200), ("Fast", 450), ("Very fast", 120)];
/// The log has the frames up to the present, but no more than this many.
const MOST_LOGGED: usize = 300;
/// The round of a journey's frames that are in no fight.
const BETWEEN_FIGHTS: u32 = 0;

/// The frames of a battle, or of one leg of a journey, and where the reader is in them.
#[derive(Clone, Copy)]
pub struct Playback {
    pub replay_frames: RwSignal<Arc<ReplayFrames>>,
    /// Empty in Play, whose frames grow.
    pub(super) legs: RwSignal<Legs>,
    pub(super) leg: RwSignal<usize>,
    at: RwSignal<usize>,
    is_playing: RwSignal<bool>,
}

impl Playback {
    pub fn new() -> Playback {
        Playback {
            replay_frames: RwSignal::default(),
            legs: RwSignal::default(),
            leg: RwSignal::new(0),
            at: RwSignal::new(0),
            is_playing: RwSignal::new(false),
        }
    }

    fn last(self) -> usize {
        self.replay_frames.read().frames.len().saturating_sub(1)
    }

    pub fn is_at_the_end(self) -> bool {
        self.at.get() >= self.last() && self.leg.get() + 1 >= self.legs.read().len()
    }

    fn is_at_the_start(self) -> bool {
        (self.leg.get(), self.at.get()) == (0, 0)
    }

    fn enter_leg(self, leg: usize) {
        if let Some((_, frames)) = self.legs.read_untracked().get(leg) {
            self.replay_frames.set(frames.clone());
            self.leg.set(leg);
        }
        self.at.set(0);
    }

    pub(super) fn go_to_leg(self, leg: usize) {
        self.is_playing.set(false);
        self.enter_leg(leg);
    }

    /// To the next frame, which may be in the next leg.
    fn advance(self) {
        if self.at.get() < self.last() {
            self.at.update(|at| *at += 1);
        } else if !self.is_at_the_end() {
            self.enter_leg(self.leg.get() + 1);
        }
    }

    fn step_back(self) {
        match (self.leg.get(), self.at.get()) {
            (leg @ 1.., 0) => {
                self.enter_leg(leg - 1);
                self.go_to(usize::MAX);
            }
            (_, at) => self.go_to(at.saturating_sub(1)),
        }
    }

    fn step_forward(self) {
        self.is_playing.set(false);
        self.advance();
    }

    pub fn go_to(self, frame: usize) {
        self.is_playing.set(false);
        self.at.set(frame.min(untrack(|| self.last())));
    }

    /// Shows the first frame, without playing on.
    pub fn start(self, legs: Legs) {
        self.legs.set(legs);
        self.go_to_leg(0);
    }

    /// Replaces the frames with a longer or shorter record of the same battle, and plays any new ones.
    pub fn go_on_with(self, replay_frames: Arc<ReplayFrames>) {
        self.replay_frames.set(replay_frames);
        self.go_to(self.at.get_untracked() + 1);
        self.is_playing.set(!untrack(|| self.is_at_the_end()));
    }
}

/// `above` goes over the stage.
pub fn player(playback: Playback, targets: Option<Targets>, above: AnyView) -> AnyView {
    let (Playback { replay_frames, at, is_playing, .. }, speed, beat) =
        (playback, RwSignal::new(1), Delay::new());
    let (last, go_to) = (move || playback.last(), move |frame| playback.go_to(frame));
    effect(move || match is_playing.get() {
        true if playback.is_at_the_end() => is_playing.set(false),
        true => beat.run(SPEEDS[speed.get()].1, move || playback.advance()),
        false => beat.cancel(),
    });
    let play = move |_| {
        match is_playing.get() {
            true => {}
            false if playback.is_at_the_end() => playback.enter_leg(0),
            false => playback.advance(),
        }
        is_playing.update(|is_playing| *is_playing = !*is_playing);
    };
    let step = move |label: &'static str,
                     picture,
                     is_spent: fn(Playback) -> bool,
                     go: fn(Playback)| {
        let is_spent = move || is_spent(playback).to_string();
        view! { <button type="button" class="square" aria-label=label title=label aria-disabled=is_spent on:click=move |_| go(playback)>{icon(picture)}</button> }
    };
    let frame = move || replay_frames.read().frames.get(at.get()).cloned().unwrap_or_default();
    // A screen reader could not keep up with the faster paces.
    let voice =
        move || String::from(if is_playing.get() && speed.get() > 1 { "off" } else { "polite" });
    let place = move || match frame().round {
        BETWEEN_FIGHTS => format!("Between fights, step {} of {}", at.get(), last()),
        round => format!("Round {round}, step {} of {}", at.get(), last()),
    };
    view! {
        <div class="transport">
            {step("Step back", Icon::Back, Playback::is_at_the_start, Playback::step_back)}
            <button type="button" class=if targets.is_some() { "play" } else { "primary play" } on:click=play>
                {live(move || if is_playing.get() { (icon(Icon::Pause), "Pause") } else { (icon(Icon::Play), "Play") })}
            </button>
            {step("Step forward", Icon::Forward, Playback::is_at_the_end, Playback::step_forward)}
            {options(if targets.is_some() { "Pace of play" } else { "Pace" }, Signal::stored(SPEEDS.map(|speed| speed.0.to_owned()).into()), speed)}
            <input
                type="range"
                aria-label="Moment of the battle"
                aria-valuetext=place
                max=move || last().to_string()
                prop:value=move || at.get().to_string()
                on:input=move |event| go_to(event_target_value(&event).parse().unwrap_or(0))
            />
        </div>
        <p class="moment">{live(place)}{live(move || turns(&replay_frames.read(), at.get()))}</p>
        <p class="telling" aria-live=voice>{live(move || frame().text)}</p>
        <div class="scene">{above}{stage(replay_frames, at, targets)}</div>
        <div class="log scroll" role="region" tabindex="0" aria-label=if targets.is_some() { "Log of play" } else { "Log" }>
            <div>{live(move || log(&replay_frames.read(), at.get()))}</div>
        </div>
    }
    .into_any()
}

fn turns(replay_frames: &ReplayFrames, at: usize) -> String {
    let name = |words, actor: Option<usize>| {
        Some(format!(" · {words}: {}", replay_frames.cast.get(actor?)?.name))
    };
    let now = replay_frames.frames.get(at).and_then(|frame| frame.turn).map(|turn| turn.0);
    [name("Turn", now), name("Next", replay_frames.next_after(at))].into_iter().flatten().collect()
}

fn log(replay_frames: &ReplayFrames, at: usize) -> impl IntoView + use<> {
    let told = replay_frames.frames.get(at.saturating_sub(MOST_LOGGED)..=at).unwrap_or_default();
    let mut lines = Vec::new();
    for round in told.chunk_by(|one, next| one.round == next.round) {
        if round[0].round != BETWEEN_FIGHTS {
            lines.push(("log-round", format!("Round {}", round[0].round)));
        }
        for frame in round {
            let side = frame
                .action
                .as_ref()
                .and_then(|action| replay_frames.cast.get(action.0))
                .map(|actor| actor.side.pick("a", "b"));
            lines.push((side.unwrap_or("neutral"), frame.text.clone()));
        }
    }
    lines.into_iter().map(|(class, text)| view! { <p class=class>{text}</p> }).collect_view()
}
