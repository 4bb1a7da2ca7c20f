//! Checksums of what a part of a scenario says, whatever its layout, comments and order of keys.

use crate::battle::file::keys::Kind;
use crate::battle::file::{Document, Node, Path};

/// Stands for a part that is not there.
const ABSENT: &str = "-";

/// FNV-1a. Saved files hold these sums, so this must not change.
fn hash(start: u32, bytes: &[u8]) -> u32 {
    bytes.iter().fold(start, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// `None` for a table that holds nothing but the places in `but`.
fn sum(node: &Node, but: &[Path]) -> Option<u32> {
    const START: u32 = 0x811c_9dc5;
    let entries =
        node.children().into_iter().filter(|entry| !but.iter().any(|it| it.is(&entry.path)));
    if node.is_table() {
        let entry =
            |entry: Node| Some(hash(sum(&entry, but)?, entry.key().to_lowercase().as_bytes()));
        entries.filter_map(entry).reduce(u32::wrapping_add)
    } else if node.is_list() {
        Some(
            entries
                .fold(START, |all, entry| hash(all, &sum(&entry, but).unwrap_or(0).to_le_bytes())),
        )
    } else {
        let number = node.number().or(node.flag().map(f64::from)).unwrap_or(0.0);
        Some(hash(hash(START, &number.to_le_bytes()), node.text().unwrap_or_default().as_bytes()))
    }
}

fn written(document: &Document, path: &Path, but: &[Path]) -> String {
    document
        .at(path)
        .and_then(|node| sum(&node, but))
        .map_or(ABSENT.into(), |sum| format!("{sum:08x}"))
}

pub fn of(document: &Document, path: &Path) -> String {
    written(document, path, &[])
}

/// The places within a definition that are the user's to choose, whatever else changes in it.
pub fn choices_in(kind: Kind, id: &str) -> Vec<Path> {
    let unit = Path::to(kind, id);
    match kind {
        Kind::Unit => {
            vec![unit.key("tactics"), unit.key("options").key("equipment"), unit.key("level")]
        }
        _ => Vec::new(),
    }
}

/// One for the definition without its [choices](choices_in), and then one for each of those.
pub fn of_definition(document: &Document, kind: Kind, id: &str) -> Vec<String> {
    let choices = choices_in(kind, id);
    let rest = written(document, &Path::to(kind, id), &choices);
    [rest].into_iter().chain(choices.iter().map(|path| of(document, path))).collect()
}
