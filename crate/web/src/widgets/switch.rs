//! A row of buttons of which one is chosen.

use leptos::prelude::*;

pub fn switch(label: &'static str, options: &[&str], chosen: RwSignal<usize>) -> AnyView {
    let button = move |(at, &option): (usize, &&str)| {
        let pressed = move || (chosen.get() == at).to_string();
        view! {
            <button type="button" aria-pressed=pressed on:click=move |_| chosen.set(at)>
                {option.to_owned()}
            </button>
        }
    };
    let buttons = options.iter().enumerate().map(button).collect_view();
    view! {
        <div class="switch" role="group" aria-label=label>
            {buttons}
        </div>
    }
    .into_any()
}
