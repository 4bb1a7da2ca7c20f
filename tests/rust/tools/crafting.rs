//! Plans with crafting, against a brute force that plays craft after craft.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use oddsmith::Reply;
use oddsmith::planner::{Craft, Mix, Report, Request};
use oddsmith_base::stream::Stream;
use oddsmith_engine::summary::InWords;
use serde_json::{Value, json};

use crate::assert_near;
use crate::planner::request;
use crate::support::on_workers;

const NAMES: [&str; 3] = ["x", "y", "z"];
/// The brute force throws away what is over this of a material.
const MOST_HELD: u64 = 40;

type Stock = [u64; 3];

#[derive(Debug)]
struct SmallGame {
    /// Each stage's cost, and its mean drops in halves.
    stages: Vec<(u64, Stock)>,
    /// What each recipe makes, how many, and what it uses.
    recipes: Vec<(usize, u64, Stock)>,
    owned: Stock,
    needs: Stock,
    /// The chance to win each stage.
    win: f64,
}

impl SmallGame {
    fn seeded(seed: u64, has_chances: bool) -> SmallGame {
        let mut stream = Stream::new(17, seed);
        let mut pick = |from: &[u64]| from[(stream.share() * from.len() as f64) as usize];
        let drops: &[u64] = if has_chances { &[0, 0, 0, 1, 2, 3] } else { &[0, 0, 0, 2, 4] };
        let stages =
            (0..pick(&[1, 2, 3])).map(|_| (pick(&[1, 2, 3, 5]), [(); 3].map(|()| pick(drops))));
        let stages = stages.collect();
        let recipes = (0..pick(&[1, 2, 3, 4])).map(|_| {
            let mut uses = [(); 3].map(|()| pick(&[0, 0, 0, 0, 1]));
            uses[pick(&[0, 1, 2]) as usize] = pick(&[1, 1, 2, 3]);
            (pick(&[0, 1, 2]) as usize, pick(&[1, 1, 2, 3]), uses)
        });
        let recipes = recipes.collect();
        let (owned, mut needs) =
            ([(); 3].map(|()| pick(&[0, 0, 0, 1, 2])), [(); 3].map(|()| pick(&[0, 0, 1, 3])));
        needs[pick(&[0, 1, 2]) as usize] = pick(&[3, 4, 5]);
        SmallGame { stages, recipes, owned, needs, win: 1.0 }
    }

    fn request(&self) -> Request {
        let amounts = |amounts: Stock, scale: f64| {
            Value::from_iter(NAMES.into_iter().zip(amounts.map(|it| it as f64 * scale)))
        };
        let stage = |&(cost, drops): &(u64, Stock)| json!({ "cost": cost, "win": self.win, "drops": amounts(drops, 0.5) });
        let recipe = |&(makes, amount, uses): &(usize, u64, Stock)| json!({ "makes": NAMES[makes], "amount": amount, "from": amounts(uses, 1.0) });
        let game = json!({
            "materials": NAMES,
            "stages": Value::from_iter(self.stages.iter().map(stage)),
            "recipes": Value::from_iter(self.recipes.iter().map(recipe)),
            "upgrades": { "goal": amounts(self.needs, 1.0) },
        });
        let mut request = request(&game.to_string(), &["goal"]);
        request.owned = NAMES.map(String::from).into_iter().zip(self.owned).collect();
        request
    }

    fn craft(&self, recipe: usize, mut stock: Stock) -> Option<Stock> {
        let (makes, amount, uses) = self.recipes[recipe];
        for at in 0..3 {
            stock[at] = stock[at].checked_sub(uses[at])?;
        }
        stock[makes] += amount;
        Some(stock)
    }

    fn is_met(&self, stock: Stock) -> bool {
        (0..3).all(|at| stock[at] >= self.needs[at])
    }

    /// Whether the crafts can be made one by one, and leave enough.
    fn plays(&self, crafts: &[Craft], stock: Stock) -> bool {
        let mut each = crafts.iter().flat_map(|it| (0..it.times).map(|_| it.recipe as usize - 1));
        each.try_fold(stock, |stock, recipe| self.craft(recipe, stock))
            .is_some_and(|it| self.is_met(it))
    }

    fn fewest_crafts(&self, stock: Stock) -> Option<u64> {
        let (mut seen, mut stocks, mut crafts) = (BTreeSet::from([stock]), vec![stock], 0);
        while !stocks.is_empty() && !stocks.iter().any(|&stock| self.is_met(stock)) {
            let next = stocks
                .iter()
                .flat_map(|&it| (0..self.recipes.len()).filter_map(move |at| self.craft(at, it)));
            stocks = next
                .map(|it| it.map(|held| held.min(MOST_HELD)))
                .filter(|&it| seen.insert(it))
                .collect();
            crafts += 1;
        }
        (!stocks.is_empty()).then_some(crafts)
    }

    fn stock(&self, runs: &[u64]) -> Stock {
        let halves =
            |at: usize| self.stages.iter().zip(runs).map(|(it, runs)| it.1[at] * runs).sum::<u64>();
        [0, 1, 2].map(|at| self.owned[at] + halves(at) / 2)
    }

    fn cost(&self, runs: &[u64]) -> u64 {
        self.stages.iter().zip(runs).map(|(stage, runs)| stage.0 * runs).sum()
    }

    fn runs(&self, mix: &Mix) -> Vec<u64> {
        (1..=self.stages.len() as u32).map(|it| mix.runs.get(&it).copied().unwrap_or(0)).collect()
    }

    fn only(&self, stage: usize, runs: u64) -> Vec<u64> {
        (0..self.stages.len()).map(|at| if at == stage { runs } else { 0 }).collect()
    }

    /// The best runs that cost at most `budget`, with their fewest crafts.
    fn brute_force(&self, budget: u64) -> Option<(Vec<u64>, u64)> {
        let mut mixes = vec![Vec::new()];
        for stage in &self.stages {
            let longer = |runs: Vec<u64>| {
                (0..=(budget - self.cost(&runs)) / stage.0)
                    .map(move |count| [&runs[..], &[count]].concat())
            };
            mixes = mixes.into_iter().flat_map(longer).collect();
        }
        mixes.sort_by_cached_key(|runs| {
            let top = runs.iter().rposition(|&count| count > 0);
            (self.cost(runs), top, runs.iter().sum::<u64>(), Reverse(runs.clone()))
        });
        let mut tried = BTreeSet::new();
        mixes.retain(|runs| tried.insert(self.stock(runs)));
        mixes
            .into_iter()
            .find_map(|runs| self.fewest_crafts(self.stock(&runs)).map(|it| (runs, it)))
    }

    /// The chance that a plan is enough, from every stock that its runs can end with.
    fn chance(&self, mix: &Mix) -> f64 {
        let mut stocks = BTreeMap::from([(self.owned, 1.0)]);
        for (&stage, &runs) in &mix.runs {
            let halves = self.stages[stage as usize - 1].1;
            let won = (0..8).map(|luck: u64| {
                ([0, 1, 2].map(|at| (halves[at] + (luck >> at & 1)) / 2), self.win / 8.0)
            });
            let outcomes: Vec<(Stock, f64)> = won.chain([([0; 3], 1.0 - self.win)]).collect();
            for _ in 0..runs {
                for (stock, chance) in std::mem::take(&mut stocks) {
                    for (drops, share) in &outcomes {
                        *stocks.entry([0, 1, 2].map(|at| stock[at] + drops[at])).or_insert(0.0) +=
                            chance * share;
                    }
                }
            }
        }
        stocks.into_iter().filter(|it| self.plays(&mix.crafts, it.0)).map(|it| it.1).sum()
    }
}

#[test]
fn plans_with_crafting_are_those_of_brute_force() {
    let (mut crafted, mut circles, mut blocked) = (0, 0, 0);
    for seed in 0..900 {
        let game = SmallGame::seeded(seed, seed % 3 == 0);
        let report = game.request().run().unwrap();
        let Some(mix) = &report.best_mix else {
            let plenty = game.stock(&vec![2 * MOST_HELD; game.stages.len()]);
            assert_eq!(game.fewest_crafts(plenty), None, "{seed}: {game:?}");
            assert!(!report.blocked.is_empty(), "{seed}: {game:?}");
            blocked += 1;
            assert!(report.blocked.iter().all(|it| it.proven), "{seed}: {game:?}");
            continue;
        };
        let (runs, crafts) = (game.runs(mix), mix.crafts.iter().map(|it| it.times).sum::<u64>());
        assert!(game.plays(&mix.crafts, game.stock(&runs)), "{seed}: {game:?}");
        let best = game.brute_force(game.cost(&runs)).expect("the plan itself");
        assert_eq!(game.cost(&best.0) as f64, mix.minutes, "{seed}: {game:?}");
        assert_eq!(((runs, crafts), mix.bound), (best, mix.minutes), "{seed}: {game:?}");
        for (stage, single) in report.single_stage.iter().enumerate() {
            let is_enough =
                |runs| game.fewest_crafts(game.stock(&game.only(stage, runs))).is_some();
            let too_few = single.runs.map_or(Some(2 * MOST_HELD), |runs| runs.checked_sub(1));
            assert!(
                single.runs.is_none_or(is_enough) && !too_few.is_some_and(is_enough),
                "{seed}: {game:?}"
            );
        }
        let best = report
            .best_single_stage
            .and_then(|it| Some(game.only(it.stage as usize - 1, it.runs?)));
        assert!(best.is_none_or(|runs| game.plays(&report.single_stage_crafts, game.stock(&runs))));
        crafted += u32::from(crafts > 0);
        let feeds_back = |at: usize| {
            let made = &mix.crafts[at].makes;
            mix.crafts[..=at].iter().any(|it| it.from.iter().any(|used| used.0 == made))
        };
        circles += u32::from((0..mix.crafts.len()).any(feeds_back));
    }
    assert!(crafted > 200 && circles > 60 && blocked > 60, "{crafted}, {circles}, {blocked}");
}

#[test]
fn plans_with_crafts_and_mean_drops_are_enough_as_often_as_they_say() {
    let (mut crafted, mut changed) = (0, 0);
    for seed in 0..150 {
        let mut game = SmallGame::seeded(seed, true);
        game.win = if seed % 2 == 0 { 1.0 } else { 0.8 };
        game.recipes.truncate(if seed % 5 == 0 { 0 } else { 4 });
        let report = game.request().run().unwrap();
        let Some(average) = &report.best_mix else { continue };
        for mix in [average].into_iter().chain(&report.sure_mix) {
            assert!(mix.chance.is_none_or(|it| it.tries == 0), "{seed}: {game:?}");
            assert_near(mix.chance.map_or(1.0, |it| it.value), game.chance(mix), 1e-9);
        }
        let sure = report.sure_mix.as_ref().unwrap_or(average);
        assert!(game.chance(sure) > 0.9 - 1e-9, "{seed}: {game:?}");
        for stage in sure.runs.keys() {
            let mut fewer = sure.clone();
            fewer.runs.entry(*stage).and_modify(|runs| *runs -= 1);
            assert!(game.chance(&fewer) < 0.9, "{seed}: {game:?}");
        }
        crafted += u32::from(report.sure_mix.is_some() && !sure.crafts.is_empty());
        changed += u32::from(sure.crafts != average.crafts);
    }
    assert!(crafted > 20 && changed > 3, "{crafted}, {changed}");
}

/// A game with the materials a, b and c.
fn plan(stages: &str, recipes: &str, goal: &str, owned: &[(&str, u64)]) -> Report {
    let text = format!(
        "materials = ['a', 'b', 'c']\nstages = [{stages}]\nrecipes = [{recipes}]\nupgrades.goal = {{ {goal} }}"
    );
    let mut request = request(&text, &["goal"]);
    request.owned = owned.iter().map(|&(name, amount)| (name.into(), amount)).collect();
    let report = request.run().expect("a plan");
    assert_eq!(on_workers(request, 2), Reply::Planner(report.clone()));
    report
}

fn headline(report: &Report) -> String {
    report.words().summary().headline.expect("a headline").text
}

#[test]
fn a_circle_that_gains_needs_its_first_item() {
    let (water, seed) = ("{ cost = 1, drops.b = 10 }", "{ cost = 50, drops.a = 1 }");
    let sowing = "{ makes = 'a', amount = 2, from = { a = 1, b = 1 } }";
    let report = plan(water, sowing, "a = 1000", &[]);
    assert_eq!(
        json!(report.blocked),
        json!([{ "material": "a", "first_stage": null, "proven": true }])
    );
    let report = plan(water, sowing, "a = 1000", &[("a", 1)]);
    assert_eq!(headline(&report), "100 minutes: 100 runs of stage 1, then craft 1,998 a");
    let mix = plan(&format!("{water}, {seed}"), sowing, "a = 1000", &[]).best_mix.unwrap();
    assert_eq!((mix.minutes, mix.bound, mix.crafts[0].times), (150.0, 150.0, 999));

    let doubling = "{ makes = 'b', amount = 2, from.a = 1 }, { makes = 'a', from.b = 1 }";
    let mix = plan(seed, doubling, "a = 1e9", &[]).best_mix.unwrap();
    assert_eq!((mix.minutes, mix.bound), (50.0, 50.0));
    assert!(mix.crafts.len() <= 60, "{}", mix.crafts.len());
}

#[test]
fn a_circle_is_started_with_as_much_as_its_first_craft_takes() {
    let slow = "{ makes = 'b', amount = 101, from.a = 100 }, { makes = 'a', from.b = 1 }";
    let mix = plan("{ cost = 1, drops.a = 1 }", slow, "a = 100000", &[]).best_mix.unwrap();
    assert_eq!((mix.minutes, mix.bound), (100.0, 100.0));
}

#[test]
fn a_circle_that_does_not_gain_is_never_crafted_idly() {
    for back in [3, 2] {
        let recipes = format!(
            "{{ makes = 'b', from.a = 3 }}, {{ makes = 'a', amount = {back}, from.b = 1 }}"
        );
        let stages = "{ cost = 3, drops.a = 1.7 }, { cost = 7, drops = { b = 0.4, c = 1 } }";
        let mix = plan(stages, &recipes, "a = 500, b = 1000, c = 1", &[]).best_mix.unwrap();
        assert_eq!(json!(mix.runs), json!({ "1": 2059, "2": 1 }));
        assert_eq!(
            (mix.bound, json!(mix.crafts)),
            (
                mix.minutes,
                json!([{ "recipe": 1, "times": 1000, "makes": "b", "amount": 1000, "from": { "a": 3000 } }])
            )
        );
    }
}

#[test]
fn what_is_owned_is_crafted_and_what_is_left_is_told() {
    let report =
        plan("{ cost = 1, drops.c = 1 }", "{ makes = 'b', from.a = 3 }", "b = 2", &[("a", 7)]);
    assert_eq!(headline(&report), "Nothing to farm: craft 2 b");
    let tables = report.words().summary().tables;
    assert_eq!(tables[0].rows[0].label.text, "1. 2 b from 6 a");
    assert_eq!(json!(report.best_mix.unwrap().left_over), json!({ "a": 1, "b": 0, "c": 0 }));
}

#[test]
fn only_what_cannot_be_crafted_is_blocked_and_its_ingredients_stage_is_named() {
    let game = "materials = ['ore', 'ingot', 'fur', 'coat']
        stages = [{ cost = 1, drops.fur = 1 }, { cost = 1 }, { name = 'Pit', cost = 1, drops.ore = 1 }]
        recipes = [{ makes = 'ingot', from.ore = 3 }, { makes = 'coat', from.fur = 2 }]
        upgrades.goal = { ingot = 2, coat = 1 }";
    let mut request = request(game, &["goal"]);
    (request.cleared, request.owned) = (Some(0), [("ore".into(), 5)].into());
    assert_eq!(
        request.run().unwrap().words().summary().notes,
        ["No open stage gives ingot, or all that crafting it takes; the first that does is Pit."]
    );
    let rivals = "{ makes = 'b', from.a = 1 }, { makes = 'c', from.a = 1 }";
    let report = plan("{ cost = 1 }", rivals, "b = 1, c = 1", &[("a", 1)]);
    assert_eq!(Vec::from_iter(report.blocked.iter().map(|it| &*it.material)), ["b", "c"]);
}

#[test]
fn the_sure_plan_crafts_where_being_sure_of_a_rare_drop_costs_more() {
    let stages = "{ cost = 1, drops.b = 0.1 }, { cost = 1, drops.a = 1 }";
    let report = plan(stages, "{ makes = 'b', from.a = 15 }", "b = 1", &[]);
    assert!(report.words().summary().notes[1].contains("the cheapest that was found"));
    let [average, sure] = [report.best_mix.unwrap(), report.sure_mix.unwrap()];
    assert_eq!((average.minutes, average.crafts.len()), (10.0, 0));
    assert_eq!((sure.minutes, sure.crafts.len(), sure.chance), (15.0, 1, None));
}

#[test]
fn a_tiny_rate_is_planned_for() {
    let report = plan("{ cost = 1, drops.a = 0.00004 }", "", "a = 1", &[]);
    let sure = (0.1_f64.ln() / (1.0 - 0.00004_f64).ln()).ceil();
    assert_eq!([report.best_mix, report.sure_mix].map(|it| it.unwrap().minutes), [25_000.0, sure]);
}

#[test]
fn a_large_plan_of_mean_drops_that_can_be_lost_is_sure_and_close_to_the_least() {
    for need in [1e3, 1e5, 1e8] {
        let report =
            plan("{ cost = 1, win = 0.8, drops.a = 2.25 }", "", &format!("a = {need}"), &[]);
        let runs = report.sure_mix.unwrap().minutes;
        // A run gives 0, 2 or 3, with a mean of 1.8 and a variance of 0.96. 90% is 1.28 deviations.
        let deviations = (1.8 * runs - need + 0.5) / (0.96 * runs).sqrt();
        assert!((1.27..1.4).contains(&deviations), "{need}: {deviations}");
    }
}
