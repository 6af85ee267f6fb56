//! The quick pictures of a check's first pass.

use std::sync::Arc;

use fanfare_core::display::*;
use fanfare_core::light::LightForm;
use fanfare_paint::Painter;
use fanfare_paint::inspect::{self, Fidelity};
use kurbo::{Affine, Rect, Shape as _, Size};

use crate::support::*;

/// White bars 6 wide, with gaps as wide, on a square of 240.
fn bars(place: Placement) -> Op {
    let bar = |index: u32| VectorOp::Shape {
        transform: Affine::translate((12.0 * f64::from(index), 0.0)),
        path: Arc::new(Rect::new(0.0, 0.0, 6.0, 240.0).to_path(0.1).into()),
        style: Style::Fill,
        paint: solid(0xffffffff),
        opacity: 1.0,
    };
    let size = Size::new(240.0, 240.0);
    let ops = (0..20).map(bar).collect();
    let how = Raster {
        place,
        name: "bars".into(),
        crop: Rect::new(0.0, 0.0, 1.0, 1.0),
        size,
        fit: Fit::Contain,
        is_smooth: true,
    };
    Op::Drawing(Arc::new(Vector { size, ops }), how)
}

fn scene(random: &mut fastrand::Rng) -> DisplayList {
    let angle = if random.bool() {
        0.0
    } else {
        random.f64() * 6.0
    };
    let transform = Affine::rotate(angle)
        .then_scale(0.8 + random.f64())
        .then_translate((180.0 + random.f64() * 40.0, 200.0).into());
    let place = Placement {
        opacity: 0.5 + random.f32() / 2.0,
        ..place(transform, Blend::Normal)
    };
    let (core, corner) = ([0.5; 2], [0.1; 2]);
    let halo = light(
        LightForm::Halo { core, corner },
        &[(0.0, 0x0000ffff)],
        [90.0, 90.0, 80.0],
        Blend::Add,
    );
    list(400.0, 400.0, [bars(place), halo])
}

fn small(painter: &mut Painter, list: &DisplayList, fidelity: Fidelity) -> Vec<u8> {
    let pixels = inspect::paint_part(painter, list, list.view, [100, 100], fidelity);
    pixels.unwrap().premultiplied().to_vec()
}

fn mean(numbers: impl ExactSizeIterator<Item = u8>) -> f64 {
    let count = numbers.len() as f64;
    numbers.map(f64::from).sum::<f64>() / count
}

#[test]
fn a_draft_has_the_picture_and_the_contrast_of_an_exact_frame() {
    let (mut random, mut painter) = (fastrand::Rng::with_seed(3), painter());
    for _ in 0..40 {
        let list = scene(&mut random);
        let [exact, draft] =
            [Fidelity::Exact, Fidelity::Draft].map(|it| small(&mut painter, &list, it));
        let error = mean(
            exact
                .iter()
                .zip(&draft)
                .map(|(one, other)| one.abs_diff(*other)),
        );
        assert!(error < 8.0, "off by {error} levels");
        let contrast = |bytes: &[u8]| {
            let steps = (404..bytes.len()).step_by(4);
            mean(steps.map(|at| {
                bytes[at]
                    .abs_diff(bytes[at - 4])
                    .max(bytes[at].abs_diff(bytes[at - 400]))
            }))
        };
        // Any less, and a check would miss flashes that an exact frame shows.
        let kept = contrast(&draft) / contrast(&exact);
        assert!((0.99..1.25).contains(&kept), "{kept} of the contrast");
    }
}

#[test]
fn a_draft_is_the_same_whatever_was_painted_before() {
    let (mut random, mut used) = (fastrand::Rng::with_seed(8), painter());
    for _ in 0..20 {
        let list = scene(&mut random);
        for fidelity in [Fidelity::Draft, Fidelity::Draft, Fidelity::Exact] {
            assert!(small(&mut used.clone(), &list, fidelity) == small(&mut used, &list, fidelity));
        }
    }
}
