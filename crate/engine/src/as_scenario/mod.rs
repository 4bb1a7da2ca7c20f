//! A duel written as a scenario, to grow into a party battle.

mod rolled_test;

use oddsmith_base::choice::Choice;
use oddsmith_base::formula::{Expr, Op, double_dice, parse, replace_names};
use oddsmith_base::luck::Model;
use oddsmith_base::number::plain;
use oddsmith_base::{Problem, Problems, Side};
use oddsmith_duel::fighter::{StatValue, stat_of};
use oddsmith_duel::formulas::{GameOrder, Opening, Rule, Ties};
use oddsmith_duel::matchup::Rolls;
use oddsmith_duel::{Order, Rules};
use toml_edit::{Key, Value};

use crate::battle::file::keys;
use crate::battle::trial::Outline;
use crate::duel::game::{GameFile, HP, Term, classic_formulas, file_of};
use crate::duel::{Request, report_of};
use crate::summary::InWords;

/// On a gauge: whether the user has a turn at the very end of this round, as the faster of the two always has.
const ENDS_THE_ROUND: &str = "gauge_speed >= target.gauge_speed \
    || (gauge_speed > 0 && (round_number * gauge_speed) % target.gauge_speed == 0)";

/// The parts of a scenario that depend on the duel's game, as lines of TOML.
#[derive(Default)]
struct Parts {
    order: String,
    values: String,
    attack: String,
    /// Empty unless the follow-ups need an action of their own.
    follow_up: String,
    /// Both units have these.
    triggers: String,
    /// Whether the game's hit chance rolls its own dice.
    rolls_to_hit: bool,
    /// Further stats of each unit.
    stats: [String; 2],
}

fn line(key: &str, value: &StatValue) -> String {
    let value = match value {
        // TOML integers end at 2^63, and `plain` never writes one that large.
        StatValue::Number(number) => plain(number + 0.0),
        StatValue::Text(text) => Value::from(text).to_string(),
    };
    format!("{} = {value}\n", Key::new(key))
}

fn number_line(key: &str, number: f64) -> String {
    line(key, &StatValue::Number(number))
}

fn text_line(key: &str, text: impl Into<String>) -> String {
    line(key, &StatValue::Text(text.into()))
}

fn rolled_order(initiative: &str) -> String {
    "order = \"initiative\"\n# Each goes first with its share of the speed, rolled once a battle.\n"
        .to_owned()
        + &text_line("initiative", format!("{initiative} / -log(uniform(0, 1))"))
}

fn classic(rules: &Rules) -> Parts {
    let order = match rules.order {
        Order::Faster => {
            "order = \"speed\"\nreroll = false   # at equal speed one coin decides the whole battle\n".into()
        }
        Order::Rolled => rolled_order("speed"),
        _ => text_line("order", "gauge"),
    };
    let mut values = String::new();
    let [hit, damage] = classic_formulas(rules, &mut |name, value| {
        values += &number_line(name, value);
        name.into()
    });
    let mut attack = text_line("hit_chance", hit) + &text_line("damage", damage);
    if rules.crit > 0.0 {
        attack += &(number_line("crit_chance", rules.crit)
            + &number_line("crit_multiplier", rules.crit_multiplier));
    }
    Parts { order, values, attack, ..Parts::default() }
}

/// A stat's key in a unit, where some words have a meaning of their own.
fn key_of(id: &str) -> String {
    let is_reserved = id != "level" && keys::UNIT.iter().any(|key| key.name == id);
    if is_reserved { format!("{id}_stat") } else { id.into() }
}

fn refusal(why: &str) -> Problems {
    Problem::new("game", format!("This game cannot be played as a party battle yet: {why}")).into()
}

/// A duel under a game other than the classic one.
struct UnderGame<'a> {
    duel: &'a Request,
    file: &'a GameFile,
}

impl UnderGame<'_> {
    fn has_dice(&self, id: &str) -> bool {
        Side::BOTH
            .into_iter()
            .any(|side| matches!(stat_of(self.duel.fighter(side), id), Some(StatValue::Text(_))))
    }

    /// A formula in the scenario's names. If `doubles`, the user's stats that hold dice are their critical versions.
    fn translated(&self, text: &str, rule: Rule, doubles: bool) -> String {
        replace_names(text.trim(), &mut |name| match self.file.term(name, rule) {
            _ if GameFile::is_the_rolled_damage(name, rule) => Some("rolled_damage".into()),
            Ok(Term::Stat { id, of_foe: false }) if doubles && self.has_dice(&id) => {
                Some(format!("critical_{id}"))
            }
            Ok(Term::Stat { id, of_foe }) if key_of(&id) != id => {
                Some(format!("{}{}", if of_foe { "target." } else { "" }, key_of(&id)))
            }
            _ => None,
        })
    }

    fn formula(&self, rule: Rule) -> String {
        self.translated(self.file.formula(rule), rule, false)
    }

    fn has_follow_ups(&self) -> bool {
        self.file.formula(Rule::FollowUps) != "0"
    }

    fn order(&self, parts: &mut Parts) {
        let Opening { order, reroll, ties } = self.file.opening;
        let initiative = self.formula(Rule::Initiative);
        parts.order = match order {
            GameOrder::Alternating => {
                let first = if ties == Ties::A { "a" } else { "random" };
                text_line("order", "sides") + &text_line("first", first) + "alternate = true\n"
            }
            GameOrder::Rolled => rolled_order(&format!("({initiative})")),
            // The follow-ups compare both speeds, and a formula can read only a stat of the target.
            GameOrder::Gauge if self.has_follow_ups() => {
                parts
                    .stats
                    .iter_mut()
                    .for_each(|own| *own += &text_line("gauge_speed", &initiative));
                text_line("order", "gauge") + &text_line("speed", "gauge_speed")
            }
            GameOrder::Gauge => text_line("order", "gauge") + &text_line("speed", initiative),
            GameOrder::Faster => {
                text_line("order", "initiative") + &text_line("initiative", initiative)
            }
        };
        if ties == Ties::A && matches!(order, GameOrder::Faster | GameOrder::Gauge) {
            parts.order += &text_line("ties", "a");
        }
        if order != GameOrder::Alternating {
            parts.order += &format!("reroll = {reroll}\n");
        }
    }

    /// `strike` has the keys of an action that strikes once.
    fn follow_ups(&self, strike: &str, parts: &mut Parts) {
        use Op::{AtLeast, AtMost, Equal, Greater, Less, Not, Unequal};
        let count = self.formula(Rule::FollowUps);
        let is_a_test = matches!(
            parse(&count),
            Ok(Expr::Step(Less | AtMost | Greater | AtLeast | Equal | Unequal | Not, _))
        );
        let mut action = "attack";
        if !is_a_test || self.file.formula(Rule::Strikes) != "1" {
            (action, parts.follow_up) =
                ("follow_up", strike.to_owned() + &text_line("hits", &count));
        }
        let has_any = if is_a_test { count } else { format!("({count}) > 0") };
        let trigger = |event: &str, when: &str| {
            format!(
                "  {{ event = \"{event}\", use = \"{action}\", when = {} }},\n",
                Value::from(when)
            )
        };
        let triggers = match self.file.opening.order {
            GameOrder::Gauge => [
                "  # The slower follows up at once, unless both turns come at the same instant.\n"
                    .into(),
                trigger(
                    "turn_end",
                    &format!("({has_any}) && gauge_speed > 0 && !({ENDS_THE_ROUND})"),
                ),
                trigger("round_end", &format!("({has_any}) && ({ENDS_THE_ROUND})")),
            ]
            .concat(),
            _ => trigger("round_end", &has_any),
        };
        parts.triggers = format!("triggers = [\n{triggers}]\n");
    }

    /// A part of the hit chance with its dice spelled out, also a stat that holds some. The other names stay unknown.
    fn with_rolls(&self, text: &str) -> Option<Expr<()>> {
        Some(parse(text).ok()?.fold(&mut |name| match self.file.term(name, Rule::HitChance) {
            Ok(Term::Die(sides)) => Expr::die(sides),
            Ok(Term::Stat { id, .. }) if self.has_dice(&id) => {
                Expr::Step(Op::Dice, vec![Expr::Read(()); 2])
            }
            _ => Expr::Read(()),
        }))
    }

    /// A scenario's chances may not roll. One that does becomes a formula of the stats, or else a stat of each unit.
    fn hit_chance(&self, parts: &mut Parts) -> Result<String, Problems> {
        let mut with_dice = self.duel.clone();
        with_dice.rules.luck = Model::Dice;
        let (_, matchup) = with_dice.checked()?;
        let rolls = |side| matches!(&matchup.rolls, Rolls::Formulas(it) if it.of(side, Rule::HitChance).rolls());
        if !Side::BOTH.into_iter().any(rolls) {
            return Ok(self.formula(Rule::HitChance));
        }
        parts.rolls_to_hit = Side::BOTH.into_iter().all(rolls);
        let test = self.file.formula(Rule::HitChance);
        if let Some(chance) = rolled_test::chance_of(test, &|part| self.with_rolls(part)) {
            return Ok(self.translated(&chance, Rule::HitChance, false));
        }
        for side in Side::BOTH {
            let hit = matchup
                .strike(side)
                .hit
                .map_err(|_| refusal("a scenario's hit chance may not roll."))?;
            *side.of_mut(&mut parts.stats) += &number_line("chance_to_hit", hit.yes);
        }
        Ok("chance_to_hit".into())
    }

    /// What a critical hit multiplies the damage by, if that is all that it does.
    fn crit_multiplier(&self) -> Option<f64> {
        let is_plain = !self.file.crit_doubles_dice && !self.file.damage_reads_critical();
        let rolls = parse(self.file.formula(Rule::CritChance)).is_ok_and(|chance| chance.rolls());
        let Ok(Expr::Step(Op::Multiply, factors)) = parse(self.file.formula(Rule::CritDamage))
        else {
            return None;
        };
        let is_damage = |it: &Expr<_>| matches!(it, Expr::Read(name) if GameFile::is_the_rolled_damage(name, Rule::CritDamage));
        factors
            .iter()
            .find_map(Expr::number)
            .filter(|_| is_plain && !rolls && factors.iter().any(is_damage))
    }

    fn damage(&self, parts: &mut Parts) -> String {
        let (plain, chance) = (self.formula(Rule::Damage), self.formula(Rule::CritChance));
        if !self.file.uses(Rule::CritDamage) && !self.file.damage_reads_critical() {
            return text_line("damage", plain);
        } else if let Some(multiplier) = self.crit_multiplier() {
            return text_line("damage", plain)
                + &text_line("crit_chance", chance)
                + &number_line("crit_multiplier", multiplier);
        }
        let doubles = self.file.crit_doubles_dice;
        for stat in self.duel.stat_list().iter().filter(|stat| doubles && self.has_dice(&stat.id)) {
            for side in Side::BOTH {
                let value = match stat_of(self.duel.fighter(side), &stat.id) {
                    Some(StatValue::Text(dice)) => StatValue::Text(double_dice(&dice, &|_| false)),
                    number => number.unwrap_or(StatValue::Number(0.0)),
                };
                *side.of_mut(&mut parts.stats) += &line(&format!("critical_{}", stat.id), &value);
            }
        }
        let [roll, made] = [Rule::Damage, Rule::CritDamage]
            .map(|rule| self.translated(&self.file.in_a_critical_hit(rule), rule, doubles));
        let either = match made.as_str() {
            "rolled_damage" if roll == plain => plain,
            "rolled_damage" => format!("if (critical) ({roll}) else ({plain})"),
            _ => format!("if (critical) (rolled_damage = ({roll}); {made}) else ({plain})"),
        };
        text_line("damage", format!("critical = random() < ({chance});\n{either}"))
    }

    fn parts(&self) -> Result<Parts, Problems> {
        let mut parts = Parts::default();
        self.order(&mut parts);
        let strike =
            text_line("hit_chance", self.hit_chance(&mut parts)?) + &self.damage(&mut parts);
        if self.has_follow_ups() {
            self.follow_ups(&strike, &mut parts);
        }
        parts.attack = strike;
        if self.file.formula(Rule::Strikes) != "1" {
            parts.attack += &text_line("hits", self.formula(Rule::Strikes));
        }
        Ok(parts)
    }
}

fn luck_line(&Rules { luck, cards, event, from_zero, start, .. }: &Rules) -> Option<String> {
    let cards = cards.map(|cards| format!(", cards = {cards}")).unwrap_or_default();
    let (model, event, start) = (luck.word(), event.word(), start.word());
    (luck != Model::Dice).then(|| {
        format!("luck = {{ hit = \"{model}\"{cards}, event = \"{event}\", from_zero = {from_zero}, start = \"{start}\" }}\n")
    })
}

/// The text of a scenario with the same odds as a duel. Its units are `a` and `b`. It is refused for a game with a
/// formula that a scenario cannot state.
pub fn from_duel(duel: &Request) -> Result<String, Problems> {
    let report = report_of(duel, None, None)?;
    let duel = report.words().request();
    let Parts { order, values, attack, follow_up, triggers, rolls_to_hit, stats } = match &duel.game
    {
        Some(game) => UnderGame { duel, file: file_of(game) }.parts()?,
        None => classic(&duel.rules),
    };
    let mut text =
        format!("format = 1\n\n[rules]\n{order}round_limit = {}\n", duel.rules.round_limit);
    // A duel does not roll twice for a formula that rolls its own dice.
    if !(rolls_to_hit && duel.rules.luck == Model::TwoRolls) {
        text.extend(luck_line(&duel.rules));
    }
    if !values.is_empty() {
        text += &format!("\n[values]\n{values}");
    }
    text += "\n[sides]\na = { units = [\"a\"] }\nb = { units = [\"b\"] }\n";
    text += &format!("\n[actions.attack]\n{attack}");
    if !follow_up.is_empty() {
        text += &format!("\n[actions.follow_up]\n{follow_up}");
    }
    for side in Side::BOTH {
        let name: String = report.words().name(side).chars().take(100).collect();
        text += &format!("\n[units.{}]\n{}", side.pick("a", "b"), text_line("name", name));
        let others = duel.stat_list().iter().map(|stat| stat.id.as_str()).filter(|&id| id != HP);
        for id in [HP].into_iter().chain(others) {
            text.extend(stat_of(duel.fighter(side), id).map(|value| line(&key_of(id), &value)));
        }
        text += &format!("{}tactics = [{{ use = \"attack\" }}]\n{triggers}", side.of(&stats));
    }
    match duel.game.is_some().then(|| Outline::of(&text)) {
        Some(Err(problems)) => {
            Err(refusal(&problems.iter().take(1).map(|it| it.message.clone()).collect::<String>()))
        }
        _ => Ok(text),
    }
}
