//! Reads an attack roll and the damage of its hit.

use super::prose::{damage_in, damage_pattern, number};
use crate::d20::monster::{Action, Attack, Condition};

const HEAD: &str =
    r"^(melee or ranged|melee|ranged) (weapon |spell )?attack(?: roll)?:? ?([+-] ?\d{1,2})\b";

pub fn begins_an_attack(text: &str) -> bool {
    pattern!(HEAD).is_match(text)
}

/// Fills in the action's attack and damage, and returns the text after those. `None` if it does not say what a hit does.
pub fn read<'a>(text: &'a str, action: &mut Action) -> Option<&'a str> {
    let head = pattern!(HEAD).captures(text)?;
    let hit = pattern!(r"\bhit ?: ?").find(text)?;
    action.attack = Some(Attack {
        bonus: number(&head, 3)?,
        is_melee: head[1].contains("melee"),
        is_ranged: head[1].contains("ranged"),
        is_spell: head.get(2).is_some_and(|it| it.as_str() == "spell "),
    });
    let target = &text[..hit.start()];
    let is_held =
        pattern!(r"one (\w+ ){1,4}grappled by").is_match(target) && !target.contains(" not ");
    action.needs = match is_held {
        true => Some(Condition::Grappled),
        false => target.contains("one prone").then_some(Condition::Prone),
    };

    let part = pattern!(
        r"^,? ?(?P<joint>plus |and |or )?",
        &*damage_pattern(),
        r"(?P<proviso> (?:if|while|when|in|with|at|against) .*?(?:,|\.|$| or \d))?"
    );
    let mut rest = &text[hit.end()..];
    while let Some(found) = part.captures(rest) {
        let proviso = found.name("proviso").map_or("", |it| it.as_str());
        let is_added = found.name("joint").is_some_and(|joint| joint.as_str() != "or ");
        let is_another_grip =
            pattern!(r"two hands|at range|enlarged|shillelagh|\bform\b").is_match(proviso);
        if action.damage.is_empty() && (proviso.is_empty() || proviso.starts_with(" in melee"))
            || is_added && proviso.is_empty()
        {
            action.damage.push(damage_in(&found));
        } else if !is_added && pattern!("half of its hit points|bloodied").is_match(proviso) {
            action.wounded_damage = Some(damage_in(&found));
        } else if is_added || !is_another_grip {
            break;
        }
        // What ends a proviso belongs to the text after it.
        let closing = pattern!(r"(,|\.| or \d)$").find(proviso).map_or(0, |it| it.len());
        rest = &rest[found[0].len() - closing..];
    }
    Some(rest)
}
