//! Takes apart a stat block as it is copied from a book, a PDF, a web page or Markdown, in the 2014 or the 2024 layout.

use oddsmith_base::problem::quote;

use super::prose::{normal, number, plain};
use super::{Block, Entry, Section, ability_named, attack, spells};

/// A line that is not blank, with its number.
type Line = (usize, String);

fn lines_of(text: &str) -> Vec<Line> {
    let markup = pattern!(
        r"^[>#\s]+|^[-•] |\*\*+|__+|::|\||\{\{[\w,]*|\}\}|^[-:\s|>]+$|(?:^| )[*_]+|[*_](?: |$)"
    );
    let clean = |line: &str| {
        let line = plain(line);
        // Marks come in layers, as in `> - **Speed**`.
        plain(&markup.replace_all(&plain(&markup.replace_all(&line, " ")), " ")).replace(" .", ".")
    };
    let text = text.replace("\r\n", "\n");
    let lines = (1..).zip(text.split(['\n', '\r']).map(clean));
    let mut lines =
        Vec::from_iter(lines.filter(|it| !it.1.trim_matches([':', '-', ' ']).is_empty()));
    // A heading may be wrapped inside its brackets.
    lines.dedup_by(|next, line| {
        let is_wrapped =
            pattern!(r"^[A-Z][^.:(]{1,70}\([^)]{1,60}$").is_match(&line.1) && next.1.contains(')');
        if is_wrapped {
            line.1 += &format!(" {}", next.1);
        }
        is_wrapped
    });
    lines
}

fn section_of(line: &str) -> Option<Section> {
    // A wrapped sentence may leave “actions.” on a line of its own.
    if line.starts_with(char::is_lowercase) && line.ends_with('.') {
        return None;
    }
    Some(match line.to_lowercase().trim_end_matches([':', '.']) {
        "traits" | "special traits" => Section::Traits,
        "actions" => Section::Actions,
        "bonus actions" => Section::BonusActions,
        "reactions" => Section::Reactions,
        "legendary actions" => Section::LegendaryActions,
        _ => return None,
    })
}

/// The name and the text, if the line can begin a trait or an action.
fn heading_of(line: &str) -> Option<(&str, &str)> {
    let found = pattern!(r"^([^.:(]{1,70}(?:\([^)]*\))?)([.:])(?: |$)(.*)").captures(line)?;
    let (heading, text) = (found.get(1)?.as_str(), found.get(3)?.as_str());
    let name = heading.split('(').next()?.trim();
    let is_capitalised =
        |word: &str| !word.starts_with(|c: char| c.is_lowercase() || c.is_ascii_digit());
    let is_small = |word: &str| {
        ["of", "the", "a", "an", "or", "and", "with", "to", "in", "from", "for", "on"]
            .contains(&word)
    };
    let is_a_title =
        is_capitalised(name) && name.split(' ').all(|it| is_capitalised(it) || is_small(it));
    let is_a_label = pattern!(
        r"(?i)(^hit|miss|failure|success|trigger|response|attack|roll|throw|uses|at will|cantrips)$"
    );
    let is_named = is_a_title && !(&found[2] == ":" && is_a_label.is_match(name));
    (is_named || &found[2] == "." && attack::begins_an_attack(&normal(text)))
        .then_some((heading, text))
}

const FIELDS: &str = concat!(
    r"^(armou?r class|ac|hit points|hp|speed|initiative|saving throws|saves|skills|(?:damage )?vulnerabilit\w+|",
    r"(?:damage )?resistances?|(?:damage |condition )?immunit\w+|senses|languages|gear|challenge(?: rating)?|cr|",
    r"proficiency bonus|habitat|treasure)\b:? ?(.*)"
);

/// Reads one field, such as `hit points` with `7 (2d6)`. Returns false if its value makes no sense.
fn read_field(block: &mut Block, (key, value): (&str, &str), line: usize) -> bool {
    let whole = pattern!(r"^(\d{1,3},\d{3}|\d{1,6})\b")
        .captures(value)
        .and_then(|it| number::<u32>(&it, 1));
    let both = format!("{key} {value}");
    if let Some(found) = pattern!(r"initiative:? ([+-]\d{1,2})").captures(&both) {
        block.initiative = number(&found, 1);
    }
    let mut defence = |factor| block.defences.push((factor, value.into(), Some(line)));
    match key {
        _ if key.contains("vulnerab") => defence(2.0),
        _ if key.contains("resist") => defence(0.5),
        _ if key.contains("immun") => defence(0.0),
        "ac" | "armor class" | "armour class" => {
            let warded = pattern!(r"(\d{1,2}) with (mage armor|barkskin|shield)").captures(value);
            block.ac = warded.and_then(|it| number(&it, 1)).or(whole);
            return whole.is_some();
        }
        "hp" | "hit points" => {
            block.hp = whole;
            return whole.is_some();
        }
        "speed" => block.flies = value.contains("fly"),
        "saving throws" | "saves" => {
            for found in pattern!(r"([a-z]{3})[a-z]* ?([+-] ?\d{1,2})").captures_iter(value) {
                ability_named(&found[1]).inspect(|&at| block.saves[at] = number(&found, 2));
            }
            return block.saves.iter().any(Option::is_some);
        }
        "cr" | "challenge" | "challenge rating" => {
            let found = pattern!(r"^(\d{1,2}(?:\.\d+)?)(?:/([1-9]))?").captures(value);
            let rating = |it: regex_lite::Captures| {
                Some(number::<f64>(&it, 1)? / number(&it, 2).unwrap_or(1.0))
            };
            block.challenge = found.and_then(rating);
        }
        _ => {}
    }
    true
}

/// `numbers` are all those of the table of ability scores.
fn read_scores(block: &mut Block, numbers: &[i32], line: Option<usize>) {
    // Each score may be followed by its modifier, and in the 2024 layout by its save too.
    let each = numbers.len() / 6;
    if !numbers.len().is_multiple_of(6) || !(1..=3).contains(&each) {
        return block
            .doubt(line, "The six ability scores are missing or incomplete, so they count as 10.");
    }
    block.scores = Some(std::array::from_fn(|at| numbers[each * at]));
    if each == 3 {
        block.saves = std::array::from_fn(|at| Some(numbers[3 * at + 2]));
    }
}

/// Reads the lines above the traits, and returns the others.
fn read_head<'a>(block: &mut Block, lines: &'a [Line]) -> &'a [Line] {
    let size = pattern!(
        r"^(?:tiny|small|medium|large|huge|gargantuan)(?: or \w+)? (?:swarm of \w+ )?(\w+)"
    );
    let of_scores = pattern!(
        r"^(strength|dexterity|constitution|intelligence|wisdom|charisma|str|dex|con|int|wis|cha|mod|save|score|ability|[-+(),:\d])+$"
    );
    let (mut fields, mut numbers, mut scores_line) =
        (Vec::<(usize, String)>::new(), Vec::new(), None);
    let (mut rest, mut is_in_field) = (lines, false);
    while let [(line, text), after @ ..] = rest {
        let lower = text.to_lowercase();
        let is_a_field = pattern!(FIELDS).is_match(&lower)
            && !pattern!(r"^[\w ]+\. \w").is_match(&lower.replace("ft.", ""));
        let is_wrapped = fields.last().filter(|_| is_in_field).is_some_and(|last| {
            pattern!(r"([,;-]|passive|perception|from|and)$").is_match(&last.1)
                && !last.1.ends_with(" -")
                || text.starts_with(char::is_lowercase)
        });
        is_in_field = is_a_field || is_wrapped;
        if section_of(text).is_some()
            || !is_in_field && !fields.is_empty() && heading_of(text).is_some()
        {
            break;
        } else if is_a_field {
            fields.push((*line, lower));
        } else if let Some(last) = fields.last_mut().filter(|_| is_wrapped) {
            last.1 = format!("{} {lower}", last.1);
        } else if of_scores.is_match(&lower.replace(' ', "")) {
            let found = pattern!(r"[+-]? ?\d{1,2}\b").captures_iter(&lower);
            numbers.extend(found.filter_map(|it| number::<i32>(&it, 0)));
            scores_line = scores_line.or(Some(*line));
        } else if block.name.is_empty() && fields.is_empty() {
            block.name.clone_from(text);
        } else if let Some(found) = size.captures(&lower) {
            block.kind = found[1].trim_end_matches('s').into();
        } else if lower != block.name.to_lowercase() {
            block.doubt(Some(*line), format!("{} is not understood.", quote(text)));
        }
        rest = after;
    }
    for (line, text) in &fields {
        let found = pattern!(FIELDS).captures(text);
        if !found.is_some_and(|it| read_field(block, (&it[1], &it[2]), *line)) {
            block.doubt(Some(*line), format!("{} is not understood.", quote(text)));
        }
    }
    read_scores(block, &numbers, scores_line.or(fields.last().map(|it| it.0)));
    rest
}

/// Whether an entry's text so far ends where a sentence or a list of spells does.
fn is_complete(entry: &Entry) -> bool {
    let text = normal(&Vec::from_iter(entry.lines.iter().map(|it| it.1.as_str())).join(" "));
    let ends_a_list = pattern!(spells::LIST_HEAD, r"[^:.]*[^:., ]$").is_match(&text);
    ends_a_list
        || text.ends_with(['.', '!']) && !text.ends_with("ft.")
        || text.ends_with(" damage")
        || text.ends_with("breath weapons:")
}

/// Whether a line is a sentence where only spells can come.
fn strays_into_a_list(entry: &Entry, line: &str) -> bool {
    let is_in_lists = |(_, text): &(_, String)| {
        text.ends_with(':') || pattern!("(?i)", spells::LIST_HEAD).is_match(text)
    };
    let is_a_footnote = line.contains("casts these");
    entry.heading.contains("Spellcasting")
        && entry.lines.iter().any(is_in_lists)
        && line.ends_with('.')
        && line.starts_with(char::is_uppercase)
        && !is_a_footnote
        && !line.contains([':', ','])
}

fn read_entries(block: &mut Block, lines: &[Line]) {
    let (mut section, mut is_in_entry, mut last) = (Section::Traits, false, None);
    let mut preface = String::new();
    for (line, text) in lines {
        let lower = text.to_lowercase();
        let may_begin = |(_, text): &(&str, &str)| {
            let has_ended = |entry: &Entry| {
                is_complete(entry) || entry.lines.last().is_some_and(|it| it.1.ends_with('.'))
            };
            !is_in_entry
                || block.entries.last().is_none_or(has_ended)
                || attack::begins_an_attack(&normal(text))
        };
        if let Some(next) = section_of(text) {
            (section, is_in_entry) = (next, false);
        } else if pattern!(r"^(lair actions|regional effects|mythic actions|description|armou?r class \d+|ac \d+)\b").is_match(&lower) && text.len() < 60 && !text.contains('.') {
            block.doubt(Some(*line), format!("{} and all that follows is not read.", quote(text)));
            return;
        } else if let Some((heading, rest)) = heading_of(text).filter(may_begin) {
            block.entries.push(Entry { section, heading: heading.into(), lines: vec![(Some(*line), rest.into())] });
            is_in_entry = true;
        } else if let Some(entry) = block.entries.last_mut().filter(|it| is_in_entry && !strays_into_a_list(it, text)) {
            entry.lines.push((Some(*line), text.clone()));
        } else if section == Section::LegendaryActions && !is_in_entry {
            preface += &format!(" {lower}");
        } else {
            block.doubt(Some(*line), format!("{} is not understood.", quote(text)));
        }
        last = Some((*line, text));
    }
    let uses = pattern!(r"(?:take|has|uses:?) (\d)\b").captures(&preface);
    block.legendary_actions = uses.and_then(|it| number(&it, 1));
    let is_whole = is_in_entry && block.entries.last().is_some_and(is_complete);
    // Within a block a line may lack its full stop. At the end, more may have followed.
    if let Some((line, text)) = last.filter(|it| !is_whole || it.1.ends_with("damage")) {
        let end =
            Vec::from_iter(text.split(' ').rev().take(4)).into_iter().rev().collect::<Vec<_>>();
        block.doubt(
            Some(line),
            format!("The stat block is cut off after {}.", quote(&end.join(" "))),
        );
    }
}

pub fn read(text: &str) -> Result<Block, String> {
    let (lines, mut block) = (lines_of(text), Block::default());
    let last = lines.last().ok_or("There is no stat block here.")?.0;
    let rest = read_head(&mut block, &lines);
    read_entries(&mut block, rest);
    let is_cut_off = block.doubts.iter().any(|doubt| doubt.message.contains("cut off"));
    if !is_cut_off && !block.entries.iter().any(|entry| entry.section == Section::Actions) {
        block.doubt(Some(last), "The stat block ends here, and has no actions. Is it cut off?");
    }
    Ok(block)
}
