//! The C library and the Bevy plugin, which must play the same scripts as Rust does.

use std::process::Command;

use super::Area;
use crate::run::{Outcome, cargo, root, run};

pub const AREA: Area = Area {
    name: "hosts",
    about: "The C library and the Bevy plugin",
    test,
    lint,
};

fn test() -> Outcome {
    let c = run(&mut c_tests());
    run(bevy().args(["test", "--lib"]))?;
    run(bevy().args(["test", "--doc"]))?;
    c
}

/// The `rust` area lints the C library with the rest of its workspace.
fn lint() -> Outcome {
    run(bevy().args(["fmt", "--check"]))?;
    // `cargo clippy` would check all of Bevy apart from building it. Inside a build, the lints
    // share their dependencies with the tests.
    let lint = |selection: &[&str]| {
        run(bevy()
            .arg("build")
            .args(selection)
            .env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver")
            .env("CLIPPY_ARGS", "-Dwarnings"))
    };
    lint(&["--all-targets"])?;
    lint(&["--no-default-features", "--example", "tiles"])
}

/// Selecting the whole workspace reuses what the `rust` area has built.
fn c_tests() -> Command {
    let mut command = cargo();
    command.args(["test", "--locked", "--workspace", "--test", "c"]);
    command
}

/// Not `--locked`: a change to the main workspace's dependencies alters this one's lock file too.
pub fn bevy() -> Command {
    let mut command = cargo();
    command.current_dir(root().join("bevy_fanfare"));
    command
}
