//! Checks the triggers of a unit or of a status.

use oddsmith_base::formula::Expr;
use oddsmith_battle::scenario::*;

use super::names::Moreover;
use super::{Checker, Span};
use crate::battle::file::{Node, keys};

/// The keys by which a trigger changes a hit, with the events that allow each.
const CHANGES: [(&str, &[&str]); 5] = [
    ("add", &["before_dealing", "before_hit"]),
    ("multiply", &["before_dealing", "before_hit"]),
    ("set", &["before_dealing", "before_hit"]),
    ("cancel", &["targeted", "failed_save", "before_dealing", "before_hit"]),
    ("redirect", &["targeted", "before_hit"]),
];

impl Checker {
    pub(super) fn triggers(&mut self, owner: &Node) -> Vec<Trigger> {
        self.list(owner, "triggers", MOST_TRIGGERS)
            .iter()
            .filter_map(|node| self.trigger(node))
            .collect()
    }

    fn trigger(&mut self, node: &Node) -> Option<Trigger> {
        self.table(node, keys::TRIGGER).then_some(())?;
        self.required(node, "event", "\"hit\", or \"hp_below\", \"fall\" or \"round\"");
        let event = self.word(node, "event", &keys::EVENTS);
        let cause = self.cause(node, event);
        let has_a_hit = cause.is_none_or(Cause::has_a_hit);
        let changes_the_hit = self.check_changes(node, event);
        let (mut tactic, change) =
            self.reading(if has_a_hit { Moreover::Cause } else { Moreover::Nothing }, |checker| {
                (checker.line(node, Some(has_a_hit), !changes_the_hit), checker.change(node, true))
            });
        let whose = self.pick(
            node,
            "whose",
            &keys::WATCHED,
            &[Whose::Own, Whose::Ally, Whose::OtherAlly, Whose::Foe, Whose::Other],
        );
        if node.get("on").is_none() {
            tactic.on = match (cause, whose) {
                (Some(Cause::Hit), Whose::Own) => Aim::AttackerOrRandom,
                (Some(Cause::Fall | Cause::HpBelow(_)), Whose::Own) => Aim::Random,
                (_, Whose::Own) if !has_a_hit => Aim::Random,
                _ => Aim::InvolvedOrRandom,
            };
        }
        self.warn_if_unused(node, "on", node.get("use").is_some(), "an action to use");
        self.warn_if_unused(
            node,
            "per",
            node.get("times").is_some() || event == Some("hp_below"),
            "times",
        );
        self.warn_if_unused(
            node,
            "whose",
            event != Some("round"),
            "an event that happens to one unit",
        );
        for key in ["type", "action"] {
            self.warn_if_unused(node, key, has_a_hit, "an event that has a hit");
        }
        let redirect = self.pick(
            node,
            "redirect",
            &keys::REDIRECTS,
            &[None, Some(Redirect::ToBearer), Some(Redirect::ToAttacker)],
        );
        self.scenario.rules.has_friendly_fire |= redirect == Some(Redirect::ToAttacker)
            || redirect.is_some() && matches!(whose, Whose::Foe | Whose::Other);
        let times = self.fixed(node, "times", Span::whole(0.0, 1e12));
        Some(Trigger {
            times: times.or((event == Some("hp_below")).then_some(1.0)),
            per: self.pick(
                node,
                "per",
                &keys::PERIODS,
                &[Period::Battle, Period::Round, Period::Turn],
            ),
            filter: Some(self.filter(node)).filter(|_| has_a_hit).unwrap_or_default(),
            while_fallen: self.flag(node, "while_fallen").unwrap_or(false),
            cancels: self.flag(node, "cancel").unwrap_or(false),
            marker: self.add_formula(Expr::Number(0.0), node, false),
            cause: cause?,
            tactic,
            whose,
            change,
            redirect,
        })
    }

    fn cause(&mut self, node: &Node, event: Option<&str>) -> Option<Cause> {
        let share = self.fixed(node, "share", Span::CHANCE);
        let [first, every] =
            ["round", "every"].map(|key| self.fixed(node, key, Span::ROUNDS).map(|n| n as u32));
        self.warn_if_unused(node, "share", event == Some("hp_below"), "event = \"hp_below\"");
        for key in ["round", "every"] {
            self.warn_if_unused(node, key, event == Some("round"), "event = \"round\"");
        }
        Some(match event? {
            "hp_below" => {
                self.required(node, "share", "0.5");
                Cause::HpBelow(share?)
            }
            "fall" => Cause::Fall,
            "hit" => Cause::Hit,
            "round" => {
                let every = every.unwrap_or(u32::from(first.is_none()));
                Cause::Round { first: first.unwrap_or(every), every }
            }
            // The other events come last among the words, in the order of the occasions.
            word => Cause::AtOnce(
                *keys::EVENTS
                    .iter()
                    .rev()
                    .zip(Occasion::ALL.iter().rev())
                    .find(|it| *it.0 == word)?
                    .1,
            ),
        })
    }

    /// Refuses a change that the event does not allow, and returns whether the trigger has any.
    fn check_changes(&mut self, node: &Node, event: Option<&str>) -> bool {
        let mut has_any = false;
        for (entry, events) in
            CHANGES.iter().filter_map(|(key, events)| Some((node.get(key)?, events)))
        {
            has_any = true;
            if event.is_some_and(|event| !events.contains(&event)) {
                self.refuse(
                    &entry.path,
                    format!("This needs one of the events {}.", events.join(", ")),
                );
            }
        }
        has_any
    }
}
