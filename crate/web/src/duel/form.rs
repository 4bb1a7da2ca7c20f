//! The fighters' cards and the buttons under them.

use leptos::ev::{KeyboardEvent, SubmitEvent};
use leptos::prelude::*;
use oddsmith_base::Side;
use oddsmith_engine::duel::game::Stat;
use oddsmith_engine::duel::{Field, stat_place};
use oddsmith_engine::summary::Ink;
use oddsmith_forms::duel::Form;

use super::game::game_choice;
use super::own_game::own_game;
use super::rules::Rules;
use super::{Draft, Odds};
use crate::browser::{self, address};
use crate::reactive::{afresh, live, when};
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

pub fn fighters(draft: Draft, odds: Odds) -> AnyView {
    let swap = move |_| _ = draft.edit(None, Form::swap_sides);
    let stats = Memo::new(move |_| draft.draft.read().stat_list());
    let has_long_labels =
        move || stats.read().iter().any(|stat| stat.field_label().chars().count() > 7);
    view! {
        <div class="fighters" class:long-labels=has_long_labels>
            {fighter_card(draft, odds, stats, Side::A)}
            <button
                type="button"
                class="swap square"
                aria-label="Swap sides"
                title="Swap sides"
                on:click=swap
            >
                {icon(Icon::Swap)}
            </button> {fighter_card(draft, odds, stats, Side::B)}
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
            {game_choice(draft)}
            {when(move || draft.draft.read().game_id().is_none(), move || own_game(draft, odds))}
            {fighters(draft, odds)}
            <div class="panel options">{simulations(draft, odds)} <Rules draft odds /></div>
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
    odds: Odds,
    field: Field,
    hint: &'static str,
    placeholder: &'static str,
) -> impl IntoView {
    let entry = Memo::new(move |_| {
        let form = draft.draft.read();
        Entry {
            text: form.shown(field).into(),
            problem: odds.problem_at(&field.place()),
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

fn stat_field(draft: Draft, odds: Odds, side: Side, stat: &Stat) -> AnyView {
    let (place, stored) = (stat_place(side, &stat.id), StoredValue::new(stat.clone()));
    let entry = Memo::new(move |_| {
        let (form, stat) = (draft.draft.read(), stored.read_value());
        Entry {
            text: form.stat_text(side, &stat.id),
            problem: (form.stat_value(side, &stat).err())
                .or_else(|| odds.problem_at(&stat_place(side, &stat.id))),
            remark: form.stat_remark(side, &stat),
        }
    });
    let id = place.replace('.', "-");
    let on_input = Callback::new(move |text: String| {
        _ = draft.edit(Some(&place), |form| form.set_stat(side, &stored.read_value().id, &text));
    });
    view! { <TextField id label=stat.field_label() entry on_input needs_keyboard=stat.limits()[0] < 0.0 /> }.into_any()
}

fn fighter_card(draft: Draft, odds: Odds, stats: Memo<Vec<Stat>>, side: Side) -> impl IntoView {
    let title = if side == Side::A { "Fighter A" } else { "Fighter B" };
    let fields = move || {
        stats
            .read()
            .iter()
            .map(|stat| stat_field(draft, odds, side, stat))
            .collect_view()
            .into_any()
    };
    view! {
        <fieldset class=format!("panel fighter {}", ink_class(Ink::Side(side)))>
            <legend class="unseen">{title}</legend>
            {field(draft, odds, Field::Name(side), "", title)}
            {afresh(fields)}
        </fieldset>
    }
}

fn simulations(draft: Draft, odds: Odds) -> impl IntoView {
    const MARGIN: &str = "0.1%";
    let until = move || !draft.draft.read().is_blank(Field::Until);
    let toggle = move |event| {
        let margin = if event_target_checked(&event) { MARGIN } else { "" };
        _ = draft.edit(None, |form| form.set_number(&Field::Until.place(), margin));
    };
    let margin = move || {
        if until() { draft.draft.read().text(Field::Until).to_owned() } else { MARGIN.into() }
    };
    view! {
        <div class="simulations">
            {field(draft, odds, Field::Runs, "", "")} <label class="check">
                <input type="checkbox" prop:checked=until on:change=toggle />
                "Until ±"
                {live(margin)}
            </label>
        </div>
    }
}
