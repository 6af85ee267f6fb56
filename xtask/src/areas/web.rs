//! The web player and its example game, in real browsers. Its lint covers all the web code.

use super::Area;
use crate::run::{Outcome, run};
use crate::web::{self, npm, packager};

pub const AREA: Area = Area {
    name: "web",
    about: "The web player and the forge, in Chromium and Firefox",
    test,
    lint,
};

fn test() -> Outcome {
    web::build()?;
    let folders = ["target/reference", "web/player/test/pack"];
    run(packager(&["--example", "reference"]).args(folders))?;
    let workspaces = ["--workspace", "web/player", "--workspace", "examples/forge"];
    run(npm().arg("test").args(workspaces))
}

fn lint() -> Outcome {
    web::build()?;
    run(npm().args(["run", "--silent", "lint"]))
}
