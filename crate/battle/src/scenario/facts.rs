//! What follows from a checked scenario: reach, rows, match-ups and the like.

use oddsmith_base::Side;
use oddsmith_base::number::paper;

use super::{
    Action, Fighter, Formula, Row, Scenario, StatValue, Tactic, Term, Unit, Who, Whom, slot_level,
};

impl Term {
    pub fn who(self) -> Option<Who> {
        use Term::*;
        match self {
            Stat(who, _) | Full(who, _) | Stacks(who, _) | Items(who, _) => Some(who),
            Level(who) | Allies(who) | Foes(who) | Matchup(who) | Benched(who, _) => Some(who),
            Term::Row(who) => Some(who),
            Effectiveness(_) => Some(Who::Target),
            Value(_) | Round | Slot => None,
        }
    }
}

impl Formula {
    /// Whether it reads the present amount of a stat for which `is_meant` holds.
    pub fn reads_stat(&self, is_meant: &dyn Fn(usize) -> bool) -> bool {
        let mut found = false;
        self.expr
            .each_read(&mut |term| found |= matches!(*term, Term::Stat(_, stat) if is_meant(stat)));
        found
    }
}

impl Unit {
    pub fn lists(&self, action: usize) -> bool {
        let used = self.lines().flat_map(|line| &line.uses).map(|choice| &choice.0);
        used.chain(self.actions.iter().flatten()).any(|&listed| listed == action)
    }

    /// Its tactics, then those of its triggers.
    pub fn lines(&self) -> impl Iterator<Item = &Tactic> {
        self.tactics.iter().chain(self.triggers.iter().map(|trigger| &trigger.tactic))
    }
}

impl Action {
    pub fn is_attack(&self) -> bool {
        self.damage.is_some() && self.whom == Whom::Foes
    }

    /// Whether it does anything to a target that stands.
    pub fn serves_the_standing(&self) -> bool {
        self.revive.is_none() || self.damage.is_some() || self.heal.is_some() || self.cures != 0
    }
}

impl Fighter {
    /// A resource's full amount, or a stat before any status. 0 if it has no fixed one.
    pub fn full(&self, stat: usize) -> f64 {
        if let StatValue::Fixed(amount) = self.stats[stat] { amount } else { 0.0 }
    }

    pub fn starts_benched(&self) -> bool {
        self.place.is_none() && !self.is_reserve
    }

    pub fn starts_with(&self, stat: usize) -> f64 {
        self.start.iter().find(|start| start.0 == stat).map_or(self.full(stat), |start| start.1)
    }
}

impl Scenario {
    /// Each action that a fighter could come to use, once, in the order of the file.
    pub fn known_actions(&self, fighter: usize) -> Vec<usize> {
        let Fighter { unit, repertoire, .. } = &self.fighters[fighter];
        let mut is_known = vec![false; self.actions.len()];
        let used = self.units[*unit].lines().flat_map(|line| &line.uses).map(|choice| &choice.0);
        used.chain(repertoire).for_each(|&action| is_known[action] = true);
        (0..is_known.len()).filter(|&action| is_known[action]).collect()
    }

    /// A bit for each fighter that `user` could use an action on.
    pub fn reach(&self, user: usize, whom: Whom) -> u64 {
        let side = self.fighters[user].side;
        let reaches = |(at, other): &(usize, &Fighter)| match whom {
            Whom::Foes => other.side != side,
            Whom::Allies => other.side == side,
            Whom::OtherAllies | Whom::Bench => other.side == side && *at != user,
            Whom::Own => *at == user,
            Whom::Everyone => true,
        };
        self.fighters.iter().enumerate().filter(reaches).fold(0, |mask, (at, _)| mask | 1 << at)
    }

    pub fn has_bench(&self) -> bool {
        self.fighters.iter().any(Fighter::starts_benched)
    }

    pub fn row_of(&self, side: Side, place: u8) -> Row {
        if usize::from(place) < side.of(&self.teams).front { Row::Front } else { Row::Back }
    }

    /// The starting value of [`Term::Row`]. Summoned fighters have no place, and stand in front.
    pub fn starting_row(&self, fighter: usize) -> f64 {
        let fighter = &self.fighters[fighter];
        let row = fighter.place.map_or(Row::Front, |place| self.row_of(fighter.side, place));
        if fighter.starts_benched() { 0.0 } else { f64::from(row as u8) }
    }

    pub fn effectiveness(&self, element: Option<usize>, target: usize) -> f64 {
        let types = &self.units[self.fighters[target].unit].types;
        let each = |element: usize| types.iter().map(move |&own| self.chart[element][own]);
        element.into_iter().flat_map(each).reduce(paper::multiply).unwrap_or(1.0)
    }

    /// The fighter's best type multiplier against the foe, minus the foe's best against the fighter.
    pub fn matchup(&self, fighter: usize, foe: usize) -> f64 {
        let best = |user: usize, target| {
            let types = self.units[self.fighters[user].unit].types.iter();
            types.map(|&own| self.effectiveness(Some(own), target)).reduce(f64::max).unwrap_or(1.0)
        };
        paper::subtract(best(fighter, foe), best(foe, fighter))
    }

    /// The level and the stat of each kind of spell slot, from the lowest.
    pub fn slots(&self) -> Vec<(u32, usize)> {
        let mut slots = Vec::new();
        for (at, stat) in self.stats.iter().enumerate() {
            if let Some(level) = slot_level(&stat.id) {
                slots.insert(slots.partition_point(|&(lower, _)| lower < level), (level, at));
            }
        }
        slots
    }
}
