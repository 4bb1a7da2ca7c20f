//! What follows from a checked scenario: reach, rows, match-ups and the like.

use oddsmith_base::Side;
use oddsmith_base::number::paper;

use super::*;

impl Unit {
    pub fn lists(&self, action: usize) -> bool {
        let used = self.lines().flat_map(|line| &line.uses).map(|choice| &choice.0);
        used.chain(self.actions.iter().flatten()).any(|&listed| listed == action)
    }

    /// Whether it lists neither actions nor tactics for a fight.
    pub fn knows_every_attack(&self) -> bool {
        self.actions.is_none() && self.tactics.iter().all(|line| line.is_between_fights)
    }

    /// Its tactics, then those of its triggers.
    pub fn lines(&self) -> impl Iterator<Item = &Tactic> {
        self.tactics.iter().chain(self.triggers.iter().map(|trigger| &trigger.tactic))
    }
}

impl Fighter {
    /// A resource's full amount, or a stat before any status. 0 if it has no fixed one.
    pub fn full(&self, stat: usize) -> f64 {
        if let StatValue::Fixed(amount) = self.stats[stat] { amount } else { 0.0 }
    }

    /// Whether a journey carries it from one fight to the next. Reserves are summoned anew in each.
    pub fn travels(&self) -> bool {
        self.side == Side::A && !self.is_reserve
    }

    pub fn may_know(&self, action: usize) -> bool {
        self.unknown.binary_search(&action).is_err()
    }

    pub fn limits_of(&self, stat: usize) -> Option<&LimitedStat> {
        self.limits.iter().find(|it| it.stat == stat)
    }

    pub fn starts_benched(&self) -> bool {
        self.place.is_none() && !self.is_reserve
    }

    pub fn starts_with(&self, stat: usize) -> f64 {
        self.start.iter().find(|start| start.0 == stat).map_or(self.full(stat), |start| start.1)
    }
}

impl Scenario {
    /// The fighter's own traits, and then those of each status that it could bear.
    pub fn traits_of(&self, fighter: usize) -> impl Iterator<Item = (Option<usize>, &Traits)> {
        let Fighter { unit, may_bear, .. } = self.fighters[fighter];
        let borne = each(may_bear).map(|status| (Some(status), &self.statuses[status].traits));
        [(None, &self.units[unit].traits)].into_iter().chain(borne)
    }

    /// The fighter's own triggers, and then those of each status that it could bear.
    pub fn triggers_of(&self, fighter: usize) -> impl Iterator<Item = (Option<usize>, &Trigger)> {
        let Fighter { unit, may_bear, .. } = self.fighters[fighter];
        let borne = each(may_bear).flat_map(|status| {
            self.statuses[status].triggers.iter().map(move |it| (Some(status), it))
        });
        self.units[unit].triggers.iter().map(|trigger| (None, trigger)).chain(borne)
    }

    /// Each action that a fighter could come to use, once, in the order of the file.
    pub fn known_actions(&self, fighter: usize) -> Vec<usize> {
        let Fighter { unit, repertoire, .. } = &self.fighters[fighter];
        let lines = self.units[*unit]
            .tactics
            .iter()
            .chain(self.triggers_of(fighter).map(|it| &it.1.tactic));
        let used = lines.flat_map(|line| &line.uses).map(|choice| choice.0);
        let forced = self.traits_of(fighter).filter_map(|(_, traits)| traits.forced?.action);
        let mut is_known = vec![false; self.actions.len()];
        let listed = used.chain(forced).chain(repertoire.iter().copied());
        for action in listed.filter(|&action| self.fighters[fighter].may_know(action)) {
            is_known[action] = true;
            self.actions[action].sequence.iter().for_each(|&next| is_known[next] = true);
        }
        (0..is_known.len()).filter(|&action| is_known[action]).collect()
    }

    /// The actions that a fighter could choose in its own turn, in the order of the file.
    pub fn actions_at_hand(&self, fighter: usize) -> Vec<usize> {
        let Fighter { unit, repertoire, .. } = &self.fighters[fighter];
        let lines = self.units[*unit].tactics.iter().filter(|line| !line.is_between_fights);
        let used = lines.flat_map(|line| &line.uses).map(|choice| &choice.0);
        let listed: std::collections::BTreeSet<usize> = used.chain(repertoire).copied().collect();
        let is_at_hand = |&action: &usize| {
            self.actions[action].takes.is_in_own_turn() && self.fighters[fighter].may_know(action)
        };
        listed.into_iter().filter(is_at_hand).collect()
    }

    /// Fills in what each fighter may bear and give. A status may bring actions that give others, so this repeats until
    /// nothing is added.
    pub fn spread_statuses(&mut self) {
        let mut is_stale = u64::MAX;
        while let Some(user) = each(is_stale).next().filter(|&user| user < self.fighters.len()) {
            is_stale &= !(1 << user);
            let own = self.units[self.fighters[user].unit].start_statuses.iter();
            let mut grants: Vec<(usize, u64)> = own.map(|&status| (status, 1 << user)).collect();
            for action in self.known_actions(user).into_iter().map(|at| &self.actions[at]) {
                let bearers =
                    |to_user| if to_user { 1 << user } else { self.may_hit(user, action.whom) };
                let gifts = action.gives.iter().filter(|gift| !self.is_never_given(gift, user));
                grants.extend(gifts.map(|gift| (gift.status, bearers(gift.to_user))));
            }
            for (status, bearers) in grants {
                self.fighters[user].may_give |= 1 << status;
                let Status { triggers, traits, .. } = &self.statuses[status];
                let brings_actions = !triggers.is_empty() || traits.forced.is_some();
                for bearer in each(bearers) {
                    let may_bear = &mut self.fighters[bearer].may_bear;
                    is_stale |= u64::from(brings_actions && *may_bear >> status & 1 == 0) << bearer;
                    *may_bear |= 1 << status;
                }
            }
        }
    }

    /// A bit for each fighter for which `holds` does.
    pub fn fighters_where(&self, holds: &dyn Fn(usize) -> bool) -> u64 {
        (0..self.fighters.len()).fold(0, |mask, at| mask | u64::from(holds(at)) << at)
    }

    /// A bit for each status for which `holds` does.
    pub fn statuses_where(&self, holds: &dyn Fn(&Status) -> bool) -> u64 {
        self.statuses
            .iter()
            .enumerate()
            .fold(0, |mask, (at, status)| mask | u64::from(holds(status)) << at)
    }

    /// Like [`reach`](Self::reach), with those that an action could be redirected or forced on.
    pub fn may_hit(&self, user: usize, whom: Whom) -> u64 {
        let is_widened = whom == Whom::Foes && self.rules.has_friendly_fire;
        self.reach(user, if is_widened { Whom::Everyone } else { whom })
    }

    /// A bit for each fighter that can be the `target` in the formulas of a modifier of `bearer`.
    pub fn others_for(&self, bearer: usize, modifier: &Modifier) -> u64 {
        let whom = |quantity: &Quantity| match quantity.is_healing()
            || *quantity == Quantity::AllyTargeting
        {
            true => Whom::Allies,
            false => Whom::Foes,
        };
        modifier.to.iter().fold(0, |all, quantity| all | self.may_hit(bearer, whom(quantity)))
    }

    /// Whether a trigger, or an action that it uses, reads the damage of the hit that sets it off.
    pub fn reads_damage(&self, trigger: &Trigger) -> bool {
        let Tactic { uses, when, chance, .. } = &trigger.tactic;
        let actions = uses
            .iter()
            .flat_map(|choice| self.actions[choice.0].sequence.iter().copied().chain([choice.0]));
        let own = [*when, *chance].into_iter().chain(uses.iter().map(|choice| choice.1)).flatten();
        let is_damage = |term| matches!(term, Term::Cause(Fact::Damage | Fact::DamageOfType(_)));
        own.chain(actions.flat_map(|action| self.actions[action].formulas.clone()))
            .any(|formula| self.formulas[formula].reads(&is_damage))
    }

    /// A bit for each fighter whose events a trigger of `bearer` watches.
    pub fn watched(&self, bearer: usize, whose: Whose) -> u64 {
        match whose {
            Whose::Own => 1 << bearer,
            Whose::Ally => self.reach(bearer, Whom::Allies),
            Whose::OtherAlly => self.reach(bearer, Whom::OtherAllies),
            Whose::Foe => self.reach(bearer, Whom::Foes),
            Whose::Other => self.reach(bearer, Whom::Everyone) & !(1 << bearer),
        }
    }

    /// A bit for each fighter that can be the `target` in a trigger's change, or in the condition of one that uses no
    /// action: the victim of the hit, or the attacker if the victim is the bearer.
    pub fn counterparts(&self, bearer: usize, trigger: &Trigger) -> u64 {
        let watched = self.watched(bearer, trigger.whose);
        let opposed = |units| each(units).fold(0, |all, unit| all | self.may_hit(unit, Whom::Foes));
        let is_the_attackers = matches!(trigger.cause, Cause::AtOnce(it) if it.is_the_attackers());
        let victims = if is_the_attackers { opposed(watched) } else { watched };
        victims & !(1 << bearer) | opposed(victims & 1 << bearer)
    }

    /// A bit for each fighter that `user` could use an action on.
    pub fn reach(&self, user: usize, whom: Whom) -> u64 {
        let side = self.fighters[user].side;
        let reaches = |(at, other): &(usize, &Fighter)| match whom {
            Whom::Foes => other.side != side,
            Whom::Allies => other.side == side,
            Whom::OtherAllies | Whom::Bench => other.side == side && *at != user,
            Whom::Own => *at == user,
            Whom::Everyone => true,
        };
        self.fighters.iter().enumerate().filter(reaches).fold(0, |mask, (at, _)| mask | 1 << at)
    }

    pub fn is_resource_of(&self, fighter: usize, stat: usize) -> bool {
        self.stats[stat].is_resource && self.fighters[fighter].stats[stat] != StatValue::Lacks
    }

    /// The value of [`Term::Position`].
    pub fn position(&self, fighter: usize) -> f64 {
        let side = self.fighters[fighter].side;
        self.fighters[..=fighter].iter().filter(|it| it.side == side).count() as f64
    }

    /// The value of [`Term::HighestLevel`]. Reserves do not count.
    pub fn highest_level(&self, fighter: usize, of_foes: bool) -> f64 {
        let side = self.fighters[fighter].side;
        let meant =
            self.fighters.iter().filter(|it| (it.side != side) == of_foes && !it.is_reserve);
        meant.map(|it| it.level).fold(0.0, f64::max)
    }

    pub fn has_bench(&self) -> bool {
        self.fighters.iter().any(Fighter::starts_benched)
    }

    pub fn row_of(&self, side: Side, place: u8) -> Row {
        if usize::from(place) < side.of(&self.teams).front { Row::Front } else { Row::Back }
    }

    /// The starting value of [`Term::Row`]. Summoned fighters have no place, and stand in front.
    pub fn starting_row(&self, fighter: usize) -> f64 {
        let fighter = &self.fighters[fighter];
        let row = fighter.place.map_or(Row::Front, |place| self.row_of(fighter.side, place));
        if fighter.starts_benched() { 0.0 } else { f64::from(row as u8) }
    }

    pub fn effectiveness(&self, element: Option<usize>, target: usize) -> f64 {
        let types = &self.units[self.fighters[target].unit].types;
        let each = |element: usize| types.iter().map(move |&own| self.chart[element][own]);
        element.into_iter().flat_map(each).reduce(paper::multiply).unwrap_or(1.0)
    }

    /// [`effectiveness`](Self::effectiveness) against each fighter. Empty if that is 1 for all.
    pub fn effectiveness_against_each(&self, element: Option<usize>) -> Box<[f64]> {
        let against = || (0..self.fighters.len()).map(|target| self.effectiveness(element, target));
        if element.is_some() && against().any(|multiplier| multiplier != 1.0) {
            against().collect()
        } else {
            Box::default()
        }
    }

    /// The fighters in listed order, but side B's first if that side wins ties.
    pub fn tie_order(&self) -> impl Iterator<Item = u8> + use<> {
        let in_a = self.fighters.partition_point(|fighter| fighter.side == Side::A) as u8;
        let first = if self.rules.ties == Some(Side::B) { in_a } else { 0 };
        (first..self.fighters.len() as u8).chain(0..first)
    }

    /// The fighter's best type multiplier against the foe, minus the foe's best against the fighter.
    pub fn matchup(&self, fighter: usize, foe: usize) -> f64 {
        let best = |user: usize, target| {
            let types = self.units[self.fighters[user].unit].types.iter();
            types.map(|&own| self.effectiveness(Some(own), target)).reduce(f64::max).unwrap_or(1.0)
        };
        paper::subtract(best(fighter, foe), best(foe, fighter))
    }

    /// The level and the stat of each kind of spell slot, from the lowest.
    pub fn slots(&self) -> Vec<(u32, usize)> {
        let mut slots = Vec::new();
        for (at, stat) in self.stats.iter().enumerate() {
            if let Some(level) = slot_level(&stat.id) {
                slots.insert(slots.partition_point(|&(lower, _)| lower < level), (level, at));
            }
        }
        slots
    }
}
