//! Checks that the command line can be installed, and works, outside the checkout.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::dist::make_empty;
use crate::shell::{output, root, run};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const COMMAND: &str = "oddsmith-cli";
/// All that the command needs from this workspace.
const LIBRARIES: [&str; 6] = [
    "oddsmith-base",
    "oddsmith-duel",
    "oddsmith-battle",
    "oddsmith-engine",
    "oddsmith-forms",
    "oddsmith",
];

const SOURCE: [&str; 6] = ["Cargo.toml", "Cargo.lock", "README.md", "docs", "crate", "tests/rust"];

pub fn check() -> Result<()> {
    let outside = std::env::temp_dir().join(format!("oddsmith-installs-{}", std::process::id()));
    make_empty(&outside)?;
    let result = from_git(&outside).and_then(|()| from_packages(&outside));
    std::fs::remove_dir_all(&outside)?;
    result
}

/// This installs the last commit, not the working tree.
fn from_git(outside: &Path) -> Result<()> {
    if !root().join(".git").exists() {
        eprintln!("Not a git checkout, so `cargo install --git` is not checked.");
        return Ok(());
    }
    // A path on Windows starts with its drive, and has backslashes.
    let path = root().display().to_string().replace(std::path::MAIN_SEPARATOR, "/");
    let url = format!("file:///{}", path.trim_start_matches('/'));
    install(outside, &["--git", &url, "--locked", COMMAND])
}

fn from_packages(outside: &Path) -> Result<()> {
    let names = || LIBRARIES.into_iter().chain([COMMAND]);
    // They are made from a copy, since cargo now and then fails to read the git status of a fresh clone.
    let (archive, copy) = (outside.join("source.tar"), outside.join("source"));
    make_empty(&copy)?;
    run(Command::new("tar").arg("-chf").arg(&archive).args(SOURCE).current_dir(root()))?;
    run(Command::new("tar").arg("-xf").arg(&archive).current_dir(&copy))?;
    let mut cargo = Command::new("cargo");
    cargo.args(["package", "--quiet", "--no-verify", "--target-dir", "target"]);
    run(cargo.args(names().flat_map(|name| ["-p", name])).current_dir(&copy))?;
    for name in names() {
        let archive = copy.join(format!("target/package/{name}-{VERSION}.crate"));
        run(Command::new("tar").arg("-xzf").arg(archive).current_dir(outside))?;
    }
    let patch = |name| format!("--config=patch.crates-io.{name}.path='{name}-{VERSION}'");
    let mut source = vec![format!("--path={COMMAND}-{VERSION}")];
    source.extend(LIBRARIES.map(patch));
    install(outside, &source)
}

fn install(outside: &Path, source: &[impl AsRef<OsStr>]) -> Result<()> {
    // Each commit is checked out to a new folder, so cargo would take the build of an older one for fresh.
    let (built, mut clean) = (root().join("target/installs"), Command::new("cargo"));
    clean.args(["clean", "--quiet", "--target-dir"]).arg(&built).current_dir(root());
    run(clean.args(LIBRARIES.into_iter().chain([COMMAND]).flat_map(|name| ["-p", name])))?;

    let mut cargo = Command::new("cargo");
    cargo.args(["install", "--quiet", "--debug", "--force", "--root", "."]).args(source);
    // This shows that it builds and runs, which takes no optimising.
    for name in LIBRARIES.into_iter().chain(["microlp", "toml_edit", "toml_parser"]) {
        cargo.arg(format!("--config=profile.dev.package.{name}.opt-level=0"));
    }
    cargo.args(["--config=profile.dev.debug=false", "--config=profile.dev.incremental=false"]);
    run(cargo.env("CARGO_TARGET_DIR", built).current_dir(outside))?;

    let mut oddsmith = Command::new(outside.join("bin/oddsmith"));
    let printed = output(oddsmith.args(["duel", "--runs", "1000"]).current_dir(outside));
    let printed = printed.context("the installed oddsmith failed")?;
    ensure!(printed.contains("Guardian wins 80.4%"), "the installed oddsmith printed:\n{printed}");
    Ok(())
}
