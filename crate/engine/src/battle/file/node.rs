//! A value of a document with its path, whichever of TOML's spellings it has.

use std::ops::Range;

use oddsmith_base::number::plain;
use oddsmith_base::problem::quote;
use toml_edit::{Item, Table, TableLike, Value};

use super::{Path, same};

#[derive(Clone)]
pub struct Node<'a> {
    pub path: Path,
    content: Content<'a>,
    /// The byte range of its key, or of the value itself in a list. Set only while the text is being read.
    span: Option<Range<usize>>,
}

#[derive(Clone, Copy)]
enum Content<'a> {
    Table(&'a Table),
    Tables(&'a toml_edit::ArrayOfTables),
    Value(&'a Value),
}

/// Reformats a value onto one line, without comments.
fn flatten(value: &mut Value) {
    match value {
        Value::Array(values) => {
            values.iter_mut().for_each(flatten);
            values.fmt();
        }
        Value::InlineTable(table) => {
            table.iter_mut().for_each(|(_, value)| flatten(value));
            table.fmt();
            table.set_trailing("");
            table.set_trailing_comma(false);
        }
        _ => {}
    }
}

impl<'a> Node<'a> {
    pub(super) fn root(table: &'a Table) -> Node<'a> {
        Node { path: Path::default(), content: Content::Table(table), span: None }
    }

    pub(super) fn span(&self) -> Option<Range<usize>> {
        self.span.clone()
    }

    fn table(&self) -> Option<&'a dyn TableLike> {
        match self.content {
            Content::Table(table) => Some(table),
            Content::Value(Value::InlineTable(table)) => Some(table),
            _ => None,
        }
    }

    fn value(&self) -> Option<&'a Value> {
        if let Content::Value(value) = self.content { Some(value) } else { None }
    }

    pub fn is_table(&self) -> bool {
        self.table().is_some()
    }

    /// Whether it is only the start of a dotted key, as `start` is in `start.hp = 0`.
    pub(super) fn is_dotted(&self) -> bool {
        self.table().is_some_and(TableLike::is_dotted)
    }

    pub fn is_list(&self) -> bool {
        matches!(self.content, Content::Tables(_) | Content::Value(Value::Array(_)))
    }

    pub fn key(&self) -> &str {
        self.path.last_key()
    }

    pub fn text(&self) -> Option<&'a str> {
        self.value()?.as_str()
    }

    pub(crate) fn is_percentage(&self) -> bool {
        self.text().is_some_and(|text| text.trim_end().ends_with(['%', '％']))
    }

    pub fn flag(&self) -> Option<bool> {
        self.value()?.as_bool()
    }

    pub fn number(&self) -> Option<f64> {
        let value = self.value()?;
        value.as_float().or(value.as_integer().map(|whole| whole as f64))
    }

    fn entry(&self, table: &'a dyn TableLike, key: &str, item: &'a Item) -> Option<Node<'a>> {
        let content = match item {
            Item::None => return None,
            Item::Value(value) => Content::Value(value),
            Item::Table(table) => Content::Table(table),
            Item::ArrayOfTables(tables) => Content::Tables(tables),
        };
        let span = table.key(key).and_then(|key| key.span());
        Some(Node { path: self.path.key(key), content, span })
    }

    /// An entry of a list.
    pub(super) fn nth(&self, index: usize) -> Option<Node<'a>> {
        let (content, span) = match self.content {
            Content::Tables(tables) => {
                tables.get(index).map(|it| (Content::Table(it), it.span()))?
            }
            Content::Value(Value::Array(values)) => {
                values.get(index).map(|it| (Content::Value(it), it.span()))?
            }
            _ => return None,
        };
        Some(Node { path: self.path.index(index), content, span })
    }

    /// A table's entries, or a list's.
    pub fn children(&self) -> Vec<Node<'a>> {
        match self.table() {
            Some(table) => {
                table.iter().filter_map(|(key, item)| self.entry(table, key, item)).collect()
            }
            None => (0..).map_while(|index| self.nth(index)).collect(),
        }
    }

    /// Returns a list's entries, or else this node, since a single entry may be written without brackets.
    pub fn one_or_more(&self) -> Vec<Node<'a>> {
        if self.is_list() { self.children() } else { vec![self.clone()] }
    }

    pub fn get(&self, wanted: &str) -> Option<Node<'a>> {
        let table = self.table()?;
        let spelled_alike = table.get(wanted).map(|item| (wanted, item));
        let (key, item) =
            spelled_alike.or_else(|| table.iter().find(|(key, _)| same(key, wanted)))?;
        self.entry(table, key, item)
    }

    /// Returns an inline copy without comments, which can be inserted anywhere.
    pub fn to_value(&self) -> Value {
        let mut value = match self.content {
            Content::Table(table) => table.clone().into_inline_table().into(),
            Content::Tables(tables) => tables.clone().into_array().into(),
            Content::Value(value) => value.clone(),
        };
        value.decor_mut().clear();
        flatten(&mut value);
        value
    }

    /// Describes the value for a message, as `the number 3` or `a table`.
    pub(crate) fn described(&self) -> String {
        match (self.text(), self.number(), self.flag()) {
            (Some(text), ..) => format!("the text {}", quote(text)),
            (_, Some(number), _) if number.is_finite() => format!("the number {}", plain(number)),
            (_, Some(_), _) => "no finite number".into(),
            (.., Some(flag)) => flag.to_string(),
            _ if self.is_table() => "a table".into(),
            _ if self.is_list() => "a list".into(),
            _ => "a date".into(),
        }
    }
}
