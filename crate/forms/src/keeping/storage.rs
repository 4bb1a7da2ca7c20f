//! What keeping work needs from the browser.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Area {
    /// Until the user clears it. All browser tabs share it.
    Lasting,
    /// Until this browser tab is closed.
    ThisTab,
}

/// Text under keys, in a browser that may refuse to keep it.
pub trait Storage {
    fn get(&self, area: Area, key: &str) -> Option<String>;
    /// Whether it was kept.
    fn set(&self, area: Area, key: &str, text: &str) -> bool;
    fn remove(&self, area: Area, key: &str);
    /// The rest of each lasting key that starts with `start`, in any order.
    fn keys_after(&self, start: &str) -> Vec<String>;
    /// Milliseconds since 1970.
    fn now(&self) -> u64;
    /// A number that no other browser tab will come up with.
    fn fresh_id(&self) -> u64;

    /// This browser tab's own copy comes first, so that two tabs each reload what they had.
    fn latest(&self, key: &str) -> Option<String> {
        self.get(Area::ThisTab, key).or_else(|| self.get(Area::Lasting, key))
    }
}
