//! The three views of a duel's chart.

use crate::duel::Report;
use crate::number::{Bounds, exact_percent, grouped, simulated_percent};
use crate::stats::Share;
use crate::summary::{Axis, Chart, Ink, Label, Layer, Point};
use crate::{Method, Side};

const OVER_TIME: &str = "Win probability over time";
const MOST_POINTS: u32 = 120;
const MOST_BARS: u32 = 40;
/// The share of decided battles that may lie beyond either end of a chart.
const OFF_CHART: f64 = 0.001;
const INKS: [Ink; 2] = [Ink::Side(Side::A), Ink::Side(Side::B)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum ChartView {
    ByRound,
    ByBattles,
    Lengths,
}

#[doc(hidden)]
impl ChartView {
    pub const ALL: [ChartView; 3] = [ChartView::ByRound, ChartView::ByBattles, ChartView::Lengths];

    pub fn label(self) -> &'static str {
        match self {
            ChartView::ByRound => "By round",
            ChartView::ByBattles => "By battles",
            ChartView::Lengths => "Battle length",
        }
    }
}

/// Who has won by each round, from the exact odds where there are any.
struct Course<'a> {
    won_by_round: [&'a [f64]; 2],
    /// `None` when exact.
    battles: Option<u64>,
}

impl Course<'_> {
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

fn in_words(share: Share, bounds: Bounds) -> String {
    let (share, margin) = simulated_percent(share, bounds);
    format!("{share} {margin}").trim_end().to_owned()
}

impl Report {
    /// `None` while the figures that the view needs are missing.
    #[doc(hidden)]
    pub fn chart(&self, view: ChartView) -> Option<Chart> {
        match view {
            ChartView::ByRound => Some(self.by_round(&self.course()?)),
            ChartView::ByBattles => self.by_battles(),
            ChartView::Lengths => Some(self.lengths(&self.course()?)),
        }
    }

    fn course(&self) -> Option<Course<'_>> {
        Some(match (&self.exact, &self.simulated) {
            (Some(exact), _) => Course {
                won_by_round: [&exact.a.won_by_round, &exact.b.won_by_round],
                battles: None,
            },
            (None, Some(run)) => Course {
                won_by_round: [&run.a.won_by_round, &run.b.won_by_round],
                battles: Some(run.battles),
            },
            (None, None) => return None,
        })
    }

    fn favourite(&self) -> Side {
        self.verdict.as_ref().and_then(|verdict| verdict.winner).unwrap_or(Side::A)
    }

    fn series(&self, side: Side, words: &str) -> Label {
        Label::new(format!("{} {words}", self.name(side)), Ink::Side(side))
    }

    fn by_round(&self, course: &Course) -> Chart {
        let last = (course.round_of(1.0 - OFF_CHART) + 1).max(4).min(self.rules.round_limit);
        let step = last.div_ceil(MOST_POINTS) as usize;
        let rounds: Vec<u32> = (0..last).step_by(step).chain([last]).collect();
        let won: Vec<[f64; 2]> = rounds.iter().map(|&round| course.won_by(round)).collect();
        let curves: [Vec<f64>; 3] = [
            won.iter().map(|[a, b]| (1.0 - a - b).max(0.0)).collect(),
            won.iter().map(|won| won[0]).collect(),
            won.iter().map(|won| won[1]).collect(),
        ];
        let mut layers = Vec::new();
        // The underdog is shaded from 0 and the favourite from there up, so that no two colours mix.
        let under = self.favourite().foe();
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
            let bounds = self.matchup.bounds_by(round);
            let shares = [(a, bounds[0]), ((1.0 - a - b).max(0.0), bounds[2]), (b, bounds[1])];
            let figures = shares.map(|(chance, bounds)| course.figure(chance, bounds)).to_vec();
            Point { x: round.into(), label: grouped(round.into()), figures }
        };
        Chart {
            title: OVER_TIME,
            caption: "Who has won by the end of each round.".into(),
            method: course.method(),
            x: Axis::linear("Round", 0.0, last.into()),
            y: Axis::linear("Share of battles", 0.0, 1.0),
            layers,
            series: vec![
                self.series(Side::A, "has won"),
                Label::new("Still fighting", Ink::Neutral),
                self.series(Side::B, "has won"),
            ],
            points: rounds.iter().zip(&won).map(point).collect(),
        }
    }

    fn by_battles(&self) -> Option<Chart> {
        let run = self.simulated.as_ref()?;
        let side = self.favourite();
        let (ink, bounds) = (Ink::Side(side), self.matchup.bounds()[side as usize]);
        let exact = self.exact.as_ref().map(|exact| exact.side(side).win);
        let counts = run.trail.iter().chain([&run.count]);
        let shares: Vec<Share> = counts.map(|count| count.shares()[side as usize]).collect();
        let sure = bounds != Bounds::Uncertain;
        let span =
            |share: &Share| if sure { (share.value(), share.value()) } else { share.interval() };
        let spans: Vec<(f64, f64)> = shares.iter().map(span).collect();

        let centre = exact.unwrap_or(run.side(side).win);
        let (low, high) = spans
            .iter()
            .fold((centre, centre), |(low, high), span| (low.min(span.0), high.max(span.1)));
        let mut layers = vec![Layer::Band { ink, spans }];
        layers.extend(
            exact.map(|win| Layer::Line { ink: Ink::Text, values: vec![win; shares.len()] }),
        );
        layers
            .push(Layer::Line { ink, values: shares.iter().map(|share| share.value()).collect() });
        let mut series = vec![self.series(side, "wins, simulated")];
        series.extend(exact.map(|_| Label::new("Exact", Ink::Text)));
        let point = |&share: &Share| {
            let mut figures = vec![in_words(share, bounds)];
            figures.extend(exact.map(|win| exact_percent(win, bounds)));
            Point { x: share.total as f64, label: grouped(share.total as f64), figures }
        };
        let first = (shares.first()?.total as f64).min(run.battles as f64 / 2.0);
        Some(Chart {
            title: OVER_TIME,
            caption: match sure {
                true => "The rules settle this chance, so there is nothing to estimate.".into(),
                false => "The estimate and its 95% band close in as battles are counted.".into(),
            },
            method: Method::Simulated,
            x: Axis {
                label: "Battles simulated",
                low: first,
                high: run.battles as f64,
                logarithmic: true,
            },
            y: if sure {
                Axis::linear("Win chance", 0.0, 1.0)
            } else {
                Axis::linear("Win chance", low, high)
            },
            layers,
            series,
            points: shares.iter().map(point).collect(),
        })
    }

    fn lengths(&self, course: &Course) -> Chart {
        let limit = self.rules.round_limit;
        let last = course.round_of(1.0 - OFF_CHART).max(4).min(limit);
        let first = if last <= MOST_BARS { 1 } else { course.round_of(OFF_CHART) };
        let width = (last - first + 1).div_ceil(MOST_BARS);
        let (mut points, mut spans) = (Vec::new(), [Vec::new(), Vec::new()]);
        for from in (first..=last).step_by(width as usize) {
            let to = (from + width - 1).min(limit);
            let (before, after) = (course.won_by(from - 1), course.won_by(to));
            let [a, b] = [after[0] - before[0], after[1] - before[1]];
            spans[0].push((0.0, a));
            spans[1].push((a, a + b));
            let (earlier, later) = (self.matchup.bounds_by(from - 1), self.matchup.bounds_by(to));
            let figure = |side: usize, chance| {
                let bounds = match (earlier[2], later[side]) {
                    (Bounds::Impossible, _) | (_, Bounds::Impossible) => Bounds::Impossible,
                    (Bounds::Certain, Bounds::Certain) => Bounds::Certain,
                    _ => Bounds::Uncertain,
                };
                course.figure(chance, bounds)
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
        let draws = 1.0 - course.won_by(limit).iter().sum::<f64>();
        let caption = match draws > OFF_CHART {
            _ if tallest < 1e-9 => "There are no wins to chart: battles last to the round limit.",
            true => {
                "The round in which a battle is won. Draws all last to the round limit, and are left out."
            }
            false => "The round in which a battle is won, and by whom.",
        };
        let start = f64::from(first) - 0.5;
        let bars = INKS.into_iter().zip(spans).map(|(ink, spans)| Layer::Bars {
            ink,
            spans,
            width: width.into(),
        });
        Chart {
            title: "How long battles last",
            caption: caption.into(),
            method: course.method(),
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
