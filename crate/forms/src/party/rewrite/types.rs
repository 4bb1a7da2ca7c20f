//! Declares types and puts them to use. A type has no `name` key, so its id has to carry its name.

use oddsmith_base::text::one_line;
use oddsmith_engine::battle::check::name_for;
use oddsmith_engine::battle::edit::names::{self, id_for};
use oddsmith_engine::battle::file::keys::{Kind, Shape};
use oddsmith_engine::battle::file::{Document, Path, number_value, same};
use oddsmith_engine::types::Chart;
use toml_edit::InlineTable;

use super::{shorthand, tags, variant};

/// The id for a typed name. `Light+` can be a type's id as it is, though no formula can then name it.
pub fn id_of(kind: Kind, name: &str) -> String {
    let id = id_for(name);
    if kind == Kind::Type && name_for(&id) != name_for(name) { one_line(name) } else { id }
}

/// Returns an id for each of a chart's names. An existing type keeps its id, since units and actions refer to it.
fn for_chart(document: &Document, names: &[String]) -> Vec<String> {
    let (known, mut ids) = (names::ids(document, Kind::Type), Vec::<String>::new());
    let names: Vec<String> = names.iter().map(|name| one_line(name)).collect();
    for name in &names {
        let is_free = |id: &String| {
            let others = names.iter().filter(|other| *other != name);
            !ids.iter().chain(others).any(|taken| same(taken, id))
        };
        let exact = known.iter().filter(|id| same(id, name));
        let shown_alike = known.iter().filter(|id| same(&name_for(id), name));
        let mut choices = exact.chain(shown_alike).cloned().chain([id_of(Kind::Type, name)]);
        let id = choices.find(is_free).unwrap_or_else(|| name.clone());
        ids.push(id);
    }
    ids
}

/// Whether a formula names the type, as in `hit.fire`.
pub fn is_in_a_formula(document: &Document, id: &str) -> bool {
    document.references(Kind::Type, id).iter().any(|(_, is_formula)| *is_formula)
}

/// Whether `path` is an action's damage, which may have a part for each type.
pub fn holds_parts(path: &Path) -> bool {
    matches!(path.shape(), Some(Shape::Either([_, Shape::Named(Kind::Type, _)])))
}

/// Makes `place` name a type: as its value, as one more entry of its list, or as one more part of its damage. Returns
/// the path of what is new.
pub fn put(document: &mut Document, place: &Path, id: &str) -> Path {
    shorthand::spell_out(document, place);
    if holds_parts(place) {
        add_part(document, place, id);
        return place.key(id);
    }
    if !place.holds_ids() {
        document.set(place, id.into()).ok();
    } else if !tags::lists(document, place, id) {
        document.push(place, id.into());
    }
    place.clone()
}

/// A plain amount becomes the first part: of the action's `type`, or else of the new one.
fn add_part(document: &mut Document, damage: &Path, id: &str) {
    let own_type = damage.parent().key("type");
    if let Some(amount) = document.at(damage).filter(|node| !node.is_table()) {
        let first = document.at(&own_type).and_then(|node| node.text()).unwrap_or(id).trim();
        document.set(damage, InlineTable::from_iter([(first, amount.to_value())]).into()).ok();
        document.remove(&own_type);
    }
    if document.at(&damage.key(id)).is_none() {
        document.set(&damage.key(id), "1d6".into()).ok();
    }
}

/// Whether anything but a chart's own lookups names the type: a part of a hit, a status, a filter or a formula.
fn is_a_damage_type(document: &Document, id: &str) -> bool {
    document.references(Kind::Type, id).iter().any(|(place, is_formula)| {
        let is_in = |section: Path| place.start(1).is(&section);
        let is_a_lookup = place.list().parts().count() == 3 && !is_in(Path::section(Kind::Status));
        *is_formula || !is_a_lookup && !is_in(variant::list())
    })
}

/// Replaces the scenario's chart. Returns the damage types that the new one lacks, which stay without multipliers.
pub fn replace_chart(document: &mut Document, chart: &Chart) -> Result<Vec<String>, String> {
    let ids = for_chart(document, chart.names());
    let lacking = names::ids(document, Kind::Type).into_iter().filter(|old| !ids.contains(old));
    let (kept, gone): (Vec<_>, Vec<_>) = lacking.partition(|old| is_a_damage_type(document, old));
    gone.iter().for_each(|old| _ = document.remove(&Path::to(Kind::Type, old)));
    for id in &kept {
        document.set(&Path::to(Kind::Type, id), InlineTable::new().into())?;
    }
    for (row, id) in ids.iter().enumerate() {
        let cells = ids.iter().enumerate().map(|(column, id)| (id, chart.multiplier(row, column)));
        let cells = cells.filter(|cell| cell.1 != 1.0).map(|(id, cell)| (id, number_value(cell)));
        document.set(&Path::to(Kind::Type, id), InlineTable::from_iter(cells).into())?;
    }
    Ok(kept)
}
