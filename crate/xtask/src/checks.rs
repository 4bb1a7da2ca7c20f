//! Linters, tests and the benchmark.

use std::process::Command;

use anyhow::Result;

use crate::shell::{root, run};
use crate::tools::{Tools, WASM};
use crate::{dist, installs, site};

/// The user's own cargo, which also shows that the native crates need nothing newer.
fn cargo(line: &str) -> Result<()> {
    run(Command::new("cargo").args(line.split_whitespace()).current_dir(root()))
}

pub fn all() -> Result<()> {
    let tools = Tools::for_testing()?;
    cargo("fmt --all --check")?;
    tools.run("npx biome ci --error-on-warnings")?;
    tools.run("npx tsc")?;
    cargo("clippy --locked --all-targets -- -D warnings")?;
    // Called by its own name, since `cargo clippy` may pick another toolchain's.
    tools.run(&format!(
        "cargo-clippy clippy --locked --target {WASM} -p oddsmith -p oddsmith-worker -p oddsmith-web -- -D warnings"
    ))?;
    cargo("test --locked")?;
    installs::check()?;
    browser(&tools, &[])
}

pub fn browser_only(arguments: &[&str]) -> Result<()> {
    browser(&Tools::for_testing()?, arguments)
}

fn browser(tools: &Tools, arguments: &[&str]) -> Result<()> {
    // The tests compare the page with the command line.
    cargo("build --locked -p oddsmith-cli")?;
    dist::build(tools)?;
    run(tools.command("npx")?.args(["playwright", "test"]).args(arguments))
}

pub fn bench(parts: &[&str]) -> Result<()> {
    let tools = Tools::for_testing()?;
    site::build(&tools)?;
    run(tools.command("node")?.arg("tests/bench/main.mjs").args(parts))
}
