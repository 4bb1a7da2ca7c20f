//! The edits that turn a typed name into an id.

use oddsmith_base::problem::quote;
use oddsmith_engine::battle::check::name_for;
use oddsmith_engine::battle::edit::names::{self, free_id, id_for, is_taken};
use oddsmith_engine::battle::file::keys::Kind;
use oddsmith_engine::battle::file::{Document, Path, read_value, same};

use super::Editor;
use super::form::card_key;
use crate::party::rewrite::everywhere::Everywhere;
use crate::party::rewrite::types::{self, id_of};
use crate::party::rewrite::{tags, variant};

const NO_NAME: &str = "Type a name first.";

/// Whether a thing of this kind has a `name` beside its id.
pub(super) fn has_name(kind: Kind) -> bool {
    matches!(kind, Kind::Unit | Kind::Action | Kind::Status | Kind::Encounter | Kind::Equipment)
}

impl Editor {
    pub(super) fn rename(&mut self, document: &mut Document, kind: Kind, old: &str, name: &str) {
        let (mut wanted, has_name) = (id_of(kind, name), has_name(kind));
        if kind == Kind::Type && wanted != id_for(name) && types::is_in_a_formula(document, old) {
            wanted = id_for(name);
            self.notice =
                Some("A formula names this type, so its name has to be plain words.".into());
        }
        let is_taken = |id: &str| !same(id, old) && is_taken(document, kind, id);
        if wanted.is_empty() {
            return;
        } else if !has_name && is_taken(&wanted) {
            self.notice = Some(format!(
                "{} already means something else, so the name stays.",
                quote(&wanted)
            ));
            return;
        }
        let new = free_id(&is_taken, &wanted);
        let is_number = matches!(kind, Kind::Stat | Kind::Value);
        let spell_out = Vec::from_iter(is_number.then(|| Everywhere::SpellOut(old.into())));
        let ((), said) = variant::edit_base(document, &spell_out, |base| {
            spell_out.iter().for_each(|edit| _ = edit.make(base));
            if has_name && name_for(&new) == name.trim() {
                base.remove(&Path::to(kind, old).key("name"));
            }
        });
        self.also_say(said);
        // An id changes in the base and in the variants at once, so they differ as they did.
        variant::with_checks_kept(document, |document| tags::rename(document, kind, old, &new));
        if kind == Kind::Encounter {
            self.encounter.id = Some(new.clone());
        }
        // Keep the old key too, so that the card is still open after an undo.
        if self.opened.contains(&card_key(kind, old)) {
            self.opened.insert(card_key(kind, &new));
        }
    }

    /// Returns the id, unless the name is refused.
    pub(super) fn add_named(
        &mut self,
        document: &mut Document,
        kind: Kind,
        table: &Path,
        name: &str,
    ) -> Option<String> {
        let id = id_of(kind, name);
        let (path, is_known) =
            (table.key(&id), names::taken_ids(document, kind).iter().any(|known| same(known, &id)));
        if id.is_empty() {
            self.notice = Some(NO_NAME.into());
            return None;
        } else if !is_known && is_taken(document, kind, &id) {
            self.notice =
                Some(format!("{} already means something else. Choose another name.", quote(&id)));
            return None;
        }
        if document.at(&path).is_none() {
            let value = if kind == Kind::Type {
                read_value("{}")
            } else {
                i64::from(kind != Kind::Stat).into()
            };
            self.notice = document.set(&path, value).err();
        }
        self.focus = Some(path.to_string());
        Some(id)
    }

    pub(super) fn add_tag(&mut self, document: &mut Document, list: &Path, name: &str) {
        let tag = id_for(name);
        if tag.is_empty() {
            self.notice = Some(NO_NAME.into());
        } else if !tags::lists(document, list, &tag) {
            document.push(list, tag.into());
        }
    }
}
