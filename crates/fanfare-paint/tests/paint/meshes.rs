//! Meshes on a software GPU: what they show, and what they upload.

use std::sync::Arc;

use fanfare_core::display::*;
use fanfare_core::light::LightForm;
use fanfare_core::lower::Frames;
use fanfare_paint::mesh::Screen;
use fanfare_paint::{Backdrop, Image, Painter, inspect};
use kurbo::{Affine, Point, Rect, Size};

use crate::support::*;

const GAME: [u8; 4] = [40, 90, 60, 255];

struct Gpu {
    painter: Painter,
    screen: Screen,
    size: [u32; 2],
}

impl Gpu {
    fn new([width, height]: [u32; 2]) -> Self {
        let mut painter = painter();
        painter.set_backdrop(Backdrop::Color([GAME[0], GAME[1], GAME[2]]));
        Self {
            painter,
            screen: Screen::new(width, height),
            size: [width, height],
        }
    }

    /// Returns how many pixels were uploaded.
    fn draw(&mut self, frames: Frames<'_>) -> u32 {
        let mesh = inspect::mesh(&mut self.painter, frames, self.size).unwrap();
        self.screen.clear(GAME);
        self.screen.draw(&mesh);
        mesh.updates().map(|it| it.width * it.height).sum()
    }

    fn show(&mut self, now: &DisplayList) -> u32 {
        self.draw(moving(now))
    }

    /// The root mean square and the greatest of the differences from the painter.
    fn error(&mut self, list: &DisplayList) -> (f64, u8) {
        let shown = inspect::TextFills::Shown;
        let (painted, _) = inspect::paint(&mut self.painter, list, self.size, shown).unwrap();
        let pairs = painted.premultiplied().iter().zip(self.screen.pixels());
        let gaps: Vec<u8> = pairs.map(|(one, other)| one.abs_diff(*other)).collect();
        let squares: f64 = gaps.iter().map(|gap| f64::from(*gap).powi(2)).sum();
        (
            (squares / gaps.len() as f64).sqrt(),
            *gaps.iter().max().unwrap(),
        )
    }

    #[track_caller]
    fn assert_alike(&mut self, list: &DisplayList, most: f64, what: &str) {
        let (error, _) = self.error(list);
        assert!(
            error <= most,
            "{what} is {error:.2} levels from the painter"
        );
    }
}

fn moving(now: &DisplayList) -> Frames<'_> {
    Frames {
        now,
        ahead: None,
        is_still: false,
    }
}

fn shape(geometry: Geometry, style: Style, paint: Paint, transform: Affine) -> Op {
    Op::Shape(Shape {
        place: place(transform, Blend::Normal),
        geometry,
        style,
        paint,
    })
}

fn path(data: &str) -> Geometry {
    Geometry::Path(Arc::new(data.to_owned().try_into().unwrap()))
}

fn star() -> Geometry {
    path("M0-70 20-20 70-20 30 15 45 65 0 35-45 65-30 15-70-20-20-20Z")
}

fn middle() -> Affine {
    Affine::translate((100.3, 99.6))
}

fn isolated(effects: std::ops::Range<usize>, transform: Affine, inside: Vec<Op>) -> Vec<Op> {
    let place = place(transform, Blend::Normal);
    grouped(Group::Isolated(Isolated { place, effects }), inside)
}

fn band(offset: f64) -> Paint {
    let transform = Affine::rotate(0.4)
        .pre_translate((offset, 0.0).into())
        .pre_scale(60.0);
    gradient(
        transform,
        None,
        &[(0.0, 0xffff_ff00), (0.5, 0xffe0_80c0), (1.0, 0xffff_ff00)],
    )
}

#[test]
fn shapes_that_become_polygons_look_as_painted() {
    let stroke = |width, is_round, dash| {
        Style::Stroke(Stroke {
            width,
            round_caps: is_round,
            round_joins: is_round,
            dash,
        })
    };
    let panel = Rect::new(-70.0, -40.0, 70.0, 40.0);
    let geometries = [
        Geometry::Circle(60.0),
        Geometry::Rect(panel, 0.0),
        Geometry::Rect(panel, 18.0),
        star(),
    ];
    let styles = [
        Style::Fill,
        stroke(9.0, false, None),
        stroke(9.0, true, None),
        stroke(0.4, false, None),
        stroke(8.0, true, Some([150.0, 1000.0, -30.0])),
        stroke(6.0, false, Some([21.0, 13.0, 5.0])),
    ];
    let transforms = [
        middle(),
        middle().pre_rotate(0.5).pre_scale_non_uniform(-1.1, 0.4),
    ];
    let mut gpu = Gpu::new([200, 200]);
    for (geometry, style) in geometries
        .iter()
        .flat_map(|it| styles.map(|style| (it, style)))
    {
        for (transform, paint) in transforms.iter().zip([solid(0xffc0_40b0), band(-30.0)]) {
            let list = list(
                200.0,
                200.0,
                [shape(geometry.clone(), style, paint, *transform)],
            );
            gpu.show(&list);
            gpu.assert_alike(&list, 2.5, &format!("{style:?} of {geometry:.0?}"));
        }
    }
}

#[test]
fn grounds_clips_and_blends_look_as_painted() {
    let colors = [
        (0.0, 0xff00_00ff),
        (0.4, 0xffff_0080),
        (0.4, 0x0080_ffff),
        (1.0, 0x0000_4000),
    ];
    let radial = |focus| gradient(middle().pre_scale(80.0), Some(focus), &colors);
    let ground = |paint, blend| Op::Ground(place(Affine::IDENTITY, blend), paint);
    let glow = || {
        light(
            LightForm::Glow,
            &[(0.0, 0xffc0_60ff)],
            [100.0, 100.0, 90.0],
            Blend::Add,
        )
    };
    let frame = || {
        clip(
            middle().pre_rotate(0.3),
            rect([-70.0, -30.0, 70.0, 30.0]),
            1,
        )
    };
    let scenes = [
        vec![ground(radial(Point::ZERO), Blend::Normal)],
        vec![ground(radial(Point::new(0.5, -0.3)), Blend::Add)],
        vec![ground(band(60.0), Blend::Screen), glow()],
        vec![
            clip(middle(), Geometry::Circle(50.0), 2),
            frame(),
            ground(solid(0xffff_ffff), Blend::Normal),
        ],
        vec![
            clip(middle(), star(), 2),
            ground(solid(0x2020_60ff), Blend::Normal),
            glow(),
        ],
    ];
    let mut gpu = Gpu::new([200, 200]);
    for (index, ops) in scenes.into_iter().enumerate() {
        let list = list(200.0, 200.0, ops);
        gpu.show(&list);
        gpu.assert_alike(&list, 3.0, &format!("scene {index}"));
    }
}

#[test]
fn every_effect_looks_as_painted() {
    let mut gpu = Gpu::new([200, 200]);
    for effect in every_effect(5.0, 0.4) {
        let inside = vec![shape(
            star(),
            Style::Fill,
            solid(0x40a0_ffe0),
            Affine::IDENTITY,
        )];
        let mut list = list(200.0, 200.0, isolated(0..2, middle(), inside));
        list.effects = vec![effect, Effect::Flash(color(0xffff_0040))];
        gpu.show(&list);
        gpu.assert_alike(&list, 1.0, &format!("{effect:?}"));
    }
}

#[test]
fn light_adds_to_the_game() {
    let list = list(
        8.0,
        8.0,
        [fill(
            rect([1.0, 1.0, 7.0, 7.0]),
            solid(0x6432_00ff),
            Blend::Add,
        )],
    );
    let mut gpu = Gpu::new([8, 8]);
    gpu.show(&list);
    assert_eq!(
        gpu.screen.pixels().as_chunks().0[4 * 8 + 4],
        [140, 140, 60, 255]
    );
    assert_eq!(gpu.error(&list).1, 0);
}

#[test]
fn moving_fading_tinting_flashing_shining_and_turning_upload_nothing() {
    let frame = |step: f64| {
        let transform = middle()
            .pre_translate((step * 1.3, 0.0).into())
            .pre_rotate(step / 9.0)
            .pre_scale(1.3 - step / 40.0);
        let art = || shape(star(), Style::Fill, solid(0x40a0_ffff), Affine::IDENTITY);
        let mut ops = isolated(0..2, transform, vec![art()]);
        ops[0].place_mut().unwrap().opacity = 1.0 - step as f32 / 20.0;
        let mut shine = grouped(Group::Mask { is_inverted: false }, [art()]);
        shine.push(fill(
            rect([-70.0, -70.0, 70.0, 70.0]),
            band(step * 9.0 - 70.0),
            Blend::Normal,
        ));
        ops.extend(isolated(0..0, transform, shine));
        let flip = Flip {
            place: place(transform, Blend::Normal),
            size: Size::new(150.0, 150.0),
            angle: step / 20.0,
            smear: 0.0,
            distance: 400.0,
        };
        ops.extend(grouped(
            Group::Flip(flip),
            [shape(
                star(),
                Style::Fill,
                solid(0xff00_0060),
                Affine::IDENTITY,
            )],
        ));
        let mut list = list(200.0, 200.0, ops);
        let amount = 0.1 + step as f32 / 20.0;
        list.effects = vec![
            Effect::Tint(color(0xff80_80ff).faded(amount)),
            Effect::Flash(color(0xffff_ffff).faded(amount)),
        ];
        list
    };
    let mut gpu = Gpu::new([200, 200]);
    let uploads: Vec<_> = (0..10)
        .map(|step| gpu.show(&frame(f64::from(step))))
        .collect();
    assert!(uploads[0] > 0);
    assert_eq!(uploads[4..], [0; 6]);
    gpu.assert_alike(&frame(9.0), 2.0, "the last frame");
}

#[test]
fn a_smeared_face_is_the_mean_of_its_views() {
    let flip = Flip {
        place: at(100.0, 100.0),
        size: Size::new(140.0, 160.0),
        angle: 0.8,
        smear: 0.3,
        distance: 400.0,
    };
    let card = || {
        fill(
            rect([-60.0, -70.0, 60.0, 70.0]),
            solid(0xffff_ffff),
            Blend::Normal,
        )
    };
    let mark = || {
        fill(
            rect([10.0, -20.0, 40.0, 20.0]),
            solid(0xff00_00ff),
            Blend::Normal,
        )
    };
    let mut gpu = Gpu::new([200, 200]);
    for face in [vec![card()], vec![card(), mark(), mark()]] {
        let list = list(200.0, 200.0, grouped(Group::Flip(flip), face));
        gpu.show(&list);
        gpu.show(&list);
        // The near corners of the narrowest view stand out of the others, and so are too solid.
        gpu.assert_alike(&list, 10.0, "the face");
    }
}

#[test]
fn text_at_rest_has_the_painters_pixels() {
    let text = |x: f64| {
        let style = TextStyle {
            outline: Some((color(0x2010_40ff), 3.0)),
            ..style(44.0, 560.0)
        };
        label("Dawnbreaker 1,042", style, |text| text.place = at(x, 100.2))
    };
    let mut gpu = Gpu::new([600, 200]);
    gpu.show(&text(290.0));
    gpu.show(&text(300.4));
    assert!(gpu.error(&text(300.4)).1 > 20, "in motion it is resampled");
    gpu.show(&text(300.4));
    assert!(gpu.error(&text(300.4)).1 <= 3);
    assert_eq!(gpu.show(&text(300.4)), 0);

    // The last frame of a moment cannot wait for another.
    let now = &text(310.7);
    gpu.draw(Frames {
        is_still: true,
        ..moving(now)
    });
    assert!(gpu.error(now).1 <= 3);
}

#[test]
fn what_lies_ahead_is_uploaded_before_it_is_due() {
    let (nothing, reveal) = (
        list(600.0, 200.0, []),
        label("Legendary", style(90.0, 560.0), |_| {}),
    );
    let mut gpu = Gpu::new([600, 200]);
    let frames = Frames {
        ahead: Some(&reveal),
        ..moving(&nothing)
    };
    assert!(gpu.draw(frames) + gpu.draw(frames) > 0);
    assert_eq!(gpu.error(&nothing).1, 0);
    assert_eq!(gpu.show(&reveal), 0);
    assert!(gpu.error(&reveal).1 <= 3);
}

#[test]
fn a_long_run_of_new_text_reuses_the_atlas() {
    let number = |count: u32| label(&format!("{}", count * 7919), style(150.0, 590.0), |_| {});
    let mut gpu = Gpu::new([1200, 400]);
    let mut uploaded = 0;
    for count in 0..90 {
        let list = number(count);
        let mesh = inspect::mesh(&mut gpu.painter, moving(&list), gpu.size).unwrap();
        uploaded += mesh.updates().map(|it| it.width * it.height).sum::<u32>();
        gpu.screen.update(&mesh);
    }
    assert!(uploaded > 2 * 4096 * 2048, "only {uploaded} pixels came");
    for count in [89, 3] {
        gpu.show(&number(count));
        assert!(gpu.error(&number(count)).1 <= 3);
    }
}

#[test]
fn a_frame_with_more_than_the_atlas_holds_is_drawn_whole_but_coarser() {
    let spike = |index: u32| {
        let tip = 100 + 150 * index;
        let geometry = path(&format!("M0 0 1800 40 {tip} 1800Z"));
        shape(
            geometry,
            Style::Fill,
            solid(0x4080_ff30),
            Affine::translate((-1200.0 * f64::from(index % 2), 0.0)),
        )
    };
    let list = list(600.0, 300.0, (0..8).map(spike));
    let mut gpu = Gpu::new([600, 300]);
    assert!(gpu.show(&list) < 4096 * 2048);
    gpu.assert_alike(&list, 1.5, "the crowd");
    assert_eq!(gpu.show(&list), 0);
}

#[test]
fn a_lost_atlas_and_a_changed_slot_are_sent_again() {
    let photo = |level| Image::from_rgba(2, 2, &[level, 0, 0, 255].repeat(4)).unwrap();
    let raster = Raster {
        place: at(10.0, 10.0),
        name: "photo".into(),
        crop: Rect::new(0.0, 0.0, 1.0, 1.0),
        size: Size::new(12.0, 12.0),
        fit: Fit::Stretch,
        is_smooth: true,
    };
    let list = list(20.0, 20.0, [Op::Raster(raster)]);
    let mut gpu = Gpu::new([20, 20]);
    for level in [100, 200] {
        gpu.painter.set_image("photo", photo(level));
        assert!(gpu.show(&list) > 0);
        assert_eq!(gpu.screen.pixels().as_chunks().0[210], [level, 0, 0, 255]);
    }
    gpu.screen = Screen::new(20, 20);
    gpu.painter.forget_atlas();
    gpu.show(&list);
    assert_eq!(gpu.error(&list).1, 0);
}

#[test]
fn particles_look_as_painted_and_planes_come_in_order() {
    use ParticleShape::*;
    let mut gpu = Gpu::new([200, 200]);
    for shape in [Capsule, Ellipse, Soft, Rectangle, Glint] {
        let particles = Particles {
            place: at(0.0, 0.0),
            shape,
            range: 0..40,
        };
        let ground = fill(
            rect([10.0, 10.0, 190.0, 60.0]),
            solid(0x0000_00ff),
            Blend::Normal,
        );
        let mut list = list(200.0, 200.0, [Op::Particles(particles)]);
        list.ops.extend(grouped(Group::Behind, [ground]));
        let particle = |index: u8| Particle {
            center: [index % 7, index / 7].map(|cell| 15.3 + 28.0 * f32::from(cell)),
            length: 2.0 + f32::from(index) * 0.6,
            width: 0.4 + f32::from(index) * 0.3,
            angle: f32::from(index) * 1.7 - 20.0,
            color: color(0xffc0_40e0),
            frame: 0,
        };
        list.particles = (0..40).map(particle).collect();
        gpu.show(&list);
        gpu.assert_alike(&list, 3.0, &format!("{shape:?}"));
        let mesh = inspect::mesh(&mut gpu.painter, moving(&list), gpu.size).unwrap();
        let planes: Vec<_> = mesh.batches().iter().map(|batch| batch.plane).collect();
        assert_eq!(planes, [Plane::Behind, Plane::Front]);
    }
}
