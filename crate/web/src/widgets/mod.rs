//! The parts that every tab is made of.

mod copy;
mod dialog;
mod field;
mod figures;
mod icons;
mod live;
mod notice;
mod progress;
mod switch;

pub use copy::{copy_box, copy_button, selected_text};
pub use dialog::dialog;
pub use field::{Entry, TextField};
pub use figures::{Figures, Headline, ink_class, swatch};
pub use icons::{Icon, icon};
pub use live::{afresh, effect, live, when};
pub use notice::{Notice, NoticeBar};
pub use progress::RunStatus;
pub use switch::switch;
