//! The search for better tactics, over random scenarios.

use std::collections::BTreeSet;

use oddsmith_base::Side;
use oddsmith_battle::scenario::Scenario;
use oddsmith_engine::battle::file::Document;
use oddsmith_engine::battle::suggest::{Settings, SuggestJob, apply};
use oddsmith_engine::job::run_here;

use super::properties::random_texts;
use super::random_journeys::random_journeys;
use super::*;

/// Each fighter with each action that Play would offer it.
fn hands(scenario: &Scenario) -> BTreeSet<(usize, &str)> {
    let hand = |at| {
        scenario
            .actions_at_hand(at)
            .into_iter()
            .map(move |it| (at, &*scenario.actions[it].title.id))
    };
    (0..scenario.fighters.len()).flat_map(hand).collect()
}

#[test]
fn suggestions_make_a_valid_scenario_and_give_no_unit_a_new_action() {
    let mut changes = 0;
    for (seed, text) in (0..).zip(random_texts(16).chain(random_journeys(4))) {
        let (mut document, side) = (Document::read(&text).unwrap(), Side::BOTH[seed as usize % 2]);
        let settings = Settings { side, seed, seconds: 0.1 };
        let found = run_here(SuggestJob::new(&document, settings))
            .unwrap_or_else(|why| panic!("{why}\n{text}"));
        assert!(found.suggestions.iter().all(|it| it.text.ends_with('.')), "{found:?}\n{text}");
        apply(&mut document, &Vec::from_iter(found.suggestions.iter().map(|it| it.change.clone())))
            .unwrap();
        let [before, after] = [text, document.to_string()]
            .map(|it| load(&it, &[]).unwrap_or_else(|why| panic!("{why}\n{it}")).base);
        assert!(hands(&after).is_subset(&hands(&before)), "{document}");
        changes += found.suggestions.len();
    }
    assert!(changes >= 5, "{changes}");
}
