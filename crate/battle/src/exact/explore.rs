//! Finding every position that a fight can reach.

use std::cell::{Cell, RefCell};

use oddsmith_base::Side;

use super::graph::{Graph, Kind};
use super::rolls::EveryRoll;
use super::{Budget, Unsolved};
use crate::compile::Rulebook;
use crate::player::{Decision, Spoils};
use crate::stepper::{DynBattle, Event, Keys, Observer, State, Step};

pub(super) struct Question<'a> {
    /// Whose spoils are wanted.
    pub side: Option<Side>,
    /// Whether that side chooses, or follows its tactics.
    pub chooses: bool,
    /// A choice of that side, to start from in place of the battle's start.
    pub from: Option<(&'a State, Step)>,
}

/// The work of playing a step once and looking up the position after it, apart from its events and formulas.
pub(super) fn work_a_way(rules: &Rulebook) -> u64 {
    15 + rules.layout.start.len() as u64 / 2
}

/// Counts events as work, and notes the spoils as they would be if a round were the last.
struct Watch<'r> {
    rules: &'r Rulebook,
    side: Option<Side>,
    events: Cell<u64>,
    at_round_end: Cell<Spoils>,
}

impl Watch<'_> {
    fn spoils(&self, state: &State) -> Spoils {
        self.side.map(|side| Spoils::of(self.rules, side, state)).unwrap_or_default()
    }
}

impl Observer for &Watch<'_> {
    fn see(&mut self, event: Event, state: &State) {
        self.events.update(|events| events + 1);
        if event == Event::RoundEnds {
            self.at_round_end.set(self.spoils(state));
        }
    }
}

struct Explorer<'r, 'a> {
    battle: DynBattle<'r, 'a>,
    budget: &'a mut Budget,
    /// A mask of the fighters whose choices are the player's.
    own: u64,
    keys: Keys,
    dice: &'a RefCell<EveryRoll<'r>>,
    watch: &'a Watch<'r>,
    graph: Graph,
    /// The nodes that lack their ways: those of the round in hand, and those that begin the next.
    waiting: [Vec<u32>; 2],
    foes_roll_for_plans: bool,
    chooses_amid_plans: bool,
    /// These two are kept only for their allocations.
    key: Vec<u8>,
    ways: Vec<(u32, f64)>,
}

/// It goes round by round, so that it finds no position which the round limit puts out of reach.
pub(super) fn explore(
    rules: &Rulebook,
    Question { side, chooses, from }: Question,
    budget: &mut Budget,
) -> Result<Graph, Unsolved> {
    let rounds_left = rules.settings.round_limit - from.map_or(0, |(state, _)| state.round);
    let mut dice = &RefCell::new(EveryRoll::new(&rules.scenario));
    let mut watch = &Watch { rules, side, events: Cell::new(0), at_round_end: Cell::default() };
    let mut explorer = Explorer {
        dice,
        watch,
        battle: DynBattle::new(rules, &mut dice, &mut watch),
        budget,
        own: side.filter(|_| chooses).map_or(0, |side| rules.sides[side as usize]),
        keys: Keys::new(rules),
        graph: Graph::new(side, rounds_left),
        waiting: Default::default(),
        foes_roll_for_plans: false,
        chooses_amid_plans: false,
        key: Vec::new(),
        ways: Vec::new(),
    };
    match from {
        Some((state, step)) => {
            // Nothing tells any more whether the plans that it holds were rolled for.
            explorer.foes_roll_for_plans = state.with_plans() & !explorer.own != 0;
            explorer.keys.write(&mut state.clone(), &mut explorer.key);
            explorer.graph.add(Kind::Choice(step), &explorer.key);
            explorer.waiting[0].push(0);
        }
        None => {
            explorer.graph.add(Kind::Rolls, &[]);
            explorer.follow(0, None, &|battle| {
                battle.restart();
                Step::Pause
            })?;
        }
    }
    for _ in 0..=rounds_left {
        while let Some(node) = explorer.waiting[0].pop() {
            explorer.expand(node as usize)?;
        }
        explorer.waiting.swap(0, 1);
    }
    explorer.graph.finish()
}

/// Plays up to the player's next choice, or through the tactics' next one. `Pause` says that nobody needs to be asked yet.
pub(super) fn go_on(battle: &mut DynBattle, own: u64) -> Step {
    let step = battle.advance(false);
    battle
        .step_by_hand(step, own)
        .unwrap_or_else(|| battle.follow_tactics(step).map_or(Step::Pause, Step::Over))
}

impl Explorer<'_, '_> {
    fn expand(&mut self, node: usize) -> Result<(), Unsolved> {
        let own = self.own;
        self.keys.read(self.graph.key(node), &mut self.battle.state);
        let Kind::Choice(step @ (Step::Plan(unit) | Step::Act(unit))) = self.graph.nodes[node].kind
        else {
            let plans_are_due = self.battle.state.is_planning();
            self.follow(node, Some(node), &|battle| go_on(battle, own))?;
            self.foes_roll_for_plans |= plans_are_due && self.graph.ways(node).len() > 1;
            return self.check_plans();
        };
        self.chooses_amid_plans |= self.battle.state.with_plans() & !own != 0;
        self.check_plans()?;
        let plays = self.battle.plays(unit);
        if self.dice.borrow().rolled() > 0 {
            return Err(Unsolved::RolledOffers);
        }
        let mut options = Vec::new();
        for decision in plays.into_iter().map(Decision::Play).chain([Decision::Tactics]) {
            let option = self.graph.add(Kind::Rolls, &[]);
            self.follow(option, Some(node), &|battle| {
                decision.carry_out(battle, step);
                Step::Pause
            })?;
            options.push((option as u32, 1.0));
        }
        self.graph.set_ways(node, &mut options);
        Ok(())
    }

    fn check_plans(&self) -> Result<(), Unsolved> {
        let could_peek = self.foes_roll_for_plans && self.chooses_amid_plans;
        if could_peek { Err(Unsolved::HiddenPlans) } else { Ok(()) }
    }

    /// Gives `node` a way for each result of `play`, which starts from the position of the node `from`.
    fn follow(
        &mut self,
        node: usize,
        from: Option<usize>,
        play: &dyn Fn(&mut DynBattle) -> Step,
    ) -> Result<(), Unsolved> {
        let mut is_left = true;
        while is_left {
            from.inspect(|&from| self.keys.read(self.graph.key(from), &mut self.battle.state));
            let round = self.battle.state.round;
            self.watch.at_round_end.take();
            let step = play(&mut self.battle);
            let counted = self.dice.borrow().rolled() as u64 + self.watch.events.take();
            let steps = std::mem::take(&mut self.battle.steps);
            self.budget.spend(work_a_way(self.battle.rules) + counted + steps / 2)?;
            let chance;
            (chance, is_left) = self.dice.borrow_mut().next_way()?;
            if self.battle.state.overrun.is_some() {
                return Err(Unsolved::Overrun);
            }
            let next = self.node_after(step, self.battle.state.round > round);
            self.ways.push((next, chance));
            self.budget
                .allows(self.graph.bytes() + self.ways.capacity() * size_of::<(u32, f64)>())?;
        }
        self.graph.set_ways(node, &mut self.ways);
        Ok(())
    }

    fn node_after(&mut self, step: Step, is_new_round: bool) -> u32 {
        self.key.clear();
        let kind = match step {
            Step::Over(ending) => Kind::Over(ending, self.watch.spoils(&self.battle.state)),
            Step::Pause if is_new_round => Kind::NewRound(self.watch.at_round_end.get()),
            Step::Pause => Kind::Rolls,
            _ => Kind::Choice(step),
        };
        match kind {
            Kind::Over(_, Spoils { hp_left, damage_dealt }) => {
                self.key.extend([hp_left, damage_dealt].map(f64::to_le_bytes).as_flattened())
            }
            _ => self.keys.write(&mut self.battle.state, &mut self.key),
        }
        let (node, is_new) = self.graph.find_or_add(kind, &self.key);
        if is_new && !matches!(kind, Kind::Over(..)) {
            self.waiting[usize::from(is_new_round)].push(node as u32);
        }
        node as u32
    }
}
