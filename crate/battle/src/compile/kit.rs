//! All that one fighter can do.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use super::code::Code;
use super::layout::{Cell, Layout};
use super::lines::{Line, LineMaker, Move, Setting};
use super::skill::{Price, Skill};
use super::traits::{self, ActiveModifier, ActivePool, Compulsion, Reaction};
use super::watch::Watch;
use crate::scenario::*;

pub struct Kit {
    pub full_hp: f64,
    pub moves: Vec<Rc<Move>>,
    pub lines: Rc<[Line]>,
    /// The lines that it tries at the end of each other unit's turn.
    pub legendary_lines: Vec<Line>,
    /// The index of a move for each action that a player could pick by hand.
    pub hand: Vec<usize>,
    /// Whether it has bonus or free actions, or one that takes several, and so follows its tactics until none applies.
    pub has_turn_in_parts: bool,
    pub reactions: Vec<Reaction>,
    /// For each [`Quantity`].
    pub modifiers: [Box<[ActiveModifier]>; Quantity::ALL.len()],
    pub pools: Vec<ActivePool>,
    pub compulsions: Vec<Compulsion>,
    /// The derived stats that can change, each listed after those that it reads.
    pub derived: Vec<DerivedStat>,
    pub regen: Vec<(usize, Code, FormulaId)>,
    pub resists: Vec<(usize, Code)>,
    /// Each status that it could be barred from having, with the condition for that.
    pub barred_statuses: Vec<(usize, Code)>,
    pub gains_when_hit: Vec<(usize, Code)>,
    /// The resources that may start anew in each fight of a journey, with the condition for that.
    pub fresh: Vec<(usize, Code)>,
    pub actions_per_turn: Code,
    /// What it gets back at the start of its turn: the parts of a turn, and each free action.
    pub allowances: Vec<(TurnPart, Cell, Code)>,
    /// The action, cell and chance of each [`Price::Charge`].
    pub charges: Vec<(usize, Cell, Code)>,
    /// Each action that has `uses`, with the cell of those that are left.
    pub uses: Vec<(usize, Cell)>,
    /// The resources whose starting amounts are rolled, and the amount of its own pool.
    pub start_rolls: Vec<(usize, Code)>,
    pub start_pool: Option<Code>,
    /// What it rolls while it is dying, and what that must reach.
    pub dying_roll: Option<(Code, Code)>,
    /// Its speed or its initiative.
    pub rank: Code,
    /// Its score for replacing a fallen ally: the highest on the bench comes in.
    pub claim: Code,
    /// Its type match-up against each fighter. Empty if no formula reads that.
    pub matchups: Box<[f64]>,
    /// The cells of its uses, cooldowns and triggers.
    pub limits: Range<Cell>,
}

pub struct DerivedStat {
    pub stat: usize,
    pub cell: Cell,
    pub formula: Code,
}

impl Kit {
    pub(super) fn new(
        layout: &mut Layout,
        watch: &Watch,
        user: usize,
        counters: &[Counter],
    ) -> Kit {
        let (scenario, first_limit) = (layout.scenario.clone(), layout.start.len());
        let fighter = &scenario.fighters[user];
        let unit = &scenario.units[fighter.unit];
        let skill = |action: usize| {
            let once_a_turn =
                (scenario.actions[action].takes == TurnPart::Free).then(|| layout.add(1.0));
            (action, (Rc::new(Skill::new(layout, watch, user, action)), once_a_turn))
        };
        let skills: BTreeMap<_, _> = scenario.known_actions(user).into_iter().map(skill).collect();
        let times_left: Vec<_> = scenario
            .triggers_of(user)
            .map(|(_, trigger)| Some(layout.add(trigger.times?)))
            .collect();
        let layout = &*layout;

        let at_hand = scenario.actions_at_hand(user);
        let is_a_part = |&action: &usize| {
            let Action { takes, takes_count, .. } = scenario.actions[action];
            takes != TurnPart::Action || takes_count != 1.0
        };
        let own_counters = counters
            .iter()
            .copied()
            .zip(0..)
            .skip(counters.partition_point(|it| it.fighter < user));
        let mut maker = LineMaker {
            layout,
            user,
            skills,
            counters: own_counters.take_while(|(counter, _)| counter.fighter == user).collect(),
            has_turn_in_parts: !scenario.is_camp() && at_hand.iter().any(is_a_part),
            may_hide: watch.modified[Quantity::Targeting as usize],
            sequences: BTreeMap::new(),
            moves: Vec::new(),
        };
        let code = |formula| layout.code(formula, user);
        let codes =
            |list: &[(usize, FormulaId)]| list.iter().map(|&(at, id)| (at, code(id))).collect();
        let derived = |&(stat, formula): &(usize, FormulaId)| {
            Some(DerivedStat {
                stat,
                cell: layout.fighters[user].stats[stat]?,
                formula: code(formula),
            })
        };
        let matchups =
            layout.fighters[user].matchup.iter().flat_map(|_| 0..scenario.fighters.len());
        let may_be_true =
            |&(_, formula): &(usize, FormulaId)| !scenario.is_always(formula, user, 0.0);
        let bans =
            each(fighter.may_bear).filter_map(|at| Some((at, scenario.statuses[at].unless?)));
        Kit {
            full_hp: fighter.full(HP),
            lines: maker.tactics(Setting::OwnTurn).into(),
            legendary_lines: maker.tactics(Setting::AfterOthersTurn),
            hand: (at_hand.iter())
                .filter_map(|&action| {
                    Some(maker.plain_line(&[action], Setting::OwnTurn)?.moves[0].index)
                })
                .collect(),
            has_turn_in_parts: maker.has_turn_in_parts,
            reactions: maker.reactions(&times_left),
            modifiers: Quantity::ALL.map(|quantity| traits::modifiers(layout, user, quantity)),
            pools: traits::pools(layout, user),
            compulsions: maker.compulsions(),
            derived: fighter.derived.iter().filter_map(derived).collect(),
            regen: (unit.regen.iter().copied().filter(may_be_true))
                .map(|(stat, amount)| (stat, code(amount), amount))
                .collect(),
            barred_statuses: bans.filter(may_be_true).map(|(at, test)| (at, code(test))).collect(),
            gains_when_hit: codes(&unit.gains_when_hit),
            fresh: codes(&unit.fresh),
            resists: codes(&unit.resists),
            actions_per_turn: unit.actions_per_turn.map_or(Code::Fixed(1.0), code),
            allowances: maker.allowances(),
            charges: maker.charges(),
            uses: maker.uses(),
            start_rolls: codes(&fighter.start_rolls),
            start_pool: unit.traits.pool_amount().map(code),
            dying_roll: fighter
                .dying
                .and_then(|dying| dying.roll)
                .map(|(roll, goal)| (code(roll), code(goal))),
            rank: match scenario.rules.order {
                Order::Speed(rank) | Order::Initiative(rank) | Order::Gauge(rank) => code(rank),
                _ => Code::Fixed(0.0),
            },
            claim: scenario.rules.replace.map_or(Code::Fixed(0.0), code),
            matchups: matchups.map(|foe| scenario.matchup(user, foe)).collect(),
            limits: first_limit..layout.start.len(),
            moves: maker.moves,
        }
    }
}

impl LineMaker<'_> {
    /// The unit's own lines, then one for the attacks of its repertoire, and last the rules' rest. A camp has only
    /// the lines for between fights.
    fn tactics(&mut self, setting: Setting) -> Vec<Line> {
        let scenario = &*self.layout.scenario;
        let fighter = &scenario.fighters[self.user];
        let own = scenario.units[fighter.unit].tactics.iter().enumerate();
        let own = own.filter(|(_, tactic)| tactic.is_between_fights == scenario.is_camp());
        let (own, mut lines) = (Vec::from_iter(own), Vec::new());
        for run in own.chunk_by(|one, next| one.1.is_rated && next.1.is_rated) {
            let made = run.iter().filter_map(|&(at, tactic)| self.line(tactic, Some(at), setting));
            lines.extend(made.reduce(|one, next| Line {
                moves: [one.moves, next.moves].concat().into(),
                ..one
            }));
        }
        if scenario.is_camp() {
            return lines;
        }
        let mut attacks = fighter.repertoire.clone();
        attacks.retain(|&action| {
            scenario.actions[action].is_attack() && Some(action) != scenario.rules.rest
        });
        lines.extend(self.plain_line(&attacks, setting));
        lines.extend(self.plain_line(scenario.rules.rest.as_slice(), setting));
        lines
    }

    fn allowances(&self) -> Vec<(TurnPart, Cell, Code)> {
        let left = TurnPart::COUNTED.into_iter().zip(self.layout.fighters[self.user].left);
        let counted = left.filter_map(|(part, cell)| {
            Some((part, cell?, self.layout.allowance_code(self.user, part)))
        });
        let free = self
            .skills
            .values()
            .filter_map(|skill| Some((TurnPart::Free, skill.1?, Code::Fixed(1.0))));
        counted.chain(free).collect()
    }

    fn uses(&self) -> Vec<(usize, Cell)> {
        let limited =
            self.skills.iter().filter(|it| self.layout.scenario.actions[*it.0].uses.is_some());
        // An item is a stock too, but comes later among the prices.
        let stock = |price: &Price| if let Price::Stock(cell) = price { Some(*cell) } else { None };
        limited
            .filter_map(|(&at, (skill, _))| Some((at, skill.prices.iter().find_map(stock)?)))
            .collect()
    }

    fn charges(&self) -> Vec<(usize, Cell, Code)> {
        let prices = self
            .skills
            .values()
            .flat_map(|(skill, _)| skill.prices.iter().map(|price| (skill.index, price)));
        let charge = |(action, price): (usize, &Price)| match price {
            Price::Charge { cell, chance } => Some((action, *cell, chance.clone())),
            _ => None,
        };
        prices.filter_map(charge).collect()
    }
}
