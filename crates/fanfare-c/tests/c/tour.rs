//! Long plays that C, C# and LÖVE each follow from a file, through their own renderers.
//!
//! | Line | The host |
//! |---|---|
//! | `open BUNDLE [VIEWER]` | Starts a new stage at time 0 |
//! | `{…}` | Gives that input |
//! | `step MILLISECONDS` | Moves time on, and takes the events and a little sound |
//! | `draw`, `shot` | Draws a frame, and for a shot adds its pixels to the file `SHOTS` |
//! | `memory` | Prints `/proc/self/statm` |

use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::Command;

use fanfare::{Backdrop, Engine, Input, Pack, Painter, Playback, Script, Time, Viewport};
use fanfare_core::pack::{Example, data};
use tempfile::TempDir;

use crate::toolchain::{SHARED, build, is_installed, root, run, test_pack};
use crate::window::{BACKGROUND, SIZE, decibels, on_a_display, sdl_flags};
use crate::{csharp, love};

/// Of a whole frame, text included.
const LEAST_DECIBELS: f64 = 35.0;
/// Frames before a shot, in milliseconds. They leave tiles of other sizes, as they would in a game.
const LEAD: [u64; 3] = [33, 17, 0];

/// Each host that is installed, as a command that follows the tour in `folder`.
fn hosts(folder: &Path) -> Vec<(&'static str, Command)> {
    let mut hosts = Vec::new();
    if !is_installed("xvfb-run") {
        return hosts;
    }
    if is_installed("sdl2-config") {
        let flags = format!("-Iexamples/c {}", sdl_flags());
        let program = build("crates/fanfare-c/tests/c/tour.c", SHARED, &flags);
        fs::copy(&program.path, folder.join("tour-c")).unwrap();
        let mut command = on_a_display(folder);
        command.arg(folder.join("tour-c"));
        hosts.push(("C", command));
    }
    if is_installed("sdl2-config") && is_installed("dotnet") {
        let mut command = on_a_display(folder);
        command.arg("dotnet").arg(csharp::tests());
        hosts.push(("C#", command));
    }
    if is_installed("love") {
        let conf = "function love.conf(t) t.window.width, t.window.height, t.window.vsync = 960, 540, 0 end";
        fs::write(folder.join("conf.lua"), conf).unwrap();
        let mut command = love::game(folder, "tour.lua");
        command.env("ALSOFT_DRIVERS", "null");
        hosts.push(("LÖVE", command));
    }
    for (_, command) in &mut hosts {
        command.env("TOUR", folder.join("tour"));
    }
    hosts
}

fn opening(bundle: &Path, viewer: Option<&str>) -> Vec<String> {
    let window = Input::from(Viewport::new(SIZE[0].into(), SIZE[1].into()));
    let open = format!("open {} {}", bundle.display(), viewer.unwrap_or_default());
    vec![open.trim_end().to_owned(), json(&window)]
}

fn json(input: &Input) -> String {
    serde_json::to_string(input).unwrap()
}

/// The lines that play an example, and the painter's pictures of its two shots.
fn visit(pack: &Pack, painter: &mut Painter, example: &Example) -> (Vec<String>, [Vec<u8>; 2]) {
    let script = Script::parse(&example.script).unwrap();
    let lines = script.lines().iter();
    let inputs = lines.filter(|line| !matches!(line.input, Input::Viewport(_)));
    let script: Script = inputs.map(|line| (line.at, line.input.clone())).collect();
    let mut engine = Engine::new(pack);
    if let Some(viewer) = &example.viewer {
        engine = engine.with_viewer(viewer);
    }
    engine.input(Time::ZERO, Viewport::new(SIZE[0].into(), SIZE[1].into()));
    let mut playback = Playback::new(engine, &script);
    let length = playback.trace().settled.as_millis();
    let shots = [length * 2 / 5, length * 19 / 20];

    let inputs = script.lines().iter();
    let mut timed = Vec::from_iter(inputs.map(|line| (line.at.as_millis(), json(&line.input))));
    for (at, before) in shots.into_iter().flat_map(|at| LEAD.map(|it| (at, it))) {
        let line = if before == 0 { "shot" } else { "draw" };
        timed.push((at.saturating_sub(before), line.to_owned()));
    }
    timed.sort_by_key(|(at, _)| *at);
    let mut now = 0;
    let stepped = |(at, line)| {
        [
            format!("step {}", at - std::mem::replace(&mut now, at)),
            line,
        ]
    };
    let paint = |at| {
        let painted = painter.paint(playback.seek(Time::from_millis(at)), SIZE[0], SIZE[1]);
        painted.unwrap().premultiplied().to_vec()
    };
    let lines = timed.into_iter().flat_map(stepped);
    (lines.collect(), shots.map(paint))
}

fn assert_hosts_draw(packs: &[String], most_examples: usize) {
    let folder = TempDir::new().unwrap();
    let (mut tour, mut expected) = (Vec::new(), Vec::new());
    for name in packs {
        let pack = fanfare::load(name).unwrap();
        let bundle = folder.path().join(format!("{name}.fanfare"));
        fs::write(&bundle, pack.to_bundle()).unwrap();
        let mut painter = Painter::new(&pack);
        painter.set_backdrop(Backdrop::Color(BACKGROUND));
        for example in data(&pack).examples.iter().take(most_examples) {
            let (lines, pictures) = visit(&pack, &mut painter, example);
            tour.extend(opening(&bundle, example.viewer.as_deref()));
            tour.extend(lines);
            expected.extend(pictures.map(|it| (format!("{name}/{}", example.name), it)));
        }
    }
    fs::write(folder.path().join("tour"), tour.join("\n") + "\n").unwrap();

    for (host, mut command) in hosts(folder.path()) {
        run(&mut command);
        let mut shots = fs::File::open(folder.path().join("shots")).unwrap();
        let mut shot = expected[0].1.clone();
        let mut scores = Vec::new();
        for (name, painted) in &expected {
            shots.read_exact(&mut shot).unwrap();
            scores.push((decibels(&shot, painted), name));
        }
        fs::remove_file(folder.path().join("shots")).unwrap();
        scores.sort_by(|one, other| one.0.total_cmp(&other.0));
        let (count, median) = (scores.len(), scores[scores.len() / 2].0);
        let summary = format!("{host}: {count} frames, median {median:.1} dB, worst");
        println!("{summary} {:.1?}", &scores[..4]);
        assert!(scores[0].0 >= LEAST_DECIBELS, "{summary} {:.1?}", scores[0]);
    }
}

#[test]
fn each_host_draws_a_few_examples_as_the_painter_does() {
    assert_hosts_draw(&["juice".into(), "juice-pixel".into()], 2);
}

#[test]
#[ignore = "slow: run `cargo xtask rehearse pictures`"]
fn each_host_draws_every_example_as_the_painter_does() {
    assert_hosts_draw(&fanfare_packs::names(), usize::MAX);
}

fn busy_step() -> String {
    fs::read_to_string(root().join("crates/fanfare/tests/hosts/busy-step.txt")).unwrap()
}

#[test]
#[ignore = "slow: run `cargo xtask rehearse hour`"]
fn an_hour_of_play_leaves_each_hosts_memory_flat() {
    const PAGES_IN_A_MEGABYTE: f64 = 256.0;
    let folder = TempDir::new().unwrap();
    let bundle = folder.path().join("busy.fanfare");
    fs::write(&bundle, test_pack("busy").to_bundle()).unwrap();
    let (inputs, mut tour) = (busy_step(), opening(&bundle, None).join("\n") + "\n");
    for step in 1..=36_000 {
        tour += &inputs.replace('#', &step.to_string());
        tour += "step 100\n";
        tour += if step % 20 == 0 { "draw\n" } else { "" };
        tour += if step % 6000 == 0 { "memory\n" } else { "" };
    }
    fs::write(folder.path().join("tour"), tour).unwrap();

    for (host, mut command) in hosts(folder.path()) {
        let resident = |line: &str| line.split(' ').nth(1)?.parse::<f64>().ok();
        let pages = Vec::from_iter(run(&mut command).lines().filter_map(resident));
        let sizes = Vec::from_iter(pages.iter().map(|pages| pages / PAGES_IN_A_MEGABYTE));
        println!("{host}: {sizes:.1?} MB, every ten minutes");
        // Caches that fill out of step raise the peak now and then. A leak would add in every span.
        let has_rested = sizes.windows(2).any(|pair| pair[1] - pair[0] < 0.25);
        assert!(
            has_rested && sizes[5] - sizes[0] < 8.0,
            "{host}: {sizes:.1?} MB"
        );
    }
}

/// With nothing drawn there are no caches, so this can count bytes.
#[test]
#[ignore = "slow: run `cargo xtask rehearse hour`"]
fn an_hour_of_play_leaves_the_engines_heap_flat() {
    let (pack, inputs) = (test_pack("busy"), busy_step());
    let (mut engine, mut steps) = (Engine::new(&pack), 1..);
    let mut ten_minutes = || {
        for step in steps.by_ref().take(6000) {
            let now = Time::from_millis(100 * step);
            for line in inputs.replace('#', &step.to_string()).lines() {
                engine.input(now, serde_json::from_str::<Input>(line).unwrap());
            }
            engine.tick(now);
            engine.feedback();
            engine.frame();
            assert!(std::iter::from_fn(|| engine.poll()).count() >= 10);
        }
    };
    let gains = [0; 6].map(|_| allocation_counter::measure(&mut ten_minutes).bytes_current);
    println!("Rust: {gains:?} bytes gained, every ten minutes");
    assert!(gains[3..].iter().sum::<i64>() < 18_000, "{gains:?}");
}
