//! A form as a tree of plain parts, which the page only lays out. Each form has its own type of edit.

use std::sync::Arc;

use oddsmith_base::text::one_line;
use oddsmith_engine::summary::{Chart, Headline, Strips, Table};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Role {
    /// Named by its label, if it has one.
    #[default]
    Group,
    Heading,
    Words,
    /// If it has a part, Enter presses that.
    Field,
    /// Its parts are its options.
    Choice,
    Button,
    /// A button that shows or hides what follows it.
    Toggle,
    /// A field for a name, with a button that uses it.
    Prompt,
    /// A field of several lines.
    Area,
    /// A box to tick.
    Check,
    /// A panel that shows its parts while it is on.
    Fold,
    /// A table's parts are rows, and a row's are heads and cells.
    Table,
    Row,
    Head,
    Cell,
    Exhibit,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Part<E> {
    pub role: Role,
    /// It stays the same when the thing is renamed. Empty where nothing needs one.
    pub id: String,
    /// For the style sheet.
    pub class: &'static str,
    pub label: String,
    /// What a field holds, or the second line of a button.
    pub text: String,
    pub placeholder: String,
    pub hint: &'static str,
    /// A problem, or else a remark.
    pub message: String,
    pub is_problem: bool,
    /// A toggle is open; an option is chosen.
    pub is_on: bool,
    /// What using it does. The default does nothing, and such a button is disabled.
    pub edit: E,
    pub exhibit: Option<Box<Exhibit>>,
    pub parts: Vec<Arc<Part<E>>>,
}

/// A result, or one of the page's own widgets, among a form's parts.
#[derive(Clone, Debug, PartialEq)]
pub enum Exhibit {
    Headline(Headline),
    /// A summary's main figures.
    Figures(Table),
    Table(Table),
    Chart(Chart),
    /// One whose points can be chosen, with the column and the row of the one that is.
    LiveChart(Chart, Option<(usize, usize)>),
    Strips(Strips),
    /// How the job is going, with what it has done so far in words.
    RunStatus(String),
    Share,
    /// A button that takes a file. Its text goes to the part's edit, unless it is a table.
    Upload(&'static str),
    /// The button and the dialog for loading tables.
    Import(&'static TablePrompt),
    /// A button that hands over the tool's own file.
    Download(&'static str),
    /// In an embed, the button that goes back to the blogger's values.
    Reset,
}

/// The words of a dialog for loading tables.
#[derive(Debug, PartialEq)]
pub struct TablePrompt {
    pub title: &'static str,
    pub about: &'static str,
    pub example: &'static str,
}

/// A list of parts. Each argument is a part, or an option, a list or an iterator of parts.
macro_rules! parts {
    ($($part:expr),* $(,)?) => {{
        let mut all = Vec::new();
        $(all.extend($part);)*
        all
    }};
}

/// A group with this class, and then its parts as for `parts!`.
macro_rules! group {
    ($class:expr) => { $crate::part::Part::group($class, Vec::new()) };
    ($class:expr, $($part:expr),+ $(,)?) => { $crate::part::Part::group($class, parts![$($part),+]) };
}

/// So that `parts!` takes one part as it takes many.
impl<E> IntoIterator for Part<E> {
    type Item = Part<E>;
    type IntoIter = std::iter::Once<Part<E>>;

    fn into_iter(self) -> Self::IntoIter {
        std::iter::once(self)
    }
}

impl<E: Default> Part<E> {
    pub(crate) fn group(class: &'static str, parts: Vec<Part<E>>) -> Part<E> {
        Part { class, parts: parts.into_iter().map(Arc::new).collect(), ..Part::default() }
    }

    pub(crate) fn words(class: &'static str, text: &str) -> Part<E> {
        Part { role: Role::Words, class, label: text.into(), ..Part::default() }
    }

    pub(crate) fn plain(text: &str) -> Part<E> {
        Part::words("", text)
    }

    pub(crate) fn heading(text: &str) -> Part<E> {
        Part { role: Role::Heading, ..Part::words("", text) }
    }

    pub(crate) fn button(class: &'static str, label: &str, edit: E) -> Part<E> {
        Part { role: Role::Button, edit, ..Part::words(class, label) }
    }

    pub(crate) fn option(label: &str, is_on: bool, edit: E) -> Part<E> {
        Part { is_on, ..Part::button("", label, edit) }
    }

    pub(crate) fn field(label: &str, text: String, edit: E) -> Part<E> {
        Part { role: Role::Field, text, ..Part::button("", label, edit) }
    }

    /// A drop-down. If no option is chosen, it shows `unknown` as one more.
    pub(crate) fn choice(label: &str, options: Vec<Part<E>>, unknown: &str) -> Part<E> {
        let is_known = options.iter().any(|option| option.is_on);
        let unknown = (!is_known).then(|| Part::option(&one_line(unknown), true, E::default()));
        group!("", unknown, options).with_role(Role::Choice).named(label)
    }

    pub(crate) fn with_role(self, role: Role) -> Part<E> {
        Part { role, ..self }
    }

    pub(crate) fn with_id(self, id: String) -> Part<E> {
        Part { id, ..self }
    }

    pub(crate) fn styled(mut self, class: &'static str) -> Part<E> {
        self.class = class;
        self
    }

    pub(crate) fn named(mut self, label: &str) -> Part<E> {
        self.label = label.into();
        self
    }

    pub(crate) fn hinted(mut self, hint: &'static str) -> Part<E> {
        self.hint = hint;
        self
    }

    /// What it means while it is empty.
    pub(crate) fn or_else(mut self, placeholder: &str) -> Part<E> {
        self.placeholder = placeholder.into();
        self
    }

    /// The first of this part and those inside it that passes.
    pub fn find(&self, passes: &dyn Fn(&Part<E>) -> bool) -> Option<&Part<E>> {
        if passes(self) { Some(self) } else { self.parts.iter().find_map(|part| part.find(passes)) }
    }
}
