//! A request's text and changes, checked: the base scenario and each variant of it.

use std::sync::Arc;

use oddsmith_base::problem::{quote, unknown};
use oddsmith_base::text::one_line;
use oddsmith_base::{Problem, Problems, Side};
use oddsmith_battle::scenario::Scenario;
use toml_edit::{Array, Value};

use super::Request;
use super::check::{Catalog, Checked, Expectation, check};
use super::describe::{described, title};
use super::edit::names::is_a_roster;
use super::file::{Document, Node, Path, changes_in, keys, read_value, same};

pub const MOST_VARIANTS: usize = 100;

#[derive(Debug)]
pub struct Loaded {
    /// The document with the request's changes applied.
    pub document: Document,
    pub base: Arc<Scenario>,
    pub catalog: Arc<Catalog>,
    pub variants: Vec<(String, Arc<Scenario>)>,
    pub warnings: Vec<Problem>,
    pub expectations: Vec<Expectation>,
}

/// A value to set or a key to remove, and the place to blame if that goes wrong.
struct Edit {
    blame: String,
    path: Result<Path, String>,
    value: Option<Value>,
}

pub(crate) const OVERRIDDEN: &str = "This changes nothing in the fight, since fight.level sets the whole party's level. Change that, or remove it.";

/// Whether `path` is the level of the party or of one of its units, and `[fight]` has a level that takes its place.
pub fn is_overridden(document: &Document, path: &Path) -> bool {
    let (owner, party) = (path.parent(), Path::side(Side::A));
    let is_in_party = || {
        let is_it = |id: &Node| {
            id.text().is_some_and(|id| owner.is(&Path::to(keys::Kind::Unit, id.trim())))
        };
        document.entries(&party.key("units")).iter().any(is_it)
    };
    same(path.last_key(), "level")
        && document.at(&Path::of(&["fight", "level"])).is_some()
        && (owner.is(&party) || is_in_party())
}

fn overridden_edits(document: &Document, edits: &[Edit]) -> Vec<Problem> {
    let is_meant =
        |edit: &&Edit| edit.path.as_ref().is_ok_and(|path| is_overridden(document, path));
    edits.iter().filter(is_meant).map(|edit| Problem::new(&edit.blame, OVERRIDDEN)).collect()
}

pub fn load(text: &str, set: &[String]) -> Result<Loaded, Problems> {
    Loading::new(text, set)?.finish()
}

/// Loads the variants one at a time, so that a page can redraw between them.
pub struct Loading {
    loaded: Loaded,
    /// The document without its variants.
    plain: Document,
    specs: std::vec::IntoIter<VariantSpec>,
    /// Warnings about stats and values that neither the base nor any variant so far reads.
    unread: Vec<Problem>,
    problems: Vec<Problem>,
}

impl Loading {
    pub fn new(text: &str, set: &[String]) -> Result<Loading, Problems> {
        let mut document = Document::read(text)?;
        let edits: Vec<Edit> = set.iter().map(|change| edit_of(change)).collect();
        let Checked { scenario: base, catalog, mut warnings, unread, expectations } =
            apply(&mut document, &edits).map_err(|problems| {
                // A problem in a value from `set` has no line in the file.
                let is_new = |problem: &Problem| {
                    edits.iter().flat_map(|edit| &edit.path).any(|path| path.holds(&problem.place))
                };
                let locate =
                    |problem| if is_new(&problem) { problem } else { document.locate(problem) };
                let shapes = read_variants(&document).1;
                in_order(problems.into_iter().chain(shapes).map(locate).collect())
            })?;
        warnings.extend(overridden_edits(&document, &edits));
        let (specs, mut problems) = read_variants(&document);
        let names: Vec<&str> = specs.iter().map(|variant| variant.1.as_str()).collect();
        for expected in &expectations {
            if let Some(name) = expected
                .variant
                .as_ref()
                .filter(|name| !names.iter().any(|known| same(known, name)))
            {
                problems.push(Problem::new(
                    expected.path.key("variant").to_string(),
                    unknown("variant", name, &names),
                ));
            }
        }
        let mut plain = document.clone();
        plain.set(&Path::default().key("variants"), Array::new().into()).ok();
        let loaded =
            Loaded { document, base, catalog, variants: Vec::new(), warnings, expectations };
        Ok(Loading { loaded, plain, specs: specs.into_iter(), unread, problems })
    }

    fn load_variant(&mut self, edits: &[Edit]) -> Result<Arc<Scenario>, Vec<Problem>> {
        let mut changed = self.plain.clone();
        let checked = apply(&mut changed, edits)?;
        self.loaded.warnings.extend(overridden_edits(&changed, edits));
        self.unread
            .retain(|warning| checked.unread.iter().any(|other| other.place == warning.place));
        Ok(checked.scenario)
    }

    /// Loads the next variant. Returns false if none was left.
    pub fn next_variant(&mut self) -> bool {
        let Some((place, name, edits)) = self.specs.next() else { return false };
        match self.load_variant(&edits) {
            Ok(scenario) => self.loaded.variants.push((name, scenario)),
            Err(found) => self
                .problems
                .extend(found.into_iter().map(|problem| blame(problem, &place, &edits))),
        }
        true
    }

    /// Finishes with the base alone, so mistakes in the variants' changes go unreported.
    pub fn finish_without_variants(mut self) -> Result<Loaded, Problems> {
        // A stat that only a variant reads needs no warning. A variant that only sets numbers reads nothing new.
        let may_read = |edit: &Edit| {
            edit.value.as_ref().is_none_or(|value| !value.is_integer() && !value.is_float())
        };
        for (_, _, edits) in std::mem::take(&mut self.specs) {
            if !self.unread.is_empty() && edits.iter().any(may_read) {
                self.load_variant(&edits).ok();
            }
        }
        self.finish()
    }

    pub fn finish(mut self) -> Result<Loaded, Problems> {
        while self.next_variant() {}
        let Loading { loaded, unread, problems, .. } = self;
        let locate = |problem| loaded.document.locate(problem);
        if !problems.is_empty() {
            return Err(in_order(problems.into_iter().map(locate).collect()));
        }
        let unread = unread.into_iter().filter(|_| !loaded.base.reporting.expects_unused);
        let warnings = loaded.warnings.into_iter().chain(unread).map(locate).collect();
        Ok(Loaded { warnings, ..loaded })
    }
}

impl Edit {
    fn make(&self, document: &mut Document, path: &Path) -> Result<(), String> {
        match &self.value {
            None if document.remove(path) => Ok(()),
            None => Err(format!("The base has no {path}.")),
            Some(value) if document.at(&path.parent()).is_some() => {
                document.set(path, value.clone())
            }
            // A change that fails halfway must leave nothing behind.
            Some(value) => {
                let mut changed = document.clone();
                changed.set(path, value.clone()).map(|()| *document = changed)
            }
        }
    }
}

/// Returns the document with one variant's changes applied, skipping those that fail.
pub fn with_variant(document: &Document, index: usize) -> Document {
    let mut changed = document.clone();
    for edit in read_variants(document).0.into_iter().skip(index).take(1).flat_map(|spec| spec.2) {
        edit.path.iter().for_each(|path| _ = edit.make(&mut changed, path));
    }
    changed
}

/// A variant as a scenario of its own, without the base's variants and checks.
pub fn variant_alone(document: &Document, index: usize) -> Document {
    let mut alone = with_variant(document, index);
    ["variants", "checks"].iter().for_each(|key| _ = alone.remove(&Path::of(&[key])));
    alone
}

/// Returns a variant's name, or else a description of its changes.
fn name_of(variant: &Node, at: usize, document: &Document) -> String {
    let name = variant.get("name").and_then(|name| name.text()).map(one_line);
    name.filter(|name| !name.is_empty()).unwrap_or_else(|| {
        let changes = variant.get("set").map(|set| changes_in(&set, document)).unwrap_or_default();
        let mut words: Vec<String> = Vec::new();
        for (path, value) in changes
            .into_iter()
            .filter_map(|(_, path, value)| Some((path.ok().filter(is_outside)?, value)))
        {
            let depth = path.parts().count();
            if let Some(listed) = value.as_array().filter(|_| is_a_roster(&path)) {
                let base = document.at(&path).map(|list| list.one_or_more()).unwrap_or_default();
                let gone = base
                    .iter()
                    .filter_map(Node::text)
                    .filter(|id| !listed.iter().any(|it| it.as_str() == Some(id)));
                words.extend(gone.map(|id| {
                    format!("Without {}", described(document, &Path::of(&["units", id]), false))
                }));
                continue;
            } else if let Some(id) =
                value.as_str().filter(|_| path.is(&Path::of(&["fight", "encounter"])))
            {
                words.push(format!("Against {}", title(document, keys::Kind::Encounter, id)));
                continue;
            } else if let Some(new) = value.as_inline_table().filter(|_| depth == 2) {
                let name = new.get("name").and_then(Value::as_str).map(one_line);
                words.push(format!(
                    "With {}",
                    name.unwrap_or_else(|| described(document, &path, false))
                ));
                continue;
            }
            let is_short =
                !value.is_array() && !value.is_inline_table() && value.to_string().len() < 24;
            let value = if is_short {
                one_line(value.to_string().trim_matches('"'))
            } else {
                "changed".into()
            };
            words.push(format!("{} {value}", described(document, &path, true).replace(", ", " ")));
        }
        let unset = variant.get("unset").map(|unset| unset.one_or_more()).unwrap_or_default();
        let unset =
            unset.iter().filter_map(|gone| Path::read(gone.text()?).ok()).filter(is_outside);
        words.extend(
            unset.map(|path| format!("No {}", described(document, &path, true).replace(", ", " "))),
        );
        match words.len() {
            0 => format!("Variant {}", at + 1),
            1 | 2 => words.join(", "),
            count => format!("{} and {} more changes", words[0], count - 1),
        }
    })
}

pub fn variant_name(document: &Document, at: usize) -> String {
    let variants =
        document.root().get("variants").map(|node| node.one_or_more()).unwrap_or_default();
    variants.get(at).map(|variant| name_of(variant, at, document)).unwrap_or_default()
}

/// The text with a request's changes made.
pub fn changed_text(Request { scenario: text, set, .. }: &Request) -> Result<String, Problems> {
    if set.is_empty() {
        Ok(text.into())
    } else {
        load(text, set).map(|loaded| loaded.document.to_string())
    }
}

/// Sorts problems by line, with those that have no line first.
fn in_order(problems: Vec<Problem>) -> Problems {
    let mut sorted: Vec<Problem> = Vec::new();
    for problem in problems {
        sorted.insert(sorted.partition_point(|other| other.line <= problem.line), problem);
    }
    Problems::of(sorted)
}

fn edit_of(change: &str) -> Edit {
    let (path, value) = change.split_once('=').unwrap_or((change, ""));
    let path = match value.trim() {
        "" => Err(format!("{} has no value. Write it as units.dragon.hp=1000.", quote(change))),
        _ => Path::read(path),
    };
    Edit {
        blame: path.as_ref().map_or("set".into(), Path::to_string),
        path,
        value: Some(read_value(value)),
    }
}

fn apply(document: &mut Document, edits: &[Edit]) -> Result<Checked, Vec<Problem>> {
    let (mut problems, mut added) = (Vec::new(), Vec::new());
    for edit in edits {
        let done = edit.path.clone().and_then(|path| {
            document.check_owner(&path)?;
            let is_new = document.at(&path).is_none();
            edit.make(document, &path)?;
            added.extend(is_new.then_some(path));
            Ok(())
        });
        problems.extend(done.err().map(|message| Problem::new(&edit.blame, message)));
    }
    let checked = check(document).map_err(|found| [problems.clone(), found].concat())?;
    // An unread key is only a warning in a file, but a change that adds one is most likely a typo.
    let is_added =
        |warning: &&Problem| added.iter().any(|path| same(&path.to_string(), &warning.place));
    problems.extend(checked.unread.iter().filter(is_added).cloned());
    if problems.is_empty() { Ok(checked) } else { Err(problems) }
}

/// Reports a problem in a variant's scenario at the change that caused it, or else at the variant.
fn blame(problem: Problem, variant: &Path, edits: &[Edit]) -> Problem {
    let holds = |edit: &&Edit| edit.path.as_ref().is_ok_and(|path| path.holds(&problem.place));
    match edits.iter().find(holds) {
        _ if variant.holds(&problem.place) => problem,
        Some(edit) => Problem::new(&edit.blame, problem.message),
        None => Problem::new(variant.to_string(), format!("With this variant, {problem}")),
    }
}

/// A variant's place, name and changes.
type VariantSpec = (Path, String, Vec<Edit>);

/// Returns the variants, and the problems in how they are written.
fn read_variants(document: &Document) -> (Vec<VariantSpec>, Vec<Problem>) {
    let nodes = document.root().get("variants").map(|node| node.one_or_more()).unwrap_or_default();
    let (mut variants, mut problems) = (Vec::new(), Vec::new());
    let mut refuse =
        |node: &Node, message: String| problems.push(Problem::new(node.path.to_string(), message));
    if let Some(extra) = nodes.get(MOST_VARIANTS) {
        refuse(extra, "A scenario may have 100 variants.".into());
    }
    let known: Vec<&str> = keys::VARIANT.iter().map(|key| key.name).collect();
    for (at, node) in nodes.iter().enumerate().take(MOST_VARIANTS) {
        if !node.is_table() {
            refuse(node, format!("Enter a table with a name and a set, not {}.", node.described()));
            continue;
        }
        let mut edits = Vec::new();
        for entry in node.children().into_iter().take(10) {
            match (entry.key().to_lowercase().as_str(), entry.text()) {
                ("name", Some(text)) if text.chars().count() <= 100 => {}
                ("name", _) => {
                    refuse(&entry, "Enter text in quotes, of up to 100 characters.".into())
                }
                ("set", _) if entry.is_table() && entry.children().len() <= 1000 => {
                    edits.extend(changes_in(&entry, document).into_iter().map(variant_edit));
                }
                ("set", _) => refuse(
                    &entry,
                    "Enter a table such as { \"units.dragon.hp\" = 1000 }, of up to 1,000 changes."
                        .into(),
                ),
                ("unset", _) => {
                    for gone in entry.one_or_more().into_iter().take(1000) {
                        let path = gone
                            .text()
                            .ok_or("Enter a path in quotes.".into())
                            .and_then(Path::read);
                        edits.push(Edit {
                            value: None,
                            ..variant_edit((gone.path, path, false.into()))
                        });
                    }
                }
                _ => refuse(&entry, unknown("key", entry.key(), &known)),
            }
        }
        variants.push((node.path.clone(), name_of(node, at, document), edits));
    }
    (variants, problems)
}

fn is_outside(path: &Path) -> bool {
    !path.start(1).is(&Path::of(&["variants"]))
}

fn variant_edit((written, path, value): (Path, Result<Path, String>, Value)) -> Edit {
    let path = path.and_then(|path| {
        Some(path).filter(is_outside).ok_or("A variant cannot change the variants.".into())
    });
    Edit { blame: written.to_string(), path, value: Some(value) }
}
