//! What a reader should know before trusting the figures.

use oddsmith_base::Side;
use oddsmith_base::luck::{Model, Start};
use oddsmith_base::number::{counted, grouped, one_in, rounded};
use oddsmith_duel::exact;
use oddsmith_duel::formulas::Rule;
use oddsmith_duel::matchup::Rolls;
use oddsmith_duel::strike::Unknown;

use crate::duel::Report;
use crate::summary::Wording;

impl Wording<'_, Report> {
    pub(super) fn is_solvable(&self) -> bool {
        exact::effort(&self.matchup).is_some()
    }

    pub(super) fn notes(&self) -> Vec<String> {
        let mut notes: Vec<String> =
            Side::BOTH.into_iter().filter_map(|side| self.no_chance_note(side)).collect();
        notes.extend(Side::BOTH.into_iter().filter_map(|side| self.high_defense_note(side)));
        if self.exact.is_none() && !self.is_solvable() {
            notes.push(format!("Simulated only: {}", self.why_simulated_only()));
        }
        if self.rules.luck == Model::TwoRolls {
            notes.push(match self.rolls_to_hit() {
                true => "The game rolls its own dice to hit, so two rolls change nothing.".into(),
                false => "The hit chances are the true ones, after two rolls.".into(),
            });
        }
        if self.is_settled() {
            notes.push("No roll can change that, so no battle needs simulating.".into());
        }
        notes
    }

    pub(super) fn rolls_to_hit(&self) -> bool {
        matches!(&self.matchup.rolls, Rolls::Formulas(it) if it.of(Side::A, Rule::HitChance).rolls())
    }

    fn why_simulated_only(&self) -> &'static str {
        match self.matchup.unknown() {
            Some(Unknown::ReadsHp) => "a formula reads HP, which changes during the battle.",
            Some(Unknown::ReadsRound) => {
                "a formula reads the round's number, which changes during the battle."
            }
            Some(Unknown::TooManyOutcomes) => "a formula has too many outcomes to work out.",
            None if self.matchup.luck.remembers() && self.rules.start == Start::Fresh => {
                "there are no exact odds where one roll bears on the next. \
                The hit chances are the long run’s: after a fresh start the first attacks may differ."
            }
            None if self.matchup.luck.remembers() => {
                "there are no exact odds where one roll bears on the next."
            }
            None if exact::has_no_method(&self.matchup) => {
                "the damage mixes too many ranges of fractions to work out."
            }
            None => "this fight is too long to solve quickly.",
        }
    }

    /// Whether a defense near 100 or past it cuts someone's damage to 1, which flat defense would not.
    pub fn suggests_flat_defense(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.high_defense_note(side).is_some())
    }

    pub(in crate::duel) fn high_defense_note(&self, side: Side) -> Option<String> {
        let (strike, defense) =
            (side.of(self.matchup.classic()?), self.fighter(side.foe()).defense);
        let cut_to_one =
            defense >= 100.0 || (strike.base == 1.0 && self.fighter(side).attack >= 10.0);
        (self.rules.flat_defense.is_none() && cut_to_one && strike.hit.yes > 0.0).then(|| {
            format!(
                "{}’s defense of {} cuts {}’s damage to 1, plus a random 0 to {}: defense counts as a percentage. Flat defense subtracts it instead.",
                self.name(side.foe()),
                grouped(defense),
                self.name(side),
                rounded(strike.spread, 4),
            )
        })
    }

    fn no_chance_note(&self, side: Side) -> Option<String> {
        let (name, strike) = (self.name(side), self.matchup.strike(side));
        if self.matchup.can_win(side) {
            let win = self.exact.as_ref()?.side(side).win;
            return (win < 1e-4).then(|| format!("{name}’s chance is {}.", one_in(win)));
        }
        let limit = self.rules.round_limit;
        let attacks =
            self.matchup.schedules().map(|(order, _)| order.attacks_by(side, limit)).max();
        let reason = match (f64::from(attacks.unwrap_or(0)), strike.fewest_hits()) {
            _ if !strike.can_hit() => "its attacks never land".to_owned(),
            _ if self.matchup.order.attacks_a_turn(side) == 0 => "it has no strikes".to_owned(),
            (0.0, _) => "it is too slow to attack before the round limit".to_owned(),
            (_, f64::INFINITY) => "its hits deal no damage".to_owned(),
            (attacks, hits) if attacks < hits => format!(
                "it needs {} or more, and the round limit allows {}",
                counted(hits, "hit"),
                counted(attacks, "attack"),
            ),
            _ => format!("{} never misses, and always finishes first", self.name(side.foe())),
        };
        Some(format!("{name} cannot win: {reason}."))
    }
}
