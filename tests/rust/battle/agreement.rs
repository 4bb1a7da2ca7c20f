use oddsmith::battle::{Request, from_duel};
use proptest::prelude::*;

use crate::random::{duels, duels_with_crits, seeded};
use crate::report;

const BATTLES: f64 = 1500.0;

/// Within five standard errors of `battles`, and a few battles for the slim chances.
fn is_near(share: f64, truth: f64, battles: f64) -> bool {
    (share - truth).abs() <= 5.0 * (truth * (1.0 - truth) / battles).max(0.0).sqrt() + 4.0 / battles
}

fn as_scenario(duel: &mut oddsmith::duel::Request) -> oddsmith::battle::Simulated {
    (duel.rules.round_limit, duel.runs) = (duel.rules.round_limit.min(300), BATTLES as u64);
    let mut request = Request::new(from_duel(duel).expect("a valid duel"));
    (request.runs, request.seed) = (duel.runs, duel.seed);
    report(&request).simulated.expect("a run")
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_duel_as_a_scenario_has_its_exact_odds(mut duel in duels()) {
        let run = as_scenario(&mut duel);
        let exact = duel.run().unwrap().exact.unwrap();
        for (share, truth) in [(run.a.win, exact.a.win), (run.b.win, exact.b.win), (run.draw, exact.draw)] {
            prop_assert!(is_near(share, truth, BATTLES), "{share} is not {truth}");
        }
        for (share, truth) in run.a.won_by_round.iter().zip(&exact.a.won_by_round) {
            prop_assert!(is_near(*share, *truth, BATTLES), "by round, {share} is not {truth}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn with_critical_hits_it_agrees_with_the_duels_simulation(mut duel in duels_with_crits()) {
        let run = as_scenario(&mut duel);
        let other = duel.run().unwrap().simulated.unwrap();
        prop_assert!(is_near(run.a.win, other.a.win, BATTLES / 2.0));
    }
}
