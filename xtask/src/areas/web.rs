//! The web player, the Studio and the example game, in real browsers. Its lint covers all the web code.

use super::Area;
use crate::run::{Outcome, cargo, run};
use crate::web::{self, npm};

pub const AREA: Area = Area {
    name: "web",
    about: "The web player, the Studio and the forge, in Chromium and Firefox",
    test,
    lint,
};

fn test() -> Outcome {
    web::build_studio()?;
    run(cargo().args(["build", "--package", "fanfare-cli"]))?;
    let folders = ["target/reference", "web/player/test/pack"];
    let reference = ["--package", "fanfare-cli", "--example", "reference", "--"];
    run(cargo().arg("run").args(reference).args(folders))?;
    let workspaces = ["web/player", "web/studio", "examples/forge"];
    let workspaces = workspaces.map(|path| format!("--workspace={path}"));
    run(npm().arg("test").args(workspaces))
}

fn lint() -> Outcome {
    web::build()?;
    run(npm().args(["run", "--silent", "lint"]))
}
