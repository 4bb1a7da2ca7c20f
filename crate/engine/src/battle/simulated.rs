//! The figures of one scenario's run. Shares run from 0 to 1, and amounts are means for a battle.

use std::sync::Arc;

use oddsmith_base::Side;
use oddsmith_base::stats::Share;
use oddsmith_battle::scenario::{Scenario, StatValue, Title};
use oddsmith_battle::stepper::Ending;
use oddsmith_battle::tally::Tally;
use serde::{Serialize, Serializer};

use super::Pick;
use super::exact::Solving;
use super::file::same;
use super::job::Battles;
use super::run::Run;

/// Figures that were counted over simulated battles. Each `_low` and `_high` is an end of a 95% interval.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Simulated {
    /// The battles counted. Asking for this many, with this seed, gives these figures again.
    pub battles: u64,
    /// The seed of the run.
    pub seed: u64,
    /// The first side's figures.
    pub a: SimulatedSide,
    /// The second side's figures.
    pub b: SimulatedSide,
    /// The share of battles that reached the round limit, or ended in a double knock-out that nobody wins.
    pub draw: f64,
    /// The lower end of the interval of `draw`.
    pub draw_low: f64,
    /// The upper end of the interval of `draw`.
    pub draw_high: f64,
    /// The part of `draw` in which the last of both sides fell together.
    pub double_knockout: f64,
    /// The share of battles that side A loses, or at whose end any of its units is dead.
    pub deadly: f64,
    /// The lower end of the interval of `deadly`.
    pub deadly_low: f64,
    /// The upper end of the interval of `deadly`.
    pub deadly_high: f64,
    /// The mean length. The round in which a battle ends counts as a whole one.
    pub rounds: f64,
    /// The lower end of the interval of `rounds`. `None` under 30 battles.
    pub rounds_low: Option<f64>,
    /// The upper end of the interval of `rounds`. `None` under 30 battles.
    pub rounds_high: Option<f64>,
    /// The share of battles that ended in each round, from the first to the last that any did.
    pub lengths: Vec<f64>,
    /// Side A's units, then side B's. Copies are `goblin`, `goblin#2`.
    pub units: ById<SimulatedUnit>,
    /// How often each action that a fighter knows is used.
    pub actions: ById<f64>,
    /// Each line of tactics of each unit that fights.
    pub tactics: Vec<LineUse>,
    /// Each trigger of each unit that fights.
    pub triggers: Vec<LineUse>,
    #[serde(skip)]
    pub(super) scenario: Arc<Scenario>,
    #[serde(skip)]
    pub(super) tally: Tally,
    /// Nothing is rolled, so every battle is the same.
    #[serde(skip)]
    pub(super) is_certain: bool,
    #[serde(skip)]
    pub(super) solving: Solving,
}

/// One side's figures.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SimulatedSide {
    /// What the scenario calls it.
    pub name: String,
    /// The share of battles won.
    pub win: f64,
    /// The lower end of the interval of `win`.
    pub win_low: f64,
    /// The upper end of the interval of `win`.
    pub win_high: f64,
    /// The share of battles that it flees from. Those are no wins, losses or draws.
    pub flees: f64,
    /// The lower end of the interval of `flees`.
    pub flees_low: f64,
    /// The upper end of the interval of `flees`.
    pub flees_high: f64,
    /// The share of battles won by the end of each round, up to the last that anyone won in.
    pub won_by_round: Vec<f64>,
    /// The share of battles in which at least one of its units falls.
    pub anyone_falls: f64,
    /// The lower end of the interval of `anyone_falls`.
    pub anyone_falls_low: f64,
    /// The upper end of the interval of `anyone_falls`.
    pub anyone_falls_high: f64,
    /// The share of battles at whose end at least one of its units is dead.
    pub anyone_dies: f64,
    /// The lower end of the interval of `anyone_dies`.
    pub anyone_dies_low: f64,
    /// The upper end of the interval of `anyone_dies`.
    pub anyone_dies_high: f64,
    /// How many of its units fall at least once.
    pub falls: f64,
    /// The share of battles in which none of its units falls, one does, two do, and so on.
    pub falls_by_count: Vec<f64>,
    /// How many of each of its items it uses.
    pub items: ById<f64>,
}

/// One fighter's figures.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SimulatedUnit {
    /// What the scenario calls it, with a number if it has copies.
    pub name: String,
    /// Whom it fights for.
    pub side: Side,
    /// The share of battles in which it falls at least once. Starting fallen does not count.
    pub falls: f64,
    /// The lower end of the interval of `falls`.
    pub falls_low: f64,
    /// The upper end of the interval of `falls`.
    pub falls_high: f64,
    /// The share of battles at whose end it is down, or dead. A unit that has fled is not down.
    pub down: f64,
    /// The lower end of the interval of `down`.
    pub down_low: f64,
    /// The upper end of the interval of `down`.
    pub down_high: f64,
    /// The share of battles at whose end it is dead. Without a rule for dying, that is `down`.
    pub dies: f64,
    /// The lower end of the interval of `dies`.
    pub dies_low: f64,
    /// The upper end of the interval of `dies`.
    pub dies_high: f64,
    /// The share of battles that it leaves by fleeing.
    pub flees: f64,
    /// The lower end of the interval of `flees`.
    pub flees_low: f64,
    /// The upper end of the interval of `flees`.
    pub flees_high: f64,
    /// Its HP at the end: 0 if it is down, or was never summoned.
    pub hp_left: f64,
    /// The damage that it deals, with overkill and its statuses' damage.
    pub damage_dealt: f64,
    /// The damage that it takes, with overkill.
    pub damage_taken: f64,
    /// The HP that it restores, without what is wasted on the healthy.
    pub healing: f64,
    /// What it spends of each resource that its actions cost.
    pub spent: ById<f64>,
    /// How often it uses each action that it knows.
    pub actions: ById<f64>,
    /// How often no line of its tactics applies.
    pub waits: f64,
}

/// How often a line of tactics or a trigger is used.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LineUse {
    /// Its path, such as `units.priest.tactics[0]`.
    pub place: String,
    /// The mean uses per battle, by all the unit's copies together.
    pub uses: f64,
    /// The unit, and the line's place among its tactics and triggers.
    #[serde(skip)]
    pub(super) line: (usize, usize),
}

/// Things by their ids, in the order of the scenario. As JSON, an object.
#[derive(Clone, Debug, PartialEq)]
pub struct ById<T>(pub(super) Vec<(String, T)>);

impl<T> ById<T> {
    /// Looks up an id, ignoring letter case.
    pub fn get(&self, id: &str) -> Option<&T> {
        self.iter().find(|(known, _)| same(known, id)).map(|(_, thing)| thing)
    }

    /// Iterates over the ids and their values.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.0.iter().map(|(id, thing)| (id.as_str(), thing))
    }
}

impl<T: Serialize> Serialize for ById<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.iter())
    }
}

/// Pairs ids with amounts, skipping those that have none.
fn by_id<'a>(titles: impl Iterator<Item = &'a String>, amounts: &[Option<f64>]) -> ById<f64> {
    ById(titles.zip(amounts).filter_map(|(id, amount)| Some((id.clone(), (*amount)?))).collect())
}

pub(super) fn with_interval(share: Share) -> [f64; 3] {
    [share.value(), share.interval().0, share.interval().1]
}

impl Simulated {
    /// `None` before the first battle.
    pub(super) fn new(run: &Run<Battles>, seed: u64) -> Option<Simulated> {
        let (scenario, tally) = (&*run.subject.scenario, &run.subject.tally);
        let longest = tally.ends.last()?.round;
        let [draw, draw_low, draw_high] = with_interval(tally.outcomes()[2]);
        let [deadly, deadly_low, deadly_high] = with_interval(tally.deadly());
        let (rounds, margin) = tally.rounds();

        let mut actions = vec![None; scenario.actions.len()];
        let mut own_actions = vec![actions.clone(); scenario.fighters.len()];
        let mut lines: Vec<LineUse> = Vec::new();
        for (counter, &count) in scenario.counters().into_iter().zip(&tally.uses) {
            let (uses, unit) = (tally.mean(count as f64), scenario.fighters[counter.fighter].unit);
            if let Some(action) = counter.action {
                *actions[action].get_or_insert(0.0) += uses;
                *own_actions[counter.fighter][action].get_or_insert(0.0) += uses;
            }
            let Some((at, tactic)) =
                counter.line.and_then(|at| Some((at, scenario.units[unit].lines().nth(at)?)))
            else {
                continue;
            };
            match lines.iter_mut().rfind(|known| known.line == (unit, at)) {
                Some(known) => known.uses += uses,
                None => lines.push(LineUse { place: tactic.place.clone(), uses, line: (unit, at) }),
            }
        }
        let is_tactic = |used: &LineUse| used.line.1 < scenario.units[used.line.0].tactics.len();
        let (tactics, triggers) = lines.into_iter().partition(is_tactic);
        let unit = |(at, actions): (usize, &Vec<_>)| {
            (
                scenario.fighters[at].title.id.clone(),
                SimulatedUnit::new(scenario, tally, at, actions),
            )
        };
        Some(Simulated {
            solving: run.solving,
            battles: tally.battles,
            seed,
            a: SimulatedSide::new(scenario, tally, Side::A),
            b: SimulatedSide::new(scenario, tally, Side::B),
            draw,
            draw_low,
            draw_high,
            double_knockout: tally.ended(&|end| end.ending == Ending::DoubleKnockOut).value(),
            deadly,
            deadly_low,
            deadly_high,
            rounds,
            rounds_low: margin.map(|margin| rounds - margin),
            rounds_high: margin.map(|margin| rounds + margin),
            lengths: tally.by_round(longest, &|_| true, false),
            units: ById(own_actions.iter().enumerate().map(unit).collect()),
            actions: by_id(scenario.actions.iter().map(|action| &action.title.id), &actions),
            tactics,
            triggers,
            scenario: run.subject.scenario.clone(),
            tally: tally.clone(),
            is_certain: run.probe.is_some_and(|probe| probe.is_certain),
        })
    }

    /// The figures of either side.
    pub fn side(&self, side: Side) -> &SimulatedSide {
        side.pick(&self.a, &self.b)
    }
}

impl SimulatedSide {
    fn new(scenario: &Scenario, tally: &Tally, side: Side) -> SimulatedSide {
        let [win, win_low, win_high] = with_interval(tally.outcomes()[side as usize]);
        let [anyone_falls, anyone_falls_low, anyone_falls_high] =
            with_interval(tally.anyone_falls(side));
        let [anyone_dies, anyone_dies_low, anyone_dies_high] =
            with_interval(tally.anyone_dies(side));
        let [flees, flees_low, flees_high] = with_interval(tally.flights()[side as usize]);
        let last_win =
            tally.ends.iter().rfind(|end| end.ending.winner().is_some()).map_or(1, |end| end.round);
        let (team, falls) = (side.of(&scenario.teams), side.of(&tally.falls));
        let items = team.items.iter().zip(side.of(&tally.items));
        let items: Vec<_> =
            items.map(|(&had, &used)| (had > 0.0).then(|| tally.mean(used))).collect();
        SimulatedSide {
            name: team.name.clone(),
            win,
            win_low,
            win_high,
            flees,
            flees_low,
            flees_high,
            won_by_round: tally.by_round(last_win, &|end| end.ending.winner() == Some(side), true),
            anyone_falls,
            anyone_falls_low,
            anyone_falls_high,
            anyone_dies,
            anyone_dies_low,
            anyone_dies_high,
            falls: tally
                .mean((0..).zip(falls).map(|(fallen, count)| fallen * count).sum::<u64>() as f64),
            falls_by_count: falls.iter().map(|&count| tally.mean(count as f64)).collect(),
            items: by_id(scenario.items.iter().map(|Title { id, .. }| id), &items),
        }
    }
}

impl SimulatedUnit {
    fn new(
        scenario: &Scenario,
        tally: &Tally,
        at: usize,
        actions: &[Option<f64>],
    ) -> SimulatedUnit {
        let (fighter, own) = (&scenario.fighters[at], &tally.units[at]);
        let [falls, falls_low, falls_high] = with_interval(tally.share(own.falls));
        let [down, down_low, down_high] = with_interval(tally.share(own.down));
        let [dies, dies_low, dies_high] = with_interval(tally.share(own.dies));
        let [flees, flees_low, flees_high] = with_interval(tally.share(own.flees));
        let mut spent = vec![None; scenario.stats.len()];
        for (action, _) in scenario.actions.iter().zip(actions).filter(|(_, uses)| uses.is_some()) {
            let slots = action.slot.map(|_| scenario.slots()).unwrap_or_default();
            let stats =
                action.costs.iter().map(|cost| cost.0).chain(slots.iter().map(|slot| slot.1));
            for stat in stats.filter(|&stat| fighter.stats[stat] != StatValue::Lacks) {
                spent[stat] = Some(tally.mean(own.spent[stat]));
            }
        }
        SimulatedUnit {
            name: fighter.title.name.clone(),
            side: fighter.side,
            falls,
            falls_low,
            falls_high,
            down,
            down_low,
            down_high,
            dies,
            dies_low,
            dies_high,
            flees,
            flees_low,
            flees_high,
            hp_left: tally.mean(own.hp_left),
            damage_dealt: tally.mean(own.dealt),
            damage_taken: tally.mean(own.taken),
            healing: tally.mean(own.healing),
            spent: by_id(scenario.stats.iter().map(|stat| &stat.id), &spent),
            actions: by_id(scenario.actions.iter().map(|action| &action.title.id), actions),
            waits: tally.mean(own.waits as f64),
        }
    }
}

/// The number, from 0, of a battle that matches `pick`.
pub(super) fn battle_for(tally: &Tally, pick: Pick) -> Option<u64> {
    if let Pick::Battle(number) = pick {
        return number.checked_sub(1);
    }
    let fitting: Vec<_> =
        tally.ends.iter().filter(|end| pick != Pick::Fled || end.fled().is_some()).collect();
    let ends: Vec<_> =
        fitting.iter().map(|end| (end.round, end.ending.winner(), end.count)).collect();
    pick.among(&ends).map(|at| fitting[at].first)
}
