//! Reads the figures of a stage: its cost, its win chance and its drops.

use oddsmith_base::number::{self, Convention, Range, percent};
use oddsmith_base::problem::quote;

use super::Unit;
use super::game::{Loot, PARTS};

const MOST_DROPPED: u64 = 1_000_000;
const COSTS: Range = Range::Positive(1e6);
const CHANCES: Range = Range::Share(0.0, 1.0);
const LEAST_WIN: f64 = 1e-4;
/// The least chance that a run drops something, with its win chance counted in. Below it the runs for the largest need
/// would overflow.
const RAREST: f64 = 1e-9;

/// Splits a drop such as `2`, `2 at 50%` or `50%` into its amount and its chance, if it has one. A bare chance has the
/// amount 1.
pub fn split_drop(text: &str) -> (String, Option<String>) {
    let lower = text.to_lowercase().replace(')', "").replace(char::is_whitespace, " ");
    let (amount, chance) =
        match [" at ", "@", "(", "×", "x", "*"].iter().find_map(|mark| lower.split_once(mark)) {
            Some((first, second)) if first.contains('%') => (second, Some(first)),
            Some(("", amount) | (amount, "")) => (amount, None),
            Some((amount, chance)) => (amount, Some(chance)),
            None if lower.contains('%') => ("1", Some(&*lower)),
            None => (&*lower, None),
        };
    (amount.into(), chance.map(String::from))
}

/// Reads an amount with a chance, or a mean for each run such as `1.244` or `124.4%`. The material is left at 0.
pub(super) fn read_drop(text: &str, win: f64, convention: Convention) -> Result<Loot, String> {
    let hinted = |why: String| why + " For a chance, write 2 at 50%.";
    let mean = |text| Range::Factor(MOST_DROPPED as f64).read(text, convention).map_err(hinted);
    let drop = match &split_drop(text) {
        (amount, None) => Loot::of_mean(mean(amount)?.value),
        (_, Some(_)) if number::read(text, convention).is_ok() => Loot::of_mean(mean(text)?.value),
        (amount, Some(chance)) => Loot {
            amount: Range::Whole(0, MOST_DROPPED).read(amount, convention).map_err(hinted)?.value,
            chance: CHANCES.read(chance, convention)?.value,
            ..Loot::default()
        },
    };
    match drop.chance * win {
        slim if drop.base == 0.0 && slim > 0.0 && slim < RAREST => Err(format!(
            "{} is too small. A drop must come in at least {} of runs.",
            quote(text),
            percent(RAREST)
        )),
        _ => Ok(drop),
    }
}

pub(super) fn read_win(text: &str, convention: Convention) -> Result<f64, String> {
    match CHANCES.read(text, convention)?.value {
        slim if slim > 0.0 && slim < LEAST_WIN => {
            Err(format!("{} is too small. Enter 0.01% to 100%.", quote(text)))
        }
        chance => Ok(chance),
    }
}

/// Reads a cost such as `1.5` or `1:30`, and returns it in [`PARTS`].
pub(super) fn read_cost(text: &str, unit: &Unit, convention: Convention) -> Result<f64, String> {
    let clock = text.split_once(':').and_then(|(minutes, seconds)| {
        let seconds = 60.0 * f64::from(minutes.trim().parse::<u16>().ok()?)
            + f64::from(seconds.parse::<u8>().ok().filter(|&it| it < 60)?);
        Some(if *unit == Unit::Seconds { seconds } else { seconds / 60.0 })
    });
    let is_free = number::read(text, convention).is_ok_and(|it| it.value == 0.0);
    let cost = match clock {
        _ if is_free => 0.0,
        Some(cost) => COSTS.check(cost.max(f64::MIN_POSITIVE)).map(|()| cost)?,
        None => COSTS.read(text, convention)?.value,
    };
    Some((cost * PARTS).round())
        .filter(|&cost| cost > 0.0)
        .ok_or("A stage cannot cost nothing. Enter 0.001 or more.".into())
}
