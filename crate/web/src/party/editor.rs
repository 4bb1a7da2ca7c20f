//! The editor's sections, with the form or the text under them.

use leptos::prelude::*;
use oddsmith_forms::party::{Edit, Form, Section};

use super::{PartyTab, View, text};
use crate::browser;
use crate::reactive::{effect, live, when};
use crate::widgets::{Handlers, parts};

pub fn editor(PartyTab { editing, odds, views, fight_tab, .. }: PartyTab) -> AnyView {
    let usual = editing.handlers();
    let press = move |(edit, text)| match edit {
        Edit::PasteInto(side) => editing.stat_block.open(side, None),
        Edit::AskHowMany(count) => {
            fight_tab.asked.set(Some(editing.with(|editor| editor.question_of_how_many(&count))));
            views.go_to(View::WhatIf);
        }
        edit => usual.press.run((edit, text)),
    };
    let handlers = Handlers { press: Callback::new(press), ..usual };
    let sections = Memo::new(move |_| editing.with(|editor| editor.sections()));
    let section = Memo::new(move |_| editing.with(|editor| editor.section()));
    // Building the form is costly, so it takes up only a run's first and last figures.
    let run = Memo::new(move |_| odds.fresh().map(|_| odds.is_running()));
    let form: Memo<Form> = Memo::new(move |_| {
        let (results, refused) =
            (run.get().and(odds.results.get_untracked()), odds.simulation.refused.get());
        editing.with(|editor| editor.form(results.as_deref(), &refused))
    });
    // Once for each edit, and not again when its results come.
    effect(move || {
        editing.with(|_| ());
        if let Some(id) = form.read_untracked().focus.clone() {
            views.show_form();
            browser::focus_soon(&id);
        }
    });
    let tab = move |(shown, label): (Section, &'static str)| {
        let pressed = move || (section.get() == shown).to_string();
        view! { <button type="button" aria-pressed=pressed on:click=move |_| editing.press(Edit::Show(shown))>{label}</button> }
    };
    let shows_text = move || form.read().shows_text;
    view! {
        <section class="editor" aria-labelledby="editor-title" tabindex="-1" on:focusin=move |_| views.show_form()>
            <h2 id="editor-title" class="unseen">"The scenario"</h2>
            <div class="sections" role="group" aria-label="Sections">{live(move || sections.get().into_iter().map(tab).collect_view())}</div>
            {parts(Memo::new(move |_| form.read().root.clone()), handlers)}
            {when(shows_text, move || text::text_view(editing, odds))}
        </section>
    }
    .into_any()
}
