//! Linters, tests and the benchmark.

use std::process::Command;

use anyhow::{Result, anyhow};

use crate::shell::{root, run};
use crate::tools::Tools;
use crate::{dist, installs};

/// The user's own cargo, which also shows that the native crates need nothing newer.
fn cargo(line: &str) -> Result<()> {
    run(Command::new("cargo").args(line.split_whitespace()).current_dir(root()))
}

fn check_scripts(tools: &Tools) -> Result<()> {
    tools.run("npx biome ci --error-on-warnings")?;
    tools.run("npx tsc")
}

/// The page's crates are linted for this machine too, which spares a build of the engine for WebAssembly.
fn check_rust() -> Result<()> {
    cargo("fmt --all --check")?;
    cargo("clippy --locked --workspace --all-targets -- -D warnings")?;
    cargo("test --locked")
}

pub fn quick() -> Result<()> {
    check_scripts(&Tools::for_linting()?)?;
    check_rust()
}

pub fn all() -> Result<()> {
    let tools = beside(check_rust, || {
        let tools = Tools::for_testing()?;
        check_scripts(&tools)?;
        dist::build(&tools).map(|()| tools)
    })?;
    beside(installs::check, || browser(&tools, &[]))
}

/// Runs both at once, since downloads, linking and a chain of crates each leave a core idle.
fn beside<T>(other: fn() -> Result<()>, main: impl FnOnce() -> Result<T>) -> Result<T> {
    let (other, result) = (std::thread::spawn(other), main());
    other.join().map_err(|_| anyhow!("a check panicked"))?.and(result)
}

pub fn browser_only(arguments: &[&str]) -> Result<()> {
    let tools = Tools::for_testing()?;
    // The tests compare the page with the command line, which this builds as `cargo test` does.
    cargo("test --locked --no-run --test command")?;
    dist::build(&tools)?;
    browser(&tools, arguments)
}

fn browser(tools: &Tools, arguments: &[&str]) -> Result<()> {
    run(tools.command("npx")?.args(["playwright", "test"]).args(arguments))
}

pub fn bench(parts: &[&str]) -> Result<()> {
    let tools = Tools::for_testing()?;
    dist::build(&tools)?;
    run(tools.command("node")?.arg("tests/bench/main.mjs").args(parts))
}
