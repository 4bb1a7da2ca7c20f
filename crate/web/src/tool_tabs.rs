//! The tabs that are one tool each.

use leptos::prelude::*;
use oddsmith_forms::link::{LUCK, Link, PLANNER};
use oddsmith_forms::tool::{Kind, ToolDraft};

use crate::keeping::Kept;
use crate::party::saved_fights;
use crate::tab::{Embedding, Tab};
use crate::tool::ToolView;

#[derive(Clone, Copy)]
pub struct LuckTab(ToolView);

impl Tab for LuckTab {
    type Draft = ToolDraft;
    const ID: &str = LUCK;
    const PURPOSE: &str = "Dice, a deck or a rising chance: how does each feel?";

    fn example() -> ToolDraft {
        ToolDraft::example(Kind::Luck)
    }

    fn start(kept: Kept<ToolDraft>) -> Self {
        LuckTab(ToolView::start(kept, None))
    }

    fn view(self) -> AnyView {
        self.0.view()
    }

    fn embedded(self, _: Embedding) -> AnyView {
        self.0.view()
    }
}

#[derive(Clone, Copy)]
pub struct PlannerTab(ToolView);

impl Tab for PlannerTab {
    type Draft = ToolDraft;
    const ID: &str = PLANNER;
    const PURPOSE: &str = "Which stages do you farm for your next upgrade?";

    fn example() -> ToolDraft {
        ToolDraft::example(Kind::Planner)
    }

    fn start(kept: Kept<ToolDraft>) -> Self {
        PlannerTab(ToolView::start(kept, None))
    }

    fn view(self) -> AnyView {
        self.0.change(|session| session.set_saved_fights(saved_fights()));
        self.0.view()
    }

    fn embedded(self, _: Embedding) -> AnyView {
        self.0.view()
    }
}

/// A what-if answer, which only in an embed stands without its tab.
#[derive(Clone, Copy)]
pub struct QuestionEmbed(ToolView);

impl Tab for QuestionEmbed {
    type Draft = ToolDraft;
    const ID: &str = "what-if";
    const PURPOSE: &str = "What if?";

    fn example() -> ToolDraft {
        ToolDraft::example(Kind::WhatIf)
    }

    fn start(kept: Kept<ToolDraft>) -> Self {
        QuestionEmbed(ToolView::start(kept, None))
    }

    fn view(self) -> AnyView {
        self.0.view()
    }

    fn embedded(self, _: Embedding) -> AnyView {
        self.0.view()
    }

    fn after_link(self, link: &Link) {
        self.0.set_fight(link);
    }
}
