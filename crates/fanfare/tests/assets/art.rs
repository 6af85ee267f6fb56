//! Pixel art, nine-slices and planes, and what the tests of particles and motion share.

use std::io::Cursor;

use fanfare::{Engine, Fact, Files, Pack, Painter, Plane, Time, Viewport};
use fanfare_core::display::DisplayList;
use fanfare_core::frame::display_list;
use image::{ImageFormat, RgbImage, RgbaImage};
use serde_json::{Value, json};

use crate::{BLUE, GRAY, RED, assert_near, assert_refused, at, paint};

const FACT: &str = r#"
[fields]
x = 960.0
y = 540.0
[fields.drawing]
type = "list"
default = []
of = { width = "number", points = { type = "list", of = "number" }, color = "color" }
"#;
const COIN: &str = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 8'>\
    <path d='M0 0H8V8H0' fill='red'/><path d='M8 0H16V8H8' fill='blue'/></svg>";

/// Its images are `panel`, blue with a red border of 4 pixels, and `coin`, an SVG in two halves.
pub fn try_pack(manifest: &str, body: &str) -> Result<Pack, String> {
    let inside = |along: u32| (4..8).contains(&along);
    let panel = RgbImage::from_fn(12, 12, |x, y| {
        (if inside(x) && inside(y) { BLUE } else { RED }).into()
    });
    let mut png = Cursor::new(Vec::new());
    panel.write_to(&mut png, ImageFormat::Png).unwrap();
    let manifest = format!("format = 1\n{manifest}");
    let moment = format!("rule.on = 'show'\nresult.headline = 'A'\ntiming.duration = '9s'\n{body}");
    let mut files = Files::from_iter([
        ("pack.toml", manifest.as_str()),
        ("facts/show.toml", FACT),
        ("moments/show.toml", &moment),
        ("images/coin.svg", COIN),
    ]);
    files.insert("images/panel.png", png.into_inner());
    let pack = fanfare::compile(files).map_err(|fault| fault.to_string())?;
    Ok(Pack::from_bundle(&pack.to_bundle()).unwrap())
}

/// From the tables of its layers.
pub fn pack(layers: &str) -> Pack {
    try_pack("", &format!("layer = [{layers}]")).unwrap()
}

pub fn started(pack: &Pack, data: Value) -> Engine {
    let mut engine = Engine::new(pack);
    engine.send(Time::ZERO, Fact::new("show", &data)).unwrap();
    engine
}

pub fn list_at(engine: &mut Engine, milliseconds: u64) -> DisplayList {
    engine.tick(Time::from_millis(milliseconds));
    display_list(engine.frame()).clone()
}

#[test]
fn an_unsmoothed_image_has_hard_edges() {
    let frame = paint(
        &pack("{ image = 'panel', size = 960, smooth = false }"),
        0,
        192,
    );
    assert_eq!([at(&frame, -170, 0), at(&frame, -160, 0)], [RED, BLUE]);
}

#[test]
fn a_nine_slice_keeps_its_border_and_has_no_seams_even_when_turned() {
    for turn in ["rotate = 0", "rotate = 3", "scale_x = -1"] {
        let keys = "slice = [4, 4, 4, 4], slice_scale = 20, size = [1201, 603], x = 1.3";
        let frame = paint(
            &pack(&format!("{{ image = 'panel', {keys}, {turn} }}")),
            0,
            384,
        );
        for (x, y, color) in [
            (-560, 0, RED),
            (-490, 0, BLUE),
            (0, 260, RED),
            (640, 0, GRAY),
        ] {
            assert_near(at(&frame, x, y), color, turn);
        }
        let inside = (-560..560).flat_map(|x| [(x, 0), (0, x / 2)]);
        assert!(
            inside.into_iter().all(|(x, y)| at(&frame, x, y)[1] < 3),
            "{turn}"
        );
    }
}

#[test]
fn a_slice_must_leave_a_middle() {
    for keys in [
        "[6, 1, 6, 1]",
        "[1, -1, 1, 1]",
        "[3, 1, 3, 1], sheet = [2, 1]",
    ] {
        let layer = format!("layer = [{{ image = 'panel', slice = {keys} }}]");
        assert_refused(try_pack("", &layer), &["show.toml:4", "`slice`", "`panel`"]);
    }
}

#[test]
fn pixel_mode_has_even_cells_at_any_size_and_few_soft_ones() {
    let layers = "layer = [{ circle = 303, x = 7 }, { image = 'panel', x = -701 }]";
    let pack = try_pack("pixel = 24", layers).unwrap();
    for (width, height, cell) in [(480, 270, 6), (341, 192, 4)] {
        let mut engine = started(&pack, json!({}));
        engine.input(Time::ZERO, Viewport::new(width.into(), height.into()));
        let mut painter = Painter::new(&pack);
        let pixels = painter.paint(engine.frame(), width, height).unwrap();
        let frame = RgbaImage::from_raw(width, height, pixels.to_straight()).unwrap();
        for (x, y, pixel) in frame.enumerate_pixels() {
            assert_eq!(pixel, frame.get_pixel(x - x % cell, y - y % cell));
        }
        let count = |is_it: &dyn Fn([u8; 4]) -> bool| {
            frame.pixels().filter(|pixel| is_it(pixel.0)).count() as u32 / (cell * cell)
        };
        assert_eq!(count(&|pixel| pixel == [0, 0, 255, 255]), 4 * 4);
        assert_eq!(count(&|pixel| pixel == [255, 0, 0, 255]), 12 * 12 - 4 * 4);
        assert!(count(&|pixel| (1..255).contains(&pixel[3])) < 30);
    }
}

#[test]
fn in_pixel_mode_a_box_and_its_outline_are_whole_cells_wherever_they_stand() {
    for keys in [
        "rect = [120, 72], x = 5",
        "rect = 240, stroke = 'white', stroke_width = 24, cap = 'square'",
    ] {
        let pack = try_pack("pixel = 24", &format!("layer = [{{ {keys} }}]")).unwrap();
        let frame = paint(&pack, 0, 480);
        let count = |level| frame.pixels().filter(|pixel| pixel[0] == level).count();
        assert!([15, 40].contains(&(count(255) / 36)), "{keys}");
        assert_eq!(count(255) + count(GRAY[0]), 480 * 270, "{keys}");
    }
}

#[test]
fn planes_are_drawn_in_order_or_apart() {
    let pack = pack("{ rect = 900, fill = '#f00' }, { ground = '#00f', plane = 'behind' }");
    let (mut engine, mut painter) = (started(&pack, json!({})), Painter::new(&pack));
    let seen = [None, Some(Plane::Behind), Some(Plane::Front)].map(|plane| {
        painter.set_plane(plane);
        let pixels = painter.paint(engine.frame(), 16, 9).unwrap().to_straight();
        [0, 4 * 16 + 8].map(|pixel| pixels.as_chunks::<4>().0[pixel])
    });
    let (red, blue) = ([255, 0, 0, 255], [0, 0, 255, 255]);
    assert_eq!(seen, [[blue, red], [blue, blue], [[0; 4], red]]);
}

#[test]
fn each_recipe_draws_without_a_warning_and_allocates_nothing_as_it_plays() {
    let drawing = json!([{ "color": "white", "width": 9, "points": [0, 0, 90, 40, 10, 200] }]);
    for page in ["art", "motion", "particles"] {
        let path = format!("{}/../../docs/guides/{page}.md", env!("CARGO_MANIFEST_DIR"));
        let page = std::fs::read_to_string(path).unwrap();
        for block in page.split("```toml").skip(1) {
            let recipe = block.split("```").next().unwrap();
            let pack = try_pack("", recipe).unwrap();
            let mut engine = started(&pack, json!({ "drawing": drawing }));
            let shown = fanfare_core::engine::showing(&engine);
            assert_eq!(shown[0].scene.warnings(), [], "{recipe}");
            list_at(&mut engine, 1);
            let mut is_drawn = false;
            let counted = allocation_counter::measure(|| {
                for time in (100..2000).step_by(190) {
                    engine.tick(Time::from_millis(time));
                    is_drawn |= !engine.frame().is_empty();
                }
            });
            assert!(is_drawn && counted.count_total == 0, "{recipe}");
        }
    }
}
