//! Modifiers, pools, bars and statuses that can never apply.

use oddsmith_battle::scenario::*;

use super::Survey;
use super::blows::Concern;
use super::bounds::Situation;
use crate::battle::file::Path;
use crate::battle::words::listed;

const BEARER: &str = "its bearer";

impl Survey<'_> {
    /// `path` is that of the table which holds the traits.
    pub(super) fn check_traits(&mut self, traits: &Traits, bearers: u64, path: &Path) {
        for modifier in traits.modifiers.iter().filter(|it| !it.is_guard) {
            self.never(&modifier.place, self.why_not_modified(modifier, bearers));
        }
        if let Some(Pool { types, .. }) = traits.pool {
            let filter = Filter { types, ..Filter::default() };
            self.never(
                &path.key("absorb"),
                self.why_no_blow(&Concern::of_pool(bearers, &filter), BEARER),
            );
        }
        let is_idle = !traits.bars.is_empty()
            && traits.bars.iter().all(|&action| self.users[action] & bearers == 0);
        self.never(
            &path.key("bars"),
            is_idle.then(|| format!("{BEARER} has none of these actions")),
        );
    }

    fn why_not_modified(&self, modifier: &Modifier, bearers: u64) -> Option<String> {
        let why = |&quantity: &Quantity| {
            let concern = Concern::of_modifier(quantity, bearers, &modifier.filter);
            self.why_no_blow(&concern, BEARER).or_else(|| {
                modifier.when.filter(|_| self.spend(self.blows.len()))?;
                let blows = self.blows.iter().filter(|blow| concern.covers(blow));
                let others = blows.fold(0, |all, blow| {
                    all | if concern.are_users { blow.targets } else { blow.users }
                });
                let has_damage = matches!(quantity, Quantity::DamageDealt | Quantity::DamageTaken);
                let hit = has_damage.then_some((concern, Cause::Hit));
                self.why_false(
                    modifier.when,
                    &Situation { hit, ..Situation::between(bearers, others) },
                )
            })
        };
        let is_off = modifier.when.is_some_and(|when| self.is_off(when));
        let mut reasons: Vec<String> = modifier.to.iter().map(why).collect::<Option<_>>()?;
        reasons.dedup();
        (!is_off && !reasons.is_empty()).then(|| listed(reasons))
    }

    pub(super) fn check_ends(&mut self, at: usize, path: &Path) {
        let (scenario, givers, bearers) = (self.scenario, self.givers(at), self.bearers(at));
        let (status, any) = (&scenario.statuses[at], Filter::default());
        for (end, when) in status.ends.iter().filter_map(|end| Some((end, end.when?))) {
            let hit =
                (end.at == Moment::Damage).then(|| (Concern::of_pool(bearers, &any), Cause::Hit));
            let why =
                self.why_false(end.when, &Situation { hit, ..Situation::between(givers, bearers) });
            self.never(&scenario.formulas[when].place, why);
        }
        let unheld = status.ends_with.filter(|&other| self.bearers(other) & givers == 0);
        let why = unheld.map(|other| {
            format!(
                "no unit that gives this status can have {}",
                scenario.statuses[other].title.name
            )
        });
        self.never(&path.key("ends_with"), why);
    }

    /// For a status that no fighter can get. A unit that is on neither side may be its giver, which is no mistake.
    pub(super) fn why_nobody_gets(&self, status: usize) -> Option<String> {
        let Scenario { units, actions, .. } = self.scenario;
        let is_given =
            actions.iter().any(|action| action.gives.iter().any(|gift| gift.status == status));
        // An action that nobody has gets a warning of its own, after the run.
        (!is_given && !units.iter().any(|unit| unit.start_statuses.contains(&status)))
            .then(|| "no action gives this status, and no unit starts with it".into())
    }
}
