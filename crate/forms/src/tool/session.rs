//! One tool in use: its fields, its request, and the latest reply.

use std::sync::Arc;

use oddsmith_base::Problems;
use oddsmith_base::number::{self, Convention, counted};
use oddsmith_engine::Reply;
use oddsmith_engine::balance::Fight;
use oddsmith_engine::job::{Job, result_of};
use oddsmith_engine::request::SubjectJob;
use oddsmith_engine::sheet::{Reader, Table};
use oddsmith_engine::summary::{Chart, InWords};

use super::what_if::{self, Chosen};
use super::{Edit, Kind, Part, Response, State, ToolDraft, chart_of, planner};
use crate::draft::File;
use crate::link::{DUEL, Link};

pub struct Session {
    kind: Kind,
    state: State,
    /// What has become of the present request.
    stage: Stage,
}

#[derive(PartialEq)]
enum Stage {
    New,
    Started,
    Refused,
}

impl Session {
    /// `seed` serves where the fields name none.
    pub fn new(ToolDraft { kind, typed }: ToolDraft, convention: Convention, seed: u64) -> Session {
        let state = State { name: kind.name(), typed, convention, seed, ..State::default() };
        let mut session = Session { kind, state, stage: Stage::New };
        session.read();
        session
    }

    pub fn draft(&self) -> ToolDraft {
        ToolDraft { kind: self.kind, typed: self.state.own_fields() }
    }

    /// Other fields in place of its own, as after an undo or a link.
    pub fn set_draft(&mut self, draft: ToolDraft) {
        (self.state.typed, self.state.set_aside) = (draft.typed, Vec::new());
        self.state.planner.is_simulating = false;
        if self.state.fight.is_some() {
            self.kind.tool().follow_up(&mut self.state, "fight", "");
        }
        self.read();
    }

    /// The fight that a what-if panel is about.
    pub fn set_fight(&mut self, link: &Link) {
        let before = match self.state.fight.take() {
            Some((Fight::Scenario(text), _)) => text,
            _ => String::new(),
        };
        (self.state.fight, self.state.is_a_duel) =
            (what_if::fight_in(link).ok(), link.tab() == DUEL);
        self.kind.tool().follow_up(&mut self.state, "fight", &before);
        self.read();
    }

    /// The party battles that are saved in the browser, each with its name.
    pub fn set_saved_fights(&mut self, saves: Vec<(String, String)>) {
        self.state.planner.saved_fights = saves;
    }

    /// `text` is what was typed or uploaded for it.
    pub fn edit(&mut self, edit: &Edit, text: &str) -> Response {
        let (tool, state) = (self.kind.tool(), &mut self.state);
        let put = |state: &mut State, key: &str, text: &str| {
            let before = state.typed.get(key).to_owned();
            state.typed.set(key, text);
            tool.follow_up(state, key, &before);
        };
        if !matches!(edit, Edit::Open(..) | Edit::Page(..) | Edit::Run) {
            state.set_aside.clear();
        }
        let mut response = Response::Nothing;
        match edit {
            Edit::Enter(key) => put(state, key, text),
            Edit::EnterNumber(key) => {
                let text = number::typed(&state.enter_number(key, text), state.convention);
                put(state, key, &text);
            }
            Edit::Choose(key, value) => put(state, key, value),
            Edit::Open(key, true) => _ = state.opened.insert(key.clone()),
            Edit::Open(key, false) => _ = state.opened.remove(key),
            Edit::Page(list, page) => _ = state.pages.insert(list.clone(), *page),
            Edit::Run => response = Response::Run,
            _ => response = tool.edit(state, edit, text),
        }
        self.read();
        response
    }

    pub fn table_reader(&self) -> Option<Arc<dyn Reader>> {
        self.kind.tool().table_reader(&self.state)
    }

    /// After an error nothing has changed.
    pub fn load_tables(&mut self, tables: &[Table]) -> Result<Response, Problems> {
        let response = self.kind.tool().load_tables(&mut self.state, tables)?;
        self.state.set_aside.clear();
        self.read();
        Ok(response)
    }

    /// Chooses the point at a chart's column and row.
    pub fn choose_point(&mut self, column: usize, row: usize) {
        self.state.chosen = self.state.reply.as_ref().and_then(|it| Chosen::at(it, column, row));
    }

    fn read(&mut self) {
        let (request, problems) = self.kind.tool().request(&self.state);
        let state = &mut self.state;
        state.has_mistake = request.is_none();
        if request.is_some() && request != state.request {
            (self.stage, state.is_outdated, state.request) = (Stage::New, true, request);
            state.finish_applying();
            if state.is_outdated {
                state.progress.clear();
            }
        } else if state.has_mistake && self.stage == Stage::Refused {
            self.stage = Stage::New;
        }
        if self.stage != Stage::Refused {
            state.problems = problems;
        }
    }

    /// Whether the job that was last started is still wanted.
    pub fn is_started(&self) -> bool {
        self.stage == Stage::Started
    }

    /// Whether a job should start without a click. In a frame every tool runs by itself.
    pub fn wants_to_run(&self, is_embedded: bool) -> bool {
        self.stage == Stage::New
            && !self.state.has_mistake
            && (is_embedded || self.kind.tool().is_eager(&self.state))
    }

    /// `None` if the fields have a mistake, which the page then shows.
    pub fn start(&mut self) -> Option<SubjectJob> {
        let job = SubjectJob::new(self.state.request.clone().filter(|_| !self.state.has_mistake)?);
        self.stage = if job.is_ok() { Stage::Started } else { Stage::Refused };
        job.map_err(|problems| self.state.problems = problems.iter().cloned().collect()).ok()
    }

    /// Takes up what the job has found so far.
    pub fn take_report(&mut self, job: &SubjectJob) -> Response {
        let (state, progress) = (&mut self.state, job.progress());
        let reply = match result_of(job) {
            Ok(reply) => reply,
            Err(problems) => {
                (state.reply, state.progress) = (None, "Stopped at a limit".into());
                return Response::Refused(problems.to_string());
            }
        };
        state.progress = progress_in_words(&reply, progress.battles as f64, progress.done);
        if let Reply::Battle(_) = reply {
            let response = progress.done.then(|| self.kind.tool().conclude(state, &reply));
            self.read();
            return response.flatten().unwrap_or_default();
        }
        // A quick job's first steps would only make the page flicker.
        let is_worth_showing = progress.done || state.reply.is_none() || progress.share > 0.0;
        if is_worth_showing && reply.words().summary().headline.is_some() {
            (state.reply, state.is_outdated) = (Some(reply), false);
        }
        Response::Nothing
    }

    pub fn page(&self) -> Part {
        self.kind.tool().page(&self.state)
    }

    /// The compact view in a frame.
    pub fn embedded(&self, is_editable: bool) -> Part {
        self.state.embedded(self.kind.tool(), is_editable)
    }

    /// The reply to the present fields.
    pub fn fresh_reply(&self) -> Option<&Reply> {
        self.state.reply.as_ref().filter(|_| !self.state.is_stale())
    }

    pub fn chart(&self) -> Option<Chart> {
        chart_of(self.state.reply.as_ref()?)
    }

    /// The lines that describe a point of the chart.
    pub fn read_out(&self, column: usize, row: usize) -> Vec<String> {
        self.state.read_out(column, row).unwrap_or_default()
    }

    /// The Planner's game. `None` while it has a mistake.
    pub fn file(&self) -> Option<File> {
        let content = planner::raw_game(&self.state.typed).game().ok()?.to_text();
        Some(File { name: "oddsmith-game.toml".into(), kind: "text/plain", content })
    }
}

fn progress_in_words(reply: &Reply, battles: f64, is_done: bool) -> String {
    match reply {
        Reply::Luck(report) => {
            let runs = report.models.as_ref().map_or(0, |models| models.deck.runs);
            format!("{} · seed\u{a0}{}", counted(runs as f64, "run"), report.seed)
        }
        Reply::Balance(report) if battles > 0.0 => {
            format!("{} · seed\u{a0}{}", counted(battles, report.words().noun()), report.seed)
        }
        Reply::Roster(report) => report.words().pairings_in_words(),
        Reply::Battle(_) => counted(battles, "battle"),
        Reply::Planner(report) if report.done => {
            report.words().summary().source.unwrap_or_default()
        }
        _ if is_done => "Worked out exactly".into(),
        _ => "Working…".into(),
    }
}
