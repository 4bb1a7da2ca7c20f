//! Duels under a game's formulas.

use oddsmith::duel::{Fighter, Game, Report, Request, VerdictKind};
use oddsmith::{Method, Side, balance, battle};
use oddsmith_engine::duel::{ChartView, ReplayTask};
use oddsmith_engine::job::Task;
use oddsmith_engine::pick::Pick;
use oddsmith_engine::summary::InWords;

use crate::agreement::is_within_sampling_error;
use crate::random::GAMES;

fn example(name: &str) -> Request {
    Request::under(Game::named(name).expect("a built-in game"))
}

/// A game with these rules, between two fighters with attack 10, defense 3 and 20 HP. A is the faster.
fn own(rules: &str) -> Request {
    let stats = "hp = 20\nattack = 10\ndefense = 3\nspeed = [2, 1]";
    let text = format!("[rules]\n{rules}\n[stats]\n{stats}");
    Request::under(Game::from_text(&text).expect("a valid game"))
}

fn run(request: &Request) -> Report {
    request.run().expect("a valid duel")
}

fn refusal(request: &Request) -> String {
    request.run().expect_err("a mistake").to_string()
}

fn row(report: &Report, label: &str) -> Option<Vec<String>> {
    let rows = report.words().summary().figures.rows;
    let row = rows.into_iter().find(|row| row.label.text == label)?;
    Some(row.cells.into_iter().map(|cell| cell.text).collect())
}

#[test]
fn every_example_is_a_fight_that_either_can_win() {
    for name in GAMES {
        let win = run(&example(name)).exact.unwrap().a.win;
        assert!((0.15..0.85).contains(&win), "{name}: {win}");
    }
}

#[test]
fn a_game_reads_as_its_players_would_look_it_up() {
    let report = run(&example("pokemon"));
    let working = report.words().working();
    let steps = working.steps.iter().map(|step| {
        let lines = step.lines.iter().map(|(who, line)| format!("  {}: {line}\n", who.text));
        format!("{} {}\n{}", step.title, step.rule, lines.collect::<String>())
    });
    let text = report.words().summary().to_terminal();
    insta::assert_snapshot!(text + &steps.collect::<String>() + &working.conclusion);
}

#[test]
fn the_damage_and_the_hits_to_fell_are_counted_from_the_dice() {
    // Two hits of 1d6 + 6 reach 20 in the 15 of 36 rolls that sum to 8 or more, and three always do.
    let report = run(&own("damage = '1d6 + 6'"));
    assert_eq!(row(&report, "Damage range").unwrap()[0], "7–12");
    assert_eq!(row(&report, "Of the foe’s HP").unwrap()[0], "35.0–60.0%");
    assert_eq!(row(&report, "Fells the foe").unwrap()[0], "41.7% in two hits, sure in three");
    let figures = |view| {
        let points = report.words().chart(view).unwrap().points.into_iter();
        points.map(|point| format!("{} {}", point.label, point.figures[0])).collect::<Vec<_>>()
    };
    assert_eq!(figures(ChartView::Hits), ["1 0%", "2 41.7%", "3 100%"]);
    assert_eq!(figures(ChartView::Damage)[..3], ["6 0%", "7 16.7%", "8 16.7%"]);
}

#[test]
fn the_draws_row_is_left_out_where_a_draw_is_only_the_far_tail() {
    let mut request = Request::default();
    assert_eq!(row(&run(&request), "Draws"), None);
    request.rules.round_limit = 3;
    assert_eq!(row(&run(&request), "Draws").unwrap(), ["47.3%"]);
}

#[test]
fn what_changes_or_has_too_many_outcomes_is_simulated_only() {
    for (damage, why) in [
        ("1 + target.hp / 2", "reads HP"),
        ("round_number + 1d4", "reads the round"),
        ("between(1, 5000) * between(1, 5000) / between(1, 5000)", "too many outcomes"),
    ] {
        let report = run(&own(&format!("hit_chance = 0.5\ndamage = '{damage}'")));
        let notes = report.words().summary().notes.concat();
        assert_eq!(
            (&report.exact, report.verdict.as_ref().unwrap().method),
            (&None, Method::Simulated)
        );
        assert!(notes.contains("Simulated only") && notes.contains(why), "{notes}");
    }
    assert!(run(&own("damage = 'target.max_hp / 2'")).exact.is_some());
}

#[test]
fn a_formula_reads_the_hp_that_is_left() {
    // 20 HP take hits of 11, 5.5, 2.75 and 1.375, so the fourth fells.
    let simulated = run(&own("damage = '1 + target.hp / 2'")).simulated.unwrap();
    assert_eq!((simulated.a.win, simulated.a.turns_to_win), (1.0, Some(4.0)));
}

#[test]
fn damage_that_is_always_0_is_a_draw_at_once() {
    for damage in ["0", "max(0, defense - attack)", "defense - attack + 1d4", "min(0, hp - 5)"] {
        let mut request = own(&format!("damage = '{damage}'"));
        (request.runs, request.rules.round_limit) = (10_000_000_000, 1_000_000);
        assert_eq!(run(&request).verdict.unwrap().kind, VerdictKind::Draw, "{damage}");
    }
}

#[test]
fn a_chance_is_clamped_only_where_the_game_says_so() {
    let message = refusal(&own("hit_chance = 'attack / 8'\ndamage = 1"));
    assert!(message.contains("comes to 1.25") && message.contains("clamp"), "{message}");
    let clamped = own("hit_chance = 'clamp(attack / 8, 0, 1)'\ndamage = 1");
    assert_eq!(run(&clamped).exact.unwrap().a.hit_chance, 1.0);
    // This one passes 1 only once the foe is hurt.
    assert!(refusal(&own("hit_chance = '19 / target.hp'\ndamage = 5")).contains("comes to 1.267"));
}

#[test]
fn an_unknown_game_or_stat_gets_the_nearest_name() {
    assert!(Game::named("pokmon").unwrap_err().to_string().contains("Did you mean “pokemon”?"));
    let mut request = example("subtract");
    request.a = Fighter::default().with("atack", 5.0);
    assert!(refusal(&request).contains("Did you mean “attack”?"));
    assert!(
        refusal(&own("damage = 'attack - target.defence'")).contains("Did you mean “defense”?")
    );
}

#[test]
fn a_classic_option_is_refused_under_another_game_with_the_stat_to_use() {
    let mut request = example("rpg-maker");
    (request.rules.crit, request.rules.evasion) = (0.1, 0.1);
    let message = refusal(&request);
    assert!(message.contains("stat “crit”") && message.contains("stat “evasion”"), "{message}");
}

#[test]
fn the_classic_game_as_a_file_has_the_classic_odds() {
    let file = Game::from_text(&Game::named("classic").unwrap().to_text()).unwrap();
    let win = run(&Request::under(file)).exact.unwrap().a.win;
    assert!((win - 0.19601661952).abs() < 1e-12);
}

/// Compares the wins by each round, since a wrong order of strikes may leave the totals nearly right.
fn assert_its_scenario_has_its_odds(duel: &Request, runs: u64, what: &str) {
    let scenario = battle::from_duel(duel).unwrap_or_else(|why| panic!("{what}: {why}"));
    let mut request = battle::Request::new(scenario);
    request.runs = runs;
    let found = request.run().expect("a valid scenario").simulated.expect("a run");
    let mut duel = duel.clone();
    duel.runs = 1;
    let exact = run(&duel).exact.expect("exact odds");
    for (own, truth) in [(&found.a, &exact.a), (&found.b, &exact.b)] {
        let by_round = own.won_by_round.iter().zip(&truth.won_by_round);
        for (&share, &truth) in by_round.chain([(&own.win, &truth.win)]) {
            let is_near = is_within_sampling_error(share, truth, found.battles);
            assert!(is_near, "{what}: {share} is not {truth}");
        }
    }
}

#[test]
fn a_games_scenario_has_the_duels_odds() {
    GAMES
        .into_iter()
        .for_each(|name| assert_its_scenario_has_its_odds(&example(name), 100_000, name));
}

#[test]
fn a_scenario_reads_the_stats_of_a_test_that_rolls() {
    let mut duel = example("fire-emblem");
    let mut request = battle::Request::new(battle::from_duel(&duel).unwrap());
    request.runs = 1000;
    // No stat is unread. The one warning is that the slower fighter never follows up.
    let warnings = request.run().unwrap().warnings;
    assert_eq!(Vec::from_iter(warnings.iter().map(|it| &it.place)), ["units.b.triggers[0]"]);
    duel.rules.luck = oddsmith::luck::Model::TwoRolls;
    assert_its_scenario_has_its_odds(&duel, 20_000, "two rolls");
}

#[test]
fn a_scenario_states_a_test_that_rolls_with_exactly_its_chance() {
    let duel = |chance: &str, x: f64| {
        let rules = format!("hit_chance = '{chance}'\ndamage = 1");
        let text =
            format!("[rules]\n{rules}\n[stats]\nhp = 1\nspeed = 1\nx = {}\nn = 20", x + 20.0);
        let mut duel = Request::under(Game::from_text(&text).unwrap());
        (duel.runs, duel.rules.round_limit) = (1, 2);
        duel
    };
    let chance = |text: &str, x| run(&duel(text, x)).exact.unwrap().a.hit_chance;
    let two_rolls = "(between(0, 99) + between(0, 99)) / 2";
    for roll in [two_rolls, "d20", "2d6 - 5", "1d30 / 3", "3d6", "2d20kh", "100 * random()"] {
        let tests = ["<", "<=", ">", ">="].map(|mark| {
            [format!("{roll} {mark} x - target.n"), format!("x - target.n {mark} {roll}")]
        });
        for test in tests.as_flattened() {
            let scenario = battle::from_duel(&duel(test, 5.0)).unwrap();
            let stated = scenario.lines().find_map(|it| it.strip_prefix("hit_chance = ")).unwrap();
            for x in [-9.0, 0.0, 1.0, 3.25, 7.0, 18.0, 50.0, 50.5, 99.0, 100.0] {
                let error = chance(stated.trim_matches('"'), x) - chance(test, x);
                assert!(error.abs() < 1e-12, "{test} is not {stated} at {x}");
            }
        }
    }
}

#[test]
fn a_scenario_keeps_the_odds_of_any_other_chance_that_rolls() {
    for test in ["1d20 + attack > 18", "1d6 < d8 + speed", "attack > 5 && 1d6 < 3", "1d4 / 5"] {
        let duel = own(&format!("hit_chance = '{test}'\ndamage = 7"));
        assert_its_scenario_has_its_odds(&duel, 10_000, test);
    }
}

#[test]
fn a_scenario_states_every_order_with_any_follow_ups() {
    let orders = [
        ("order = 'alternating'", "[2, 1]"),
        ("order = 'alternating'\nties = 'a'\nreroll = true", "[1, 2]"),
        ("order = 'faster'\nties = 'a'", "2"),
        ("initiative = 'speed + 1d3'\nties = 'a'\nreroll = true", "[1, 2]"),
        ("order = 'rolled'\nties = 'a'", "[1, 2]"),
        ("order = 'gauge'", "[3, 2]"),
        ("order = 'gauge'\ninitiative = 'speed / 10'", "[1, 3]"),
        ("order = 'gauge'", "[0, 1]"),
        ("order = 'gauge'", "0"),
        ("order = 'gauge'", "2"),
        ("order = 'gauge'\nties = 'a'", "2"),
    ];
    let counts = [
        "",
        "follow_ups = 'extra > target.extra'",
        "follow_ups = 'extra < target.extra'\nstrikes = 2",
        "follow_ups = 'x = extra; x + 1'\nstrikes = 'target.extra'",
        "follow_ups = 100",
    ];
    for ((order, speed), counts) in orders.into_iter().flat_map(|it| counts.map(|n| (it, n))) {
        let rules = format!("hit_chance = 0.7\ndamage = '1d4'\n{order}\n{counts}");
        let text = format!("[rules]\n{rules}\n[stats]\nhp = 9\nextra = [0, 2]\nspeed = {speed}");
        assert_its_scenario_has_its_odds(
            &Request::under(Game::from_text(&text).unwrap()),
            10_000,
            &text,
        );
    }
}

#[test]
fn every_game_can_be_replayed_and_played_with_a_deck() {
    for name in GAMES {
        let mut request = example(name);
        (request.runs, request.rules.luck) = (20_000, oddsmith::luck::Model::Deck);
        request.rules.start = oddsmith::luck::Start::Random;
        let (report, with_dice) = (run(&request), run(&example(name)).exact.unwrap());
        for side in Side::BOTH {
            let found = report.simulated.as_ref().unwrap().side(side).hit_chance.unwrap();
            assert!((found - with_dice.side(side).hit_chance).abs() < 0.02, "{name}");
        }
        let replay = ReplayTask::new(&report, Pick::Win).unwrap().run();
        assert!(format!("{replay:?}").contains(&format!("{} wins", request.a.name)), "{name}");
    }
}

#[test]
fn what_if_solves_for_a_games_own_stat() {
    use balance::{Answer, Dial, Fight, Question, Solve};
    let question = Question::Solve(Solve::new(Dial::new("a.hit"), 0.5));
    let report = balance::Request::new(Fight::Duel(example("subtract")), question).run().unwrap();
    let Answer::Solve(solution) = report.answer else { panic!("not a solution") };
    let mut solved = example("subtract");
    solved.a = solved.a.with("hit", solution.value.unwrap());
    assert!((run(&solved).exact.unwrap().a.win - 0.5).abs() < 0.01);
}

#[test]
fn a_roster_has_the_odds_of_its_games_duels() {
    use oddsmith_engine::balance::roster::{self, Source, example_for};
    for name in ["subtract", "dragon-quest", "pokemon", "d20"] {
        let duel = example(name);
        let mut request = roster::Request::new(Source::Table(example_for(&duel)));
        request.game.clone_from(&duel.game);
        let (report, win) = (request.run().unwrap(), run(&duel).exact.unwrap().a.win);
        assert_eq!(report.names[0], duel.a.name);
        assert!(
            (report.win[0][1].unwrap() - win).abs() < 1e-6,
            "{name}: {:?}, not {win}",
            report.win[0][1]
        );
    }
}

#[test]
fn a_roster_does_not_favour_whoever_is_listed_first() {
    use balance::roster::{self, Source};
    for name in GAMES {
        let mut request = roster::Request::new(Source::Table("Name,HP\nAnna,9\nBeth,9".into()));
        request.game = example(name).game;
        let win = request.run().unwrap().win;
        assert!(
            win.iter().flatten().all(|win| (win.unwrap() - 0.5).abs() < 1e-6),
            "{name}: {win:?}"
        );
    }
}

#[test]
fn a_game_that_rolls_twice_is_not_rolled_twice_again() {
    let mut request = example("fire-emblem");
    request.rules.luck = oddsmith::luck::Model::TwoRolls;
    assert_eq!(run(&request).exact, run(&example("fire-emblem")).exact);
}

#[test]
fn a_whole_stat_takes_no_dice() {
    let mut request = example("d20");
    request.a = request.a.with_dice("bonus", "5+1d4");
    assert!(refusal(&request).starts_with("a.bonus: “5+1d4” is not a number"));
}

#[test]
fn a_simulated_range_leaves_out_critical_hits_as_an_exact_one_does() {
    let report = run(&own("damage = '7 + 0 * hp'\ncrit_chance = 0.5"));
    assert_eq!(row(&report, "Damage range").unwrap(), ["7", "7"]);
}
