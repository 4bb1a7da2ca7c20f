//! The Party tab's view of best play: its settings as they are saved and linked, and taking up its suggestions.

use oddsmith_base::Side;
use oddsmith_base::number::{Convention, plain};
use oddsmith_engine::battle::best::{EFFORTS, Report, Request};
use oddsmith_engine::battle::file::{Document, Path, same};
use oddsmith_engine::battle::load::{MOST_VARIANTS, with_variant};
use oddsmith_engine::battle::suggest::apply;
use oddsmith_engine::summary::InWords;

use super::editor::text_without;
use super::link::link_to_changed;
use super::rewrite::variant;
use super::{Editor, Work};
use crate::link::{Link, ToLink};
use crate::pairs::{self, Pairs};

/// The keys of the side, the effort and the exact solver, in a link and in a save.
pub(super) const KEYS: [&str; 3] = ["best.side", "best.effort", "best.exact"];
const VARIANT_NAME: &str = "Suggested tactics";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BestSettings {
    pub side: Side,
    pub effort: f64,
    pub exact: bool,
}

impl Default for BestSettings {
    fn default() -> BestSettings {
        BestSettings::of(&Request::new(""))
    }
}

impl BestSettings {
    fn of(&Request { side, effort, exact, .. }: &Request) -> BestSettings {
        BestSettings { side, effort, exact }
    }

    fn fields(self) -> [(String, String); 3] {
        let exact = if self.exact { "yes" } else { "no" };
        let values = [self.side.pick("a", "b").into(), plain(self.effort), exact.into()];
        std::array::from_fn(|at| (KEYS[at].into(), values[at].clone()))
    }

    /// A key that is missing has its default.
    fn read(fields: &Pairs) -> Result<BestSettings, String> {
        let [side, effort, exact] = KEYS.map(|key| pairs::value(fields, key).trim());
        let is_second = |at: usize, text: &str, [first, second]: [&str; 2]| match text {
            _ if text.is_empty() || same(text, first) => Ok(false),
            _ if same(text, second) => Ok(true),
            _ => Err(format!("{}: Enter {first} or {second}.", KEYS[at])),
        };
        let effort =
            (!effort.is_empty()).then(|| EFFORTS.read(effort, Convention::Point)).transpose();
        let effort = effort.map_err(|why| format!("{}: {why}", KEYS[1]))?;
        Ok(BestSettings {
            side: if is_second(0, side, ["a", "b"])? { Side::B } else { Side::A },
            effort: effort.map_or(BestSettings::default().effort, |reading| reading.value),
            exact: !is_second(2, exact, ["yes", "no"])?,
        })
    }

    pub fn save(self) -> String {
        pairs::write_borrowed(&self.fields().each_ref().map(|(key, value)| (&**key, &**value)))
    }

    pub fn from_save(save: &str) -> BestSettings {
        BestSettings::read(&pairs::read(save).unwrap_or_default()).unwrap_or_default()
    }

    /// `None` if the link is to no answer of this view.
    pub fn in_link(link: &Link) -> Result<Option<BestSettings>, String> {
        let has_any = link.fields.iter().any(|field| KEYS.contains(&&*field.0));
        has_any.then(|| BestSettings::read(&link.fields)).transpose()
    }

    pub fn request(self, scenario: String) -> Request {
        let mut request = Request::new(scenario);
        (request.side, request.effort, request.exact) = (self.side, self.effort, self.exact);
        request
    }
}

impl ToLink for Report {
    fn link(&self) -> Link {
        let request = self.words().request();
        let mut link = link_to_changed(&request.scenario, &request.set, request.seed);
        link.fields.extend(BestSettings::of(request).fields());
        link.with_view(Some("best".into()))
    }
}

/// All of a scenario that the answer depends on. Keeping the suggestions as a variant leaves this as it is.
pub fn without_variants(scenario: &str) -> String {
    text_without(Document::read(scenario).unwrap_or_default(), &["variants", "checks"])
}

impl Editor {
    /// A change names its line by a number, which means something else in any other scenario.
    fn refuse_if_stale(&self, report: &Report) -> Result<(), String> {
        let Request { scenario, set, .. } = report.words().request();
        match without_variants(scenario) == without_variants(&self.shown_text()) && set.is_empty() {
            true => Ok(()),
            false => Err("The scenario has changed since these tactics were suggested.".into()),
        }
    }

    /// Writes the suggested tactics into the base, or into the variant that is being edited. Says what was done.
    pub fn apply_suggestions(&mut self, report: &Report) -> Result<String, String> {
        self.refuse_if_stale(report)?;
        let kept = self.variant_with(report).filter(|_| self.work.variant.is_none());
        let mut said = String::from("Applied the suggested tactics.");
        // It would make its changes a second time.
        if let Some((index, mut document)) = kept.zip(self.document.clone()) {
            said += &format!(" The variant “{}” is now the base.", self.variant_names[index]);
            variant::hand_to_base(&mut document, index);
            document.remove(&variant::list().index(index));
            self.set_work(Work { text: document.to_string(), ..self.work.clone() });
        }
        self.change(&mut |document| apply(document, report.words().changes()))?;
        Ok(said)
    }

    /// The variant that is the shown scenario with the suggested tactics, if one is.
    fn variant_with(&self, report: &Report) -> Option<usize> {
        let (base, mut wanted) = (Document::read(&self.work.text).ok()?, self.document.clone()?);
        apply(&mut wanted, report.words().changes()).ok()?;
        let contents = |mut document: Document| {
            ["variants", "checks"].iter().for_each(|key| _ = document.remove(&Path::of(&[key])));
            document.root().to_value()
        };
        let wanted = contents(wanted);
        (0..self.variant_names.len())
            .find(|&at| variant::are_alike(&contents(with_variant(&base, at)), &wanted))
    }

    /// Adds a variant that is the shown scenario with the suggested tactics. The form stays on what it shows.
    pub fn keep_suggestions(&mut self, report: &Report) -> Result<String, String> {
        self.refuse_if_stale(report)?;
        if let Some(at) = self.variant_with(report) {
            return Ok(format!(
                "The variant “{}” has these tactics already.",
                self.variant_names[at]
            ));
        }
        let mut work = self.work.clone();
        let mut document = Document::read(&work.text).map_err(|why| why.to_string())?;
        let (list, names) = (variant::list(), variant::names(&document));
        if names.len() >= MOST_VARIANTS {
            return Err(format!("A scenario may have {MOST_VARIANTS} variants. Remove one first."));
        }
        let shown =
            work.variant.and_then(|at| document.entries(&list).get(at).map(|it| it.to_value()));
        let mut index = names.len();
        if let Some(mut copy) = shown {
            // Checks find their variant by its name, and must stay with the original.
            copy.as_inline_table_mut()
                .into_iter()
                .for_each(|it| it.retain(|key, _| !same(key, "name")));
            document.push(&list, copy);
        } else if work.variant.is_some() {
            // The base is pinned, and the next edit makes a variant after this one.
            work.variant = Some(index + 1);
        }
        variant::edit_variant(&mut document, &mut index, |it| apply(it, report.words().changes()))?;
        let mut numbered =
            (1..).map(|n| if n == 1 { VARIANT_NAME.into() } else { format!("{VARIANT_NAME} {n}") });
        let name = numbered.find(|name| !names.iter().any(|it| same(it, name))).unwrap_or_default();
        document.set(&list.index(index).key("name"), name.as_str().into())?;
        work.text = document.to_string();
        self.set_work(work);
        Ok(format!("Kept the suggested tactics as the variant “{name}”."))
    }
}
