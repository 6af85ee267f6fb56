use std::io::Cursor;

use fanfare::Pack;
use image::codecs::gif::GifEncoder;
use image::{Frame, ImageFormat, RgbImage, RgbaImage};

use crate::{BLUE, GRAY, GREEN, RED, assert_near, assert_refused, at, compile, fixture, paint};

const SHOWN: [u8; 3] = [0, 200, 60];

fn showing(file: &str, keys: &str) -> Pack {
    let (name, _) = file.split_once('.').unwrap();
    let bytes = fixture(&format!("pictures/{file}"));
    let layer = format!("image = '{name}', size = 800, {keys}");
    compile(&layer, &[(&format!("images/{file}"), &bytes)]).unwrap()
}

fn halves(pack: &Pack, milliseconds: u64) -> [[u8; 3]; 2] {
    let frame = paint(pack, milliseconds, 192);
    [-200, 200].map(|x| at(&frame, x, 0))
}

fn png(picture: RgbImage) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

#[test]
fn an_animated_file_plays_at_its_own_pace_from_when_it_appears() {
    let [first, second, third] = [[RED, GRAY], [GRAY, GREEN], [BLUE, GRAY]];
    for file in ["loop.png", "loop.gif", "loop.webp"] {
        let pack = showing(file, "show = '1s..'");
        let seen = [1000, 1049, 1050, 1199, 1200, 1299, 1300].map(|time| halves(&pack, time));
        assert_eq!(
            seen,
            [first, first, second, second, third, third, first],
            "{file}"
        );
    }
    assert_eq!(halves(&showing("once.gif", "x = 0"), 310), third);
    assert_eq!(halves(&showing("loop.gif", "frame = 1"), 0), second);
}

#[test]
fn a_tween_gives_each_cell_the_same_time() {
    let sheet = png(RgbImage::from_fn(3, 1, |x, _| {
        [RED, GREEN, BLUE][x as usize].into()
    }));
    for (ends, wanted) in [
        ("to = 2", [RED, RED, GREEN, BLUE, BLUE, RED]),
        ("to = 3", [RED, RED, GREEN, BLUE, BLUE, RED]),
        ("from = 2, to = 0", [BLUE, BLUE, GREEN, RED, RED, BLUE]),
    ] {
        let frame = format!("{{ {ends}, for = '300ms', ease = 'linear', loop = true }}");
        let layer = format!("image = 'a', size = 800, sheet = [3, 1], frame = {frame}");
        let pack = compile(&layer, &[("images/a.png", &sheet)]).unwrap();
        let seen = [0, 99, 101, 201, 299, 301].map(|time| halves(&pack, time)[0]);
        assert_eq!(seen, wanted, "{ends}");
    }
}

#[test]
fn an_animation_is_limited_in_frames() {
    let mut gif = Vec::new();
    let frames = std::iter::repeat_n(Frame::new(RgbaImage::new(1, 1)), 1001);
    GifEncoder::new(&mut gif).encode_frames(frames).unwrap();
    let pack = compile("image = 'a'", &[("images/a.gif", &gif)]);
    assert_refused(pack, &["a.gif", "1000 frames"]);
}

#[test]
fn colours_are_converted_from_the_space_that_a_file_names() {
    for file in ["p3.png", "p3.webp", "p3-cicp.png", "linear.png"] {
        assert_near(halves(&showing(file, "x = 0"), 0)[0], SHOWN, file);
    }
    let photo = paint(&showing("p3-turned.jpg", "x = 0"), 0, 192);
    assert_near(at(&photo, 0, -300), SHOWN, "the top of a turned photo");
    assert_near(at(&photo, 0, 300), [0; 3], "its bottom");
}

#[test]
fn a_cell_shows_nothing_of_its_neighbours_at_any_size() {
    let middle_is_blue = |side: u32| {
        png(RgbImage::from_fn(3 * side, 3 * side, |x, y| {
            if (x / side, y / side) == (1, 1) {
                BLUE
            } else {
                RED
            }
            .into()
        }))
    };
    let svg = |more: &str| {
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 3 3'><g {more}>\
             <path d='M0 0H1V3H0z' fill='red'/><path d='M1 2H3V3H1z' fill='red'/>\
             <path d='M1 1H2V2H1z' fill='blue'/></g></svg>"
        )
        .into_bytes()
    };
    for (index, (file, sheet)) in [
        ("images/a.png", middle_is_blue(250)),
        ("images/a.png", middle_is_blue(7)),
        ("images/a.svg", svg("")),
        ("images/a.svg", svg("filter='opacity(1)'")),
    ]
    .iter()
    .enumerate()
    {
        for size in [3, 17, 61, 120, 333, 1001] {
            let layer =
                format!("image = 'a', sheet = [3, 3], frame = 4, rotate = 9, size = {size}");
            let frame = paint(&compile(&layer, &[(file, sheet)]).unwrap(), 0, 640);
            // Blue over grey leaves red and green equal.
            let is_clean = frame.pixels().all(|pixel| pixel[0].abs_diff(pixel[1]) <= 1);
            assert!(
                is_clean && frame.pixels().any(|pixel| pixel[2] > 128),
                "{index} at {size}"
            );
        }
    }
}

#[test]
fn files_are_found_as_a_mac_stores_them() {
    let (typed, apart) = ("\u{e9}p\u{e9}e", "e\u{301}pe\u{301}e");
    let blue = png(RgbImage::from_pixel(1, 1, BLUE.into()));
    for (written, stored) in [(typed, apart), (apart, apart), (apart, typed)] {
        let files: [(&str, &[u8]); 4] = [
            (&format!("images/{stored}.png"), &blue),
            (&format!("images/._{stored}.png"), b"\0\x05\x16\x07"),
            ("moments/._show.toml", b"\0\x05\x16\x07"),
            ("images/.DS_Store", b"\0"),
        ];
        let pack = compile(&format!("image = '{written}', size = 800"), &files).unwrap();
        assert_eq!(halves(&pack, 0), [BLUE; 2]);
    }
}
