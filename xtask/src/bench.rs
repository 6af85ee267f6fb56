//! Runs the benchmarks, and first makes what they compare with.

use crate::areas::hosts;
use crate::fresh::unless_fresh;
use crate::run::{Outcome, cargo, program, root, run};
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
    if let Some(unknown) = names.iter().find(|name| !NAMES.contains(&name.as_str())) {
        let known = NAMES.join(", ");
        return Err(format!("there is no benchmark `{unknown}`: choose from {known}").into());
    }
    let is_chosen = |name: &&str| names.is_empty() || names.iter().any(|chosen| chosen == name);
    NAMES.into_iter().filter(is_chosen).try_for_each(measure)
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
