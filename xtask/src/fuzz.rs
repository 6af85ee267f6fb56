//! Fuzzes the readers with libFuzzer, on a stable compiler, and says how much of each it reached.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use crate::run::{Outcome, cargo, choose, each, program, read, root, run};
use crate::workspace::target;

/// Set while this program stands between cargo and the compiler.
pub const WRAPPING: &str = "FANFARE_INSTRUMENT";
const SECONDS: u32 = 600;
/// Only these guide the fuzzer, which would otherwise explore TOML and fonts, and slowly.
const INSTRUMENTED: [&str; 3] = ["fanfare_compile", "fanfare_core", "fanfare_sound"];
const FLAGS: [&str; 5] = [
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=3",
    "-Cllvm-args=-sanitizer-coverage-inline-8bit-counters",
    "-Cllvm-args=-sanitizer-coverage-pc-table",
    "-Cinstrument-coverage",
];

/// Each target, and the sources of what it reads with, under `crates/`.
const TARGETS: [(&str, &[&str]); 6] = [
    ("pack", &["fanfare-compile/src"]),
    (
        "bundle",
        &["fanfare-core/src/bundle", "fanfare-core/src/timeline"],
    ),
    (
        "expression",
        &[
            "fanfare-compile/src/expr",
            "fanfare-core/src/expr",
            "fanfare-core/src/style",
            "fanfare-core/src/path_data.rs",
        ],
    ),
    ("fact", &["fanfare-core/src/fact"]),
    (
        "script",
        &["fanfare-core/src/script", "fanfare-core/src/input"],
    ),
    ("memory", &["fanfare-core/src/memory.rs"]),
];

/// Runs the compiler for cargo.
pub fn instrument(arguments: &[OsString]) -> ExitCode {
    let mut compiler = Command::new(&arguments[0]);
    compiler.args(&arguments[1..]);
    let name = std::env::var("CARGO_CRATE_NAME").unwrap_or_default();
    if INSTRUMENTED.contains(&name.as_str()) {
        compiler.args(FLAGS);
    } else if std::env::var_os("CARGO_BIN_NAME").is_some() {
        // This links the code that writes the counts.
        compiler.arg("-Cinstrument-coverage");
    }
    match compiler.status() {
        Ok(status) if status.success() => ExitCode::SUCCESS,
        _ => ExitCode::FAILURE,
    }
}

pub fn fuzz(names: &[String]) -> Outcome {
    let chosen = choose(&TARGETS, names, "fuzz target")?;
    run(program("rustup").args(["component", "add", "llvm-tools"]))?;
    let folder = target().join("fuzz");
    fs::create_dir_all(&folder)?;
    // A copy, as another task may rebuild this program meanwhile.
    let wrapper = folder.join("instrument");
    fs::copy(std::env::current_exe()?, &wrapper)?;
    run(cargo()
        .args([
            "build",
            "--manifest-path",
            "fuzz/Cargo.toml",
            "--target-dir",
        ])
        .arg(&folder)
        .env("RUSTC_WRAPPER", wrapper)
        .env(WRAPPING, "1"))?;
    each(chosen, |name, sources| {
        let (fuzzer, counts) = (folder.join("debug").join(name), folder.join(name));
        let corpus = root().join("fuzz/corpus").join(name);
        fs::create_dir_all(&corpus)?;
        fs::create_dir_all(root().join("fuzz/artifacts"))?;
        run(program(&fuzzer)
            .arg(corpus)
            .arg(format!("-max_total_time={SECONDS}"))
            .arg(format!("-artifact_prefix=fuzz/artifacts/{name}-"))
            .args(["-timeout=60", "-verbosity=0", "-print_final_stats=1"])
            .env("LLVM_PROFILE_FILE", counts.with_extension("profraw")))?;
        println!(
            "{name}: {} of its lines ran",
            coverage(&fuzzer, &counts, sources)?
        );
        Ok(())
    })
}

/// The share of lines, as a percentage. The report on each file is left beside the counts.
fn coverage(fuzzer: &Path, counts: &Path, sources: &[&str]) -> Outcome<String> {
    let libraries = read(program("rustc").args(["--print", "target-libdir"]))?;
    let tools = PathBuf::from(libraries.trim()).with_file_name("bin");
    let merged = counts.with_extension("profdata");
    read(
        program(tools.join("llvm-profdata"))
            .args(["merge", "--sparse", "--output"])
            .args([&merged, &counts.with_extension("profraw")]),
    )?;
    let report = read(
        program(tools.join("llvm-cov"))
            .args(["report", "--show-region-summary=false", "--instr-profile"])
            .args([&merged, fuzzer])
            .args(sources.iter().map(|it| root().join("crates").join(it))),
    )?;
    fs::write(counts.with_extension("txt"), &report)?;
    let total = report.lines().last().unwrap_or_default();
    let lines = total.split(' ').filter(|word| word.ends_with('%')).nth(1);
    Ok(lines.ok_or("llvm-cov gave no total")?.to_owned())
}
