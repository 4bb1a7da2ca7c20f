//! The steps of "How it is calculated" under a game: its formulas as they were written, with the user's numbers.

use oddsmith_base::Side;
use oddsmith_base::choice::Choice;
use oddsmith_base::formula::replace_names;
use oddsmith_base::luck::Model;
use oddsmith_base::number::{counted, exact_percent, plain, rounded};
use oddsmith_duel::fighter::{StatValue, stat_of};
use oddsmith_duel::formulas::{GameOrder, Rule, Ties};
use oddsmith_duel::matchup::Rolls;

use super::working::Step;
use crate::duel::Report;
use crate::duel::game::{GameFile, Term};
use crate::summary::Wording;

fn span([low, high]: [f64; 2]) -> String {
    super::hits::range_in_words([low, high], 4).replace('–', " to ")
}

impl Wording<'_, Report> {
    /// The formula with this side's and its foe's stats in place of their names.
    fn with_numbers(&self, file: &GameFile, rule: Rule, side: Side) -> String {
        let value = |id: &str, of_foe: bool| {
            Some(match stat_of(self.fighter(if of_foe { side.foe() } else { side }), id)? {
                StatValue::Number(number) if number >= 0.0 => plain(number),
                StatValue::Number(number) => format!("({})", plain(number)),
                StatValue::Text(dice) => format!("({dice})"),
            })
        };
        replace_names(file.formula(rule).trim(), &mut |name| match file.term(name, rule) {
            Ok(Term::Stat { id, of_foe }) if !GameFile::is_the_rolled_damage(name, rule) => {
                value(&id, of_foe)
            }
            _ => None,
        })
    }

    /// `result` gives what a side's formula comes to, if that is known.
    fn formula_step(
        &self,
        file: &GameFile,
        rule: Rule,
        result: &dyn Fn(Side) -> Option<String>,
    ) -> Step {
        let line = |side| {
            let sum = self.with_numbers(file, rule, side);
            let joint = if sum.contains('\n') { "\n" } else { " " };
            match result(side) {
                Some(result) if result.split(", ").next() == Some(&sum) => {
                    (self.label(side), result)
                }
                Some(result) => (self.label(side), format!("{sum}{joint}→ {result}")),
                None => (self.label(side), sum),
            }
        };
        Step {
            title: rule.label(),
            rule: file.formula(rule).trim().into(),
            lines: Side::BOTH.map(line).to_vec(),
        }
    }

    pub(super) fn game_strike_steps(&self, file: &GameFile) -> Vec<Step> {
        let damage = |side: Side| self.matchup.strike(side).damage.as_ref().ok();
        let hit = |side| {
            let note = if self.rules.luck == Model::TwoRolls && !self.rolls_to_hit() {
                ", after two rolls"
            } else {
                ""
            };
            Some(self.hit_chance(side)? + note)
        };
        let mut steps = vec![
            self.formula_step(file, Rule::HitChance, &hit),
            self.formula_step(file, Rule::Damage, &|side| damage(side)?.plain.map(span)),
        ];
        if file.uses(Rule::CritDamage) {
            let chance = |side| {
                Some(format!(
                    "{}% of hits",
                    rounded(damage(side)?.critical.and(damage(side))?.crit_chance * 100.0, 3)
                ))
            };
            steps.push(self.formula_step(file, Rule::CritChance, &chance));
            let mut step =
                self.formula_step(file, Rule::CritDamage, &|side| damage(side)?.critical.map(span));
            step.rule += if file.crit_doubles_dice { ", with twice the dice" } else { "" };
            step.rule += if file.damage_reads_critical() { ", where critical is 1" } else { "" };
            steps.push(step);
        }
        steps
    }

    pub(super) fn game_order_steps(&self, file: &GameFile) -> Vec<Step> {
        let (order, opening) = (self.matchup.order, file.opening);
        let counts =
            [(Rule::Strikes, order.strikes, "1"), (Rule::FollowUps, order.follow_ups, "0")];
        let mut steps: Vec<Step> =
            (counts.into_iter().filter(|&(rule, _, usual)| file.formula(rule) != usual))
                .map(|(rule, counts, _)| {
                    self.formula_step(file, rule, &|side| {
                        Some(counted((*side.of(&counts)).into(), "strike"))
                    })
                })
                .collect();
        let opens = |side: Side| {
            let Rolls::Formulas(formulas) = &self.matchup.rolls else { return None };
            let rolled = formulas.outcomes(side, Rule::Initiative).ok()?.ok()?;
            let rolled = span([rolled.least(), rolled.most()]);
            let leads = order.a_leads.ok().map(|a_leads| side.pick(a_leads, a_leads.opposite()))?;
            Some(match leads.yes {
                1.0 if order.pace > 1.0 => {
                    format!("{rolled}, for {} turns to each of the foe’s", rounded(order.pace, 4))
                }
                1.0 if leads.no == 0.0 => format!("{rolled}, and goes first"),
                0.0 => rolled,
                chance => format!(
                    "{rolled}, and goes first {} of the time",
                    exact_percent(chance, leads.bounds())
                ),
            })
        };
        let when = if opening.reroll { "in each round" } else { "once a battle" };
        let ties = if opening.ties == Ties::A {
            format!("{} wins a tie", self.name(Side::A))
        } else {
            "a coin settles a tie".into()
        };
        let rule = match opening.order {
            GameOrder::Faster => {
                format!("the higher initiative goes first, decided {when}; {ties}")
            }
            GameOrder::Rolled => {
                format!("a fighter’s share of the initiative is its chance to go first, {when}")
            }
            GameOrder::Gauge => format!("the n-th turn comes at time n ÷ initiative; {ties}"),
            GameOrder::Alternating if opening.ties == Ties::Coin => {
                "each opens every other round; a coin decides who starts".into()
            }
            GameOrder::Alternating => {
                format!(
                    "{} opens the odd rounds, and {} the even ones",
                    self.name(Side::A),
                    self.name(Side::B)
                )
            }
        };
        let follow_ups = if order.follow_ups == [0; 2] { "" } else { "; follow-ups come last" };
        steps.extend(
            file.uses(Rule::Initiative).then(|| self.formula_step(file, Rule::Initiative, &opens)),
        );
        steps.push(Step { title: "Turn order", rule: rule + follow_ups, lines: Vec::new() });
        steps
    }
}
