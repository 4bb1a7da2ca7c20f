//! Encounters, and journeys through them.

mod carrying;
mod encounters;
mod known_answers;
mod questions;
mod refusals;
mod runs;

use oddsmith::battle::journey::{Report, Request, Simulated};
use oddsmith::battle::{Pick, preset};

fn request(text: &str, runs: u64) -> Request {
    let mut request = Request::new(preset(text).unwrap_or(text));
    request.runs = runs;
    request
}

fn report(request: &Request) -> Report {
    request.run().unwrap_or_else(|problems| panic!("{problems}"))
}

fn run(text: &str, runs: u64) -> Simulated {
    report(&request(text, runs)).simulated.expect("figures")
}

/// The first journey's legs, each as its title and its sentences.
fn story(text: &str) -> Vec<String> {
    let mut request = request(text, 1);
    request.replay = Some(Pick::Battle(1));
    let legs = report(&request).replay.expect("a replay").legs.into_iter();
    legs.map(|leg| {
        let sentences: Vec<_> = leg.log.into_iter().map(|line| line.text).collect();
        format!("{}: {}", leg.title, sentences.join(" "))
    })
    .collect()
}

/// Nothing is rolled. The rat goes first, so it bites for 10 once in each fight, and the hero then kills it.
fn rat_run(hero: &str, more: &str) -> String {
    format!(
        r#"rules.first = "b"
        sides.a = {{ name = "Party", units = "hero", items = {{ potion = 2 }} }}
        encounters.rat = {{ units = "rat" }}
        units.hero = {{ hp = 100, mp = 10, {hero} }}
        units.rat = {{ hp = 1, actions = "bite" }}
        actions.bite = {{ damage = 10 }}
        actions.kick = {{ damage = 1 }}
        {more}"#
    )
}

const KICKS: &str = r#"actions = "kick""#;

/// The party's mean HP before each fight, and then at the end.
fn hp_along(run: &Simulated) -> Vec<f64> {
    run.steps.iter().flat_map(|step| &step.before).chain(&run.at_end).map(|it| it.hp.mean).collect()
}
