//! The random scenarios as journeys, and what must hold of all of them.

use oddsmith::battle::Pick;
use oddsmith::battle::journey::Request;
use oddsmith_engine::battle::file::{Document, Path, read_value};

use super::properties::random_texts;

const STEPS: &str = "[{ fight = 'b', times = '1d2', may_flee = true, levels = 1 },
    { rest = { hp = '1d20', mp = '50%', uses = 'all', cure = 's1' }, items = { potion = '1d2' } },
    { fight = 'b', rest = { revive = 3 } }, { fight = 'b', rest = 'full' }]";

fn changed(text: &str, changes: &[(&str, &str)]) -> String {
    let mut document = Document::read(text).expect("a scenario");
    for (path, value) in changes {
        document.set(&Path::read(path).expect("a path"), read_value(value)).expect("a change");
    }
    document.to_string()
}

pub fn random_journeys(count: u64) -> impl Iterator<Item = String> {
    random_texts(count).enumerate().map(|(at, text)| {
        let aid = "{ use = 'aid', when = 'target.hp_share < 0.5', between_fights = true }";
        let mut changes = vec![
            ("journey", STEPS),
            ("actions.aid", "{ target = 'ally', uses = 3, heal = '1d6', revive = 2 }"),
            (["statuses.s0.lasts", "statuses.s1.lasts"][at % 2], "true"),
        ];
        changes.extend(
            (at % 3 == 0).then_some(("sides.a.dying", "{ dies_after = 2, after_battle = '1d4' }")),
        );
        let mut document = Document::read(&changed(&text, &changes)).expect("a scenario");
        document.push(&Path::read("units.u0.tactics").expect("a path"), read_value(aid));
        document.to_string()
    })
}

#[test]
fn every_journey_ends_with_its_supplies_in_bounds_and_replays_as_it_was_counted() {
    let (mut played, mut with_later_fights) = (0, 0);
    for text in random_journeys(200) {
        let mut request = Request::new(&text);
        (request.runs, request.replay) = (6, Some(Pick::Win));
        let report = match request.run() {
            Err(why) if why.to_string().contains("gone in the next fight") => continue,
            report => report.unwrap_or_else(|why| panic!("{why}\n{text}")),
        };
        let run = report.simulated.unwrap();
        assert!((run.through + run.lost + run.drawn + run.fled - 1.0).abs() < 1e-9, "{text}");
        assert_eq!(
            report.replay.map(|it| it.through),
            (run.through > 0.0).then_some(true),
            "{text}"
        );
        for party in run.steps.iter().flat_map(|step| &step.before).chain(&run.at_end) {
            for amount in party.resources.iter().map(|it| it.1).chain([&party.hp]) {
                assert!(amount.mean >= 0.0 && amount.mean <= amount.full.unwrap() + 1e-9, "{text}");
            }
            assert!(
                party.units.iter().all(|(_, unit)| (unit.down == 1.0) == (unit.hp == 0.0)),
                "{text}"
            );
        }
        played += 1;
        with_later_fights += run.steps[3].before.len();
    }
    assert!(played > 150 && with_later_fights > 30, "{played} {with_later_fights}");
}

#[test]
fn a_journey_of_one_fight_is_that_battle_roll_for_roll() {
    // A journey rolls its starting amounts before it sets out, on a stream of its own.
    let rolls_its_start = |text: &str| {
        let fighters = &super::properties::checked(text).fighters;
        fighters.iter().any(|fighter| fighter.travels() && !fighter.start_rolls.is_empty())
    };
    for text in random_texts(200).filter(|text| !rolls_its_start(text)) {
        let mut request =
            oddsmith::battle::Request::new(changed(&text, &[("journey", "[{ fight = 'b' }]")]));
        request.runs = 8;
        let battle = request.run().unwrap().simulated.unwrap();
        let journey = Request::from(request).run().unwrap().simulated.unwrap();
        assert_eq!(
            [journey.through, journey.lost, journey.drawn, journey.rounds],
            [battle.a.win + battle.b.flees, battle.b.win, battle.draw, battle.rounds],
            "{text}"
        );
    }
}
