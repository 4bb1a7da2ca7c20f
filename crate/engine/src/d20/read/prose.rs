//! What all readers of prose share: plain characters, sentences, damage, and how much unread words could matter.

use regex_lite::Captures;

use crate::d20::monster::{Damage, Weight};

pub const TYPES: &str = "acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder";
pub const DICE: &str = r"\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,4})?";
pub const ABILITY: &str = "strength|dexterity|constitution|intelligence|wisdom|charisma";

/// The text with ASCII for its dashes, quotes and spaces.
pub fn plain(text: &str) -> String {
    let text = text.replace(['−', '–', '‑', '‐'], "-").replace('—', " - ").replace(['’', '‘'], "'");
    let text = text.replace(['\u{ad}', '\u{200b}'], "").replace('ﬁ', "fi").replace('ﬂ', "fl");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The form that patterns are written for: lower case, with a full stop only at the end of a sentence.
pub fn normal(text: &str) -> String {
    let text = plain(text);
    let text = pattern!(r"\bft\.( [A-Z]|$)").replace_all(&text, "ft..$1");
    text.to_lowercase().replace("ft.", "ft").replace(" feet", " ft").replace("foot", "ft")
}

pub fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split('.').map(|it| it.trim_matches([' ', ',', ';'])).filter(|it| !it.is_empty())
}

/// Matches `7 (2d6) fire damage`, `2d6 fire damage` and `1 fire damage`, for [`damage_in`].
pub fn damage_pattern() -> String {
    format!(
        r"\b(?:(?P<average>\d{{1,4}}) ?\((?P<dice>{DICE})\)|(?P<bare>{DICE}|\d{{1,4}})) (?P<type>{TYPES})(?: or \w+)? damage"
    )
}

pub fn damage_in(found: &Captures) -> Damage {
    let text = |name| found.name(name).map(|it| it.as_str());
    let dice = text("dice").or(text("bare")).unwrap_or_default();
    Damage {
        dice: dice.replace(' ', "").replace('+', " + ").replace('-', " - "),
        kind: text("type").unwrap_or_default().into(),
        average: text("average").or(text("bare")).and_then(|it| it.parse().ok()),
    }
}

pub fn all_damage(text: &str) -> Vec<Damage> {
    pattern!(&*damage_pattern()).captures_iter(text).map(|it| damage_in(&it)).collect()
}

/// The number that a pattern's group has captured.
pub fn number<T: std::str::FromStr>(found: &Captures, group: usize) -> Option<T> {
    found.get(group)?.as_str().replace([' ', '+', ','], "").parse().ok()
}

/// How much it could matter that these words are not played.
pub fn weight_of(text: &str) -> Weight {
    let hurts = pattern!(
        r"\d\)?(?: \w+)? damage|\d\) hit points (at|due)|\bor die\b|drops? to 0|\b(charmed|possessed|paralyzed|stunned|",
        r"unconscious|petrified|swallowed)\b|is incapacitated and|incapacitated condition|than one attack|does nothing|",
        r"\b(animates?|summons?|calls)\b|(make|use)s? (an?|one|its) [\w ]*attack|casts a spell from"
    );
    let matters = pattern!(
        r"hit point maximum|regain|advantage|penalty|invisible|bonus to|\+\d|reduced by|attaches|critical|reactions|",
        r"\b(blinded|frightened|poisoned|restrained|grappled?|prone)\b|regurgitate|automatically hit|resistance to|immune to all"
    );
    match text {
        _ if hurts.is_match(text) => Weight::Hurts,
        _ if matters.is_match(text) => Weight::Matters,
        _ => Weight::Minor,
    }
}
