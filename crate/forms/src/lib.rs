//! What Oddsmith's forms hold and do, without a browser: text as it was typed, links, undo and saved work. The page
//! lays these forms out, and the command line fills some of them from its flags. It is a part of Oddsmith's front
//! ends, and promises nothing by itself.

#[macro_use]
pub mod part;

pub mod draft;
pub mod duel;
pub mod fields;
pub mod history;
pub mod keeping;
pub mod link;
mod pairs;
pub mod party;
mod percent_sign;
pub mod run_size;
pub mod snippets;
pub mod tool;
pub mod types;
