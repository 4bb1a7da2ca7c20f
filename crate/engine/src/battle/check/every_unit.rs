//! `[every_unit]`: the stats and rules that all units have, unless they set their own.

use oddsmith_battle::scenario::{Traits, Unit};

use super::Checker;
use super::units::Sheet;
use crate::battle::file::{Node, keys, same};

/// Appends the entries of `shared` whose key no entry of `own` has.
fn fill<T: Clone>(own: &mut Vec<T>, shared: &[T], key: fn(&T) -> usize) {
    let taken: std::collections::BTreeSet<usize> = own.iter().map(key).collect();
    own.extend(shared.iter().filter(|it| !taken.contains(&key(it))).cloned());
}

fn inherit_traits(own: &mut Traits, shared: &Traits) {
    own.modifiers.extend(shared.modifiers.iter().cloned());
    own.bars.extend(&shared.bars);
    own.bars.sort_unstable();
    (own.pool, own.forced) = (own.pool.or(shared.pool), own.forced.or(shared.forced));
}

pub(super) fn inherit((unit, sheet): (&mut Unit, &mut Sheet), (shared, common): &(Unit, Sheet)) {
    sheet.shared_stats = common.stats.clone();
    fill(&mut sheet.start, &common.start, |it| it.0);
    fill(&mut sheet.limits, &common.limits, |it| it.0);
    sheet.adjustments.include(&common.adjustments);
    sheet.dying = sheet.dying.or(common.dying);

    for (own, shared) in [
        (&mut unit.regen, &shared.regen),
        (&mut unit.resists, &shared.resists),
        (&mut unit.knows, &shared.knows),
        (&mut unit.fresh, &shared.fresh),
        (&mut unit.gains_when_hit, &shared.gains_when_hit),
    ] {
        fill(own, shared, |it| it.0);
    }
    fill(&mut unit.start_statuses, &shared.start_statuses, |&it| it);
    unit.triggers.extend(shared.triggers.iter().cloned());
    unit.actions_per_turn = unit.actions_per_turn.or(shared.actions_per_turn);
    unit.allowances = std::array::from_fn(|at| unit.allowances[at].or(shared.allowances[at]));
    unit.left_out.major.extend(shared.left_out.major.iter().cloned());
    unit.left_out.minor.extend(shared.left_out.minor.iter().cloned());
    inherit_traits(&mut unit.traits, &shared.traits);
}

impl Checker {
    pub(super) fn every_unit(&mut self, root: &Node) -> Option<(Unit, Sheet)> {
        let node = root.get("every_unit")?;
        let is_shared = |name: &str| keys::EVERY_UNIT.iter().any(|key| same(key.name, name));
        for key in keys::UNIT.iter().filter(|key| !is_shared(key.name)) {
            if let Some(entry) = node.get(key.name) {
                self.refuse(&entry.path, "This belongs to one unit. Put it under [units].");
            }
        }
        Some(self.unit(&node))
    }
}
