//! Reads the lists of resistances, immunities and vulnerabilities.

use oddsmith_base::problem::quote;

use super::Block;
use super::prose::{TYPES, normal};
use crate::d20::monster::{Condition, Defence, LeftOut, Monster, Weight};

const WEAPON_TYPES: [&str; 3] = ["bludgeoning", "piercing", "slashing"];

pub fn read(block: &mut Block, monster: &mut Monster) {
    for (factor, list, line) in std::mem::take(&mut block.defences) {
        for group in normal(&list).split(';') {
            let provisos = pattern!(
                r"(from )?non-?magical( (attacks|weapons))?( (that aren't|not made with) \w+( weapons)?)?|\(from stoneskin\)"
            );
            let words = provisos.replace_all(group, "");
            let (mut types, mut is_understood) = (Vec::new(), true);
            for word in words.split([' ', ',', '.']).filter(|word| !word.is_empty()) {
                match Condition::ALL.iter().find(|it| it.1 == word) {
                    Some(&(condition, _)) if factor == 0.0 => monster.immune_to.push(condition),
                    _ if TYPES.split('|').any(|kind| kind == word) => types.push(word.to_owned()),
                    _ => {
                        is_understood &=
                            ["and", "damage", "exhaustion", "deafened", "none", "-"].contains(&word)
                    }
                }
            }
            if !is_understood {
                let name = match factor {
                    0.0 => "Special immunity",
                    ..1.0 => "Special resistance",
                    _ => "Special vulnerability",
                };
                block.doubt(line, format!("{} is not understood.", quote(group)));
                monster.left_out.push(LeftOut {
                    name: name.into(),
                    weight: Weight::Matters,
                    is_in_part: false,
                });
                continue;
            }
            // In “fire, bludgeoning from nonmagical attacks”, the proviso is not about fire.
            let (of_weapons, others): (Vec<_>, _) = types.into_iter().partition(|kind| {
                provisos.is_match(group) && WEAPON_TYPES.contains(&kind.as_str())
            });
            for (types, is_only_nonmagical) in [(others, false), (of_weapons, true)] {
                let is_alike = |it: &&mut Defence| {
                    (it.factor, it.is_only_nonmagical) == (factor, is_only_nonmagical)
                };
                match monster.defences.iter_mut().find(is_alike) {
                    Some(known) => known.types.extend(types),
                    None if types.is_empty() => {}
                    None => monster.defences.push(Defence { types, factor, is_only_nonmagical }),
                }
            }
        }
    }
    monster.immune_to.sort();
    monster.immune_to.dedup();
}
