//! A chance that grows with each try since the event last happened.

use std::f64::consts::PI;

use crate::stream::Stream;

/// Below this rate the exact sums are long, and an asymptotic formula is right to ten digits.
const RARE: f64 = 1e-3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rising {
    pub rate: f64,
    /// What the chance grows by with each try, usually written C.
    pub step: f64,
    /// 1 if the chance rises from zero, and otherwise 0.
    delay: f64,
}

/// The mean number of tries to the event when the n-th has chance `step` × n, and its derivative by `step`.
fn mean_wait(step: f64) -> (f64, f64) {
    let (mut wait, mut slope, mut waiting, mut waiting_slope, mut tries) =
        (0.0, 0.0, 1.0, 0.0, 0.0);
    while waiting > 1e-20 {
        (wait, slope, tries) = (wait + waiting, slope + waiting_slope, tries + 1.0);
        let goes_on = 1.0 - step * tries;
        (waiting, waiting_slope) = (waiting * goes_on, waiting_slope * goes_on - waiting * tries);
    }
    (wait, slope)
}

fn step_for(wait: f64) -> f64 {
    // The wait is Ramanujan's Q of 1/C: √(π/2C) − 1/3 + √(πC/2)/12 − …
    let first_guess = |wait: f64| PI / 2.0 / (wait + 1.0 / 3.0) / (wait + 1.0 / 3.0);
    let mut step = first_guess(wait);
    if wait > 1.0 / RARE {
        return first_guess(wait - (PI * step / 2.0).sqrt() / 12.0);
    } else if wait <= 1.5 {
        return 2.0 - wait;
    }
    // The wait is convex and the guess is low, so Newton's steps climb to the root without passing it.
    for _ in 0..40 {
        let (found, slope) = mean_wait(step);
        let change = (wait - found) / slope;
        step += change;
        if change <= step * 1e-14 {
            break;
        }
    }
    step
}

impl Rising {
    /// A chance that rises from zero cannot give a rate over a half, so `from_zero` is ignored for such a rate.
    pub fn new(rate: f64, from_zero: bool) -> Rising {
        let delay = f64::from(from_zero && rate <= 0.5);
        Rising { rate, delay, step: if rate > 0.0 { step_for(1.0 / rate - delay) } else { 0.0 } }
    }

    /// The chance of the event after `waited` tries without it.
    pub fn chance_after(&self, waited: f64) -> f64 {
        (self.step * (waited + 1.0 - self.delay)).min(1.0)
    }

    /// The tries after which the event is certain.
    pub fn longest_wait(&self) -> f64 {
        crate::number::whole_if_near(1.0 / self.step).ceil() - 1.0 + self.delay
    }

    /// The tries since the event, at a random point in the long run.
    pub fn random_wait(&self, stream: &mut Stream) -> f64 {
        if self.rate < RARE {
            // For a rare event, the number of tries waited is close to a half-normal distribution.
            let bell =
                (-2.0 * libm::log(stream.share())).sqrt() * libm::cos(PI / 2.0 * stream.share());
            return (bell / self.step.sqrt()).floor();
        }
        let (mut left, mut waiting, mut waited) = (stream.share() / self.rate, 1.0, 0.0);
        while left > waiting && waiting > 1e-20 {
            (left, waiting, waited) =
                (left - waiting, waiting * (1.0 - self.chance_after(waited)), waited + 1.0);
        }
        waited
    }
}
