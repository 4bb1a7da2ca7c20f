//! Finds the value at which a figure is best. It races values against each other, repeats that around the winner, and
//! then measures the result on fresh random streams.

use oddsmith_base::stats::Z95;

use crate::balance::checked::{CheckedRequest, Span};
use crate::balance::measurements::{FEWEST_BATTLES, MOST_PAIRED, Pass, Reading};
use crate::balance::task::Point;
use crate::balance::{BestValue, Probe};

/// Exact figures that differ by less than this count as equal.
const ALIKE: f64 = 1e-9;

pub(super) fn best(checked: &CheckedRequest, pass: &mut Pass, is_lowest: bool) -> BestValue {
    let span = checked.spans[0];
    let (count, heats) = if checked.is_exact { (65, 4) } else { (11, 2) };
    let mut race =
        Race { pass, now: span.now, sign: if is_lowest { -1.0 } else { 1.0 }, leader: None };
    let mut around = span;
    for heat in 0..heats {
        let mut values = around.spread(count, span.step);
        values.extend(
            race.leader.map_or(
                Some(span.now).filter(|now| (span.from..=span.to).contains(now)),
                |leader| Some(leader.value),
            ),
        );
        race.pass.progress = [heat, heat + 1].map(|heat| 0.7 * f64::from(heat) / f64::from(heats));
        let Some(winner) = race.run(values) else { break };
        let reach = (around.to - around.from) / (count - 1) as f64;
        around = Span {
            from: (winner.value - reach).max(span.from),
            to: (winner.value + reach).min(span.to),
            ..span
        };
    }

    let (mut at, mut now, mut gain) = (race.leader, None, None);
    if let Some(Probe { value, .. }) = at.filter(|_| pass.wanted.is_empty()) {
        pass.progress = [0.7, 0.95];
        let [base, point] = [span.now, value].map(|value| Point::at(&[value]).on_fresh_streams());
        at = pass.read_precisely(point).so_far().map(|estimate| Probe { value, estimate }).or(at);
        now =
            pass.read_precisely(base).so_far().map(|estimate| Probe { value: span.now, estimate });
        gain = pass.compare_precisely(base, point).so_far();
    }
    BestValue {
        path: checked.parameters[0].path.clone(),
        value: at.map(|at| at.value),
        at,
        now,
        gain,
        searched: [span.from, span.to],
    }
}

struct Race<'p, 'a> {
    pass: &'p mut Pass<'a>,
    now: f64,
    /// 1 if higher is better, and −1 if lower is.
    sign: f64,
    leader: Option<Probe>,
}

impl Race<'_, '_> {
    /// Returns the best of `values`, doubling the battles of those that could still clearly beat the leader. `None`
    /// while measurements are pending.
    fn run(&mut self, mut values: Vec<f64>) -> Option<Probe> {
        let (point, mut battles) = (|value| Point::at(&[value]), FEWEST_BATTLES);
        loop {
            let readings: Vec<Reading> =
                values.iter().map(|&value| self.pass.read(point(value), battles, Z95)).collect();
            if readings.iter().any(Reading::is_pending) {
                return None;
            }
            // An earlier heat may have played some points further, so compare each with the first on the same battles.
            let valid: Vec<Probe> = values
                .iter()
                .zip(readings)
                .filter_map(|(&value, reading)| Some(Probe { value, estimate: reading.so_far()? }))
                .collect();
            let first = point(valid.first()?.value);
            let mut score = |probe: &Probe| {
                Some((
                    self.sign
                        * self.pass.compare(first, point(probe.value), battles).so_far()?.value,
                    *probe,
                ))
            };
            let scores: Vec<(f64, Probe)> = valid.iter().filter_map(&mut score).collect();
            let highest = scores.iter().map(|score| score.0).fold(f64::NEG_INFINITY, f64::max);
            // On a tie, prefer the value nearest to the present one.
            let leaders =
                scores.iter().filter(|score| score.0 >= highest - ALIKE).map(|score| score.1);
            let leader = leaders.min_by(|one, other| {
                (one.value - self.now).abs().total_cmp(&(other.value - self.now).abs())
            })?;
            self.leader = Some(leader);

            let matters = self.pass.tolerance(leader.estimate.value) / 2.0;
            let could_win = |value: &f64| {
                let behind =
                    self.pass.compare(point(leader.value), point(*value), battles).so_far();
                *value != leader.value
                    && behind
                        .is_some_and(|it| (self.sign * it.low).max(self.sign * it.high) > matters)
            };
            values = valid.iter().map(|probe| probe.value).filter(could_win).collect();
            if values.is_empty() || battles >= MOST_PAIRED {
                return Some(leader);
            }
            values.push(leader.value);
            battles *= 2;
        }
    }
}
