//! What an action would do, for tactics that choose by it and for previews. The hit's own steps are run once for each way
//! in which its chances can come out.

use oddsmith_base::formula::{Expr, Means, bounded};
use oddsmith_base::luck::two_rolls;
use oddsmith_base::number::paper;

use super::hit::{Hit, HitEnd};
use super::{Battle, Dice, Observer, Roll, RollKind};
use crate::compile::{Cell, Code, Estimate, HitStep, Memo, Move, Rulebook, SLOT, Skill};
use crate::scenario::{Quantity, Spread, each};

/// What [`Battle::steps`] counts for one imagined hit, apart from its formulas.
const STEPS_A_HIT: u64 = 5;

/// How the amounts of an imagined hit come out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rolls {
    Mean,
    Least,
    Most,
    /// The amounts are really rolled.
    Sampled,
}

impl Rolls {
    /// For a roll that is spread evenly about the middle of its range.
    pub fn of(self, [low, high]: [f64; 2]) -> f64 {
        match self {
            Rolls::Mean | Rolls::Sampled => low.midpoint(high),
            Rolls::Least => low,
            Rolls::Most => high,
        }
    }
}

/// One way for a hit to go. Unless its rolls are means, that is a hit which is neither critical nor saved against.
pub(super) struct Imagined {
    pub rolls: Rolls,
    /// Whether a chance to hit is rolled twice and averaged.
    pub has_two_rolls: bool,
    /// A bit for each uncertain chance, from the first, which is set if it fails.
    failures: u32,
    decided: u32,
    /// The chance of going this way.
    pub chance: f64,
    pub healing: Option<f64>,
}

impl Imagined {
    pub fn new(rolls: Rolls) -> Imagined {
        Imagined {
            rolls,
            has_two_rolls: false,
            failures: 0,
            decided: 0,
            chance: 1.0,
            healing: None,
        }
    }

    pub fn decide(&mut self, stake: RollKind, chance: f64) -> bool {
        if self.rolls != Rolls::Mean {
            return stake == RollKind::Hit;
        } else if chance >= 1.0 || chance <= 0.0 {
            return chance > 0.0;
        }
        let chance =
            if self.has_two_rolls && stake == RollKind::Hit { two_rolls(chance) } else { chance };
        let happens = self.failures >> self.decided & 1 == 0;
        self.decided += 1;
        self.chance *= if happens { chance } else { 1.0 - chance };
        happens
    }

    /// The next way: the last chance that happened fails instead.
    fn next(&self) -> Option<Imagined> {
        let last = (0..self.decided).rfind(|at| self.failures >> at & 1 == 0)?;
        let failures = self.failures & ((1 << last) - 1) | 1 << last;
        Some(Imagined { failures, has_two_rolls: self.has_two_rolls, ..Imagined::new(self.rolls) })
    }
}

impl Rulebook {
    /// A memo on all that an estimate reads, if none of that changes often.
    fn estimate_memo(&self, skill: &Skill, user: usize, target: usize) -> Option<Memo<Estimate>> {
        let tables = skill
            .hit
            .iter()
            .flat_map(HitStep::tables)
            .chain(skill.hits.as_ref().map(|hits| &hits.0));
        let (mut codes, mut inputs): (Vec<&Code>, _) =
            (tables.map(|it| it.against(target)).collect(), Vec::new());
        for quantity in Quantity::ALL.into_iter().filter(|it| !it.is_a_weight()) {
            let (bearer, other) =
                if quantity.is_the_users() { (user, target) } else { (target, user) };
            for modifier in &self.kits[bearer].modifiers[quantity as usize] {
                let tests = [
                    &modifier.when,
                    &modifier.advantage,
                    &modifier.disadvantage,
                    &modifier.crit_on,
                ]
                .into_iter()
                .flatten();
                codes.extend(tests.chain(modifier.change.formulas()).map(|it| it.against(other)));
                inputs.extend(modifier.stacks);
            }
        }
        (self.layout.spend_on_folding(20 + codes.len())
            && codes.iter().all(|code| code.list_inputs(&mut inputs)))
        .then_some(())?;
        inputs.retain(|&cell| self.layout.hit_facts.iter().all(|fact| fact.1 != cell));
        inputs.iter().all(|&cell| self.layout.is_steady(cell)).then(|| Memo::new(inputs))
    }
}

impl<D: Dice, O: Observer> Battle<'_, D, O> {
    /// A formula's mean, least or most, with each die rolled `times` times. In a mean, each roll counts as its own mean.
    #[inline(never)]
    pub(super) fn imagine(&mut self, code: &Code, target: usize, times: u32, rolls: Rolls) -> f64 {
        if rolls == Rolls::Sampled {
            return self.roll_times(
                code,
                target,
                Roll { unit: target, stake: RollKind::Tactic },
                times,
            );
        }
        let cells = &self.state.cells;
        let mut means = Means { read: |&cell: &Cell| cells[cell], dice_factor: times.into() };
        let extreme =
            |tree: &Expr<Cell>| rolls.of(tree.range(&|&cell| [cells[cell]; 2]).map(bounded));
        match *code {
            Code::Whole { low, count } => rolls.of([low, low + count - 1.0]),
            Code::Real { low, high, plus } => rolls.of([low, high]) + plus,
            Code::Dice { count, sides, plus } => {
                paper::add(f64::from(count * times) * rolls.of([1.0, sides.into()]), plus)
            }
            Code::Sum(ref parts) => parts
                .iter()
                .map(|part| self.imagine(part, target, times, rolls))
                .fold(0.0, paper::add),
            Code::And(ref parts) | Code::Or(ref parts) => {
                match self.imagine(&parts[0], target, times, rolls) {
                    first if (first != 0.0) == matches!(code, Code::Or(_)) => first,
                    _ => self.imagine(&parts[1], target, times, rolls),
                }
            }
            Code::Tree(ref tree) => {
                self.steps += tree.steps;
                if rolls == Rolls::Mean {
                    tree.expr.work_out(&mut means)
                } else {
                    extreme(&tree.expr)
                }
            }
            Code::Unfolded { formula, user } => {
                let layout = &self.rules.layout;
                self.steps += layout.steps[formula] as u64;
                if rolls == Rolls::Mean {
                    layout.walk(formula, user, target, &mut means)
                } else {
                    extreme(&layout.fold(formula, user, target))
                }
            }
            Code::Fixed(_) | Code::Read(_) | Code::Within { .. } | Code::Ratio { .. } => {
                self.read(code, target)
            }
        }
    }

    /// Calls `visit` with each way for one hit to go, starting from `first`, and with the hit if it lands.
    #[inline(never)]
    pub(super) fn each_way(
        &mut self,
        skill: &Skill,
        [user, target]: [usize; 2],
        first: Imagined,
        visit: &mut dyn FnMut(&Imagined, Option<&Hit>),
    ) {
        let mut next = Some(first);
        while let Some(mut way) = next {
            let mut hit = Hit { rolls: Some(way.rolls), ..Hit::of(skill, user, target) };
            let end = self.run_hit(skill, &skill.hit, &mut hit, Some(&mut way));
            self.steps += STEPS_A_HIT;
            visit(&way, (end == HitEnd::Landed).then_some(&hit));
            next = way.next();
        }
    }

    #[inline(never)]
    fn estimate_anew(&mut self, skill: &Skill, user: usize, target: usize) -> Estimate {
        let (before, mut damage, mut healing) = (self.steps, 0.0, 0.0);
        if skill.effectiveness.get(target) != Some(&0.0) {
            self.each_way(skill, [user, target], Imagined::new(Rolls::Mean), &mut |way, hit| {
                damage += way.chance * hit.and_then(|hit| hit.dealt).unwrap_or(0.0);
                healing += way.chance * way.healing.unwrap_or(0.0);
            });
        }
        let hits = skill
            .hits
            .as_ref()
            .map_or(1.0, |hits| self.steady(&hits.0, target, Some(Rolls::Mean)).max(0.0));
        Estimate { damage: damage * hits, healing: healing * hits, steps: self.steps - before }
    }

    /// Lets formulas read the level of the slot that the action would spend.
    #[inline(always)]
    pub(super) fn assume_slot(&mut self, skill: &Skill) {
        if skill.spends_a_slot {
            self.state.cells[SLOT] = self.slot_for(skill).map_or(0.0, |slot| slot.0);
        }
    }

    #[inline(always)]
    fn estimate_of_skill(&mut self, skill: &Skill, user: usize, target: usize) -> Estimate {
        let rules = self.rules;
        self.assume_slot(skill);
        if !self.state.stands(target) {
            return Estimate {
                healing: self.expected_revival(skill, target),
                ..Estimate::default()
            };
        }
        let memo_for = |target| {
            (skill.may_hit >> target & 1 == 1).then(|| rules.estimate_memo(skill, user, target))?
        };
        let memo =
            &skill.estimates.get_or_init(|| (0..rules.kits.len()).map(memo_for).collect())[target];
        if let Some(&known) = memo.as_ref().and_then(|memo| memo.get(&self.state.cells)) {
            // Counting the work as if it were done again keeps the sizes of blocks the same on every worker.
            self.steps += known.steps;
            return known;
        }
        let estimate = self.estimate_anew(skill, user, target);
        memo.iter().for_each(|memo| memo.keep(&self.state.cells, || estimate));
        estimate
    }

    /// The damage and the healing of one hit that lands and is not critical, rolled for this purpose alone.
    #[inline(never)]
    pub(super) fn sample(&mut self, skill: &Skill, user: usize, target: usize) -> [f64; 2] {
        self.assume_slot(skill);
        if !self.state.stands(target) {
            let revival = skill.revival.as_ref();
            let hp = revival.map_or(0.0, |it| self.steady(&it.hp, target, Some(Rolls::Sampled)));
            return [0.0, hp.max(0.0)];
        }
        let mut amounts = [0.0; 2];
        self.each_way(skill, [user, target], Imagined::new(Rolls::Sampled), &mut |way, hit| {
            amounts = [hit.and_then(|hit| hit.dealt), way.healing].map(|it| it.unwrap_or(0.0));
        });
        amounts
    }

    #[cold]
    fn expected_revival(&mut self, skill: &Skill, target: usize) -> f64 {
        let Some(revival) = &skill.revival else { return 0.0 };
        let mut mean = |table| self.steady(table, target, Some(Rolls::Mean)).max(0.0);
        mean(&revival.hp) * revival.chance.as_ref().map_or(1.0, mean).min(1.0)
    }

    /// What a move does to one target on average, including overkill. A sequence is taken to go to that target alone.
    #[inline(always)]
    pub(super) fn estimate(&mut self, user: usize, option: &Move, target: usize) -> Estimate {
        if option.sequence.is_empty() {
            return self.estimate_of_skill(&option.skill, user, target);
        }
        self.estimate_of_sequence(user, option, target)
    }

    #[inline(never)]
    fn estimate_of_sequence(&mut self, user: usize, option: &Move, target: usize) -> Estimate {
        let (moves, mut sum) = (&self.rules.kits[user].moves, Estimate::default());
        for next in option.sequence.iter().map(|&next| &moves[next]) {
            if self.reachable(user, next) >> target & 1 == 1 {
                let Estimate { damage, healing, .. } =
                    self.estimate_of_skill(&next.skill, user, target);
                (sum.damage, sum.healing) = (sum.damage + damage, sum.healing + healing);
            }
        }
        sum
    }

    /// The sum of `score` over the targets that a move gets on average, when they are picked from `targets`.
    #[inline(always)]
    pub(super) fn sum_over(
        &mut self,
        user: usize,
        skill: &Skill,
        targets: u64,
        score: impl Fn(&mut Self, usize) -> f64,
    ) -> f64 {
        let sum = each(targets).fold(0.0, |sum, target| sum + score(self, target));
        let Spread::Random { repeats, .. } = skill.spread else { return sum };
        let count = f64::from(targets.count_ones());
        let picks =
            skill.random_count().map_or(1.0, |picks| self.imagine(picks, user, 1, Rolls::Mean));
        sum / count * picks.clamp(0.0, if repeats { f64::INFINITY } else { count })
    }
}
