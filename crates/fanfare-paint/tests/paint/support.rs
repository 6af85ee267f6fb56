//! Display lists built by hand, and the pictures that they make.

use std::sync::Arc;

use fanfare_core::display::*;
use fanfare_core::light::{LightForm, LightSpec};
use fanfare_core::pack::{Blob, PackData};
use fanfare_core::style::{Color, Stop};
use fanfare_paint::inspect::{self, Report, TextFills};
use fanfare_paint::{Painter, Pixels};
use kurbo::{Affine, Point, Rect};

pub fn painter() -> Painter {
    let mut pack = PackData::default();
    for (name, folder) in [
        ("nunito", "base"),
        ("lilita-one", "base"),
        ("cinzel-black", "craft"),
    ] {
        let packs = concat!(env!("CARGO_MANIFEST_DIR"), "/../../packs");
        let file = std::fs::read(format!("{packs}/{folder}/fonts/{name}.ttf")).unwrap();
        pack.fonts.insert(name.into(), Blob(pack.blobs.len()));
        pack.blobs.push(file.into());
    }
    Painter::new(&pack.into_pack())
}

pub fn list(width: f64, height: f64, ops: impl IntoIterator<Item = Op>) -> DisplayList {
    DisplayList {
        view: Rect::new(0.0, 0.0, width, height),
        ops: ops.into_iter().collect(),
        ..Default::default()
    }
}

pub struct Painted {
    pub pixels: Pixels,
    pub report: Report,
}

/// Paints at one pixel to a unit.
pub fn paint_with(painter: &mut Painter, list: &DisplayList) -> Painted {
    let size = [list.view.width() as u32, list.view.height() as u32];
    let (pixels, report) = inspect::paint(painter, list, size, TextFills::Shown).unwrap();
    let pixels = pixels.clone();
    Painted { pixels, report }
}

pub fn paint(list: &DisplayList) -> Painted {
    paint_with(&mut painter(), list)
}

impl Painted {
    pub fn all(&self) -> &[[u8; 4]] {
        self.pixels.premultiplied().as_chunks().0
    }

    pub fn at(&self, x: usize, y: usize) -> [u8; 4] {
        self.all()[y * self.pixels.width() as usize + x]
    }

    #[track_caller]
    pub fn assert_at(&self, x: usize, y: usize, expected: [u8; 4]) {
        let found = self.at(x, y);
        let is_near = (0..4).all(|channel| found[channel].abs_diff(expected[channel]) <= 2);
        assert!(is_near, "({x}, {y}) is {found:?}, not {expected:?}");
    }

    /// The box around the pixels that are mostly opaque.
    pub fn inked(&self) -> Rect {
        let width = self.pixels.width() as usize;
        let opaque = self
            .all()
            .iter()
            .enumerate()
            .filter(|(_, pixel)| pixel[3] > 127);
        let corners = opaque.map(|(at, _)| Point::new((at % width) as f64, (at / width) as f64));
        let squares = corners.map(|corner| Rect::from_origin_size(corner, (1.0, 1.0)));
        squares
            .reduce(|all, one| all.union(one))
            .unwrap_or_default()
    }

    pub fn greatest_difference(&self, other: &Self) -> u8 {
        let pairs = self
            .pixels
            .premultiplied()
            .iter()
            .zip(other.pixels.premultiplied());
        pairs.map(|(a, b)| a.abs_diff(*b)).max().unwrap()
    }
}

/// From `0xrrggbbaa`.
pub fn color(hex: u32) -> Color {
    let [r, g, b, a] = hex.to_be_bytes().map(|level| f32::from(level) / 255.0);
    Color { r, g, b, a }
}

pub fn solid(hex: u32) -> Paint {
    Paint::Solid(color(hex))
}

pub fn stops(stops: &[(f32, u32)]) -> Vec<Stop> {
    let stop = |&(offset, hex)| Stop {
        offset,
        color: color(hex),
    };
    stops.iter().map(stop).collect()
}

pub fn gradient(transform: Affine, focus: Option<Point>, colors: &[(f32, u32)]) -> Paint {
    Paint::Gradient(Gradient {
        focus,
        transform,
        stops: stops(colors).into(),
    })
}

pub fn place(transform: Affine, blend: Blend) -> Placement {
    Placement {
        transform,
        opacity: 1.0,
        blend,
    }
}

pub fn at(x: f64, y: f64) -> Placement {
    place(Affine::translate((x, y)), Blend::Normal)
}

pub fn rect([x0, y0, x1, y1]: [f64; 4]) -> Geometry {
    Geometry::Rect(Rect::new(x0, y0, x1, y1), 0.0)
}

pub fn fill(geometry: Geometry, paint: Paint, blend: Blend) -> Op {
    let place = place(Affine::IDENTITY, blend);
    Op::Shape(Shape {
        place,
        geometry,
        style: Style::Fill,
        paint,
    })
}

pub fn light(form: LightForm, ramp: &[(f32, u32)], [x, y, radius]: [f64; 3], blend: Blend) -> Op {
    let spec = LightSpec {
        form,
        ramp: stops(ramp),
    };
    Op::Light(Light {
        place: place(Affine::translate((x, y)).pre_scale(radius), blend),
        key: spec.key(),
        spec: Arc::new(spec),
    })
}

pub fn style(size: f64, width: f64) -> TextStyle {
    TextStyle {
        min_size: size / 2.0,
        line_height: 1.2,
        ..TextStyle::plain("nunito".into(), size, width)
    }
}

/// Adds white text, and hands it back to be changed.
pub fn write<'a>(
    list: &'a mut DisplayList,
    text: &str,
    place: Placement,
    style: TextStyle,
) -> &'a mut Text {
    let start = list.chars.len();
    list.chars.push_str(text);
    list.ops.push(Op::Text(Text {
        place,
        range: start..list.chars.len(),
        marked: start..list.chars.len(),
        style: Arc::new(style),
        fill: solid(0xffff_ffff),
        shine: None,
        letters: Letters::default(),
        source: 0,
    }));
    match list.ops.last_mut() {
        Some(Op::Text(text)) => text,
        _ => unreachable!(),
    }
}

pub const CLEAR: [u8; 4] = [0; 4];
pub const WHITE: [u8; 4] = [255; 4];
pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];

/// One text in the middle of 600 by 200 pixels.
pub fn label(text: &str, style: TextStyle, change: impl FnOnce(&mut Text)) -> DisplayList {
    let mut list = list(600.0, 200.0, []);
    change(write(&mut list, text, at(300.0, 100.0), style));
    list
}

pub fn paint_text(text: &str, style: TextStyle) -> Painted {
    paint(&label(text, style, |_| {}))
}

/// Has the first `count` letters arrive, and no other begin.
pub fn arrive(text: &mut Text, count: u16) {
    text.letters.arriving = Some(f32::from(count) * 10.0 - 5.0);
    Arc::make_mut(&mut text.style).arrival = Arrival {
        each: 10.0,
        duration: 1.0,
        offset: (0.0, 30.0).into(),
        scale: 2.0,
        ..Arrival::default()
    };
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}

/// A group and all that it holds.
pub fn grouped(group: Group, inside: impl IntoIterator<Item = Op>) -> Vec<Op> {
    let mut ops: Vec<Op> = inside.into_iter().collect();
    ops.insert(0, Op::Group(group, ops.len()));
    ops
}

/// Holds the next so many ops.
pub fn clip(transform: Affine, geometry: Geometry, count: usize) -> Op {
    Op::Group(Group::Clip(transform, geometry), count)
}

pub fn every_effect(length: f64, share: f64) -> [Effect; 11] {
    let (color, offset) = (color(0xff8000c0), (length, -length / 2.0).into());
    [
        Effect::Blur(length),
        Effect::Tint(color),
        Effect::Flash(color),
        Effect::Outline {
            width: length,
            color,
        },
        Effect::Dissolve(Dissolve {
            share,
            size: length * 4.0,
            seed: Default::default(),
            edge: share / 4.0,
            color,
        }),
        Effect::Saturate(share * 2.0),
        Effect::Shadow {
            offset,
            sigma: length,
            color,
        },
        Effect::Bloom {
            sigma: length,
            strength: share * 3.0,
            threshold: share,
        },
        Effect::Pixelate(length),
        Effect::Split(offset),
        Effect::Ripple {
            height: length,
            length: length * 8.0,
            phase: share,
        },
    ]
}
