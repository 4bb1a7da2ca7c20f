//! Changes to a formula's text that leave the rest of it as it was typed.

use std::ops::Range;

use super::parse::{read, word};
use super::{Name, dice_in, parse};

/// Replaces each name, with its owner, by what `replace` gives for it. A formula with a mistake stays as it is.
pub fn replace_names(text: &str, replace: &mut dyn FnMut(&Name) -> Option<String>) -> String {
    let mut edits = Vec::new();
    parse(text).iter().for_each(|formula| {
        formula.each_read(&mut |name| {
            let before = &text[..name.span.start];
            let start = match name.owner {
                Some(_) => {
                    let owner = before.trim_end().trim_end_matches('.').trim_end();
                    owner.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len()
                }
                None => before.len(),
            };
            edits.extend(replace(name).map(|new| (start..name.span.end, new)));
        });
    });
    edited(text, edits)
}

/// Rolls twice as many dice, as a critical hit does under d20 rules: `1d8 + 4` becomes `2d8 + 4`. `is_stat` tells a stat
/// named like a die from the die.
pub fn double_dice(text: &str, is_stat: &dyn Fn(&str) -> bool) -> String {
    let Ok((formula, mut spans)) = read(text) else { return text.into() };
    formula.each_read(&mut |name| {
        if name.owner.is_none() && dice_in(&name.word).is_some() && !is_stat(&name.word) {
            spans.push(name.span.clone());
        }
    });
    let doubled = |span: Range<usize>| {
        let roll = &text[span.clone()];
        let (count, sides) = roll.split_at(roll.find(['d', 'D']).unwrap_or(0));
        let count = if count.is_empty() { Some(1) } else { count.parse::<u16>().ok() };
        match count.filter(|_| dice_in(sides).is_some()) {
            Some(count) => (span, format!("{}{sides}", 2 * u32::from(count))),
            None => (span, format!("({roll} + {roll})")),
        }
    };
    edited(text, spans.into_iter().map(doubled).collect())
}

/// An edit that lies within another is skipped.
fn edited(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|edit| edit.0.start);
    let (mut result, mut copied) = (String::new(), 0);
    for (span, new) in edits {
        if span.start >= copied {
            result.extend([&text[copied..span.start], &new]);
            copied = span.end;
        }
    }
    result + &text[copied..]
}

/// The words of a formula that could be names other than its locals, even while it has a mistake in it.
pub fn words_in(text: &str) -> Vec<String> {
    const KEYWORDS: [&str; 8] = ["if", "then", "else", "var", "let", "const", "and", "or"];
    let (mut words, mut locals, mut rest) = (Vec::new(), Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let follows_a_count =
            text[..text.len() - rest.len()].ends_with(|c: char| c == ')' || c.is_ascii_digit());
        let mut after = rest;
        let Ok(found) = word(&mut after).map(str::to_lowercase) else {
            rest = &rest[first.len_utf8()..];
            continue;
        };
        rest = after;
        if after.trim_start().starts_with('=') && !after.trim_start().starts_with("==") {
            locals.push(found);
        } else if !(follows_a_count || after.starts_with(['(', '.']) || KEYWORDS.contains(&&*found))
        {
            words.push(found);
        }
    }
    words.retain(|word| !locals.contains(word));
    words
}
