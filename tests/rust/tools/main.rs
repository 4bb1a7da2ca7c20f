mod applying;
mod costs;
mod crafting;
mod crafting_files;
mod crafting_questions;
mod keeping;
mod luck;
mod luck_in_battles;
mod planner;
mod planner_files;
mod questions;
mod roster;
mod sessions;
mod shares;
#[path = "../support/mod.rs"]
mod support;
mod sure_plans;
mod types;
mod verdicts;
mod warnings;
mod what_if;
mod whole_numbers;

#[track_caller]
fn assert_near(found: f64, wanted: f64, slack: f64) {
    assert!((found - wanted).abs() <= slack, "{found} is not within {slack} of {wanted}");
}
