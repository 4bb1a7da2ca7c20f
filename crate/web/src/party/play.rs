//! Playing one side by hand, with the chance to win beside it.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use leptos::prelude::*;
use oddsmith::Side;
use oddsmith::battle::editor::{Ask, Ticket};
use oddsmith::battle::play::{Aimed, Offer, Outlook, Scene};

use super::Odds;
use super::desk::ask;
use crate::browser::{self, fresh_seed, storage::Shelf};
use crate::chart::ChartFrame;
use crate::pool::Run;
use crate::replay::{Aims, Reader, player};
use crate::widgets::{effect, live, when};

const HINTED: &str = "play.hinted";
const HINT: &str = "Pick an action, then click a unit to use it on. Where actions cost stamina, resting brings it back. Where there is a bench, swapping sends a unit there and brings a fresh one in: it comes first in the round, but usually takes the turn.";

#[derive(Clone, Copy)]
struct Table {
    side: RwSignal<Option<Side>>,
    scene: RwSignal<Scene>,
    outlook: RwSignal<Outlook>,
    reader: Reader,
    /// The place of the offer that waits for its target.
    chosen: RwSignal<Option<usize>>,
    weighs_each: RwSignal<bool>,
}

pub fn fold(odds: Odds) -> AnyView {
    let table = Table {
        side: RwSignal::new(None),
        scene: RwSignal::default(),
        outlook: RwSignal::default(),
        reader: Reader::new(),
        chosen: RwSignal::new(None),
        weighs_each: RwSignal::new(false),
    };
    if let Some((side, scene)) = ask::<Option<(Side, Scene)>>(Ask::Resume) {
        table.side.set(Some(side));
        table.reader.start(Arc::new(scene.film.clone()));
        table.reader.go_to(usize::MAX);
        table.scene.set(scene);
    }
    table.keep_forecasting();
    let is_outdated = move || {
        odds.findings.track();
        table.scene.track();
        ask(Ask::IsGameOutdated)
    };
    let start = move |side: Side| {
        let begin = move |_| {
            table.side.set(Some(side));
            table.reader.go_to(0);
            table.show(ask(Ask::Play(side, fresh_seed())));
        };
        let words = move || {
            format!(
                "{} as {}",
                if table.side.read().is_some() { "Start again" } else { "Play" },
                odds.sides()[side as usize]
            )
        };
        view! { <button type="button" class="small" disabled=move || !odds.is_fresh() on:click=begin>{live(words)}</button> }
    };
    view! {
        <details class="panel playing" open=table.side.read_untracked().is_some()>
            <summary>"Play"<small>"take one side, against the other’s tactics"</small></summary>
            <div class="replay-body">
                <div class="actions">{Side::BOTH.map(start)}</div>
                {when(is_outdated, || view! { <p class="note">"The fight has changed. This game goes on as it began: start again to play the new one."</p> })}
                {when(move || table.side.read().is_some(), move || table.view())}
            </div>
        </details>
    }
    .into_any()
}

impl Table {
    fn keep_forecasting(self) {
        let run = StoredValue::new_local(None);
        effect(move || {
            self.scene.track();
            run.set_value(None);
            let ticket: Option<Ticket> =
                self.side.get().and_then(|_| ask(Ask::Forecast(self.weighs_each.get())));
            self.outlook.set(ask(Ask::Outlook));
            let start = |ticket| {
                Run::drive(Rc::new(RefCell::new(ticket)), 0, move |_| {
                    self.outlook.set(ask(Ask::Outlook))
                })
            };
            run.set_value(ticket.map(start));
        });
    }

    fn show(self, scene: Scene) {
        self.chosen.set(None);
        self.reader.go_on_with(Arc::new(scene.film.clone()));
        self.scene.set(scene);
        browser::focus_soon("choosing");
    }

    fn picks(self) -> usize {
        self.scene.read_untracked().rounds.len().saturating_sub(1)
    }

    fn pick(self, pick: usize) {
        self.show(ask(Ask::Pick(self.picks(), Some(pick))));
    }

    /// The best of those that are known.
    fn chance_after(self, targets: &[Aimed]) -> Option<String> {
        let outlook = self.outlook.read();
        let known = outlook.after.iter().filter(|after| {
            self.weighs_each.get() && targets.iter().any(|aimed| aimed.pick == after.0)
        });
        let is_lone = targets.windows(2).all(|pair| pair[0].pick == pair[1].pick);
        Some(format!(
            "wins {}{}",
            known.max_by(|one, other| one.2.total_cmp(&other.2))?.1,
            if is_lone { "" } else { " at best" }
        ))
    }

    fn view(self) -> AnyView {
        let is_hinted = RwSignal::new(Shelf::Lasting.get(HINTED).is_some());
        let understood = move |_| {
            Shelf::Lasting.set(HINTED, "yes");
            is_hinted.set(true);
            browser::focus("#choosing");
        };
        let targets = move || {
            let scene = self.scene.read();
            let offer = self
                .chosen
                .get()
                .filter(|_| self.reader.is_at_the_end())
                .and_then(|at| scene.offers.get(at));
            let words = |aimed: &Aimed| {
                [
                    Some(aimed.promise.clone()).filter(|it| !it.is_empty()),
                    self.chance_after(std::slice::from_ref(aimed)),
                ]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(" · ")
            };
            offer
                .iter()
                .flat_map(|offer| &offer.targets)
                .map(|aimed| (aimed.unit, aimed.pick, words(aimed)))
                .collect()
        };
        let aims = Aims {
            targets: Signal::derive(targets),
            pick: Callback::new(move |pick| self.pick(pick)),
            chooser: Signal::derive(move || {
                self.scene.read().choosing.filter(|_| self.reader.is_at_the_end())
            }),
        };
        let chart = Memo::new(move |_| {
            self.outlook.read().chart.clone().filter(|_| self.reader.is_at_the_end())
        });
        view! {
            {when(move || !is_hinted.get(), move || view! { <div class="note actions"><p>{HINT}</p><button type="button" class="small" on:click=understood>"Got it"</button></div> })}
            {self.chance()}
            <div class="film">{player(self.reader, Some(aims), self.choosing())}</div>
            {when(move || chart.read().is_some(), move || view! { <ChartFrame chart>""</ChartFrame> })}
        }
        .into_any()
    }

    /// It waits for the outcomes to be shown, so as not to give them away.
    fn chance(self) -> AnyView {
        let shown = Memo::new(move |before: Option<&(f64, String)>| {
            let scene = self.scene.read();
            let now = match scene.offers.is_empty() {
                true => Some((f64::from(scene.is_won), scene.ending.clone())),
                false => self.outlook.get().now.map(|(share, words)| {
                    (
                        share,
                        format!(
                            "Your chance to win: {words}, simulated with the tactics playing on"
                        ),
                    )
                }),
            };
            now.filter(|_| self.reader.is_at_the_end())
                .or(before.cloned())
                .unwrap_or((0.0, "Working out your chance to win…".into()))
        });
        view! {
            <div class="chance">
                <p>{live(move || shown.get().1)}</p>
                <div class="odds-bar" aria-hidden="true">
                    <span class=move || self.side.get().map(|side| side.pick("a", "b")) style:width=move || format!("{:.2}%", shown.get().0 * 100.0)></span>
                </div>
            </div>
        }
        .into_any()
    }

    fn choosing(self) -> AnyView {
        let is_ready = move || self.reader.is_at_the_end();
        let prompt = move || {
            let scene = self.scene.read();
            match self.chosen.get().and_then(|at| scene.offers.get(at)) {
                _ if !is_ready() => "The round plays out…".into(),
                _ if scene.offers.is_empty() => "The battle is over.".into(),
                Some(offer) => format!("Click a unit for {}’s {}.", scene.chooser, offer.name),
                None => format!("What does {} do?", scene.chooser),
            }
        };
        let order = move || {
            Some(self.scene.read().order.clone())
                .filter(|it| is_ready() && !it.is_empty())
                .map(|it| format!("Coming turns, unless a swap or priority cuts in: {it}"))
        };
        let offer = move |(at, offer): (usize, &Offer)| {
            let direct = offer.targets.first().filter(|_| offer.is_direct).map(|aimed| aimed.pick);
            let choose = move |_| match direct {
                Some(pick) => self.pick(pick),
                None => {
                    self.chosen.set(Some(at));
                    browser::focus_soon("first-aim");
                }
            };
            let chance = self.chance_after(&offer.targets);
            view! {
                <button type="button" class="starter" disabled=offer.targets.is_empty() aria-pressed=(self.chosen.get() == Some(at)).to_string() on:click=choose>
                    <b>{offer.name.clone()}</b>" "<small>{offer.details.clone()}</small>" "<small>{chance}</small>
                </button>
            }
        };
        let can_step_back = move || self.chosen.read().is_some() || self.scene.read().can_step_back;
        let step_back = move |_| match self.chosen.get() {
            Some(_) => {
                self.chosen.set(None);
                browser::focus("#choosing");
            }
            None => self.show(ask(Ask::Pick(self.picks().saturating_sub(1), None))),
        };
        let undo = move |_| {
            self.scene
                .get()
                .undone
                .into_iter()
                .for_each(|kept| self.show(ask(Ask::Pick(kept, None))))
        };
        let skip = move |_| {
            self.reader.go_to(usize::MAX);
            browser::focus("#choosing");
        };
        view! {
            <div class="choosing">
                <p id="choosing" tabindex="-1" role="status"><b>{live(prompt)}</b>" "<small>{live(order)}</small></p>
                <div class="hand">{live(move || self.scene.read().offers.iter().filter(|_| is_ready()).enumerate().map(offer).collect_view())}</div>
                <div class="actions">
                    {when(move || !is_ready(), move || view! { <button type="button" class="small" on:click=skip>"Skip ahead"</button> })}
                    <button type="button" class="small" disabled=move || !can_step_back() on:click=step_back>"Back"</button>
                    <button type="button" class="small" disabled=move || self.scene.read().undone.is_none() on:click=undo>"Undo the round"</button>
                    <label class="check">
                        <input type="checkbox" prop:checked=self.weighs_each on:change=move |event| self.weighs_each.set(event_target_checked(&event)) />
                        "Show each choice’s win chance"
                    </label>
                </div>
            </div>
        }
        .into_any()
    }
}
