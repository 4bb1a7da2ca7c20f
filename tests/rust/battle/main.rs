mod agreement;
mod best_play;
mod d20;
mod difficulty;
mod editing;
mod encounters_form;
mod exact;
mod fates;
mod files;
mod jobs;
mod journey_form;
mod journeys;
mod known_answers;
mod limits;
mod mechanics_form;
mod mechanics_references;
mod mistakes;
mod never;
mod new_tactics;
mod not_played;
mod party_form;
mod playing;
#[allow(dead_code, reason = "shared with the duel's tests")]
#[path = "../duel/random.rs"]
mod random;
mod refusals;
mod replays;
mod rules;
mod squads;
mod suggestions;
mod suggestions_form;
#[path = "../support/mod.rs"]
mod support;
mod tables;
mod user;
mod variant_model;
mod variants;
mod why;
mod wording;

use oddsmith::battle::{Report, Request, preset};

/// A preset with some changes, and few battles.
fn changed(id: &str, set: &[&str]) -> Request {
    let mut request = Request::new(preset(id).expect("a preset"));
    (request.set, request.runs) = (set.iter().map(|&change| change.into()).collect(), 2000);
    request
}

fn report(request: &Request) -> Report {
    request.run().unwrap_or_else(|problems| panic!("{problems}"))
}
