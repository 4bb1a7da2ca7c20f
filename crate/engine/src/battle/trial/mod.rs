//! A scenario for what-if questions: lists its parameters, and measures it with some of them changed.

mod stats;
mod warnings;
mod whole;

pub(crate) use warnings::Warning;

pub(crate) use super::check::Expectation;

use std::cell::OnceCell;

use oddsmith_base::blocks::Block;
use oddsmith_base::luck::Model;
use oddsmith_base::number::{self, Bounds, Convention, percent};
use oddsmith_base::outcome_bits::OutcomeBits;
use oddsmith_base::{Problem, Problems, Side};
use oddsmith_battle::compile::Rulebook;
use oddsmith_battle::cost::CostMeter;
use oddsmith_battle::count;
use oddsmith_battle::tally::Tally;
use toml_edit::{Array, InlineTable, Value};

use super::check::{Checked, check, name_for};
use super::describe::described;
use super::file::{Document, Node, Path, number_value, same};
use super::load::{load, with_variant};
use crate::battle::words::{overrun_problem, title_of};
use crate::measure::Measure;
use crate::parameter::Parameter;

const MOST_PARAMETERS: usize = 5000;
const SECONDS_A_TURN: f64 = 3e-7;
const SECONDS_A_STEP: f64 = 5e-9;
pub(super) const SECONDS_A_BYTE_CHECKED: f64 = 5e-7;

/// The measurement of a changed fight, and its warnings.
pub(crate) type Measured = (Measure, Vec<Warning>);

#[derive(Debug)]
pub struct Trial {
    document: Document,
    seconds_a_check: f64,
    /// The result of `whole::fractions_in_counts` for the unchanged scenario.
    own_fractions: OnceCell<usize>,
}

/// What is known about a scenario without simulating it.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    pub name: String,
    pub sides: [String; 2],
    pub variants: Vec<String>,
    pub expectations: Vec<Expectation>,
    /// The id and the name of each unit.
    pub units: Vec<(String, String)>,
    /// The warnings from checking the file.
    pub warnings: Vec<Problem>,
}

impl Outline {
    pub fn of(text: &str) -> Result<Outline, Problems> {
        let loaded = load(text, &[])?;
        Ok(Outline {
            name: title_of(&loaded.base),
            sides: loaded.base.teams.each_ref().map(|team| team.name.clone()),
            variants: loaded.variants.into_iter().map(|variant| variant.0).collect(),
            expectations: loaded.expectations,
            warnings: loaded.warnings,
            units: loaded
                .base
                .units
                .iter()
                .map(|unit| (unit.title.id.clone(), unit.title.name.clone()))
                .collect(),
        })
    }
}

/// Roughly how long these battles took, since the engine has no clock.
pub(super) fn seconds_played(rules: &Rulebook, tally: &Tally, outcome_bits: &[OutcomeBits]) -> f64 {
    let turns =
        outcome_bits.iter().map(|bits| bits.rounds()).sum::<f64>() * rules.kits.len() as f64;
    (turns * SECONDS_A_TURN).max(tally.steps as f64 * SECONDS_A_STEP)
}

fn first_of(problems: Vec<Problem>) -> String {
    problems.first().map(Problem::to_string).unwrap_or_default()
}

fn checked(document: &Document) -> Result<Checked, String> {
    check(document).map_err(first_of)
}

/// A number, or a text that is only a number, such as `"25%"`.
fn plain_number(node: &Node) -> Option<f64> {
    let as_text = || number::read(node.text()?, Convention::Point).ok();
    node.number().or_else(|| Some(as_text()?.value)).filter(|value| value.is_finite())
}

/// Returns `value` in the form that the file uses for this parameter: a percentage or a number.
pub fn written(parameter: &Parameter, value: f64) -> Value {
    if parameter.is_share { percent(value).into() } else { number_value(value) }
}

impl Trial {
    pub fn new(text: &str) -> Result<Trial, Problem> {
        Ok(Trial {
            document: Document::read(text)?,
            seconds_a_check: text.len() as f64 * SECONDS_A_BYTE_CHECKED,
            own_fractions: OnceCell::new(),
        })
    }

    /// Returns the plain numbers in the file: those of units first, then named values, then the rest.
    pub fn parameters(&self) -> Vec<Parameter> {
        let sections = ["types", "rules", "statuses", "actions", "sides", "values", "units"];
        let (mut open, mut parameters): (Vec<Node>, _) =
            (sections.iter().filter_map(|key| self.document.root().get(key)).collect(), Vec::new());
        while let Some(node) = open.pop().filter(|_| parameters.len() < MOST_PARAMETERS) {
            open.extend(node.children().into_iter().rev());
            let value =
                plain_number(&node).filter(|_| node.text().is_none() || !same(node.key(), "name"));
            parameters.extend(value.map(|value| self.parameter(&node, value)));
        }
        parameters
    }

    fn parameter(&self, node: &Node, value: f64) -> Parameter {
        let is_in = |key: &str| same(node.path.start(1).last_key(), key);
        let label = match is_in("values") || is_in("rules") {
            true => name_for(node.key()),
            false => described(&self.document, &node.path, true).replace(", ", " "),
        };
        Parameter {
            path: node.path.to_string(),
            label,
            value,
            is_share: node.is_percentage(),
            limits: None,
        }
    }

    /// The path of the HP of side B's first unit.
    pub fn foes_hp(&self) -> Option<String> {
        let listed = self.document.at(&Path::side(Side::B))?.get("units")?.one_or_more();
        Some(
            self.document
                .root()
                .get("units")?
                .get(listed.first()?.text()?)?
                .get("hp")?
                .path
                .to_string(),
        )
    }

    /// Whether the file has a value at `path`.
    pub fn has(&self, path: &str) -> bool {
        Path::read(path).is_ok_and(|path| self.document.at(&path).is_some())
    }

    pub fn unchanged(&self) -> Result<Checked, String> {
        checked(&self.document)
    }

    fn changed(&self, numbers: &[(&Parameter, f64)]) -> Result<Document, String> {
        let mut document = self.document.clone();
        for &(parameter, value) in numbers {
            document.set(&Path::read(&parameter.path)?, written(parameter, value))?;
        }
        Ok(document)
    }

    pub fn with_numbers(&self, numbers: &[(&Parameter, f64)]) -> Result<Checked, String> {
        checked(&self.changed(numbers)?)
    }

    /// Whether the fight is valid with that value, and gains no fraction where a whole number is needed.
    pub fn allows(&self, parameter: &Parameter, value: f64) -> bool {
        let document = self.changed(&[(parameter, value)]);
        document.and_then(|document| self.with_whole_counts(&document, parameter, value)).is_ok()
    }

    /// Checks a document in which `parameter` has become `value`.
    fn with_whole_counts(
        &self,
        document: &Document,
        parameter: &Parameter,
        value: f64,
    ) -> Result<Checked, String> {
        let fractions = |checked: &Checked| whole::fractions_in_counts(&checked.scenario);
        let own =
            *self.own_fractions.get_or_init(|| self.unchanged().as_ref().map_or(0, fractions));
        // A value such as `party_level` may go only into formulas, but no player has half a level.
        let is_a_level =
            parameter.path.rsplit(['.', '_']).next().is_some_and(|word| same(word, "level"));
        let splits_a_level = is_a_level && parameter.value.fract() == 0.0 && value.fract() != 0.0;
        let checked = checked(document)?;
        if splits_a_level || fractions(&checked) > own {
            return Err(format!("{} is counted in whole numbers.", parameter.label));
        }
        Ok(checked)
    }

    pub fn variant(&self, at: usize) -> Result<Checked, String> {
        checked(&with_variant(&self.document, at))
    }

    /// Returns the scenario with `model` for every chance roll, keeping the file's other luck settings.
    pub fn with_luck(&self, model: Model) -> Result<Checked, String> {
        let mut checked = self.unchanged()?;
        let scenario = std::sync::Arc::make_mut(&mut checked.scenario);
        let own = scenario.actions.iter_mut().filter_map(|action| action.luck.as_mut());
        own.chain(&mut scenario.rules.luck).for_each(|luck| luck.model = model);
        Ok(checked)
    }

    /// One unit against another, each with the level, items, rule for dying and reserves of the side that it is on.
    pub fn pairing(&self, ids: [&str; 2]) -> Result<Document, String> {
        let mut document = self.document.clone();
        for (side, id) in Side::BOTH.into_iter().zip(ids) {
            let lists = |node: &Node, key| {
                node.get(key).is_some_and(|list| {
                    list.one_or_more().iter().any(|it| it.text().is_some_and(|it| same(it, id)))
                })
            };
            let sides = Side::BOTH.map(|side| self.document.at(&Path::side(side)));
            let home = sides
                .iter()
                .flatten()
                .find(|node| lists(node, "units"))
                .or(sides.iter().flatten().find(|node| lists(node, "reserves")));
            let kept = |key: &&str| {
                *key != "reserves" || home.is_some_and(|home| !lists(home, "reserves"))
            };
            let kept = ["level", "items", "dying", "reserves"]
                .into_iter()
                .filter(kept)
                .filter_map(|key| Some((key, home?.get(key)?.to_value())));
            let units = ("units", Value::from(Array::from_iter([id])));
            document.set(
                &Path::side(side),
                InlineTable::from_iter([units].into_iter().chain(kept)).into(),
            )?;
            document.remove(&Path::of(&["units", id, "count"]));
        }
        // Who is listed first must not matter.
        document.set(&Path::of(&["rules", "first"]), "random".into())?;
        for key in ["ties", "double_knockout"] {
            let path = Path::of(&["rules", key]);
            let word = document.at(&path).and_then(|node| node.text());
            if word.is_some_and(|word| same(word.trim(), "a") || same(word.trim(), "b")) {
                document.remove(&path);
            }
        }
        for key in ["variants", "checks", "name"] {
            document.remove(&Path::of(&[key]));
        }
        Ok(document)
    }

    pub fn paired(&self, ids: [&str; 2]) -> Result<Checked, String> {
        let mut checked = checked(&self.pairing(ids)?)?;
        // `pairing` made these sides, so warnings about them, such as an unused level, are not the user's to fix.
        checked.warnings.retain(|warning| !Path::of(&["sides"]).holds(&warning.place));
        Ok(checked)
    }

    /// Measures as much of `block` as fits in `seconds`, and deducts the time used. A fight without rolls is exact.
    pub fn measure(
        &self,
        checked: &Result<Checked, String>,
        seed: u64,
        block: Block,
        seconds: &mut f64,
    ) -> Measured {
        *seconds -= self.seconds_a_check;
        let checked = match checked {
            Ok(checked) => checked,
            Err(why) => return (Measure::Invalid(why.clone()), Vec::new()),
        };
        let rules = Rulebook::recent(&checked.scenario);
        let (tally, outcome_bits) = match self.play(&rules, seed, block, seconds) {
            Ok(played) => played,
            // Warn as well, since a search skips an invalid point silently.
            Err(stopped) => {
                return (Measure::Invalid(stopped.to_string()), vec![Warning::of_stop(stopped)]);
            }
        };
        let warnings = self.warnings_of_change(checked, &tally);
        if outcome_bits.iter().all(|bits| *bits == outcome_bits[0])
            && oddsmith_battle::probe::probe(&rules, seed).is_certain
        {
            let has = |event| outcome_bits[0].has(event);
            let bounds = std::array::from_fn(|event| Bounds::new(has(event), !has(event)));
            return (Measure::Exact(outcome_bits[0].figures(), bounds), warnings);
        }
        (Measure::Played(outcome_bits), warnings)
    }

    /// Plays as much of `block` as fits in `seconds`, and at least one battle. Fails if a battle overruns a limit.
    fn play(
        &self,
        rules: &Rulebook,
        seed: u64,
        block: Block,
        seconds: &mut f64,
    ) -> Result<(Tally, Vec<OutcomeBits>), Problem> {
        let (mut tally, mut outcome_bits) = (Tally::default(), Vec::new());
        let mut meter = CostMeter::new(rules);
        while tally.battles == 0 || (tally.battles < block.battles && *seconds > 0.0) {
            let next = Block {
                first: block.first + tally.battles,
                battles: tally.battles.clamp(1, 1024).min(block.battles - tally.battles),
            };
            let played = count::simulate_metered(rules, seed, next, true, Some(&mut meter));
            let (counted, more) = played.map_err(|overrun| {
                self.document.locate(overrun_problem(overrun, &rules.scenario))
            })?;
            *seconds -= seconds_played(rules, &counted, &more);
            tally.add(&counted);
            outcome_bits.extend(more);
        }
        Ok((tally, outcome_bits))
    }
}
