//! Battles one at a time, each on a stream of its own: for luck models, and for comparing battle by battle.

use super::kernel::Blow;
use super::matchup::Matchup;
use super::plain::{Bout, Roll};
use super::tally::Tally;
use crate::Side;
use crate::blocks::Block;
use crate::luck::{Model, Roller};
use crate::stream::Stream;

/// The round of a battle's end, and its winner.
type Ending = (u32, Option<Side>);

pub(super) struct Ring<'a> {
    matchup: &'a Matchup,
    seed: u64,
    rollers: [Roller; 2],
    tally: Tally,
}

pub(super) fn seconds_a_battle(matchup: &Matchup) -> f64 {
    let cards = |side| matchup.luck.deck_size(matchup.strike(side).hit.yes) as f64;
    let shuffled =
        if matchup.luck.model == Model::Deck { cards(Side::A) + cards(Side::B) } else { 0.0 };
    (matchup.attacks_per_battle() + 3.0) * 4e-8 + shuffled * 5e-9
}

impl Ring<'_> {
    pub fn new(matchup: &Matchup, seed: u64) -> Ring<'_> {
        // The hit chances of two rolls are already the true ones.
        let luck = if matchup.luck.model.remembers() {
            matchup.luck
        } else {
            matchup.luck.with(Model::Dice)
        };
        Ring {
            matchup,
            seed,
            rollers: [Roller::new(luck), Roller::new(luck)],
            tally: Tally::default(),
        }
    }

    pub fn play(&mut self, number: u64, mut tell: impl FnMut(Blow)) -> Ending {
        let (matchup, mut stream) = (self.matchup, Stream::new(self.seed, number));
        let (mut bout, lead) = (
            Bout::new(matchup),
            if stream.share() < matchup.a_leads.yes { Side::A } else { Side::B },
        );
        self.rollers.iter_mut().for_each(Roller::restart);
        self.tally.battles += 1;
        for turn in matchup.schedule(lead).turns() {
            let strike = matchup.strike(turn.side);
            // A miss rolls these too, so that two like fights stay in step.
            let (is_critical, place) = (stream.share() < strike.crit, stream.share());
            let roll = match turn.side.of_mut(&mut self.rollers).hits(strike.hit.yes, &mut stream) {
                true if is_critical => Roll::Critical(place),
                true => Roll::Hit(place),
                false => Roll::Miss,
            };
            let fells = bout.attack(turn, roll, &mut self.tally);
            tell(Blow {
                turn,
                damage: roll.damage(strike),
                is_critical,
                foe_hp: bout.hp(turn.side.foe()),
            });
            if fells {
                return (turn.round, Some(turn.side));
            }
        }
        (matchup.round_limit, None)
    }
}

pub(super) fn simulate(matchup: &Matchup, seed: u64, block: Block) -> Tally {
    let mut ring = Ring::new(matchup, seed);
    (block.first..block.first + block.battles).for_each(|number| _ = ring.play(number, drop));
    ring.tally
}

/// Tells each attack of the first battle that ended so. Whether there is one.
pub(super) fn trace(
    matchup: &Matchup,
    seed: u64,
    block: Block,
    ending: Ending,
    tell: &mut dyn FnMut(Blow),
) -> bool {
    let mut ring = Ring::new(matchup, seed);
    let found = (block.first..block.first + block.battles)
        .find(|&number| ring.play(number, drop) == ending);
    found.map(|number| ring.play(number, tell)).is_some()
}
