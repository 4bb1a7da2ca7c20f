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
    fn dice(&mut self, count: f64, sides: f64) -> f64 {
        count * sides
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
    let pieces =
        "1 0 .5 1e308 x a.b 2d6 d ( ) , + - * / % ** < === && || ! ? : min( pow( between( . é ;";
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
