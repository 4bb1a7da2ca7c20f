//! A scenario's formulas, made into [`Code`] for each user and target.

use oddsmith_base::formula::{DiceRoll, Expr, Op, World};

use super::code::{Code, Table};
use super::layout::{Cell, Layout, ROUND, SLOT, STANDING};
use crate::scenario::*;

/// The most formula steps that are folded for one scenario. With 64 fighters and long tactics, a copy for every user
/// and target would take seconds and gigabytes, so further formulas stay [`Code::Unfolded`].
pub(super) const MOST_FOLDED_STEPS: usize = 300_000;
/// What a memo's entries count for, in steps.
const STEPS_A_MEMO: usize = 20;
/// The most steps that a part of a condition may have to be used as a precondition.
const SHORT: usize = 16;

fn reads_the_target(expr: &Expr<Term>) -> bool {
    let mut found = false;
    expr.each_read(&mut |term| found |= term.who() == Some(Who::Target));
    found
}

impl Layout {
    /// What a name in a formula stands for.
    fn meaning(&self, term: Term, user: usize, target: usize) -> Expr<Cell> {
        let fighters = &self.scenario.fighters;
        let one = |who| if who == Who::User { user } else { target };
        let read = |cell: Option<Cell>| cell.map_or(Expr::Number(0.0), Expr::Read);
        let fact = |facts: &[(Fact, Cell)], fact| {
            read(facts.iter().find(|it| it.0 == fact).map(|it| it.1))
        };
        match term {
            Term::Stat(who, stat) => {
                match (self.fighters[one(who)].stats[stat], fighters[one(who)].stats[stat]) {
                    (Some(cell), _) => Expr::Read(cell),
                    (None, StatValue::Rolled(roll)) => self.fold(roll, one(who), one(who)),
                    (None, _) => Expr::Number(fighters[one(who)].full(stat)),
                }
            }
            Term::Full(who, stat) => (self.fighters[one(who)].full_of(stat))
                .map_or_else(|| Expr::Number(fighters[one(who)].full(stat)), Expr::Read),
            Term::Position(who) => Expr::Number(self.scenario.position(one(who))),
            Term::HighestLevel(who, of_foes) => {
                Expr::Number(self.scenario.highest_level(one(who), of_foes))
            }
            Term::HelpComing(who) => read(self.fighters[one(who)].help_coming),
            Term::RolledDamage => read(self.rolled),
            Term::RolledHealing => read(self.rolled.map(|damage| damage + 1)),
            Term::Level(who) => Expr::Number(fighters[one(who)].level),
            Term::Stacks(who, status) => read(self.stacks(one(who), Some(status))),
            Term::Round => Expr::Read(ROUND),
            Term::Allies(who) => Expr::Read(STANDING + fighters[one(who)].side as usize),
            Term::Foes(who) => Expr::Read(STANDING + fighters[one(who)].side.foe() as usize),
            Term::Items(who, item) => Expr::Read(self.item(one(who), item)),
            Term::Slot => Expr::Read(SLOT),
            Term::Effectiveness(element) => {
                Expr::Number(self.scenario.effectiveness(element, target))
            }
            Term::Matchup(who) => read(self.fighters[one(who)].matchup),
            Term::Row(who) => self.fighters[one(who)]
                .row
                .map_or_else(|| Expr::Number(self.scenario.starting_row(one(who))), Expr::Read),
            Term::CanAct(who) => {
                let stuns = each(self.scenario.statuses_where(&|status| status.lose_turn >= 1.0));
                let stacks =
                    stuns.filter_map(|status| self.stacks(one(who), Some(status))).map(Expr::Read);
                let any = stacks.reduce(|x, y| Expr::Step(Op::Or, vec![x, y]));
                any.map_or(Expr::Number(1.0), |any| Expr::Step(Op::Not, vec![any]))
            }
            Term::Hit(it) => fact(&self.hit_facts, it),
            Term::Cause(it) => fact(&self.cause_facts, it),
            Term::ExpectedDamage => read(self.expected),
            Term::ExpectedHealing => read(self.expected.map(|damage| damage + 1)),
            Term::Left(part) => self.fighters[user].left[part as usize]
                .map_or_else(|| self.allowance(user, part), Expr::Read),
            Term::SlotsSpent => read(self.fighters[user].slots_spent),
            Term::Taken(element) => {
                read(self.fighters[user].taken.iter().find(|it| it.0 == element).map(|it| it.1))
            }
            Term::Benched(..) if self.fighters[user].row.is_none() => Expr::Number(0.0),
            Term::Benched(who, of_foes) => {
                Expr::Read(self.benched + (fighters[one(who)].side as usize ^ usize::from(of_foes)))
            }
            Term::Journey(ahead) => read(self.ahead.map(|first| first + ahead as usize)),
            Term::Value(_) => Expr::Number(0.0),
        }
    }

    /// How many a fighter has of one of [`TurnPart::COUNTED`] at the start of its turn.
    fn allowance(&self, user: usize, part: TurnPart) -> Expr<Cell> {
        let own = self.scenario.units[self.scenario.fighters[user].unit].allowances[part as usize];
        own.map_or(Expr::Number(f64::from(part != TurnPart::Legendary)), |own| {
            self.fold(own, user, user)
        })
    }

    pub fn allowance_code(&self, user: usize, part: TurnPart) -> Code {
        let own = self.scenario.units[self.scenario.fighters[user].unit].allowances[part as usize];
        self.compile(self.allowance(user, part), own.unwrap_or_default())
    }

    pub fn fold(&self, formula: FormulaId, user: usize, target: usize) -> Expr<Cell> {
        self.scenario.formulas[formula].expr.fold(&mut |&term| self.meaning(term, user, target))
    }

    /// Takes `steps` from what may still be folded. Returns false if nothing was left.
    pub fn spend_on_folding(&self, steps: usize) -> bool {
        self.steps_left_to_fold.replace(self.steps_left_to_fold.get().saturating_sub(steps)) > 0
    }

    fn compile(&self, expr: Expr<Cell>, formula: FormulaId) -> Code {
        let code = Code::new(expr, formula, &|cell| self.is_steady(cell));
        if matches!(code, Code::Tree(_)) {
            self.spend_on_folding(STEPS_A_MEMO);
        }
        code
    }

    /// Compiles a formula that has no target.
    pub fn code(&self, formula: FormulaId, user: usize) -> Code {
        match self.spend_on_folding(self.steps[formula]) || self.steps[formula] == 1 {
            true => self.compile(self.fold(formula, user, user), formula),
            false => Code::Unfolded { formula, user },
        }
    }

    pub fn reads_the_target(&self, formula: FormulaId) -> bool {
        reads_the_target(&self.scenario.formulas[formula].expr)
    }

    /// Compiles a formula against each of `targets`. Against the others it may come to 0.
    pub fn table(&self, formula: FormulaId, user: usize, targets: u64) -> Table {
        let count = self.scenario.fighters.len();
        if !self.reads_the_target(formula) {
            return Table::same(self.code(formula, user));
        } else if !self.spend_on_folding(
            count + self.steps[formula] * count.min(targets.count_ones() as usize),
        ) {
            return Table::same(Code::Unfolded { formula, user });
        }
        let code = |target: usize| match targets >> target & 1 {
            1 => self.compile(self.fold(formula, user, target), formula),
            _ => Code::Fixed(0.0),
        };
        Table::each((0..count).map(code).collect())
    }

    pub fn d20(&self, roll: &D20<FormulaId>, user: usize, targets: u64) -> D20<Table> {
        let table = |formula| self.table(formula, user, targets);
        D20 {
            bonus: table(roll.bonus),
            goal: table(roll.goal),
            advantage: roll.advantage.map(table),
            disadvantage: roll.disadvantage.map(table),
        }
    }

    /// For a rule whose target is whoever else has a part in the hit.
    pub fn change(&self, change: &Change<FormulaId>, user: usize) -> Change<Table> {
        let [add, multiply, set] = [change.add, change.multiply, change.set]
            .map(|formula| Some(self.table(formula?, user, u64::MAX)));
        Change { add, multiply, set }
    }

    /// The short parts of a condition that must hold whoever the target is, such as `user.hp < 10` in
    /// `target.hp < 5 && user.hp < 10`. If one fails, no target needs to be checked.
    pub fn preconditions(&self, formula: FormulaId, user: usize) -> Vec<Code> {
        let (mut found, mut rest) = (Vec::new(), &self.scenario.formulas[formula].expr);
        let mut consider = |part: &Expr<Term>| {
            if found.len() < 2 && part.steps() <= SHORT && !reads_the_target(part) {
                let folded = part.fold(&mut |&term| self.meaning(term, user, user));
                found.push(self.compile(folded, formula));
            }
        };
        while let Expr::Step(Op::And, parts) = rest {
            consider(&parts[1]);
            rest = &parts[0];
            if !matches!(rest, Expr::Step(Op::And, _)) {
                consider(rest);
            }
        }
        found
    }

    /// Evaluates a [`Code::Unfolded`].
    pub fn walk(
        &self,
        formula: FormulaId,
        user: usize,
        target: usize,
        world: &mut dyn World<Cell>,
    ) -> f64 {
        self.scenario.formulas[formula].expr.work_out(&mut Names {
            layout: self,
            user,
            target,
            world,
        })
    }
}

/// Looks up each name as the formula reaches it.
struct Names<'a> {
    layout: &'a Layout,
    user: usize,
    target: usize,
    world: &'a mut dyn World<Cell>,
}

impl World<Term> for Names<'_> {
    fn read(&mut self, &term: &Term) -> f64 {
        self.layout.meaning(term, self.user, self.target).work_out(self.world)
    }
    fn whole(&mut self, low: f64, high: f64) -> f64 {
        self.world.whole(low, high)
    }
    fn real(&mut self, low: f64, high: f64) -> f64 {
        self.world.real(low, high)
    }
    fn dice(&mut self, dice: DiceRoll) -> f64 {
        self.world.dice(dice)
    }
    fn note_no_value(&mut self) {
        self.world.note_no_value();
    }
}

impl Scenario {
    /// Roughly how many steps a formula takes, including the formulas that its names stand for.
    pub(super) fn steps_of(&self, formula: &Formula) -> usize {
        let mut steps = formula.expr.steps();
        formula.expr.each_read(&mut |term| match *term {
            Term::CanAct(_) => steps += 2 * self.statuses.len(),
            Term::Stat(_, stat) => {
                let roll_steps = |fighter: &Fighter| match fighter.stats[stat] {
                    StatValue::Rolled(roll) => self.formulas[roll].expr.steps(),
                    _ => 0,
                };
                steps += self.fighters.iter().map(roll_steps).max().unwrap_or(0);
            }
            _ => {}
        });
        steps
    }
}
