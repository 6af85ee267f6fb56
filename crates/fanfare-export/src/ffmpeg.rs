//! ffmpeg as a child process that never outlives its export.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Read};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use super::Monitor;

/// Names the program to run in place of the `ffmpeg` on the path.
const VARIABLE: &str = "FANFARE_FFMPEG";

/// The program, with the options that every use shares.
pub fn command() -> Command {
    let program = std::env::var_os(VARIABLE).unwrap_or_else(|| OsString::from("ffmpeg"));
    let mut command = Command::new(program);
    command.args(["-hide_banner", "-nostats", "-loglevel", "error"]);
    command
}

/// Runs it to its end while `feed` writes its input. A cancellation kills it, even when stuck.
pub fn run(
    command: &mut Command,
    monitor: Monitor,
    feed: impl FnOnce(ChildStdin) -> Result<()> + Send,
) -> Result<()> {
    let mut log = tempfile::tempfile()?;
    command.stdin(Stdio::piped()).stdout(Stdio::null());
    let spawned = command.stderr(log.try_clone()?).spawn();
    let mut child = spawned.map_err(|fault| missing(command, &fault))?;
    let input = child.stdin.take();
    let (status, fed) = thread::scope(|scope| {
        // However feeding ends, the input is closed, and ffmpeg ends by itself.
        let feeder = scope.spawn(|| feed(input.context("ffmpeg has no input")?));
        let status = wait(&mut child, monitor);
        if status.is_err() {
            child.kill().ok();
            child.wait().ok();
        }
        (status, feeder.join())
    });
    let status = status?;
    let fed = fed.map_err(|_| anyhow!("a painter stopped"))?;
    let was_cut_off = fed.as_ref().is_err_and(|fault| fault.is::<io::Error>());
    if was_cut_off || (fed.is_ok() && !status.success()) {
        io::Seek::rewind(&mut log)?;
        bail!("ffmpeg stopped early ({status}){}", last_words(log));
    }
    fed
}

fn wait(child: &mut Child, monitor: Monitor) -> Result<ExitStatus> {
    loop {
        monitor.check()?;
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        thread::sleep(Duration::from_millis(10));
    }
}

fn missing(command: &Command, fault: &io::Error) -> anyhow::Error {
    let program = command.get_program().display();
    if fault.kind() != ErrorKind::NotFound {
        return anyhow!("cannot start `{program}`: {fault}");
    }
    anyhow!(
        "video needs ffmpeg, and `{program}` was not found.\n\
         Install it (`apt install ffmpeg`, `brew install ffmpeg` or `winget install ffmpeg`), \
         or set {VARIABLE} to its path.\n\
         GIF, PNG frames and WAV need no outside program."
    )
}

pub fn last_words(log: impl Read) -> String {
    const MOST_BYTES: u64 = 2000;
    let mut bytes = Vec::new();
    log.take(MOST_BYTES).read_to_end(&mut bytes).ok();
    let text = String::from_utf8_lossy(&bytes);
    text.lines().map(|line| format!("\n  {line}")).collect()
}
