//! The fighters' cards and the buttons under them.

use leptos::ev::{KeyboardEvent, SubmitEvent};
use leptos::prelude::*;
use oddsmith_base::Side;
use oddsmith_engine::duel::{Field, PRESETS, Preset, Stat};
use oddsmith_engine::summary::Ink;
use oddsmith_forms::duel::Form;

use super::rules::Rules;
use super::{Draft, Odds};
use crate::browser::{self, address};
use crate::reactive::live;
use crate::widgets::{Entry, Icon, TextField, icon, ink_class};

/// Whether it started. If not, the focus goes to the first mistake.
fn calculate(odds: Odds) -> bool {
    let started = odds.calculate();
    if !started {
        browser::focus("[aria-invalid=true]");
    }
    started
}

/// A sandboxed frame never submits a form, so neither Enter nor the button relies on that.
pub fn on_enter(event: &KeyboardEvent, odds: Odds) {
    let in_field = event_target::<web_sys::Element>(event).tag_name() == "INPUT";
    if event.key() == "Enter" && in_field && !event.is_composing() {
        event.prevent_default();
        calculate(odds);
    }
}

pub fn calculate_button(odds: Odds) -> AnyView {
    let click = move |_| {
        // An embed must not scroll the post around it.
        if calculate(odds) && address::embedded().is_none() {
            browser::reveal(".run");
        }
    };
    view! {
        <button type="button" class="primary" on:click=click>
            "Calculate Battle"
        </button>
    }
    .into_any()
}

pub fn fighters(draft: Draft) -> AnyView {
    let swap = move |_| _ = draft.edit(None, Form::swap_sides);
    view! {
        <div class="fighters">
            {fighter_card(draft, Side::A)}
            <button
                type="button"
                class="swap square"
                aria-label="Swap sides"
                title="Swap sides"
                on:click=swap
            >
                {icon(Icon::Swap)}
            </button> {fighter_card(draft, Side::B)}
        </div>
    }
    .into_any()
}

#[component]
pub fn DuelForm(draft: Draft, odds: Odds) -> impl IntoView {
    let reset = move |_| draft.open(draft.example(), "Back to the defaults.".into());
    view! {
        <form
            class="setup"
            aria-label="The duel"
            novalidate
            on:keydown=move |event| on_enter(&event, odds)
            on:submit=|event: SubmitEvent| event.prevent_default()
        >
            <div class="presets" role="group" aria-label="Presets">
                {PRESETS.iter().map(|preset| preset_button(draft, preset)).collect_view()}
            </div>
            {fighters(draft)}
            <div class="panel options">{simulations(draft)} <Rules draft odds /></div>
            <div class="actions">
                {calculate_button(odds)} <button type="button" on:click=reset>
                    "Reset Defaults"
                </button>
            </div>
        </form>
    }
}

pub fn field(
    draft: Draft,
    field: Field,
    hint: &'static str,
    placeholder: &'static str,
) -> impl IntoView {
    let entry = Memo::new(move |_| {
        let form = draft.draft.read();
        Entry {
            text: form.shown(field).into(),
            problem: form.problem(field),
            remark: form.remark(field),
        }
    });
    let unused = move || field == Field::Runs && !draft.draft.read().is_blank(Field::Until);
    view! {
        <TextField
            id=field.place().replace('.', "-")
            label=field.label()
            entry=entry
            on_input=Callback::new(move |text: String| _ = draft.edit(Some(&field.place()), |form| form.type_in(field, &text)))
            words=matches!(field, Field::Name(_))
            disabled=Signal::derive(unused)
            hint
            placeholder
        />
    }
}

fn preset_button(draft: Draft, preset: &'static Preset) -> impl IntoView {
    let loaded = move || {
        let mut form = draft.draft.get();
        form.load(preset);
        form
    };
    let is_loaded = move || (loaded() == *draft.draft.read()).to_string();
    let load = move |_| {
        let said = format!("Loaded {}.", preset.label());
        // Only fighters that the user has made need an entry of their own in the recent list.
        match draft.draft.with_untracked(Form::has_a_presets_fighters) {
            true => _ = draft.set(loaded(), None),
            false => draft.open(loaded(), said),
        }
    };
    view! {
        <button type="button" class="chip" aria-pressed=is_loaded on:click=load>
            {preset.label()}
        </button>
    }
}

fn fighter_card(draft: Draft, side: Side) -> impl IntoView {
    let title = if side == Side::A { "Fighter A" } else { "Fighter B" };
    view! {
        <fieldset class=format!("panel fighter {}", ink_class(Ink::Side(side)))>
            <legend class="unseen">{title}</legend>
            {field(draft, Field::Name(side), "", title)}
            {Stat::ALL.map(|stat| field(draft, Field::Stat(side, stat), "", ""))}
        </fieldset>
    }
}

fn simulations(draft: Draft) -> impl IntoView {
    const MARGIN: &str = "0.1%";
    let until = move || !draft.draft.read().is_blank(Field::Until);
    let toggle = move |event| {
        let margin = if event_target_checked(&event) { MARGIN } else { "" };
        _ = draft.edit(None, |form| form.set_number(Field::Until, margin));
    };
    let margin = move || {
        if until() { draft.draft.read().text(Field::Until).to_owned() } else { MARGIN.into() }
    };
    view! {
        <div class="simulations">
            {field(draft, Field::Runs, "", "")} <label class="check">
                <input type="checkbox" prop:checked=until on:change=toggle />
                "Until ±"
                {live(margin)}
            </label>
        </div>
    }
}
