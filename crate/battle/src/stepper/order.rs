//! Who acts when. The order of a round is settled before its first turn.

use oddsmith_base::number::whole_if_near;

use super::state::Gauge;
use super::{Battle, Dice, Limit, Observer, Roll, RollKind};
use crate::compile::{Memo, Ranking};
use crate::scenario::{FormulaId, MOST_TURNS_A_ROUND, Order, each};

/// Up to this many turns are placed by counting those ahead of each, which has no branch to mispredict.
const FEW_TURNS: usize = 16;

/// A turn to be sorted into the queue: by earliest time, and then by highest rank.
#[derive(Clone, Copy)]
pub(super) struct PendingTurn {
    pub time: f64,
    pub rank: f64,
    pub unit: u8,
}

fn shuffle(units: &mut [u8], dice: &mut impl Dice) {
    for at in 0..units.len().saturating_sub(1) {
        let roll = Roll { unit: units[at].into(), stake: RollKind::Order };
        units.swap(at, at + dice.pick(roll, (units.len() - at) as u32) as usize);
    }
}

impl Gauge {
    /// When the next turn comes, in rounds.
    fn next(&self) -> f64 {
        whole_if_near(self.since + (self.turns + 1.0 - self.filled) * self.pace)
    }

    /// Changes the pace, and keeps the part of the gauge that has filled so far.
    fn set_pace(&mut self, pace: f64, now: f64) {
        if self.pace != pace {
            let gained = if self.pace > 0.0 { (now - self.since) / self.pace } else { 0.0 };
            let filled = (self.filled + gained - self.turns).clamp(0.0, 1.0_f64.next_down());
            *self = Gauge { since: now, filled, pace, turns: 0.0 };
        }
    }
}

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    pub(super) fn line_up(&mut self) {
        let (rules, count) = (self.rules, self.rules.kits.len() as u8);
        let is_first = self.state.round == 1;
        let draws = is_first || rules.settings.reroll;
        if rules.plan_ahead | rules.start_benched != 0
            && !is_first
            && (!draws || rules.settings.alternates)
        {
            self.state.queue.clone_from(&self.state.order);
        }
        match (rules.settings.order, &rules.rankings) {
            _ if rules.settings.is_declared => {
                self.draw_lots(draws);
                self.state.queue.clone_from(&self.state.tie_order);
            }
            (Order::AFirst | Order::BFirst | Order::EitherFirst, _)
                if rules.settings.alternates && !is_first =>
            {
                let opened = rules.side_of(self.state.queue[0].into());
                self.state.queue.rotate_left(opened.count_ones() as usize);
            }
            (Order::AFirst | Order::BFirst | Order::EitherFirst, _) if !draws => {}
            (order @ (Order::AFirst | Order::BFirst | Order::EitherFirst), _) => {
                self.state.queue.clear();
                self.state.queue.extend(0..count);
                if order == Order::BFirst
                    || (order == Order::EitherFirst && !self.happens(0, RollKind::Order, 0.5))
                {
                    self.state.queue.rotate_left(rules.sides[0].count_ones() as usize);
                }
            }
            (Order::Initiative(_), _) if !draws => {}
            (Order::Speed(_), Some(rankings)) if !draws && !rankings.has_inputs => {}
            // Lots that are drawn only once must outlast a change of speed, and are then drawn for everyone below.
            (Order::Speed(_) | Order::Initiative(_), Some(rankings))
                if rules.settings.reroll || !rankings.has_inputs =>
            {
                match rankings.get(&self.state.cells) {
                    Some(ranking) => self.follow_ranking(ranking),
                    None => self.rank_anew(rankings),
                }
            }
            (order, _) => self.rank(order, draws),
        }
    }

    #[inline(always)]
    fn follow_ranking(&mut self, Ranking { order, ties }: &Ranking) {
        self.state.queue.clear();
        // Copying whole chunks needs no call, which in a browser would take longer than the copy.
        for chunk in order {
            self.state.queue.extend_from_slice(chunk);
        }
        self.state.queue.truncate(self.rules.kits.len());
        ties.iter().for_each(|tie| shuffle(&mut self.state.queue[tie.clone()], &mut self.dice));
    }

    #[cold]
    fn rank_anew(&mut self, rankings: &Memo<Ranking>) {
        let rules = self.rules;
        let ranks: Vec<f64> =
            rules.kits.iter().enumerate().map(|(unit, kit)| self.read(&kit.rank, unit)).collect();
        let ranking = Ranking::new(&rules.scenario, &ranks);
        self.follow_ranking(&ranking);
        rankings.keep(&self.state.cells, || ranking);
    }

    pub(super) fn is_stopped(&self, unit: usize) -> bool {
        self.state.gauges.get(unit).is_some_and(|gauge| gauge.pace.is_infinite())
    }

    #[inline(always)]
    fn draw_lots(&mut self, draws: bool) {
        if draws {
            self.state.tie_order.clone_from(&self.rules.tie_order);
            if self.rules.draws_lots {
                shuffle(&mut self.state.tie_order, &mut self.dice);
            }
        }
    }

    #[inline(never)]
    fn rank(&mut self, order: Order, draws: bool) {
        self.draw_lots(draws);
        let (rules, mut ranks) = (self.rules, std::mem::take(&mut self.ranks));
        ranks.clear();
        for (unit, kit) in rules.kits.iter().enumerate() {
            ranks.push(self.roll_times(&kit.rank, unit, Roll { unit, stake: RollKind::Order }, 1));
        }
        if let Order::Gauge(speed) = order {
            self.fill_gauges(&ranks);
            self.stop_if_too_fast(&ranks, speed);
        } else {
            let place =
                |&unit: &u8| PendingTurn { time: 0.0, rank: ranks[usize::from(unit)], unit };
            self.pending_turns.extend(self.state.tie_order.iter().map(place));
        }
        self.ranks = ranks;
        self.sort_into_queue();
    }

    /// Stops the battle if a unit is so fast that it would exceed the limit of turns in a round.
    fn stop_if_too_fast(&mut self, speeds: &[f64], formula: FormulaId) {
        let fastest =
            each(self.state.standing).fold(0.0, |fastest, unit| speeds[unit].max(fastest));
        let turns = whole_if_near(fastest / self.state.base_speed);
        if self.state.base_speed > 0.0 && turns > MOST_TURNS_A_ROUND {
            self.stop_at(Limit::TurnsARound, formula, turns.ceil());
        }
    }

    fn fill_gauges(&mut self, speeds: &[f64]) {
        let (round, state) = (f64::from(self.state.round), &mut self.state);
        if state.round == 1 {
            let fielded = (0..state.tie_order.len()).filter(|&unit| state.stands(unit));
            state.base_speed = fielded.fold(0.0, |fastest, unit| speeds[unit].max(fastest));
            state.gauges.clear();
            state.gauges.resize(state.tie_order.len(), Gauge::default());
        }
        for &unit in &state.tie_order {
            let (rank, gauge) = (speeds[usize::from(unit)], &mut state.gauges[usize::from(unit)]);
            let pace = match rank {
                _ if state.base_speed == 0.0 => 1.0,
                ..=0.0 => f64::INFINITY,
                speed => (state.base_speed / speed).max(1.0 / MOST_TURNS_A_ROUND),
            };
            gauge.set_pace(pace, round - 1.0);
            while let time = gauge.next()
                && time <= round
            {
                // Rounded to a grid, so that times which differ only by a rounding error tie.
                let time = ((time - round) * (1_u64 << 30) as f64 + 0.5).floor();
                self.pending_turns.push(PendingTurn { time, rank, unit });
                gauge.turns += 1.0;
            }
            // A stopped unit gets a turn without actions, or the status that stopped it would never run out.
            if pace.is_infinite() && state.afflicted >> unit & 1 == 1 {
                self.pending_turns.push(PendingTurn { time: f64::NEG_INFINITY, rank, unit });
            }
        }
    }

    /// The sort is stable, so ties stay as they were.
    pub(super) fn sort_into_queue(&mut self) {
        let (turns, queue) = (&mut self.pending_turns, &mut self.state.queue);
        queue.clear();
        if turns.len() <= FEW_TURNS && turns.iter().all(|turn| turn.time == 0.0) {
            let (mut ranks, mut sorted) = ([f64::NEG_INFINITY; FEW_TURNS], [0; FEW_TURNS]);
            let mut is_taken = 0_u32;
            ranks.iter_mut().zip(&*turns).for_each(|(rank, turn)| *rank = turn.rank);
            for turn in &*turns {
                let ahead =
                    ranks.iter().map(|&rank| u64::from(rank > turn.rank)).sum::<u64>() as u32;
                let place = ahead + (is_taken >> ahead).trailing_ones();
                (sorted[place as usize % FEW_TURNS], is_taken) = (turn.unit, is_taken | 1 << place);
            }
            queue.extend_from_slice(&sorted);
            queue.truncate(turns.len());
        } else {
            let key = |turn: &PendingTurn| (turn.time, -turn.rank);
            turns.sort_by(|one, other| {
                key(one).partial_cmp(&key(other)).unwrap_or(std::cmp::Ordering::Equal)
            });
            queue.extend(turns.iter().map(|turn| turn.unit));
        }
        turns.clear();
    }
}
