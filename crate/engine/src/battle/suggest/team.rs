//! One side's units with their lines and actions, as the search sees them.

use std::sync::Arc;

use oddsmith_base::Side;
use oddsmith_battle::scenario::{Scenario, Title};
use serde::{Deserialize, Serialize};

use super::change::{Aim, LineChange, TacticsChange, is_plain_value, tactics_of};
use super::condition::split;
use super::menu::{Menu, Reach};
use super::task::LineUse;
use crate::battle::file::{Document, Node, Path};
use crate::battle::phrases::BEST_SCORE;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Team {
    pub members: Vec<Member>,
    /// The names of the units that also fight on the other side. A change of theirs would be one of the foes' too.
    pub on_both_sides: Vec<String>,
    pub values: Vec<(String, f64)>,
    pub statuses: Vec<Title>,
    /// The number of fights that are checked and compiled for each trial.
    pub fights: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Member {
    pub title: Title,
    /// As the file has them.
    pub lines: Vec<Line>,
    /// The actions that Play would offer it.
    pub hand: Vec<Arc<Menu>>,
    /// The attacks that it knows without listing them, if it does.
    pub unlisted_attacks: Option<Vec<String>>,
    pub lists_actions: bool,
    /// The ids of the actions that it may use other than as the one action of a line.
    others: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Line {
    /// As [`LineChange::line`].
    pub number: usize,
    pub rank: f64,
    pub menu: Arc<Menu>,
    pub on: Aim,
    pub when: Vec<String>,
    pub is_between_fights: bool,
    /// Whether it is used only with some chance.
    pub has_chance: bool,
    /// Whether it has no more than a new line can have: one action, a target and a condition.
    pub is_plain: bool,
}

/// How often a unit uses an action.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ActionUses {
    /// The unit's name.
    pub unit: String,
    /// The action's name.
    pub action: String,
    /// The mean in a battle or a journey, for all the unit's copies together.
    pub per_battle: f64,
}

fn aim_of(line: &Node) -> Aim {
    let Some(on) = line.get("on") else { return Aim::word("random") };
    let as_text = |node: &Node| node.text().map_or(node.to_value().to_string(), String::from);
    match on.children().first() {
        Some(rank) => Aim::Rank(rank.key().to_lowercase(), as_text(rank)),
        None => Aim::Word(as_text(&on).trim().to_lowercase().replace([' ', '-'], "_")),
    }
}

fn clauses_of(line: &Node) -> Vec<String> {
    match line.get("when") {
        Some(when) if when.flag() != Some(true) => {
            when.text().map_or_else(|| vec![when.to_value().to_string()], split)
        }
        _ => Vec::new(),
    }
}

impl Member {
    /// `places` has each fight that the unit is in, with its first fighter there.
    fn new(document: &Document, places: &[(&Scenario, usize)], is_journey: bool) -> Member {
        let (scenario, fighter) = places[0];
        let unit = &scenario.units[scenario.fighters[fighter].unit];
        let menu = |action: usize| Menu::new(places, &scenario.actions[action].title, is_journey);
        let nodes = document.entries(&tactics_of(&unit.title.id));
        let lines =
            unit.tactics.iter().zip(nodes).enumerate().filter_map(|(number, (line, node))| {
                let mut menu = menu(line.uses.first()?.0);
                let names = line.uses.iter().map(|it| &*scenario.actions[it.0].title.name);
                menu.title.name = names.collect::<Vec<_>>().join(" or ");
                if line.score.is_some() && matches!(menu.reach, Reach::One(_)) {
                    (menu.reach, menu.aims) = (Reach::Fixed(BEST_SCORE.into()), Vec::new());
                }
                Some(Line {
                    number,
                    rank: number as f64,
                    menu: menu.into(),
                    on: aim_of(&node),
                    when: clauses_of(&node),
                    is_between_fights: line.is_between_fights,
                    has_chance: line.chance.is_some(),
                    is_plain: line.uses.len() == 1
                        && line.chance.or(line.score).is_none()
                        && !line.wastes,
                })
            });
        // A unit that picks from all attacks may lack the stats for one of them against some foes.
        let is_always_at_hand = |&action: &usize| {
            places.iter().all(|&(other, fighter)| {
                let is_it = |&at: &usize| other.actions[at].title == scenario.actions[action].title;
                other.actions_at_hand(fighter).iter().any(is_it)
            })
        };
        let attacks = scenario.fighters[fighter].repertoire.iter().copied().filter(|&action| {
            let action_of = &scenario.actions[action];
            action_of.is_attack()
                && (!action_of.takes.is_in_own_turn() || is_always_at_hand(&action))
        });
        let hand = scenario.actions_at_hand(fighter).into_iter().filter(is_always_at_hand);
        let own = &scenario.fighters[fighter].repertoire;
        let fallback = own
            .iter()
            .filter(|&&at| scenario.actions[at].is_attack() || scenario.rules.rest == Some(at));
        let weighted =
            unit.tactics.iter().filter(|line| line.uses.len() > 1).flat_map(|line| &line.uses);
        let others = fallback.chain(weighted.map(|choice| &choice.0));
        Member {
            others: others.map(|&at| scenario.actions[at].title.id.clone()).collect(),
            title: unit.title.clone(),
            lines: lines.collect(),
            hand: hand.map(|action| menu(action).into()).collect(),
            unlisted_attacks: unit
                .knows_every_attack()
                .then(|| attacks.map(|at| scenario.actions[at].title.id.clone()).collect()),
            lists_actions: unit.actions.is_some(),
        }
    }

    /// Its lines after the changes, in their order.
    pub fn lines_with(&self, changes: &[TacticsChange]) -> Vec<Line> {
        let mut lines = self.lines.clone();
        for change in changes {
            if let TacticsChange::Focus(aim, focused) = change {
                let is_focused = |line: &&mut Line| {
                    focused.iter().any(|it| it.0 == self.title.id && it.1 == line.number)
                };
                lines.iter_mut().filter(is_focused).for_each(|line| line.on = aim.clone());
            }
        }
        for change in changes.iter().filter_map(TacticsChange::line) {
            if change.unit == self.title.id {
                lines.extend(self.new_line(change));
                lines.retain(|line| line.number != change.line || !change.is_dropped);
                for line in lines.iter_mut().filter(|line| line.number == change.line) {
                    line.rank = change.rank.unwrap_or(line.rank);
                    change.on.iter().for_each(|aim| line.on = aim.clone());
                    change.when.iter().for_each(|when| line.when.clone_from(when));
                }
            }
        }
        lines.sort_by(|a, b| a.rank.total_cmp(&b.rank).then(a.number.cmp(&b.number)));
        lines
    }

    /// How often it uses each action of its hand, as far as the uses of its lines tell. `uses` are those after `changes`.
    pub fn action_uses(&self, changes: &[TacticsChange], uses: &[LineUse]) -> Vec<ActionUses> {
        let (lines, own) =
            (self.lines_with(changes), || uses.iter().filter(|it| it.unit == self.title.id));
        let known = self
            .hand
            .iter()
            .filter(|it| own().next().is_some() && !self.others.contains(&it.title.id));
        let action_uses = |menu: &Arc<Menu>| {
            let has_it = |it: &&LineUse| {
                lines.get(it.line).is_some_and(|line| line.menu.title.id == menu.title.id)
            };
            let per_battle = own().filter(has_it).fold(0.0, |sum, it| sum + it.times);
            ActionUses {
                unit: self.title.name.clone(),
                action: menu.title.name.clone(),
                per_battle,
            }
        };
        known.map(action_uses).collect()
    }

    fn new_line(&self, change: &LineChange) -> Option<Line> {
        let new = change.new.as_ref()?;
        Some(Line {
            number: change.line,
            rank: 0.0,
            menu: self.hand.iter().find(|menu| menu.title.id == new.action)?.clone(),
            on: Aim::word("random"),
            when: Vec::new(),
            is_between_fights: new.is_between_fights,
            has_chance: false,
            is_plain: true,
        })
    }

    fn has_a_choice(&self) -> bool {
        let matters = |menu: &Arc<Menu>| menu.aims.len() > 1 || menu.is_limited || menu.is_on_all;
        self.hand.len() > 1
            || self.lines.iter().any(|line| line.is_between_fights || line.menu.aims.len() > 1)
            || self.hand.iter().any(matters)
            || self.lines.iter().any(|line| !line.when.is_empty())
    }
}

impl Team {
    /// `fights` has the one fight, or each that a journey can come to.
    pub fn new(
        document: &Document,
        fights: &[Arc<Scenario>],
        side: Side,
        is_journey: bool,
    ) -> Team {
        let mut units: Vec<(&Title, Vec<(&Scenario, usize)>)> = Vec::new();
        let (mut foes, mut team) = (Vec::new(), Team { fights: fights.len(), ..Team::default() });
        for fight in fights {
            for (at, fighter) in fight.fighters.iter().enumerate() {
                let title = &fight.units[fighter.unit].title;
                match units.iter_mut().find(|known| known.0 == title) {
                    _ if fighter.side != side => {
                        foes.extend((!foes.contains(&title)).then_some(title))
                    }
                    Some(known)
                        if known.1.last().is_some_and(|it| std::ptr::eq(it.0, &**fight)) => {}
                    Some(known) => known.1.push((fight, at)),
                    None => units.push((title, vec![(fight, at)])),
                }
            }
            for status in &fight.statuses {
                if !team.statuses.contains(&status.title) {
                    team.statuses.push(status.title.clone());
                }
            }
        }
        for (title, places) in units {
            let member = Member::new(document, &places, is_journey);
            match foes.contains(&title) {
                _ if !member.has_a_choice() => {}
                true => team.on_both_sides.push(title.name.clone()),
                false => team.members.push(member),
            }
        }
        let ids = document.at(&Path::of(&["values"])).map(|it| it.children()).unwrap_or_default();
        let numbers = fights.iter().take(1).flat_map(|fight| &fight.values);
        team.values = ids.iter().zip(numbers).map(|(id, &it)| (id.key().into(), it)).collect();
        team.values.retain(|value| is_plain_value(document, &value.0));
        team
    }

    pub fn member(&self, id: &str) -> Option<&Member> {
        self.members.iter().find(|member| member.title.id == id)
    }
}
