//! A side's front row, back row and bench, which follow from the order of its units.

use oddsmith_base::Side;
use oddsmith_base::number::counted;
use oddsmith_engine::battle::check::check;
use oddsmith_engine::battle::file::keys::Kind;
use oddsmith_engine::battle::file::{Document, Path};
use toml_edit::Value;

const FRONT: usize = 0;
const BACK: usize = 1;
const BENCH: usize = 2;

pub struct Formation {
    /// For each entry of the side's `units`, the part of the formation in which each of its copies starts.
    entries: Vec<Vec<usize>>,
}

/// Reads a count. It may be a formula of named values, which is evaluated by checking a minimal scenario.
fn whole_number(document: &Document, path: &Path) -> Option<usize> {
    let node = document.at(path)?;
    let number = node.number().or_else(|| {
        let text = "sides = { a = { units = 'a' }, b = { units = 'a' } }\nunits.a.hp = 1";
        let mut trial = Document::read(text).ok()?;
        let values = Path::section(Kind::Value);
        document.at(&values).inspect(|node| _ = trial.set(&values, node.to_value()));
        trial.set(&Path::side(Side::A).key("front"), node.to_value()).ok()?;
        Some(check(&trial).ok()?.scenario.teams[0].front as f64)
    })?;
    Some(number.min(oddsmith_battle::scenario::MOST_A_SIDE as f64) as usize)
}

pub fn copies(document: &Document, unit: &str) -> usize {
    whole_number(document, &Path::to(Kind::Unit, unit.trim()).key("count")).unwrap_or(1)
}

impl Formation {
    pub fn of(document: &Document, side: &Path) -> Formation {
        let [active, front] = ["active", "front"]
            .map(|key| whole_number(document, &side.key(key)).unwrap_or(usize::MAX));
        let mut parts = (0..).map(|place| match place {
            _ if place >= active => BENCH,
            _ if place >= front => BACK,
            _ => FRONT,
        });
        let units = document.entries(&side.key("units"));
        let counts = units.iter().map(|entry| entry.text().map_or(0, |id| copies(document, id)));
        Formation { entries: counts.map(|count| parts.by_ref().take(count).collect()).collect() }
    }

    fn count(&self, part: usize) -> usize {
        self.entries.iter().flatten().filter(|&&own| own == part).count()
    }

    /// Describes where the chosen entries' copies start, as `Back row` or `4 on the bench`. `None` if all are in front.
    pub fn in_words(&self, is_meant: impl Fn(usize) -> bool) -> Option<String> {
        let meant = self.entries.iter().enumerate().filter(|(at, _)| is_meant(*at));
        let own: Vec<usize> = meant.flat_map(|(_, parts)| parts.clone()).collect();
        let words =
            [(BACK, "Back row", "in the back row"), (BENCH, "On the bench", "on the bench")].map(
                |(part, all, some)| match own.iter().filter(|&&it| it == part).count() {
                    0 => None,
                    count if count == own.len() => Some(all.to_owned()),
                    count => Some(format!("{count} {some}")),
                },
            );
        words.into_iter().flatten().reduce(|one, other| format!("{one}, {other}"))
    }

    /// For example, `4 units on the field, 3 of them in front`.
    pub fn size_in_words(&self) -> String {
        let (front, back) = (self.count(FRONT), self.count(BACK));
        let rows = if back > 0 { format!(", {front} of them in front") } else { String::new() };
        format!("{} on the field{rows}", counted((front + back) as f64, "unit"))
    }

    /// Reorders a side after the units of `joining` were appended to it, so that every unit keeps its row or its place
    /// on the bench. `keys` has the `active` and `front` values of `joining`.
    pub fn join(
        mut self,
        joining: Formation,
        keys: [Option<Value>; 2],
        document: &mut Document,
        side: &Path,
    ) {
        let was_empty = self.entries.is_empty();
        self.entries.extend(joining.entries);
        let mut order: Vec<usize> = (0..self.entries.len()).collect();
        order.sort_by_key(|&at| (self.entries[at].first(), self.entries[at].last()));
        document.reorder(&side.key("units"), &order);
        let [front, back, bench] = [FRONT, BACK, BENCH].map(|part| self.count(part));
        let sums = [("active", front + back, bench), ("front", front, back)];
        for ((key, sum, others), own) in sums.into_iter().zip(keys) {
            let path = side.key(key);
            match if was_empty { own } else { (others > 0).then(|| (sum as i64).into()) } {
                Some(value) => _ = document.set(&path, value),
                None => _ = document.remove(&path),
            }
        }
    }
}
