//! The entries of the database, with only what a battle needs of them.

use oddsmith_base::text::one_line;

use super::row::Row;

/// Max HP, max MP, attack, defense, magic attack, magic defense, agility and luck.
pub const PARAMETERS: usize = 8;
pub const ATTACK: usize = 1;
pub const GUARD: usize = 2;
pub const DEATH: usize = 1;

/// A name as a scenario can hold it.
pub fn short_name(name: &str) -> String {
    one_line(&String::from_iter(name.chars().take(80)))
}

#[derive(Debug)]
pub struct System {
    pub title: String,
    pub is_mz: bool,
    pub has_time_progress: bool,
    pub has_slip_death: bool,
    pub party: Vec<usize>,
    pub parameters: Vec<String>,
    pub elements: Vec<String>,
    pub skill_types: Vec<String>,
    pub weapon_types: Vec<String>,
    pub slots: Vec<String>,
    pub variables: Vec<String>,
    pub switches: Vec<String>,
}

impl System {
    pub(super) fn read(row: Row) -> System {
        System {
            title: row.text("gameTitle"),
            is_mz: ["battleSystem", "advanced"].iter().any(|key| !row.value[key].is_null()),
            has_time_progress: row.number_or_zero("battleSystem") > 0.0,
            has_slip_death: row.flag("optSlipDeath"),
            party: row.numbers("partyMembers", 0).into_iter().map(|it| it as usize).collect(),
            parameters: row.inner("terms").texts("params"),
            elements: row.texts("elements"),
            skill_types: row.texts("skillTypes"),
            weapon_types: row.texts("weaponTypes"),
            slots: row.texts("equipTypes"),
            variables: row.texts("variables"),
            switches: row.texts("switches"),
        }
    }
}

/// What every kind of entry has.
#[derive(Debug)]
pub struct Label {
    pub name: String,
    /// The names of the `<tags>` in its note, which only plugins read.
    pub tags: Vec<String>,
}

fn tags_in(note: &str) -> Vec<String> {
    let mut tags = Vec::new();
    for (tag, _) in note.split('<').skip(1).filter_map(|rest| rest.split_once('>')) {
        let name = short_name(tag.split(':').next().unwrap_or_default());
        let is_a_tag = !tag.starts_with(['/', ' ', '=']) && !tag.contains('\n') && !name.is_empty();
        tags.extend(Some(name).filter(|name| is_a_tag && !tags.contains(name)));
    }
    tags
}

impl Label {
    fn read(row: Row) -> Label {
        Label { name: short_name(&row.text("name")), tags: tags_in(&row.text("note")) }
    }

    /// Its name, or one such as `Enemy 12` for a blank entry.
    pub fn or_number(&self, kind: &str, number: usize) -> String {
        if self.name.is_empty() { format!("{kind} {number}") } else { self.name.clone() }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Trait {
    pub code: usize,
    pub about: usize,
    pub value: f64,
}

fn traits(row: Row) -> Vec<Trait> {
    let read = |it: Row| Trait {
        code: it.index("code"),
        about: it.index("dataId"),
        value: it.number_or_zero("value"),
    };
    row.list("traits").map(read).collect()
}

#[derive(Debug)]
pub struct Actor {
    pub label: Label,
    pub class: usize,
    pub first_level: usize,
    pub last_level: usize,
    /// A weapon's or an armor's number for each slot.
    pub equipment: Vec<usize>,
    pub traits: Vec<Trait>,
}

impl Actor {
    pub(super) fn read(row: Row) -> Actor {
        Actor {
            label: Label::read(row),
            class: row.index("classId"),
            first_level: row.index("initialLevel").max(1),
            last_level: row.index("maxLevel").max(1),
            equipment: row.numbers("equips", 0).into_iter().map(|it| it as usize).collect(),
            traits: traits(row),
        }
    }
}

#[derive(Debug)]
pub struct Class {
    pub label: Label,
    /// For each parameter, its value at each level from 0.
    pub curves: Vec<Vec<f64>>,
    /// Each skill with the level at which it is learnt.
    pub skills: Vec<(usize, usize)>,
    pub traits: Vec<Trait>,
}

impl Class {
    pub(super) fn read(row: Row) -> Class {
        let curves: Vec<_> =
            row.list("params").map(|curve| curve.as_numbers("params", 2)).collect();
        row.require("params", curves.len() >= PARAMETERS);
        Class {
            label: Label::read(row),
            curves,
            skills: row
                .list("learnings")
                .map(|it| (it.index("skillId"), it.index("level")))
                .collect(),
            traits: traits(row),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HitType {
    Certain,
    Physical,
    Magical,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DamageType {
    None,
    HpDamage,
    MpDamage,
    HpRecovery,
    MpRecovery,
    HpDrain,
    MpDrain,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    Nobody,
    Foe,
    AllFoes,
    RandomFoes(usize),
    Ally,
    AllAllies,
    DeadAlly,
    AllDeadAllies,
    User,
    AnyAlly,
    AllAlliesDeadOrAlive,
    Everyone,
}

impl Scope {
    fn of(number: usize) -> Scope {
        use Scope::*;
        let others = [
            Ally,
            AllAllies,
            DeadAlly,
            AllDeadAllies,
            User,
            AnyAlly,
            AllAlliesDeadOrAlive,
            Everyone,
        ];
        match number {
            0..=2 => [Nobody, Foe, AllFoes][number],
            3..=6 => RandomFoes(number - 2),
            _ => others.get(number - 7).copied().unwrap_or(Nobody),
        }
    }

    pub fn has_foes(self) -> bool {
        matches!(self, Scope::Foe | Scope::AllFoes | Scope::RandomFoes(_) | Scope::Everyone)
    }

    pub fn has_only_allies(self) -> bool {
        self != Scope::Nobody && !self.has_foes()
    }

    pub fn has_the_dead(self) -> bool {
        use Scope::*;
        matches!(self, DeadAlly | AllDeadAllies | AnyAlly | AllAlliesDeadOrAlive)
    }

    pub fn has_the_living(self) -> bool {
        !matches!(self, Scope::Nobody | Scope::DeadAlly | Scope::AllDeadAllies)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// A share of the full amount, and a number.
    Hp(f64, f64),
    Mp(f64, f64),
    Tp(f64),
    /// The user's attack states, with a factor for their chances.
    AttackStates(f64),
    /// A state and its chance.
    AddState(usize, f64),
    RemoveState(usize, f64),
    /// A parameter, whether it goes up, and for how many turns.
    Buff(usize, bool, f64),
    RemoveBuff(usize, bool),
    Escape,
    Grow,
    LearnSkill,
    CommonEvent(usize),
    Unknown(usize),
}

impl Effect {
    fn read(row: Row) -> Effect {
        let (about, first) = (row.number_or_zero("dataId") as usize, row.number_or_zero("value1"));
        match row.index("code") {
            11 => Effect::Hp(first, row.number_or_zero("value2")),
            12 => Effect::Mp(first, row.number_or_zero("value2")),
            13 => Effect::Tp(first.floor()),
            21 if about == 0 => Effect::AttackStates(first.max(0.0)),
            21 => Effect::AddState(about, first.max(0.0)),
            22 => Effect::RemoveState(about, first.clamp(0.0, 1.0)),
            code @ (31 | 32) if about < PARAMETERS => {
                Effect::Buff(about, code == 31, first.floor().clamp(1.0, 1e6))
            }
            code @ (33 | 34) if about < PARAMETERS => Effect::RemoveBuff(about, code == 33),
            41 => Effect::Escape,
            42 => Effect::Grow,
            43 => Effect::LearnSkill,
            44 => Effect::CommonEvent(about),
            code => Effect::Unknown(code),
        }
    }
}

/// A skill, or an item.
#[derive(Debug)]
pub struct Skill {
    pub label: Label,
    pub scope: Scope,
    pub is_for_battles: bool,
    pub is_for_menus: bool,
    pub skill_type: usize,
    pub weapon_types: Vec<usize>,
    pub mp_cost: f64,
    pub tp_cost: f64,
    pub price: f64,
    pub is_used_up: bool,
    pub speed: f64,
    pub success: f64,
    pub repeats: f64,
    pub tp_gain: f64,
    pub hit_type: HitType,
    pub damage_type: DamageType,
    /// `None` for the user's attack elements.
    pub element: Option<usize>,
    pub formula: String,
    pub variance: f64,
    pub may_be_critical: bool,
    pub effects: Vec<Effect>,
}

impl Skill {
    pub(super) fn read(row: Row) -> Skill {
        use DamageType::*;
        let (damage, occasion) = (row.inner("damage"), row.index("occasion"));
        let types = [None, HpDamage, MpDamage, HpRecovery, MpRecovery, HpDrain, MpDrain];
        let weapon_types =
            ["requiredWtypeId1", "requiredWtypeId2"].map(|key| row.number_or_zero(key) as usize);
        Skill {
            label: Label::read(row),
            scope: Scope::of(row.index("scope")),
            is_for_battles: occasion <= 1,
            is_for_menus: occasion == 0 || occasion == 2,
            skill_type: row.number_or_zero("stypeId") as usize,
            weapon_types: weapon_types.into_iter().filter(|&it| it > 0).collect(),
            mp_cost: row.number_or_zero("mpCost").max(0.0),
            tp_cost: row.number_or_zero("tpCost").max(0.0),
            price: row.number_or_zero("price"),
            is_used_up: row.flag("consumable"),
            speed: row.number("speed"),
            success: row.number("successRate").clamp(0.0, 100.0),
            repeats: row.number("repeats").floor().clamp(0.0, 1000.0),
            tp_gain: row.number("tpGain"),
            hit_type: match row.index("hitType") {
                1 => HitType::Physical,
                2 => HitType::Magical,
                _ => HitType::Certain,
            },
            damage_type: types.get(damage.index("type")).copied().unwrap_or(None),
            element: Some(damage.number("elementId")).filter(|&it| it >= 0.0).map(|it| it as usize),
            formula: damage.text("formula"),
            variance: damage.number("variance").clamp(0.0, 100.0),
            may_be_critical: damage.flag("critical"),
            effects: row.list("effects").map(Effect::read).collect(),
        }
    }

    pub fn does_anything(&self) -> bool {
        self.damage_type != DamageType::None || !self.effects.is_empty()
    }

    pub fn damages(&self) -> bool {
        matches!(self.damage_type, DamageType::HpDamage | DamageType::HpDrain)
    }

    pub fn heals(&self) -> bool {
        let heals =
            |it: &Effect| matches!(*it, Effect::Hp(share, amount) if share > 0.0 || amount > 0.0);
        self.damage_type == DamageType::HpRecovery || self.effects.iter().any(heals)
    }

    pub fn flees(&self) -> bool {
        self.effects.contains(&Effect::Escape)
    }

    pub fn revives(&self) -> bool {
        let ends_death = |it: &Effect| matches!(it, Effect::RemoveState(DEATH, _));
        self.scope.has_the_dead() && (self.heals() || self.effects.iter().any(ends_death))
    }
}

/// A weapon or an armor.
#[derive(Debug)]
pub struct Gear {
    pub label: Label,
    /// Its weapon type or armor type.
    pub kind: usize,
    pub slot: usize,
    pub parameters: Vec<f64>,
    pub traits: Vec<Trait>,
}

impl Gear {
    pub(super) fn read(row: Row, kind: &'static str) -> Gear {
        Gear {
            label: Label::read(row),
            kind: row.index(kind),
            slot: row.index("etypeId"),
            parameters: row.numbers("params", PARAMETERS),
            traits: traits(row),
        }
    }
}

/// One of an enemy's action patterns.
#[derive(Debug)]
pub struct Pattern {
    pub skill: usize,
    pub rating: f64,
    pub condition: usize,
    pub numbers: [f64; 2],
}

#[derive(Debug)]
pub struct Enemy {
    pub label: Label,
    pub parameters: Vec<f64>,
    pub patterns: Vec<Pattern>,
    pub traits: Vec<Trait>,
}

impl Enemy {
    pub(super) fn read(row: Row) -> Enemy {
        let pattern = |it: Row| Pattern {
            skill: it.index("skillId"),
            rating: it.number("rating"),
            condition: it.index("conditionType"),
            numbers: ["conditionParam1", "conditionParam2"].map(|key| it.number_or_zero(key)),
        };
        Enemy {
            label: Label::read(row),
            parameters: row.numbers("params", PARAMETERS),
            patterns: row.list("actions").map(pattern).collect(),
            traits: traits(row),
        }
    }
}

#[derive(Debug)]
pub struct Troop {
    /// Its tags are those in the comments of its battle events.
    pub label: Label,
    pub members: Vec<usize>,
    /// Those that only a battle event can bring in.
    pub hidden: Vec<usize>,
    /// How many pages of its battle events have commands.
    pub events: usize,
}

impl Troop {
    pub(super) fn read(row: Row) -> Troop {
        const COMMENTS: [usize; 2] = [108, 408];
        let members = |is_hidden: bool| {
            let members = row.list("members").filter(|it| it.flag("hidden") == is_hidden);
            members.map(|it| it.index("enemyId")).collect()
        };
        let (mut comments, mut events) = (String::new(), 0);
        for page in row.list("pages") {
            let (notes, commands): (Vec<Row>, _) =
                page.list("list").partition(|it| COMMENTS.contains(&it.index("code")));
            comments.extend(
                notes.iter().flat_map(|note| note.texts("parameters")).map(|line| line + "\n"),
            );
            events += usize::from(commands.iter().any(|command| command.index("code") != 0));
        }
        let label = Label { tags: tags_in(&comments), ..Label::read(row) };
        Troop { label, members: members(false), hidden: members(true), events }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Removal {
    Never,
    ActionEnd,
    TurnEnd,
}

#[derive(Debug)]
pub struct State {
    pub label: Label,
    /// 1 to 3 force an attack on a foe, on anyone and on an ally. 4 stops all actions.
    pub restriction: usize,
    pub removal: Removal,
    pub turns: [f64; 2],
    /// The chance that damage ends it.
    pub ends_by_damage: f64,
    pub ends_by_restriction: bool,
    pub outlasts_battles: bool,
    pub traits: Vec<Trait>,
}

impl State {
    pub(super) fn read(row: Row) -> State {
        let by_damage = row.flag("removeByDamage").then(|| row.number("chanceByDamage") / 100.0);
        State {
            label: Label::read(row),
            restriction: row.index("restriction").min(4),
            removal: match row.index("autoRemovalTiming") {
                1 => Removal::ActionEnd,
                2 => Removal::TurnEnd,
                _ => Removal::Never,
            },
            turns: ["minTurns", "maxTurns"].map(|key| row.number(key).floor().clamp(0.0, 1e6)),
            ends_by_damage: by_damage.unwrap_or(0.0).clamp(0.0, 1.0),
            ends_by_restriction: row.flag("removeByRestriction"),
            outlasts_battles: !row.flag("removeAtBattleEnd") && !row.flag("removeByWalking"),
            traits: traits(row),
        }
    }
}
