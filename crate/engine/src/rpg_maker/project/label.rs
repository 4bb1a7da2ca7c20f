//! The names and the note tags of entries.

use oddsmith_base::text::one_line;

use super::row::Row;

/// The text without the codes for icons and colors, such as `\I[64]`.
fn without_codes(text: &str) -> String {
    fn after_code(part: &str) -> Option<&str> {
        let (number, rest) =
            part.strip_prefix(['i', 'I', 'c', 'C'])?.strip_prefix('[')?.split_once(']')?;
        number.parse::<u32>().ok().map(|_| rest)
    }
    let mut parts = text.split('\\');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |all, part| match after_code(part) {
        Some(rest) => all + rest,
        None => all + "\\" + part,
    })
}

/// A name as a scenario can hold it.
pub fn short_name(name: &str) -> String {
    one_line(&String::from_iter(without_codes(name).chars().take(80)))
}

/// What every kind of entry has.
#[derive(Debug)]
pub struct Label {
    pub name: String,
    /// The names of the `<tags>` in its note, which only plugins read.
    pub tags: Vec<String>,
}

pub(super) fn tags_in(note: &str) -> Vec<String> {
    let mut tags = Vec::new();
    for (tag, _) in note.split('<').skip(1).filter_map(|rest| rest.split_once('>')) {
        let name = short_name(tag.split(':').next().unwrap_or_default());
        let is_a_tag = !tag.starts_with(['/', ' ', '=']) && !tag.contains('\n') && !name.is_empty();
        tags.extend(Some(name).filter(|name| is_a_tag && !tags.contains(name)));
    }
    tags
}

impl Label {
    pub(super) fn read(row: Row) -> Label {
        Label { name: short_name(&row.text("name")), tags: tags_in(&row.text("note")) }
    }

    /// Its name, or one such as `Enemy 12` for a blank entry.
    pub fn or_number(&self, kind: &str, number: usize) -> String {
        if self.name.is_empty() { format!("{kind} {number}") } else { self.name.clone() }
    }
}
