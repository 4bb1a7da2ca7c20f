//! Where the party's amounts and statuses are kept in one rulebook, and where in another.

use crate::compile::{Cell, FAILURES, PASSES, Rulebook};
use crate::scenario::{HP, Title, each};

pub struct Transfer {
    /// A bit for each fighter that travels.
    pub party: u64,
    /// The cell in the first rulebook and in the second, of each resource, use, item and count of dying.
    pub cells: Vec<[Cell; 2]>,
    /// A bit for each status of the first rulebook that is carried, and each one's index in the second.
    pub carried: u64,
    pub statuses: Vec<usize>,
    /// The amounts whose full size differs: the fighter, the cell in the second rulebook, and the two sizes.
    pub growth: Vec<(usize, Cell, [f64; 2])>,
}

fn position<'a>(mut titles: impl Iterator<Item = &'a Title>, wanted: &Title) -> Option<usize> {
    titles.position(|title| title.id == wanted.id)
}

impl Transfer {
    /// Both rulebooks are of one file, so they have the same party, stats and items.
    pub fn new(from: &Rulebook, to: &Rulebook) -> Transfer {
        let (old, new) = (&*from.scenario, &*to.scenario);
        let party = old.fighters_where(&|at| old.fighters[at].travels());
        let (mut cells, mut growth) = (Vec::new(), Vec::new());
        let mut carry = |unit, pair: [Cell; 2], sizes: [f64; 2]| {
            cells.push(pair);
            growth.extend((sizes[0] != sizes[1]).then_some((unit, pair[1], sizes)));
        };
        for unit in each(party) {
            let [old_cells, new_cells] = [from, to].map(|rules| &rules.layout.fighters[unit]);
            for stat in (HP..old.stats.len()).filter(|&stat| old.stats[stat].is_resource) {
                if let Some(pair) = old_cells.stats[stat].zip(new_cells.stats[stat]) {
                    carry(unit, pair.into(), [old, new].map(|it| it.fighters[unit].full(stat)));
                }
            }
            for &(action, cell) in &from.kits[unit].uses {
                let action =
                    position(new.actions.iter().map(|it| &it.title), &old.actions[action].title);
                if let Some(&(_, other)) = to.kits[unit].uses.iter().find(|it| Some(it.0) == action)
                {
                    carry(unit, [cell, other], [from.layout.start[cell], to.layout.start[other]]);
                }
            }
            if let Some((cell, other)) = old_cells.dying.zip(new_cells.dying) {
                for count in [PASSES, FAILURES] {
                    carry(unit, [cell + count, other + count], [0.0; 2]);
                }
            }
        }
        cells.extend((0..old.items.len()).map(|item| [from, to].map(|it| it.layout.item(0, item))));

        let (mut carried, mut statuses) = (0, Vec::new());
        for (at, status) in old.statuses.iter().enumerate() {
            let other = position(new.statuses.iter().map(|it| &it.title), &status.title);
            // What is given between two fights is meant for the second.
            carried |= u64::from(other.is_some() && (status.lasts || old.is_camp())) << at;
            statuses.push(other.unwrap_or(0));
        }
        Transfer { party, cells, carried, statuses, growth }
    }
}
