//! Estimates and previews against simulated hits.

use oddsmith_battle::stepper::{Event, Fair, Source, State};

use super::grammar::{Grammar, Writer};
use super::properties::{Watcher, checked};
use super::*;

/// Only steps that keep a mean as it is: an estimate takes average rolls, which rounding or a cap would bend.
const GRAMMAR: Grammar = &[
    (
        "damage",
        &[
            "7",
            "'2d6 + 1'",
            "'uniform(2, 9)'",
            "'3d6kh2'",
            "{ fire = '1d8', ice = 'between(2, 5)' }",
            "'1d6', type = 'fire'",
        ],
    ),
    ("chance", &[", hit_chance = 0.7"]),
    (
        "d20",
        &[
            ", attack_roll = { bonus = 3, against = 12, crit_on = 17 }",
            ", attack_roll = { against = 25, advantage = true }",
        ],
    ),
    ("critical", &[", crit_chance = 0.25, crit_multiplier = 3"]),
    (
        "save",
        &[", save = { dc = 12 }", ", save = { dc = 8, damage = 'none', disadvantage = true }"],
    ),
    (
        "more",
        &[
            ", variance = 0.3",
            ", hits = 2",
            ", hits = '1d3'",
            ", damage_steps = 'hit.damage * hit.weakness * hit.crit_multiplier + hit.saved'",
        ],
    ),
    (
        "change",
        &[
            "add = 2",
            "add = '1d4'",
            "multiply = 0.5",
            "multiply = 2, type = 'fire'",
            "set = 'hit.damage + 3'",
            "add = 4, when = 'hit.critical'",
            "multiply = 0, type = 'ice'",
        ],
    ),
    ("edge", &["add = 3", "add = -2", "advantage = true", "disadvantage = true"]),
    ("of_user", &["{ to = 'damage_dealt', <change> }", "{ to = 'attack_roll', <edge> }"]),
    (
        "of_target",
        &["{ to = 'damage_taken', <change> }", "{ to = ['attack_against', 'save'], <edge> }"],
    ),
    ("wary", &[", start.statuses = 'wary'"]),
];

const FIGHT: &str = "
    rules.round_limit = 1
    sides = { a.units = 'hero', b.units = 'post' }
    types = { fire = { ice = 1.5 }, ice = {} }
    statuses.wary = { guard = 0.25, modifiers = <of_target> }
    actions.hit = { damage = <damage><chance?><d20?><critical?><save?><more?> }
    units.post = { hp = 1000, types = 'ice', actions = [], options.modifiers = [<of_target?>]<wary?> }
    units.hero = { hp = 1, options.modifiers = [<of_user?>], tactics = { use = 'hit' } }";

const BATTLES: u64 = 1000;

/// The events of each battle.
fn simulate(rules: &Rulebook, battles: u64) -> Vec<Vec<Event>> {
    let play = |number| {
        let (mut dice, mut events) = (Fair::new(4, number), Vec::new());
        let mut watcher = Watcher(|event, _: &State| events.push(event));
        let mut battle = DynBattle::new(rules, &mut dice, &mut watcher);
        battle.restart();
        battle.play();
        events
    };
    (0..battles).map(play).collect()
}

fn fights() -> impl Iterator<Item = (String, Rulebook)> {
    (0..100).map(|seed| Writer::new(seed, GRAMMAR).expand(FIGHT)).map(|text| {
        let rules = Rulebook::new(&checked(&text));
        (text, rules)
    })
}

#[test]
fn expected_damage_is_the_mean_of_simulated_hits() {
    for (text, rules) in fights() {
        let damage =
            |event: &Event| if let Event::Damages { amount, .. } = event { *amount } else { 0.0 };
        let dealt: Vec<f64> = simulate(&rules, BATTLES)
            .iter()
            .map(|events| events.iter().map(damage).sum())
            .collect();
        let count = BATTLES as f64;
        let mean = dealt.iter().sum::<f64>() / count;
        let error = dealt.iter().map(|it| (it - mean).powi(2)).sum::<f64>().sqrt() / count;
        let score = format!(
            "use = 'hit', score = 'abs(expected.damage - {mean:.9}) < {:.9}'",
            4.0 * error + 1e-6
        );
        let scoring = Rulebook::new(&checked(&text.replace("use = 'hit'", &score)));
        assert!(
            simulate(&scoring, 1)[0].iter().any(|event| matches!(event, Event::Uses { .. })),
            "{mean}{text}"
        );
    }
}

#[test]
fn a_preview_gives_the_range_and_the_chances_of_simulated_hits() {
    for (text, rules) in fights() {
        let (mut dice, mut watcher) = (Fair::new(4, 0), Watcher(|_, _: &State| {}));
        let mut battle = DynBattle::new(&rules, &mut dice, &mut watcher);
        battle.restart();
        let preview = battle.preview(&battle.hand(0)[0].skill, 0, 1);
        let ([low, high], has_damage_after_save) =
            (preview.damage.unwrap(), !text.contains("'none'"));
        let (mut misses, mut saves, mut plain, mut others, mut has_saved) =
            (0.0, 0.0, Vec::new(), 0.0, false);
        for event in simulate(&rules, BATTLES).concat() {
            match event {
                Event::Misses { .. } => misses += 1.0,
                Event::Saves { .. } => (saves, has_saved) = (saves + 1.0, has_damage_after_save),
                Event::Damages { .. } if has_saved => has_saved = false,
                Event::Damages { amount, source: Source::Hit, .. } => plain.push(amount),
                Event::Damages { .. } => others += 1.0,
                _ => {}
            }
        }
        let is_near = |count: f64, total: f64, chance: f64| {
            (count - total * chance).abs()
                <= 4.0 * (total * chance * (1.0 - chance)).abs().sqrt() + 1e-6
        };
        let landed = saves + others + plain.len() as f64;
        assert!(is_near(landed, landed + misses, preview.hit_chance), "{text}");
        assert!(is_near(saves, landed, preview.save.unwrap_or(0.0)), "{text}");
        assert!(
            plain.iter().all(|it| (low - 1e-9..=high + 1e-9).contains(it)),
            "{low} to {high}{text}"
        );
        let spread = plain.iter().fold(0.0, |most: f64, it| most.max(*it))
            - plain.iter().fold(high, |least, it| least.min(*it));
        assert!(plain.len() < 200 || spread >= 0.6 * (high - low) - 1e-9, "{low} to {high}{text}");
    }
}
