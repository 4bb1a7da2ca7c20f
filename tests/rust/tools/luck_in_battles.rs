use oddsmith::duel::{self, Fighter};
use oddsmith::luck::{Model, Start};
use oddsmith::{Reply, battle};

use crate::assert_near;
use crate::support::on_workers;

/// A hits half the time and needs three hits. B never does any harm.
fn three_hits(model: Model, rounds: u32) -> duel::Request {
    let mut duel =
        duel::Request::new(Fighter::new(50.0, 0.0, 1.0, 1.0), Fighter::new(0.0, 50.0, 0.0, 75.0));
    (duel.rules.luck, duel.rules.round_limit, duel.runs) = (model, rounds, 20_000);
    duel
}

fn share_won(luck: &str, action: &str, hp: u32, rounds: u32, archers: u32) -> f64 {
    let mut request = battle::Request::new(format!(
        r#"rules = {{ round_limit = {rounds}, luck = {luck} }}
        sides = {{ a = {{ units = "archer" }}, b = {{ units = "post" }} }}
        actions.shoot = {{ {action} }}
        units.archer = {{ hp = 1, count = {archers}, actions = "shoot" }}
        units.post = {{ hp = {hp}, actions = [] }}"#
    ));
    request.runs = 4000;
    request.run().expect("a valid scenario").simulated.expect("battles").a.win
}

#[test]
fn a_duels_deck_of_six_always_has_its_three_hits_and_has_no_exact_odds() {
    let [dice, deck] = [Model::Dice, Model::Deck].map(|model| three_hits(model, 6).run().unwrap());
    assert_near(dice.exact.unwrap().a.win, 42.0 / 64.0, 1e-12);
    assert_eq!((deck.exact, deck.simulated.unwrap().a.win), (None, 1.0));
}

#[test]
fn two_rolls_keep_a_duels_exact_odds_at_the_true_chance() {
    let report = three_hits(Model::TwoRolls, 3).run().unwrap();
    assert_near(report.exact.unwrap().a.win, 0.505_f64.powi(3), 1e-12);
    assert_near(report.simulated.unwrap().a.win, 0.505_f64.powi(3), 0.01);
}

#[test]
fn a_fresh_counter_makes_the_first_try_unlike_the_rest() {
    for (start, first) in [(Start::Fresh, 0.302), (Start::Random, 0.5)] {
        let mut duel = three_hits(Model::Rising, 1);
        (duel.b.hp, duel.rules.start) = (1.0, start);
        assert_near(duel.run().unwrap().simulated.unwrap().a.win, first, 0.012);
    }
}

#[test]
fn a_duel_has_the_same_odds_as_a_scenario_and_on_any_number_of_workers() {
    for model in [Model::Deck, Model::Rising, Model::TwoRolls] {
        let mut duel = duel::Request::default();
        (duel.rules.luck, duel.runs) = (model, 40_000);
        let mut fight = battle::Request::new(battle::from_duel(&duel).unwrap());
        fight.runs = duel.runs;
        let (of_duel, of_fight) = (duel.run().unwrap(), fight.run().unwrap());
        assert_eq!(on_workers(duel, 3), Reply::Duel(of_duel.clone()));
        assert_eq!(on_workers(fight, 3), Reply::Battle(of_fight.clone()));
        assert_near(of_fight.simulated.unwrap().a.win, of_duel.simulated.unwrap().a.win, 0.012);
    }
}

#[test]
fn each_kind_of_roll_and_each_action_can_have_a_model() {
    let (hit, critical) = ("damage = 1, hit_chance = 0.5", "damage = 1, crit_chance = 0.5");
    assert_eq!(share_won("{ hit = 'deck' }", hit, 3, 6, 1), 1.0);
    assert_eq!(share_won("{ critical = 'deck' }", critical, 9, 6, 1), 1.0);
    assert_eq!(share_won("'dice'", &format!("{hit}, luck = 'deck'"), 3, 6, 1), 1.0);
    assert_near(share_won("{ critical = 'deck' }", hit, 3, 6, 1), 42.0 / 64.0, 0.03);
}

#[test]
fn each_unit_has_a_deck_of_its_own() {
    // From one deck of two, two archers would always land exactly one arrow.
    let luck = "{ model = 'deck', cards = 2 }";
    assert_near(share_won(luck, "damage = 1, hit_chance = 0.5", 1, 1, 2), 0.75, 0.03);
}
