//! Counting how battles end.

use std::collections::BTreeMap;

use crate::stepper::Ending;
use crate::tally::End;

/// How many battles ended each way in each round.
pub(crate) struct Ends {
    /// Each round and ending has its place here, which it keeps until another needs it. That is faster than the map.
    recent: [End; 256],
    earlier: BTreeMap<(u32, Ending), End>,
}

impl Default for Ends {
    fn default() -> Ends {
        Ends {
            recent: [End { round: 0, ending: Ending::Stopped, count: 0, first: 0 }; _],
            earlier: BTreeMap::new(),
        }
    }
}

impl Ends {
    #[inline(always)]
    pub fn count(&mut self, round: u32, ending: Ending, number: u64) {
        let place = (round as usize * 7 + ending as usize) % self.recent.len();
        if (self.recent[place].round, self.recent[place].ending) != (round, ending) {
            self.put_away(place);
            self.recent[place] = End { round, ending, count: 0, first: number };
        }
        self.recent[place].count += 1;
    }

    #[inline(never)]
    fn put_away(&mut self, place: usize) {
        let end = self.recent[place];
        if end.count > 0 {
            self.earlier
                .entry((end.round, end.ending))
                .and_modify(|it| it.count += end.count)
                .or_insert(end);
        }
    }

    pub fn into_sorted(mut self) -> Vec<End> {
        (0..self.recent.len()).for_each(|place| self.put_away(place));
        self.earlier.into_values().collect()
    }
}
