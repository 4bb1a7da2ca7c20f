//! `cargo xtask dist`: what people use without Rust.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use base64::Engine;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::shell::{root, run};
use crate::site;
use crate::tools::{Tools, WASM};

const LICENCES: [&str; 2] = ["LICENSE-MIT", "LICENSE-APACHE"];

pub fn build(tools: &Tools) -> Result<()> {
    site::build(tools)?;
    let dist = root().join("dist");
    let site = dist.join("site");
    make_empty(&dist)?;
    make_empty(&site)?;
    for file in fs::read_dir(root().join("target/site"))? {
        let file = file?;
        fs::copy(file.path(), site.join(file.file_name()))?;
    }
    copy_licences(&site)?;

    zip(&site, &dist.join("oddsmith-site.zip"))?;
    tools.run("node crate/xtask/single-file.mjs dist/site dist/oddsmith.html")?;
    tarball(tools, &dist)?;
    println!("\nThe site, its zip, the single file and the npm tarball are in {}", dist.display());
    Ok(())
}

pub fn make_empty(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(fs::create_dir_all(folder)?)
}

fn copy_licences(to: &Path) -> Result<()> {
    LICENCES.iter().try_for_each(|name| Ok(fs::copy(root().join(name), to.join(name)).map(drop)?))
}

fn zip(folder: &Path, to: &Path) -> Result<()> {
    let mut zip = ZipWriter::new(File::create(to)?);
    for file in fs::read_dir(folder)? {
        let file = file?;
        zip.start_file(file.file_name().to_string_lossy(), SimpleFileOptions::default())?;
        zip.write_all(&fs::read(file.path())?)?;
    }
    zip.finish()?;
    Ok(())
}

fn tarball(tools: &Tools, dist: &Path) -> Result<()> {
    let (source, package) = (root().join("crate/js/npm"), root().join("target/npm"));
    make_empty(&package)?;
    for name in ["package.json", "index.js", "types.d.ts"] {
        fs::copy(source.join(name), package.join(name))?;
    }
    fs::copy(root().join("docs/javascript.md"), package.join("README.md"))?;
    copy_licences(&package)?;

    tools.run(&format!(
        "wasm-bindgen --target no-modules --no-typescript --remove-name-section --out-dir target/npm-module \
         target/{WASM}/page/oddsmith-js.wasm"
    ))?;
    let glue = fs::read_to_string(root().join("target/npm-module/oddsmith-js.js"))?;
    let module = fs::read(root().join("target/npm-module/oddsmith-js_bg.wasm"))?;
    let module = base64::engine::general_purpose::STANDARD.encode(module);
    let exports =
        format!("export const glue = wasm_bindgen;\nexport const moduleBase64 = \"{module}\";\n");
    fs::write(package.join("engine.js"), format!("{glue}\n{exports}"))?;

    let version = concat!("version=", env!("CARGO_PKG_VERSION"));
    run(tools.command("npm")?.args(["pkg", "set", version]).current_dir(&package))?;
    run(tools
        .command("npm")?
        .args(["pack", "--silent", "--pack-destination"])
        .arg(dist)
        .current_dir(&package))
}
