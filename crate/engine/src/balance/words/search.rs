//! A solution and a best value in words.

use oddsmith_base::number::{counted, percent};

use super::{Words, named};
use crate::balance::{BestValue, Outcome, Probe, Question, Report, Solution};
use crate::summary::{Table, Wording};

const NOWHERE_VALID: &str = "The fight is not valid anywhere in that range";

impl Wording<'_, Report> {
    /// The number's label and value, such as `Dragon HP 1,890`.
    fn place(&self, value: f64) -> String {
        format!("{} {}", self.parameters()[0].label, self.parameters()[0].shown(value))
    }

    fn probes(&self, probes: &[Probe]) -> Table {
        let parameter = &self.parameters()[0];
        let row = |probe: &Probe| {
            let now = if probe.value == parameter.value { " (now)" } else { "" };
            (named(parameter.shown(probe.value) + now), vec![probe.estimate.cell(self.figure)])
        };
        self.table(&parameter.label, vec![self.measured()], probes.iter().map(row).collect())
    }

    fn range(&self, ends: [f64; 2]) -> String {
        let [from, to] = ends.map(|end| self.parameters()[0].shown(end));
        format!("{} from {from} to {to}", self.parameters()[0].label)
    }

    /// The headline for a jump. `at` is the side of the jump that reaches the target.
    fn jump(&self, at: Probe, [low, high]: [Probe; 2], target: &str) -> String {
        let (span, figure) = (self.checked.spans[0], self.clause(&at.estimate));
        let place = self.place(at.value);
        // The two sides are more than a step apart if the fight is not valid between them.
        if high.value - low.value > 1.5 * span.step {
            return format!("{place} reaches {target}: {figure}");
        }
        let end = if at.value == high.value { "first" } else { "last" };
        let kind = match span.step {
            1.0 if span.is_smooth => "whole number".into(),
            step if step == 1.0 || span.is_smooth => "value".into(),
            step => format!("multiple of {}", self.parameters()[0].shown(step)),
        };
        format!("{place} is the {end} {kind} that reaches {target}: {figure}")
    }

    fn beside_the_jump(&self, at: Probe, [low, high]: [Probe; 2], target: f64) -> String {
        let other = if at.value == high.value { low } else { high };
        let why = match self.checked.spans[0].is_smooth {
            _ if !other.estimate.is_exact() && other.estimate.high >= target => {
                " That is too near the target to rule out. A smaller margin can tell."
            }
            true => " Odds jump where a hit is saved, or the order of turns changes.",
            false => "",
        };
        format!("At {}, {}.{why}", self.place(other.value), self.clause(&other.estimate))
    }

    pub(super) fn solution_words(&self, solution: &Solution) -> Words {
        let Some(at) = solution.at else {
            return Words { headline: self.done.then(|| NOWHERE_VALID.into()), ..Words::default() };
        };
        let target = match self.figure.noun() {
            Some(noun) => counted(solution.target, noun),
            None => percent(solution.target),
        };
        let there = format!("{}, {}", self.place(at.value), self.clause(&at.estimate));
        let (mut probes, mut notes) =
            (Vec::from_iter(solution.between.into_iter().flatten()), Vec::new());
        let headline = match (solution.outcome, solution.between) {
            (Outcome::Jump, Some(sides)) => {
                notes.push(self.beside_the_jump(at, sides, solution.target));
                self.jump(at, sides, &target)
            }
            (Outcome::OutOfReach, _) => {
                notes.push(format!("The search covered {}.", self.range(solution.searched)));
                match at.estimate.value > solution.target {
                    true => {
                        format!("Every value gives more than {target}. At the nearest, {there}")
                    }
                    false => format!("{target} is out of reach. At the nearest, {there}"),
                }
            }
            (Outcome::Searching, _) => format!("So far: at {there}"),
            (_, between) => {
                notes.extend(between.map(|_| {
                    "No whole number is that near. Those on either side are in the table.".into()
                }));
                format!("At {there}")
            }
        };
        if solution.outcome != Outcome::Jump {
            probes.insert(probes.len() / 2, at);
        }
        if self.done && !at.estimate.is_exact() {
            notes.push(
                "The figures come from fresh random streams, which the search has not seen.".into(),
            );
        }
        Words { headline: Some(headline), tables: vec![self.probes(&probes)], notes }
    }

    pub(super) fn best_words(&self, best: &BestValue) -> Words {
        let Some(at) = best.at else {
            return Words { headline: self.done.then(|| NOWHERE_VALID.into()), ..Words::default() };
        };
        let is_lowest =
            matches!(&self.checked.request.question, Question::Best(asked) if asked.lowest);
        let there = format!("{}, where {}", self.place(at.value), self.clause(&at.estimate));
        let mut notes = vec![format!("The search covered {}.", self.range(best.searched))];
        if best.searched.contains(&at.value) && at.value != self.parameters()[0].value {
            notes.push(
                "That is the end of the range, so a value beyond it may do better still.".into(),
            );
        }
        let (Some(now), Some(gain)) = (best.now, best.gain.filter(|_| self.done)) else {
            return Words {
                headline: Some(format!("Best so far: {there}")),
                tables: vec![self.probes(&[at])],
                notes,
            };
        };
        let is_better = if is_lowest { gain.high < 0.0 } else { gain.low > 0.0 };
        let change = format!("{} {}", gain.change_cell(self.figure).with_margin(), self.unit());
        let streams = if gain.is_exact() {
            "That is"
        } else {
            "On fresh random streams, which the search has not seen, that is"
        };
        let (headline, probes) = match at.value == now.value {
            true => (format!("Nothing does better than the present {there}"), vec![at]),
            false => {
                let doubt = if is_better { "" } else { " So it is not clearly better." };
                notes.insert(0, format!("{streams} {change} from the present value.{doubt}"));
                (
                    format!("{} at {there}", if is_lowest { "Lowest" } else { "Highest" }),
                    vec![at, now],
                )
            }
        };
        Words { headline: Some(headline), tables: vec![self.probes(&probes)], notes }
    }
}
