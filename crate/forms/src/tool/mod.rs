//! The tabs and panels that are a set of fields and their results: Luck, the Planner and the what-if panels. Each is a
//! [`Kind`] of tool, which describes its whole page as a tree of parts. A [`Session`] is one of them in use.

mod edit;
mod layout;
pub mod luck;
pub mod planner;
mod session;
mod shares;
pub mod what_if;

pub use edit::Edit;
pub use session::Session;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use oddsmith_base::number::Convention;
use oddsmith_base::{Problem, Problems};
use oddsmith_engine::balance::{Fight, Figure};
use oddsmith_engine::parameter::Parameter;
use oddsmith_engine::sheet::{Reader, Table};
use oddsmith_engine::summary::{Chart, InWords};
use oddsmith_engine::{Reply, Request};

use crate::draft::{Draft, from_saved_link};
use crate::fields::TypedFields;
use crate::link::{Link, LinkError, ToLink};
use crate::pairs::Pairs;
use crate::percent_sign::AddedSigns;
use what_if::Topic;
use what_if::panels::FixedQuestion;

pub type Part = crate::part::Part<Edit>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Luck,
    WhatIf,
    /// A fight under each model of luck.
    CompareLuck,
    Checks,
    Planner,
}

impl Kind {
    /// Starts the ids of its fields.
    pub fn name(self) -> &'static str {
        ["luck", "what-if", "lucks", "checks", "planner"][self as usize]
    }

    fn tool(self) -> &'static dyn Tool {
        match self {
            Kind::Luck => &luck::Luck,
            Kind::WhatIf => &what_if::WhatIf,
            Kind::CompareLuck => &FixedQuestion(Topic::Luck),
            Kind::Checks => &FixedQuestion(Topic::Check),
            Kind::Planner => &planner::Planner,
        }
    }
}

/// A tool's fields, as they were typed.
#[derive(Clone, Debug, PartialEq)]
pub struct ToolDraft {
    kind: Kind,
    typed: TypedFields,
}

impl ToolDraft {
    pub fn example(kind: Kind) -> ToolDraft {
        ToolDraft { kind, typed: kind.tool().fields(None).unwrap_or_default() }
    }
}

impl Draft for ToolDraft {
    fn save(&self) -> String {
        self.link(Convention::Point).fragment(None)
    }

    fn with_save(&self, save: &str) -> Result<ToolDraft, String> {
        from_saved_link(self, save)
    }

    fn link(&self, _: Convention) -> Link {
        self.kind.tool().link(&self.typed)
    }

    fn with_link(&self, link: &Link) -> Result<ToolDraft, LinkError> {
        Ok(ToolDraft { kind: self.kind, typed: self.kind.tool().fields(Some(link))? })
    }

    fn name(&self) -> String {
        self.kind.tool().name(&self.typed)
    }
}

/// What the page should do after an edit, besides showing it.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Response {
    #[default]
    Nothing,
    Run,
    /// The fields have changed in a way that deserves these words, and an offer to undo it.
    Changed(String),
    /// The same, where other work has taken the place of the fields.
    Opened(String),
    Refused(String),
    /// Changes the fight: what to say, and each path with its value as TOML.
    Apply(String, Vec<(String, String)>),
    OpenFight(Link),
    /// The id of a part.
    Focus(String),
}

/// All that a tool knows.
#[derive(Default)]
struct State {
    name: &'static str,
    typed: TypedFields,
    signs: AddedSigns,
    convention: Convention,
    seed: u64,
    /// The open folds, and which page of each long list shows.
    opened: BTreeSet<String>,
    pages: BTreeMap<String, usize>,
    /// The latest that the fields have given. While they give none its job goes on, so that a typo loses no run.
    request: Option<Request>,
    has_mistake: bool,
    problems: Vec<Problem>,
    /// The latest that has something to show, and whether it is of another request than the present one.
    reply: Option<Reply>,
    is_outdated: bool,
    /// What the job has done so far, in words.
    progress: String,

    /// What a what-if panel is about, with its own seed. `None` while it has a mistake.
    fight: Option<(Fight, Option<u64>)>,
    is_a_duel: bool,
    sides: [String; 2],
    figures: Vec<Figure>,
    parameters: Vec<Parameter>,
    /// What the user had typed in the fields that were changed to suit this fight. It comes back with the next fight.
    set_aside: Pairs,
    chosen: Option<what_if::Chosen>,
    applying: what_if::Applying,

    planner: planner::Scratch,
}

impl State {
    fn is_stale(&self) -> bool {
        self.is_outdated || self.has_mistake
    }

    /// The fields as the user typed them.
    fn own_fields(&self) -> TypedFields {
        let mut typed = self.typed.clone();
        self.set_aside.iter().for_each(|(key, text)| typed.set(key, text));
        typed
    }

    fn open(&mut self, typed: TypedFields, what_happened: &str) -> Response {
        if typed == self.typed {
            return Response::Nothing;
        }
        self.typed = typed;
        Response::Opened(what_happened.into())
    }
}

trait Tool {
    /// The defaults, or what a link makes of them.
    fn fields(&self, link: Option<&Link>) -> Result<TypedFields, LinkError>;
    /// The fields as a link, which is also how they are saved.
    fn link(&self, typed: &TypedFields) -> Link;
    /// What the list of recent work calls these fields.
    fn name(&self, typed: &TypedFields) -> String;
    /// There may be problems beside a request, in parts that it can do without.
    fn request(&self, state: &State) -> (Option<Request>, Vec<Problem>);
    fn page(&self, state: &State) -> Part;

    /// Whether it runs without being told to.
    fn is_eager(&self, _: &State) -> bool {
        true
    }

    /// The fields that the reader of a post may change.
    fn embedded_fields(&self, _: &State) -> Vec<Part> {
        Vec::new()
    }

    /// After the field of this key has changed. `_before` is the text that it had.
    fn follow_up(&self, _: &mut State, _key: &str, _before: &str) {}

    /// For the tables that it can load, if there are any.
    fn table_reader(&self, _: &State) -> Option<Arc<dyn Reader>> {
        None
    }

    /// The tables are those of its [`table_reader`](Self::table_reader).
    fn load_tables(&self, _: &mut State, _: &[Table]) -> Result<Response, Problems> {
        Ok(Response::Nothing)
    }

    /// Makes an edit that only this tool has. `text` is what was typed or uploaded for it.
    fn edit(&self, _: &mut State, _: &Edit, _text: &str) -> Response {
        Response::Nothing
    }

    /// When a job is done whose reply is only a step on the way.
    fn conclude(&self, _: &mut State, _: &Reply) -> Option<Response> {
        None
    }
}

/// For the picture and for a frame.
fn chart_of(reply: &Reply) -> Option<Chart> {
    match reply {
        Reply::Luck(report) => report.words().streak_chart(),
        Reply::Balance(report) => report.words().chart(),
        // A map has no room for names, so a small roster shows its ranking.
        Reply::Roster(report) if report.words().grid().is_none() => report.words().chart(),
        _ => None,
    }
}

fn split(read: Result<Request, Problems>) -> (Option<Request>, Vec<Problem>) {
    read.map_or_else(
        |problems| (None, problems.iter().cloned().collect()),
        |request| (Some(request), Vec::new()),
    )
}

impl ToLink for Reply {
    fn link(&self) -> Link {
        match self {
            Reply::Duel(report) => report.link(),
            Reply::Battle(report) => report.link(),
            Reply::Journey(report) => report.link(),
            Reply::Luck(report) => report.link(),
            Reply::Balance(report) => report.link(),
            Reply::Roster(report) => report.link(),
            Reply::Planner(report) => report.link(),
            Reply::Difficulty(report) => report.link(),
            Reply::Best(report) => report.link(),
            _ => Link::default(),
        }
    }
}
