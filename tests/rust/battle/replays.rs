//! The films of both subjects.

use oddsmith::battle::Pick;
use oddsmith::duel::{Order, Request};
use oddsmith::{Reply, Side};
use oddsmith_engine::battle::{self, ChartView};
use oddsmith_engine::duel;
use oddsmith_engine::job::Task;
use oddsmith_engine::pick::PICKS;
use oddsmith_engine::summary::{InWords, ReplayFrames};

use crate::{changed, report};

fn replay_frames(reply: &Reply, pick: Pick) -> Option<ReplayFrames> {
    match reply {
        Reply::Duel(report) => Some(duel::ReplayTask::new(report, pick)?.run()),
        Reply::Battle(report) => Some(battle::ReplayTask::new(report, pick)?.run()),
        _ => None,
    }
}

fn hp_at_the_end(replay_frames: &ReplayFrames, actor: usize) -> f64 {
    replay_frames.pose_at(replay_frames.frames.len() - 1, actor).expect("a pose").amounts[0]
}

#[test]
fn a_duels_replays_are_battles_of_its_run() {
    let changes: [fn(&mut Request); 4] = [
        |_| {},
        |duel| (duel.rules.order, duel.rules.crit) = (Order::Rolled, 0.2),
        |duel| (duel.rules.order, duel.a.hp, duel.b.hp) = (Order::Gauge, 14_000.0, 7000.0),
        |duel| duel.rules.round_limit = 3,
    ];
    for change in changes {
        let mut duel = Request::default();
        change(&mut duel);
        duel.runs = 30_000;
        let report = duel.run().unwrap();
        let run = report.simulated.clone().unwrap();
        let [median, shortest, longest, won, lost] =
            PICKS.map(|(pick, _)| replay_frames(&Reply::Duel(report.clone()), pick).unwrap());
        let round =
            |replay_frames: &ReplayFrames| replay_frames.frames.last().unwrap().round as usize;
        let over_by = |round: usize| {
            if round == 0 {
                0.0
            } else {
                run.a.won_by_round[round - 1] + run.b.won_by_round[round - 1]
            }
        };
        assert!(over_by(round(&shortest) - 1) == 0.0 && over_by(round(&shortest)) > 0.0);
        assert!(
            over_by(round(&median) - 1) < 0.5 && over_by(round(&longest)) == run.a.win + run.b.win
        );
        assert!(
            hp_at_the_end(&won, 0) > 0.0
                && hp_at_the_end(&won, 1) == 0.0
                && hp_at_the_end(&lost, 0) == 0.0
        );
    }
}

#[test]
fn a_run_of_one_duel_replays_that_very_battle() {
    for seed in 0..20 {
        let mut duel = Request::default();
        (duel.runs, duel.seed) = (1, seed);
        let report = duel.run().unwrap();
        let run = report.simulated.clone().unwrap();
        let replay_frames = replay_frames(&Reply::Duel(report), Pick::Median).unwrap();
        let attacks = || {
            replay_frames
                .frames
                .iter()
                .filter(|frame| frame.turn.is_some_and(|turn| turn.0 == Side::B as usize))
        };
        let hits = attacks().filter(|frame| !frame.text.contains("misses")).count() as f64;
        assert_eq!(Some(hits / attacks().count() as f64), run.b.hit_chance);
    }
}

#[test]
fn a_side_that_never_won_has_no_replay_and_a_stalemate_is_cut_short() {
    let mut duel = Request::default();
    (duel.a.attack, duel.b.attack) = (0.0, 0.0);
    let reply = Reply::Duel(duel.run().unwrap());
    assert_eq!(replay_frames(&reply, Pick::Win), None);
    assert_eq!(
        replay_frames(&reply, Pick::Longest).unwrap().frames.last().unwrap().text,
        "The round limit is reached: a draw."
    );
}

#[test]
fn a_partys_film_and_its_chart_of_hp_end_as_its_battle_did() {
    for seed in 0..10 {
        let mut request = changed("boss", &[]);
        (request.runs, request.seed) = (1, seed);
        let report = report(&request);
        let (run, chart) =
            (report.simulated.clone().unwrap(), report.words().chart(ChartView::Hp(0)).unwrap());
        let replay_frames = replay_frames(&Reply::Battle(report), Pick::Median).unwrap();
        for (at, (_, unit)) in run.units.iter().enumerate() {
            assert_eq!(hp_at_the_end(&replay_frames, at), unit.hp_left);
            let charted: f64 = chart.points.last().unwrap().figures[at]
                .replace([',', ' ', 'H', 'P'], "")
                .parse()
                .unwrap();
            assert!((charted - unit.hp_left).abs() <= 0.005 * unit.hp_left);
        }
        assert!(replay_frames.pose_at(0, 5).unwrap().is_in_reserve);
        assert_eq!(replay_frames.cast[replay_frames.next_after(0).unwrap()].name, "Ranger");
    }
}
