//! What a player wants and has, before it is checked.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::draft::AMOUNTS;
use super::{Game, Plan, Report};
use crate::battle::file::same;
use crate::number::Range;
use crate::problem::{quote, unknown};
use crate::{Problem, Problems, run};

/// Upgrades to plan for, a question to answer, or both.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The built-in one by default.
    pub game: Game,
    /// The names of those that are wanted. Their needs add up.
    pub upgrades: Vec<String>,
    /// By the names of the materials.
    pub owned: BTreeMap<String, u64>,
    /// How many stages are cleared. The next one is open too. By default all are.
    pub cleared: Option<u32>,
    /// Such as `Can I upgrade to mage?`
    pub question: Option<String>,
    /// Decides the simulated chances. Below 2^53.
    pub seed: u64,
}

/// Where the player stands.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Standing {
    pub owned: Vec<f64>,
    /// How many stages are.
    pub open: usize,
}

impl Request {
    /// In the built-in game, with nothing owned and every stage open.
    pub fn new(upgrades: impl IntoIterator<Item = impl Into<String>>) -> Request {
        Request { upgrades: upgrades.into_iter().map(Into::into).collect(), ..Request::default() }
    }

    /// Works it out on this thread.
    pub fn run(&self) -> Result<Report, Problems> {
        let mut plan = Plan::new(self.clone())?;
        while let Some(errand) = plan.next_errand() {
            plan.take(errand.run());
        }
        Ok(plan.report())
    }

    /// A stage by its name or its number, as the count for `cleared`.
    #[doc(hidden)]
    pub fn read_cleared(&self, text: &str) -> Result<u32, String> {
        let counted = || {
            self.cleared_range()
                .read(text, crate::number::Convention::Point)
                .map(|it| it.value as u32)
        };
        self.game.find_stage(text.trim()).map_or_else(counted, |at| Ok(at as u32 + 1))
    }

    /// `magic=1`
    #[doc(hidden)]
    pub fn own(&mut self, pair: &str) -> Result<(), String> {
        let (name, amount) = pair
            .rsplit_once(['=', ':'])
            .ok_or_else(|| format!("{} has no amount. Write magic=1,attack=2.", quote(pair)))?;
        self.owned.retain(|known, _| !same(known, name.trim()));
        self.owned.insert(
            name.trim().into(),
            AMOUNTS.read(amount, crate::number::Convention::Point)?.value as u64,
        );
        Ok(())
    }

    fn cleared_range(&self) -> Range {
        Range::Whole(0, self.game.stages.len() as u64)
    }

    /// Also the places of the upgrades.
    pub(super) fn check(&self) -> Result<(Standing, Vec<usize>), Problems> {
        let game = &self.game;
        let mut problems = run::out_of_range(&[
            ("cleared", self.cleared_range(), self.cleared.map(f64::from)),
            ("seed", run::SEEDS, Some(self.seed as f64)),
        ]);
        let mut keep = |place: &str, found: Result<usize, String>| {
            found.map_err(|why| problems.push(Problem::new(place, why))).ok()
        };
        let find = |noun, name: &str, known: &[&str]| {
            known
                .iter()
                .position(|known| same(known, name.trim()))
                .ok_or_else(|| unknown(noun, name, known))
        };

        let (names, mut upgrades): (Vec<&str>, _) =
            (game.upgrades.iter().map(|upgrade| &*upgrade.0).collect(), Vec::new());
        for name in &self.upgrades {
            let once = |at| {
                if upgrades.contains(&at) {
                    Err(format!("{} is named twice.", quote(name)))
                } else {
                    Ok(at)
                }
            };
            let found = keep("upgrades", find("upgrade", name, &names).and_then(once));
            upgrades.extend(found);
        }
        if self.upgrades.is_empty() && self.question.is_none() {
            keep(
                "upgrades",
                Err(format!("Pick an upgrade to plan for, such as {}.", quote(names[0]))),
            );
        }
        let (names, mut owned): (Vec<&str>, _) =
            (game.materials.iter().map(String::as_str).collect(), vec![0.0; game.materials.len()]);
        for (name, &amount) in &self.owned {
            keep("owned", AMOUNTS.check(amount as f64).and(find("material", name, &names)))
                .inspect(|&at| owned[at] = amount as f64);
        }
        let open =
            self.cleared.map_or(usize::MAX, |cleared| cleared as usize + 1).min(game.stages.len());
        Problems::check(problems).map(|()| (Standing { owned, open }, upgrades))
    }
}
