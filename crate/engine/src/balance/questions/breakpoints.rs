//! The next points at which a duel's stats save a hit, cost the foe one, or win the first attack.

use oddsmith_base::Side;
use oddsmith_base::number::{counted, grouped};
use oddsmith_duel::{Order, stats_of};

use crate::balance::Breakpoint;
use crate::duel::{Field, Request, Stat};

/// The smallest whole increase of a stat that makes `holds` true, and the duel with that increase. `holds` must stay
/// true for larger increases.
fn fewest_more(
    duel: &Request,
    side: Side,
    stat: Stat,
    holds: &dyn Fn(&Request) -> bool,
) -> Option<(f64, Request)> {
    let now = stats_of(duel.fighter(side))[stat as usize];
    let with = |more: f64| {
        let mut changed = duel.clone();
        changed.set(Field::Stat(side, stat), now + more).ok().map(|()| changed).filter(holds)
    };
    let mut enough = std::iter::successors(Some(1.0), |more| Some(2.0 * more))
        .take(40)
        .find(|&more| with(more).is_some())?;
    let mut too_few = (enough / 2.0_f64).floor();
    while enough - too_few > 1.0 {
        let middle = f64::midpoint(enough, too_few).floor();
        *(if with(middle).is_some() { &mut enough } else { &mut too_few }) = middle;
    }
    Some((enough, with(enough)?))
}

pub(super) fn breakpoints(duel: &Request, names: &[String; 2]) -> Vec<Breakpoint> {
    let mut found = Vec::new();
    for side in Side::BOTH {
        let (name, foe) = (side.of(names), side.foe().of(names));
        let mut add = |stat: Stat,
                       holds: &dyn Fn(&Request) -> bool,
                       then: &dyn Fn(&Request) -> String| {
            let field = Field::Stat(side, stat);
            let word = if stat == Stat::Hp { "HP" } else { field.key() };
            found.extend(fewest_more(duel, side, stat, holds).map(|(more, changed)| Breakpoint {
                path: field.place(),
                value: stats_of(changed.fighter(side))[stat as usize],
                text: format!("{name}: {} more {word}, and {}.", grouped(more), then(&changed)),
            }));
        };
        let hits = |count: f64, one: &str, many: &str| {
            format!("{} {}", counted(count, "hit"), if count == 1.0 { one } else { many })
        };
        let ([fewest, most], survived) = (duel.hits_needed(side), duel.hits_needed(side.foe())[0]);
        if most.is_finite() {
            add(Stat::Attack, &|it| it.hits_needed(side)[1] < most, &|it| {
                hits(it.hits_needed(side)[1], "always kills", "always kill")
            });
        }
        if fewest == most {
            add(Stat::Attack, &|it| it.hits_needed(side)[0] < fewest, &|it| {
                hits(it.hits_needed(side)[0], "can kill", "can kill")
            });
        }
        for stat in [Stat::Defense, Stat::Hp] {
            let survives = |it: &Request| {
                format!(
                    "it always survives {} from {foe}",
                    counted(it.hits_needed(side.foe())[0] - 1.0, "hit")
                )
            };
            add(stat, &|it| it.hits_needed(side.foe())[0] > survived, &survives);
        }
        let leads = |it: &Request| it.fighter(side).speed > it.fighter(side.foe()).speed;
        if duel.rules.order != Order::Rolled && !leads(duel) {
            add(Stat::Speed, &leads, &|_| "it attacks first".into());
        }
    }
    // Two thresholds of one stat can fall on the same value.
    found.dedup_by(|later, first| (&later.path, later.value) == (&first.path, first.value));
    found
}
