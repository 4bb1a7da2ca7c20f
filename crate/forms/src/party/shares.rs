//! Which fields of the form take a chance or a share, where a bare number over 1 is a percentage.

use oddsmith_base::number::{self, Convention};
use oddsmith_engine::battle::file::keys::Kind;
use oddsmith_engine::battle::file::{Document, Path, changes_in, keys, same};

use crate::party::rewrite::typing::Takes;
use crate::party::rewrite::variant;

pub(super) fn is_share_field(document: &Document, path: &Path, takes: Takes) -> bool {
    let table = path.parent();
    if !matches!(takes, Takes::Amount | Takes::Entry) {
        false
    } else if table.start(1).is(&Path::of(&["checks"])) && !same(path.last_key(), "level") {
        let figure = document.at(&table.key("figure")).and_then(|figure| figure.text());
        !figure.is_some_and(|figure| keys::COUNTED_FIGURES.iter().any(|it| same(figure.trim(), it)))
    } else if table.start(1).is(&variant::list()) {
        let set = document.at(&path.start(3));
        set.iter().flat_map(|set| changes_in(set, document)).any(|(place, changed, _)| {
            place.is(path) && changed.is_ok_and(|changed| changed.takes_a_share())
        })
    } else {
        // A named value that is written as a percentage is one, unless it is a factor such as 150%.
        let is_a_named_share = table.is(&Path::section(Kind::Value))
            && document.at(path).is_some_and(|value| {
                let written =
                    value.text().and_then(|text| number::read(text, Convention::Point).ok());
                written.is_some_and(|it| it.percent && it.value <= 1.0)
            });
        is_a_named_share || path.takes_a_share()
    }
}
