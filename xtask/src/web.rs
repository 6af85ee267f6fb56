//! Builds the npm package in `web/player`, and skips each step whose inputs have not changed.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::fresh::unless_fresh;
use crate::run::{Outcome, cargo, program, read, root, run};
use crate::workspace;

const TARGET: &str = "wasm32-unknown-unknown";
pub const PLAYER: &str = "web/player";

pub fn build() -> Outcome {
    install()?;
    let wasm = engine()?;
    let glue = "web/player/wasm";
    unless_fresh(glue, &[&wasm, "xtask/packager/src"], || {
        let bound = "web/player/wasm/bindings_bg.wasm";
        run(packager().args(["bind", &wasm, glue]))?;
        shrink(bound)?;
        run(packager().args(["finish", glue]))
    })?;
    let packs = "web/player/dist/packs";
    let sources = [
        "packs",
        "crates/fanfare-compile/src",
        "crates/fanfare-core/src",
        "xtask/packager/src",
    ];
    unless_fresh(packs, &sources, || {
        // A pack that is gone must leave the package too.
        let _ = fs::remove_dir_all(root().join(packs));
        run(packager().args(["packs", packs]))
    })?;
    let sources = [
        glue,
        "web/player/src",
        "web/player/node",
        "web/player/build.js",
    ];
    unless_fresh("web/player/dist/fanfare.wasm", &sources, || {
        run(npm().args(["run", "--silent", "build", "--workspace", PLAYER]))
    })
}

/// Builds the player, and the Studio's pages on it.
pub fn build_studio() -> Outcome {
    build()?;
    let sources = [
        "package-lock.json",
        "web/player/src",
        "web/player/wasm",
        "web/studio/index.html",
        "web/studio/src",
        "web/studio/vite.config.js",
    ];
    unless_fresh("web/studio/dist", &sources, || {
        run(npm().args(["run", "--silent", "build", "--workspace", "web/studio"]))
    })
}

pub fn build_manual() -> Outcome {
    workspace::build()?;
    build()?;
    run(npm().args(["run", "--silent", "build", "--workspace", "web/manual"]))
}

pub fn npm() -> Command {
    program(if cfg!(windows) { "npm.cmd" } else { "npm" })
}

/// Binaryen saves about 14 kB of the download.
fn shrink(wasm: &str) -> Outcome {
    let passes = ["--flatten", "--rereloop", "-Oz", "-Oz"];
    // Functions that stay whole can be laid beside their likes, for gzip.
    let whole = "--one-caller-inline-max-function-size=0";
    run(program("node")
        .arg("node_modules/binaryen/bin/wasm-opt")
        .args(passes)
        .args([whole, "--strip-target-features", wasm, "--output", wasm]))
}

fn packager() -> Command {
    if workspace::is_built() {
        return workspace::binary("packager");
    }
    let mut command = cargo();
    command.args(["run", "--package", "packager", "--"]);
    command
}

fn install() -> Outcome {
    if npm().arg("--version").output().is_err() {
        return Err("npm is missing: install Node.js 20.19 or later, from nodejs.org".into());
    }
    unless_fresh("node_modules", &["package-lock.json"], || {
        run(npm().args(["ci", "--no-audit", "--no-fund", "--loglevel", "error"]))
    })?;
    let asking = ["--print", "target-libdir", "--target", TARGET];
    if Path::new(read(program("rustc").args(asking))?.trim()).is_dir() {
        return Ok(());
    }
    run(program("rustup").args(["target", "add", TARGET]))
        .map_err(|fault| format!("{fault}: install Rust's standard library for {TARGET}").into())
}

/// Compiles the engine, and returns where it is.
fn engine() -> Outcome<String> {
    const FOLDER: &str = "target/web";
    let mut command = cargo();
    command.args(["build", "--package", "fanfare-web", "--profile", "web"]);
    command.args(["--target", TARGET, "--target-dir", FOLDER]);
    // Flags for this machine's processor, or from a build that runs this one, do not suit wasm.
    for flags in ["RUSTFLAGS", "CARGO_ENCODED_RUSTFLAGS"] {
        command.env_remove(flags);
    }
    run(&mut command)?;
    Ok(format!("{FOLDER}/{TARGET}/web/fanfare_web.wasm"))
}
