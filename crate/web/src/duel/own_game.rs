//! The formulas and the order of strikes of the user's own game, and its file.

use leptos::prelude::*;
use oddsmith_base::choice::Choice;
use oddsmith_base::text::one_line;
use oddsmith_duel::formulas::{GameOrder, Rule, Ties};
use oddsmith_engine::duel::game::{GameFile, place_of};

use super::{Draft, Odds};
use crate::browser::files;
use crate::keeping::Notices;
use crate::reactive::{live, when};
use crate::share::download_button;
use crate::widgets::file_button;

const GUIDE: [(&str, &str); 5] = [
    (
        "attack, target.defense",
        "A stat of the attacker, and of its foe. A new name appears on both cards.",
    ),
    (
        "2d6, 4d6kh3, between(1, 9)",
        "Dice, the highest three of four, and a whole number in a range.",
    ),
    ("x = attack - 3; max(1, x)", "A name for a step. A new line does as well as the semicolon."),
    (
        "if (x > 9) 2 * x else x",
        "A choice. There are also min, max, clamp, floor, ceil, round and sqrt.",
    ),
    (
        "hp, max_hp, round_number",
        "The HP left, the full HP and the round. What changes is simulated only.",
    ),
];

fn hint(rule: Rule) -> &'static str {
    match rule {
        Rule::HitChance => "From 0 to 1, or a roll such as d20 + bonus >= target.ac",
        Rule::Damage => "",
        Rule::CritChance => "The share of hits that are critical, from 0 to 1.",
        Rule::CritDamage => "Here, damage is what a hit rolls.",
        Rule::Initiative => "It may roll, as in d20 + speed.",
        Rule::Strikes => "",
        Rule::FollowUps => "They come after both have had their turn.",
    }
}

fn with_game<T>(draft: Draft, read: impl FnOnce(&GameFile) -> T) -> T {
    read(draft.draft.read().game())
}

pub fn own_game(draft: Draft, odds: Odds) -> AnyView {
    let formula = move |rule: Rule| {
        when(move || with_game(draft, |it| it.uses(rule)), move || formula(draft, odds, rule))
    };
    let open_text = move |name: String, text: String| {
        let (mut form, name) = (draft.draft.get_untracked(), one_line(&name));
        match form.open_game(&text) {
            Ok(()) => draft.open(form, format!("Opened “{name}”.")),
            Err(why) => Notices::get().refuse(format!("“{name}” cannot be opened. {why}")),
        }
    };
    let open =
        move |name, bytes: Vec<u8>| files::as_text(&bytes, move |text| open_text(name, text));
    let has_initiative = move || with_game(draft, |game| game.uses(Rule::Initiative));
    let has_ties = move || with_game(draft, |it| it.opening.order != GameOrder::Rolled);
    let guide =
        GUIDE.map(|(example, meaning)| view! { <dt><code>{example}</code></dt><dd>{meaning}</dd> });
    view! {
        <section class="panel own-game" aria-label="Your game">
            <div class="formulas">{formula(Rule::HitChance)}{formula(Rule::Damage)}</div>
            {fold(draft, odds, "Critical hits", &[Rule::CritChance, Rule::CritDamage], view! {
                {formula(Rule::CritChance)}
                {formula(Rule::CritDamage)}
                {when(move || with_game(draft, |it| it.uses(Rule::CritDamage)), move || check(draft, "Roll twice the dice", |it| &mut it.crit_doubles_dice))}
            }.into_any())}
            {fold(draft, odds, "Order of strikes", &[Rule::Initiative, Rule::Strikes, Rule::FollowUps], view! {
                {choice::<GameOrder>(draft, "Who opens a round", |it| &mut it.opening.order)}
                {formula(Rule::Initiative)}
                {when(has_ties, move || choice::<Ties>(draft, "In a tie", |it| &mut it.opening.ties))}
                {when(has_initiative, move || check(draft, "Decide anew in each round", |it| &mut it.opening.reroll))}
                {formula(Rule::Strikes)}
                {formula(Rule::FollowUps)}
            }.into_any())}
            <details><summary>"How to write a formula"</summary><dl class="formula-guide">{guide}</dl></details>
            <div class="actions">
                {download_button("Save Game", move || Some(draft.draft.read_untracked().game_file()))}
                {file_button("Load Game…", ".toml,.json,.txt", open)}
            </div>
        </section>
    }
    .into_any()
}

/// A folded formula still changes the odds, so the fold shows the first of them that is written, or that one has a mistake.
fn fold(
    draft: Draft,
    odds: Odds,
    title: &'static str,
    rules: &'static [Rule],
    fields: AnyView,
) -> AnyView {
    let has_problem =
        Memo::new(move |_| rules.iter().any(|&rule| odds.problem_at(&place_of(rule)).is_some()));
    let summary = move || {
        with_game(draft, |game| match rules[0] {
            _ if has_problem.get() => "has a mistake".to_owned(),
            Rule::CritChance if !game.uses(Rule::CritDamage) => "none".into(),
            rule if game.uses(rule) => one_line(game.formula(rule)),
            _ => game.opening.order.label().to_lowercase(),
        })
    };
    view! {
        <details>
            <summary>{title}" "<small class:problem=has_problem>{live(summary)}</small></summary>
            <div class="formulas">{fields}</div>
        </details>
    }
    .into_any()
}

fn formula(draft: Draft, odds: Odds, rule: Rule) -> AnyView {
    let id = format!("game-{}", rule.word());
    let text = Memo::new(move |_| with_game(draft, |game| game.formulas[rule as usize].clone()));
    let problem = Memo::new(move |_| odds.problem_at(&place_of(rule)));
    // For browsers that cannot size a text area to its content.
    let rows =
        move || text.read().split('\n').map(|line| line.len() / 44 + 1).sum::<usize>().min(14);
    let on_input = move |event| {
        _ = draft.edit(Some(&place_of(rule)), |form| {
            form.set_formula(rule, &event_target_value(&event))
        });
    };
    view! {
        <div class="field">
            <label for=id.clone()>{rule.label()}</label>
            <textarea
                id=id.clone()
                rows=rows
                spellcheck="false"
                autocapitalize="off"
                autocomplete="off"
                placeholder=move || with_game(draft, |game| game.default_formula(rule))
                aria-invalid=move || problem.read().is_some().to_string()
                aria-describedby=format!("{id}-message")
                prop:value=text
                on:input=on_input
            ></textarea>
            <p id=format!("{id}-message") class="message" class:problem=move || problem.read().is_some() aria-live="polite">
                {live(move || problem.get().or((!hint(rule).is_empty()).then(|| hint(rule).into())))}
            </p>
        </div>
    }
    .into_any()
}

type Setting<T> = fn(&mut GameFile) -> &mut T;

fn value_of<T: Copy>(draft: Draft, setting: Setting<T>) -> T {
    *setting(&mut with_game(draft, GameFile::clone))
}

fn change<T>(draft: Draft, setting: Setting<T>, value: T) {
    draft.edit(None, |form| form.edit_own_game(|game| *setting(game) = value));
}

fn check(draft: Draft, label: &'static str, setting: Setting<bool>) -> AnyView {
    let toggle = move |event| change(draft, setting, event_target_checked(&event));
    view! {
        <label class="check">
            <input type="checkbox" prop:checked=move || value_of(draft, setting) on:change=toggle />
            {label}
        </label>
    }
    .into_any()
}

fn choice<T: Choice + Send + Sync>(
    draft: Draft,
    label: &'static str,
    setting: Setting<T>,
) -> AnyView {
    let id = format!("game-{}", T::NOUN.replace(' ', "-"));
    let option = move |&(value, word, label): &(T, &'static str, &'static str)| {
        view! { <option value=word prop:selected=move || value_of(draft, setting) == value>{label}</option> }
    };
    let choose = move |event| {
        T::read(&event_target_value(&event)).into_iter().for_each(|it| change(draft, setting, it))
    };
    view! {
        <div class="field">
            <label for=id.clone()>{label}</label>
            <select id=id on:change=choose>{T::ALL.iter().map(option).collect_view()}</select>
        </div>
    }
    .into_any()
}
