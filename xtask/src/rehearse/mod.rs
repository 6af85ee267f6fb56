//! All that is too slow for CI, and is run before a release.

mod installs;
mod platforms;

use std::process::Command;
use std::time::Instant;

use crate::areas::{hosts, web};
use crate::run::{Outcome, cargo, choose, each, run};
use crate::workspace;

type Rehearsal = fn() -> Outcome;

const ALL: [(&str, Rehearsal); 15] = [
    ("pictures", compare_every_picture),
    ("hour", play_for_an_hour),
    ("manual", || web::slow_tests("web/manual/test/commands.js")),
    ("webkit", platforms::play_in_webkit),
    ("windows", platforms::run_under_wine),
    ("neon", platforms::paint_under_qemu),
    ("checks", look_for_flashes),
    ("c", || installs::at_a_desk(installs::link_the_c_library)),
    ("csharp", || {
        installs::at_a_desk(installs::add_the_nuget_package)
    }),
    ("love", || installs::at_a_desk(installs::play_in_love)),
    ("npm", || {
        installs::at_a_desk(installs::install_the_npm_package)
    }),
    ("bevy", || installs::at_a_desk(installs::play_in_bevy)),
    ("crates", || {
        installs::at_a_desk(installs::install_from_packages)
    }),
    ("git", || installs::at_a_desk(installs::install_from_git)),
    ("rust", || installs::at_a_desk(installs::depend_by_git)),
];

/// It keeps one core busy for long, so the others go on beside it.
const ASIDE: &str = "hour";

pub fn rehearse(names: &[String]) -> Outcome {
    let chosen = choose(&ALL, names, "rehearsal")?;
    let (aside, rest): (Vec<_>, Vec<_>) = chosen.into_iter().partition(|it| it.0 == ASIDE);
    if !aside.is_empty() {
        // Two builds of these at once would spoil each other.
        crate::web::build()?;
    }
    let faults = std::thread::scope(|scope| {
        let aside = scope.spawn(|| in_turn(aside));
        let rest = in_turn(rest);
        let aside = aside.join().unwrap_or(Some(format!("{ASIDE} panicked")));
        Vec::from_iter(rest.into_iter().chain(aside))
    });
    if faults.is_empty() {
        return Ok(());
    }
    Err(faults.join("\n").into())
}

/// What went wrong, if anything did.
fn in_turn(rehearsals: Vec<(&str, Rehearsal)>) -> Option<String> {
    let outcome = each(rehearsals, |name, rehearsal| {
        let start = Instant::now();
        rehearsal()?;
        eprintln!("Rehearsed `{name}` in {:.0?}", start.elapsed());
        Ok(())
    });
    outcome.err().map(|fault| fault.to_string())
}

/// Runs the ignored tests of that target whose names have those words.
fn slow_test_command(target: &str, words: &str) -> Command {
    let mut command = cargo();
    command.args(["test", "--locked", "--workspace", "--exclude", "xtask"]);
    command.args(["--test", target, words, "--", "--ignored", "--nocapture"]);
    command
}

fn slow_tests(target: &str, words: &str) -> Outcome {
    workspace::build()?;
    run(&mut slow_test_command(target, words))
}

fn look_for_flashes() -> Outcome {
    slow_tests("cli", "shipped")
}

fn compare_every_picture() -> Outcome {
    slow_tests("c", "draws_every_example")?;
    hosts::slow_tests("draws_every_example")
}

fn play_for_an_hour() -> Outcome {
    slow_tests("c", "an_hour")?;
    hosts::slow_tests("an_hour")?;
    web::slow_tests("web/player/test/hour.js")
}
