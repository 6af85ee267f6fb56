//! Windows, Arm and WebKit, as far as a Linux machine can stand in for them.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::areas::web;
use crate::run::{Outcome, cargo, program, run};
use crate::workspace::{self, target};

const WINDOWS: &str = "x86_64-pc-windows-gnu";
const WINDOWS_CC: &str = "x86_64-w64-mingw32-gcc";
const ARM: &str = "aarch64-unknown-linux-gnu";
/// Rust's standard library needs this of Windows 10, and Wine has it only from version 8.16.
const RANDOM_BYTES: &str = "
    __declspec(dllimport) unsigned char SystemFunction036(void *, unsigned long);
    __declspec(dllexport) int ProcessPrng(void *to, unsigned long long n) { return SystemFunction036(to, n); }";

fn need(programs: &[&str], packages: &str) -> Outcome {
    let is_missing = |name: &&&str| program(name).arg("--help").output().is_err();
    match programs.iter().find(is_missing) {
        Some(name) => Err(format!("{name} is missing: on Debian, install {packages}").into()),
        None => Ok(()),
    }
}

fn folder() -> PathBuf {
    target().join("emulated")
}

fn cross(task: &str, platform: &str) -> Outcome<Command> {
    run(program("rustup").args(["target", "add", platform]))?;
    let mut command = cargo();
    command.args([task, "--locked", "--profile=emulated", "--target", platform]);
    command.arg("--target-dir").arg(folder());
    Ok(command)
}

pub fn play_in_webkit() -> Outcome {
    need(&["WebKitWebDriver", "xvfb-run"], "webkit2gtk-driver xvfb")?;
    web::slow_tests("web/testing/webkit.js")
}

/// The golden images were painted with other instructions.
pub fn paint_under_qemu() -> Outcome {
    let linker = "aarch64-linux-gnu-gcc";
    need(
        &["qemu-aarch64", linker],
        "qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross",
    )?;
    let variable = |name| format!("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_{name}");
    run(cross("test", ARM)?
        .args(["--package=fanfare", "--test=golden", "looks_as_it_did"])
        .env(variable("LINKER"), linker)
        .env(variable("RUNNER"), "qemu-aarch64 -L /usr/aarch64-linux-gnu"))
}

pub fn run_under_wine() -> Outcome {
    need(
        &["wine", WINDOWS_CC],
        "wine wine64 gcc-mingw-w64-x86-64-win32",
    )?;
    workspace::build()?;
    let packages = ["--package=fanfare-cli", "--package=fanfare-c"];
    run(cross("build", WINDOWS)?
        .args(packages)
        .args(["--lib", "--bins", "--test=cli"]))?;
    let built = folder().join(WINDOWS).join("emulated");
    fs::write(built.join("random.c"), RANDOM_BYTES)?;
    let shim = "-shared random.c -o bcryptprimitives.dll -ladvapi32";
    run(program(WINDOWS_CC)
        .args(shim.split(' '))
        .current_dir(&built))?;
    run(program(WINDOWS_CC)
        .args([
            "-Icrates/fanfare-c/include",
            "crates/fanfare-c/tests/c/trace.c",
        ])
        .arg(built.join("fanfare_c.dll"))
        .arg("-o")
        .arg(built.join("trace.exe")))?;

    let wine = |mut command: Command| {
        command.env("WINEPREFIX", folder().join("wine"));
        command.env("WINEPATH", &built).env("WINEDEBUG", "-all");
        // The tests that need ffmpeg are skipped: Wine has none.
        command.env_remove("CI").env_remove("DISPLAY");
        command
    };
    let mut tests = wine(cross("test", WINDOWS)?);
    tests.args(packages).arg("--test=cli");
    // Unoptimised, checking the built-in packs would take an hour.
    tests.args(["--", "--skip=shipped"]);
    run(tests.env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", "wine"))?;
    run(wine(super::slow_test_command("c", "under_wine")).env("FANFARE_WINDOWS", &built))
}
