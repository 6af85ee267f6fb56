use std::fs;
use std::path::Path;
use std::process::Command;

use fanfare::{Backdrop, Fact, Image, Painter, Plane, Time, WorldCamera};
use serde_json::json;
use tempfile::TempDir;

use crate::toolchain::{bundles, is_installed, root, run, samples, system, test_pack};
use crate::window::{
    BACKGROUND, SIZE, assert_painted, engine_in_the_window, legendary, on_a_display, shots,
};

/// Runs a file of `bindings/love/test` as the main one of the game in `folder`.
pub fn game(folder: &Path, main: &str) -> Command {
    let from = root().join("bindings/love");
    fs::copy(from.join("fanfare.lua"), folder.join("fanfare.lua")).unwrap();
    fs::copy(from.join("test/record.lua"), folder.join("record.lua")).unwrap();
    fs::copy(from.join("test").join(main), folder.join("main.lua")).unwrap();
    let mut command = on_a_display(folder);
    command.env("XDG_DATA_HOME", folder).arg("love").arg(folder);
    command
}

/// The same, with its sound recorded.
fn play(folder: &Path, main: &str) -> String {
    let (audio, sound) = (folder.join("alsoft.conf"), folder.join("sound.wav"));
    let settings = "[general]\ndrivers = wave\nsample-type = int16\n[wave]\nfile =";
    fs::write(&audio, format!("{settings} {}", sound.display())).unwrap();
    run(game(folder, main).env("ALSOFT_CONF", audio))
}

fn backdrop(pixels: &[u8]) -> Backdrop {
    Backdrop::Image(Image::from_rgba(SIZE[0], SIZE[1], pixels).unwrap())
}

#[test]
fn the_example_shows_what_the_painter_does_over_its_game() {
    if !is_installed("love") || !is_installed("xvfb-run") {
        return;
    }
    let folder = TempDir::new().unwrap();
    let game = folder.path();
    run(system("cp").args(["-r", "examples/love/."]).arg(game));
    fs::rename(game.join("main.lua"), game.join("example.lua")).unwrap();
    assert!(play(game, "play.lua").contains("Dawnbreaker"));

    let pack = fanfare::load(game.join("pack")).unwrap();
    let (mut engine, mut painter) = (engine_in_the_window(&pack), Painter::new(&pack));
    let shots = shots(game);
    assert_eq!(shots.len(), 14);
    for (second, pair) in (1..).zip(shots.chunks(2)) {
        let click = Time::from_millis(second * 1000 - 100);
        if second <= 3 {
            let data = json!({ "target": "slime", "damage": 4 + second * 12, "x": 960, "y": 640 });
            engine.send(click, Fact::new("hit", &data)).unwrap();
        }
        if second == 3 {
            engine.send(click, legendary()).unwrap();
        }
        engine.tick(Time::from_millis(second * 1000));
        assert!(pair[0] != pair[1]);
        painter.set_backdrop(backdrop(&pair[0]));
        assert_painted(&pair[1], &mut painter, &mut engine);
    }
}

#[test]
fn the_module_and_its_manual_work_in_a_gamma_correct_game() {
    if !is_installed("love") || !is_installed("xvfb-run") {
        return;
    }
    let folder = bundles();
    let game = folder.path();
    let conf = "function love.conf(t) t.gammacorrect, t.window.width, t.window.height = true, 960, 540 end";
    fs::write(game.join("conf.lua"), conf).unwrap();
    // Each sample adds to the game that the first one loads.
    let frame = "if not stage then love.load() end love.update(1) love.draw()\n";
    let manual = samples("docs/hosts/love.md", "lua").join(frame) + frame;
    fs::write(game.join("manual.lua"), manual).unwrap();
    assert!(play(game, "api.lua").contains("Dawnbreaker"));

    let sound = fs::read(game.join("sound.wav")).unwrap();
    let samples = sound[100..].as_chunks().0.iter();
    assert!(samples.map(|bytes| i16::from_le_bytes(*bytes)).max() > Some(1000));

    let pack = test_pack("game");
    let (mut engine, mut painter) = (engine_in_the_window(&pack), Painter::new(&pack));
    let hit = Fact::new("hit", &json!({ "target": "slime" }));
    let mark = Fact::new("mark", &json!({ "x": 150, "y": 100 }));
    engine.input(
        Time::ZERO,
        WorldCamera::at([100.0, 50.0]).unit(2.0).zoom(2.0),
    );
    engine.input(Time::ZERO, hit);
    engine.input(Time::ZERO, mark);
    engine.tick(Time::from_millis(100));
    painter.set_backdrop(Backdrop::Color(BACKGROUND));
    painter.set_plane(Some(Plane::Behind));
    let world = painter.paint(engine.frame(), SIZE[0], SIZE[1]).unwrap();
    let mut with_hud = world.to_straight();
    with_hud.as_chunks_mut().0[..960 * 135].fill([128, 128, 128, 255]);
    painter.set_backdrop(backdrop(&with_hud));
    painter.set_plane(Some(Plane::Front));
    assert_painted(&shots(game)[0], &mut painter, &mut engine);
}
