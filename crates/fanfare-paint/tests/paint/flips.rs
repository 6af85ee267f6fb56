use fanfare_core::display::*;
use fanfare_core::light::LightForm;
use kurbo::Size;

use crate::support::*;

/// A card of 120 by 100, red on the left and blue on the right, in the middle of 200 by 200.
fn card(angle: f64, smear: f64) -> DisplayList {
    let size = Size::new(120.0, 100.0);
    list(
        200.0,
        200.0,
        [
            Op::Group(
                Group::Flip(Flip {
                    place: at(100.0, 100.0),
                    size,
                    angle,
                    smear,
                    distance: 300.0,
                }),
                usize::MAX,
            ),
            fill(
                rect([-90.0, -90.0, 90.0, 90.0]),
                solid(0xff0000ff),
                Blend::Normal,
            ),
            fill(
                rect([0.0, -50.0, 60.0, 50.0]),
                solid(0x0000ffff),
                Blend::Normal,
            ),
        ],
    )
}

#[test]
fn a_face_at_rest_is_as_sharp_as_if_drawn_directly() {
    let direct = list(
        200.0,
        200.0,
        [
            fill(
                rect([40.0, 50.0, 100.0, 150.0]),
                solid(0xff0000ff),
                Blend::Normal,
            ),
            fill(
                rect([100.0, 50.0, 160.0, 150.0]),
                solid(0x0000ffff),
                Blend::Normal,
            ),
        ],
    );
    assert!(paint(&card(0.0, 0.0)).greatest_difference(&paint(&direct)) <= 1);
}

#[test]
fn a_turned_face_lands_where_the_projection_says_with_no_seam() {
    let (sine, cosine) = 0.9_f64.sin_cos();
    let painted = paint(&card(0.9, 0.0));
    let (near, far) = (1.0 - 60.0 * sine / 300.0, 1.0 + 60.0 * sine / 300.0);
    let inked = painted.inked();
    assert_near(inked.x0, 100.0 - 60.0 * cosine / near, 1.0);
    assert_near(inked.x1, 100.0 + 60.0 * cosine / far, 1.0);
    assert_near(inked.y0, 100.0 - 50.0 / near, 1.0);
    assert!((58..129).all(|x| painted.at(x, 100)[3] == 255));
    painted.assert_at(80, 100, RED);
    painted.assert_at(120, 100, BLUE);
    let is_soft_at = |x| (40..60).any(|y| (20..235).contains(&painted.at(x, y)[3]));
    assert!((60..125).filter(|x| is_soft_at(*x)).count() > 50);
}

#[test]
fn smear_blurs_the_edges_and_leaves_the_middle_opaque() {
    let soft_pixels = |smear| {
        let painted = paint(&card(0.9, smear));
        painted.assert_at(90, 100, RED);
        (0..200)
            .filter(|x| (10..245).contains(&painted.at(*x, 100)[3]))
            .count()
    };
    assert!(soft_pixels(0.0) <= 4);
    assert!(soft_pixels(0.3) > 30);
}

#[test]
fn a_face_seen_edge_on_is_invisible() {
    let painted = paint(&card(std::f64::consts::FRAC_PI_2, 0.0));
    assert!(painted.all().iter().all(|pixel| pixel[3] < 8));
}

#[test]
fn light_adds_inside_a_face_and_text_is_reported_where_it_lands() {
    let mut list = card(0.9, 0.0);
    list.ops.push(light(
        LightForm::Glow,
        &[(0.0, 0x00ff00ff)],
        [0.0, 0.0, 2000.0],
        Blend::Add,
    ));
    write(&mut list, "H", at(-30.0, 0.0), style(40.0, 100.0)).fill = solid(0x000000ff);
    let painted = paint(&list);
    painted.assert_at(110, 100, [0, 255, 255, 255]);
    let area = painted.report.texts[0].area;
    assert_near(area.center().x, 80.0, 2.0);
    painted.assert_at(area.center().x as usize, 99, [0, 0, 0, 255]);
}
