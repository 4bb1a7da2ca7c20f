//! Triggers in a few words, for tables.

use oddsmith_base::number::percent;
use oddsmith_battle::scenario::{Cause, Occasion, Trigger, Whose};

pub(super) fn event_in_words(trigger: &Trigger) -> String {
    let who = match trigger.whose {
        Whose::Own => "it",
        Whose::Ally | Whose::OtherAlly => "an ally",
        Whose::Foe => "a foe",
        Whose::Other => "another",
    };
    let is_own = trigger.whose == Whose::Own;
    match trigger.cause {
        Cause::HpBelow(share) if is_own => format!("under {} HP", percent(share)),
        Cause::HpBelow(share) => format!("when {who} is under {} HP", percent(share)),
        Cause::Fall if is_own => "on falling".into(),
        Cause::Fall => format!("when {who} falls"),
        Cause::Hit if is_own => "when hit".into(),
        Cause::Hit => format!("when {who} is hit"),
        Cause::Round { first, every: 0 } => format!("in round {first}"),
        Cause::Round { every: 1, .. } => "each round".into(),
        Cause::Round { every, .. } => format!("every {every} rounds"),
        Cause::AtOnce(occasion) => match occasion {
            Occasion::BattleStart => "at the start".into(),
            Occasion::RoundEnd => "at the end of a round".into(),
            Occasion::TurnStart => format!("when {who} starts a turn"),
            Occasion::TurnEnd => format!("when {who} ends a turn"),
            Occasion::Targeted => format!("when {who} is targeted"),
            Occasion::FailedSave => format!("when {who} fails a save"),
            Occasion::BeforeDealing => format!("before {who} deals damage"),
            Occasion::BeforeHit => format!("before {who} is hit"),
            Occasion::Dealt => format!("after {who} lands a hit"),
            Occasion::Damaged => format!("after {who} takes damage"),
            Occasion::Miss => format!("when {who} misses"),
            Occasion::Dodge => format!("when {who} is missed"),
        },
    }
}

/// What a trigger without an action does.
pub(super) fn change_in_words(trigger: &Trigger) -> &'static str {
    match trigger {
        Trigger { cause: Cause::AtOnce(Occasion::FailedSave), .. } => "passes it",
        Trigger { cancels: true, .. } => "cancels the hit",
        Trigger { redirect: Some(_), .. } => "redirects the hit",
        _ => "changes the damage",
    }
}
