use fanfare_core::display::*;
use fanfare_paint::Backdrop;
use fanfare_paint::inspect::{self, TextFills};
use kurbo::{Affine, Point, Rect};

use crate::support::*;

const SQUARE: [f64; 4] = [10.0, 10.0, 30.0, 30.0];

#[test]
fn an_edge_between_pixels_covers_half_of_one() {
    let ops = [fill(
        rect([10.5, 10.0, 30.0, 30.0]),
        solid(0xff0000ff),
        Blend::Normal,
    )];
    let painted = paint(&list(41.0, 39.0, ops));
    painted.assert_at(9, 20, CLEAR);
    painted.assert_at(10, 20, [128, 0, 0, 128]);
    painted.assert_at(29, 29, RED);
    painted.assert_at(29, 30, CLEAR);
    assert_eq!(painted.all().len(), 41 * 39);
}

#[test]
fn each_blend_follows_its_formula() {
    for (blend, expected) in [
        (Blend::Normal, [164, 64, 20, 255]),
        (Blend::Add, [255, 114, 40, 255]),
        (Blend::Screen, [214, 109, 40, 255]),
    ] {
        let under = fill(rect(SQUARE), solid(0xc86428ff), Blend::Normal);
        let over = fill(rect(SQUARE), solid(0x801c0080), blend);
        paint(&list(40.0, 40.0, [under, over])).assert_at(20, 20, expected);
    }
}

#[test]
fn halfway_from_red_to_clear_blue_is_red_at_half_alpha() {
    let fade = gradient(
        Affine::scale(41.0),
        None,
        &[(0.0, 0xff0000ff), (1.0, 0x0000ff00)],
    );
    let painted = paint(&list(
        41.0,
        40.0,
        [fill(rect([0.0, 0.0, 41.0, 9.0]), fade, Blend::Normal)],
    ));
    painted.assert_at(20, 4, [128, 0, 0, 128]);
    assert_eq!(painted.pixels.to_straight()[20 * 4..][..3], [255, 0, 0]);
}

#[test]
fn a_radial_gradient_runs_from_its_focus_to_its_circle() {
    let space = Affine::translate((100.5, 100.5)).pre_scale(80.0);
    let grey = gradient(
        space,
        Some(Point::new(0.5, 0.0)),
        &[(0.0, 0x000000ff), (1.0, 0xffffffff)],
    );
    let painted = paint(&list(
        200.0,
        200.0,
        [fill(rect([1.0, 1.0, 199.0, 199.0]), grey, Blend::Normal)],
    ));
    painted.assert_at(140, 100, [0, 0, 0, 255]);
    painted.assert_at(160, 100, [128, 128, 128, 255]);
    painted.assert_at(80, 100, [128, 128, 128, 255]);
    painted.assert_at(5, 5, WHITE);
}

#[test]
fn a_dashed_circle_starts_at_the_top_and_runs_clockwise() {
    let geometry = Geometry::Circle(30.0);
    let stroke = Stroke {
        width: 6.0,
        round_caps: false,
        round_joins: false,
        dash: Some([geometry.length() / 4.0, geometry.length(), 0.0]),
    };
    let arc = Shape {
        place: at(40.0, 40.0),
        geometry,
        style: Style::Stroke(stroke),
        paint: solid(0xffffffff),
    };
    let painted = paint(&list(80.0, 80.0, [Op::Shape(arc)]));
    assert_eq!(painted.inked(), Rect::new(40.0, 7.0, 73.0, 40.0));
}

#[test]
fn clips_nest_and_end() {
    let everything = |hex| fill(rect([0.0, 0.0, 40.0, 40.0]), solid(hex), Blend::Normal);
    let painted = paint(&list(
        40.0,
        40.0,
        [
            clip(Affine::IDENTITY, rect(SQUARE), 3),
            everything(0xff0000ff),
            clip(Affine::translate((10.0, 0.0)), rect(SQUARE), 1),
            everything(0x00ff00ff),
            fill(rect([0.0, 0.0, 4.0, 4.0]), solid(0x0000ffff), Blend::Normal),
        ],
    ));
    painted.assert_at(15, 20, RED);
    painted.assert_at(25, 20, GREEN);
    painted.assert_at(35, 20, CLEAR);
    painted.assert_at(2, 2, BLUE);
}

#[test]
fn the_view_is_centred_and_scaled_and_a_ground_leaves_no_bars() {
    let mut list = list(
        40.0,
        40.0,
        [
            fill(
                rect([-10.0, 0.0, 30.0, 40.0]),
                solid(0x0000ffff),
                Blend::Normal,
            ),
            fill(
                rect([0.0, 0.0, 10.0, 10.0]),
                solid(0xff0000ff),
                Blend::Normal,
            ),
        ],
    );
    list.view = Rect::new(-10.0, 0.0, 30.0, 40.0);
    let mut painter = painter();
    let (pixels, report) =
        inspect::paint(&mut painter, &list, [121, 80], TextFills::Shown).unwrap();
    let painted = Painted {
        pixels: pixels.clone(),
        report,
    };
    painted.assert_at(41, 19, RED);
    painted.assert_at(39, 19, BLUE);
    assert!(painted.all().iter().all(|pixel| pixel[3] == 255));
}

#[test]
fn light_adds_to_a_backdrop_as_it_would_to_a_game() {
    let mut painter = painter();
    painter.set_backdrop(Backdrop::Color([0, 0, 255]));
    let ops = [fill(rect(SQUARE), solid(0xff000080), Blend::Add)];
    let painted = paint_with(&mut painter, &list(40.0, 40.0, ops));
    painted.assert_at(0, 0, BLUE);
    painted.assert_at(20, 20, [128, 0, 255, 255]);
}

#[test]
fn each_particle_covers_the_area_of_its_shape() {
    use std::f64::consts::PI;
    for (shape, area) in [
        (ParticleShape::Rectangle, 800.0),
        (ParticleShape::Capsule, 400.0 + PI * 100.0),
        (ParticleShape::Ellipse, PI * 200.0),
        (ParticleShape::Soft, PI * 200.0 / 6.0),
        (ParticleShape::Glint, 800.0 / 6.0),
    ] {
        let particles = Particles {
            place: at(32.0, 0.0),
            shape,
            range: 0..1,
        };
        let mut list = list(64.0, 64.0, [Op::Particles(particles)]);
        let (length, width, angle, color) = (40.0, 20.0, 1.2, color(0xffffffff));
        list.particles.push(Particle {
            center: [0.0, 32.0],
            length,
            width,
            angle,
            color,
            frame: 0,
        });
        let painted = paint(&list);
        let alpha: f64 = painted
            .all()
            .iter()
            .map(|pixel| f64::from(pixel[3]) / 255.0)
            .sum();
        assert_near(alpha, area, 12.0);
        assert!(
            painted.inked().height() >= painted.inked().width(),
            "{shape:?}"
        );
    }
}

#[test]
fn an_empty_or_vast_target_is_refused_with_the_limits() {
    for (width, height) in [(0, 10), (20_000, 10), (16_000, 16_000)] {
        let fault = painter()
            .paint(&Default::default(), width, height)
            .unwrap_err();
        assert!(fault.to_string().contains("between 1 and 16384"), "{fault}");
    }
}
