mod distributions;
mod on_paper;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

/// Every name is 3, and every roll is its highest.
#[derive(Default)]
struct Lucky {
    faults: u32,
}

impl World<Name> for Lucky {
    fn read(&mut self, _: &Name) -> f64 {
        3.0
    }
    fn whole(&mut self, _: f64, high: f64) -> f64 {
        high
    }
    fn real(&mut self, _: f64, high: f64) -> f64 {
        high
    }
    fn dice(&mut self, dice: DiceRoll) -> f64 {
        dice.roll(|| dice.sides)
    }
    fn note_no_value(&mut self) {
        self.faults += 1;
    }
}

/// The result and the number of faults. Also asserts that folding changes neither.
fn work_out(formula: &Expr<Name>) -> (f64, u32) {
    let [plain, folded] = [formula.clone(), formula.fold(&mut |_| Expr::Number(3.0))].map(|tree| {
        let mut world = Lucky::default();
        (tree.work_out(&mut world), world.faults)
    });
    assert_eq!(plain, folded);
    plain
}

#[test]
fn works_out_as_javascript_does() {
    for (text, result) in [
        ("1 + 2 * 3", 7.0),
        ("10 - 3 - 2", 5.0),
        ("-7 % 4", -3.0),
        ("7 % -4", 3.0),
        ("x%2 + 7%4 + x%x + 7 % x + 7 % (x + 1)", 8.0),
        ("2 ** 3 ** 2", 512.0),
        ("-2 ** 2 * 3", -12.0),
        ("1 < 2 === 1", 1.0),
        ("!0 + 1", 2.0),
        ("0 || 5", 5.0),
        ("2 && 5 || 7", 5.0),
        ("1 || 0 && 0", 1.0),
        ("0 ? 1 : 0 ? 2 : 4", 4.0),
        ("x >= 3 && x !== 4 ? .5 : 1e3", 0.5),
        ("a.atk * 4 - b.def * 2;", 6.0),
        ("Math.max(1, 5, 2) + MIN(4, x)", 8.0),
        ("round(2.5) + round(-2.5) + round(0.49999999999999994)", 1.0),
        ("floor(-1.5) * ceil(1.5) + abs(-1) + sqrt(9) + pow(2, 3)", 8.0),
        ("2d6 + 3", 15.0),
        ("(x + 1)D8 + dice(2, x)", 38.0),
        ("between(7.5, 2) + uniform(0, 0.5) + Math.random()", 8.5),
        ("攻撃 * शक्ति", 9.0),
        ("x == 3 ? 1 : 1 / 0", 1.0),
    ] {
        assert_eq!(work_out(&parse(text).unwrap()), (result, 0), "{text}");
    }
}

#[test]
fn local_names_and_conditions_work_as_in_javascript() {
    for (text, result) in [
        ("y = user.attack - 1; max(1, y)", 2.0),
        ("x = x + 1; x = x * x; x + user.x", 19.0),
        ("var y = 2\nlet z = y * 1d6\n(z + y) * 2", 28.0),
        ("y = 1; y += 1d4; y *= 2; y -= 1; y /= 3; y", 3.0),
        ("1 +\n2\n+ 4", 7.0),
        ("if (x > 2) 10 else 20", 10.0),
        ("if (x > 5) 10; else if (x > 4) 20; else 30;", 30.0),
        ("if (x > 2) { y = 1d8; y + y } else { 0 }", 16.0),
        ("y = 1d6; if (y > 5) y = y * 2; if (y > 50) y = 0; y", 12.0),
        ("if (1d2 == 1) { y = 1; z = 2 } else { z = 3; y = 4 } 10 * y + z", 43.0),
        ("y = 0; if (1d2 == 1) { if (x) y = 1; else y = 2 } y", 0.0),
        ("y = 0; if (x == 4) y = 0 / 0; y", 0.0),
        ("2 * IF(x > 2, 4, 5) + (if (x) 1 else 2)", 9.0),
        ("y = 1d4; (z = 1d6; z * y + z) + y", 34.0),
        ("clamp(x, 5, 9) + clamp(20, 5, 9) + clamp(7, 5, 9)", 21.0),
        ("4d6kh3 + 2d20KL + 2d4kh9", 46.0),
        // Every name is 3, so these are the user's own.
        ("if + else + clamp + var + let", 15.0),
    ] {
        assert_eq!(work_out(&parse(text).unwrap()), (result, 0), "{text}");
    }
}

#[test]
fn a_rewritten_formula_keeps_the_rest_of_its_text() {
    let doubled = double_dice("1d8 + d4 + d6 + 4d6kh3 + (x)d4 + 4", &|name| name == "d6");
    assert_eq!(doubled, "2d8 + 2d4 + d6 + (4d6kh3 + 4d6kh3) + ((x)d4 + (x)d4) + 4");
    let numbered =
        replace_names("y = user.x - b . x; y * x", &mut |name| Some(name.span.start.to_string()));
    assert_eq!(numbered, "y = 9 - 17; y * 24");
    assert_eq!(
        words_in("x = 4d6kh3; if (x) max(x, user.Attack - target.luck *"),
        ["attack", "luck"]
    );
}

#[test]
fn a_step_without_a_value_is_zero_and_is_reported() {
    for text in ["0 / 0", "x % 0", "sqrt(-1)", "log(-1)", "(x / 0 - 1 / 0)", "x / 0 * 0"] {
        assert_eq!(work_out(&parse(&format!("5 + {text}")).unwrap()), (5.0, 1), "{text}");
    }
}

#[test]
fn anything_but_zero_over_zero_is_as_large_as_can_be() {
    for (text, result) in [
        ("x / 0", LARGEST_RESULT),
        ("x / (0.3 - 0.1 * x)", LARGEST_RESULT),
        ("-x / 0", -LARGEST_RESULT),
        ("1e308 * 10", LARGEST_RESULT),
        ("floor(pow(10, 999)) - 1e300", LARGEST_RESULT),
        ("log(0)", -LARGEST_RESULT),
        ("between(1, x / 0)", LARGEST_RESULT),
        ("min(x / 0, 99)", 99.0),
        ("10 / (1 + x / 0)", 0.0),
        ("x / 0 > 1e300", 1.0),
        ("5.5 % (x / 0)", 5.5),
    ] {
        assert_eq!(work_out(&parse(text).unwrap()), (result, 0), "{text}");
    }
}

#[test]
fn a_mistake_is_pointed_at() {
    let deep = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    assert!(parse(&deep(64)).is_ok());
    for (text, message) in [
        ("2 * (3 + 1", "ends where it needs “)”"),
        ("2 * * 3", "a number or a name at character 5"),
        ("hp = 3", "To compare, write =="),
        ("if (hp = 3) 1 else 2", "To compare, write =="),
        ("if (hp > 1) 5", "Add an “else”"),
        ("if (hp > 1) 5; 6", "an earlier one would be lost"),
        ("if hp > 1 then 5 else 6", "if (x > 9) 1 else 2"),
        ("if (hp > 1) y = 5; y", "“y” may have no value yet"),
        ("hp += 1; hp", "“hp” may have no value yet"),
        ("y = 1\ny * * 2", "at line 2, character 5"),
        ("clamp(1, 2)", "takes three numbers, and has 2"),
        ("4d6dl1", "4d6kh3"),
        (&"if(1)".repeat(65), "64 deep"),
        ("hp > 1 and mp > 1", "write &&"),
        ("25% * max_hp", "Write a share as 0.25"),
        ("25% - 1", "Write a share as 0.25"),
        ("hp*50%-1", "Write a share as 0.25"),
        ("hp * 50% -1", "Write a share as 0.25"),
        ("hp * 50 % - 1", "Write a share as 0.25"),
        ("hp*share%-1", "Write a share as 0.25"),
        ("50% max_hp", "Write a share as 0.25"),
        ("1 + 50%(hp + mp)", "Write a share as 0.25"),
        ("50%!=x", "Write a share as 0.25"),
        ("betwen(1, 2)", "Did you mean “between”?"),
        ("pow(2)", "takes two numbers, and has 1"),
        ("600d6 + 600d6", "it may roll 1,000"),
        ("1e999", "is too large"),
        (&deep(65), "64 deep"),
        (&"-".repeat(1999), "64 deep"),
        (&"1+".repeat(1001), "2,000 characters"),
    ] {
        let error = parse(text).unwrap_err();
        assert!(error.contains(message), "{text}: {error}");
    }
}

fn pieces() -> impl Strategy<Value = String> {
    let pieces = "1 0 .5 1e308 x a.b 2d6 d ( ) , + - * / % ** < === && || ! ? : min( pow( between( . é ; x= x; if(x) else { } kh";
    let piece = prop::sample::select(pieces.split(' ').collect::<Vec<_>>());
    prop::collection::vec(piece, 0..9).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(Config {
        cases: 30_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn any_text_is_refused_or_has_a_finite_result(text in prop_oneof![9 => pieces(), 1 => ".*"]) {
        match parse(&text) {
            Ok(formula) => prop_assert!(work_out(&formula).0.is_finite()),
            Err(message) => prop_assert!(message.ends_with(['.', '?']), "{message}"),
        }
    }
}
