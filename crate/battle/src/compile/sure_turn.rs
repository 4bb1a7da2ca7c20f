//! Many fights consist mostly of sure attacks, whose steps are only a roll from a fixed range and the damage. This module
//! finds such lines by their compiled steps, and lays them out for a loop that makes no calls.

use std::rc::Rc;

use super::{
    ActionStep, Cell, Check, Code, HitStep, Kit, Line, Move, Pick, Price, ROUND, Selection,
};
use crate::scenario::{LARGEST_STAT, MOST_FIGHTERS, Spread, Whom, each};

/// One line of tactics.
#[derive(Default)]
pub struct SureTurn {
    pub kind: TurnKind,
    /// The line has no cost and no choice of actions.
    pub is_bare: bool,
    /// The line has a cost, and is skipped if taking `amount` from `cell` would leave less than `least`.
    pub is_paid: bool,
    pub cell: Cell,
    pub amount: f64,
    pub least: f64,
    /// The line to try if this one is skipped. `None` if it is never skipped.
    pub next: Option<Box<SureTurn>>,
    pub attack: SureAttack,
    /// The other attacks of a weighted choice. Each in turn replaces the one chosen so far with its chance.
    pub others: Box<[(f64, SureAttack)]>,
    pub condition: Condition,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum TurnKind {
    SureAttack,
    /// The general code for tactics plays it.
    #[default]
    General,
    /// Like `General` if its [`Condition`] finds a target, and otherwise skipped.
    Conditional,
}

/// A line's condition. `limits` has each target's bit, and a cell that must be below a limit for it to qualify.
#[derive(Default)]
pub struct Condition {
    pub standing: u64,
    pub fallen: u64,
    pub limits: Box<[(u64, Cell, f64)]>,
}

pub struct SureAttack {
    pub foes: u64,
    pub hits_all: bool,
    pub action: usize,
    pub counter: usize,
    /// For each target, the least damage and the number of possible amounts.
    pub ranges: Box<[[f64; 2]; MOST_FIGHTERS]>,
}

impl Default for SureAttack {
    fn default() -> SureAttack {
        let (foes, hits_all, action, counter) = Default::default();
        SureAttack { foes, hits_all, action, counter, ranges: Box::new([[0.0; 2]; _]) }
    }
}

/// What decides whether a fighter's lines can be sure turns.
pub(super) struct SureTurnMaker<'a> {
    pub kits: &'a [Kit],
    /// The fighters whose turns need the general code, and those whose wounds do.
    pub special_users: u64,
    pub special_targets: u64,
    pub min_damage: f64,
}

impl SureTurnMaker<'_> {
    /// Each fighter's first line, which links to the later ones. `None` if nobody has a sure attack.
    pub fn make(&self) -> Option<Box<[SureTurn; MOST_FIGHTERS]>> {
        let mut is_worth_it = false;
        let first = |unit: usize| {
            let kit = self.kits.get(unit).filter(|_| self.special_users >> unit & 1 == 0);
            let turns =
                kit.into_iter().flat_map(|kit| kit.lines.iter().map_while(|line| self.turn(line)));
            Vec::from_iter(turns).into_iter().rfold(SureTurn::default(), |next, turn| {
                is_worth_it |= turn.kind == TurnKind::SureAttack;
                let may_be_skipped = turn.is_paid || turn.kind == TurnKind::Conditional;
                SureTurn { next: may_be_skipped.then(|| next.into()), ..turn }
            })
        };
        Some(Box::new(std::array::from_fn(first))).filter(|_| is_worth_it)
    }

    fn attack(&self, option: &Move) -> Option<SureAttack> {
        let skill = &*option.skill;
        let (
            [ActionStep::HitEach],
            [HitStep::Roll { amount, .. }, HitStep::EndDamage, HitStep::Deal(_)],
        ) = (&*skill.steps, &*skill.hit)
        else {
            return None;
        };
        let is_aimed_freely = matches!(option.pick, Pick::Random)
            && option.checks.is_empty()
            && option.gates.len() == option.of_rules[0]
            && option.gates.len() == skill.prices.len();
        let is_single = skill.whom == Whom::Foes && skill.hits.is_none() && !skill.has_aftermath;
        let has_plain_targets =
            option.fallen | option.standing & self.special_targets == 0 && option.standing != 0;
        (is_aimed_freely && is_single && has_plain_targets).then_some(())?;
        let mut attack = SureAttack {
            foes: option.standing,
            hits_all: skill.spread == Spread::All,
            action: skill.index,
            counter: option.counter,
            ..SureAttack::default()
        };
        for target in each(option.standing) {
            let Code::Whole { low, count } = *amount.against(target) else { return None };
            (low >= self.min_damage && low + count <= LARGEST_STAT).then_some(())?;
            attack.ranges[target] = [low, count];
        }
        Some(attack)
    }

    fn turn(&self, line: &Line) -> Option<SureTurn> {
        let option = match (&line.selection, &*line.moves) {
            (Selection::Only, _) => &line.first,
            (Selection::ByWeight, options) if line.chance.is_none() => {
                return self.weighted(options);
            }
            _ => return None,
        };
        let prices = &*option.skill.prices;
        let (cell, amount, least) = match prices.first() {
            Some(Price::Resource { cell, amount, least, .. }) => {
                (*cell, amount.fixed()?.max(0.0), *least)
            }
            Some(Price::Stock(cell)) => (*cell, 1.0, 0.0),
            Some(_) => return None,
            None => (ROUND, 0.0, 0.0),
        };
        let turn =
            SureTurn { cell, amount, least, is_paid: !prices.is_empty(), ..SureTurn::default() };
        let is_sure = line.chance.is_none() && prices.len() <= 1 && amount.fract() == 0.0;
        Some(match (self.attack(option).filter(|_| is_sure), Condition::new(option)) {
            (Some(attack), _) => {
                SureTurn { kind: TurnKind::SureAttack, is_bare: prices.is_empty(), attack, ..turn }
            }
            (_, Some(condition)) => SureTurn { kind: TurnKind::Conditional, condition, ..turn },
            _ => turn,
        })
    }

    fn weighted(&self, options: &[Rc<Move>]) -> Option<SureTurn> {
        let (mut attacks, mut total) = (Vec::new(), 0.0);
        for option in options {
            let weight =
                option.weight.fixed().filter(|&weight| weight > 0.0 && option.gates.is_empty())?;
            total += weight;
            attacks.push((weight / total, self.attack(option)?));
        }
        let attack = attacks.remove(0).1;
        // The general code makes no roll for a chance of 0 or 1, and a sure turn must roll the same dice.
        attacks.iter().all(|other| other.0 > 0.0 && other.0 < 1.0).then_some(())?;
        Some(SureTurn {
            kind: TurnKind::SureAttack,
            attack,
            others: attacks.into(),
            ..SureTurn::default()
        })
    }
}

impl Condition {
    fn new(&Move { standing, fallen, ref checks, .. }: &Move) -> Option<Condition> {
        let code = |target| match checks.last()? {
            Check::HoldsFor(table) => Some(table.against(target)),
            _ => None,
        };
        let limit = |target| match *code(target)? {
            Code::Within { cell, low: f64::NEG_INFINITY, high } => Some((1 << target, cell, high)),
            Code::Fixed(0.0) => Some((0, ROUND, 0.0)),
            _ => None,
        };
        (standing | fallen != 0).then_some(())?;
        Some(Condition {
            standing,
            fallen,
            limits: each(standing | fallen).map(limit).collect::<Option<_>>()?,
        })
    }
}
