//! What a player wants and has, before it is checked.

use std::collections::BTreeMap;

use oddsmith_base::number::Range;
use oddsmith_base::problem::{quote, unknown};
use oddsmith_base::{Problem, Problems, run};
use serde::{Deserialize, Serialize};

use super::raw_game::AMOUNTS;
use super::{Game, PlannerJob, Report};
use crate::battle::file::same;
use crate::job::run_here;

/// Upgrades to plan for, a question to answer, or both.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The game to plan in. By default the built-in one.
    pub game: Game,
    /// The names of the wanted upgrades. Their needs add up.
    pub upgrades: Vec<String>,
    /// How much the player owns of each material, by name.
    pub owned: BTreeMap<String, u64>,
    /// How many stages are cleared. The next one is open too. By default all are.
    pub cleared: Option<u32>,
    /// A question in English, such as `Can I upgrade to mage?`
    pub question: Option<String>,
    /// Decides the simulated chances. Below 2^53.
    pub seed: u64,
}

/// The player's progress.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Standing {
    pub owned: Vec<f64>,
    /// The number of open stages.
    pub open: usize,
}

impl Request {
    /// A request for these upgrades in the built-in game, with nothing owned and every stage open.
    pub fn new(upgrades: impl IntoIterator<Item = impl Into<String>>) -> Request {
        Request { upgrades: upgrades.into_iter().map(Into::into).collect(), ..Request::default() }
    }

    /// Works out the plan on this thread.
    pub fn run(&self) -> Result<Report, Problems> {
        run_here(PlannerJob::new(self.clone())?)
    }

    fn cleared_range(&self) -> Range {
        Range::Whole(0, self.game.stages.len() as u64)
    }

    /// Returns the player's progress, and the indices of the wanted upgrades.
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

/// Reads a stage's name or number as a value for `cleared`.
pub fn read_cleared(request: &Request, text: &str) -> Result<u32, String> {
    let counted = || {
        request
            .cleared_range()
            .read(text, oddsmith_base::number::Convention::Point)
            .map(|it| it.value as u32)
    };
    request.game.find_stage(text.trim()).map_or_else(counted, |at| Ok(at as u32 + 1))
}

/// Adds what the player owns of one material, written as `magic=1`.
pub fn own(request: &mut Request, pair: &str) -> Result<(), String> {
    let (name, amount) = pair
        .rsplit_once(['=', ':'])
        .ok_or_else(|| format!("{} has no amount. Write magic=1,attack=2.", quote(pair)))?;
    request.owned.retain(|known, _| !same(known, name.trim()));
    request.owned.insert(
        name.trim().into(),
        AMOUNTS.read(amount, oddsmith_base::number::Convention::Point)?.value as u64,
    );
    Ok(())
}
