//! The views of a duel's chart.

use oddsmith_base::number::{Bounds, exact_percent, grouped};
use oddsmith_base::stats::Share;
use oddsmith_base::{Method, Side};

use crate::duel::Report;
use crate::summary::{
    Axis, ByRound, Chart, Ink, Label, Layer, OVER_TIME, Point, Wording, in_words,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChartView {
    ByRound,
    ByBattles,
    Lengths,
    Damage,
    Hits,
}

impl ChartView {
    pub const ALL: [ChartView; 5] = [
        ChartView::ByRound,
        ChartView::ByBattles,
        ChartView::Lengths,
        ChartView::Damage,
        ChartView::Hits,
    ];

    pub fn label(self) -> &'static str {
        match self {
            ChartView::ByRound => "By round",
            ChartView::ByBattles => "By battles",
            ChartView::Lengths => "Battle length",
            ChartView::Damage => "Damage",
            ChartView::Hits => "Hits",
        }
    }
}

impl Wording<'_, Report> {
    /// Why a view has no chart, where a simulation would not give it one.
    pub fn why_no_chart(&self, view: ChartView) -> Option<&'static str> {
        let strikes = &self.matchup.strikes;
        match view {
            ChartView::ByRound | ChartView::ByBattles | ChartView::Lengths => None,
            _ if strikes.iter().any(|strike| strike.damage.is_err()) => {
                Some("This chart needs a damage that can be worked out exactly.")
            }
            _ if strikes.iter().all(|strike| strike.fewest_hits().is_infinite()) => {
                Some("Nobody deals any damage.")
            }
            _ => Some("It takes too many hits to chart."),
        }
    }

    /// `None` while the figures that the view needs are missing.
    pub fn chart(&self, view: ChartView) -> Option<Chart> {
        let (won_by_round, battles) = match (&self.exact, &self.simulated) {
            (Some(exact), _) => ([&exact.a.won_by_round[..], &exact.b.won_by_round], None),
            (None, Some(run)) => {
                ([&run.a.won_by_round[..], &run.b.won_by_round], Some(run.battles))
            }
            (None, None) => return None,
        };
        let rounds = ByRound {
            won_by_round,
            battles,
            names: Side::BOTH.map(|side| self.name(side)),
            favourite: self.favourite().unwrap_or(Side::A),
            round_limit: self.rules.round_limit,
            has_knockouts: false,
            has_flights: false,
            bounds_by: &|round| self.matchup.bounds_by(round),
        };
        match view {
            ChartView::ByRound => Some(rounds.by_round()),
            ChartView::ByBattles => self.by_battles(),
            ChartView::Lengths => Some(rounds.lengths()),
            ChartView::Damage => self.damage_chart(),
            ChartView::Hits => self.hits_chart(),
        }
    }

    fn by_battles(&self) -> Option<Chart> {
        let run = self.simulated.as_ref()?;
        let side = self.favourite().unwrap_or(Side::A);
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
        let mut series = vec![Label::new(format!("{} wins, simulated", self.name(side)), ink)];
        series.extend(exact.map(|_| Label::new("Exact", Ink::Text)));
        let point = |&share: &Share| {
            let mut figures = vec![in_words(share, bounds)];
            figures.extend(exact.map(|win| exact_percent(win, bounds)));
            Point { x: share.total as f64, label: grouped(share.total as f64), figures }
        };
        let first = (shares.first()?.total as f64).min(run.battles as f64 / 2.0);
        Some(Chart {
            title: OVER_TIME.into(),
            caption: match sure {
                true => "The rules settle this chance, so there is nothing to estimate.".into(),
                false => "The estimate and its 95% band close in as battles are counted.".into(),
            },
            method: Method::Simulated,
            x: Axis {
                label: "Battles simulated".into(),
                is_plain: false,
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
}
