//! A checkout has the same bytes on Windows, where git turns line ends into CRLF by default.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};

fn git(folder: &Path, line: &str) -> Result<()> {
    let mut git = Command::new("git");
    git.args(["-c", "core.autocrlf=true", "-c", "core.safecrlf=false"]).args(line.split(' '));
    // A git hook sets these, and they would lead to the real repository.
    git.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").env_remove("GIT_WORK_TREE");
    ensure!(git.current_dir(folder).status()?.success(), "`git {line}` failed");
    Ok(())
}

#[test]
fn sources_get_line_feeds_and_fixtures_keep_their_bytes() -> Result<()> {
    let folder = env::temp_dir().join(format!("oddsmith-line-ends-{}", std::process::id()));
    let files = [
        (".gitattributes", include_str!("../../../.gitattributes"), None),
        ("crate/engine/presets/fight.toml", "a\nb\n", None),
        ("www/script.js", "a\r\nb\r\n", Some("a\nb\n")),
        ("tests/rust/duel/known/table.csv", "a\r\nb\n", None),
        ("tests/rust/duel/snapshots/report.snap", "a\r\nb\r\n", None),
    ];
    for (name, text, _) in files {
        fs::create_dir_all(folder.join(name).parent().unwrap_or(&folder))?;
        fs::write(folder.join(name), text)?;
    }
    for line in ["init --quiet", "add --all", "checkout-index --all --prefix=copy/"] {
        git(&folder, line)?;
    }
    for (name, text, changed) in files {
        let copy = fs::read_to_string(folder.join("copy").join(name))?;
        assert_eq!(copy, changed.unwrap_or(text), "{name}");
    }
    Ok(fs::remove_dir_all(folder)?)
}
