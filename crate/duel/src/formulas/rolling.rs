//! Rolls a game's formulas in a battle. Nothing here uses their distributions, so the simulation checks the exact odds.

use oddsmith_base::Side;
use oddsmith_base::formula::{DiceRoll, Expr, MOST_DICE, Op, World};
use oddsmith_base::number::paper::exceeds;
use oddsmith_base::stream::Stream;

use super::{Cause, Changing, Fault, Formulas, Rule, Ties};

/// The state of a battle that formulas can read.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    pub hp: [f64; 2],
    pub round: u32,
}

struct Rolling<'a> {
    moment: Moment,
    stream: &'a mut Stream,
    cause: Option<Cause>,
}

impl World<Changing> for Rolling<'_> {
    fn read(&mut self, read: &Changing) -> f64 {
        match *read {
            Changing::Hp(side) => *side.of(&self.moment.hp),
            Changing::Round => self.moment.round.into(),
        }
    }
    fn whole(&mut self, low: f64, high: f64) -> f64 {
        (low + (self.stream.share() * (high - low + 1.0)).floor()).min(high)
    }
    fn real(&mut self, low: f64, high: f64) -> f64 {
        low + self.stream.share() * (high - low)
    }
    fn dice(&mut self, dice: DiceRoll) -> f64 {
        if dice.count > MOST_DICE {
            self.cause = Some(Cause::TooManyDice);
            return 0.0;
        }
        dice.roll(|| self.whole(1.0, dice.sides))
    }
    fn note_no_value(&mut self) {
        self.cause = Some(Cause::NoValue);
    }
}

/// Roughly the operations and dice of one evaluation.
fn work(formula: &Expr<Changing>) -> f64 {
    const UNKNOWN_COUNT: f64 = 20.0;
    let Expr::Step(op, operands) = formula else { return 0.0 };
    let dice = match op {
        Op::Dice | Op::KeepHighest | Op::KeepLowest => {
            operands[0].number().unwrap_or(UNKNOWN_COUNT)
        }
        _ => 0.0,
    };
    1.0 + dice.clamp(0.0, MOST_DICE) + operands.iter().map(work).sum::<f64>()
}

impl Formulas {
    #[inline]
    pub(crate) fn roll(
        &self,
        side: Side,
        rule: Rule,
        moment: Moment,
        stream: &mut Stream,
    ) -> Result<f64, Fault> {
        let mut rolling = Rolling { moment, stream, cause: None };
        let result = self.of(side, rule).work_out(&mut rolling);
        match rolling.cause {
            Some(cause) => Err(Fault { side, rule, cause }),
            None => self.allow(side, rule, result),
        }
    }

    /// The side with the higher initiative.
    pub(crate) fn roll_lead(&self, moment: Moment, stream: &mut Stream) -> Result<Side, Fault> {
        let a = self.roll(Side::A, Rule::Initiative, moment, stream)?;
        let b = self.roll(Side::B, Rule::Initiative, moment, stream)?;
        let a_wins_a_tie = stream.share() < 0.5 || self.opening.ties == Ties::A;
        Ok(if exceeds(a, b) || (!exceeds(b, a) && a_wins_a_tie) { Side::A } else { Side::B })
    }

    /// Roughly the operations and dice of one attack.
    pub(crate) fn work_an_attack(&self) -> f64 {
        let of_side = |side| {
            let of = |rule| work(self.of(side, rule));
            let lead = if self.opening.reroll { of(Rule::Initiative) } else { 0.0 };
            of(Rule::HitChance)
                + of(Rule::CritChance)
                + of(Rule::Damage).max(of(Rule::CritDamage))
                + lead
        };
        of_side(Side::A).midpoint(of_side(Side::B))
    }
}
