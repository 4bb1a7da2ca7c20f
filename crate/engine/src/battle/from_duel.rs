//! A duel written as a scenario, to grow into a party battle.

use oddsmith_base::choice::Choice;
use oddsmith_base::luck::Model;
use oddsmith_base::number::plain;
use oddsmith_base::{Problems, Side};
use oddsmith_duel::{Order, Rules, stats_of};
use toml_edit::Value;

use crate::duel::Request;
use crate::summary::InWords;

fn number(value: f64) -> String {
    // TOML integers end at 2^63, and `plain` never writes one that large.
    plain(value + 0.0)
}

fn order(order: Order) -> &'static str {
    match order {
        Order::Faster => {
            "order = \"speed\"\nreroll = false   # at equal speed one coin decides the whole battle"
        }
        Order::Rolled => {
            "order = \"initiative\"\n\
             # Each goes first with its share of the speed, rolled once a battle.\n\
             initiative = \"speed / -log(uniform(0, 1))\""
        }
        _ => "order = \"gauge\"",
    }
}

/// The named values that the rules need, and the attack's keys.
fn attack(rules: &Rules) -> (Vec<(&'static str, f64)>, String) {
    let mut values = Vec::new();
    let mut hit = "attack / (attack + target.defense)".to_owned();
    if rules.miss > 0.0 {
        values.push(("miss", rules.miss));
        hit += " * (1 - miss)";
    }
    if rules.evasion > 0.0 {
        values.push(("evasion", rules.evasion));
        hit += " * (1 - evasion * (speed == target.speed ? 0.5 : target.speed / (speed + target.speed)))";
    }
    values.extend(rules.flat_defense.map(|factor| ("flat_defense", factor)));
    let base = match rules.flat_defense {
        Some(_) => "attack - flat_defense * target.defense",
        None => "attack * (100 - target.defense) / 100",
    };
    let mut keys = format!(
        "hit_chance = \"attack > 0 ? {hit} : 0\"\ndamage = \"max(1, {base}) + uniform(0, attack / 10)\"\n"
    );
    if rules.crit > 0.0 {
        keys += &format!(
            "crit_chance = {}\ncrit_multiplier = {}\n",
            number(rules.crit),
            number(rules.crit_multiplier)
        );
    }
    (values, keys)
}

/// The text of a scenario with the same odds as a duel. Its units are `a` and `b`.
pub fn from_duel(duel: &Request) -> Result<String, Problems> {
    let report = crate::duel::report_of(duel, None, None)?;
    let quoted = |text: String| Value::from(text).to_string();
    let (values, attack) = attack(&duel.rules);
    let mut text = format!(
        "format = 1\n\n[rules]\n{}\nround_limit = {}\n",
        order(duel.rules.order),
        duel.rules.round_limit
    );
    if duel.rules.luck != Model::Dice {
        let Rules { luck, cards, event, from_zero, start, .. } = duel.rules;
        let cards = cards.map(|cards| format!(", cards = {cards}")).unwrap_or_default();
        text += &format!(
            "luck = {{ hit = \"{}\"{cards}, event = \"{}\", from_zero = {from_zero}, start = \"{}\" }}\n",
            luck.word(),
            event.word(),
            start.word()
        );
    }
    if !values.is_empty() {
        text += "\n[values]\n";
        values.iter().for_each(|(name, value)| text += &format!("{name} = {}\n", number(*value)));
    }
    text += "\n[sides]\na = { units = [\"a\"] }\nb = { units = [\"b\"] }\n";
    text += &format!("\n[actions.attack]\n{attack}");
    for side in Side::BOTH {
        let [attack, defense, speed, hp] = stats_of(duel.fighter(side)).map(number);
        let name = quoted(report.words().name(side).chars().take(100).collect());
        text += &format!(
            "\n[units.{}]\nname = {name}\nhp = {hp}\nattack = {attack}\ndefense = {defense}\nspeed = {speed}\n\
             tactics = [{{ use = \"attack\" }}]\n",
            side.pick("a", "b"),
        );
    }
    Ok(text)
}
