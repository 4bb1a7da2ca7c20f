//! One side's best play against the other's tactics, from the start or from a position.

use oddsmith_base::Side;

use super::explore::{Question, explore};
use super::graph::{Graph, Kind};
use super::values::{BestWay, Goal, solve};
use super::{Budget, Expected, Unsolved, screen};
use crate::compile::Rulebook;
use crate::player::{Decision, Player, wins_say_little};
use crate::stepper::{DynBattle, Keys, State, Step};

/// A solved fight. As a [`Player`], it plays the best.
pub struct Solution {
    pub random: Expected,
    pub tactics: Expected,
    /// Where [wins say little](wins_say_little), the spoils are those of the play that makes the most of them.
    pub best: Expected,
    /// Whether the side ever has two things to do, or gains anything by departing from its tactics.
    pub has_choices: bool,
    graph: Graph,
    keys: Keys,
    /// Sorted by node, and then by the rounds left.
    best_ways: Vec<BestWay>,
}

impl Solution {
    pub fn new(rules: &Rulebook, side: Side, mut budget: Budget) -> Result<Solution, Unsolved> {
        screen(rules, Some(side), budget)?;
        let question = Question { side: Some(side), chooses: true, from: None };
        let graph = explore(rules, question, &mut budget)?;
        let mut under = |goal| solve(&graph, goal, &mut budget).map(|it| (it.of(0), it.best_ways));
        let (random, tactics) = (under(Goal::PlayAtRandom)?.0, under(Goal::FollowTactics)?.0);
        let (mut best, mut best_ways) = under(Goal::Win)?;
        if wins_say_little([tactics, best].map(|it| it.odds.win(side))) {
            (Expected { spoils: best.spoils, .. }, best_ways) = under(Goal::Score)?;
        }
        best_ways.sort_by_key(|it| it.node);
        // Two of a choice's ways are waiting and following the tactics.
        let has_two_plays =
            graph.nodes.iter().any(|it| matches!(it.kind, Kind::Choice(_)) && it.ways.len() > 3);
        let has_choices = has_two_plays || best.odds.win(side) > tactics.odds.win(side) + 1e-9;
        Ok(Solution {
            random,
            tactics,
            best,
            has_choices,
            graph,
            keys: Keys::new(rules),
            best_ways,
        })
    }
}

impl Player for Solution {
    fn decide(&mut self, battle: &mut DynBattle, step: Step, unit: usize) -> Decision {
        let mut key = Vec::new();
        self.keys.write(&mut battle.state.clone(), &mut key);
        battle.steps += 100;
        let Some(node) = self.graph.find(Kind::Choice(step), &key) else {
            return Decision::Tactics;
        };
        let now = (node as u32, battle.rules.settings.round_limit - battle.state.round);
        let earlier = self.best_ways.partition_point(|it| (it.node, it.rounds_left) <= now);
        let best = self.best_ways[..earlier].last().filter(|it| it.node == now.0);
        let way = best.map_or(0, |it| it.way as usize);
        battle.plays(unit).get(way).map_or(Decision::Tactics, |&play| Decision::Play(play))
    }
}

/// What each play of a choice comes to if the best play follows it, and the index of the best.
pub fn hint(
    rules: &Rulebook,
    side: Side,
    from: (&State, Step),
    mut budget: Budget,
) -> Result<(Vec<Expected>, usize), Unsolved> {
    super::size::screen_from(rules, Some(side), Some(from), budget)?;
    let question = Question { side: Some(side), chooses: true, from: Some(from) };
    let graph = explore(rules, question, &mut budget)?;
    let values = solve(&graph, Goal::Win, &mut budget)?;
    let ways = &graph.targets[graph.ways(0)];
    let plays = &ways[..ways.len() - 1];
    Ok((plays.iter().map(|&play| values.of(play as usize)).collect(), values.best_of(plays)))
}
