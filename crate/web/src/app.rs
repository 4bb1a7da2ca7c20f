//! The frame around the tabs.

use std::any::Any;
use std::cell::RefCell;

use leptos::prelude::*;
use oddsmith_forms::keeping::migrate;
use oddsmith_forms::link::{DUEL, LUCK, PARTY, PLANNER, TYPES};

use crate::browser::{self, STORAGE, address, theme};
use crate::questions::Panel;
use crate::reactive::{self, afresh, effect, live};
use crate::widgets::{Icon, icon, load_full};

const TABS: [(&str, &str); 5] =
    [(DUEL, "Duel"), (PARTY, "Party"), (TYPES, "Types"), (LUCK, "Luck"), (PLANNER, "Planner")];
const FRONT_TITLE: &str = "Oddsmith: who wins the fight?";

type View = fn() -> AnyView;

/// The views that a module holds. Where one is missing, the page loads the `full` module.
pub struct Module {
    pub tabs: Vec<(&'static str, View)>,
    pub panel: Option<Panel>,
    /// A what-if answer in someone else's page.
    pub question_embed: Option<View>,
}

impl Module {
    fn show(&self, tab: &str) -> AnyView {
        or_full(self.tabs.iter().find(|known| known.0 == tab).map(|known| known.1))
    }
}

fn or_full(view: Option<View>) -> AnyView {
    untrack(view.unwrap_or(load_full))
}

thread_local! {
    static MOUNTED: RefCell<Option<Box<dyn Any>>> = const { RefCell::new(None) };
}

/// `prepare` runs before the first view is made.
pub fn mount(module: Module, prepare: impl FnOnce() + 'static) {
    std::panic::set_hook(Box::new(|panic| {
        let message = format!("The calculator broke down ({panic}). Reload the page to go on.");
        browser::host::fail(&message);
    }));
    migrate(&STORAGE);
    let page = move || {
        reactive::begin_page();
        provide_context(module.panel);
        let dark = theme::watch();
        prepare();
        if address::embedded().is_some() { embed(module) } else { whole_page(module, dark) }
    };
    let handle = document().body().map(|body| leptos::mount::mount_to(body, page));
    MOUNTED.set(Some(Box::new(handle)));
}

pub fn unmount() {
    drop(MOUNTED.take());
    reactive::end_page();
    crate::running::end_idle_workers();
}

fn embed(module: Module) -> AnyView {
    let tab = address::tab();
    let title =
        TABS[2..].iter().find(|known| known.0 == tab).map_or("Battle odds", |known| known.1);
    let is_a_question = address::link().is_ok_and(|link| link.is_some_and(|it| it.asks_what_if()));
    let content = match tab {
        DUEL | PARTY if is_a_question => or_full(module.question_embed),
        _ => module.show(tab),
    };
    view! { <main class="embed"><h1 class="unseen">{title}</h1>{content}</main> }.into_any()
}

fn whole_page(module: Module, dark: RwSignal<bool>) -> AnyView {
    let addressed = RwSignal::new(address::tab());
    browser::listen("hashchange", move |_: web_sys::Event| addressed.set(address::tab()));
    let tab = Memo::new(move |_| addressed.get());
    // The Party tab takes any file that is dropped on it, and a game's project from wherever it is dropped.
    browser::listen("dragover", |event: web_sys::Event| _ = browser::files::claim(&event));
    browser::listen("drop", move |event: web_sys::Event| {
        let is_elsewhere = tab.get_untracked() != PARTY;
        if browser::files::claim(&event) && is_elsewhere && browser::host::keep_project(&event) {
            window().location().set_hash(PARTY).ok();
        }
    });
    effect(move || {
        let other = TABS[1..].iter().find(|known| known.0 == tab.get());
        document()
            .set_title(&other.map_or(FRONT_TITLE.into(), |it| format!("{} · Oddsmith", it.1)));
    });
    let link = move |(id, label): (&'static str, &'static str)| {
        let stay = move |click: web_sys::MouseEvent| {
            if tab.get() == id {
                click.prevent_default();
            }
        };
        view! { <a id=format!("tab-{id}") href=format!("#{id}") aria-current=move || (tab.get() == id).then_some("page") on:click=stay>{label}</a> }
    };
    let theme_label = move || if dark.get() { "Use the light theme" } else { "Use the dark theme" };
    let about = "Everything is worked out in your browser: no server, account or tracking.";
    view! {
        <div class="app">
            <header class="masthead">
                <span class="brand">{icon(Icon::Logo)}"Oddsmith"</span>
                <nav aria-label="Tools">{TABS.map(link)}</nav>
                <button type="button" class="quiet square" aria-label=theme_label on:click=move |_| theme::choose(!dark.get())>
                    {live(move || icon(if dark.get() { Icon::Sun } else { Icon::Moon }))}
                </button>
            </header>
            <main>{afresh(move || module.show(tab.get()))}</main>
            <footer class="colophon">{format!("Oddsmith {}. {about}", oddsmith_engine::VERSION)}</footer>
        </div>
    }
    .into_any()
}
