//! The tabs that are one tool each.

use leptos::prelude::*;
use oddsmith_forms::link::{LUCK, Link, PLANNER};
use oddsmith_forms::tool::{Kind, ToolDraft};

use crate::keeping::Kept;
use crate::party::saved_fights;
use crate::tab::{Embedding, Tab};
use crate::tool::ToolView;

/// `AT` is its place in [`TOOLS`].
#[derive(Clone, Copy)]
pub struct ToolTab<const AT: usize>(ToolView);

/// Each one's kind, id and purpose.
const TOOLS: [(Kind, &str, &str); 3] = [
    (Kind::Luck, LUCK, "Dice, a deck or a rising chance: how does each feel?"),
    (Kind::Planner, PLANNER, "Which stages do you farm for your next upgrade?"),
    (Kind::WhatIf, "what-if", "What if?"),
];
pub type LuckTab = ToolTab<0>;
pub type PlannerTab = ToolTab<1>;
/// A what-if answer, which only in an embed stands without its tab.
pub type QuestionEmbed = ToolTab<2>;

impl<const AT: usize> Tab for ToolTab<AT> {
    type Draft = ToolDraft;
    const ID: &str = TOOLS[AT].1;
    const PURPOSE: &str = TOOLS[AT].2;

    fn example() -> ToolDraft {
        ToolDraft::example(TOOLS[AT].0)
    }

    fn start(kept: Kept<ToolDraft>) -> Self {
        ToolTab(ToolView::start(kept, None))
    }

    fn view(self) -> AnyView {
        if TOOLS[AT].0 == Kind::Planner {
            self.0.change(|session| session.set_saved_fights(saved_fights()));
        }
        self.0.view()
    }

    fn embedded(self, _: Embedding) -> AnyView {
        self.0.view()
    }

    fn after_link(self, link: &Link) {
        if TOOLS[AT].0 == Kind::WhatIf {
            self.0.set_fight(link);
        }
    }
}
