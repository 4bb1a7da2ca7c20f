//! What each position is worth, worked out backwards from the endings.

use oddsmith_base::Side;

use super::graph::{Graph, Kind};
use super::{Budget, Expected, Odds, Outcome, Unsolved};
use crate::player::Spoils;
use crate::stepper::Ending;

/// Once one more round changes no figure by more than this, the rounds that are left are not played. No later round can
/// change one by more, so the error is at most this for each of them.
const SETTLED: f64 = 1e-15;
/// Figures that differ by less than this share of their size are equal but for rounding.
const TIE: f64 = 1e-12;

/// How the player's choices are made.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    FollowTactics,
    PlayAtRandom,
    /// The highest chance to win, then the highest [score](Spoils::score), and then the fewest rounds.
    Win,
    /// The highest score, and then the fewest rounds.
    Score,
}

/// Indices into [`Value::means`], which begins with the chance of each [`Outcome`].
const HP_LEFT: usize = 5;
const DAMAGE_DEALT: usize = 6;
const SCORE: usize = 7;
const ROUNDS: usize = 8;

#[derive(Clone, Copy, Default)]
struct Value {
    means: [f64; ROUNDS + 1],
    /// As [`Odds::possible`].
    possible: u8,
}

impl Value {
    fn at_the_end(ending: Ending, spoils: Spoils, side: Option<Side>) -> Value {
        let (mut means, outcome) = ([0.0; _], Outcome::of(ending).index());
        means[outcome] = 1.0;
        (means[HP_LEFT], means[DAMAGE_DEALT]) = (spoils.hp_left, spoils.damage_dealt);
        means[SCORE] = spoils.score(ending.winner() == side);
        Value { means, possible: 1 << outcome }
    }

    #[inline(always)]
    fn add(&mut self, other: &Value, weight: f64) {
        self.means.iter_mut().zip(&other.means).for_each(|(mean, more)| *mean += weight * more);
        self.possible |= other.possible;
    }

    /// Without the last test, a side that cannot lose would be free to wait for ever.
    fn beats(&self, other: &Value, first: usize) -> bool {
        let difference = |at: usize| {
            let (one, two) = (self.means[at], other.means[at]);
            ((one - two).abs() > TIE * one.max(two)).then_some(one > two)
        };
        difference(first).or(difference(SCORE)).or(difference(ROUNDS).map(|is_more| !is_more))
            == Some(true)
    }

    fn is_settled_at(&self, before: &Value) -> bool {
        let mut pairs = self.means[..SCORE].iter().zip(&before.means);
        self.possible == before.possible && pairs.all(|(now, was)| (now - was).abs() <= SETTLED)
    }
}

/// From when `rounds_left` rounds may still begin, and with any more, the best way out of a choice is this one.
#[derive(Clone, Copy)]
pub(super) struct BestWay {
    pub node: u32,
    pub rounds_left: u32,
    pub way: u32,
}

pub(super) struct Values<'g> {
    graph: &'g Graph,
    goal: Goal,
    values: Vec<Value>,
    /// For each node, the way that is best so far. Way 0 is not listed in `best_ways` until another has been.
    ways: Vec<u32>,
    /// In the order of their `rounds_left`.
    pub best_ways: Vec<BestWay>,
}

pub(super) fn solve<'g>(
    graph: &'g Graph,
    goal: Goal,
    budget: &mut Budget,
) -> Result<Values<'g>, Unsolved> {
    let count = graph.nodes.len();
    // Besides its value, a node has a best way and a place in a list, and perhaps a value for the next round.
    let bytes = graph.bytes() + count * (size_of::<Value>() * 3 / 2 + 2 * size_of::<u32>());
    budget.allows(bytes)?;
    let work_a_pass = (graph.targets.len() + 2 * count) as u64 / 2;
    let (values, ways) = (vec![Value::default(); count], vec![0; count]);
    let mut values = Values { graph, goal, values, ways, best_ways: Vec::new() };
    if !graph.needs_rounds {
        budget.spend(work_a_pass)?;
        graph
            .order
            .iter()
            .for_each(|&node| values.values[node as usize] = values.work_out(node, 0));
        return Ok(values);
    }

    // The values with one more round left follow from those before.
    let (new_rounds, others): (Vec<u32>, Vec<u32>) =
        graph.order.iter().partition(|&&node| graph.nodes[node as usize].kind.is_new_round());
    let mut next = Vec::with_capacity(new_rounds.len());
    for rounds_left in 0..=graph.rounds_left {
        budget.spend(work_a_pass)?;
        budget.allows(bytes + values.best_ways.capacity() * size_of::<BestWay>())?;
        next.extend(new_rounds.iter().map(|&node| match graph.nodes[node as usize].kind {
            Kind::NewRound(spoils) if rounds_left == 0 || graph.ways(node as usize).is_empty() => {
                Value::at_the_end(Ending::RoundLimit, spoils, graph.side)
            }
            _ => values.work_out(node, rounds_left),
        }));
        let mut is_settled = rounds_left > 0;
        for (&node, value) in new_rounds.iter().zip(next.drain(..)) {
            is_settled &= value.is_settled_at(&values.values[node as usize]);
            values.values[node as usize] = value;
        }
        for &node in &others {
            values.values[node as usize] = values.work_out(node, rounds_left);
        }
        if is_settled {
            break;
        }
    }
    Ok(values)
}

impl Values<'_> {
    pub fn of(&self, node: usize) -> Expected {
        let Value { means: [chances @ .., hp_left, damage_dealt, _, _], possible } =
            self.values[node];
        Expected { odds: Odds { chances, possible }, spoils: Spoils { hp_left, damage_dealt } }
    }

    /// The first of the best among these nodes, as an index into them.
    pub fn best_of(&self, nodes: &[u32]) -> usize {
        let first = match (self.goal, self.graph.side) {
            (Goal::Win, Some(side)) => Outcome::Wins(side).index(),
            _ => SCORE,
        };
        let value = |at: usize| &self.values[nodes[at] as usize];
        (1..nodes.len())
            .fold(0, |best, at| if value(at).beats(value(best), first) { at } else { best })
    }

    /// A node's value, from those of the nodes that it leads to.
    fn work_out(&mut self, node: u32, rounds_left: u32) -> Value {
        let (graph, at) = (self.graph, node as usize);
        let (targets, mut value) = (&graph.targets[graph.ways(at)], Value::default());
        match (graph.nodes[at].kind, self.goal) {
            (Kind::Over(ending, spoils), _) => {
                value = Value::at_the_end(ending, spoils, graph.side)
            }
            (Kind::Choice(_), Goal::FollowTactics) => {
                value = self.values[targets[targets.len() - 1] as usize]
            }
            (Kind::Choice(_), Goal::PlayAtRandom) => {
                let plays = &targets[..(targets.len() - 2).max(1)];
                for &play in plays {
                    value.add(&self.values[play as usize], 1.0 / plays.len() as f64);
                }
            }
            (Kind::Choice(_), _) => {
                let way = self.best_of(targets) as u32;
                if std::mem::replace(&mut self.ways[at], way) != way {
                    self.best_ways.push(BestWay { node, rounds_left, way });
                }
                value = self.values[targets[way as usize] as usize];
            }
            (kind, _) => {
                for (&next, &chance) in targets.iter().zip(&graph.chances[graph.ways(at)]) {
                    value.add(&self.values[next as usize], chance);
                }
                value.means[ROUNDS] += f64::from(kind.is_new_round());
            }
        }
        value
    }
}
