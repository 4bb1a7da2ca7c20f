//! Who could hit whom, and with what.

use oddsmith_battle::scenario::*;

use super::Survey;

/// An action as one side uses it, or else a status or regeneration at work.
#[derive(Clone, Copy, Default)]
pub(super) struct Blow {
    pub action: Option<usize>,
    pub users: u64,
    pub targets: u64,
    pub types: u64,
    pub is_hostile: bool,
    pub damages: bool,
    pub heals: bool,
    pub has_attack_roll: bool,
    pub has_save: bool,
    /// It is, or gives, a status that a save may end.
    pub has_later_saves: bool,
    pub may_miss: bool,
    pub may_be_critical: bool,
}

/// The blows that a rule is about.
#[derive(Clone, Copy)]
pub(super) struct Concern<'a> {
    pub units: u64,
    /// Whether those units deal the blow, and do not take it.
    pub are_users: bool,
    pub fits: fn(&Blow) -> bool,
    /// Such a blow in words, as in “no {noun} reaches it”.
    pub noun: &'static str,
    pub filter: &'a Filter,
}

type Kind = (fn(&Blow) -> bool, &'static str);

const DAMAGE: Kind = (|blow| blow.damages, "damage");
const DAMAGING: Kind = (|blow| blow.damages && blow.action.is_some(), "action with damage");
const HOSTILE: Kind = (|blow| blow.is_hostile, "hostile action");

impl<'a> Concern<'a> {
    pub fn of_pool(units: u64, filter: &'a Filter) -> Concern<'a> {
        Concern { units, are_users: false, fits: DAMAGE.0, noun: DAMAGE.1, filter }
    }

    pub fn of_modifier(quantity: Quantity, units: u64, filter: &'a Filter) -> Concern<'a> {
        let (fits, noun): Kind = match quantity {
            Quantity::DamageDealt => DAMAGING,
            Quantity::DamageTaken => DAMAGE,
            Quantity::HealingGiven | Quantity::HealingTaken => {
                (|blow| blow.heals, "action that heals")
            }
            Quantity::AttackRoll | Quantity::AttackAgainst => {
                (|blow| blow.has_attack_roll, "action with an attack roll")
            }
            Quantity::Save => {
                (|blow| blow.has_save || blow.has_later_saves, "action or status with a save")
            }
            Quantity::Targeting => HOSTILE,
            Quantity::AllyTargeting => (|blow| blow.action.is_some(), "action"),
        };
        Concern { units, are_users: quantity.is_the_users(), fits, noun, filter }
    }

    /// `units` are those whose events it watches. `None` if its event comes with time.
    pub fn of_trigger(trigger: &'a Trigger, units: u64) -> Option<Concern<'a>> {
        use Occasion::*;
        let (fits, noun): Kind = match trigger.cause {
            Cause::HpBelow(_) | Cause::Fall | Cause::AtOnce(Damaged) => DAMAGE,
            Cause::Hit | Cause::AtOnce(BeforeDealing | Dealt) => DAMAGING,
            Cause::AtOnce(Targeted) if trigger.filter.actions.is_some() => {
                (|blow| blow.action.is_some(), "action")
            }
            Cause::AtOnce(Targeted | BeforeHit) => HOSTILE,
            Cause::AtOnce(FailedSave) => (
                |blow| blow.is_hostile && blow.has_save || blow.has_later_saves,
                "hostile action with a save",
            ),
            Cause::AtOnce(Miss) => (|blow| blow.may_miss, "action that can miss"),
            Cause::AtOnce(Dodge) => {
                (|blow| blow.is_hostile && blow.may_miss, "hostile action that can miss")
            }
            Cause::Round { .. } | Cause::AtOnce(BattleStart | TurnStart | TurnEnd | RoundEnd) => {
                return None;
            }
        };
        let are_users = matches!(trigger.cause, Cause::AtOnce(it) if it.is_the_attackers());
        Some(Concern { units, are_users, fits, noun, filter: &trigger.filter })
    }

    fn has_kind_of(&self, blow: &Blow) -> bool {
        self.units & (if self.are_users { blow.users } else { blow.targets }) != 0
            && (self.fits)(blow)
    }

    pub fn covers(&self, blow: &Blow) -> bool {
        self.has_kind_of(blow) && self.filter.admits(blow.types, blow.action)
    }
}

impl Survey<'_> {
    pub(super) fn list_blows(&self) -> Vec<Blow> {
        let (scenario, mut blows) = (self.scenario, Vec::new());
        for (at, action) in scenario.actions.iter().enumerate() {
            let may_stray = action.whom == Whom::Foes && scenario.rules.has_friendly_fire;
            let of_sides = self.sides.into_iter().map(|side| side & self.users[at]);
            blows.extend(of_sides.filter(|&users| users != 0).map(|users| Blow {
                action: Some(at),
                users,
                targets: self.reach(users, if may_stray { Whom::Everyone } else { action.whom }),
                types: action.types(),
                is_hostile: action.is_hostile(),
                damages: !action.damage.is_empty() || action.restores_hp(),
                heals: action.heal.is_some(),
                has_attack_roll: action.attack_roll.is_some(),
                has_save: action.save.is_some(),
                has_later_saves:
                    action.gives.iter().any(|gift| scenario.statuses[gift.status].ends_by_a_save()),
                may_miss: action.attack_roll.is_some() || action.hit_chance.is_some(),
                may_be_critical: action.attack_roll.is_some() || action.crit_chance.is_some(),
            }));
        }
        blows.extend(scenario.statuses.iter().enumerate().map(|(at, status)| Blow {
            users: self.givers(at),
            targets: self.bearers(at),
            types: status.element.map_or(0, |element| 1 << element),
            damages: status.damage.is_some(),
            has_later_saves: status.ends_by_a_save(),
            ..Blow::default()
        }));
        let regenerate = scenario.fighters_where(&|at| {
            scenario.units[scenario.fighters[at].unit].regen.iter().any(|it| it.0 == HP)
        });
        blows.push(Blow {
            users: regenerate,
            targets: regenerate,
            damages: true,
            ..Blow::default()
        });
        blows
    }

    /// Says why no blow is of the concern, if none is. `whom` names its units.
    pub(super) fn why_no_blow(&self, concern: &Concern, whom: &str) -> Option<String> {
        (self.spend(self.blows.len() / 4) && !self.blows.iter().any(|blow| concern.covers(blow)))
            .then_some(())?;
        let (noun, verb) =
            (concern.noun, if concern.are_users { "comes from" } else { "can reach" });
        let keys = match (concern.filter.types, &concern.filter.actions) {
            _ if !self.blows.iter().any(|blow| concern.has_kind_of(blow)) => {
                return Some(format!("no {noun} {verb} {whom}"));
            }
            (0, _) => "action",
            (_, None) => "type",
            _ => "type and action",
        };
        Some(format!("no {noun} that {verb} {whom} fits its {keys}"))
    }
}
