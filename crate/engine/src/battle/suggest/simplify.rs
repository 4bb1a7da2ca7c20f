//! Says the same tactics with fewer or smaller changes.

use super::change::{LineChange, TacticsChange};
use super::task::LineUse;
use super::team::{Member, Team};

/// A new line may leave one of the file's lines for the same action without use. It is then that line, changed.
fn merged(
    member: &Member,
    changes: &[TacticsChange],
    uses: &[LineUse],
) -> Option<Vec<TacticsChange>> {
    let lines = member.lines_with(changes);
    let is_unused = |at: usize| {
        let mut counts =
            uses.iter().filter(|it| it.unit == member.title.id && it.line == at).peekable();
        counts.peek().is_some() && counts.all(|it| it.times == 0.0)
    };
    let is_typed = |number: usize| member.lines.iter().any(|typed| typed.number == number);
    let mut unused = lines
        .iter()
        .enumerate()
        .filter(|(at, it)| is_typed(it.number) && it.is_plain && is_unused(*at));
    let (old, new) = unused.find_map(|(_, old)| {
        let mut alike = lines.iter().filter(|it| {
            it.menu.title.id == old.menu.title.id && it.is_between_fights == old.is_between_fights
        });
        Some((old, alike.find(|it| !is_typed(it.number))?))
    })?;
    let is_replaced =
        |it: &LineChange| it.unit == member.title.id && [old.number, new.number].contains(&it.line);
    let mut changes: Vec<_> =
        changes.iter().filter(|it| !it.line().is_some_and(is_replaced)).cloned().collect();
    let typed = member.lines_with(&changes).into_iter().find(|it| it.number == old.number)?;
    changes.push(TacticsChange::Line(LineChange {
        unit: member.title.id.clone(),
        line: old.number,
        rank: Some(new.rank),
        on: (new.on != typed.on && !new.menu.aims.is_empty()).then(|| new.on.clone()),
        when: (new.when != typed.when).then(|| new.when.clone()),
        ..LineChange::default()
    }));
    Some(changes)
}

/// A line need not move if the order is the same without that.
fn without_a_move(member: &Member, changes: &[TacticsChange]) -> Option<Vec<TacticsChange>> {
    let order = |changes: &[TacticsChange]| {
        Vec::from_iter(member.lines_with(changes).iter().map(|it| it.number))
    };
    let moved = changes.iter().filter_map(TacticsChange::line);
    let moved =
        moved.filter(|it| it.unit == member.title.id && it.new.is_none() && it.rank.is_some());
    let mut unmoved = moved.map(|change| {
        let mut all =
            TacticsChange::Line(LineChange { rank: None, ..change.clone() }).added_to(changes);
        all.retain(|it| {
            it.line().is_none_or(|it| {
                it.is_dropped || it.rank.is_some() || it.on.is_some() || it.when.is_some()
            })
        });
        all
    });
    unmoved.find(|unmoved| order(unmoved) == order(changes))
}

/// One step of simplifying, if there is one. `uses` are those of the lines after `changes`.
pub(super) fn simplified(
    team: &Team,
    changes: &[TacticsChange],
    uses: &[LineUse],
) -> Option<Vec<TacticsChange>> {
    team.members.iter().find_map(|member| {
        merged(member, changes, uses).or_else(|| without_a_move(member, changes))
    })
}
