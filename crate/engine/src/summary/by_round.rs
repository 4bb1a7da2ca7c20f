//! The charts of how battles go, round by round.

use oddsmith_base::number::{Bounds, exact_percent, grouped, simulated_percent};
use oddsmith_base::stats::Share;
use oddsmith_base::{Method, Side};

use super::{Axis, Chart, Ink, Label, Layer, Point};

pub(crate) const OVER_TIME: &str = "Win probability over time";
const MOST_POINTS: u32 = 120;
const MOST_BARS: u32 = 40;
/// The share of decided battles that may lie beyond either end of a chart.
const OFF_CHART: f64 = 0.001;
const INKS: [Ink; 2] = [Ink::Side(Side::A), Ink::Side(Side::B)];

/// Who has won by each round.
pub(crate) struct ByRound<'a> {
    pub won_by_round: [&'a [f64]; 2],
    /// `None` when exact.
    pub battles: Option<u64>,
    pub names: [String; 2],
    pub favourite: Side,
    pub round_limit: u32,
    /// Whether a draw can come before the round limit.
    pub has_knockouts: bool,
    /// Whether a side can flee.
    pub has_flights: bool,
    /// For a round, the bounds of the chances that A has won by then, that B has, and that neither has.
    pub bounds_by: &'a dyn Fn(u32) -> [Bounds; 3],
}

impl ByRound<'_> {
    fn method(&self) -> Method {
        if self.battles.is_some() { Method::Simulated } else { Method::Exact }
    }

    fn won_by(&self, round: u32) -> [f64; 2] {
        self.won_by_round
            .map(|won| won[..won.len().min(round as usize)].last().copied().unwrap_or(0.0))
    }

    /// The first round by which this share of the decided battles are over.
    fn round_of(&self, share: f64) -> u32 {
        let enough = share * self.won_by(u32::MAX).iter().sum::<f64>();
        let (mut before, mut by) = (0, self.won_by_round[0].len() as u32);
        while by - before > 1 {
            let middle = before.midpoint(by);
            *(if self.won_by(middle).iter().sum::<f64>() >= enough {
                &mut by
            } else {
                &mut before
            }) = middle;
        }
        by
    }

    fn figure(&self, chance: f64, bounds: Bounds) -> String {
        match self.battles {
            Some(total) => {
                in_words(Share { count: (chance * total as f64).round() as u64, total }, bounds)
            }
            None => exact_percent(chance, bounds),
        }
    }
}

pub(crate) fn in_words(share: Share, bounds: Bounds) -> String {
    let (share, margin) = simulated_percent(share, bounds);
    format!("{share} {margin}").trim_end().to_owned()
}

impl ByRound<'_> {
    fn series(&self, side: Side, words: &str) -> Label {
        Label::new(format!("{} {words}", side.of(&self.names)), Ink::Side(side))
    }

    pub fn by_round(&self) -> Chart {
        let last = (self.round_of(1.0 - OFF_CHART) + 1).max(4).min(self.round_limit);
        let step = last.div_ceil(MOST_POINTS) as usize;
        let rounds: Vec<u32> = (0..last).step_by(step).chain([last]).collect();
        let won: Vec<[f64; 2]> = rounds.iter().map(|&round| self.won_by(round)).collect();
        let curves: [Vec<f64>; 3] = [
            won.iter().map(|[a, b]| (1.0 - a - b).max(0.0)).collect(),
            won.iter().map(|won| won[0]).collect(),
            won.iter().map(|won| won[1]).collect(),
        ];
        let mut layers = Vec::new();
        // The underdog is shaded from 0 and the favourite from there up, so that no two colours mix.
        let under = self.favourite.foe();
        let mut shade = |side, span: &dyn Fn(&[f64; 2]) -> (f64, f64)| {
            layers
                .push(Layer::Band { ink: Ink::Side(side), spans: won.iter().map(span).collect() });
        };
        shade(under, &|won| (0.0, *under.of(won)));
        shade(under.foe(), &|won| (won[0].min(won[1]), *under.foe().of(won)));
        let inks = [Ink::Neutral, INKS[0], INKS[1]];
        layers
            .extend(inks.into_iter().zip(curves).map(|(ink, values)| Layer::Line { ink, values }));
        let point = |(&round, &[a, b]): (&u32, &[f64; 2])| {
            let bounds = (self.bounds_by)(round);
            let shares = [(a, bounds[0]), ((1.0 - a - b).max(0.0), bounds[2]), (b, bounds[1])];
            let figures = shares.map(|(chance, bounds)| self.figure(chance, bounds)).to_vec();
            Point { x: round.into(), label: grouped(round.into()), figures }
        };
        Chart {
            title: OVER_TIME.into(),
            caption: "Who has won by the end of each round.".into(),
            method: self.method(),
            x: Axis::linear("Round", 0.0, last.into()),
            y: Axis::linear("Share of battles", 0.0, 1.0),
            layers,
            series: vec![
                self.series(Side::A, "has won"),
                Label::new(
                    match (self.has_flights, self.has_knockouts) {
                        (true, true) => "Still fighting, fled or drawn",
                        (true, false) => "Still fighting, or fled",
                        (false, true) => "Still fighting, or drawn",
                        (false, false) => "Still fighting",
                    },
                    Ink::Neutral,
                ),
                self.series(Side::B, "has won"),
            ],
            points: rounds.iter().zip(&won).map(point).collect(),
        }
    }

    pub fn lengths(&self) -> Chart {
        let limit = self.round_limit;
        let last = self.round_of(1.0 - OFF_CHART).max(4).min(limit);
        let first = if last <= MOST_BARS { 1 } else { self.round_of(OFF_CHART) };
        let width = (last - first + 1).div_ceil(MOST_BARS);
        let (mut points, mut spans) = (Vec::new(), [Vec::new(), Vec::new()]);
        for from in (first..=last).step_by(width as usize) {
            let to = (from + width - 1).min(limit);
            let (before, after) = (self.won_by(from - 1), self.won_by(to));
            let [a, b] = [after[0] - before[0], after[1] - before[1]];
            spans[0].push((0.0, a));
            spans[1].push((a, a + b));
            let (earlier, later) = ((self.bounds_by)(from - 1), (self.bounds_by)(to));
            let figure = |side: usize, chance| {
                let bounds = match (earlier[2], later[side]) {
                    (Bounds::Impossible, _) | (_, Bounds::Impossible) => Bounds::Impossible,
                    (Bounds::Certain, Bounds::Certain) => Bounds::Certain,
                    _ => Bounds::Uncertain,
                };
                self.figure(chance, bounds)
            };
            let [from, to] = [from, to].map(f64::from);
            let label = if from == to {
                grouped(from)
            } else {
                format!("{}–{}", grouped(from), grouped(to))
            };
            let x = from + f64::from(width - 1) / 2.0;
            points.push(Point { x, label, figures: vec![figure(0, a), figure(1, b)] });
        }
        let tallest = spans[1].iter().fold(0.0, |tallest: f64, span| tallest.max(span.1));
        let undecided = 1.0 - self.won_by(limit).iter().sum::<f64>();
        let caption = match undecided > OFF_CHART {
            true if self.has_flights => {
                "The round in which a battle is won. Draws, and battles that a side flees from, are left out."
            }
            true if self.has_knockouts => "The round in which a battle is won. Draws are left out.",
            _ if tallest < 1e-9 => "There are no wins to chart: battles last to the round limit.",
            true => {
                "The round in which a battle is won. Draws all last to the round limit, and are left out."
            }
            false => "The round in which a battle is won, and by whom.",
        };
        let start = f64::from(first) - 0.5;
        let bars = INKS.into_iter().zip(spans).map(|(ink, spans)| Layer::Bars {
            shift: 0.0,
            ink,
            spans,
            width: width.into(),
        });
        Chart {
            title: "How long battles last".into(),
            caption: caption.into(),
            method: self.method(),
            x: Axis::linear("Rounds", start, start + f64::from(width) * points.len() as f64),
            y: Axis::linear(
                "Share of battles",
                0.0,
                if tallest > 1e-9 { (tallest * 1.1).min(1.0) } else { 1.0 },
            ),
            layers: bars.collect(),
            series: Side::BOTH.map(|side| self.series(side, "wins")).to_vec(),
            points,
        }
    }
}
