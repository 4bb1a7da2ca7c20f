//! Reads a list of spells, with its slots or its uses a day.

use super::ability_named;
use super::prose::{ABILITY, number};
use crate::d20::monster::{Casting, Spell};

pub const LIST_HEAD: &str = r"(?:cantrips(?: \(at will\))?|at will|(\d)(?:st|nd|rd|th)[ -]level \((\d) slots?\)|(\d)/day(?: each)?) ?:";
const MOST_SPELLS: usize = 60;

/// Adds the spells in `text` to `casting`, and returns whether there were any. `uses` is the limit of the whole ability.
pub fn read(text: &str, uses: Option<u32>, modifiers: [i32; 6], casting: &mut Casting) -> bool {
    let figure =
        |pattern: &regex_lite::Regex| pattern.captures(text).and_then(|it| number::<i32>(&it, 1));
    let ability = pattern!(ABILITY).find(text).and_then(|it| ability_named(it.as_str()));
    casting.modifier = ability.map_or(casting.modifier, |at| modifiers[at]);
    // Without a printed DC, that of the lowest proficiency bonus.
    let dc = figure(pattern!(r"save dc (\d{1,2})")).unwrap_or(10 + casting.modifier);
    casting.dc = casting.dc.max(dc);
    casting.attack = figure(pattern!(r"([+-]\d{1,2}) to hit")).unwrap_or(casting.dc - 8);
    let level = figure(pattern!(r"(\d{1,2})\w\w[ -]level spellcaster"));
    casting.level = level.map_or(casting.level, i32::unsigned_abs);

    let (known, heads) =
        (casting.spells.len(), Vec::from_iter(pattern!(LIST_HEAD).captures_iter(text)));
    let span = |at: usize| heads.get(at).and_then(|head| head.get(0)).map(|it| it.range());
    for (at, head) in heads.iter().enumerate() {
        let start = span(at).map_or(0, |it| it.end);
        let list = &text[start..span(at + 1).map_or(text.len(), |it| it.start)];
        let slots = number::<usize>(head, 1).filter(|&level| level > 0).zip(number::<u32>(head, 2));
        if let Some((level, count)) = slots {
            casting.slots.resize(casting.slots.len().max(level), 0);
            casting.slots[level - 1] = count;
        }
        let list = pattern!(r"(\* ?)?the \w+ casts these.*").replace(list, "");
        let each = pattern!(r"([a-z][a-z'/ ]+)\*?(?:\((?:level (\d))?[^)]*\))?");
        casting.spells.extend(each.captures_iter(&list).map(|found| Spell {
            name: super::short(&found[1]),
            is_innate: slots.is_none(),
            uses: number(head, 3),
            level: number(&found, 2),
        }));
    }
    let lone = pattern!(
        r"\bcasts? (?:the )?([a-z'/, ]+?)(?: spell)?(?: \(|,? requiring|,? using| in response| on itself| at will|\.)"
    );
    let names = lone.captures(&text[..span(0).map_or(text.len(), |it| it.start)]);
    let names =
        names.map(|found| found[1].replace(" or ", ",").replace(" and ", ",")).unwrap_or_default();
    let names =
        names.split(',').map(str::trim).filter(|it| !it.is_empty() && !it.contains("following"));
    casting.spells.extend(names.map(|name| Spell {
        name: super::short(name),
        is_innate: true,
        uses,
        level: None,
    }));
    casting.spells.truncate(MOST_SPELLS);
    casting.spells.len() > known
}
