//! How the search shares out its time. The engine has no clock, so all times are estimated seconds of one core.

use oddsmith_base::stats::battles_for;

/// The first round is short, so that something shows at once.
const FIRST_ROUND_SECONDS: f64 = 1.5;
/// Shares of the whole budget: for all the rounds, for one of them, and for each measurement at the end.
pub(super) const ROUNDS: f64 = 0.75;
const A_ROUND: f64 = 0.12;
const AT_THE_END: f64 = 0.08;
const FEWEST_BATTLES: u64 = 64;
const MOST_BATTLES: u64 = 100_000;
/// The last figures are at least this precise, unless that alone would take the whole budget.
const WIDEST_MARGIN: f64 = 0.029;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Costs {
    pub a_battle: f64,
    /// To change, check and compile the scenario.
    pub a_trial: f64,
}

impl Costs {
    pub fn of(self, trials: usize, battles: u64) -> f64 {
        trials as f64 * (self.a_trial + battles as f64 * self.a_battle)
    }

    /// The battles that each of these trials can play in the time.
    pub fn battles_in(self, seconds: f64, trials: usize) -> u64 {
        ((seconds / trials as f64 - self.a_trial) / self.a_battle) as u64
    }
}

#[derive(Default)]
pub(super) struct Budget {
    pub seconds: f64,
    pub spent: f64,
    pub costs: Costs,
    /// The rounds that have begun.
    pub rounds: usize,
}

impl Budget {
    pub fn for_a_round(&self) -> f64 {
        // A small budget has few rounds, or each would be too short to tell anything.
        let first = FIRST_ROUND_SECONDS.min(self.seconds / 4.0);
        if self.rounds <= 1 { first } else { first.max(A_ROUND * self.seconds) }
    }

    pub fn left_for_rounds(&self) -> f64 {
        ROUNDS * self.seconds - self.spent
    }

    pub fn allows_a_round(&self) -> bool {
        self.rounds == 0 || self.left_for_rounds() >= self.for_a_round() / 3.0
    }

    pub fn allows_a_test(&self) -> bool {
        self.spent <= (ROUNDS + AT_THE_END) * self.seconds
    }

    /// The most battles that the test of one change may take.
    pub fn longest_test(&self) -> u64 {
        self.costs.battles_in(self.for_a_round() / 5.0, 2).clamp(256, MOST_BATTLES / 2)
    }

    /// The battles for each of so many trials, to show what the search has found so far.
    pub fn battles_after_a_round(&self, trials: usize) -> u64 {
        self.costs
            .battles_in(self.for_a_round() / 10.0, trials)
            .clamp(FEWEST_BATTLES, MOST_BATTLES / 10)
    }

    pub fn battles_at_the_end(&self, trials: usize) -> u64 {
        let battles_in = |seconds| self.costs.battles_in(seconds, trials);
        let fewest = battles_in(self.seconds).clamp(FEWEST_BATTLES, battles_for(WIDEST_MARGIN));
        battles_in(AT_THE_END * self.seconds).clamp(fewest, MOST_BATTLES)
    }
}
