//! The chance that a test such as `1d100 <= hit` passes, as a formula that does not roll.

use oddsmith_base::formula::{Distribution, Expr, Piece, parse};
use oddsmith_base::number::paper;

/// A roll with more values than this cannot have a term for each within the length of a formula.
const MOST_TERMS: usize = 40;

/// `None` unless `test` compares a roll that reads no stat with something that does not roll. `read` parses one side.
pub(super) fn chance_of(test: &str, read: &dyn Fn(&str) -> Option<Expr<()>>) -> Option<String> {
    let (left, mark, right) = sides_of(test)?;
    let is_roll_first = read(left)?.rolls();
    let (roll, limit) = if is_roll_first { (left, right) } else { (right, left) };
    if read(limit)?.rolls() {
        return None;
    }
    let passes_under = mark.starts_with('<') == is_roll_first;
    // `roll > limit` is the opposite of `roll <= limit`.
    let or_equal = mark.ends_with('=') == passes_under;
    let (local, under) = chance_under(&read(roll)?.distribution().ok()?, limit, or_equal)?;
    let chance = if passes_under { local + &under } else { format!("{local}1 - {under}") };
    parse(&chance).is_ok().then_some(chance)
}

/// Splits a formula at its comparison, if that is its last step.
fn sides_of(test: &str) -> Option<(&str, &str, &str)> {
    let tree = |text: &str| {
        Some(parse(text).ok()?.fold(&mut |it| Expr::Read((it.owner.clone(), it.word.clone()))))
    };
    let whole = tree(test)?;
    test.rmatch_indices(['<', '>']).find_map(|(at, _)| {
        let (left, rest) = test.split_at(at);
        let (mark, right) = rest.split_at(if rest[1..].starts_with('=') { 2 } else { 1 });
        let (left, right) = (left.trim(), right.trim().trim_end_matches(';'));
        (tree(&format!("({left}) {mark} ({right})"))? == whole).then_some((left, mark, right))
    })
}

/// The chance that `roll` is under `limit`, as a statement that sets a local, if it needs one, and a product.
fn chance_under(roll: &Distribution, limit: &str, or_equal: bool) -> Option<(String, String)> {
    let (pieces, low) = (roll.pieces(), roll.least());
    let in_steps_of = |step: f64| {
        let above = if low == 0.0 { limit.into() } else { format!("({limit}) - {low}") };
        if step == 1.0 { above } else { format!("({above}) / {step}") }
    };
    if !roll.is_discrete() {
        let [only] = pieces else { return None };
        return Some((String::new(), format!("clamp({}, 0, 1)", in_steps_of(only.width))));
    }
    let count = pieces.len();
    let step = paper::subtract(pieces.get(1)?.low, low);
    // Whether the values are evenly spaced, with chances in proportion to `weight`.
    let has_weights = |weight: &dyn Fn(usize) -> usize| {
        let total = (0..count).map(weight).sum::<usize>() as f64;
        pieces.iter().enumerate().all(|(at, piece)| {
            piece.low == paper::add(low, paper::multiply(at as f64, step))
                && (piece.chance * total / weight(at) as f64 - 1.0).abs() < 1e-12
        })
    };
    let steps = in_steps_of(step);
    let under = if or_equal { format!("floor({steps}) + 1") } else { format!("ceil({steps})") };
    let under = format!("clamp({under}, 0, {count})");
    if has_weights(&|_| 1) {
        Some((String::new(), format!("{under} / {count}")))
    } else if count % 2 == 1 && has_weights(&|at| (at + 1).min(count - at)) {
        // Two like dice: the pairs under the limit form a triangle, or else those over it do.
        let sides = count.div_ceil(2);
        let (all, next) = (2 * sides * sides, count + 1);
        let pairs = format!("n <= {sides} ? n * (n + 1) : {all} - ({count} - n) * ({next} - n)");
        Some((format!("n = {under}; "), format!("({pairs}) / {all}")))
    } else if count <= MOST_TERMS {
        let mark = if or_equal { ">=" } else { ">" };
        let term = |piece: &Piece| format!("(x {mark} {}) * {}", piece.low, piece.chance);
        let sum = pieces.iter().map(term).collect::<Vec<_>>().join(" + ");
        Some((format!("x = {limit}; "), format!("min(1, {sum})")))
    } else {
        None
    }
}
