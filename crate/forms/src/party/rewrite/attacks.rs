//! What a unit attacks with when no line of its tactics applies.

use oddsmith_base::Side;
use oddsmith_battle::scenario::Scenario;
use oddsmith_engine::battle::check::check;
use oddsmith_engine::battle::edit::names;
use oddsmith_engine::battle::file::keys::Kind;
use oddsmith_engine::battle::file::{Document, Node, Path, same};
use toml_edit::Array;

/// Returns the action's `target`, spelled as in `keys::TARGETS`.
pub fn target_of(action: &Node) -> String {
    let target = action.get("target").and_then(|target| target.text()).unwrap_or("foe");
    target.trim().to_lowercase().replace([' ', '-'], "_")
}

pub fn is_attack(action: &Node) -> bool {
    action.get("damage").is_some() && target_of(action).contains("foe")
}

/// A unit with neither tactics nor `actions` picks from all the attacks that it can use.
pub fn picks_from_all(document: &Document, unit: &Path) -> bool {
    document.at(unit).is_some_and(|unit| unit.is_table() && unit.get("actions").is_none())
        && document.entries(&unit.key("tactics")).is_empty()
}

/// Returns the ids of the attacks that a unit knows. `None` for a unit that is on neither side.
pub fn of_fighter(scenario: &Scenario, unit: &str) -> Option<Vec<String>> {
    let mut fighters = scenario.fighters.iter();
    let fighter = fighters.find(|fighter| same(&scenario.units[fighter.unit].title.id, unit))?;
    let actions = fighter.repertoire.iter().map(|&at| &scenario.actions[at]);
    Some(actions.filter(|it| it.is_attack()).map(|it| it.title.id.clone()).collect())
}

/// Gives an explicit `actions` list to each of `units` that picks from all attacks, so that the next edit does not
/// change what it attacks with.
pub fn keep(document: &mut Document, units: &[String]) {
    let mut units = units.to_vec();
    units.retain(|id| picks_from_all(document, &Path::to(Kind::Unit, id)));
    if units.is_empty() {
        return;
    }
    let checked = check(document).ok();
    let mut found: Vec<Option<Vec<String>>> =
        units.iter().map(|id| of_fighter(&checked.as_ref()?.scenario, id)).collect();
    // Reading one encounter is far quicker than checking the whole file again for each unit.
    for (at, side) in names::encounters(document).iter().enumerate() {
        let listed = names::listed(document, side);
        let is_listed =
            |id: &String| listed.iter().any(|it| it.text().is_some_and(|it| same(it.trim(), id)));
        let fight =
            std::cell::LazyCell::new(|| checked.as_ref()?.catalog.fight(document, at, None).ok());
        for (id, found) in
            units.iter().zip(&mut found).filter(|(id, found)| found.is_none() && is_listed(id))
        {
            *found = fight.as_ref().and_then(|fight| of_fighter(&fight.scenario, id));
        }
    }
    let found: Vec<Vec<String>> = (units.iter().zip(found))
        .map(|(id, known)| {
            known.or_else(|| on_a_side(document, id)).unwrap_or_else(|| all(document))
        })
        .collect();
    for (id, attacks) in units.iter().zip(found) {
        let list = Path::to(Kind::Unit, id).key("actions");
        document.set(&list, Array::from_iter(attacks).into()).ok();
    }
}

/// If `new` is an attack, stops the units that pick from all attacks from gaining it. The exception is a file's first
/// attack, which they all get.
pub fn keep_before_adding(document: &mut Document, kind: Kind, new: Option<Node>) {
    if kind == Kind::Action && new.is_some_and(|new| is_attack(&new)) && !all(document).is_empty() {
        keep(document, &names::ids(document, Kind::Unit));
    }
}

/// If a variant adds an attack that only the units listing it can use, stops `newcomers` from gaining it. Those are the
/// units that have just begun to pick from all attacks in the base.
pub fn keep_from_newcomers(variant: &mut Document, base: &Document, newcomers: &[String]) {
    let is_open_to_all =
        |id: &String| !newcomers.contains(id) && picks_from_all(variant, &Path::to(Kind::Unit, id));
    let of_base = all(base);
    if newcomers.is_empty()
        || all(variant).iter().all(|attack| of_base.contains(attack))
        || names::ids(variant, Kind::Unit).iter().any(is_open_to_all)
    {
        return;
    }
    let mut listed = base.clone();
    keep(&mut listed, newcomers);
    for unit in newcomers.iter().map(|id| Path::to(Kind::Unit, id)) {
        let list = unit.key("actions");
        if let Some(attacks) = listed.at(&list).filter(|_| picks_from_all(variant, &unit)) {
            variant.set(&list, attacks.to_value()).ok();
        }
    }
}

/// Returns the attacks that a unit could use if it joined side A.
fn on_a_side(document: &Document, id: &str) -> Option<Vec<String>> {
    let mut joined = document.clone();
    joined.push(&Path::side(Side::A).key("units"), id.into());
    of_fighter(&check(&joined).ok()?.scenario, id)
}

/// Returns every attack in the file: the fallback while a mistake stops the checker from telling which a unit can use.
fn all(document: &Document) -> Vec<String> {
    let actions = names::children(document, &Path::section(Kind::Action));
    actions.iter().filter(|action| is_attack(action)).map(|action| action.key().into()).collect()
}
