//! A labelled text box that says what is wrong with it as it is typed.

use leptos::prelude::*;

use crate::reactive::live;

/// What a field holds, and what was made of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub text: String,
    pub problem: Option<String>,
    /// How it was read, where that is not plain.
    pub remark: Option<String>,
}

/// An inline style with the length of a field's number, by which `numbers.css` makes room for it.
/// A formula or a name has none, and scrolls.
pub fn number_length(text: &str) -> Option<String> {
    const LONGEST: usize = 20;
    let length = text.chars().count();
    let is_number = text.starts_with(|first: char| first.is_numeric() || " +-−.,".contains(first));
    (is_number && length <= LONGEST).then(|| format!("--length: {length}"))
}

#[component]
pub fn TextField(
    id: String,
    #[prop(into)] label: String,
    entry: Memo<Entry>,
    on_input: Callback<String>,
    /// Not for a number.
    #[prop(optional)]
    words: bool,
    /// For a number that may also be dice or negative, which a phone's keypad cannot type.
    #[prop(optional)]
    needs_keyboard: bool,
    #[prop(optional)] hint: &'static str,
    #[prop(optional)] placeholder: &'static str,
    #[prop(optional, into)] disabled: Signal<bool>,
) -> impl IntoView {
    let invalid = move || entry.read().problem.is_some();
    let length = move || number_length(&entry.read().text).filter(|_| !words);
    let message = move || {
        let Entry { problem, remark, .. } = entry.get();
        problem.or(remark)
    };
    view! {
        <div class="field" class:words=words style=length>
            <label for=id.clone()>{label}</label>
            <input
                id=id.clone()
                type="text"
                inputmode=(!words && !needs_keyboard).then_some("decimal")
                dir=words.then_some("auto")
                autocomplete="off"
                autocapitalize=needs_keyboard.then_some("off")
                spellcheck="false"
                enterkeyhint="go"
                placeholder=placeholder
                disabled=disabled
                aria-invalid=move || invalid().to_string()
                aria-describedby=format!("{id}-message {id}-hint")
                prop:value=move || entry.get().text
                on:input=move |event| on_input.run(event_target_value(&event))
            />
            <p id=format!("{id}-message") class="message" class:problem=invalid aria-live="polite">
                {live(message)}
            </p>
            <p id=format!("{id}-hint") class="hint">
                {(!hint.is_empty()).then_some(hint)}
            </p>
        </div>
    }
}
