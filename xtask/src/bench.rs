//! Runs the benchmarks, and first makes what they compare with.

use crate::areas::hosts;
use crate::fresh::unless_fresh;
use crate::run::{Outcome, cargo, choose, each, program, root, run};
use crate::web::{self, npm};
use crate::workspace;

const NAMES: [&str; 16] = [
    "tweens",
    "particles",
    "sprites",
    "step",
    "mesh",
    "paint",
    "effects",
    "first_frame",
    "edit",
    "video",
    "scaling",
    "targets",
    "flash",
    "check",
    "bevy",
    "rooms",
];

pub fn bench(names: &[String]) -> Outcome {
    let chosen = choose(&NAMES.map(|name| (name, ())), names, "benchmark")?;
    each(chosen, |name, ()| measure(name))
}

fn measure(name: &str) -> Outcome {
    if name == "bevy" {
        return run(hosts::bevy().args(["bench", "--bench", "main_thread"]));
    }
    if matches!(name, "tweens" | "sprites" | "paint" | "video") {
        install_rivals()?;
    }
    if name == "sprites" {
        workspace::build()?;
        let fanfare = workspace::target().join("debug/fanfare");
        return run(program("node")
            .arg("benches/rivals/particles.js")
            .arg(fanfare));
    }
    // With the whole workspace selected, they all share one build of the dependencies.
    let selection = ["--locked", "--quiet", "--workspace", "--bench", name];
    if name == "video" {
        let build = ["build", "--release", "--bin", "fanfare"];
        run(cargo().args(build).args(selection))?;
    }
    run(cargo().arg("bench").args(selection))
}

fn install_rivals() -> Outcome {
    web::build()?;
    let lock = "benches/rivals/package-lock.json";
    unless_fresh("benches/rivals/node_modules", &[lock], || {
        run(npm()
            .args(["ci", "--no-audit", "--no-fund"])
            .current_dir(root().join("benches/rivals")))
    })
}
