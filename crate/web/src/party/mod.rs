//! The Party tab.

mod editing;
mod editor;
mod odds;
mod opening;
mod play;
mod results;
mod saves;
mod tables;
mod text;

pub use saves::saved_fights;

use leptos::prelude::*;
use oddsmith_engine::summary::InWords;
use oddsmith_engine::types::{Chart, chart_of_scenario};
use oddsmith_forms::link::{Link, PARTY};
use oddsmith_forms::party::{Edit, Work};
use oddsmith_forms::tool::Kind;
use oddsmith_forms::types::ChartDraft;

use crate::browser::{self, convention};
use crate::keeping::{Kept, reset_button};
use crate::questions::{FightTab, waiting_question};
use crate::reactive::{live, when};
use crate::replay::replay_fold;
use crate::share::{EmbedFooter, ShareBar, download_button};
use crate::tab::{self, Embedding, Tab};
use crate::tool;
use crate::widgets::{dialog, file_button, input_lines, parts};
use editing::{Editing, refuse};
use odds::Odds;

#[derive(Clone, Copy)]
pub struct PartyTab {
    editing: Editing,
    odds: Odds,
    fight_tab: FightTab,
    /// The same for the balance checks, which are of the base whichever variant is being edited.
    base_tab: FightTab,
    /// From the Types tab, for the fight to take when it is next shown.
    new_chart: StoredValue<Option<Chart>>,
}

/// Goes to this tab, and puts a type chart into its fight.
pub fn open_with_chart(chart: Chart) {
    tab::state::<PartyTab>().0.new_chart.set_value(Some(chart));
    window().location().set_hash(PARTY).ok();
}

impl Tab for PartyTab {
    type Draft = Work;
    const ID: &str = PARTY;
    const PURPOSE: &str = "Your party against an encounter: who wins, and why?";

    fn example() -> Work {
        Work::default()
    }

    fn start(kept: Kept<Work>) -> PartyTab {
        let editing = Editing::new(kept);
        let work = Memo::new(move |_| editing.with(|editor| editor.work().clone()));
        let fight_tab = FightTab {
            tab: PARTY,
            fight: Signal::derive(move || {
                work.with(|_| untrack(|| editing.with(|it| it.shown_link())))
            }),
            apply: Callback::new(move |(said, changes)| editing.apply(said, changes)),
            open: Callback::new(move |link| open_pairing(editing, &link)),
            asked: waiting_question(PARTY),
        };
        let base = Memo::new(move |_| Work { variant: None, ..work.get() });
        let base_tab = FightTab {
            fight: Signal::derive(move || base.read().to_link(convention())),
            ..fight_tab
        };
        PartyTab {
            editing,
            odds: Odds::follow(editing),
            fight_tab,
            base_tab,
            new_chart: StoredValue::new(None),
        }
    }

    fn after_link(self, link: &Link) {
        self.fight_tab.after_link(link);
    }

    fn actions(self) -> Option<AnyView> {
        let editing = self.editing;
        let buttons = view! {
            {dialog("New…", "Start a fight", move || Some(untrack(|| opening::starters(editing))))}
            {file_button("Open…", ".toml,.json,.txt", move |name, bytes| opening::open_file(editing, name, bytes))}
            {dialog("Saves…", "Saves in this browser", move || Some(untrack(|| saves::content(editing))))}
            {opening::spreadsheet(editing)}
            {download_button("Download", move || editing.kept.keeping.file())}
        };
        Some(buttons.into_any())
    }

    fn view(self) -> AnyView {
        let PartyTab { editing, odds, fight_tab, base_tab, new_chart } = self;
        if let Some(chart) = new_chart.write_value().take() {
            editing.attempt(|editor| editor.use_chart(&chart)).unwrap_or_else(|why| refuse(&why));
        }
        opening::accept_drops(editing);
        let checks = move || {
            view! {
                <section class="panel finding checks" aria-label="Balance checks">{untrack(|| tool::panel(Kind::Checks, base_tab))}</section>
            }
        };
        let type_chart = move || {
            let chart = chart_of_scenario(odds.results.get()?.shown().words().scenario())?;
            let address = format!("#{}", ChartDraft::from(&chart).to_link().fragment(None));
            Some(
                view! { <p class="hint"><a href=address>"See this fight’s type chart in the Types tab"</a></p> },
            )
        };
        view! {
            <div class="party">
                <div class="editing">{editor::editor(editing, odds)}{way_to_results(editing, odds)}</div>
                {results::results(editing, odds, false, view! { <ShareBar source=odds.source() /> }.into_any())}
            </div>
            <div class="findings">
                {when(move || editing.with(|editor| editor.has_checks()), checks)}
                {tables::units(odds)}
                {tables::variants(editing, odds)}
                {play::fold(odds)}
                {replay_fold(move |pick| odds.replay(pick), Signal::derive(move || odds.sides()), Memo::new(move |_| odds.can_be_fled()).into())}
                {fight_tab.folds()}
                {live(type_chart)}
            </div>
        }
        .into_any()
    }

    fn embedded(self, Embedding { is_editable, note }: Embedding) -> AnyView {
        let PartyTab { editing, odds, .. } = self;
        let link =
            Signal::derive(move || odds.link().unwrap_or_else(|| editing.kept.keeping.link()));
        let stats = is_editable.then(|| {
            let form = Memo::new(move |_| editing.with(|editor| editor.stat_form().root));
            view! {
                <div class="stat-scroll">{parts(form, editing.handlers())}</div>
                <div class="actions">{reset_button(editing.kept.keeping)}</div>
            }
        });
        let has_variants = move || odds.summary.read().tables.iter().any(|table| table.is_key);
        let foot = view! {
            {when(has_variants, move || view! { <details class="chart-table"><summary>"Variants"</summary>{tables::variant_table(odds)}</details> })}
            <EmbedFooter source=odds.source() link />
        };
        (
            stats,
            input_lines(odds.summary, is_editable, note),
            results::results(editing, odds, true, foot.into_any()),
        )
            .into_any()
    }
}

/// On a narrow screen the results are far below the form, so this button carries the verdict.
fn way_to_results(editing: Editing, odds: Odds) -> AnyView {
    let words = move || match odds.summary.get().headline {
        _ if !odds.problems.read().is_empty() => "There is a mistake: show it".into(),
        headline => {
            headline.filter(|_| !odds.stale.get()).map_or("Simulating…".into(), |it| it.text)
        }
    };
    let go = move |_| match odds.problems.get().first() {
        Some(problem) => editing.press(Edit::Reveal(problem.place.clone())),
        None => browser::focus("#party-results"),
    };
    view! { <button type="button" class="to-results primary" on:click=go>{live(words)}</button> }
        .into_any()
}

/// A roster's pairing is a fight of this tab, or else a duel.
fn open_pairing(editing: Editing, link: &Link) {
    match Work::from_link(link) {
        Ok(work) => {
            editing.open(work, "that pairing");
            browser::focus("#party-results");
        }
        Err(_) => _ = window().location().set_hash(&link.fragment(None)),
    }
}
