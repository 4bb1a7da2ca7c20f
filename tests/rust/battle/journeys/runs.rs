//! A run of many journeys: its draws, its spread, its variants and its words.

use oddsmith::Reply;
use oddsmith::battle::Pick;
use oddsmith_base::blocks::Block;
use oddsmith_engine::battle::journey::JourneyTask;
use oddsmith_engine::battle::run::TaskKind;
use oddsmith_engine::summary::InWords;
use oddsmith_engine::{battle, wire};

use super::{KICKS, rat_run, report, request, run};
use crate::support::on_workers;

#[test]
fn one_seed_gives_the_same_digits_on_any_number_of_workers() {
    let mut request = request("dungeon", 1500);
    (request.variants, request.replay) = (true, Some(Pick::Loss));
    let alone = Reply::Journey(report(&request));
    for workers in [2, 7] {
        assert_eq!(on_workers(request.clone(), workers), alone);
    }
}

#[test]
fn what_is_counted_does_not_grow_with_the_number_of_journeys() {
    let size = |battles| {
        let kind = TaskKind::Simulate { block: Block { first: 0, battles }, is_paired: false };
        let task = JourneyTask {
            text: include_str!("../known/cave.toml").into(),
            seed: 1,
            kind,
            effort: 1.0,
        };
        wire::run_task::<JourneyTask>(&wire::write_task(&task)).unwrap().len()
    };
    assert!(size(200_000) < 2 * size(2000));
}

#[test]
fn encounters_are_drawn_by_weight_and_times_are_rolled_for_each_journey() {
    let more = r#"encounters.other = { units = "rat" }
        journey = [{ fight = { rat = 3, other = 1 }, times = "1d3" }]"#;
    let run = run(&rat_run(KICKS, more), 20_000);
    let (step, near) = (&run.steps[0], |found: f64, wanted: f64| (found - wanted).abs() < 0.025);
    assert!(near(step.encounters.get("rat").unwrap().battles, 1.5));
    assert!(near(step.encounters.get("other").unwrap().battles, 0.5));
    assert!(
        step.before
            .iter()
            .zip([1.0, 2.0 / 3.0, 1.0 / 3.0])
            .all(|(it, share)| near(it.reached, share))
    );
    let hp = run.at_end.unwrap().hp;
    assert!(near(hp.mean / 10.0, 8.0));
    assert_eq!([hp.p10, hp.median, hp.p90], [70.0, 80.0, 90.0]);
}

#[test]
fn a_party_carries_its_own_wounds_and_not_their_mean() {
    // After one bite of 0 or 60 the mean is 70 HP, which would survive the second.
    let text = rat_run(KICKS, "journey = [{ fight = 'rat', times = 2 }]");
    let run = run(&text.replace("damage = 10", "damage = 60, hit_chance = 0.5"), 20_000);
    assert!((run.through - 0.75).abs() < 0.012, "{}", run.through);
}

#[test]
fn a_variant_is_its_changes_on_the_same_streams() {
    let mut with_variants = request("day", 1500);
    with_variants.variants = true;
    let mut changed = request("day", 1500);
    changed.set.push("units.troll.count=2".into());
    let (whole, alone) = (report(&with_variants), report(&changed).simulated.unwrap());
    let (base, variant) = (whole.simulated.unwrap(), &whole.variants[1]);
    assert_eq!(
        (variant.simulated.through, variant.simulated.battles),
        (alone.through, alone.battles)
    );
    assert_eq!(base.steps[0].through, alone.steps[0].through);
    assert!((variant.difference.a_win.value - (alone.through - base.through)).abs() < 1e-12);
}

#[test]
fn a_replay_is_the_journey_that_was_counted() {
    for (pick, gets_through) in [(Pick::Win, true), (Pick::Loss, false)] {
        for id in ["dungeon", "day"] {
            let mut request = request(id, 300);
            request.replay = Some(pick);
            assert_eq!(report(&request).replay.unwrap().through, gets_through, "{id}");
        }
    }
}

#[test]
fn the_presets_have_no_warnings_in_the_journey_or_in_any_fight() {
    for id in ["dungeon", "day"] {
        assert_eq!(report(&request(id, 2000)).warnings, [], "{id}");
        for encounter in &battle::load(battle::preset(id).unwrap(), &[]).unwrap().catalog.encounters
        {
            let fight = crate::changed(id, &[&format!("fight.encounter={}", encounter.id)]);
            assert_eq!(crate::report(&fight).warnings, [], "{id} {}", encounter.id);
        }
    }
}

#[test]
fn a_line_that_no_fight_of_the_journey_uses_gets_a_warning() {
    let hero = r#"tactics = [{ use = "kick", when = "hp < 75" }, { use = "kick", when = "hp < 5" }, { use = "kick" }]"#;
    let warnings =
        report(&request(&rat_run(hero, "journey = [{ fight = 'rat', times = 3 }]"), 10)).warnings;
    let unused = warnings.iter().filter(|it| it.message.starts_with("Never used"));
    assert_eq!(Vec::from_iter(unused.map(|it| &it.place)), ["units.hero.tactics[1]"]);
}

#[test]
fn a_report_reads_well() {
    insta::assert_snapshot!(report(&request("day", 2000)).words().summary().to_terminal());
}

#[test]
fn each_chart_has_a_value_for_each_point() {
    let report = report(&request("dungeon", 500));
    let names = report.words().chart_names();
    assert_eq!(
        names,
        ["Getting through", "Where it ends", "HP", "MP", "Potion", "Antidote", "Feather"]
    );
    let points = (0..names.len()).map(|view| report.words().chart(view).unwrap().points.len());
    assert_eq!(Vec::from_iter(points), [7, 7, 14, 14, 14, 14, 14]);
    assert_eq!(report.words().chart(names.len()), None);
}

#[test]
fn the_words_name_a_condition_only_if_it_goes_with_failing() {
    let why = |first_bite: &str, second_bite: &str| {
        let more = format!(
            r#"encounters.ogre = {{ units = "ogre" }}
            units.ogre = {{ hp = 1, actions = "club" }}
            actions.club = {{ {second_bite} }}
            journey = [{{ fight = "rat" }}, {{ fight = "ogre" }}]"#
        );
        let text = rat_run(KICKS, &more)
            .replace("bite = { damage = 10", &format!("bite = {{ {first_bite}"));
        report(&request(&text, 4000)).words().summary().why
    };
    let wounds = "damage = 45, hit_chance = 0.5";
    let deadly_to_the_wounded = why(wounds, "damage = 60, hit_chance = 0.5");
    assert!(
        deadly_to_the_wounded[0].ends_with("that failed ended in step 2 (Ogre)."),
        "{deadly_to_the_wounded:?}"
    );
    assert!(
        deadly_to_the_wounded[2].contains("all standing but under 90% of its HP"),
        "{deadly_to_the_wounded:?}"
    );
    assert_eq!(why(wounds, "damage = 500, hit_chance = 0.5").len(), 2);
}
