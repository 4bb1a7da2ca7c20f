//! Most hits have chances that are known before the battle, and one amount. This module reads those numbers off a hit's
//! steps, so that the stepper can take the same steps in a straight line.

use std::rc::Rc;

use super::code::{Code, Table};
use super::gate::Test;
use super::steps::{D20Roll, HitStep};
use super::{Layout, Skill, Watch};
use crate::scenario::{FormulaId, Occasion, Quantity};
use crate::stepper::Attempt;

/// For each fighter, an action's hit on it if that is plain. Empty if the scenario is too large for this.
pub type PlainHits = Rc<[Option<PlainHit>]>;

/// One hit on one target. A step that the hit lacks has the numbers that make it do nothing.
pub struct PlainHit {
    /// The statuses of the user, and of the target, whose modifiers make the hit more than plain.
    pub unless: [u64; 2],
    pub hit_chance: f64,
    pub attack_roll: Option<Box<PlainD20>>,
    pub crit_chance: f64,
    pub crit_multiplier: f64,
    pub save: Option<Box<PlainD20>>,
    pub amount: Code,
    pub effectiveness: f64,
    pub variance: f64,
    /// The damage's formula, or `None` for healing.
    pub damage: Option<FormulaId>,
    /// The index of the first step after the damage or healing, if there is one. Only effects follow.
    pub rest: Option<usize>,
    /// Whether the target's types are worth a mention.
    pub tells_types: bool,
}

pub struct PlainD20 {
    /// The conditions for advantage and for disadvantage, if it has either.
    pub edges: Option<[Test; 2]>,
    /// By whether it has advantage, and then disadvantage: the chance of success, and that a success is critical.
    pub odds: [[[f64; 2]; 2]; 2],
    pub after_save: f64,
}

impl PlainD20 {
    fn new(
        d20: &D20Roll,
        target: usize,
        odds: fn(Attempt, f64) -> [f64; 2],
    ) -> Option<Box<PlainD20>> {
        let roll = Some(&d20.roll).filter(|_| !d20.tells_margin)?;
        let attempt =
            Attempt::new(roll.bonus.against(target).fixed()?, roll.goal.against(target).fixed()?);
        let test = |edge: &Option<Table>| {
            Test::new(edge.as_ref().map_or(&Code::Fixed(0.0), |it| it.against(target)))
        };
        let edges = [test(&roll.advantage)?, test(&roll.disadvantage)?];
        Some(Box::new(PlainD20 {
            edges: (roll.advantage.is_some() || roll.disadvantage.is_some()).then_some(edges),
            odds: [false, true].map(|advantage| {
                [false, true]
                    .map(|disadvantage| odds(attempt.with(advantage, disadvantage), d20.crit_on))
            }),
            after_save: d20.after_save,
        }))
    }
}

pub(super) fn plain_hits(layout: &Layout, watch: &Watch, skill: &Skill, user: usize) -> PlainHits {
    let count = layout.fighters.len();
    let count = if layout.spend_on_folding(4 * count) { count } else { 0 };
    (0..count).map(|target| PlainHit::new(watch, skill, user, target)).collect()
}

impl PlainHit {
    fn new(watch: &Watch, skill: &Skill, user: usize, target: usize) -> Option<PlainHit> {
        (skill.may_hit >> target & 1 == 1 && !skill.has_aftermath).then_some(())?;
        let type_multiplier = skill.effectiveness.get(target).copied().unwrap_or(1.0);
        (type_multiplier != 0.0 && !skill.has_own_luck).then_some(())?;
        let (attack_roll, save, damage, unless) = Default::default();
        let (hit_chance, crit_chance, crit_multiplier, effectiveness, variance) =
            (1.0, 0.0, 1.0, 1.0, 0.0);
        let mut plain = PlainHit {
            unless,
            hit_chance,
            attack_roll,
            crit_chance,
            crit_multiplier,
            save,
            amount: Code::Fixed(0.0),
            effectiveness,
            variance,
            damage,
            rest: None,
            tells_types: type_multiplier != 1.0 && skill.deals_damage,
        };
        let fixed = |table: &Table| table.against(target).fixed();
        // A modifier of a status matters only while that is borne. One of the unit itself always does.
        let mut unless_modified = |quantity: Quantity| {
            let (at, bearer) = if quantity.is_the_users() { (0, user) } else { (1, target) };
            watch.modifying_statuses[bearer][quantity as usize]
                .map(|statuses| plain.unless[at] |= statuses)
        };
        for (at, step) in skill.hit.iter().enumerate() {
            match step {
                HitStep::Chance(chance) => plain.hit_chance = fixed(chance)?,
                HitStep::AttackRoll(d20) => {
                    unless_modified(Quantity::AttackRoll)
                        .and(unless_modified(Quantity::AttackAgainst))?;
                    plain.attack_roll = Some(PlainD20::new(d20, target, Attempt::attack_odds)?);
                }
                HitStep::Critical { chance, multiplier } => {
                    (plain.crit_chance, plain.crit_multiplier) =
                        (fixed(chance)?, fixed(multiplier)?)
                }
                HitStep::Save(d20) if !watch.watches(Occasion::FailedSave, target) => {
                    unless_modified(Quantity::Save)?;
                    plain.save =
                        Some(PlainD20::new(d20, target, |attempt, _| [attempt.chance(), 0.0])?);
                }
                HitStep::Roll { amount, shared: None, .. } => {
                    plain.amount = amount.against(target).clone()
                }
                HitStep::Modify(quantity) => unless_modified(*quantity)?,
                HitStep::Scale(effectiveness) => {
                    plain.effectiveness = effectiveness.get(target).copied().unwrap_or(1.0)
                }
                HitStep::Vary(variance, _) => plain.variance = *variance,
                HitStep::Fire(occasion)
                    if !watch.watches(
                        *occasion,
                        if occasion.is_the_attackers() { user } else { target },
                    ) => {}
                HitStep::EndDamage => {}
                HitStep::Deal(formula) if watch.have_deep_wounds >> target & 1 == 0 => {
                    (plain.damage, plain.rest) = (Some(*formula), Some(at + 1));
                    break;
                }
                HitStep::Heal => {
                    plain.rest = Some(at + 1);
                    break;
                }
                _ => return None,
            }
        }
        let are_effects = skill.hit[plain.rest?..]
            .iter()
            .all(|step| matches!(step, HitStep::Effect(_) | HitStep::StopIfSaved));
        are_effects
            .then(|| PlainHit { rest: plain.rest.filter(|&rest| rest < skill.hit.len()), ..plain })
    }
}
