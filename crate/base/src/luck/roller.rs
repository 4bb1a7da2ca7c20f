//! Rolls hits and misses under a luck model. Each unit has a roller for each kind of roll.

use super::deck::{Deck, size_for};
use super::rising::Rising;
use super::{Event, Luck, Model, Start, event_rate, two_rolls};
use crate::stream::Stream;

#[derive(Clone, Debug, Default)]
pub struct Roller {
    luck: Luck,
    has_started: bool,
    deck: Deck,
    /// The tries since the event.
    waited: f64,
    /// Caches of the deck size and the rising steps for recent chances. Computing one costs as much as many rolls.
    size: (f64, usize),
    steps: Vec<Rising>,
}

const MOST_STEPS_KEPT: usize = 32;

impl Roller {
    pub fn new(luck: Luck) -> Roller {
        Roller { luck, ..Roller::default() }
    }

    /// Resets the roller for the next battle.
    pub fn restart(&mut self) {
        self.has_started = false;
    }

    /// Rolls once. A chance of 0 or 1 draws no card and moves no counter.
    pub fn hits(&mut self, chance: f64, stream: &mut Stream) -> bool {
        if chance <= 0.0 || chance >= 1.0 {
            return chance >= 1.0;
        }
        let is_first = !std::mem::replace(&mut self.has_started, true);
        match self.luck.model {
            Model::Dice => stream.share() < chance,
            Model::TwoRolls => stream.share() < two_rolls(chance),
            Model::Deck => {
                if is_first {
                    let size = self.size(chance);
                    self.deck.start(size, chance, self.luck.start, stream);
                }
                self.deck.draw(chance, stream)
            }
            Model::Rising => {
                let rising = self.rising(event_rate(self.luck.event, chance));
                if is_first {
                    self.waited = if self.luck.start == Start::Fresh {
                        0.0
                    } else {
                        rising.random_wait(stream)
                    };
                }
                let happens = stream.share() < rising.chance_after(self.waited);
                self.waited = if happens { 0.0 } else { self.waited + 1.0 };
                happens == (self.luck.event == Event::Hit)
            }
        }
    }

    fn size(&mut self, chance: f64) -> usize {
        if self.size.0 != chance {
            self.size = (chance, self.luck.deck_size(chance));
        }
        self.size.1
    }

    fn rising(&mut self, rate: f64) -> Rising {
        self.steps.iter().find(|known| known.rate == rate).copied().unwrap_or_else(|| {
            let rising = Rising::new(rate, self.luck.from_zero);
            self.steps.truncate(MOST_STEPS_KEPT - 1);
            self.steps.push(rising);
            rising
        })
    }

    /// Whether a player who counts the cards would guess that the next roll hits.
    pub fn favours_a_hit(&self, chance: f64) -> bool {
        if self.has_started { self.deck.favours_a_hit(chance) } else { chance >= 0.5 }
    }

    /// Keeps which cards are left, which a player could have counted, but changes their order.
    pub fn reshuffle_undrawn(&mut self, stream: &mut Stream) {
        self.deck.reshuffle_rest(stream);
    }
}

impl Luck {
    pub fn deck_size(&self, chance: f64) -> usize {
        self.cards.map_or_else(|| size_for(chance), |cards| cards as usize)
    }
}
