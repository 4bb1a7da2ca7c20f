//! A duel as it is asked for, before it is checked.

use oddsmith_base::run::default_runs;
use oddsmith_base::text::one_line;
use oddsmith_base::{Problem, Problems, Side};
use oddsmith_duel::formulas::Fault;
use oddsmith_duel::matchup::Matchup;
use oddsmith_duel::{Fighter, Rules};
use serde::{Deserialize, Serialize};

use super::game::{self, BUILT_IN, CLASSIC, Stat};
use super::{DuelJob, Field, Game, PRESETS, Report, field};
use crate::job::run_here;

/// A duel to work out. The default is Warrior against Guardian.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The first fighter.
    #[serde(default)]
    pub a: Fighter,
    /// The second fighter.
    #[serde(default)]
    pub b: Fighter,
    /// The game whose stats and formulas apply. Without one, the classic rules do.
    #[serde(default)]
    pub game: Option<Game>,
    /// The rules of the fight.
    #[serde(default)]
    pub rules: Rules,
    /// The battles to simulate, from 1 to 10^10. 100,000 by default.
    #[serde(default = "default_runs")]
    pub runs: u64,
    /// Overrides `runs`: simulate until every share's 95% margin is at most this. 0.001 is ±0.1%.
    #[serde(default)]
    pub until: Option<f64>,
    /// Decides every roll of the simulation. Below 2^53, so that JSON keeps it whole.
    #[serde(default)]
    pub seed: u64,
}

impl Request {
    /// A duel under the default rules, with 100,000 battles from seed 0.
    pub fn new(a: Fighter, b: Fighter) -> Request {
        Request {
            a,
            b,
            game: None,
            rules: Rules::default(),
            runs: default_runs(),
            until: None,
            seed: 0,
        }
    }

    /// A game's example fight, whose stats are the game's defaults.
    pub fn under(game: Game) -> Request {
        let names = game::file_of(&game).fighters.clone();
        let [a, b] = names.map(|name| Fighter::default().named(name));
        Request { game: Some(game), ..Request::new(a, b) }
    }

    /// Works the duel out on this thread.
    pub fn run(&self) -> Result<Report, Problems> {
        run_here(DuelJob::new(self.clone())?)
    }

    /// The game, unless that is the classic rules.
    pub(crate) fn own_game(&self) -> Option<&Game> {
        self.game.as_ref().filter(|game| game::id_of(game) != Some(CLASSIC))
    }

    /// The stats that the fighters need.
    pub(crate) fn stat_list(&self) -> &[Stat] {
        game::stats_of(self.game.as_ref().unwrap_or_else(|| BUILT_IN[0].game()))
    }

    /// The request with every stat filled in, and the numbers that decide the duel. Or else every problem.
    pub(crate) fn checked(&self) -> Result<(Request, Matchup), Problems> {
        let mut problems = Vec::new();
        let [a, b] = Side::BOTH.map(|side| self.checked_fighter(side, &mut problems));
        problems.extend(self.problems_in_fields());
        Problems::check(problems)?;
        let matchup = match self.own_game() {
            Some(game) => Matchup::of_formulas(game::bind(game, [&a, &b]), &self.rules)
                .map_err(|fault| self.problem_of(fault))?,
            None => Matchup::new(&a, &b, &self.rules),
        };
        let chances =
            matchup.strikes.iter().filter_map(|strike| strike.hit.ok()).map(|hit| hit.yes);
        if let Some(why) =
            chances.filter(|&hit| hit > 0.0 && hit < 1.0).find_map(|hit| matchup.luck.refusal(hit))
        {
            return Err(Problem::new(Field::FromZero.place(), why).into());
        }
        let (game, rules) = (self.own_game().cloned(), self.rules.clone());
        Ok((Request { a, b, game, rules, ..*self }, matchup))
    }

    /// Those apart from the fighters' stats.
    pub(crate) fn problems_in_fields(&self) -> Vec<Problem> {
        Field::all().filter_map(|field| field::problem(field, self)).collect()
    }

    pub(super) fn problem_of(&self, fault: Fault) -> Problem {
        game::problem_of(fault, &self.name(fault.side))
    }

    /// What to call a fighter: never empty, and never the same as its foe.
    pub(crate) fn name(&self, side: Side) -> String {
        let named = |side: Side| match one_line(&self.fighter(side).name) {
            name if name.is_empty() => format!("Fighter {side:?}"),
            name => name,
        };
        match named(side) {
            name if name == named(side.foe()) => format!("{name} {side:?}"),
            name => name,
        }
    }

    pub(crate) fn fighter(&self, side: Side) -> &Fighter {
        side.pick(&self.a, &self.b)
    }

    pub(crate) fn fighter_mut(&mut self, side: Side) -> &mut Fighter {
        side.pick(&mut self.a, &mut self.b)
    }
}

/// Every problem that would keep a duel from starting.
pub fn check(request: &Request) -> Result<(), Problems> {
    request.checked().map(drop)
}

impl Default for Request {
    fn default() -> Request {
        PRESETS[0].request()
    }
}
