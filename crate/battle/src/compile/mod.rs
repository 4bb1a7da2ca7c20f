//! A scenario as the stepper reads it: indices, bit masks, and tables for each user and target.

mod code;
mod folding;
mod layout;
mod simple_turn;
mod skill;

pub use code::{Code, Table};
pub use layout::*;
pub use simple_turn::{Attack, SimpleHeal, SimpleTurn, SimpleTurns, TurnKind};
pub use skill::{Skill, residue};

use std::ops::Range;
use std::rc::Rc;

use oddsmith_base::Side;

use crate::scenario::*;

pub struct Rulebook<'s> {
    pub scenario: &'s Scenario,
    pub layout: Layout<'s>,
    pub kits: Vec<Kit<'s>>,
    pub simple_turns: SimpleTurns,
    /// For each fighter, the HP at or below which it falls. This is just above 0, to allow for rounding errors.
    pub residue: [f64; MOST_FIGHTERS],
    pub status_formulas: Vec<StatusFormulas>,
    /// This and the `u64` fields below are masks with a bit for each fighter.
    pub sides: [u64; 2],
    pub reserves: u64,
    pub start_benched: u64,
    pub start_in_back: u64,
    pub regenerate: u64,
    pub watch_rounds: u64,
    pub watch_wounds: u64,
    pub plan_ahead: u64,
    pub act_often: u64,
    pub start_afflicted: u64,
    /// The fighters with a stat that is derived from their HP or from another resource.
    pub follow_resources: u64,
    pub starts_with_fractions: bool,
    /// The round limit if the turn order never changes and nothing happens between rounds, and otherwise 0.
    pub same_rounds_until: u32,
    /// The fighters from the fastest down, and the ranges of that list that tie. `None` if a rank can vary.
    pub ranking: Option<(Vec<u8>, Vec<Range<usize>>)>,
}

/// All that one fighter can do.
pub struct Kit<'s> {
    pub full_hp: f64,
    pub lines: Vec<Line<'s>>,
    /// A line for each action that a player could pick by hand. These are never tallied.
    pub hand: Vec<Line<'s>>,
    pub reactions: Vec<Reaction<'s>>,
    /// The derived stats that can change, each listed after those that it reads.
    pub derived: Vec<DerivedStat>,
    pub regen: Vec<(usize, Code)>,
    pub resists: Vec<(usize, Code)>,
    pub actions_per_turn: Code,
    /// Its speed or its initiative.
    pub rank: Code,
    /// Its score for replacing a fallen ally: the highest on the bench comes in.
    pub claim: Code,
    /// The cells of its uses, cooldowns and triggers.
    pub limits: Range<Cell>,
}

pub struct DerivedStat {
    pub stat: usize,
    pub cell: Cell,
    pub formula: Code,
}

pub struct Line<'s> {
    pub moves: Vec<Move<'s>>,
    pub selection: Selection,
    pub aim: Aim,
    /// What [`Aim::Lowest`] and [`Aim::Highest`] compare.
    pub rank: Option<Table>,
    pub when: Option<Table>,
    /// Parts of `when` that do not depend on the target.
    pub preconditions: Vec<Code>,
    pub chance: Option<Code>,
}

/// How a line picks among its moves.
#[derive(Clone, Copy, PartialEq)]
pub enum Selection {
    Only,
    ByWeight,
    MostDamage,
}

/// One action of one line.
pub struct Move<'s> {
    pub skill: Rc<Skill<'s>>,
    pub weight: Code,
    /// The fighters that it may target while they stand, and those that it may target once they have fallen.
    pub standing: u64,
    pub fallen: u64,
    /// The fighters that it may target while they are on the bench.
    pub benched: u64,
    /// Its index in [`Scenario::counters`].
    pub counter: usize,
}

pub struct Reaction<'s> {
    pub cause: Cause,
    pub line: Line<'s>,
    pub times_left: Option<Cell>,
}

/// A status's formulas, for each fighter that can give it.
pub struct StatusFormulas {
    pub duration: Vec<Option<Table>>,
    pub damage: Vec<Option<Table>>,
    pub heal: Vec<Option<Table>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Counter {
    pub fighter: usize,
    /// Its index in [`Unit::lines`]. `None` for a pick from the repertoire.
    pub line: Option<usize>,
    pub action: usize,
}

impl Scenario {
    /// One for each action of each line of each fighter.
    pub fn counters(&self) -> Vec<Counter> {
        let mut counters = Vec::new();
        for (fighter, Fighter { unit, repertoire, .. }) in self.fighters.iter().enumerate() {
            for (line, tactic) in self.units[*unit].lines().enumerate() {
                counters.extend(tactic.uses.iter().map(|choice| Counter {
                    fighter,
                    line: Some(line),
                    action: choice.0,
                }));
            }
            counters.extend(repertoire.iter().map(|&action| Counter {
                fighter,
                line: None,
                action,
            }));
        }
        counters
    }
}

impl<'s> Rulebook<'s> {
    pub fn new(scenario: &'s Scenario) -> Rulebook<'s> {
        let (mut layout, counters) = (Layout::new(scenario), scenario.counters());
        let everyone = 0..scenario.fighters.len();
        let kits: Vec<Kit> =
            everyone.clone().map(|user| Kit::new(&mut layout, user, &counters)).collect();
        let mask_of = |has: &dyn Fn(&Fighter, &Kit) -> bool| {
            everyone
                .clone()
                .fold(0, |mask, at| mask | u64::from(has(&scenario.fighters[at], &kits[at])) << at)
        };
        let is_round = |reaction: &Reaction| matches!(reaction.cause, Cause::Round { .. });
        let has_priority =
            |line: &Line| line.moves.iter().any(|option| option.skill.action.priority != 0.0);
        let formulas_of = |(status, givers): (&Status, &u64)| {
            let tables = |formula: Option<FormulaId>| {
                let table = |giver| {
                    Some(layout.table(
                        formula.filter(|_| givers >> giver & 1 == 1)?,
                        giver,
                        u64::MAX,
                    ))
                };
                everyone.clone().map(table).collect()
            };
            StatusFormulas {
                duration: tables(status.duration),
                damage: tables(status.damage),
                heal: tables(status.heal),
            }
        };
        let plan_ahead =
            mask_of(&|_, kit| scenario.rules.is_planned || kit.lines.iter().any(has_priority));
        let regenerate = mask_of(&|_, kit| !kit.regen.is_empty());
        let watch_rounds = mask_of(&|_, kit| kit.reactions.iter().any(is_round));
        let (ranking, rerolls) = (ranking(&kits), scenario.rules.reroll);
        let order_stays = match (scenario.rules.order, &ranking) {
            (Order::AFirst | Order::BFirst, _) => true,
            (Order::Speed(_) | Order::Initiative(_), Some((_, ties))) => {
                ties.is_empty() || !rerolls
            }
            (Order::EitherFirst | Order::Initiative(_), _) => !rerolls,
            (Order::Speed(_) | Order::Gauge(_), _) => false,
        };
        let act_often = mask_of(&|_, kit| kit.actions_per_turn != Code::Fixed(1.0));
        let watch_wounds = mask_of(&|_, kit| !kit.reactions.iter().all(is_round));
        let start_benched = mask_of(&|fighter, _| fighter.starts_benched());
        let follow_resources = mask_of(&|fighter, _| {
            let is_resource = |stat: usize| scenario.stats[stat].is_resource;
            fighter.derived.iter().any(|stat| scenario.formulas[stat.1].reads_stat(&is_resource))
        });
        // Simple turns assume that a foe is on the field, and do not update derived stats.
        let needs_tactics =
            if start_benched | follow_resources == 0 { plan_ahead | act_often } else { u64::MAX };
        let are_alike = order_stays && regenerate | watch_rounds | plan_ahead | start_benched == 0;
        Rulebook {
            scenario,
            status_formulas: scenario
                .statuses
                .iter()
                .zip(&layout.givers)
                .map(formulas_of)
                .collect(),
            sides: Side::BOTH.map(|side| mask_of(&|fighter, _| fighter.side == side)),
            reserves: mask_of(&|fighter, _| fighter.is_reserve),
            start_benched,
            start_in_back: mask_of(&|fighter, _| {
                fighter.place.is_some_and(|place| scenario.row_of(fighter.side, place) == Row::Back)
            }),
            regenerate,
            watch_rounds,
            same_rounds_until: if are_alike { scenario.rules.round_limit } else { 0 },
            watch_wounds,
            plan_ahead,
            act_often,
            follow_resources,
            starts_with_fractions: layout.start.iter().any(|amount| amount.fract() != 0.0),
            simple_turns: SimpleTurns::new(&kits, scenario, needs_tactics, watch_wounds),
            start_afflicted: mask_of(&|fighter, _| {
                !scenario.units[fighter.unit].start_statuses.is_empty()
            }),
            ranking,
            residue: std::array::from_fn(|unit| {
                kits.get(unit).map_or(0.0, |kit| residue(kit.full_hp))
            }),
            layout,
            kits,
        }
    }
}

fn ranking(kits: &[Kit]) -> Option<(Vec<u8>, Vec<Range<usize>>)> {
    let fixed = |kit: &Kit| if let Code::Fixed(rank) = kit.rank { Some(rank) } else { None };
    let ranks: Vec<f64> = kits.iter().map(fixed).collect::<Option<_>>()?;
    let mut order: Vec<u8> = Vec::new();
    for (at, rank) in ranks.iter().enumerate() {
        order.insert(order.partition_point(|&other| ranks[other as usize] >= *rank), at as u8);
    }
    let (mut ties, mut start) = (Vec::new(), 0);
    for tie in order.chunk_by(|&one, &other| ranks[one as usize] == ranks[other as usize]) {
        ties.extend((tie.len() > 1).then_some(start..start + tie.len()));
        start += tie.len();
    }
    Some((order, ties))
}

impl<'s> Kit<'s> {
    /// Indexes `lines`, and past their end `hand`.
    pub fn line(&self, at: usize) -> &Line<'s> {
        self.lines.get(at).unwrap_or_else(|| &self.hand[at - self.lines.len()])
    }

    fn new(layout: &mut Layout<'s>, user: usize, counters: &[Counter]) -> Kit<'s> {
        let scenario = layout.scenario;
        let fighter = &scenario.fighters[user];
        let (unit, first_limit) = (&scenario.units[fighter.unit], layout.start.len());
        let known = scenario.known_actions(user);
        let skills: Vec<_> =
            known.iter().map(|&action| Rc::new(Skill::new(layout, user, action))).collect();
        let times: Vec<_> =
            unit.triggers.iter().map(|trigger| Some(layout.add(trigger.times?))).collect();
        let layout = &*layout;

        let mut counter = counters.partition_point(|counter| counter.fighter < user);
        let mut line = |tactic: &Tactic| {
            let mut moves = Vec::new();
            for &(action, weight) in &tactic.uses {
                let skill = skills[known.partition_point(|&other| other < action)].clone();
                let reach = skill.reaches_standing | skill.reaches_fallen;
                let (standing, fallen) = match (tactic.on, tactic.wastes) {
                    (Aim::Fallen, false) => (0, skill.reaches_fallen),
                    (Aim::Fallen, true) => (0, reach),
                    // A fallen user can target itself, which happens only in a trigger on falling.
                    _ if skill.action.whom == Whom::Own => (skill.reaches_standing, reach),
                    (_, false) => (skill.reaches_standing, skill.reaches_fallen),
                    (_, true) => (skill.reaches_standing, reach),
                };
                let among = if tactic.on == Aim::Own { 1 << user } else { u64::MAX };
                let weight = weight.map_or(Code::Fixed(1.0), |weight| layout.code(weight, user));
                moves.push(Move {
                    benched: if skill.action.whom == Whom::Bench {
                        scenario.reach(user, Whom::Bench)
                    } else {
                        0
                    },
                    skill,
                    weight,
                    standing: standing & among,
                    fallen: fallen & among,
                    counter,
                });
                counter += 1;
            }
            let targets = moves
                .iter()
                .fold(0, |all, option| all | option.standing | option.fallen | option.benched);
            Line {
                selection: if tactic.uses.iter().any(|choice| choice.1.is_some()) {
                    Selection::ByWeight
                } else {
                    Selection::Only
                },
                moves,
                aim: tactic.on,
                rank: match tactic.on {
                    Aim::Lowest(rank) | Aim::Highest(rank) => {
                        Some(layout.table(rank, user, targets))
                    }
                    _ => None,
                },
                when: tactic.when.map(|when| layout.table(when, user, targets)),
                preconditions: (tactic.when.map(|when| layout.preconditions(when, user)))
                    .unwrap_or_default(),
                chance: tactic.chance.map(|chance| layout.code(chance, user)),
            }
        };
        let mut lines: Vec<Line> = unit.tactics.iter().map(&mut line).collect();
        let reaction = |(trigger, times_left): (&Trigger, _)| Reaction {
            cause: trigger.cause,
            line: line(&trigger.tactic),
            times_left,
        };
        let reactions = unit.triggers.iter().zip(times).map(reaction).collect();
        let uses = fighter.repertoire.iter().map(|&action| (action, None)).collect();
        let mut best = line(&Tactic { uses, ..Tactic::default() });
        let rest =
            best.moves.iter().position(|option| Some(option.skill.index) == scenario.rules.rest);
        let rest =
            rest.map(|at| Line { moves: vec![best.moves.remove(at)], ..line(&Tactic::default()) });
        best.moves.retain(|option| option.skill.action.is_attack());
        best.selection = if best.moves.len() > 1 { Selection::MostDamage } else { Selection::Only };
        lines.extend((!best.moves.is_empty()).then_some(best).into_iter().chain(rest));

        let is_at_hand = |action: &usize| {
            fighter.repertoire.contains(action)
                || unit.tactics.iter().flat_map(|tactic| &tactic.uses).any(|used| used.0 == *action)
        };
        let hand = known
            .iter()
            .filter(|action| is_at_hand(action))
            .map(|&action| line(&Tactic { uses: vec![(action, None)], ..Tactic::default() }))
            .collect();

        let codes = |list: &[(usize, FormulaId)]| {
            list.iter().map(|&(at, id)| (at, layout.code(id, user))).collect()
        };
        let derived = |&(stat, formula): &(usize, FormulaId)| {
            let cell = layout.stats[user][stat]?;
            Some(DerivedStat { stat, cell, formula: layout.code(formula, user) })
        };
        Kit {
            full_hp: fighter.full(HP),
            lines,
            hand,
            reactions,
            derived: fighter.derived.iter().filter_map(derived).collect(),
            regen: codes(&unit.regen),
            resists: codes(&unit.resists),
            actions_per_turn: unit
                .actions_per_turn
                .map_or(Code::Fixed(1.0), |count| layout.code(count, user)),
            rank: match scenario.rules.order {
                Order::Speed(rank) | Order::Initiative(rank) | Order::Gauge(rank) => {
                    layout.code(rank, user)
                }
                _ => Code::Fixed(0.0),
            },
            claim: scenario
                .rules
                .replace
                .map_or(Code::Fixed(0.0), |claim| layout.code(claim, user)),
            limits: first_limit..layout.start.len(),
        }
    }
}
