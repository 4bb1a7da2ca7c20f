//! Reads what an ability does besides a hit's damage: a save, damage, conditions and how they end.

use super::ability_named;
use super::prose::{ABILITY, all_damage, damage_pattern, number, sentences, weight_of};
use crate::d20::monster::{Action, Area, Condition, Effect, Ending, Limit, Save, Weight};

/// A sentence, or a part of one, that is not played.
pub struct Unread {
    pub sentence: String,
    pub weight: Weight,
}

/// Sentences about what happens after a fight, to objects, or on a map.
fn is_beside_the_point(sentence: &str) -> bool {
    pattern!(
        r"^(if (the|this) [\w ]*(reduces|is killed|dies)|if a [\w -]*dies|the \w+ dies if|a (creature|humanoid) (reduced|slain)|",
        r"if (a thrown|the target is thrown|no unoccupied|it is killed)|after 1 minute|otherwise, the |if the target's hit point maximum drops|(this|the) [\w ]*lasts until|",
        r"the (webbing|web|disease|aging|explosion|magical curse|cursed target gains|swallowed target can)|a creature that chooses not)|",
        r"every \d+ (hours|minutes)|lycanthropy|small or smaller|flammable object that|\bages \d|(become|contract a) disease"
    )
    .is_match(sentence)
}

/// Sentences that set the scene, or that move someone.
fn is_description(sentence: &str) -> bool {
    pattern!(
        r"^(the [\w' -]+ (exhales|spits|emits|beats|targets|hurls|fixes|utters|touches|slams|moves|magically \w+|can then|has \w+ \w+, each)|",
        r"a \d+-ft|the (gas|glob|spores|cloud) |it lasts for|blinding dust|if the \w+ jumps|while doing so|being underwater|when the [\w ]+ dies|\(\w+'s choice)|",
        r"\b(pushed|pulled|following effect|on a success|holy water|can have (only|no more)|can grapple|wakes? (it|up)|awake|",
        r"is cursed|be cursed|is destroyed|the target moves|succeeds automatically|it ignites|avert its eyes|looks at the|the wound)\b"
    )
    .is_match(sentence)
}

/// Sentences that hold only in a case that is not played.
fn has_a_proviso(sentence: &str) -> bool {
    pattern!(
        r"(fails|saving throw|failure) by \d|saving throw result is|second failure|moved \d+\+? ft|hit points or fewer|",
        r"^(plus|or) \d|regurgitat|^instead of|^each time|^if .*(has advantage|had advantage|grappled by the)|attaches|while attached"
    )
    .is_match(sentence)
}

fn save_in(sentence: &str) -> Option<Save> {
    let old = pattern!(r"dc (\d{1,2}) (", ABILITY, r")(?: or \w+)? (?:saving throw|save)");
    let new = pattern!("(", ABILITY, r") saving throw:? ?dc (\d{1,2})");
    let (found, dc, ability) = match old.captures(sentence) {
        Some(found) => (found, 1, 2),
        None => (new.captures(sentence)?, 2, 1),
    };
    Some(Save { ability: ability_named(&found[ability])?, dc: number(&found, dc)? })
}

fn ending_in(sentence: &str, effect: &Effect) -> Option<Ending> {
    let until = pattern!(
        r"until the (start|end) of (its|the target's|the creature's|the [\w ]+'s)( next)? turn"
    );
    let escape = pattern!(r"^as an action.* dc (\d{1,2}) (", ABILITY, ")");
    if pattern!(r"repeats? the sav(e|ing throw) (at the end|on each)").is_match(sentence) {
        effect.save.map(Ending::Save)
    } else if let Some(found) = escape.captures(sentence) {
        Some(Ending::Save(Save { ability: ability_named(&found[2])?, dc: number(&found, 1)? }))
    } else {
        let found = until.captures(sentence)?;
        let is_own = ["its", "the target's", "the creature's"].contains(&&found[2]);
        Some(match (&found[1], is_own) {
            ("start", true) => Ending::TurnStart,
            (_, true) => Ending::TurnEnd,
            ("start", false) => Ending::GiverTurnStart,
            (_, false) => Ending::GiverTurnEnd,
        })
    }
}

/// Takes out the words that name a condition without giving it.
fn without_mere_mentions(sentence: &str) -> String {
    pattern!(
        r"(isn't|is not|no longer|isn't flung away or|doesn't have two other creatures|has no creature) (knocked |already )?\w+|",
        r"while \w+( in this way)?,|while \w+ in this way|(a|the|one|each) \w+ (target|creature|condition)\b|",
        r"(creatures?|target) (that is )?(\w+ or )?\w+ by (the|it)\b|unless the [\w ]+ is \w+|(until|if) the \w+ is incapacitated|against being magically \w+|",
        r"if the target is prone|exiting prone|falls prone in|has the incapacitated condition and repeats"
    )
    .replace_all(&pattern!(r"(has|have) the ([\w ,]+?) conditions?").replace_all(sentence, "is $2"), "")
    .into()
}

/// Reads one sentence into the action's effect. Returns what is left of it, or `None` if nothing was found in it.
fn read_sentence(sentence: &str, action: &mut Action, effect: &mut Effect) -> Option<String> {
    let before = (action.clone(), effect.clone());
    let is_for_success = pattern!(r"^(success:|on a success|if the sav\w+( throw)? is successful)");
    let mut rest = without_mere_mentions(sentence);
    effect.is_halved_by_save |= pattern!(r"\bhalf (as much|the|damage)").is_match(sentence);
    effect.works_once |= pattern!(r"immune to .* 24 hours").is_match(sentence);
    effect.ends_on_damage |= pattern!(r"(if|until) (it|the \w+) takes damage").is_match(sentence);
    if sentence.contains("can't take this action again") {
        action.limit = action.limit.or(Some(Limit::Recharge(1)));
    } else if is_for_success.is_match(sentence) {
        return Some(String::new());
    } else if effect.ending.is_some()
        && pattern!(r"^(on a|second) failure.* petrified").is_match(&rest)
        || sentence.contains("petrified on a failure")
    {
        effect.petrifies = true;
        return Some(String::new());
    } else {
        let is_ongoing = pattern!(r"at the (start|end) of each of").is_match(sentence);
        effect.save = effect.save.or(save_in(sentence));
        let ending = ending_in(sentence, effect);
        effect.ending =
            ending.filter(|it| matches!(it, Ending::Save(_))).or(effect.ending).or(ending);
        let as_damage =
            pattern!(r"(\d\)) hit points at").replace(sentence, "$1 necrotic damage at");
        match all_damage(&as_damage) {
            parts if parts.is_empty() => {}
            mut parts if is_ongoing => effect.ongoing = effect.ongoing.take().or(parts.pop()),
            parts if effect.damage.is_empty() => effect.damage = parts,
            _ => return None,
        }
        rest = pattern!(&*damage_pattern(), r"|\d\) hit points at").replace_all(&rest, "").into();
    }
    rest = pattern!(r"disadvantage on strength-based [\w ]+").replace(&rest, "weakened").into();
    rest = pattern!(r"\bis engulfed").replace(&rest, "is grappled").into();
    for (condition, word) in Condition::ALL.into_iter().filter(|it| it.0 != Condition::Charmed) {
        if rest.contains(word) {
            effect.conditions.push(condition);
            rest = rest.replace(word, "");
        }
    }
    effect.holds_only_one |= pattern!(
        r"can't (\w+|use its \w+ on) another target|isn't already|other targets|bite only"
    )
    .is_match(sentence);
    action.drains_life |= pattern!(r"regains hit points equal to").is_match(sentence);
    let rest = pattern!(r"(this|the) grapple ends|can grapple|regains hit points equal")
        .replace_all(&rest, "");
    ((&*action, &*effect) != (&before.0, &before.1) || save_in(sentence).is_some())
        .then(|| rest.into())
}

/// Fills in the action's effect, and returns what is not played of the text.
pub fn read(text: &str, action: &mut Action) -> Vec<Unread> {
    let (mut effect, mut unread) = (Effect::default(), Vec::new());
    for sentence in sentences(text).filter(|it| !is_beside_the_point(it)) {
        let is_petrifying =
            sentence.starts_with("second failure") && sentence.contains("petrified");
        let is_given = |word: &str| effect.conditions.iter().any(|it| it.word() == word);
        let is_of_what_it_lacks =
            pattern!(r"^while (\w+ed)\b").captures(sentence).is_some_and(|it| !is_given(&it[1]));
        let rest = match has_a_proviso(sentence) && !is_petrifying || is_of_what_it_lacks {
            true => None,
            false => read_sentence(sentence, action, &mut effect),
        };
        let is_understood = rest.is_some() || is_description(sentence);
        let weight = match rest {
            Some(rest) => weight_of(&rest),
            None if is_understood => {
                weight_of(&without_mere_mentions(&sentence.replace("can grapple", "")))
            }
            None if sentence.contains("regurgitat") => Weight::Matters,
            None => weight_of(sentence),
        };
        if weight > Weight::Minor || !is_understood {
            unread.push(Unread { sentence: sentence.into(), weight });
        }
    }
    effect.conditions.sort();
    effect.conditions.dedup();
    // A prone target is up again on its next turn, so that cannot share a status with conditions that last.
    if effect.conditions.len() > 1 {
        effect.conditions.retain(|&condition| condition != Condition::Prone);
    }
    effect.ends_on_damage &= effect.takes_turns();
    effect.is_halved_by_save &= !effect.damage.is_empty();
    action.effect = (effect.lingers() || !effect.damage.is_empty()).then_some(effect);
    unread
}

/// How many an ability catches, if it is not on one target.
pub fn area_of(text: &str) -> Option<Area> {
    let many = pattern!(
        r"\b(each|every|any) (of those |[\w-]+ )?(creatures?|humanoid|enemy)|one or more creatures|three bolts"
    );
    let from = many.find(text)?.start();
    let size = pattern!(
        r"(\d{1,3})[- ]ft[- ](?:\w+, \d+-ft-\w+ )?(cone|line|radius|cube|emanation|long)|within (\d{1,3}) ft"
    );
    let Some(found) = size.captures(&text[from..]).or_else(|| size.captures(text)) else {
        return Some(Area::Small);
    };
    let feet: u32 = number(&found, 1).or(number(&found, 3)).unwrap_or(0);
    Some(match (found.get(2).map_or("radius", |it| it.as_str()), feet) {
        _ if text.contains("three bolts") => Area::Small,
        ("line" | "long", _) | ("cone" | "cube", ..30) | (_, ..15) => Area::Small,
        ("cone" | "cube", _) | (_, ..60) => Area::Large,
        _ => Area::Everyone,
    })
}
