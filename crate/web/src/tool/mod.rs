//! The tabs and panels that the engine describes whole. Nothing here knows what they are about.

mod session;
mod slots;

use leptos::prelude::*;
use oddsmith::link::{Link, LinkError};
use oddsmith::tool::{Ask, Deed, Kind};

use crate::browser::{self, Delay, address, storage::Shelf};
use crate::door::once_loaded;
use crate::widgets::{effect, refusal, when};
use session::Session;

/// The fight that a panel is about.
#[derive(Clone, Copy)]
pub struct Host {
    pub fight: Signal<Link>,
    /// With what to say, and each path and value.
    pub apply: Callback<(String, Vec<(String, String)>)>,
    pub open: Callback<Link>,
    /// The latest link that was opened and has a what-if question.
    pub asked: RwSignal<Option<Link>>,
}

impl Host {
    /// For the tab to call with each link that it has opened.
    pub fn note(asked: RwSignal<Option<Link>>, link: &Result<Link, LinkError>) {
        link.iter()
            .filter(|link| link.asks_what_if())
            .for_each(|link| asked.set(Some(link.clone())));
    }
}

pub fn tab(kind: Kind, purpose: &'static str) -> AnyView {
    let content = move || {
        let session = Session::start(kind, None);
        let opened_well = address::opening_link().transpose().is_none_or(|link| session.open(link));
        address::follow(
            move || session.link.get().unwrap_or_default(),
            !opened_well,
            move |link| _ = session.open(link),
        );
        session.view()
    };
    view! { <h1 class="purpose">{purpose}</h1>{once_loaded(content)} }.into_any()
}

pub fn embedded(kind: Kind) -> AnyView {
    once_loaded(move || {
        let session = Session::start(kind, None);
        let refused = address::opening_link().transpose().and_then(|link| match link {
            Err(error) => Some(error.to_string()),
            Ok(link) => {
                let deed = session.ask(Ask::Open(link.clone()));
                session.act(Ask::Fight(link));
                if let Deed::Refused(why) = deed { Some(why) } else { None }
            }
        });
        refused.map_or_else(|| session.view(), refusal)
    })
}

pub fn panel(kind: Kind, host: Host) -> AnyView {
    const TYPING_PAUSE_MS: u64 = 150;
    once_loaded(move || {
        let (session, pause) = (Session::start(kind, Some(host)), Delay::new());
        let take_up = move || session.act(Ask::Fight(host.fight.get_untracked()));
        take_up();
        effect(move || {
            host.fight.with(|_| ());
            pause.run(TYPING_PAUSE_MS, take_up);
        });
        effect(move || {
            if let Some(link) = host.asked.get().filter(|_| kind == Kind::WhatIf) {
                host.asked.set(None);
                untrack(|| {
                    session.open(Ok(link));
                    take_up();
                    session.run();
                });
                browser::reveal(".what-if");
            }
        });
        session.view()
    })
}

fn fold(kind: Kind, host: Host, title: &'static str, about: &'static str) -> AnyView {
    // So that a reload comes back to the question.
    let key = format!("{}.open.{}", kind.name(), address::tab());
    let unfolded = RwSignal::new(Shelf::ThisTab.get(&key).is_some());
    effect(move || {
        if unfolded.get() {
            _ = Shelf::ThisTab.set(&key, "yes")
        } else {
            Shelf::ThisTab.remove(&key)
        }
    });
    effect(move || {
        if kind == Kind::WhatIf && host.asked.read().is_some() {
            unfolded.set(true);
        }
    });
    view! {
        <details class=format!("panel {}", kind.name()) prop:open=unfolded on:toggle=move |event| unfolded.set(browser::is_unfolded(&event))>
            <summary>{title}<small>{about}</small></summary>
            <div class="fold-body">{when(move || unfolded.get(), move || panel(kind, host))}</div>
        </details>
    }
    .into_any()
}

/// The questions that every fight can be asked.
pub fn folds(host: Host) -> [AnyView; 2] {
    [
        fold(Kind::WhatIf, host, "What if", "solve, sweep, weigh stats, rank a roster"),
        fold(
            Kind::Lucks,
            host,
            "Compare luck",
            "this battle under dice, a deck, a rising chance and two rolls",
        ),
    ]
}
