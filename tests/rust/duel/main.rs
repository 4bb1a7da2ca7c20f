mod agreement;
mod exports;
mod form;
mod game_files;
mod game_form;
mod games;
mod jobs;
mod known_answers;
mod links;
mod random;
mod wording;

use oddsmith::duel::{Fighter, Request};

/// A duel from two `attack/defense/speed/HP`.
fn duel(a: &str, b: &str) -> Request {
    let fighter = |stats: &str| {
        let stats: Vec<f64> = stats.split('/').map(|stat| stat.parse().expect("a stat")).collect();
        Fighter::new(stats[0], stats[1], stats[2], stats[3])
    };
    Request::new(fighter(a), fighter(b))
}
