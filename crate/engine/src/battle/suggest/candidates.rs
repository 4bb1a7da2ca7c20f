//! Every change that is one step away from the present tactics.

use super::change::{Aim, LineChange, NewLine, TacticsChange};
use super::condition::Comparison;
use super::menu::{FOE, Menu, Reach};
use super::task::LineUse;
use super::team::{Line, Member, Team};

/// The number of a line that is only being tried.
pub(super) const TRIED_LINE: usize = 1_000_000;
/// A line gets no further clause once it has this many, so that it stays easy to follow.
const MOST_CLAUSES: usize = 2;
/// A unit with this many lines, which is the most that a file allows, gets no new one.
const MOST_LINES: usize = 100;
/// A line is moved by these numbers of places, and to the top.
const MOVES: [usize; 3] = [1, 2, 4];

#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub change: TacticsChange,
    /// How promising its kind is. Where there is no time to try all, they are drawn by this.
    pub weight: f64,
    /// How much it adds to what a person must remember: 1 for a clause, and 2 for a line.
    pub burden: f64,
}

impl Candidate {
    /// Whether the two are variations on one idea, so that at most one of them is wanted.
    pub fn is_like(&self, other: &Candidate) -> bool {
        let action = |it| TacticsChange::line(it)?.new.as_ref();
        self.change.is_rival_of(&other.change) && action(&self.change) == action(&other.change)
    }
}

/// The rank of a line that goes just above the one at `at`.
fn rank_above(lines: &[&Line], at: usize) -> f64 {
    match (at.checked_sub(1).map(|above| lines[above]), lines.get(at)) {
        (Some(above), Some(below)) => f64::midpoint(above.rank, below.rank),
        (Some(last), None) => last.rank + 1.0,
        (None, first) => first.map_or(0.0, |first| first.rank - 1.0),
    }
}

struct Maker<'a> {
    team: &'a Team,
    member: &'a Member,
    changes: &'a [TacticsChange],
    lines: &'a [Line],
    made: &'a mut Vec<Candidate>,
}

impl Maker<'_> {
    /// Offers the line's present change, or an empty one, with one more edit.
    fn offer(&mut self, line: &Line, weight: f64, burden: f64, edit: impl FnOnce(&mut LineChange)) {
        let unit = &self.member.title.id;
        let mut known = self.changes.iter().filter_map(TacticsChange::line);
        let known = known.find(|it| it.unit == *unit && it.line == line.number).cloned();
        let burden = burden + if known.is_none() { 0.5 } else { 0.0 };
        let mut change = known.unwrap_or(LineChange {
            unit: unit.clone(),
            line: line.number,
            ..LineChange::default()
        });
        edit(&mut change);
        // What is as the file has it is no change.
        if let Some(typed) = self.member.lines.iter().find(|typed| typed.number == line.number) {
            change.when.take_if(|when| *when == typed.when);
        }
        self.made.push(Candidate { change: TacticsChange::Line(change), weight, burden });
    }

    /// The lines that are followed in the same setting: in fights, or between them.
    fn list(lines: &[Line], is_between_fights: bool) -> Vec<&Line> {
        lines.iter().filter(|line| line.is_between_fights == is_between_fights).collect()
    }

    /// `use_of` is from 0 to 1. Changing the details of a line that is seldom used is unlikely to matter.
    fn change_line(&mut self, line: &Line, use_of: f64) {
        let mut others = Maker::list(self.lines, line.is_between_fights);
        let at = others.iter().position(|it| it.number == line.number).unwrap_or(0);
        others.remove(at);
        // A unit that loses its last line would begin to pick from every attack in the file.
        let is_typed = |line: &Line| self.member.lines.iter().any(|it| it.number == line.number);
        let has_others = self.member.lists_actions || others.iter().any(|it| is_typed(it));
        if is_typed(line) && (has_others || line.is_between_fights) {
            self.offer(line, 8.0 * use_of, -0.5, |it| {
                *it = LineChange {
                    unit: it.unit.clone(),
                    line: it.line,
                    is_dropped: true,
                    ..LineChange::default()
                }
            });
        }
        for to in (0..=others.len()).filter(|&to| to != at) {
            if to == 0 || MOVES.contains(&to.abs_diff(at)) {
                let weight = if to == 0 {
                    4.0
                } else if to < at {
                    1.0
                } else {
                    use_of
                };
                self.offer(line, weight, 0.0, |it| it.rank = Some(rank_above(&others, to)));
            }
        }
        for (nth, aim) in line.menu.aims.iter().enumerate().filter(|(_, aim)| **aim != line.on) {
            let weight = use_of * if nth < 3 { 3.0 } else { 1.0 };
            self.offer(line, weight, 0.0, |it| it.on = Some(aim.clone()));
        }
        self.change_condition(line, use_of);
        // Clauses that were added one by one may together do what one simple clause does better.
        for clause in line.menu.likely.iter().filter(|_| line.when.len() > 1) {
            let burden = 1.0 - line.when.len() as f64;
            self.offer(line, 3.0 * use_of, burden, |it| it.when = Some(vec![clause.clone()]));
        }
    }

    fn change_condition(&mut self, line: &Line, use_of: f64) {
        let values = &self.team.values;
        let mut offer = |at: usize, clause: Option<String>, weight: f64| {
            let mut when = line.when.clone();
            when.splice(at..line.when.len().min(at + 1), clause);
            // Another number in the same clause is easier to take in than another clause.
            let [old, new] = [&line.when, &when]
                .map(|it| Some(Comparison::read(it.get(at)?, values)?.with(0.0)));
            let is_reworded = when.len() == line.when.len() && old != new;
            let burden = when.len() as f64 - line.when.len() as f64 + f64::from(is_reworded);
            self.offer(line, weight, burden, |it| it.when = Some(when));
        };
        let comparisons: Vec<_> = line.when.iter().map(|it| Comparison::read(it, values)).collect();
        for (at, comparison) in comparisons.iter().enumerate() {
            offer(at, None, 2.0);
            let Some(comparison) = comparison else { continue };
            for (numbers, weight) in comparison.neighbours().into_iter().zip([2.0, 0.5]) {
                let is_telling = |&it: &f64| !comparison.is_settled_by(it, line.menu.most_standing);
                for number in numbers.into_iter().filter(is_telling) {
                    offer(at, Some(comparison.with(number)), weight * use_of.max(0.3));
                }
            }
        }
        for (clause, weight) in weighed_clauses(&line.menu).filter(|it| !line.when.contains(it.0)) {
            let new = Comparison::read(clause, values);
            let topic = new.as_ref().map(Comparison::topic);
            let is_rival = |old: &Option<Comparison>| {
                topic.is_some() && old.as_ref().map(Comparison::topic) == topic
            };
            match comparisons.iter().position(is_rival) {
                Some(at) => offer(at, Some(clause.clone()), weight * use_of),
                None if line.when.len() < MOST_CLAUSES => {
                    offer(line.when.len(), Some(clause.clone()), weight * use_of)
                }
                None => {}
            }
        }
    }

    fn add_lines(&mut self, menu: &Menu, is_between_fights: bool) {
        let list = Maker::list(self.lines, is_between_fights);
        // Below the first line without a condition, a new one is reached only when that cannot be paid for.
        let plain = list.iter().position(|line| line.when.is_empty()).unwrap_or(list.len());
        let mut places = vec![0, plain, list.len()];
        places.dedup();
        let new = NewLine {
            action: menu.title.id.clone(),
            is_between_fights,
            fallback: self.member.unlisted_attacks.clone(),
        };
        let is_unlisted = list.iter().all(|line| line.menu.title.id != menu.title.id);
        let mut offer = |at: usize, on: Option<&Aim>, clause: Option<&String>, weight: f64| {
            let change = LineChange {
                unit: self.member.title.id.clone(),
                line: TRIED_LINE,
                new: Some(new.clone()),
                is_dropped: false,
                rank: Some(rank_above(&list, at)),
                on: on.cloned(),
                when: Some(clause.into_iter().cloned().collect()),
            };
            self.made.push(Candidate {
                change: TacticsChange::Line(change),
                weight: weight * if is_unlisted { 2.0 } else { 0.4 },
                burden: 2.0 + f64::from(clause.is_some()),
            });
        };
        for &at in &places {
            offer(at, menu.aims.first(), None, 3.0);
            if at > plain {
                continue;
            }
            menu.aims.iter().skip(1).for_each(|aim| offer(at, Some(aim), None, 0.7));
            let clauses = weighed_clauses(menu).take(if is_between_fights {
                menu.likely.len()
            } else {
                usize::MAX
            });
            clauses.for_each(|(clause, weight)| offer(at, menu.aims.first(), Some(clause), weight));
        }
    }
}

fn weighed_clauses(menu: &Menu) -> impl Iterator<Item = (&String, f64)> {
    menu.likely.iter().map(|it| (it, 2.0)).chain(menu.general.iter().map(|it| (it, 0.3)))
}

/// One aim for all the lines that pick one foe, if several units have such lines.
fn focuses(team: &Team) -> Vec<Candidate> {
    let picks_a_foe =
        |line: &&Line| !line.menu.aims.is_empty() && line.menu.reach == Reach::One(FOE.into());
    let lines = team.members.iter().flat_map(|member| {
        member.lines.iter().filter(picks_a_foe).map(move |line| (&member.title.id, line))
    });
    let lines: Vec<(&String, &Line)> = lines.collect();
    let Some(&(unit, first)) = lines.first() else { return Vec::new() };
    let is_for_many = lines.iter().any(|it| it.0 != unit);
    let candidate = |aim: &Aim| {
        let others = lines.iter().filter(|it| it.1.on != *aim);
        let others: Vec<_> = others.map(|(unit, line)| ((*unit).clone(), line.number)).collect();
        (is_for_many && others.len() > 1).then(|| Candidate {
            change: TacticsChange::Focus(aim.clone(), others),
            weight: 30.0,
            burden: 0.5,
        })
    };
    first.menu.aims.iter().filter_map(candidate).collect()
}

/// `uses` are those of the lines after `changes`.
pub(super) fn candidates(
    team: &Team,
    changes: &[TacticsChange],
    uses: &[LineUse],
) -> Vec<Candidate> {
    let mut made = focuses(team);
    for member in &team.members {
        let lines = &member.lines_with(changes);
        let mut maker = Maker { team, member, changes, lines, made: &mut made };
        let own: Vec<&LineUse> = uses.iter().filter(|it| it.unit == member.title.id).collect();
        for (at, line) in lines.iter().enumerate() {
            let times: f64 = own.iter().filter(|it| it.line == at).map(|it| it.times).sum();
            maker.change_line(
                line,
                if own.is_empty() { 1.0 } else { times.sqrt().clamp(0.02, 1.0) },
            );
        }
        for menu in member.hand.iter().filter(|_| lines.len() < MOST_LINES) {
            maker.add_lines(menu, false);
            if menu.helps_between_fights {
                maker.add_lines(menu, true);
            }
        }
    }
    made.retain(|candidate| !changes.contains(&candidate.change));
    made
}
