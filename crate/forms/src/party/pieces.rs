//! Saves a side or a unit with everything that it refers to, and adds it to another encounter.

use oddsmith_base::Side;
use oddsmith_engine::battle::describe::title;
use oddsmith_engine::battle::edit::names::{self, ROSTERS, children, free_id, is_taken};
use oddsmith_engine::battle::file::keys::Kind;
use oddsmith_engine::battle::file::{Document, Node, Path, same};
use toml_edit::Value;

use super::{Editor, Work};
use crate::party::rewrite::formation::Formation;
use crate::party::rewrite::variant::are_alike;
use crate::party::rewrite::{attacks, tags};

/// Something of the scenario that can be saved alone.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub name: String,
    side: Path,
    /// `None` for the whole side.
    unit: Option<String>,
}

/// The kinds of definition that a piece takes along.
const DEFINED: [Kind; 6] =
    [Kind::Value, Kind::Type, Kind::Status, Kind::Action, Kind::Equipment, Kind::Unit];

/// The keys of a side that say who is on the bench and who in which row.
const FORMATION: [&str; 2] = ["active", "front"];

fn every_unit() -> Path {
    Path::of(&["every_unit"])
}

fn listed_ids(document: &Document, list: &Path) -> Vec<String> {
    document.entries(list).iter().filter_map(|node| Some(node.text()?.to_owned())).collect()
}

impl Piece {
    pub fn is_side(&self) -> bool {
        self.unit.is_none()
    }

    /// Returns the piece as a scenario that has only side A.
    fn cut_from(&self, source: &mut Document) -> Document {
        let (mut piece, from, to) = (Document::default(), self.side.clone(), Path::side(Side::A));
        // List each unit's attacks, so that it has the same ones in another file.
        attacks::keep(source, &names::ids(source, Kind::Unit));
        let mut mentions = Vec::new();
        source.visit(&mut |mention| {
            mentions.push((mention.place.clone(), mention.kind, mention.id.to_owned()));
            None
        });
        let units =
            self.unit.clone().map_or_else(|| listed_ids(source, &from.key("units")), |id| vec![id]);
        units.iter().for_each(|id| piece.push(&to.key("units"), id.into()));
        let mut needed: Vec<(Kind, String)> =
            units.into_iter().map(|id| (Kind::Unit, id)).collect();
        let is_wanted = |(place, kind, _): &&(Path, Kind, String)| {
            place.start(2).is(&from)
                && (self.is_side() || *kind == Kind::Value || place.start(3).is(&from.key("dying")))
        };
        needed.extend(mentions.iter().filter(is_wanted).map(|it| (it.1, it.2.clone())));
        for key in FORMATION.iter().filter(|_| self.is_side()).chain(&["dying"]) {
            source.at(&from.key(key)).inspect(|node| _ = piece.set(&to.key(key), node.to_value()));
        }
        if source.at(&every_unit()).is_some() {
            piece.copy_from(source, &every_unit(), &every_unit());
            let inside = mentions.iter().filter(|it| it.0.start(1).is(&every_unit()));
            needed.extend(inside.map(|it| (it.1, it.2.clone())));
        }
        while let Some((kind, id)) = needed.pop().or_else(|| lacking_tag(&mut piece, source)) {
            let (from, to) = match kind {
                Kind::Item => (from.key("items").key(&id), to.key("items").key(&id)),
                _ => (Path::to(kind, &id), Path::to(kind, &id)),
            };
            // Leave out the value `level`, which would become the default for the other fight's units too.
            let stays_behind = kind == Kind::Stat || kind == Kind::Value && same(&id, "level");
            if stays_behind || source.at(&from).is_none() || piece.at(&to).is_some() {
                continue;
            }
            piece.copy_from(source, &from, &to);
            // The other units that could wear a piece of equipment stay behind.
            let has_wearers = kind == Kind::Equipment && piece.remove(&to.key("for"));
            let inside = (mentions.iter())
                .filter(|it| it.0.start(2).is(&from) && !(has_wearers && it.1 == Kind::Unit));
            needed.extend(inside.map(|it| (it.1, it.2.clone())));
            // A unit keeps the level that it was given.
            if kind == Kind::Unit && piece.at(&to.key("level")).is_none() {
                let level = given_level(source, &self.side);
                level.into_iter().for_each(|level| _ = piece.set(&to.key("level"), level));
            }
        }
        for id in listed_ids(source, &from.key("reserves")) {
            if piece.at(&Path::to(Kind::Unit, &id)).is_some() && self.unit.as_ref() != Some(&id) {
                piece.push(&to.key("reserves"), id.into());
            }
        }
        piece
    }
}

/// Returns the level of those of a side's units that have none of their own.
fn given_level(document: &Document, side: &Path) -> Option<Value> {
    let of_side = document.at(&side.key("level")).map(|level| level.to_value());
    of_side.or_else(|| Some(document.at(&Path::to(Kind::Value, "level"))?.to_value()))
}

/// If `piece` names a tag that none of its actions has, returns an action of `source` that has it.
fn lacking_tag(piece: &mut Document, source: &Document) -> Option<(Kind, String)> {
    let (known, mut lacking) = (names::taken_ids(piece, Kind::Action), Vec::new());
    piece.visit(&mut |mention| {
        if mention.place.list().takes_tags() && !known.iter().any(|id| same(id, mention.id)) {
            lacking.push(mention.id.to_owned());
        }
        None
    });
    let has_one = |id: &String| {
        let (action, is_lacking) = (Path::to(Kind::Action, id), |tag: &String| {
            lacking.iter().any(|it| same(it, tag.trim()))
        });
        piece.at(&action).is_none()
            && listed_ids(source, &action.key("tags")).iter().any(is_lacking)
    };
    names::ids(source, Kind::Action).into_iter().find(has_one).map(|id| (Kind::Action, id))
}

/// Gives a new id to each of the piece's definitions whose id means something else in `document`. Returns whether
/// there was any.
fn rename_clashes(document: &Document, piece: &mut Document) -> bool {
    let mut has_renamed = false;
    for kind in DEFINED {
        for id in names::ids(piece, kind) {
            let path = Path::to(kind, &id);
            // The encounter's type chart takes priority over the piece's.
            let is_shared = kind == Kind::Type
                || kind != Kind::Unit
                    && document.at(&path).zip(piece.at(&path)).is_some_and(|(ours, theirs)| {
                        are_alike(&ours.to_value(), &theirs.to_value())
                    });
            // A value may be the default of a stat, and that is no clash.
            if !is_shared && names::taken_ids(document, kind).iter().any(|known| same(known, &id)) {
                let new =
                    free_id(&|id| is_taken(document, kind, id) || is_taken(piece, kind, id), &id);
                tags::rename(piece, kind, &id, &new);
                has_renamed = true;
            }
        }
    }
    has_renamed
}

/// The piece's units keep their side's rule for dying, and the units that they join keep theirs.
fn bring_dying(document: &mut Document, piece: &mut Document, side: &Path) {
    let [from, to] = [&Path::side(Side::A), side].map(|side| side.key("dying"));
    let Some(rule) = piece.at(&from).map(|rule| rule.to_value()) else { return };
    if names::listed(document, side).is_empty() {
        document.set(&to, rule).ok();
    } else if !document.at(&to).is_some_and(|ours| are_alike(&ours.to_value(), &rule)) {
        for id in names::ids(piece, Kind::Unit) {
            let own = Path::to(Kind::Unit, &id).key("options").key("dying");
            if piece.at(&own).is_none() {
                piece.set(&own, rule.clone()).ok();
            }
        }
    }
}

/// Adds a piece to a side. Identical definitions are shared, and a different one whose id is taken gets a new id.
fn add(document: &mut Document, mut piece: Document, side: &Path) {
    // A new id changes the definitions that name it, which may then clash in turn.
    while rename_clashes(document, &mut piece) {}
    bring_dying(document, &mut piece, side);
    let is_new_attack = |it: &Node| attacks::is_attack(it) && document.at(&it.path).is_none();
    if children(&piece, &Path::section(Kind::Action)).iter().any(is_new_attack) {
        // Otherwise the existing units that pick from all attacks would gain the new one.
        attacks::keep(document, &names::ids(document, Kind::Unit));
    }
    for level in
        names::ids(&piece, Kind::Unit).iter().map(|id| Path::to(Kind::Unit, id).key("level"))
    {
        if piece.at(&level).is_none() && given_level(document, side).is_some() {
            piece.set(&level, 1.into()).ok();
        }
    }
    let formation = Formation::of(document, side);
    for kind in DEFINED {
        for path in names::ids(&piece, kind).iter().map(|id| Path::to(kind, id)) {
            if document.at(&path).is_none() {
                document.copy_from(&mut piece, &path, &path);
            }
        }
    }
    let (from, to) = (Path::side(Side::A), side);
    for key in ROSTERS {
        listed_ids(&piece, &from.key(key))
            .iter()
            .for_each(|id| document.push(&to.key(key), id.into()));
    }
    let keys = FORMATION.map(|key| piece.at(&from.key(key)).map(|node| node.to_value()));
    if keys.iter().any(Option::is_some) {
        formation.join(Formation::of(&piece, &from), keys, document, side);
    }
    for item in children(&piece, &from.key("items")) {
        let path = to.key("items").key(item.key());
        if document.at(&path).is_none() {
            document.set(&path, item.to_value()).ok();
        }
    }
}

impl Editor {
    /// Each side, and then its units.
    pub fn pieces(&self) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for (document, (side, name)) in
            self.document.iter().cycle().zip(Side::BOTH.into_iter().zip(self.side_names()))
        {
            let side = self.path_of(side);
            pieces.push(Piece { name, side: side.clone(), unit: None });
            let mut ids: Vec<String> =
                ROSTERS.iter().flat_map(|key| listed_ids(document, &side.key(key))).collect();
            ids.dedup();
            for id in ids {
                pieces.push(Piece {
                    name: title(document, Kind::Unit, &id),
                    side: side.clone(),
                    unit: Some(id),
                });
            }
        }
        pieces
    }

    pub fn cut(&self, piece: &Piece) -> Work {
        Work::of(&piece.cut_from(&mut self.document.clone().unwrap_or_default()).to_string())
    }

    pub fn add_piece(&mut self, piece: &Work, side: Side) -> Result<(), String> {
        let piece = Document::read(&piece.text).map_err(|problem| problem.to_string())?;
        let path = self.path_of(side);
        self.change(&mut |document| {
            let [theirs, ours] =
                [&piece, &*document].map(|it| it.at(&every_unit()).map(|it| it.to_value()));
            if theirs.is_some_and(|theirs| !ours.is_some_and(|ours| are_alike(&ours, &theirs))) {
                return Err("It needs the rules that every unit of its own game has, and this scenario’s differ.".into());
            }
            add(document, piece.clone(), &path);
            Ok(())
        })?;
        let has_formation =
            FORMATION.iter().any(|key| piece.at(&Path::side(Side::A).key(key)).is_some());
        let size = self.document.as_ref().map(|it| Formation::of(it, &path).size_in_words());
        let name = side.of(&self.side_names()).clone();
        self.also_say(size.filter(|_| has_formation).map(|size| format!("{name} now has {size}.")));
        Ok(())
    }
}
