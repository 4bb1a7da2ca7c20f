//! Most turns of most battles are a simple attack or a simple heal. This module compiles such lines of tactics into a
//! flat form that is faster to play.

use super::{Cell, Code, FIRST_HP, Kit, Line, Move, ROUND, Selection, Skill, Table};
use crate::scenario::{
    Aim, FormulaId, LARGEST_STAT, MOST_FIGHTERS, Rules, Scenario, Spread, Whom, each,
};

/// Each fighter's first line of tactics, which links to the later ones.
pub struct SimpleTurns(pub Box<[SimpleTurn; MOST_FIGHTERS]>);

/// One line of tactics.
#[derive(Default)]
pub struct SimpleTurn {
    pub kind: TurnKind,
    /// The line has no cost and no choice of actions.
    pub is_bare: bool,
    /// The line has a cost, and is skipped if taking `amount` from `cell` would leave less than `least`.
    pub is_paid: bool,
    pub cell: Cell,
    pub amount: f64,
    pub least: f64,
    /// The line to try if this one is skipped. `None` if it is never skipped.
    pub next: Option<Box<SimpleTurn>>,
    pub attack: Attack,
    /// The other attacks of a weighted choice. Each in turn replaces the one chosen so far with its chance.
    pub others: Option<Box<[(f64, Attack)]>>,
    pub condition: Condition,
    pub healing: Option<SimpleHeal>,
}

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum TurnKind {
    /// An attack that always hits, deals a whole number from a fixed range unchanged, and sets off no trigger.
    SureAttack,
    Attack,
    /// Not a simple turn: the general code for tactics plays it.
    #[default]
    General,
    /// No line has this kind. Comparing with it turns off the fast path for sure attacks.
    Never,
    /// Like `General` if its [`Condition`] finds a target. This kind and all later ones are skipped if it finds none.
    Conditional,
    Heal,
}

/// A line's condition. `limits` has each target's bit, and a cell that must be below a limit for it to qualify.
#[derive(Default)]
pub struct Condition {
    pub standing: u64,
    pub fallen: u64,
    pub limits: Box<[(u64, Cell, f64)]>,
}

/// For each target of the [`Condition`]: the divisor of its HP when the lowest is picked, and the amount healed.
pub struct SimpleHeal(pub Box<[(f64, Code)]>);

pub struct Attack {
    pub foes: u64,
    /// The foes that it may still pick after they have fallen, which wastes the attack.
    pub fallen: u64,
    pub hits_all: bool,
    pub action: usize,
    pub counter: usize,
    /// Indexed by target.
    pub blows: Box<[Blow]>,
    /// For each target, the least damage and the number of possible amounts. Zeros if the blow is not a sure one.
    pub ranges: Box<[[f64; 2]; MOST_FIGHTERS]>,
}

pub struct Blow {
    pub hit_chance: f64,
    pub crit_chance: f64,
    pub crit_multiplier: f64,
    pub damage: Code,
    pub formula: FormulaId,
}

fn fixed(code: &Code) -> Option<f64> {
    if let Code::Fixed(number) = code { Some(*number) } else { None }
}

impl Blow {
    fn new(skill: &Skill, target: usize) -> Option<Blow> {
        let number = |table: Option<&Table>, otherwise| {
            table.map_or(Some(otherwise), |table| fixed(table.against(target)))
        };
        Some(Blow {
            hit_chance: number(skill.hit_chance.as_ref(), 1.0)?,
            crit_chance: number(skill.crit.as_ref().map(|crit| &crit.0), 0.0)?,
            crit_multiplier: number(skill.crit.as_ref().map(|crit| &crit.1), 1.0)?,
            damage: skill.damage.as_ref()?.against(target).clone(),
            formula: skill.action.damage?,
        })
    }

    fn sure_range(&self, rules: &Rules) -> Option<[f64; 2]> {
        let Code::Whole { low, count } = self.damage else { return None };
        let is_kept = low >= rules.min_damage && low + count <= LARGEST_STAT;
        (is_kept && self.hit_chance >= 1.0 && self.crit_chance <= 0.0).then_some([low, count])
    }
}

impl Default for Attack {
    fn default() -> Attack {
        let (foes, fallen, hits_all, action, counter, blows) = Default::default();
        Attack { foes, fallen, hits_all, action, counter, blows, ranges: Box::new([[0.0; 2]; _]) }
    }
}

impl Attack {
    fn of(option: &Move) -> Attack {
        Attack { action: option.skill.index, counter: option.counter, ..Attack::default() }
    }

    fn new(option: &Move, scenario: &Scenario) -> Option<Attack> {
        let skill = &option.skill;
        (skill.action.only_strikes() && skill.action.whom == Whom::Foes && skill.count.is_none())
            .then_some(())?;
        let blows: Box<[Blow]> = (0..scenario.fighters.len())
            .map(|target| Blow::new(skill, target))
            .collect::<Option<_>>()?;
        let range =
            |target| blows.get(target).and_then(|blow: &Blow| blow.sure_range(&scenario.rules));
        Some(Attack {
            foes: option.standing,
            fallen: option.fallen,
            hits_all: skill.spread == Spread::All,
            ranges: Box::new(std::array::from_fn(|target| range(target).unwrap_or_default())),
            blows,
            ..Attack::of(option)
        })
    }

    fn is_sure(&self, watch_wounds: u64) -> bool {
        let has_range = |target: usize| self.ranges[target][1] > 0.0;
        self.fallen | self.foes & watch_wounds == 0 && each(self.foes).all(has_range)
    }
}

impl SimpleTurns {
    /// `needs_tactics` masks the fighters that never take a simple turn, and `watch_wounds` those with wound triggers.
    pub fn new(
        kits: &[Kit],
        scenario: &Scenario,
        needs_tactics: u64,
        watch_wounds: u64,
    ) -> SimpleTurns {
        let first = |unit: usize| {
            let kit = kits.get(unit).filter(|_| needs_tactics >> unit & 1 == 0);
            let lines = kit.iter().flat_map(|kit| &kit.lines);
            let simple_turns: Vec<SimpleTurn> =
                lines.map_while(|line| SimpleTurn::new(line, scenario)).collect();
            simple_turns.into_iter().rfold(SimpleTurn::default(), |next, mut simple| {
                let others = simple.others.iter().flatten().map(|other| &other.1);
                if simple.kind == TurnKind::Attack
                    && simple.amount.fract() == 0.0
                    && others.chain([&simple.attack]).all(|it| it.is_sure(watch_wounds))
                {
                    simple.kind = TurnKind::SureAttack;
                }
                SimpleTurn {
                    next: (simple.is_paid || simple.kind >= TurnKind::Conditional)
                        .then(|| next.into()),
                    ..simple
                }
            })
        };
        SimpleTurns(Box::new(std::array::from_fn(first)))
    }
}

impl SimpleTurn {
    fn new(line: &Line, scenario: &Scenario) -> Option<SimpleTurn> {
        let is_plain = line.aim == Aim::Random && line.when.is_none() && line.chance.is_none();
        match line.selection {
            Selection::Only => {}
            Selection::ByWeight if is_plain => return SimpleTurn::weighted(line, scenario),
            _ => return None,
        }
        let (option, skill) = (&line.moves[0], &line.moves[0].skill);
        let (cell, amount, least) = match (skill.costs.first(), skill.stocks.first()) {
            (Some(cost), _) => (cost.cell, fixed(&cost.amount)?, cost.least),
            (None, Some(&stock)) => (stock, 1.0, 0.0),
            (None, None) => (ROUND, 0.0, 0.0),
        };
        let prices = skill.costs.len() + skill.stocks.len();
        let simple = SimpleTurn {
            cell,
            amount: amount.max(0.0),
            least,
            is_paid: prices > 0,
            ..SimpleTurn::default()
        };
        let has_one_price = prices <= 1 && skill.slots.is_empty() && skill.ready_in.is_none();
        if let Some(attack) = Attack::new(option, scenario).filter(|_| is_plain && has_one_price) {
            return Some(SimpleTurn {
                kind: TurnKind::Attack,
                is_bare: prices == 0,
                attack,
                ..simple
            });
        }
        let Some(condition) = Condition::new(line, option) else { return Some(simple) };
        let healing = SimpleHeal::new(line, option).filter(|_| has_one_price);
        let kind = if healing.is_some() { TurnKind::Heal } else { TurnKind::Conditional };
        Some(SimpleTurn { kind, condition, healing, attack: Attack::of(option), ..simple })
    }

    fn weighted(line: &Line, scenario: &Scenario) -> Option<SimpleTurn> {
        let (mut attacks, mut total) = (Vec::new(), 0.0);
        for option in &line.moves {
            let weight =
                fixed(&option.weight).filter(|&weight| weight > 0.0 && option.skill.is_free)?;
            total += weight;
            attacks.push((weight / total, Attack::new(option, scenario)?));
        }
        let attack = attacks.remove(0).1;
        // The general code makes no roll for a chance of 0 or 1, and a simple turn must roll the same dice.
        attacks.iter().all(|other| other.0 > 0.0 && other.0 < 1.0).then_some(())?;
        Some(SimpleTurn {
            kind: TurnKind::Attack,
            attack,
            others: Some(attacks.into()),
            ..SimpleTurn::default()
        })
    }
}

impl Condition {
    fn new(line: &Line, &Move { standing, fallen, .. }: &Move) -> Option<Condition> {
        let limit = |target| match line.when.as_ref().map(|when| when.against(target)) {
            Some(&Code::Below { cell, limit }) => Some((1 << target, cell, limit)),
            Some(Code::Fixed(0.0)) => Some((0, ROUND, 0.0)),
            Some(Code::Fixed(_)) | None => Some((1 << target, ROUND, f64::INFINITY)),
            _ => None,
        };
        Some(Condition {
            standing,
            fallen,
            limits: each(standing | fallen).map(limit).collect::<Option<_>>()?,
        })
    }
}

impl SimpleHeal {
    fn new(line: &Line, option: &Move) -> Option<SimpleHeal> {
        let (skill, is_sure) = (&option.skill, line.chance.is_none() && option.fallen == 0);
        let is_lowest = matches!(line.aim, Aim::Lowest(_)) && skill.spread == Spread::One;
        (is_sure && is_lowest && skill.action.only_heals()).then_some(())?;
        let need = |target| match *line.rank.as_ref()?.against(target) {
            Code::Ratio { cell, over } if cell == FIRST_HP + target => {
                Some((over, skill.heal.as_ref()?.against(target).clone()))
            }
            _ => None,
        };
        each(option.standing).map(need).collect::<Option<_>>().map(SimpleHeal)
    }
}
