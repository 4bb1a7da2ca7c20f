//! The incidents of a run's first battles, and the observer that notes them.

use serde::{Deserialize, Serialize};

use super::incident::{Incident, IncidentKind, copies_of, incidents_of};
use crate::compile::{Cell, GIVER, Price, Rulebook, STACKS};
use crate::scenario::{HP, each};
use crate::stepper::{Ending, Event, Observer, Source, State};

/// Only the battles numbered below this are watched, since watching makes a battle a few times slower.
pub const SAMPLED_BATTLES: u64 = 4000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub(super) incidents: Vec<Incident>,
    /// For each incident, in the order in which they happened.
    pub(super) occurrences: Vec<Vec<Occurrence>>,
    pub(super) battles: Vec<SampledBattle>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Occurrence {
    /// The battle's number in the run.
    pub battle: u16,
    pub round: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SampledBattle {
    pub is_won: bool,
    pub rounds: u16,
}

impl Sample {
    pub fn battles(&self) -> u64 {
        self.battles.len() as u64
    }

    /// `later` covers the battles that come next.
    pub fn add(&mut self, mut later: Sample) {
        if self.battles.is_empty() {
            *self = later;
            return;
        }
        self.battles.append(&mut later.battles);
        for (occurrences, more) in self.occurrences.iter_mut().zip(&mut later.occurrences) {
            occurrences.append(more);
        }
    }
}

/// Something that a fighter runs out of once each of these cells is below `least`.
struct Supply {
    fighter: usize,
    kind: IncidentKind,
    cells: Vec<Cell>,
    least: f64,
}

fn supplies_of(rules: &Rulebook) -> Vec<Supply> {
    let mut supplies: Vec<Supply> = Vec::new();
    for (fighter, kit) in rules.kits.iter().enumerate() {
        let mut add = |kind, cells: Vec<Cell>, least: f64| {
            match supplies.iter_mut().find(|it| (it.fighter, it.kind) == (fighter, kind)) {
                Some(known) if known.cells.len() < cells.len() => known.cells = cells,
                Some(known) => known.least = known.least.min(least),
                None => supplies.push(Supply { fighter, kind, cells, least }),
            };
        };
        for skill in kit.moves.iter().map(|option| &option.skill) {
            if let Some(item) = rules.scenario.actions[skill.index].item {
                add(IncidentKind::RunsOutOfItem(item), vec![rules.layout.item(fighter, item)], 1.0);
            }
            for price in &skill.prices {
                match *price {
                    Price::Resource { stat, cell, ref amount, least } if stat != HP => {
                        // With a cost that varies, only nothing at all is sure to be too little.
                        let cost = amount.fixed().map_or(f64::MIN_POSITIVE, |cost| cost + least);
                        if cost > 0.0 {
                            add(IncidentKind::RunsOutOf(stat), vec![cell], cost);
                        }
                    }
                    Price::Slot(ref slots) => {
                        let cells = slots.iter().map(|slot| slot.1).collect();
                        add(IncidentKind::RunsOutOfSlots, cells, 1.0);
                    }
                    _ => {}
                }
            }
        }
    }
    supplies
}

pub(crate) struct Sampler<'r> {
    rules: &'r Rulebook,
    sample: Sample,
    /// For each fighter, the kinds and indices of the incidents that can happen to it.
    watched: Vec<Vec<(IncidentKind, usize)>>,
    /// For each fighter, a bit for each copy of its unit on its side.
    copies: Vec<u64>,
    supplies: Vec<Supply>,
    most_times: Vec<u8>,
    /// This and the fields below are about the battle in hand.
    battle: u16,
    times: Vec<u8>,
    has_opened: bool,
    actor: usize,
    fell: u64,
    /// Those who have fallen since the latest action or turn began.
    just_fell: u64,
    /// By cell, the stacks that each status had when last seen.
    stacks: Vec<f64>,
}

impl<'r> Sampler<'r> {
    /// `first` is the number of the first battle that it will see.
    pub fn new(rules: &'r Rulebook, first: u64) -> Sampler<'r> {
        let incidents = incidents_of(rules);
        let mut watched = vec![Vec::new(); rules.kits.len()];
        for (at, incident) in incidents.iter().enumerate() {
            each(incident.fighters(&rules.scenario))
                .for_each(|fighter| watched[fighter].push((incident.kind, at)));
        }
        Sampler {
            rules,
            watched,
            copies: (0..rules.kits.len()).map(|fighter| copies_of(rules, fighter)).collect(),
            supplies: supplies_of(rules),
            most_times: incidents.iter().map(|it| it.most_times(&rules.scenario)).collect(),
            battle: first as u16,
            times: vec![0; incidents.len()],
            has_opened: false,
            actor: 0,
            fell: 0,
            just_fell: 0,
            stacks: vec![0.0; rules.layout.start.len()],
            sample: Sample {
                occurrences: vec![Vec::new(); incidents.len()],
                incidents,
                battles: Vec::new(),
            },
        }
    }

    pub fn close(&mut self, ending: Ending, state: &State) {
        self.settle_falls(state);
        let (is_won, rounds) = (ending == Ending::AWins, short(state.round));
        self.sample.battles.push(SampledBattle { is_won, rounds });
        (self.battle, self.has_opened, self.fell) = (self.battle + 1, false, 0);
        self.times.fill(0);
        self.stacks.fill(0.0);
    }

    pub fn into_sample(self) -> Sample {
        self.sample
    }

    fn note(&mut self, kind: IncidentKind, fighter: usize, state: &State) {
        for &(_, at) in self.watched[fighter].iter().filter(|watched| watched.0 == kind) {
            if self.times[at] < self.most_times[at] {
                self.times[at] += 1;
                let occurrence = Occurrence { battle: self.battle, round: short(state.round) };
                self.sample.occurrences[at].push(occurrence);
            }
        }
    }

    fn note_order(&mut self, opener: usize, state: &State) {
        self.has_opened = true;
        self.note(IncidentKind::Opens, opener, state);
        // The units of which no copy has had its place yet.
        let (sides, mut waiting) = (self.rules.sides, state.standing);
        for fighter in state.queue.iter().map(|&fighter| usize::from(fighter)) {
            if (waiting & sides[0]) >> fighter & 1 == 1 {
                let mut foes = waiting & sides[1];
                while let Some(foe) = each(foes).next() {
                    foes &= !self.copies[foe];
                    let unit = self.rules.scenario.fighters[foe].unit;
                    self.note(IncidentKind::GoesBefore(unit), fighter, state);
                }
            }
            waiting &= !self.copies[fighter];
        }
    }

    /// Those whom one action fells fall together, whatever their order in the list.
    #[inline]
    fn settle_falls(&mut self, state: &State) {
        if self.just_fell == 0 {
            return;
        }
        for side in self.rules.sides {
            if self.fell & side == 0 && (state.standing | state.benched) & side != 0 {
                each(self.just_fell & side)
                    .for_each(|fighter| self.note(IncidentKind::FallsFirst, fighter, state));
            }
        }
        self.fell |= std::mem::take(&mut self.just_fell);
    }

    fn note_shortages(&mut self, cell: Cell, state: &State) {
        for at in 0..self.supplies.len() {
            let Supply { fighter, kind, ref cells, least } = self.supplies[at];
            if cells.contains(&cell) && cells.iter().all(|&cell| state.cells[cell] < least) {
                self.note(kind, fighter, state);
            }
        }
    }

    fn forget_status(&mut self, fighter: usize, status: usize) {
        if let Some(cell) = self.rules.layout.fighters[fighter].statuses[status] {
            self.stacks[cell] = 0.0;
        }
    }

    fn note_status(&mut self, fighter: usize, status: usize, state: &State) {
        let Some(cell) = self.rules.layout.fighters[fighter].statuses[status] else { return };
        // A cure of some of the stacks sends the same event.
        let stacks = state.cells[cell + STACKS];
        let is_given = std::mem::replace(&mut self.stacks[cell], stacks) <= stacks;
        let giver = state.cells[cell + GIVER] as usize;
        if is_given && self.rules.side_of(fighter) >> giver & 1 == 0 {
            self.note(IncidentKind::Gets(status), fighter, state);
        }
    }
}

fn short(round: u32) -> u16 {
    u16::try_from(round).unwrap_or(u16::MAX)
}

impl Observer for Sampler<'_> {
    #[inline]
    fn see(&mut self, event: Event, state: &State) {
        match event {
            Event::TurnBegins { unit } if !self.has_opened => self.note_order(unit, state),
            Event::TurnBegins { .. } | Event::RoundEnds => self.settle_falls(state),
            Event::Uses { unit, action, .. } => {
                self.settle_falls(state);
                self.actor = unit;
                self.note(IncidentKind::Uses(action), unit, state);
            }
            Event::Resumes { unit, .. } => self.actor = unit,
            Event::Misses { .. } => self.note(IncidentKind::Misses, self.actor, state),
            Event::Damages { by, source: Source::CriticalHit, .. } => {
                self.note(IncidentKind::Crits, by, state);
            }
            Event::Falls { unit } => {
                (0..self.rules.scenario.statuses.len()).for_each(|it| self.forget_status(unit, it));
                if (self.fell | self.just_fell) >> unit & 1 == 0 {
                    self.just_fell |= 1 << unit;
                    self.note(IncidentKind::Falls, unit, state);
                }
            }
            Event::Flees { unit } => self.note(IncidentKind::Flees, unit, state),
            Event::Gets { unit, status } => self.note_status(unit, status, state),
            Event::Sheds { unit, status } => self.forget_status(unit, status),
            Event::Pays { cell, .. } => self.note_shortages(cell, state),
            Event::Gains { unit, stat, amount } if amount < 0.0 => {
                if let Some(cell) = self.rules.layout.fighters[unit].stats[stat] {
                    self.note_shortages(cell, state);
                }
            }
            _ => {}
        }
    }
}
