//! Lines of tactics and triggers, each action of which is compiled to a flat list of the checks that it must pass.

use std::collections::BTreeMap;

use std::rc::Rc;

use super::code::{Code, Table};
use super::gate::Gate;
use super::layout::{Cell, Layout, ZERO};
use super::plain_hit::PlainHits;
use super::skill::{Price, Skill};
use crate::scenario::*;

pub struct Line {
    /// A copy of the first move, which is most often the only one, where the stepper reaches it without a pointer.
    pub first: Move,
    pub moves: Box<[Rc<Move>]>,
    pub selection: Selection,
    pub chance: Option<Code>,
}

/// How a line picks among its moves.
pub enum Selection {
    Only,
    ByWeight,
    /// By weights that are numbers, among moves that can always be used on the same targets. Each move after the first
    /// replaces the one chosen so far with its chance.
    ByChances(Box<[f64]>),
    MostDamage,
    ByScore(Box<Scoring>),
    /// Among the moves of several lines, whose weights are ratings.
    ByRating,
}

pub struct Scoring {
    pub score: Table,
    pub reads_expected: bool,
    pub reads_rolled: bool,
    pub noise: f64,
    pub scores_best_target: bool,
}

/// One action of one line.
#[derive(Clone)]
pub struct Move {
    /// Its index in [`Kit::moves`](super::Kit::moves).
    pub index: usize,
    pub skill: Rc<Skill>,
    /// The fighters that it may target while they stand, and those that it may target once they have fallen.
    pub standing: u64,
    pub fallen: u64,
    /// All the gates must be open, and then the checks narrow its targets.
    pub gates: Rc<[Gate]>,
    pub checks: Rc<[Check]>,
    /// How many of the gates and of the checks come from the rules. The rest come from the line.
    pub of_rules: [usize; 2],
    pub pick: Pick,
    /// In declared rounds its target is picked when its turn comes.
    pub aims_late: bool,
    /// These repeat the skill's, to save the hot loop a pointer.
    pub spread: Spread,
    pub is_free: bool,
    /// The skill's plain hits, if all that it does is to make one on each target.
    pub plain_hits: Option<PlainHits>,
    pub weight: Code,
    pub takes: Takes,
    /// The moves of its sequence, as indices into [`Kit::moves`](super::Kit::moves).
    pub sequence: Rc<[usize]>,
    /// Its index in [`Scenario::counters`].
    pub counter: usize,
}

/// Each check narrows a move's targets, or leaves none.
pub enum Check {
    /// The action's prices can be paid. Most prices are gates instead.
    Pays,
    /// What the move [takes](Takes) is left.
    HasPart,
    /// At least one action of its sequence can be used.
    HasUsableStep,
    /// The unit itself bars the action.
    Never,
    /// Leaves out those of these fighters that are dead.
    NotDead(u64),
    InRow,
    /// Leaves out the foes that cannot be targeted, before a line's condition can leave only those.
    Unhidden,
    /// The targets are those of these fighters that are free on the bench.
    OnBench(u64),
    /// A condition that does not read the target.
    Holds(Code),
    HoldsFor(Table),
    /// Keeps the attacker, the victim or both, of the event that set off the trigger. If `or_any`, it keeps all when
    /// neither is a target.
    Involved {
        attacker: bool,
        victim: bool,
        or_any: bool,
    },
}

/// How the one target is picked among those that pass the checks.
#[derive(Clone)]
pub enum Pick {
    Random,
    First,
    MostDamage,
    Lowest(Table),
    Highest(Table),
    /// The highest of a cell times a factor, given for each fighter. The commonest ranks, such as the lowest share of HP, are that.
    HighestScaled(Rc<[(Cell, f64)]>),
}

impl Pick {
    fn by_rank(rank: Table, is_lowest: bool, count: usize) -> Pick {
        let sign = if is_lowest { -1.0 } else { 1.0 };
        let scaled = |target| match *rank.against(target) {
            Code::Read(cell) => Some((cell, sign)),
            Code::Ratio { cell, over } => Some((cell, sign / over)),
            Code::Fixed(0.0) => Some((ZERO, 0.0)),
            _ => None,
        };
        match (0..count).map(scaled).collect() {
            Some(scaled) => Pick::HighestScaled(scaled),
            None if is_lowest => Pick::Lowest(rank),
            None => Pick::Highest(rank),
        }
    }
}

/// What a move uses up of a turn.
#[derive(Clone, Copy, PartialEq)]
pub enum Takes {
    Nothing,
    Actions(f64),
    /// This many of what the cell has left: a part of the turn, or a free action's one use.
    Part(Cell, f64),
}

/// Where a line stands, which decides the actions that it may use and what they take.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Setting {
    OwnTurn,
    AfterOthersTurn,
    Trigger,
    Sequence,
}

/// Compiles one fighter's lines.
pub(super) struct LineMaker<'a> {
    pub layout: &'a Layout,
    pub user: usize,
    /// By the action's index, with the cell of its one use in a turn if it is free.
    pub skills: BTreeMap<usize, (Rc<Skill>, Option<Cell>)>,
    /// The index of each of this fighter's counters.
    pub counters: BTreeMap<Counter, usize>,
    /// Whether it goes on following its tactics after its actions are used up.
    pub has_turn_in_parts: bool,
    /// The fighters that could have a modifier of their weight as a target.
    pub may_hide: u64,
    pub sequences: BTreeMap<usize, Rc<[usize]>>,
    pub moves: Vec<Rc<Move>>,
}

impl LineMaker<'_> {
    /// A line that uses these actions with no condition.
    pub fn plain_line(&mut self, actions: &[usize], setting: Setting) -> Option<Line> {
        let uses = actions.iter().map(|&action| (action, None)).collect();
        self.line(&Tactic { uses, ..Tactic::default() }, None, setting)
    }

    /// `number` is the tactic's index in [`Unit::lines`]. `None` if none of its actions fits the setting.
    pub fn line(
        &mut self,
        tactic: &Tactic,
        number: Option<usize>,
        setting: Setting,
    ) -> Option<Line> {
        let (layout, user) = (self.layout, self.user);
        let fits =
            |(action, _): &&(usize, _)| match (setting, layout.scenario.actions[*action].takes) {
                (Setting::OwnTurn, part) => part.is_in_own_turn(),
                (Setting::AfterOthersTurn, part) => part == TurnPart::Legendary,
                _ => true,
            };
        let known = tactic.uses.iter().filter(|choice| self.skills.contains_key(&choice.0));
        let uses: Vec<_> = known.filter(fits).collect();
        uses.first()?;
        let reach = |&&(action, _): &&(usize, _)| {
            layout.scenario.reach(user, layout.scenario.actions[action].whom)
        };
        let targets = uses.iter().map(reach).fold(0, |all, more| all | more);
        let table = |formula| layout.table(formula, user, targets);
        let follows_its_side = !tactic.has_aim
            && matches!(setting, Setting::OwnTurn | Setting::AfterOthersTurn)
            && uses.iter().all(|choice| layout.scenario.actions[choice.0].whom == Whom::Foes);
        let team = layout.scenario.fighters[user].side.of(&layout.scenario.teams);
        let pick = match if follows_its_side { team.aim } else { tactic.on } {
            Aim::First => Pick::First,
            Aim::MostDamage => Pick::MostDamage,
            Aim::Lowest(rank) => Pick::by_rank(table(rank), true, layout.fighters.len()),
            Aim::Highest(rank) => Pick::by_rank(table(rank), false, layout.fighters.len()),
            _ => Pick::Random,
        };
        let (for_all, for_each): (Vec<Code>, _) = match tactic.when {
            Some(when) if layout.reads_the_target(when) => {
                (layout.preconditions(when, user), Some(table(when)))
            }
            when => (when.iter().map(|&when| layout.code(when, user)).collect(), None),
        };
        let aims_late = layout.scenario.rules.is_declared
            && matches!(pick, Pick::Random | Pick::First)
            && tactic.score.is_none()
            && for_each.is_none();
        let sequences: Vec<_> = uses.iter().map(|choice| self.sequence(choice.0)).collect();
        let first = self.moves.len();
        for (&&(action, weight), sequence) in uses.iter().zip(sequences) {
            let skill = self.skills[&action].0.clone();
            let (takes, mut gates, mut checks) = self.rules_for(&skill, setting, tactic.wastes);
            checks.extend(
                sequence
                    .iter()
                    .all(|&next| self.moves[next].of_rules != [0; 2])
                    .then_some(Check::HasUsableStep)
                    .filter(|_| !sequence.is_empty()),
            );
            let of_rules = [gates.len(), checks.len()];
            for condition in &for_all {
                match condition.gates(true) {
                    Some(more) => gates.extend(more),
                    None => checks.push(Check::Holds(condition.clone())),
                }
            }
            checks.extend(involved(tactic.on));
            let may_meet_hidden = for_each.is_some()
                && skill.is_on_one_foe()
                && skill.reaches_standing & self.may_hide != 0;
            checks.extend(may_meet_hidden.then_some(Check::Unhidden));
            checks.extend(for_each.clone().map(Check::HoldsFor));
            let (standing, fallen) = self.reach(&skill, tactic);
            self.moves.push(Rc::new(Move {
                index: self.moves.len(),
                spread: skill.spread,
                is_free: skill.prices.is_empty() && !matches!(takes, Takes::Part(..)),
                plain_hits: skill.only_hits_once().then(|| skill.plain_hits.clone()),
                skill,
                standing,
                fallen,
                gates: gates.into(),
                checks: checks.into(),
                of_rules,
                pick: pick.clone(),
                aims_late,
                weight: weight.map_or(Code::Fixed(1.0), |weight| layout.code(weight, user)),
                takes,
                sequence,
                counter: self.counters
                    [&Counter { fighter: user, line: number, action: Some(action) }],
            }));
        }
        let selection = match (tactic.score, &uses[..]) {
            _ if tactic.is_rated => Selection::ByRating,
            (Some(score), _) => {
                let reads = |terms: [Term; 2]| {
                    layout.scenario.formulas[score].reads(&|term| terms.contains(&term))
                };
                Selection::ByScore(Box::new(Scoring {
                    score: table(score),
                    reads_expected: reads([Term::ExpectedDamage, Term::ExpectedHealing]),
                    reads_rolled: reads([Term::RolledDamage, Term::RolledHealing]),
                    noise: tactic.noise,
                    scores_best_target: tactic.scores_best_target,
                }))
            }
            (_, [(_, Some(_)), ..]) => {
                chances(&self.moves[first..]).map_or(Selection::ByWeight, Selection::ByChances)
            }
            (_, [_]) => Selection::Only,
            _ => Selection::MostDamage,
        };
        let chance = tactic.chance.map(|chance| layout.code(chance, user));
        Some(Line {
            first: Move::clone(&self.moves[first]),
            moves: self.moves[first..].into(),
            selection,
            chance,
        })
    }

    fn sequence(&mut self, action: usize) -> Rc<[usize]> {
        if let Some(known) = self.sequences.get(&action) {
            return known.clone();
        }
        let (layout, mut made) = (self.layout, BTreeMap::new());
        let mut move_of = |&next: &usize| {
            *made.entry(next).or_insert_with(|| {
                Some(self.plain_line(&[next], Setting::Sequence)?.moves[0].index)
            })
        };
        let moves: Rc<[usize]> =
            layout.scenario.actions[action].sequence.iter().filter_map(&mut move_of).collect();
        self.sequences.insert(action, moves.clone());
        moves
    }

    /// Whom a move may target while they stand, and once they have fallen.
    fn reach(&self, skill: &Skill, tactic: &Tactic) -> (u64, u64) {
        let anyone = skill.reaches_standing | skill.reaches_fallen;
        let (standing, fallen) = match (tactic.on, tactic.wastes) {
            (Aim::Fallen, false) => (0, skill.reaches_fallen),
            (Aim::Fallen, true) => (0, anyone),
            // A fallen user can target itself, which happens only in a trigger.
            _ if skill.whom == Whom::Own => (skill.reaches_standing, anyone),
            (_, false) => (skill.reaches_standing, skill.reaches_fallen),
            (_, true) => (skill.reaches_standing, anyone),
        };
        let among = if tactic.on == Aim::Own { 1 << self.user } else { u64::MAX };
        (standing & among, fallen & among)
    }

    fn rules_for(
        &self,
        skill: &Skill,
        setting: Setting,
        wastes: bool,
    ) -> (Takes, Vec<Gate>, Vec<Check>) {
        let (layout, user) = (self.layout, self.user);
        let action = &layout.scenario.actions[skill.index];
        let part = |cell: Option<Cell>, count| {
            cell.map_or(Takes::Nothing, |cell| Takes::Part(cell, count))
        };
        let takes = match (setting, action.takes) {
            (Setting::Sequence, _) | (Setting::Trigger, TurnPart::Action | TurnPart::Free) => {
                Takes::Nothing
            }
            (_, TurnPart::Action) => Takes::Actions(action.takes_count),
            (_, TurnPart::Free) => part(self.skills[&skill.index].1, 1.0),
            (_, counted) => part(layout.fighters[user].left[counted as usize], action.takes_count),
        };
        let may_lack_part =
            matches!(takes, Takes::Part(..)) || self.has_turn_in_parts && takes != Takes::Nothing;
        let cannot_raise = skill.cannot_raise & skill.reaches_fallen;
        // A swap has no targets until this first check finds them.
        let bench = (skill.whom == Whom::Bench)
            .then(|| Check::OnBench(layout.scenario.reach(user, Whom::Bench)));
        let mut checks =
            Vec::from_iter(bench.into_iter().chain(may_lack_part.then_some(Check::HasPart)));
        let gates: Option<Vec<Gate>> = skill.prices.iter().map(Price::gate).collect();
        checks.extend(gates.is_none().then_some(Check::Pays));
        let mut gates = gates.unwrap_or_default();
        for (status, traits) in layout.scenario.traits_of(user) {
            if traits.bars.binary_search(&skill.index).is_ok() {
                match layout.stacks(user, status) {
                    Some(stacks) => gates.push(Gate::is_zero(stacks)),
                    None => checks.push(Check::Never),
                }
            }
        }
        checks.extend((cannot_raise != 0 && !wastes).then_some(Check::NotDead(cannot_raise)));
        checks.extend(skill.row.filter(|_| skill.whom != Whom::Bench).map(|_| Check::InRow));
        let of_the_target = action.when.filter(|&when| layout.reads_the_target(when));
        checks.extend(
            of_the_target.map(|when| Check::HoldsFor(layout.table(when, user, skill.may_hit))),
        );
        (takes, gates, checks)
    }
}

fn chances(moves: &[Rc<Move>]) -> Option<Box<[f64]>> {
    let (mut chances, mut total) = (Vec::new(), 0.0);
    for option in moves {
        let is_like_the_first =
            (option.standing, option.fallen) == (moves[0].standing, moves[0].fallen);
        let weight = option.weight.fixed().filter(|&weight| {
            weight > 0.0 && is_like_the_first && option.gates.is_empty() && option.checks.is_empty()
        })?;
        total += weight;
        chances.push(weight / total);
    }
    chances.remove(0);
    chances.iter().all(|&chance| chance > 0.0 && chance < 1.0).then(|| chances.into())
}

fn involved(aim: Aim) -> Option<Check> {
    let (attacker, victim, or_any) = match aim {
        Aim::Attacker => (true, false, false),
        Aim::Victim => (false, true, false),
        Aim::AttackerOrRandom => (true, false, true),
        Aim::InvolvedOrRandom => (true, true, true),
        _ => return None,
    };
    Some(Check::Involved { attacker, victim, or_any })
}
