use fanfare_core::display::*;
use fanfare_core::hash::Hash;
use kurbo::{Affine, Vec2};

use crate::support::*;

fn painted(place: Placement, inside: Vec<Op>, effects: &[Effect]) -> Painted {
    let group = Group::Isolated(Isolated {
        place,
        effects: 0..effects.len(),
    });
    paint(&DisplayList {
        effects: effects.to_vec(),
        ..list(400.0, 400.0, grouped(group, inside))
    })
}

/// From 100 to 300 on both axes.
fn square(hex: u32, effects: &[Effect]) -> Painted {
    let square = fill(
        rect([-100.0, -100.0, 100.0, 100.0]),
        solid(hex),
        Blend::Normal,
    );
    painted(at(200.0, 200.0), vec![square], effects)
}

/// The share of a Gaussian that lies beyond so many sigmas.
fn tail(sigmas: f64) -> f64 {
    let sigmas = sigmas.max(-6.0);
    let bell = |step: i32| (-(sigmas + (f64::from(step) + 0.5) / 100.0).powi(2) / 2.0).exp();
    (0..1200).map(bell).sum::<f64>() / 100.0 / std::f64::consts::TAU.sqrt()
}

#[test]
fn a_blur_is_gaussian_at_every_sigma_whether_it_comes_first_or_not() {
    for sigma in [0.8, 1.5, 1.7, 3.0, 5.9, 6.1, 11.0, 13.0, 25.0] {
        let (blur, tint) = (Effect::Blur(sigma), Effect::Tint(color(0xff0000ff)));
        for effects in [[blur, tint], [tint, blur]] {
            let painted = square(0xffffffff, &effects);
            for x in 220..400 {
                let expected = 255.0 * tail((x as f64 + 0.5 - 300.0) / sigma);
                let [red, _, _, alpha] = painted.at(x, 200);
                assert_eq!(red, alpha);
                assert!(
                    (f64::from(alpha) - expected).abs() < 8.0,
                    "{sigma} at {x}: {alpha}"
                );
            }
        }
    }
}

#[test]
fn a_blurred_ground_has_no_edge() {
    for sigma in [1.0, 4.0, 40.0, 500.0] {
        let ground = Op::Ground(at(0.0, 0.0), solid(0x0000ffff));
        let painted = painted(at(200.0, 200.0), vec![ground], &[Effect::Blur(sigma)]);
        assert!(painted.all().iter().all(|pixel| *pixel == BLUE), "{sigma}");
    }
}

#[test]
fn what_lies_off_the_screen_still_blurs_and_casts_its_shadow_onto_it() {
    let beside = || {
        vec![fill(
            rect([-100.0, 0.0, -2.0, 400.0]),
            solid(0xffffffff),
            Blend::Normal,
        )]
    };
    let blurred = painted(at(0.0, 0.0), beside(), &[Effect::Blur(20.0)]);
    assert_near(blurred.at(0, 200)[3].into(), 255.0 * tail(2.5 / 20.0), 6.0);
    let shadow = Effect::Shadow {
        offset: Vec2::new(50.0, 0.0),
        sigma: 0.0,
        color: color(0x0000ffff),
    };
    painted(at(0.0, 0.0), beside(), &[shadow]).assert_at(40, 200, BLUE);
}

#[test]
fn colour_effects_keep_alpha_and_apply_in_order() {
    let (tint, flash) = (
        Effect::Tint(color(0xff8000ff)),
        Effect::Flash(color(0xffffff80)),
    );
    square(0x80808080, &[tint]).assert_at(200, 200, [64, 32, 0, 128]);
    square(0x80808080, &[tint, flash]).assert_at(200, 200, [96, 80, 64, 128]);
    square(0x80808080, &[flash, tint]).assert_at(200, 200, [96, 48, 0, 128]);
    square(0x20c040ff, &[Effect::Saturate(0.0)]).assert_at(200, 200, [130, 130, 130, 255]);
    square(0x608040ff, &[Effect::Saturate(2.0)]).assert_at(200, 200, [81, 145, 17, 255]);
}

#[test]
fn an_outline_is_round_beneath_and_scales_with_its_group() {
    let outline = |width| Effect::Outline {
        width,
        color: color(0xff0000ff),
    };
    let painted_at_12 = square(0xffffffff, &[outline(12.5)]);
    painted_at_12.assert_at(299, 200, WHITE);
    painted_at_12.assert_at(311, 200, RED);
    painted_at_12.assert_at(312, 200, [128, 0, 0, 128]);
    painted_at_12.assert_at(313, 200, CLEAR);
    painted_at_12.assert_at(307, 307, RED);
    painted_at_12.assert_at(310, 310, CLEAR);

    let dot = fill(Geometry::Circle(1.0), solid(0xffffffff), Blend::Normal);
    let place = place(
        Affine::translate((200.0, 200.0)).pre_scale(4.0),
        Blend::Normal,
    );
    assert_near(
        painted(place, vec![dot], &[outline(20.0)]).inked().x1,
        284.0,
        2.0,
    );
}

#[test]
fn a_dissolve_takes_its_share_for_any_seed_and_burns_at_the_edge() {
    let dissolve = |share, seed, edge| {
        let (size, seed, color) = (30.0, Hash(seed), color(0xff0000ff));
        square(
            0x0000ffff,
            &[Effect::Dissolve(Dissolve {
                share,
                size,
                seed,
                edge,
                color,
            })],
        )
    };
    let share_of = |painted: &Painted, is: fn(&[u8; 4]) -> bool| {
        painted.all().iter().filter(|pixel| is(pixel)).count() as f64 / 40_000.0
    };
    for seed in 0..6 {
        let mut last = dissolve(0.0, seed, 0.0);
        for share in [0.1, 0.3, 0.5, 0.7, 0.9, 1.0] {
            let now = dissolve(share, seed, 0.0);
            assert_near(share_of(&now, |pixel| pixel[3] > 127), 1.0 - share, 0.07);
            assert!(
                now.all()
                    .iter()
                    .zip(last.all())
                    .all(|(now, last)| now[3] < 200 || last[3] > 127)
            );
            last = now;
        }
    }
    assert_near(
        share_of(&dissolve(0.4, 1, 0.2), |pixel| pixel[0] > 100),
        0.2,
        0.04,
    );
}

#[test]
fn a_shadow_lies_beneath_and_a_bloom_comes_only_from_what_is_bright() {
    let shadow = Effect::Shadow {
        offset: Vec2::new(0.0, 40.0),
        sigma: 4.0,
        color: color(0x00000080),
    };
    let shaded = square(0xffffffff, &[shadow]);
    shaded.assert_at(200, 290, WHITE);
    shaded.assert_at(200, 320, [0, 0, 0, 128]);
    shaded.assert_at(200, 95, CLEAR);

    let bloom = Effect::Bloom {
        sigma: 10.0,
        strength: 1.0,
        threshold: 0.5,
    };
    let [red, green, _, alpha] = square(0xff0000ff, &[bloom]).at(310, 200);
    assert_near(red.into(), 255.0 * tail(1.05), 6.0);
    assert_eq!((green, alpha), (0, red));
    square(0x404040ff, &[bloom]).assert_at(305, 200, CLEAR);
}

#[test]
fn pixelate_split_and_ripple_move_pixels_as_they_say() {
    let blocks = square(0xffffffff, &[Effect::Pixelate(40.0)]);
    blocks.assert_at(279, 210, WHITE);
    assert!((280..320).all(|x| blocks.at(x, 210) == blocks.at(280, 239)));
    assert_near(blocks.at(300, 210)[3].into(), 128.0, 50.0);
    blocks.assert_at(321, 210, CLEAR);

    let split = square(0xffffff80, &[Effect::Split(Vec2::new(10.0, 0.0))]);
    split.assert_at(95, 200, [0, 0, 128, 128]);
    split.assert_at(200, 200, [128; 4]);
    split.assert_at(295, 200, [128, 128, 0, 128]);
    split.assert_at(305, 200, [128, 0, 0, 128]);

    let rippled = square(
        0xffffffff,
        &[Effect::Ripple {
            height: 10.0,
            length: 160.0,
            phase: 0.0,
        }],
    );
    assert_near(rippled.inked().x1, 310.0, 1.0);
    assert_near(rippled.inked().y0, 95.0, 1.0);
    assert!((120..280).all(|y| (120..280).all(|x| rippled.at(x, y)[3] >= 254)));
}
