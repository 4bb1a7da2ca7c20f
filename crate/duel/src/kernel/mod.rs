//! The vector simulation.
//!
//! The order of attacks is the same in every battle, so a batch of battles is played one attack
//! at a time. After each attack the unfinished ones are packed to the front. No lane idles, the
//! inner loop has no branch on a roll, and the wins of a round are one subtraction.

mod lanes;
mod swing;
mod trace;

use oddsmith_base::Side;
use oddsmith_base::blocks::Block;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use wide::{f32x4, f64x2, i32x4};

use crate::classic::ClassicStrike;
use crate::matchup::Matchup;
use crate::strike::Strike;
use crate::tally::{SideTally, Tally};
use lanes::Lanes;
use swing::{Swing, threshold};

pub use trace::trace;

/// Battles in a batch: both sides' HP stay in the first-level cache.
const BATCH: usize = 2048;

type Strikes = [ClassicStrike; 2];

pub fn simulate(matchup: &Matchup, strikes: &Strikes, seed: u64, block: Block) -> Tally {
    match (fits_narrow_lanes(matchup, strikes), strikes.iter().any(|strike| strike.crit > 0.0)) {
        (true, false) => play::<f32x4, false>(matchup, strikes, seed, block),
        (true, true) => play::<f32x4, true>(matchup, strikes, seed, block),
        (false, false) => play::<f64x2, false>(matchup, strikes, seed, block),
        (false, true) => play::<f64x2, true>(matchup, strikes, seed, block),
    }
}

/// Whether `f32` is precise enough to change no chance by more than about 1e-5. It is not with slim chances, or with
/// many small hits on a large HP.
fn fits_narrow_lanes(matchup: &Matchup, strikes: &Strikes) -> bool {
    let coarse = |chance: f64| chance == 0.0 || chance >= 1.0 / 4096.0;
    let fits = |strike: &ClassicStrike| {
        let ClassicStrike { hit, crit, foe_hp, .. } = *strike;
        let least = if crit > 0.0 { strike.crit_multiplier.min(1.0) } else { 1.0 };
        // Rounding shifts the sum of the damage; what matters is by how much of its deviation.
        let hits = (foe_hp / strike.plain_damage()).max(1.0);
        let deviation = strike.spread * least * hits.sqrt();
        [hit.no, hit.yes * crit, hit.yes * (1.0 - crit)].into_iter().all(coarse)
            && foe_hp > 1e-30
            && (hit.yes == 0.0 || foe_hp.max(strike.base) <= 128.0 * deviation)
    };
    let a_leads = matchup.order.chance_that_a_leads();
    coarse(a_leads.yes) && coarse(a_leads.no) && strikes.iter().all(fits)
}

fn dice<L: Lanes>(seed: u64, block: Block) -> L::Dice {
    let run = SplitMix64::seed_from_u64(seed).next_u64();
    L::dice(&mut SplitMix64::seed_from_u64(run.wrapping_add(block.first)))
}

/// The number of `battles` in which A attacks first.
fn roll_leads<L: Lanes>(chance: f64, battles: u64, dice: &mut L::Dice) -> u64 {
    if chance == 0.0 || chance == 1.0 {
        return battles * chance as u64;
    }
    let threshold = threshold::<L>(chance);
    let mut leads =
        |lanes: L| u64::from((L::roll(dice).less(threshold) & lanes).bits().count_ones());
    let (vectors, rest) = (battles / L::WIDTH as u64, battles as usize % L::WIDTH);
    (0..vectors).map(|_| leads(L::first(L::WIDTH))).sum::<u64>() + leads(L::first(rest))
}

fn play<L: Lanes, const CRITS: bool>(
    matchup: &Matchup,
    strikes: &Strikes,
    seed: u64,
    block: Block,
) -> Tally {
    let mut dice = dice::<L>(seed, block);
    let a_leads =
        roll_leads::<L>(matchup.order.chance_that_a_leads().yes, block.battles, &mut dice);
    let swings = strikes.each_ref().map(Swing::<L>::new);
    let fewest_hits = matchup.strikes.each_ref().map(Strike::fewest_hits);
    let mut batch = Batch::<L> { hp: [[L::lane(0.0); ROOM]; 2], fighting: 0, dice };
    let mut tally = Tally { battles: block.battles, ..Tally::default() };

    for (lead, battles) in [(Side::A, a_leads), (Side::B, block.battles - a_leads)] {
        for played in (0..battles).step_by(BATCH) {
            batch.start(matchup, (battles - played).min(BATCH as u64) as usize);
            for turn in matchup.schedule(lead).turns() {
                let (swing, tally) = (turn.side.of(&swings), turn.side.of_mut(&mut tally.sides));
                if f64::from(turn.attack) < *turn.side.of(&fewest_hits) {
                    batch.attack::<CRITS, false>(turn.side, swing, tally);
                    continue;
                }
                let before = batch.fighting;
                batch.attack::<CRITS, true>(turn.side, swing, tally);
                tally.record_wins(turn, (before - batch.fighting) as u64);
                if batch.fighting == 0 {
                    break;
                }
            }
        }
    }
    tally
}

/// A batch plus padding, since a whole vector may be written at any index in the batch.
const ROOM: usize = BATCH + 4;

#[repr(C, align(16))]
struct Batch<L: Lanes> {
    hp: [[L::Lane; ROOM]; 2],
    /// The battles at the front of `hp` that are not yet decided.
    fighting: usize,
    dice: L::Dice,
}

impl<L: Lanes> Batch<L> {
    fn start(&mut self, matchup: &Matchup, battles: usize) {
        self.fighting = battles;
        for side in Side::BOTH {
            let full = L::lane(matchup.strike(side.foe()).foe_hp);
            side.of_mut(&mut self.hp)[..battles].fill(full);
        }
    }

    /// `side` attacks in every battle. Until it has attacked often enough to be `DEADLY`, nobody
    /// can fall and nothing needs packing.
    #[inline(never)]
    fn attack<const CRITS: bool, const DEADLY: bool>(
        &mut self,
        side: Side,
        swing: &Swing<L>,
        tally: &mut SideTally,
    ) {
        let [a, b] = &mut self.hp;
        let (own, foe) = if side == Side::A { (a, b) } else { (b, a) };
        // `% BATCH` changes no index, but lets the compiler drop the bounds checks.
        let place = |at: usize| at % BATCH..at % BATCH + L::WIDTH;
        let load = |hp: &[L::Lane]| bytemuck::pod_read_unaligned::<L>(bytemuck::cast_slice(hp));
        let (swing, mut dice, zero) = (*swing, self.dice, L::every(0.0));
        let (mut hits, mut damage, mut kept) = (i32x4::ZERO, zero, 0);

        // A macro, since a closure called twice is not inlined and its sums would live in memory.
        macro_rules! attack_at {
            ($at:expr $(, $lanes:ident)?) => {
                let (hit, dealt) = swing.strike::<CRITS>(L::roll(&mut dice));
                $(let hit = hit & $lanes;)?
                let dealt = dealt & hit;
                // A mask is -1 in each 32 bits of a lane.
                hits -= bytemuck::cast::<L, i32x4>(hit);
                damage = damage + dealt;
                let left = load(&foe[place($at)]) - dealt;
                if DEADLY {
                    let standing = (zero.less(left) $(& $lanes)?).bits();
                    left.pack(standing, &mut foe[place(kept)]);
                    load(&own[place($at)]).pack(standing, &mut own[place(kept)]);
                    kept += standing.count_ones() as usize;
                } else {
                    foe[place($at)].copy_from_slice(left.lanes());
                }
            };
        }
        let (vectors, rest) = (self.fighting / L::WIDTH, self.fighting % L::WIDTH);
        for vector in 0..vectors {
            attack_at!(vector * L::WIDTH);
        }
        if rest > 0 {
            let lanes = L::first(rest);
            attack_at!(vectors * L::WIDTH, lanes);
        }

        tally.attacks += self.fighting as u64;
        tally.hits += hits.reduce_add() as u64 * L::WIDTH as u64 / 4;
        tally.damage += damage.sum();
        self.dice = dice;
        if DEADLY {
            self.fighting = kept;
        }
    }
}

#[cfg(test)]
mod tests;
