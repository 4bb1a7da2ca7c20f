//! Battles one at a time, each on a stream of its own: for luck models, and for comparing battle by battle.

use oddsmith_base::Side;
use oddsmith_base::blocks::Block;
use oddsmith_base::luck::{Model, Roller};
use oddsmith_base::outcome_bits::OutcomeBits;
use oddsmith_base::stream::Stream;

use crate::kernel::Blow;
use crate::matchup::Matchup;
use crate::plain::{PlainBattle, Roll};
use crate::tally::Tally;

/// The round of a battle's end, and its winner.
type Ending = (u32, Option<Side>);

struct OneByOne<'a> {
    matchup: &'a Matchup,
    seed: u64,
    rollers: [Roller; 2],
    tally: Tally,
}

pub fn seconds_a_battle(matchup: &Matchup) -> f64 {
    let cards = |side| matchup.luck.deck_size(matchup.strike(side).hit.yes) as f64;
    let shuffled =
        if matchup.luck.model == Model::Deck { cards(Side::A) + cards(Side::B) } else { 0.0 };
    (matchup.attacks_per_battle() + 3.0) * 4e-8 + shuffled * 5e-9
}

impl OneByOne<'_> {
    pub fn new(matchup: &Matchup, seed: u64) -> OneByOne<'_> {
        // `Strike::hit` already accounts for the two-rolls model, so plain dice are used for it here.
        let luck =
            if matchup.luck.remembers() { matchup.luck } else { matchup.luck.with(Model::Dice) };
        OneByOne {
            matchup,
            seed,
            rollers: [Roller::new(luck), Roller::new(luck)],
            tally: Tally::default(),
        }
    }

    pub fn play(&mut self, number: u64, mut tell: impl FnMut(Blow)) -> Ending {
        let (matchup, mut stream) = (self.matchup, Stream::new(self.seed, number));
        let (mut battle, lead) = (
            PlainBattle::new(matchup),
            if stream.share() < matchup.a_leads.yes { Side::A } else { Side::B },
        );
        self.rollers.iter_mut().for_each(Roller::restart);
        self.tally.battles += 1;
        for turn in matchup.schedule(lead).turns() {
            let strike = matchup.strike(turn.side);
            // These are rolled even for a miss, so that two variants of a fight get the same rolls on each turn.
            let (is_critical, place) = (stream.share() < strike.crit, stream.share());
            let roll = match turn.side.of_mut(&mut self.rollers).hits(strike.hit.yes, &mut stream) {
                true if is_critical => Roll::Critical(place),
                true => Roll::Hit(place),
                false => Roll::Miss,
            };
            let fells = battle.attack(turn, roll, &mut self.tally);
            tell(Blow {
                turn,
                damage: roll.damage(strike),
                is_critical,
                foe_hp: battle.hp(turn.side.foe()),
            });
            if fells {
                return (turn.round, Some(turn.side));
            }
        }
        (matchup.round_limit, None)
    }
}

pub fn simulate(matchup: &Matchup, seed: u64, block: Block) -> Tally {
    let mut simulator = OneByOne::new(matchup, seed);
    (block.first..block.first + block.battles).for_each(|number| _ = simulator.play(number, drop));
    simulator.tally
}

/// How each battle of the block ends.
pub fn outcomes(matchup: &Matchup, seed: u64, block: Block) -> Vec<OutcomeBits> {
    let mut simulator = OneByOne::new(matchup, seed);
    let outcome = |number| {
        let (rounds, winner) = simulator.play(number, drop);
        OutcomeBits::new(rounds, winner, Side::BOTH.map(|side| winner == Some(side.foe())))
    };
    (block.first..block.first + block.battles).map(outcome).collect()
}

/// Calls `tell` for each attack of the block's first battle with this ending. Returns whether there is one.
pub fn trace(
    matchup: &Matchup,
    seed: u64,
    block: Block,
    ending: Ending,
    tell: &mut dyn FnMut(Blow),
) -> bool {
    let mut simulator = OneByOne::new(matchup, seed);
    let found = (block.first..block.first + block.battles)
        .find(|&number| simulator.play(number, drop) == ending);
    found.map(|number| simulator.play(number, tell)).is_some()
}
