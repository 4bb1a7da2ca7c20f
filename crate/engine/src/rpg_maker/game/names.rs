//! The ids by which the scenario knows the game's entries.

use super::{Game, Piece, Usable};
use crate::battle::edit::names::id_for;
use crate::battle::file::keys::Kind;
use crate::rpg_maker::project::{DEATH, short_name};
use crate::rpg_maker::traits::*;

/// An entry of one of the system's lists, or a name such as `element 3` if that is blank.
fn listed(names: &[String], kind: &str, at: usize) -> String {
    let name = names.get(at).map(|name| short_name(name)).filter(|name| !id_for(name).is_empty());
    name.unwrap_or_else(|| format!("{kind} {at}"))
}

impl Game<'_> {
    /// Of two entries with one name, the first to ask gets the plain id. So all ask in the order of the database.
    pub(super) fn give_ids(&self) {
        let is_built_in = |stat: &&Stat| **stat <= Stat::Restricted;
        self.stats.iter().filter(is_built_in).for_each(|&stat| _ = self.stat(stat));
        self.states.keys().for_each(|&state| _ = self.state(state));
        self.actions.keys().for_each(|&action| _ = self.action(action));
        self.heroes.keys().for_each(|&actor| _ = self.actor(actor));
        self.enemies.keys().for_each(|&enemy| _ = self.enemy(enemy));
        self.equipment.iter().for_each(|piece| _ = self.piece(piece));
    }

    pub fn actor(&self, number: usize) -> String {
        self.ids.of(Kind::Unit, &format!("actor {number}"), &self.heroes[&number].actor.label.name)
    }

    pub fn enemy(&self, number: usize) -> String {
        self.ids.of(Kind::Unit, &format!("enemy {number}"), &self.enemies[&number].label.name)
    }

    pub fn troop(&self, number: usize) -> String {
        self.ids.of(Kind::Encounter, &format!("troop {number}"), &self.troops[&number].label.name)
    }

    pub fn piece(&self, piece: &Piece) -> String {
        let kind = if piece.is_weapon { "weapon" } else { "armor" };
        self.ids.of(Kind::Equipment, &format!("{kind} {}", piece.number), &piece.gear.label.name)
    }

    pub fn action(&self, action: Usable) -> String {
        let origin = match action {
            Usable::Skill(number) => format!("skill {number}"),
            Usable::Item(number) => format!("item {number}"),
        };
        self.ids.of(Kind::Action, &origin, &self.actions[&action].label.name)
    }

    pub fn item(&self, number: usize) -> String {
        self.ids.of(
            Kind::Item,
            &format!("item {number}"),
            &self.actions[&Usable::Item(number)].label.name,
        )
    }

    /// `None` for death, and for a state that is deleted or does nothing.
    pub fn state(&self, number: usize) -> Option<String> {
        Some(self.ids.of(
            Kind::Status,
            &format!("state {number}"),
            &self.states.get(&number)?.label.name,
        ))
    }

    /// `None` if no action gives it.
    pub fn buff(&self, parameter: usize, is_up: bool) -> Option<String> {
        let (kind, way) = if is_up { ("buff", "up") } else { ("debuff", "down") };
        let name = format!("{} {way}", PARAMETER_IDS.get(parameter)?);
        self.buffs()
            .contains(&(parameter, is_up))
            .then(|| self.ids.of(Kind::Status, &format!("{kind} {parameter}"), &name))
    }

    pub fn buff_name(&self, parameter: usize, is_up: bool) -> String {
        let own = self.project.system.parameters.get(parameter).map(|name| short_name(name));
        let name =
            own.filter(|name| !name.is_empty()).unwrap_or(PARAMETER_IDS[parameter].to_uppercase());
        format!("{name} {}", if is_up { "up" } else { "down" })
    }

    pub fn slot(&self, number: usize) -> String {
        listed(&self.project.system.slots, "Slot", number)
    }

    pub fn variable(&self, number: usize) -> String {
        let name = listed(&self.project.system.variables, "variable", number);
        self.ids.of(Kind::Value, &format!("variable {number}"), &name)
    }

    pub fn switch(&self, number: usize) -> String {
        let name = listed(&self.project.system.switches, "switch", number);
        self.ids.of(Kind::Value, &format!("switch {number}"), &name)
    }

    /// A named value that is no variable or switch.
    pub fn value(&self, name: &str) -> String {
        self.ids.of(Kind::Value, name, name)
    }

    fn name_of(&self, stat: Stat) -> String {
        use Stat::*;
        let system = &self.project.system;
        let state =
            |at| if at == DEATH { "death".into() } else { self.state(at).unwrap_or_default() };
        let skill = |at| self.action(Usable::Skill(at));
        let element = |at| listed(&system.elements, "element", at);
        let skill_type = |at| listed(&system.skill_types, "skill type", at);
        match stat {
            Parameter(at) => PARAMETER_IDS[at].into(),
            Extra(at) => EXTRA_IDS[at].into(),
            Special(at) => SPECIAL_IDS[at].into(),
            Flag(at) => FLAG_IDS[at].into(),
            ElementRate(at) => format!("{} rate", element(at)),
            DebuffRate(at) => format!("{} down rate", PARAMETER_IDS[at]),
            StateRate(at) => format!("{} chance rate", state(at)),
            Resists(at) => format!("resists {}", state(at)),
            Wields(at) => format!("wields {}", listed(&system.weapon_types, "weapon type", at)),
            AttackElement(at) => format!("{} attack", element(at)),
            AttackState(at) => format!("inflicts {}", state(at)),
            AttackStateRolls(at) => format!("{} rolls", state(at)),
            AttackSkill(at) => format!("attacks with {}", skill(at)),
            HasSkillType(at) => format!("has {}", skill_type(at)),
            SealedSkillType(at) => format!("{} sealed", skill_type(at)),
            HasSkill(at) => format!("has {}", skill(at)),
            SealedSkill(at) => format!("{} sealed", skill(at)),
            ExtraActions(chance) => format!("extra actions at {}", chance / 10),
            IsActor | ActorNumber | EnemyNumber | Restricted | Weapons | AttackSpeed
            | AttackTimes => stat.origin(),
        }
    }

    /// `None` if it is the same for everyone.
    pub fn stat(&self, stat: Stat) -> Option<String> {
        self.stats.contains(&stat).then(|| match stat {
            Stat::Parameter(at @ (0 | 1)) => PARAMETER_IDS[at].into(),
            _ => self.ids.of(Kind::Stat, &stat.origin(), &self.name_of(stat)),
        })
    }

    /// The stat of `a` or `b` in a formula. `None` if it is the same for everyone.
    pub fn read(&self, who: &str, stat: Stat) -> Option<String> {
        self.stat(stat).map(|id| format!("{who}.{id}"))
    }

    /// The same, with the number that it then is.
    pub fn amount(&self, who: &str, stat: Stat) -> String {
        self.read(who, stat).unwrap_or_else(|| stat.neutral().to_string())
    }
}
