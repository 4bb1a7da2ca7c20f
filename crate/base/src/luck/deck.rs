//! The deck model of luck. Cards are numbered, and the lowest are the hits, so one deck serves any chance.

use super::Start;
use crate::stream::Stream;

pub const MOST_CARDS: usize = 1000;
/// Starting with half a card rounds the first deck's hits to the nearest whole number.
pub const FIRST_CARRY: f64 = 0.5;
/// Keeps a rounding error from removing a hit from the deck.
const TOLERANCE: f64 = 1e-9;

/// The smallest deck of six or more cards that gives the rarer outcome its chance, to a relative error of 2%.
pub fn size_for(chance: f64) -> usize {
    let rare = chance.min(1.0 - chance);
    let fits = |&size: &usize| {
        let cards = rare * size as f64;
        (cards - cards.round()).abs() <= cards / 50.0
    };
    (6..MOST_CARDS).find(fits).unwrap_or(MOST_CARDS)
}

/// The number of hits among `size` cards, and the fraction of a hit that is carried to the next deck.
pub fn deal(size: usize, chance: f64, carry: f64) -> (usize, f64) {
    let worth = carry + size as f64 * chance;
    let hits = (worth + TOLERANCE).floor();
    (hits as usize, worth - hits)
}

pub fn shuffle(cards: &mut [u16], stream: &mut Stream) {
    for at in 0..cards.len().saturating_sub(1) {
        cards.swap(at, at + stream.one_of(cards.len() - at));
    }
}

#[derive(Clone, Debug, Default)]
pub struct Deck {
    cards: Vec<u16>,
    drawn: usize,
    carry: f64,
    /// The sum of the carry at each draw. The next deck gets the mean, which is right even if the chance varies.
    left_over: f64,
}

impl Deck {
    pub fn start(&mut self, size: usize, chance: f64, start: Start, stream: &mut Stream) {
        self.cards.clear();
        self.cards.extend(0..size as u16);
        shuffle(&mut self.cards, stream);
        (self.drawn, self.carry) = match start {
            Start::Fresh => (0, FIRST_CARRY),
            Start::Random => (stream.one_of(size), stream.share()),
        };
        self.left_over = self.drawn as f64 * deal(size, chance, self.carry).1;
    }

    pub fn draw(&mut self, chance: f64, stream: &mut Stream) -> bool {
        let size = self.cards.len();
        if self.drawn == size {
            let last = self.cards[size - 1];
            shuffle(&mut self.cards, stream);
            if self.cards[0] == last {
                self.cards.swap(0, size - 1);
            }
            (self.drawn, self.carry, self.left_over) = (0, self.left_over / size as f64, 0.0);
        }
        let (hits, rest) = deal(size, chance, self.carry);
        (self.drawn, self.left_over) = (self.drawn + 1, self.left_over + rest);
        usize::from(self.cards[self.drawn - 1]) < hits
    }

    /// Whether most of the cards that could come next are hits.
    pub fn favours_a_hit(&self, chance: f64) -> bool {
        let size = self.cards.len();
        let (possible, carry) = match self.drawn == size {
            true => (&self.cards[..size - 1], self.left_over / size as f64),
            false => (&self.cards[self.drawn..], self.carry),
        };
        let hits = deal(size, chance, carry).0;
        2 * possible.iter().filter(|&&card| usize::from(card) < hits).count() >= possible.len()
    }

    /// Shuffles the cards that have not been drawn yet.
    pub fn reshuffle_rest(&mut self, stream: &mut Stream) {
        shuffle(&mut self.cards[self.drawn..], stream);
    }
}
