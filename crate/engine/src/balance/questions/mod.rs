//! Each question, as a function of what has been measured.

mod best;
mod breakpoints;
mod check;
mod solve;
pub(super) mod sweep;
mod worth;

use oddsmith_base::luck::{MODELS, Model};
use oddsmith_base::stats::Z95;

use super::checked::CheckedRequest;
use super::measurements::{FEWEST_BATTLES, Pass, Reading};
use super::task::{Change, Point};
use super::{Answer, Figure, Lucks, Question, UnderLuck};

pub(super) fn answer(checked: &CheckedRequest, pass: &mut Pass) -> Answer {
    match &checked.request.question {
        Question::Solve(asked) => Answer::Solve(solve::solve(checked, pass, asked.target)),
        Question::Best(asked) => Answer::Best(best::best(checked, pass, asked.lowest)),
        Question::Sweep(_) => Answer::Sweep(sweep::sweep(checked, pass)),
        Question::Worth => Answer::Worth(worth::worth(checked, pass)),
        Question::Luck => Answer::Luck(lucks(pass)),
        Question::Check(asked) => Answer::Check(check::check(checked, pass, asked.budget)),
    }
}

/// Estimates the progress of a stage in which every imprecise point doubles its battles.
fn set_doubling_progress(pass: &mut Pass) {
    let battles = pass.wanted.values().max().map_or(0.0, |&battles| battles as f64);
    let share = battles / oddsmith_base::stats::battles_for(pass.margin) as f64;
    pass.progress = [share / 2.0, share].map(|share| share.min(0.95));
}

fn lucks(pass: &mut Pass) -> Lucks {
    let dice = Point::of(Change::Luck(0));
    let under = |(at, model): (usize, Model)| {
        let point = Point::of(Change::Luck(at));
        let reading = pass.read_precisely(point);
        let estimate = reading.so_far();
        let change = (at > 0).then(|| pass.compare_precisely(dice, point).so_far()).flatten();
        let figure = std::mem::replace(&mut pass.figure, Figure::Rounds);
        let rounds =
            pass.read(point, estimate.map_or(FEWEST_BATTLES, |it| it.battles), Z95).so_far();
        pass.figure = figure;
        UnderLuck {
            model,
            estimate,
            change,
            rounds,
            message: if let Reading::Invalid(why) = reading { Some(why) } else { None },
        }
    };
    let models = MODELS.into_iter().enumerate().map(under).collect();
    set_doubling_progress(pass);
    Lucks { models }
}
