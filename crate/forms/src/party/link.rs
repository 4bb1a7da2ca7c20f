//! A scenario in a link: its whole text, comments and all.

use oddsmith_base::number::{Convention, plain};
use oddsmith_base::problem::unknown;
use oddsmith_base::run;
use oddsmith_engine::battle::file::Document;
use oddsmith_engine::battle::load::variant_alone;
use oddsmith_engine::battle::{Report, Request, changed_text, find_preset, journey};
use oddsmith_engine::summary::InWords;

use super::{BestSettings, Work};
use crate::link::{Link, LinkError, PARTY, ToLink};

const VARIANT: &str = "variant";

/// The same link, opening in the variant at this place.
pub(super) fn in_variant(mut link: Link, variant: Option<usize>) -> Link {
    link.fields.extend(variant.map(|at| (VARIANT.into(), at.to_string())));
    link
}

pub(super) fn variant_of(link: &Link) -> Result<Option<usize>, LinkError> {
    let written = link.fields.iter().rfind(|(key, _)| key == VARIANT).map(|(_, text)| text.trim());
    let damaged = |_| LinkError::Damaged(format!("{VARIANT}: Enter its place, counted from 0."));
    written.filter(|text| !text.is_empty()).map(|text| text.parse().map_err(damaged)).transpose()
}

/// A link's request, and whether the link has a seed.
pub fn request_in(link: &Link) -> Result<(Request, bool), LinkError> {
    link.check_tab(PARTY)?;
    let (mut request, mut has_seed) = (Request::new(""), false);
    for (key, text) in &link.fields {
        let damaged = |problem| LinkError::Damaged(format!("{key}: {problem}"));
        let number = |range: oddsmith_base::number::Range| {
            range.read(text, Convention::Point).map(|read| read.value).map_err(damaged)
        };
        match key.as_str() {
            "scenario" => request.scenario.clone_from(text),
            "preset" => request.scenario = find_preset(text).map_err(damaged)?.text.into(),
            "set" => request.set.push(text.clone()),
            "variants" => request.variants = text != "no",
            // `variant` only picks what the page shows, so it is checked here and not used.
            VARIANT => _ = variant_of(link)?,
            key if super::difficulty::KEYS.contains(&key) => {}
            key if super::best::KEYS.contains(&key) => {
                BestSettings::in_link(link).map_err(LinkError::Damaged)?;
            }
            "runs" => request.runs = number(run::RUNS)? as u64,
            "seed" => (request.seed, has_seed) = (number(run::SEEDS)? as u64, true),
            _ => {
                return Err(LinkError::Damaged(unknown(
                    "key",
                    key,
                    &["scenario", "preset", "set", "variants", VARIANT, "runs", "seed"],
                )));
            }
        }
    }
    Ok((request, has_seed))
}

/// Makes the variant that the link opens in, if there is one, the whole scenario.
pub fn narrow_to_variant(request: &mut Request, link: &Link) {
    let document = Document::read(&request.scenario).ok();
    if let Some((document, at)) = document.zip(variant_of(link).ok().flatten()) {
        request.scenario = variant_alone(&document, at).to_string();
    }
}

pub(super) fn link_to(request: &Request, with_seed: bool) -> Link {
    let mut fields = vec![("scenario".to_owned(), request.scenario.clone())];
    fields.extend(request.set.iter().map(|change| ("set".into(), change.clone())));
    fields.push(("variants".into(), if request.variants { "yes" } else { "no" }.into()));
    fields.push(("runs".into(), plain(request.runs as f64)));
    fields.extend(with_seed.then(|| ("seed".into(), plain(request.seed as f64))));
    Link::new(PARTY, fields)
}

/// A link to a scenario with a request's changes made, for a question that chooses its own number of battles.
pub(super) fn link_to_changed(scenario: &str, set: &[String], seed: u64) -> Link {
    let mut changed = Request::new(scenario);
    changed.set = set.into();
    let text = changed_text(&changed).unwrap_or(changed.scenario);
    Work { seed: plain(seed as f64), ..Work::of(&text) }.to_link(Convention::Point)
}

impl ToLink for Report {
    fn link(&self) -> Link {
        let mut request = self.words().request().clone();
        (request.scenario, request.set) = (self.words().text(), Vec::new());
        link_to(&request, true)
    }
}

impl ToLink for journey::Report {
    fn link(&self) -> Link {
        let mut request = Request::from(self.words().request().clone());
        (request.scenario, request.set) = (self.words().text(), Vec::new());
        link_to(&request, true)
    }
}
