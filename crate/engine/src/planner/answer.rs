//! A question's answer, in a sentence.

use super::game::{PARTS, Stage};
use super::goal::Goal;
use super::grammar::{Form, Query};
use super::words::{in_a_row, runs_of};
use super::{Report, SingleStage};
use crate::number::{grouped, percent};

const MOST_WAYS: usize = 6;

/// `report` and `goal` are of the question's own upgrades.
pub(super) fn answer(query: &Query, report: &Report, goal: &Goal) -> String {
    let (game, upgrades) = (&report.request.game, in_a_row(&report.upgrades, "and"));
    // A material that was asked about is told even if there is none of it.
    let amounts = |amounts: &[f64]| {
        let told = (0..amounts.len()).filter(|at| {
            if query.materials.is_empty() {
                amounts[*at] > 0.0
            } else {
                query.materials.contains(at)
            }
        });
        in_a_row(told.map(|at| format!("{} {}", grouped(amounts[at]), game.materials[at])), "and")
    };
    let is_wanted =
        |material: usize| query.materials.is_empty() || query.materials.contains(&material);
    let is_short = goal
        .cover
        .needs
        .iter()
        .enumerate()
        .any(|(material, &need)| need > 0.0 && is_wanted(material));
    let (needs, at) = (amounts(&goal.cover.needs), query.stage.unwrap_or(0));
    let stage = &game.stages[at];

    let mut text = match query.form {
        Form::Requires => {
            format!("Upgrading to {upgrades} requires {}.", or_nothing(amounts(&goal.required)))
        }
        Form::Owned => format!("You have {}.", amounts(&report.standing.owned)),
        Form::Drops => format!(
            "A run of {} gives {}.",
            stage.title(),
            or_nothing(drops(report, stage, &query.materials))
        ),
        Form::Takes => {
            format!("A run of {} takes {}.", stage.title(), game.price(stage.cost / PARTS))
        }
        Form::Sources => query
            .materials
            .iter()
            .map(|&material| sources(report, material))
            .collect::<Vec<_>>()
            .join(" "),
        Form::CanUpgrade if is_short => {
            format!("No: you still need {needs} to upgrade to {upgrades}.")
        }
        Form::CanUpgrade => format!("Yes: you have all that {upgrades} requires."),
        Form::StillNeed if is_short => format!("You still need {needs} to upgrade to {upgrades}."),
        Form::StillNeed if !query.materials.is_empty() => {
            format!(
                "You need no more {} to upgrade to {upgrades}.",
                in_a_row(query.materials.iter().map(|&at| &game.materials[at]), "or")
            )
        }
        _ if !is_short => format!("You already have all that {upgrades} requires."),
        Form::Runs => runs(report, goal, stage, &upgrades),
        _ if !report.blocked.is_empty() => {
            format!("You cannot upgrade to {upgrades} yet. {}", report.obstacles().join(" "))
        }
        Form::Ways if report.best_single_stage.is_some() => {
            format!("Upgrading to {upgrades} takes {}.", ways(report))
        }
        _ => best_way(report, &upgrades),
    };
    if query.stage.is_some() && at >= report.standing.open {
        text += &format!(" That stage is locked: clear {} first.", game.stages[at - 1].title());
    }
    text
}

fn or_nothing(things: String) -> String {
    if things.is_empty() { "nothing".into() } else { things }
}

fn drops(report: &Report, stage: &Stage, asked: &[usize]) -> String {
    let told = |(material, name): (usize, &String)| match stage
        .drops
        .iter()
        .find(|drop| drop.material == material)
    {
        _ if !asked.is_empty() && !asked.contains(&material) => None,
        Some(drop) if drop.chance < 1.0 => {
            Some(format!("{} {name} {} of the time", grouped(drop.amount), percent(drop.chance)))
        }
        Some(drop) => Some(format!("{} {name}", grouped(drop.amount))),
        None => (!asked.is_empty()).then(|| format!("no {name}")),
    };
    let text = in_a_row(report.request.game.materials.iter().enumerate().filter_map(told), "and");
    if stage.win < 1.0 && !text.is_empty() {
        format!("{text}, if you win it, which you do {} of the time", percent(stage.win))
    } else {
        text
    }
}

fn sources(report: &Report, material: usize) -> String {
    let game = &report.request.game;
    let giving = game.stages.iter().enumerate().filter(|(_, stage)| stage.gives(material) > 0.0);
    match in_a_row(
        giving.map(|(at, stage)| {
            stage.title() + if at < report.standing.open { "" } else { " (locked)" }
        }),
        "and",
    ) {
        stages if stages.is_empty() => format!("No stage gives {}.", game.materials[material]),
        stages => format!("You can earn {} from {stages}.", game.materials[material]),
    }
}

fn runs(report: &Report, goal: &Goal, stage: &Stage, upgrades: &str) -> String {
    let game = &report.request.game;
    let Some(runs) = goal.runs_alone(stage) else {
        let lacking = (0..game.materials.len())
            .filter(|&at| goal.cover.needs[at] > 0.0 && stage.gives(at) == 0.0);
        return format!(
            "No number of runs is enough for {upgrades}: {} gives no {}.",
            stage.title(),
            in_a_row(lacking.map(|at| &game.materials[at]), "or")
        );
    };
    let luck = if stage.is_certain() { "" } else { " with average luck" };
    format!(
        "Upgrading to {upgrades} takes {} ({}){luck}.",
        runs_of(stage, runs as u64),
        game.price(runs * stage.cost / PARTS)
    )
}

/// The quickest few, in the order of the stages.
fn ways(report: &Report) -> String {
    let mut ways: Vec<&SingleStage> =
        report.single_stage.iter().filter(|single| single.runs.is_some()).collect();
    ways.sort_by(|one, other| {
        one.minutes.unwrap_or_default().total_cmp(&other.minutes.unwrap_or_default())
    });
    ways.truncate(MOST_WAYS);
    ways.sort_by_key(|single| single.stage);
    let is_certain = ways.iter().all(|single| report.stage(single.stage).is_certain());
    in_a_row(ways.into_iter().map(|single| report.alone_in_words(single)), "or")
        + if is_certain { "" } else { ", with average luck" }
}

fn best_way(report: &Report, upgrades: &str) -> String {
    let Some(mix) = &report.best_mix else { return "The plan is still being worked out.".into() };
    let best = if mix.bound < mix.minutes { "best way that was found" } else { "best way" };
    let mut text = format!(
        "The {best} to {upgrades} is {} ({})",
        report.mix_in_words(mix),
        report.request.game.price(mix.minutes)
    );
    text += if report.sure_mix.is_some() { " with average luck." } else { "." };
    report.best_single_stage.filter(|_| mix.runs.len() > 1).inspect(|single| {
        text += &format!(" With one stage alone, it is {}.", report.alone_in_words(single))
    });
    text
}
