//! One fight of a file that has many. It is read as if the file held only what that fight uses, so its scenario is
//! small and its cost does not grow with the rest.

use std::sync::Arc;

use oddsmith_base::Problem;
use oddsmith_base::number::plain;
use oddsmith_battle::scenario::MOST_STATUSES;

use super::catalog::PartyLevel;
use super::references::Definition;
use super::{Catalog, Checked, Checker};
use crate::battle::file::keys::Kind;
use crate::battle::file::{Document, Node, Path};

#[derive(Clone)]
pub(super) struct Excerpt {
    pub catalog: Arc<Catalog>,
    /// `None` for the party alone.
    pub encounter: Option<usize>,
    pub is_on_journey: bool,
}

impl Excerpt {
    pub fn new(catalog: &Arc<Catalog>, encounter: Option<usize>, is_on_journey: bool) -> Excerpt {
        Excerpt { catalog: catalog.clone(), encounter, is_on_journey }
    }

    fn definitions(&self) -> Vec<Definition> {
        let catalog = &self.catalog;
        let foes = self.encounter.iter().flat_map(|&at| &catalog.of_encounters[at]);
        let lasting = catalog.lasting.iter().filter(|_| self.is_on_journey);
        catalog.references.reached_from(catalog.of_party.iter().chain(foes).chain(lasting))
    }

    fn foes<'a>(&self, document: &'a Document) -> Option<Node<'a>> {
        document.at(&self.catalog.path_of(self.encounter?))
    }

    fn name(&self, level: Option<PartyLevel>) -> String {
        let Catalog { name, encounters, has_encounters, .. } = &*self.catalog;
        let Some(at) = self.encounter.filter(|_| *has_encounters && !name.is_empty()) else {
            return name.clone();
        };
        match level {
            Some(PartyLevel::At(level)) => {
                format!("{name}: {} at level {}", encounters[at].name, plain(level))
            }
            _ => format!("{name}: {}", encounters[at].name),
        }
    }

    pub fn check(
        self,
        document: &Document,
        party_level: Option<PartyLevel>,
    ) -> Result<Checked, Vec<Problem>> {
        let (root, catalog, foes) = (document.root(), self.catalog.clone(), self.foes(document));
        let mut checker =
            Checker { excerpt: Some(self.clone()), party_level, ..Checker::default() };
        let definitions = self.definitions();
        let [units, actions, statuses] = [Kind::Unit, Kind::Action, Kind::Status].map(|kind| {
            let ids = definitions.iter().filter_map(|it| it.index_if(kind));
            let ids = ids.map(|at| &catalog.ids[kind as usize][at]);
            let section = document.at(&Path::section(kind));
            checker.take_ids(kind, ids.clone());
            Vec::from_iter(ids.filter_map(|id| section.as_ref()?.get(id)))
        });
        if statuses.len() > MOST_STATUSES {
            let place = foes.map_or(Path::of(&["journey"]), |foes| foes.path).to_string();
            let why = format!(
                "The units of this fight can give {} different statuses. One fight may have {MOST_STATUSES}.",
                statuses.len()
            );
            return Err(vec![Problem::new(place, why)]);
        }
        for kind in [Kind::Stat, Kind::Item, Kind::Equipment] {
            checker.share_ids(kind, &catalog);
        }
        checker.equipment = catalog.equipment.clone();
        checker.scenario.name = self.name(party_level);
        checker.scenario.stats.clone_from(&catalog.stats);
        checker.scenario.is_one_of_many = catalog.has_encounters || catalog.has_journey();
        checker.definitions(&root, [&units, &actions, &statuses]);
        if self.encounter.is_none() {
            checker.share_ids(Kind::Encounter, &catalog);
            checker.scenario.journey = checker.journey(&root);
        }
        // The whole file has had these warnings, and some would be false of a part of it.
        checker.warnings.clear();
        checker.fight(&root, foes.as_ref());
        checker.finish(catalog, Vec::new())
    }
}

impl Checker {
    fn take_ids<'a>(&mut self, kind: Kind, ids: impl Iterator<Item = &'a String>) {
        ids.for_each(|id| self.define(kind, id));
    }

    /// Takes all the file's ids of a kind.
    fn share_ids(&mut self, kind: Kind, catalog: &Catalog) {
        self.ids[kind as usize] = catalog.ids[kind as usize].clone();
        self.used[kind as usize] = vec![false; self.ids[kind as usize].len()];
    }

    /// Whether an id that is unknown here is defined elsewhere in the file. It then has no part in this fight.
    pub(super) fn is_elsewhere(&self) -> bool {
        self.excerpt.is_some()
    }
}
