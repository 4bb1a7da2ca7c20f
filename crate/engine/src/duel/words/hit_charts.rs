//! The charts of a hit's damage, and of the hits that fell the foe.

use oddsmith_base::formula::{Distribution, Piece};
use oddsmith_base::number::paper::{divide, is_whole, multiply};
use oddsmith_base::number::{Bounds, exact_percent, grouped};
use oddsmith_base::{Method, Side};

use super::hits::range_in_words;
use crate::duel::Report;
use crate::summary::{Axis, Chart, Ink, Label, Layer, Point, Wording};

const MOST_BARS: f64 = 48.0;
/// A count of hits is left off the chart where its chance is this close to 0 or to 1.
const OFF_CHART: f64 = 1e-4;

/// The smallest of 1, 2, 5, 10, 20 and so on, in either direction, that is at least `least`.
fn round_width(least: f64) -> f64 {
    let power = libm::exp10(libm::log10(least).floor());
    [1.0, 2.0, 5.0]
        .map(|factor| multiply(factor, power))
        .into_iter()
        .find(|&it| it >= least)
        .unwrap_or(10.0 * power)
}

impl Wording<'_, Report> {
    /// The sides that can hit, with what `of` knows of each.
    fn for_each_side<T>(&self, of: impl Fn(Side) -> Option<T>) -> Option<Vec<(Side, T)>> {
        let sides = Side::BOTH.into_iter().filter(|&side| self.matchup.strike(side).can_hit());
        Some(sides.filter_map(|side| Some((side, of(side)?))).collect::<Vec<_>>())
            .filter(|it| !it.is_empty())
    }

    pub(super) fn damage_chart(&self) -> Option<Chart> {
        let sides = self.for_each_side(|side| self.matchup.strike(side).distribution())?;
        let all = || sides.iter().map(|side| side.1);
        let least = all().map(Distribution::least).fold(f64::INFINITY, f64::min);
        let most = all().map(Distribution::most).fold(0.0, f64::max);
        let are_whole =
            all().all(|it| it.is_discrete() && it.pieces().iter().all(|piece| is_whole(piece.low)));
        let narrowest = if are_whole { 1.0 } else { (most * 1e-3).max(1e-9) };
        let width = round_width(((most - least) / MOST_BARS).max(narrowest));
        let [first, last] = [least, most].map(|end| divide(end, width).floor());
        // An empty bar at each end keeps the others off the axes.
        let starts: Vec<f64> = (-1..=(last - first) as i32 + 1)
            .map(|at| multiply(first + f64::from(at), width))
            .collect();
        let share = |damage: &Distribution, start: f64| {
            let within =
                |piece: &Piece| piece.share_under(start + width) - piece.share_under(start);
            damage.pieces().iter().map(|piece| piece.chance * within(piece)).sum::<f64>()
        };
        let shares = sides
            .iter()
            .map(|(side, damage)| (*side, starts.iter().map(|&it| share(damage, it)).collect()));
        let shares: Vec<(Side, Vec<f64>)> = shares.collect();
        let reach = if are_whole { width - 1.0 } else { width };
        let point = |(at, &start): (usize, &f64)| {
            let figure = |(_, shares): &(Side, Vec<f64>)| {
                let elsewhere =
                    shares.iter().enumerate().any(|(other, &share)| other != at && share > 0.0);
                exact_percent(shares[at], Bounds::new(shares[at] > 0.0, elsewhere))
            };
            let label = range_in_words([start, start + reach], 6);
            Point { x: start + reach / 2.0, label, figures: shares.iter().map(figure).collect() }
        };
        let points = starts.iter().enumerate().map(point).collect();
        let chart = self.bars(points, &shares, width, ["Damage", "Share of hits"]);
        Some(Chart {
            title: "The damage of a hit".into(),
            caption: "How often a hit that lands deals each amount, critical hits included.".into(),
            x: Axis { is_plain: !are_whole, ..chart.x },
            ..chart
        })
    }

    pub(super) fn hits_chart(&self) -> Option<Chart> {
        let sides = self
            .for_each_side(|side| self.ko_by_hit(side).filter(|it| it.last() > Some(&OFF_CHART)))?;
        let reaching = |chances: &[f64], share| {
            chances.iter().position(|&it| it >= share).map_or(chances.len(), |at| at + 1)
        };
        let first = sides.iter().map(|side| reaching(&side.1, OFF_CHART)).min()?;
        let last = sides.iter().map(|side| reaching(&side.1, 1.0 - OFF_CHART)).max()?.max(3);
        let counts = if last <= 12 { 1 } else { first }..=last;
        // A list ends early only where it has all but reached 1.
        let at = |chances: &[f64], hits: usize| chances.get(hits - 1).copied().unwrap_or(1.0);
        let shares = sides
            .iter()
            .map(|(side, chances)| (*side, counts.clone().map(|hits| at(chances, hits)).collect()));
        let point = |hits: usize| {
            let figures = sides
                .iter()
                .map(|(side, chances)| self.ko_chance(*side, hits as f64, at(chances, hits)));
            Point { x: hits as f64, label: grouped(hits as f64), figures: figures.collect() }
        };
        let shares: Vec<(Side, Vec<f64>)> = shares.collect();
        Some(Chart {
            title: "Hits to fell the foe".into(),
            caption: "The chance that so many hits are enough. Misses are not counted.".into(),
            ..self.bars(counts.clone().map(point).collect(), &shares, 1.0, ["Hits", "Chance"])
        })
    }

    /// A chart without a title, whose sides' bars stand next to each other.
    fn bars(
        &self,
        points: Vec<Point>,
        shares: &[(Side, Vec<f64>)],
        width: f64,
        axes: [&str; 2],
    ) -> Chart {
        let tallest =
            shares.iter().flat_map(|side| &side.1).fold(0.0, |tallest: f64, &it| tallest.max(it));
        let each = width / shares.len() as f64;
        let layer = |(at, (side, shares)): (usize, &(Side, Vec<f64>))| Layer::Bars {
            ink: Ink::Side(*side),
            spans: shares.iter().map(|&share| (0.0, share)).collect(),
            width: each,
            shift: (at as f64 + 0.5) * each - width / 2.0,
        };
        let (low, bars) =
            (points.first().map_or(0.0, |point| point.x) - width / 2.0, points.len() as f64);
        Chart {
            title: String::new(),
            caption: String::new(),
            method: Method::Exact,
            x: Axis::linear(axes[0], low, low + bars * width),
            y: Axis::linear(axes[1], 0.0, (tallest * 1.1).min(1.0)),
            layers: shares.iter().enumerate().map(layer).collect(),
            series: shares.iter().map(|(side, _)| self.label(*side)).collect::<Vec<Label>>(),
            points,
        }
    }
}
