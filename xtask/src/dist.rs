//! Writes what a release ships to `dist/`: the crates, the npm packages, and the C library with its bindings.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};

use crate::areas::hosts::dotnet;
use crate::run::{Outcome, cargo, program, read, root, run};
use crate::workspace::target;
use crate::{npm_packages, web};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
pub const LICENSES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];
/// The name and the folder of each crate that is published from the main workspace.
const CRATES: [(&str, &str); 12] = [
    ("fanfare", "crates/fanfare"),
    ("fanfare-c", "crates/fanfare-c"),
    ("fanfare-check", "crates/fanfare-check"),
    ("fanfare-cli", "crates/fanfare-cli"),
    ("fanfare-compile", "crates/fanfare-compile"),
    ("fanfare-core", "crates/fanfare-core"),
    ("fanfare-export", "crates/fanfare-export"),
    ("fanfare-image", "crates/fanfare-image"),
    ("fanfare-packs", "packs"),
    ("fanfare-paint", "crates/fanfare-paint"),
    ("fanfare-sound", "crates/fanfare-sound"),
    ("fanfare-studio", "crates/fanfare-studio"),
];
const BEVY: &str = "bevy_fanfare";

pub fn folder() -> PathBuf {
    root().join("dist")
}

pub fn c_library_name() -> String {
    format!("fanfare-c-{VERSION}-{ARCH}-{OS}")
}

pub fn love_name() -> String {
    format!("fanfare-love-{VERSION}-{ARCH}-{OS}")
}

pub fn write() -> Outcome {
    web::build_studio()?;
    let staging = target().join("dist");
    for emptied in [&staging, &folder()] {
        let _ = fs::remove_dir_all(emptied);
        fs::create_dir_all(emptied)?;
    }
    npm_packages::player(&staging)?;
    crates(&staging.join("source"))?;
    let packages = ["--package=fanfare-c", "--package=fanfare-cli"];
    run(cargo()
        .args(["build", "--locked", "--release"])
        .args(packages))?;
    npm_packages::command(&staging, &target().join("release"))?;
    native_packages(&staging, &target().join("release"))
}

/// They are packaged from a copy of the tree, which can gain files that the repository must not.
fn crates(source: &Path) -> Outcome {
    let tracked = read(program("git").args(["ls-files", "-z"]))?;
    let is_there = |file: &&str| root().join(file).exists();
    for file in tracked.split_terminator('\0').filter(is_there) {
        copy(&root().join(file), &source.join(file))?;
    }
    let studio = source.join("crates/fanfare-studio/studio");
    copy(&root().join("web/studio/dist"), &studio)?;
    for (_, place) in CRATES.into_iter().chain([(BEVY, BEVY)]) {
        for file in LICENSES.into_iter().chain(["README.md"]) {
            copy(&root().join(file), &source.join(place).join(file))?;
        }
    }

    // `cargo xtask rehearse` builds them, as a user would.
    let package = |workspace: &Path| {
        let mut command = cargo();
        command.args(["package", "--quiet", "--no-verify", "--target-dir"]);
        command.arg(source.join("target")).current_dir(workspace);
        command
    };
    run(package(source).args(CRATES.map(|(name, _)| format!("--package={name}"))))?;
    // A lock file could be made only once the others were in a registry.
    run(package(&source.join(BEVY)).arg("--exclude-lockfile"))?;

    let crates = folder().join("crates");
    let mut patches = "# Lets these packages find each other, once they are unpacked here.\n\
        [patch.crates-io]\n"
        .to_owned();
    for (name, _) in CRATES.into_iter().chain([(BEVY, BEVY)]) {
        let file = format!("{name}-{VERSION}.crate");
        copy(
            &source.join("target/package").join(&file),
            &crates.join(file),
        )?;
        let is_needed_by_the_command = !matches!(name, BEVY | "fanfare-c" | "fanfare-cli");
        if is_needed_by_the_command {
            patches += &format!("{name} = {{ path = \"{name}-{VERSION}\" }}\n");
        }
    }
    fs::create_dir_all(crates.join(".cargo"))?;
    Ok(fs::write(crates.join(".cargo/config.toml"), patches)?)
}

/// The packages for C, LÖVE and C#, from the libraries in `built`.
fn native_packages(staging: &Path, built: &Path) -> Outcome {
    let c = staging.join(c_library_name());
    for entry in fs::read_dir(built)? {
        let (path, file) = entry.map(|entry| (entry.path(), entry.file_name()))?;
        let extension = path.extension().unwrap_or_default();
        let is_linkable = ["a", "dll", "dylib", "lib", "so"]
            .map(AsRef::as_ref)
            .contains(&extension);
        if is_linkable && file.to_string_lossy().contains("fanfare_c.") {
            copy(&path, &c.join("lib").join(file))?;
        }
    }
    let parts = [
        ("crates/fanfare-c/include", "include"),
        ("docs/hosts/c.md", "README.md"),
        ("examples/c", "examples"),
    ];
    archive(staging, &c_library_name(), parts)?;

    // The folder is the example too, so that `love` plays it as it is.
    let shared = format!("{DLL_PREFIX}fanfare_c{DLL_SUFFIX}");
    let library = built.join(&shared);
    copy(&library, &staging.join(love_name()).join(shared))?;
    let parts = [
        ("bindings/love/fanfare.lua", "fanfare.lua"),
        ("docs/hosts/love.md", "README.md"),
        ("examples/love", ""),
    ];
    archive(staging, &love_name(), parts)?;

    run(dotnet(["pack", "bindings/csharp/Fanfare"])
        .arg(format!("-p:Version={VERSION}"))
        .arg(format!("-p:FanfareLibrary={}", library.display()))
        .arg("--output")
        .arg(folder()))
}

/// Adds those parts of the project and its licences to a folder in `staging`, and packs it.
fn archive(staging: &Path, name: &str, parts: [(&str, &str); 3]) -> Outcome {
    for (from, to) in parts.into_iter().chain(LICENSES.map(|file| (file, file))) {
        copy(&root().join(from), &staging.join(name).join(to))?;
    }
    let archive = folder().join(format!("{name}.tar.gz"));
    run(program("tar")
        .arg("-czf")
        .arg(archive)
        .arg(name)
        .current_dir(staging))
}

/// Copies a file, or a folder and all in it.
pub fn copy(from: &Path, to: &Path) -> Outcome {
    if from.is_dir() {
        for entry in fs::read_dir(from)? {
            let name = entry?.file_name();
            copy(&from.join(&name), &to.join(&name))?;
        }
        return Ok(());
    }
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    fs::copy(from, to).map_err(|fault| format!("cannot copy {}: {fault}", from.display()))?;
    Ok(())
}
