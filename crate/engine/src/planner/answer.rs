//! A question's answer, in a sentence.

use oddsmith_base::number::{counted, grouped, percent};

use super::craft_answer::{Stock, doubt};
use super::craft_words::crafts_in_words;
use super::game::{PARTS, Stage};
use super::goal::Goal;
use super::grammar::Query;
use super::intent::Intent;
use super::recipes::{dropped, has, reach};
use super::words::{MOST_STEPS, chance_cell, join_list, runs_of};
use super::workshop::{NoPlan, Workshop, beyond};
use super::{Craft, Mix, Report, SingleStage};
use crate::summary::InWords;

const MOST_WAYS: usize = 6;
const UNFINISHED: &str = "The plan is still being worked out.";

/// `report` and `goal` must be for the upgrades that the question is about.
pub(super) fn answer(query: &Query, report: &Report, goal: &Goal) -> String {
    let (game, upgrades) = (&report.request.game, join_list(&report.upgrades, "and"));
    let amounts = |amounts: &[f64]| listed(report, amounts, &query.materials);
    let (stock, required) = (stock(report), &goal.workshop.required);
    let asked = match &query.materials[..] {
        [] => &*goal.workshop,
        materials => &goal.workshop.short_of(materials),
    };
    let is_short = asked.cover.needs.iter().any(|&need| need > 0.0);
    // Only some answers need these, which take a search.
    let crafts = || stock.crafts_for(&asked.required);
    let (needs, at) = (amounts(&goal.workshop.cover.needs), query.stage.unwrap_or(0));
    let material = query.materials.first().copied().unwrap_or(0);
    let stage = &game.stages[at];

    let mut text = match query.intent {
        Intent::Requires => {
            format!("Upgrading to {upgrades} requires {}.", or_nothing(amounts(required)))
        }
        Intent::Owned => format!("You have {}.", or_nothing(amounts(&report.standing.owned))),
        Intent::Drops => format!(
            "A run of {} gives {}.",
            stage.title(),
            or_nothing(drops(report, stage, &query.materials))
        ),
        Intent::Takes => {
            format!("A run of {} takes {}.", stage.title(), game.price(stage.cost / PARTS))
        }
        Intent::IsOpen => {
            match (verdict(query, at < report.standing.open), at < report.standing.open) {
                (Some(verdict), true) => format!("{verdict}: {} is open.", stage.title()),
                (Some(verdict), false) => format!("{verdict}."),
                (None, true) => "That stage is open.".into(),
                (None, false) => String::new(),
            }
        }
        Intent::OpenStages => open_stages(report, query.is_reversed()),
        Intent::Affordable if query.is_reversed() => unaffordable(report),
        Intent::Affordable => affordable(report),
        Intent::Sources => query
            .materials
            .iter()
            .map(|&material| sources(query, report, material))
            .collect::<Vec<_>>()
            .join(" "),
        Intent::HowToCraft => stock.how_to_craft(material).unwrap_or_else(|why| why),
        Intent::CanCraft => stock.can_craft(material),
        Intent::HowManyCrafts => stock.how_many_crafts(material),
        Intent::Craftable => format!("{} {}", stock.craftable(), affordable(report)),
        Intent::UsedFor => stock.used_for(material),
        Intent::CanUpgrade => {
            let crafts = crafts();
            let you =
                verdict(query, crafts.is_ok()).map_or("You".into(), |it| format!("{it}: you"));
            match crafts {
                Err(why) => {
                    format!("{you} still need {needs} to upgrade to {upgrades}.{}", doubt(why))
                }
                Ok(crafts) if is_short => {
                    format!(
                        "{you} have all that {upgrades} requires once you {}.",
                        stock.in_words(&crafts)
                    )
                }
                Ok(_) => format!("{you} have all that {upgrades} requires."),
            }
        }
        Intent::HowOften => match crafts() {
            Ok(_) => {
                format!("You have enough to upgrade to {upgrades} {}.", how_often(stock, required))
            }
            Err(why) => {
                format!("Not once: you still need {needs} to upgrade to {upgrades}.{}", doubt(why))
            }
        },
        Intent::LeftOver => {
            let left = |owned: &[f64]| or_nothing(amounts(&beyond(owned, required)));
            match stock.crafts_for(required) {
                Ok(crafts) if crafts.is_empty() => {
                    format!(
                        "After upgrading to {upgrades}, you will have {} left.",
                        left(stock.owned)
                    )
                }
                Ok(crafts) => format!(
                    "After you {} and upgrade to {upgrades}, you will have {} left.",
                    stock.in_words(&crafts),
                    left(&stock.after(&crafts))
                ),
                Err(why) => format!(
                    "You cannot upgrade to {upgrades} yet: you still need {}. Of what you have now, it would leave {}.{}",
                    listed(report, &goal.workshop.cover.needs, &[]),
                    left(stock.owned),
                    doubt(why)
                ),
            }
        }
        Intent::StillNeed if is_short => {
            let crafts = crafts().map(|it| format!(" You own enough to {}.", stock.in_words(&it)));
            format!(
                "You still need {needs} to upgrade to {upgrades}.{}",
                crafts.unwrap_or_default()
            )
        }
        Intent::StillNeed | Intent::Runs if !is_short && !query.materials.is_empty() => {
            format!(
                "You need no more {} to upgrade to {upgrades}.",
                join_list(query.materials.iter().map(|&at| &game.materials[at]), "or")
            )
        }
        _ if !is_short => format!("You already have all that {upgrades} requires."),
        Intent::Runs => match runs(report, asked, stage, &upgrades) {
            Err(why) => why,
            Ok(runs) if query.materials.is_empty() => {
                format!("Upgrading to {upgrades} takes {runs}.")
            }
            Ok(runs) => format!("Earning the {needs} that you need for {upgrades} takes {runs}."),
        },
        _ if !report.blocked.is_empty() => {
            format!(
                "You cannot upgrade to {upgrades} yet. {}",
                report.words().obstacles().join(" ")
            )
        }
        _ if let Some(mix) = report.best_mix.as_ref().filter(|mix| mix.runs.is_empty()) => {
            format!(
                "You need no runs for {upgrades}: {}.",
                crafts_in_words(&mix.crafts, MOST_STEPS)
            )
        }
        _ if report.single_stage.len() < report.standing.open => UNFINISHED.into(),
        Intent::WhatToCraft
            if report.best_mix.iter().chain(&report.sure_mix).all(|it| it.crafts.is_empty()) =>
        {
            format!("Nothing. {}", best_way(report, &upgrades))
        }
        Intent::Ways if report.best_single_stage.is_some() => {
            format!("Upgrading to {upgrades} takes {}.", ways(report))
        }
        Intent::BestStage => match &report.best_single_stage {
            Some(single) => format!(
                "With one stage alone, the best way to {upgrades} is {}{}.{}",
                report.words().alone_in_words(single),
                luck(report.words().stage(single.stage)),
                then(&report.single_stage_crafts)
            ),
            None => format!("No single stage gives all that you need for {upgrades}."),
        },
        _ => best_way(report, &upgrades),
    };
    text.extend(match query.intent {
        Intent::Requires => stock.as_ingredients(&query.materials, required),
        Intent::StillNeed | Intent::Runs => {
            stock.as_ingredients(&query.materials, &goal.workshop.cover.needs)
        }
        _ => None,
    });
    if query.stage.is_some() && at >= report.standing.open {
        text += &format!(" That stage is locked: clear {} first.", game.stages[at - 1].title());
    }
    text.trim_start().into()
}

/// "Yes" or "No" to "Is it open?" or its opposite. `None` if the question has a "not", which makes both ambiguous, or
/// if a "Yes" would answer a "why".
fn verdict(query: &Query, is_open: bool) -> Option<&'static str> {
    match is_open != query.is_reversed() {
        _ if query.says_not => None,
        true => (!query.asks_why).then_some("Yes"),
        false => Some("No"),
    }
}

/// Lists the amounts of the `asked` materials, even those that are 0. If `asked` is empty, lists all that are not 0.
fn listed(report: &Report, amounts: &[f64], asked: &[usize]) -> String {
    let is_told =
        |at: &usize| if asked.is_empty() { amounts[*at] > 0.0 } else { asked.contains(at) };
    let told =
        |at: usize| format!("{} {}", grouped(amounts[at]), report.request.game.materials[at]);
    join_list((0..amounts.len()).filter(is_told).map(told), "and")
}

fn stock(report: &Report) -> Stock<'_> {
    Stock { game: &report.request.game, owned: &report.standing.owned }
}

/// A sentence to follow a plan's runs, if it has crafts.
fn then(crafts: &[Craft]) -> String {
    match crafts {
        [] => String::new(),
        _ => format!(" Then {}.", crafts_in_words(crafts, MOST_STEPS)),
    }
}

/// How many times what is owned covers `required`, in words.
fn how_often(stock: Stock, required: &[f64]) -> String {
    let each = stock.owned.iter().zip(required).filter(|both| *both.1 > 0.0);
    let as_owned = each.map(|(owned, need)| (owned / need).floor()).fold(f64::INFINITY, f64::min);
    let most = stock.most(|times| required.iter().map(|need| need * times).collect());
    match most.times > as_owned {
        true => format!("{}{}, with crafting", most.hedge(), counted(most.times, "time")),
        false => counted(as_owned, "time"),
    }
}

fn luck(stage: &Stage) -> &'static str {
    if stage.is_certain() { "" } else { " with average luck" }
}

fn open_stages(report: &Report, asks_for_locked: bool) -> String {
    let (open, locked) = report.request.game.stages.split_at(report.standing.open);
    let (stages, state) = if asks_for_locked { (locked, "locked") } else { (open, "open") };
    match stages {
        _ if locked.is_empty() => "Every stage is open.".into(),
        [first, _, .., last] => {
            format!("The {state} stages go from {} to {}.", first.title(), last.title())
        }
        _ => format!(
            "Only {} {} {state}.",
            join_list(stages.iter().map(Stage::title), "and"),
            if stages.len() == 1 { "is" } else { "are" }
        ),
    }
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
        Some(drop) if drop.base > 0.0 => {
            Some(format!("{} {name} on average", grouped(drop.mean())))
        }
        Some(drop) if drop.chance < 1.0 => {
            Some(format!("{} {name} {} of the time", grouped(drop.amount), percent(drop.chance)))
        }
        Some(drop) => Some(format!("{} {name}", grouped(drop.amount))),
        None => (!asked.is_empty()).then(|| format!("no {name}")),
    };
    let text = join_list(report.request.game.materials.iter().enumerate().filter_map(told), "and");
    if stage.win < 1.0 && !text.is_empty() {
        format!("{text}, if you win it, which you do {} of the time", percent(stage.win))
    } else {
        text
    }
}

fn sources(query: &Query, report: &Report, material: usize) -> String {
    let (game, open) = (&report.request.game, report.standing.open);
    let is_asked_for = |&(at, stage): &(usize, &Stage)| {
        (stage.gives(material) > 0.0) != query.says_not
            && query.says_open.is_none_or(|says_open| says_open == (at < open))
    };
    let titles = (game.stages.iter().enumerate().filter(is_asked_for))
        .map(|(at, stage)| stage.title() + if at < open { "" } else { " (locked)" });
    let (stages, name) =
        (join_list(titles, if query.says_not { "or" } else { "and" }), &game.materials[material]);
    let recipes = stock(report).how_to_craft(material).ok().filter(|_| !query.says_not);
    let text = match (stages.is_empty(), query.says_not, query.says_open) {
        (true, true, _) => format!("Every stage gives {name}."),
        (false, true, _) => format!("You cannot earn {name} from {stages}."),
        (true, _, None) => format!("No stage gives {name}."),
        (true, _, Some(true)) => format!("No open stage gives {name}."),
        (true, _, Some(false)) => format!("No locked stage gives {name}."),
        (false, _, Some(false)) => format!("You will be able to earn {name} from {stages}."),
        (false, ..) => format!(
            "You can earn {name} from {stages}.{}",
            richest(report, material).unwrap_or_default()
        ),
    };
    recipes.into_iter().fold(text, |text, recipes| format!("{text} {recipes}"))
}

/// A sentence on which open stages give the most of a material. `None` if fewer than two give it.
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
    let told = |(name, needs): &(String, Vec<f64>)| {
        let crafts = stock(report).crafts_for(needs).ok()?;
        Some(format!("{name}{}", if crafts.is_empty() { "" } else { " (with crafting)" }))
    };
    match join_list(report.request.game.upgrades.iter().filter_map(told), "or") {
        names if names.is_empty() => "You do not have enough for any upgrade yet.".into(),
        names => format!("You can upgrade to {names}."),
    }
}

fn unaffordable(report: &Report) -> String {
    let told = |(name, needs): &(String, Vec<f64>)| {
        let missing = listed(report, &beyond(needs, &report.standing.owned), &[]);
        Some(match stock(report).crafts_for(needs).err()? {
            NoPlan::Impossible => format!("{name} ({missing} missing)"),
            NoPlan::NoneFound => {
                format!("{name} ({missing} missing, and no crafts found for that)")
            }
        })
    };
    match join_list(report.request.game.upgrades.iter().filter_map(told), "or") {
        names if names.is_empty() => "You have enough for any one upgrade.".into(),
        names => format!("You cannot upgrade to {names}."),
    }
}

/// The runs of `stage` that are enough, in words. The error is a sentence on why no number of runs is.
fn runs(
    report: &Report,
    workshop: &Workshop,
    stage: &Stage,
    upgrades: &str,
) -> Result<String, String> {
    let game = &report.request.game;
    let plan = workshop.alone(stage).ok_or_else(|| {
        let given = reach(&game.recipes, dropped(std::slice::from_ref(stage))).0;
        let lacking = (0..game.materials.len())
            .filter(|&at| workshop.cover.needs[at] > 0.0 && !has(given, at));
        let has_a_recipe = lacking.clone().any(|at| game.recipes.iter().any(|it| it.makes == at));
        format!(
            "No number of runs is enough for {upgrades}: {} gives no {}{}.",
            stage.title(),
            join_list(lacking.map(|at| &game.materials[at]), "or"),
            if has_a_recipe { ", and crafting does not make up for that" } else { "" }
        )
    })?;
    let (runs, crafts) = (plan.runs[0], stock(report).in_words(&plan.crafts));
    let price = game.price(runs * stage.cost / PARTS);
    let farming = format!("{} ({price}){}", runs_of(stage, runs as u64), luck(stage));
    Ok(match plan.crafts.is_empty() {
        true => farming,
        false if runs == 0.0 => format!("no runs, if you {crafts}"),
        false => format!("{farming}, if you then {crafts}"),
    })
}

/// The quickest few single-stage plans in words, in the order of the stages.
fn ways(report: &Report) -> String {
    let mut ways: Vec<&SingleStage> =
        report.single_stage.iter().filter(|single| single.runs.is_some()).collect();
    ways.sort_by(|one, other| {
        one.minutes.unwrap_or_default().total_cmp(&other.minutes.unwrap_or_default())
    });
    ways.truncate(MOST_WAYS);
    ways.sort_by_key(|single| single.stage);
    let is_certain = ways.iter().all(|single| report.words().stage(single.stage).is_certain());
    join_list(ways.into_iter().map(|single| report.words().alone_in_words(single)), "or")
        + if is_certain { "" } else { ", with average luck" }
}

fn best_way(report: &Report, upgrades: &str) -> String {
    let Some(mix) = &report.best_mix else { return UNFINISHED.into() };
    let best = if mix.bound < mix.minutes { "best way that was found" } else { "best way" };
    let mut text = format!(
        "The {best} to {upgrades} is {} ({})",
        report.words().mix_in_words(mix),
        report.request.game.price(mix.minutes)
    );
    text += &match (report.is_a_gamble, mix.chance) {
        (false, _) => ".".into(),
        (true, None) => " with average luck.".into(),
        (true, chance) => format!(
            " with average luck, and is enough in {} of tries.",
            chance_cell(chance).with_margin()
        ),
    };
    text += &then(&mix.crafts);
    if let Some(sure @ Mix { crafts, .. }) = &report.sure_mix {
        let price = report.request.game.price(sure.minutes);
        text += &format!(" To be 90% sure, it is {} ({price}).", report.words().mix_in_words(sure));
        text += &match *crafts == mix.crafts {
            true if !crafts.is_empty() => " The crafts are the same.".into(),
            false if crafts.is_empty() => " Then craft nothing.".into(),
            _ => then(crafts),
        };
    }
    if let Some(single) = report.best_single_stage.filter(|_| mix.runs.len() > 1) {
        let (alone, luck) =
            (report.words().alone_in_words(&single), luck(report.words().stage(single.stage)));
        text += &format!(" With one stage alone, it is {alone}{luck}.");
    }
    text
}
