//! A scenario as the stepper reads it: indices, bit masks, and flat lists of steps for each user.

mod code;
mod comparison;
mod folding;
mod gate;
mod kit;
mod layout;
mod lines;
mod memo;
mod plain_hit;
mod ranking;
mod recent;
mod round_cycle;
mod skill;
mod statuses;
mod steps;
mod sure_turn;
mod traits;
mod watch;

pub use code::{Code, Shortcut, Table, Tree};
pub use gate::Gate;
pub use kit::Kit;
pub use layout::*;
pub use lines::{Check, Line, Move, Pick, Scoring, Selection, Takes};
pub use memo::Memo;
pub use plain_hit::{PlainD20, PlainHit, PlainHits};
pub use ranking::Ranking;
pub use round_cycle::RoundCycle;
pub use skill::{Estimate, Price, Skill, residue};
pub use statuses::StatusRules;
pub use steps::{ActionStep, D20Roll, HitStep};
pub use sure_turn::{SureAttack, SureTurn, TurnKind};
pub use traits::{ActiveModifier, Answer, Compulsion, Reaction};
pub use watch::{Watch, Watcher, WoundWatcher};

use std::rc::Rc;
use std::sync::Arc;

use oddsmith_base::Side;

use crate::scenario::*;
use sure_turn::SureTurnMaker;

/// Each `u64` has a bit for each fighter.
pub struct Rulebook {
    pub scenario: Arc<Scenario>,
    /// A copy of the scenario's, which saves the hot loop a pointer.
    pub settings: Rules,
    pub layout: Layout,
    pub kits: Vec<Kit>,
    /// Each fighter's [`Kit::lines`], where the stepper reaches them with one pointer.
    pub lines: [Rc<[Line]>; MOST_FIGHTERS],
    pub statuses: StatusRules,
    pub watch: Watch,
    pub sure_turns: Option<Box<[SureTurn; MOST_FIGHTERS]>>,
    /// For each fighter, the HP at or below which it falls. This is just above 0, to allow for rounding errors.
    pub residue: [f64; MOST_FIGHTERS],
    pub sides: [u64; 2],
    pub reserves: u64,
    pub start_standing: u64,
    pub start_benched: u64,
    pub start_in_back: u64,
    /// Those that get statuses, rolled amounts or parts of a turn as they enter the battle.
    pub need_set_up: u64,
    pub regenerate: u64,
    pub plan_ahead: u64,
    pub have_sequences: u64,
    pub may_be_forced: u64,
    pub have_legendary_lines: u64,
    pub have_dying_rule: u64,
    /// Those whose turn is more than one action, even when they have no status.
    pub have_long_turns: u64,
    /// Those whose turn begins or ends with more than their statuses' usual tick.
    pub have_turn_events: u64,
    /// Those whose turn matters even when they do not stand.
    pub have_idle_turns: u64,
    /// For each [`Period`], the cells of the triggers whose `times` are counted within it.
    pub counted_per: [Vec<Cell>; 3],
    pub has_matchups: bool,
    /// Whether a starting amount or a full one is a fraction.
    pub starts_with_fractions: bool,
    /// Whether anything happens between a round's last turn and the next one's first, apart from lining up.
    pub has_round_events: bool,
    /// The round limit if the turn order never changes and nothing happens between rounds, and otherwise 0.
    pub same_rounds_until: u32,
    /// The order in which fighters win ties, and whether that is shuffled.
    pub tie_order: Vec<u8>,
    pub draws_lots: bool,
    /// The turn order for each set of speeds, if those are not rolled and seldom change.
    pub rankings: Option<Memo<Ranking>>,
}

impl Rulebook {
    pub fn new(scenario: &Arc<Scenario>) -> Rulebook {
        Rulebook::of(Layout::new(scenario))
    }

    /// Like [`new`](Self::new), for one of many rulebooks that share a bound on their folded steps.
    pub fn within(scenario: &Arc<Scenario>, steps_left: &std::cell::Cell<usize>) -> Rulebook {
        let layout = Layout::new(scenario);
        let allowed = layout.steps_left_to_fold.get().min(steps_left.get());
        layout.steps_left_to_fold.set(allowed);
        let rules = Rulebook::of(layout);
        steps_left.update(|left| left - allowed + rules.layout.steps_left_to_fold.get());
        rules
    }

    /// A rulebook without plain hits and sure turns, by which tests check those.
    pub fn without_fast_paths(scenario: &Arc<Scenario>) -> Rulebook {
        let mut layout = Layout::new(scenario);
        layout.has_fast_paths = false;
        Rulebook::of(layout)
    }

    fn of(mut layout: Layout) -> Rulebook {
        let scenario = &layout.scenario.clone();
        let counters = scenario.counters();
        let watch = Watch::new(&layout);
        let kit = |user| Kit::new(&mut layout, &watch, user, &counters);
        let kits: Vec<Kit> = (0..scenario.fighters.len()).map(kit).collect();
        let fighters = |holds: &dyn Fn(&Fighter) -> bool| {
            scenario.fighters_where(&|at| holds(&scenario.fighters[at]))
        };
        let with = |holds: &dyn Fn(&Kit) -> bool| scenario.fighters_where(&|at| holds(&kits[at]));
        let has_priority = |kit: &Kit| {
            kit.lines.iter().flat_map(|line| &line.moves).any(|it| it.skill.priority != 0.0)
        };

        let counted_per = [Period::Battle, Period::Round, Period::Turn].map(|period| {
            let triggers = kits
                .iter()
                .enumerate()
                .flat_map(|(at, kit)| scenario.triggers_of(at).zip(&kit.reactions));
            triggers
                .filter(|((_, trigger), _)| trigger.per == period)
                .filter_map(|(_, it)| it.times_left)
                .collect()
        });
        let mut rules = Rulebook {
            scenario: scenario.clone(),
            settings: scenario.rules.clone(),
            lines: std::array::from_fn(|unit| {
                kits.get(unit).map(|kit| kit.lines.clone()).unwrap_or_default()
            }),
            statuses: StatusRules::new(&layout),
            residue: std::array::from_fn(|unit| {
                kits.get(unit).map_or(0.0, |kit| residue(kit.full_hp))
            }),
            sides: Side::BOTH.map(|side| fighters(&|it| it.side == side)),
            reserves: fighters(&|it| it.is_reserve),
            start_standing: fighters(&|it| !it.is_reserve && it.starts_with(HP) > 0.0),
            start_benched: fighters(&Fighter::starts_benched),
            start_in_back: fighters(&|it| {
                it.place.is_some_and(|place| scenario.row_of(it.side, place) == Row::Back)
            }),
            need_set_up: fighters(&|it| !scenario.units[it.unit].start_statuses.is_empty())
                | with(&|kit| {
                    kit.start_pool.is_some() || kit.start_rolls.len() + kit.allowances.len() > 0
                }),
            regenerate: with(&|kit| !kit.regen.is_empty()),
            plan_ahead: with(&|kit| scenario.rules.is_planned || has_priority(kit)),
            have_sequences: with(&|kit| kit.moves.iter().any(|option| !option.sequence.is_empty())),
            may_be_forced: with(&|kit| !kit.compulsions.is_empty()),
            have_legendary_lines: with(&|kit| !kit.legendary_lines.is_empty()),
            have_dying_rule: fighters(&|it| it.dying.is_some()),
            counted_per,
            has_matchups: with(&|kit| !kit.matchups.is_empty()) != 0,
            starts_with_fractions: layout.start.iter().any(|amount| amount.fract() != 0.0)
                || fighters(&|it| {
                    scenario
                        .stats
                        .iter()
                        .enumerate()
                        .any(|(at, stat)| stat.is_resource && it.full(at).fract() != 0.0)
                }) != 0,
            tie_order: scenario.tie_order().collect(),
            draws_lots: false,
            rankings: ranking::memo(&layout, &kits),

            have_long_turns: 0,
            have_turn_events: 0,
            have_idle_turns: 0,
            has_round_events: false,
            same_rounds_until: 0,
            sure_turns: None,
            watch,
            layout,
            kits,
        };
        rules.find_what_can_be_skipped();
        rules
    }

    /// Fills in the fields by which the stepper skips the mechanisms that a fighter does not have.
    fn find_what_can_be_skipped(&mut self) {
        let (scenario, statuses, watch) = (&*self.scenario, &self.statuses, &self.watch);
        let with =
            |holds: &dyn Fn(&Kit) -> bool| scenario.fighters_where(&|at| holds(&self.kits[at]));
        let bearers =
            |these: u64| scenario.fighters_where(&|at| scenario.fighters[at].may_bear & these != 0);
        let subjects = |occasion: Occasion| watch.subjects[occasion as usize];
        let everyone_if = |holds: bool| if holds { u64::MAX } else { 0 };

        let remember = scenario.fighters_where(&|at| {
            let cells = &self.layout.fighters[at];
            !cells.taken.is_empty() || cells.slots_spent.is_some()
        });
        let on_givers_turns =
            statuses.at(Moment::GiverTurnStart) | statuses.at(Moment::GiverTurnEnd);
        let givers =
            scenario.fighters_where(&|at| scenario.fighters[at].may_give & on_givers_turns != 0);
        let with_turn_triggers = subjects(Occasion::TurnStart) | subjects(Occasion::TurnEnd);
        self.have_turn_events = with(&|kit| kit.allowances.len() + kit.charges.len() > 0)
            | remember
            | givers
            | with_turn_triggers
            | bearers(statuses.at(Moment::TurnStart))
            | everyone_if(
                self.have_legendary_lines != 0
                    || !self.counted_per[Period::Turn as usize].is_empty(),
            );
        self.have_long_turns = self.have_turn_events
            | self.have_sequences
            | self.may_be_forced
            | everyone_if(self.settings.is_declared)
            | with(&|kit| kit.actions_per_turn.fixed() != Some(1.0) || kit.has_turn_in_parts);
        self.have_idle_turns = givers
            | self.have_dying_rule
            | with_turn_triggers & with(&|kit| kit.reactions.iter().any(|it| it.while_fallen));
        self.have_long_turns |= self.have_idle_turns;
        self.has_round_events = self.regenerate | watch.on_rounds | statuses.at(Moment::RoundEnd)
            != 0
            || subjects(Occasion::BattleStart) | subjects(Occasion::RoundEnd) != 0
            || !self.counted_per[Period::Round as usize].is_empty();

        let Rules { order, reroll, alternates, round_limit, min_damage, .. } = self.settings;
        let fixed: Option<Vec<f64>> = self.kits.iter().map(|kit| kit.rank.fixed()).collect();
        let ranking = fixed.map(|ranks| Ranking::new(scenario, &ranks));
        self.draws_lots = self.settings.ties.is_none()
            && (self.settings.is_declared || ranking.as_ref().is_none_or(|it| !it.ties.is_empty()));
        let order_stays = match (order, ranking) {
            (Order::AFirst | Order::BFirst, _) => !alternates,
            (Order::EitherFirst, _) => !alternates && !reroll,
            (Order::Speed(_) | Order::Initiative(_), Some(Ranking { ties, .. })) => {
                ties.is_empty() || !reroll
            }
            (Order::Initiative(_), _) => !reroll,
            (Order::Speed(_) | Order::Gauge(_), _) => false,
        };
        let are_alike =
            order_stays && !self.has_round_events && self.plan_ahead | self.start_benched == 0;
        self.same_rounds_until = if are_alike { round_limit } else { 0 };
        // Sure turns assume that a foe is on the field, and skip the turns of the fallen.
        let needs_general_code = self.start_benched | self.have_idle_turns != 0
            || self.has_matchups
            || scenario.is_camp();
        let maker = SureTurnMaker {
            kits: &self.kits,
            special_users: self.plan_ahead
                | self.have_long_turns
                | watch.follow_resources
                | everyone_if(needs_general_code),
            special_targets: watch.have_deep_wounds
                | watch.wound_subjects
                | watch.modified[Quantity::Targeting as usize],
            min_damage,
        };
        self.sure_turns = maker.make().filter(|_| self.layout.has_fast_paths);
    }

    pub fn side_of(&self, unit: usize) -> u64 {
        self.sides[usize::from(self.sides[0] >> unit & 1 == 0)]
    }
}
