//! Fighters from a spreadsheet.

use oddsmith_base::number::Convention;
use oddsmith_base::problem::quote;
use oddsmith_base::text::one_line;
use oddsmith_base::{Problem, Problems};
use oddsmith_duel::Fighter;
use oddsmith_duel::fighter::{StatValue, set_stat};

use crate::battle::edit::names::id_for;
use crate::battle::file::same;
use crate::duel::game::{HP, Stat, written};
use crate::sheet::{SUMS, Sheet, column_name, is_ambiguous};

pub(super) const MOST_FIGHTERS: usize = 500;
const MOST_PROBLEMS: usize = 100;

/// Further headings that are accepted for a column, unless the game has a stat of that name.
const HEADINGS: [(&str, &[&str]); 5] = [
    (
        "attack",
        &["atk", "att", "attk", "attack_power", "offense", "offence", "power", "strength", "str"],
    ),
    ("defense", &["defence", "def", "dfn", "armor", "armour"]),
    ("speed", &["spd", "spe", "agility", "agi", "initiative"]),
    (HP, &["health", "hit_points", "hitpoints", "max_hp", "maxhp", "mhp", "max_health", "life"]),
    (NAME, &["fighter", "unit", "character", "monster", "creature", "hero", "class"]),
];
const NAME: &str = "name";

/// The headings of a stat's column as ids, the best first.
fn headings(stat: &Stat, stats: &[Stat]) -> Vec<String> {
    let further = HEADINGS.iter().filter(|known| known.0 == stat.id).flat_map(|known| known.1);
    let further = further.filter(|&&word| stats.iter().all(|other| other.id != word));
    [stat.id.clone(), id_for(&stat.title())]
        .into_iter()
        .chain(further.map(|&word| word.into()))
        .collect()
}

/// Returns the fighters, and notes for the user on how the table was read. Under a game, a stat other than HP may be
/// left out if it has a default.
pub(super) fn read(
    text: &str,
    stats: &[Stat],
    is_a_game: bool,
) -> Result<(Vec<Fighter>, Vec<String>), Problems> {
    let whole = |message: String| Problems::from(Problem::new("roster", message));
    let name = Stat::new(NAME);
    let wanted: Vec<Vec<String>> =
        stats.iter().chain([&name]).map(|stat| headings(stat, stats)).collect();
    let is_known =
        |head: &str| wanted[..stats.len()].iter().any(|words| words.contains(&id_for(head)));
    let sheet = Sheet::read(text, &is_known, Convention::Point).map_err(whole)?;
    let sheet = sheet.ok_or_else(|| {
        let mut titles: Vec<String> = [&name].into_iter().chain(stats).map(Stat::title).collect();
        let last = titles.pop().unwrap_or_default();
        whole(format!("The table needs a header row: {} and {last}.", titles.join(", ")))
    })?;

    let heads: Vec<String> = sheet.heads.iter().map(|head| id_for(head)).collect();
    let column_of = |words: &Vec<String>| {
        words.iter().find_map(|word| heads.iter().position(|head| head == word))
    };
    let columns: Vec<Option<usize>> = wanted.iter().map(column_of).collect();
    // Every fighter gets the first side's default, so that a pairing does not depend on who is listed first.
    let default = |stat: &Stat| match is_a_game {
        true => {
            stat.defaults.as_ref().filter(|_| stat.id != HP).map(|defaults| defaults[0].clone())
        }
        false => (stat.id == "speed").then_some(StatValue::Number(0.0)),
    };
    let absent =
        || stats.iter().chain([&name]).zip(&columns).filter(|it| it.1.is_none()).map(|it| it.0);
    let missing: Vec<String> =
        absent().filter(|stat| default(stat).is_none()).map(Stat::title).collect();
    if !missing.is_empty() {
        return Err(whole(format!(
            "The header in row {} has no column for {}.",
            sheet.header_row,
            missing.join(" or ")
        )));
    }
    let (mut notes, mut problems, mut fighters) =
        (Vec::new(), Vec::new(), Vec::<(usize, Fighter)>::new());
    let mut refuse = |row: usize, column: usize, why: String| {
        problems.push(Problem::new(
            format!("Row {row}, column {} ({})", column_name(column), quote(&sheet.heads[column])),
            why,
        ));
    };
    let extra: Vec<usize> = (0..heads.len())
        .filter(|&at| !columns.contains(&Some(at)) && !sheet.heads[at].is_empty())
        .collect();
    for &at in
        extra.iter().filter(|&&at| columns.iter().flatten().any(|&used| heads[used] == heads[at]))
    {
        refuse(
            sheet.header_row,
            at,
            "This heading comes twice. Remove one of the two columns.".into(),
        );
    }
    notes.extend((!extra.is_empty()).then(|| {
        format!(
            "Ignored: {}.",
            extra.iter().map(|&at| quote(&sheet.heads[at])).collect::<Vec<_>>().join(", ")
        )
    }));
    let defaults: Vec<String> =
        absent().filter_map(|stat| Some(stat.in_words(&default(stat)?))).collect();
    notes.extend((!defaults.is_empty()).then(|| match is_a_game {
        true => format!(
            "Where there is no column, every fighter has the game's default: {}.",
            defaults.join(", ")
        ),
        false => "There is no column for speed, so a coin decides who goes first.".into(),
    }));

    let mut doubtful = None;
    for (row, cells) in &sheet.rows {
        let name_column = columns[stats.len()].unwrap_or_default();
        let name = one_line(&cells[name_column]);
        if SUMS.contains(&&*id_for(&name)) {
            notes.push(format!("Left out row {row}, {}.", quote(&name)));
            continue;
        } else if name.is_empty() || name.chars().count() > 100 {
            refuse(*row, name_column, "Enter a name, of up to 100 characters.".into());
        } else if let Some((first, _)) = fighters.iter().find(|(_, known)| same(&known.name, &name))
        {
            refuse(*row, name_column, format!("{} is already in row {first}.", quote(&name)));
        }
        let mut fighter = Fighter::default().named(name);
        for (stat, column) in stats.iter().zip(&columns) {
            let read = column.map(|column| {
                let cell = &cells[column];
                let value = stat
                    .read(cell, sheet.convention, is_a_game)
                    .map_err(|why| refuse(*row, column, why))
                    .ok()?;
                if doubtful.is_none() && is_ambiguous(cell) {
                    doubtful = Some(format!(
                        "{} in row {row} is read as {}.",
                        quote(cell),
                        written(&value)
                    ));
                }
                Some(value)
            });
            read.unwrap_or_else(|| default(stat))
                .into_iter()
                .for_each(|value| set_stat(&mut fighter, &stat.id, value));
        }
        fighters.push((*row, fighter));
    }
    problems.truncate(MOST_PROBLEMS);
    Problems::check(problems)?;
    notes.extend(doubtful);
    Ok((fighters.into_iter().map(|(_, fighter)| fighter).collect(), notes))
}
