//! Battles one at a time, each on a stream of its own: for a game's formulas, for luck models, and for comparing battle
//! by battle.

use oddsmith_base::Side;
use oddsmith_base::blocks::Block;
use oddsmith_base::luck::{Model, Roller};
use oddsmith_base::outcome_bits::OutcomeBits;
use oddsmith_base::stream::Stream;

use crate::formulas::{Fault, GameOrder, Moment, Rule};
use crate::matchup::{Matchup, Rolls};
use crate::plain::{Hit, PlainBattle};
use crate::simulation::{Blow, Ending};
use crate::tally::Tally;

struct OneByOne<'a> {
    matchup: &'a Matchup,
    seed: u64,
    rollers: [Roller; 2],
    tally: Tally,
}

fn seconds_an_attack(matchup: &Matchup) -> f64 {
    match &matchup.rolls {
        Rolls::Classic(_) => 4e-8,
        Rolls::Formulas(formulas) => 5e-8 + formulas.work_an_attack() * 1e-8,
    }
}

pub fn seconds_a_battle(matchup: &Matchup) -> f64 {
    let cards =
        |side| matchup.luck.deck_size(matchup.strike(side).hit.map_or(0.5, |it| it.yes)) as f64;
    let shuffled =
        if matchup.luck.model == Model::Deck { cards(Side::A) + cards(Side::B) } else { 0.0 };
    (matchup.attacks_per_battle + 3.0) * seconds_an_attack(matchup) + shuffled * 5e-9
}

/// Estimates the attacks in a battle by playing for about a millisecond, for formulas whose outcomes are unknown. A
/// battle that outlasts that counts as reaching the round limit.
pub(crate) fn sample_length(matchup: &Matchup) -> Result<f64, Fault> {
    const MOST_BATTLES: u64 = 16;
    let (attacks, a_round) = (1e-3 / seconds_an_attack(matchup), matchup.order.attacks_a_round());
    let round_limit = matchup.round_limit.min((attacks / a_round) as u32).max(1);
    let short = Matchup { round_limit, ..matchup.clone() };
    let (mut simulator, mut played, mut rounds) = (OneByOne::new(&short, 0), 0.0, 0.0);
    while simulator.tally.battles < MOST_BATTLES && played * a_round < attacks {
        let (last, winner) = simulator.play(simulator.tally.battles, drop)?;
        played += f64::from(last);
        rounds += f64::from(winner.map_or(matchup.round_limit, |_| last));
    }
    Ok(rounds * a_round / simulator.tally.battles as f64)
}

impl OneByOne<'_> {
    fn new(matchup: &Matchup, seed: u64) -> OneByOne<'_> {
        // A known hit chance already accounts for the two-rolls model, so plain dice are used for it here.
        let roller = |side| match matchup.luck.remembers() || matchup.strike(side).hit.is_err() {
            true => Roller::new(matchup.luck),
            false => Roller::new(matchup.luck.with(Model::Dice)),
        };
        OneByOne { matchup, seed, rollers: Side::BOTH.map(roller), tally: Tally::default() }
    }

    fn roll_lead(&self, moment: Moment, stream: &mut Stream) -> Result<Side, Fault> {
        match &self.matchup.rolls {
            Rolls::Formulas(formulas) if formulas.opening.order == GameOrder::Faster => {
                formulas.roll_lead(moment, stream)
            }
            _ if stream.share() < self.matchup.order.chance_that_a_leads().yes => Ok(Side::A),
            _ => Ok(Side::B),
        }
    }

    /// The damage is rolled even for a miss where that is cheap, so that two variants of a fight get the same rolls on
    /// each turn.
    #[inline]
    fn roll_attack(
        &mut self,
        side: Side,
        moment: Moment,
        stream: &mut Stream,
    ) -> Result<Option<Hit>, Fault> {
        let (matchup, roller) = (self.matchup, side.of_mut(&mut self.rollers));
        let (for_crit, formulas) = match &matchup.rolls {
            Rolls::Formulas(formulas) => (stream.share(), formulas),
            Rolls::Classic(strikes) => {
                let strike = side.of(strikes);
                let hit = Hit::classic(strike, stream.share() < strike.crit, stream.share());
                return Ok(roller.hits(strike.hit.yes, stream).then_some(hit));
            }
        };
        // A luck model needs the chance as a whole: a formula that rolls its own dice gives only 0 or 1.
        let chance = match matchup.strike(side).hit {
            Ok(hit) if matchup.luck.model != Model::Dice => hit.yes,
            _ => formulas.roll(side, Rule::HitChance, moment, stream)?,
        };
        if !roller.hits(chance, stream) {
            return Ok(None);
        }
        let is_critical = for_crit < formulas.roll(side, Rule::CritChance, moment, stream)?;
        let rule = if is_critical { Rule::CritDamage } else { Rule::Damage };
        Ok(Some(Hit { damage: formulas.roll(side, rule, moment, stream)?.max(0.0), is_critical }))
    }

    fn play(&mut self, number: u64, mut tell: impl FnMut(Blow)) -> Result<Ending, Fault> {
        let (matchup, mut stream) = (self.matchup, Stream::new(self.seed, number));
        let mut battle = PlainBattle::new(matchup);
        let lead = self.roll_lead(battle.moment(1), &mut stream)?;
        self.rollers.iter_mut().for_each(Roller::restart);
        self.tally.battles += 1;
        let mut turns = matchup.schedule(lead).turns();
        while let Some(turn) = turns.next() {
            let hit = self.roll_attack(turn.side, battle.moment(turn.round), &mut stream)?;
            let fells = battle.attack(turn, hit, &mut self.tally);
            (hit.iter().filter(|hit| !hit.is_critical))
                .for_each(|hit| turn.side.of_mut(&mut self.tally.sides).record_damage(hit.damage));
            tell(Blow {
                turn,
                damage: hit.map(|hit| hit.damage),
                is_critical: hit.is_some_and(|hit| hit.is_critical),
                foe_hp: battle.hp(turn.side.foe()),
            });
            if fells {
                return Ok((turn.round, Some(turn.side)));
            }
            if matchup.order.rerolls && turns.is_between_rounds() {
                turns.hand_lead_to(self.roll_lead(battle.moment(turn.round + 1), &mut stream)?);
            }
        }
        Ok((matchup.round_limit, None))
    }
}

pub(crate) fn simulate(matchup: &Matchup, seed: u64, block: Block) -> Result<Tally, Fault> {
    let mut simulator = OneByOne::new(matchup, seed);
    (block.first..block.first + block.battles)
        .try_for_each(|number| simulator.play(number, drop).map(drop))?;
    Ok(simulator.tally)
}

/// How each battle of the block ends.
pub fn outcomes(matchup: &Matchup, seed: u64, block: Block) -> Result<Vec<OutcomeBits>, Fault> {
    let mut simulator = OneByOne::new(matchup, seed);
    let outcome = |number| {
        let (rounds, winner) = simulator.play(number, drop)?;
        let fell = Side::BOTH.map(|side| winner == Some(side.foe()));
        Ok(OutcomeBits::new(rounds, winner, fell, fell, [false; 2]))
    };
    (block.first..block.first + block.battles).map(outcome).collect()
}

pub(crate) fn trace(
    matchup: &Matchup,
    seed: u64,
    block: Block,
    ending: Ending,
    tell: &mut dyn FnMut(Blow),
) -> bool {
    let mut simulator = OneByOne::new(matchup, seed);
    let found = (block.first..block.first + block.battles)
        .find(|&number| simulator.play(number, drop) == Ok(ending));
    found.map(|number| simulator.play(number, tell)).is_some()
}
