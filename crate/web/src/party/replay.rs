//! The Replay view: a battle of the run, or one in which a side plays its best.

use std::sync::Arc;

use leptos::prelude::*;
use oddsmith_base::Side;
use oddsmith_engine::battle::best_play::{BestPlayJob, Findings, Settings};
use oddsmith_engine::battle::{Pick, Recording};
use oddsmith_engine::job::result_of;
use oddsmith_engine::summary::InWords;

use super::{Odds, Views};
use crate::reactive::{effect, live, when};
use crate::replay::{Replays, Search, replay};
use crate::running::{Runner, Started};
use crate::widgets::{drop_down, run_status};

/// Looks for a side's best play in the fight on show, while the view is open.
#[derive(Clone, Copy)]
struct BestPlay {
    runner: Runner,
    /// What has been found so far, or the limit that has ended the search.
    found: RwSignal<Option<Result<Findings, String>>>,
}

impl BestPlay {
    fn follow(odds: Odds, side: Memo<Option<Side>>) -> BestPlay {
        let best = BestPlay { runner: Runner::new(), found: RwSignal::new(None) };
        let wanted = Memo::new(move |before: Option<&Option<(_, Settings)>>| {
            let results = odds.fresh().filter(|_| !odds.is_running())?;
            let report = results.battle()?.words();
            let scenario = report.scenario().clone();
            // A look at the tactics' battles must not cost the search its progress.
            let going_on = before.cloned().flatten().filter(|it| it.0 == scenario);
            let asked =
                side.get().map(|side| (scenario, Settings::new(side, report.request().seed)));
            asked.or(going_on)
        });
        effect(move || {
            best.runner.forget();
            let known = |side| super::best::findings(odds.results.get_untracked()?.battle()?, side);
            let known = wanted.get().and_then(|(_, settings)| known(settings.side));
            best.found.set(known.clone().map(Ok));
            if let Some((scenario, settings)) = wanted.get().filter(|_| known.is_none()) {
                best.runner.start(
                    BestPlayJob::new(scenario, settings),
                    Started::ByTheUser,
                    move |job| {
                        best.found.set(Some(result_of(job).map_err(|limit| limit.to_string())));
                    },
                );
            }
        });
        best
    }

    fn search(self, pick: Pick) -> Option<Option<Search>> {
        let found = self.found.get().filter(|_| !self.runner.is_running())?.ok()?;
        let legs = |it: Recording| vec![(String::new(), Arc::new(it.replay_frames))];
        found.best.map(|_| found.replay(pick).map(|task| Search::new(task, legs)))
    }

    fn status(self, odds: Odds, side: Memo<Option<Side>>) -> AnyView {
        let words = move || match self.found.get().zip(side.get()) {
            Some((Err(limit), _)) => limit,
            Some((Ok(found), side)) => {
                found.in_words(&odds.sides()[side as usize], self.runner.is_running())
            }
            None => Findings::default().in_words("", true),
        };
        let resume = Callback::new(move |()| self.runner.resume());
        run_status(self.runner, Signal::derive(words), Signal::stored(false), resume)
    }
}

pub fn view(odds: Odds, views: Views) -> AnyView {
    let side = Memo::new(move |_| views.plays_best.get().filter(|_| !odds.is_of_journey()));
    let (best, of_run) = (BestPlay::follow(odds, side), odds.replays());
    let find =
        move |pick| if side.read().is_some() { best.search(pick) } else { of_run.find.run(pick) };
    let labels = move || {
        let best = odds.sides().map(|name| format!("Best play for {name}"));
        ["The tactics".to_owned()].into_iter().chain(best).collect()
    };
    let choice = move || {
        let chosen = Signal::derive(move || side.get().map_or(0, |side| 1 + side as usize));
        let choose =
            move |at: usize| views.plays_best.set(Side::BOTH.get(at.wrapping_sub(1)).copied());
        view! {
            <div class="played-by">
                {drop_down("Played by", Memo::new(move |_| labels()).into(), chosen, Callback::new(choose))}
                {live(move || side.read().is_some().then(|| untrack(|| best.status(odds, side))))}
            </div>
        }
    };
    let is_a_fight = move || odds.results.read().is_some() && !odds.is_of_journey();
    view! {
        {when(is_a_fight, choice)}
        {replay(Replays { find: Callback::new(find), ..of_run }, views.replayed)}
    }
    .into_any()
}
