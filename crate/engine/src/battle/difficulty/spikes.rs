//! Finds the encounters that are clearly harder than their place in the list suggests.

use serde::Serialize;

use super::{Encounter, Fight, Mean};

/// An encounter is compared with the hardest of this many before it, so that one easy fight makes no spike of the next.
const NEIGHBOURS: usize = 3;
/// A spike is at least this many levels above the trend, and at least this share of the trend's level.
const LEAST_LEVELS: f64 = 2.0;
const LEAST_SHARE_OF_LEVEL: f64 = 0.1;
/// The same for losses and costs, as a share of all battles or of the full amount.
const LEAST_SHARE: f64 = 0.15;

/// How an encounter stands out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Spike {
    /// The figure that jumps.
    pub kind: SpikeKind,
    /// What the trend of its neighbours suggests for that figure: a level, or a share.
    pub expected: f64,
}

/// The figure in which an encounter stands out. All but the first are compared at the lowest level, among the encounters
/// whose first level that is, or among all for a party without levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SpikeKind {
    /// The first level that wins the target share.
    Level,
    /// The share of battles that are not won.
    Losses,
    /// The share of the party's HP that it costs.
    HpCost,
    /// The mean share of its other resources.
    ResourceCost,
}

impl SpikeKind {
    /// `None` for the level, which is no figure of one fight.
    pub(super) fn of(self, fight: &Fight) -> Option<Mean> {
        let Mean { value, low, high } = fight.win;
        match self {
            SpikeKind::Level => None,
            SpikeKind::Losses => {
                Some(Mean { value: 1.0 - value, low: 1.0 - high, high: 1.0 - low })
            }
            SpikeKind::HpCost => Some(fight.hp_cost),
            SpikeKind::ResourceCost => Some(fight.resource_cost),
        }
    }
}

/// An encounter that no level wins counts as needing one more than the highest.
fn level_needed(encounter: &Encounter) -> Option<Mean> {
    let beyond = encounter.known_fights().next_back()?.level? + 1;
    let Encounter { first_level, first_level_low, first_level_high, .. } = *encounter;
    let [value, low, high] =
        [first_level, first_level_low, first_level_high].map(|it| f64::from(it.unwrap_or(beyond)));
    // A lower level might have won if it had been valid.
    let gaps = encounter.gaps.iter().filter_map(|gap| gap.level);
    Some(Mean { value, low: gaps.map(f64::from).fold(low, f64::min), high })
}

pub(super) fn flag(encounters: &mut [Encounter], levels: &[u32]) {
    use SpikeKind::*;
    for kind in [Level, Losses, HpCost, ResourceCost] {
        let figure = |encounter: &Encounter| match kind {
            Level => level_needed(encounter),
            _ if encounter.first_level != levels.first().copied() => None,
            _ => kind.of(encounter.fights[0].as_ref()?),
        };
        let (rows, figures): (Vec<usize>, Vec<Mean>) =
            encounters.iter().enumerate().filter_map(|(row, it)| Some((row, figure(it)?))).unzip();
        let least = |expected: f64| match kind {
            Level => LEAST_LEVELS.max(LEAST_SHARE_OF_LEVEL * expected),
            _ => LEAST_SHARE,
        };
        for (row, expected) in rows.into_iter().zip(spikes_in(&figures, &least)) {
            let spike = &mut encounters[row].spike;
            *spike = spike.or(expected.map(|expected| Spike { kind, expected }));
        }
    }
}

/// For each figure that is a spike, the value that the trend suggests. The trend is the highest of the neighbours plus
/// the list's median step. A spike is above it by one more step and by `least`, whatever the sampling error.
fn spikes_in(figures: &[Mean], least: &dyn Fn(f64) -> f64) -> Vec<Option<f64>> {
    let mut spikes = vec![None; figures.len()];
    if figures.len() < 3 {
        return spikes;
    }
    let mut steps: Vec<f64> =
        figures.array_windows().map(|[one, next]| next.value - one.value).collect();
    steps.sort_by(f64::total_cmp);
    let step = steps[(steps.len() - 1) / 2].max(0.0);
    for (at, figure) in figures.iter().enumerate() {
        // An earlier spike that the list has come down from is no part of the trend.
        let before = (0..at).rev().filter(|&other| other + 1 == at || spikes[other].is_none());
        let neighbours: Vec<usize> = match at {
            0 => (1..figures.len()).take(NEIGHBOURS).collect(),
            _ => before.take(NEIGHBOURS).collect(),
        };
        let trend = |end: fn(&Mean) -> f64| {
            let highest =
                neighbours.iter().map(|&other| end(&figures[other])).fold(f64::MIN, f64::max);
            if at == 0 { highest } else { highest + step }
        };
        let expected = trend(|it| it.value);
        if figure.low - trend(|it| it.high) >= least(expected).max(step) {
            spikes[at] = Some(expected);
        }
    }
    spikes
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spikes_at(levels: &[u32], doubt: f64) -> Vec<usize> {
        let figure = |value: f64| Mean { value, low: value - doubt, high: value + doubt };
        let figures: Vec<Mean> = levels.iter().map(|&level| figure(level.into())).collect();
        let spikes = spikes_in(&figures, &|_| LEAST_LEVELS);
        (0..levels.len()).filter(|&at| spikes[at].is_some()).collect()
    }

    #[test]
    fn a_spike_breaks_the_trend_of_its_neighbours() {
        let cases: [(&[u32], &[usize]); 10] = [
            (&[1, 2, 3, 9, 5, 6], &[3]),
            (&[1, 2, 3, 9, 10, 11], &[3]),
            (&[1, 2, 3, 4, 9], &[4]),
            (&[9, 1, 2, 3], &[0]),
            (&[1, 2, 9, 3, 9, 4, 5], &[2, 4]),
            (&[1, 2, 4, 5, 7, 8], &[]),
            (&[5, 10, 15, 22, 27], &[]),
            (&[5, 6, 1, 1, 7, 8], &[]),
            (&[4, 3, 2, 1], &[]),
            (&[1, 9], &[]),
        ];
        for (levels, spikes) in cases {
            assert_eq!(spikes_at(levels, 0.0), spikes, "{levels:?}");
        }
    }

    #[test]
    fn a_jump_within_the_sampling_error_is_no_spike() {
        assert_eq!(spikes_at(&[1, 2, 3, 7], 0.0), [3]);
        assert_eq!(spikes_at(&[1, 2, 3, 7], 1.0), [0; 0]);
    }
}
