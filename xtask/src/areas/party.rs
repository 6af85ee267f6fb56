//! The party game, whose pages `cargo run -p party` builds through [`build`].

use super::Area;
use crate::fresh::unless_fresh;
use crate::run::{Outcome, run};
use crate::web::{self, npm};
use crate::workspace;

const WORKSPACE: [&str; 2] = ["--workspace", "examples/party"];

pub const AREA: Area = Area {
    name: "party",
    about: "The party game: a stage with four phones in Chromium",
    test,
    lint,
};

pub fn build() -> Outcome {
    web::build()?;
    let sources = [
        "examples/party/pages",
        "examples/party/vite.config.js",
        "package-lock.json",
        "web/player/dist",
    ];
    unless_fresh("examples/party/dist", &sources, || {
        run(npm().args(["run", "--silent", "build"]).args(WORKSPACE))
    })
}

fn test() -> Outcome {
    workspace::build()?;
    build()?;
    run(npm().arg("test").args(WORKSPACE))
}

/// The areas `rust` and `web` lint the whole of their languages, this game included.
fn lint() -> Outcome {
    Ok(())
}
