//! Each crate that is published carries both licences.

use std::fs;
use std::path::Path;

#[test]
fn each_published_crate_has_the_text_of_both_licences() -> std::io::Result<()> {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    for name in ["base", "duel", "battle", "engine", "forms", "oddsmith", "cli", ".."] {
        for (file, words) in
            [("LICENSE-MIT", "Permission is hereby"), ("LICENSE-APACHE", "Version 2.0")]
        {
            let text = fs::read_to_string(crates.join(name).join(file))?;
            // A checkout on Windows may hold a link as a file with the path in it.
            assert!(text.contains(words) || text == format!("../../{file}"), "{name}/{file}");
        }
    }
    Ok(())
}
