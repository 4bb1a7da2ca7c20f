//! The list of variants, and the banner that shows while edits go to one.

use oddsmith_engine::battle::describe::described;
use oddsmith_engine::battle::file::{Document, Node, Path, changes_in};
use oddsmith_engine::battle::load::variant_name;
use oddsmith_engine::summary::{Label, Row};

use super::{Builder, all};
use crate::party::rewrite::typing::Takes;
use crate::party::rewrite::variant;
use crate::party::{Edit, Editor, Part, Section};

fn banner(words: &str, buttons: Vec<Part>) -> Part {
    let back = Part::button("small", "Back to the base", Edit::SelectVariant(None));
    group!("banner", Part::plain(words), buttons, back).named("Variant being edited")
}

impl Editor {
    /// Explains that the text is the whole file, even while the form and the results show a variant.
    pub(super) fn text_banner(&self) -> Option<Part> {
        let at = self.work.variant?;
        let shown = match (&self.document, self.variant_names.get(at)) {
            (_, Some(name)) => format!("The form and the results are of the variant “{name}”"),
            (Some(_), _) => {
                "The base is pinned, and your next edits in the form make a new variant".into()
            }
            (None, _) => "The form and the results are of a variant".into(),
        };
        let words = "This text is the base, with each variant’s changes under [[variants]].";
        Some(banner(&format!("{shown}. {words}"), Vec::new()))
    }
}

impl Builder<'_> {
    pub(super) fn banner(&self) -> Part {
        let Some(at) = self.editor.work.variant else { return Part::default() };
        let name = self.editor.variant_names.get(at);
        let mut words = match name {
            Some(name) => format!("Your edits go to the variant “{name}”."),
            None => "The base is pinned. Your next edits make a new variant.".into(),
        };
        let table = self.results.and_then(|results| results.variant_table.as_ref());
        if let Some((Label { text: head, .. }, Row { cells, .. })) =
            table.and_then(|table| Some((&table.heads[0], table.rows.get(at + 1)?)))
        {
            words += &format!(
                " {head} {}, which is {} points from the base.",
                cells[0].with_margin(),
                cells[1].with_margin()
            );
        }
        let buttons = [("Start another", Edit::Pin), ("Make it the base", Edit::Adopt)];
        let buttons = buttons.map(|(label, edit)| Part::button("small", label, edit));
        banner(&words, if name.is_some() { buttons.into() } else { Vec::new() })
    }

    pub(super) fn variants(&self) -> Part {
        // The changes are shown against the base, whichever variant the form is on.
        let base = Document::read(&self.editor.work.text).unwrap_or_default();
        let card = |(at, node): (usize, &Node)| {
            let name = variant_name(&base, at);
            let mut parts = vec![
                self.field(&node.path.key("name"), "Name", Takes::Words)
                    .or_else(&name)
                    .styled("bare title"),
            ];
            for (place, path, value) in
                node.get("set").iter().flat_map(|set| changes_in(set, &base))
            {
                let has_numbers = path.as_ref().is_ok_and(Path::holds_lines)
                    && value.as_array().is_some_and(|lines| lines.iter().any(|it| it.is_integer()));
                let hint =
                    if has_numbers { "A number is that line of the base, from 0." } else { "" };
                let label =
                    path.map_or(place.last_key().into(), |path| described(&base, &path, true));
                parts.push(group!(
                    "row change",
                    self.field(&place, &label, Takes::Entry).hinted(hint),
                    self.remover(&place, &label)
                ));
            }
            for gone in self.entries(&node.path.key("unset")) {
                let path = Path::read(gone.text().unwrap_or_default()).unwrap_or_default();
                let label = format!("Without {}", described(&base, &path, true));
                parts.push(group!(
                    "row",
                    Part::plain(&label),
                    self.remover(&gone.path, "this change")
                ));
            }
            let edit = all([Edit::SelectVariant(Some(at)), Edit::Show(Section::Units)]);
            let remove = all([Edit::SelectVariant(None), Edit::Remove(node.path.clone())]);
            parts.push(group!(
                "foot",
                Part::button("small", "Edit in the form", edit),
                Part::button("small", "Remove", remove)
            ));
            self.with_remarks(
                Part { id: self.id(&node.path, ""), ..group!("card plain", parts).named(&name) },
                &node.path,
            )
        };
        let advice = "A variant is this fight with a few changes, played with the same luck. Pin the base, then change anything.";
        let pin = Part::button("add", "Pin as base", all([Edit::Pin, Edit::Show(Section::Units)]));
        let cards = group!("cards", self.entries(&variant::list()).iter().enumerate().map(card));
        let section = group!(
            "section",
            Part::words("advice", advice),
            group!("tools", pin),
            cards,
            self.checks()
        );
        self.with_remarks(section, &variant::list())
    }
}
