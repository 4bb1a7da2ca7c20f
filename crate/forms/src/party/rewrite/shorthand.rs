//! Values that are short for a table, as `absorb = 10` is for `absorb = { amount = 10 }`.

use oddsmith_engine::battle::file::{Document, Path};
use toml_edit::InlineTable;

/// Whether the file has a bare value at `table`.
pub fn is_short(document: &Document, table: &Path) -> bool {
    document.at(table).is_some_and(|node| !node.is_table() && !node.is_list())
}

/// Call this before writing `path`, so that it has a table to go into.
pub fn spell_out(document: &mut Document, path: &Path) {
    let table = path.parent();
    if let Some((key, node)) = table.short_key().zip(document.at(&table))
        && is_short(document, &table)
    {
        document.set(&table, InlineTable::from_iter([(key, node.to_value())]).into()).ok();
    }
}
