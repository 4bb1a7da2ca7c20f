//! A new id changes all that refers to it, which would look like so many edits. So an update works with the ids that the
//! import gave, and then puts the user's back.

use super::source::Source;
use crate::battle::edit::names::is_taken;
use crate::battle::file::keys::Kind;
use crate::battle::file::{Document, same};

pub struct Rename {
    kind: Kind,
    imported: String,
    own: String,
}

/// Returns what [`redo`] needs. An id stays if the one that the import gave now means something else.
pub fn undo(document: &mut Document) -> Result<Vec<Rename>, String> {
    let records = Source::read(document)?.records.into_iter();
    let renames = records.map(|it| Rename {
        kind: it.given.kind,
        imported: it.imported_id,
        own: it.given.id,
    });
    let (mut waiting, mut undone) =
        (Vec::from_iter(renames.filter(|it| !same(&it.own, &it.imported))), Vec::new());
    while let Some(at) = waiting.iter().position(|it| !is_taken(document, it.kind, &it.imported)) {
        let rename = waiting.remove(at);
        document.rename(rename.kind, &rename.own, &rename.imported);
        undone.push(rename);
    }
    Ok(undone)
}

pub fn redo(document: &mut Document, undone: &[Rename]) {
    undone.iter().rev().for_each(|it| document.rename(it.kind, &it.imported, &it.own));
}
