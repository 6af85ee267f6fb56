//! Project tasks, run as `cargo xtask TASK`.

mod areas;
mod bench;
mod dist;
mod fresh;
mod fuzz;
mod npm_packages;
mod rehearse;
mod run;
mod web;
mod workspace;

use std::process::ExitCode;

use run::{Outcome, cargo, run};

const USAGE: &str = "\
Usage: cargo xtask TASK

Tasks:
  build            Build what the tests run
  test [AREA...]   Run the tests of those areas, or of all
  lint [AREA...]   Check formatting and lints, with warnings denied
  generate         Write the generated docs, the C header and the web's types from their sources
  web              Build the npm package in web/player, and the Studio's pages
  party            Build the party game's pages
  bench [NAME...]  Run those benchmarks, or all
  fuzz [NAME...]   Fuzz those readers, or all, for ten minutes each
  site             Build the manual as a site, in web/manual/dist
  dist             Write what a release ships to dist/
  rehearse [NAME...]
                   Do what is too slow for CI: other platforms, long plays, and installing dist/";

fn main() -> ExitCode {
    if std::env::var_os(fuzz::WRAPPING).is_some() {
        return fuzz::instrument(&Vec::from_iter(std::env::args_os().skip(1)));
    }
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let Some((task, rest)) = arguments.split_first() else {
        eprintln!("{}", usage());
        return ExitCode::from(2);
    };
    match perform(task, rest) {
        Ok(()) => ExitCode::SUCCESS,
        Err(fault) => {
            eprintln!("error: {fault}");
            ExitCode::FAILURE
        }
    }
}

fn perform(task: &str, rest: &[String]) -> Outcome {
    match task {
        "build" => workspace::build(),
        "test" => areas::each(rest, |area| (area.test)()),
        "lint" => areas::each(rest, |area| (area.lint)()),
        "web" => web::build_studio(),
        "party" => areas::party::build(),
        "generate" => generate(),
        "bench" => bench::bench(rest),
        "fuzz" => fuzz::fuzz(rest),
        "site" => web::build_manual(),
        "dist" => dist::write(),
        "rehearse" => rehearse::rehearse(rest),
        "help" | "-h" | "--help" => {
            println!("{}", usage());
            Ok(())
        }
        _ => Err(format!("there is no task `{task}`\n\n{}", usage()).into()),
    }
}

/// The tests that hold each file to its source write it instead, when they are told to.
fn generate() -> Outcome {
    run(cargo()
        .args(["test", "--workspace", "--tests", "up_to_date"])
        .env("FANFARE_GENERATE", "1"))
}

fn usage() -> String {
    let areas = areas::ALL
        .iter()
        .map(|area| format!("\n  {:<17}{}", area.name, area.about));
    format!("{USAGE}\n\nAreas:{}", areas.collect::<String>())
}
