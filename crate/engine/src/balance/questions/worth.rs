//! What 10% more and less of each stat do.

use super::breakpoints::breakpoints;
use crate::balance::errand::Point;
use crate::balance::lab::{Pass, Reading};
use crate::balance::setting::{Setting, snapped};
use crate::balance::{Fight, Shift, Worth, Worths};
use crate::gist::Knob;

pub(super) fn worth(setting: &Setting, pass: &mut Pass) -> Worths {
    let now = pass.read_precisely(Point::BASE).so_far();
    let of_stat = |(at, knob): (usize, &Knob)| {
        let [less, more] = [-1.0, 1.0].map(|way| {
            let tenth =
                snapped(knob.value + way * knob.value.abs() / 10.0, knob.value.abs() * 1e-9);
            let whole = knob.value + way * (knob.value.abs() / 10.0).round().max(1.0);
            let mut shift =
                |value| (value, pass.compare_precisely(Point::BASE, Point::turning(at, value)));
            let (value, reading) = match shift(tenth) {
                (_, Reading::Invalid(_)) if tenth.fract() != 0.0 && knob.value.fract() == 0.0 => {
                    shift(whole)
                }
                shifted => shifted,
            };
            reading.so_far().map(|change| Shift { value, change })
        });
        Worth { path: knob.path.clone(), name: knob.label.clone(), value: knob.value, less, more }
    };
    let mut stats: Vec<Worth> = setting.knobs.iter().enumerate().map(of_stat).collect();
    let weight = |worth: &Worth| {
        [worth.less, worth.more].iter().flatten().map(|shift| shift.change.value.abs()).sum::<f64>()
    };
    stats.sort_by(|one, other| weight(other).total_cmp(&weight(one)));
    super::note_doubling(pass);
    let breakpoints = match &setting.request.fight {
        Fight::Duel(duel) => breakpoints(duel, &setting.outline.sides),
        Fight::Scenario(_) => Vec::new(),
    };
    Worths { now, stats, breakpoints }
}
