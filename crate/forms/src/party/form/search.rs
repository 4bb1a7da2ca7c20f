//! Keeps the form short for a whole game. A long list shows what the shown fight uses, and what the search finds.

use std::collections::HashSet;

use oddsmith_base::number::grouped;
use oddsmith_engine::battle::file::Path;
use oddsmith_engine::battle::file::keys::Kind;

use super::{Builder, card_key};
use crate::party::{Edit, Part};

pub(super) const FEW_CARDS: usize = 40;
/// A menu or a drop-down with more ids than this is narrowed.
const MOST_OFFERED: usize = 100;
/// More hidden cards than this would take too long to show.
const MOST_SHOWN_ON_REQUEST: usize = 1000;
const SEARCHED: [Kind; 5] =
    [Kind::Unit, Kind::Action, Kind::Status, Kind::Encounter, Kind::Equipment];

impl Builder<'_> {
    fn has_search(&self) -> bool {
        SEARCHED.iter().any(|&kind| self.ids(kind).len() > FEW_CARDS)
    }

    pub(super) fn search_field(&self) -> Option<Part> {
        self.has_search().then(|| {
            Part::field("Find", self.editor.search.clone(), Edit::Search)
                .with_id("f-search".into())
                .or_else("A name")
                .hinted("Long lists and menus show what this fight uses, and what is found here.")
        })
    }

    /// Everything matches an empty search, and a short list is not searched.
    pub(super) fn matches_search(&self, kind: Kind, id: &str) -> bool {
        let wanted = self.editor.search.trim().to_lowercase();
        let has_it = |text: &str| text.to_lowercase().contains(&wanted);
        wanted.is_empty()
            || self.ids(kind).len() <= FEW_CARDS
            || has_it(id)
            || has_it(&self.title(kind, id))
    }

    /// The ids, in lower case, that the shown fight uses. Empty if the file is that one fight.
    fn in_the_fight(&self, kind: Kind) -> HashSet<String> {
        let Some(fight) =
            self.editor.encounter.latest_fight.as_ref().filter(|it| it.is_one_of_many)
        else {
            return HashSet::new();
        };
        let titles: Vec<_> = match kind {
            Kind::Unit => fight.units.iter().map(|it| &it.title).collect(),
            Kind::Action => fight.actions.iter().map(|it| &it.title).collect(),
            Kind::Status => fight.statuses.iter().map(|it| &it.title).collect(),
            _ => Vec::new(),
        };
        titles.iter().map(|title| title.id.to_lowercase()).collect()
    }

    /// The ids that a menu or a drop-down offers.
    pub(super) fn offered(&self, kind: Kind) -> Vec<String> {
        let narrowed = || {
            let (ids, used) = (self.ids(kind), self.in_the_fight(kind));
            if ids.len() <= MOST_OFFERED || !SEARCHED.contains(&kind) {
                return ids.to_vec();
            }
            let is_used = |id: &&String| used.contains(&id.to_lowercase());
            let found = ids.iter().filter(|id| !is_used(id) && self.matches_search(kind, id));
            let used = ids.iter().filter(is_used).take(MOST_OFFERED);
            used.chain(found.take(FEW_CARDS)).cloned().collect()
        };
        self.offered[kind as usize].get_or_init(narrowed).clone()
    }

    /// The ids whose cards show, each with its index, and a button for the rest of a long list.
    pub(super) fn first_cards<'i>(
        &self,
        kind: Kind,
        ids: &'i [String],
    ) -> (Vec<(usize, &'i String)>, Option<Part>) {
        let (key, used) = (format!("all {}", Path::section(kind)), self.in_the_fight(kind));
        let is_searched = !self.editor.search.trim().is_empty();
        let is_first = |(_, id): &(usize, &String)| match is_searched {
            true => self.matches_search(kind, id),
            false => ids.len() <= FEW_CARDS || used.contains(&id.to_lowercase()),
        };
        let (first, others): (Vec<_>, Vec<_>) = ids.iter().enumerate().partition(is_first);
        let listed = if is_searched { first.len() } else { ids.len() };
        let shows_all = self.is_open(&key) && listed <= FEW_CARDS + MOST_SHOWN_ON_REQUEST;
        let most = if shows_all { listed } else { listed.min(FEW_CARDS) };
        let (mut shown, mut hidden) = (Vec::new(), 0);
        for (rank, (at, id)) in first.into_iter().chain(others).enumerate() {
            if rank < most
                || self.is_open(&card_key(kind, id))
                || self.has_problem(&Path::to(kind, id))
            {
                shown.push((at, id));
            } else {
                hidden += usize::from(rank < listed);
            }
        }
        let more = match hidden {
            _ if is_searched && listed == 0 => {
                Some(Part::words("hint", "Nothing here has that name."))
            }
            ..=MOST_SHOWN_ON_REQUEST => self.show_the_rest(key, hidden),
            _ => Some(Part::words(
                "hint",
                &format!("Use Find for the other {}.", grouped(hidden as f64)),
            )),
        };
        (shown, more)
    }

    pub(super) fn show_the_rest(&self, key: String, hidden: usize) -> Option<Part> {
        let label = format!("Show the other {}", grouped(hidden as f64));
        (hidden > 0).then(|| group!("tools", Part::button("small", &label, Edit::Open(key, true))))
    }
}
