//! Edits in the embed dialog's preview, on their way from that frame to the dialog.

use oddsmith_engine::summary::{Chart, Summary};
use oddsmith_engine::wire;
use oddsmith_forms::link::Link;

use super::{Shareable, Source};
use crate::browser::{self, address, host};
use crate::reactive::effect;

/// What the dialog needs of a [`Shareable`]. `None` while the preview has a mistake or no figures.
type Message = Option<(Summary, Link, Option<Chart>, bool)>;

/// In the frame.
pub fn tell_dialog(source: Source) {
    if address::is_preview() {
        effect(move || {
            let message: Message =
                source.now().map(|it| (it.summary, it.link, it.chart, it.is_a_long_run));
            host::tell_dialog(&wire::write(&message));
        });
    }
}

/// In the dialog.
pub fn on_edit(take: impl Fn(Option<Shareable>) + 'static) {
    browser::listen("oddsmith-preview", move |event: web_sys::Event| {
        let bytes = js_sys::Reflect::get(&event, &"detail".into()).unwrap_or_default();
        let message = wire::read::<Message>(&js_sys::Uint8Array::new(&bytes).to_vec()).flatten();
        take(message.map(|(summary, link, chart, is_a_long_run)| Shareable {
            summary,
            link,
            chart,
            is_a_long_run,
            // The dialog offers neither.
            json: Box::new(String::new),
            csv: None,
        }));
    });
}
