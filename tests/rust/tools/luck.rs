use oddsmith::Reply;
use oddsmith::luck::{Event, Models, Request, Walk};
use oddsmith_engine::summary::InWords;
use oddsmith_forms::link::ToLink;
use serde_json::Value;

use crate::assert_near;
use crate::support::on_workers;

fn known(kind: &str) -> Vec<impl Fn(&str) -> f64 + use<>> {
    let all: Value = serde_json::from_str(include_str!("known/luck.json")).expect("JSON");
    let cases = all[kind].as_array().expect("cases").clone();
    assert!(!cases.is_empty());
    cases.into_iter().map(|case| move |key: &str| case[key].as_f64().expect("a number")).collect()
}

fn asked(hit: f64, tries: f64, change: impl FnOnce(&mut Request)) -> Request {
    let mut request = Request::new(hit, tries as u32);
    request.runs = 200;
    change(&mut request);
    request
}

fn models(request: Request) -> Models {
    request.run().expect("a valid request").models.expect("figures")
}

#[test]
fn dice_rising_chances_and_two_rolls_give_the_known_answers() {
    for case in known("dice") {
        let dice = models(asked(5.0 / 6.0, case("tries"), |_| ())).dice;
        assert_near(dice.miss_streak[case("run") as usize - 1], case("chance"), 1e-11);
    }
    for case in known("rising") {
        for (key, from_zero) in [("step", false), ("step_from_zero", true)] {
            for (hit, event) in [(case("rate"), Event::Hit), (1.0 - case("rate"), Event::Miss)] {
                let rising =
                    models(asked(hit, 1.0, |it| (it.from_zero, it.event) = (from_zero, event)))
                        .rising;
                assert_near(rising.step.unwrap(), case(key), 1e-10);
            }
        }
    }
    for case in known("two_rolls") {
        assert_near(
            models(asked(case("shown") / 100.0, 1.0, |_| ())).two_rolls.rate,
            case("true"),
            1e-12,
        );
    }
}

#[test]
fn a_deck_keeps_the_known_guarantees() {
    for case in known("deck") {
        let hit = 1.0 - case("misses") / case("cards");
        let deck =
            models(asked(hit, 24.0, |it| (it.cards, it.runs) = (Some(case("cards") as u32), 5000)))
                .deck;
        assert!(
            deck.samples.iter().all(|run| run.matches('0').count() as f64 == case("misses_in_24"))
        );
        assert_eq!(
            (f64::from(deck.worst_streak), deck.miss_streak[1]),
            (case("longest_miss_run"), 0.0)
        );
        let gaps = deck.hits_between_misses.iter();
        let ends = [gaps.clone().position(|&it| it > 0.0), gaps.clone().rposition(|&it| it > 0.0)];
        assert_eq!(
            ends,
            ["fewest_hits_between_misses", "most_hits_between_misses"]
                .map(|key| Some(case(key) as usize))
        );
    }
}

#[test]
fn a_sure_hit_and_a_sure_miss_work_under_every_model() {
    for (hit, worst) in [(0.0, 24), (1.0, 0)] {
        let request = asked(hit, 24.0, |it| {
            (it.observed, it.walk) = (Some("HM".into()), Some(Walk::new(0.0, 9)))
        });
        let text = request.run().unwrap().words().summary().to_terminal();
        assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
        let Models { dice, deck, rising, two_rolls, .. } = models(request);
        assert!(
            [dice, deck, rising, two_rolls]
                .iter()
                .all(|it| (it.rate, it.worst_streak) == (hit, worst))
        );
    }
}

#[test]
fn what_a_model_cannot_do_is_refused_with_the_allowed_range() {
    for (request, words) in [
        (asked(0.6, 5.0, |it| it.from_zero = true), "0% to 50%"),
        (asked(0.6, 5.0, |it| it.walk = Some(Walk::new(0.6, 10))), "0% to 50%"),
        (asked(0.6, 5.0, |it| it.cards = Some(1)), "from 2 to 1,000"),
    ] {
        let refusal = request.run().unwrap_err().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
}

#[test]
fn a_record_and_a_walk_have_the_chances_that_counting_gives() {
    let report = asked(0.5, 4.0, |it| {
        (it.observed, it.walk) = (Some("HMMM".into()), Some(Walk::new(0.25, 3)))
    })
    .run()
    .unwrap();
    let dice = &report.observed.unwrap().rarity[0];
    assert_near(dice.hits, 5.0 / 16.0, 1e-12);
    assert_near(dice.miss_streak.unwrap(), 3.0 / 16.0, 1e-12);
    let walks = report.encounters.unwrap();
    assert_near(walks.each_step.back_to_back, 7.0 / 64.0, 1e-12);
    assert_eq!(
        (walks.checkerboard.back_to_back, &walks.checkerboard.gaps[..2]),
        (0.0, &[0.0, 0.5][..])
    );
}

#[test]
fn what_a_model_cannot_give_is_impossible_and_not_merely_rare() {
    let report = asked(0.83, 24.0, |it| {
        (it.observed, it.walk) = (Some("HHMMMHMH".into()), Some(Walk::new(0.1, 50)))
    })
    .run()
    .unwrap();
    let (streaks, walks) = (
        report.words().rarity_table().unwrap().grid(),
        report.words().walk_table().unwrap().grid(),
    );
    assert_eq!([&streaks[2][2], &streaks[3][2], &walks[3][2]], ["0%"; 3]);
}

#[test]
fn one_seed_gives_the_same_figures_on_any_number_of_workers_and_from_its_link() {
    let request = asked(0.7, 200.0, |it| {
        (it.runs, it.observed, it.seed) = (30_000, Some("3 of 9".into()), 5)
    });
    let report = request.run().unwrap();
    assert_eq!(on_workers(request.clone(), 5), Reply::Luck(report.clone()));
    let typed = oddsmith_forms::tool::luck::fields(Some(&report.link())).unwrap();
    assert_eq!(
        oddsmith_forms::tool::luck::request_of(&typed, oddsmith_base::number::Convention::Comma, 0),
        Ok(request)
    );
}
