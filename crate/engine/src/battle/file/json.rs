//! JSON of a scenario's shape, turned into TOML with its order and its lines kept.

use std::cell::{Cell, RefCell};
use std::{fmt, io};

use oddsmith_base::Problem;
use oddsmith_base::problem::quote;
use oddsmith_base::text::one_line;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use toml_edit::{Array, DocumentMut, InlineTable, Item, Value};

use super::{Lines, Path};

pub(super) fn read(text: &str) -> Result<(DocumentMut, Lines), Problem> {
    let (value, lines) = convert(text).map_err(|error| {
        let reason = error.to_string();
        let reason = one_line(reason.rsplit_once(" at line ").map_or(&*reason, |(cause, _)| cause));
        let message = format!("This is not valid JSON: {reason}, at column {}.", error.column());
        Problem::new("", message).at_line(Some(error.line() as u32))
    })?;
    let mut root = value.and_then(|value| Item::from(value).into_table().ok()).unwrap_or_default();
    for (_, section) in root.iter_mut() {
        give_heading(section);
        if let Some(section) = section.as_table_mut() {
            section.set_implicit(true);
            section
                .iter_mut()
                .filter(|(_, entry)| entry.is_inline_table())
                .for_each(|(_, entry)| give_heading(entry));
        }
    }
    Ok((root.into(), lines))
}

fn give_heading(item: &mut Item) {
    *item = match std::mem::take(item).into_table().map_err(Item::into_array_of_tables) {
        Ok(table) => Item::Table(table),
        Err(Ok(tables)) => Item::ArrayOfTables(tables),
        Err(Err(other)) => other,
    };
}

pub(super) fn value(text: &str) -> Option<Value> {
    convert(text).ok()?.0
}

fn convert(text: &str) -> serde_json::Result<(Option<Value>, Lines)> {
    let (line, lines) = (Cell::new(1), RefCell::default());
    let counting = Counting { rest: text.as_bytes(), line: &line };
    let mut reader = serde_json::Deserializer::from_reader(counting);
    let value =
        Place { path: Path::default(), line: &line, lines: &lines }.deserialize(&mut reader)?;
    reader.end()?;
    Ok((value, lines.into_inner()))
}

/// A reader that counts lines, since serde_json reports a line number only with an error.
struct Counting<'a> {
    rest: &'a [u8],
    line: &'a Cell<u32>,
}

impl io::Read for Counting<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let taken = self.rest.read(into)?;
        let breaks = into[..taken].iter().filter(|&&byte| byte == b'\n').count();
        self.line.update(|line| line + breaks as u32);
        Ok(taken)
    }
}

struct Place<'a> {
    path: Path,
    line: &'a Cell<u32>,
    lines: &'a RefCell<Lines>,
}

impl<'de> DeserializeSeed<'de> for Place<'_> {
    /// `None` for `null`, which is as if the key were not there.
    type Value = Option<Value>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Option<Value>, D::Error> {
        self.lines.borrow_mut().note(&self.path, self.line.get());
        from.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Place<'_> {
    type Value = Option<Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Option<Value>, E> {
        Ok(None)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Option<Value>, E> {
        Ok(Some(flag.into()))
    }

    fn visit_i64<E>(self, whole: i64) -> Result<Option<Value>, E> {
        Ok(Some(whole.into()))
    }

    fn visit_u64<E>(self, whole: u64) -> Result<Option<Value>, E> {
        Ok(Some(i64::try_from(whole).map_or((whole as f64).into(), Value::from)))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Option<Value>, E> {
        Ok(Some(number.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Option<Value>, E> {
        Ok(Some(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Option<Value>, A::Error> {
        let mut list = Array::new();
        while let Some(item) =
            items.next_element_seed(Place { path: self.path.index(list.len()), ..self })?
        {
            list.push(item.ok_or_else(|| Error::custom("a list cannot hold null"))?);
        }
        Ok(Some(list.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Option<Value>, A::Error> {
        let mut table = InlineTable::new();
        while let Some(key) = entries.next_key::<String>()? {
            if table.contains_key(&key) {
                return Err(Error::custom(format!("the key {} comes twice", quote(&key))));
            }
            let value = entries.next_value_seed(Place { path: self.path.key(&key), ..self })?;
            table.extend(value.map(|value| (key, value)));
        }
        Ok(Some(table.into()))
    }
}
