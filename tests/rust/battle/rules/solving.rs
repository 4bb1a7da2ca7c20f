//! The exact solver against the stepper that it walks, over random scenarios.

use std::sync::Arc;

use oddsmith_base::Side;
use oddsmith_base::blocks::Block;
use oddsmith_base::number::Bounds;
use oddsmith_base::stats::Share;
use oddsmith_battle::exact::{Budget, Expected, Outcome, Solution, odds};
use oddsmith_battle::player::{AtRandom, ByTactics, Measured, Player, measure, wins_say_little};
use oddsmith_battle::scenario::Scenario;
use oddsmith_battle::stepper::{Ending, Event, Fair, Keys, State};

use super::properties::{Watcher, checked, random_texts};
use super::*;

const OUTCOMES: [Outcome; 5] = [
    Outcome::Wins(Side::A),
    Outcome::Wins(Side::B),
    Outcome::Draw,
    Outcome::Flees(Side::A),
    Outcome::Flees(Side::B),
];

const SMALLER: [(&str, &str); 9] = [
    ("uniform(0, 30)", "between(11, 12)"),
    ("variance = 0.2", "variance = 0"),
    ("between(power, 2 * power)", "1d2 + power"),
    ("between(3, 9)", "between(1, 3)"),
    ("2d6", "2d2"),
    ("1d6", "1d2"),
    ("1d8", "1d2"),
    ("mp = 0.1", "mp = 4"),
    ("mp / 2", "5"),
];

/// The random scenarios with few units, little HP and no continuous roll. Some end at an early round limit.
fn small_scenarios(count: u64) -> impl Iterator<Item = (String, Arc<Scenario>)> {
    random_texts(count).enumerate().map(|(at, text)| {
        let text = SMALLER.iter().fold(text, |text, (large, small)| text.replace(large, small));
        let mut set = vec![format!("rules.round_limit={}", [3, 80, 1000][at % 3])];
        for unit in 0..4 {
            set.extend([
                format!("units.u{unit}.hp={}", 8 + (at + 3 * unit) % 9),
                format!("units.u{unit}.count=1"),
            ]);
        }
        set.extend((at % 4 != 0).then(|| "sides.b.units=['u2']".into()));
        set.extend((at % 5 > 1).then(|| "sides.a.units=['u0']".into()));
        set.extend((at % 7 != 0).then(|| "rules.rounding='up'".into()));
        let scenario =
            load(&text, &set).unwrap_or_else(|problems| panic!("{problems}\n{text}")).base;
        (format!("{set:?}\n{text}"), scenario)
    })
}

fn assert_agrees(
    rules: &Rulebook,
    side: Side,
    player: &mut dyn Player,
    exact: Expected,
    text: &str,
) {
    let measured = measure(rules, side, player, (1, Block { first: 0, battles: 600 }), u64::MAX)
        .expect("no overrun");
    let shares = measured.tally.outcomes().into_iter().chain(measured.tally.flights());
    for (outcome, share @ Share { count, total }) in OUTCOMES.into_iter().zip(shares) {
        let (chance, (low, high)) = (exact.odds.chance(outcome), share.within(5.0));
        assert!((low..=high).contains(&chance), "{outcome:?} {chance} {share:?}\n{text}");
        let bounds = exact.odds.bounds(outcome);
        assert!(bounds != Bounds::Impossible || count == 0, "{outcome:?}\n{text}");
        assert!(bounds != Bounds::Certain || count == total, "{outcome:?}\n{text}");
    }
    let total: f64 = OUTCOMES.iter().map(|&outcome| exact.odds.chance(outcome)).sum();
    assert!((total - 1.0).abs() < 1e-9, "{total}\n{text}");
    for (figure, exact) in [
        (Measured::HP_LEFT, exact.spoils.hp_left),
        (Measured::DAMAGE_DEALT, exact.spoils.damage_dealt),
    ] {
        let [mean, square] = measured.sums(figure).map(|sum| sum / 600.0);
        let error = ((square - mean * mean).max(0.0) / 600.0).sqrt();
        assert!((mean - exact).abs() < 5.0 * error + 0.01, "{figure}: {mean} for {exact}\n{text}");
    }
}

#[test]
fn small_random_fights_agree_with_their_simulation_and_best_play_is_never_under_the_tactics() {
    let budget = Budget { work: 1_500_000, ..Budget::ODDS };
    let (mut solved, mut improved, mut with_draws) = (0, 0, 0);
    for (at, (text, scenario)) in small_scenarios(400).enumerate() {
        let (rules, side) = (Rulebook::new(&scenario), Side::BOTH[at / 3 % 2]);
        let Ok(mut solution) = Solution::new(&rules, side, budget) else { continue };
        let Solution { random, tactics, best, .. } = solution;
        let alone = odds(&rules, Budget::ODDS).unwrap();
        assert!(
            OUTCOMES.iter().all(|&it| (alone.chance(it) - tactics.odds.chance(it)).abs() < 1e-11),
            "{text}"
        );
        assert_agrees(&rules, side, &mut ByTactics, tactics, &text);
        assert_agrees(&rules, side, &mut AtRandom, random, &text);
        let [random_wins, tactics_win, best_wins] =
            [random, tactics, best].map(|it| it.odds.win(side));
        assert!(
            best_wins >= tactics_win.max(random_wins) - 1e-9,
            "{best_wins} {tactics_win}\n{text}"
        );
        if !wins_say_little([tactics_win, best_wins]) {
            assert_agrees(&rules, side, &mut solution, best, &text);
        }
        solved += 1;
        improved += u32::from(best_wins > tactics_win + 0.01);
        with_draws += u32::from((0.01..0.99).contains(&alone.chance(Outcome::Draw)));
    }
    assert!(
        solved >= 100 && improved >= 30 && with_draws >= 10,
        "{solved} {improved} {with_draws}"
    );
}

#[test]
fn a_battle_goes_on_from_its_key_as_it_does_from_its_state() {
    for text in random_texts(400) {
        let rules = Rulebook::new(&checked(&text));
        let keys = Keys::new(&rules);
        let play = |number, through_keys: bool| {
            let (mut dice, mut events) = (Fair::new(7, number), Vec::new());
            let mut watcher = Watcher(|event, _: &State| events.push(event));
            let mut battle = DynBattle::new(&rules, &mut dice, &mut watcher);
            let (mut rounds, mut other) = (0, State::default());
            battle.restart();
            // Keys may take the round back, so the rounds are counted here.
            while rounds < 20 {
                let (round, step) = (battle.state.round, battle.advance(false));
                rounds += battle.state.round - round;
                if battle.follow_tactics(step).is_some_and(|ending| ending != Ending::Stopped)
                    || battle.state.overrun.is_some()
                {
                    break;
                } else if through_keys {
                    let mut key = Vec::new();
                    keys.write(&mut battle.state, &mut key);
                    keys.read(&key, &mut other);
                    std::mem::swap(&mut battle.state, &mut other);
                }
            }
            events.retain(|event| !matches!(event, Event::Fault(_)));
            events
        };
        for number in 0..3 {
            assert!(play(number, false) == play(number, true), "battle {number} of\n{text}");
        }
    }
}
