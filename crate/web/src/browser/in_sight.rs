//! Keeps the answer that a link is to in sight while the page fills in around it.

use leptos::prelude::*;

use super::{Delay, listen};
use crate::reactive::effect;

/// While `is_on` holds, runs `scroll` after each change of what `has_ended` reads. It is turned off once that gives true,
/// or the reader does anything.
pub fn keep_in_sight(is_on: RwSignal<bool>, scroll: fn(), has_ended: impl Fn() -> bool + 'static) {
    let stop = move || is_on.maybe_update(std::mem::take);
    for event in ["wheel", "pointerdown", "keydown", "focusin"] {
        listen(event, move |_: web_sys::Event| stop());
    }
    let soon = Delay::new();
    effect(move || {
        if !is_on.get() {
            return soon.cancel();
        }
        let has_ended = has_ended();
        soon.run(0, move || {
            scroll();
            if has_ended {
                stop();
            }
        });
    });
}
