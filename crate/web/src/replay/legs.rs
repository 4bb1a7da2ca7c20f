//! The way from one part of a journey's replay to another.

use std::sync::Arc;

use leptos::prelude::*;
use oddsmith_engine::summary::ReplayFrames;

use super::Playback;
use crate::widgets::{Icon, drop_down, icon};

/// A journey's fights and what happens between them, each with its title. A battle has one leg.
pub type Legs = Vec<(String, Arc<ReplayFrames>)>;

pub fn chooser(playback: Playback) -> AnyView {
    let Playback { legs, leg, .. } = playback;
    let titles = Memo::new(move |_| legs.read().iter().map(|leg| leg.0.clone()).collect());
    let choose = Callback::new(move |to| playback.go_to_leg(to));
    let button = move |label: &'static str, picture, step: isize| {
        let to = move || leg.get().checked_add_signed(step).filter(|to| *to < legs.read().len());
        let go = move |_| to().into_iter().for_each(|to| choose.run(to));
        view! { <button type="button" class="square" aria-label=label title=label aria-disabled=move || to().is_none().to_string() on:click=go>{icon(picture)}</button> }
    };
    view! {
        <div class="legs">
            {drop_down("Part of the journey", titles.into(), leg.into(), choose)}
            {button("Previous part", Icon::Up, -1)}
            {button("Next part", Icon::Down, 1)}
        </div>
    }
    .into_any()
}
