//! The two folds that explain the results.

use leptos::prelude::*;
use oddsmith_engine::duel::Step;
use oddsmith_engine::summary::InWords;

use super::Odds;
use crate::browser;
use crate::reactive::live;
use crate::widgets::swatch;

#[component]
pub fn Working(odds: Odds) -> impl IntoView {
    let unfolded = RwSignal::new(false);
    let working = Memo::new(move |_| {
        odds.shown.get().filter(|_| unfolded.get()).map(|report| report.words().working())
    });
    let steps =
        move || working.read().iter().flat_map(|working| &working.steps).map(step).collect_view();
    view! {
        <details
            class="panel working"
            class:stale=odds.stale
            on:toggle=move |event| unfolded.set(browser::is_unfolded(&event))
        >
            <summary>
                "How it is calculated "
                <small>{live(move || odds.stale.get().then_some("stale"))}</small>
            </summary>
            <ol>{live(steps)}</ol>
            <p class="note">{live(move || working.get().map(|working| working.conclusion))}</p>
        </details>
    }
}

fn step(step: &Step) -> impl IntoView + use<> {
    let line = |(who, sum): &(_, String)| {
        view! {
            <dt>{swatch(who)}</dt>
            <dd>{sum.clone()}</dd>
        }
    };
    view! {
        <li>
            <p>
                <b>{step.title}</b>
                " "
                <span class="hint">{step.rule.clone()}</span>
            </p>
            <dl>{step.lines.iter().map(line).collect_view()}</dl>
        </li>
    }
}

const GUIDE: [(&str, &str); 8] = [
    (
        "Wins",
        "The share of battles that a fighter wins. Exact odds come from the rules. Simulated odds come from playing the fight many times, and the true chance is within the ± in 95 runs of 100. Four times the battles halve it. A rare result gets a range in brackets, and one that never came up gets the most it is likely to be, after a <.",
    ),
    (
        "Draws",
        "Battles in which both still stand at the round limit. The row is left out where that all but never happens.",
    ),
    (
        "Hit chance",
        "How often an attack lands. Under the classic rules your attack raises it, and the foe’s defense lowers it.",
    ),
    (
        "Damage per hit",
        "The mean damage of a hit, overkill included. Under the classic rules each point of the foe’s defense takes 1% off. What counts is how many hits it takes, so a small change can do nothing, or save a whole hit.",
    ),
    (
        "Damage range",
        "The least and the most of a hit that is not critical, also as a share of the foe’s full HP. Where it is simulated, it is the range of those that were rolled.",
    ),
    (
        "Fells the foe",
        "The chance that so many hits are enough, with critical hits and without counting misses. The chart’s Hits view has every count.",
    ),
    (
        "Turns to win",
        "The attacks that a fighter makes, on average, in the battles that it wins. An underdog’s can be the lower: it only wins when it is quick. Speed decides who gets there first when both need as many.",
    ),
    (
        "Odds are no guarantee",
        "A fighter with an 80% chance still loses one battle in five. And these are the odds under these rules: for a game with other formulas, choose it or write your own under Game.",
    ),
];

#[component]
pub fn Guide() -> impl IntoView {
    view! {
        <details class="panel guide">
            <summary>"How to read the results"</summary>
            <dl>
                {GUIDE
                    .map(|(term, meaning)| {
                        view! {
                            <dt>{term}</dt>
                            <dd>{meaning}</dd>
                        }
                    })}
            </dl>
        </details>
    }
}
