//! A position as a short string of bytes. Positions that differ only in what can no longer matter get the same key.

use super::State;
use super::state::{Gauge, Plan, Sequence, Turn};
use crate::compile::{ActionStep, Cell, Price, ROUND, RoundCycle, Rulebook, SLOT, status_cells};
use crate::scenario::{Moment, Order, Term, each};

/// Writes and reads the keys of one rulebook's positions. A position is a [`State`] between two steps.
pub struct Keys {
    cycle: Option<RoundCycle>,
    /// The cells that are always written before they are read within a step.
    pub(crate) scratch: Vec<Cell>,
    /// The cells that hold the round from which an action can be used again.
    pub(crate) cooldowns: Vec<Cell>,
    /// The bearer, the status and the cells of each status that a fighter may bear.
    statuses: Vec<(usize, usize, std::ops::Range<Cell>)>,
    /// Each fighter that has a rule for dying, with the first of that rule's cells.
    dying: Vec<(usize, Cell)>,
    needs_tie_order: bool,
    /// The fighters at the end of whose turns it matters which statuses others have just gained.
    read_all_renewals: u64,
}

impl Keys {
    pub fn new(rules: &Rulebook) -> Keys {
        let (scenario, layout) = (&*rules.scenario, &rules.layout);
        let skills = || rules.kits.iter().flat_map(|kit| &kit.moves).map(|option| &*option.skill);
        let mut scratch: Vec<Cell> = layout.hit_facts.iter().map(|fact| fact.1).collect();
        if !scenario.formulas.iter().any(|formula| formula.reads(&|term| term == Term::Slot)) {
            scratch.push(SLOT);
        }
        for step in skills().flat_map(|skill| &skill.steps) {
            if let ActionStep::ForgetRoll(cell) = *step {
                scratch.extend([cell, cell + 1]);
            }
        }
        let mut cooldowns = Vec::new();
        for price in skills().flat_map(|skill| &skill.prices) {
            if let Price::Cooldown { cell, .. } = *price {
                cooldowns.push(cell);
            }
        }
        cooldowns.sort_unstable();
        cooldowns.dedup();
        let (mut statuses, mut dying) = (Vec::new(), Vec::new());
        for (unit, cells) in layout.fighters.iter().enumerate() {
            for (status, first) in cells.statuses.iter().enumerate() {
                let count = status_cells(&scenario.statuses[status]);
                statuses.extend(first.map(|first| (unit, status, first..first + count)));
            }
            dying.extend(cells.dying.map(|first| (unit, first)));
        }
        let (order, settings) = (rules.settings.order, &rules.settings);
        let may_lack_turns =
            matches!(order, Order::Gauge(_)) || settings.is_planned || rules.start_benched != 0;
        let ranks_again = !settings.reroll && matches!(order, Order::Speed(_));
        let needs_tie_order = may_lack_turns || ranks_again;
        Keys {
            cycle: RoundCycle::of(scenario),
            scratch,
            cooldowns,
            statuses,
            dying,
            needs_tie_order,
            read_all_renewals: match rules.statuses.at(Moment::GiverTurnEnd) {
                0 => 0,
                _ => rules.have_turn_events,
            },
        }
    }

    /// Appends the key of `state`, and leaves in `state` the position that the key stands for. That may be in an earlier
    /// round from which the battle goes on in the same way, apart from the round limit.
    pub fn write(&self, state: &mut State, key: &mut Vec<u8>) {
        self.forget_the_past(state);
        state.code(key);
    }

    /// Sets `state` to the position of a key.
    pub fn read(&self, mut key: &[u8], state: &mut State) {
        state.code(&mut key);
    }

    fn forget_the_past(&self, state: &mut State) {
        let real_round = f64::from(state.round);
        state.round = self.cycle.map_or(state.round, |cycle| cycle.earliest_like(state.round));
        state.cells[ROUND] = state.round.into();
        for &cell in &self.cooldowns {
            let wait = state.cells[cell] - real_round;
            state.cells[cell] = if wait > 0.0 { state.cells[ROUND] + wait } else { 0.0 };
        }
        self.scratch.iter().for_each(|&cell| state.cells[cell] = 0.0);
        for (unit, status, cells) in &self.statuses {
            if state.bears(*unit) >> status & 1 == 0 {
                state.cells[cells.clone()].fill(0.0);
            }
        }
        for &(unit, first) in &self.dying {
            if (state.fallen & !state.dead) >> unit & 1 == 0 {
                state.cells[first..][..2].fill(0.0);
            }
        }
        for unit in each(state.afflicted) {
            // Any other renewal is left over from an earlier turn, and must not tell two positions apart.
            let matters = state.turn.is_some_and(|turn| {
                turn.unit == unit || self.read_all_renewals >> turn.unit & 1 == 1
            });
            state.renewed[unit] &= if matters { state.bears(unit) } else { 0 };
        }
        let have_plans = state.committed & !state.unplanned;
        state.prioritised &= have_plans;
        for (unit, plan) in state.plans.iter_mut().enumerate() {
            *plan = plan.filter(|_| have_plans >> unit & 1 == 1);
        }
        if !self.needs_tie_order {
            state.tie_order.clear();
        }
    }
}

impl State {
    /// The fighters whose plans for this round are made and not yet carried out.
    pub fn with_plans(&self) -> u64 {
        self.committed & !self.unplanned & self.standing
    }

    pub fn is_planning(&self) -> bool {
        self.unplanned != 0
    }

    /// Passes every field through the coder. The fields are named in full, so that a new one cannot be forgotten.
    fn code<C: Coder>(&mut self, coder: &mut C) {
        let State {
            cells,
            standing,
            fallen,
            dead,
            fled,
            routed,
            benched,
            in_back,
            places,
            arrived,
            bears,
            renewed,
            afflicted,
            round,
            queue,
            place,
            turns_are_over,
            turn,
            order,
            tie_order,
            gauges,
            base_speed,
            unplanned,
            plans,
            declared,
            left_to_declare,
            declined_in_plans,
            committed,
            prioritised,
            has_fractions,
            has_real_hp,
            is_over,
            // A battle that has overrun a limit has no next position.
            overrun: _,
        } = self;
        let were_afflicted = *afflicted;
        for mask in [standing, fallen, dead, fled, routed, benched, in_back, arrived] {
            coder.whole(mask);
        }
        for mask in [unplanned, committed, prioritised, has_real_hp, &mut *afflicted] {
            coder.whole(mask);
        }
        each(were_afflicted & !*afflicted).for_each(|unit| bears[unit] = 0);
        for unit in each(*afflicted) {
            coder.whole(&mut bears[unit]);
            coder.whole(&mut renewed[unit]);
        }
        coder.flags([turns_are_over, has_fractions, is_over]);
        coder.list(cells, C::real);
        *round = cells[ROUND] as u32;
        coder.index(place);
        for units in [queue, order, tie_order, left_to_declare] {
            coder.list(units, C::byte);
        }
        coder.list(places, |coder, place| coder.option(place, 0, C::byte));
        coder.option(turn, Turn::default(), code_turn);
        coder.real(base_speed);
        coder.list(gauges, |coder, Gauge { since, filled, pace, turns }| {
            [since, filled, pace, turns].into_iter().for_each(|it| coder.real(it));
        });
        coder.list(plans, code_plan);
        coder.list(declared, |coder, (unit, plan)| {
            coder.byte(unit);
            code_plan(coder, plan);
        });
        coder.list(declined_in_plans, C::wide);
    }
}

fn code_plan<C: Coder>(coder: &mut C, plan: &mut Option<Plan>) {
    let blank = Plan { option: 0, target: None, place: None };
    coder.option(plan, blank, |coder, Plan { option, target, place }| {
        coder.index(option);
        [target, place].into_iter().for_each(|it| coder.option(it, 0, C::index));
    });
}

fn code_turn<C: Coder>(coder: &mut C, turn: &mut Turn) {
    let Turn { unit, actions, actions_used, held, declined, sequence, has_acted, is_over, is_idle } =
        turn;
    coder.index(unit);
    coder.real(actions);
    coder.real(actions_used);
    coder.whole(held);
    coder.wide(declined);
    coder.flags([has_acted, is_over, is_idle]);
    let blank = Sequence { option: 0, next: 0, compulsion: None };
    coder.option(sequence, blank, |coder, Sequence { option, next, compulsion }| {
        coder.index(option);
        coder.index(next);
        coder.option(compulsion, 0, C::index);
    });
}

/// Either writes values to a key or reads them from one, so that one list of fields serves both ways.
trait Coder: Sized {
    fn whole(&mut self, value: &mut u64);

    #[inline(always)]
    fn through(&mut self, mut value: u64) -> u64 {
        self.whole(&mut value);
        value
    }

    #[inline(always)]
    fn index(&mut self, value: &mut usize) {
        *value = self.through(*value as u64) as usize;
    }

    #[inline(always)]
    fn byte(&mut self, value: &mut u8) {
        *value = self.through((*value).into()) as u8;
    }

    fn wide(&mut self, value: &mut u128) {
        let [low, high] = [*value as u64, (*value >> 64) as u64].map(|half| self.through(half));
        *value = u128::from(low) | u128::from(high) << 64;
    }

    /// A small whole number is stored as one more than itself, and any other as 0 and then its bits.
    #[inline(always)]
    fn real(&mut self, value: &mut f64) {
        let whole = *value as u32;
        *value =
            match self.through(if f64::from(whole) == *value { u64::from(whole) + 1 } else { 0 }) {
                0 => f64::from_bits(self.through(value.to_bits().swap_bytes()).swap_bytes()),
                next => f64::from((next - 1) as u32),
            };
    }

    #[inline(always)]
    fn flags(&mut self, flags: [&mut bool; 3]) {
        let bits = self.through(flags.iter().rfold(0, |bits, flag| bits << 1 | u64::from(**flag)));
        flags.into_iter().enumerate().for_each(|(at, flag)| *flag = bits >> at & 1 == 1);
    }

    #[inline(always)]
    fn list<T: Default + Clone>(&mut self, list: &mut Vec<T>, code: impl Fn(&mut Self, &mut T)) {
        let length = self.through(list.len() as u64) as usize;
        list.resize(length, T::default());
        list.iter_mut().for_each(|entry| code(self, entry));
    }

    #[inline(always)]
    fn option<T>(&mut self, option: &mut Option<T>, blank: T, code: impl Fn(&mut Self, &mut T)) {
        match self.through(option.is_some().into()) {
            0 => *option = None,
            _ => code(self, option.get_or_insert(blank)),
        }
    }
}

/// Each byte holds seven bits, and its top bit says that more follow.
impl Coder for Vec<u8> {
    #[inline(always)]
    fn whole(&mut self, value: &mut u64) {
        let mut rest = *value;
        while rest >= 0x80 {
            self.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        self.push(rest as u8);
    }
}

impl Coder for &[u8] {
    #[inline(always)]
    fn whole(&mut self, value: &mut u64) {
        let mut shift = 0;
        *value = 0;
        while let Some(&byte) = self.split_off_first() {
            *value |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                break;
            }
            shift += 7;
        }
    }
}
