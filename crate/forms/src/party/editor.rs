//! The scenario that is being edited, and how the form shows it.

use std::collections::BTreeSet;
use std::sync::Arc;

use oddsmith_base::number::Convention;
use oddsmith_base::{Problem, Side};
use oddsmith_engine::battle::check::{Checked, check, is_about_journey, name_for};
use oddsmith_engine::battle::describe::{described, title};
use oddsmith_engine::battle::edit::{UnitReader, import, names};
use oddsmith_engine::battle::file::keys::Kind;
use oddsmith_engine::battle::file::{Document, Path, same};
use oddsmith_engine::battle::load::{variant_alone, with_variant};
use oddsmith_engine::battle::words::listed;
use oddsmith_engine::d20::Library;
use oddsmith_engine::sheet::Table;
use oddsmith_engine::types::Chart;

use super::encounters::ShownEncounter;
use super::{Edit, Section, Work, form};
use crate::link::Link;
use crate::party::rewrite::{types, variant};
use crate::percent_sign::AddedSigns;

#[derive(Default)]
pub struct Editor {
    pub(super) work: Work,
    pub(super) convention: Convention,
    /// With the changes of the variant that is being edited. `None` while the text is no TOML.
    pub(super) document: Option<Document>,
    /// Each variant's name. An unnamed one is named after its changes to the base, which `document` may not show.
    pub(super) variant_names: Vec<String>,
    pub(super) is_base_about_journey: bool,
    pub(super) checked: Option<Checked>,
    pub(super) problems: Vec<Problem>,
    /// A stat that a unit lacks is a problem at that unit. These say so at the formulas too.
    pub(super) echoes: Vec<Problem>,
    pub(super) typing: Option<Typing>,
    pub(super) signs: AddedSigns,
    pub(super) section: Section,
    pub(super) encounter: ShownEncounter,
    /// What the long lists are narrowed to.
    pub(super) search: String,
    /// The classes and monsters of d20 encounters, once they are loaded.
    pub(super) library: Option<Arc<Library>>,
    /// The side for which one of those is being looked for, and what has been typed.
    pub(super) member_search: (Path, String),
    /// The cards and folds that are open, and the conditions that show as formulas.
    pub(super) opened: BTreeSet<String>,
    /// The ids of the user and the target that formulas are tried on.
    pub(super) trial: [String; 2],
    /// The place of the part that should get the focus.
    pub(super) focus: Option<String>,
    pub(super) notice: Option<String>,
}

/// Each keystroke in a field is made on the scenario as it was before the first, so that emptying
/// a field on the way loses neither its place nor its comment.
pub(super) struct Typing {
    pub(super) id: String,
    edit: Edit,
    pub(super) text: String,
    before: Work,
    pub(super) stats_before: Vec<String>,
}

/// A problem or a warning, for a list.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    pub place: String,
    pub line: Option<u32>,
    /// With its place as the form calls it.
    pub for_form: String,
    /// With its place as the text has it.
    pub for_text: String,
}

/// A scenario's text without some of its sections and without empty lines, to tell whether anything else has changed.
pub(super) fn text_without(mut document: Document, keys: &[&str]) -> String {
    keys.iter().for_each(|key| _ = document.remove(&Path::of(&[key])));
    document.to_string().split_inclusive('\n').filter(|line| !line.trim().is_empty()).collect()
}

impl Editor {
    pub fn new(work: Work, convention: Convention) -> Editor {
        let mut editor = Editor { work, convention, ..Editor::default() };
        editor.read();
        editor.open_a_card();
        editor.show_the_short_form();
        if editor.document.is_none() {
            editor.section = Section::Text;
        }
        editor
    }

    pub fn work(&self) -> &Work {
        &self.work
    }

    /// Of the scenario that the form shows. Those of other variants are found when it is run.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// What the last edit did beyond the obvious.
    pub fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }

    pub(super) fn also_say(&mut self, more: Option<String>) {
        let said = self.notice.take().into_iter().chain(more);
        self.notice = said.reduce(|one, other| format!("{one} {other}"));
    }

    fn read(&mut self) {
        let base = Document::read(&self.work.text);
        self.variant_names = base.as_ref().map(variant::names).unwrap_or_default();
        self.is_base_about_journey = base.as_ref().is_ok_and(is_about_journey);
        let read = base.map(|document| match self.work.variant {
            Some(variant) => with_variant(&document, variant),
            None => document,
        });
        let checked = read.as_ref().map_err(|problem| vec![problem.clone()]).and_then(|document| {
            check(document)
                .map_err(|found| found.into_iter().map(|it| document.locate(it)).collect())
        });
        self.problems = checked.as_ref().err().cloned().unwrap_or_default();
        self.echoes.clear();
        for problem in &mut self.problems {
            if let Some((gap, document)) = problem.take_gap().zip(read.as_ref().ok()) {
                let [reader, unit] =
                    [&problem.place, &gap].map(|place| Path::read(place).unwrap_or_default());
                let (reader, lacking) =
                    (described(document, &reader, true), described(document, &unit.parent(), true));
                let stat = title(document, Kind::Stat, unit.last_key());
                self.echoes.push(Problem::new(
                    &problem.place,
                    format!("{lacking} has no {stat}. Enter it under Units."),
                ));
                *problem = document
                    .locate(Problem::new(gap, format!("Enter this. It is needed by “{reader}”.")));
            }
        }
        self.problems.extend(self.work.run_problems(self.convention));
        (self.document, self.checked) = (read.ok(), checked.ok());
        self.follow_encounter();
    }

    /// Opens the cards of the first three mistakes. In a valid scenario, opens each side's unit with the most
    /// conditional lines.
    fn open_a_card(&mut self) {
        self.opened = self
            .problems
            .iter()
            .take(3)
            .filter_map(|problem| form::cards_around(&problem.place).1)
            .collect();
        self.problems.iter().take(1).for_each(|problem| self.encounter.reveal(&problem.place));
        let Some(scenario) = self.encounter.fight() else { return };
        for side in Side::BOTH {
            let units = scenario.fighters.iter().rev().filter(|fighter| fighter.side == side);
            let units = units.map(|fighter| &scenario.units[fighter.unit]);
            let unit =
                units.max_by_key(|unit| unit.lines().filter(|line| line.when.is_some()).count());
            self.opened.extend(unit.map(|unit| form::card_key(Kind::Unit, &unit.title.id)));
        }
    }

    /// Another state of the same scenario, as after an undo. The same cards stay open.
    pub fn set_work(&mut self, work: Work) {
        self.typing = None;
        if work != self.work {
            self.work = work;
            self.read();
        }
    }

    /// Another scenario in this one's place.
    pub fn open(&mut self, work: Work) {
        (self.focus, self.encounter, self.search) = Default::default();
        self.set_work(work);
        self.follow_encounter();
        self.open_a_card();
        self.show_the_short_form();
    }

    fn show_the_short_form(&mut self) {
        self.member_search = Default::default();
        self.section = self.short_form().unwrap_or(self.section);
    }

    /// The section that the scenario's `form` adds.
    pub(super) fn short_form(&self) -> Option<Section> {
        let form = self.document.as_ref()?.root().get("form")?.text()?.trim();
        let forms = [("d20", Section::Encounter), ("party", Section::Party)];
        forms.into_iter().find(|it| same(it.0, form)).map(|it| it.1)
    }

    pub fn is_a_d20_encounter(&self) -> bool {
        self.short_form() == Some(Section::Encounter)
    }

    pub fn library(&self) -> Option<&Arc<Library>> {
        self.library.as_ref()
    }

    pub fn set_library(&mut self, library: Arc<Library>) {
        self.library = Some(library);
    }

    /// The side that a monster from a file joins: the last of the encounters.
    pub fn last_foes(&self) -> Path {
        self.document
            .as_ref()
            .and_then(|it| names::encounters(it).pop())
            .unwrap_or(Path::side(Side::B))
    }

    /// A link that asks What if for the count at this path at which a quarter of the battles are deadly.
    pub fn question_of_how_many(&self, count: &Path) -> Link {
        let asked =
            [("ask", "solve"), ("figure", "deadly"), ("target", "25%"), ("x", &count.to_string())];
        let mut link = self.shown_link();
        link.asked = asked.map(|(key, text)| (key.into(), text.into())).into();
        link
    }

    /// As [`open`](Self::open). A file's mistakes are shown at their lines.
    pub fn open_file(&mut self, work: Work) {
        self.open(work);
        if !self.is_sound() {
            self.section = Section::Text;
        }
    }

    /// Whether the scenario can be run. The number of battles or the seed may still have a mistake.
    pub fn is_sound(&self) -> bool {
        self.checked.is_some()
    }

    pub fn section(&self) -> Section {
        if self.sections().iter().any(|it| it.0 == self.section) {
            self.section
        } else {
            Section::Units
        }
    }

    /// The sections that this scenario has, with their labels.
    pub fn sections(&self) -> Vec<(Section, &'static str)> {
        let is_there = |&(section, _): &(Section, &str)| match section {
            Section::Journey => self.has_journey(),
            Section::Encounter | Section::Party => self.short_form() == Some(section),
            Section::Equipment => {
                self.document.as_ref().is_some_and(|it| it.root().get("equipment").is_some())
            }
            _ => true,
        };
        Section::ALL.into_iter().filter(is_there).collect()
    }

    pub fn has_checks(&self) -> bool {
        let checks = self.document.as_ref().and_then(|document| document.root().get("checks"));
        checks.is_some_and(|checks| !checks.children().is_empty())
    }

    /// A link to the scenario that the form shows. A variant is then the whole scenario.
    pub fn shown_link(&self) -> Link {
        Work { text: self.shown_text(), variant: None, ..self.work.clone() }
            .to_link(self.convention)
    }

    /// The scenario of [`shown_link`](Self::shown_link).
    pub fn shown_text(&self) -> String {
        let alone =
            |at| Some(variant_alone(&Document::read(&self.work.text).ok()?, at).to_string());
        self.work.variant.and_then(alone).unwrap_or_else(|| self.work.text.clone())
    }

    pub fn remarks(&self, problems: &[Problem]) -> Vec<Remark> {
        let remark = |problem: &Problem| {
            let place = match (self.place_in_words(&problem.place), problem.line) {
                (place, _) if !place.is_empty() => format!("{place}: "),
                (_, Some(line)) => format!("Line {line}: "),
                _ => String::new(),
            };
            Remark {
                place: problem.place.clone(),
                line: problem.line,
                for_form: place + &problem.message,
                for_text: problem.to_string(),
            }
        };
        problems.iter().map(remark).collect()
    }

    /// Sets each path to its value, which is written in TOML.
    pub fn set_values(&mut self, changes: Vec<(String, String)>) {
        let edit =
            |(path, value): (String, String)| Some(Edit::Set(Path::read(&path).ok()?, value));
        self.press(&Edit::All(changes.into_iter().filter_map(edit).collect()), "");
    }

    /// A button or a choice. `text` is what was typed for it, if it asks for a name.
    pub fn press(&mut self, edit: &Edit, text: &str) {
        (self.typing, self.focus) = (None, None);
        let work = self.edited(self.work.clone(), edit, text);
        self.set_work(work);
        self.follow_encounter();
    }

    /// Applies `change` to the base or to the variant being edited. If it fails, nothing changes.
    pub(super) fn change<T>(
        &mut self,
        change: &mut dyn FnMut(&mut Document) -> Result<T, String>,
    ) -> Result<T, String> {
        let mut work = self.work.clone();
        let mut document = Document::read(&work.text)
            .map_err(|_| "The scenario’s text has a mistake. Mend that first.")?;
        let (result, said) = match &mut work.variant {
            Some(index) => (variant::edit_variant(&mut document, index, change), None),
            None => variant::edit_base(&mut document, &[], change),
        };
        let result = result?;
        self.also_say(said);
        (self.typing, self.focus) = (None, None);
        self.set_work(Work { text: document.to_string(), ..work });
        Ok(result)
    }

    /// Reads tables against the scenario as it now is.
    pub fn table_reader(&self) -> UnitReader {
        UnitReader::new(self.document.as_ref().unwrap_or(&Document::default()))
    }

    /// Units or actions from a table of [`table_reader`](Self::table_reader). Says what was done, or what is wrong.
    pub fn load_table(&mut self, table: &Table, joins: Option<Side>) -> Result<String, String> {
        let foes = self.path_of(Side::B);
        self.change(&mut |document| {
            import(document, table, joins, &foes)
                .map(|notes| notes.join("\n"))
                .map_err(|why| why.to_string())
        })
    }

    /// In place of the scenario's own chart. Says what was done.
    pub fn use_chart(&mut self, chart: &Chart) -> Result<String, String> {
        let kept = self.change(&mut |document| types::replace_chart(document, chart))?;
        let kept = match listed(kept.iter().map(|id| name_for(id))) {
            names if names.is_empty() => names,
            names => format!(" The fight’s other damage types stay, without multipliers: {names}."),
        };
        let said = if self.is_sound() {
            "The fight now has the chart. Give a unit or an action a type under More."
        } else {
            "The fight now has the chart, but it has mistakes, such as a type that the chart lacks. Mend what is marked, or undo."
        };
        Ok(format!("{said}{kept}"))
    }

    /// A keystroke in the field with this id.
    pub fn type_in(&mut self, id: &str, edit: &Edit, text: &str) {
        if matches!(edit, Edit::Search | Edit::SearchFor(_)) {
            self.focus = None;
            self.edited(self.work.clone(), edit, text);
            return;
        }
        // What the keystroke before had to say is undone with it.
        (self.focus, self.notice) = (None, None);
        let typing = self.typing.take().filter(|typing| typing.id == id).unwrap_or_else(|| {
            let stats_before = self.document.as_ref().map(names::stats).unwrap_or_default();
            Typing {
                id: id.into(),
                edit: edit.clone(),
                text: String::new(),
                before: self.work.clone(),
                stats_before,
            }
        });
        self.work = self.edited(typing.before.clone(), &typing.edit, text);
        self.typing = Some(Typing { text: text.into(), ..typing });
        self.read();
    }

    /// The id of the field that the user is typing in.
    pub fn typed_field(&self) -> Option<&str> {
        self.typing.as_ref().map(|typing| typing.id.as_str())
    }

    /// The field is left. Only now does an id follow its name, since on the way it could have
    /// passed through another's.
    pub fn finish_typing(&mut self) {
        let Some(Typing { edit, text, .. }) = self.typing.take() else { return };
        if let Edit::Name(kind, id) | Edit::Id(kind, id) = edit.clone() {
            self.work = self.edited(self.work.clone(), &Edit::Rename(kind, id), &text);
            self.read();
        }
        if edit == Edit::Text
            && let Some(work) = self.work.with_simulation_in_fields(true)
        {
            self.set_work(work);
            let moved =
                "The number of battles and the seed have moved to their fields, under Rules.";
            self.notice = Some(moved.into());
        }
    }
}
