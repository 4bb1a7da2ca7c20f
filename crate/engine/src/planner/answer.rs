//! A question's answer, in a sentence.

use super::game::{PARTS, Stage};
use super::goal::Goal;
use super::grammar::{Form, Query};
use super::words::{chance_cell, in_a_row, runs_of};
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
        Form::IsOpen if at < report.standing.open => format!("Yes: {} is open.", stage.title()),
        Form::IsOpen => "No.".into(),
        Form::Affordable => affordable(report),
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
        Form::StillNeed | Form::Runs if !is_short && !query.materials.is_empty() => {
            format!(
                "You need no more {} to upgrade to {upgrades}.",
                in_a_row(query.materials.iter().map(|&at| &game.materials[at]), "or")
            )
        }
        _ if !is_short => format!("You already have all that {upgrades} requires."),
        Form::Runs if query.materials.is_empty() => {
            runs(report, &goal.cover.needs, stage, &upgrades)
                .map_or_else(|why| why, |runs| format!("Upgrading to {upgrades} takes {runs}."))
        }
        Form::Runs => {
            let only: Vec<f64> = goal
                .cover
                .needs
                .iter()
                .enumerate()
                .map(|(at, need)| need * f64::from(is_wanted(at)))
                .collect();
            runs(report, &only, stage, &upgrades).map_or_else(
                |why| why,
                |runs| format!("Earning the {needs} that you need for {upgrades} takes {runs}."),
            )
        }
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
        stages => format!(
            "You can earn {} from {stages}.{}",
            game.materials[material],
            richest(report, material).unwrap_or_default()
        ),
    }
}

/// Among the open stages, where there is a choice.
fn richest(report: &Report, material: usize) -> Option<String> {
    let open = || {
        report.request.game.stages[..report.standing.open]
            .iter()
            .rev()
            .filter(|stage| stage.gives(material) > 0.0)
    };
    let best = |worth: &dyn Fn(&Stage) -> f64| {
        Some(open().max_by(|one, other| worth(one).total_cmp(&worth(other)))?.title())
    };
    open().nth(1)?;
    let (for_its_cost, in_a_run) =
        (best(&|stage| stage.gives(material) / stage.cost)?, best(&|stage| stage.gives(material))?);
    Some(format!(
        " Of those that are open, {for_its_cost} gives the most for its cost, and {in_a_run} the most in a run."
    ))
}

fn affordable(report: &Report) -> String {
    let is_met = |upgrade: &&(String, Vec<f64>)| {
        upgrade.1.iter().zip(&report.standing.owned).all(|(need, owned)| need <= owned)
    };
    match in_a_row(
        report.request.game.upgrades.iter().filter(is_met).map(|upgrade| &upgrade.0),
        "or",
    ) {
        names if names.is_empty() => "You do not have enough for any upgrade yet.".into(),
        names => format!("You can upgrade to {names}."),
    }
}

/// Or else a sentence on why none will do.
fn runs(report: &Report, needs: &[f64], stage: &Stage, upgrades: &str) -> Result<String, String> {
    let game = &report.request.game;
    let runs = stage.runs_for(needs).ok_or_else(|| {
        let lacking =
            (0..game.materials.len()).filter(|&at| needs[at] > 0.0 && stage.gives(at) == 0.0);
        format!(
            "No number of runs is enough for {upgrades}: {} gives no {}.",
            stage.title(),
            in_a_row(lacking.map(|at| &game.materials[at]), "or")
        )
    })?;
    let luck = if stage.is_certain() { "" } else { " with average luck" };
    Ok(format!("{} ({}){luck}", runs_of(stage, runs as u64), game.price(runs * stage.cost / PARTS)))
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
    text += &report.sure_mix.as_ref().map_or(".".into(), |sure| {
    let (enough, price) = (chance_cell(mix.chance).with_margin(), report.request.game.price(sure.minutes));
    format!(" with average luck, and is enough in {enough} of tries. To be 90% sure, it is {} ({price}).", report.mix_in_words(sure))
});
    report.best_single_stage.filter(|_| mix.runs.len() > 1).inspect(|single| {
        text += &format!(" With one stage alone, it is {}.", report.alone_in_words(single))
    });
    text
}
