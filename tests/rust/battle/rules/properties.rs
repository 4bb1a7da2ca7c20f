use oddsmith::battle::{Pick, Request};
use oddsmith_battle::scenario::{Counter, HP, Scenario};
use oddsmith_battle::stepper::{Ending, Event, Fair, Lucky, Observer, State, Step};
use oddsmith_engine::battle::PRESETS;
use oddsmith_engine::battle::play::{Game, Position};

use super::grammar::Writer;
use super::random::{ORDERS, scenario};
use super::random_deeper::deepened;
use super::*;

/// `count` scenarios with the basic rules, and the first half of them again with deeper ones.
pub fn random_texts(count: u64) -> impl Iterator<Item = String> {
    (0..count).flat_map(move |seed| {
        let basic = scenario(seed, ORDERS[seed as usize / 6 % ORDERS.len()], "['u2', 'u1']");
        let deeper = (seed < count / 2).then(|| deepened(&basic, seed));
        [basic].into_iter().chain(deeper)
    })
}

fn texts(count: u64) -> impl Iterator<Item = String> {
    random_texts(count).chain(PRESETS.iter().map(|preset| preset.text.into()))
}

pub fn checked(text: &str) -> std::sync::Arc<Scenario> {
    load(text, &[]).unwrap_or_else(|problems| panic!("{problems}\n{text}")).base
}

pub struct Watcher<F>(pub F);

impl<F: FnMut(Event, &State)> Observer for Watcher<F> {
    fn see(&mut self, event: Event, state: &State) {
        self.0(event, state);
    }
}

#[test]
fn every_battle_ends_with_hp_and_resources_in_bounds_all_along() {
    let mut endings = std::collections::BTreeSet::new();
    for text in texts(600) {
        let scenario = checked(&text);
        let rules = Rulebook::new(&scenario);
        let mut check = Watcher(|event, state: &State| {
            assert!(
                state.round <= scenario.rules.round_limit
                    && state.standing & state.fallen
                        | state.benched & (state.standing | state.fallen)
                        | state.fled & (state.standing | state.fallen | state.benched)
                        | state.dead & !state.fallen
                        == 0,
                "{event:?}\n{text}"
            );
            for (unit, fighter) in scenario.fighters.iter().enumerate() {
                let is_falling = matches!(event, Event::Damages { target, .. } if target == unit);
                assert!(
                    is_falling
                        || ((state.standing | state.benched | state.fled) >> unit & 1 == 1)
                            == (state.hp(unit) > 0.0),
                    "{event:?}\n{text}"
                );
                for (stat, cell) in rules.layout.fighters[unit].stats.iter().enumerate() {
                    let Some(amount) = cell.map(|cell| state.cells[cell]) else { continue };
                    let is_bounded = stat == HP || scenario.stats[stat].is_resource;
                    let full = (rules.layout.fighters[unit].full_of(stat))
                        .map_or(fighter.full(stat), |cell| state.cells[cell]);
                    assert!(
                        amount.is_finite() && (!is_bounded || (0.0..=full).contains(&amount)),
                        "{event:?}\n{text}"
                    );
                }
            }
        });
        for number in 0..4 {
            let mut dice = Fair::new(1, number);
            let mut battle = DynBattle::new(&rules, &mut dice, &mut check);
            battle.restart();
            endings.insert(battle.play());
        }
    }
    assert!(endings.len() == 6 && !endings.contains(&Ending::Stopped), "{endings:?}");
}

#[test]
fn the_fast_paths_roll_and_tell_what_the_steps_would() {
    for text in texts(600) {
        let scenario = checked(&text);
        let rulebooks = [Rulebook::new(&scenario), Rulebook::without_fast_paths(&scenario)];
        for number in 0..4 {
            let [fast, slow] = rulebooks.each_ref().map(|rules| {
                let (mut dice, mut events) = (Fair::new(2, number), Vec::new());
                let mut watcher =
                    Watcher(|event, state: &State| events.push((event, state.standing)));
                let mut battle = DynBattle::new(rules, &mut dice, &mut watcher);
                battle.restart();
                let ending = battle.play();
                let cells = battle.state.cells.clone();
                (ending, cells, events, dice)
            });
            assert!(fast == slow, "battle {number} of\n{text}");
        }
    }
}

#[test]
fn a_battle_does_not_depend_on_those_before_it() {
    for text in texts(300) {
        let scenario = checked(&text);
        let rules = Rulebook::new(&scenario);
        let last = |first: u64| {
            let mut battle = oddsmith_battle::stepper::Battle::new(
                &rules,
                Fair::new(3, 0),
                Watcher(|_, _: &State| {}),
            );
            for number in first..4 {
                battle.dice = Fair::new(3, number);
                battle.restart();
                battle.play();
            }
            (battle.state.cells, battle.dice)
        };
        assert!(last(0) == last(3), "{text}");
    }
}

#[test]
fn a_used_rulebook_gives_the_same_digits_and_the_same_work_as_a_fresh_one() {
    for text in texts(200) {
        let (scenario, play) = (checked(&text), |rules: &Rulebook, number| {
            let (mut dice, mut events) = (Fair::new(5, number), Vec::new());
            let mut watcher = Watcher(|event, _: &State| events.push(event));
            let mut battle = DynBattle::new(rules, &mut dice, &mut watcher);
            battle.restart();
            (battle.play(), battle.steps, battle.state.cells, events)
        });
        let used = Rulebook::new(&scenario);
        (1..5).for_each(|number| _ = play(&used, number));
        assert!(play(&used, 0) == play(&Rulebook::new(&scenario), 0), "{text}");
    }
}

#[test]
fn play_with_random_picks_ends_and_every_scene_has_an_offer_until_then() {
    for (seed, text) in (0..).zip(texts(200)) {
        let (scenario, side) = (checked(&text), oddsmith::Side::BOTH[seed as usize / 2 % 2]);
        let (rules, mut player, mut picks) =
            (Rulebook::new(&scenario), Writer::new(seed, &[]), Vec::new());
        let (mut dice, mut watcher) = (Lucky::new(&scenario, seed, 0), Watcher(|_, _: &State| {}));
        let mut battle = DynBattle::new(&rules, &mut dice, &mut watcher);
        battle.restart();
        let ends = (0..100_000).any(|_| {
            let step = battle.advance(false);
            let Some(step @ (Step::Plan(unit) | Step::Act(unit))) =
                battle.step_by_hand(step, rules.sides[side as usize])
            else {
                return battle.follow_tactics(step).is_some();
            };
            let plays = battle.plays(unit);
            picks.push(player.below(plays.len()));
            battle.play_by_hand(step, plays[picks[picks.len() - 1]]);
            false
        });
        assert!(ends, "{text}");
        for kept in [player.below(picks.len().min(30) + 1), picks.len()] {
            let game =
                Game::new(scenario.clone(), Position { side, seed, picks: picks[..kept].to_vec() });
            assert_eq!(game.scene().offers.is_empty(), kept == picks.len(), "{text}");
        }
    }
}

#[test]
fn a_line_or_trigger_that_is_said_never_to_apply_is_never_used() {
    let mut warned = 0;
    for text in texts(400) {
        let loaded = load(&text, &[]).unwrap();
        let is_warned = |place: &str| {
            loaded
                .warnings
                .iter()
                .any(|it| it.place == place && it.message.starts_with("Never applies"))
        };
        let (scenario, rules) = (&loaded.base, Rulebook::new(&loaded.base));
        let place = |counter: &Counter| {
            Some(
                &scenario.units[scenario.fighters[counter.fighter].unit]
                    .lines()
                    .nth(counter.line?)?
                    .place,
            )
        };
        let never: Vec<_> = scenario
            .counters()
            .iter()
            .map(|it| place(it).filter(|place| is_warned(place)))
            .collect();
        warned += never.iter().flatten().count();
        let mut check = Watcher(|event, _: &State| {
            if let Event::Uses { counter, .. } | Event::Fires { counter } = event {
                assert_eq!(never[counter], None, "{text}");
            }
        });
        for number in 0..if never.iter().any(Option::is_some) { 4 } else { 0 } {
            let mut dice = Fair::new(6, number);
            let mut battle = DynBattle::new(&rules, &mut dice, &mut check);
            battle.restart();
            battle.play();
        }
    }
    assert!(warned > 100, "{warned}");
}

#[test]
fn a_mirror_match_by_speed_or_in_planned_rounds_is_even() {
    for seed in 0..120 {
        let mut request = Request::new(scenario(seed, ORDERS[seed as usize / 60], "['u0', 'u1']"));
        // Acting on everyone goes through them in their listed order, which is no mirror.
        request.scenario = request.scenario.replace("'everyone'", "'ally'");
        request.runs = 1000;
        let run = request.run().unwrap().simulated.unwrap();
        let error = ((run.a.win + run.b.win) / 1000.0).sqrt();
        assert!((run.a.win - run.b.win).abs() <= 4.0 * error, "{}", request.scenario);
    }
}

#[test]
fn a_replayed_battle_ends_as_it_did_in_the_run() {
    for text in texts(40) {
        let mut request = Request::new(text);
        request.runs = 6;
        let run = request.run().unwrap().simulated.unwrap();
        let (mut wins, mut rounds) = (0.0, 0.0);
        for number in 1..=6 {
            request.replay = Some(Pick::Battle(number));
            let replay = request.run().unwrap().replay.unwrap();
            wins += f64::from(replay.winner == Some(oddsmith::Side::A));
            rounds += f64::from(replay.rounds);
        }
        assert_eq!((wins / 6.0, rounds / 6.0), (run.a.win, run.rounds), "{}", request.scenario);
    }
}
