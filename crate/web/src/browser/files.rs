//! Files that are picked or dropped.

use js_sys::{Array, Promise, Uint8Array};
use oddsmith_engine::text_file::LARGEST_FILE;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::Event;

use super::host;

/// A file that has not been read yet.
pub struct Chosen {
    /// Its name, after the folders that it was chosen with.
    pub path: String,
    pub size: u64,
    file: JsValue,
}

impl Chosen {
    /// A file that cannot be read has none.
    pub async fn bytes(&self, most: u64) -> Vec<u8> {
        let read = JsFuture::from(host::bytes_of(&self.file, most as f64)).await;
        read.map(|bytes| Uint8Array::new(&bytes).to_vec()).unwrap_or_default()
    }

    /// One byte more than a text or a table may have, so that its reader can refuse it.
    pub async fn first_bytes(&self) -> Vec<u8> {
        self.bytes(LARGEST_FILE as u64 + 1).await
    }
}

/// Whether a drag holds a file. If so, the browser is kept from leaving the page for it.
pub fn claim(event: &Event) -> bool {
    host::claim_drag(event)
}

async fn listed(listing: Promise) -> Vec<Chosen> {
    let chosen = |entry: JsValue| {
        let entry = Array::from(&entry);
        let size = entry.get(1).as_f64().unwrap_or_default() as u64;
        Chosen { path: entry.get(0).as_string().unwrap_or_default(), size, file: entry.get(2) }
    };
    let entries = JsFuture::from(listing).await;
    entries.map(|it| Array::from(&it).iter().map(chosen).collect()).unwrap_or_default()
}

/// The files of a picker's change or of a drop, with those inside its folders.
pub fn of(event: &Event) -> impl Future<Output = Vec<Chosen>> + use<> {
    listed(host::files_of(event))
}

/// The files of a project that was dropped on another tab.
pub fn kept() -> Option<impl Future<Output = Vec<Chosen>>> {
    host::take_project().map(listed)
}

/// The name and the content of the first file of a picker's change.
pub fn read(event: &Event, then: Box<dyn Fn(String, Vec<u8>)>) {
    let files = of(event);
    spawn_local(async move {
        if let Some(file) = files.await.first() {
            then(file.path.clone(), file.first_bytes().await);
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
