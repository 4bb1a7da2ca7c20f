//! A tab's state in the fragment of an address, which no server sees.
//!
//! `#duel?format=1&key=value&…&engine=0.3.0&end`. The closing `end` is how a link that a chat cut
//! short is told from one that leaves fields at their defaults.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use oddsmith_base::problem::quote;
use oddsmith_engine::VERSION;
use serde::{Deserialize, Serialize};

use crate::pairs::{self, Pairs};

pub const DUEL: &str = "duel";
pub const PARTY: &str = "party";
pub const TYPES: &str = "types";
pub const LUCK: &str = "luck";
pub const PLANNER: &str = "planner";
/// The prefix of the keys of a what-if question about a fight.
const ASKED: &str = "if.";
const VIEW: &str = "view";
/// Each tab, with a description of its links for error messages.
const TABS: [(&str, &str); 5] = [
    (DUEL, "a duel"),
    (PARTY, "a party battle"),
    (TYPES, "a type chart"),
    (LUCK, "a question of luck"),
    (PLANNER, "a plan"),
];
const FORMAT: u32 = 1;
/// Fields longer than this are too long for people to read anyway, so they are compressed if that shortens them.
const LONGEST_READABLE: usize = 700;
const LARGEST_UNPACKED: usize = 1_000_000;
/// Room for the tab, the format, an embed's settings or the view, and the version.
const AROUND_THE_FIELDS: usize = 200;
/// Chat messages end near 2,000 characters.
pub const LONGEST_FOR_CHATS: usize = 1900;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub(crate) tab: String,
    pub(crate) fields: Pairs,
    /// A what-if question about the fight, if there is one.
    pub(crate) asked: Pairs,
    /// The view of the results that the Party tab opens on, if the link names one.
    view: Option<String>,
    /// The version that made the link, if the link names one.
    engine: Option<String>,
}

/// A report that can be reproduced from a link.
pub trait ToLink {
    /// A link that gives exactly these figures: it has the seed, and the battles that were counted.
    fn link(&self) -> Link;
}

/// How a link is shown in a frame. `www/boot.js` reads these keys, before the first paint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Embed {
    pub editable: bool,
    /// `None` follows the reader's system.
    pub dark: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkError {
    CutOff,
    Damaged(String),
    Oversized,
    NewerFormat(u32),
    UnknownTab(String),
    /// What the link is for, and what was expected.
    OtherTab(&'static str, &'static str),
}

impl fmt::Display for LinkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            LinkError::CutOff => f.write_str("The link is cut off: a whole one ends in “&end”."),
            LinkError::Damaged(how) => write!(f, "The link is damaged: {how}"),
            LinkError::Oversized => f.write_str("The link is too large: it may hold at most 1 MB."),
            LinkError::NewerFormat(format) => write!(
                f,
                "The link is in format {format}, from a newer Oddsmith. Version {VERSION} reads format {FORMAT}."
            ),
            LinkError::OtherTab(is, is_not) => write!(f, "The link is for {is}, not {is_not}."),
            LinkError::UnknownTab(tab) => write!(
                f,
                "The link is for {}, which Oddsmith {VERSION} does not have. It is damaged, or from a newer version.",
                quote(tab)
            ),
        }
    }
}

pub fn known_tab(name: &str) -> Option<&'static str> {
    TABS.iter().map(|tab| tab.0).find(|tab| tab.eq_ignore_ascii_case(name))
}

fn damaged(how: &str) -> LinkError {
    LinkError::Damaged(how.to_owned())
}

impl Link {
    pub(crate) fn new(tab: &str, fields: Pairs) -> Link {
        Link { tab: tab.to_owned(), fields, engine: Some(VERSION.to_owned()), ..Link::default() }
    }

    pub fn tab(&self) -> &str {
        &self.tab
    }

    pub fn view(&self) -> Option<&str> {
        self.view.as_deref()
    }

    pub fn with_view(self, view: Option<String>) -> Link {
        Link { view, ..self }
    }

    pub fn asks_what_if(&self) -> bool {
        !self.asked.is_empty()
    }

    pub(crate) fn check_tab(&self, wanted: &str) -> Result<(), LinkError> {
        let holds = |name: &str| TABS.iter().find(|tab| tab.0 == name).map_or("", |tab| tab.1);
        if self.tab == wanted {
            Ok(())
        } else {
            Err(LinkError::OtherTab(holds(&self.tab), holds(wanted)))
        }
    }

    fn written_fields(&self) -> String {
        let asked = self.asked.iter().map(|(key, text)| (format!("{ASKED}{key}"), text.clone()));
        pairs::write(&self.fields.iter().cloned().chain(asked).collect::<Pairs>())
    }

    /// Whether the link is too large for [`read`](Link::read), and so must not be handed out.
    pub fn is_oversized(&self) -> bool {
        self.written_fields().len() + AROUND_THE_FIELDS > LARGEST_UNPACKED
    }

    /// All that follows the `#`.
    pub fn fragment(&self, embed: Option<Embed>) -> String {
        let mut fields = self.written_fields();
        if fields.len() > LONGEST_READABLE {
            let packed = miniz_oxide::deflate::compress_to_vec_zlib(fields.as_bytes(), 9);
            let packed = format!("packed={}", URL_SAFE_NO_PAD.encode(packed));
            fields = std::cmp::min_by_key(fields, packed, String::len);
        }
        let view = match (embed, &self.view) {
            (Some(Embed { editable, dark }), _) => {
                let theme = dark.map_or("auto", |dark| if dark { "dark" } else { "light" });
                format!("embed={}&theme={theme}&", if editable { "editable" } else { "results" })
            }
            (None, Some(view)) => pairs::write_borrowed(&[(VIEW, view)]) + "&",
            (None, None) => String::new(),
        };
        format!("{}?format={FORMAT}&{view}{fields}&engine={VERSION}&end", self.tab)
    }

    /// The whole link, for the page at `base`.
    pub fn at(&self, base: &str, embed: Option<Embed>) -> String {
        let page = base.trim().split('#').next().unwrap_or_default();
        format!("{}#{}", pairs::escape_address(page), self.fragment(embed))
    }

    /// Reads an address or its fragment. `None` if it holds no state.
    pub fn read(address: &str) -> Result<Option<Link>, LinkError> {
        let fragment = address.split_once('#').map_or(address, |(_, fragment)| fragment).trim();
        if fragment.len() > LARGEST_UNPACKED {
            return Err(LinkError::Oversized);
        }
        // A link copied out of an HTML snippet has its ampersands escaped.
        let fragment = fragment.replace("&amp;", "&");
        let (tab, query) = match fragment.split_once('?') {
            Some((tab, query)) if !tab.contains('=') => (tab, query),
            _ if fragment.contains('=') => ("", fragment.as_str()),
            _ => (fragment.as_str(), ""),
        };
        let tab = if tab.is_empty() { DUEL.to_owned() } else { tab.to_ascii_lowercase() };
        check_format(query)?;
        if known_tab(&tab).is_none() {
            return Err(LinkError::UnknownTab(tab));
        }
        let mut link = Link { tab, ..Link::default() };
        let mut unpacked = false;
        for (key, value) in read_pairs(query)? {
            match key.as_str() {
                "format" | "embed" | "theme" => {}
                "engine" => link.engine = Some(value),
                VIEW if link.tab == PARTY => link.view = Some(value),
                "packed" if unpacked => return Err(damaged("it has two packed parts.")),
                "packed" => {
                    link.fields.extend(unpack(&value)?);
                    unpacked = true;
                }
                _ if is_end(&key) => {}
                _ => link.fields.push((key, value)),
            }
        }
        let has_state = !link.fields.is_empty() || query.split('&').any(is_end);
        for (key, text) in std::mem::take(&mut link.fields) {
            match key.strip_prefix(ASKED) {
                Some(key) => link.asked.push((key.into(), text)),
                None => link.fields.push((key, text)),
            }
        }
        Ok(has_state.then_some(link))
    }

    /// What to tell whoever opens a link from another version.
    pub fn version_note(&self) -> Option<String> {
        let engine = self.engine.as_ref().filter(|engine| *engine != VERSION)?;
        Some(format!(
            "The link was made with Oddsmith {}, and this is {VERSION}: its simulated digits may differ.",
            quote(engine)
        ))
    }
}

/// Ignores trailing punctuation, since a chat may include a following full stop or bracket in the link.
fn is_end(key: &str) -> bool {
    key.trim_end_matches(|c: char| c.is_ascii_punctuation()).eq_ignore_ascii_case("end")
}

/// A link without a format was written by hand, and needs no `end`.
fn check_format(query: &str) -> Result<(), LinkError> {
    let format = query.split('&').find_map(|part| {
        part.split_once('=')
            .filter(|(key, _)| key.eq_ignore_ascii_case("format"))
            .map(|pair| pair.1)
    });
    match format.map(str::parse::<u32>) {
        None if !query.is_empty() && "format".starts_with(query) => Err(LinkError::CutOff),
        None => Ok(()),
        Some(Ok(newer)) if newer > FORMAT => Err(LinkError::NewerFormat(newer)),
        Some(_) if !query.split('&').any(is_end) => Err(LinkError::CutOff),
        Some(Ok(FORMAT)) => Ok(()),
        Some(_) => Err(damaged("its format is no known one.")),
    }
}

fn read_pairs(text: &str) -> Result<Pairs, LinkError> {
    pairs::read(text).ok_or_else(|| damaged("a letter in it, written as %-codes, is incomplete."))
}

fn unpack(packed: &str) -> Result<Pairs, LinkError> {
    let broken = || damaged("its packed part cannot be unpacked.");
    let bytes = URL_SAFE_NO_PAD.decode(packed).map_err(|_| broken())?;
    let bytes = decompress_to_vec_zlib_with_limit(&bytes, LARGEST_UNPACKED).map_err(|error| {
        if error.status == TINFLStatus::HasMoreOutput { LinkError::Oversized } else { broken() }
    })?;
    read_pairs(str::from_utf8(&bytes).map_err(|_| broken())?)
}
