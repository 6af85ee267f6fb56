//! Installs Fanfare outside the checkout, in each way that a user can, and tries it.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::areas::hosts::QUIET_DOTNET;
use crate::dist::{self, VERSION, copy};
use crate::run::{Outcome, cargo, program, read, root, run};
use crate::workspace::target;

/// Rehearses in a folder outside the checkout, which has a copy of `dist/`.
pub fn at_a_desk(way: fn(desk: &Path) -> Outcome) -> Outcome {
    if !dist::folder().join("crates").is_dir() {
        return Err("there is nothing in dist/: run `cargo xtask dist` first".into());
    }
    let desk = std::env::temp_dir().join(format!("fanfare-rehearsal-{}", std::process::id()));
    let _ = fs::remove_dir_all(&desk);
    copy(&dist::folder(), &desk)?;
    let crates = desk.join("crates");
    for entry in fs::read_dir(&crates)?.collect::<Result<Vec<_>, _>>()? {
        if entry.path().is_file() {
            unpack(&entry.path(), &crates)?;
        }
    }
    way(&desk)?;
    Ok(fs::remove_dir_all(desk)?)
}

fn repository() -> String {
    format!("file://{}", root().display())
}

/// These builds share their dependencies. They are not optimised, which would take half an hour
/// and show nothing more of how Fanfare is packaged.
fn cargo_in(folder: &Path) -> Command {
    let mut command = cargo();
    command
        .current_dir(folder)
        .env("CARGO_TARGET_DIR", target().join("installs"))
        .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
    command
}

pub fn install_from_git(desk: &Path) -> Outcome {
    let install = ["install", "--locked", "--git", &repository(), "fanfare-cli"];
    run(cargo_in(desk).args(install).args(["--root", "from-git"]))?;
    try_the_command(&desk.join("from-git"))
}

pub fn install_from_packages(desk: &Path) -> Outcome {
    let crates = desk.join("crates");
    let install = ["install", "--path", &format!("fanfare-cli-{VERSION}")];
    run(cargo_in(&crates)
        .args(install)
        .args(["--root", "../from-packages"]))?;
    try_the_command(&desk.join("from-packages"))
}

pub fn depend_by_git(desk: &Path) -> Outcome {
    run(cargo_in(desk).args(["new", "--vcs", "none", "game"]))?;
    let game = desk.join("game");
    run(cargo_in(&game).args(["add", "fanfare", "--git", &repository()]))?;
    run(cargo_in(&game).args(["add", "serde", "--features", "derive"]))?;
    let body = example_in("docs/hosts/rust.md", "rust")?;
    let main = format!("fn main() -> Result<(), Box<dyn std::error::Error>> {{\n{body}}}\n");
    fs::write(game.join("src/main.rs"), main)?;
    run(cargo_in(&game).args(["run", "--release"]))
}

pub fn install_the_npm_package(desk: &Path) -> Outcome {
    run(program("node")
        .args([
            "--test",
            "--test-reporter=spec",
            "web/player/test/rehearsal.js",
        ])
        .env(
            "FANFARE_TARBALL",
            desk.join(format!("fanfare-{VERSION}.tgz")),
        ))
}

/// The manual's program, in a window. As an example of the package, it shares the tests' build of Bevy.
pub fn play_in_bevy(desk: &Path) -> Outcome {
    let package = desk.join(format!("crates/bevy_fanfare-{VERSION}"));
    let leave =
        "fn leave(mut events: MessageReader<FanfareEvent>, mut exit: MessageWriter<AppExit>) {
        for event in events.read() {
            match &event.kind {
                EventKind::Announce { text, .. } => println!(\"{text}\"),
                EventKind::Ended { .. } => _ = exit.write(AppExit::Success),
                _ => {}
            }
        }
    }";
    let manual = example_in("docs/hosts/bevy.md", "rust,no_run,standalone_crate")?;
    let main = manual.replace(".run();", ".add_systems(Update, leave).run();") + leave;
    fs::write(package.join("examples/tiles.rs"), main)?;
    let own = root().join("bevy_fanfare");
    copy(&own.join("Cargo.lock"), &package.join("Cargo.lock"))?;
    let game = "--auto-servernum cargo run --profile test --example tiles";
    let said = read(
        program("xvfb-run")
            .args(game.split(' '))
            .current_dir(package)
            .env("CARGO_TARGET_DIR", own.join("target")),
    )?;
    require(
        said.contains("Dawnbreaker"),
        &format!("the Bevy example said {said:?}"),
    )
}

pub fn link_the_c_library(desk: &Path) -> Outcome {
    let name = dist::c_library_name();
    unpack(&desk.join(format!("{name}.tar.gz")), desk)?;
    let library = desk.join(name);
    fs::write(library.join("game.c"), example_in("docs/hosts/c.md", "c")?)?;
    let build = "game.c -o game -I include lib/libfanfare_c.a -lm -ldl -lpthread";
    run(program("cc").args(build.split(' ')).current_dir(&library))?;
    let said = read(program(library.join("game")).current_dir(desk))?;
    require(!said.is_empty(), "the C example announced nothing")
}

pub fn add_the_nuget_package(desk: &Path) -> Outcome {
    let game = desk.join("csharp-game");
    let in_game = |arguments: &str| {
        let mut command = program("dotnet");
        command.args(arguments.split(' ')).current_dir(&game);
        // NuGet's own cache would keep an earlier package of this version.
        command.env("NUGET_PACKAGES", desk.join("nuget"));
        command.envs(QUIET_DOTNET);
        command
    };
    copy(
        &root().join("bindings/csharp/nuget.config"),
        &game.join("nuget.config"),
    )?;
    run(&mut in_game("new console --no-restore --no-update-check"))?;
    run(in_game("nuget add source --configfile nuget.config").arg(desk))?;
    run(&mut in_game("add package Fanfare"))?;
    let sample = example_in("docs/hosts/csharp.md", "csharp")?;
    fs::write(game.join("Program.cs"), format!("using Fanfare;\n{sample}"))?;
    let said = read(&mut in_game("run --disable-build-servers"))?;
    require(
        said.contains("Dawnbreaker"),
        "the C# example announced nothing",
    )
}

/// The package's own example: three clicks on its slime, and then the reward.
pub fn play_in_love(desk: &Path) -> Outcome {
    let name = dist::love_name();
    unpack(&desk.join(format!("{name}.tar.gz")), desk)?;
    let main = desk.join(&name).join("main.lua");
    let player = "function love.errorhandler(fault) print(fault) end
        function love.run()
          love.load()
          for frame = 1, 60 do
            if frame <= 3 then love.mousepressed(480, 320, 1) love.mousereleased(480, 320, 1) end
            love.update(0.1) love.draw()
          end
          return function() return 0 end
        end";
    fs::write(&main, fs::read_to_string(&main)? + player)?;
    let love = ["--auto-servernum", "love", &name];
    let said = read(
        program("xvfb-run")
            .args(love)
            .current_dir(desk)
            .env("ALSOFT_DRIVERS", "null"),
    )?;
    require(
        said.contains("Dawnbreaker"),
        &format!("the LÖVE example said {said:?}"),
    )
}

fn try_the_command(installed: &Path) -> Outcome {
    let fanfare = |arguments: &str| {
        let mut command = program(installed.join("bin/fanfare"));
        command.args(arguments.split(' ')).current_dir(installed);
        command
    };
    run(&mut fanfare("new pack"))?;
    run(&mut fanfare("check pack --only missing-image"))?;
    run(&mut fanfare(
        "render craft --example legendary --size 320x180 -o moment.png",
    ))?;
    let picture = fs::read(installed.join("moment.png"))?;
    require(picture.starts_with(b"\x89PNG"), "render wrote no PNG")?;

    let mut studio = fanfare("studio pack --no-open --port 0");
    let mut studio = studio.stdout(Stdio::piped()).spawn()?;
    let visited = visit(studio.stdout.take().ok_or("the Studio has no output")?);
    studio.kill()?;
    studio.wait()?;
    visited
}

/// Fetches the Studio's page and its script, from the address that it prints.
fn visit(output: impl Read) -> Outcome {
    let mut lines = BufReader::new(output).lines().map_while(Result::ok);
    let line = lines.find(|line| line.contains("http://"));
    let line = line.ok_or("the Studio printed no address")?;
    let address = between(&format!("{line}/"), "http://", "/")?.to_owned();
    let get = |path: &str| -> Outcome<String> {
        let mut stream = TcpStream::connect(&address)?;
        write!(stream, "GET /{path} HTTP/1.0\r\nHost: {address}\r\n\r\n")?;
        let answer = std::io::read_to_string(stream)?;
        let is_found = answer.starts_with("HTTP/1.0 200");
        require(is_found, &format!("the Studio did not serve /{path}"))?;
        Ok(answer)
    };
    get(between(&get("")?, "src=\"./", "\"")?).map(drop)
}

fn unpack(archive: &Path, into: &Path) -> Outcome {
    run(program("tar").arg("-xzf").arg(archive).current_dir(into))
}

/// The first block of code in that language.
fn example_in(page: &str, language: &str) -> Outcome<String> {
    let text = fs::read_to_string(root().join(page))?;
    Ok(between(&text, &format!("```{language}\n"), "```")?.to_owned())
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Outcome<&'a str> {
    let found = text
        .split_once(start)
        .and_then(|(_, rest)| rest.split_once(end));
    Ok(found
        .ok_or_else(|| format!("there is no {start:?} in {text:.200}"))?
        .0)
}

fn require(holds: bool, fault: &str) -> Outcome {
    if holds { Ok(()) } else { Err(fault.into()) }
}
