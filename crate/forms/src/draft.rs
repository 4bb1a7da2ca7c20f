//! What the user has made on one tab, exactly as it was typed.

use oddsmith_base::number::Convention;
use oddsmith_base::text::one_line;

use crate::link::{Link, LinkError};

/// All that saving, undo, the address and the list of recent work need to know of a tab's state.
pub trait Draft: Clone + PartialEq + Send + Sync + 'static {
    /// The text that the browser keeps. It holds mistakes too.
    fn save(&self) -> String;
    /// Reads a save of the same kind as `self`.
    fn with_save(&self, save: &str) -> Result<Self, String>;
    fn link(&self, convention: Convention) -> Link;
    /// Reads a link of the same kind as `self`.
    fn with_link(&self, link: &Link) -> Result<Self, LinkError>;
    /// What the list of recent work calls it.
    fn name(&self) -> String;

    /// Whether it comes with Oddsmith, so that nothing would be lost with it.
    fn is_built_in(&self, example: &Self) -> bool {
        self == example
    }

    /// The file that holds it whole, if there is such a format. Any other draft is downloaded as its link.
    fn file(&self, _: Convention) -> Option<File> {
        None
    }
}

/// Something to download.
#[derive(Clone, Debug, PartialEq)]
pub struct File {
    pub name: String,
    /// The media type. Empty when `content` is a `data:` address.
    pub kind: &'static str,
    pub content: String,
}

/// For a draft that is saved as its link's fragment, which names its format.
pub(crate) fn from_saved_link<D: Draft>(kind: &D, save: &str) -> Result<D, String> {
    let link = Link::read(save).and_then(|link| link.ok_or(LinkError::CutOff));
    link.and_then(|link| kind.with_link(&link))
        .map_err(|error| format!("The save cannot be read. {error}"))
}

/// `Fire, Water, Leaf, …`
pub(crate) fn first_few<T: AsRef<str>>(names: &[T]) -> String {
    const MOST: usize = 3;
    let shown = names.iter().take(MOST).map(|name| one_line(name.as_ref()));
    shown.chain((names.len() > MOST).then(|| "…".into())).collect::<Vec<_>>().join(", ")
}
