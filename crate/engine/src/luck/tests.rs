//! Tests what each model guarantees, and compares each formula with a simulation.

use std::collections::BTreeMap;

use oddsmith_base::blocks::Block;
use oddsmith_base::luck::deck::{shuffle, size_for};
use oddsmith_base::luck::{Event, Luck, Model, Roller, Start};
use oddsmith_base::stream::Stream;

use super::deck_limits::{early_rate, longest_streak, worst, worst_ever};
use super::record::Record;
use super::sample::Trial;
use super::*;

const EVENTS: [(Event, bool); 4] =
    [(Event::Hit, false), (Event::Miss, false), (Event::Hit, true), (Event::Miss, true)];

fn deck(cards: u32) -> Luck {
    Luck { model: Model::Deck, cards: Some(cards), ..Luck::default() }
}

fn trial(luck: Luck, hit: f64, tries: usize) -> Trial {
    Trial { luck, hit, tries, seed: 1, few_hits: 0, longest_gap: 0 }
}

fn share_of_hits(tries: &[bool]) -> f64 {
    tries.iter().filter(|&&is_hit| is_hit).count() as f64 / tries.len() as f64
}

/// Every model that can give this chance, except two rolls, which changes the rate.
fn true_models(hit: f64, start: Start) -> impl Iterator<Item = Luck> {
    let rising = EVENTS.map(|(event, from_zero)| Luck {
        model: Model::Rising,
        event,
        from_zero,
        ..Luck::default()
    });
    let all = [Luck::default(), Luck::default().with(Model::Deck), deck(2), deck(7)]
        .into_iter()
        .chain(rising);
    all.map(move |luck| Luck { start, ..luck }).filter(move |luck| luck.refusal(hit).is_none())
}

#[test]
fn dice_decks_and_rising_chances_give_the_stated_rate_in_the_long_run() {
    let mut stream = Stream::new(7, 0);
    for hit in (0..12).map(|_| stream.share()).chain([0.0, 0.0005, 0.5, 1.0]) {
        for luck in true_models(hit, Start::Fresh) {
            let found = share_of_hits(&trial(luck, hit, 210_000).strip(0));
            // A deck of a set size is off by at most one hit. The others stay within 4.5 deviations of dice.
            let slack = if luck.cards.is_some() {
                1.0 / 210_000.0
            } else {
                4.5 * (hit * (1.0 - hit) / 210_000.0).sqrt()
            };
            assert!((found - hit).abs() <= slack, "{luck:?} at {hit}: {found}");
        }
    }
}

#[test]
fn from_a_random_point_even_the_first_try_has_the_stated_chance() {
    for hit in [0.0008, 0.2, 0.83] {
        for luck in
            true_models(hit, Start::Random).filter(|luck| hit > 0.1 || luck.model == Model::Rising)
        {
            let counts = trial(luck, hit, 1).count(Block { first: 0, battles: 100_000 });
            let found = 1.0 - counts.miss_streak(1).value();
            assert!(
                (found - hit).abs() < 4.5 * (hit * (1.0 - hit) / 1e5).sqrt(),
                "{luck:?} at {hit}: {found}"
            );
        }
    }
}

#[test]
fn a_deck_keeps_its_rate_when_the_chance_differs_from_roll_to_roll() {
    let (mut roller, mut stream, mut hits) = (Roller::new(deck(6)), Stream::new(3, 0), 0.0);
    for chance in [0.25, 0.75, 0.25].into_iter().cycle().take(300_000) {
        hits += f64::from(roller.hits(chance, &mut stream));
    }
    assert!((hits / 3e5 - 1.25 / 3.0).abs() < 0.003, "{hits}");
}

#[test]
fn every_order_of_a_small_deck_is_equally_likely_before_the_swap() {
    let (mut seen, mut stream) = (BTreeMap::new(), Stream::new(5, 0));
    for _ in 0..240_000 {
        let mut cards = [0, 1, 2, 3];
        shuffle(&mut cards, &mut stream);
        *seen.entry(cards).or_insert(0.0) += 1.0;
    }
    let chi_square: f64 = seen.values().map(|count: &f64| (count - 1e4).powi(2) / 1e4).sum();
    // With 23 degrees of freedom, a fair shuffle exceeds 49.7 once in a thousand times.
    assert!(seen.len() == 24 && chi_square < 49.7, "{chi_square}");
}

#[test]
fn only_the_very_card_is_kept_from_coming_twice_and_not_its_face() {
    let streaks = [5.0, 4.0]
        .map(|hits| longest_streak(trial(deck(6), hits / 6.0, 100_000).strip(0).into_iter()));
    assert_eq!(streaks, [1, 4]);
}

#[test]
fn a_decks_worst_streak_is_reached_and_never_passed() {
    for cards in 2..=5 {
        for hit in [0.11, 0.25, 0.4, 0.5, 0.62, 0.75, 0.8, 0.9] {
            let size = cards as usize;
            for tries in [1, 3, 7, 12] {
                let runs: Vec<_> =
                    (0..4000).map(|run| trial(deck(cards), hit, tries).strip(run)).collect();
                let found = runs.iter().map(|run| longest_streak(run.iter().copied())).max();
                assert_eq!(
                    found,
                    Some(worst(size, hit, Start::Fresh, tries)),
                    "{cards} {hit} {tries}"
                );
                assert!(
                    (share_of_hits(&runs.concat()) - early_rate(size, hit, Start::Fresh, tries))
                        .abs()
                        < 0.03
                );
            }
            let found = longest_streak(trial(deck(cards), hit, 100_000).strip(0).into_iter());
            assert_eq!(Some(found as u64), worst_ever(size, hit), "{cards} {hit}");
        }
    }
}

#[test]
fn a_deck_is_fitted_to_its_chance() {
    assert_eq!([0.83, 0.5, 0.75, 0.9, 0.05, 1e-9].map(size_for), [6, 6, 8, 10, 20, 1000]);
}

#[test]
fn the_exact_figures_agree_with_rolling() {
    const RUNS: u64 = 40_000;
    for (hit, start) in
        [(0.83, Start::Fresh), (0.3, Start::Fresh), (0.7, Start::Random), (0.2, Start::Random)]
    {
        let models = true_models(hit, start).filter(|luck| luck.model != Model::Deck);
        for luck in models.chain([Luck::default().with(Model::TwoRolls)]) {
            let short = Trial { longest_gap: 12, ..trial(luck, hit, 12) };
            let (exact, counts) = (
                Figures::exact(&short),
                Trial { longest_gap: 0, ..short }.count(Block { first: 0, battles: RUNS }),
            );
            let near = |found: f64, said: f64, what: &str| {
                assert!(
                    (found - said).abs() < 0.012,
                    "{luck:?} at {hit}, {what}: {found}, not {said}"
                )
            };
            for length in 1..=12 {
                near(counts.miss_streak(length).value(), exact.miss_streak[length - 1], "a streak");
                assert!(
                    length <= exact.worst_streak as usize || counts.miss_streak(length).count == 0
                );
            }
            near(
                share_of_hits(&(0..4000).flat_map(|run| short.strip(run)).collect::<Vec<_>>()),
                exact.early_rate,
                "the early rate",
            );

            let long = trial(luck, hit, 400_000).strip(0);
            near(
                share_of_hits(&long.windows(2).map(|pair| pair[0] != pair[1]).collect::<Vec<_>>()),
                exact.alternation,
                "alternation",
            );
            for (outcome, said) in
                [(false, &exact.hits_between_misses), (true, &exact.misses_between_hits)]
            {
                let gaps: Vec<usize> =
                    long.split(|&is_hit| is_hit == outcome).map(<[bool]>::len).collect();
                (0..4).for_each(|gap| {
                    near(
                        share_of_hits(&gaps.iter().map(|&it| it == gap).collect::<Vec<_>>()),
                        said[gap],
                        "a gap",
                    )
                });
            }
            // Find the best prediction after each streak by counting.
            let (mut after, mut waited) = (vec![[0.0; 2]; 200], 0);
            for &is_hit in &long {
                after[waited][usize::from(is_hit)] += 1.0;
                waited = if is_hit == (luck.event == Event::Hit) { 0 } else { waited + 1 };
            }
            near(
                after.iter().map(|&[misses, hits]| f64::max(misses, hits)).sum::<f64>() / 4e5,
                exact.predictability,
                "guessing",
            );
        }
    }
}

#[test]
fn a_record_is_read_however_it_is_written() {
    let sequence = Ok(Record { hits: 3, tries: 6, longest: Some(2) });
    for text in [
        "101001",
        "1_1__1",
        "HMHMMH",
        "h, m, h, m, m, h",
        "Hit MISS hit miss miss hit",
        "１０１００１",
        "1/0/1/0/0/1",
        "hm-hm\nmh",
    ] {
        assert_eq!(Record::read(text), sequence, "{text}");
    }
    for text in ["15/24", "15 of 24", "15 hits out of 24 tries", "9 misses in 24"] {
        assert_eq!(Record::read(text), Ok(Record { hits: 15, tries: 24, longest: None }), "{text}");
    }
    for (text, words) in [
        ("HHxM", "“x”, at character 3"),
        ("hit crash", "“crash”, at character 5"),
        ("1121", "“2”, at character 3"),
        ("25/24", "more than the 24"),
        ("1/0", "too small"),
        (", ,", "this has 0"),
    ] {
        let refusal = Record::read(text).unwrap_err();
        assert!(refusal.contains(words), "{refusal}");
    }
}
