//! One of a game's stats: what it is called, and what it may hold.

use oddsmith_base::formula::{Expr, Name, dice_in, parse};
use oddsmith_base::number::{self, Convention, Range};
use oddsmith_base::problem::quote;
use oddsmith_duel::fighter::StatValue;

pub const HP: &str = "hp";
const LARGEST: f64 = 1e12;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stat {
    /// Its name in formulas, in lower case.
    pub id: String,
    /// Empty for a label made from the id.
    pub label: String,
    /// For each side.
    pub defaults: Option<[StatValue; 2]>,
    /// Such a stat is typed as 90 or as 90%, and a formula reads 90.
    pub is_percent: bool,
    pub is_whole: bool,
    pub min: Option<f64>,
    pub max: Option<f64>,
}

impl Stat {
    pub fn new(id: &str) -> Stat {
        Stat { id: id.into(), ..Stat::default() }
    }

    /// `Attack`, `HP`, `Crit`.
    pub fn title(&self) -> String {
        let mut letters = self.id.chars().map(|c| if c == '_' { ' ' } else { c });
        match self.id.as_str() {
            _ if !self.label.is_empty() => self.label.clone(),
            HP | "mp" => self.id.to_uppercase(),
            _ => letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect(),
        }
    }

    /// The label of its field, which says if it is a percentage.
    pub fn field_label(&self) -> String {
        self.title() + if self.is_percent { " %" } else { "" }
    }

    /// The title as it stands within a sentence: `attack`, but `HP`.
    pub fn word(&self) -> String {
        let title = self.title();
        if title.chars().skip(1).any(char::is_uppercase) { title } else { title.to_lowercase() }
    }

    /// `attack 1,200`, `hit 90%`.
    pub fn in_words(&self, value: &StatValue) -> String {
        let value = match value {
            StatValue::Number(number) => number::grouped(*number),
            StatValue::Text(dice) => dice.clone(),
        };
        format!("{} {value}{}", self.word(), if self.is_percent { "%" } else { "" })
    }

    pub fn limits(&self) -> [f64; 2] {
        let lowest = if self.id == HP { 0.0 } else { -LARGEST };
        [self.min.unwrap_or(lowest).max(lowest), self.max.unwrap_or(LARGEST).min(LARGEST)]
    }

    pub fn range(&self) -> Range {
        match self.limits() {
            [0.0, max] if self.id == HP => Range::Positive(max),
            [min, max] => Range::Within(min, max),
        }
    }

    /// The text of a number without the % sign that a percentage stat may have.
    pub fn digits<'a>(&self, text: &'a str) -> &'a str {
        if self.is_percent {
            text.trim_end().strip_suffix(['%', '％']).unwrap_or(text)
        } else {
            text
        }
    }

    /// Reads a number or, if `takes_dice`, dice.
    pub fn read(
        &self,
        text: &str,
        convention: Convention,
        takes_dice: bool,
    ) -> Result<StatValue, String> {
        let has_dice =
            |pair: &[u8]| pair[0].eq_ignore_ascii_case(&b'd') && pair[1].is_ascii_digit();
        if takes_dice && text.trim().is_empty() && self.defaults.is_none() {
            return Err("Enter a value.".into());
        }
        let is_a_roll = text.as_bytes().windows(2).any(has_dice) || text.contains('(');
        if !(takes_dice && is_a_roll && self.id != HP && !self.is_percent && !self.is_whole) {
            let number = self.range().read(self.digits(text), convention)?.value;
            return self.check(number).map(|()| StatValue::Number(number));
        }
        let dice = dice_of(text)?;
        let ends = dice.range(&|()| [0.0; 2]).map(|end| self.range().check(end));
        let fault = |why| format!("{} can come to a number out of range. {why}", quote(text));
        ends.into_iter().try_for_each(|end| end.map_err(fault))?;
        Ok(StatValue::Text(text.trim().into()))
    }

    pub fn check(&self, number: f64) -> Result<(), String> {
        self.range().check(number)?;
        match self.is_whole && number.fract() != 0.0 {
            true => Err(format!("{} is not whole. Enter a whole number.", number::plain(number))),
            false => Ok(()),
        }
    }
}

/// The roll that a stat's text stands for.
pub(super) fn dice_of<V>(text: &str) -> Result<Expr<V>, String> {
    let mut unknown = None;
    let dice = parse(text)?.fold(&mut |name: &Name| {
        let sides = dice_in(&name.word).filter(|_| name.owner.is_none());
        sides.map(Expr::die).unwrap_or_else(|| {
            unknown = Some(quote(&name.word));
            Expr::Number(0.0)
        })
    });
    unknown.map_or(Ok(dice), |name| {
        Err(format!("A stat cannot read {name}. Enter a number, or dice such as 1d8+4."))
    })
}

/// A value as it is typed, with a decimal point.
pub fn written(value: &StatValue) -> String {
    match value {
        StatValue::Number(number) => number::plain(*number),
        StatValue::Text(dice) => dice.clone(),
    }
}
