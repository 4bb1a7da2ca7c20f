//! Troops, and how much their battle events do.

use super::label::{Label, tags_in};
use super::row::Row;

#[derive(Debug)]
pub struct Troop {
    /// Its tags are those in the comments of its battle events.
    pub label: Label,
    pub members: Vec<usize>,
    /// Those that only a battle event can bring in.
    pub hidden: Vec<usize>,
    /// How many pages of its battle events have commands.
    pub events: usize,
}

impl Troop {
    pub(super) fn read(row: Row) -> Troop {
        const COMMENTS: [usize; 2] = [108, 408];
        let members = |is_hidden: bool| {
            let members = row.list("members").filter(|it| it.flag("hidden") == is_hidden);
            members.map(|it| it.index("enemyId")).collect()
        };
        let (mut comments, mut events) = (String::new(), 0);
        for page in row.list("pages") {
            let (notes, commands): (Vec<Row>, _) =
                page.list("list").partition(|it| COMMENTS.contains(&it.index("code")));
            comments.extend(
                notes.iter().flat_map(|note| note.texts("parameters")).map(|line| line + "\n"),
            );
            events += usize::from(commands.iter().any(|command| command.index("code") != 0));
        }
        let label = Label { tags: tags_in(&comments), ..Label::read(row) };
        Troop { label, members: members(false), hidden: members(true), events }
    }
}
