//! Takes apart a monster in the JSON of the 5e-bits API.

use serde_json::Value;

use super::prose::{normal, plain};
use super::{Block, Entry, Section, ability_named, attack};

const SCORES: [&str; 6] =
    ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];
const SECTIONS: [(&str, Section); 5] = [
    ("special_abilities", Section::Traits),
    ("actions", Section::Actions),
    ("bonus_actions", Section::BonusActions),
    ("reactions", Section::Reactions),
    ("legendary_actions", Section::LegendaryActions),
];

pub fn is_a_monster(text: &str) -> bool {
    serde_json::from_str::<Value>(text).is_ok_and(|json| {
        let one = json.get(0).unwrap_or(&json);
        ["hit_points", "armor_class", "challenge_rating"].iter().all(|key| one.get(key).is_some())
    })
}

fn list(value: &Value) -> &[Value] {
    value
        .as_array()
        .map_or(if value.is_null() { &[] } else { std::slice::from_ref(value) }, Vec::as_slice)
}

/// A string, or the name of a reference.
fn words(value: &Value) -> String {
    plain(value.as_str().or(value["name"].as_str()).or(value["index"].as_str()).unwrap_or_default())
}

fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).filter(|it| it.is_finite())
}

fn whole<T: TryFrom<i64>>(value: &Value) -> Option<T> {
    let number = number(value)?;
    (number.abs() < 1e6).then(|| T::try_from(number as i64).ok())?
}

/// The limit on an ability as a printed heading has it.
fn usage(usage: &Value) -> Option<String> {
    Some(match usage["type"].as_str()? {
        "per day" => format!(" ({}/Day)", whole::<u32>(&usage["times"]).unwrap_or(1)),
        "recharge on roll" => {
            format!(" (Recharge {}-6)", whole::<u32>(&usage["min_value"]).unwrap_or(6))
        }
        "recharge after rest" => " (Recharges after a Rest)".into(),
        _ => return None,
    })
}

/// The printed sentence for an ability that has only figures.
fn sentence_for(ability: &Value) -> Option<String> {
    let part = |part: &Value| {
        let part = part["from"]["options"].get(0).unwrap_or(part);
        format!("{} {} damage", words(&part["damage_dice"]), words(&part["damage_type"]))
    };
    let damage = Vec::from_iter(list(&ability["damage"]).iter().map(part)).join(" plus ");
    let uses = list(&ability["actions"]).iter().map(|it| {
        format!("{} {} attacks", whole::<u32>(&it["count"]).unwrap_or(1), words(&it["action_name"]))
    });
    let (uses, save) = (Vec::from_iter(uses).join(" and "), &ability["dc"]);
    if let Some(bonus) = whole::<i32>(&ability["attack_bonus"]).filter(|_| !damage.is_empty()) {
        Some(format!("Melee Weapon Attack: {bonus:+} to hit. Hit: {damage}."))
    } else if damage.is_empty() {
        (!uses.is_empty()).then(|| format!("It makes {uses}."))
    } else {
        let (dc, with) =
            (whole::<u32>(&save["dc_value"])?, SCORES[ability_named(&words(&save["dc_type"]))?]);
        let half =
            if save["success_type"] == "half" { ", or half as much on a success" } else { "" };
        Some(format!(
            "The target must make a DC {dc} {with} saving throw, taking {damage} on a failure{half}."
        ))
    }
}

fn read_entries(ability: &Value, section: Section, entries: &mut Vec<Entry>) {
    let heading = words(&ability["name"]).trim_end_matches('.').to_owned()
        + &usage(&ability["usage"]).unwrap_or_default();
    let printed = ability["desc"].as_str().unwrap_or_default();
    let says_it_all = attack::begins_an_attack(&normal(printed))
        || ability["damage"].is_null()
        || printed.contains("damage");
    let text = sentence_for(ability)
        .filter(|_| printed.trim().is_empty() || !says_it_all)
        .unwrap_or(printed.into());
    entries.push(Entry { section, heading, lines: Vec::new() });
    for line in text.lines().map(plain).filter(|line| !line.is_empty()) {
        match pattern!(r"^(\w+ Breath)\. (.*)").captures(&line) {
            Some(one) => entries.push(Entry {
                section,
                heading: one[1].into(),
                lines: vec![(None, one[2].into())],
            }),
            None => entries
                .last_mut()
                .into_iter()
                .for_each(|entry| entry.lines.push((None, line.clone()))),
        }
    }
}

pub fn read(text: &str) -> Result<Block, String> {
    let json: Value = serde_json::from_str(text).map_err(|error| match error.is_eof() {
        true => format!("Line {}: The JSON is cut off.", error.line()),
        false => format!("Line {}: This is not valid JSON: {error}.", error.line()),
    })?;
    let [json] = list(&json) else {
        return Err(format!(
            "This is a list of {} monsters. Load one at a time.",
            list(&json).len()
        ));
    };
    let armors = list(&json["armor_class"]).iter().filter(|it| it["type"] != "condition");
    let kind = words(&json["type"]).to_lowercase();
    let mut block = Block {
        name: words(&json["name"]),
        kind: kind.rsplit(' ').next().unwrap_or_default().trim_end_matches('s').into(),
        challenge: number(&json["challenge_rating"]),
        hp: whole(&json["hit_points"]),
        ac: armors.filter_map(|it| whole(it.get("value").unwrap_or(it))).max(),
        scores: SCORES
            .iter()
            .filter_map(|key| whole(&json[key]))
            .collect::<Vec<_>>()
            .try_into()
            .ok(),
        flies: json["speed"].get("fly").is_some(),
        ..Block::default()
    };
    if block.scores.is_none() {
        block.doubt(None, "The six ability scores are missing or incomplete, so they count as 10.");
    }
    for proficiency in list(&json["proficiencies"]) {
        let name = words(&proficiency["proficiency"]).to_lowercase();
        let ability =
            name.strip_prefix("saving").and_then(|it| ability_named(it.rsplit([' ', '-']).next()?));
        ability.inspect(|&at| block.saves[at] = whole(&proficiency["value"]));
    }
    let defences = [
        ("damage_vulnerabilities", 2.0),
        ("damage_resistances", 0.5),
        ("damage_immunities", 0.0),
        ("condition_immunities", 0.0),
    ];
    for (key, factor) in defences {
        block.defences.extend(list(&json[key]).iter().map(|entry| (factor, words(entry), None)));
    }
    for (key, section) in SECTIONS {
        list(&json[key])
            .iter()
            .for_each(|ability| read_entries(ability, section, &mut block.entries));
    }
    Ok(block)
}
