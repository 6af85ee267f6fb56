use fanfare_core::display::*;
use fanfare_core::lower::{Command, Host, Lowering};
use fanfare_core::text::{Grapheme, Metrics, Run, Shaper};
use fanfare_paint::Image;
use kurbo::{Affine, Rect, Size};

use crate::support::*;

fn square(left: f64, hex: u32) -> Op {
    fill(
        rect([left, -10.0, left + 20.0, 10.0]),
        solid(hex),
        Blend::Normal,
    )
}

fn isolated(place: Placement, inside: impl IntoIterator<Item = Op>) -> Vec<Op> {
    grouped(
        Group::Isolated(Isolated {
            place,
            effects: 0..0,
        }),
        inside,
    )
}

fn pair() -> [Op; 2] {
    [square(-15.0, 0xff0000ff), square(-5.0, 0x0000ffff)]
}

#[test]
fn an_isolated_group_fades_and_blends_as_one_picture() {
    let place = Placement {
        opacity: 0.5,
        blend: Blend::Add,
        ..at(50.0, 50.0)
    };
    let mut ops = vec![Op::Ground(at(0.0, 0.0), solid(0x00ff00ff))];
    ops.extend(isolated(place, pair()));
    let painted = paint(&list(100.0, 100.0, ops));
    painted.assert_at(40, 50, [128, 255, 0, 255]);
    painted.assert_at(50, 50, [0, 255, 128, 255]);
    painted.assert_at(70, 50, GREEN);
}

#[test]
fn an_isolated_group_is_as_sharp_as_its_contents_under_any_transform() {
    for linear in [
        Affine::IDENTITY,
        Affine::rotate(0.4),
        Affine::FLIP_X,
        Affine::scale(2.3),
    ] {
        let place = place(linear.then_translate((50.3, 49.6).into()), Blend::Normal);
        let direct = pair().map(|mut op| {
            *op.place_mut().unwrap() = place;
            op
        });
        let grouped = paint(&list(100.0, 100.0, isolated(place, pair())));
        assert!(grouped.greatest_difference(&paint(&list(100.0, 100.0, direct))) <= 1);
    }
}

#[test]
fn a_mask_shows_by_its_alpha_or_the_inverse_and_an_empty_one_hides() {
    let masked = |is_inverted, mask: Vec<Op>| {
        let inside = grouped(Group::Mask { is_inverted }, mask);
        let inside = inside.into_iter().chain([square(-10.0, 0xff0000ff)]);
        paint(&list(100.0, 100.0, isolated(at(50.0, 50.0), inside)))
    };
    let plain = masked(false, vec![square(0.0, 0x00ff0040)]);
    plain.assert_at(45, 50, CLEAR);
    plain.assert_at(55, 50, [64, 0, 0, 64]);
    plain.assert_at(65, 50, CLEAR);
    let inverted = masked(true, vec![square(0.0, 0x00ff0040)]);
    inverted.assert_at(45, 50, RED);
    inverted.assert_at(55, 50, [191, 0, 0, 191]);
    masked(false, vec![]).assert_at(50, 50, CLEAR);
    masked(true, vec![]).assert_at(50, 50, RED);
}

#[test]
fn a_kept_group_shows_a_slot_that_has_changed() {
    let raster = Op::Raster(Raster {
        place: at(0.0, 0.0),
        name: "photo".into(),
        crop: Rect::new(0.0, 0.0, 1.0, 1.0),
        size: Size::new(20.0, 20.0),
        fit: Fit::Stretch,
        is_smooth: true,
    });
    let (mut painter, list) = (
        painter(),
        list(100.0, 100.0, isolated(at(50.0, 50.0), [raster])),
    );
    for color in [RED, BLUE] {
        painter.set_image("photo", Image::from_rgba(1, 1, &color).unwrap());
        paint_with(&mut painter, &list).assert_at(50, 50, color);
    }
}

/// How many pixels of surfaces a frame draws.
fn drawn(lowering: &mut Lowering, list: &DisplayList) -> u32 {
    struct ShapesOnly;
    impl Host for ShapesOnly {
        fn image_version(&self, _: &str) -> Option<u64> {
            None
        }
    }
    impl Shaper for ShapesOnly {
        fn cap_height(&mut self, _: &str) -> f64 {
            unreachable!()
        }
        fn graphemes(&mut self, _: &str) -> Vec<Grapheme> {
            unreachable!()
        }
        fn measure(&mut self, _: &Run) -> Metrics {
            unreachable!()
        }
    }
    lowering.lower(list, [1920, 1080], &mut ShapesOnly);
    let pixels = |command: &Command| match command {
        Command::Begin(surface) => surface.width * surface.height,
        _ => 0,
    };
    lowering.commands().iter().map(pixels).sum()
}

fn with_effect(effect: Effect, place: Placement, inside: Op) -> DisplayList {
    let group = Group::Isolated(Isolated {
        place,
        effects: 0..1,
    });
    DisplayList {
        effects: vec![effect],
        ..list(1920.0, 1080.0, grouped(group, [inside]))
    }
}

#[test]
fn a_still_group_is_drawn_once_though_it_moves_and_fades() {
    for effect in every_effect(8.0, 0.4) {
        let mut lowering = Lowering::default();
        let mut frame =
            |place, hex| drawn(&mut lowering, &with_effect(effect, place, square(0.0, hex)));
        let first = frame(at(500.0, 500.0), 0xff0000ff);
        assert!(
            (1..30_000).contains(&first),
            "{effect:?} drew {first} pixels"
        );
        let moved = Placement {
            opacity: 0.5,
            ..at(640.0, 300.0)
        };
        assert_eq!(frame(moved, 0xff0000ff), 0, "{effect:?}");
        assert_eq!(frame(moved, 0x00ff00ff), first, "{effect:?}");
    }
}

#[test]
fn surfaces_are_reused_while_a_group_changes_and_let_go_on_an_empty_stage() {
    let mut lowering = Lowering::default();
    for step in 1..200 {
        let effect = every_effect(f64::from(step) / 4.0, 0.4)[step as usize % 11];
        drawn(
            &mut lowering,
            &with_effect(effect, at(500.0, 500.0), square(0.0, 0xff0000ff)),
        );
        assert!((1..=6).contains(&lowering.surface_count()));
    }
    drawn(&mut lowering, &list(1920.0, 1080.0, []));
    assert_eq!(lowering.surface_count(), 0);
}

#[test]
fn absurd_values_draw_no_more_than_a_few_screens() {
    let ground = Op::Ground(at(0.0, 0.0), solid(0xff0000ff));
    for scale in [1.0, 1e3] {
        for effect in every_effect(1e9, 0.5) {
            let list = with_effect(
                effect,
                place(Affine::scale(scale), Blend::Normal),
                ground.clone(),
            );
            let pixels = drawn(&mut Lowering::default(), &list);
            assert!(pixels < 80 << 20, "{effect:?} drew {pixels} pixels");
        }
    }
    let nested = (0..200).fold(vec![square(0.0, 0xff0000ff)], |inside, _| {
        isolated(at(1.0, 1.0), inside)
    });
    assert!(drawn(&mut Lowering::default(), &list(1920.0, 1080.0, nested)) < 50_000);
}
