//! The npm tarballs: the player, and this platform's command, which the player depends on.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;

use crate::dist::{self, LICENSES, VERSION, copy};
use crate::run::{Outcome, program, read, root, run};
use crate::web::{PLAYER, npm};

/// As Node.js names them. `.github/workflows/release.yml` builds each.
const PLATFORMS: [&str; 5] = [
    "darwin-arm64",
    "darwin-x64",
    "linux-arm64",
    "linux-x64",
    "win32-x64",
];

/// Only the tarball names the commands: in the workspace, `npm ci` would look for them in a registry.
pub fn player(staging: &Path) -> Outcome {
    let folder = staging.join("npm/player");
    for part in ["package.json", "dist"] {
        copy(&root().join(PLAYER).join(part), &folder.join(part))?;
    }
    let commands = PLATFORMS.map(|it| format!("optionalDependencies.fanfare-cli-{it}={VERSION}"));
    run(npm()
        .args(["pkg", "set"])
        .args(commands)
        .current_dir(&folder))?;
    pack(&folder)
}

pub fn command(staging: &Path, built: &Path) -> Outcome {
    let asking = ["--print", "process.platform + '-' + process.arch"];
    let platform = read(program("node").args(asking))?;
    let (os, cpu) = (platform.trim().split_once('-')).ok_or("node did not name its platform")?;
    let (folder, file) = (staging.join("npm/command"), format!("fanfare{EXE_SUFFIX}"));
    copy(&built.join(&file), &folder.join(&file))?;
    for license in LICENSES {
        copy(&root().join(license), &folder.join(license))?;
    }
    let manifest = format!(
        r#"{{
  "name": "fanfare-cli-{os}-{cpu}",
  "version": "{VERSION}",
  "description": "The fanfare command for {os} on {cpu}. Install `fanfare`, which chooses it.",
  "license": "MIT OR Apache-2.0",
  "os": ["{os}"],
  "cpu": ["{cpu}"],
  "preferUnplugged": true
}}
"#
    );
    fs::write(folder.join("package.json"), manifest)?;
    pack(&folder)
}

fn pack(folder: &Path) -> Outcome {
    run(npm()
        .args(["pack", "--loglevel", "warn", "--pack-destination"])
        .arg(dist::folder())
        .current_dir(folder))
}
