//! What 10% more and less of each stat do.

use super::breakpoints::breakpoints;
use crate::balance::checked::CheckedRequest;
use crate::balance::measurements::{Pass, Reading};
use crate::balance::task::{Change, Point};
use crate::balance::{Fight, Shift, Worth, Worths};
use crate::parameter::{Parameter, StatStep};

/// Measures a stat 10% lower or higher. If the fight allows no such fraction, it uses the nearest whole step.
fn shift(pass: &mut Pass, at: usize, stat: &Parameter, way: i8) -> Option<(StatStep, Shift)> {
    let mut measure = |stat_step| {
        (stat_step, pass.compare_precisely(Point::BASE, Point::of(Change::Stat(at, stat_step))))
    };
    let step = i64::from(way) * (stat.value.abs() / 10.0).round().max(1.0) as i64;
    // A count of zero makes a different fight, which says nothing about having a little less.
    let leaves_some = (stat.value + step as f64) * stat.value > 0.0;
    let (stat_step, reading) = match measure(StatStep::Tenths(way)) {
        (_, Reading::Invalid(_)) if stat.value.abs() >= 1.0 && leaves_some => {
            measure(StatStep::Whole(step))
        }
        measured => measured,
    };
    Some((
        stat_step,
        Shift { value: stat_step.applied_to(stat.value, stat.value), change: reading.so_far()? },
    ))
}

pub(super) fn worth(checked: &CheckedRequest, pass: &mut Pass) -> Worths {
    let now = pass.read_precisely(Point::BASE).so_far();
    let of_stat = |(at, stat): (usize, &Parameter)| {
        let shifts = [-1, 1].map(|way| shift(pass, at, stat, way));
        let is_counted = shifts.iter().any(|shift| matches!(shift, Some((StatStep::Whole(_), _))));
        let [less, more] = shifts.map(|shift| shift.map(|(_, shift)| shift));
        Worth {
            path: stat.path.clone(),
            name: stat.label.clone(),
            value: stat.value,
            by_one: is_counted && stat.value.abs() < 10.0,
            less,
            more,
        }
    };
    let mut stats: Vec<Worth> = checked.parameters.iter().enumerate().map(of_stat).collect();
    let weight = |worth: &Worth| {
        [worth.less, worth.more].iter().flatten().map(|shift| shift.change.value.abs()).sum::<f64>()
    };
    stats.sort_by(|one, other| {
        one.by_one.cmp(&other.by_one).then(weight(other).total_cmp(&weight(one)))
    });
    super::set_doubling_progress(pass);
    let breakpoints = match &checked.request.fight {
        Fight::Duel(duel) => breakpoints(duel, &checked.outline.sides),
        Fight::Scenario(_) => Vec::new(),
    };
    Worths { now, stats, breakpoints }
}
