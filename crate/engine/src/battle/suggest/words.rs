//! A change of tactics as a sentence, in the words that the form has for a line.

use oddsmith_base::number::{percent, plain};
use oddsmith_base::text::one_line;

use super::change::{Aim, LineChange, TacticsChange};
use super::condition::Comparison;
use super::menu::{FOE, Reach};
use super::team::{Line, Member, Team};
use crate::battle::file::same;
use crate::battle::phrases::{AIMS, ALWAYS, BLANKS, STATUS_TESTS};
use crate::battle::words::stat_name;

fn is_a_name(text: &str) -> bool {
    text.chars().all(|character| character.is_alphanumeric() || character == '_')
}

fn aim_in_words(aim: &Aim, noun: &str) -> String {
    match aim {
        Aim::Word(word) => {
            let known = AIMS.iter().find(|known| known.0 == word);
            known.map_or(one_line(word), |known| known.1.replace("{}", noun))
        }
        Aim::Rank(way, stat) if stat == "max_hp" => format!("the {noun} with the {way} full HP"),
        Aim::Rank(way, stat) if is_a_name(stat) => {
            format!("the {noun} with the {way} {}", stat_name(stat))
        }
        Aim::Rank(way, formula) => format!("the {noun} with the {way} “{}”", one_line(formula)),
    }
}

fn target_of(line: &Line) -> String {
    match &line.menu.reach {
        Reach::One(noun) if line.menu.aims.is_empty() && noun == FOE => "the foe".into(),
        Reach::One(noun) => aim_in_words(&line.on, noun),
        Reach::Fixed(words) => words.clone(),
    }
}

fn comparison_in_words(comparison: Comparison) -> Option<String> {
    // A stat with nothing in front of it is the user's.
    let (own, mut comparison) = (format!("user.{}", comparison.left), comparison);
    if is_a_name(comparison.left) && comparison.left != "round_number" {
        comparison.left = &own;
    }
    let (number, formula) = (comparison.number, comparison.with(comparison.number));
    if let Some(blank) = BLANKS.iter().find(|blank| blank.read(&formula).is_some()) {
        let number = if blank.is_share() { percent(number) } else { plain(number) };
        return Some(format!("{} {number}", blank.words));
    }
    let (owner, stat) = comparison.left.split_once('.').filter(|it| is_a_name(it.1))?;
    let owner = [("user", "the user’s"), ("target", "its")].into_iter().find(|it| it.0 == owner)?.1;
    let signs =
        [("<", "under "), ("<=", "at most "), (">", "over "), (">=", "at least "), ("==", "")];
    let sign = signs.into_iter().find(|it| it.0 == comparison.sign)?.1;
    match stat {
        _ if !formula.ends_with(&plain(number)) => None,
        "hp_share" => Some(format!("{owner} HP is {sign}{}", percent(number))),
        _ => Some(format!("{owner} {} is {sign}{}", stat_name(stat), plain(number))),
    }
}

fn clause_in_words(team: &Team, clause: &str) -> String {
    let bare = [("the user lacks", "!"), ("the user has", "")];
    let of_status = STATUS_TESTS.iter().chain(&bare).find_map(|(words, start)| {
        let id = clause.strip_prefix(start)?;
        let status = team.statuses.iter().find(|status| same(&status.id, id))?;
        Some(format!("{words} {}", status.name))
    });
    of_status
        .or_else(|| comparison_in_words(Comparison::read(clause, &team.values)?))
        .unwrap_or_else(|| format!("“{}” holds", one_line(clause)))
}

fn clauses_in_words(team: &Team, clauses: &[String]) -> String {
    clauses.iter().map(|clause| clause_in_words(team, clause)).collect::<Vec<_>>().join(" and ")
}

fn condition_of(team: &Team, clauses: &[String]) -> String {
    format!(
        "when {}",
        if clauses.is_empty() { ALWAYS.into() } else { clauses_in_words(team, clauses) }
    )
}

fn line_in_words(team: &Team, line: &Line) -> String {
    let setting = if line.is_between_fights { " between fights" } else { "" };
    let (action, condition) = (&line.menu.title.name, condition_of(team, &line.when));
    let often = if line.has_chance { "sometimes " } else { "" };
    format!("{often}use {action}{setting} on {} {condition}", target_of(line))
}

/// A line's action, with the line's number in the file if the unit has several for that action.
fn label_of(member: &Member, line: &Line) -> String {
    let name = &line.menu.title.name;
    let alike: Vec<&Line> = member.lines.iter().filter(|it| it.menu.title.name == *name).collect();
    match alike.len() > 1 && alike.iter().any(|it| it.number == line.number) {
        true => format!("{name} (tactic {})", line.number + 1),
        false => name.clone(),
    }
}

/// Where a line is among those of its setting. `None` if it is the only one.
fn place_of(member: &Member, line: &Line, lines: &[Line]) -> Option<String> {
    let list: Vec<&Line> =
        lines.iter().filter(|it| it.is_between_fights == line.is_between_fights).collect();
    let at = list.iter().position(|it| it.number == line.number)?;
    match list.get(at + 1) {
        None if at == 0 => None,
        None => Some("last".into()),
        Some(_) if at == 0 => Some("first".into()),
        Some(next) => Some(format!("just before {}", label_of(member, next))),
    }
}

fn of_line(
    team: &Team,
    member: &Member,
    all: &[TacticsChange],
    change: &LineChange,
) -> Option<String> {
    let find = |lines: &[Line]| lines.iter().find(|line| line.number == change.line).cloned();
    let others: Vec<_> = all.iter().filter(|it| it.line() != Some(change)).cloned().collect();
    let lines = member.lines_with(all);
    let (old, new) = match (find(&member.lines_with(&others)), find(&lines)) {
        (Some(old), Some(new)) => (old, new),
        (Some(old), None) => {
            return Some(format!("drop the tactic to {}", line_in_words(team, &old)));
        }
        (None, new) => {
            let place =
                place_of(member, new.as_ref()?, &lines).map(|place| format!(", tried {place}"));
            let line = line_in_words(team, &new?);
            return Some(format!("{line} (a new tactic{})", place.unwrap_or_default()));
        }
    };
    let place = place_of(member, &new, &lines).filter(|_| change.rank.is_some());
    let setting = if new.is_between_fights { " between fights" } else { "" };
    let action = format!("{}{setting}", label_of(member, &new));
    let only_in = |one: &Line, other: &Line| -> Vec<String> {
        one.when.iter().filter(|clause| !other.when.contains(clause)).cloned().collect()
    };
    let (added, gone) = (only_in(&new, &old), only_in(&old, &new));
    let (mut now, mut before) = (Vec::new(), Vec::new());
    if new.on != old.on {
        before.push(format!("on {}", target_of(&old)));
    }
    // The target is named whenever the condition may speak of it.
    if new.on != old.on || added.iter().chain(&gone).any(|it| it.contains("target.")) {
        now.push(format!("on {}", target_of(&new)));
    }
    match (added.is_empty(), gone.is_empty()) {
        (true, true) => {}
        (true, false) => {
            now.push(format!("without the condition that {}", clauses_in_words(team, &gone)))
        }
        (false, true) => now.push(format!("only {}", condition_of(team, &new.when))),
        (false, false) => {
            now.push(condition_of(team, &new.when));
            before.push(condition_of(team, &gone));
        }
    }
    let instead = if before.is_empty() {
        String::new()
    } else {
        format!(", instead of {}", before.join(" "))
    };
    Some(match (now.is_empty(), place) {
        (true, place) => format!("try {action} {}", place.unwrap_or("first".into())),
        (false, None) => format!("use {action} {}{instead}", now.join(" ")),
        (false, Some(place)) => {
            format!("try {action} {place}, and use it {}{instead}", now.join(" "))
        }
    })
}

/// `change` is one of `all`.
pub(super) fn sentence(team: &Team, all: &[TacticsChange], change: &TacticsChange) -> String {
    match change {
        TacticsChange::Focus(aim, _) => {
            format!("Everyone: aim each tactic that picks one foe at {}.", aim_in_words(aim, FOE))
        }
        TacticsChange::Line(change) => {
            let member = team.member(&change.unit);
            let words =
                member.and_then(|it| Some((&it.title.name, of_line(team, it, all, change)?)));
            words.map(|(name, words)| format!("{name}: {words}.")).unwrap_or_default()
        }
    }
}
