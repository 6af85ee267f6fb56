//! One build of the whole workspace, for every test area to share.
//!
//! Selecting packages one at a time gives their dependencies other features, and so builds them again.

use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::run::{Outcome, cargo, program, root, run};

static IS_BUILT: AtomicBool = AtomicBool::new(false);

pub fn build() -> Outcome {
    if !is_built() {
        let targets = ["--bins", "--examples", "--tests"];
        run(cargo()
            .args(["build", "--locked", "--workspace", "--exclude", "xtask"])
            .args(targets))?;
        IS_BUILT.store(true, Ordering::Relaxed);
    }
    Ok(())
}

pub fn is_built() -> bool {
    IS_BUILT.load(Ordering::Relaxed)
}

/// A program that [`build`] has made.
pub fn binary(name: &str) -> Command {
    program(target().join("debug").join(name))
}

/// Where cargo builds.
pub fn target() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}
