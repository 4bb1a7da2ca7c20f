//! Building and serving the page.

use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use crate::shell::run;
use crate::tools::{Tools, WASM};

/// How the page is built.
#[derive(Clone, Copy, PartialEq)]
pub enum Build {
    /// As it is published.
    Optimised,
    /// Without LTO or wasm-opt, so that a change is soon on the page. It is large, and slower.
    Dev,
}

fn trunk(tools: &Tools, command: &str, build: Build) -> Result<Command> {
    let mut trunk = tools.command("trunk")?;
    trunk.arg(command).args(tools.offline.then_some("--offline"));
    match build {
        Build::Optimised => trunk.arg("--release"),
        Build::Dev => trunk.args(["--dist", "target/dev-site"]),
    };
    // Trunk refuses the usual `NO_COLOR=1`.
    if std::env::var_os("NO_COLOR").is_some() {
        trunk.env("NO_COLOR", "true");
    }
    Ok(trunk)
}

pub fn build(tools: &Tools) -> Result<()> {
    // One call links the modules side by side, and shares the engine's build with the npm package.
    tools.run(&format!(
        "cargo build --locked --profile page --target {WASM} -p oddsmith-web -p oddsmith-js --bins"
    ))?;
    run(&mut trunk(tools, "build", Build::Optimised)?)
}

pub fn serve(build: Build, port: Option<&str>) -> Result<()> {
    let is_free = |port: &u16| TcpListener::bind((Ipv4Addr::LOCALHOST, *port)).is_ok();
    let port = match port {
        Some(port) => {
            port.parse().ok().filter(is_free).with_context(|| format!("{port} is no free port"))?
        }
        None => (8080..8180).find(is_free).context("no port is free from 8080 on; pass --port")?,
    };
    let mut trunk = trunk(&Tools::for_building()?, "serve", build)?;
    trunk.args([
        "--no-autoreload",
        "--serve-base",
        "/",
        "--address",
        "127.0.0.1",
        "--port",
        &port.to_string(),
    ]);
    let mut server = trunk.spawn().context("cannot start trunk")?;
    // Trunk listens only once its first build is over.
    while TcpStream::connect((Ipv4Addr::LOCALHOST, port)).is_err() {
        if let Some(status) = server.try_wait()? {
            bail!("trunk ended before it served anything ({status})");
        }
        std::thread::sleep(Duration::from_millis(300));
    }
    println!("\nOddsmith is at http://127.0.0.1:{port}/ (Ctrl-C stops it)");
    server.wait()?;
    Ok(())
}
