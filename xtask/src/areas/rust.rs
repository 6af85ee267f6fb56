//! The crates of the main workspace.

use super::Area;
use crate::run::{Outcome, cargo, program, root, run};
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
    // A macro names these modules, so `cargo fmt` does not find them.
    let kinds = std::fs::read_dir(root().join("crates/fanfare-core/src/timeline/kinds"))?;
    let kinds = kinds.flatten().map(|file| file.path());
    run(program("rustfmt")
        .args(["--check", "--edition", "2024"])
        .args(kinds))?;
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
