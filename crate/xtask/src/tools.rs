//! Finds or installs the tools, in a per-user cache.
//!
//! With rustup, Trunk is built from crates.io and downloads its own helpers. A machine that reaches
//! only package registries can do neither, so where micromamba is installed and Rust's WebAssembly
//! target is not, everything comes from conda-forge and crates.io.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail};

use crate::shell::{output, root, run};

pub const WASM: &str = "wasm32-unknown-unknown";
const TRUNK: &str = "0.21.14";
const CONDA_RUST: &str = "1.96.0";
const BINARYEN: &str = "121";
const NODE: u32 = 22;
const OLDEST_NODE: u32 = 20;
/// The headless shell comes first, since it runs the tests in about half the time.
const CHROMIUMS: [&str; 6] = [
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
];

const FIREFOXES: [&str; 4] = [
    "firefox",
    "firefox-esr",
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    r"C:\Program Files\Mozilla Firefox\firefox.exe",
];

#[derive(Default)]
pub struct Tools {
    /// Searched before `PATH`.
    folders: Vec<PathBuf>,
    settings: Vec<(&'static str, PathBuf)>,
    /// Whether Trunk must use the helpers that are here.
    pub offline: bool,
}

impl Tools {
    pub fn for_building() -> Result<Tools> {
        let mut tools = Tools::default();
        if has_wasm_target() {
            tools.add_trunk()?;
        } else if has("micromamba") {
            tools.add_conda_rust()?;
        } else {
            run(Command::new("rustup").args(["target", "add", WASM])).context(
                "Rust's WebAssembly target is missing. Install rustup, or micromamba on a machine \
                 that reaches only package registries",
            )?;
            tools.add_trunk()?;
        }
        Ok(tools)
    }

    pub fn for_packing() -> Result<Tools> {
        let mut tools = Tools::for_building()?;
        tools.add_wasm_bindgen()?;
        tools.add_node()?;
        Ok(tools)
    }

    pub fn for_linting() -> Result<Tools> {
        let mut tools = Tools::default();
        tools.add_node()?;
        tools.add_node_packages()?;
        Ok(tools)
    }

    pub fn for_testing() -> Result<Tools> {
        let mut tools = Tools::for_packing()?;
        tools.add_node_packages()?;
        tools.add_chromium()?;
        tools.add_firefox()?;
        Ok(tools)
    }

    /// A program, to be run in the checkout with these tools on its `PATH`.
    pub fn command(&self, program: &str) -> Result<Command> {
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path =
            env::join_paths(self.folders.iter().cloned().chain(env::split_paths(&inherited)))?;
        let found = which::which_in(program, Some(&path), root());
        let mut command =
            Command::new(found.with_context(|| format!("{program} is not installed"))?);
        command.current_dir(root()).env("PATH", path).envs(self.settings.iter().cloned());
        Ok(command)
    }

    /// Runs a line whose words have no spaces in them.
    pub fn run(&self, line: &str) -> Result<()> {
        let mut words = line.split_whitespace();
        run(self.command(words.next().unwrap_or_default())?.args(words))
    }

    fn add_trunk(&mut self) -> Result<()> {
        if !output(Command::new("trunk").arg("--version"))
            .is_some_and(|found| found.contains(" 0.21."))
        {
            self.folders.push(cargo_install("trunk", TRUNK, &["--locked"])?);
        }
        Ok(())
    }

    fn add_conda_rust(&mut self) -> Result<()> {
        let packages = [
            format!("rust={CONDA_RUST}"),
            format!("rust-std-{WASM}={CONDA_RUST}"),
            format!("trunk={TRUNK}"),
            format!("binaryen={BINARYEN}"),
        ];
        self.folders.extend(conda_install(
            &format!("rust-{CONDA_RUST}-trunk-{TRUNK}-binaryen-{BINARYEN}"),
            &packages,
        )?);
        for (setting, program) in [("CARGO", "cargo"), ("RUSTC", "rustc")] {
            self.settings.push((setting, find_in(&self.folders, program)?));
        }
        self.offline = true;
        self.add_wasm_bindgen()
    }

    fn add_wasm_bindgen(&mut self) -> Result<()> {
        let version = locked_version("wasm-bindgen")?;
        let flags = ["--bin", "wasm-bindgen", "--debug", "--config=profile.dev.debug=false"];
        self.folders.push(cargo_install("wasm-bindgen-cli", &version, &flags)?);
        Ok(())
    }

    fn add_node(&mut self) -> Result<()> {
        let version = output(Command::new("node").arg("--version")).unwrap_or_default();
        let major = version.trim_start_matches('v').split('.').next().and_then(|n| n.parse().ok());
        match major.unwrap_or(0) {
            NODE.. => {}
            _ if has("micromamba") => {
                self.folders
                    .extend(conda_install(&format!("node-{NODE}"), &[format!("nodejs={NODE}")])?);
            }
            OLDEST_NODE.. => {}
            _ => bail!(
                "Node.js {OLDEST_NODE} or later is needed. Install it, or micromamba to have it fetched"
            ),
        }
        Ok(())
    }

    fn add_node_packages(&self) -> Result<()> {
        let lock = fs::read(root().join("package-lock.json"))?;
        let installed = root().join("node_modules/.installed-lock");
        if fs::read(&installed).ok().as_ref() != Some(&lock) {
            self.run("npm ci --no-audit --no-fund")?;
            fs::write(installed, lock)?;
        }
        Ok(())
    }

    /// The tests take the browser from `CHROMIUM`, or else use Playwright's own.
    fn add_chromium(&mut self) -> Result<()> {
        match find_browser("CHROMIUM", &CHROMIUMS, "chromium-headless-shell")? {
            Some(chromium) => self.settings.push(("CHROMIUM", chromium)),
            None => {
                self.run("npx playwright install chromium").context("set CHROMIUM to a browser")?
            }
        }
        Ok(())
    }

    fn add_firefox(&mut self) -> Result<()> {
        let firefox = match find_browser("FIREFOX", &FIREFOXES, "firefox-esr")? {
            Some(firefox) => firefox,
            None => {
                let mut download = self.command("npx")?;
                download.args([
                    "browsers",
                    "install",
                    "firefox@stable",
                    "--format",
                    "{{path}}",
                    "--path",
                ]);
                let path = output(download.arg(cache()?.join("firefox")));
                path.context("Firefox could not be downloaded; set FIREFOX to one")?.into()
            }
        };
        self.settings.push(("FIREFOX", firefox));
        Ok(())
    }
}

/// The one in `setting`, or on `PATH`, or Debian's `package` where that can be installed.
fn find_browser(setting: &str, names: &[&str], package: &str) -> Result<Option<PathBuf>> {
    let find = || {
        let set = env::var_os(setting).map(PathBuf::from);
        set.or_else(|| names.iter().find_map(|name| which::which(name).ok()))
    };
    if find().is_none() && can_use_apt() {
        apt_install(package)?;
    }
    Ok(find())
}

fn has(program: &str) -> bool {
    which::which(program).is_ok()
}

fn has_wasm_target() -> bool {
    output(Command::new("rustc").args(["--print", "target-libdir", "--target", WASM]))
        .is_some_and(|folder| Path::new(&folder).exists())
}

/// Ubuntu's browser packages only point at snaps.
fn can_use_apt() -> bool {
    let is_debian = fs::read_to_string("/etc/os-release")
        .is_ok_and(|os| os.lines().any(|line| line == "ID=debian"));
    is_debian && output(Command::new("id").arg("-u")).as_deref() == Some("0")
}

fn apt_install(package: &str) -> Result<()> {
    run(Command::new("apt-get").args(["update", "-qq"]))?;
    let install = ["install", "-qq", "--yes", "--no-install-recommends", package];
    run(Command::new("apt-get").args(install).env("DEBIAN_FRONTEND", "noninteractive"))
}

fn locked_version(package: &str) -> Result<String> {
    let lock = fs::read_to_string(root().join("Cargo.lock"))?;
    let mut lines = lock.lines().skip_while(|line| *line != format!("name = \"{package}\""));
    let version = lines.nth(1).and_then(|line| line.split('"').nth(1));
    Ok(version.with_context(|| format!("{package} is not in Cargo.lock"))?.to_owned())
}

fn cache() -> Result<PathBuf> {
    let per_user = || {
        let cache = env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
        Some(cache.or_else(|| Some(env::home_dir()?.join(".cache")))?.join("oddsmith"))
    };
    let cache = env::var_os("ODDSMITH_TOOLS").map(PathBuf::from).or_else(per_user);
    Ok(std::path::absolute(cache.unwrap_or_else(|| root().join("target/tools")))?)
}

/// A cached folder. One whose installation was cut short is made again.
fn cached(name: &str, install: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let folder = cache()?.join(name);
    let complete = folder.join(".complete");
    if !complete.exists() {
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        install(&folder)?;
        fs::write(complete, "")?;
    }
    Ok(folder)
}

fn cargo_install(package: &str, version: &str, flags: &[&str]) -> Result<PathBuf> {
    let folder = cached(&format!("{package}-{version}"), |folder| {
        let install = ["install", package, "--version", version];
        run(Command::new("cargo").args(install).args(flags).arg("--root").arg(folder))
    })?;
    Ok(folder.join("bin"))
}

/// Gives the folders that hold the packages' programs.
fn conda_install(name: &str, packages: &[String]) -> Result<Vec<PathBuf>> {
    let prefix = cached(name, |folder| {
        let create =
            ["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"];
        run(Command::new("micromamba").args(create).arg("--prefix").arg(folder).args(packages))
    })?;
    Ok(conda_folders(&prefix, cfg!(windows)))
}

/// In the order in which activating the environment puts them on `PATH`.
fn conda_folders(prefix: &Path, on_windows: bool) -> Vec<PathBuf> {
    if on_windows {
        vec![prefix.to_owned(), prefix.join("Library").join("bin"), prefix.join("Scripts")]
    } else {
        vec![prefix.join("bin")]
    }
}

/// With the ending that the system gives programs, and never one from `PATH`.
fn find_in(folders: &[PathBuf], program: &str) -> Result<PathBuf> {
    which::which_in(program, Some(env::join_paths(folders)?), root())
        .with_context(|| format!("{program} is in none of {folders:?}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn programs_are_found_where_conda_puts_them_on_each_system() -> Result<()> {
        let prefix = env::temp_dir().join(format!("oddsmith-conda-{}", std::process::id()));
        let layout = [
            ("", "node", true),
            ("Library/bin", "cargo", true),
            ("Scripts", "trunk", true),
            ("bin", "rustc", false),
        ];
        for (folder, name, on_windows) in layout {
            let program = prefix.join(folder).join(format!("{name}{}", env::consts::EXE_SUFFIX));
            fs::create_dir_all(prefix.join(folder))?;
            fs::copy(env::current_exe()?, &program)?;
            assert_eq!(find_in(&conda_folders(&prefix, on_windows), name)?, program);
            assert!(find_in(&conda_folders(&prefix, !on_windows), name).is_err());
        }
        Ok(fs::remove_dir_all(prefix)?)
    }
}
