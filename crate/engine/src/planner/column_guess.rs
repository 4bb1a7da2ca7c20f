//! Guesses what the columns of stages, upgrades and recipes mean.

use std::collections::{BTreeMap, BTreeSet};

use super::List;
use super::amounts::{listed, materials_in};
use super::column_names::{
    BOOKKEEPING, CHANCES, COUNTS, ITEMS, LISTS, MEANS, PLACES, QUALIFIERS, RUNS, TIMES, UPGRADED,
    WINS, cost_in, is_among, named_list, names_the_yield, numbered, rank_as_yield,
};
use super::columns::{
    AMOUNT, CHANCE, COST, ITEM, LEVEL, LISTED, MAKES, MATERIAL, MINUTES, PERCENT, SAMPLES, WIN,
    cost_column, has_a_cost, list_of, starts_a_figure,
};
use crate::sheet::headings::{self, has_a_word};
use crate::sheet::{Row, Table, cells};

/// Whether most of a column's cells are figures. An empty one may be.
pub(super) fn holds_figures(table: &Table, column: usize) -> bool {
    2 * table.values(column).filter(|cell| starts_a_figure(cell)).count()
        >= table.values(column).count()
}

/// The columns that are left out, and in which rows of one name differ.
pub(super) fn telling_apart(table: &Table, names: usize) -> Vec<usize> {
    let differs = |&at: &usize| {
        let (mut first, mut name) = (BTreeMap::new(), "");
        table.rows.iter().filter(|row| !row.is_aside).any(|row| {
            name = Some(row.text(names)).filter(|it| !it.is_empty()).unwrap_or(name);
            let cell = row.value(at);
            !cell.is_empty() && *first.entry(name).or_insert(cell) != cell
        })
    };
    table.free().into_iter().filter(differs).collect()
}

fn has_ingredients(table: &Table) -> bool {
    table.columns.iter().any(|it| has_a_word(&it.heading, &["ingredient", "ingredients"]))
}

fn is_a_time(heading: &str) -> bool {
    cost_in(heading).is_some_and(|it| it.1 != COST || has_a_word(heading, &TIMES))
}

fn is_of_amounts(heading: &str) -> bool {
    [&MEANS[..], &CHANCES, &COUNTS].iter().any(|words| has_a_word(heading, words))
}

/// Finds the columns of materials' names, such as `Item` or `Drop 1` and `Drop 2`, each with those of its amount.
fn guess_items(table: &mut Table, list: List, figures: &[bool]) {
    let is_numbered = |at: usize, heading: &str| {
        let (key, number) = numbered(heading);
        (!number.is_empty() && !figures[at] && ITEMS.contains(&&*key)).then_some(())
    };
    table.likeliest(is_numbered).into_iter().for_each(|at| table.columns[at].meaning = ITEM.into());
    table.assign(ITEM, |at, heading| {
        is_among(heading, &ITEMS).filter(|_| !figures[at] || has_a_word(heading, &["id"]))
    });
    let items: Vec<usize> = table.all(ITEM).collect();
    for &item in &items {
        let number = numbered(&table.columns[item].heading).1;
        let is_its_own = |heading: &str| items.len() == 1 || numbered(heading).1 == number;
        let with_a_word = |words: &[&str]| {
            let rank = |at: usize, heading: &str| {
                let may_be = figures[at] && is_its_own(heading) && cost_in(heading).is_none();
                let word = words.iter().position(|word| may_be && has_a_word(heading, &[word]))?;
                // A recipe's product may have an amount too, so the material's is the one beside it.
                match list {
                    List::Recipes if names_the_yield(heading) => None,
                    List::Recipes => Some((at.abs_diff(item), at < item, word)),
                    _ => Some((0, false, word)),
                }
            };
            Some(table.likeliest(rank)).filter(|it| it.len() == 1).map(|it| it[0])
        };
        let (mean, count) = (with_a_word(&MEANS), with_a_word(&COUNTS));
        let [chance, runs] =
            [&CHANCES[..], &RUNS].map(|it| with_a_word(it).filter(|_| list == List::Stages));
        let rate = mean.filter(|&at| {
            list == List::Stages && has_a_word(&table.columns[at].heading, &["rate"])
        });
        let has = |meaning| table.all(meaning).any(|at| is_its_own(&table.columns[at].heading));
        // Beside a number of runs, a quantity is the sum of them all.
        let found = match (mean, chance, count, runs) {
            _ if has(AMOUNT) => vec![(chance, CHANCE)],
            _ if has(CHANCE) => vec![(count.filter(|_| runs.is_none()), AMOUNT)],
            (None, None, Some(_), Some(_)) => vec![(count, AMOUNT), (runs, SAMPLES)],
            (_, _, Some(_), None) if mean == rate && count != mean => {
                vec![(count, AMOUNT), (chance.or(rate).filter(|&at| Some(at) != count), CHANCE)]
            }
            (None, Some(_), ..) => vec![(chance, CHANCE)],
            _ => vec![(mean.or(count), AMOUNT)],
        };
        for (at, meaning) in found {
            if let Some(at) = at.filter(|_| items.len() > 1 || table.find(meaning).is_none()) {
                table.columns[at].meaning = meaning.into();
            }
        }
    }
}

/// What the other tables of an import hold, as far as their headings show it.
#[derive(Clone, Copy)]
struct Others {
    have_stages: bool,
    have_only_stages: bool,
}

fn guess_names(table: &mut Table, materials: &BTreeSet<String>, others: Others) {
    let by = |rank: &dyn Fn(&str) -> Option<usize>| {
        table.likeliest(|at, it| Some((rank(it)?, at))).first().copied()
    };
    // Beside “Product”, “Recipe” is only the recipe's own name.
    let products = table.likeliest(|at, heading| {
        let is_named = table.values(at).any(|cell| cell.contains(char::is_alphabetic));
        (is_named && is_among(heading, &["makes", "product", "output", "result"]).is_some())
            .then_some(at)
    });
    // An “Item” that has ingredients is what they make.
    let item = by(&|it| is_among(it, &["item"])).filter(|_| has_ingredients(table));
    let named = by(&|it| named_list(it).map(|_| 0)).map(|at| {
        let is_of_recipes = named_list(&table.columns[at].heading) == Some(List::Recipes);
        products.first().copied().filter(|_| is_of_recipes).unwrap_or(at)
    });
    // With a row for each material, the materials differ more than the names do.
    let is_long = by(&|it| is_among(it, &ITEMS)).and(by(&|it| is_of_amounts(it).then_some(0)));
    let of_words = table.likeliest(|at, heading| {
        let is_other = is_among(heading, &ITEMS).or(is_among(heading, &QUALIFIERS)).is_some();
        (is_long.is_some() && !is_other && !holds_figures(table, at)).then_some(at)
    });
    let upgraded = by(&|it| is_among(it, &UPGRADED)).filter(|&at| !holds_figures(table, at));
    let is_a_level = |&at: &usize| is_among(&table.columns[at].heading, &QUALIFIERS).is_some();
    let placed = table.likeliest(|at, heading| {
        let is_of_names = !is_a_level(&at) || (of_words.is_empty() && upgraded.is_none());
        Some((is_among(heading, &PLACES).filter(|_| is_of_names)?, at))
    });
    // To the right of what is upgraded, a column such as Map is a material.
    let placed = placed.first().copied().filter(|&at| upgraded.is_none_or(|it| at < it));
    let name = by(&|it| (headings::stat(it) == "name").then_some(0));
    let Some(at) = name
        .or(named)
        .or(item)
        .or(placed)
        .or(upgraded)
        .or(of_words.first().copied())
        .or_else(|| table.likeliest_names())
    else {
        return;
    };
    // Beside stages alone, the one other table must be the upgrades.
    let lists_recipes = has_ingredients(table) && !others.have_only_stages;
    let list = match named.or(item).map(|at| &table.columns[at].heading) {
        // “Recipe” heads upgrades too, and only a material can be crafted.
        Some(heading) if named.is_none() || headings::key(heading).starts_with("recipe") => {
            let makes_materials =
                table.values(at).any(|name| materials.contains(&name.to_lowercase()));
            Some(if makes_materials || lists_recipes { List::Recipes } else { List::Upgrades })
        }
        Some(heading) => named_list(heading),
        None if lists_recipes => Some(List::Recipes),
        None => (upgraded == Some(at)).then_some(List::Upgrades),
    };
    let is_of_stages = has_a_cost(table)
        || (placed.is_some_and(|at| !(is_a_level(&at) && others.have_stages)) && name.is_none());
    table.columns[at].meaning =
        list.unwrap_or(if is_of_stages { List::Stages } else { List::Upgrades }).noun().into();
}

fn guess_columns(table: &mut Table, known: &BTreeSet<String>) {
    let Some((list, names)) = list_of(table) else { return };
    let figures: Vec<bool> = (0..table.columns.len()).map(|at| holds_figures(table, at)).collect();
    let are_lists = |at| {
        table
            .values(at)
            .any(|cell| listed(cell).len() > usize::from(!cell.contains(char::is_numeric)))
    };
    let has_amounts = table.columns.iter().any(|it| is_of_amounts(&it.heading));
    let lists: Vec<bool> = (0..figures.len())
        .map(|at| {
            let heading = &table.columns[at].heading;
            let may_be = is_among(heading, &LISTS).is_some()
                || (!has_amounts && figures[at] && is_among(heading, &ITEMS).is_some());
            may_be && are_lists(at)
        })
        .collect();
    table.assign(LISTED, |at, _| lists[at].then_some(at));
    if list == List::Stages {
        table.assign(WIN, |_, heading| is_among(heading, &WINS));
        let cost = table.likeliest(|at, heading| Some((cost_in(heading)?.0, at))).first().copied();
        if let Some(at) = cost.filter(|_| cost_column(table).is_none()) {
            let meaning = cost_in(&table.columns[at].heading).map_or(COST, |it| it.1);
            let is_on_the_clock =
                meaning == COST && table.values(at).any(|cell| cell.contains(':'));
            table.columns[at].meaning = if is_on_the_clock { MINUTES } else { meaning }.into();
        }
    }
    guess_items(table, list, &figures);
    if list == List::Recipes {
        table.assign(MAKES, |at, heading| rank_as_yield(heading).filter(|_| figures[at]));
    }
    let tell_apart = names.map_or(Vec::new(), |names| telling_apart(table, names));
    table.assign(LEVEL, |at, heading| {
        is_among(heading, &QUALIFIERS).filter(|_| tell_apart.contains(&at))
    });
    let material = if table.find(PERCENT).is_some() { PERCENT } else { MATERIAL };
    let is_by_columns = table.find(ITEM).or(table.find(LISTED)).is_none();
    for at in table.free().into_iter().filter(|&at| is_by_columns && figures[at]) {
        let heading = &table.columns[at].heading;
        let is_spare = is_among(heading, &BOOKKEEPING).is_some()
            || has_a_word(heading, &["note", "notes", "comment", "comments", "remarks"])
            || named_list(heading) == Some(list)
            || (list == List::Stages && cost_in(heading).is_some())
            || is_a_time(heading);
        if !is_spare || known.contains(&heading.to_lowercase()) {
            table.columns[at].meaning = material.into();
        }
    }
}

/// A cost under an unknown name is the one column of figures that every stage has, and that nothing needs.
fn guess_cost(table: &mut Table, needed: &BTreeSet<String>) {
    let is_spare = |&at: &usize| {
        let (column, rows) = (&table.columns[at], table.rows.iter().filter(|row| !row.is_aside));
        let is_unneeded = column.meaning == MATERIAL
            && !needed.is_empty()
            && !needed.contains(&column.heading.to_lowercase());
        let is_unread =
            column.meaning.is_empty() && is_among(&column.heading, &BOOKKEEPING).is_none();
        let is_a_cost = |row: &Row| {
            !row.value(at).contains('%')
                && cells::number(row.value(at), table.convention) > Some(0.0)
        };
        !column.is_chosen && (is_unneeded || is_unread) && rows.clone().all(is_a_cost)
    };
    let spare: Vec<usize> = (0..table.columns.len()).filter(is_spare).collect();
    if let (&[at], None, Some(_)) =
        (&spare[..], cost_column(table), list_of(table).filter(|it| it.0 == List::Stages))
    {
        table.columns[at].meaning = COST.into();
    }
}

/// `known` has the materials of the game that the tables will change, in lower case.
pub(super) fn meanings(tables: &mut [Table], known: &BTreeSet<String>) {
    let cells = tables.iter().flat_map(|table| {
        let lists =
            table.rows.iter().flat_map(|row| row.filled().skip(1)).flat_map(listed).map(|it| it.0);
        let items = table
            .likeliest(|_, heading| {
                is_among(&numbered(heading).0, &ITEMS)
                    .filter(|&it| it > 0 || !has_ingredients(table))
                    .map(drop)
            })
            .into_iter()
            .flat_map(|at| table.values(at));
        table.columns.iter().map(|it| &*it.heading).chain(lists).chain(items)
    });
    let has_recipes = tables
        .iter()
        .flat_map(|it| &it.columns)
        .any(|it| has_a_word(&it.heading, &["recipe", "recipes", "ingredient", "ingredients"]));
    let named = cells
        .take_while(|_| has_recipes)
        .map(str::to_lowercase)
        .chain(known.iter().cloned())
        .collect();
    let with_costs = tables.iter().filter(|it| has_a_cost(it)).count();
    let count = tables.len();
    for table in tables.iter_mut() {
        let stages = with_costs - usize::from(has_a_cost(table));
        let others =
            Others { have_stages: stages > 0, have_only_stages: stages > 0 && stages + 1 == count };
        if list_of(table).is_none_or(|it| it.1.is_none()) {
            guess_names(table, &named, others);
        }
        guess_columns(table, known);
    }
    let needed = tables
        .iter()
        .filter(|it| list_of(it).is_some_and(|it| it.0 != List::Stages))
        .flat_map(materials_in)
        .collect();
    tables.iter_mut().for_each(|table| guess_cost(table, &needed));
}
