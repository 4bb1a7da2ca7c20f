//! Finds the value at which a figure reaches a target. It scans for a crossing, narrows that down, and then measures
//! the result on fresh random streams.

use crate::balance::checked::{CheckedRequest, Span, snapped};
use crate::balance::measurements::{Pass, Reading};
use crate::balance::task::Point;
use crate::balance::{Estimate, Outcome, Probe, Solution};

/// An exact figure within this of the target looks equal to it in the digits shown.
const EXACT_MARGIN: f64 = 0.0005;
/// A search tests many points against the target, so each test uses 1.5 times the 95% interval.
const CAUTION: f64 = 1.5;

/// The search must wait for more measurements.
struct Pending;

struct Search<'p, 'a> {
    pass: &'p mut Pass<'a>,
    span: Span,
    target: f64,
    tolerance: f64,
    /// The valid values that were tried, from the lowest.
    tried: Vec<Probe>,
    /// The values at which the fight is not valid.
    invalid: Vec<f64>,
    /// Whether the target is 0, which can only be reached from above.
    is_target_zero: bool,
    /// Whether the figure is above the target at the tried value nearest to the present one.
    starts_above: bool,
}

pub(super) fn solve(checked: &CheckedRequest, pass: &mut Pass, target: f64) -> Solution {
    if checked.is_exact {
        pass.margin = pass.margin.min(EXACT_MARGIN);
    }
    let (span, tolerance) = (checked.spans[0], pass.tolerance(target));
    // A share never crosses 0% or 100%, nor a count 0, so aim half a tolerance inside those ends.
    let aim = if pass.figure.is_share() {
        target.clamp(tolerance / 2.0, 1.0 - tolerance / 2.0)
    } else {
        target.max(tolerance / 2.0)
    };
    let mut search = Search {
        is_target_zero: target == 0.0,
        pass,
        span,
        target: aim,
        tolerance,
        tried: Vec::new(),
        invalid: Vec::new(),
        starts_above: false,
    };
    let (outcome, at, between) = search
        .run(checked.is_exact)
        .unwrap_or_else(|Pending| (Outcome::Searching, search.nearest(&search.tried), None));
    let ends = search.tried.first().zip(search.tried.last());
    let searched = ends.map_or([span.from, span.to], |(first, last)| [first.value, last.value]);
    Solution {
        path: checked.parameters[0].path.clone(),
        target,
        outcome,
        value: at.map(|at| at.value),
        at,
        between,
        searched,
    }
}

type Found = (Outcome, Option<Probe>, Option<[Probe; 2]>);

impl Search<'_, '_> {
    fn run(&mut self, is_exact: bool) -> Result<Found, Pending> {
        self.pass.progress = [0.0, 0.1];
        let (outcome, at, between) = match self.scan(is_exact)? {
            Some(crossing) => self.close_in(crossing, is_exact)?,
            None => {
                let nearest = self.nearest(&self.tried);
                (
                    if nearest.is_some_and(|it| self.is_hit(&it)) {
                        Outcome::Found
                    } else {
                        Outcome::OutOfReach
                    },
                    nearest,
                    None,
                )
            }
        };
        self.pass.progress = [0.75, 0.95];
        let [at, low, high] = [at, between.map(|it| it[0]), between.map(|it| it[1])]
            .map(|probe| probe.map(|probe| self.on_fresh_streams(probe)));
        Ok((outcome, at.transpose()?, low.transpose()?.zip(high.transpose()?).map(Into::into)))
    }

    fn miss(&self, estimate: &Estimate) -> f64 {
        estimate.value - self.target
    }

    /// A figure exactly on the target counts as having crossed it. If many values hit the target exactly, the search
    /// then finds the one nearest to the present value.
    fn is_below(&self, probe: &Probe) -> bool {
        let miss = self.miss(&probe.estimate);
        miss < 0.0 || miss == 0.0 && self.starts_above
    }

    fn is_hit(&self, probe: &Probe) -> bool {
        self.miss(&probe.estimate).abs() <= self.tolerance
    }

    /// The probe nearest to the target, and on a tie the one nearest to the present value.
    fn nearest(&self, probes: &[Probe]) -> Option<Probe> {
        let key = |probe: &Probe| {
            (
                (self.miss(&probe.estimate).abs() / (self.tolerance / 100.0)).round(),
                (probe.value - self.span.now).abs(),
            )
        };
        probes.iter().copied().min_by(|one, other| {
            key(one).0.total_cmp(&key(other).0).then(key(one).1.total_cmp(&key(other).1))
        })
    }

    /// Measures `value` until its figure is precise or clearly on one side of the target. `None` if the fight is not
    /// valid there.
    fn try_value(&mut self, value: f64) -> Result<Option<Probe>, Pending> {
        let target = self.target;
        match self.pass.read_until(Point::at(&[value]), &|found| {
            (found.value - target).abs() > CAUTION * found.margin()
        }) {
            Reading::Pending(_) => Err(Pending),
            Reading::Invalid(_) => {
                self.invalid.push(value);
                Ok(None)
            }
            Reading::Found(estimate) => {
                if let Err(at) = self.tried.binary_search_by(|tried| tried.value.total_cmp(&value))
                {
                    self.tried.insert(at, Probe { value, estimate });
                }
                Ok(Some(Probe { value, estimate }))
            }
        }
    }

    fn on_fresh_streams(&mut self, probe: Probe) -> Result<Probe, Pending> {
        match self.pass.read_precisely(Point::at(&[probe.value]).on_fresh_streams()) {
            Reading::Found(estimate) => Ok(Probe { estimate, ..probe }),
            _ => Err(Pending),
        }
    }

    /// Finds the crossing nearest to the present value, trying wider ranges and then a finer grid until there is one.
    fn scan(&mut self, is_exact: bool) -> Result<Option<[Probe; 2]>, Pending> {
        let span = self.span;
        let wider = |factors: &[f64]| {
            let below = factors.iter().map(|factor| {
                if span.from > 0.0 { span.from / factor } else { span.from * factor }
            });
            let above = factors
                .iter()
                .map(|factor| if span.to > 0.0 { span.to * factor } else { span.to / factor });
            let below = below.chain([span.from.min(0.0)]).filter(|_| !span.is_given[0]);
            below
                .chain(above.filter(|_| !span.is_given[1] && span.to != 1.0))
                .map(|value| snapped(value, span.step))
                .collect()
        };
        let now =
            Some(snapped(span.now, span.step)).filter(|now| (span.from..=span.to).contains(now));
        let (coarse, fine) = if is_exact { (33, 257) } else { (7, 25) };
        let first = span.spread(coarse, span.step).into_iter().chain(now).collect();
        for values in [
            first,
            wider(&[1.4, 2.0, 4.0, 10.0]),
            wider(&[30.0, 100.0, 1000.0]),
            span.spread(fine, span.step),
        ] {
            // Request every value before returning `Pending`, so that they are measured in one stage.
            let probes: Vec<_> =
                Vec::into_iter(values).map(|value| self.try_value(value)).collect();
            probes.into_iter().try_for_each(|probe| probe.map(drop))?;
            let from_now = |probe: &&Probe| (probe.value - span.now).abs();
            let present =
                self.tried.iter().min_by(|one, other| from_now(one).total_cmp(&from_now(other)));
            self.starts_above = present.is_some_and(|probe| self.miss(&probe.estimate) > 0.0);
            if let Some(crossing) = self.nearest_crossing() {
                return Ok(Some(crossing));
            }
        }
        self.scan_edges()
    }

    fn nearest_crossing(&self) -> Option<[Probe; 2]> {
        let now = self.span.now;
        let crosses = |pair: &[Probe; 2]| self.is_below(&pair[0]) != self.is_below(&pair[1]);
        let distance = |pair: &[Probe; 2]| (now - now.clamp(pair[0].value, pair[1].value)).abs();
        let crossings = self.tried.array_windows().copied().filter(crosses);
        crossings.min_by(|one, other| distance(one).total_cmp(&distance(other)))
    }

    /// The crossing may lie between the outermost valid value and the invalid one beyond it.
    fn scan_edges(&mut self) -> Result<Option<[Probe; 2]>, Pending> {
        for (end, outwards) in
            [(self.tried.first().copied(), -1.0), (self.tried.last().copied(), 1.0)]
        {
            let Some(Probe { value: mut valid, .. }) = end else { continue };
            let gaps = self.invalid.iter().map(|value| (value - valid) * outwards);
            let Some(gap) = gaps.filter(|&gap| gap > 0.0).reduce(f64::min) else { continue };
            let mut invalid = valid + gap * outwards;
            loop {
                let middle = snapped(valid.midpoint(invalid), self.span.step);
                if (middle - valid) * (invalid - middle) <= 0.0 {
                    break;
                }
                *(if self.try_value(middle)?.is_some() { &mut valid } else { &mut invalid }) =
                    middle;
                if let Some(crossing) = self.nearest_crossing() {
                    return Ok(Some(crossing));
                }
            }
        }
        Ok(None)
    }

    fn close_in(&mut self, crossing: [Probe; 2], is_exact: bool) -> Result<Found, Pending> {
        let whole = self.narrow(crossing, self.span.step)?;
        let on_target = whole.into_iter().find(|probe| self.miss(&probe.estimate) == 0.0);
        let reaching = on_target
            .or(whole.into_iter().find(|probe| self.is_below(probe) == self.is_target_zero));
        // For a count such as a level, a value that falls just short of the target is not accepted.
        if self.span.is_counted {
            return Ok(match reaching.filter(|probe| self.is_hit(probe)) {
                Some(hit) => (Outcome::Found, Some(hit), None),
                None => (Outcome::Jump, reaching, Some(whole)),
            });
        }
        let hit_among = |search: &Self, pair: [Probe; 2]| {
            search.nearest(&pair).filter(|nearest| search.is_hit(nearest))
        };
        if let Some(hit) = hit_among(self, whole) {
            return Ok((Outcome::Found, Some(hit), None));
        }
        // Finer steps tell a steep slope from a jump. Exact odds are cheap enough for several more digits.
        let first = self.span.finer.unwrap_or(self.span.step / 10.0);
        let steps = if is_exact && self.span.is_smooth {
            5
        } else {
            usize::from(self.span.finer.is_some())
        };
        let mut pair = whole;
        for step in std::iter::successors(Some(first), |step| Some(step / 10.0)).take(steps) {
            pair = self.narrow(pair, step)?;
            if let Some(hit) = hit_among(self, pair) {
                return Ok((Outcome::Found, Some(hit), self.span.finer.map(|_| whole)));
            }
        }
        Ok((Outcome::Jump, reaching, Some(whole)))
    }

    /// Narrows a crossing until its ends are one step apart, or a simulated end is as near the target as its margin
    /// allows.
    fn narrow(
        &mut self,
        [mut low, mut high]: [Probe; 2],
        step: f64,
    ) -> Result<[Probe; 2], Pending> {
        for round in 0_u32.. {
            let is_near = |probe: &Probe| {
                !probe.estimate.is_exact()
                    && self.pass.is_precise(&probe.estimate)
                    && self.miss(&probe.estimate).abs() <= self.tolerance / 3.0
            };
            // Several counts in a row may all be near the target, and the first of them is wanted.
            let is_near_enough = !self.span.is_counted && (is_near(&low) || is_near(&high));
            if is_near_enough || high.value - low.value < 1.5 * step {
                break;
            }
            self.pass.progress =
                [round, round + 1].map(|round| 0.75 - 0.65 / (1.0 + f64::from(round) / 4.0));
            // Interpolation finds a smooth crossing in few measurements. Every third round bisects, so that a jump
            // cannot stall the search.
            let along = if round % 3 == 2 {
                0.5
            } else {
                self.miss(&low.estimate) / (low.estimate.value - high.estimate.value)
            };
            let value = snapped(
                (low.value + along * (high.value - low.value))
                    .min(high.value - step)
                    .max(low.value + step),
                step,
            );
            let Some(probe) =
                self.try_value(value)?.filter(|_| low.value < value && value < high.value)
            else {
                break;
            };
            *(if self.is_below(&probe) == self.is_below(&low) { &mut low } else { &mut high }) =
                probe;
        }
        Ok([low, high])
    }
}
