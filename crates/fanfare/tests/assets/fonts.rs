use fanfare::Pack;
use image::RgbaImage;

use crate::{RED, assert_near, assert_refused, at, compile, fixture, paint};

fn set_in(font: &str, file: &str, bytes: &[u8]) -> Result<Pack, String> {
    let layer = format!("text = 'I', font = '{font}', size = 300, fill = 'black'");
    compile(&layer, &[(&format!("fonts/{file}"), bytes)])
}

fn letter(font: &str, file: &str) -> RgbaImage {
    let pack = set_in(font, file, &fixture(&format!("fonts/{file}"))).unwrap();
    paint(&pack, 0, 1920)
}

/// In thousandths of an em.
fn stem(frame: &RgbaImage) -> u32 {
    let ink: u32 = (0..1920).map(|x| 128 - u32::from(frame[(x, 540)][1])).sum();
    (f64::from(ink) / 128.0 / 0.3).round() as u32
}

#[test]
fn web_fonts_are_read() {
    for file in ["bar.woff", "bar.woff2"] {
        assert!(stem(&letter("bar", file)).abs_diff(400) <= 2, "{file}");
    }
}

#[test]
fn a_font_may_come_in_several_formats_at_once() {
    let (old, new) = (fixture("fonts/bar.woff"), fixture("fonts/bar.woff2"));
    let files = [("fonts/bar.woff", &*old), ("fonts/bar.woff2", &*new)];
    compile("text = 'I', font = 'bar'", &files).unwrap();
}

#[test]
fn a_variable_font_is_regular_unless_a_weight_is_named() {
    let stems = ["variable@100", "variable@400", "variable", "variable@900"]
        .map(|font| stem(&letter(font, "variable.ttf")));
    let wanted = [20, 140, 140, 340];
    assert!(
        (0..4).all(|at| stems[at].abs_diff(wanted[at]) <= 2),
        "{stems:?}"
    );
}

#[test]
fn a_weight_that_a_font_lacks_is_refused() {
    let variable = set_in("a@950", "a.ttf", &fixture("fonts/variable.ttf"));
    assert_refused(variable, &["a.ttf", "from 100 to 900"]);
    let fixed = set_in("a@700", "a.woff", &fixture("fonts/bar.woff"));
    assert_refused(fixed, &["a.woff", "only one"]);
}

#[test]
fn colour_fonts_keep_their_colours() {
    assert_near(at(&letter("colr", "colr.ttf"), 0, 0), RED, "COLR");
    for name in ["svg", "svg-outlined"] {
        let frame = letter(name, &format!("{name}.ttf"));
        assert!(stem(&frame).abs_diff(700) <= 4, "{name}");
        for (x, y) in [(-102, -102), (102, 102)] {
            assert_near(at(&frame, x, y), RED, name);
        }
    }
}

#[test]
fn a_font_that_is_cut_off_anywhere_is_refused_by_name() {
    for file in ["variable.ttf", "bar.woff", "bar.woff2"] {
        let whole = fixture(&format!("fonts/{file}"));
        for length in (0..whole.len() - 4).step_by(53) {
            let name = file.split('.').next().unwrap();
            assert_refused(
                set_in(name, file, &whole[..length]),
                &[file, "cannot be read"],
            );
        }
    }
}
