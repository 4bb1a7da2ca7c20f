//! The next points at which a duel's stats save a hit, cost the foe one, or win the first attack or a follow-up.

use std::collections::BTreeSet;

use oddsmith_base::Side;
use oddsmith_base::number::{counted, grouped, paper};
use oddsmith_duel::formulas::{GameOrder, Rule};
use oddsmith_duel::matchup::Matchup;

use crate::balance::Breakpoint;
use crate::duel::game::{GameFile, HP, Stat, file_of};
use crate::duel::{Request, stat_place};

/// The fewest steps up from the number at `path` that make `holds` true, and the matchup with that increase.
/// `holds` must stay true for larger increases.
fn fewest_more(
    duel: &Request,
    path: &str,
    [now, step]: [f64; 2],
    holds: &dyn Fn(&Matchup) -> bool,
) -> Option<(f64, Matchup)> {
    let with = |more: f64| {
        let mut changed = duel.clone();
        changed.set(path, paper::add(now, paper::multiply(more, step))).ok()?;
        changed.checked().ok().map(|(_, matchup)| matchup)
    };
    // A game's formulas take longer to work out as their numbers grow, so the search stays near.
    let furthest =
        if duel.own_game().is_some() { 2.0 * (now.abs() / step).max(16.0) } else { 1e12 };
    let mut enough = std::iter::successors(Some(1.0), |more| Some(2.0 * more))
        .take_while(|&more| more <= furthest)
        .find(|&more| with(more).is_some_and(|it| holds(&it)))?;
    let mut too_few = (enough / 2.0_f64).floor();
    while enough - too_few > 1.0 {
        let middle = f64::midpoint(enough, too_few).floor();
        *(if with(middle).is_some_and(|it| holds(&it)) { &mut enough } else { &mut too_few }) =
            middle;
    }
    Some((paper::multiply(enough, step), with(enough)?))
}

pub(super) fn breakpoints(duel: &Request, names: &[String; 2]) -> Vec<Breakpoint> {
    let (Ok((duel, now)), mut found) = (duel.checked(), Vec::new()) else { return Vec::new() };
    let file =
        duel.own_game().map_or_else(|| GameFile::classic(&duel.rules), |it| file_of(it).clone());
    let read_by = |rule, of_foe| -> Vec<&Stat> {
        let read = file.stats_read_by(rule);
        duel.stat_list().iter().filter(|stat| read.contains(&(stat.id.clone(), of_foe))).collect()
    };
    for side in Side::BOTH {
        let (name, foe) = (side.of(names), side.foe().of(names));
        let mut add = |stats: &[&Stat],
                       holds: &dyn Fn(&Matchup) -> bool,
                       then: &dyn Fn(&Matchup) -> String| {
            found.extend(stats.iter().filter_map(|stat| {
                let (path, value) =
                    (stat_place(side, &stat.id), duel.fighter(side).stat(&stat.id)?);
                // A game's small stat, such as 1.5, is most likely a multiplier.
                let is_a_multiplier = duel.own_game().is_some()
                    && !stat.is_whole
                    && stat.id != HP
                    && stat
                        .defaults
                        .iter()
                        .flatten()
                        .any(|it| it.number().is_some_and(|it| 0.0 < it && it <= 2.0));
                let (more, changed) = fewest_more(
                    &duel,
                    &path,
                    [value, if is_a_multiplier { 0.01 } else { 1.0 }],
                    holds,
                )?;
                let text = format!(
                    "{name}: {} more {}, and {}.",
                    grouped(more),
                    stat.word(),
                    then(&changed)
                );
                Some(Breakpoint { path, value: paper::add(value, more), text })
            }));
        };
        let fewest = |of: &Matchup, side| {
            Some(of.strike(side)).filter(|it| it.damage.is_ok()).map(|it| it.fewest_hits())
        };
        let most = |of: &Matchup| of.strike(side).most_hits();
        let offence = read_by(Rule::Damage, false);
        if most(&now).is_finite() {
            add(&offence, &|it| most(it) < most(&now), &|it| {
                format!(
                    "{} always kill{}",
                    counted(most(it), "hit"),
                    if most(it) == 1.0 { "s" } else { "" }
                )
            });
        }
        if fewest(&now, side) == Some(most(&now)) {
            add(&offence, &|it| fewest(it, side).is_some_and(|hits| hits < most(&now)), &|it| {
                format!("{} can kill", counted(it.strike(side).fewest_hits(), "hit"))
            });
        }
        if let Some(survived) = fewest(&now, side.foe()) {
            let mut defence = read_by(Rule::Damage, true);
            defence.retain(|stat| stat.id != HP);
            defence.extend(duel.stat_list().iter().filter(|stat| stat.id == HP));
            add(&defence, &|it| fewest(it, side.foe()) > Some(survived), &|it| match it
                .strike(side.foe())
                .fewest_hits()
            {
                f64::INFINITY => format!("{foe} cannot harm it"),
                hits => format!("it always survives {} from {foe}", counted(hits - 1.0, "hit")),
            });
        }
        let leads = |it: &Matchup| {
            it.order.a_leads.is_ok_and(|a_leads| side.pick(a_leads.no, a_leads.yes) == 0.0)
        };
        if file.opening.order != GameOrder::Rolled && !leads(&now) {
            add(&read_by(Rule::Initiative, false), &leads, &|_| "it attacks first".into());
        }
        let follow_ups = |of: &Matchup, side: Side| *side.of(&of.order.follow_ups);
        add(
            &read_by(Rule::FollowUps, false),
            &|it| follow_ups(it, side) > follow_ups(&now, side),
            &|_| "it gains a follow-up".into(),
        );
        add(
            &read_by(Rule::FollowUps, true),
            &|it| follow_ups(it, side.foe()) < follow_ups(&now, side.foe()),
            &|_| format!("{foe} loses a follow-up"),
        );
    }
    // Two thresholds of one stat can fall on the same value.
    let mut seen = BTreeSet::new();
    found.retain(|it| seen.insert((it.path.clone(), it.value.to_bits())));
    found
}
