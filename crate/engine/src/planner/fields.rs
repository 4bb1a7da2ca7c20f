//! A request as typed fields, which the form and a link both fill.

use super::{Cell, Draft, List, Request, Unit};
use crate::Problems;
use crate::battle::file::same;
use crate::choice::Choice;
use crate::link::{Link, LinkError, PLANNER};
use crate::number::{Convention, Range};
use crate::typed::Typed;

#[doc(hidden)]
impl Request {
    /// The defaults, or what a link makes of them.
    pub fn fields(link: Option<&Link>) -> Result<Typed, LinkError> {
        let typed = Request::new(["knight"]).to_fields();
        link.map_or(Ok(()), |link| link.check_tab(PLANNER))?;
        typed.changed_by(link.map_or(&Vec::new(), |link| &link.fields))
    }

    pub(super) fn to_fields(&self) -> Typed {
        let (mut draft, mut typed) = (Draft::clone(&self.game.draft), Typed::default());
        for (row, name) in self.game.materials.iter().enumerate() {
            let owned = self.owned.iter().find(|owned| same(owned.0.trim(), name));
            draft
                .set(Cell(List::Materials, row, 1), &owned.map_or(0, |owned| *owned.1).to_string());
        }
        for (row, (name, _)) in self.game.upgrades.iter().enumerate() {
            draft.set(
                Cell(List::Upgrades, row, 1),
                self.upgrades.iter().any(|wanted| same(wanted.trim(), name)).word(),
            );
        }
        typed.set("cleared", &self.cleared.map(|cleared| cleared.to_string()).unwrap_or_default());
        typed.set("question", self.question.as_deref().unwrap_or_default());
        typed.set("seed", &self.seed.to_string());
        draft.store(&mut typed);
        typed
    }

    pub fn read(typed: &Typed, convention: Convention) -> Result<Request, Problems> {
        let (draft, mut reader) = (Draft::of(typed), typed.reader(convention));
        let (game, owned) = draft.game_and_owned(convention)?;
        reader.choice::<Unit>("unit");
        let is_wanted =
            |row: &usize| bool::read(draft.get(Cell(List::Upgrades, *row, 1))) == Ok(true);
        let request = Request {
            upgrades: (0..game.upgrades.len())
                .filter(is_wanted)
                .map(|row| game.upgrades[row].0.clone())
                .collect(),
            owned: game.materials.iter().cloned().zip(owned).collect(),
            cleared: reader
                .optional("cleared", Range::Whole(0, game.stages.len() as u64))
                .map(|cleared| cleared as u32),
            question: typed.has("question").then(|| typed.get("question").into()),
            seed: reader.optional("seed", crate::run::SEEDS).unwrap_or_default() as u64,
            game,
        };
        reader.finish(request)
    }
}
