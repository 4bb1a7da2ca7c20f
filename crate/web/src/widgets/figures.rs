//! A summary's verdict, inputs and notes.

use leptos::prelude::*;
use oddsmith_base::Side;
use oddsmith_engine::summary::{self, Ink, Input, Label, Summary};

use crate::reactive::live;

pub fn ink_class(ink: Ink) -> &'static str {
    match ink {
        Ink::Side(Side::A) => "a",
        Ink::Side(Side::B) => "b",
        Ink::Tint(side, tint) => {
            side.pick(["a", "a1", "a2", "a3"], ["b", "b1", "b2", "b3"])[tint % 4]
        }
        Ink::Neutral => "neutral",
        Ink::Text => "text",
    }
}

/// A label behind a mark in its colour.
pub fn swatch(label: &Label) -> impl IntoView + use<> {
    view! {
        <span class=format!("swatch {}", ink_class(label.ink))>
            <bdi>{label.text.clone()}</bdi>
        </span>
    }
}

#[component]
pub fn Headline(#[prop(into)] headline: Signal<Option<summary::Headline>>) -> impl IntoView {
    let text = move || headline.get().map_or("No result yet".into(), |headline| headline.text);
    let method = move || headline.get().map(|headline| headline.method.to_string());
    let part = move |at: usize| {
        let part = move || headline.get().and_then(|headline| headline.bar.get(at).copied());
        view! {
            <span
                class=move || part().map(|(ink, _)| ink_class(ink))
                style:width=move || {
                    format!("{:.2}%", part().map_or(0.0, |(_, share)| share * 100.0))
                }
            ></span>
        }
    };
    view! {
        <div class="verdict">
            <h2 id="verdict">{live(text)}</h2>
            <span class="tag">{live(method)}</span>
        </div>
        <div class="odds-bar" aria-hidden="true">
            {[0, 1, 2, 3, 4].map(part)}
        </div>
    }
}

pub fn notes(notes: &[String]) -> impl IntoView + use<> {
    notes.iter().map(|note| view! { <p class="note">{note.clone()}</p> }).collect_view()
}

/// What a result in a frame is of. Those inputs that have a colour are left out where fields already show them.
pub fn input_lines(summary: Memo<Summary>, has_fields: bool, note: Option<String>) -> AnyView {
    let lines = move || {
        let summary = summary.read();
        let shown = summary.inputs.iter().filter(|it| !has_fields || it.label.ink == Ink::Text);
        shown.map(input_line).collect_view()
    };
    view! { <div class="inputs">{live(lines)}{note.map(|note| view! { <p>{note}</p> })}</div> }
        .into_any()
}

fn input_line(input: &Input) -> impl IntoView + use<> {
    let label = if input.label.ink == Ink::Text {
        format!("{}:", input.label.text).into_any()
    } else {
        swatch(&input.label).into_any()
    };
    view! {
        <p>
            <b>{label}</b>
            " "
            {input.text.clone()}
        </p>
    }
}
