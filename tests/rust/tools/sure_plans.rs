//! The plan that is 90% sure, against a brute force that plays one run at a time.

use oddsmith::Method;
use oddsmith::planner::{Mix, Report};
use oddsmith_engine::summary::InWords;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::assert_near;
use crate::planner::{plan, request};

/// Chances are in percent.
#[derive(Clone, Debug)]
struct Stage {
    cost: usize,
    win: usize,
    /// An amount and a chance, for each material.
    drops: Vec<(usize, usize)>,
}

#[derive(Clone, Debug)]
struct Game {
    stages: Vec<Stage>,
    needs: Vec<usize>,
}

impl Game {
    fn table(&self) -> String {
        let names: String = (0..self.needs.len()).map(|at| format!(",m{at}")).collect();
        let row = |Stage { cost, win, drops }: &Stage| {
            let drops: String = drops.iter().map(|it| format!(",{} at {}%", it.0, it.1)).collect();
            format!("{cost},{win}%{drops}\n")
        };
        let rows: String = self.stages.iter().map(row).collect();
        let needs: String = self.needs.iter().map(|need| format!(",{need}")).collect();
        format!("Minutes,Win{names}\n{rows}Upgrade{names}\ngoal{needs}")
    }

    /// The chance of each inventory, up to the needs, which make the last one.
    fn empty_handed(&self) -> Vec<f64> {
        let mut chances = vec![0.0; self.needs.iter().map(|need| need + 1).product()];
        chances[0] = 1.0;
        chances
    }

    fn after_a_run(&self, before: &[f64], stage: &Stage) -> Vec<f64> {
        let (mut won, mut stride) = (before.to_vec(), 1);
        for (&(amount, percent), need) in stage.drops.iter().zip(&self.needs) {
            let (chance, mut next) = (percent as f64 / 100.0, vec![0.0; won.len()]);
            for (at, share) in won.iter().enumerate() {
                next[at] += share * (1.0 - chance);
                next[at + stride * amount.min(need - at / stride % (need + 1))] += share * chance;
            }
            (won, stride) = (next, stride * (need + 1));
        }
        let win = stage.win as f64 / 100.0;
        won.iter().zip(before).map(|(won, lost)| win * won + (1.0 - win) * lost).collect()
    }

    fn chance(&self, mix: &Mix) -> f64 {
        let runs = mix.runs.iter().flat_map(|(&stage, &runs)| (0..runs).map(move |_| stage));
        let play =
            |chances: Vec<f64>, stage| self.after_a_run(&chances, &self.stages[stage as usize - 1]);
        runs.fold(self.empty_handed(), play).pop().expect("an inventory")
    }

    /// For games with too many inventories to list.
    fn share_of_tries(&self, mix: &Mix, tries: usize) -> f64 {
        let mut random = SplitMix64::seed_from_u64(1);
        let mut happens = |percent: usize| random.next_u64() % 100 < percent as u64;
        let mut is_enough = || {
            let mut missing = self.needs.clone();
            for (&stage, &runs) in &mix.runs {
                let stage = &self.stages[stage as usize - 1];
                for _ in 0..(0..runs).filter(|_| happens(stage.win)).count() {
                    for (missing, &(amount, percent)) in missing.iter_mut().zip(&stage.drops) {
                        *missing = missing.saturating_sub(amount * usize::from(happens(percent)));
                    }
                }
            }
            missing.iter().all(|&missing| missing == 0)
        };
        (0..tries).filter(|_| is_enough()).count() as f64 / tries as f64
    }

    /// The least that makes `chances` sure with `stages`, if that is at most `budget`.
    fn brute_force(&self, stages: &[Stage], chances: &[f64], budget: usize) -> Option<usize> {
        if chances[chances.len() - 1] >= 0.9 - 1e-12 {
            return Some(0);
        }
        let (first, rest) = stages.split_first()?;
        let without = self.brute_force(rest, chances, budget);
        let with = budget.checked_sub(first.cost).and_then(|budget| {
            Some(first.cost + self.brute_force(stages, &self.after_a_run(chances, first), budget)?)
        });
        without.into_iter().chain(with).min()
    }
}

/// The best mix serves where it cannot fail.
fn sure(report: &Report) -> Option<&Mix> {
    report.sure_mix.as_ref().or(report.best_mix.as_ref())
}

fn cost(game: &Game) -> f64 {
    sure(&plan(&game.table())).map_or(f64::INFINITY, |mix| mix.minutes)
}

fn games(
    stages: std::ops::RangeInclusive<usize>,
    materials: usize,
    most_need: usize,
) -> impl Strategy<Value = Game> {
    let percent = |all: &'static [usize]| prop::sample::select(all);
    let amount = prop_oneof![3 => 1..9_usize, 1 => Just(0)];
    let drops = prop::collection::vec((amount, percent(&[10, 25, 35, 50, 70, 90, 100])), materials);
    let stage = (1..5_usize, percent(&[100, 100, 90, 60]), drops)
        .prop_map(|(cost, win, drops)| Stage { cost, win, drops });
    (prop::collection::vec(stage, stages), prop::collection::vec(1..=most_need, materials))
        .prop_map(|(stages, needs)| Game { stages, needs })
}

fn small_games() -> impl Strategy<Value = Game> {
    prop_oneof![games(2..=4, 1, 25), games(2..=3, 2, 12), games(2..=3, 3, 5)]
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_sure_plan_of_a_small_game_is_that_of_brute_force_and_its_chances_are_exact(game in small_games()) {
        let report = plan(&game.table());
        let Some(mix) = sure(&report) else { return Ok(()) };
        let least = game.brute_force(&game.stages, &game.empty_handed(), mix.minutes as usize);
        prop_assert_eq!((least, mix.bound), (Some(mix.minutes as usize), mix.minutes));
        for mix in report.best_mix.iter().chain(&report.sure_mix) {
            prop_assert!(mix.chance.is_none_or(|chance| chance.method == Method::Exact));
            assert_near(mix.chance.map_or(1.0, |chance| chance.value), game.chance(mix), 1e-9);
        }
    }

    #[test]
    fn a_stage_added_anywhere_in_a_small_game_never_makes_the_sure_plan_dearer(game in small_games()) {
        let with_all = cost(&game);
        for at in 0..game.stages.len() {
            let mut fewer = game.clone();
            fewer.stages.remove(at);
            prop_assert!(with_all <= cost(&fewer), "without stage {}", at + 1);
        }
    }
}

/// Its stages give about as much for their cost, so that few plans can be ruled out.
fn even_game(stages: usize, materials: usize, percents: &[usize], wins: &[usize]) -> Game {
    let mut random = SplitMix64::seed_from_u64(14);
    let mut below = |end: usize| (random.next_u64() % end as u64) as usize;
    let needs = (0..materials).map(|_| 60 + below(140)).collect();
    let stage = |at: usize| {
        let (mut drops, win) = (vec![(0, 100); materials], wins[below(wins.len())]);
        for material in [at % materials, below(materials), below(materials)] {
            drops[material] = (1 + below(8), percents[below(percents.len())]);
        }
        let mean: usize = drops.iter().map(|(amount, percent)| amount * percent * win).sum();
        Stage { cost: mean / 2000 + 1 + below(3), win, drops }
    };
    Game { stages: (0..stages).map(stage).collect(), needs }
}

#[test]
fn where_the_search_is_cut_short_opening_a_stage_never_makes_the_plan_dearer_and_it_is_still_sure()
{
    let game = even_game(14, 10, &[25, 50, 70, 100], &[100, 90, 60]);
    let (mut request, mut before) = (request(&game.table(), &["goal"]), f64::INFINITY);
    for cleared in 11..=13 {
        request.cleared = Some(cleared);
        let report = request.run().unwrap();
        let mix = report.sure_mix.as_ref().unwrap();
        assert!(
            mix.bound < mix.minutes && report.words().summary().notes[1].contains("not proven")
        );
        assert!(mix.minutes <= before, "{} after {before}", mix.minutes);
        before = mix.minutes;
        let share = game.share_of_tries(mix, 4000);
        assert!((0.89..0.94).contains(&share), "{share}");
        assert_near(mix.chance.unwrap().value, share, 0.015);
    }
}

#[test]
fn a_gamble_added_to_a_large_game_without_chance_does_not_make_the_plan_dearer() {
    let mut game = even_game(42, 10, &[100], &[100]);
    let without = cost(&game);
    let drops = (0..10).map(|material| (if material == 0 { 200 } else { 0 }, 10)).collect();
    game.stages.push(Stage { cost: 50, win: 100, drops });
    let report = plan(&game.table());
    assert!(report.best_mix.unwrap().runs.contains_key(&43));
    let with = report.sure_mix.unwrap().minutes;
    assert!(with <= without, "{with} after {without}");
}

#[test]
fn a_steady_drop_is_preferred_to_a_rare_one_that_is_better_on_average() {
    let report = plan("Minutes,gem\n1,8 at 10%\n1,2 at 35%\nUpgrade,gem\ngoal,20");
    let sure = report.sure_mix.as_ref().unwrap();
    assert_eq!((sure.runs.clone(), sure.bound), ([(2, 38)].into(), 38.0));
    assert!(
        report.words().summary().notes[1]
            .ends_with("38 minutes, and is enough in 90.4%. No cheaper plan is 90% sure.")
    );
}

#[test]
fn a_plan_that_is_just_90_percent_sure_counts() {
    for (stage, needs, runs) in
        [("1,,90%,1", "1,1", 1), ("1,90%,1,1", "1,1", 1), ("1,,89.99%,1", "1,1", 2)]
    {
        let report = plan(&format!("Minutes,Win,gem,ore\n{stage}\nUpgrade,gem,ore\ngoal,{needs}"));
        assert_eq!(report.sure_mix.unwrap().runs[&1], runs, "{stage}");
    }
}

#[test]
fn a_sure_plan_is_kept_where_a_new_certain_stage_is_best_on_average_but_dearer() {
    let report = plan("Minutes,gem\n2,95%\n3,1\nUpgrade,gem\ngoal,1");
    let [best, sure] = [&report.best_mix, &report.sure_mix].map(|mix| mix.as_ref().unwrap());
    assert_eq!((best.minutes, best.chance, sure.minutes, sure.bound), (3.0, None, 2.0, 2.0));
    assert_eq!(report.words().summary().headline.unwrap().text, "3 minutes: 1 run of stage 2");
}

#[test]
fn a_need_of_a_billion_is_met_with_a_margin_of_just_over_1_28_deviations() {
    let sure = plan("Minutes,gem\n1,50%\nUpgrade,gem\ngoal,1e9").sure_mix.unwrap();
    let deviations = (sure.minutes / 2.0 - 1e9) / (sure.minutes / 4.0).sqrt();
    assert!((1.2815..1.33).contains(&deviations), "{deviations}");
    assert_eq!(sure.chance.unwrap().method, Method::Simulated);
}

#[test]
fn the_slimmest_chances_and_the_largest_needs_still_get_a_sure_plan() {
    let table = "Minutes,Win,gem,ore\n1e6,0.01%,1 at 0.01%,1e6\n0.001,50%,,0.01%\nUpgrade,gem,ore\ngoal,1e9,1e9";
    let report = plan(table);
    assert_near(report.sure_mix.unwrap().minutes / report.best_mix.unwrap().minutes, 1.0, 0.001);
}

#[test]
fn a_stopped_search_still_says_that_its_plan_counts_on_luck() {
    let mut job =
        oddsmith::Job::new(request("Minutes,gem\n1,50%\nUpgrade,gem\ngoal,3", &["goal"])).unwrap();
    let first = job.next_task().unwrap();
    job.accept(first.run());
    assert!(!job.is_done());
    assert!(job.reply().words().summary().headline.unwrap().text.contains("with average luck"));
}
