//! Where each number that can change is kept, and formulas folded down to those.

use std::ops::Range;

use super::code::{Cell, Code, Table};
use crate::battle::scenario::*;
use crate::formula::{Expr, Op};

pub(crate) const ROUND: Cell = 0;
/// How many stand on side A, and then on side B.
pub(crate) const STANDING: Cell = 1;
/// The level of the spell slot being spent.
pub(crate) const SLOT: Cell = 3;
/// Every fighter's HP, in order, and a spare cell if that makes their number even.
pub(crate) const FIRST_HP: Cell = 4;

/// What a bearer keeps for each status, from the status's cell on.
pub(crate) const STACKS: Cell = 0;
pub(crate) const TURNS_LEFT: Cell = 1;
pub(crate) const GIVER: Cell = 2;

pub(crate) struct Layout<'s> {
    pub scenario: &'s Scenario,
    /// Each cell's number before the first round.
    pub start: Vec<f64>,
    /// For each fighter, the cell of each stat that can change.
    pub stats: Vec<Vec<Option<Cell>>>,
    /// For each fighter, the first cell of each status that can reach it.
    pub statuses: Vec<Vec<Option<Cell>>>,
    /// For each status, a bit for each fighter that can give it.
    pub givers: Vec<u64>,
    /// For each fighter, its own cells but HP.
    pub own: Vec<Range<Cell>>,
    /// For each fighter, the cell of its row. Empty if nobody has a bench to go to.
    pub rows: Vec<Cell>,
    /// How many wait on side A's bench, and then on side B's, if there are `rows`.
    pub benched: Cell,
    first_item: Cell,
}

impl<'s> Layout<'s> {
    pub fn new(scenario: &'s Scenario) -> Layout<'s> {
        let fighters = &scenario.fighters;
        let [mut bearers, mut givers] = [(); 2].map(|()| vec![0_u64; scenario.statuses.len()]);
        for (user, fighter) in fighters.iter().enumerate() {
            let mut note = |status: usize, targets: u64| {
                bearers[status] |= targets;
                givers[status] |= 1 << user;
            };
            scenario.units[fighter.unit]
                .start_statuses
                .iter()
                .for_each(|&status| note(status, 1 << user));
            for action in scenario.known_actions(user).into_iter().map(|at| &scenario.actions[at]) {
                for gift in &action.gives {
                    note(
                        gift.status,
                        scenario.reach(user, if gift.to_user { Whom::Own } else { action.whom }),
                    );
                }
            }
        }

        let mut start = vec![0.0; FIRST_HP + fighters.len().next_multiple_of(2)];
        let first_item = start.len();
        start.extend(scenario.teams.iter().flat_map(|team| &team.items));
        let (benched, has_bench) = (start.len(), scenario.has_bench());
        start.extend(has_bench.then_some([0.0; 2]).into_iter().flatten());
        let (stats, statuses, own, rows) = Default::default();
        let mut layout =
            Layout { scenario, start, stats, statuses, givers, own, rows, benched, first_item };
        for (at, fighter) in fighters.iter().enumerate() {
            let first = layout.start.len();
            let mut can_change: Vec<bool> =
                scenario.stats.iter().map(|stat| stat.is_resource).collect();
            let mut statuses = Vec::new();
            for (status, bearers) in scenario.statuses.iter().zip(&bearers) {
                let reaches = bearers >> at & 1 == 1;
                status
                    .changes
                    .iter()
                    .chain(&status.factors)
                    .for_each(|change| can_change[change.0] |= reaches);
                statuses
                    .push(reaches.then(|| [STACKS, TURNS_LEFT, GIVER].map(|_| layout.add(0.0))[0]));
            }
            let cell = |(stat, holding): (usize, &Holding)| match holding {
                _ if stat == HP => Some(FIRST_HP + at),
                Holding::Fixed(_) if can_change[stat] => {
                    Some(layout.add(fighter.starts_with(stat)))
                }
                _ => None,
            };
            let stats = fighter.stats.iter().enumerate().map(cell).collect();
            layout.start[FIRST_HP + at] =
                if fighter.is_reserve { 0.0 } else { fighter.starts_with(HP) };
            layout.stats.push(stats);
            layout.statuses.push(statuses);
            if has_bench {
                let row = layout.add(scenario.starting_row(at));
                layout.rows.push(row);
            }
            layout.own.push(first..layout.start.len());
        }
        layout
    }

    pub fn add(&mut self, start: f64) -> Cell {
        self.start.push(start);
        self.start.len() - 1
    }

    pub fn item(&self, holder: usize, item: usize) -> Cell {
        self.first_item
            + self.scenario.fighters[holder].side as usize * self.scenario.items.len()
            + item
    }

    fn fold(&self, formula: FormulaId, user: usize, target: usize) -> Expr<Cell> {
        let fighters = &self.scenario.fighters;
        let one = |who| if who == Who::User { user } else { target };
        self.scenario.formulas[formula].expr.fold(&mut |term| match *term {
            Term::Stat(who, stat) => {
                match (self.stats[one(who)][stat], fighters[one(who)].stats[stat]) {
                    (Some(cell), _) => Expr::Read(cell),
                    (None, Holding::Rolled(roll)) => self.fold(roll, one(who), one(who)),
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
        })
    }

    fn row(&self, fighter: usize) -> Expr<Cell> {
        self.rows.get(fighter).map_or_else(
            || Expr::Number(self.scenario.starting_row(fighter)),
            |&row| Expr::Read(row),
        )
    }

    /// The mean over the foes that stand.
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

    /// A formula that has no target.
    pub fn code(&self, formula: FormulaId, user: usize) -> Code {
        Code::new(self.fold(formula, user, user), formula)
    }

    /// A formula of a fighter's sheet, as it is before the battle.
    pub fn before_battle(&self, formula: FormulaId, user: usize) -> f64 {
        let expr = self.fold(formula, user, user);
        expr.fold::<Cell>(&mut |&cell| Expr::Number(self.start[cell])).number().unwrap_or(0.0)
    }

    pub fn table(&self, formula: FormulaId, user: usize, targets: u64) -> Table {
        let mut has_target = false;
        self.scenario.formulas[formula]
            .expr
            .each_read(&mut |term| has_target |= term.who() == Some(Who::Target));
        if !has_target {
            return Table::same(self.code(formula, user));
        }
        let code = |target: usize| match targets >> target & 1 {
            1 => Code::new(self.fold(formula, user, target), formula),
            _ => Code::Fixed(0.0),
        };
        Table::each((0..self.scenario.fighters.len()).map(code).collect())
    }
}
