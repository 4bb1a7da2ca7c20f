//! A scenario's formulas, made into [`Code`] for each user and target.

use oddsmith_base::formula::{DiceRoll, Expr, Op, World};

use super::code::{Code, Table};
use super::layout::{Cell, FIRST_HP, Layout, ROUND, SLOT, STACKS, STANDING};
use crate::scenario::*;

/// The most formula steps that are folded for one scenario. With 64 fighters and long tactics, a copy for every user
/// and target would take seconds and gigabytes, so further formulas stay [`Code::Unfolded`].
pub(super) const MOST_FOLDED_STEPS: usize = 300_000;
/// The most steps that a part of a condition may have to be used as a precondition.
const SHORT: usize = 16;

fn reads_the_target(expr: &Expr<Term>) -> bool {
    let mut found = false;
    expr.each_read(&mut |term| found |= term.who() == Some(Who::Target));
    found
}

impl Layout<'_> {
    /// What a name in a formula stands for.
    fn meaning(&self, term: Term, user: usize, target: usize) -> Expr<Cell> {
        let fighters = &self.scenario.fighters;
        let one = |who| if who == Who::User { user } else { target };
        match term {
            Term::Stat(who, stat) => {
                match (self.stats[one(who)][stat], fighters[one(who)].stats[stat]) {
                    (Some(cell), _) => Expr::Read(cell),
                    (None, StatValue::Rolled(roll)) => self.fold(roll, one(who), one(who)),
                    (None, _) => Expr::Number(fighters[one(who)].full(stat)),
                }
            }
            Term::Full(who, stat) => Expr::Number(fighters[one(who)].full(stat)),
            Term::Level(who) => Expr::Number(fighters[one(who)].level),
            Term::Stacks(who, status) => self.statuses[one(who)][status]
                .map_or(Expr::Number(0.0), |cell| Expr::Read(cell + STACKS)),
            Term::Round => Expr::Read(ROUND),
            Term::Allies(who) => Expr::Read(STANDING + fighters[one(who)].side as usize),
            Term::Foes(who) => Expr::Read(STANDING + fighters[one(who)].side.foe() as usize),
            Term::Items(who, item) => Expr::Read(self.item(one(who), item)),
            Term::Slot => Expr::Read(SLOT),
            Term::Effectiveness(element) => {
                Expr::Number(self.scenario.effectiveness(element, target))
            }
            Term::Matchup(who) => self.matchup(one(who)),
            Term::Row(who) => self.row(one(who)),
            Term::Benched(..) if self.rows.is_empty() => Expr::Number(0.0),
            Term::Benched(who, of_foes) => {
                Expr::Read(self.benched + (fighters[one(who)].side as usize ^ usize::from(of_foes)))
            }
            Term::Value(_) => Expr::Number(0.0),
        }
    }

    pub fn fold(&self, formula: FormulaId, user: usize, target: usize) -> Expr<Cell> {
        self.scenario.formulas[formula].expr.fold(&mut |&term| self.meaning(term, user, target))
    }

    fn row(&self, fighter: usize) -> Expr<Cell> {
        self.rows.get(fighter).map_or_else(
            || Expr::Number(self.scenario.starting_row(fighter)),
            |&row| Expr::Read(row),
        )
    }

    /// The fighter's mean type match-up against the foes that stand.
    fn matchup(&self, fighter: usize) -> Expr<Cell> {
        let step = |op, x, y| Expr::Step(op, vec![x, y]);
        let foes = each(self.scenario.reach(fighter, Whom::Foes))
            .map(|foe| (foe, self.scenario.matchup(fighter, foe)));
        let term = |(foe, edge)| {
            step(
                Op::And,
                Expr::Read(FIRST_HP + foe),
                step(Op::And, self.row(foe), Expr::Number(edge)),
            )
        };
        let sum = foes.filter(|foe| foe.1 != 0.0).map(term).reduce(|x, y| step(Op::Add, x, y));
        let standing = Expr::Read(STANDING + self.scenario.fighters[fighter].side.foe() as usize);
        sum.map_or(Expr::Number(0.0), |sum| {
            step(Op::Divide, sum, step(Op::Max, standing, Expr::Number(1.0)))
        })
    }

    fn code_against(&self, formula: FormulaId, user: usize, target: usize) -> Code {
        let (steps, left) = (self.steps[formula], self.steps_left_to_fold.get());
        if left == 0 && steps > 1 {
            return Code::Unfolded { formula, user: user as u8, target: target as u8 };
        }
        self.steps_left_to_fold.set(left.saturating_sub(steps));
        Code::new(self.fold(formula, user, target), formula)
    }

    /// Compiles a formula that has no target.
    pub fn code(&self, formula: FormulaId, user: usize) -> Code {
        self.code_against(formula, user, user)
    }

    pub fn table(&self, formula: FormulaId, user: usize, targets: u64) -> Table {
        if !reads_the_target(&self.scenario.formulas[formula].expr) {
            return Table::same(self.code(formula, user));
        }
        let code = |target: usize| match targets >> target & 1 {
            1 => self.code_against(formula, user, target),
            _ => Code::Fixed(0.0),
        };
        Table::each((0..self.scenario.fighters.len()).map(code).collect())
    }

    /// The short parts of a condition that must hold whoever the target is, such as `user.hp < 10` in
    /// `target.hp < 5 && user.hp < 10`. If one fails, no target needs to be checked.
    pub fn preconditions(&self, formula: FormulaId, user: usize) -> Vec<Code> {
        let (mut found, mut rest) = (Vec::new(), &self.scenario.formulas[formula].expr);
        let mut consider = |part: &Expr<Term>| {
            if found.len() < 2 && part.steps() <= SHORT && !reads_the_target(part) {
                let folded = part.fold(&mut |&term| self.meaning(term, user, user));
                found.push(Code::new(folded, formula));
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

    /// Evaluates a [`Code::Tree`] or a [`Code::Unfolded`]. The caller handles the other variants.
    #[inline(always)]
    pub fn walk(&self, code: &Code, world: &mut impl World<Cell>) -> f64 {
        match *code {
            Code::Tree(ref tree, _) => tree.work_out(world),
            Code::Unfolded { formula, user, target } => {
                let mut names =
                    Names { layout: self, user: user.into(), target: target.into(), world };
                self.scenario.formulas[formula].expr.work_out(&mut names)
            }
            _ => 0.0,
        }
    }
}

/// Looks up each name as the formula reaches it.
struct Names<'a, W> {
    layout: &'a Layout<'a>,
    user: usize,
    target: usize,
    world: &'a mut W,
}

impl<W: World<Cell>> World<Term> for Names<'_, W> {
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
            Term::Matchup(_) => steps += 3 * self.fighters.len(),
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
