//! Running other programs from the project's root.

use std::error::Error;
use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};

pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

pub fn root() -> &'static Path {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    here.parent().unwrap_or(here)
}

/// A program that starts in the project's root.
pub fn program(name: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(name);
    command.current_dir(root());
    command
}

/// The cargo that is running this task.
pub fn cargo() -> Command {
    let mut command = program(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    // `cargo run` describes xtask in these. Build scripts that watch them would run again.
    for (name, _) in std::env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&name);
        }
    }
    command
}

/// The entries that have those names, or all if none is named.
pub fn choose<'a, T: Copy>(
    all: &[(&'a str, T)],
    names: &[String],
    what: &str,
) -> Outcome<Vec<(&'a str, T)>> {
    if names.is_empty() {
        return Ok(all.to_vec());
    }
    let find = |name: &String| {
        let found = all.iter().find(|(known, _)| known == name).copied();
        found.ok_or_else(|| {
            let known = Vec::from_iter(all.iter().map(|(known, _)| *known)).join(", ");
            format!("there is no {what} `{name}`: choose from {known}").into()
        })
    };
    names.iter().map(find).collect()
}

/// Does a task for each. One failure does not hide the next.
pub fn each<T>(chosen: Vec<(&str, T)>, task: impl Fn(&str, T) -> Outcome) -> Outcome {
    let fault = |(name, it)| Some(format!("{name}: {}", task(name, it).err()?));
    let faults = Vec::from_iter(chosen.into_iter().filter_map(fault));
    if faults.is_empty() {
        Ok(())
    } else {
        Err(faults.join("\n").into())
    }
}

/// Shows a command, runs it, and fails unless it succeeds.
pub fn run(command: &mut Command) -> Outcome {
    let name = Path::new(command.get_program()).file_stem();
    let words: Vec<_> = (name.into_iter().chain(command.get_args()))
        .map(OsStr::to_string_lossy)
        .collect();
    let line = words.join(" ");
    eprintln!("$ {line}");
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("`{line}` failed ({status})").into()),
        Err(fault) => Err(format!("`{line}` could not start: {fault}").into()),
    }
}

/// What a command prints, if it succeeds.
pub fn read(command: &mut Command) -> Outcome<String> {
    let name = command.get_program().display().to_string();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.map_err(|fault| format!("`{name}` could not start: {fault}"))?;
    if !output.status.success() {
        return Err(format!("`{name}` failed ({})", output.status).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}
