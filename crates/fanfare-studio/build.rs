//! Gives the binary the Studio's pages.
//!
//! A package carries them prebuilt in `studio/`. In the repository a release build makes and embeds
//! them, and a debug build reads them from disk as it runs. If they cannot be made, every other
//! command still builds.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

/// What the pages are made from, within the repository.
const SOURCES: [&str; 12] = [
    "package-lock.json",
    "crates/fanfare-core/src",
    "crates/fanfare-sound/src",
    "crates/fanfare-web/src",
    "web/player/build.js",
    "web/player/src",
    "web/studio/index.html",
    "web/studio/package.json",
    "web/studio/src",
    "web/studio/vite.config.js",
    "xtask/packager/src",
    "xtask/src",
];
/// What a nested cargo takes from this one: how to reach crates, and no flags or folders.
const KEPT: [&str; 6] = [
    "CARGO_HOME",
    "CARGO_HTTP_",
    "CARGO_MAKEFLAGS",
    "CARGO_NET_",
    "CARGO_REGISTR",
    "CARGO_TERM_",
];

enum Pages {
    Embedded(PathBuf),
    OnDisk(PathBuf),
    Missing(String),
}

fn main() -> io::Result<()> {
    let folder = |name| PathBuf::from(env::var_os(name).unwrap_or_default());
    let (here, out) = (folder("CARGO_MANIFEST_DIR"), folder("OUT_DIR"));
    let (mut files, mut on_disk, mut fault) = (String::new(), None, String::new());
    match pages(&here, &out) {
        Pages::Embedded(pages) => list(&pages, "", &mut files)?,
        Pages::OnDisk(pages) => on_disk = Some(pages),
        Pages::Missing(cause) => {
            println!("cargo::warning=built without the Studio: {cause}");
            // A file that is not there counts as changed, so the next build tries again.
            watch(&out.join("never-written"));
            fault = cause;
        }
    }
    let source = format!(
        "static EMBEDDED: &[(&str, &[u8])] = &[{files}];\n\
         static FOLDER: Option<&str> = {on_disk:?};\n\
         static FAULT: &str = {fault:?};\n"
    );
    fs::write(out.join("site.rs"), source)
}

fn pages(here: &Path, out: &Path) -> Pages {
    watch(&here.join("build.rs"));
    let prebuilt = here.join("studio");
    if prebuilt.join("index.html").is_file() {
        watch(&prebuilt);
        return Pages::Embedded(prebuilt);
    }
    let root = here.ancestors().nth(2).unwrap_or(here);
    if !root.join("web/studio/package.json").is_file() {
        let remedy = "its pages are not in this package; build Fanfare from its repository";
        return Pages::Missing(remedy.to_owned());
    }
    let built = root.join("web/studio/dist");
    if env::var("PROFILE").as_deref() != Ok("release") {
        return Pages::OnDisk(built);
    }
    SOURCES.iter().for_each(|source| watch(&root.join(source)));
    // Embed a copy: the next `cargo xtask web` may rename the originals.
    let copy = out.join("pages");
    fs::remove_dir_all(&copy).ok();
    match make(root).and_then(|()| copy_folder(&built, &copy)) {
        Ok(()) => Pages::Embedded(copy),
        Err(cause) => Pages::Missing(format!(
            "{cause}. It needs Node.js 20.19 or later and `rustup target add \
             wasm32-unknown-unknown`; `cargo xtask web` shows the whole fault. Then build again"
        )),
    }
}

fn make(root: &Path) -> io::Result<()> {
    let node = Command::new("node").arg("--version").output();
    node.map_err(|_| io::Error::other("Node.js is missing"))?;
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        let is_kept = KEPT.iter().any(|kept| text.starts_with(kept));
        let is_flag = matches!(&*text, "RUSTFLAGS" | "RUSTC_WORKSPACE_WRAPPER");
        if is_flag || (text.starts_with("CARGO_") && !is_kept) {
            cargo.env_remove(&name);
        }
    }
    // This build holds the lock on its own target folder, so sharing that would deadlock.
    let output = cargo
        .args(["xtask", "web"])
        .current_dir(root)
        .env("CARGO_TARGET_DIR", root.join("target/studio"))
        .stdin(Stdio::null())
        .output()?;
    if output.status.success() {
        return Ok(());
    }
    let told = String::from_utf8_lossy(&output.stderr);
    let last_words = told.lines().last().unwrap_or("its pages did not build");
    Err(io::Error::other(last_words.trim_start_matches("error: ")))
}

fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        let (from, to) = (from.join(&name), to.join(&name));
        if from.is_dir() {
            copy_folder(&from, &to)?;
        } else {
            fs::copy(from, to)?;
        }
    }
    Ok(())
}

/// Adds an entry of `EMBEDDED` for each file.
fn list(folder: &Path, prefix: &str, entries: &mut String) -> io::Result<()> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let name = format!("{prefix}{name}");
        if path.is_dir() {
            list(&path, &format!("{name}/"), entries)?;
        } else {
            *entries += &format!("({name:?}, include_bytes!({path:?})),\n");
        }
    }
    Ok(())
}
