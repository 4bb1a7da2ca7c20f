//! The form as a tree of plain parts, which the page only lays out.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Edit;
use crate::summary::Exhibit;
use crate::wire::Word;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Role {
    /// Named by its label, if it has one.
    #[default]
    Group,
    Heading,
    Words,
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
    /// Something of the page's own, named by its class.
    Slot,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub role: Role,
    /// It stays the same when the thing is renamed. Empty where nothing needs one.
    pub id: String,
    /// For the style sheet.
    #[serde(deserialize_with = "crate::wire::word")]
    pub class: Word,
    pub label: String,
    /// What a field holds, or the second line of a button.
    pub text: String,
    pub placeholder: String,
    #[serde(deserialize_with = "crate::wire::word")]
    pub hint: Word,
    /// A problem, or else a remark.
    pub message: String,
    pub is_problem: bool,
    /// A toggle is open; an option is chosen.
    pub is_on: bool,
    pub edit: Edit,
    pub exhibit: Option<Box<Exhibit>>,
    pub parts: Vec<Arc<Part>>,
}

impl Part {
    pub(crate) fn group(class: &'static str, parts: Vec<Part>) -> Part {
        Part { class, parts: parts.into_iter().map(Arc::new).collect(), ..Part::default() }
    }

    pub(crate) fn words(class: &'static str, text: &str) -> Part {
        Part { role: Role::Words, class, label: text.into(), ..Part::default() }
    }

    pub(crate) fn heading(text: &str) -> Part {
        Part { role: Role::Heading, ..Part::words("", text) }
    }

    pub(crate) fn button(class: &'static str, label: &str, edit: Edit) -> Part {
        Part { role: Role::Button, edit, ..Part::words(class, label) }
    }

    pub(crate) fn option(label: &str, is_on: bool, edit: Edit) -> Part {
        Part { is_on, ..Part::button("", label, edit) }
    }

    pub(crate) fn styled(mut self, class: &'static str) -> Part {
        self.class = class;
        self
    }

    pub(crate) fn named(mut self, label: &str) -> Part {
        self.label = label.into();
        self
    }

    pub(crate) fn hinted(mut self, hint: &'static str) -> Part {
        self.hint = hint;
        self
    }

    /// What it means while it is empty.
    pub(crate) fn or_else(mut self, placeholder: &str) -> Part {
        self.placeholder = placeholder.into();
        self
    }

    /// The first of this part and those inside it that passes.
    pub fn find(&self, passes: &dyn Fn(&Part) -> bool) -> Option<&Part> {
        if passes(self) { Some(self) } else { self.parts.iter().find_map(|part| part.find(passes)) }
    }
}
