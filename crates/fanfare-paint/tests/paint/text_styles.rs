use fanfare_core::display::*;
use fanfare_paint::inspect::{self, TextFills};
use kurbo::{Affine, Vec2};

use crate::support::*;

fn large() -> TextStyle {
    style(80.0, 580.0)
}

fn count(painted: &Painted, color: [u8; 4]) -> usize {
    painted
        .all()
        .iter()
        .filter(|pixel| **pixel == color)
        .count()
}

#[test]
fn alignment_puts_cap_height_or_baseline_on_the_origin() {
    let from_top_left = paint_text(
        "HH",
        TextStyle {
            align: [0.0, 0.0],
            ..large()
        },
    );
    assert_near(from_top_left.inked().y0, 100.0, 1.0);
    assert_near(from_top_left.inked().x0, 304.0, 4.0);
    let from_bottom_right = paint_text(
        "HH",
        TextStyle {
            align: [1.0, 1.0],
            ..large()
        },
    );
    assert_near(from_bottom_right.inked().y1, 100.0, 1.0);
    assert_near(from_bottom_right.inked().x1, 296.0, 4.0);
    assert_near(
        from_bottom_right.report.texts[0].area.x0,
        from_bottom_right.inked().x0,
        1.0,
    );
}

#[test]
fn tracking_spreads_letters_about_their_middle() {
    let (plain, spread) = (
        paint_text("HHH", large()),
        paint_text(
            "HHH",
            TextStyle {
                tracking: 0.25,
                ..large()
            },
        ),
    );
    assert_near(spread.inked().width(), plain.inked().width() + 40.0, 1.0);
    assert_near(spread.inked().center().x, 300.0, 1.0);
}

#[test]
fn outline_and_extrusion_reach_as_far_as_asked_under_every_fill() {
    let plain = paint_text("HOB8", large());
    let outline = Some((color(0xff0000ff), 14.0));
    let extrusion = Some((color(0x0000ffff), 9.0));
    let dressed = paint_text(
        "HOB8",
        TextStyle {
            outline,
            extrusion,
            ..large()
        },
    );
    let (inner, outer) = (plain.inked(), dressed.inked());
    assert_near(outer.x0, inner.x0 - 14.0, 1.0);
    assert_near(outer.y0, inner.y0 - 14.0, 1.0);
    assert_near(outer.y1, inner.y1 + 23.0, 1.0);
    assert!(count(&dressed, WHITE) >= count(&plain, WHITE));
    assert!(count(&dressed, BLUE) > 500);
    let has_no_pinhole = (inner.x0 as usize..inner.x1 as usize)
        .all(|x| (85..115).all(|y| dressed.at(x, y)[3] == 255));
    assert!(has_no_pinhole);
}

#[test]
fn a_gradient_repeats_on_each_line_and_shine_lies_over_it() {
    let down = Affine::new([0.0, 1.0, -1.0, 0.0, 0.0, 0.0]);
    let painted = paint(&label(
        "I\nI",
        TextStyle {
            lines: 2,
            ..large()
        },
        |text| {
            text.fill = gradient(down, None, &[(0.3, 0xff0000ff), (0.31, 0x0000ffff)]);
            text.shine = Some(gradient(
                down,
                None,
                &[(0.7, 0x00ff0000), (0.71, 0x00ff00ff)],
            ));
        },
    ));
    for middle in [52, 148] {
        painted.assert_at(300, middle - 20, RED);
        painted.assert_at(300, middle, BLUE);
        painted.assert_at(300, middle + 20, GREEN);
    }
}

#[test]
fn an_arch_lifts_the_middle_above_the_ends() {
    let painted = paint_text(
        "IIIIIIIIIIIIIIIIIII",
        TextStyle {
            arch: 30.0,
            ..large()
        },
    );
    let top_at = |x| (0..200).find(|y| painted.at(x, *y)[3] > 127).unwrap() as f64;
    assert_near(top_at(300), 100.0 - 28.0 - 15.0, 2.0);
    assert_near(painted.inked().y1, 100.0 + 28.0 + 12.0, 3.0);
}

#[test]
fn hiding_fills_leaves_the_plate_that_the_text_sized() {
    let plate = Plate {
        fill: solid(0x0000ffff),
        stroke: None,
        padding: Vec2::new(20.0, 12.0),
        corner: 99.0,
    };
    let list = label(
        "HELLO",
        TextStyle {
            plate: Some(plate),
            ..large()
        },
        |_| {},
    );
    let mut painter = painter();
    let (pixels, report) =
        inspect::paint(&mut painter, &list, [600, 200], TextFills::Hidden).unwrap();
    let painted = Painted {
        pixels: pixels.clone(),
        report,
    };
    assert_eq!(count(&painted, WHITE), 0);
    let (plate, letters) = (painted.inked(), painted.report.texts[0].area);
    assert_near(plate.height(), letters.height() + 24.0, 3.0);
    assert_near(plate.width(), letters.width() + 48.0, 6.0);
    painted.assert_at(plate.x0 as usize + 2, plate.y0 as usize + 2, CLEAR);
}

#[test]
fn letters_that_have_all_arrived_look_like_still_text() {
    let done = paint(&label("Same Brain", large(), |text| arrive(text, 9)));
    assert!(done.greatest_difference(&paint_text("Same Brain", large())) <= 1);
}

#[test]
fn a_fill_that_is_not_opaque_shows_what_is_behind_the_text_and_not_its_outline() {
    let outlined = TextStyle {
        outline: Some((color(0xff0000ff), 6.0)),
        ..style(160.0, 580.0)
    };
    for (fill, inside) in [(0x00000000, CLEAR), (0x0000ff80, [0, 0, 128, 128])] {
        let painted = paint(&label("I", outlined.clone(), |text| {
            text.fill = solid(fill)
        }));
        painted.assert_at(300, 100, inside);
        painted.assert_at(painted.inked().x0 as usize + 3, 100, RED);
    }
}

#[test]
fn the_words_beside_a_counter_hold_still_in_a_font_with_uneven_digits() {
    let left = |text: &str| {
        let style = TextStyle::plain("lilita-one".into(), 80.0, 580.0);
        paint_text(text, style).report.texts[0].area.x0
    };
    assert!(left("Gold 1,111") > left("Gold 8,000") + 10.0);
    assert_eq!(
        left("Gold \u{fdd0}1,111\u{fdd0}"),
        left("Gold \u{fdd0}8,000\u{fdd0}")
    );
}
