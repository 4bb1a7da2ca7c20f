//! Fields, choices, folds and menus.

use oddsmith_base::number::{self, grouped, typed};
use oddsmith_base::text::one_line;
use oddsmith_engine::battle::edit::typing::Takes;
use oddsmith_engine::battle::file::keys::Kind;
use oddsmith_engine::battle::file::{Path, same};

use super::{Builder, all};
use crate::part::Role;
use crate::party::shares::is_share_field;
use crate::party::{Edit, Part, preview};
use crate::percent_sign::share_remark;

impl Builder<'_> {
    /// Builds a text field. While being typed in, it shows the exact text and how a number in it was read.
    pub(super) fn text_box(&self, id: String, label: &str, text: String, edit: Edit) -> Part {
        let mut field =
            Part { role: Role::Field, label: label.into(), text, edit, ..Part::default() };
        if let Some(typing) = self.editor.typing.as_ref().filter(|typing| typing.id == id) {
            field.text.clone_from(&typing.text);
            let is_number =
                !matches!(field.edit, Edit::Type(_, Takes::Words) | Edit::Name(..) | Edit::Id(..));
            let reading = number::read(&typing.text, self.editor.convention).ok();
            if let Some(reading) = reading
                .filter(|it| is_number && it.interpreted && !it.percent && it.value.is_finite())
            {
                let number = grouped(reading.value).replace(',', "\u{202f}");
                field.message = format!("Read as {}", typed(&number, self.editor.convention));
            }
        }
        Part { id, ..field }
    }

    pub(super) fn field(&self, path: &Path, label: &str, takes: Takes) -> Part {
        self.field_of(path, label, takes, false)
    }

    pub(super) fn field_of(&self, path: &Path, label: &str, takes: Takes, is_chance: bool) -> Part {
        let node = self.at(path);
        let text =
            node.as_ref().map(|node| takes.show(node, self.editor.convention)).unwrap_or_default();
        let is_formula = takes != Takes::Words
            && number::read(&text, self.editor.convention)
                .ok()
                .is_none_or(|reading| reading.percent && !is_chance);
        let shown = self.editor.signs.shown(&path.to_string(), &text).into();
        let mut field =
            self.text_box(self.id(path, ""), label, shown, Edit::Type(path.clone(), takes));
        if let Some((scenario, pair)) = self.scenario().zip(self.pair.get()).filter(|_| is_formula)
        {
            field.message =
                preview::range(scenario, &path.to_string(), pair, is_chance).unwrap_or_default();
        }
        if let Some(remark) = share_remark(&field.text, &text, self.editor.convention)
            && is_share_field(self.document, path, takes)
        {
            field.message = remark;
        }
        self.with_remarks(field, path)
    }

    /// Builds a drop-down. If no option matches the file's value, that value is shown as an extra option.
    pub(super) fn choice(&self, path: &Path, label: &str, mut options: Vec<Part>) -> Part {
        if !options.iter().any(|option| option.is_on) {
            let written =
                self.at(path).map(|node| Takes::Words.show(&node, self.editor.convention));
            options.insert(
                0,
                Part::option(&one_line(&written.unwrap_or("Choose…".into())), true, Edit::Nothing),
            );
        }
        self.with_remarks(
            Part {
                role: Role::Choice,
                id: self.id(path, ""),
                ..Part::group("", options).named(label)
            },
            path,
        )
    }

    /// An option that writes a word. The default leaves the key out.
    pub(super) fn word(&self, path: &Path, word: &str, label: &str, is_default: bool) -> Part {
        let written = self
            .at(path)
            .map(|node| node.text().unwrap_or_default().trim().replace([' ', '-'], "_"));
        let is_on =
            written.map_or(is_default, |written| same(&written, &word.replace([' ', '-'], "_")));
        let edit = if is_default {
            Edit::Remove(path.clone())
        } else {
            Edit::Set(path.clone(), Edit::quoted(word))
        };
        Part::option(label, is_on, edit)
    }

    pub(super) fn id_options(&self, path: &Path, kind: Kind) -> Vec<Part> {
        self.ids(kind).iter().map(|id| self.word(path, id, &self.title(kind, id), false)).collect()
    }

    pub(super) fn toggle(&self, class: &'static str, id: String, label: &str, is_on: bool) -> Part {
        Part {
            role: Role::Toggle,
            is_on,
            id: id.clone(),
            ..Part::button(class, label, Edit::Open(id, !is_on))
        }
    }

    /// Builds a collapsible group of rare keys. It lists those that are set, and is open while one has a mistake.
    pub(super) fn fold(
        &self,
        table: &Path,
        label: &str,
        keys: &[&str],
        inside: &dyn Fn() -> Vec<Part>,
    ) -> Part {
        let id = self.id(table, "#more");
        let is_wanted = |key: &&str| {
            let path = table.key(key);
            self.has_problem(&path)
                || self.editor.focus.as_ref().is_some_and(|place| path.holds(place))
        };
        let is_open = self.is_open(&id) || keys.iter().any(is_wanted);
        let set = keys.iter().filter(|key| self.at(&table.key(key)).is_some());
        let text = oddsmith_engine::battle::words::listed(
            set.map(|key| super::shapes::label(key).to_lowercase()),
        );
        let mut parts = vec![Part { text, ..self.toggle("fold", id.clone(), label, is_open) }];
        if is_open {
            // It must not snap shut when the mistake that opened it is mended.
            parts.push(keeping_open(Part::group("fields", inside()), &id));
        }
        Part::group("more", parts)
    }

    /// A button that unfolds things to add. Taking one folds it again.
    pub(super) fn menu(&self, path: &Path, label: &str, offers: Vec<Part>) -> Part {
        self.menu_as("add", path, label, offers)
    }

    pub(super) fn menu_as(
        &self,
        class: &'static str,
        path: &Path,
        label: &str,
        mut offers: Vec<Part>,
    ) -> Part {
        let id = self.id(path, "#add");
        for offer in &mut offers {
            let edit = std::mem::take(&mut offer.edit);
            offer.edit = all([Edit::Open(id.clone(), false), edit]);
        }
        if offers.is_empty() {
            offers.push(Part::words("hint", "There is nothing to add."));
        }
        let is_open = self.is_open(&id);
        let mut toggle = self.toggle(class, id, label, is_open);
        if offers[0].role == Role::Prompt {
            toggle.edit = all([toggle.edit, Edit::Focus(format!("{path}#name"))]);
        }
        let offers = is_open.then(|| Part::group("offers", offers));
        Part::group("menu", [toggle].into_iter().chain(offers).collect())
    }

    /// Asks for the name of a new stat, item or value.
    pub(super) fn prompt(&self, kind: Kind, table: &Path, label: &str) -> Part {
        let id = self.id(table, "#name");
        Part { role: Role::Prompt, id, ..Part::button("", label, Edit::Coin(kind, table.clone())) }
    }

    pub(super) fn remover(&self, path: &Path, what: &str) -> Part {
        Part::button("remove", &format!("Remove {what}"), Edit::Remove(path.clone()))
    }

    /// Buttons that move an entry of a list up and down.
    pub(super) fn movers(&self, list: &Path, at: usize, what: &str) -> [Part; 2] {
        let length = self.entries(list).len();
        [
            ("up", "#up", at.checked_sub(1)),
            ("down", "#down", Some(at + 1).filter(|&to| to < length)),
        ]
        .map(|(way, tag, to)| {
            let edit = to.map(|to| {
                all([
                    Edit::Swap(list.clone(), at, to),
                    Edit::Focus(format!("{}{tag}", list.index(to))),
                ])
            });
            Part {
                id: self.id(&list.index(at), tag),
                ..Part::button(way, &format!("Move {what} {way}"), edit.unwrap_or_default())
            }
        })
    }
}

/// Makes every edit inside `part` run `first` beforehand.
pub(super) fn preceded(mut part: Part, first: &Edit) -> Part {
    if part.edit != Edit::Nothing {
        part.edit = all([first.clone(), part.edit]);
    }
    let inner = std::mem::take(&mut part.parts).into_iter().map(std::sync::Arc::unwrap_or_clone);
    part.parts = inner.map(|inner| preceded(inner, first).into()).collect();
    part
}

pub(super) fn keeping_open(part: Part, key: &str) -> Part {
    preceded(part, &Edit::Open(key.into(), true))
}
