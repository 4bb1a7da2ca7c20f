//! Traits as stats. Units, equipment and states then all change them in the same two ways: by adding and by multiplying.

use super::project::{PARAMETERS, Trait};

pub const PARAMETER_IDS: [&str; PARAMETERS] =
    ["hp", "mp", "atk", "def", "mat", "mdf", "agi", "luk"];
pub const EXTRA_IDS: [&str; 10] =
    ["hit", "eva", "cri", "cev", "mev", "mrf", "cnt", "hrg", "mrg", "trg"];
pub const SPECIAL_IDS: [&str; 10] =
    ["tgr", "grd", "rec", "pha", "mcr", "tcr", "pdr", "mdr", "fdr", "exr"];
pub const FLAG_IDS: [&str; 4] = ["auto_battle", "guarding", "substitute", "preserves_tp"];

/// The codes of the traits that say what an actor can wear.
pub const PERMITS_WEAPON: usize = 51;
pub const PERMITS_ARMOR: usize = 52;
pub const SEALS_SLOT: usize = 54;
pub const DUAL_WIELD: usize = 55;

/// Each number is that of an entry in the database, or in one of the lists above.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stat {
    Parameter(usize),
    IsActor,
    ActorNumber,
    EnemyNumber,
    Extra(usize),
    Special(usize),
    Flag(usize),
    /// How many states restrict it.
    Restricted,
    ElementRate(usize),
    DebuffRate(usize),
    StateRate(usize),
    Resists(usize),
    Weapons,
    Wields(usize),
    AttackElement(usize),
    AttackState(usize),
    /// How many traits give an attack state. Each rolls with the sum of their chances.
    AttackStateRolls(usize),
    AttackSpeed,
    AttackTimes,
    AttackSkill(usize),
    HasSkillType(usize),
    SealedSkillType(usize),
    HasSkill(usize),
    SealedSkill(usize),
    /// How many traits give another action with this chance, in thousandths.
    ExtraActions(usize),
}

impl Stat {
    pub const AGI: Stat = Stat::Parameter(6);
    pub const LUK: Stat = Stat::Parameter(7);
    pub const HIT: Stat = Stat::Extra(0);
    pub const EVA: Stat = Stat::Extra(1);
    pub const CRI: Stat = Stat::Extra(2);
    pub const CEV: Stat = Stat::Extra(3);
    pub const MEV: Stat = Stat::Extra(4);
    pub const MRF: Stat = Stat::Extra(5);
    pub const CNT: Stat = Stat::Extra(6);
    pub const HRG: Stat = Stat::Extra(7);
    pub const MRG: Stat = Stat::Extra(8);
    pub const TRG: Stat = Stat::Extra(9);
    pub const TGR: Stat = Stat::Special(0);
    pub const GRD: Stat = Stat::Special(1);
    pub const REC: Stat = Stat::Special(2);
    pub const PHA: Stat = Stat::Special(3);
    pub const MCR: Stat = Stat::Special(4);
    pub const TCR: Stat = Stat::Special(5);
    pub const PDR: Stat = Stat::Special(6);
    pub const MDR: Stat = Stat::Special(7);
    pub const AUTO_BATTLE: Stat = Stat::Flag(0);
    pub const GUARDING: Stat = Stat::Flag(1);
    pub const SUBSTITUTE: Stat = Stat::Flag(2);
    pub const PRESERVES_TP: Stat = Stat::Flag(3);

    /// Whether its traits multiply it, and do not add to it.
    pub fn is_a_rate(self) -> bool {
        use Stat::*;
        matches!(self, Parameter(_) | Special(_) | ElementRate(_) | DebuffRate(_) | StateRate(_))
    }

    /// What it is without any trait.
    pub fn neutral(self) -> f64 {
        self.is_a_rate().into()
    }

    /// What a later import knows it by. Saved files hold these words, so they must not change.
    pub fn origin(self) -> String {
        use Stat::*;
        let (words, number) = match self {
            IsActor => return "is actor".into(),
            ActorNumber => return "actor number".into(),
            EnemyNumber => return "enemy number".into(),
            Restricted => return "restricted".into(),
            Weapons => return "weapons".into(),
            AttackSpeed => return "attack speed".into(),
            AttackTimes => return "attack times".into(),
            Parameter(at) => ("parameter", at),
            Extra(at) => ("extra parameter", at),
            Special(at) => ("special parameter", at),
            Flag(at) => ("flag", at),
            ElementRate(at) => ("element rate", at),
            DebuffRate(at) => ("debuff rate", at),
            StateRate(at) => ("state rate", at),
            Resists(at) => ("resists state", at),
            Wields(at) => ("wields weapon type", at),
            AttackElement(at) => ("attack element", at),
            AttackState(at) => ("attack state", at),
            AttackStateRolls(at) => ("rolls of attack state", at),
            AttackSkill(at) => ("attack skill", at),
            HasSkillType(at) => ("has skill type", at),
            SealedSkillType(at) => ("sealed skill type", at),
            HasSkill(at) => ("has skill", at),
            SealedSkill(at) => ("sealed skill", at),
            ExtraActions(at) => ("extra actions", at),
        };
        format!("{words} {number}")
    }

    /// The stat that has this [`origin`](Self::origin), if it is one that traits change.
    pub fn from_origin(origin: &str) -> Option<Stat> {
        use Stat::*;
        let number = origin.rsplit(' ').next()?.parse().unwrap_or(0);
        let of_lists = [
            (Extra as fn(usize) -> Stat, EXTRA_IDS.len()),
            (Special, SPECIAL_IDS.len()),
            (Flag, FLAG_IDS.len()),
            (DebuffRate, PARAMETERS),
        ];
        let numbered = [
            ElementRate,
            StateRate,
            Resists,
            Wields,
            AttackElement,
            AttackState,
            AttackStateRolls,
            AttackSkill,
            HasSkillType,
            SealedSkillType,
            HasSkill,
            SealedSkill,
            ExtraActions,
        ];
        (of_lists.into_iter().filter(|it| number < it.1).map(|it| it.0).chain(numbered))
            .map(|stat| stat(number))
            .chain([Restricted, Weapons, AttackSpeed, AttackTimes])
            .find(|stat| stat.origin() == origin)
    }
}

impl Trait {
    /// The stats that it changes, each with what it adds or multiplies by.
    pub fn stats(self) -> Vec<(Stat, f64)> {
        use Stat::*;
        let Trait { code, about, value } = self;
        let rate = value.clamp(0.0, 1000.0);
        vec![match code {
            11 => (ElementRate(about), rate),
            12 if about < PARAMETERS => (DebuffRate(about), rate),
            13 => (StateRate(about), rate),
            14 => (Resists(about), 1.0),
            21 if about < PARAMETERS => (Parameter(about), rate),
            22 if about < EXTRA_IDS.len() => (Extra(about), value),
            23 if about < SPECIAL_IDS.len() => (Special(about), rate),
            31 => (AttackElement(about), 1.0),
            32 => return vec![(AttackState(about), value), (AttackStateRolls(about), 1.0)],
            33 => (AttackSpeed, value),
            34 => (AttackTimes, value),
            35 => (AttackSkill(about), 1.0),
            41 => (HasSkillType(about), 1.0),
            42 => (SealedSkillType(about), 1.0),
            43 => (HasSkill(about), 1.0),
            44 => (SealedSkill(about), 1.0),
            61 if value > 0.0 => (ExtraActions((1000.0 * value.min(1.0)).round() as usize), 1.0),
            62 if about < FLAG_IDS.len() => (Flag(about), 1.0),
            _ => return Vec::new(),
        }]
    }
}

pub fn stats_of<'a>(traits: impl IntoIterator<Item = &'a Trait>) -> Vec<(Stat, f64)> {
    traits.into_iter().flat_map(|it| it.stats()).collect()
}
