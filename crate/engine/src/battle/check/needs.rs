//! Checks that each fighter, and each possible target, has the stats that its formulas and actions need.

use oddsmith_base::Problem;
use oddsmith_base::problem::quote;
use oddsmith_battle::scenario::*;

use super::Checker;
use crate::battle::file::Path;

/// For each stat, two bit sets of fighters: those that lack it, and those for which it is rolled.
struct Gaps(Vec<[u64; 2]>);

struct Needs<'a> {
    scenario: &'a Scenario,
    gaps: &'a Gaps,
    sides: &'a [Path; 2],
    user: usize,
    unmet: Vec<Problem>,
}

fn place(section: &str, id: &str) -> Path {
    Path::default().key(section).key(id)
}

impl Needs<'_> {
    fn unit(&self, fighter: usize) -> &Title {
        &self.scenario.units[self.scenario.fighters[fighter].unit].title
    }

    fn stat(&mut self, at: &str, verb: &str, stat: usize, holders: u64, may_roll: bool) {
        let ([lack, roll], id) = (self.gaps.0[stat], &self.scenario.stats[stat].id);
        for fighter in each(holders & (lack | if may_roll { 0 } else { roll })) {
            let unit = self.unit(fighter);
            let own = place("units", &unit.id).key(id);
            let message = match lack >> fighter & 1 {
                1 => format!(
                    "This {verb} {}, which {} lacks. Add {own}, or {} as a default for all.",
                    quote(id),
                    unit.name,
                    place("values", id),
                ),
                _ => format!("This may not roll, and {own} does."),
            };
            let gap = (lack >> fighter & 1 == 1).then(|| own.to_string());
            let problem = Problem::new(at, message).with_gap(gap);
            if !self.unmet.contains(&problem) {
                self.unmet.push(problem);
            }
        }
    }

    fn formula(&mut self, formula: FormulaId, targets: u64) {
        let Formula { expr, place, may_roll } = &self.scenario.formulas[formula];
        expr.each_read(&mut |term| {
            if let Term::Stat(who, stat) | Term::Full(who, stat) = *term
                && self.unmet.len() < super::read::MOST_PROBLEMS
            {
                let holders = if who == Who::User { 1 << self.user } else { targets };
                self.stat(
                    place,
                    "reads",
                    stat,
                    holders,
                    *may_roll && matches!(term, Term::Stat(..)),
                );
            }
        });
    }

    fn status(&mut self, status: usize, bearers: u64) {
        self.scenario.statuses[status].givers_formulas().for_each(|id| self.formula(id, bearers));
    }

    fn action(&mut self, action: usize) {
        let scenario = self.scenario;
        let (action, user) = (&scenario.actions[action], &scenario.fighters[self.user]);
        let (targets, own) = (scenario.may_hit(self.user, action.whom), 1 << self.user);
        action.formulas.clone().for_each(|formula| self.formula(formula, targets));
        for &(stat, formula) in &action.costs {
            self.stat(&scenario.formulas[formula].place, "spends", stat, own, true);
        }
        for gift in &action.gives {
            self.status(gift.status, if gift.to_user { own } else { targets });
        }
        let (at, name) = (place("actions", &action.title.id), self.unit(self.user).name.clone());
        if let Some(lowest) = action.slot {
            let has = |&(level, stat): &(u32, usize)| {
                level >= lowest && user.stats[stat] != StatValue::Lacks
            };
            if !scenario.slots().iter().any(has) {
                let fix = place("units", &self.unit(self.user).id).key(&format!("slots_{lowest}"));
                self.unmet.push(Problem::new(
                    at.key("slot").to_string(),
                    format!("{name} has no slots of this level or higher. Add {fix}."),
                ));
            }
        }
        for &(unit, _) in &action.summons {
            let allies = scenario.fighters.iter().filter(|other| other.side == user.side);
            if !allies.into_iter().any(|ally| ally.is_reserve && ally.unit == unit) {
                let (id, side) = (quote(&scenario.units[unit].title.id), user.side.of(self.sides));
                let message = format!(
                    "{name} has no such unit in reserve. List {id} in {side}.reserves, with a count above 0."
                );
                self.unmet.push(Problem::new(at.key("summon").to_string(), message));
            }
        }
    }

    fn tactic(&mut self, tactic: &Tactic) {
        let rank = match tactic.on {
            Aim::Lowest(rank) | Aim::Highest(rank) => Some(rank),
            _ => None,
        };
        for &(action, weight) in &tactic.uses {
            let targets = self.scenario.reach(self.user, self.scenario.actions[action].whom);
            let formulas = [weight, rank, tactic.when, tactic.chance, tactic.score];
            formulas.into_iter().flatten().for_each(|formula| self.formula(formula, targets));
        }
    }

    fn trigger(&mut self, trigger: &Trigger) {
        let (tactic, others) = (&trigger.tactic, self.scenario.counterparts(self.user, trigger));
        self.tactic(tactic);
        let own =
            [tactic.when, tactic.chance].into_iter().flatten().filter(|_| tactic.uses.is_empty());
        own.chain(trigger.change.formulas().copied())
            .for_each(|formula| self.formula(formula, others));
    }

    /// `is_own` is false for a status's traits, whose pool is its giver's to work out.
    fn traits(&mut self, traits: &Traits, is_own: bool) {
        for modifier in &traits.modifiers {
            let others = self.scenario.others_for(self.user, modifier);
            modifier.formulas().for_each(|formula| self.formula(formula, others));
        }
        let own = [
            traits.pool_amount().filter(|_| is_own),
            traits.forced.and_then(|forced| forced.chance),
        ];
        own.into_iter().flatten().for_each(|formula| self.formula(formula, 1 << self.user));
        if let Some(Pool { store: PoolStore::Resource(stat), .. }) = traits.pool.filter(|_| is_own)
        {
            let at = place("units", &self.unit(self.user).id).key("options").key("absorb");
            self.stat(&at.to_string(), "spends", stat, 1 << self.user, true);
        }
    }

    /// A unit is not given back what it lacks.
    fn rest(&mut self, rest: &Rest) {
        let (scenario, user) = (self.scenario, self.user);
        let amounts = rest.amounts.iter().filter(|it| scenario.is_resource_of(user, it.0));
        for formula in
            amounts.map(|it| it.1).chain(rest.revive).filter(|_| scenario.fighters[user].travels())
        {
            self.formula(formula, 1 << self.user);
        }
    }

    fn fighter(&mut self) {
        let (scenario, own) = (self.scenario, 1 << self.user);
        let unit = &scenario.units[scenario.fighters[self.user].unit];
        if let Order::Speed(order) | Order::Initiative(order) | Order::Gauge(order) =
            scenario.rules.order
        {
            self.formula(order, own);
        }
        let lists = [&unit.regen, &unit.resists, &unit.knows, &unit.fresh, &unit.gains_when_hit];
        let borne = each(scenario.fighters[self.user].may_bear);
        (lists.into_iter().flatten().map(|entry| entry.1))
            .chain(borne.filter_map(|status| scenario.statuses[status].unless))
            .chain(unit.actions_per_turn)
            .chain(unit.allowances.into_iter().flatten())
            .chain(
                scenario.fighters[self.user]
                    .dying
                    .and_then(|it| it.roll)
                    .into_iter()
                    .flat_map(|(roll, goal)| [roll, goal]),
            )
            .chain(scenario.fighters[self.user].dying.and_then(|it| it.after_battle))
            .chain(scenario.rules.replace)
            .for_each(|formula| self.formula(formula, own));
        for &(stat, formula) in &unit.regen {
            self.stat(&scenario.formulas[formula].place, "restores", stat, own, true);
        }
        scenario.journey.iter().filter_map(|step| step.rest.as_ref()).for_each(|it| self.rest(it));
        unit.start_statuses.iter().for_each(|&status| self.status(status, own));
        unit.tactics.iter().for_each(|tactic| self.tactic(tactic));
        scenario.triggers_of(self.user).for_each(|(_, trigger)| self.trigger(trigger));
        scenario
            .traits_of(self.user)
            .for_each(|(status, traits)| self.traits(traits, status.is_none()));
        scenario.known_actions(self.user).into_iter().for_each(|action| self.action(action));
    }
}

impl Checker {
    pub(super) fn check_needs(&mut self) {
        let mut gaps = Gaps(vec![[0; 2]; self.scenario.stats.len()]);
        for (at, fighter) in self.scenario.fighters.iter().enumerate() {
            for (gap, holding) in gaps.0.iter_mut().zip(&fighter.stats).skip(HP + 1) {
                gap[0] |= u64::from(*holding == StatValue::Lacks) << at;
                gap[1] |= u64::from(matches!(holding, StatValue::Rolled(_))) << at;
            }
        }
        for user in 0..self.scenario.fighters.len() {
            self.scenario.fighters[user].unknown = self.scenario.unknown_to(user);
            let mut repertoire = self.repertoire(user, &gaps);
            repertoire.extend(self.scenario.rules.rest.filter(|rest| !repertoire.contains(rest)));
            self.scenario.fighters[user].repertoire = repertoire;
        }
        let is_on_journey = self.excerpt.as_ref().is_some_and(|it| it.is_on_journey);
        if is_on_journey {
            self.admit_lasting_statuses();
        }
        self.scenario.spread_statuses();
        if is_on_journey {
            self.refuse_lasting_statuses_that_read_a_foe();
        }
        for user in 0..self.scenario.fighters.len() {
            let mut needs = Needs {
                scenario: &self.scenario,
                gaps: &gaps,
                sides: &self.side_paths,
                user,
                unmet: Vec::new(),
            };
            needs.fighter();
            needs
                .unmet
                .into_iter()
                .for_each(|problem| super::read::note(&mut self.problems, problem));
        }
        self.check_stat_changes(&gaps);
        self.check_slots();
    }

    /// A unit that lists neither tactics nor actions knows every attack that it has the stats for.
    fn repertoire(&mut self, user: usize, gaps: &Gaps) -> Vec<usize> {
        let (scenario, unit) = (&self.scenario, self.scenario.fighters[user].unit);
        let (sheet, unit) = (&self.sheets[unit], &scenario.units[unit]);
        if !unit.knows_every_attack() {
            return unit.actions.clone().unwrap_or_default();
        }
        let is_able = |&action: &usize| {
            let mut needs =
                Needs { scenario, gaps, sides: &self.side_paths, user, unmet: Vec::new() };
            needs.action(action);
            scenario.actions[action].sequence.iter().for_each(|&next| needs.action(next));
            needs.unmet.is_empty()
        };
        let attacks: Vec<usize> =
            (0..scenario.actions.len()).filter(|&at| scenario.actions[at].is_attack()).collect();
        let able: Vec<usize> = attacks.iter().copied().filter(is_able).collect();
        let warning = match (able.len(), attacks.len()) {
            // Keep the only attack even if it is unusable, so that its check says what the unit lacks.
            (_, 1) => return attacks,
            (1, _) => return able,
            (0, _) => {
                "This unit never acts: it has no tactics, and the stats for no attack. If that is meant, add actions = []."
            }
            _ => {
                "This unit has no tactics, so it picks from every attack in the file. To narrow that, list its actions."
            }
        };
        self.warn(&sheet.path.clone(), warning);
        able
    }

    fn check_slots(&mut self) {
        let mut has_slot = vec![false; self.scenario.formulas.len()];
        for action in &self.scenario.actions {
            has_slot[action.formulas.clone()].fill(action.slot.is_some());
            action
                .costs
                .iter()
                .map(|cost| cost.1)
                .chain(action.recharge)
                .chain(action.when)
                .for_each(|price| has_slot[price] = false);
        }
        let (units, statuses) = (self.scenario.units.iter(), self.scenario.statuses.iter());
        for trigger in units
            .flat_map(|unit| &unit.triggers)
            .chain(statuses.flat_map(|status| &status.triggers))
        {
            let uses = &trigger.tactic.uses;
            let spends_a_slot = !uses.is_empty()
                && uses.iter().all(|choice| self.scenario.actions[choice.0].slot.is_some());
            trigger.change.formulas().for_each(|&formula| has_slot[formula] = spends_a_slot);
        }
        for (at, _) in has_slot.into_iter().enumerate().filter(|entry| !entry.1) {
            let (Formula { expr, place, .. }, mut reads_it) = (&self.scenario.formulas[at], false);
            expr.each_read(&mut |term| reads_it |= *term == Term::Slot);
            if reads_it {
                self.refuse(
                    &place.clone(),
                    "Only the effects of an action with a slot can read “slot”.",
                );
            }
        }
    }

    fn check_stat_changes(&mut self, gaps: &Gaps) {
        let mut is_read = vec![false; self.scenario.stats.len()];
        for formula in &self.scenario.formulas {
            formula.expr.each_read(&mut |term| {
                if let Term::Stat(_, stat) = *term {
                    is_read[stat] = true;
                }
            });
        }
        for status in self.scenario.statuses.clone() {
            for (key, changes) in [("change", &status.changes), ("multiply", &status.factors)] {
                for &(stat, _) in changes {
                    let Stat { id, is_resource } = &self.scenario.stats[stat];
                    let at = place("statuses", &status.title.id).key(key).key(id);
                    if gaps.0[stat][1] != 0 {
                        self.refuse(&at, "A status cannot change a stat that rolls. Change one that is added to it.");
                    } else if !is_read[stat]
                        && !is_resource
                        && self.excerpt.is_none()
                        && !self.scenario.reporting.expects_unused
                    {
                        self.warn(&at, "Nothing reads this stat during a battle. The full amounts of HP and resources do not follow the stats that they are made of.");
                    }
                }
            }
        }
    }
}
