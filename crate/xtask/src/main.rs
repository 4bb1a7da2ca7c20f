//! `cargo xtask`: each command sets up whatever it needs first.

mod checks;
mod dist;
mod installs;
mod monsters;
mod shell;
mod site;
mod tools;

use std::process::ExitCode;

use site::Build;
use tools::Tools;

const USAGE: &str = "\
cargo xtask serve [--port N]   build the optimised page and serve it
cargo xtask serve --dev        the same with a quick build, which follows each change to the source
cargo xtask quick              run the linters and the Rust tests
cargo xtask test               run every linter and every test
cargo xtask bench [PARTS]      measure speed, memory and size in Chromium: duel, games, party, editor, tables, balance, journey, difficulty, encounter, best, planner, loading
cargo xtask dist               build the site, the single file and the npm tarball into dist/
cargo xtask build              build the optimised page into target/site
cargo xtask monsters           make the table of d20 monsters anew from its source; this needs Python with pip
cargo xtask browser [ARGS]     build, then run the browser tests with Playwright's ARGS";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let result = match arguments.as_slice() {
        ["serve"] => site::serve(Build::Optimised, None),
        ["serve", "--port", port] => site::serve(Build::Optimised, Some(port)),
        ["serve", "--dev"] => site::serve(Build::Dev, None),
        ["serve", "--dev", "--port", port] | ["serve", "--port", port, "--dev"] => {
            site::serve(Build::Dev, Some(port))
        }
        ["quick"] => checks::quick(),
        ["build"] => Tools::for_building().and_then(|tools| site::build(&tools)),
        ["dist"] => Tools::for_packing().and_then(|tools| dist::build(&tools)),
        ["monsters"] => monsters::make(),
        ["test"] => checks::all(),
        ["browser", rest @ ..] => checks::browser_only(rest),
        ["bench", parts @ ..] => checks::bench(parts),
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => Err(anyhow::anyhow!("no such command. These exist:\n{USAGE}")),
    };
    if let Err(error) = result {
        eprintln!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
