//! The options, folded away.

use leptos::prelude::*;
use oddsmith_engine::duel::Field;

use super::form::field;
use super::{Draft, Odds};
use crate::reactive::{live, when};

#[component]
pub fn Rules(draft: Draft, odds: Odds) -> impl IntoView {
    let fields = || Field::RULES.into_iter().chain([Field::Seed]);
    let has_problem = move || fields().any(|field| odds.problem_at(&field.place()).is_some());
    // A folded rule still changes the odds, so the fold says which are set.
    let changed = move || {
        let form = draft.draft.read();
        let is_set = |&field: &Field| {
            form.applies(field)
                && (form.is_changed(field) || (field == Field::Seed && !form.is_blank(field)))
        };
        let labels: Vec<&str> = fields().filter(is_set).map(Field::label).collect();
        if labels.is_empty() { "standard".into() } else { labels.join(", ").to_ascii_lowercase() }
    };
    let is_shown = move |field: Field, models: &'static [&'static str]| {
        move || {
            draft
                .draft
                .with(|form| form.is_changed(field) || models.contains(&form.text(Field::Luck)))
        }
    };
    let last_seed = move || {
        odds.simulation
            .run
            .get()
            .and_then(|run| run.seed)
            .filter(|_| draft.draft.read().is_blank(Field::Seed))
    };
    let keep_seed = move |seed: u64| {
        let keep = move |_| _ = draft.edit(None, |form| form.set(Field::Seed, &seed.to_string()));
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
                {when(move || draft.draft.read().is_classic(), move || classic_options(draft, odds))}
                {field(draft, odds, Field::RoundLimit, "A battle this long is a draw.", "")}
                {choice(draft, odds, Field::Luck)}
                {when(is_shown(Field::Cards, &["deck"]), move || field(draft, odds, Field::Cards, "Each fighter has a deck of its own.", "fitted"))}
                {[Field::Event, Field::FromZero].map(|own| when(is_shown(own, &["rising"]), move || choice(draft, odds, own)))}
                {when(is_shown(Field::Start, &["deck", "rising"]), move || choice(draft, odds, Field::Start))}
                <div>
                    {field(draft, odds, Field::Seed,
                        "The same seed gives the same figures.",
                        "fresh",
                    )} {live(move || last_seed().map(keep_seed))}
                </div>
            </div>
        </details>
    }
}

fn classic_options(draft: Draft, odds: Odds) -> AnyView {
    const FLAT: &str = "At 0.5, half the foe’s defense is subtracted from the attack. Empty, defense is a percentage.";
    view! {
        {choice(draft, odds, Field::Order)}
        {field(draft, odds, Field::FlatDefense, FLAT, "off")}
        {field(draft, odds, Field::Miss, "Any attack can miss, whatever the stats.", "")}
        {field(draft, odds, Field::Evasion, "Speed helps to dodge. At 30%, an equally fast foe dodges 15% of hits.", "")}
        {field(draft, odds, Field::Crit, "The share of hits that are critical.", "")}
        {field(draft, odds, Field::CritMultiplier, "Multiplies a critical hit’s whole damage.", "")}
    }
    .into_any()
}

const HINTS: [(&str, &str); 9] = [
    ("faster", "One attack each a round. A coin settles equal speeds."),
    ("rolled", "Your share of the speed is your chance to go first."),
    ("gauge", "The faster gets extra attacks."),
    ("dice", "Each hit roll is independent."),
    ("deck", "Hits and misses are cards, drawn without replacement."),
    ("rising", "A chance grows with each try until it happens."),
    ("two_rolls", "The mean of two rolls decides, which flatters a good chance."),
    ("fresh", "Each battle begins with whole decks and new counters."),
    ("random", "As if the fighters had fought for long before."),
];

fn choice(draft: Draft, odds: Odds, field: Field) -> AnyView {
    let (id, chosen) =
        (field.place().replace('.', "-"), move || draft.draft.read().text(field).to_owned());
    let option = move |(word, label): (&'static str, &'static str)| view! { <option value=word prop:selected=move || chosen() == word>{label}</option> };
    let problem = move || odds.problem_at(&field.place());
    let hint = move || {
        problem().or_else(|| HINTS.iter().find(|hint| hint.0 == chosen()).map(|hint| hint.1.into()))
    };
    view! {
        <div class="field">
            <label for=id.clone()>{field.label()}</label>
            <select
                id=id.clone()
                aria-describedby=format!("{id}-hint")
                aria-invalid=move || problem().is_some().to_string()
                on:change=move |event| _ = draft.edit(None, |form| form.set(field, &event_target_value(&event)))
            >
                {field.options().into_iter().map(option).collect_view()}
            </select>
            <p id=format!("{id}-hint") class="message" class:problem=move || problem().is_some()>{live(hint)}</p>
        </div>
    }
    .into_any()
}
