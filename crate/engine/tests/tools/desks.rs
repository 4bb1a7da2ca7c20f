//! The tools, through the door that the page uses.

use oddsmith::battle::editor::{Edit, Part};
use oddsmith::link::Link;
use oddsmith::number::Convention;
use oddsmith::tool::{Ask, Deed, Desk, Kind, Look, Sharing};
use oddsmith::{Task, wire};

pub struct User(Desk);

impl User {
    pub fn of(kind: Kind, convention: Convention) -> User {
        let mut user = User(Desk::new(kind));
        user.ask::<Deed>(Ask::Start(None, convention, 7));
        user
    }

    pub fn ask<T: serde::de::DeserializeOwned>(&mut self, ask: Ask) -> T {
        wire::read(&self.0.answer(ask)).expect("an answer")
    }

    /// The control with this label.
    pub fn part(&mut self, label: &str) -> Part {
        let page = self.ask::<Look>(Ask::Look(None)).page;
        page.find(&|part| part.label == label && part.edit != Edit::Nothing)
            .unwrap_or_else(|| panic!("no {label}"))
            .clone()
    }

    /// Clicks it, or types in it.
    pub fn uses(&mut self, label: &str, text: &str) -> Deed {
        let edit = self.part(label).edit;
        self.ask(Ask::Press(edit, text.into()))
    }

    pub fn works(&mut self) -> Deed {
        let job = self.ask::<Option<u64>>(Ask::Run).expect("a job");
        while let Some((task, _)) = self.ask::<Option<(Vec<u8>, f64)>>(Ask::NextTask(job)) {
            self.ask::<bool>(Ask::Accept(
                job,
                Task::from_bytes(&task).expect("a task").run().to_bytes(),
            ));
        }
        self.ask(Ask::Report)
    }

    pub fn runs(&mut self) -> Sharing {
        self.works();
        self.ask::<Option<Sharing>>(Ask::Share).expect("a result")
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
    user.ask::<Deed>(Ask::Fight(link("#a=80/20/50/120")));
    user.uses("Target", "60%");
    let shared = user.runs();

    let (mut reader, opened) =
        (User::of(Kind::WhatIf, Convention::Comma), link(&shared.link.fragment(None)));
    reader.ask::<Deed>(Ask::Open(opened.clone()));
    reader.ask::<Deed>(Ask::Fight(opened));
    assert_eq!(reader.runs(), shared);
    let Deed::Apply(_, changes) =
        user.ask(Ask::Press(Edit::Command("apply".into(), "0".into()), String::new()))
    else {
        panic!("nothing to apply")
    };
    assert_eq!(changes[0].0, "a.attack");
}

/// Links of the first format, which every later version must open whole.
#[test]
fn released_links_still_open() {
    let mut user = User::of(Kind::Luck, Convention::Point);
    user.ask::<Deed>(Ask::Open(link("#luck?format=1&hit=30%25&tries=12&streak=4&cards=10&event=hit&from_zero=yes&start=random&observed=HMM&walk=yes&walk.rate=20%25&walk.steps=50&walk.cards=5&runs=1000&seed=3&engine=0.1.0&end")));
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
    user.ask::<Deed>(Ask::Open(sweep.clone()));
    user.ask::<Deed>(Ask::Fight(sweep));
    assert_eq!(
        user.runs().chart.unwrap().points.iter().map(|point| point.x).collect::<Vec<_>>(),
        [50.0, 100.0, 150.0]
    );
}
