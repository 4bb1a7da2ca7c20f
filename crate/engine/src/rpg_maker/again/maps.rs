//! Keeps the journey's steps in step with the maps that they were made from.

use super::checksum;
use crate::battle::file::{Document, Node, Path, read_value};
use crate::rpg_maker::game::Game;
use crate::rpg_maker::write::map_steps;

fn name_of<'a>(step: &Node<'a>) -> Option<&'a str> {
    step.get("name")?.text()
}

/// Gives each step whose fights are still those of its map the map's new ones. Returns the names of those that change.
pub fn follow(document: &mut Document, game: &Game) -> Vec<String> {
    let (list, mut now) = (Path::of(&["source", "maps"]), Document::default());
    map_steps(game).iter().for_each(|step| now.push(&list, read_value(&step.inline())));
    let fights_of = |document: &Document, name: &str| {
        let map = document.entries(&list).into_iter().find(|map| name_of(map) == Some(name))?;
        Some((checksum::of(document, &map.path.key("fight")), map.get("fight")?.to_value()))
    };
    let change = |step: Node| {
        let (name, path) = (name_of(&step)?, step.path.key("fight"));
        let (old, new) = (fights_of(document, name)?, fights_of(&now, name)?);
        let is_untouched = checksum::of(document, &path) == old.0;
        (is_untouched && new.0 != old.0).then(|| (name.to_owned(), path, new.1))
    };
    let changes =
        Vec::from_iter(document.entries(&Path::of(&["journey"])).into_iter().filter_map(change));
    let make = |(name, path, fights)| document.set(&path, fights).ok().map(|()| name);
    changes.into_iter().filter_map(make).collect()
}
