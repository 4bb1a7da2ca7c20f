//! The sentences under a journey's verdict, the notes beside its figures, and the warnings that come from its run.

use oddsmith_base::Problem;
use oddsmith_base::number::{counted, fixed};
use oddsmith_base::stats::{Share, clearly_differ};
use oddsmith_base::text::some_of;
use oddsmith_battle::journey::{JourneyTally, MOST_SUPPLIES, Supply};
use oddsmith_battle::scenario::Scenario;

use super::tables::MOST_FIGHT_ROWS;
use crate::battle::Pick;
use crate::battle::journey::{Amount, Report, Simulated};
use crate::battle::simulated::battle_for;
use crate::battle::words::amount;
use crate::summary::Wording;

/// The most supplies that a sentence names besides HP.
const MOST_NAMED: usize = 3;

/// A warning for each line of the party's tactics and triggers that no journey has used.
pub fn unused_lines(camp: &Scenario, tally: &JourneyTally) -> Vec<Problem> {
    let journeys = counted(tally.whole.battles as f64, "journey");
    let warning = |(&(fighter, line), _): (&(usize, usize), _)| {
        let line = camp.units[camp.fighters[fighter].unit].lines().nth(line)?;
        let why = "It never applied, an earlier line always did, or it could not be paid for.";
        Some(Problem::new(&line.place, format!("Never used in {journeys}. {why}")))
    };
    tally.lines.iter().filter(|line| *line.1 == 0).filter_map(warning).collect()
}

impl Simulated {
    /// The step in which clearly more journeys end than in any other.
    fn deadliest_step(&self) -> Option<(usize, Share)> {
        let mut ends =
            Vec::from_iter(self.tally.steps.iter().map(|it| it.total().ended()).zip(0..));
        let total = ends.iter().map(|end| end.0).sum();
        ends.sort_unstable();
        let ((count, step), next) = (ends.pop()?, ends.pop().map_or(0, |end| end.0));
        let is_clear = if self.is_certain { count > 0 } else { clearly_differ(count, next) };
        is_clear.then_some((step, Share { count, total }))
    }

    /// Where most journeys end, and in what state the party comes there.
    pub(super) fn why(&self) -> Vec<String> {
        let Some((step, share)) = self.deadliest_step().filter(|_| self.points().len() > 1) else {
            return Vec::new();
        };
        let place = format!("step {} ({})", step + 1, self.steps[step].name);
        let mut sentences = vec![match self.is_certain {
            true => format!("It ends in {place}."),
            false => format!("Of the journeys that fail, {} end in {place}.", self.in_prose(share)),
        }];
        let has_fought = self.steps[..step].iter().any(|earlier| !earlier.before.is_empty());
        if let Some(party) = self.steps[step].before.first().filter(|_| has_fought) {
            let left = |(name, own): (String, &Amount)| match own.full.filter(|&full| full > 0.0) {
                Some(full) => (
                    own.mean / full,
                    format!(
                        "{}% of its {}",
                        fixed(100.0 * own.mean / full, 0),
                        in_a_sentence(&name)
                    ),
                ),
                None => (1.0, format!("{} ×{}", name, amount(own.mean).text)),
            };
            let mut supplies: Vec<_> =
                self.supply_names().into_iter().zip(party.amounts()).map(left).collect();
            supplies[1..].sort_by(|one, other| one.0.total_cmp(&other.0));
            let mut named: Vec<String> =
                supplies.into_iter().take(1 + MOST_NAMED).map(|it| it.1).collect();
            let last =
                named.pop_if(|_| party.amounts().count() > 1).map(|last| format!(" and {last}"));
            let mean = if self.is_certain { "" } else { ", on average," };
            sentences.push(format!(
                "The party comes to that step with{mean} {}{}.",
                named.join(", "),
                last.unwrap_or_default()
            ));
        }
        sentences
    }
}

/// `level 1 slots` for `Level 1 slots`, while `MP` stays.
fn in_a_sentence(name: &str) -> String {
    if name.chars().any(char::is_lowercase) { name.to_lowercase() } else { name.into() }
}

impl Wording<'_, Report> {
    pub(super) fn notes(&self, run: &Simulated) -> Vec<String> {
        let steps = (0..run.steps.len()).filter(|&step| run.steps[step].drawn > 0.0);
        let steps: Vec<String> = steps.map(|step| run.step_label(step)).collect();
        let drawn = counted(run.tally.whole.outcomes()[2].count as f64, "journey");
        let missing =
            self.request.replay.filter(|&pick| battle_for(&run.tally.whole, pick).is_none());
        let notes = [
            run.is_certain.then(|| "Nothing is rolled on this journey, so every one goes the same way.".into()),
            (!run.is_certain).then(|| {
                "Before a fight, each amount is a mean for the whole party, with its middle 80% in brackets.".into()
            }),
            (!steps.is_empty()).then(|| {
                format!(
                    "{drawn} ended in a drawn fight, by the round limit or a double knock-out: in {}.",
                    some_of(&steps, 5, "; ")
                )
            }),
            (run.points().len() > MOST_FIGHT_ROWS)
                .then(|| "The table shows evenly spaced fights. The charts and the JSON have all.".into()),
            (Supply::all(&run.camp).len() > MOST_SUPPLIES)
                .then(|| format!("Only the first {MOST_SUPPLIES} resources and items are shown.")),
            (self.request.variants && self.variants.is_empty()).then(|| "The scenario has no variants.".into()),
            missing.map(|pick| {
                let what = match pick {
                    Pick::Win => "got through",
                    Pick::Fled => "ended in a flight",
                    _ => "was lost",
                };
                format!("There is nothing to replay: no journey of this run {what}.")
            }),
        ];
        notes.into_iter().flatten().collect()
    }
}
