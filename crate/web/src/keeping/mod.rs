//! Keeping a draft: the signal that holds it, its saves, its undo and its recent versions. The rules are in
//! `oddsmith_forms::keeping`, and this is their place on the page.

mod controls;
mod kept;
mod notices;
mod saved_list;

pub use controls::{
    bring_back_offer, history_buttons, recent_button, reset_button, take_shortcuts,
};
pub use kept::{Keeping, Kept, Replacement};
pub use notices::{Notices, notices};
pub use saved_list::{DELETED, SavedRow, WithDeleted, saved_list};
