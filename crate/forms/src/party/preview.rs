//! What a formula can come to, for one user and one target at the start of a battle.

use oddsmith_base::formula::Expr;
use oddsmith_base::number::{percent, rounded};
use oddsmith_battle::scenario::{HP, Scenario, StatValue, Term, Who};
use oddsmith_engine::battle::words::stat_name;

struct Trial<'a> {
    scenario: &'a Scenario,
    slot: f64,
    /// A fighter and a stat that the formula reads but that fighter lacks.
    gap: Option<(usize, usize)>,
    /// The formula reads something that has no value before the battle, such as a hit's damage.
    is_unknown: bool,
}

impl Trial<'_> {
    fn bind(&mut self, formula: usize, pair: [usize; 2]) -> Expr<()> {
        let scenario = self.scenario;
        scenario.formulas[formula].expr.fold(&mut |term| {
            let at = pair[usize::from(term.who() == Some(Who::Target))];
            let fighter = &scenario.fighters[at];
            let standing = |side| {
                let fielded =
                    scenario.fighters.iter().filter(|it| it.side == side && it.place.is_some());
                fielded.filter(|it| it.starts_with(HP) > 0.0).count() as f64
            };
            Expr::Number(match *term {
                Term::Stat(_, stat) | Term::Full(_, stat)
                    if fighter.stats[stat] == StatValue::Lacks =>
                {
                    self.gap = Some((at, stat));
                    0.0
                }
                Term::Stat(_, stat) => match fighter.stats[stat] {
                    StatValue::Rolled(roll) => return self.bind(roll, [at; 2]),
                    _ => fighter.starts_with(stat),
                },
                Term::Full(_, stat) => fighter.full(stat),
                Term::Level(_) => fighter.level,
                Term::Round => 1.0,
                Term::Journey(_) => 0.0,
                Term::Allies(_) => standing(fighter.side),
                Term::Foes(_) => standing(fighter.side.foe()),
                Term::Items(_, item) => fighter.side.of(&scenario.teams).items[item],
                Term::Slot => self.slot,
                Term::Effectiveness(element) => scenario.effectiveness(element, at),
                Term::Row(_) => scenario.starting_row(at),
                Term::Benched(_, of_foes) => {
                    let benched = scenario
                        .fighters
                        .iter()
                        .filter(|it| it.starts_benched() && (it.side != fighter.side) == of_foes);
                    benched.count() as f64
                }
                Term::Matchup(_) => {
                    let foes = (0..scenario.fighters.len()).filter(|&foe| {
                        scenario.fighters[foe].side != fighter.side
                            && scenario.fighters[foe].place.is_some()
                    });
                    foes.map(|foe| scenario.matchup(at, foe)).sum::<f64>()
                        / standing(fighter.side.foe()).max(1.0)
                }
                Term::CanAct(_) => 1.0,
                Term::Position(_) => scenario.position(at),
                Term::HighestLevel(_, of_foes) => scenario.highest_level(at, of_foes),
                Term::Hit(_)
                | Term::Cause(_)
                | Term::ExpectedDamage
                | Term::ExpectedHealing
                | Term::RolledDamage
                | Term::RolledHealing
                | Term::Left(_) => {
                    self.is_unknown = true;
                    0.0
                }
                Term::Stacks(..)
                | Term::HelpComing(_)
                | Term::Value(_)
                | Term::SlotsSpent
                | Term::Taken(_) => 0.0,
            })
        })
    }
}

/// Describes a formula's range, as `= 20 to 40`. `None` for a place that holds no formula.
pub(super) fn range(
    scenario: &Scenario,
    place: &str,
    pair: [usize; 2],
    is_chance: bool,
) -> Option<String> {
    let formula =
        scenario.formulas.iter().position(|formula| formula.place.eq_ignore_ascii_case(place))?;
    // A derived stat depends on its own unit and not on `pair`, so `stat` previews it instead.
    let mut derived = scenario.fighters.iter().flat_map(|fighter| &fighter.derived);
    derived.all(|stat| stat.1 != formula).then_some(())?;
    let action = scenario.actions.iter().find(|action| action.formulas.contains(&formula));
    let mut trial = Trial {
        scenario,
        slot: action.and_then(|action| action.slot).unwrap_or(0).into(),
        gap: None,
        is_unknown: false,
    };
    let [low, high] = trial.bind(formula, pair).range(&|()| [0.0; 2]);
    if let Some((fighter, stat)) = trial.gap {
        return Some(format!(
            "{} has no {}.",
            scenario.fighters[fighter].title.name,
            stat_name(&scenario.stats[stat].id)
        ));
    }
    (!trial.is_unknown).then_some(())?;
    let words = |number: f64| {
        if is_chance { percent((number * 1e3).round() / 1e3) } else { rounded(number, 4) }
    };
    Some(match (words(low), words(high)) {
        _ if low == f64::INFINITY => "= as large as can be".into(),
        _ if !(high - low).is_finite() => "Its range has no bound.".into(),
        (low, high) if low == high => format!("= {low}"),
        (low, high) => format!("= {low} to {high}"),
    })
}

/// Describes the value that a unit has for a stat written as a formula or a table.
pub(super) fn stat(scenario: &Scenario, unit: &str, stat: &str) -> Option<String> {
    let same = oddsmith_engine::battle::file::same;
    let at = scenario
        .fighters
        .iter()
        .position(|fighter| same(&scenario.units[fighter.unit].title.id, unit))?;
    match scenario.fighters[at].stats
        [scenario.stats.iter().position(|known| same(&known.id, stat))?]
    {
        StatValue::Fixed(amount) => Some(format!("= {}", rounded(amount, 6))),
        StatValue::Rolled(roll) => range(scenario, &scenario.formulas[roll].place, [at; 2], false),
        StatValue::Lacks => None,
    }
}
