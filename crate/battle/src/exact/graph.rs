//! The positions of a fight, and the ways that lead from each to the next.

use std::ops::Range;

use oddsmith_base::Side;

use super::Unsolved;
use crate::player::Spoils;
use crate::stepper::{Ending, Step};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// The rolls decide what comes next.
    Rolls,
    /// Like `Rolls`, at the start of a round. If no round is left, the battle has instead ended with these spoils.
    NewRound(Spoils),
    /// The player decides. There is a way for each play, of which waiting is the last, and then one for the tactics' choice.
    Choice(Step),
    Over(Ending, Spoils),
}

impl Kind {
    pub fn is_new_round(self) -> bool {
        matches!(self, Kind::NewRound(_))
    }
}

#[derive(Clone)]
pub(super) struct Node {
    pub kind: Kind,
    /// Empty for a node that is reached by one way only, and so is never looked up.
    key: Range<u32>,
    pub ways: Range<u32>,
}

/// Node 0 is where the fight starts.
#[derive(Default)]
pub(super) struct Graph {
    pub side: Option<Side>,
    /// How many more rounds may begin after node 0.
    pub rounds_left: u32,
    pub nodes: Vec<Node>,
    /// For each way, the node that it leads to and its chance.
    pub targets: Vec<u32>,
    pub chances: Vec<f64>,
    /// The nodes, each after all that it leads to. If `needs_rounds`, that holds only within a round.
    pub order: Vec<u32>,
    /// Whether positions can repeat or the round limit can be reached, so that the rounds left matter.
    pub needs_rounds: bool,
    keys: Vec<u8>,
    /// A hash table of the nodes that have keys, at most half full. An entry has a key's hash and its node, or 0 if it is free.
    table: Vec<(u32, u32)>,
}

pub(super) fn hash(key: &[u8]) -> u32 {
    let mix =
        |hash: u64, word: u64| (hash.rotate_left(26) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let (words, rest) = key.as_chunks();
    let hash = words.iter().fold(0, |hash, word| mix(hash, u64::from_le_bytes(*word)));
    let hash = mix(hash, rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
    (mix(hash, 0) >> 32) as u32
}

fn span(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl Graph {
    pub fn new(side: Option<Side>, rounds_left: u32) -> Graph {
        Graph { side, rounds_left, table: vec![(0, 0); 256], ..Graph::default() }
    }

    pub fn key(&self, node: usize) -> &[u8] {
        &self.keys[span(&self.nodes[node].key)]
    }

    pub fn ways(&self, node: usize) -> Range<usize> {
        span(&self.nodes[node].ways)
    }

    /// The most that it takes. Each list counts twice, since it doubles its room when that is used up.
    pub fn bytes(&self) -> usize {
        let ways = size_of_val(&*self.targets) + size_of_val(&*self.chances);
        let lists = size_of_val(&*self.nodes) + ways + self.keys.len() + size_of_val(&*self.table);
        2 * lists + size_of_val(&*self.order)
    }

    /// Adds a node that [`find`](Self::find) will not find.
    pub fn add(&mut self, kind: Kind, key: &[u8]) -> usize {
        let start = self.keys.len() as u32;
        self.keys.extend_from_slice(key);
        self.nodes.push(Node { kind, key: start..self.keys.len() as u32, ways: 0..0 });
        self.nodes.len() - 1
    }

    /// The first entry of the table from the hash's own on that is free or fits.
    fn entry(&self, hash: u32, fits: impl Fn(usize) -> bool) -> usize {
        let mut at = hash as usize;
        loop {
            at &= self.table.len() - 1;
            let (other, node) = self.table[at];
            if node == 0 || other == hash && fits(node as usize) {
                return at;
            }
            at += 1;
        }
    }

    fn entry_of(&self, kind: Kind, key: &[u8], hash: u32) -> usize {
        self.entry(hash, |node| self.nodes[node].kind == kind && self.key(node) == key)
    }

    pub fn find(&self, kind: Kind, key: &[u8]) -> Option<usize> {
        Some(self.table[self.entry_of(kind, key, hash(key))].1 as usize).filter(|&node| node != 0)
    }

    /// Returns the node, and whether it is new.
    pub fn find_or_add(&mut self, kind: Kind, key: &[u8]) -> (usize, bool) {
        if 2 * self.nodes.len() >= self.table.len() {
            let larger = vec![(0, 0); (4 * self.nodes.len()).next_power_of_two()];
            for old in std::mem::replace(&mut self.table, larger).into_iter().filter(|it| it.1 != 0)
            {
                let at = self.entry(old.0, |_| false);
                self.table[at] = old;
            }
        }
        let hash = hash(key);
        let at = self.entry_of(kind, key, hash);
        let is_new = self.table[at].1 == 0;
        if is_new {
            self.table[at] = (hash, self.add(kind, key) as u32);
        }
        (self.table[at].1 as usize, is_new)
    }

    /// Gives a node its ways. Those that lead to the same node become one.
    pub fn set_ways(&mut self, node: usize, ways: &mut Vec<(u32, f64)>) {
        let start = self.targets.len() as u32;
        ways.sort_by_key(|way| way.0);
        for same in ways.chunk_by(|one, next| one.0 == next.0) {
            self.targets.push(same[0].0);
            self.chances.push(same.iter().map(|way| way.1).sum());
        }
        ways.clear();
        self.nodes[node].ways = start..self.targets.len() as u32;
    }

    /// Puts the nodes in order, once all have their ways.
    pub fn finish(mut self) -> Result<Graph, Unsolved> {
        let whole =
            self.backwards(|_| false).filter(|order| self.most_rounds(order) <= self.rounds_left);
        self.needs_rounds = whole.is_none();
        // The rules see to it that every round ends, so no position repeats within one.
        self.order =
            whole.or_else(|| self.backwards(Kind::is_new_round)).ok_or(Unsolved::TooLarge)?;
        Ok(self)
    }

    /// How many rounds the longest battle begins.
    fn most_rounds(&self, order: &[u32]) -> u32 {
        let mut longest = vec![0; order.len()];
        for node in order.iter().map(|&node| node as usize) {
            let after =
                self.targets[self.ways(node)].iter().map(|&next| longest[next as usize]).max();
            longest[node] = after.unwrap_or(0) + u32::from(self.nodes[node].kind.is_new_round());
        }
        longest[0]
    }

    /// The nodes, each after all that it leads to. `None` if ways form a loop. Ways out of the nodes for which `is_cut`
    /// holds are not followed.
    fn backwards(&self, is_cut: impl Fn(Kind) -> bool) -> Option<Vec<u32>> {
        #[derive(Clone, Copy, PartialEq)]
        enum Mark {
            Unseen,
            Open,
            Listed,
        }
        let mut marks = vec![Mark::Unseen; self.nodes.len()];
        let (mut order, mut path) = (Vec::with_capacity(marks.len()), Vec::new());
        let open = |node: usize| {
            (node, if is_cut(self.nodes[node].kind) { 0..0 } else { self.ways(node) })
        };
        for first in 0..marks.len() {
            if marks[first] == Mark::Unseen {
                path.push(open(first));
            }
            while let Some((node, ways)) = path.last_mut() {
                marks[*node] = Mark::Open;
                match ways.next().map(|way| self.targets[way] as usize) {
                    Some(next) if marks[next] == Mark::Open => return None,
                    Some(next) if marks[next] == Mark::Unseen => path.push(open(next)),
                    Some(_) => {}
                    None => {
                        marks[*node] = Mark::Listed;
                        order.push(*node as u32);
                        path.pop();
                    }
                }
            }
        }
        Some(order)
    }
}
