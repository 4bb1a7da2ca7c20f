//! The one way in for tables. A file or pasted text becomes grids of cells. A [`Reader`] finds the [`Table`]s in a grid,
//! and guesses what each column means. An [`Import`] holds them while the user corrects that and ticks rows, and each
//! subject then loads them.

mod book;
pub mod cells;
mod choices;
mod delimited;
pub mod headings;
mod import;
mod markdown;
mod mistakes;
mod records;
mod table;
mod workbook;

pub use book::{Book, Grid, has_cells, is_a_table};
pub use import::{Import, Meaning, Reader};
pub use mistakes::Mistakes;
pub use table::{Column, Row, TOP_ROWS, Table, column_letter, header_among};
