//! The subjects of a crate use each other in one direction only. Cargo sees to that between crates.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

fn source_of(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(files) => files.flatten().map(|file| source_of(&file.path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap_or_default(),
    }
}

/// The first word of each path that starts with `crate::`.
fn modules_named(source: &str) -> BTreeSet<String> {
    let first_word =
        |path: &str| path.trim().chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
    let code =
        source.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<String>();
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap_or_default().split(',').collect(),
        None => vec![rest],
    });
    paths.map(first_word).collect()
}

#[test]
fn no_two_folders_of_a_crate_depend_on_each_other() {
    for name in ["engine", "forms", "web"] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src");
        let mut uses: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        for path in fs::read_dir(folder).expect("a source folder").flatten().map(|it| it.path()) {
            let module = path.file_stem().expect("a name").to_string_lossy().into_owned();
            let mut used = modules_named(&source_of(&path));
            used.remove(&module);
            uses.insert(module, used);
        }
        assert!(uses.values().any(|used| used.iter().any(|it| uses.contains_key(it))), "{name}");
        // What uses nothing that is left is taken away, until only cycles could remain.
        while let Some(free) =
            uses.iter().find(|(_, used)| used.iter().all(|it| !uses.contains_key(it)))
        {
            uses.remove(&free.0.clone());
        }
        assert!(uses.is_empty(), "in {name}, these are in a cycle or use one: {uses:#?}");
    }
}
