//! Linters, tests and the benchmark.

use std::process::Command;

use anyhow::{Result, anyhow};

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
    // The optimised modules end in long stretches on one core, which the native checks fill.
    std::thread::scope(|scope| {
        let native = scope.spawn(|| {
            cargo("clippy --locked --all-targets -- -D warnings")?;
            cargo("test --locked")?;
            installs::check()
        });
        // Called by its own name, since `cargo clippy` may pick another toolchain's.
        let web = dist::build(&tools).and_then(|()| tools.run(&format!(
            "cargo-clippy clippy --locked --target-dir target/lints --target {WASM} -p oddsmith-worker -p oddsmith-web -- -D warnings"
        )));
        native.join().map_err(|_| anyhow!("the native checks panicked"))?.and(web)
    })?;
    browser(&tools, &[])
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
    site::build(&tools)?;
    run(tools.command("node")?.arg("tests/bench/main.mjs").args(parts))
}
