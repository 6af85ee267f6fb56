//! Building and running C programs.

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use fanfare::Pack;
use tempfile::TempDir;

pub const SHARED: &str = "libfanfare_c.so";
pub const STATIC: &str = "libfanfare_c.a";

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Cargo puts the libraries beside the test.
pub fn libraries() -> PathBuf {
    std::env::current_exe().unwrap().with_file_name("")
}

pub fn test_pack(name: &str) -> Pack {
    fanfare::load(root().join("crates/fanfare/tests/hosts").join(name)).unwrap()
}

/// A folder with `pack.fanfare` and `game.fanfare`.
pub fn bundles() -> TempDir {
    let folder = TempDir::new().unwrap();
    for name in ["pack", "game"] {
        let path = folder.path().join(format!("{name}.fanfare"));
        fs::write(path, test_pack(name).to_bundle()).unwrap();
    }
    folder
}

/// The blocks of code in that language on a page of the manual.
pub fn samples(page: &str, language: &str) -> Vec<String> {
    let (page, fence) = (
        fs::read_to_string(root().join(page)).unwrap(),
        format!("```{language}\n"),
    );
    let blocks = page.split(&fence).skip(1);
    let blocks: Vec<_> = blocks
        .map(|rest| rest.split_once("```").unwrap().0.to_owned())
        .collect();
    assert!(!blocks.is_empty());
    blocks
}

/// A program that starts in the project's root.
pub fn system(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(root());
    command
}

pub fn is_installed(program: &str) -> bool {
    let found = system(program).arg("--version").output().is_ok();
    if !found {
        assert!(std::env::var_os("CI").is_none(), "CI needs {program}");
        // `println!` would be hidden, as the test passes.
        writeln!(std::io::stderr(), "skipped: {program} is not installed").ok();
    }
    found
}

/// Its standard output, if it succeeds.
pub fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let faults = String::from_utf8_lossy(&output.stderr);
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "{command:?}\n{said}{faults}");
    said
}

pub struct Program {
    pub path: PathBuf,
    _folder: TempDir,
}

pub fn build(source: impl AsRef<OsStr>, library: &str, flags: &str) -> Program {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("program");
    run(system("cc")
        .args(["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror"])
        .arg("-Icrates/fanfare-c/include")
        .arg(source)
        .arg(libraries().join(library))
        .args(flags.split_whitespace())
        .args(["-lm", "-ldl", "-lpthread", "-o"])
        .arg(&path));
    Program {
        path,
        _folder: folder,
    }
}
