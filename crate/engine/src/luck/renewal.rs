//! Exact figures for the models that start anew at each event: dice, two rolls and a rising chance.

use oddsmith_base::luck::rising::Rising;
use oddsmith_base::luck::{Event, Luck, Model, Start, event_rate, two_rolls};

/// A streak whose chance is under this is treated as impossible, and so are all longer ones.
const NEGLIGIBLE: f64 = 1e-30;

/// A *wait* is a run of tries without the event.
pub(super) struct Renewal {
    /// The event's rate in the long run.
    rate: f64,
    event: Event,
    rising: Option<Rising>,
    /// For each n, the chance that a wait lasts n tries or more, and that it lasts exactly n.
    lasts: Vec<f64>,
    ends: Vec<f64>,
    /// The same for the wait before the first event.
    first_lasts: Vec<f64>,
    first_ends: Vec<f64>,
}

impl Renewal {
    /// Tracks waits of up to `longest` tries.
    pub fn new(luck: Luck, hit: f64, longest: usize) -> Renewal {
        let rises = luck.model == Model::Rising && hit > 0.0 && hit < 1.0;
        let event = if rises { luck.event } else { Event::Hit };
        let rate =
            if luck.model == Model::TwoRolls { two_rolls(hit) } else { event_rate(event, hit) };
        let rising = rises.then(|| Rising::new(rate, luck.from_zero));
        let (mut lasts, mut ends) = (vec![1.0], Vec::new());
        for waited in 0..=longest {
            let chance = rising.map_or(rate, |rising| rising.chance_after(waited as f64));
            let goes_on = lasts[waited] * (1.0 - chance);
            ends.push(lasts[waited] * chance);
            lasts.push(if goes_on > 1e-200 { goes_on } else { 0.0 });
        }
        let (mut first_lasts, mut first_ends) = (lasts.clone(), ends.clone());
        if rises && luck.start == Start::Random {
            first_ends = lasts[..=longest].iter().map(|lasts| rate * lasts).collect();
            // Sum from the far end, so that tiny chances keep their precision.
            let beyond = (1.0 - first_ends.iter().sum::<f64>()).max(0.0);
            first_lasts[longest + 1] = if lasts[longest + 1] < 1e-14 { 0.0 } else { beyond };
            (0..=longest).rev().for_each(|waited| {
                first_lasts[waited] = first_lasts[waited + 1] + first_ends[waited]
            });
        }
        Renewal { rate, event, rising, lasts, ends, first_lasts, first_ends }
    }

    pub fn hit_rate(&self) -> f64 {
        event_rate(self.event, self.rate)
    }

    pub fn step(&self) -> Option<f64> {
        Some(self.rising?.step)
    }

    /// The chance of the event right after the event.
    fn again(&self) -> f64 {
        self.ends[0]
    }

    /// For each try, the chance that it is the event, and that every wait up to it was under `limit`.
    fn events(&self, tries: usize, limit: usize) -> Vec<f64> {
        let mut events: Vec<f64> = Vec::with_capacity(tries);
        for at in 0..tries {
            let later: f64 = events
                .iter()
                .rev()
                .zip(&self.ends[..limit])
                .map(|(event, ends)| event * ends)
                .sum();
            events.push(later + if at < limit { self.first_ends[at] } else { 0.0 });
        }
        events
    }

    pub fn early_rate(&self, tries: usize) -> f64 {
        match self.rising {
            None => self.hit_rate(),
            Some(_) => {
                event_rate(self.event, self.events(tries, tries).iter().sum::<f64>() / tries as f64)
            }
        }
    }

    /// The chance of at least `length` misses in a row somewhere in `tries` tries.
    pub fn miss_streak(&self, tries: usize, length: usize) -> f64 {
        if self.event == Event::Hit {
            let openings: f64 = self.events(tries - length, length).iter().sum();
            return (self.first_lasts[length] + openings * self.lasts[length]).min(1.0);
        }
        // The event is a miss, so a streak is a run of events. For each try, `opens` has the chance that a run starts
        // there, and `closes` the chance that a run shorter than `length` ends there.
        let (mut opens, mut closes) = (Vec::<f64>::new(), Vec::<f64>::new());
        let repeats: Vec<f64> =
            std::iter::successors(Some(1.0), |so_far| Some(so_far * self.again()))
                .take(length)
                .collect();
        let waits =
            &self.ends[1..self.lasts.partition_point(|&lasts| lasts > 0.0).min(self.ends.len())];
        let over = |before: &[f64], then: &[f64]| {
            before.iter().rev().zip(then).map(|(one, other)| one * other).sum::<f64>()
        };
        for at in 0..=tries - length {
            opens.push(self.first_ends[at] + over(&closes[..at.saturating_sub(1)], waits));
            closes.push(over(&opens, &repeats[..length - 1]));
        }
        (opens.iter().sum::<f64>() * repeats[length - 1]).min(1.0)
    }

    /// The result of `miss_streak` for each length from 1 to `tries`.
    pub fn miss_streaks(&self, tries: usize) -> Vec<f64> {
        let chances = (1..=tries).map(|length| self.miss_streak(tries, length));
        let mut chances: Vec<f64> = chances.take_while(|&chance| chance > NEGLIGIBLE).collect();
        chances.resize(tries, 0.0);
        chances
    }

    /// The longest streak of misses that can ever come. `None` if there is no limit.
    pub fn worst_ever(&self) -> Option<u64> {
        match (self.rising, self.event) {
            (None, _) => (self.rate == 1.0).then_some(0),
            (Some(rising), Event::Hit) => Some(rising.longest_wait() as u64),
            (Some(_), _) => (self.again() == 0.0).then_some(1),
        }
    }

    pub fn worst(&self, tries: usize) -> usize {
        match self.worst_ever() {
            _ if self.event == Event::Miss
                && self.first_ends[..tries].iter().all(|&ends| ends == 0.0) =>
            {
                0
            }
            worst => worst.map_or(tries, |worst| worst.min(tries as u64) as usize),
        }
    }

    /// In the long run, the chance of each number of other tries between one `outcome` and the next.
    pub fn gaps(&self, outcome: Event, longest: usize) -> Vec<f64> {
        if (if outcome == self.event { self.rate } else { 1.0 - self.rate }) == 0.0 {
            return Vec::new();
        } else if outcome == self.event {
            return self.ends[..longest].to_vec();
        }
        let is_broken = (self.rate * (1.0 - self.again()) / (1.0 - self.rate)).min(1.0);
        let runs = std::iter::successors(Some(is_broken * (1.0 - self.again())), |run| {
            Some(run * self.again())
        });
        std::iter::once(1.0 - is_broken).chain(runs).take(longest).collect()
    }

    /// The share of tries that differ from the one before.
    pub fn alternation(&self) -> f64 {
        2.0 * self.rate * (1.0 - self.again())
    }

    /// The share of tries that a player who counts outcomes would predict correctly.
    pub fn predictability(&self) -> f64 {
        let Some(rising) = self.rising else { return self.rate.max(1.0 - self.rate) };
        // Start from always predicting "no event", and add the gain at each try where the event is the likelier
        // outcome.
        let gains =
            self.lasts.iter().zip(&self.ends).map(|(lasts, ends)| (2.0 * ends - lasts).max(0.0));
        (1.0 - rising.rate + rising.rate * gains.sum::<f64>()).min(1.0)
    }
}

/// The chance of `hits` or fewer in independent tries.
pub(super) fn at_most(hits: usize, tries: usize, chance: f64) -> f64 {
    if hits >= tries || chance == 0.0 || chance == 1.0 {
        return f64::from(hits >= tries || chance == 0.0);
    }
    let (all, factorial) = (tries as f64, |count: f64| libm::lgamma(count + 1.0));
    let exactly = |hits: f64| {
        let ways = factorial(all) - factorial(hits) - factorial(all - hits);
        libm::exp(ways + hits * libm::log(chance) + (all - hits) * libm::log1p(-chance))
    };
    (0..=hits).map(|hits| exactly(hits as f64)).sum::<f64>().min(1.0)
}
