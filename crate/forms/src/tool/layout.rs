//! The parts that tools' pages are made of.

use oddsmith_base::choice::Choice;
use oddsmith_base::number::{self, Convention, counted, grouped};
use oddsmith_engine::summary::{Chart, InWords, Summary, Table};

use super::{State, Tool};
use crate::part::{Exhibit, Role};
use crate::tool::{Edit, Part};

const MOST_LISTED: usize = 12;
const ROWS_A_PAGE: usize = 25;
const WARNINGS_A_PAGE: usize = 5;

pub(super) fn exhibit(exhibit: Exhibit) -> Part {
    // The class tells the page's widget which parts can take each other's place.
    let class = match exhibit {
        Exhibit::Headline(_) => "headline",
        Exhibit::Figures(_) => "figures",
        Exhibit::Table(_) => "table",
        Exhibit::Chart(_) => "chart",
        Exhibit::LiveChart(..) => "live chart",
        Exhibit::Strips(_) => "strips",
        Exhibit::RunStatus(_) => "run",
        Exhibit::Share => "share",
        Exhibit::Upload(_) => "upload",
        Exhibit::Import(_) => "import",
        Exhibit::Download(_) => "download",
        Exhibit::Reset => "reset",
    };
    Part { role: Role::Exhibit, class, exhibit: Some(exhibit.into()), ..Part::default() }
}

pub(super) fn chart(chart: Option<Chart>) -> Option<Part> {
    chart.map(|chart| exhibit(Exhibit::Chart(chart)))
}

pub(super) fn notes(summary: &Summary) -> impl Iterator<Item = Part> {
    summary.notes.iter().map(|note| Part::words("note", note))
}

/// A table whose cells are parts. The first cell of each row is its heading.
pub(super) fn table_of(
    class: &'static str,
    label: &str,
    heads: Vec<Part>,
    rows: Vec<Vec<Part>>,
) -> Part {
    let cell = |role, part: Part| group!("", part).with_role(role);
    let heads = group!("heads", heads.into_iter().map(|head| cell(Role::Head, head)));
    let row = |cells: Vec<Part>| {
        let roles = [Role::Head].into_iter().chain(std::iter::repeat(Role::Cell));
        group!("", roles.zip(cells).map(|(role, part)| cell(role, part)))
    };
    let rows = [heads].into_iter().chain(rows.into_iter().map(row));
    let table = group!("", rows.map(|row| row.with_role(Role::Row))).with_role(Role::Table);
    group!(class, table).named(label)
}

impl State {
    pub(super) fn id(&self, key: &str) -> String {
        format!("{}-{}", self.name, key.replace(['.', ' '], "-"))
    }

    pub(super) fn with_problem(&self, key: &str, mut part: Part) -> Part {
        if let Some(problem) = self.problems.iter().find(|problem| problem.place == key) {
            (part.message, part.is_problem) = (problem.message.clone(), true);
        }
        Part { id: self.id(key), ..part }
    }

    pub(super) fn words_field(&self, key: &str, label: &str) -> Part {
        let field = Part::field(label, self.typed.get(key).into(), Edit::Enter(key.into()));
        self.with_problem(key, field)
    }

    pub(super) fn field(&self, key: &str, label: &str) -> Part {
        let (mut field, typed) =
            (self.words_field(key, label), |text: &str| number::typed(text, self.convention));
        let reading = number::read(&field.text, Convention::Point)
            .ok()
            .filter(|it| it.interpreted && !it.percent && !field.is_problem);
        if let Some(reading) = reading {
            field.message =
                format!("Read as {}", typed(&grouped(reading.value).replace(',', "\u{202f}")));
        }
        let field = Part { text: typed(&field.text), edit: Edit::EnterNumber(key.into()), ..field };
        self.number_as_typed(key, field)
    }

    /// A drop-down. Each option is a value and its label.
    pub(super) fn options(
        &self,
        key: &str,
        label: &str,
        options: impl IntoIterator<Item = (String, String)>,
    ) -> Part {
        let now = self.typed.get(key).trim().replace('-', "_");
        let option = |(value, label): (String, String)| {
            let is_on = value.replace('-', "_").eq_ignore_ascii_case(&now);
            Part::option(&label, is_on, Edit::Choose(key.into(), value))
        };
        let options = options.into_iter().map(option).collect();
        self.with_problem(key, Part::choice(label, options, self.typed.get(key)))
    }

    pub(super) fn choice<T: Choice>(&self, key: &str, label: &str) -> Part {
        let options = T::options().into_iter().map(|(word, label)| (word.into(), label.into()));
        self.options(key, label, options)
    }

    pub(super) fn says_yes(&self, key: &str) -> bool {
        bool::read(self.typed.get(key)) == Ok(true)
    }

    /// A panel whose parts are made only while it is open.
    pub(super) fn fold(&self, key: &str, label: &str, inside: &dyn Fn() -> Vec<Part>) -> Part {
        let is_on = self.opened.contains(key);
        let body = is_on.then(|| group!("fold-body", inside()));
        let fold = group!("panel", body).with_role(Role::Fold).with_id(self.id(key)).named(label);
        Part { is_on, edit: Edit::Open(key.into(), !is_on), ..fold }
    }

    /// The problems that no field of `form` shows.
    pub(super) fn other_problems(&self, form: &Part) -> Option<Part> {
        let unshown = self.problems.iter().filter(|problem| {
            form.find(&|part| part.is_problem && part.message == problem.message).is_none()
        });
        let lines: Vec<String> = unshown.map(ToString::to_string).collect();
        let more =
            (lines.len() > MOST_LISTED).then(|| format!("And {} more.", lines.len() - MOST_LISTED));
        let message =
            lines.into_iter().take(MOST_LISTED).chain(more).collect::<Vec<_>>().join("\n");
        (!message.is_empty()).then(|| Part { message, is_problem: true, ..group!("mistakes") })
    }

    /// A group of results, which is greyed while they are stale.
    pub(super) fn results(&self, key: &str, parts: Vec<Part>) -> Part {
        let is_stale = self.is_stale() && self.reply.is_some();
        Part {
            id: self.id(key),
            ..group!(if is_stale { "outcome stale" } else { "outcome" }, parts)
        }
    }

    /// The verdict, under a mark if it is stale.
    pub(super) fn verdict(&self, summary: &Summary) -> Vec<Part> {
        let why = if self.problems.is_empty() {
            "Stale: from before your change."
        } else {
            "Stale: there is a mistake to mend."
        };
        let mark = self.is_stale().then(|| Part::words("stale-mark", why));
        let headline = summary.headline.clone().map(Exhibit::Headline);
        headline.map(|headline| parts![mark, exhibit(headline)]).unwrap_or_default()
    }

    pub(super) fn run_status(&self) -> Part {
        exhibit(Exhibit::RunStatus(self.progress.clone()))
    }

    /// The rows on the current page of a long list, and the paging buttons if there is more than one page.
    pub(super) fn paged(
        &self,
        list: &str,
        count: usize,
        a_page: usize,
    ) -> (std::ops::Range<usize>, Option<Part>) {
        let last = count.saturating_sub(1) / a_page;
        let page = self.pages.get(list).map_or(0, |&page| page.min(last));
        let rows = page * a_page..count.min((page + 1) * a_page);
        let turn = |label, to: Option<usize>| {
            let edit = to.map(|to| Edit::Page(list.into(), to));
            Part::button("small", label, edit.unwrap_or_default())
        };
        let place = Part::words("hint", &format!("{} to {} of {count}", rows.start + 1, rows.end));
        let next = turn("Next", (page < last).then_some(page + 1));
        let buttons = group!("actions", turn("Previous", page.checked_sub(1)), place, next);
        (rows, (last > 0).then_some(buttons))
    }

    pub(super) fn table(&self, table: &Table) -> Vec<Part> {
        let (rows, buttons) = self.paged(&table.title, table.rows.len(), ROWS_A_PAGE);
        let shown = Table {
            title: table.title.clone(),
            heads: table.heads.clone(),
            rows: table.rows[rows].to_vec(),
            ..*table
        };
        parts![exhibit(Exhibit::Table(shown)), buttons]
    }

    pub(super) fn tables(&self, summary: &Summary) -> Vec<Part> {
        summary.tables.iter().flat_map(|table| self.table(table)).collect()
    }

    /// The reply's summary, without the warnings at the end of its notes. [`warnings`](State::warnings) shows those.
    pub(super) fn summary(&self) -> Summary {
        let Some(reply) = &self.reply else { return Summary::default() };
        let mut summary = reply.words().summary();
        summary.notes.truncate(summary.notes.len().saturating_sub(reply.words().warnings().len()));
        summary
    }

    pub(super) fn warnings(&self) -> Option<Part> {
        let warnings = self.reply.as_ref()?.words().warnings();
        let (shown, buttons) = self.paged("warnings", warnings.len(), WARNINGS_A_PAGE);
        let lines = warnings[shown].iter().map(|warning| Part::plain(&warning.to_string()));
        let title = Part::words("lead", &counted(warnings.len() as f64, "warning"));
        let list = group!("note warning-list", title, lines, buttons).named("Warnings");
        (!warnings.is_empty()).then_some(list)
    }

    /// The compact view in a frame.
    pub(super) fn embedded(&self, tool: &dyn Tool, is_editable: bool) -> Part {
        let mut fields = if is_editable { tool.embedded_fields(self) } else { Vec::new() };
        let reset = group!("actions", exhibit(Exhibit::Reset));
        fields.extend((!fields.is_empty()).then_some(reset));
        let fields = group!("form fields", fields);
        let summary = self.summary();
        let inputs = summary
            .inputs
            .iter()
            .map(|input| Part::plain(&format!("{}: {}", input.label.text, input.text)));
        let picture = chart(self.reply.as_ref().and_then(super::chart_of));
        let figures = match summary.tables.first() {
            _ if !summary.figures.rows.is_empty() => {
                parts![exhibit(Exhibit::Figures(summary.figures.clone())), self.tables(&summary)]
            }
            Some(table) if picture.is_none() => self.table(table),
            _ => Vec::new(),
        };
        let words = parts![self.verdict(&summary), figures, notes(&summary), self.warnings()];
        let results = parts![words, self.run_status(), picture, exhibit(Exhibit::Share)];
        let problems = self.other_problems(&fields);
        group!("tool", fields, group!("inputs", inputs), problems, self.results("results", results))
    }
}
