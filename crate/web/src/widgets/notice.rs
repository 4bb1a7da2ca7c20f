//! A line about what just happened, with the way back.

use leptos::prelude::*;

use super::{Icon, icon, live, when};

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub text: String,
    pub is_problem: bool,
    /// Above the form, for news that no button there has caused.
    pub at_top: bool,
    /// The label of the button that takes it back.
    pub action: Option<&'static str>,
}

impl Notice {
    pub fn problem(text: impl Into<String>) -> Notice {
        Notice { text: text.into(), is_problem: true, at_top: true, action: None }
    }

    pub fn with_action(text: impl Into<String>, action: &'static str) -> Notice {
        Notice { text: text.into(), is_problem: false, at_top: false, action: Some(action) }
    }
}

#[component]
pub fn NoticeBar(notice: RwSignal<Option<Notice>>, on_action: Callback<()>) -> impl IntoView {
    let action = Memo::new(move |_| notice.get().and_then(|notice| notice.action));
    view! {
        <div role="status" class:at-top=move || notice.get().is_some_and(|notice| notice.at_top)>
            {when(
                move || notice.read().is_some(),
                move || {
                    view! {
                        <div
                            class="notice"
                            class:problem=move || {
                                notice.get().is_some_and(|notice| notice.is_problem)
                            }
                        >
                            <p>{live(move || notice.get().map(|notice| notice.text))}</p>
                            {when(
                                move || action.get().is_some(),
                                move || {
                                    view! {
                                        <button
                                            type="button"
                                            class="small"
                                            on:click=move |_| on_action.run(())
                                        >
                                            {live(move || action.get())}
                                        </button>
                                    }
                                },
                            )}
                            <button
                                type="button"
                                class="quiet square small"
                                aria-label="Dismiss"
                                on:click=move |_| notice.set(None)
                            >
                                {icon(Icon::Close)}
                            </button>
                        </div>
                    }
                },
            )}
        </div>
    }
}

/// In place of an embed whose link is bad.
pub fn refusal(why: String) -> AnyView {
    view! { <p class="notice problem" role="alert">{why}</p> }.into_any()
}
