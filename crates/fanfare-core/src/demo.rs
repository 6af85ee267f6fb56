//! What a demonstration draws around the engine's frame: the game's screen under it, pieces of that
//! screen moved by the frame's curves, and a ring for each tap. Exports and the Studio share it.

use std::sync::Arc;

use kurbo::{Affine, Rect, Vec2};

use crate::display::{
    DisplayList, Fit, Geometry, Group, Op, Paint, Placement, Raster, Shape, Stroke, Style,
};
use crate::frame::Frame;
use crate::pack::{self, Crop, Example, Pack};
use crate::style::{Color, Ink};
use crate::time::Time;
use crate::timeline::draw_image;

/// The slot that a host fills with the user's own capture. No image of a pack can have this name.
pub const CAPTURE: &str = ":capture";

/// Milliseconds for which a ring closes in before its tap, and fades after it.
const APPROACH: f64 = 200.0;
const RELEASE: f64 = 320.0;
const RING_RADIUS: f64 = 30.0;
const SHADE: Color = Color {
    r: 0.04,
    g: 0.04,
    b: 0.07,
    a: 1.0,
};

#[derive(Clone, Debug)]
pub struct Demo {
    pack: Pack,
    example: Arc<Example>,
    has_capture: bool,
    is_before: bool,
    frame: Frame,
}

impl Demo {
    pub fn new(pack: &Pack, example: &Example) -> Self {
        Self {
            pack: pack.clone(),
            example: Arc::new(example.clone()),
            has_capture: false,
            is_before: false,
            frame: Frame::default(),
        }
    }

    /// Draws the slot [`CAPTURE`] in place of the example's own pictures.
    #[must_use]
    pub fn over_capture(mut self) -> Self {
        self.has_capture = true;
        self
    }

    /// Shows the game as it is without the moment. The taps stay.
    #[must_use]
    pub fn before(mut self, is_before: bool) -> Self {
        self.is_before = is_before;
        self
    }

    /// The engine's frame of that time, with the demonstration around it.
    pub fn around(&mut self, inner: &Frame, time: Time) -> &Frame {
        let mut frame = std::mem::take(&mut self.frame);
        frame.clear();
        (frame.list.view, frame.list.pixel) = (inner.list.view, inner.list.pixel);
        let screen = frame.list.open(Group::Behind);
        self.draw_screen(&mut frame.list, Vec2::ZERO);
        if !self.is_before {
            for crop in &self.example.crops {
                self.draw_crop(&mut frame.list, crop, inner);
            }
        }
        frame.list.close(screen);
        if !self.is_before {
            // Images add no particles, characters or effects, so the inner ranges still hold.
            frame.list.attribute(None);
            frame.list.layers.extend_from_slice(&inner.list.layers);
            frame.list.effects.extend_from_slice(&inner.list.effects);
            frame.list.append_flows(&inner.list);
            frame.list.ops.extend_from_slice(&inner.list.ops);
            frame
                .list
                .particles
                .extend_from_slice(&inner.list.particles);
            frame.list.points.extend_from_slice(&inner.list.points);
            frame.list.chars.push_str(&inner.list.chars);
            frame.buttons.extend_from_slice(&inner.buttons);
            for curve in inner.curves() {
                frame.curves.push(curve.play, &curve.name, curve.value);
            }
        }
        for &[at, x, y] in &self.example.taps {
            draw_tap(&mut frame.list, Vec2::new(x, y), time.as_millis_f64() - at);
        }
        self.frame = frame;
        &self.frame
    }

    fn screen(&self) -> Option<&str> {
        let before = self.example.before.as_deref().filter(|_| self.is_before);
        let capture = self.has_capture.then_some(CAPTURE);
        capture.or(before).or(self.example.backdrop.as_deref())
    }

    /// A capture shows the whole viewport. An example's own picture shows the stage, as its taps
    /// and facts are placed on that.
    fn draw_screen(&self, list: &mut DisplayList, offset: Vec2) {
        let Some(name) = self.screen() else {
            return;
        };
        let area = match list.view {
            view if self.has_capture => view,
            view if view.height() > view.width() => Rect::new(0.0, 0.0, 1080.0, 1920.0),
            _ => Rect::new(0.0, 0.0, 1920.0, 1080.0),
        };
        let how = Raster {
            place: placed(area.center().to_vec2() + offset),
            name: name.into(),
            crop: Rect::new(0.0, 0.0, 1.0, 1.0),
            size: area.size(),
            fit: Fit::Cover,
            is_smooth: true,
        };
        draw_image(pack::data(&self.pack).images.get(name), how, list);
    }

    fn draw_crop(&self, list: &mut DisplayList, crop: &Crop, inner: &Frame) {
        let value = |name: &Option<String>| -> f64 {
            let curves = inner.curves().iter();
            let named = curves.filter(|curve| Some(&*curve.name) == name.as_deref());
            named.map(|curve| curve.value).sum()
        };
        let offset = Vec2::new(value(&crop.x), value(&crop.y));
        if offset == Vec2::ZERO || self.screen().is_none() {
            return;
        }
        let [left, top, width, height] = crop.area;
        let area = Geometry::Rect(Rect::new(left, top, left + width, top + height), 0.0);
        let palette = &pack::data(&self.pack).theme.palette;
        if let Some(Ok(Ink::Solid(color))) =
            crop.hole.as_ref().map(|ink| Ink::parse(ink, &[palette]))
        {
            list.ops
                .push(shape(Vec2::ZERO, area.clone(), Style::Fill, color));
        }
        let clip = list.open(Group::Clip(Affine::translate(offset), area));
        self.draw_screen(list, offset);
        list.close(clip);
    }
}

/// A white ring with a dark edge, so that it shows on any game.
fn draw_tap(list: &mut DisplayList, center: Vec2, age: f64) {
    let away = if age < 0.0 {
        -age / APPROACH
    } else {
        age / RELEASE
    };
    if away >= 1.0 {
        return;
    }
    let opacity = (1.0 - away * away) as f32;
    let spread = if age < 0.0 {
        0.7 * away * away
    } else {
        0.2 * away
    };
    let ring = Geometry::Circle(RING_RADIUS * (1.0 + spread));
    let stroke = |width| {
        Style::Stroke(Stroke {
            width,
            round_caps: false,
            round_joins: true,
            dash: None,
        })
    };
    let pressed = if age < 0.0 { 0.12 } else { 0.4 };
    let layers = [
        (Style::Fill, Color::WHITE.faded(pressed)),
        (stroke(9.0), SHADE.faded(0.55)),
        (stroke(4.0), Color::WHITE),
    ];
    for (style, color) in layers {
        list.ops
            .push(shape(center, ring.clone(), style, color.faded(opacity)));
    }
}

fn placed(offset: Vec2) -> Placement {
    Placement::at(Affine::translate(offset))
}

fn shape(offset: Vec2, geometry: Geometry, style: Style, color: Color) -> Op {
    Op::Shape(Shape {
        place: placed(offset),
        geometry,
        style,
        paint: Paint::Solid(color),
    })
}
