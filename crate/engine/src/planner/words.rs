//! A plan in words, the same on the page, on the clipboard and in the terminal.

use oddsmith_base::Method;
use oddsmith_base::number::{Bounds, counted, exact_percent, grouped, rounded};
use oddsmith_base::stats::Share;

use super::craft_words::{craft_table, crafts_in_short, crafts_in_words, made_and_used};
use super::game::{PARTS, Stage};
use super::{Chance, Mix, Report, Request, SingleStage};
use crate::summary::{
    Cell, Headline, InWords, Ink, Input, Label, Setting, Summary, Table, Wording,
};

/// More stages or crafts than this are too many for a headline.
pub(super) const MOST_NAMED: usize = 3;
/// More steps of crafting than this are too many for a sentence.
pub(super) const MOST_STEPS: usize = 12;

/// Joins a list, as in `a, b and c`.
pub(super) fn join_list(
    things: impl IntoIterator<Item = impl AsRef<str>>,
    last_join: &str,
) -> String {
    let mut things: Vec<String> = things.into_iter().map(|thing| thing.as_ref().into()).collect();
    let last = things.pop().unwrap_or_default();
    if things.is_empty() { last } else { format!("{} {last_join} {last}", things.join(", ")) }
}

pub(super) fn runs_of(stage: &Stage, runs: u64) -> String {
    format!("{} of {}", counted(runs as f64, "run"), stage.title())
}

/// Rounds to a thousandth, the precision of costs.
fn tidy(cost: f64) -> f64 {
    (cost * PARTS).round() / PARTS
}

/// How far the mix's cost is above its lower bound, in percent.
fn gap(mix: &Mix) -> String {
    rounded(100.0 * (mix.minutes - mix.bound) / mix.bound.max(1.0 / PARTS), 2)
}

pub(super) fn figure(value: f64) -> Cell {
    Cell::new(value, grouped(tidy(value)))
}

pub(super) fn chance_cell(chance: Option<Chance>) -> Cell {
    let share =
        |it: Chance| Share { count: (it.value * it.tries as f64).round() as u64, total: it.tries };
    match chance {
        None => Cell::new(1.0, "100%".into()),
        Some(Chance { value, method: Method::Exact, .. }) => {
            Cell::new(value, exact_percent(value, Bounds::Uncertain))
        }
        Some(chance) => Cell::share(share(chance), Bounds::Uncertain),
    }
}

pub(super) fn table(
    title: &str,
    heads: Vec<String>,
    rows: Vec<(String, Vec<Cell>)>,
    is_key: bool,
) -> Table {
    let rows = rows.into_iter().map(|(name, cells)| (Label::new(name, Ink::Text), cells)).collect();
    Table::new(title, Method::Exact, heads, rows, is_key)
}

impl InWords for Report {}

impl<'a> Wording<'a, Report> {
    /// The request that gives exactly these figures.
    pub fn request(&self) -> &'a Request {
        &self.0.request
    }

    pub(super) fn stage(&self, number: u32) -> &Stage {
        &self.request.game.stages[number as usize - 1]
    }

    fn heading(&self, number: u32) -> String {
        let stage = self.stage(number);
        if stage.title() == stage.name { stage.title() } else { format!("Stage {}", stage.name) }
    }

    /// `2 runs of stage 2 and 1 run of stage 6`
    pub(super) fn mix_in_words(&self, mix: &Mix) -> String {
        join_list(mix.runs.iter().map(|(&stage, &runs)| runs_of(self.stage(stage), runs)), "and")
    }

    /// `8 runs of stage 1 (8 minutes)`
    pub(super) fn alone_in_words(&self, single: &SingleStage) -> String {
        let price = self.request.game.price(single.minutes.unwrap_or_default());
        let (stage, runs) = (self.stage(single.stage), single.runs.unwrap_or_default());
        let needs: Vec<f64> = self.still_need.iter().map(|need| need.1).collect();
        let takes_crafts = stage.runs_for(&needs).is_none_or(|without| without as u64 > runs);
        format!(
            "{} ({price}{})",
            runs_of(stage, runs),
            if takes_crafts { ", with crafting" } else { "" }
        )
    }

    pub(super) fn obstacles(&self) -> Vec<String> {
        let game = &self.request.game;
        let told = |blocked: &super::Blocked| {
            let name = &blocked.material;
            let has_a_recipe = game.recipes.iter().any(|it| game.materials[it.makes] == *name);
            let what = format!(
                "{name}{}",
                if has_a_recipe { ", or all that crafting it takes" } else { "" }
            );
            match blocked.first_stage {
                _ if !blocked.proven => {
                    format!(
                        "The search stopped at its limit, and found no way to craft enough {name}."
                    )
                }
                Some(first) => format!(
                    "No open stage gives {what}; the first that does is {}.",
                    self.stage(first).title()
                ),
                None => format!("No stage gives {what}."),
            }
        };
        self.blocked.iter().map(told).collect()
    }

    fn headline(&self) -> Option<String> {
        let upgrades = join_list(&self.upgrades, "and");
        let Some(mix) = &self.best_mix else {
            return (!self.blocked.is_empty()).then(|| {
                match self.blocked.iter().any(|it| it.proven) {
                    true => format!("The open stages cannot give all that {upgrades} needs"),
                    false => format!("No plan was found for {upgrades}"),
                }
            });
        };
        let (price, luck) = (
            self.request.game.price(mix.minutes),
            if self.is_a_gamble { " with average luck" } else { "" },
        );
        let luck = if mix.bound < mix.minutes {
            format!("{luck}, within {}% of the best", gap(mix))
        } else {
            luck.into()
        };
        let crafts = (!mix.crafts.is_empty()).then(|| crafts_in_short(&mix.crafts));
        let then = crafts.as_ref().map(|crafts| format!(", then {crafts}")).unwrap_or_default();
        Some(match mix.runs.len() {
            0 if let Some(crafts) = crafts => format!("Nothing to farm: {crafts}"),
            0 => format!("You already have all that {upgrades} needs"),
            1..=MOST_NAMED => format!("{price}{luck}: {}{then}", self.mix_in_words(mix)),
            stages => format!(
                "{price}{luck}: {} of {stages} stages{then}",
                counted(mix.runs.values().sum::<u64>() as f64, "run")
            ),
        })
    }

    fn notes(&self) -> Vec<String> {
        let (mut notes, price) = (self.obstacles(), |cost| self.request.game.price(tidy(cost)));
        let Some(mix) = self.best_mix.as_ref().filter(|mix| !mix.runs.is_empty()) else {
            return notes;
        };
        let proof = match mix.minutes - mix.bound {
            0.0 if self.sure_mix.is_some() => {
                "No cheaper mix of whole runs is enough on average.".into()
            }
            0.0 => "No mix of whole runs does better.".into(),
            _ => format!(
                "{} No mix takes less than {}.",
                if self.done {
                    "The search stopped at its limit."
                } else {
                    "This is the best so far."
                },
                price(mix.bound),
            ),
        };
        notes.push(
            proof
                + " "
                + &match self
                    .best_single_stage
                    .map(|single| (single, single.minutes.unwrap_or_default() - mix.minutes))
                {
                    None if self.single_stage.len() < self.standing.open => String::new(),
                    None => "No single stage gives all that is needed.".into(),
                    Some((single, saved)) if saved > 0.0 => format!(
                        "It saves {} on the best single stage, which is {}.",
                        price(saved),
                        self.alone_in_words(&single)
                    ),
                    Some((single, _)) => format!(
                        "The best single stage does as well: {}.",
                        self.alone_in_words(&single)
                    ),
                },
        );
        if !self.single_stage_crafts.is_empty() && self.single_stage_crafts != mix.crafts {
            let crafts = crafts_in_words(&self.single_stage_crafts, MOST_STEPS);
            notes.push(format!("After that single stage, {crafts}."));
        }
        notes.extend(self.sure_mix.iter().map(|sure| {
            let [average, surely] = [mix, sure].map(|mix| chance_cell(mix.chance).with_margin());
            let opening = match self.is_a_gamble {
                true => format!("It is really enough in {average} of tries."),
                false => "It leaves nothing to chance.".into(),
            };
            let proof = match sure.bound < sure.minutes {
                true => "It is the cheapest that was found, and is not proven to be the cheapest.",
                false => "No cheaper plan is 90% sure.",
            };
            format!(
                "{opening} A plan that is 90% sure takes {}, and is enough in {surely}. {proof}",
                price(sure.minutes)
            )
        }));
        if self.sure_mix.iter().any(|sure| !sure.crafts.is_empty() || !mix.crafts.is_empty()) {
            notes.push("The chances are for the crafts as they are listed. Fitting the crafts to what really drops does at least as well.".into());
        }
        notes
    }

    fn mix_table(&self) -> Option<Table> {
        let mixes: Vec<&Mix> =
            self.best_mix.iter().filter(|mix| !mix.runs.is_empty()).chain(&self.sure_mix).collect();
        let unit = self.request.game.unit.label();
        let heads =
            ["Runs".into(), unit.into(), "Runs, 90% sure".into(), format!("{unit}, 90% sure")];
        let row = |number: u32| {
            let runs =
                mixes.iter().map(|mix| mix.runs.get(&number).map_or(0.0, |&runs| runs as f64));
            (
                self.heading(number),
                runs.flat_map(|runs| [runs, runs * self.stage(number).cost / PARTS].map(figure))
                    .collect(),
            )
        };
        let run = (1..=self.standing.open as u32)
            .filter(|number| mixes.iter().any(|mix| mix.runs.contains_key(number)));
        let total = mixes
            .iter()
            .flat_map(|mix| [mix.runs.values().sum::<u64>() as f64, mix.minutes].map(figure))
            .collect();
        (!mixes.is_empty()).then(|| {
            table(
                "The best mix",
                heads[..2 * mixes.len()].to_vec(),
                run.map(row).chain([("Total".into(), total)]).collect(),
                true,
            )
        })
    }

    fn craft_tables(&self) -> [Option<Table>; 2] {
        let [average, sure] =
            [&self.best_mix, &self.sure_mix].map(|mix| mix.as_ref().map(|it| &*it.crafts));
        let title =
            if sure.is_none_or(|_| sure == average) { "Craft" } else { "Craft, for average luck" };
        [
            average.and_then(|crafts| craft_table(title, crafts)),
            sure.filter(|_| sure != average).and_then(|it| craft_table("Craft, 90% sure", it)),
        ]
    }

    fn chance_table(&self) -> Option<Table> {
        let row = |name: &str, mix: &Mix| {
            (name.into(), vec![figure(mix.minutes), chance_cell(mix.chance)])
        };
        let rows = vec![
            row("For average luck", self.best_mix.as_ref()?),
            row("90% sure", self.sure_mix.as_ref()?),
        ];
        Some(table(
            "Plan",
            vec![self.request.game.unit.label().into(), "Chance of being enough".into()],
            rows,
            false,
        ))
    }

    fn material_table(&self) -> Table {
        let crafts = self.best_mix.as_ref().map(|mix| &mix.crafts).filter(|it| !it.is_empty());
        let row = |(at, (name, need)): (usize, (&str, f64))| {
            let left = self.best_mix.as_ref().map(|mix| mix.left_over.0[at].1);
            let left = left.map_or_else(Cell::dash, |left| {
                Cell::new(left, grouped((left * 10.0).round() / 10.0))
            });
            let crafted = crafts.into_iter().flat_map(|crafts| made_and_used(crafts, name));
            let figures =
                [self.required[at], self.standing.owned[at], need].into_iter().chain(crafted);
            let cells: Vec<Cell> = figures.map(figure).chain([left]).collect();
            cells.iter().any(|cell| cell.value > Some(0.0)).then(|| (name.into(), cells))
        };
        let crafted = crafts.into_iter().flat_map(|_| ["Crafted", "Used in crafts"]);
        let heads =
            ["Needed", "Owned", "Still needed"].into_iter().chain(crafted).chain(["Left over"]);
        let heads = heads.map(String::from).collect();
        table("Material", heads, self.still_need.iter().enumerate().filter_map(row).collect(), true)
    }

    fn stage_table(&self) -> Option<Table> {
        let row = |single: &SingleStage| {
            let name = self.heading(single.stage)
                + if Some(single) == self.best_single_stage.as_ref() { " (best)" } else { "" };
            Some((name, vec![figure(single.runs? as f64), figure(single.minutes?)]))
        };
        self.best_single_stage.filter(|best| best.runs > Some(0))?;
        let heads = vec!["Runs".into(), self.request.game.unit.label().into()];
        Some(table(
            "Each stage alone",
            heads,
            self.single_stage.iter().filter_map(row).collect(),
            false,
        ))
    }
}

impl Wording<'_, Report> {
    pub fn summary(&self) -> Summary {
        let (asked, mut inputs) = (&self.request, Vec::new());
        let mut input = |name: &str, text: String| {
            inputs.push(Input { label: Label::new(name, Ink::Text), text })
        };
        let headline = |text| Headline { text, method: Method::Exact, bar: Vec::new() };
        let owned =
            asked.game.materials.iter().zip(&self.standing.owned).filter(|owned| *owned.1 > 0.0);
        let owned =
            join_list(owned.map(|(name, &amount)| format!("{} {name}", grouped(amount))), "and");
        input(
            "Upgrades",
            if self.upgrades.is_empty() {
                "none picked".into()
            } else {
                join_list(&self.upgrades, "and")
            },
        );
        input("Owned", if owned.is_empty() { "nothing".into() } else { owned });
        input(
            "Open",
            format!(
                "{} of {}",
                self.standing.open,
                counted(asked.game.stages.len() as f64, "stage")
            ),
        );
        let settings = Setting::all([
            ("Upgrades", self.upgrades.join(", ")),
            ("Open stages", self.standing.open.to_string()),
            ("Seed", asked.seed.to_string()),
        ]);
        let title = oddsmith_base::text::one_line(asked.question.as_deref().unwrap_or_default());
        if self.upgrades.is_empty() {
            return Summary {
                title,
                headline: self.answer.clone().map(headline),
                inputs,
                settings,
                ..Summary::default()
            };
        }
        inputs.extend(self.answer.iter().map(|answer| Input {
            label: Label::new("Asked", Ink::Text),
            text: format!("“{title}” {answer}"),
        }));
        let chances = self.best_mix.iter().chain(&self.sure_mix).filter_map(|mix| mix.chance);
        let simulated = chances.filter(|chance| chance.method == Method::Simulated);
        let tries = simulated.map(|chance| chance.tries).min().map(|tries| grouped(tries as f64));
        let [crafts, sure_crafts] = self.craft_tables();
        Summary {
            title: format!("The way to {}", join_list(&self.upgrades, "and")),
            headline: self.headline().map(headline),
            inputs,
            settings,
            tables: [self.mix_table(), crafts, sure_crafts, self.chance_table(), Some(self.material_table()), self.stage_table()].into_iter().flatten().collect(),
            notes: self.notes(),
            source: tries.map(|tries| format!("Chances with a margin are simulated, over at least {tries} tries with seed {}. Margins are 95% intervals.", asked.seed)),
            ..Summary::default()
        }
    }
}
