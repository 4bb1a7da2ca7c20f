//! Chances and shares that are typed without a % sign, in the tools' fields.

use oddsmith_base::number::Convention::{Comma, Point};
use oddsmith_forms::draft::Draft;
use oddsmith_forms::party::Work;
use oddsmith_forms::tool::{Edit, Kind, Response};

use crate::sessions::{User, link};

/// Letter by letter, each added to what the field shows. Gives the field's message.
fn types(user: &mut User, label: &str, text: &str) -> String {
    user.uses(label, "");
    for letter in text.chars() {
        let shown = user.part(label).text;
        user.uses(label, &format!("{shown}{letter}"));
    }
    assert_eq!(user.part(label).text, text);
    user.part(label).message
}

fn address(user: &mut User) -> String {
    user.0.draft().save()
}

fn choose(user: &mut User, key: &str, value: &str) {
    user.0.edit(&Edit::Choose(key.into(), value.into()), "");
}

#[test]
fn luck_takes_a_bare_percentage_and_its_link_has_the_sign() {
    let mut user = User::of(Kind::Luck, Comma);
    assert_eq!(types(&mut user, "Chance to hit", "1"), "Read as 100%");
    assert_eq!(types(&mut user, "Chance to hit", "82,5"), "Read as 82,5%");
    assert_eq!(types(&mut user, "Tries", "10"), "");
    choose(&mut user, "walk", "yes");
    assert_eq!(types(&mut user, "Fights a step", "5"), "Read as 5%");

    let typed = oddsmith_forms::tool::luck::fields(Some(&link(&address(&mut user)))).unwrap();
    let request = oddsmith_forms::tool::luck::request_of(&typed, Point, 0).unwrap();
    assert_eq!((request.hit, request.tries, request.walk.unwrap().rate), (0.825, 10, 0.05));
}

#[test]
fn what_if_takes_one_wherever_the_number_is_a_share() {
    let mut user = User::of(Kind::WhatIf, Point);
    user.asks_about(link("#a=80/20/50/120"));
    assert_eq!(types(&mut user, "Target", "60"), "Read as 60%");
    assert_eq!(types(&mut user, "To", "200"), "");
    // No margin is as wide as a half.
    assert_eq!(types(&mut user, "Margin, if simulated", "0.5"), "Read as 0.5%");
    assert_eq!(types(&mut user, "Margin, if simulated", "0.02"), "Read as 2%");
    choose(&mut user, "x", "rules.miss");
    assert_eq!(types(&mut user, "To", "40"), "Read as 40%");
    assert!(address(&mut user).contains("if.target=60%25&"));
    assert!(address(&mut user).contains("if.x.to=40%25&"));
    choose(&mut user, "figure", "rounds");
    assert_eq!(types(&mut user, "Target", "6"), "");
    assert!(address(&mut user).contains("if.target=6&"));
}

#[test]
fn a_scenarios_chance_is_a_share_however_it_is_written_and_an_old_link_keeps_its_range() {
    let fight = "[sides]\na.units = ['x']\nb.units = ['y']\n[units]\nx.hp = 9\ny.hp = 9\n\
        [actions.bite]\ndamage = 3\nhit_chance = 0.9\nlifesteal = '50%'";
    let mut user = User::of(Kind::WhatIf, Point);
    user.opens(link("#party?if.x=actions.bite.lifesteal&if.x.to=2"));
    user.asks_about(Work::of(fight).to_link(Point));
    assert_eq!(user.part("To").message, "Read as 200%");
    choose(&mut user, "x", "actions.bite.hit_chance");
    assert_eq!(types(&mut user, "From", "25"), "Read as 25%");
}

#[test]
fn the_planner_takes_one_as_a_win_chance_and_as_the_chance_of_a_drop() {
    let mut user = User::of(Kind::Planner, Point);
    user.uses("Your own game", "");
    assert_eq!(types(&mut user, "Stage 1, win chance", "80"), "Read as 80%");
    assert_eq!(types(&mut user, "Stage 1, shield", "2 at 35"), "Read as 35%");
    assert_eq!(types(&mut user, "Stage 2, shield", "3 (25)"), "Read as 25%");
    assert_eq!(types(&mut user, "Stage 3, shield", "50"), "");
    let game = user.0.file().unwrap().content;
    for written in ["win = \"80%\"", "\"2 at 35%\"", "\"3 at 25%\"", "shield = 50"] {
        assert!(game.contains(written), "{written} in {game}");
    }
    let strict = user.0.edit(&Edit::LoadGame, &game.replace("\"80%\"", "80"));
    assert!(matches!(strict, Response::Refused(why) if why.contains("Did you mean 80%?")));
}
