//! Keeps checks attached to their variants. A check refers to a variant by name, and an unnamed variant is named after
//! its changes, so any edit can rename one.

use oddsmith_base::text::one_line;
use oddsmith_engine::battle::file::{Document, Path, same};

use super::{list, names};

/// Leaves room for a number within the limit on a name.
const LONGEST_NAME: usize = 95;

fn checks() -> Path {
    Path::of(&["checks"])
}

/// For each check, the variant that it names.
fn named(document: &Document) -> Vec<Option<String>> {
    let checks = document.entries(&checks());
    checks.iter().map(|check| check.get("variant")?.text().map(one_line)).collect()
}

/// Runs `edit`, keeping each check attached to its variant. Also returns the checks removed with their variants.
pub fn with_checks_kept<T>(
    base: &mut Document,
    edit: impl FnOnce(&mut Document) -> T,
) -> (T, Vec<String>) {
    base.forget_origins();
    let asked = named(base);
    if asked.iter().all(Option::is_none) {
        return (edit(base), Vec::new());
    }
    let before = names(base);
    let result = edit(base);
    let (variants, mut gone) = (base.origins(&list()), Vec::new());
    let checks_now = base.origins(&checks()).into_iter().zip(named(base));
    let mut followed = Vec::new();
    for (at, (origin, name)) in checks_now.enumerate() {
        // Skip a check whose variant the edit itself changed.
        let name =
            name.filter(|name| origin.and_then(|was| asked.get(was)?.as_ref()) == Some(name));
        let was = name.and_then(|name| before.iter().position(|known| same(known, &name)));
        followed.extend(was.map(|was| (at, variants.iter().position(|&it| it == Some(was)))));
    }

    let mut after = names(base);
    for variant in followed.iter().filter_map(|pair| pair.1) {
        // A check refers to the first variant with its name, so a duplicate name needs a number.
        while let Some(first) = after[..variant].iter().position(|it| same(it, &after[variant])) {
            let has_kept_its_name =
                variants[variant].is_some_and(|was| same(&before[was], &after[variant]));
            let renamed = if has_kept_its_name { first } else { variant };
            let stem: String = after[renamed].chars().take(LONGEST_NAME).collect();
            let mut numbered = (2..).map(|number| format!("{stem} {number}"));
            let free = numbered.find(|name| !after.iter().any(|known| same(known, name)));
            after[renamed] = free.unwrap_or_default();
            base.set(&list().index(renamed).key("name"), after[renamed].as_str().into()).ok();
        }
    }
    for (at, variant) in followed.into_iter().rev() {
        let check = base.entries(&checks())[at].path.clone();
        match variant.map(|variant| &after[variant]) {
            Some(name) if named(base)[at].as_ref().is_some_and(|old| same(old, name)) => {}
            Some(name) => _ = base.set(&check.key("variant"), name.into()),
            None => {
                base.remove(&check);
                gone.insert(0, format!("check {}", at + 1));
            }
        }
    }
    (result, gone)
}

/// Points the checks of a variant at the base instead.
pub fn hand_to_base(document: &mut Document, index: usize) {
    let names = names(document);
    for (at, name) in named(document).into_iter().enumerate() {
        if name.and_then(|name| names.iter().position(|known| same(known, &name))) == Some(index) {
            let check = document.entries(&checks())[at].path.clone();
            document.remove(&check.key("variant"));
        }
    }
}
