//! Files that are picked or dropped.

use js_sys::Uint8Array;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::Event;

use super::host;

/// Whether a drag holds a file. If so, the browser is kept from leaving the page for it.
pub fn claim(event: &Event) -> bool {
    host::claim_drag(event)
}

/// The first file of a picker's change or of a drop. One that cannot be read has no bytes.
pub fn read(event: &Event, then: Box<dyn Fn(String, Vec<u8>)>) {
    let reading =
        JsFuture::from(host::read_file(event, oddsmith_engine::text_file::LARGEST_FILE + 1));
    spawn_local(async move {
        if let Ok(file) = reading.await.map(|file| js_sys::Array::from(&file)) {
            then(
                file.get(0).as_string().unwrap_or_default(),
                Uint8Array::new(&file.get(1)).to_vec(),
            );
        }
    });
}

/// The browser decodes it, so that the Duel tab's module needs no tables of encodings.
pub fn as_text(bytes: &[u8], then: impl FnOnce(String) + 'static) {
    let reading = JsFuture::from(host::text_of(bytes));
    spawn_local(async move {
        then(reading.await.ok().and_then(|it| it.as_string()).unwrap_or_default())
    });
}
