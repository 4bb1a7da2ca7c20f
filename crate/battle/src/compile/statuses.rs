//! Statuses, compiled for each fighter that can give them.

use super::code::Table;
use super::layout::Layout;
use crate::scenario::*;

/// Each `u64` has a bit for each status.
pub struct StatusRules {
    /// For each status, and then for each giver.
    pub formulas: Vec<Vec<StatusFormulas>>,
    /// For each [`Moment`], the statuses that tick then, and those that may end then.
    pub tick_at: [u64; Moment::ALL.len()],
    pub end_at: [u64; Moment::ALL.len()],
    /// For each status, those that end with it.
    pub dependents: Vec<u64>,
    pub end_on_hit: u64,
    pub may_cost_turns: u64,
    pub always_cost_turns: u64,
    pub take_control: u64,
    pub linger: u64,
    pub change_stats: u64,
    pub have_pools: u64,
    pub end_by_saves: u64,
    pub end_with_others: u64,
    pub hurt_or_heal: u64,
}

/// Each is compiled against the status's bearers.
#[derive(Default)]
pub struct StatusFormulas {
    pub duration: Option<Table>,
    pub damage: Option<Table>,
    pub heal: Option<Table>,
    pub pool: Option<Table>,
    pub ends: Vec<StatusEnd<Table>>,
}

impl StatusFormulas {
    fn new(layout: &Layout, status: &Status, giver: usize, bearers: u64) -> StatusFormulas {
        let table = |formula| layout.table(formula, giver, bearers);
        let end = |end: &StatusEnd<FormulaId>| StatusEnd {
            at: end.at,
            when: end.when.map(table),
            chance: end.chance.map(table),
            save: end.save.as_ref().map(|save| layout.d20(save, giver, bearers)),
        };
        StatusFormulas {
            duration: status.duration.map(table),
            damage: status.damage.map(table),
            heal: status.heal.map(table),
            pool: status.traits.pool_amount().map(table),
            ends: status.ends.iter().map(end).collect(),
        }
    }
}

impl StatusRules {
    pub(super) fn new(layout: &Layout) -> StatusRules {
        let scenario = &*layout.scenario;
        let formulas = |(at, status): (usize, &Status)| {
            let bearers =
                scenario.fighters_where(&|it| scenario.fighters[it].may_bear >> at & 1 == 1);
            let of_giver = |(giver, fighter): (usize, &Fighter)| match fighter.may_give >> at & 1 {
                1 => StatusFormulas::new(layout, status, giver, bearers),
                _ => StatusFormulas::default(),
            };
            scenario.fighters.iter().enumerate().map(of_giver).collect()
        };
        let in_play = scenario.fighters.iter().fold(0, |all, fighter| all | fighter.may_bear);
        let those = |holds: &dyn Fn(&Status) -> bool| in_play & scenario.statuses_where(holds);
        StatusRules {
            formulas: scenario.statuses.iter().enumerate().map(formulas).collect(),
            tick_at: Moment::ALL.map(|moment| those(&|status| status.ticks_at == moment)),
            end_at: Moment::ALL
                .map(|moment| those(&|status| status.ends.iter().any(|end| end.at == moment))),
            dependents: (0..scenario.statuses.len())
                .map(|at| those(&|status| status.ends_with == Some(at)))
                .collect(),
            end_on_hit: those(&|status| status.ends_on_hit),
            may_cost_turns: those(&|status| status.lose_turn > 0.0),
            always_cost_turns: those(&|status| status.lose_turn >= 1.0),
            take_control: those(&Status::takes_control),
            linger: those(&|status| status.lingers),
            change_stats: those(&|status| !status.changes.is_empty() || !status.factors.is_empty()),
            end_by_saves: those(&Status::ends_by_a_save),
            end_with_others: those(&|status| status.ends_with.is_some()),
            have_pools: those(&|status| status.traits.pool_amount().is_some()),
            hurt_or_heal: those(&|status| status.damage.or(status.heal).is_some()),
        }
    }

    /// The statuses for which the moment matters.
    #[inline(always)]
    pub fn at(&self, moment: Moment) -> u64 {
        self.tick_at[moment as usize] | self.end_at[moment as usize]
    }
}
