//! A monster's actions, and the triggers of those that it does not choose.

use super::{Keys, Writer, list_of, quoted};
use crate::d20::compose::AREAS;
use crate::d20::monster::{ABILITIES, Action, Area, Damage, Effect, Limit, Timing};
use crate::d20::traits::Place;

const DEX: usize = 1;

fn put(keys: &mut Keys, key: &str, value: impl ToString) {
    keys.push((key.into(), value.to_string()));
}

/// Parts of one type are added up, since a table has one entry for each.
fn damage_table(parts: &[Damage], wounded: Option<&Damage>) -> String {
    let mut amounts: Vec<(&str, String)> = Vec::new();
    for (at, Damage { dice, kind, .. }) in parts.iter().enumerate() {
        let amount = match wounded.filter(|_| at == 0) {
            Some(less) => format!("hp_share > 0.5 ? {dice} : {}", less.dice),
            None => dice.clone(),
        };
        match amounts.iter_mut().find(|known| known.0 == kind) {
            Some(known) => known.1 = format!("({}) + {amount}", known.1),
            None => amounts.push((kind, amount)),
        }
    }
    let entries = amounts.iter().map(|(kind, amount)| format!("{kind} = {}", quoted(amount)));
    format!("{{ {} }}", Vec::from_iter(entries).join(", "))
}

fn tags_of(action: &Action, effect: Option<&Effect>, has_attack: bool) -> Vec<&'static str> {
    let mut tags = Vec::new();
    if let Some(attack) = action.attack.filter(|_| has_attack) {
        tags.extend((!attack.is_spell).then_some("weapon"));
        tags.push(if attack.is_melee { "melee" } else { "ranged" });
    }
    if let Some((effect, save)) = effect.and_then(|effect| Some((effect, effect.save?))) {
        tags.extend((save.ability == DEX).then_some("dex_save"));
        tags.extend((save.ability == DEX && effect.is_halved_by_save).then_some("dex_half"));
        tags.extend(effect.takes_turns().then_some("disabling"));
    }
    tags
}

impl Writer<'_> {
    pub(super) fn define(&mut self, section: &str, id: &str, name: &str, mut keys: Keys) {
        let heading = format!("{section}.{}", quoted(id));
        keys.insert(0, ("name".into(), quoted(name)));
        if !self.definitions.iter().any(|known| known.0 == heading) {
            self.definitions.push((heading, keys));
        }
    }

    /// The keys that say what part of a turn an action takes, and how often it can be used.
    pub(super) fn price_of(&mut self, action: &Action) -> Keys {
        let mut keys = Keys::new();
        match action.timing {
            Some(Timing::Bonus) => put(&mut keys, "takes", quoted("bonus")),
            Some(Timing::Extra) => put(&mut keys, "takes", quoted("free")),
            Some(Timing::Legendary(cost)) => {
                put(&mut keys, "takes", quoted("legendary"));
                keys.extend((cost > 1).then(|| ("takes_count".into(), cost.to_string())));
            }
            _ => {}
        }
        let is_once =
            action.area.is_some() && action.effect.as_ref().is_some_and(|it| it.works_once);
        match action.limit {
            Some(Limit::Recharge(face)) if action.shares_limit => {
                put(&mut keys, "cost", "{ breath = 1 }");
                self.add_shared_recharge(face);
            }
            Some(Limit::Recharge(1)) => put(&mut keys, "recharge", 1),
            Some(Limit::Recharge(face)) => {
                put(&mut keys, "recharge", quoted(&format!("1d6 >= {face}")))
            }
            Some(Limit::Uses(uses)) => put(&mut keys, "uses", uses),
            None => keys.extend(is_once.then(|| ("uses".into(), "1".into()))),
        }
        keys
    }

    fn add_shared_recharge(&mut self, face: u32) {
        if self.parts.iter().any(|part| part.1 == "breath = 1") {
            return;
        }
        let (id, chance) = (self.new_id("recharge"), format!("{} / 6", 7 - face));
        self.add(Place::Stat, "breath = 1".into());
        let trigger = format!(
            r#"{{ event = "turn_start", when = "!breath", chance = "{chance}", use = "{id}" }}"#
        );
        self.add(Place::Trigger, trigger);
        let keys =
            vec![("target".into(), quoted("self")), ("restore".into(), "{ breath = 1 }".into())];
        self.define("actions", &id, "Recharge", keys);
    }

    fn keys_of_effect(&mut self, at: usize, effect: &Effect, keys: &mut Keys) {
        if let Some(save) = effect.save {
            let rest = if effect.is_halved_by_save || effect.damage.is_empty() {
                ""
            } else {
                r#", damage = "none""#
            };
            put(
                keys,
                "save",
                format!(
                    r#"{{ with = "{}_save", dc = {}{rest} }}"#,
                    ABILITIES[save.ability], save.dc
                ),
            );
        }
        if !effect.damage.is_empty() {
            put(keys, "damage", damage_table(&effect.damage, None));
        }
        keys.extend(self.grant(at).map(|grant| ("add_status".into(), grant)));
    }

    /// Defines the action. If a hit deals damage and is followed by a save, that is a second action, which a trigger uses.
    pub(super) fn define_action(&mut self, at: usize) {
        let (action, id) = (&self.monster.actions[at], self.action_ids[at].clone());
        if !action.repeats.is_empty() {
            return;
        } else if let Some(Timing::Charge(attack)) = &action.timing {
            return self.define_charge(at, attack);
        }
        let needs_own_action =
            |it: &&Effect| it.save.is_some() || !it.damage.is_empty() || it.holds_only_one;
        let rider =
            action.effect.as_ref().filter(|_| !action.damage.is_empty()).filter(needs_own_action);
        let own_effect = action.effect.as_ref().filter(|_| rider.is_none());

        let (mut keys, tags) = (self.price_of(action), tags_of(action, own_effect, true));
        keys.extend((!tags.is_empty()).then(|| ("tags".into(), list_of(tags))));
        keys.extend(self.needed_target(action).map(|test| ("when".into(), quoted(&test))));
        match action.area {
            Some(Area::Everyone) => put(&mut keys, "target", quoted("all_foes")),
            Some(area) => {
                put(&mut keys, "target", quoted("random_foes"));
                put(&mut keys, "count", quoted(AREAS[area as usize]));
            }
            None => {}
        }
        if let Some(attack) = action.attack {
            keys.extend((!attack.is_ranged).then(|| ("row".into(), quoted("front"))));
            put(&mut keys, "attack_roll", format!("{{ bonus = {} }}", attack.bonus));
        }
        if !action.damage.is_empty() {
            put(&mut keys, "damage", damage_table(&action.damage, action.wounded_damage.as_ref()));
        }
        if action.drains_life && !action.damage.is_empty() {
            let mean = |is_meant: fn(&&Damage) -> bool| {
                action.damage.iter().filter(is_meant).map(Damage::mean).sum::<f64>()
            };
            let share = mean(|part| part.kind == "necrotic") / mean(|_| true).max(1.0);
            put(&mut keys, "lifesteal", format!("{share:.2}"));
        }
        if let Some(healing) = &action.healing {
            put(
                &mut keys,
                "target",
                quoted(if action.is_on_itself { "self" } else { "other_ally" }),
            );
            put(&mut keys, "heal", quoted(healing));
        }
        if let Some(effect) = own_effect {
            self.keys_of_effect(at, effect, &mut keys);
            keys.extend(
                (action.area.is_some() && !effect.damage.is_empty())
                    .then(|| ("shared_roll".into(), "true".into())),
            );
        }
        self.define("actions", &id, &action.name, keys);
        rider.inspect(|effect| self.define_rider(at, effect, &id, ""));
        let event = match action.timing {
            Some(Timing::OnDeath) => r#""fall""#,
            Some(Timing::WhenStruck) => r#""damaged", action = "melee", on = "attacker""#,
            Some(Timing::EachTurn) => r#""turn_start""#,
            Some(Timing::Aura) if action.deals_damage() => r#""round""#,
            Some(Timing::Aura) => r#""battle_start""#,
            _ => return,
        };
        self.add(Place::Trigger, format!(r#"{{ event = {event}, use = "{id}" }}"#));
    }

    /// `more` has further keys of the trigger.
    fn define_rider(&mut self, at: usize, effect: &Effect, attack: &str, more: &str) {
        let action = &self.monster.actions[at];
        let what = effect.damage.first().map(|part| part.kind.as_str());
        let what = what.or(effect.conditions.first().map(|it| it.word())).unwrap_or("wound");
        let (name, tags) =
            (format!("{} ({what})", action.name), tags_of(action, Some(effect), false));
        let mut keys = Keys::from_iter((!tags.is_empty()).then(|| ("tags".into(), list_of(tags))));
        self.keys_of_effect(at, effect, &mut keys);
        let id = self.new_id(&name);
        self.define("actions", &id, &name, keys);
        let trigger = format!(
            r#"{{ event = "dealt", action = "{attack}", use = "{id}", on = "victim"{more} }}"#
        );
        self.add(Place::Trigger, trigger);
    }

    /// Without a map, the run-up is taken to come before the first such hit of round 1.
    fn define_charge(&mut self, at: usize, attack: &str) {
        const FIRST_HIT: &str = r#", when = "round_number == 1", times = 1"#;
        let action = &self.monster.actions[at];
        let Some(attack) = self.monster.actions.iter().position(|it| it.name == attack) else {
            return;
        };
        let attack = self.action_ids[attack].clone();
        if let Some(Damage { dice, .. }) = action.damage.first() {
            let trigger = format!(
                r#"{{ event = "before_dealing", action = "{attack}", add = "{dice}"{FIRST_HIT} }}"#
            );
            self.parts.push((Place::Trigger, trigger, action.name.clone()));
        }
        action.effect.as_ref().inspect(|effect| self.define_rider(at, effect, &attack, FIRST_HIT));
    }
}
