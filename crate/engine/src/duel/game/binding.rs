//! Puts two fighters' stats into a game's formulas, and words what goes wrong with the result.

use oddsmith_base::choice::Choice;
use oddsmith_base::formula::{Expr, LARGEST_RESULT, Op, double_dice};
use oddsmith_base::number::rounded;
use oddsmith_base::{Problem, Side};
use oddsmith_duel::Fighter;
use oddsmith_duel::fighter::{StatValue, stat_of};
use oddsmith_duel::formulas::{Cause, Changing, Fault, Formulas, Rule};

use super::formulas::Term;
use super::stat::dice_of;
use super::{Game, place_of};

struct Binding<'a> {
    fighters: [&'a Fighter; 2],
    side: Side,
    is_critical: bool,
    /// Whether the attacker's stats roll twice their dice.
    doubles_dice: bool,
}

impl Binding<'_> {
    fn meaning(&self, term: &Term) -> Expr<Changing> {
        let owner = |of_foe: bool| if of_foe { self.side.foe() } else { self.side };
        match *term {
            Term::Stat { ref id, of_foe } => {
                match stat_of(self.fighters[owner(of_foe) as usize], id) {
                    Some(StatValue::Text(dice)) => {
                        // The foe's dice, such as its armor's, are no part of the attacker's critical hit.
                        let doubles = self.doubles_dice && !of_foe;
                        let dice = if doubles { double_dice(&dice, &|_| false) } else { dice };
                        // The text is checked, so this fails only where doubling passes the limit on dice.
                        let too_many = || {
                            Expr::Step(Op::Dice, vec![Expr::Number(f64::MAX), Expr::Number(2.0)])
                        };
                        dice_of(&dice).unwrap_or_else(|_| too_many())
                    }
                    value => Expr::Number(value.and_then(|it| it.number()).unwrap_or_default()),
                }
            }
            Term::HpLeft { of_foe } => Expr::Read(Changing::Hp(owner(of_foe))),
            Term::HpShare { of_foe } => {
                let full = Expr::Number(owner(of_foe).of(&self.fighters).hp);
                Expr::Step(Op::Divide, vec![Expr::Read(Changing::Hp(owner(of_foe))), full])
            }
            Term::Round => Expr::Read(Changing::Round),
            Term::Critical => Expr::Number(self.is_critical.into()),
            Term::Truth(holds) => Expr::Number(holds.into()),
            Term::Die(sides) => Expr::die(sides),
        }
    }
}

/// The fighters must have every stat that the game reads.
pub fn bind(game: &Game, fighters: [&Fighter; 2]) -> Formulas {
    let formula = |side, at: usize| {
        let is_critical = at == Rule::CritDamage as usize;
        let doubles_dice = is_critical && game.0.file.crit_doubles_dice;
        let binding = Binding { fighters, side, is_critical, doubles_dice };
        game.0.formulas[at].fold(&mut |term| binding.meaning(term))
    };
    Formulas {
        sides: Side::BOTH.map(|side| std::array::from_fn(|at| formula(side, at))),
        full_hp: fighters.map(|fighter| fighter.hp),
        opening: game.0.file.opening,
    }
}

/// `name` is the fighter whose formula it is.
pub fn problem_of(Fault { rule, cause, .. }: Fault, name: &str) -> Problem {
    let what = match (cause, rule) {
        (Cause::NoValue, _) => "has a step without a value, such as 0 / 0".into(),
        (Cause::TooManyDice, _) => "rolls more than 1,000 dice at once".into(),
        (Cause::NotFixed, _) => "rolls, and must come to one number for the whole battle".into(),
        (Cause::OutOfRange(result), _) if result.abs() >= LARGEST_RESULT => {
            "has no bound, as when it divides by zero".into()
        }
        (Cause::OutOfRange(result), _) => {
            let allowed = match rule {
                Rule::HitChance | Rule::CritChance if result > 2.0 => {
                    "A chance runs from 0 to 1, so divide a percentage by 100"
                }
                Rule::HitChance | Rule::CritChance => {
                    "A chance runs from 0 to 1. If your game cuts it off there, write clamp(…, 0, 1)"
                }
                Rule::Damage | Rule::CritDamage => "A hit may deal at most 10^18",
                Rule::Initiative => "Under this game's order it may not be negative",
                Rule::Strikes | Rule::FollowUps => "It must be a whole number from 0 to 100",
            };
            format!("comes to {}. {allowed}", rounded(result, 4))
        }
    };
    let formula = rule.label().to_lowercase();
    Problem::new(place_of(rule), format!("For {name}, the formula for the {formula} {what}."))
}
