//! What the user has made, as links and the browser's saves hold it: all as typed, valid or not.

use oddsmith_base::Problem;
use oddsmith_base::number::{Convention, grouped, plain};
use oddsmith_base::run::{read_runs, read_seed};
use oddsmith_engine::battle::check::is_about_journey;
use oddsmith_engine::battle::file::{Document, Node, Path};
use oddsmith_engine::battle::simulation::{self, Simulation};
use oddsmith_engine::battle::{PRESETS, Request, STARTERS, changed_text};
use oddsmith_engine::summary::file_stem;

use super::link::{link_to, request_in};
use crate::draft::{Draft, File};
use crate::link::{Link, LinkError};
use crate::pairs;
use crate::party::link::{in_variant, variant_of};
use crate::party::rewrite::variant;
use crate::run_size::RunSize;

const FORMAT: &str = "1";
/// Fewer than on the command line, since every edit starts a run. They give ±0.7 points or better.
pub const USUAL_RUNS: u64 = 20_000;
/// Fewer again, since a journey is many battles. They give ±1.4 points or better.
const USUAL_JOURNEYS: u64 = 5_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Work {
    pub text: String,
    /// Empty for the default, and for a fresh seed.
    pub runs: String,
    pub seed: String,
    /// The variant that edits in the form go to. It is made at the first of them.
    pub variant: Option<usize>,
}

impl Default for Work {
    fn default() -> Work {
        Work::of(PRESETS[0].text)
    }
}

impl Work {
    pub fn of(text: &str) -> Work {
        Work { text: text.into(), runs: String::new(), seed: String::new(), variant: None }
    }

    /// A file opens if it may be a scenario at all. Its mistakes are then shown where they are.
    pub fn from_file(text: &str) -> Result<Work, String> {
        let Ok(document) = Document::read(text) else {
            return Ok(Work::of(text.trim_start_matches('\u{feff}')));
        };
        if let Some(newer) = oddsmith_engine::battle::check::newer_format(&document) {
            return Err(newer.message);
        }
        if !has_fighters(&document) {
            return Err("It is no scenario: it has neither sides nor units.".into());
        }
        let work = Work::of(&document.to_string());
        Ok(work.with_simulation_in_fields(true).unwrap_or(work))
    }

    /// Whether a file is a scenario, and not a table.
    pub fn is_a_scenario(text: &str) -> bool {
        Document::read(text).is_ok_and(|document| has_fighters(&document))
    }

    /// The text, with the number of battles and the seed where the user has set them.
    pub fn to_file(&self, convention: Convention) -> String {
        let [runs, seed] = self.read_run(convention);
        let settings = [("runs", runs.ok().flatten()), ("seed", seed.ok().flatten())];
        let line = |(key, number): (&str, Option<u64>)| Some(format!("{key} = {}\n", number?));
        let lines: String = settings.into_iter().filter_map(line).collect();
        if lines.is_empty() {
            return self.text.clone();
        }
        // A table cannot follow JSON, and may not come twice.
        let text = Document::read(&self.text).map_or(self.text.clone(), |mut document| {
            document.remove(&Path::of(&[simulation::KEY]));
            document.to_string()
        });
        format!("{}\n\n[{}]\n{lines}", text.trim_end(), simulation::KEY)
    }

    /// Moves a `[simulation]` table out of the text, so that the page has these numbers in one place. They fill the
    /// empty fields, or with `overrides` any. `None` if there is no sound table.
    pub(super) fn with_simulation_in_fields(&self, overrides: bool) -> Option<Work> {
        let mut document = Document::read(&self.text).ok()?;
        let Simulation { runs, seed } = Simulation::read(&document.root()).ok()?;
        let field = |typed: &str, number: Option<u64>| {
            let number = number.filter(|_| overrides || typed.trim().is_empty());
            number.map_or(typed.into(), |number| number.to_string())
        };
        document.remove(&Path::of(&[simulation::KEY])).then(|| Work {
            text: document.to_string(),
            runs: field(&self.runs, runs),
            seed: field(&self.seed, seed),
            variant: self.variant,
        })
    }

    /// `None` while one of its fields has a mistake.
    pub fn run_size(&self, convention: Convention) -> Option<RunSize> {
        let [runs, seed] = self.read_run(convention);
        let runs = runs.ok()?.unwrap_or_else(|| usual_runs(&self.text));
        Some(RunSize { runs, until: None, seed: seed.ok()? })
    }

    pub fn name(&self) -> String {
        let name = Document::read(&self.text).ok().and_then(|document| {
            document
                .root()
                .get("name")
                .as_ref()
                .and_then(Node::text)
                .map(oddsmith_base::text::one_line)
        });
        name.filter(|name| !name.is_empty()).unwrap_or("My fight".into())
    }

    pub(super) fn default_runs(&self, convention: Convention) -> String {
        oddsmith_base::number::typed(&grouped(usual_runs(&self.text) as f64), convention)
    }

    /// The number of battles and the seed. Each is `None` if its field is empty.
    fn read_run(&self, convention: Convention) -> [Result<Option<u64>, String>; 2] {
        let read = |text: &str, read: fn(&str, Convention) -> Result<u64, String>| {
            (!text.trim().is_empty()).then(|| read(text, convention)).transpose()
        };
        [read(&self.runs, read_runs), read(&self.seed, read_seed)]
    }

    pub(super) fn run_problems(
        &self,
        convention: Convention,
    ) -> impl Iterator<Item = Problem> + use<> {
        let [runs, seed] = self.read_run(convention);
        let problems = [("simulations", runs.err()), ("seed", seed.err())];
        problems.into_iter().filter_map(|(place, message)| Some(Problem::new(place, message?)))
    }

    /// A mistake in the number of battles or in the seed counts as leaving it out.
    pub fn request(&self, convention: Convention, fresh_seed: u64) -> Request {
        let ([runs, seed], mut request) = (self.read_run(convention), Request::new(&self.text));
        request.runs = runs.ok().flatten().unwrap_or_else(|| usual_runs(&self.text));
        request.seed = seed.ok().flatten().unwrap_or(fresh_seed);
        request.variants = self.text.to_lowercase().contains("variants");
        request
    }

    pub fn to_link(&self, convention: Convention) -> Link {
        let has_seed = matches!(self.read_run(convention)[1], Ok(Some(_)));
        in_variant(link_to(&self.request(convention, 0), has_seed), self.variant)
    }

    pub fn from_link(link: &Link) -> Result<Work, LinkError> {
        let (request, has_seed) = request_in(link)?;
        let text =
            changed_text(&request).map_err(|problems| LinkError::Damaged(problems.to_string()))?;
        if let Some(newer) = Document::read(&text)
            .ok()
            .as_ref()
            .and_then(oddsmith_engine::battle::check::newer_format)
        {
            return Err(LinkError::Damaged(newer.message));
        }
        let variant = variant_of(link)?;
        // The place after the last is that of a base which has just been pinned.
        if let Some((at, document)) = variant.zip(Document::read(&text).ok())
            && at > variant::count(&document)
        {
            return Err(LinkError::Damaged(format!("variant: the scenario has no variant {at}.")));
        }
        let has_runs =
            link.fields.iter().any(|(key, _)| key == "runs") && request.runs != usual_runs(&text);
        let number = |is_given: bool, number: u64| {
            if is_given { plain(number as f64) } else { String::new() }
        };
        let work = Work {
            runs: number(has_runs, request.runs),
            seed: number(has_seed, request.seed),
            variant,
            ..Work::of(&text)
        };
        let names_runs = link.fields.iter().any(|(key, _)| key == "runs");
        Ok(match work.with_simulation_in_fields(false) {
            Some(lifted) if names_runs => Work { runs: work.runs, ..lifted },
            lifted => lifted.unwrap_or(work),
        })
    }

    pub fn from_save(save: &str) -> Result<Work, String> {
        let (settings, text) = pairs::read_headed(save);
        let get = |key: &str| pairs::value(&settings, key).to_owned();
        match &*get("format") {
            FORMAT => Ok(Work {
                runs: get("runs"),
                seed: get("seed"),
                variant: get("variant").parse().ok(),
                ..Work::of(text)
            }),
            newer if newer.parse::<u32>().is_ok() => {
                Err(format!("The save is in format {newer}, from a newer Oddsmith."))
            }
            _ => Err("The save is damaged.".into()),
        }
    }
}

fn usual_runs(text: &str) -> u64 {
    // Most scenarios have no journey, and need not be parsed to show it.
    let is_a_journey = text.to_ascii_lowercase().contains("journey")
        && Document::read(text).is_ok_and(|document| is_about_journey(&document));
    if is_a_journey { USUAL_JOURNEYS } else { USUAL_RUNS }
}

fn has_fighters(document: &Document) -> bool {
    ["sides", "units"].iter().any(|key| document.root().get(key).is_some_and(|it| it.is_table()))
}

impl Draft for Work {
    fn save(&self) -> String {
        let variant = self.variant.map(|at| at.to_string()).unwrap_or_default();
        let settings =
            [("format", FORMAT), ("runs", &self.runs), ("seed", &self.seed), ("variant", &variant)];
        pairs::write_headed(&settings, &self.text)
    }

    fn with_save(&self, save: &str) -> Result<Work, String> {
        Work::from_save(save)
    }

    fn link(&self, convention: Convention) -> Link {
        self.to_link(convention)
    }

    fn with_link(&self, link: &Link) -> Result<Work, LinkError> {
        Work::from_link(link)
    }

    fn name(&self) -> String {
        self.name()
    }

    fn is_built_in(&self, _: &Work) -> bool {
        let is_a_preset = PRESETS.iter().chain(&STARTERS).any(|preset| preset.text == self.text);
        is_a_preset && self.runs.is_empty() && self.seed.is_empty()
    }

    fn file(&self, convention: Convention) -> Option<File> {
        let name = format!("{}.toml", file_stem(&self.name()));
        Some(File { name, kind: "application/toml", content: self.to_file(convention) })
    }
}
