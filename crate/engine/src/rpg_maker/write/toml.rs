//! TOML and formulas as text, laid out for people to read.

use oddsmith_base::number::plain;
use toml_edit::{Key, Value};

const LONGEST_LINE: usize = 110;

pub fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

pub fn key(id: &str) -> String {
    Key::new(id).to_string()
}

pub fn percent(number: f64) -> String {
    format!("{}%", plain(number))
}

/// A list on one line, or with a line for each entry if that is too long.
pub fn list(entries: impl IntoIterator<Item = String>) -> String {
    let entries = Vec::from_iter(entries);
    match format!("[{}]", entries.join(", ")) {
        line if line.len() <= LONGEST_LINE || !entries[0].starts_with('{') => line,
        _ => format!("[\n  {},\n]", entries.join(",\n  ")),
    }
}

pub fn texts<T: AsRef<str>>(texts: impl IntoIterator<Item = T>) -> String {
    list(texts.into_iter().map(|text| quoted(text.as_ref())))
}

/// Keys with their values, both as TOML.
#[derive(Clone, Debug, Default)]
pub struct Table(Vec<(String, String)>);

impl Table {
    /// `path` is written as it is, so it may have dots.
    pub fn raw(mut self, path: &str, value: impl Into<Option<String>>) -> Table {
        self.0.extend(value.into().map(|value| (path.into(), value)));
        self
    }

    pub fn text<'a>(self, path: &str, text: impl Into<Option<&'a str>>) -> Table {
        self.raw(path, text.into().map(quoted))
    }

    /// A formula that is only a number needs no quotes.
    pub fn formula(self, path: &str, formula: impl Into<Option<String>>) -> Table {
        let written = |text: String| match text.parse::<f64>() {
            Ok(number) if number.abs() < 1e12 => plain(number),
            _ => quoted(&text),
        };
        self.raw(path, formula.into().map(written))
    }

    pub fn flag(self, path: &str, is_set: bool) -> Table {
        self.raw(path, is_set.then(|| "true".to_owned()))
    }

    /// A table within braces, unless it is empty.
    pub fn table(self, path: &str, inner: Table) -> Table {
        self.raw(path, (!inner.is_empty()).then(|| inner.inline()))
    }

    /// A list of tables, unless it is empty.
    pub fn tables(self, path: &str, tables: Vec<Table>) -> Table {
        self.raw(path, (!tables.is_empty()).then(|| list(tables.iter().map(Table::inline))))
    }

    pub fn left_out(self, path: &str, major: &[String], minor: &[String]) -> Table {
        let [major, minor] =
            [major, minor].map(|things| (!things.is_empty()).then(|| texts(things)));
        self.table(path, Table::default().raw("major", major).raw("minor", minor))
    }

    pub fn and(mut self, more: Table) -> Table {
        self.0.extend(more.0);
        self
    }

    /// Ids, each with a number or a formula.
    pub fn of_formulas(entries: impl IntoIterator<Item = (String, String)>) -> Table {
        entries.into_iter().fold(Table::default(), |table, (id, it)| table.formula(&key(&id), it))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn pairs(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(key, value)| format!("{key} = {value}"))
    }

    pub fn inline(&self) -> String {
        format!("{{ {} }}", Vec::from_iter(self.pairs()).join(", "))
    }

    pub fn lines(&self) -> String {
        self.pairs().map(|pair| pair + "\n").collect()
    }

    pub fn under(&self, heading: &str) -> String {
        format!("\n[{heading}]\n{}", self.lines())
    }

    pub fn definition(&self, section: &str, id: &str) -> String {
        self.under(&format!("{section}.{}", key(id)))
    }
}

/// The formula in brackets, unless it is one name, number or call.
pub fn bracketed(formula: &str) -> String {
    let mut depth = 0;
    let is_loose = formula.chars().any(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0 && !c.is_alphanumeric() && !"._)".contains(c)
    });
    if is_loose { format!("({formula})") } else { formula.into() }
}

/// The factors that are there and are not 1, multiplied.
pub fn product(factors: impl IntoIterator<Item = Option<String>>) -> String {
    match &Vec::from_iter(factors.into_iter().flatten().filter(|it| it != "1"))[..] {
        [] => "1".into(),
        [only] => only.clone(),
        several => Vec::from_iter(several.iter().map(|it| bracketed(it))).join(" * "),
    }
}

/// The parts with `mark` between them. `None` if there are none.
pub fn joined(parts: impl IntoIterator<Item = String>, mark: &str) -> Option<String> {
    parts.into_iter().reduce(|all, next| format!("{all} {mark} {next}"))
}

/// A product as a whole number, rounded down.
pub fn floored(formula: String) -> String {
    formula
        .parse::<f64>()
        .map_or_else(|_| format!("floor({formula})"), |number| plain(number.floor()))
}
