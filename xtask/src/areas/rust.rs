//! The crates of the main workspace.

use super::Area;
use crate::run::{Outcome, cargo, run};
use crate::workspace;

pub const AREA: Area = Area {
    name: "rust",
    about: "The crates, the packs and the command line",
    test,
    lint,
};

fn test() -> Outcome {
    workspace::build()?;
    run(cargo().args(["test", "--locked", "--workspace", "--no-fail-fast"]))
}

fn lint() -> Outcome {
    run(cargo().args(["fmt", "--all", "--check"]))?;
    run(cargo().args(["fmt", "--check", "--manifest-path", "fuzz/Cargo.toml"]))?;
    clippy(&["--workspace", "--all-targets"])?;
    // A game that ships a bundle and draws for itself takes none of the features.
    clippy(&["--package", "fanfare", "--no-default-features"])
}

fn clippy(selection: &[&str]) -> Outcome {
    run(cargo()
        .args(["clippy", "--locked"])
        .args(selection)
        .args(["--", "--deny", "warnings"]))
}
