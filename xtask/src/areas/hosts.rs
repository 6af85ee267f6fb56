//! The Bevy plugin, and the bindings for C# and LÖVE.
//!
//! The `rust` area tests those two with the C library, in `crates/fanfare-c/tests`.

use std::process::Command;

use super::Area;
use crate::run::{Outcome, cargo, program, root, run};
use crate::workspace;

pub const AREA: Area = Area {
    name: "hosts",
    about: "The Bevy plugin, and the lints of C# and Lua",
    test,
    lint,
};

fn test() -> Outcome {
    workspace::build()?;
    let command = workspace::binary("fanfare");
    run(linted_bevy("test")
        .arg("--lib")
        .env("FANFARE", command.get_program()))?;
    run(linted_bevy("test").arg("--doc"))
}

/// The plugin's ignored tests whose names have those words. The profile `dev` optimises the engine.
pub fn slow_tests(words: &str) -> Outcome {
    let tests = ["test", "--profile", "dev", "--lib", words];
    run(bevy().args(tests).args(["--", "--ignored", "--nocapture"]))
}

fn lint() -> Outcome {
    let lua = "--quiet --config bindings/love/.luacheckrc bindings/love examples/love";
    run(program("luacheck").args(lua.split(' ')))?;
    // The analysers run in a build, which has its own folder as the tests' leaves them out.
    run(dotnet(["build", "bindings/csharp/Tests"])
        .arg("--artifacts-path")
        .arg(root().join("target/dotnet-lint")))?;

    run(bevy().args(["fmt", "--check"]))?;
    run(linted_bevy("build").arg("--all-targets"))?;
    // No example is built without `compile`, but asking for them keeps Bevy's features as they were.
    run(linted_bevy("build").args(["--no-default-features", "--lib", "--examples"]))
}

/// `cargo clippy` would check all of Bevy apart from building it. So the lints run inside the
/// tests' own build.
fn linted_bevy(task: &str) -> Command {
    let mut command = bevy();
    command.args([task, "--profile", "test"]);
    command.env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver");
    command.env("CLIPPY_ARGS", "-Dwarnings");
    command
}

/// Otherwise it sends telemetry, and its first run installs a certificate.
pub const QUIET_DOTNET: [(&str, &str); 2] = [
    ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
    ("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false"),
];

/// It leaves no build server running.
pub fn dotnet(task: [&str; 2]) -> Command {
    let mut command = program("dotnet");
    command.args(task).arg("--disable-build-servers");
    command.envs(QUIET_DOTNET);
    command
}

/// Not `--locked`: a change to the main workspace's dependencies alters this one's lock file too.
pub fn bevy() -> Command {
    let mut command = cargo();
    command.current_dir(root().join("bevy_fanfare"));
    command
}
