//! A side or a unit with all that it needs, to keep and to add to another encounter.

use super::names::{self, children, free_id, is_taken};
use super::variant::are_alike;
use super::{Editor, Work};
use crate::Side;
use crate::battle::file::keys::Kind;
use crate::battle::file::{Document, Path, same};

/// Something of the scenario that can be saved alone.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub name: String,
    side: Side,
    /// `None` for the whole side.
    unit: Option<String>,
}

/// In the order in which they depend on each other.
const DEFINED: [Kind; 5] = [Kind::Value, Kind::Type, Kind::Status, Kind::Action, Kind::Unit];

fn listed_ids(document: &Document, list: &Path) -> Vec<String> {
    let nodes = document.at(list).map(|node| node.one_or_more()).unwrap_or_default();
    nodes.iter().filter_map(|node| Some(node.text()?.to_owned())).collect()
}

impl Piece {
    pub fn is_side(&self) -> bool {
        self.unit.is_none()
    }

    /// A scenario with side a alone.
    fn cut_from(&self, source: &mut Document) -> Document {
        let (mut piece, from, to) =
            (Document::default(), Path::side(self.side), Path::side(Side::A));
        let mut mentions = Vec::new();
        source.visit(&mut |mention| {
            mentions.push((mention.place.start(2), mention.kind, mention.id.to_owned()));
            None
        });
        let units =
            self.unit.clone().map_or_else(|| listed_ids(source, &from.key("units")), |id| vec![id]);
        units.iter().for_each(|id| piece.push(&to.key("units"), id.into()));
        let mut needed: Vec<(Kind, String)> =
            units.into_iter().map(|id| (Kind::Unit, id)).collect();
        if self.is_side() {
            needed
                .extend(mentions.iter().filter(|it| it.0.is(&from)).map(|it| (it.1, it.2.clone())));
        }
        let reserves = listed_ids(source, &from.key("reserves"));
        while let Some((kind, id)) = needed.pop() {
            let (from, to) = match kind {
                Kind::Item => (from.key("items").key(&id), to.key("items").key(&id)),
                _ => (Path::to(kind, &id), Path::to(kind, &id)),
            };
            if kind == Kind::Stat || source.at(&from).is_none() || piece.at(&to).is_some() {
                continue;
            }
            piece.copy_from(source, &from, &to);
            needed
                .extend(mentions.iter().filter(|it| it.0.is(&from)).map(|it| (it.1, it.2.clone())));
            if kind == Kind::Unit {
                if reserves.iter().any(|reserve| same(reserve, &id))
                    && self.unit.as_ref() != Some(&id)
                {
                    piece.push(&Path::side(Side::A).key("reserves"), (&id).into());
                }
                // It keeps the level that its side gave it, and the attacks that it found in the file.
                let level =
                    source.at(&Path::side(self.side).key("level")).map(|level| level.to_value());
                if let Some(level) = level.filter(|_| piece.at(&to.key("level")).is_none()) {
                    piece.set(&to.key("level"), level).ok();
                }
                for action in repertoire(source, &id) {
                    piece.push(&to.key("actions"), (&action).into());
                    needed.push((Kind::Action, action));
                }
            }
        }
        piece
    }
}

/// What a unit with neither tactics nor actions chooses from.
fn repertoire(document: &Document, id: &str) -> Vec<String> {
    let has = |key| document.at(&Path::to(Kind::Unit, id).key(key)).is_some();
    let checked =
        (!has("tactics") && !has("actions")).then(|| crate::battle::check::check(document).ok());
    let Some(scenario) = checked.flatten().map(|checked| checked.scenario) else {
        return Vec::new();
    };
    let fighter =
        scenario.fighters.iter().find(|fighter| same(&scenario.units[fighter.unit].title.id, id));
    fighter
        .iter()
        .flat_map(|fighter| &fighter.repertoire)
        .map(|&at| scenario.actions[at].title.id.clone())
        .collect()
}

/// What the scenario already has alike is shared. What it has under the same id but different gets another.
fn add(document: &mut Document, mut piece: Document, side: Side) {
    for kind in DEFINED {
        for id in names::ids(&piece, kind) {
            let path = Path::to(kind, &id);
            // The chart is the encounter's, whatever the piece's says.
            let is_shared = kind == Kind::Type
                || kind != Kind::Unit
                    && document
                        .at(&path)
                        .zip(piece.at(&path))
                        .is_some_and(|(ours, theirs)| are_alike(&ours, &theirs));
            // A value may be the default of a stat, and that is no clash.
            if !is_shared && document.at(&path).is_some() {
                let new =
                    free_id(&|id| is_taken(document, kind, id) || is_taken(&piece, kind, id), &id);
                piece.rename(kind, &id, &new);
            }
        }
    }
    for kind in DEFINED {
        for path in names::ids(&piece, kind).iter().map(|id| Path::to(kind, id)) {
            if document.at(&path).is_none() {
                document.copy_from(&mut piece, &path, &path);
            }
        }
    }
    let (from, to) = (Path::side(Side::A), Path::side(side));
    for key in ["units", "reserves"] {
        listed_ids(&piece, &from.key(key))
            .iter()
            .for_each(|id| document.push(&to.key(key), id.into()));
    }
    for item in children(&piece, &from.key("items")) {
        let path = to.key("items").key(item.key());
        if document.at(&path).is_none() {
            document.set(&path, item.to_value()).ok();
        }
    }
}

impl Editor {
    pub fn side_names(&self) -> [String; 2] {
        Side::BOTH.map(|side| {
            let name = self
                .document
                .as_ref()
                .and_then(|document| document.at(&Path::side(side).key("name"))?.text());
            name.map_or(format!("Side {side:?}"), crate::summary::one_line)
        })
    }

    /// Each side, and then its units.
    pub fn pieces(&self) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for (document, (side, name)) in
            self.document.iter().cycle().zip(Side::BOTH.into_iter().zip(self.side_names()))
        {
            pieces.push(Piece { name, side, unit: None });
            for id in ["units", "reserves"]
                .iter()
                .flat_map(|key| listed_ids(document, &Path::side(side).key(key)))
            {
                pieces.push(Piece {
                    name: names::title(document, Kind::Unit, &id),
                    side,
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
        self.change(&mut |document| {
            add(document, piece.clone(), side);
            Ok(())
        })
    }
}
