//! A fighter: a name, and stats by name.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A name and stats. In JSON each stat is a key beside `name`.
///
/// The four stats of the classic rules are fields, each from 0 to 10^12, or NaN where the stat is left out. Under a game
/// a stat that is left out has the game's default.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fighter {
    /// At most 100 characters, and may be empty.
    pub name: String,
    /// Under the classic rules it raises the chance to hit, and the damage.
    pub attack: f64,
    /// Under the classic rules it lowers the foe's chance to hit, and its damage.
    pub defense: f64,
    /// Under the classic rules it decides who attacks first.
    pub speed: f64,
    /// The damage that fells the fighter. Above 0.
    pub hp: f64,
    /// Every other stat, and any of the four that holds text.
    others: BTreeMap<String, StatValue>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum StatValue {
    Number(f64),
    /// Dice, such as `1d8+4`. Before it is checked, it may also be a number as someone would type it.
    Text(String),
}

const FIELDS: [&str; 4] = ["attack", "defense", "speed", "hp"];

impl Fighter {
    /// A fighter with the four classic stats, and without a name.
    pub fn new(attack: f64, defense: f64, speed: f64, hp: f64) -> Fighter {
        Fighter { name: String::new(), attack, defense, speed, hp, others: BTreeMap::new() }
    }

    /// The same fighter with a name.
    pub fn named(self, name: impl Into<String>) -> Fighter {
        Fighter { name: name.into(), ..self }
    }

    /// The same fighter with a stat set. A percentage stat takes 90 for 90%.
    pub fn with(mut self, stat: &str, value: f64) -> Fighter {
        set_stat(&mut self, stat, StatValue::Number(value));
        self
    }

    /// The same fighter with a stat set to dice, such as `1d8+4`.
    pub fn with_dice(mut self, stat: &str, dice: &str) -> Fighter {
        set_stat(&mut self, stat, StatValue::Text(dice.into()));
        self
    }

    /// A stat's number. `None` if the stat is left out, or holds dice.
    pub fn stat(&self, stat: &str) -> Option<f64> {
        stat_of(self, stat)?.number()
    }

    fn fields(&self) -> [f64; 4] {
        [self.attack, self.defense, self.speed, self.hp]
    }
}

/// A fighter with no name, and with every stat left out.
impl Default for Fighter {
    fn default() -> Fighter {
        Fighter::new(f64::NAN, f64::NAN, f64::NAN, f64::NAN)
    }
}

impl PartialEq for Fighter {
    fn eq(&self, other: &Fighter) -> bool {
        self.name == other.name && stats_of(self).eq(stats_of(other))
    }
}

impl StatValue {
    pub fn number(&self) -> Option<f64> {
        if let StatValue::Number(number) = self { Some(*number) } else { None }
    }
}

/// The stats that are not left out.
pub fn stats_of(fighter: &Fighter) -> impl Iterator<Item = (&str, StatValue)> {
    let fields = FIELDS.into_iter().zip(fighter.fields()).filter(|field| !field.1.is_nan());
    let others = fighter.others.iter().filter(|(id, _)| field_of(fighter, id).is_none());
    (fields.map(|(id, number)| (id, StatValue::Number(number))))
        .chain(others.map(|(id, value)| (id.as_str(), value.clone())))
}

fn field_of(fighter: &Fighter, id: &str) -> Option<f64> {
    let at = FIELDS.iter().position(|&field| field == id)?;
    Some(fighter.fields()[at]).filter(|number| !number.is_nan())
}

pub fn stat_of(fighter: &Fighter, id: &str) -> Option<StatValue> {
    field_of(fighter, id).map(StatValue::Number).or_else(|| fighter.others.get(id).cloned())
}

pub fn set_stat(fighter: &mut Fighter, id: &str, value: StatValue) {
    let Fighter { attack, defense, speed, hp, others, .. } = fighter;
    let field = FIELDS.into_iter().zip([attack, defense, speed, hp]).find(|field| field.0 == id);
    if let Some((_, field)) = field {
        *field = value.number().unwrap_or(f64::NAN);
        if !field.is_nan() {
            others.remove(id);
            return;
        }
    }
    others.insert(id.into(), value);
}

impl Serialize for Fighter {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let name = ("name", StatValue::Text(self.name.clone()));
        // A binary format needs the number of entries first.
        to.collect_map([name].into_iter().chain(stats_of(self)).collect::<Vec<_>>())
    }
}

impl<'de> Deserialize<'de> for Fighter {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Fighter, D::Error> {
        let mut fighter = Fighter::default();
        for (key, value) in BTreeMap::<String, StatValue>::deserialize(from)? {
            match (key.as_str(), value) {
                ("name", StatValue::Text(name)) => fighter.name = name,
                ("name", _) => return Err(de::Error::custom("a fighter's name must be a string")),
                (id, value) => set_stat(&mut fighter, id, value),
            }
        }
        Ok(fighter)
    }
}

// JSON tells a number from a string by itself, and a binary format needs a tag.
impl Serialize for StatValue {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match (self, to.is_human_readable()) {
            (StatValue::Number(number), true) => number.serialize(to),
            (StatValue::Text(text), true) => text.serialize(to),
            (StatValue::Number(number), false) => Ok::<_, &str>(number).serialize(to),
            (StatValue::Text(text), false) => Err::<f64, _>(text).serialize(to),
        }
    }
}

impl<'de> Deserialize<'de> for StatValue {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<StatValue, D::Error> {
        if from.is_human_readable() {
            return from.deserialize_any(NumberOrText);
        }
        let tagged = Result::<f64, String>::deserialize(from)?;
        Ok(tagged.map_or_else(StatValue::Text, StatValue::Number))
    }
}

struct NumberOrText;

impl Visitor<'_> for NumberOrText {
    type Value = StatValue;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number, or dice in a string")
    }
    fn visit_f64<E>(self, number: f64) -> Result<StatValue, E> {
        Ok(StatValue::Number(number))
    }
    fn visit_i64<E>(self, number: i64) -> Result<StatValue, E> {
        Ok(StatValue::Number(number as f64))
    }
    fn visit_u64<E>(self, number: u64) -> Result<StatValue, E> {
        Ok(StatValue::Number(number as f64))
    }
    fn visit_str<E>(self, text: &str) -> Result<StatValue, E> {
        Ok(StatValue::Text(text.into()))
    }
}
