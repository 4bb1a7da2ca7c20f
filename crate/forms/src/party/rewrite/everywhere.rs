//! Edits that apply to the whole scenario: to the base, and to whatever each variant has added.

use oddsmith_engine::battle::edit::names;
use oddsmith_engine::battle::file::keys::Kind;
use oddsmith_engine::battle::file::{Document, Path, same};

use super::removal;

#[derive(Clone)]
pub enum Everywhere {
    Delete(Kind, String),
    /// Gives a stat to every unit that lacks it.
    GiveStatToAll(String, i64),
    /// Writes out the keys that read a stat by default, so that renaming the stat finds them.
    SpellOut(String),
}

impl Everywhere {
    /// Makes the edit, and returns whether it removed anything.
    pub fn make(&self, document: &mut Document) -> bool {
        let (places, value): (_, toml_edit::Value) = match self {
            Everywhere::Delete(kind, id) => {
                let before = document.to_string();
                removal::delete(document, *kind, id);
                return document.to_string() != before;
            }
            Everywhere::GiveStatToAll(stat, amount) => {
                let units = names::ids(document, Kind::Unit);
                (
                    units.iter().map(|id| Path::to(Kind::Unit, id).key(stat)).collect(),
                    (*amount).into(),
                )
            }
            Everywhere::SpellOut(stat) => (default_readers(document, stat), stat.into()),
        };
        for place in places {
            if document.at(&place).is_none() {
                document.set(&place, value.clone()).ok();
            }
        }
        false
    }
}

/// The keys that read a stat when they are left out.
fn default_readers(document: &Document, stat: &str) -> Vec<Path> {
    let order = document.at(&Path::of(&["rules", "order"])).and_then(|order| order.text());
    let is_by_speed =
        ["speed", "gauge", "planned"].iter().any(|known| same(order.unwrap_or_default(), known));
    if same(stat, "speed") && is_by_speed {
        return vec![Path::of(&["rules", "speed"])];
    }
    let actions = names::children(document, &Path::section(Kind::Action));
    let rolls = actions.iter().filter_map(|action| action.get("attack_roll"));
    rolls.filter(|_| same(stat, "ac")).map(|roll| roll.path.key("against")).collect()
}
