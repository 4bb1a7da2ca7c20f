//! What each of the two modules holds. The linker leaves out all that a module's functions here do not name.

use oddsmith_engine::battle::play::ForecastTask;
use oddsmith_engine::request::SubjectTask;
use oddsmith_engine::wire::run_task;
use oddsmith_engine::{battle, duel, rpg_maker};
use oddsmith_forms::link::{DUEL, LUCK, PARTY, PLANNER, TYPES};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::app::{self, Module};
use crate::duel::DuelTab;
use crate::party::PartyTab;
use crate::tab::show;
use crate::tool_tabs::{LuckTab, PlannerTab, QuestionEmbed};
use crate::types::TypesTab;

pub fn mount_duel() {
    app::mount(
        Module { tabs: vec![(DUEL, show::<DuelTab>)], panel: None, question_embed: None },
        || {},
    );
}

/// Takes the `duel` module off the page, and gives what `full` needs to go on from there.
pub fn unmount_duel() -> Vec<u8> {
    let handover = crate::duel::hand_over();
    app::unmount();
    handover
}

/// `handover` is empty if `duel` was not on the page.
pub fn mount_full(handover: Vec<u8>) {
    let module = Module {
        tabs: vec![
            (DUEL, show::<DuelTab>),
            (PARTY, show::<PartyTab>),
            (TYPES, show::<TypesTab>),
            (LUCK, show::<LuckTab>),
            (PLANNER, show::<PlannerTab>),
        ],
        panel: Some(crate::tool::panel),
        question_embed: Some(show::<QuestionEmbed>),
    };
    app::mount(module, move || crate::duel::take_over(&handover));
}

/// The outcome, or `None` if the bytes hold none of this module's tasks.
pub fn run_duel_task(task: &[u8]) -> Option<Vec<u8>> {
    run_task::<duel::DuelTask>(task).or_else(|| run_task::<duel::ReplayTask>(task))
}

pub fn run_any_task(task: &[u8]) -> Option<Vec<u8>> {
    run_duel_task(task)
        .or_else(|| run_task::<battle::journey::ReplayTask>(task))
        .or_else(|| run_task::<battle::ReplayTask>(task))
        .or_else(|| run_task::<battle::difficulty::DifficultyTask>(task))
        .or_else(|| run_task::<battle::best_play::BestPlayTask>(task))
        .or_else(|| run_task::<battle::best_play::BestReplayTask>(task))
        .or_else(|| run_task::<battle::play::HintTask>(task))
        .or_else(|| run_task::<battle::best::BestTask>(task))
        .or_else(|| run_task::<rpg_maker::ComparisonTask>(task))
        .or_else(|| run_task::<ForecastTask>(task))
        .or_else(|| run_task::<SubjectTask>(task))
}

/// Both modules export it. `duel` hands over only to a `full` of its own version, since a cache may hold another.
#[wasm_bindgen]
pub fn version() -> String {
    oddsmith_engine::VERSION.to_owned()
}
