//! Each rule as a short story with scripted rolls, and what holds for every scenario.

mod actions;
mod arithmetic;
mod coverage;
mod damage;
mod declared;
mod dying;
mod equipment;
mod estimates;
mod events;
mod grammar;
mod interrupts;
mod modifiers;
mod more_rules;
mod order;
mod properties;
mod random;
mod random_deeper;
mod random_journeys;
mod ratings;
mod resources;
mod solving;
mod squads;
mod stats;
mod status_ends;
mod status_rules;
mod statuses;
mod suggesting;
mod tactics;
mod traits;
mod triggers;
mod turn_parts;
mod whole_actions;
mod with_squads;

use std::collections::VecDeque;

use oddsmith_battle::compile::Rulebook;
use oddsmith_battle::stepper::RollKind::*;
use oddsmith_battle::stepper::{Dice, DynBattle, Roll, RollKind};
use oddsmith_engine::battle::load::load;
use oddsmith_engine::battle::record::Recorder;

/// A roll that a story expects: what is at stake, the odds, and how it comes out.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Scripted {
    Yes(RollKind, f64),
    No(RollKind, f64),
    /// The place that is picked, and how many there are to pick from.
    Nth(RollKind, u32, u32),
    /// The result, and its range.
    Is(RollKind, f64, [f64; 2]),
}
use Scripted::*;

struct Script(VecDeque<Scripted>);

impl Script {
    fn number(&mut self, roll: Roll, range: [f64; 2]) -> f64 {
        match self.0.pop_front() {
            Some(Is(stake, result, ends)) if (stake, ends) == (roll.stake, range) => result,
            other => panic!("{roll:?} in {range:?}, but the script has {other:?}"),
        }
    }
}

impl Dice for Script {
    fn happens(&mut self, roll: Roll, chance: f64) -> bool {
        match self.0.pop_front() {
            Some(next @ (Yes(stake, odds) | No(stake, odds)))
                if stake == roll.stake && (odds - chance).abs() < 1e-12 =>
            {
                matches!(next, Yes(..))
            }
            other => panic!("{roll:?} at {chance}, but the script has {other:?}"),
        }
    }
    fn pick(&mut self, roll: Roll, count: u32) -> u32 {
        match self.0.pop_front() {
            Some(Nth(stake, place, of)) if (stake, of) == (roll.stake, count) => place,
            other => panic!("{roll:?} among {count}, but the script has {other:?}"),
        }
    }
    fn whole(&mut self, roll: Roll, low: f64, count: f64) -> f64 {
        self.number(roll, [low, low + count - 1.0])
    }
    fn real(&mut self, roll: Roll, low: f64, high: f64) -> f64 {
        self.number(roll, [low, high])
    }
}

/// Units that most stories need. A post only stands there.
const CAST: &str = r#"
    format = 1
    units.post = { hp = 100, actions = [] }
    units.rat = { hp = 10, actions = [] }
"#;

struct Story {
    text: String,
    rolls: Vec<Scripted>,
}

/// `sides` is as `hero, mage vs rat`.
fn fight(sides: &str, text: &str) -> Story {
    let (a, b) = sides.split_once(" vs ").expect("two sides");
    let [a, b] = [a, b].map(|side| side.split(", ").collect::<Vec<_>>());
    let sides = format!("sides.a.units = {a:?}\nsides.b.units = {b:?}");
    let names = "sides.a.name = 'A'\nsides.b.name = 'B'";
    Story { text: format!("{CAST}\n{sides}\n{names}\n{text}"), rolls: Vec::new() }
}

/// A hero with 50 HP and one action, `move`, against `foes`.
fn hero_with(action: &str, foes: &str) -> Story {
    let hero = "units.hero = { hp = 50, tactics = [{ use = 'move' }] }";
    fight(&format!("hero vs {foes}"), &format!("{hero}\nactions.move = {{ {action} }}"))
}

/// A hero with 50 HP and the action `hit`, against an ogre with 100 HP and no action.
fn attack(action: &str) -> Story {
    attack_among("hero vs ogre", action)
}

/// Like `attack`, with other sides. Anyone may be given `jab`, which deals 1, and `roar`, which does nothing.
fn attack_among(sides: &str, action: &str) -> Story {
    fight(sides, &format!("actions.hit = {{ {action} }}"))
        .and("actions.jab.damage = 1\nactions.roar.target = 'self'")
        .and("types = { steel = {}, fire = { plant = 2, water = 0 }, plant = {}, water = {} }")
        .hero("hp = 50")
        .hero("actions = 'hit'")
        .hero("tactics = { use = 'hit' }")
        .ogre("hp = 100")
        .ogre("actions = []")
}

impl Story {
    /// Gives the hero a key. Tactics replace those that it had.
    fn hero(mut self, key: &str) -> Story {
        if key.starts_with("tactics") {
            self.text = self.text.replace("units.hero.tactics", "#");
        }
        self.and(&format!("units.hero.{key}"))
    }

    fn ogre(self, key: &str) -> Story {
        self.and(&format!("units.ogre.{key}"))
    }

    fn and(self, more: &str) -> Story {
        Story { text: format!("{}\n{more}", self.text), ..self }
    }

    fn rolls(self, rolls: impl Into<Vec<Scripted>>) -> Story {
        Story { rolls: rolls.into(), ..self }
    }

    /// The log of the first rounds, without the turns in which side B waits. Every roll must be used.
    #[track_caller]
    fn log(self, rounds: u32) -> Vec<String> {
        let loaded = load(&self.text, &[format!("rules.round_limit={rounds}")]);
        let scenario = loaded.unwrap_or_else(|problems| panic!("{problems}")).base;
        let (rules, mut script) = (Rulebook::new(&scenario), Script(self.rolls.into()));
        let mut recorder = Recorder::new(&rules);
        let mut battle = DynBattle::new(&rules, &mut script, &mut recorder);
        battle.restart();
        let ending = battle.play();
        let is_idle = |line: &str| {
            line.ends_with(" waits.")
                && ["Post", "Rat", "Ogre"].iter().any(|it| line.starts_with(it))
        };
        let mut log: Vec<String> =
            recorder.replay_frames.frames.into_iter().skip(1).map(|frame| frame.text).collect();
        log.retain(|line| !is_idle(line));
        log.extend(
            (ending != oddsmith_battle::stepper::Ending::RoundLimit).then(|| format!("{ending:?}")),
        );
        assert_eq!(script.0, [], "{log:?}");
        log
    }

    #[track_caller]
    fn tells(self, rounds: u32, expected: &[&str]) {
        assert_eq!(self.log(rounds), expected);
    }

    /// Checks who takes how much damage, as `Ogre 4, Hero 1`.
    #[track_caller]
    fn deals(self, rounds: u32, expected: &str) {
        self.has_sentences(rounds, expected, |sentence| {
            let (name, rest) = sentence.split_once(" takes ")?;
            Some(format!("{name} {}", rest.split_once(" damage")?.0))
        });
    }

    /// Checks who uses which action, as `Hero Hit on Ogre, Ogre Roar`.
    #[track_caller]
    fn uses(self, rounds: u32, expected: &str) {
        self.has_sentences(rounds, expected, |sentence| {
            let (name, what) =
                sentence.split_once(" uses ").or(sentence.split_once(" reacts with "))?;
            Some(format!("{name} {what}"))
        });
    }

    #[track_caller]
    fn has_sentences(self, rounds: u32, expected: &str, shorten: fn(&str) -> Option<String>) {
        let log = self.log(rounds);
        let sentences = log.iter().flat_map(|line| line.trim_end_matches('.').split(". "));
        assert_eq!(
            sentences.filter_map(shorten).collect::<Vec<_>>().join(", "),
            expected,
            "{log:#?}"
        );
    }

    #[track_caller]
    fn ends(self, rounds: u32, expected: &str) {
        assert_eq!(self.log(rounds).last().map(String::as_str), Some(expected));
    }
}
