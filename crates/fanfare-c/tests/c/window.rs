//! Running a game in a window, and comparing what it shows with the CPU painter.

use std::fs;
use std::path::Path;
use std::process::Command;

use fanfare::{Backdrop, Engine, Fact, Pack, Painter, Time, Viewport};
use serde_json::json;
use tempfile::TempDir;

use crate::toolchain::{SHARED, build, is_installed, libraries, run, system};

pub const SIZE: [u32; 2] = [960, 540];
pub const BACKGROUND: [u8; 3] = [44, 52, 72];
/// The least peak signal to noise ratio of a whole frame, text included.
const DECIBELS: f64 = 33.0;

/// A program on a display of its own, which writes its frames to `folder`.
pub fn on_a_display(folder: &Path) -> Command {
    let mut command = system("xvfb-run");
    command.args(["--auto-servernum", "--server-args=-screen 0 1280x720x24"]);
    command.env("SHOTS", folder.join("shots"));
    command
        .env("SDL_VIDEODRIVER", "x11")
        .env("SDL_AUDIODRIVER", "dummy");
    command.env(
        "LD_LIBRARY_PATH",
        std::env::join_paths([folder, &libraries()]).unwrap(),
    );
    command
}

pub fn shots(folder: &Path) -> Vec<Vec<u8>> {
    let pixels = fs::read(folder.join("shots")).unwrap();
    let length = (SIZE[0] * SIZE[1] * 4) as usize;
    pixels.chunks(length).map(<[u8]>::to_vec).collect()
}

pub fn engine_in_the_window(pack: &Pack) -> Engine {
    let mut engine = Engine::new(pack);
    engine.input(Time::ZERO, Viewport::new(SIZE[0].into(), SIZE[1].into()));
    engine
}

pub fn legendary() -> Fact {
    let data = json!({ "item": "Dawnbreaker", "band": "legendary", "art": "dawnbreaker" });
    Fact::new("craft", &data)
}

/// The peak signal to noise ratio of the colours.
pub fn decibels(shot: &[u8], painted: &[u8]) -> f64 {
    let pixels = shot
        .as_chunks::<4>()
        .0
        .iter()
        .zip(painted.as_chunks::<4>().0);
    let square = |(a, b): (&[u8; 4], &[u8; 4])| -> u64 {
        let miss = |at: usize| u64::from(a[at].abs_diff(b[at]));
        miss(0) * miss(0) + miss(1) * miss(1) + miss(2) * miss(2)
    };
    let mean = pixels.map(square).sum::<u64>() as f64 / (shot.len() / 4 * 3) as f64;
    10.0 * (255.0 * 255.0 / mean).log10()
}

#[track_caller]
pub fn assert_painted(shot: &[u8], painter: &mut Painter, engine: &mut Engine) {
    let (now, [width, height]) = (engine.now(), SIZE);
    let painted = painter.paint(engine.frame(), width, height).unwrap();
    let decibels = decibels(shot, painted.premultiplied());
    println!("{decibels:.1} dB at {now:?}");
    assert!(decibels >= DECIBELS, "{decibels:.1} dB at {now:?}");
}

/// Runs an example that reveals a Legendary through SDL, with `player.c` in between.
pub fn assert_reveals(example: &[&std::ffi::OsStr]) {
    let pack = fanfare::load("craft").unwrap();
    let (mut engine, mut painter) = (engine_in_the_window(&pack), Painter::new(&pack));
    engine.send(Time::ZERO, legendary()).unwrap();
    let mut settled = engine.clone();
    settled.tick(Time::from_millis(6000));
    let button = settled.frame().buttons()[0].clone();
    let [x, y, width, height] = button.area;
    let [x, y] = engine
        .viewport()
        .to_viewport([x + width / 2.0, y + height / 2.0]);

    // A C program has it preloaded, and .NET finds it by this name.
    let folder = TempDir::new().unwrap();
    let player = folder.path().join("libSDL2.so");
    let flags = format!("-shared -fPIC {}", sdl_flags());
    fs::copy(
        build("crates/fanfare-c/tests/c/player.c", SHARED, &flags).path,
        &player,
    )
    .unwrap();
    let mut command = on_a_display(folder.path());
    command.env("CLICK", format!("{x:.0} {y:.0}"));
    command.args(["sh", "-c", "LD_PRELOAD=\"$0\" \"$@\" 2>&1"]);
    let said = run(command.arg(player).args(example));
    assert!(
        said.contains(&format!("You chose: {}", button.action)),
        "{said}"
    );

    let shots = shots(folder.path());
    assert_eq!(shots.len(), 6);
    painter.set_backdrop(Backdrop::Color(BACKGROUND));
    for (second, shot) in (1..).zip(&shots) {
        engine.tick(Time::from_millis(second * 1000));
        assert_painted(shot, &mut painter, &mut engine);
    }
}

pub fn sdl_flags() -> String {
    run(system("sdl2-config").args(["--cflags", "--libs"]))
}

#[test]
fn the_sdl_example_shows_what_the_painter_does_and_explains_a_missing_pack() {
    if !is_installed("sdl2-config") || !is_installed("xvfb-run") {
        return;
    }
    let program = build("examples/c/reveal.c", SHARED, &sdl_flags());
    let output = system(&program.path).arg("crafts").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("there is no pack `crafts`"));
    assert_reveals(&[program.path.as_ref()]);
}
