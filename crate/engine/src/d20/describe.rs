//! A monster in words, to check what was understood of a stat block.

use oddsmith_base::number::plain;

use super::Library;
use super::monster::*;
use crate::battle::check::name_for;
use crate::battle::words::listed;

/// Each line has a label and its text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Understood {
    pub name: String,
    pub lines: Vec<(String, String)>,
}

/// `1/4` for 0.25.
pub fn challenge_in_words(challenge: f64) -> String {
    if challenge > 0.0 && challenge < 1.0 {
        format!("1/{}", plain(1.0 / challenge))
    } else {
        plain(challenge)
    }
}

fn damage(parts: &[Damage]) -> Option<String> {
    let each = Vec::from_iter(parts.iter().map(|part| format!("{} {}", part.dice, part.kind)));
    (!each.is_empty()).then(|| each.join(" plus "))
}

fn effect(effect: &Effect) -> String {
    let save = |Save { ability, dc }| format!("DC {dc} {}", name_for(ABILITIES[ability]));
    let ending = effect.ending.map(|ending| match ending {
        Ending::Save(_) => "until it saves".into(),
        _ => "for a round".into(),
    });
    let conditions = (!effect.conditions.is_empty())
        .then(|| listed(effect.conditions.iter().map(|it| it.word())));
    let parts = [
        effect.save.map(|it| format!("{} save or", save(it))),
        damage(&effect.damage),
        effect.is_halved_by_save.then(|| "(half on a save)".into()),
        conditions,
        damage(effect.ongoing.as_slice()).map(|it| format!("with {it} each turn")),
        ending.filter(|_| effect.lingers()),
        effect.petrifies.then(|| "or is petrified".into()),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(" ")
}

fn action(action: &Action) -> String {
    let timing = action.timing.as_ref().map(|timing| match timing {
        Timing::Bonus => "bonus action".into(),
        Timing::Extra => "beside its attacks".into(),
        Timing::Legendary(1) => "legendary action".into(),
        Timing::Legendary(cost) => format!("{cost} legendary actions"),
        Timing::OnDeath => "when it dies".into(),
        Timing::WhenStruck => "when hit in melee".into(),
        Timing::EachTurn => "on each of its turns".into(),
        Timing::Aura => "on those who are near".into(),
        Timing::Charge(attack) => format!("with {attack} in round 1"),
    });
    let limit = action.limit.map(|limit| match limit {
        Limit::Recharge(1) => "once a round".into(),
        Limit::Recharge(face) => format!("recharge on {face} or more"),
        Limit::Uses(uses) => format!("{uses} a day"),
    });
    let parts = [
        timing,
        limit,
        action.area.map(|area| ["small area", "large area", "all foes"][area as usize].into()),
        action.needs.map(|needed| format!("on a {} target", needed.word())),
        (!action.repeats.is_empty()).then(|| action.repeats.join(" or ")),
        action.attack.map(|attack| format!("{:+} to hit", attack.bonus)),
        damage(&action.damage),
        damage(action.wounded_damage.as_slice()).map(|it| format!("{it} at half HP")),
        action.drains_life.then(|| "drains life".into()),
        action.effect.as_ref().map(effect),
        action.healing.as_ref().map(|dice| format!("heals {dice}")),
    ];
    listed(parts.into_iter().flatten())
}

fn routine(steps: &[Step]) -> String {
    let step = |Step { count, any_of }: &Step| match any_of.is_empty() {
        true => format!("{count} × its best attack"),
        false => format!("{count} × {}", any_of.join(" or ")),
    };
    listed(steps.iter().map(step))
}

impl Library {
    pub fn understood(&self, monster: &Monster) -> Understood {
        let Monster { hp, ac, initiative, .. } = monster;
        let rating = monster.challenge.map(|it| format!("challenge {}", challenge_in_words(it)));
        let kind = Some(monster.kind.clone()).filter(|kind| !kind.is_empty());
        let saves = ABILITIES
            .iter()
            .zip(monster.saves)
            .map(|(it, save)| format!("{} {save:+}", name_for(it)));
        let mut lines = vec![
            ("Kind".to_owned(), listed(kind.into_iter().chain(rating))),
            ("Figures".into(), format!("HP {hp}, AC {ac}, initiative {initiative:+}")),
            ("Saves".into(), listed(saves)),
        ];
        for Defence { types, factor, is_only_nonmagical } in &monster.defences {
            let label = if *factor == 0.0 {
                "Immune"
            } else if *factor < 1.0 {
                "Resists"
            } else {
                "Vulnerable"
            };
            let proviso = if *is_only_nonmagical { " from nonmagical weapons" } else { "" };
            lines.push((label.into(), listed(types) + proviso));
        }
        lines.push(("Cannot be".into(), listed(monster.immune_to.iter().map(|it| it.word()))));
        let traits = monster.traits.iter().map(|it| match listed(&it.figures) {
            figures if figures.is_empty() => it.name.clone(),
            figures => format!("{} ({figures})", it.name),
        });
        lines.push(("Traits".into(), listed(traits)));
        lines.push((
            "Multiattack".into(),
            Vec::from_iter(monster.routines.iter().map(|it| routine(it))).join("; or "),
        ));
        lines.extend(monster.actions.iter().map(|it| (it.name.clone(), action(it))));
        if let Some(casting) = &monster.casting {
            let played = casting.spells.iter().filter(|it| self.spell(&it.name).is_some());
            let spells = listed(played.map(|it| {
                it.uses.map_or(it.name.clone(), |uses| format!("{} ({uses} a day)", it.name))
            }));
            lines.extend(
                (!spells.is_empty()).then(|| (format!("Spells, DC {}", casting.dc), spells)),
            );
        }
        let (major, minor): (Vec<_>, _) =
            self.left_out(monster).into_iter().partition(|it| it.weight > Weight::Minor);
        for (label, list) in [("Not played, could matter", major), ("Not played", minor)] {
            lines.push((label.into(), listed(list.iter().map(LeftOut::label))));
        }
        lines.retain(|line| !line.1.is_empty());
        Understood { name: monster.name.clone(), lines }
    }
}
