//! The web player, the Studio and the examples, in real browsers. Its lint covers all the web code.

use super::Area;
use crate::run::{Outcome, program, run};
use crate::web::{self, npm};
use crate::workspace;

pub const AREA: Area = Area {
    name: "web",
    about: "The web player, the Studio, the manual and the web examples, in Chromium and Firefox",
    test,
    lint,
};

/// Builds the pages, and the native results that the browsers are held to.
fn prepare() -> Outcome {
    workspace::build()?;
    web::build_studio()?;
    let folders = [
        "target/reference",
        "web/player/test/pack",
        "web/player/test/scenes",
    ];
    run(workspace::binary("examples/native_results").args(folders))
}

pub fn slow_tests(file: &str) -> Outcome {
    prepare()?;
    run(program("node").args(["--test", "--test-reporter=spec", file]))
}

fn test() -> Outcome {
    prepare()?;
    let workspaces = [
        "web/player",
        "web/studio",
        "web/manual",
        "examples/arena",
        "examples/engines",
        "examples/forge",
    ];
    let workspaces = workspaces.map(|path| format!("--workspace={path}"));
    run(npm().arg("test").args(workspaces))
}

fn lint() -> Outcome {
    web::build()?;
    run(npm().args(["run", "--silent", "lint"]))
}
