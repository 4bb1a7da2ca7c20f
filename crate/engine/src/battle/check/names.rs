//! The names in formulas that tell of a hit, an estimate, the user's turn or the journey.

use oddsmith_base::problem::{quote, unknown};
use oddsmith_battle::scenario::{Ahead, Fact, Term, TurnPart};

use super::Checker;
use crate::battle::file::keys::Kind;

pub(super) const OWNERS: [&str; 6] = ["hit", "expected", "rolled", "turn", "taken", "journey"];

/// What the formulas in hand may read, beyond what their scope allows.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Moreover {
    #[default]
    Nothing,
    /// The hit that set off a trigger.
    Cause,
    /// The hit that a modifier is changing.
    Hit,
    /// The same, with its multipliers.
    Steps,
    Estimates,
}

/// Only `damage_steps` can read those after the first five.
const FACTS: [(&str, Fact); 9] = [
    ("damage", Fact::Damage),
    ("margin", Fact::Margin),
    ("critical", Fact::Critical),
    ("saved", Fact::Saved),
    ("fells", Fact::Fells),
    ("crit_multiplier", Fact::CritMultiplier),
    ("effectiveness", Fact::Effectiveness),
    ("resistance", Fact::Resistance),
    ("weakness", Fact::Weakness),
];

impl Checker {
    pub(super) fn reading<T>(
        &mut self,
        moreover: Moreover,
        read: impl FnOnce(&mut Checker) -> T,
    ) -> T {
        let before = std::mem::replace(&mut self.moreover, moreover);
        let result = read(self);
        self.moreover = before;
        result
    }

    /// `owner` is one of [`OWNERS`].
    pub(super) fn owned_term(&mut self, owner: &str, word: &str) -> Result<Term, String> {
        let refusal = |why: &str| {
            Err(format!("{} cannot be read here: {why}.", quote(&format!("{owner}.{word}"))))
        };
        let term = match (owner, self.moreover) {
            ("hit", Moreover::Cause) => Term::Cause,
            ("hit", Moreover::Hit | Moreover::Steps) => Term::Hit,
            ("hit", _) => return refusal("there is no hit to tell of"),
            ("expected", Moreover::Estimates) => {
                return self.among(
                    word,
                    &[("damage", Term::ExpectedDamage), ("healing", Term::ExpectedHealing)],
                    None,
                );
            }
            ("rolled", Moreover::Estimates) => {
                let names = [("damage", Term::RolledDamage), ("healing", Term::RolledHealing)];
                return self.among(word, &names, None);
            }
            ("expected" | "rolled", _) => return refusal("only a line's score can read it"),
            ("journey", _) => {
                let names =
                    [("fights_left", Ahead::FightsLeft), ("fights_to_rest", Ahead::FightsToRest)];
                return self.among(word, &names, None).map(Term::Journey);
            }
            ("taken", _) => {
                return self.among(word, &[("damage", None)], Some(Some)).map(Term::Taken);
            }
            _ => {
                let parts = [
                    ("bonus_left", Term::Left(TurnPart::Bonus)),
                    ("reactions_left", Term::Left(TurnPart::Reaction)),
                    ("legendary_left", Term::Left(TurnPart::Legendary)),
                    ("slots_spent", Term::SlotsSpent),
                ];
                return self.among(word, &parts, None);
            }
        };
        match self.among(word, &FACTS, Some(Fact::DamageOfType))? {
            fact if self.moreover != Moreover::Steps
                && FACTS[5..].iter().any(|it| it.1 == fact) =>
            {
                refusal("only damage_steps can read it")
            }
            fact => Ok(term(fact)),
        }
    }

    /// Looks a word up among `names`, after the scenario's types if `of_type` says what those mean.
    fn among<T: Copy>(
        &mut self,
        word: &str,
        names: &[(&str, T)],
        of_type: Option<fn(usize) -> T>,
    ) -> Result<T, String> {
        let typed = of_type.and_then(|of_type| self.look_up(Kind::Type, word).map(of_type));
        typed.or_else(|| Some(names.iter().find(|name| name.0 == word)?.1)).ok_or_else(|| {
            let types = of_type.map(|_| self.known(Kind::Type)).unwrap_or_default();
            unknown("name", word, &names.iter().map(|name| name.0).chain(types).collect::<Vec<_>>())
        })
    }
}
