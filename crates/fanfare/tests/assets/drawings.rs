use fanfare::Pack;
use image::{RgbaImage, imageops};

use crate::{BLUE, GRAY, RED, assert_near, assert_refused, at, compile, fixture, paint};

/// A picture of 100 units, each of which is 10 of the stage's.
fn drawing(body: &str, others: &[(&str, &[u8])]) -> Result<Pack, String> {
    let svg =
        format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='-50 -50 100 100'>{body}</svg>");
    let files = [&[("images/art/a.svg", svg.as_bytes())], others].concat();
    compile("image = 'art/a', size = 1000", &files)
}

fn drawn(body: &str, others: &[(&str, &[u8])]) -> RgbaImage {
    paint(&drawing(body, others).unwrap(), 0, 960)
}

#[test]
fn exports_look_as_they_do_in_chromium() {
    for name in ["figma", "illustrator", "inkscape", "css"] {
        let svg = fixture(&format!("drawings/{name}.svg"));
        let pack = compile("image = 'a', size = 512", &[("images/a.svg", &svg)]).unwrap();
        let wanted = image::load_from_memory(&fixture(&format!("drawings/{name}.png")));
        let mut whole = RgbaImage::from_pixel(960, 540, [128, 128, 128, 255].into());
        imageops::replace(&mut whole, &wanted.unwrap().into_rgba8(), 352, 142);
        let frame = paint(&pack, 0, 960);
        let errors = frame
            .iter()
            .zip(&*whole)
            .map(|(a, b)| f64::from(a.abs_diff(*b)).powi(2));
        let mean = errors.sum::<f64>() / (256.0 * 256.0 * 3.0);
        let decibels = 10.0 * (255.0 * 255.0 / mean).log10();
        assert!(decibels > 34.0, "{name}: {decibels} dB");
    }
}

#[test]
fn a_filtered_part_is_sharp_at_the_height_of_the_stage() {
    let frame = paint(
        &drawing("<path d='M0-50H50V50H0z' filter='opacity(1)'/>", &[]).unwrap(),
        0,
        1920,
    );
    assert_near(at(&frame, -2, 0), GRAY, "beside the edge");
    assert_near(at(&frame, 1, 0), [0; 3], "inside it");
}

#[test]
fn a_background_blur_blurs_what_the_picture_has_behind_it() {
    let frame = drawn(
        "<path d='M-50-50H0V50H-50z' fill='red'/><path d='M0-50H50V50H0z' fill='blue'/>\
         <foreignObject x='-30' y='-30' width='60' height='60'>\
         <div xmlns='http://www.w3.org/1999/xhtml' \
         style='backdrop-filter:blur(5px);clip-path:url(#c);height:100%;width:100%'/>\
         </foreignObject><clipPath id='c' transform='translate(30 30)'><circle r='20'/></clipPath>",
        &[],
    );
    assert_near(at(&frame, 0, 0), [128, 0, 128], "under the glass");
    assert_near(at(&frame, -10, 250), RED, "beside it");
    assert_near(at(&frame, 10, -250), BLUE, "beside it");
}

#[test]
fn text_is_set_in_the_packs_fonts_and_no_others() {
    let text = |family: &str, words: &str| {
        format!("<text x='-50' y='35' font-size='100' fill='red' {family}>{words}</text>")
    };
    let variable = fixture("fonts/variable.ttf");
    let fonts = [("fonts/My Bars.ttf", &*variable)];
    let red_pixels = |frame: RgbaImage| frame.pixels().filter(|pixel| pixel[1] < 64).count();
    let bold = drawn(&text("font-family='MyBars' font-weight='900'", "I"), &fonts);
    assert!(red_pixels(bold).abs_diff(170 * 350) < 600);
    assert!(red_pixels(drawn(&text("font-family='sans-serif'", "I"), &[])) > 5000);
    assert!(red_pixels(drawn(&text("", "I"), &[])) > 5000);
    let missing = drawing(&text("font-family='DejaVu Sans'", "I"), &[]);
    assert_refused(missing, &["a.svg", "DejaVu Sans", "outlines"]);
    assert_refused(drawing(&text("", "A語"), &[]), &["a.svg", "語"]);
}

#[test]
fn a_linked_picture_comes_from_the_pack_and_follows_its_edits() {
    let image =
        |link: &str| format!("<image x='-50' y='-50' width='100' height='100' href='{link}'/>");
    let linked = image("../my%20photo.png");
    let photo = drawn(
        &linked,
        &[("images/my photo.png", &fixture("pictures/p3.png"))],
    );
    assert_near(at(&photo, 0, 0), [0, 200, 60], "a picture with a profile");
    let turned = drawn(
        &linked,
        &[("images/my photo.png", &fixture("pictures/p3-turned.jpg"))],
    );
    assert_near(
        at(&turned, 0, 300),
        [0; 3],
        "the same link, to another picture",
    );

    let outside = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/assets/pictures/p3.png");
    for link in [outside, &format!("file://{outside}"), "../../../p3.png"] {
        assert_refused(
            drawing(&image(link), &[]),
            &["a.svg", "not among this pack's images"],
        );
    }
}

#[test]
fn a_large_picture_that_is_drawn_small_is_averaged() {
    let lines =
        image::GrayImage::from_fn(1201, 9, |x, _| [if x % 2 == 0 { 0 } else { 100 }].into());
    let mut png = std::io::Cursor::new(Vec::new());
    lines.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let body = "<image width='10' height='0.08' transform='scale(1 1)' preserveAspectRatio='none' href='b.png'/>";
    let frame = paint(
        &drawing(body, &[("images/art/b.png", png.get_ref())]).unwrap(),
        0,
        1920,
    );
    let levels = Vec::from_iter((5..95).map(|x| at(&frame, x, 0)[0]));
    let (least, most) = (levels.iter().min().unwrap(), levels.iter().max().unwrap());
    assert!(*most < 110 && most - least < 12, "{levels:?}");
}
