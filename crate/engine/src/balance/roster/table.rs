//! Fighters from a table.

use std::collections::BTreeMap;

use oddsmith_base::Problems;
use oddsmith_base::number::paper::multiply;
use oddsmith_base::number::plain;
use oddsmith_base::problem::quote;
use oddsmith_base::text::one_line;
use oddsmith_duel::Fighter;
use oddsmith_duel::fighter::{StatValue, set_stat, stat_of};

use crate::balance::Fight;
use crate::duel;
use crate::duel::game::{HP, Stat, written};
use crate::sheet::{Meaning, Mistakes, Reader, Row, Table, cells, headings};

pub(super) const MOST_FIGHTERS: usize = 500;
const NAME: &str = "name";

/// Headings that stand for a stat where the table has no better one, unless the game has a stat of that name.
const STAND_INS: [(&str, &[&str]); 3] = [
    ("attack", &["power", "strength", "str"]),
    ("defense", &["armor", "armour"]),
    ("speed", &["agility", "agi", "initiative"]),
];

#[derive(Clone)]
pub struct FighterReader {
    stats: Vec<Stat>,
    is_a_game: bool,
}

impl FighterReader {
    /// For the stats of this duel's game.
    pub fn new(duel: &duel::Request) -> FighterReader {
        FighterReader { stats: duel.stat_list().to_vec(), is_a_game: duel.own_game().is_some() }
    }

    /// Beside a scenario, a table's fighters have the classic stats.
    pub fn of_fight(fight: &Fight) -> FighterReader {
        match fight {
            Fight::Duel(duel) => FighterReader::new(duel),
            _ => FighterReader::new(&Default::default()),
        }
    }

    /// How well a heading fits a stat. 0 is best.
    fn rank(&self, stat: &Stat, heading: &str) -> Option<u8> {
        let (key, usual) = (headings::key(heading), headings::stat(heading));
        let is_spelled =
            |stat: &Stat| [&stat.id, &stat.title()].iter().any(|it| headings::key(it) == key);
        let stands_in =
            STAND_INS.iter().any(|known| known.0 == stat.id && known.1.contains(&&*usual));
        match () {
            () if is_spelled(stat) => Some(0),
            () if self.stats.iter().any(is_spelled) => None,
            () if headings::stat(&stat.id) == usual => Some(1),
            () => (stands_in && self.stats.iter().all(|other| other.id != usual)).then_some(2),
        }
    }

    /// Every fighter gets the first side's default, so that a pairing does not depend on who is listed first.
    fn default(&self, stat: &Stat) -> Option<StatValue> {
        match self.is_a_game {
            true => stat.defaults.as_ref().filter(|_| stat.id != HP).map(|both| both[0].clone()),
            false => (stat.id == "speed").then_some(StatValue::Number(0.0)),
        }
    }

    /// A workbook stores 90% as 0.9.
    fn holds_shares(table: &Table, stat: &Stat, column: usize) -> bool {
        let is_a_share = |cell: &str| {
            !cell.contains('%') && cells::number(cell, table.convention).is_some_and(|it| it <= 2.0)
        };
        let is_a_fraction = |cell: &str| cell.contains('.');
        let values = || table.values(column);
        stat.is_percent
            && table.is_typed
            && values().all(is_a_share)
            && (values().any(is_a_fraction) || values().all(|it| it == "1"))
    }

    fn value(
        &self,
        table: &Table,
        stat: &Stat,
        cell: &str,
        (is_a_pool, is_a_share): (bool, bool),
    ) -> Result<StatValue, String> {
        let number = match cells::pool(cell, table.convention).filter(|_| is_a_pool) {
            Some([_, full]) => Some(full),
            None => is_a_share
                .then(|| cells::number(cell, table.convention).map(|it| multiply(it, 100.0)))
                .flatten(),
        };
        match (cell, number) {
            ("", _) => self.default(stat).ok_or("The cell is empty, and this is needed.".into()),
            (_, Some(number)) => stat.read(&plain(number), Default::default(), false),
            _ => {
                stat.read(&cells::amount(cell, table.convention), table.convention, self.is_a_game)
            }
        }
    }

    /// Names the stats that need a column and have none, or that several columns could be.
    fn check_columns(&self, table: &Table) -> Result<(), Problems> {
        let (mut mistakes, mut missing) = (Mistakes::default(), Vec::new());
        missing.extend(table.find(NAME).is_none().then(|| "Name".to_owned()));
        for stat in self.stats.iter().filter(|stat| table.find(&stat.id).is_none()) {
            let rivals = table.likeliest(|_, heading| self.rank(stat, heading));
            let rivals: Vec<String> = rivals
                .iter()
                .map(|&at| {
                    format!(
                        "{} in column {}",
                        table.columns[at].in_words(),
                        table.columns[at].letter
                    )
                })
                .collect();
            match rivals.len() {
                2.. => mistakes.whole(
                    table,
                    format!("{} could be {}. Choose which.", stat.title(), rivals.join(" or ")),
                ),
                _ => missing.extend(self.default(stat).is_none().then(|| stat.title())),
            }
        }
        if !missing.is_empty() {
            mistakes.whole(table, format!("The table has no column for {}. Add that heading, or choose which column it is.", missing.join(" or ")));
        }
        mistakes.check()
    }

    pub fn fighters(&self, table: &Table) -> Result<Vec<Fighter>, Problems> {
        self.check_columns(table)?;
        let (name_column, mut mistakes, mut rows_by_name) =
            (table.find(NAME).unwrap_or(0), Mistakes::default(), BTreeMap::new());
        let column = |stat: &Stat| {
            let at = table.find(&stat.id)?;
            Some((at, (table.holds_pools(at), FighterReader::holds_shares(table, stat, at))))
        };
        let columns: Vec<_> = self.stats.iter().map(column).collect();
        let fighter = |row: &Row| {
            let name = one_line(row.text(name_column));
            let first = *rows_by_name.entry(name.to_lowercase()).or_insert(row.number);
            if name.is_empty() || name.chars().count() > 100 {
                mistakes.at(
                    table,
                    row.number,
                    name_column,
                    "Enter a name, of up to 100 characters.",
                );
            } else if first != row.number {
                mistakes.at(
                    table,
                    row.number,
                    name_column,
                    format!("{} is already in row {first}.", quote(&name)),
                );
            }
            let mut fighter = Fighter::default().named(name);
            for (stat, column) in self.stats.iter().zip(&columns) {
                let (at, form) = column.unwrap_or((usize::MAX, (false, false)));
                match self.value(table, stat, row.value(at), form) {
                    Ok(value) => set_stat(&mut fighter, &stat.id, value),
                    Err(why) => mistakes.at(table, row.number, at, why),
                }
            }
            fighter
        };
        let fighters = table.ticked().map(fighter).collect();
        mistakes.check().map(|()| fighters)
    }

    /// The table's fighters as plain CSV, which reads the same everywhere without any correction.
    pub fn to_csv(&self, table: &Table) -> Result<String, Problems> {
        let stats = || self.stats.iter().filter(|stat| table.find(&stat.id).is_some());
        let header = ["Name".into()].into_iter().chain(stats().map(Stat::title)).collect();
        let row = |fighter: Fighter| {
            let values =
                stats().filter_map(|stat| stat_of(&fighter, &stat.id)).map(|it| written(&it));
            [fighter.name.clone()].into_iter().chain(values).collect()
        };
        let rows = [header].into_iter().chain(self.fighters(table)?.into_iter().map(row));
        Ok(crate::summary::spreadsheet(rows).trim_start_matches('\u{feff}').replace("\r\n", "\n"))
    }
}

impl Reader for FighterReader {
    fn knows(&self, cell: &str) -> bool {
        cell.len() < 60
            && (headings::rank_as_name(cell).is_some()
                || self.stats.iter().any(|it| self.rank(it, cell).is_some()))
    }

    fn guess(&self, tables: &mut [Table]) {
        for table in tables {
            self.stats
                .iter()
                .for_each(|stat| table.assign(&stat.id, |_, heading| self.rank(stat, heading)));
            let names = table.likeliest_names();
            table.assign(NAME, |at, _| (names == Some(at)).then_some(()));
        }
    }

    fn meanings(&self, _: &Table, _: usize) -> Vec<Meaning> {
        let stats = self.stats.iter().map(|stat| Meaning::new(&stat.id, &stat.field_label()));
        [Meaning::new(NAME, "Name")].into_iter().chain(stats).collect()
    }

    fn most_rows(&self, _: &Table) -> usize {
        MOST_FIGHTERS
    }

    fn notes(&self, table: &Table) -> Vec<String> {
        let has_a_gap = |stat: &&Stat| {
            table
                .ticked()
                .any(|row| row.value(table.find(&stat.id).unwrap_or(usize::MAX)).is_empty())
        };
        let defaults: Vec<String> = self
            .stats
            .iter()
            .filter(has_a_gap)
            .filter_map(|stat| Some(stat.in_words(&self.default(stat)?)))
            .collect();
        let defaults =
            (!defaults.is_empty()).then(|| match (self.is_a_game, table.find("speed")) {
                (false, None) => {
                    "There is no column for speed, so a coin decides who goes first.".into()
                }
                _ => {
                    format!("Where the table has no value, a fighter has {}.", defaults.join(", "))
                }
            });
        let as_shares = self.stats.iter().filter(|stat| {
            table.find(&stat.id).is_some_and(|at| FighterReader::holds_shares(table, stat, at))
        });
        defaults
            .into_iter()
            .chain(as_shares.map(|stat| format!("For {}, 1 is read as 100%.", stat.word())))
            .collect()
    }
}
