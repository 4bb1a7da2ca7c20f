//! The parts that every tab is made of.

mod copy;
mod field;
mod figures;
mod icons;
mod live;
mod notice;
mod progress;

pub use copy::CopyButton;
pub use field::{Entry, TextField};
pub use figures::{Figures, Headline, ink_class, swatch};
pub use icons::{Icon, icon};
pub use live::{effect, live, when};
pub use notice::{Notice, NoticeBar};
pub use progress::RunStatus;
