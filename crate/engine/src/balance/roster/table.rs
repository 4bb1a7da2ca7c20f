//! Fighters from a spreadsheet.

use oddsmith_base::number::{Convention, Range, plain};
use oddsmith_base::problem::quote;
use oddsmith_base::text::one_line;
use oddsmith_base::{Problem, Problems};
use oddsmith_duel::Fighter;

use crate::battle::edit::names::id_for;
use crate::battle::file::same;
use crate::sheet::{SUMS, Sheet, column_name, is_ambiguous};

pub(super) const MOST_FIGHTERS: usize = 500;
const MOST_PROBLEMS: usize = 100;

pub const EXAMPLE: &str = "\
Name, Attack, Defense, Speed, HP
Warrior, 80, 20, 50, 120
Guardian, 60, 60, 60, 100
Archer, 70, 15, 80, 90
Knight, 55, 55, 30, 150
Rogue, 95, 10, 90, 70
Squire, 45, 30, 40, 90
";

/// Each column, with the headings that are accepted for it.
const COLUMNS: [(&str, &[&str]); 5] = [
    (
        "Attack",
        &[
            "attack",
            "atk",
            "att",
            "attk",
            "attack_power",
            "offense",
            "offence",
            "power",
            "strength",
            "str",
        ],
    ),
    ("Defense", &["defense", "defence", "def", "dfn", "armor", "armour"]),
    ("Speed", &["speed", "spd", "spe", "agility", "agi", "initiative"]),
    (
        "HP",
        &[
            "hp",
            "health",
            "hit_points",
            "hitpoints",
            "max_hp",
            "maxhp",
            "mhp",
            "max_health",
            "life",
        ],
    ),
    ("Name", &["name", "fighter", "unit", "character", "monster", "creature", "hero", "class"]),
];
const SPEED: usize = 2;
const NAME: usize = 4;

/// Returns the fighters, and notes for the user on how the table was read.
pub(super) fn read(text: &str) -> Result<(Vec<Fighter>, Vec<String>), Problems> {
    let whole = |message: String| Problems::from(Problem::new("roster", message));
    let is_known =
        |head: &str| COLUMNS[..NAME].iter().any(|column| column.1.contains(&&*id_for(head)));
    let sheet = Sheet::read(text, &is_known, Convention::Point).map_err(whole)?;
    let sheet = sheet.ok_or_else(|| {
        whole("The table needs a header row: Name, Attack, Defense, Speed and HP.".into())
    })?;

    // If several headings fit one column, the one listed first in `COLUMNS` is taken.
    let heads: Vec<String> = sheet.heads.iter().map(|head| id_for(head)).collect();
    let columns = COLUMNS
        .map(|(_, words)| words.iter().find_map(|word| heads.iter().position(|head| head == word)));
    let missing: Vec<&str> = (0..COLUMNS.len())
        .filter(|&at| columns[at].is_none() && at != SPEED)
        .map(|at| COLUMNS[at].0)
        .collect();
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
    notes.extend(
        columns[SPEED]
            .is_none()
            .then(|| "There is no column for speed, so a coin decides who goes first.".into()),
    );

    let mut doubtful = None;
    for (row, cells) in &sheet.rows {
        let name_column = columns[NAME].unwrap_or_default();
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
        let [attack, defense, speed, hp] = std::array::from_fn(|stat| {
            let Some(column) = columns[stat] else { return 0.0 };
            let range =
                if COLUMNS[stat].0 == "HP" { Range::Positive(1e12) } else { Range::UpTo(1e12) };
            let value = range
                .read(&cells[column], sheet.convention)
                .map_err(|why| refuse(*row, column, why))
                .map_or(1.0, |it| it.value);
            if doubtful.is_none() && is_ambiguous(&cells[column]) {
                doubtful = Some(format!(
                    "{} in row {row} is read as {}.",
                    quote(&cells[column]),
                    plain(value)
                ));
            }
            value
        });
        fighters.push((*row, Fighter::new(attack, defense, speed, hp).named(name)));
    }
    problems.truncate(MOST_PROBLEMS);
    Problems::check(problems)?;
    notes.extend(doubtful);
    Ok((fighters.into_iter().map(|(_, fighter)| fighter).collect(), notes))
}
