//! The views of a party battle's chart.

use oddsmith_base::Side;
use oddsmith_base::number::{Bounds, grouped};
use oddsmith_battle::scenario::HP;
use oddsmith_battle::tally::marked_round;

use super::tables::amount;
use crate::battle::{Report, Simulated};
use crate::summary::{Axis, ByRound, Chart, Ink, Label, Layer, Point, Wording};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChartView {
    ByRound,
    Lengths,
    /// Mean HP for the group at this index of `hp_groups`.
    Hp(usize),
}

/// More lines than this in one colour cannot be told apart.
const MOST_LINES_A_SIDE: usize = 4;

impl Wording<'_, Report> {
    /// `None` before the first battle.
    pub fn chart(&self, view: ChartView) -> Option<Chart> {
        let run = self.simulated.as_ref()?;
        let won_by_round = [&run.a.won_by_round[..], &run.b.won_by_round];
        let bounds_by = |round: u32| {
            let won = Side::BOTH.map(|side| {
                run.tally.ended(&|end| end.round <= round && end.ending.winner() == Some(side))
            });
            match round == 0 || run.is_certain {
                true => [won[0].count, won[1].count, run.battles - won[0].count - won[1].count]
                    .map(|count| Bounds::new(count > 0, count < run.battles)),
                false => [Bounds::Uncertain; 3],
            }
        };
        let course = ByRound {
            won_by_round,
            battles: (!run.is_certain).then_some(run.battles),
            names: [run.a.name.clone(), run.b.name.clone()],
            favourite: if run.a.win >= run.b.win { Side::A } else { Side::B },
            round_limit: self.scenario.rules.round_limit,
            has_knockouts: run.double_knockout > 0.0,
            has_flights: run.a.flees + run.b.flees > 0.0,
            bounds_by: &bounds_by,
        };
        Some(match view {
            ChartView::ByRound => course.by_round(),
            ChartView::Lengths => course.lengths(),
            ChartView::Hp(group) => {
                let groups = self.hp_groups();
                run.hp_by_round(&groups.get(group).or(groups.first())?.1)
            }
        })
    }

    /// Returns the groups of fighters that share an HP chart, each with its label.
    pub fn hp_groups(&self) -> Vec<(String, Vec<usize>)> {
        let fighters = &self.scenario.fighters;
        let sides = Side::BOTH.map(|side| {
            (0..fighters.len()).filter(|&at| fighters[at].side == side).collect::<Vec<_>>()
        });
        if sides.iter().all(|side| side.len() <= MOST_LINES_A_SIDE) {
            return vec![("Everyone".into(), sides.concat())];
        }
        let group = |members: &[usize]| {
            (super::listed(members.iter().map(|&at| &fighters[at].title.name)), members.to_vec())
        };
        sides.iter().flat_map(|side| side.chunks(MOST_LINES_A_SIDE)).map(group).collect()
    }
}

impl Simulated {
    fn hp_by_round(&self, shown: &[usize]) -> Chart {
        let (fighters, tally) = (&self.scenario.fighters, &self.tally);
        let last = tally.quantile(0.999);
        let marks = (0..).take_while(|&mark| mark == 0 || marked_round(mark - 1) < last).count();
        let rounds: Vec<u32> = [0].into_iter().chain((0..marks).map(marked_round)).collect();
        let (mut series, mut layers, mut means) = (Vec::new(), Vec::new(), Vec::new());
        for (place, &at) in shown.iter().enumerate() {
            let (fighter, own, mut ended) = (&fighters[at], &tally.units[at], 0.0);
            let mut hp = vec![if fighter.is_reserve { 0.0 } else { fighter.starts_with(HP) }];
            for mark in 0..marks {
                ended += own.hp_before.get(mark).unwrap_or(&0.0);
                hp.push((ended + own.hp_at.get(mark).unwrap_or(&0.0)) / self.battles as f64);
            }
            let ink = Ink::Tint(
                fighter.side,
                shown[..place]
                    .iter()
                    .filter(|&&other| fighters[other].side == fighter.side)
                    .count(),
            );
            series.push(Label::new(fighter.title.name.clone(), ink));
            layers.push(Layer::Line {
                ink,
                values: hp.iter().map(|hp| (hp / fighter.full(HP)).min(1.0)).collect(),
            });
            means.push(hp);
        }
        let point = |(at, &round): (usize, &u32)| Point {
            x: round.into(),
            label: grouped(round.into()),
            figures: means.iter().map(|hp| format!("{} HP", amount(hp[at]).text)).collect(),
        };
        Chart {
            title: "Mean HP by round".into(),
            caption: "At the end of each round. A battle that is over counts as it ended.".into(),
            method: self.method(),
            x: Axis::linear("Round", 0.0, marked_round(marks - 1).into()),
            y: Axis::linear("Share of full HP", 0.0, 1.0),
            layers,
            series,
            points: rounds.iter().enumerate().map(point).collect(),
        }
    }
}
