//! What a policy sees of a position. It sees no plan and no dice, so it knows only what a player at the table would.

use oddsmith_base::Side;
use oddsmith_base::blocks::Block;
use serde::{Deserialize, Serialize};

use super::{AtRandom, Decision, Player, measure};
use crate::compile::{Cell, FIRST_HP, ROUND, Rulebook};
use crate::stepper::{DynBattle, Keys, Overrun, State, Step};

const MOST_INPUTS: usize = 160;
/// An input is kept within this many standard deviations, so that a rare value cannot drown the others.
const FARTHEST: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Source {
    Cell(Cell),
    /// The rounds until the cooldown in this cell is over.
    Wait(Cell),
    Stands(usize),
    /// Whether the fighter has a turn to come in this round.
    IsDue(usize),
}

impl Source {
    #[inline(always)]
    fn read(self, state: &State, due: u64) -> f32 {
        match self {
            // A status that has no duration has infinitely many turns left.
            Source::Cell(cell) if state.cells[cell] == f64::INFINITY => 1.0,
            Source::Cell(cell) => state.cells[cell].clamp(-1e15, 1e15) as f32,
            Source::Wait(cell) => (state.cells[cell] - state.cells[ROUND]).clamp(0.0, 100.0) as f32,
            Source::Stands(unit) => f32::from(state.stands(unit)),
            Source::IsDue(unit) => f32::from(due >> unit & 1 == 1),
        }
    }
}

/// A number of the position, scaled to a mean of about 0 and a standard deviation of about 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Input {
    source: Source,
    mean: f32,
    scale: f32,
}

fn due(state: &State) -> u64 {
    state.queue[state.place..].iter().fold(0, |due, &unit| due | 1 << unit) & state.standing
}

pub(super) fn read_inputs(inputs: &[Input], state: &State, into: &mut Vec<f32>) {
    let due = due(state);
    into.extend(inputs.iter().map(|Input { source, mean, scale }| {
        ((source.read(state, due) - mean) * scale).clamp(-FARTHEST, FARTHEST)
    }));
}

/// What some battles have shown of a side's choices.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Survey {
    /// Whether a unit ever had two things to do, apart from waiting.
    pub has_choices: bool,
    /// The numbers that differed from choice to choice.
    pub(super) inputs: Vec<Input>,
}

struct Surveyor {
    /// Each with its first value, and the sums of its differences from that and of their squares.
    sources: Vec<(Source, [f64; 3])>,
    choices: u64,
    has_choices: bool,
    /// Every this many choices, it plays at random.
    random_every: u64,
}

impl Player for Surveyor {
    fn decide(&mut self, battle: &mut DynBattle, step: Step, unit: usize) -> Decision {
        let due = due(&battle.state);
        for (source, [first, sum, squares]) in &mut self.sources {
            let value = f64::from(source.read(&battle.state, due));
            *first = if self.choices == 0 { value } else { *first };
            (*sum, *squares) =
                (*sum + (value - *first), *squares + (value - *first) * (value - *first));
        }
        battle.steps += self.sources.len() as u64;
        self.choices += 1;
        self.has_choices |= battle.plays(unit).len() > 2;
        match self.choices % self.random_every {
            0 => AtRandom.decide(battle, step, unit),
            _ => Decision::Tactics,
        }
    }
}

/// Plays the block's battles twice: at random, and mostly by the tactics.
pub fn survey(rules: &Rulebook, side: Side, battles: (u64, Block)) -> Result<Survey, Overrun> {
    let (keys, fighters) = (Keys::new(rules), 0..rules.kits.len());
    // HP comes first, since a large fight loses the last inputs.
    let hp = FIRST_HP..FIRST_HP + fighters.len();
    let cells =
        (0..rules.layout.start.len()).filter(|it| !hp.contains(it) && !keys.scratch.contains(it));
    let of_cell = |cell| match keys.cooldowns.binary_search(&cell) {
        Ok(_) => Source::Wait(cell),
        Err(_) => Source::Cell(cell),
    };
    let sources = (hp.clone().map(Source::Cell))
        .chain(fighters.clone().map(Source::Stands))
        .chain(cells.map(of_cell))
        .chain(fighters.map(Source::IsDue));
    let sources = sources.map(|source| (source, [0.0; 3])).collect();
    let mut surveyor = Surveyor { sources, choices: 0, has_choices: false, random_every: 1 };
    for random_every in [1, 7] {
        surveyor.random_every = random_every;
        measure(rules, side, &mut surveyor, battles, 5_000_000)?;
    }
    let count = surveyor.choices as f64;
    let input = |&(source, [first, sum, squares]): &(Source, [f64; 3])| {
        let deviation = (squares / count - (sum / count) * (sum / count)).sqrt();
        let (mean, scale) = ((first + sum / count) as f32, (1.0 / deviation) as f32);
        (squares > 0.0 && scale.is_finite()).then_some(Input { source, mean, scale })
    };
    let inputs = surveyor.sources.iter().filter_map(input).take(MOST_INPUTS).collect();
    Ok(Survey { has_choices: surveyor.has_choices, inputs })
}
