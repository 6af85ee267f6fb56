use fanfare_core::display::*;
use fanfare_core::light::LightForm;
use fastrand::Rng;
use kurbo::{Affine, Point, Size};

use crate::support::*;

/// A list of every kind of item, whose numbers come from `number`.
fn jumble(random: &mut Rng, number: fn(&mut Rng) -> f64) -> DisplayList {
    let mut list = list(random.u32(1..160).into(), random.u32(1..120).into(), []);
    for _ in 0..8 {
        let [a, b, c, d, e, f] = std::array::from_fn(|_| number(random));
        let blend = [Blend::Normal, Blend::Add, Blend::Screen][random.usize(..3)];
        let place = place(
            Affine::translate((a, b)).pre_scale(number(random) / 60.0),
            blend,
        );
        let focus = random.bool().then(|| Point::new(e / 200.0, 0.0));
        let paint = gradient(
            Affine::scale(f),
            focus,
            &[(0.0, 0xff8000c0), (1.0, 0x0080ff40)],
        );
        let op = match random.usize(..11) {
            0 => fill(
                Geometry::Rect(kurbo::Rect::new(a, b, c, d), e),
                paint,
                blend,
            ),
            1 => {
                let (dash, round) = (random.bool().then_some([d, e, f]), random.bool());
                let stroke = Stroke {
                    width: number(random),
                    round_caps: round,
                    round_joins: round,
                    dash,
                };
                Op::Shape(Shape {
                    place,
                    geometry: Geometry::Circle(c),
                    style: Style::Stroke(stroke),
                    paint,
                })
            }
            2 => light(
                LightForm::Glow,
                &[(0.0, 0xffc040a0)],
                [a, b, c * 2.0],
                blend,
            ),
            3 => clip(place.transform, Geometry::Circle(c), random.usize(..5)),
            4 => Op::Group(
                Group::Flip(Flip {
                    place,
                    size: Size::new(c, d),
                    angle: e / 99.0,
                    smear: f / 300.0,
                    distance: number(random),
                }),
                random.usize(..5),
            ),
            5 => {
                let [length, width, angle] = [c, d, e].map(|number| number as f32);
                list.particles.push(Particle {
                    center: [f as f32; 2],
                    length,
                    width,
                    angle,
                    color: color(0xffffff80),
                    frame: 0,
                });
                let shape = [ParticleShape::Soft, ParticleShape::Capsule][random.usize(..2)];
                Op::Particles(Particles {
                    place,
                    shape,
                    range: 0..list.particles.len(),
                })
            }
            6 => {
                let padding = (number(random), number(random)).into();
                let style = TextStyle {
                    min_size: number(random),
                    lines: random.u32(..3),
                    tracking: number(random) / 500.0,
                    arch: e,
                    outline: Some((color(0x000000ff), f / 20.0)),
                    extrusion: Some((color(0x000000ff), number(random) / 20.0)),
                    plate: Some(Plate {
                        fill: paint,
                        stroke: None,
                        padding,
                        corner: number(random),
                    }),
                    ..style(c, d)
                };
                write(
                    &mut list,
                    ["", "Go 12", "long words\nhere"][random.usize(..3)],
                    place,
                    style,
                );
                continue;
            }
            7 => Op::Group(
                Group::Mask {
                    is_inverted: random.bool(),
                },
                random.usize(..3),
            ),
            _ => {
                let first = list.effects.len();
                for _ in 0..random.usize(..3) {
                    let all = every_effect(number(random) / 8.0, number(random) / 120.0);
                    list.effects.push(all[random.usize(..all.len())]);
                }
                let effects = first..list.effects.len();
                Op::Group(
                    Group::Isolated(Isolated { place, effects }),
                    random.usize(..6),
                )
            }
        };
        list.ops.push(op);
    }
    list
}

#[test]
fn a_frame_is_the_same_whatever_was_painted_before_and_on_any_thread() {
    let mut random = Rng::with_seed(1);
    let mut used = painter();
    let mut last = list(1.0, 1.0, []);
    for round in 0..80 {
        let mut list = jumble(&mut random, |random| random.f64() * 120.0);
        // A canvas keeps old pixels only while its size holds.
        if round % 4 != 0 {
            list.view = last.view;
        }
        let (mut fresh, copy) = (used.clone(), list.clone());
        let first = std::thread::spawn(move || paint_with(&mut fresh, &copy));
        let again = paint_with(&mut used, &list);
        let first = first.join().unwrap();
        assert_eq!(again.greatest_difference(&first), 0, "round {round}");
        let from_kept_groups = paint_with(&mut used, &list);
        assert_eq!(
            from_kept_groups.greatest_difference(&first),
            0,
            "round {round}"
        );
        last = list;
    }
}

#[test]
fn odd_numbers_still_give_valid_pixels() {
    const ODD: [f64; 9] = [
        0.0,
        -40.0,
        1e-9,
        1e5,
        1e12,
        1e300,
        f64::NAN,
        f64::INFINITY,
        -f64::INFINITY,
    ];
    let mut random = Rng::with_seed(2);
    let mut painter = painter();
    for round in 0..600 {
        let list = jumble(&mut random, |random| match random.usize(..50) {
            odd if odd < ODD.len() => ODD[odd],
            _ => random.f64() * 120.0,
        });
        let painted = paint_with(&mut painter, &list);
        assert!(
            painted
                .all()
                .iter()
                .all(|[r, g, b, a]| r.max(g).max(b) <= a),
            "round {round}"
        );
    }
}

#[test]
fn a_path_that_comes_again_with_another_pen_or_clip_is_drawn_anew() {
    let pen = |width, round_caps, dash| {
        Style::Stroke(Stroke {
            width,
            round_caps,
            round_joins: false,
            dash,
        })
    };
    let styles = [
        Style::Fill,
        pen(4.0, false, None),
        pen(6.0, false, None),
        pen(6.0, false, Some([9.0, 9.0, 0.0])),
        pen(6.0, true, Some([9.0, 9.0, 0.0])),
        pen(6.0, true, Some([9.0, 9.0, 4.0])),
    ];
    let middle = Affine::translate((30.0, 30.0));
    let mut used = painter();
    for style in styles {
        for radius in [None, Some(19.0), Some(21.0)] {
            let ring = Op::Shape(Shape {
                place: Placement::at(middle),
                geometry: Geometry::Circle(20.0),
                style,
                paint: solid(0xffffffff),
            });
            let clip = radius.map(|radius| clip(middle, Geometry::Circle(radius), 1));
            let list = list(60.0, 60.0, clip.into_iter().chain([ring]));
            let fresh = paint_with(&mut used.clone(), &list);
            assert!(fresh.all().iter().any(|pixel| pixel[3] > 0));
            assert_eq!(paint_with(&mut used, &list).greatest_difference(&fresh), 0);
        }
    }
}

#[test]
fn a_path_that_closes_is_not_taken_for_one_that_only_returns() {
    let stroked = |data: &str| {
        let path = kurbo::BezPath::from_svg(data).unwrap();
        let pen = Stroke {
            width: 10.0,
            round_caps: false,
            round_joins: false,
            dash: None,
        };
        let shape = Shape {
            place: at(0.0, 0.0),
            geometry: Geometry::Path(std::sync::Arc::new(path.into())),
            style: Style::Stroke(pen),
            paint: solid(0xff0000ff),
        };
        list(60.0, 60.0, [Op::Shape(shape)])
    };
    let mut painter = painter();
    paint_with(&mut painter, &stroked("M10 10H50V50H10Z")).assert_at(7, 7, RED);
    paint_with(&mut painter, &stroked("M10 10H50V50H10V10")).assert_at(7, 7, CLEAR);
}
