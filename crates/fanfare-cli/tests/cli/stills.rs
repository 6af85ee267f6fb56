use image::{Rgba, RgbaImage};
use serde_json::json;

use crate::support::{Desk, PALE, PATCHES, assert_says, distance, fact, rgb};

#[test]
fn a_png_is_the_settled_frame_unless_given_a_time() {
    let desk = Desk::new();
    let settled = desk.still("--example disc");
    assert_eq!(settled.dimensions(), (192, 108));
    assert_eq!(rgb(&settled, 120, 54), PALE);
    assert_eq!(settled, desk.still("--example disc --at 0.4s"));
    let first = desk.still("--example disc --at 0");
    assert_eq!(rgb(&first, 25, 54), PALE);
    assert_eq!(first[(120, 54)].0, [11, 12, 16, 255]);
    assert_eq!(
        settled,
        desk.still("--example disc --at 0 --reduced-motion")
    );
}

#[test]
fn the_ground_and_the_palette_can_be_chosen() {
    let desk = Desk::new();
    for (color, expected) in [
        ("#204060", [32, 64, 96]),
        ("204060", [32, 64, 96]),
        ("mark", PATCHES[0]),
    ] {
        let picture = desk.still(&format!("--example disc --background {color}"));
        assert_eq!(rgb(&picture, 0, 0), expected);
    }
    let contrast = desk.still("--example patches --high-contrast");
    assert_eq!(rgb(&contrast, 10, 50), [255, 255, 0]);
}

#[test]
fn a_transparent_png_has_straight_alpha_and_no_dark_fringe() {
    let picture = Desk::new().still("--example disc --transparent");
    assert_eq!(picture[(0, 0)][3], 0);
    assert!(picture[(10, 104)][3].abs_diff(128) <= 1);
    assert!(distance(rgb(&picture, 10, 104), PALE) <= 2);
    // Just outside the disc, where a texture sampler would reach.
    assert_eq!(picture[(128, 54)][3], 0);
    assert!(distance(rgb(&picture, 128, 54), PALE) <= 8);
}

#[test]
fn a_slot_shows_its_image_and_an_empty_one_is_reported() {
    let desk = Desk::new();
    let shot = RgbaImage::from_pixel(4, 4, Rgba([10, 200, 90, 255]));
    shot.save(desk.path("shot.png")).unwrap();
    let filled = desk.still("--example photo --image shot=shot.png");
    assert_eq!(rgb(&filled, 96, 54), [10, 200, 90]);
    let said = desk
        .run("render PACK --example photo --size 32x18 -o a.png", 0)
        .stderr;
    assert_says(&String::from_utf8_lossy(&said), &["--image shot=FILE"]);
}

#[test]
fn a_demonstration_moves_a_crop_of_its_backdrop() {
    let after = Desk::new().still("--example demo --at 300");
    assert_eq!(rgb(&after, 10, 10), [0, 64, 0]);
    assert_eq!(rgb(&after, 60, 60), [0, 0, 0], "the hole");
    assert_eq!(rgb(&after, 84, 60), [0, 0, 255], "the tile");
    assert_eq!(rgb(&after, 180, 96), PATCHES[0], "the moment");
}

#[test]
fn before_has_no_moment_and_both_mark_the_tap() {
    let desk = Desk::new();
    let before = desk.still("--example demo --at 300 --before");
    for (x, y) in [(10, 10), (60, 60), (84, 60), (180, 96)] {
        assert_eq!(rgb(&before, x, y), [64; 3]);
    }
    for side in ["", " --before"] {
        let red_at = |time| desk.still(&format!("--example demo --at {time}{side}"))[(144, 24)][0];
        assert!(red_at(300) > red_at(0) + 50);
        assert_eq!(red_at(900), red_at(0));
    }
}

#[test]
fn before_can_start_late_and_portrait_has_its_own_pictures() {
    let desk = Desk::new();
    desk.ok("new own");
    for folder in ["own/images", "own/examples"] {
        std::fs::create_dir_all(desk.path(folder)).unwrap();
    }
    for shade in [10, 20, 30, 40] {
        let picture = RgbaImage::from_pixel(2, 2, Rgba([shade, shade, shade, 255]));
        let file = desk.path(&format!("own/images/grey-{shade}.png"));
        picture.save(file).unwrap();
    }
    let example = r#"
        backdrop = "grey-10"
        before = "grey-20"
        before_at = "2s"
        portrait = { backdrop = "grey-30", before = "grey-40" }
        input = [{ at = "3s", do = "skip" }]
    "#;
    desk.write("own/examples/late.toml", example);
    for (view, shade) in [
        ("32x18 --at 1999 --before", 10),
        ("32x18 --at 2000 --before", 20),
        ("18x32 --at 2000", 30),
        ("18x32 --at 2000 --before", 40),
    ] {
        desk.ok(&format!("render own --example late -o a.png --size {view}"));
        assert_eq!(rgb(&desk.picture("a.png"), 9, 9), [shade; 3], "{view}");
    }
}

#[test]
fn a_capture_replaces_the_backdrop_and_gives_its_shape() {
    let desk = Desk::new();
    let capture = RgbaImage::from_pixel(30, 40, Rgba([90, 10, 200, 255]));
    capture.save(desk.path("game.png")).unwrap();
    for side in ["", " --before"] {
        let picture = desk.still(&format!("--example demo --backdrop game.png{side}"));
        assert_eq!(rgb(&picture, 10, 10), [90, 10, 200]);
    }
    desk.ok("render PACK --example disc --backdrop game.png -o own.png");
    assert_eq!(desk.picture("own.png").dimensions(), (1080, 1440));
}

#[test]
fn a_size_wins_over_a_scripts_viewport_of_another_shape() {
    let desk = Desk::new();
    let portrait = json!({ "at": 0, "do": "viewport", "width": 540, "height": 960 });
    desk.script(&[portrait, fact(0, "a", "patches")]);
    assert_eq!(
        desk.still("--script script.jsonl"),
        desk.still("--example patches")
    );
    desk.ok("render PACK --script script.jsonl -o own.png");
    assert_eq!(desk.picture("own.png").dimensions(), (1080, 1920));
}

#[test]
fn a_sheet_shows_the_chosen_times_in_order() {
    let desk = Desk::new();
    desk.ok("render PACK --example disc --sheet --at 400,0 -o sheet.png");
    let sheet = desk.picture("sheet.png");
    let (half, middle) = (sheet.width() / 2, (sheet.height() + 100) / 2);
    let disc_center = |left: u32| {
        let pale: Vec<u32> = (0..half)
            .filter(|x| rgb(&sheet, left + x, middle) == PALE)
            .collect();
        f64::from(pale[pale.len() / 2]) / f64::from(half)
    };
    assert!((disc_center(0) - 0.25).abs() < 0.04);
    assert!((disc_center(half) - 0.5).abs() < 0.04);
}

#[test]
fn a_sheet_has_twelve_frames_in_either_orientation() {
    let desk = Desk::new();
    for (size, columns, rows) in [("1920x1080", 4, 3), ("540x960", 6, 2)] {
        desk.ok(&format!(
            "render PACK --example patches --sheet --size {size} -o sheet.png"
        ));
        let sheet = desk.picture("sheet.png");
        let is_green = |x, y| rgb(&sheet, x, y) == PATCHES[1];
        let corners = (sheet.enumerate_pixels())
            .filter(|&(x, y, _)| is_green(x, y) && !is_green(x - 1, y) && !is_green(x, y - 1));
        assert_eq!(corners.count(), columns * rows, "{size}");
    }
}

#[test]
fn a_sheet_fits_any_shape_and_any_script() {
    let desk = Desk::new();
    desk.script(&[]);
    for options in [
        "--example disc --size 1x8192",
        "--example disc --size 8192x1",
        "--script script.jsonl",
    ] {
        desk.ok(&format!("render PACK --sheet -o sheet.png {options}"));
        assert!(desk.picture("sheet.png").width() >= 2000);
    }
}
