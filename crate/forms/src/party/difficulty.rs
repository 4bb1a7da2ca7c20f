//! The settings of the Party tab's difficulty map: as they are typed, saved and linked.

use oddsmith_base::number::{Convention, Range, percent, typed};
use oddsmith_engine::battle::difficulty::{MARGINS, Report, Request, TARGETS, read_levels};
use oddsmith_engine::summary::InWords;

use super::Editor;
use super::editor::text_without;
use super::link::link_to_changed;
use crate::link::{Link, ToLink};
use crate::pairs;
use crate::percent_sign::{lacks_percent_sign, share_remark};

/// Their keys in a link, in the order of [`DifficultyField`].
pub(super) const KEYS: [&str; 3] = ["difficulty.levels", "difficulty.target", "difficulty.margin"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DifficultyField {
    Levels,
    Target,
    Margin,
}

/// Each field as it was typed. An empty one has its default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DifficultyFields([String; 3]);

impl DifficultyFields {
    pub fn get(&self, field: DifficultyField) -> &str {
        &self.0[field as usize]
    }

    pub fn set(&mut self, field: DifficultyField, text: String) {
        self.0[field as usize] = text;
    }

    pub fn save(&self) -> String {
        pairs::write_borrowed(&[0, 1, 2].map(|at| (KEYS[at], &*self.0[at])))
    }

    pub fn from_save(save: &str) -> DifficultyFields {
        let saved = pairs::read(save).unwrap_or_default();
        DifficultyFields(KEYS.map(|key| pairs::value(&saved, key).into()))
    }

    /// `None` if the link is to no difficulty map.
    pub fn in_link(link: &Link, convention: Convention) -> Option<DifficultyFields> {
        let [levels, target, margin] = KEYS.map(|key| pairs::value(&link.fields, key));
        let fields = [levels.into(), typed(target, convention), typed(margin, convention)];
        link.fields
            .iter()
            .any(|field| KEYS.contains(&&*field.0))
            .then_some(DifficultyFields(fields))
    }

    /// The text of a share, with the % sign that a phone's keypad lacks.
    fn with_sign(&self, field: DifficultyField, range: Range, convention: Convention) -> String {
        let text = self.get(field);
        let is_bare = matches!(range, Range::Share(_, largest) if lacks_percent_sign(text, largest, convention));
        if is_bare { format!("{text}%") } else { text.into() }
    }

    /// Puts one field into a request. `Ok` holds how it was read, where that is not plain.
    pub fn read(
        &self,
        field: DifficultyField,
        convention: Convention,
        request: &mut Request,
    ) -> Result<Option<String>, String> {
        let text = self.get(field);
        let (range, share) = match field {
            _ if text.trim().is_empty() => return Ok(None),
            DifficultyField::Levels => {
                request.levels = Some(read_levels(text)?);
                return Ok(None);
            }
            DifficultyField::Target => (TARGETS, &mut request.target),
            DifficultyField::Margin => (MARGINS, &mut request.margin),
        };
        let signed = self.with_sign(field, range, convention);
        *share = range.read(&signed, convention)?.value;
        Ok(share_remark(text, &signed, convention))
    }

    /// Fails at the first field that has a mistake.
    pub fn request(&self, scenario: String, convention: Convention) -> Result<Request, String> {
        use DifficultyField::*;
        let mut request = Request::new(scenario);
        for field in [Levels, Target, Margin] {
            let with_key = |why| format!("{}: {why}", KEYS[field as usize]);
            self.read(field, convention, &mut request).map_err(with_key)?;
        }
        Ok(request)
    }
}

impl Editor {
    /// All that the map of the shown scenario depends on, as text. Picking a fight leaves this as it is.
    pub fn without_picked_fight(&self) -> String {
        text_without(self.document.clone().unwrap_or_default(), &["fight"])
    }
}

impl ToLink for Report {
    fn link(&self) -> Link {
        let Request { scenario, set, levels, target, margin, seed, .. } = self.words().request();
        let mut link = link_to_changed(scenario, set, *seed);
        let levels = levels.map(|[lowest, highest]| format!("{lowest}..{highest}"));
        let values = [levels.unwrap_or_default(), percent(*target), percent(*margin)];
        link.fields.extend(KEYS.map(String::from).into_iter().zip(values));
        link.with_view(Some("difficulty".into()))
    }
}
