//! Checks the fighters' stats against their game, and fills in those that are left out.

use oddsmith_base::number::Convention;
use oddsmith_base::problem::{nearest, quote, unknown};
use oddsmith_base::{Problem, Side};
use oddsmith_duel::Fighter;
use oddsmith_duel::fighter::{StatValue, set_stat, stat_of, stats_of};
use oddsmith_duel::formulas::Rule;

use super::Request;
use super::game::{Stat, file_of, place_of};
use crate::sheet::headings;

/// Where a fighter's stat is in a request, such as `a.attack`.
pub fn stat_place(side: Side, id: &str) -> String {
    format!("{}.{id}", side.pick("a", "b"))
}

impl Request {
    /// This side's fighter with every stat that the game reads, each a number in its range or dice.
    pub(super) fn checked_fighter(&self, side: Side, problems: &mut Vec<Problem>) -> Fighter {
        let (given, in_use, game) = (self.fighter(side), self.stat_list(), self.own_game());
        let unused = game.into_iter().flat_map(|game| &file_of(game).stats);
        let known = || in_use.iter().chain(unused.clone());
        let (mut fighter, earlier) = (given.clone(), problems.len());
        for (id, value) in stats_of(given) {
            let read = |stat: &Stat| match value {
                StatValue::Number(number) => stat.check(number),
                StatValue::Text(text) => stat
                    .read(&text, Convention::Point, game.is_some())
                    .map(|value| set_stat(&mut fighter, id, value)),
            };
            let checked = known()
                .find(|stat| stat.id == id)
                .map_or_else(|| Err(unknown_stat(id, in_use)), read);
            problems.extend(checked.err().map(|why| Problem::new(stat_place(side, id), why)));
        }
        for stat in in_use.iter().filter(|stat| stat_of(given, &stat.id).is_none()) {
            match stat.defaults.as_ref().filter(|_| self.game.is_some()) {
                Some(defaults) => set_stat(&mut fighter, &stat.id, side.of(defaults).clone()),
                None => problems.extend(self.missing(side, stat)),
            }
        }
        let position = |place: &str| in_use.iter().position(|it| stat_place(side, &it.id) == place);
        problems[earlier..].sort_by_key(|problem| position(&problem.place));
        fighter
    }

    /// A stat that neither fighter has, and that the game does not declare, is likely a typo in a formula.
    fn missing(&self, side: Side, stat: &Stat) -> Option<Problem> {
        let (place, id) = (stat_place(side, &stat.id), &stat.id);
        let Some(file) = self.own_game().map(file_of) else {
            return Some(Problem::new(place, "This stat is left out, or is not a number."));
        };
        let reads = |&rule: &Rule| file.stats_read_by(rule).iter().any(|read| read.0 == *id);
        let declared: Vec<&str> = file.stats.iter().map(|stat| stat.id.as_str()).collect();
        let is_unheard_of =
            !declared.contains(&id.as_str()) && stat_of(self.fighter(side.foe()), id).is_none();
        let Some(rule) = Rule::all().find(reads).filter(|_| is_unheard_of) else {
            return Some(Problem::new(
                place,
                "This stat is left out, and the game has no default for it.",
            ));
        };
        let fix = match nearest(id, &declared) {
            Some(meant) => format!("Did you mean {}?", quote(meant)),
            None => "If it is a new one, give both fighters a value for it.".into(),
        };
        (side == Side::A)
            .then(|| Problem::new(place_of(rule), format!("No stat {}. {fix}", quote(id))))
    }
}

pub fn unknown_stat(id: &str, stats: &[Stat]) -> String {
    match stats.iter().find(|stat| headings::stat(&stat.id) == headings::stat(id)) {
        Some(meant) => format!("No stat {}. Did you mean {}?", quote(id), quote(&meant.id)),
        None => unknown("stat", id, &stats.iter().map(|stat| stat.id.as_str()).collect::<Vec<_>>()),
    }
}
