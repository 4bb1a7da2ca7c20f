//! Replays one battle of a block. It rolls and rounds as the kernel does, lane for lane, but keeps each battle's number
//! as the batch is packed.

use oddsmith_base::Side;
use oddsmith_base::blocks::Block;
use wide::{f32x4, f64x2};

use super::lanes::Lanes;
use super::swing::Swing;
use super::{BATCH, Strikes, dice, fits_narrow_lanes, roll_leads};
use crate::matchup::Matchup;
use crate::simulation::{Blow, Ending};

pub fn trace(
    matchup: &Matchup,
    strikes: &Strikes,
    seed: u64,
    block: Block,
    ending: Ending,
    tell: &mut dyn FnMut(Blow),
) -> bool {
    let search =
        if fits_narrow_lanes(matchup, strikes) { search::<f32x4> } else { search::<f64x2> };
    search(matchup, strikes, seed, block, ending, tell)
}

fn search<L: Lanes>(
    matchup: &Matchup,
    strikes: &Strikes,
    seed: u64,
    block: Block,
    ending: Ending,
    tell: &mut dyn FnMut(Blow),
) -> bool {
    let mut dice = dice::<L>(seed, block);
    let a_leads =
        roll_leads::<L>(matchup.order.chance_that_a_leads().yes, block.battles, &mut dice);
    for (lead, battles) in [(Side::A, a_leads), (Side::B, block.battles - a_leads)] {
        for played in (0..battles).step_by(BATCH) {
            let (size, mut before) = ((battles - played).min(BATCH as u64) as usize, dice);
            let endings = batch::<L>(matchup, strikes, lead, size, &mut dice, usize::MAX, tell);
            if let Some(followed) = endings.iter().position(|other| *other == ending) {
                batch::<L>(matchup, strikes, lead, size, &mut before, followed, tell);
                return true;
            }
        }
    }
    false
}

#[inline(never)]
fn batch<L: Lanes>(
    matchup: &Matchup,
    strikes: &Strikes,
    lead: Side,
    size: usize,
    dice: &mut L::Dice,
    followed: usize,
    tell: &mut dyn FnMut(Blow),
) -> Vec<Ending> {
    let swings = strikes.each_ref().map(Swing::<L>::new);
    let full: [f64; 2] = Side::BOTH.map(|side| L::lane(matchup.strike(side.foe()).foe_hp).into());
    let mut fighting: Vec<(usize, [f64; 2])> = (0..size).map(|number| (number, full)).collect();
    let mut endings = vec![(matchup.round_limit, None); size];
    for turn in matchup.schedule(lead).turns() {
        let (swing, foe) = (turn.side.of(&swings), turn.side.foe() as usize);
        for battles in fighting.chunks_mut(L::WIDTH) {
            let roll = L::roll(dice);
            let (hits, dealt) = swing.strike::<true>(roll);
            for (lane, (number, hp)) in battles.iter_mut().enumerate() {
                let damage = (hits.bits() >> lane & 1 == 1).then(|| dealt.lanes()[lane].into());
                hp[foe] = L::lane(hp[foe] - damage.unwrap_or(0.0)).into();
                if *number == followed {
                    tell(Blow {
                        turn,
                        damage,
                        is_critical: swing.criticals(roll) >> lane & 1 == 1,
                        foe_hp: hp[foe].max(0.0),
                    });
                }
            }
        }
        if f64::from(turn.attack) >= matchup.strike(turn.side).fewest_hits() {
            for (number, _) in fighting.extract_if(.., |(_, hp)| hp[foe] <= 0.0) {
                endings[number] = (turn.round, Some(turn.side));
            }
        }
        if fighting.is_empty() {
            break;
        }
    }
    endings
}
