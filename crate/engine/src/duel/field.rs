//! Every input of a duel apart from its game and stats: its path, its label and the values that it allows.

use oddsmith_base::choice::Choice;
use oddsmith_base::luck::{Event, Model, Start};
use oddsmith_base::number::{self, Convention, Range};
use oddsmith_base::problem::quote;
use oddsmith_base::{Problem, Side, run};
use oddsmith_duel::formulas::Rule;
use oddsmith_duel::{Order, Rules};

use super::Request;
use super::game::{GameFile, file_of};

const LONGEST_NAME: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Name(Side),
    Order,
    FlatDefense,
    Miss,
    Evasion,
    Crit,
    CritMultiplier,
    RoundLimit,
    Luck,
    Cards,
    Event,
    FromZero,
    Start,
    Runs,
    Until,
    Seed,
}

impl Field {
    pub const RULES: [Field; 12] = [
        Field::Order,
        Field::FlatDefense,
        Field::Miss,
        Field::Evasion,
        Field::Crit,
        Field::CritMultiplier,
        Field::RoundLimit,
        Field::Luck,
        Field::Cards,
        Field::Event,
        Field::FromZero,
        Field::Start,
    ];

    /// Those that only the simulation needs.
    pub const RUN: [Field; 3] = [Field::Runs, Field::Until, Field::Seed];

    /// Whether it is an option of the classic rules, which no other game has.
    pub fn is_classic(self) -> bool {
        use Field::*;
        matches!(self, Order | FlatDefense | Miss | Evasion | Crit | CritMultiplier)
    }

    /// Why this option of the classic rules cannot be set under `game`, and what to use instead.
    pub fn refusal_under(self, game: &GameFile) -> String {
        let (rule, of_foe) = match self {
            Field::Order => (Rule::Initiative, false),
            Field::FlatDefense => (Rule::Damage, true),
            Field::Miss => (Rule::HitChance, false),
            Field::Evasion => (Rule::HitChance, true),
            Field::Crit => (Rule::CritChance, false),
            _ => (Rule::CritDamage, false),
        };
        let mut stats = game.stats_read_by(rule);
        stats.retain(|stat| (stat.1 == of_foe || rule == Rule::HitChance) && self != Field::Order);
        stats.sort_by_key(|stat| stat.1 != of_foe);
        let instead = match (stats.first(), self) {
            (Some((id, _)), _) => format!("Set the stat {} instead.", quote(id)),
            (None, Field::Order) => "Change `order` in a copy of the game instead.".into(),
            (None, _) => {
                format!(
                    "This game has no stat for it, so change `{}` in a copy of it, which `oddsmith preset` prints.",
                    rule.word()
                )
            }
        };
        format!("This option belongs to the classic rules, and not to this game. {instead}")
    }

    pub fn all() -> impl Iterator<Item = Field> {
        let names = Side::BOTH.into_iter().map(Field::Name);
        names.chain(Field::RULES).chain(Field::RUN)
    }

    /// Its path in a request.
    pub fn place(self) -> String {
        let within = match self {
            Field::Name(side) => side.pick("a.", "b."),
            Field::Runs | Field::Until | Field::Seed => "",
            _ => "rules.",
        };
        format!("{within}{}", self.key())
    }

    /// The last part of its path.
    pub fn key(self) -> &'static str {
        self.words().0
    }

    pub fn label(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Field::Name(_) => ("name", "Name"),
            Field::Order => ("order", "Turn order"),
            Field::FlatDefense => ("flat_defense", "Flat defense"),
            Field::Miss => ("miss", "Miss chance"),
            Field::Evasion => ("evasion", "Evasion"),
            Field::Crit => ("crit", "Critical chance"),
            Field::CritMultiplier => ("crit_multiplier", "Critical multiplier"),
            Field::RoundLimit => ("round_limit", "Round limit"),
            Field::Luck => ("luck", "Luck"),
            Field::Cards => ("cards", "Cards in a deck"),
            Field::Event => ("event", "What grows likelier"),
            Field::FromZero => ("from_zero", "Rises from zero"),
            Field::Start => ("start", "Start"),
            Field::Runs => ("runs", "Simulations"),
            Field::Until => ("until", "Margin"),
            Field::Seed => ("seed", "Seed"),
        }
    }

    /// The words and labels of a field that is picked from a list.
    pub fn options(self) -> Vec<(&'static str, &'static str)> {
        match self {
            Field::Order => Order::options(),
            Field::Luck => Model::options(),
            Field::Event => Event::options(),
            Field::FromZero => bool::options(),
            Field::Start => Start::options(),
            _ => Vec::new(),
        }
    }

    pub(super) fn word(self, rules: &Rules) -> Option<&'static str> {
        Some(match self {
            Field::Order => rules.order.word(),
            Field::Luck => rules.luck.word(),
            Field::Event => rules.event.word(),
            Field::FromZero => rules.from_zero.word(),
            Field::Start => rules.start.word(),
            _ => return None,
        })
    }

    pub fn range(self) -> Option<Range> {
        Some(match self {
            Field::Name(_)
            | Field::Order
            | Field::Luck
            | Field::Event
            | Field::FromZero
            | Field::Start => return None,
            Field::Cards => oddsmith_base::luck::CARDS,
            Field::FlatDefense | Field::CritMultiplier => Range::Factor(1000.0),
            Field::Miss | Field::Evasion | Field::Crit => Range::Share(0.0, 1.0),
            Field::RoundLimit => Range::Whole(1, 1_000_000),
            Field::Runs => run::RUNS,
            // The range starts at the narrowest margin that the largest run always reaches.
            Field::Until => run::MARGINS,
            Field::Seed => run::SEEDS,
        })
    }

    pub fn number(self, request: &Request) -> Option<f64> {
        let rules = &request.rules;
        match self {
            Field::Name(_)
            | Field::Order
            | Field::Luck
            | Field::Event
            | Field::FromZero
            | Field::Start => None,
            Field::Cards => rules.cards.map(f64::from),
            Field::FlatDefense => rules.flat_defense,
            Field::Miss => Some(rules.miss),
            Field::Evasion => Some(rules.evasion),
            Field::Crit => Some(rules.crit),
            Field::CritMultiplier => Some(rules.crit_multiplier),
            Field::RoundLimit => Some(rules.round_limit.into()),
            Field::Runs => Some(request.runs as f64),
            Field::Until => request.until,
            Field::Seed => Some(request.seed as f64),
        }
    }

    /// Its value as someone would type it, with a decimal point.
    pub fn write(self, request: &Request) -> String {
        match (self, self.number(request)) {
            (Field::Name(side), _) => request.fighter(side).name.clone(),
            (_, None) => self.word(&request.rules).unwrap_or_default().to_owned(),
            (Field::Runs | Field::RoundLimit, Some(count)) => number::grouped(count),
            (_, Some(share)) if matches!(self.range(), Some(Range::Share(..))) => {
                number::percent(share)
            }
            (_, Some(value)) => number::plain(value),
        }
    }

    /// Its value as someone would type it under `convention`.
    pub fn typed(self, request: &Request, convention: Convention) -> String {
        match self {
            Field::Name(_) => self.write(request),
            _ => number::typed(&self.write(request), convention),
        }
    }

    /// Reads `text` into `request`. An optional field that is empty leaves the request as it is.
    pub fn read(
        self,
        text: &str,
        convention: Convention,
        request: &mut Request,
    ) -> Result<(), String> {
        let number = || {
            self.range()
                .map_or(Ok(0.0), |range| Ok::<_, String>(range.read(text, convention)?.value))
        };
        match self {
            Field::FlatDefense | Field::Cards | Field::Until | Field::Seed
                if text.trim().is_empty() => {}
            Field::Name(side) => request.fighter_mut(side).name = check_name(text)?.to_owned(),
            Field::Order => request.rules.order = read_order(text)?,
            Field::Luck => request.rules.luck = Choice::read(text)?,
            Field::Event => request.rules.event = Choice::read(text)?,
            Field::FromZero => request.rules.from_zero = Choice::read(text)?,
            Field::Start => request.rules.start = Choice::read(text)?,
            Field::Cards => request.rules.cards = Some(number()? as u32),
            Field::FlatDefense => request.rules.flat_defense = Some(number()?),
            Field::Miss => request.rules.miss = number()?,
            Field::Evasion => request.rules.evasion = number()?,
            Field::Crit => request.rules.crit = number()?,
            Field::CritMultiplier => request.rules.crit_multiplier = number()?,
            Field::RoundLimit => request.rules.round_limit = number()? as u32,
            Field::Runs => request.runs = number()? as u64,
            Field::Until => request.until = Some(number()?),
            Field::Seed => request.seed = number()? as u64,
        }
        Ok(())
    }
}

fn read_order(text: &str) -> Result<Order, String> {
    Order::read(text)
        .map_err(|_| format!("{} is no turn order. Choose faster, rolled or gauge.", quote(text)))
}

fn check_name(name: &str) -> Result<&str, String> {
    match name.chars().count() {
        ..=LONGEST_NAME => Ok(name),
        length => Err(format!("The name has {length} characters. Use at most {LONGEST_NAME}.")),
    }
}

/// The problem with this field of `request`, if there is one.
pub(super) fn problem(field: Field, request: &Request) -> Option<Problem> {
    let is_set = || field.write(request) != field.write(&Request::default());
    let checked = match (field, field.range(), field.number(request), request.own_game()) {
        (.., Some(game)) if field.is_classic() && is_set() => {
            Err(field.refusal_under(file_of(game)))
        }
        (Field::Name(side), ..) => check_name(&request.fighter(side).name).map(drop),
        (_, Some(range), Some(value), _) => range.check(value),
        _ => Ok(()),
    };
    checked.err().map(|why| Problem::new(field.place(), why))
}
