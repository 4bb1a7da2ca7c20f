//! The planner's report. Stages are numbered from 1, and `minutes` holds a cost in the game's unit, whatever that is.

use std::collections::BTreeMap;
use std::sync::Arc;

use oddsmith_base::Method;
use serde::{Deserialize, Serialize, Serializer};

use super::cover::{Found, top};
use super::game::{PARTS, Stage};
use super::goal::Goal;
use super::obstacle::Obstacle;
use super::recipes::{Batch, after};
use super::request::Standing;
use super::workshop::{NoPlan, beyond};
use super::{Game, Request};
use crate::VERSION;

/// What is still needed, and the quickest ways to get it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The version of the engine that made it.
    pub engine: &'static str,
    /// The kind of unit that costs are in: `minutes`, `seconds`, or `energy` for any other.
    #[serde(skip)]
    pub unit: &'static str,
    /// The game's name for that unit, such as `minutes` or `Sanity`. In JSON this is `unit`.
    #[serde(rename = "unit")]
    pub unit_name: String,
    /// False while the job goes on, or if it was stopped.
    pub done: bool,
    /// The names of the upgrades that were planned for.
    pub upgrades: Vec<String>,
    /// What the upgrades need, minus what is owned.
    pub still_need: Amounts,
    /// The needed materials that no open stage gives, and of which too few can be crafted. There is then no plan.
    pub blocked: Vec<Blocked>,
    /// The plan that runs only one stage, for each open stage.
    pub single_stage: Vec<SingleStage>,
    /// The single-stage plan that takes the least time, and on a tie has the lowest stage.
    pub best_single_stage: Option<SingleStage>,
    /// What that plan crafts after its runs, in this order.
    pub single_stage_crafts: Vec<Craft>,
    /// The best plan for average luck: the least time, then the lowest top stage, then the fewest runs, then the most
    /// runs of the lowest stage, then the fewest crafts.
    pub best_mix: Option<Mix>,
    /// The cheapest plan found that is enough at least 90% of the time. `None` if the best mix leaves nothing to chance
    /// and no sure plan is cheaper.
    pub sure_mix: Option<Mix>,
    /// The answer to the request's question, if it has one. Its wording may change.
    pub answer: Option<String>,
    #[serde(skip)]
    pub(super) request: Arc<Request>,
    #[serde(skip)]
    pub(super) standing: Standing,
    #[serde(skip)]
    pub(super) required: Vec<f64>,
    /// Whether the best mix can fail, which is known before its chance is.
    #[serde(skip)]
    pub(super) is_a_gamble: bool,
}

/// An amount of each material, in the game's order. As JSON, an object.
#[derive(Clone, Debug, PartialEq)]
pub struct Amounts(pub(super) Vec<(String, f64)>);

impl Amounts {
    /// Each name with its amount.
    pub fn iter(&self) -> impl Iterator<Item = (&str, f64)> {
        self.0.iter().map(|(name, amount)| (name.as_str(), *amount))
    }
}

/// A number that is serialized without a decimal point if it is whole.
struct Tidy(f64);

impl Serialize for Tidy {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if self.0 == self.0 as u64 as f64 {
            to.serialize_u64(self.0 as u64)
        } else {
            to.serialize_f64(self.0)
        }
    }
}

fn tidily<S: Serializer>(
    number: &(impl Copy + Into<Option<f64>>),
    to: S,
) -> Result<S::Ok, S::Error> {
    (*number).into().map(Tidy).serialize(to)
}

impl Serialize for Amounts {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.iter().map(|(name, amount)| (name, Tidy(amount))))
    }
}

/// A material that is out of reach.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Blocked {
    /// Its name.
    pub material: String,
    /// The first stage that gives it, or what it takes to craft it. `None` if no stage does.
    pub first_stage: Option<u32>,
    /// False if the search for a way to craft it stopped at its limit, so that there may be one.
    pub proven: bool,
}

/// One recipe, crafted several times in a row.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Craft {
    /// The recipe's number, from 1.
    pub recipe: u32,
    /// How often it is crafted.
    pub times: u64,
    /// The name of the material that it makes.
    pub makes: String,
    /// How many these crafts make together.
    pub amount: u64,
    /// What these crafts use together. It lists only the recipe's ingredients.
    pub from: Amounts,
}

impl Craft {
    pub(super) fn all(game: &Game, crafts: &[Batch]) -> Vec<Craft> {
        let craft = |&Batch { recipe: at, times }: &Batch| {
            let recipe = &game.recipes[at];
            let used =
                |&(material, used): &(usize, f64)| (game.materials[material].clone(), used * times);
            Craft {
                recipe: at as u32 + 1,
                times: times as u64,
                makes: game.materials[recipe.makes].clone(),
                amount: (recipe.amount * times) as u64,
                from: Amounts(recipe.uses.iter().map(used).collect()),
            }
        };
        crafts.iter().map(craft).collect()
    }
}

/// One stage, run again and again.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SingleStage {
    /// Its number.
    pub stage: u32,
    /// The runs needed with average luck. `None` if the stage lacks a needed material, even with crafting.
    pub runs: Option<u64>,
    /// What those runs cost.
    #[serde(serialize_with = "tidily")]
    pub minutes: Option<f64>,
}

/// Whole runs of several stages, and then crafts.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mix {
    /// What the runs cost together.
    #[serde(serialize_with = "tidily")]
    pub minutes: f64,
    /// The highest stage that is run, or 0 if there are no runs.
    pub highest_stage: u32,
    /// The number of runs of each stage that is run.
    pub runs: BTreeMap<u32, u64>,
    /// What to craft after the runs, in an order that can be followed.
    pub crafts: Vec<Craft>,
    /// A lower bound on the cost of any mix of this kind (enough on average, or 90% sure). The mix is proven the
    /// cheapest if `minutes` equals this.
    #[serde(serialize_with = "tidily")]
    pub bound: f64,
    /// What is left on average after the upgrades, including what was already owned.
    pub left_over: Amounts,
    /// The chance that the mix is enough, with its crafts as they are listed. `None` if that is certain, or not worked out yet.
    pub chance: Option<Chance>,
}

/// How often a plan is enough, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Chance {
    /// The chance itself, or the share of the tries that were enough.
    pub value: f64,
    /// The low end of its 95% interval. For an exact chance, both ends equal `value`.
    pub low: f64,
    /// The high end.
    pub high: f64,
    /// How often the whole plan was played: 0 if the chance is exact.
    pub tries: u64,
    /// Whether it is exact or simulated.
    pub method: Method,
}

impl Report {
    pub(super) fn new(request: Arc<Request>, standing: &Standing, goal: &Goal) -> Report {
        let (game, cover, required) =
            (&request.game, &goal.workshop.cover, &goal.workshop.required);
        let amounts =
            |amounts: Vec<f64>| Amounts(game.materials.iter().cloned().zip(amounts).collect());
        let alone = |(number, (stage, plan)): (u32, (&Stage, &Option<Found>))| {
            let runs = plan.as_ref().map(|plan| plan.runs[0]);
            SingleStage {
                stage: number,
                runs: runs.map(|runs| runs as u64),
                minutes: runs.map(|runs| runs * stage.cost / PARTS),
            }
        };
        let single_stage: Vec<SingleStage> =
            (1..).zip(cover.stages.iter().zip(&goal.alone)).map(alone).collect();
        let possible = single_stage.iter().filter_map(|single| Some((single.minutes?, *single)));
        // The best of only some stages would be no answer.
        let best_single_stage = possible
            .min_by(|one, other| one.0.total_cmp(&other.0))
            .filter(|_| goal.alone.len() == cover.stages.len())
            .map(|best| best.1);
        let best_alone =
            best_single_stage.and_then(|it| goal.alone[it.stage as usize - 1].as_ref());
        let mix = |Found { runs, crafts, bound }: &Found, chance: Option<Chance>| {
            let stock = cover
                .gains(runs)
                .into_iter()
                .zip(&standing.owned)
                .map(|(gain, owned)| gain + owned);
            let left_over = beyond(&after(&game.recipes, crafts, stock.collect()), required);
            Mix {
                minutes: cover.cost(runs) / PARTS,
                highest_stage: top(runs) as u32,
                runs: (1..)
                    .zip(runs)
                    .filter(|(_, count)| **count > 0.0)
                    .map(|(stage, &count)| (stage, count as u64))
                    .collect(),
                crafts: Craft::all(game, crafts),
                bound: bound / PARTS,
                left_over: amounts(left_over),
                chance,
            }
        };
        let blocked = |obstacle: &Obstacle| Blocked {
            material: game.materials[obstacle.material].clone(),
            first_stage: obstacle.first_stage.map(|at| at as u32 + 1),
            proven: obstacle.why == NoPlan::Impossible,
        };
        Report {
            engine: VERSION,
            unit: game.unit.kind(),
            unit_name: game.unit.word().into(),
            done: goal.share_done() == 1.0,
            upgrades: goal.upgrades.iter().map(|&at| game.upgrades[at].0.clone()).collect(),
            still_need: amounts(cover.needs.clone()),
            blocked: goal.obstacles.iter().map(blocked).collect(),
            best_single_stage,
            single_stage_crafts: Craft::all(game, best_alone.map_or(&[], |plan| &plan.crafts)),
            single_stage,
            best_mix: goal
                .found
                .as_ref()
                .map(|found| mix(found, goal.odds.as_ref().and_then(|odds| odds.average))),
            sure_mix: goal
                .odds
                .as_ref()
                .and_then(|odds| odds.sure.as_ref())
                .map(|(found, chance)| mix(found, *chance)),
            answer: None,
            standing: standing.clone(),
            required: required.clone(),
            is_a_gamble: goal.is_a_gamble(),
            request: request.clone(),
        }
    }
}
