//! The party alone, compiled: its rulebook, and the formulas of the journey's steps.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use oddsmith_base::formula::Expr;

use super::Transfer;
use crate::compile::{Cell, Code, Rulebook};
use crate::cost::CostMeter;
use crate::scenario::{JourneyStep, Rest, Scenario, each, slot_level};

/// The most kinds of supply whose spread is counted.
pub const MOST_SUPPLIES: usize = 32;

/// Something that the party has an amount of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Supply {
    /// HP or another resource, summed over the party.
    Stat(usize),
    Item(usize),
}

impl Supply {
    /// All that the party of a camp can carry into a fight, starting with HP.
    pub fn all(camp: &Scenario) -> Vec<Supply> {
        let party = camp.fighters_where(&|at| camp.fighters[at].travels());
        let gains_levels = camp.journey.iter().any(|step| step.levels > 0);
        let has = |&stat: &usize| {
            // A caster's table of slots lists the spell levels that it has not reached, as 0.
            let may_be_empty = gains_levels || slot_level(&camp.stats[stat].id).is_none();
            each(party).any(|unit| {
                camp.is_resource_of(unit, stat)
                    && (may_be_empty || camp.fighters[unit].full(stat) > 0.0)
            })
        };
        // A condition is not worked out, since the camps of all levels must have the same supplies.
        let may_start_anew = |stat: usize| {
            let mut fresh =
                each(party).flat_map(|unit| &camp.units[camp.fighters[unit].unit].fresh);
            fresh.any(|it| it.0 == stat && !matches!(camp.formulas[it.1].expr, Expr::Number(0.0)))
        };
        let gains = || camp.journey.iter().flat_map(|step| &step.items);
        let may_hold =
            |&item: &usize| camp.teams[0].items[item] > 0.0 || gains().any(|it| it.0 == item);
        let stats =
            (0..camp.stats.len()).filter(|it| has(it) && !may_start_anew(*it)).map(Supply::Stat);
        stats.chain((0..camp.items.len()).filter(may_hold).map(Supply::Item)).collect()
    }
}

pub struct Camp {
    pub rules: Rulebook,
    pub party: u64,
    pub steps: Vec<CompiledStep>,
    /// The HP with which a unit that is down gets up after a fight.
    pub after_battle: Vec<(usize, Code)>,
    /// Those that have lines for between fights.
    pub have_lines: u64,
    /// For each [`Supply`], the cells that add up to it, and its full amount.
    pub supplies: Vec<(Vec<Cell>, f64)>,
    pub meter: CostMeter,
    /// From the camps at lower levels, by the levels that they had gained.
    arrivals: RefCell<BTreeMap<u32, Rc<Transfer>>>,
}

pub struct CompiledStep {
    pub times: Code,
    pub rest: Vec<UnitRest>,
    pub items: Vec<(Cell, Code)>,
}

/// What a rest does for one unit.
pub struct UnitRest {
    pub unit: usize,
    pub revive: Option<Code>,
    pub amounts: Vec<(usize, Code)>,
    pub uses: Vec<Cell>,
    pub cures: u64,
}

impl UnitRest {
    fn new(rules: &Rulebook, rest: &Rest, unit: usize) -> UnitRest {
        let code = |formula| rules.layout.code(formula, unit);
        let amounts = rest.amounts.iter().filter(|it| rules.scenario.is_resource_of(unit, it.0));
        let uses = rules.kits[unit].uses.iter().filter(|it| rest.uses.binary_search(&it.0).is_ok());
        UnitRest {
            unit,
            revive: rest.revive.map(code),
            amounts: amounts.map(|&(stat, amount)| (stat, code(amount))).collect(),
            uses: uses.map(|it| it.1).collect(),
            cures: rest.cures,
        }
    }
}

impl Camp {
    pub(super) fn new(rules: Rulebook) -> Camp {
        let (scenario, layout) = (&*rules.scenario, &rules.layout);
        let party = scenario.fighters_where(&|at| scenario.fighters[at].travels());
        let step = |step: &JourneyStep| CompiledStep {
            times: step.times.map_or(Code::Fixed(1.0), |times| layout.code(times, 0)),
            rest: (step.rest.iter())
                .flat_map(|rest| each(party).map(|unit| UnitRest::new(&rules, rest, unit)))
                .collect(),
            items: (step.items.iter())
                .map(|&(item, count)| (layout.item(0, item), layout.code(count, 0)))
                .collect(),
        };
        let after_battle = |unit: usize| {
            Some((unit, layout.code(scenario.fighters[unit].dying?.after_battle?, unit)))
        };
        let supply = |supply| match supply {
            Supply::Item(item) => (vec![layout.item(0, item)], 0.0),
            Supply::Stat(stat) => (
                each(party).filter_map(|unit| layout.fighters[unit].stats[stat]).collect(),
                each(party).map(|unit| scenario.fighters[unit].full(stat)).sum(),
            ),
        };
        Camp {
            party,
            steps: scenario.journey.iter().map(step).collect(),
            after_battle: each(party).filter_map(after_battle).collect(),
            have_lines: party & scenario.fighters_where(&|at| !rules.kits[at].lines.is_empty()),
            supplies: Supply::all(scenario).into_iter().take(MOST_SUPPLIES).map(supply).collect(),
            meter: CostMeter::new(&rules),
            arrivals: RefCell::default(),
            rules,
        }
    }

    /// The transfer from `lower`, which is the camp with `gained` levels.
    pub(super) fn arrival_from(&self, lower: &Camp, gained: u32) -> Rc<Transfer> {
        let mut arrivals = self.arrivals.borrow_mut();
        arrivals
            .entry(gained)
            .or_insert_with(|| Transfer::new(&lower.rules, &self.rules).into())
            .clone()
    }
}
