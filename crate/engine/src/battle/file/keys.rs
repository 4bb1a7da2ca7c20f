//! The one list of the format's keys, shared by the checker, the JSON Schema and the editor.

pub struct Key {
    pub name: &'static str,
    pub shape: Shape,
    pub help: &'static str,
}

/// What an id or a table's key stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Value,
    Unit,
    Action,
    Status,
    Stat,
    Item,
    Type,
    Encounter,
    Equipment,
    Path,
}

impl Kind {
    /// The number of kinds that have ids, which is all but the last.
    pub const NAMED: usize = Kind::Path as usize;
}

pub enum Shape {
    Text,
    Flag,
    /// A number or a formula.
    Amount,
    /// An amount from 0 to 1.
    Chance,
    /// True, false, or a formula that does not roll.
    Condition,
    /// A number, a formula, or a table by level.
    Stat,
    Anything,
    Word(&'static [&'static str]),
    Id(Kind),
    Table(&'static [Key]),
    /// A table with these keys, in which any other key is a stat.
    TableAndStats(&'static [Key]),
    /// A table whose keys the user chooses.
    Named(Kind, &'static Shape),
    /// A list. A single entry may be written without brackets.
    List(&'static Shape),
    Either(&'static [Shape]),
}

use Shape::*;

const fn key(name: &'static str, shape: Shape, help: &'static str) -> Key {
    Key { name, shape, help }
}

pub const ORDERS: [&str; 6] = ["sides", "speed", "initiative", "gauge", "planned", "declared"];
pub const ROWS: [&str; 3] = ["any", "front", "back"];
pub const FIRSTS: [&str; 3] = ["a", "b", "random"];
pub const ROUNDINGS: [&str; 5] = ["none", "down", "up", "nearest", "half_down"];
pub const VARIANCE_ROLLS: [&str; 2] = ["even", "two_dice"];
pub const RANDOM_SCORES: [&str; 2] = ["mean", "best"];
pub const TARGETS: [&str; 10] = [
    "foe",
    "ally",
    "other_ally",
    "self",
    "all_foes",
    "all_allies",
    "everyone",
    "random_foes",
    "random_allies",
    "bench",
];
pub const AIMS: [&str; 12] = [
    "random",
    "first",
    "self",
    "lowest_hp",
    "highest_hp",
    "lowest_hp_share",
    "fallen",
    "most_damage",
    "attacker",
    "victim",
    "most_effective",
    "best_matchup",
];
pub const EVENTS: [&str; 16] = [
    "hp_below",
    "fall",
    "hit",
    "round",
    "battle_start",
    "turn_start",
    "turn_end",
    "round_end",
    "targeted",
    "failed_save",
    "before_dealing",
    "before_hit",
    "dealt",
    "damaged",
    "miss",
    "dodge",
];
pub const WATCHED: [&str; 5] = ["own", "ally", "other_ally", "foe", "other"];
pub const PERIODS: [&str; 3] = ["battle", "round", "turn"];
pub const REDIRECTS: [&str; 3] = ["none", "self", "attacker"];
pub const TIES: [&str; 3] = ["random", "a", "b"];
pub const KNOCKOUTS: [&str; 5] = ["draw", "a", "b", "attacker", "defender"];
pub const FLIGHTS: [&str; 2] = ["outcome", "loss"];
pub const TURN_PARTS: [&str; 5] = ["action", "bonus", "reaction", "legendary", "free"];
pub const QUANTITIES: [&str; 9] = [
    "damage_dealt",
    "damage_taken",
    "healing_given",
    "healing_taken",
    "attack_roll",
    "attack_against",
    "save",
    "targeting",
    "ally_targeting",
];
pub const FORCED_TARGETS: [&str; 6] = ["chosen", "giver", "foe", "ally", "either_side", "self"];
pub const STACKINGS: [&str; 2] = ["compound", "add"];
pub const MOMENTS: [&str; 5] =
    ["turn_end", "turn_start", "giver_turn_start", "giver_turn_end", "round_end"];
/// The moments, and taking damage.
pub const END_MOMENTS: [&str; 6] =
    ["turn_end", "turn_start", "giver_turn_start", "giver_turn_end", "round_end", "damage"];
pub const SAVED: [&str; 2] = ["half", "none"];
pub const MODELS: [&str; 4] = ["dice", "deck", "rising", "two_rolls"];
/// The kinds of chance roll.
pub const ROLLS: [&str; 5] = ["hit", "critical", "status", "save", "revive"];
pub const FIGURES: [&str; 14] = [
    "win",
    "loss",
    "draw",
    "a_anyone_falls",
    "b_anyone_falls",
    "a_anyone_dies",
    "b_anyone_dies",
    "a_flees",
    "b_flees",
    "deadly",
    "rounds",
    "hp_cost",
    "resource_cost",
    "items_used",
];
pub const SIDE_AIMS: [&str; 4] = ["random", "lowest_hp", "highest_hp", "lowest_hp_share"];
pub const LEADS: [&str; 2] = ["winner", "risk"];
pub const FORMS: [&str; 3] = ["usual", "d20", "party"];
pub const RESTS: [&str; 1] = ["full"];
/// The figures that are numbers of things. The others are shares.
pub const COUNTED_FIGURES: [&str; 2] = ["rounds", "items_used"];
pub const BEARERS: [&str; 2] = ["target", "self"];

const NAME: Key = key("name", Text, "What reports call it.");

pub const FILE: &[Key] = &[
    key("format", Amount, "The version of the format: 1."),
    NAME,
    key("description", Text, "What the scenario is about."),
    key("rules", Table(RULES), "Turn order, rounding and limits."),
    key("values", Named(Kind::Value, &Either(&[Amount, Flag])), "Named numbers, for formulas."),
    key("sides", Table(SIDES), "Who fights whom."),
    key("encounters", Named(Kind::Encounter, &Table(SIDE)), "Sides that side a can meet, by id."),
    key(
        "journey",
        List(&Table(STEP)),
        "Fights, rests and gains, which side a goes through in order.",
    ),
    key(
        "fight",
        Table(FIGHT),
        "The one fight that the scenario is about, in place of its journey.",
    ),
    key("units", Named(Kind::Unit, &TableAndStats(UNIT)), "The fighters, by id."),
    key(
        "every_unit",
        TableAndStats(EVERY_UNIT),
        "Stats and rules that all units have, unless they set their own.",
    ),
    key(
        "equipment",
        Named(Kind::Equipment, &Table(EQUIPMENT)),
        "What units can wear or hold, by id.",
    ),
    key("actions", Named(Kind::Action, &Table(ACTION)), "What units can do, by id."),
    key("statuses", Named(Kind::Status, &Table(STATUS)), "Lasting effects, by id."),
    key(
        "types",
        Named(Kind::Type, &Named(Kind::Type, &Amount)),
        "For each type, its multipliers against others. The rest are 1.",
    ),
    key("variants", List(&Table(VARIANT)), "Named sets of changes, to compare with the base."),
    key("checks", List(&Table(CHECK)), "What is expected of the fight, for oddsmith check."),
    key("report", Table(REPORT), "What the report says first, and what it warns of."),
    key(
        "form",
        Word(&FORMS),
        "The short form that the Party tab opens on: of d20 classes and monsters, or of a party with its equipment and items.",
    ),
    key("simulation", Table(SIMULATION), "How to run it, unless a flag or a field says otherwise."),
    key(
        "source",
        Table(SOURCE),
        "What an import has written, so that the next can tell your changes from the game's.",
    ),
    key("$schema", Text, "Where an editor finds the schema."),
];

pub const SOURCE: &[Key] = &[
    key("tactics", Text, "The kind of tactics that the party was given."),
    key("troop", Amount, "The number of the one troop that was imported."),
    key(
        "maps",
        List(&Table(STEP)),
        "The random encounters of each of the game's maps, as a step for the journey.",
    ),
    key("parts", List(&Text), "A checksum of each other part of the file."),
    key("stats", Named(Kind::Stat, &Text), ORIGIN),
    key("items", Named(Kind::Item, &Text), ORIGIN),
    key("values", Named(Kind::Value, &Text), ORIGIN),
    key("units", Named(Kind::Unit, &Text), ORIGIN),
    key("encounters", Named(Kind::Encounter, &Text), ORIGIN),
    key("equipment", Named(Kind::Equipment, &Text), ORIGIN),
    key("actions", Named(Kind::Action, &Text), ORIGIN),
    key("statuses", Named(Kind::Status, &Text), ORIGIN),
];

const ORIGIN: &str = "For each id, its entry in the game and checksums of what was written.";

pub const SIMULATION: &[Key] = &[
    key("runs", Amount, "The number of battles."),
    key("seed", Amount, "The seed that decides every roll."),
];

pub const REPORT: &[Key] = &[
    key(
        "lead",
        Word(&LEADS),
        "Whether it begins with who wins, or with what side a risks and spends.",
    ),
    key(
        "assumptions",
        List(&Id(Kind::Value)),
        "The named values that it states beside the result.",
    ),
    key(
        "expect_unused",
        Flag,
        "Whether rules that this fight has no use for go without a warning.",
    ),
    NOT_PLAYED,
];

pub const RULES: &[Key] = &[
    key("order", Word(&ORDERS), "Who acts when."),
    key("first", Word(&FIRSTS), "The side that starts, when sides take turns."),
    key("speed", Amount, "A unit's speed. By default its stat of that name."),
    key("initiative", Amount, "What each unit rolls for its place, such as 1d20 + dex."),
    key("reroll", Flag, "Whether lots and initiative are drawn anew each round."),
    key("ties", Word(&TIES), "Who goes first in a tie of speed or initiative."),
    key("alternate", Flag, "Whether the sides open the rounds in turn, when sides take turns."),
    key("double_knockout", Word(&KNOCKOUTS), "Who wins if both sides go down at once."),
    key("fleeing", Word(&FLIGHTS), "Whether a side's flight is an outcome of its own, or a loss."),
    DAMAGE_STEPS,
    key(
        "swap_costs_turn",
        Flag,
        "Whether a unit that is swapped in waits for the next round. True by default.",
    ),
    key(
        "replace",
        Amount,
        "The benched unit for which this is highest replaces a fallen one. By default the first.",
    ),
    key("rest", Id(Kind::Action), "What a unit does when it can do nothing else."),
    key("tags", List(&Text), "Tags that rules may name even while no action has them."),
    key("round_limit", Amount, "A battle this long is a draw. 1,000 by default."),
    key("min_damage", Amount, "The least that a hit deals. 0 by default."),
    key("rounding", Word(&ROUNDINGS), "How damage and healing become whole numbers."),
    key("heal_rounding", Word(&ROUNDINGS), "How healing becomes whole, if not as damage does."),
    key(
        "variance_roll",
        Word(&VARIANCE_ROLLS),
        "Whether variance is one even roll, or two whole rolls that favour the middle.",
    ),
    key(
        "finish_actions",
        Flag,
        "Whether an action picks all its random targets at once, and goes on if its user falls.",
    ),
    key("ended_stays_ended", Flag, "Whether a hit that has ended a status cannot give it again."),
    key("crit_multiplier", Amount, "What a critical hit is multiplied by. 2 by default."),
    key(
        "luck",
        Either(&[Word(&MODELS), Table(LUCKS)]),
        "How chance rolls are made: one model for all, or one for each kind.",
    ),
];

const DAMAGE_STEPS: Key = key(
    "damage_steps",
    Amount,
    "A formula of hit.damage that applies critical hits, saves and resistances in the game's own way.",
);

const MODEL: Key = key("model", Word(&MODELS), "Dice, a deck, a rising chance or two rolls.");
const CARDS: Key = key(
    "cards",
    Amount,
    "A deck's size. By default it is fitted to the first chance that it is asked for.",
);
const EVENT: Key = key("event", Word(&["hit", "miss"]), "The outcome whose chance rises.");
const FROM_ZERO: Key =
    key("from_zero", Flag, "Whether a rising chance is 0 right after the event.");
const LUCK_START: Key = key(
    "start",
    Word(&["fresh", "random"]),
    "Where decks and counters stand when a battle begins.",
);
const A_LUCK: Shape = Either(&[Word(&MODELS), Table(LUCK)]);

pub const LUCK: &[Key] = &[MODEL, CARDS, EVENT, FROM_ZERO, LUCK_START];

pub const LUCKS: &[Key] = &[
    MODEL,
    CARDS,
    EVENT,
    FROM_ZERO,
    LUCK_START,
    key("hit", A_LUCK, "For hit chances and attack rolls."),
    key("critical", A_LUCK, "For critical hits."),
    key("status", A_LUCK, "For giving a status, resisting one, and losing a turn to one."),
    key("save", A_LUCK, "For saving throws."),
    key("revive", A_LUCK, "For reviving."),
];

pub const SIDES: &[Key] =
    &[key("a", Table(SIDE), "The first side."), key("b", Table(SIDE), "The second side.")];

pub const SIDE: &[Key] = &[
    NAME,
    key("units", List(&Id(Kind::Unit)), "Who starts the battle."),
    key("active", Amount, "How many of its units fight at once. The others wait on the bench."),
    key("front", Amount, "How many of its places are in the front row. By default all."),
    key("on", Word(&SIDE_AIMS), "How its units pick a foe where no line says how."),
    key("reserves", List(&Id(Kind::Unit)), "Who can be summoned."),
    key("level", Amount, "The level of its units that have none of their own."),
    key("items", Named(Kind::Item, &Amount), "What its units share, and how many of each."),
    key("dying", Table(DYING), "What becomes of its fallen, unless a unit has its own rule."),
    NOT_PLAYED,
];

const ENCOUNTER: Key = key("encounter", Id(Kind::Encounter), "The encounter that side a fights.");
const PARTY_LEVEL: Key = key("level", Amount, "The level of all of side a in that fight.");

pub const FIGHT: &[Key] = &[ENCOUNTER, PARTY_LEVEL];

pub const STEP: &[Key] = &[
    NAME,
    key(
        "fight",
        Either(&[Id(Kind::Encounter), Named(Kind::Encounter, &Amount)]),
        "An encounter, or several with a weight for each.",
    ),
    key("times", Amount, "How often the whole step is taken. It may roll."),
    key("may_flee", Flag, "Whether the journey goes on if the party flees."),
    key(
        "rest",
        Either(&[Word(&RESTS), TableAndStats(REST)]),
        "What those who stand get back: amounts or percentages, or all.",
    ),
    key("items", Named(Kind::Item, &Amount), "The items that the party gains."),
    key("levels", Amount, "The levels that the party gains."),
];

pub const REST: &[Key] = &[
    key("uses", List(&Id(Kind::Action)), "The actions or tags whose uses come back, or all."),
    key("cure", List(&Id(Kind::Status)), "The lasting statuses that end, or all."),
    key("revive", Amount, "The HP with which the fallen get up, and the dead too."),
];

pub const UNIT: &[Key] = &[
    NAME,
    key("level", Amount, "For its formulas and tables by level."),
    key("count", Amount, "How many copies of it fight."),
    key("types", List(&Id(Kind::Type)), "Its one or two types."),
    UNIT_START,
    REGEN,
    key(
        "actions",
        List(&Id(Kind::Action)),
        "The attacks that it chooses from when no tactic applies.",
    ),
    key(
        "tactics",
        List(&Table(TACTIC)),
        "The first line that it can pay for and has a target is used.",
    ),
    UNIT_TRIGGERS,
    UNIT_OPTIONS,
];

const UNIT_START: Key =
    key("start", TableAndStats(START), "What it has at the start, where that is not full.");
const REGEN: Key =
    key("regen", Named(Kind::Stat, &Amount), "What it regains at the end of each round.");
const UNIT_TRIGGERS: Key =
    key("triggers", List(&Table(TRIGGER)), "What it does in answer to an event, without a turn.");
const UNIT_OPTIONS: Key = key("options", Table(OPTIONS), "Settings that are no stats.");

pub const EVERY_UNIT: &[Key] = &[UNIT_START, REGEN, UNIT_TRIGGERS, UNIT_OPTIONS];

pub const EQUIPMENT: &[Key] = &[
    NAME,
    key("slot", Text, "Where it is worn. The form offers one piece for each slot."),
    key("for", List(&Id(Kind::Unit)), "The units that can wear it. By default all."),
    key("change", Named(Kind::Stat, &Amount), "What it adds to its wearer's stats."),
    key("multiply", Named(Kind::Stat, &Amount), "What it multiplies its wearer's stats by."),
    NOT_PLAYED,
];

pub const LIMITS: &[Key] = &[
    key("min", Amount, "The least that the stat can be."),
    key("max", Amount, "The most that the stat can be."),
    key("rounding", Word(&ROUNDINGS), "How the stat becomes whole."),
];

pub const START: &[Key] =
    &[key("statuses", List(&Id(Kind::Status)), "Statuses that it starts with.")];

pub const OPTIONS: &[Key] = &[
    key("actions_per_turn", Amount, "How many actions it takes in a turn."),
    key("resist", Named(Kind::Status, &Chance), "The chance that it shrugs off each status."),
    key("bonus_actions", Amount, "How many bonus actions it has in a turn. 1 by default."),
    key("reactions", Amount, "How many reactions it has between its turns. 1 by default."),
    key(
        "legendary_actions",
        Amount,
        "How many legendary actions it has between its turns. 0 by default.",
    ),
    key("dying", Table(DYING), "Makes it down when it falls, and says when it dies."),
    MODIFIERS,
    ABSORB,
    BARS,
    FORCE,
    key("equipment", List(&Id(Kind::Equipment)), "What it wears and holds."),
    key(
        "multiply",
        Named(Kind::Stat, &Amount),
        "What its stats are multiplied by, once its equipment is added.",
    ),
    key(
        "limits",
        Named(Kind::Stat, &Table(LIMITS)),
        "The range and the rounding of stats, after all that changes them.",
    ),
    key(
        "knows",
        Named(Kind::Action, &Condition),
        "For each action, a condition without which this unit cannot use it, such as level >= 5.",
    ),
    key(
        "gain_when_hit",
        Named(Kind::Stat, &Amount),
        "Resources that it gains by each hit that damages it. It may read hit.damage.",
    ),
    key(
        "fresh",
        Named(Kind::Stat, &Condition),
        "Resources that start anew in each fight of a journey.",
    ),
    NOT_PLAYED,
];

const NOT_PLAYED: Key =
    key("left_out", Table(LEFT_OUT), "What it has in its game, and lacks here.");

pub const LEFT_OUT: &[Key] = &[
    key("major", List(&Text), "Those that could change a fight. The report names them."),
    key("minor", List(&Text), "The others."),
];

pub const DYING: &[Key] = &[
    key("dies_after", Amount, "The failures at which it dies. Without this it never dies."),
    key(
        "roll",
        Amount,
        "What it rolls at the start of each of its turns. Without a roll each turn is a failure.",
    ),
    key("dc", Amount, "What the roll must reach to pass."),
    key("stable_after", Amount, "The passes after which it rolls no more."),
    key("fails_twice_on", Amount, "A roll of this or less is two failures."),
    key("gets_up_on", Amount, "A roll of this or more gets it up with 1 HP."),
    key(
        "dies_by_overkill",
        Amount,
        "It dies at once if the damage beyond what fells it is this share of its full HP.",
    ),
    key(
        "after_battle",
        Amount,
        "The HP with which it gets up after a fight of a journey, unless it is dead.",
    ),
];

const MODIFIERS: Key = key(
    "modifiers",
    List(&Table(MODIFIER)),
    "Changes to its damage, healing, rolls and chance to be targeted.",
);
const ABSORB: Key =
    key("absorb", Either(&[Amount, Table(POOL)]), "A pool that takes damage before HP does.");
const BARS: Key = key("bars", List(&Id(Kind::Action)), "The actions or tags that it cannot use.");
const FORCE: Key = key("forced", Table(FORCED), "A target or an action that it does not choose.");

const OF_TYPE: Key = key("type", List(&Id(Kind::Type)), "Only for these types.");
const OF_ACTION: Key = key("action", List(&Id(Kind::Action)), "Only for these actions or tags.");
const ADD: Key = key("add", Amount, "What is added. It may roll.");
const MULTIPLY: Key = key("multiply", Amount, "What the amount is multiplied by.");
const SET: Key = key("set", Amount, "A formula for the new amount, which may read hit.damage.");

pub const MODIFIER: &[Key] = &[
    key("to", List(&Word(&QUANTITIES)), "What it changes."),
    ADD,
    MULTIPLY,
    SET,
    ADVANTAGE,
    DISADVANTAGE,
    key("crit_on", Amount, "The lowest natural roll on which an attack that hits is critical."),
    OF_TYPE,
    OF_ACTION,
    key("when", Condition, "It applies only while this holds."),
];

pub const POOL: &[Key] = &[
    key("amount", Amount, "How much damage it takes."),
    key("resource", Id(Kind::Stat), "A resource that takes the damage, in place of an amount."),
    OF_TYPE,
];

pub const FORCED: &[Key] = &[
    key("target", Word(&FORCED_TARGETS), "Whom its actions on one foe go to."),
    key("use", Id(Kind::Action), "An action that it takes in place of its tactics."),
    key("chance", Chance, "The chance of this, for each action."),
];

pub const RANK: &[Key] = &[
    key("lowest", Amount, "The target for which this is lowest."),
    key("highest", Amount, "The target for which this is highest."),
];

const USE: Key = key(
    "use",
    Either(&[Id(Kind::Action), Named(Kind::Action, &Amount)]),
    "An action, or several with a weight for each.",
);
const ON: Key = key("on", Either(&[Word(&AIMS), Table(RANK)]), "How the target is chosen.");
const WHEN: Key = key("when", Condition, "Which targets it may be used on.");
const CHANCE: Key = key("chance", Chance, "The chance that it is used when it could be.");

pub const TACTIC: &[Key] = &[
    USE,
    ON,
    WHEN,
    CHANCE,
    key(
        "score",
        Amount,
        "Picks the action and target for which this is highest. It may read expected.damage.",
    ),
    key("noise", Amount, "Up to this much is added at random to each action's score."),
    key(
        "random_targets",
        Word(&RANDOM_SCORES),
        "Whether an action on random targets scores their mean for each, or the best one alone.",
    ),
    key(
        "rating",
        Amount,
        "Rated lines that follow each other are drawn from: the best has weight 3, and each point less takes 1 off.",
    ),
    key("waste_on_fallen", Condition, "Lets it pick a fallen target, and do nothing."),
    key(
        "between_fights",
        Flag,
        "Whether it is used between the fights of a journey, and not in them.",
    ),
];

pub const TRIGGER: &[Key] = &[
    key("event", Word(&EVENTS), "What sets it off."),
    key("share", Chance, "For hp_below: the share of full HP."),
    key("round", Amount, "For round: the round at whose start it fires."),
    key("every", Amount, "For round: the rounds between one time and the next."),
    USE,
    ON,
    WHEN,
    CHANCE,
    key("times", Amount, "How often it may fire."),
    key("per", Word(&PERIODS), "What its times are counted within."),
    key("whose", Word(&WATCHED), "Whose event it watches."),
    OF_TYPE,
    OF_ACTION,
    key(
        "while_fallen",
        Flag,
        "Whether it fires while its unit is fallen, and not while it stands.",
    ),
    ADD,
    MULTIPLY,
    SET,
    key("cancel", Flag, "Whether it cancels the hit, or the failure of the save."),
    key("redirect", Word(&REDIRECTS), "Whom the hit goes to instead."),
];

pub const ACTION: &[Key] = &[
    NAME,
    key("target", Word(&TARGETS), "Whom it is used on."),
    key("row", Word(&ROWS), "The row that it reaches, while anyone stands in it."),
    key("type", Id(Kind::Type), "Without one it is neutral."),
    key("count", Amount, "How many random targets it has."),
    key("repeats", Flag, "Whether a random target may be picked twice."),
    key(
        "damage",
        Either(&[Amount, Named(Kind::Type, &Amount)]),
        "The HP that each hit takes: an amount, or one for each type.",
    ),
    key("shared_roll", Flag, "Whether damage and healing are rolled once for all targets."),
    DAMAGE_STEPS,
    key("tags", List(&Text), "Words by which modifiers and triggers can name it, such as spell."),
    key("takes", Word(&TURN_PARTS), "The part of a turn that it uses up."),
    key("takes_count", Amount, "How many of that part it uses up."),
    key(
        "sequence",
        List(&Id(Kind::Action)),
        "Actions that it uses in order, each with a target of its own.",
    ),
    key(
        "recharge",
        Amount,
        "Once used, it comes back at the start of a turn with this chance, or on a roll such as 1d6 >= 5.",
    ),
    key("heal", Amount, "The HP that it gives back."),
    key(
        "when",
        Condition,
        "It can be used only while this holds, and only on a target for which it does.",
    ),
    key("cost", Named(Kind::Stat, &Amount), "The resources that it spends."),
    key("uses", Amount, "How often a unit can use it in a battle, or on a journey."),
    key("slot", Amount, "The lowest level of spell slot that it spends."),
    key("item", Id(Kind::Item), "The item of its side that it spends."),
    key("cooldown", Amount, "The rounds that must pass before it is used again."),
    key("priority", Amount, "Higher acts earlier in the round."),
    key("speed", Amount, "What it adds to its user's speed in declared rounds."),
    key("hits", Amount, "How many times it strikes each target."),
    key("hit_chance", Chance, "The chance that a hit lands."),
    key("attack_roll", Table(ATTACK_ROLL), "A d20 plus a bonus, against a stat of the target."),
    key("save", Table(SAVE), "A d20 that the target rolls to resist it."),
    key("crit_chance", Chance, "The chance that a hit is critical."),
    key("crit_multiplier", Amount, "What a critical hit is multiplied by."),
    key("luck", A_LUCK, "A model for its own chance rolls, with decks or counters of their own."),
    key("variance", Chance, "Damage and healing stray by up to this share either way."),
    key("lifesteal", Amount, "The share of the HP taken that heals the user."),
    key(
        "restore",
        Named(Kind::Stat, &Amount),
        "Resources or HP that the target gains, or loses if negative.",
    ),
    key("drain", Named(Kind::Stat, &Amount), "Resources that move from the target to the user."),
    key(
        "gain",
        Named(Kind::Stat, &Amount),
        "Resources that the user gains by each hit that lands.",
    ),
    key("revive", Amount, "The HP with which a fallen target gets up."),
    key("revive_chance", Chance, "The chance that reviving works."),
    key(
        "add_status",
        List(&Either(&[Id(Kind::Status), Table(ADD_STATUS)])),
        "Statuses that a hit gives.",
    ),
    key("raises_dead", Flag, "Whether it also revives a unit that has died by its rule for dying."),
    key("flee", Flag, "Whether its target leaves the battle."),
    key("cure", List(&Either(&[Id(Kind::Status), Table(CURE)])), "Statuses that it ends, or all."),
    key(
        "summon",
        Either(&[List(&Id(Kind::Unit)), Named(Kind::Unit, &Amount)]),
        "Reserves that it calls in.",
    ),
    NOT_PLAYED,
];

const ADVANTAGE: Key = key("advantage", Condition, "Rolls twice and takes the higher.");
const DISADVANTAGE: Key = key("disadvantage", Condition, "Rolls twice and takes the lower.");

pub const ATTACK_ROLL: &[Key] = &[
    key("bonus", Amount, "What is added to the d20."),
    key("against", Amount, "The target's stat that it must reach. By default ac."),
    ADVANTAGE,
    DISADVANTAGE,
    key("crit_on", Amount, "The lowest natural roll that doubles the dice. 20 by default."),
];

const WITH: Key = key("with", Amount, "The target's stat that is added to the d20.");
const DC: Key = key("dc", Amount, "What the roll must reach.");

pub const SAVE: &[Key] = &[
    WITH,
    DC,
    key("damage", Word(&SAVED), "The damage that a target takes if it saves."),
    ADVANTAGE,
    DISADVANTAGE,
];

pub const ADD_STATUS: &[Key] = &[
    key("status", Id(Kind::Status), "The status."),
    key("chance", Chance, "The chance that it takes hold."),
    key("duration", Amount, "In place of the status's own."),
    key("stacks", Amount, "How many stacks it adds."),
    key("on", Word(&BEARERS), "Who gets it."),
];

pub const CURE: &[Key] = &[
    key("status", Id(Kind::Status), "The status, or all."),
    key("chance", Chance, "The chance that the cure works."),
    key("stacks", Amount, "How many stacks it removes. By default all."),
];

pub const ENDING: &[Key] = &[
    key("at", Word(&END_MOMENTS), "The moment."),
    key("when", Condition, "It ends only if this holds."),
    key("chance", Chance, "The chance that it ends."),
    key(
        "save",
        Table(ENDING_SAVE),
        "A d20 that its bearer rolls to end it or, at damage, to keep it.",
    ),
];

pub const ENDING_SAVE: &[Key] = &[WITH, DC, ADVANTAGE, DISADVANTAGE];

pub const STATUS: &[Key] = &[
    NAME,
    key("duration", Amount, "How many of its bearer's turns it lasts. Without one, until cured."),
    key("max_stacks", Amount, "How many times it can pile up."),
    key("change", Named(Kind::Stat, &Amount), "What each stack adds to stats."),
    key("multiply", Named(Kind::Stat, &Amount), "What each stack multiplies stats by."),
    key("damage", Amount, "The HP that each stack takes at the end of a turn."),
    key("heal", Amount, "The HP that each stack gives at the end of a turn."),
    key(
        "lose_turn",
        Either(&[Flag, Chance]),
        "Its bearer loses its turn, always or with this chance.",
    ),
    key("guard", Chance, "The share of each hit's damage that each stack blocks."),
    key("ends_on_hit", Flag, "Whether a hit that deals damage ends it."),
    key("lasts", Flag, "Whether it stays from one fight of a journey to the next."),
    key("type", Id(Kind::Type), "The type of its damage."),
    key("stacking", Word(&STACKINGS), "Whether its stacks' multipliers compound or add up."),
    key("ticks_at", Word(&MOMENTS), "When it heals, does its damage and counts down."),
    key(
        "ends",
        List(&Either(&[Word(&END_MOMENTS), Table(ENDING)])),
        "Moments at which it ends: for sure, by a chance or by a save.",
    ),
    key(
        "lingers",
        Flag,
        "Whether it stays, once its duration has run out, until the end of its bearer's next turn.",
    ),
    key(
        "restarts",
        Flag,
        "Whether getting it again replaces the duration that is left, even with a shorter one.",
    ),
    key(
        "opposite",
        Id(Kind::Status),
        "A stack of this one cancels a stack of that, and is not gained.",
    ),
    key("unless", Condition, "A unit for which this holds can neither get nor keep it."),
    key("ends_with", Id(Kind::Status), "It ends when its giver loses this status."),
    MODIFIERS,
    ABSORB,
    BARS,
    FORCE,
    key("triggers", List(&Table(TRIGGER)), "What its bearer does in answer to an event."),
    NOT_PLAYED,
];

pub const VARIANT: &[Key] = &[
    NAME,
    key("set", Named(Kind::Path, &Anything), "The values that differ, each by its path."),
    key("unset", List(&Id(Kind::Path)), "The keys that it does without, each by its path."),
];

pub const CHECK: &[Key] = &[
    NAME,
    key("variant", Text, "The name of the variant that it is about. By default the base."),
    ENCOUNTER,
    PARTY_LEVEL,
    key("figure", Word(&FIGURES), "What is measured. By default side a's wins."),
    key("min", Amount, "The least that passes."),
    key("max", Amount, "The most that passes."),
];
