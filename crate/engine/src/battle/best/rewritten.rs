//! The scenario's file with the suggested tactics in it.

use crate::battle::file::{Document, Node, Path, changes_in, same};
use crate::battle::load::variant_name;
use crate::battle::suggest::{TacticsChange, apply};

pub(super) struct Rewritten {
    pub document: Document,
    /// The names of the variants that it lacks. They name lines by their numbers, which have changed.
    pub left_out: Vec<String>,
}

/// Whether a variant names a line of one of these lists by its number.
fn counts_lines(variant: &Node, document: &Document, lists: &[Path]) -> bool {
    let set = variant.get("set").map(|set| changes_in(&set, document)).unwrap_or_default();
    let unset = variant.get("unset").map(|it| it.one_or_more()).unwrap_or_default();
    let set = set.into_iter().filter_map(|(_, path, value)| {
        let has_numbers = value.as_array().is_some_and(|it| it.iter().any(|it| it.is_integer()));
        path.ok().map(|path| if has_numbers { path.index(0) } else { path })
    });
    let mut paths = set.chain(unset.iter().filter_map(|it| Path::read(it.text()?).ok()));
    paths.any(|path| path.line().is_some_and(|(list, _)| lists.iter().any(|it| it.is(&list))))
}

fn remove_where(document: &mut Document, key: &str, is_meant: impl Fn(usize, &Node) -> bool) {
    let list = Path::of(&[key]);
    let meant = document.entries(&list).into_iter().enumerate().filter(|it| is_meant(it.0, &it.1));
    for at in meant.map(|it| it.0).rev().collect::<Vec<_>>() {
        document.remove(&list.index(at));
    }
}

pub(super) fn rewritten(base: &Document, changes: &[TacticsChange]) -> Result<Rewritten, String> {
    let lists: Vec<Path> = changes.iter().filter_map(TacticsChange::renumbered).collect();
    let variants = base.entries(&Path::of(&["variants"]));
    let lost: Vec<usize> =
        (0..variants.len()).filter(|&at| counts_lines(&variants[at], base, &lists)).collect();
    let left_out: Vec<String> = lost.iter().map(|&at| variant_name(base, at)).collect();
    let mut document = base.clone();
    remove_where(&mut document, "variants", |at, _| lost.contains(&at));
    remove_where(&mut document, "checks", |_, check| {
        let variant = check.get("variant").and_then(|name| name.text());
        variant.is_some_and(|variant| left_out.iter().any(|name| same(name, variant.trim())))
    });
    apply(&mut document, changes)?;
    Ok(Rewritten { document, left_out })
}
