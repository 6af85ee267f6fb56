//! What the benchmarks share.

use std::error::Error;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use fanfare::{Engine, Files, Pack, Script};
use fanfare_core::pack;
use fanfare_core::script::Playback;

pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

pub const WIDTH: u32 = 1920;
pub const HEIGHT: u32 = 1080;

/// One of a pack's examples, before its first line.
pub fn example(pack: &Pack, name: &str) -> Outcome<Playback> {
    let mut engine = Engine::new(pack);
    if let Some(viewer) = &find_example(pack, name)?.viewer {
        engine = engine.with_viewer(viewer);
    }
    Ok(Playback::new(engine, &example_script(pack, name)?))
}

pub fn example_script(pack: &Pack, name: &str) -> Outcome<Script> {
    Ok(Script::parse(&find_example(pack, name)?.script)?)
}

fn find_example<'a>(pack: &'a Pack, name: &str) -> Outcome<&'a pack::Example> {
    let mut examples = pack::data(pack).examples.iter();
    let example = examples.find(|example| example.name == name);
    Ok(example.ok_or_else(|| format!("the pack has no example `{name}`"))?)
}

/// A pack of so many moments with this body, of which the first is earned.
pub fn pack_of(moments: usize, body: &str) -> Outcome<Pack> {
    let mut files = Files::from_iter([
        ("pack.toml", "format = 1"),
        ("facts/roll.toml", "fields.side = 0"),
    ]);
    for side in 0..moments {
        let head = format!(
            "rule = {{ on = 'roll', when = 'side == {side}' }}\nresult.headline = 'Rolled'\n"
        );
        files.insert(&format!("moments/side-{side}.toml"), head + body);
    }
    Ok(fanfare::compile(files)?)
}

pub fn time(work: impl FnOnce() -> Outcome) -> Outcome<Duration> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed())
}

/// The quickest of so many runs, which leaves out the machine's other work.
pub fn quickest(runs: usize, mut work: impl FnMut() -> Outcome) -> Outcome<Duration> {
    (0..runs).try_fold(Duration::MAX, |best, _| Ok(best.min(time(&mut work)?)))
}

pub fn mean(times: &[Duration]) -> Duration {
    times.iter().sum::<Duration>() / times.len() as u32
}

pub fn worst(times: &[Duration]) -> Duration {
    times.iter().copied().max().unwrap_or_default()
}

/// Runs a script of `rivals/`, which prints times in milliseconds, one a line.
pub fn rival(script: &str, arguments: &[&str]) -> Outcome<Vec<Duration>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("rivals");
    let output = Command::new("node")
        .arg(folder.join(script))
        .args(arguments)
        .stderr(Stdio::inherit())
        .output()?;
    if !output.status.success() {
        return Err(format!("{script} failed: `cargo xtask bench` installs what it needs").into());
    }
    let read = |line: &str| Ok(Duration::from_secs_f64(line.parse::<f64>()? / 1000.0));
    String::from_utf8(output.stdout)?
        .lines()
        .map(read)
        .collect()
}
