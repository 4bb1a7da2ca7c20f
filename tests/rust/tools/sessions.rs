//! The tools, used as the page uses them.

use oddsmith_base::number::Convention;
use oddsmith_engine::job::{Job, Task};
use oddsmith_engine::summary::{Chart, InWords, Summary};
use oddsmith_forms::draft::Draft;
use oddsmith_forms::link::{Link, ToLink};
use oddsmith_forms::part::Exhibit;
use oddsmith_forms::tool::{Edit, Kind, Part, Response, Session, ToolDraft};

pub struct User(pub Session);

#[derive(Debug, PartialEq)]
pub struct Shared {
    pub summary: Summary,
    pub link: Link,
    pub chart: Option<Chart>,
}

impl User {
    pub fn of(kind: Kind, convention: Convention) -> User {
        User(Session::new(ToolDraft::example(kind), convention, 7))
    }

    pub fn opens(&mut self, link: Link) {
        self.0.set_draft(self.0.draft().with_link(&link).expect("a sound link"));
    }

    pub fn asks_about(&mut self, fight: Link) {
        self.0.set_fight(&fight);
    }

    /// The control with this label.
    pub fn part(&mut self, label: &str) -> Part {
        let is_it = |part: &Part| {
            let is_named =
                matches!(part.exhibit.as_deref(), Some(Exhibit::Upload(name)) if *name == label);
            (part.label == label || is_named) && part.edit != Edit::Nothing
        };
        self.0.page().find(&is_it).unwrap_or_else(|| panic!("no {label}")).clone()
    }

    /// Clicks it, or types in it.
    pub fn uses(&mut self, label: &str, text: &str) -> Response {
        let edit = self.part(label).edit;
        self.0.edit(&edit, text)
    }

    pub fn works(&mut self) -> Response {
        let mut job = self.0.start().expect("a job");
        while !job.progress().done
            && let Some(task) = job.next_task()
        {
            job.accept(task.run());
        }
        self.0.take_report(&job)
    }

    pub fn runs(&mut self) -> Shared {
        self.works();
        let reply = self.0.fresh_reply().expect("a result");
        Shared { summary: reply.words().summary(), link: reply.link(), chart: self.0.chart() }
    }
}

pub fn link(fragment: &str) -> Link {
    Link::read(fragment).expect("a link").expect("with fields")
}

#[test]
fn a_mistake_in_the_record_is_pointed_at_and_holds_up_nothing_else() {
    let mut user = User::of(Kind::Luck, Convention::Comma);
    user.uses("Chance to hit", "82,5%");
    user.uses("What happened", "HHx");
    assert!(user.part("What happened").message.contains("“x”, at character 3"));
    assert_eq!(user.runs().summary.title, "Luck at 82.5% to hit");
}

#[test]
fn a_what_if_question_survives_its_link_and_its_answer_can_be_applied() {
    let mut user = User::of(Kind::WhatIf, Convention::Point);
    user.asks_about(link("#a=80/20/50/120"));
    user.uses("Target", "60%");
    let shared = user.runs();

    let (mut reader, opened) =
        (User::of(Kind::WhatIf, Convention::Comma), link(&shared.link.fragment(None)));
    reader.opens(opened.clone());
    reader.asks_about(opened);
    assert_eq!(reader.runs(), shared);
    let Response::Apply(_, changes) = user.0.edit(&Edit::ApplyOffer(0), "") else {
        panic!("nothing to apply")
    };
    assert_eq!(changes[0].0, "a.attack");
}

/// Links of the first format, which every later version must open whole.
#[test]
fn released_links_still_open() {
    let mut user = User::of(Kind::Luck, Convention::Point);
    user.opens(link("#luck?format=1&hit=30%25&tries=12&streak=4&cards=10&event=hit&from_zero=yes&start=random&observed=HMM&walk=yes&walk.rate=20%25&walk.steps=50&walk.cards=5&runs=1000&seed=3&engine=0.1.0&end"));
    let text = user.runs().summary.to_terminal();
    for words in [
        "30% to hit, over 12 tries",
        "10 cards, from a random point",
        "from zero",
        "1 hit in 3",
        "50 steps",
        "seed 3",
    ] {
        assert!(text.contains(words), "{text}");
    }
    let sweep = link(
        "#duel?format=1&a=80/20/50/120&if.ask=sweep&if.figure=rounds&if.points=3&if.x=a.hp&if.x.from=50&if.x.to=150&if.seed=1&end",
    );
    let mut user = User::of(Kind::WhatIf, Convention::Point);
    user.opens(sweep.clone());
    user.asks_about(sweep);
    assert_eq!(
        user.runs().chart.unwrap().points.iter().map(|point| point.x).collect::<Vec<_>>(),
        [50.0, 100.0, 150.0]
    );
}

#[test]
fn a_roster_from_another_language_keeps_its_numbers_through_an_edit() {
    let table = |ogre: &str, imp: u32| {
        format!("Name\tATK\tDEF\tHP\nOgre\t50\t10\t{ogre}\nImp\t50\t10\t{imp}")
    };
    let (field, mut author) =
        ("The fighters, one to a line", User::of(Kind::WhatIf, Convention::Comma));
    author.asks_about(link("#a=80/20/50/120"));
    author.uses("Roster", "");
    author.uses(field, &table("25.000", 900));
    let (shared, mut reader) = (author.runs().link, User::of(Kind::WhatIf, Convention::Point));
    reader.opens(shared.clone());
    reader.asks_about(shared);
    for ogre in ["25.000", "30,000"] {
        reader.uses(field, &table(ogre, 901));
        assert!(reader.runs().summary.to_terminal().contains("Ogre leads"), "{ogre}");
    }
}

#[test]
fn the_highest_stage_cleared_follows_its_name_into_new_stages() {
    let mut user = User::of(Kind::Planner, Convention::Point);
    let load = |user: &mut User, stages: &str| {
        let rows: String = stages.chars().map(|name| format!("{name},6,1\n")).collect();
        user.0.edit(&Edit::LoadGame, &format!("Stage,Sanity,Ore\n{rows}Upgrade,Ore\nAxe,9"));
    };
    for (stages, cleared) in
        [("BCD", "B"), ("XABCD", "B"), ("ACD", "A"), ("CD", "None"), ("XYZ", "All")]
    {
        load(&mut user, "ABCD");
        user.0.edit(&Edit::Choose("cleared".into(), "2".into()), "");
        load(&mut user, stages);
        let page = user.0.page();
        let field = page.find(&|part: &Part| part.label == "Highest stage cleared");
        assert_eq!(field.unwrap().find(&|it: &Part| it.is_on).unwrap().label, cleared, "{stages}");
    }
}
