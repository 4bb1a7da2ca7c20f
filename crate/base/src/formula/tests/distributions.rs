//! A formula's distribution against brute force: evaluating it once for every way that its rolls can fall.

use std::collections::BTreeMap;

use crate::formula::*;
use crate::stream::Stream;

/// Plays back a list of rolls, and extends it with lowest rolls where it runs out.
#[derive(Default)]
struct Scripted {
    /// Each roll's outcome from 0, and its number of outcomes.
    rolls: Vec<(usize, usize)>,
    used: usize,
    lacks_value: bool,
}

impl World<()> for Scripted {
    fn read(&mut self, (): &()) -> f64 {
        unreachable!()
    }
    fn whole(&mut self, low: f64, high: f64) -> f64 {
        if self.used == self.rolls.len() {
            self.rolls.push((0, (high - low) as usize + 1));
        }
        self.used += 1;
        low + self.rolls[self.used - 1].0 as f64
    }
    fn real(&mut self, _: f64, _: f64) -> f64 {
        unreachable!()
    }
    fn dice(&mut self, dice: DiceRoll) -> f64 {
        dice.roll(|| self.whole(1.0, dice.sides))
    }
    fn note_no_value(&mut self) {
        self.lacks_value = true;
    }
}

type Chances = BTreeMap<String, f64>;

/// The chances, and whether a step had no value. `None` if there are too many ways.
fn brute_force(formula: &Expr<()>) -> Option<(Chances, bool)> {
    let (mut world, mut chances) = (Scripted::default(), Chances::new());
    for _ in 0..20_000 {
        world.used = 0;
        let value = formula.work_out(&mut world) + 0.0;
        let ways: f64 = world.rolls.iter().map(|roll| roll.1 as f64).product();
        *chances.entry(value.to_string()).or_default() += 1.0 / ways;
        while world.rolls.pop_if(|roll| roll.0 + 1 == roll.1).is_some() {}
        match world.rolls.last_mut() {
            Some(roll) => roll.0 += 1,
            None => return Some((chances, world.lacks_value)),
        }
    }
    None
}

fn closed(text: &str) -> Expr<()> {
    parse(text).unwrap_or_else(|why| panic!("{text}: {why}")).fold(&mut |_| Expr::Number(3.0))
}

fn random_formula(stream: &mut Stream, depth: usize) -> String {
    const LEAVES: &str = "0|1|2|0.5|7|x|x|y|y|1d4|2d3|3d3kh2|3d4kl1|between(-1, 1)";
    const SHAPES: &str = "(_ + _)|(_ + _)|(_ - _)|(_ * _)|(_ / _)|(_ % 3)|min(_, _)|max(_, _)|floor(_ / 2)|round(_ * 0.3)\
        |abs(_)|(_ < _)|(_ >= _)|(_ == _)|(_ && _)|(!_)|(_ ? _ : _)|clamp(_, 1, _)|(min(_, 2))d3|between(0, clamp(_, 0, 3))\
        |(x = _; _ + x)|(y = _; x = _; _)|(x = _; if (_ > 1) x = x * _; x)|(if (_) { y = _; y * y } else _)";
    let mut pick = |list: &'static str| {
        let list: Vec<&str> =
            list.split('|').chain((list == SHAPES).then_some("(_ || _)")).collect();
        list[stream.one_of(list.len())]
    };
    let shape = pick(if depth == 0 { LEAVES } else { SHAPES });
    let mut fill = |c| match c {
        '_' => {
            let depth = stream.one_of(depth);
            random_formula(stream, depth)
        }
        _ => c.to_string(),
    };
    shape.chars().map(&mut fill).collect()
}

#[test]
fn a_distribution_sums_to_one_and_equals_brute_force() {
    let (mut compared, mut without_value) = (0, 0);
    for seed in 0..3000 {
        let text = random_formula(&mut Stream::new(seed, 0), 4);
        let formula = closed(&text);
        let Some((expected, lacks_value)) = brute_force(&formula) else { continue };
        if lacks_value {
            assert_eq!(formula.distribution(), Err(NoDistribution::NoValue), "{text}");
            without_value += 1;
            continue;
        }
        let found = formula.distribution().unwrap_or_else(|why| panic!("{text}: {why:?}"));
        let total: f64 = found.pieces().iter().map(|piece| piece.chance).sum();
        assert!((total - 1.0).abs() < 1e-12, "{text}");
        assert_eq!(found.pieces().len(), expected.len(), "{text}");
        for piece in found.pieces() {
            assert!((piece.chance - expected[&piece.low.to_string()]).abs() < 1e-12, "{text}");
        }
        let [least, most] = formula.range(&|()| unreachable!()).map(bounded);
        assert!(least <= found.least() && found.most() <= most, "{text}");
        compared += usize::from(expected.len() > 1);
    }
    assert!(compared > 1000 && without_value > 10, "{compared} {without_value}");
}

#[test]
fn uniform_rolls_stay_exact_through_scaling_limits_rounding_and_comparing() {
    for (text, pieces) in [
        ("10 - 2 * uniform(0, 1)", &[(8.0, 2.0, 1.0)][..]),
        ("max(1, uniform(0, 4))", &[(1.0, 0.0, 0.25), (1.0, 3.0, 0.75)]),
        ("min(1, uniform(0, 4))", &[(0.0, 1.0, 0.25), (1.0, 0.0, 0.75)]),
        ("floor(10 * uniform(0.85, 1))", &[(8.0, 0.0, 1.0 / 3.0), (9.0, 0.0, 2.0 / 3.0)]),
        ("round(uniform(0, 2))", &[(0.0, 0.0, 0.25), (1.0, 0.0, 0.5), (2.0, 0.0, 0.25)]),
        ("ceil(uniform(0, 2))", &[(1.0, 0.0, 0.5), (2.0, 0.0, 0.5)]),
        ("random() < 0.1 ? 6 : 3", &[(3.0, 0.0, 0.9), (6.0, 0.0, 0.1)]),
        ("uniform(0, 2) > uniform(1, 2)", &[(0.0, 0.0, 0.75), (1.0, 0.0, 0.25)]),
    ] {
        let found = closed(text).distribution().unwrap();
        assert_eq!(found.pieces().len(), pieces.len(), "{text}");
        for (found, &(low, width, chance)) in found.pieces().iter().zip(pieces) {
            assert_eq!((found.low, found.width), (low, width), "{text}");
            assert!((found.chance - chance).abs() < 1e-15, "{text}");
        }
    }
}

#[test]
fn too_many_outcomes_are_refused() {
    for text in [
        "between(1, 1e12)",
        "1000d1000",
        "1d999 * 1d999",
        "random() + random()",
        "x = random(); x * x",
    ] {
        assert_eq!(closed(text).distribution(), Err(NoDistribution::TooManyOutcomes), "{text}");
    }
    assert_eq!(closed("(1000 * x)d6").distribution(), Err(NoDistribution::TooManyDice));
}

#[test]
fn kept_dice_have_their_known_means() {
    for (text, mean) in [("4d6kh3", 15869.0 / 1296.0), ("2d20kh1", 13.825), ("2d20kl1", 7.175)] {
        let formula = closed(text);
        let by_means = formula.work_out(&mut Means { read: |(): &()| 0.0, dice_factor: 1.0 });
        for found in [formula.distribution().unwrap().mean(), by_means] {
            assert!((found - mean).abs() < 1e-12, "{text}: {found}");
        }
    }
}
