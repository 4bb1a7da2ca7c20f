//! The statuses that a monster's actions give. The conditions that they include are in the library's rules.

use super::{Keys, Writer, immunity, list_of, quoted};
use crate::battle::check::name_for;
use crate::d20::monster::{ABILITIES, Condition, Effect, Ending, Save, Timing};

const WHEN_GIVER_FALLS: &str = r#"{ at = "turn_start", when = "user.hp <= 0" }"#;

fn is_a_hold(effect: &Effect) -> bool {
    effect.conditions.iter().any(|it| matches!(it, Condition::Grappled | Condition::Swallowed))
}

fn by_save(moment: &str, Save { ability, dc }: Save) -> (String, String) {
    let with = ABILITIES[ability];
    (
        format!("{with}_{dc}"),
        format!(r#"{{ at = "{moment}", save = {{ with = "{with}_save", dc = {dc} }} }}"#),
    )
}

impl Writer<'_> {
    /// How the status of an action ends: a word for its id, and the value of `ends`.
    fn ending(&self, at: usize, effect: &Effect) -> Option<(String, String)> {
        let is_an_aura = self.monster.actions[at].timing == Some(Timing::Aura);
        let moment = |moment: &str| Some((format!("until_{moment}"), quoted(moment)));
        match (effect.ending, effect.save) {
            _ if effect.conditions == [Condition::Prone] && effect.ongoing.is_none() => {
                Some((String::new(), quoted("turn_start")))
            }
            (_, Some(save)) if effect.petrifies => Some(by_save("turn_end", save)),
            // An aura calls for a new save at the start of each turn, until one is passed.
            (Some(Ending::TurnStart), Some(save)) if is_an_aura => {
                Some(by_save("turn_start", save)).map(|(word, ends)| (word + "_aura", ends))
            }
            (Some(Ending::Save(save)), _) => Some(by_save("turn_end", save)),
            (Some(Ending::TurnStart), _) => moment("turn_start"),
            (Some(Ending::TurnEnd), _) => moment("turn_end"),
            (Some(Ending::GiverTurnStart), _) => moment("giver_turn_start"),
            (Some(Ending::GiverTurnEnd), _) => moment("giver_turn_end"),
            (None, _) => (is_a_hold(effect) && !effect.holds_only_one)
                .then(|| ("in_a_grip".into(), WHEN_GIVER_FALLS.into())),
        }
    }

    /// Statuses that are alike have one id, so that monsters share them.
    pub(super) fn status_id(&self, at: usize) -> Option<String> {
        let effect = self.monster.actions[at].effect.as_ref().filter(|effect| effect.lingers())?;
        let mut words = Vec::from_iter(effect.conditions.iter().map(|it| it.word().to_owned()));
        words.extend(self.ending(at, effect).map(|it| it.0).filter(|word| !word.is_empty()));
        words.extend(effect.ongoing.iter().map(|it| {
            format!("{}_{}", it.kind, it.dice.replace(" + ", "_").replace(" - ", "_less_"))
        }));
        let flags = [
            (effect.ends_on_damage, "until_hit"),
            (effect.petrifies, "to_stone"),
            (effect.holds_only_one, "alone"),
        ];
        words.extend(flags.iter().filter(|flag| flag.0).map(|flag| flag.1.into()));
        Some(words.join("_"))
    }

    /// Defines the action's status, and returns the value of its `add_status`.
    pub(super) fn grant(&mut self, at: usize) -> Option<String> {
        let (id, effect) = (self.status_id(at)?, self.monster.actions[at].effect.as_ref()?);
        let mut keys = Keys::new();
        let mut put = |key: &str, value: String| keys.push((key.into(), value));
        put("includes", list_of(effect.conditions.iter().map(|it| it.word())));
        self.ending(at, effect).into_iter().for_each(|ending| put("ends", ending.1));
        if let Some(ongoing) = &effect.ongoing {
            put("damage", quoted(&ongoing.dice));
            put("type", quoted(&ongoing.kind));
            put("ticks_at", quoted("turn_start"));
        }
        if effect.ends_on_damage {
            put("ends_on_hit", "true".into());
        }
        let holds_one = effect.holds_only_one && is_a_hold(effect);
        if holds_one {
            put("ends_with", quoted("holding"));
        }
        if effect.petrifies {
            put("triggers", r#"[{ event = "turn_end", use = "turn_to_stone" }]"#.into());
        }
        let name = match (effect.conditions.first(), &effect.ongoing) {
            (Some(worst), _) => name_for(worst.word()),
            (_, ongoing) => format!("Ongoing {} damage", ongoing.as_ref()?.kind),
        };
        self.define("statuses", &id, &name, keys);

        // Paralysis by poison spares those who are immune to either.
        let deciding = effect
            .conditions
            .iter()
            .filter(|&&it| Some(&it) == effect.conditions.first() || it == Condition::Poisoned);
        let deciding = deciding.copied().chain(effect.petrifies.then_some(Condition::Petrified));
        let tests =
            Vec::from_iter(deciding.filter_map(immunity).map(|stat| format!("!target.{stat}")));
        let grant = match tests.is_empty() {
            true => quoted(&id),
            false => format!(r#"{{ status = "{id}", chance = "{}" }}"#, tests.join(" && ")),
        };
        Some(if holds_one {
            format!(r#"[{grant}, {{ status = "holding", on = "self" }}]"#)
        } else {
            grant
        })
    }
}
