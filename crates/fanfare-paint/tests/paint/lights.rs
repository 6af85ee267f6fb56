use fanfare_core::display::*;
use fanfare_core::light::{LightForm, LightSpec};
use kurbo::Affine;

use crate::support::*;

const FIRE: [(f32, u32); 3] = [(0.0, 0xfff6d8ff), (0.4, 0xffa01e8f), (1.0, 0x60189000)];

fn forms() -> [LightForm; 4] {
    [
        LightForm::Glow,
        LightForm::Halo {
            core: [0.5, 0.4],
            corner: [0.1, 0.12],
        },
        LightForm::Rays {
            count: 16,
            width: [5.0, 12.0],
            softness: 0.7,
            variant: 0,
        },
        LightForm::Cloud {
            detail: 4.0,
            variant: 0,
        },
    ]
}

#[test]
fn every_sprite_is_premultiplied_and_fades_out_before_its_edge() {
    for form in forms() {
        // The second ramp never fades by itself.
        for ramp in [stops(&FIRE), stops(&[(0.0, 0xffffffff), (1.0, 0xff0000ff)])] {
            let sprite = LightSpec {
                form: form.clone(),
                ramp,
            }
            .render();
            let pixels = sprite.rgba.as_chunks::<4>().0;
            assert!(pixels.iter().all(|[r, g, b, a]| r.max(g).max(b) <= a));
            assert!(pixels.iter().any(|pixel| pixel[3] > 128), "{form:?}");
            let second_row = &pixels[sprite.size..][..sprite.size];
            assert!(second_row.iter().all(|pixel| pixel[3] <= 10), "{form:?}");
        }
    }
}

#[test]
fn a_plain_glow_falls_steadily_from_its_colour_to_nothing() {
    let glow = light(
        LightForm::Glow,
        &[(0.0, 0xff8000ff)],
        [200.5, 200.5, 200.0],
        Blend::Add,
    );
    let painted = paint(&list(401.0, 401.0, [glow]));
    painted.assert_at(200, 200, [255, 128, 0, 255]);
    painted.assert_at(400, 200, CLEAR);
    for x in 204..400 {
        let (inner, outer) = (painted.at(x, 200)[3], painted.at(x + 1, 200)[3]);
        assert!(outer <= inner && inner - outer <= 4, "at {x}");
    }
}

#[test]
fn rays_reach_every_side_and_leave_gaps() {
    let [_, _, rays, _] = forms();
    let painted = paint(&list(
        400.0,
        400.0,
        [light(rays, &[(0.0, 0xffffffff)], [200.0; 3], Blend::Add)],
    ));
    let alpha_at = |degrees: u32| {
        let (sine, cosine) = f64::from(degrees).to_radians().sin_cos();
        painted.at(
            (200.0 + 60.0 * cosine) as usize,
            (200.0 + 60.0 * sine) as usize,
        )[3]
    };
    for sixth in 0..6 {
        let alphas = || (sixth * 60..(sixth + 1) * 60).map(alpha_at);
        assert!(alphas().max() > Some(30) && alphas().min() < Some(10));
    }
}

/// A clip turns off the coarse layers, so the same list inside one is the exact picture.
#[test]
fn light_gathered_coarsely_matches_light_drawn_exactly_in_any_order_of_blends() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut painter = painter();
    for round in 0..60 {
        let mut item = || {
            let blend = [Blend::Normal, Blend::Add, Blend::Screen][random.usize(..3)];
            let (x, y) = (random.f64() * 200.0, random.f64() * 150.0);
            let hex = [0xff400090, 0x0080ff70, 0x20c040b0][random.usize(..3)];
            match random.usize(..6) {
                0 => fill(rect([x, y, x + 40.0, y + 30.0]), solid(hex), blend),
                1 => fill(rect([0.0, 0.0, 203.0, 150.0]), solid(hex), blend),
                size => {
                    let radius = [30.0, 70.0, 130.0, 250.0][size - 2];
                    light(LightForm::Glow, &[(0.0, hex)], [x, y, radius], blend)
                }
            }
        };
        let mut list = list(203.0, 150.0, (0..6).map(|_| item()));
        let coarse = paint_with(&mut painter, &list);
        let no_cut = Path::try_from("M-9 -9H300V300H-9Z".to_owned()).unwrap();
        list.ops
            .insert(0, clip(Affine::IDENTITY, Geometry::Path(no_cut.into()), 6));
        let difference = coarse.greatest_difference(&paint_with(&mut painter, &list));
        assert!(difference <= 8, "round {round} differs by {difference}");
        assert!(coarse.all().iter().all(|[r, g, b, a]| r.max(g).max(b) <= a));
    }
}

#[test]
fn light_inside_a_clip_adds_to_what_is_outside_it() {
    let painted = paint(&list(
        100.0,
        100.0,
        [
            fill(
                rect([0.0, 0.0, 100.0, 100.0]),
                solid(0x0000ffff),
                Blend::Normal,
            ),
            clip(Affine::IDENTITY, rect([50.0, 0.0, 100.0, 100.0]), 1),
            light(
                LightForm::Glow,
                &[(0.0, 0xff0000ff)],
                [50.0, 50.0, 400.0],
                Blend::Add,
            ),
        ],
    ));
    painted.assert_at(49, 50, BLUE);
    painted.assert_at(50, 50, [255, 0, 255, 255]);
}
