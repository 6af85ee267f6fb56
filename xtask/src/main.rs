//! Project tasks, run as `cargo xtask TASK`.

mod areas;
mod fresh;
mod run;
mod web;
mod workspace;

use std::process::ExitCode;

use run::{Outcome, cargo, run};

const USAGE: &str = "\
Usage: cargo xtask TASK

Tasks:
  test [AREA...]   Run the tests of those areas, or of all
  lint [AREA...]   Check formatting and lints, with warnings denied
  docs             Write docs/reference.md from the compiler's tables
  web              Build the npm package in web/player, and the Studio's pages
  party            Build the party game's pages
  dist             Write what a release ships to dist/
  header           Write the C library's header from its source
  bench [NAME]     Run the benchmarks of that name, or all";

fn main() -> ExitCode {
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
        "test" => areas::each(rest, |area| (area.test)()),
        "lint" => areas::each(rest, |area| (area.lint)()),
        "web" => web::build_studio(),
        "party" => areas::party::build(),
        "dist" => web::pack(),
        "bench" => bench(rest),
        "docs" => docs(),
        "header" => header(),
        "help" | "-h" | "--help" => {
            println!("{}", usage());
            Ok(())
        }
        _ => Err(format!("there is no task `{task}`\n\n{}", usage()).into()),
    }
}

fn bench(names: &[String]) -> Outcome {
    let name = names.first().map_or("*", String::as_str);
    let packages = ["--package", "fanfare", "--package", "fanfare-check"];
    run(cargo().arg("bench").args(packages).args(["--bench", name]))
}

fn docs() -> Outcome {
    run(cargo()
        .args(["test", "--package", "fanfare-compile", "--test", "packs"])
        .arg("the_reference_is_up_to_date")
        .env("FANFARE_WRITE_DOCS", "1"))
}

fn header() -> Outcome {
    run(areas::hosts::c_tests()
        .arg("the_header_is_up_to_date")
        .env("FANFARE_WRITE_HEADER", "1"))
}

fn usage() -> String {
    let areas = areas::ALL
        .iter()
        .map(|area| format!("\n  {:<17}{}", area.name, area.about));
    format!("{USAGE}\n\nAreas:{}", areas.collect::<String>())
}
