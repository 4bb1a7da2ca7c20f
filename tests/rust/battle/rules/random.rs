//! Seeded random scenarios, which mix the keys of the basic rules.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// Each row is a key, with values to choose from.
type Menu = &'static [(&'static str, &'static [&'static str])];

const DAMAGE: &[&str] = &[
    "'between(power, 2 * power)'",
    "'between(3, 9) + 2'",
    "'2d6 + power'",
    "'uniform(0, 30) - b.power'",
    "'target.hp / 2 + 1'",
    "'power / (target.mp - 3)'",
    "12",
];
const CHANCE: &[&str] = &["0.3", "'85%'", "'user.hp_share'", "1", "0"];
const PRICES: Menu = &[
    ("cost", &["{ mp = 3 }", "{ mp = 0.1 }", "{ hp = 7 }", "{ mp = 'mp / 2', hp = 'mp' }"]),
    ("uses", &["2"]),
    ("slot", &["1", "2"]),
    ("item", &["'potion'"]),
    ("cooldown", &["1", "3"]),
    ("priority", &["1", "-1"]),
    ("hit_chance", CHANCE),
    ("crit_chance", CHANCE),
];
const EFFECTS: Menu = &[
    ("hits", &["2", "'1d3'"]),
    ("attack_roll", &["{ bonus = 3, against = 'power' }", "{ against = 12, advantage = 's0' }"]),
    ("save", &["{ with = 'power', dc = 15 }", "{ dc = 9, damage = 'none' }"]),
    ("variance", &["0.2"]),
    ("lifesteal", &["0.5", "3"]),
    ("restore", &["{ mp = 4 }", "{ mp = -4 }"]),
    ("drain", &["{ mp = '1d4' }"]),
    (
        "add_status",
        &["'s0'", "['s0', 's1']", "{ status = 's1', chance = 0.5, stacks = 2, on = 'self' }"],
    ),
    ("cure", &["'all'", "'s0'"]),
    ("summon", &["'u3'"]),
    ("type", &["'t0'", "'t1'"]),
    ("row", &["'front'", "'back'"]),
];
const STATUS: Menu = &[
    ("duration", &["1", "'1d3'"]),
    ("max_stacks", &["3"]),
    ("change", &["{ power = -3 }", "{ speed = 4 }"]),
    ("multiply", &["{ power = 1.5 }", "{ speed = 0 }"]),
    ("damage", &["3", "'target.max_hp / 10'"]),
    ("heal", &["2"]),
    ("lose_turn", &["true", "0.5"]),
    ("guard", &["0.5", "1"]),
    ("ends_on_hit", &["true"]),
];
const UNIT: Menu = &[
    ("count", &["2", "5"]),
    ("types", &["'t0'", "['t0', 't1']"]),
    ("start", &["{ hp = '50%' }", "{ mp = 1 }", "{ statuses = 's1' }"]),
    ("regen", &["{ mp = 1 }", "{ hp = 2 }", "{ hp = '-5%' }"]),
    ("options", &["{ actions_per_turn = 2 }", "{ resist = { s0 = 0.5 } }"]),
];
const LINE: Menu = &[
    (
        "on",
        &["'first'", "'lowest_hp_share'", "'most_damage'", "{ highest = 'power' }", "'lowest_hp'"],
    ),
    (
        "when",
        &["'target.hp_share < 0.5'", "'target.hp < 20'", "'round_number % 2'", "'!target.s0'"],
    ),
    ("chance", &["0.5"]),
];
const EVENTS: &[&str] =
    &["'hit'", "'fall'", "'hp_below', share = 0.5", "'round', round = 2, every = 3"];
const RULES: Menu = &[
    ("rounding", &["'down'", "'up'", "'nearest'"]),
    ("min_damage", &["1", "6"]),
    ("reroll", &["true", "false"]),
    ("swap_costs_turn", &["false"]),
    ("replace", &["'matchup'"]),
    ("rest", &["'aid'"]),
];
const SIDE: Menu = &[("active", &["1", "2"]), ("front", &["1"])];
pub const ORDERS: &[&str] = &[
    "order = 'speed'",
    "order = 'planned'",
    "order = 'sides'",
    "first = 'random'",
    "order = 'gauge'",
    "order = 'initiative', initiative = '1d6 + speed'",
];

struct Author {
    generator: SplitMix64,
    /// In how many of 12 cases a key is written. Sparse scenarios keep to the fast path.
    richness: usize,
}

impl Author {
    fn below(&mut self, count: usize) -> usize {
        (self.generator.next_u64() % count as u64) as usize
    }

    fn one(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.below(choices.len())]
    }

    fn now_and_then(&mut self) -> bool {
        self.below(12) < self.richness
    }

    fn keys(&mut self, menu: Menu) -> String {
        let key = |(key, values): &(&str, &[&'static str])| {
            self.now_and_then().then(|| format!(", {key} = {}", self.one(values)))
        };
        menu.iter().filter_map(key).collect()
    }

    fn attack(&mut self) -> String {
        let target = self.one(&["'foe'", "'foe'", "'all_foes'", "'random_foes', count = 2"]);
        format!(
            "target = {target}, damage = {}{}{}",
            self.one(DAMAGE),
            self.keys(PRICES),
            self.keys(EFFECTS)
        )
    }

    fn aid(&mut self) -> String {
        let target =
            self.one(&["'ally'", "'ally'", "'self'", "'all_allies'", "'other_ally'", "'everyone'"]);
        let effect = self.one(&["heal = 15", "heal = 'target.max_hp'", "heal = '1d8', revive = 5"]);
        format!("target = {target}, {effect}{}", self.keys(PRICES))
    }

    fn unit(&mut self) -> String {
        let mut lines = Vec::new();
        for _ in 0..self.below(4) {
            let action =
                self.one(&["'a0'", "'a1'", "'a2'", "'aid'", "'swap'", "{ a0 = 2, a1 = 1 }"]);
            let wastes = self.below(4) == 0;
            lines.push(format!(
                "{{ use = {action}, waste_on_fallen = {wastes}{} }}",
                self.keys(LINE)
            ));
        }
        let trigger = match self.now_and_then() {
            true => format!(
                "{{ event = {}, use = '{}' }}",
                self.one(EVENTS),
                self.one(&["a0", "a1", "a2", "swap"])
            ),
            false => String::new(),
        };
        let (hp, power, speed) = (20 + self.below(80), 1 + self.below(12), 1 + self.below(3));
        format!(
            "hp = {hp}, power = {power}, speed = {speed}, mp = 10, slots_1 = 1, slots_2 = 1, \
             actions = {}, tactics = [{}], triggers = [{trigger}]{}",
            self.one(&["['a0']", "['a1', 'a2']"]),
            lines.join(", "),
            self.keys(UNIT),
        )
    }
}

/// Side A is `u0` and `u1`. `order` is one of [`ORDERS`], and `foes` a list of units up to `u2`.
pub fn scenario(seed: u64, order: &str, foes: &str) -> String {
    let mut author =
        Author { generator: SplitMix64::seed_from_u64(seed), richness: seed as usize % 6 };
    let side = format!("reserves = 'u3', items = {{ potion = 2 }}{}", author.keys(SIDE));
    let mut text = format!(
        "format = 1\nrules = {{ {order}, round_limit = 80{} }}\n\
         sides.a = {{ units = ['u0', 'u1'], {side} }}\nsides.b = {{ units = {foes}, {side} }}\n\
         actions.aid = {{ {} }}\n",
        author.keys(RULES),
        author.aid(),
    );
    (0..2).for_each(|id| {
        text += &format!("statuses.s{id} = {{ name = 'S{id}'{} }}\n", author.keys(STATUS))
    });
    text +=
        "actions.swap.target = 'bench'\ntypes = { t0 = { t0 = 0, t1 = 2 }, t1 = { t0 = 0.5 } }\n";
    (0..3).for_each(|id| text += &format!("actions.a{id} = {{ {} }}\n", author.attack()));
    (0..4).for_each(|id| text += &format!("units.u{id} = {{ {} }}\n", author.unit()));
    text
}
