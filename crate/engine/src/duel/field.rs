//! Every input of a duel: its path, its label and the values that it allows.

use oddsmith_base::choice::Choice;
use oddsmith_base::luck::{Event, Model, Start};
use oddsmith_base::number::{self, Convention, Range};
use oddsmith_base::problem::quote;
use oddsmith_base::{Problem, Problems, Side, run};
use oddsmith_duel::strike::Strike;
use oddsmith_duel::{Order, Rules, hit_luck, stats_of};

use super::Request;

const LONGEST_NAME: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stat {
    Attack,
    Defense,
    Speed,
    Hp,
}

impl Stat {
    pub const ALL: [Stat; 4] = [Stat::Attack, Stat::Defense, Stat::Speed, Stat::Hp];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Name(Side),
    Stat(Side, Stat),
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

    pub fn of_fighter(side: Side) -> impl Iterator<Item = Field> {
        std::iter::once(Field::Name(side)).chain(Stat::ALL.map(|stat| Field::Stat(side, stat)))
    }

    pub fn all() -> impl Iterator<Item = Field> {
        let fighters = Side::BOTH.into_iter().flat_map(Field::of_fighter);
        fighters.chain(Field::RULES).chain([Field::Runs, Field::Until, Field::Seed])
    }

    /// Its path in a request.
    pub fn place(self) -> String {
        let within = match self {
            Field::Name(side) | Field::Stat(side, _) => side.pick("a.", "b."),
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
            Field::Stat(_, Stat::Attack) => ("attack", "Attack"),
            Field::Stat(_, Stat::Defense) => ("defense", "Defense"),
            Field::Stat(_, Stat::Speed) => ("speed", "Speed"),
            Field::Stat(_, Stat::Hp) => ("hp", "HP"),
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
            Field::Stat(_, Stat::Hp) => Range::Positive(1e12),
            Field::Stat(..) => Range::UpTo(1e12),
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
            Field::Stat(side, stat) => Some(stats_of(request.fighter(side))[stat as usize]),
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
            Field::Stat(side, Stat::Attack) => request.fighter_mut(side).attack = number()?,
            Field::Stat(side, Stat::Defense) => request.fighter_mut(side).defense = number()?,
            Field::Stat(side, Stat::Speed) => request.fighter_mut(side).speed = number()?,
            Field::Stat(side, Stat::Hp) => request.fighter_mut(side).hp = number()?,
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

/// Reports every value of `request` that is out of range.
pub(super) fn check(request: &Request) -> Result<(), Problems> {
    let check = |field: Field| match (field, field.range(), field.number(request)) {
        (Field::Name(side), ..) => check_name(&request.fighter(side).name).map(drop),
        (_, Some(range), Some(value)) => range.check(value),
        _ => Ok(()),
    };
    let problem = |field: Field| Some(Problem::new(field.place(), check(field).err()?));
    Problems::check(Field::all().filter_map(problem).collect())?;
    luck_refusal(request)
        .map_or(Ok(()), |why| Err(Problem::new(Field::FromZero.place(), why).into()))
}

/// Why the luck model cannot give one of the two hit chances.
pub fn luck_refusal(request: &Request) -> Option<String> {
    let Request { a, b, rules, .. } = request;
    let chances = [Strike::new(a, b, rules), Strike::new(b, a, rules)].map(|strike| strike.hit.yes);
    chances
        .into_iter()
        .filter(|&hit| hit > 0.0 && hit < 1.0)
        .find_map(|hit| hit_luck(rules).refusal(hit))
}
