//! Fonts and pictures as people save them, from a pack's files to its pixels.

mod art;
mod drawings;
mod fonts;
mod motion;
mod particles;
mod pictures;
mod text;

use fanfare::{Backdrop, Engine, Fact, Files, Pack, Painter, Time};
use image::RgbaImage;

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const GRAY: [u8; 3] = [128; 3];

fn fixture(path: &str) -> Vec<u8> {
    std::fs::read(format!(
        "{}/tests/assets/{path}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

/// A pack whose one moment has a layer with these keys. It has been through a bundle.
fn compile(layer: &str, extra: &[(&str, &[u8])]) -> Result<Pack, String> {
    let moment = format!(
        "rule.on = 'show'\nresult.headline = 'A'\ntiming.duration = '9s'\nlayer = [{{ {layer} }}]"
    );
    let texts = [
        ("pack.toml", "format = 1"),
        ("facts/show.toml", ""),
        ("moments/show.toml", &moment),
    ];
    let mut files = Files::from_iter(texts);
    extra
        .iter()
        .for_each(|(path, bytes)| files.insert(path, bytes));
    let pack = fanfare::compile(files).map_err(|fault| fault.to_string())?;
    Ok(Pack::from_bundle(&pack.to_bundle()).unwrap())
}

/// A frame on grey.
fn paint(pack: &Pack, milliseconds: u64, width: u32) -> RgbaImage {
    let mut engine = Engine::new(pack);
    let fact = Fact::new("show", &serde_json::json!({}));
    engine.send(Time::ZERO, fact).unwrap();
    engine.tick(Time::from_millis(milliseconds));
    let mut painter = Painter::new(pack);
    painter.set_backdrop(Backdrop::Color(GRAY));
    let height = width * 9 / 16;
    let pixels = painter.paint(engine.frame(), width, height).unwrap();
    RgbaImage::from_raw(width, height, pixels.to_straight()).unwrap()
}

/// The colour at a point, in stage units from the middle.
fn at(frame: &RgbaImage, x: i32, y: i32) -> [u8; 3] {
    let pixel = |units: i32| units as u32 * frame.width() / 1920;
    let [r, g, b, _] = frame.get_pixel(pixel(960 + x), pixel(540 + y)).0;
    [r, g, b]
}

#[track_caller]
fn assert_near(found: [u8; 3], wanted: [u8; 3], what: &str) {
    let is_near = (0..3).all(|channel| found[channel].abs_diff(wanted[channel]) <= 8);
    assert!(is_near, "{what}: {found:?} is not {wanted:?}");
}

#[track_caller]
fn assert_refused(compiled: Result<Pack, String>, words: &[&str]) {
    let fault = compiled.unwrap_err();
    assert!(words.iter().all(|word| fault.contains(word)), "{fault}");
}
