//! The Duel tab on its way from the `duel` module to `full`, with its undo and its run.

use leptos::prelude::*;
use oddsmith_base::number::Convention;
use oddsmith_engine::duel::{Counted, DuelJob};
use oddsmith_engine::job::Job;
use oddsmith_engine::wire;
use oddsmith_forms::duel::Form;
use oddsmith_forms::keeping::Keeper;
use oddsmith_forms::link::Link;
use oddsmith_forms::run_size::RunSize;
use serde::{Deserialize, Serialize};

use super::DuelTab;
use super::odds::{DuelFight, Odds};
use crate::browser::address;
use crate::keeping::DELETED;
use crate::running::{Stage, Status};
use crate::tab;

#[derive(Serialize, Deserialize)]
struct Handover {
    keeper: Keeper,
    deleted: Vec<(String, String)>,
    asked: Option<Link>,
    run: Option<Run>,
}

#[derive(Serialize, Deserialize)]
struct Run {
    /// The last duel that had no mistake, as a save.
    duel: String,
    size: RunSize,
    whole: Option<RunSize>,
    counted: Counted,
    is_running: bool,
    seconds: f64,
}

pub fn hand_over() -> Vec<u8> {
    if address::embedded().is_some() {
        return Vec::new();
    }
    let (DuelTab { odds, fight_tab, .. }, keeping) = tab::state();
    untrack(|| {
        let (keeper, deleted) = (keeping.keeper.get(), DELETED.take());
        wire::write(&Handover { keeper, deleted, asked: fight_tab.asked.get(), run: run_of(odds) })
    })
}

fn run_of(Odds { simulation, request, .. }: Odds) -> Option<Run> {
    let status = simulation.runner.status.get();
    Some(Run {
        duel: Form::of(&request.get_value()?, Convention::Point).to_save(),
        size: simulation.run.get()?,
        whole: simulation.whole.get(),
        counted: simulation.with_job(|job| job.counted().clone())?,
        is_running: status.as_ref().is_none_or(|status| status.stage == Stage::Running),
        seconds: status.map_or(0.0, |status| status.seconds),
    })
}

/// Without a handover that can be read, the tab starts from its save when it is shown.
pub fn take_over(bytes: &[u8]) {
    let Some(Handover { keeper, deleted, asked, run }) = wire::read(bytes) else { return };
    let (DuelTab { odds, fight_tab, .. }, keeping) = tab::state();
    keeping.take_over(keeper);
    DELETED.set(deleted);
    fight_tab.asked.set(asked);
    run.and_then(|run| go_on_with(run, odds));
}

fn go_on_with(
    Run { duel, size, whole, counted, is_running, seconds }: Run,
    odds: Odds,
) -> Option<()> {
    let request = Form::from_save(&duel).ok()?.read_fight().ok()?;
    let fight = DuelFight::of(&request);
    let job = DuelJob::simulation(fight.request(size)).ok()?.after(counted);
    let progress = job.progress();
    let stage = match is_running {
        _ if progress.done => Stage::Done,
        true => Stage::Running,
        false => Stage::Stopped,
    };
    odds.set_request(request);
    odds.simulation.take_over(fight, size, whole, job);
    odds.simulation.runner.carry_on_from(Status { stage, progress, seconds });
    Some(())
}
