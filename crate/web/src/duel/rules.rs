//! The options, folded away.

use leptos::prelude::*;
use oddsmith::duel::{Field, Order};

use super::form::field;
use super::{Draft, Odds};
use crate::widgets::live;

#[component]
pub fn Rules(draft: Draft, odds: Odds) -> impl IntoView {
    let fields = || Field::RULES.into_iter().chain([Field::Seed]);
    let has_problem = move || fields().any(|field| draft.form.read().problem(field).is_some());
    // A folded rule still changes the odds, so the fold says which are set.
    let changed = move || {
        let form = draft.form.read();
        let is_set = |&field: &Field| {
            form.is_changed(field) || (field == Field::Seed && !form.is_blank(field))
        };
        let labels: Vec<&str> = fields().filter(is_set).map(Field::label).collect();
        if labels.is_empty() { "standard".into() } else { labels.join(", ").to_ascii_lowercase() }
    };
    let last_seed = move || odds.seed.get().filter(|_| draft.form.read().is_blank(Field::Seed));
    let keep_seed = move |seed: u64| {
        let keep = move |_| draft.edit(|form| form.set(Field::Seed, &seed.to_string()));
        view! {
            <button type="button" class="small keep-seed" on:click=keep>
                {format!("Keep seed {seed}")}
            </button>
        }
    };
    view! {
        <details class="rules">
            <summary>
                "Rules "
                <small class:problem=has_problem>
                    {live(changed)}{live(move || has_problem().then_some(" (has a mistake)"))}
                </small>
            </summary>
            <div class="rule-fields">
                {order(draft)}
                {field(
                    draft,
                    Field::FlatDefense,
                    "At 0.5, half the foe’s defense is subtracted from the attack. Empty, defense is a percentage.",
                    "off",
                )} {field(draft, Field::Miss, "Any attack can miss, whatever the stats.", "")}
                {field(
                    draft,
                    Field::Evasion,
                    "Speed helps to dodge. At 30%, an equally fast foe dodges 15% of hits.",
                    "",
                )}
                {field(draft, Field::Crit, "With critical hits the odds are simulated only.", "")}
                {field(
                    draft,
                    Field::CritMultiplier,
                    "Multiplies a critical hit’s whole damage.",
                    "",
                )} {field(draft, Field::RoundLimit, "A battle this long is a draw.", "")}
                <div>
                    {field(
                        draft,
                        Field::Seed,
                        "The same seed gives the same figures.",
                        "fresh each run",
                    )} {live(move || last_seed().map(keep_seed))}
                </div>
            </div>
        </details>
    }
}

fn order(draft: Draft) -> impl IntoView {
    let chosen = move || draft.form.read().text(Field::Order).to_owned();
    let option = move |order: Order| {
        view! {
            <option value=order.key() prop:selected=move || chosen() == order.key()>
                {order.label()}
            </option>
        }
    };
    let hint = move || match Order::ALL.into_iter().find(|order| order.key() == chosen()) {
        Some(Order::Rolled) => "Your share of the speed is your chance to go first.",
        Some(Order::Gauge) => "The faster gets extra attacks.",
        _ => "One attack each a round. A coin settles equal speeds.",
    };
    view! {
        <div class="field">
            <label for="rules-order">{Field::Order.label()}</label>
            <select
                id="rules-order"
                aria-describedby="rules-order-hint"
                on:change=move |event| {
                    draft.edit(|form| form.set(Field::Order, &event_target_value(&event)))
                }
            >
                {Order::ALL.map(option)}
            </select>
            <p id="rules-order-hint" class="hint">
                {live(hint)}
            </p>
        </div>
    }
}
