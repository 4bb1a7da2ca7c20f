//! The parts that every tab is made of.

mod copy;
mod dialog;
mod field;
mod figures;
mod icons;
mod loading;
mod options;
mod parts;
mod picker;
mod progress;
mod switch;
mod table;

pub use copy::{copy_box, copy_button, selected_text};
pub use dialog::{close_dialog, dialog, dialog_of, modal};
pub use field::{Entry, TextField, number_length};
pub use figures::{Headline, ink_class, input_lines, notes, swatch};
pub use icons::{Icon, icon};
pub use loading::{load_full, refusal};
pub use options::{drop_down, option, options};
pub use parts::{Handlers, parts};
pub use picker::{Picks, file_button, picker};
pub use progress::{failure, run_status, simulation_status};
pub use switch::switch;
pub use table::{TableStyle, figures, table};
