//! Rectangles, circles, stars and paths, filled and stroked.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Rect};

use super::shine::Shine;
use crate::display::{self, Blend, Geometry, Op, Paint, Path, Placement, Stroke, Style};
use crate::pack::{Key, Kind};
use crate::style::{Color, Ink};
use crate::timeline::clock::Clock;
use crate::timeline::fit;
use crate::timeline::node::{Canvas, Inherited};
use crate::timeline::stage::Reader;
use crate::timeline::track::{InkTrack, Track};

#[derive(Clone, Debug)]
pub struct Shape {
    form: Form,
    pub fill: Option<InkTrack>,
    slide: Track,
    outline: Option<Outline>,
    extrusion: Option<(Color, f64)>,
    shines: Vec<Shine>,
}

#[derive(Clone, Debug)]
enum Form {
    Rect {
        size: [Track; 2],
        corner: Track,
        origin: [f64; 2],
    },
    Circle(Track),
    Path(Arc<Path>),
}

#[derive(Clone, Debug)]
struct Outline {
    ink: InkTrack,
    width: Track,
    is_round: bool,
    dash: Option<[f64; 2]>,
    /// The fractions of its length between which it is drawn.
    trim: [Track; 2],
}

impl Shape {
    pub fn read(kind: Kind, layer: &Reader<'_>) -> Option<Self> {
        let form = match kind {
            Kind::Rect => Form::Rect {
                size: layer.track_pair(Key::Value, 0.0),
                corner: layer.track(Key::Corner, 0.0),
                origin: layer.pair(Key::Origin, [0.5; 2]),
            },
            Kind::Circle => Form::Circle(layer.track(Key::Value, 0.0)),
            Kind::Star => Form::Path(Arc::new(star(layer).into())),
            _ => {
                let path = Path::try_from(layer.text(Key::Value)?.to_string());
                Form::Path(Arc::new(layer.or_warn(path)?))
            }
        };
        let mut shape = Self::with_form(form, layer);
        if !layer.has(Key::Fill)
            && !layer.has(Key::Stroke)
            && !layer.has(Key::Shine)
            && !layer.flag(Key::Clip)
        {
            shape.fill = Some(InkTrack::Fixed(Ink::Solid(Color::WHITE)));
        }
        Some(shape)
    }

    /// A button's body: a pill, unless the layer says otherwise.
    pub fn read_pill(size: [f64; 2], layer: &Reader<'_>) -> Self {
        let corner = layer.track(Key::Corner, size[1] / 2.0);
        Self::with_form(
            Form::Rect {
                size: size.map(Track::fixed),
                corner,
                origin: [0.5; 2],
            },
            layer,
        )
    }

    fn with_form(form: Form, layer: &Reader<'_>) -> Self {
        let outline = layer.ink_track(Key::Stroke).map(|ink| Outline {
            ink,
            width: layer.track(Key::StrokeWidth, 4.0),
            is_round: !layer.is(Key::Cap, "square"),
            dash: layer
                .has(Key::Dash)
                .then(|| layer.pair(Key::Dash, [0.0; 2])),
            trim: [
                layer.track(Key::TrimStart, 0.0),
                layer.track(Key::Trim, 1.0),
            ],
        });
        Self {
            form,
            fill: layer.ink_track(Key::Fill),
            slide: layer.track(Key::Slide, 0.0),
            outline,
            extrusion: layer.extrusion(),
            shines: Shine::read_all(layer),
        }
    }

    pub fn most_ops(&self) -> usize {
        let parts = usize::from(self.fill.is_some()) + usize::from(self.outline.is_some());
        parts * (1 + usize::from(self.extrusion.is_some())) + self.shines.len()
    }

    pub fn geometry(&self, clock: &Clock<'_>) -> Geometry {
        let length = |track: &Track| track.at(clock).clamp(0.0, 1e5);
        match &self.form {
            Form::Rect {
                size,
                corner,
                origin,
            } => {
                let (width, height) = (length(&size[0]), length(&size[1]));
                let rect = Rect::from_origin_size(
                    (-width * origin[0], -height * origin[1]),
                    (width, height),
                );
                Geometry::Rect(rect, length(corner).min(width.min(height) / 2.0))
            }
            Form::Circle(radius) => Geometry::Circle(length(radius)),
            Form::Path(path) => Geometry::Path(path.clone()),
        }
    }

    pub fn draw(&self, own: &Inherited, canvas: &mut Canvas<'_>) {
        let clock = canvas.clock;
        let geometry = self.geometry(&clock);
        let bounds = geometry.bounds();
        if bounds.is_zero_area() && !matches!(geometry, Geometry::Path(_)) {
            return;
        }
        let place = own.placement(Blend::Normal);
        let slide = self.slide.at(&clock);
        let fill = self
            .fill
            .as_ref()
            .map(|ink| (Style::Fill, fit::paint(ink.at(&clock), bounds, slide)));
        let stroke = self.outline.as_ref().and_then(|outline| {
            let stroke = outline.stroke(&geometry, &clock)?;
            let bounds = bounds.inflate(stroke.width / 2.0, stroke.width / 2.0);
            Some((
                Style::Stroke(stroke),
                fit::paint(outline.ink.at(&clock), bounds, slide),
            ))
        });
        let mut push = |place, style, paint| {
            let shape = display::Shape {
                place,
                geometry: geometry.clone(),
                style,
                paint,
            };
            canvas.frame.list.ops.push(Op::Shape(shape));
        };
        if let Some((color, depth)) = self.extrusion {
            let lowered = Placement {
                transform: place.transform * Affine::translate((0.0, depth)),
                ..place
            };
            for (style, _) in fill.iter().chain(&stroke) {
                push(lowered, *style, Paint::Solid(color));
            }
        }
        for (style, paint) in fill.into_iter().chain(stroke) {
            push(place, style, paint);
        }
    }

    /// Over the fill, or along the stroke of a shape that has none.
    pub fn draw_shine(&self, own: &Inherited, canvas: &mut Canvas<'_>) {
        if self.shines.is_empty() {
            return;
        }
        let geometry = self.geometry(&canvas.clock);
        let style = match &self.outline {
            Some(outline) if self.fill.is_none() => {
                outline.stroke(&geometry, &canvas.clock).map(Style::Stroke)
            }
            _ => Some(Style::Fill),
        };
        if let Some(style) = style {
            draw_shines(&self.shines, &geometry, style, own, canvas);
        }
    }
}

pub fn draw_shines(
    shines: &[Shine],
    geometry: &Geometry,
    style: Style,
    own: &Inherited,
    canvas: &mut Canvas<'_>,
) {
    for shine in shines {
        if let Some(paint) = shine.paint(geometry.bounds(), &canvas.clock) {
            let place = Inherited {
                blend: shine.blend.or(own.blend),
                ..*own
            }
            .placement(Blend::Normal);
            let shape = display::Shape {
                place,
                geometry: geometry.clone(),
                style,
                paint,
            };
            canvas.frame.list.ops.push(Op::Shape(shape));
        }
    }
}

impl Outline {
    /// `None` when nothing of it is drawn.
    fn stroke(&self, geometry: &Geometry, clock: &Clock<'_>) -> Option<Stroke> {
        const MOST_DASHES: f64 = 2000.0;
        let width = self.width.at(clock).min(1e4);
        let [from, to] = [0, 1].map(|end| self.trim[end].at(clock).clamp(0.0, 1.0));
        let length = geometry.length();
        let dash = if from > 0.0 || to < 1.0 {
            // One dash, and a gap long enough that no second one appears.
            let drawn = (to - from) * length;
            let gap = 2.0 * length + 1.0;
            Some([drawn, gap, drawn + gap - from * length])
        } else {
            let is_sparse =
                |[on, off]: &[f64; 2]| on.min(*off) >= 0.0 && on + off > length / MOST_DASHES;
            self.dash
                .filter(is_sparse)
                .map(|[on, off]| [on.max(0.01), off, 0.0])
        };
        let stroke = Stroke {
            width,
            round_caps: self.is_round,
            round_joins: self.is_round,
            dash,
        };
        (width > 0.0 && to > from).then_some(stroke)
    }
}

/// Its first point is at the top. With `inner = 1` it is a regular polygon.
fn star(layer: &Reader<'_>) -> BezPath {
    let radius = layer.number(Key::Value, 0.0).clamp(0.0, 1e5);
    let points = layer.number(Key::Points, 5.0).clamp(2.0, 200.0) as u32;
    let inner = layer.number(Key::Inner, 0.5).clamp(0.0, 1.0);
    let mut path = BezPath::new();
    path.move_to((0.0, -radius));
    for corner in (1..2 * points).filter(|corner| corner % 2 == 0 || inner < 1.0) {
        let reach = if corner % 2 == 0 {
            radius
        } else {
            radius * inner
        };
        let degrees = f64::from(corner) * 180.0 / f64::from(points) - 90.0;
        path.line_to((fit::heading(degrees) * reach).to_point());
    }
    path.close_path();
    path
}
