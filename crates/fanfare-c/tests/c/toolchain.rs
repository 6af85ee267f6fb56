//! Building and running C programs.

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

pub const SHARED: &str = "libfanfare_c.so";
pub const STATIC: &str = "libfanfare_c.a";

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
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
    assert!(output.status.success(), "{command:?}\n{faults}");
    String::from_utf8(output.stdout).unwrap()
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
        // Cargo puts the libraries beside the test.
        .arg(std::env::current_exe().unwrap().with_file_name(library))
        .args(flags.split_whitespace())
        .args(["-lm", "-ldl", "-lpthread", "-o"])
        .arg(&path));
    Program {
        path,
        _folder: folder,
    }
}
