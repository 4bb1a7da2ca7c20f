//! A monster as names and figures: what is read from a stat block, and what the table of monsters holds.

use serde::{Deserialize, Serialize};

pub const ABILITIES: [&str; 6] = ["str", "dex", "con", "int", "wis", "cha"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Monster {
    pub name: String,
    /// Such as `undead`.
    pub kind: String,
    pub challenge: Option<f64>,
    pub hp: u32,
    pub ac: u32,
    pub initiative: i32,
    /// For each of [`ABILITIES`].
    pub saves: [i32; 6],
    pub defences: Vec<Defence>,
    pub immune_to: Vec<Condition>,
    pub traits: Vec<Trait>,
    pub actions: Vec<Action>,
    /// The ways in which it can take its Multiattack.
    pub routines: Vec<Vec<Step>>,
    pub legendary_actions: u32,
    pub casting: Option<Casting>,
    pub left_out: Vec<LeftOut>,
}

/// A resistance, an immunity or a vulnerability.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Defence {
    pub types: Vec<String>,
    pub factor: f64,
    pub is_only_nonmagical: bool,
}

/// One of [`TRAITS`](super::traits::TRAITS), with the figures that its text gives.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Trait {
    pub id: String,
    pub name: String,
    pub figures: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Action {
    pub name: String,
    pub timing: Option<Timing>,
    pub limit: Option<Limit>,
    /// It has one recharge together with the monster's other actions that have this.
    pub shares_limit: bool,
    pub attack: Option<Attack>,
    /// What a hit deals, whatever becomes of the effect.
    pub damage: Vec<Damage>,
    /// In place of the first part of that, while the monster has half its HP or less.
    pub wounded_damage: Option<Damage>,
    /// The monster regains the necrotic damage that it deals.
    pub drains_life: bool,
    pub area: Option<Area>,
    pub effect: Option<Effect>,
    pub healing: Option<String>,
    pub is_on_itself: bool,
    /// It is a use of one of these other actions or spells.
    pub repeats: Vec<String>,
    /// What its target must have.
    pub needs: Option<Condition>,
}

/// When an ability is used, if not as the action of a turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Timing {
    Bonus,
    /// Beside the attacks of its Multiattack.
    Extra,
    Legendary(u32),
    OnDeath,
    WhenStruck,
    EachTurn,
    /// On those who are near it.
    Aura,
    /// On a hit with this attack, after a run-up.
    Charge(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    /// The lowest face of a d6 on which it comes back.
    Recharge(u32),
    Uses(u32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attack {
    pub bonus: i32,
    pub is_melee: bool,
    pub is_ranged: bool,
    pub is_spell: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Damage {
    pub dice: String,
    pub kind: String,
    /// As the stat block prints it.
    pub average: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Area {
    Small,
    Large,
    Everyone,
}

/// What a target suffers, unless it saves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Effect {
    pub save: Option<Save>,
    pub damage: Vec<Damage>,
    pub is_halved_by_save: bool,
    pub conditions: Vec<Condition>,
    /// Damage on each turn, for as long as the conditions last.
    pub ongoing: Option<Damage>,
    pub ending: Option<Ending>,
    pub ends_on_damage: bool,
    /// The conditions end at the target's next save, and turn it to stone if that fails.
    pub petrifies: bool,
    /// A target that has saved is immune from then on.
    pub works_once: bool,
    pub holds_only_one: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Save {
    /// An index into [`ABILITIES`].
    pub ability: usize,
    pub dc: u32,
}

/// How an effect ends before the fight does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Save(Save),
    TurnStart,
    TurnEnd,
    GiverTurnStart,
    GiverTurnEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    Petrified,
    Unconscious,
    Paralyzed,
    Stunned,
    Incapacitated,
    Swallowed,
    Restrained,
    Blinded,
    Frightened,
    Poisoned,
    Weakened,
    Grappled,
    Prone,
    Charmed,
}

impl Condition {
    /// From the worst to the mildest.
    pub const ALL: [(Condition, &str); 14] = {
        use Condition::*;
        [
            (Petrified, "petrified"),
            (Unconscious, "unconscious"),
            (Paralyzed, "paralyzed"),
            (Stunned, "stunned"),
            (Incapacitated, "incapacitated"),
            (Swallowed, "swallowed"),
            (Restrained, "restrained"),
            (Blinded, "blinded"),
            (Frightened, "frightened"),
            (Poisoned, "poisoned"),
            (Weakened, "weakened"),
            (Grappled, "grappled"),
            (Prone, "prone"),
            (Charmed, "charmed"),
        ]
    };

    pub fn word(self) -> &'static str {
        Condition::ALL[self as usize].1
    }

    pub fn takes_turns(self) -> bool {
        self <= Condition::Incapacitated
    }
}

/// So many attacks of a Multiattack, each one of these. With no names, any attack will do.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Step {
    pub count: u32,
    pub any_of: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Casting {
    pub dc: i32,
    pub attack: i32,
    pub modifier: i32,
    pub level: u32,
    /// From level 1.
    pub slots: Vec<u32>,
    pub spells: Vec<Spell>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Spell {
    pub name: String,
    /// It takes no slot.
    pub is_innate: bool,
    pub uses: Option<u32>,
    /// The level at which it is cast without a slot, if not its own.
    pub level: Option<u32>,
}

/// An ability that is not played, or not all of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LeftOut {
    pub name: String,
    pub weight: Weight,
    pub is_in_part: bool,
}

/// How much an ability could change a fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Weight {
    #[default]
    Minor,
    Matters,
    /// It deals damage or takes turns away.
    Hurts,
}

impl LeftOut {
    pub fn label(&self) -> String {
        if self.is_in_part { format!("{} (in part)", self.name) } else { self.name.clone() }
    }
}

impl Damage {
    pub fn mean(&self) -> f64 {
        let term = |term: &str| match term.split_once('d') {
            Some((count, sides)) => {
                Some(count.parse::<f64>().ok()? * (sides.parse::<f64>().ok()? + 1.0) / 2.0)
            }
            None => term.parse().ok(),
        };
        self.dice.replace(' ', "").replace('-', "+-").split('+').filter_map(term).sum()
    }
}

impl Effect {
    pub fn lingers(&self) -> bool {
        !self.conditions.is_empty() || self.ongoing.is_some()
    }

    pub fn takes_turns(&self) -> bool {
        self.petrifies || self.conditions.iter().any(|condition| condition.takes_turns())
    }
}

impl Action {
    /// Whether it is an attack that can be made at any time.
    pub fn is_plain(&self) -> bool {
        self.timing.is_none()
            && self.attack.is_some()
            && self.limit.is_none()
            && self.needs.is_none()
    }

    pub fn deals_damage(&self) -> bool {
        !self.damage.is_empty() || self.effect.as_ref().is_some_and(|it| !it.damage.is_empty())
    }

    /// A rough measure of the harm that it does, in HP, by which a monster picks among its attacks.
    pub fn worth(&self) -> f64 {
        let mean = |parts: &[Damage]| parts.iter().map(Damage::mean).sum::<f64>();
        let of_effect = self.effect.as_ref().map_or(0.0, |effect| {
            let conditions = match () {
                () if effect.takes_turns() => 12.0,
                () if effect.conditions.is_empty() => 0.0,
                () => 2.0,
            };
            let harm = mean(&effect.damage) + mean(effect.ongoing.as_slice()) + conditions;
            harm * effect.save.map_or(1.0, |_| if effect.is_halved_by_save { 0.75 } else { 0.5 })
        });
        // Against AC 15.
        let hits = self.attack.map_or(1.0, |it| (f64::from(it.bonus + 6) / 20.0).clamp(0.05, 0.95));
        (mean(&self.damage) + of_effect) * hits * self.area.map_or(1.0, |_| 2.0)
    }
}
