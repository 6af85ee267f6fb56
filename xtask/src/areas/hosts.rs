//! The C library and the Bevy plugin, which must play the same scripts as Rust does.

use std::process::Command;

use super::Area;
use crate::run::{Outcome, cargo, run};

pub const AREA: Area = Area {
    name: "hosts",
    about: "The C library",
    test,
    lint,
};

fn test() -> Outcome {
    run(&mut c_tests())
}

/// The `rust` area lints the C library with the rest of its workspace.
fn lint() -> Outcome {
    Ok(())
}

/// Selecting the whole workspace reuses what the `rust` area has built.
pub fn c_tests() -> Command {
    let mut command = cargo();
    command.args(["test", "--locked", "--workspace", "--test", "c"]);
    command
}
