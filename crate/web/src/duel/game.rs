//! The choice of game, with the classic rules' presets or a line on what another game leaves out.

use leptos::prelude::*;
use oddsmith_engine::duel::game::{BUILT_IN, file_of};
use oddsmith_engine::duel::{PRESETS, Preset};
use oddsmith_forms::duel::Form;

use super::Draft;
use crate::reactive::{live, when};

/// The values of the options that are not built-in games.
const OWN: &str = "own";
const SHELVED: &str = "shelved";

pub fn game_choice(draft: Draft) -> AnyView {
    let chosen = Memo::new(move |_| draft.draft.read().game_id().unwrap_or(OWN));
    let choose = move |event| {
        let value = event_target_value(&event);
        let mut form = draft.draft.get_untracked();
        let leaves_own_rules = form.has_own_rules();
        match value.as_str() {
            OWN => form.edit_own_game(|_| {}),
            SHELVED => form.take_up_shelved_game(),
            name => _ = form.choose_game(name),
        }
        let kept =
            Some(form.edited_stats()).filter(|kept| !kept.is_empty() && form.game_id().is_some());
        match (leaves_own_rules, kept.map(|kept| format!("Kept your {}.", kept.join(", ")))) {
            // The game that is left gets an entry of its own in the recent list.
            (true, kept) => {
                draft.open(form, format!("Changed the game. {}", kept.unwrap_or_default()))
            }
            (false, Some(kept)) => draft.edit_and_say(kept, |it| *it = form),
            (false, None) => _ = draft.set(form, None),
        }
        // Going from one game of the user's own to another leaves `chosen` as it was.
        event_target::<web_sys::HtmlSelectElement>(&event).set_value(chosen.get_untracked());
    };
    let option = move |value: &'static str, label: &str| {
        view! { <option value=value prop:selected=move || chosen.get() == value>{label.to_owned()}</option> }
    };
    let own_label = Memo::new(move |_| match &*draft.draft.read() {
        form if form.game_id().is_none() && !form.game().name.is_empty() => {
            format!("Your own: {}", form.game().name)
        }
        _ => "Your own".to_owned(),
    });
    let is_another_game = move || draft.draft.with(|it| it.game_id().is_some() && !it.is_classic());
    let has_left_the_example = move || !draft.draft.read().has_stock_fighters();
    let show_example = move |_| {
        let mut form = draft.draft.get();
        form.show_example();
        draft.open(form, "Back to the game’s example.".into());
    };
    let presets = move || {
        let buttons = PRESETS.iter().map(|preset| preset_button(draft, preset)).collect_view();
        view! { <div class="presets" role="group" aria-label="Presets">{buttons}</div> }
    };
    let about = move || {
        let form = draft.draft.read();
        (!form.is_classic()).then(|| form.game().description.clone())
    };
    view! {
        <div class="game-choice">
            <label for="game">"Game"</label>
            <select id="game" aria-describedby="game-hint" on:change=choose>
                {BUILT_IN.iter().map(|known| option(known.id, &file_of(known.game()).name)).collect_view()}
                {live(move || option(OWN, &own_label.get()))}
                {when(move || draft.draft.read().has_a_shelved_game(), move || option(SHELVED, "Your own, as you left it"))}
            </select>
            <p id="game-hint" class="hint">{live(about)}</p>
            {when(is_another_game, move || view! { <button type="button" class="small quiet" disabled=move || !has_left_the_example() on:click=show_example>"Back to its example fight"</button> })}
        </div>
        {when(move || draft.draft.read().is_classic(), presets)}
    }
    .into_any()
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
        match draft.draft.with_untracked(Form::has_stock_fighters) {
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
