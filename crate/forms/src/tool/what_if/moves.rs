//! Keeps a question about the same number when the step or the tactic that has it moves in its list.

use oddsmith_engine::battle::file::{Document, Node, Path};

use crate::party::are_alike;

/// Returns the path that the number at `path` has now, if the entry that holds it is unchanged but for its place.
pub(super) fn moved(before: &str, now: &str, path: &str) -> Option<String> {
    let path = Path::read(path).ok()?;
    let depth =
        (1..path.parts().count()).find(|&depth| path.start(depth).last_index().is_some())?;
    let (before, now) = (Document::read(before).ok()?, Document::read(now).ok()?);
    let place = path.start(depth);
    let entry = before.at(&place)?.to_value();
    let is_it = |other: &Node| are_alike(&other.to_value(), &entry);
    // Of two that are alike, one may have been edited and not moved.
    let has_a_twin = before.entries(&place.parent()).iter().filter(|it| is_it(it)).count() > 1;
    if has_a_twin || now.at(&place).as_ref().is_some_and(is_it) {
        return None;
    }
    let at = now.entries(&place.parent()).iter().position(is_it)?;
    Some(path.with_index(depth - 1, at).to_string())
}
