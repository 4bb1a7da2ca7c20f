//! The least and the most that a name in a formula can be, at the formula's place.

use oddsmith_base::formula::{Expr, LARGEST_RESULT};
use oddsmith_base::number::paper;
use oddsmith_battle::scenario::*;

use super::Survey;
use super::blows::{Blow, Concern};

pub(super) type Range = [f64; 2];

pub(super) const ANY: Range = [-LARGEST_RESULT, LARGEST_RESULT];
const UNSIGNED: Range = [0.0, LARGEST_RESULT];
/// Stands for the least HP of a unit that stands.
pub(super) const BARELY: f64 = 1e-30;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Posture {
    #[default]
    Any,
    Standing,
    Fallen,
}

/// Where a formula is worked out.
#[derive(Clone, Copy, Default)]
pub(super) struct Situation<'a> {
    /// Those that could be the user and those that could be the target, and how they are then.
    pub user: (u64, Posture),
    pub target: (u64, Posture),
    /// If not every round.
    pub rounds: Option<Range>,
    /// The blows that `hit` could be, if they are known, and the event that they set off.
    pub hit: Option<(Concern<'a>, Cause)>,
}

pub(super) fn hull(ranges: impl Iterator<Item = Range>) -> Range {
    ranges.reduce(|one, other| [one[0].min(other[0]), one[1].max(other[1])]).unwrap_or(ANY)
}

impl Situation<'_> {
    pub fn between(users: u64, targets: u64) -> Self {
        Situation {
            user: (users, Posture::Any),
            target: (targets, Posture::Any),
            ..Situation::default()
        }
    }
}

impl Survey<'_> {
    pub(super) fn range(&self, expr: &Expr<Term>, at: &Situation) -> Range {
        if self.spend(4 * expr.steps()) { expr.range(&|&term| self.bounds(term, at)) } else { ANY }
    }

    pub(super) fn range_of(&self, formula: FormulaId, at: &Situation) -> Range {
        self.range(&self.scenario.formulas[formula].expr, at)
    }

    pub(super) fn bounds(&self, term: Term, at: &Situation) -> Range {
        let (units, posture) = if term.who() == Some(Who::Target) { at.target } else { at.user };
        match term {
            Term::Round => at.rounds.unwrap_or([1.0, self.scenario.rules.round_limit.into()]),
            Term::Hit(fact) | Term::Cause(fact) => self.bounds_of_hit(fact, at),
            _ if !self.spend(units.count_ones() as usize) => ANY,
            _ => hull(each(units).map(|unit| self.bounds_for(term, unit, posture))),
        }
    }

    fn bounds_for(&self, term: Term, unit: usize, posture: Posture) -> Range {
        let (scenario, fighter) = (self.scenario, &self.scenario.fighters[unit]);
        let count = |whom, benched: bool| {
            let side = self.reach(1 << unit, whom);
            self.spend(MOST_A_SIDE);
            each(side).filter(|&at| scenario.fighters[at].starts_benched() == benched).count()
                as f64
        };
        match term {
            Term::Stat(_, HP) if posture == Posture::Fallen => [0.0; 2],
            Term::Stat(_, stat) | Term::Full(_, stat)
                if scenario.stats[stat].is_resource
                    && each(fighter.may_bear)
                        .any(|it| scenario.statuses[it].changes_stat(stat)) =>
            {
                UNSIGNED
            }
            Term::Stat(_, HP) if posture == Posture::Standing => [BARELY, fighter.full(HP)],
            Term::Stat(_, stat) | Term::Full(_, stat)
                if !matches!(fighter.stats[stat], StatValue::Fixed(_)) =>
            {
                ANY
            }
            Term::Stat(_, stat) if scenario.stats[stat].is_resource => [0.0, fighter.full(stat)],
            Term::Stat(_, stat) => self.bounds_of_stat(unit, stat),
            Term::Full(_, stat) => [fighter.full(stat); 2],
            Term::Level(_) => [fighter.level; 2],
            Term::Stacks(_, status) if fighter.may_bear >> status & 1 == 0 => [0.0; 2],
            Term::Stacks(_, status) => [0.0, scenario.statuses[status].max_stacks],
            Term::Allies(_) => {
                [f64::from(posture == Posture::Standing), count(Whom::Allies, false)]
            }
            Term::Foes(_) => [0.0, count(Whom::Foes, false)],
            // A unit that is revived after it was replaced goes to the bench, so the bench never outgrows its start.
            Term::Benched(_, of_foes) => {
                [0.0, count(if of_foes { Whom::Foes } else { Whom::Allies }, true)]
            }
            Term::Items(_, item) => [0.0, fighter.side.of(&scenario.teams).items[item]],
            Term::Effectiveness(element) => [scenario.effectiveness(element, unit); 2],
            Term::CanAct(_) => {
                let may_be_helpless =
                    each(fighter.may_bear).any(|it| scenario.statuses[it].lose_turn >= 1.0);
                [f64::from(!may_be_helpless), 1.0]
            }
            Term::Row(_) | Term::Left(_) | Term::SlotsSpent | Term::Taken(_) => UNSIGNED,
            _ => ANY,
        }
    }

    /// For a stat that is no resource.
    fn bounds_of_stat(&self, unit: usize, stat: usize) -> Range {
        let fighter = &self.scenario.fighters[unit];
        if fighter.derived.iter().any(|it| it.0 == stat) || fighter.limits_of(stat).is_some() {
            return ANY;
        }
        let ([mut low, mut high], mut is_multiplied) = ([fighter.full(stat); 2], false);
        for status in each(fighter.may_bear).map(|status| &self.scenario.statuses[status]) {
            self.spend(1 + status.changes.len() + status.factors.len());
            for &(_, change) in status.changes.iter().filter(|change| change.0 == stat) {
                let end = if change < 0.0 { &mut low } else { &mut high };
                *end = paper::add(*end, paper::multiply(change, status.max_stacks));
            }
            is_multiplied |= status.factors.iter().any(|factor| factor.0 == stat);
        }
        match is_multiplied {
            true => [if low < 0.0 { ANY[0] } else { 0.0 }, if high > 0.0 { ANY[1] } else { 0.0 }],
            false => [low, high],
        }
    }

    fn bounds_of_hit(&self, fact: Fact, at: &Situation) -> Range {
        use Occasion::*;
        let Some((concern, cause)) = at.hit.filter(|_| self.spend(self.blows.len())) else {
            return ANY;
        };
        let is_at =
            |occasions: &[Occasion]| matches!(cause, Cause::AtOnce(it) if occasions.contains(&it));
        let bounds = |blow: &Blow| {
            let up_to = |most: f64, may_be: bool| [0.0, if may_be { most } else { 0.0 }];
            let has_damage = blow.damages && !is_at(&[FailedSave, Miss, Dodge]);
            match fact {
                _ if is_at(&[Targeted]) => [0.0; 2],
                Fact::Damage => up_to(LARGEST_RESULT, has_damage),
                Fact::Fells => up_to(1.0, has_damage),
                Fact::DamageOfType(element) => {
                    up_to(LARGEST_RESULT, has_damage && blow.types >> element & 1 == 1)
                }
                Fact::Critical => up_to(1.0, blow.may_be_critical && !is_at(&[Miss, Dodge])),
                Fact::Saved => up_to(1.0, blow.has_save && !is_at(&[FailedSave, Miss, Dodge])),
                Fact::Margin if blow.has_save || blow.has_attack_roll && is_at(&[Miss, Dodge]) => {
                    ANY
                }
                Fact::Margin => self.margin_of_landed(blow),
                _ => ANY,
            }
        };
        hull(self.blows.iter().filter(|blow| concern.covers(blow)).map(bounds))
    }

    /// For a blow without a save. The margin is negative only if a critical roll can fall short and still hit.
    fn margin_of_landed(&self, blow: &Blow) -> Range {
        let action = blow.action.map(|action| &self.scenario.actions[action]);
        let Some((action, roll)) = action.and_then(|it| Some((it, it.attack_roll.as_ref()?)))
        else {
            return [0.0; 2];
        };
        let adds = |it: &Modifier| {
            it.change.add.or(it.crit_on).is_some()
                && it
                    .to
                    .iter()
                    .any(|it| matches!(it, Quantity::AttackRoll | Quantity::AttackAgainst))
        };
        let may_add = |unit| {
            self.scenario
                .traits_of(unit)
                .any(|(_, it)| !self.spend(1 + it.modifiers.len()) || it.modifiers.iter().any(adds))
        };
        if each(blow.users | blow.targets).any(may_add) {
            return ANY;
        }
        let at = Situation::between(blow.users, blow.targets);
        let [bonus, goal] = [roll.bonus, roll.goal].map(|formula| self.range_of(formula, &at));
        let margin = |face, bonus, goal| paper::subtract(face, paper::subtract(goal, bonus));
        [margin(action.crit_on, bonus[0], goal[1]).min(0.0), margin(20.0, bonus[1], goal[0])]
    }
}
