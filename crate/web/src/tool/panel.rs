//! A tool that is about a tab's fight.

use leptos::prelude::*;
use oddsmith_forms::keeping::what_if_key;
use oddsmith_forms::link::Link;
use oddsmith_forms::tool::{Kind, ToolDraft};

use super::ToolView;
use crate::browser::{self, Delay, address};
use crate::keeping::{Kept, Notices, bring_back_offer, history_buttons};
use crate::questions::FightTab;
use crate::reactive::{effect, lasting};
use crate::running::{Stage, Started};

const TYPING_PAUSE_MS: u64 = 150;

/// Each tab has a panel of each kind for itself. It follows the fight only while it is shown.
pub fn panel(kind: Kind, fight_tab: FightTab) -> AnyView {
    let tool = lasting(&format!("{}.{}", kind.name(), fight_tab.tab), || {
        let example = ToolDraft::example(kind);
        match kind {
            Kind::WhatIf => ToolView::start(
                Kept::restore(&what_if_key(fight_tab.tab), example),
                Some(fight_tab),
            ),
            _ => ToolView::without_saves(example, Some(fight_tab)),
        }
    });
    let (pause, follow) = (Delay::new(), move || tool.set_fight(&fight_tab.fight.get_untracked()));
    follow();
    effect(move || {
        fight_tab.fight.with(|_| ());
        pause.run(TYPING_PAUSE_MS, follow);
    });
    // Closing a panel stops its job. A visit to another tab does not.
    on_cleanup(move || {
        if address::tab() == fight_tab.tab {
            tool.runner.stop();
        }
    });
    let Some(kept) = tool.kept else { return tool.view() };
    let await_answer = keep_answer_in_sight(tool);
    effect(move || {
        if let Some(link) = fight_tab.asked.get() {
            fight_tab.asked.set(None);
            untrack(|| {
                follow();
                open_question(tool, kept, &link);
                await_answer();
            });
        }
    });
    view! {
        <div class="panel-history">{history_buttons(kept.keeping, " in What if")}</div>
        {bring_back_offer(kept.keeping)}
        {tool.view()}
    }
    .into_any()
}

fn open_question(tool: ToolView, kept: Kept<ToolDraft>, link: &Link) {
    match kept.keeping.open_link(link) {
        Ok(()) => tool.run(Started::ByItself),
        Err(error) => Notices::get().refuse(format!("{error} Your question is as it was.")),
    }
}

/// Gives a function that scrolls to the answer, and then follows it as it grows, until its job ends or the reader scrolls.
fn keep_answer_in_sight(tool: ToolView) -> impl Fn() {
    const PANEL: &str = ".what-if";
    // Where the panel was after the last scroll. `None` while no answer is followed.
    let (top, soon) = (StoredValue::new(None), Delay::new());
    let reveal = move || {
        browser::reveal(".what-if .outcome");
        top.set_value(browser::top_of(PANEL));
    };
    effect(move || {
        let has_ended = tool.runner.stage().is_some_and(|stage| stage != Stage::Running);
        tool.page.track();
        if top.read_value().is_some() {
            soon.run(0, move || {
                let is_unmoved = top.get_value() == browser::top_of(PANEL);
                if is_unmoved {
                    reveal();
                }
                top.update_value(|top| _ = top.take_if(|_| has_ended || !is_unmoved));
            });
        }
    });
    let first = Delay::new();
    move || {
        first.run(0, move || {
            browser::reveal(PANEL);
            reveal();
        })
    }
}
