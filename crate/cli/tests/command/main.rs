mod battle;
mod best;
mod difficulty;
mod docs;
mod duel;
mod encounter;
mod failures;
mod games;
mod import;
mod tables;
mod tools;

use std::path::PathBuf;
use std::process::{Command, Output};

fn command() -> Command {
    Command::new(env!("CARGO_BIN_EXE_oddsmith"))
}

fn oddsmith(arguments: &[&str]) -> Output {
    command().args(arguments).output().expect("it starts")
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// An empty folder of a test's own.
fn folder(name: &str) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::remove_dir_all(&folder).ok();
    std::fs::create_dir_all(&folder).expect("a folder");
    folder
}

/// Runs a line as a user would type it, in that folder.
fn typed(line: &str, folder: &PathBuf) -> Output {
    let (line, saved_as) =
        line.split_once(" > ").map_or((line, None), |(line, to)| (line, Some(to)));
    let words = shlex::split(line).expect("closed quotes");
    let output = command().args(&words[1..]).current_dir(folder).output().expect("it starts");
    saved_as.inspect(|name| std::fs::write(folder.join(name), &output.stdout).expect("a file"));
    output
}
