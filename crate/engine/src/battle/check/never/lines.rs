//! Lines of tactics and triggers that can never apply.

use oddsmith_base::number::{grouped, plain};
use oddsmith_battle::scenario::*;

use super::Survey;
use super::blows::Concern;
use super::bounds::{Posture, Situation, hull};

impl Survey<'_> {
    pub(super) fn check_tactic(&mut self, tactic: &Tactic, users: u64) {
        if self.is_line_off(tactic) {
            return;
        }
        let actions = &self.scenario.actions;
        let revives = |&at: &usize| actions[at].revive.is_some();
        let may_be_fallen = tactic.wastes
            || tactic
                .uses
                .iter()
                .any(|it| revives(&it.0) || actions[it.0].sequence.iter().any(revives));
        let at = Situation {
            user: (users, Posture::Standing),
            target: (
                self.targets_of(tactic, users),
                if may_be_fallen { Posture::Any } else { Posture::Standing },
            ),
            ..Situation::default()
        };
        self.check_line(tactic, &at, false);
    }

    pub(super) fn check_trigger(&mut self, trigger: &Trigger, bearers: u64) {
        let (tactic, last_round) = (&trigger.tactic, self.scenario.rules.round_limit);
        let (watched, whom) = match trigger.whose {
            Whose::Own => (Whom::Own, "this unit"),
            Whose::Ally => (Whom::Allies, "its side"),
            Whose::OtherAlly => (Whom::OtherAllies, "another unit of its side"),
            Whose::Foe => (Whom::Foes, "a foe"),
            Whose::Other => (Whom::Everyone, "another unit"),
        };
        let concern = Concern::of_trigger(trigger, self.reach(bearers, watched));
        let why = match trigger.cause {
            _ if trigger.times == Some(0.0) || self.is_line_off(tactic) => return,
            Cause::Round { first, .. } if first > last_round => {
                Some(format!("the last round is {}", grouped(last_round.into())))
            }
            _ => concern.and_then(|concern| self.why_no_blow(&concern, whom)),
        };
        if why.is_some() {
            return self.never(&tactic.place, why);
        }
        let posture = match (trigger.cause, trigger.whose) {
            (Cause::Fall, Whose::Own) if !self.may_rise_at_once => Posture::Fallen,
            (Cause::Fall, Whose::Own | Whose::Ally) => Posture::Any,
            _ if trigger.while_fallen => Posture::Fallen,
            _ => Posture::Standing,
        };
        let at = Situation {
            user: (bearers, posture),
            target: (self.targets_of(tactic, bearers), Posture::Any),
            rounds: match trigger.cause {
                Cause::AtOnce(Occasion::BattleStart) => Some([1.0; 2]),
                Cause::Round { first, every } => {
                    Some([first, if every == 0 { first } else { last_round }].map(f64::from))
                }
                _ => None,
            },
            hit: concern.map(|concern| (concern, trigger.cause)),
        };
        self.check_line(tactic, &at, true);
    }

    fn is_line_off(&self, tactic: &Tactic) -> bool {
        tactic.when.into_iter().chain(tactic.chance).any(|it| self.is_off(it))
    }

    /// A trigger without an action could have anyone as the other unit of its hit.
    fn targets_of(&self, tactic: &Tactic, users: u64) -> u64 {
        let reach =
            tactic.uses.iter().map(|it| self.reach(users, self.scenario.actions[it.0].whom));
        reach.reduce(|all, more| all | more).unwrap_or(self.reach(users, Whom::Everyone))
    }

    fn check_line(&mut self, tactic: &Tactic, at: &Situation, is_trigger: bool) {
        if let why @ Some(_) = self.why_false(tactic.when, at) {
            return self.never(&tactic.place, why);
        }
        for &(action, weight) in &tactic.uses {
            let place = weight
                .filter(|_| tactic.uses.len() > 1)
                .map_or(&tactic.place, |it| &self.scenario.formulas[it].place);
            self.never(
                place,
                self.why_no_part(&self.scenario.actions[action], at.user.0, is_trigger),
            );
        }
    }

    /// Says why none of `users` ever has the part of a turn that the action takes, if so.
    fn why_no_part(&self, action: &Action, users: u64, is_trigger: bool) -> Option<String> {
        let name = &action.title.name;
        let (key, default) = match action.takes {
            TurnPart::Reaction if !is_trigger => {
                return Some(format!("{name} is a reaction, and only triggers use those"));
            }
            TurnPart::Action if !is_trigger && action.takes_count > 1.0 => {
                ("actions_per_turn", 1.0)
            }
            TurnPart::Bonus => ("bonus_actions", 1.0),
            TurnPart::Reaction => ("reactions", 1.0),
            TurnPart::Legendary => ("legendary_actions", 0.0),
            TurnPart::Action | TurnPart::Free => return None,
        };
        let allowance = |user: usize| {
            let unit = &self.scenario.units[self.scenario.fighters[user].unit];
            let Some(formula) =
                unit.allowances.get(action.takes as usize).unwrap_or(&unit.actions_per_turn)
            else {
                return [default; 2];
            };
            match self.range_of(*formula, &Situation::between(1 << user, 1 << user)) {
                [0.0, 0.0] if self.is_a_switch(*formula) => [action.takes_count; 2],
                range => range,
            }
        };
        let most =
            self.spend(users.count_ones() as usize).then(|| hull(each(users).map(allowance))[1])?;
        (most < action.takes_count).then(|| {
            format!(
                "{name} takes {} of the unit’s {key}, and it has {}",
                plain(action.takes_count),
                plain(most.floor().max(0.0))
            )
        })
    }
}
