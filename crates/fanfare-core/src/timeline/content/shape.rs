//! Rectangles, circles, stars and paths, filled and stroked.

use std::sync::Arc;

use super::Content;
use crate::timeline::plain::PlainShape;

use kurbo::{Affine, Rect};

use super::Draw;
use super::shine::{Shine, Shines};
use crate::display::{self, Blend, Geometry, Op, Paint, Path, Placement, Stroke, Style};
use crate::style::{Color, Ink};
use crate::timeline::Room;
use crate::timeline::clock::Clock;
use crate::timeline::declare::{Table, Written, choices, table};
use crate::timeline::fit;
use crate::timeline::node::{DrawContext, Inherited, Node};
use crate::timeline::track::{InkTrack, Track};

table! {
    /// A shape that has no fill, stroke, shine or clip is filled white.
    pub struct ShapeKeys as "every shape" {
        /// Inside it.
        fill: Written<Option<InkTrack>>,
        /// Along its outline.
        stroke: Written<Option<InkTrack>>,
        /// The stroke's.
        stroke_width: Track = 4.0,
        /// The stroke's ends and corners.
        cap: Cap = Cap::Round,
        /// The length of the stroke's dashes, and of their gaps.
        dash: Option<[f64; 2]>,
        /// Draws the stroke only this far, from 0 to 1. A circle starts at the top.
        trim: Track = 1.0,
        /// Draws the stroke only from here.
        trim_start: Track = 0.0,
        /// Keeps its children inside it.
        clip: bool,
        ..Slide,
        ..Extrusion,
        ..Shines,
    }
}

table! {
    pub struct Slide {
        /// Moves a linear gradient along itself, by so many of its lengths.
        slide: Track = 0.0,
    }
}

table! {
    pub struct Extrusion {
        /// Gives it a side, this deep, below it.
        #[within(-200.0, 200.0)]
        extrude: Option<f64>,
        /// Of that side.
        extrude_color: Color = "#000000/50%",
    }
}

table! {
    pub struct Origin {
        /// Which point of it is its position, in fractions.
        origin: [f64; 2] = [0.5, 0.5],
    }
}

choices! {
    pub enum Cap {
        Round = "round",
        Square = "square",
    }
}

#[derive(Clone, Debug)]
pub struct Shape {
    pub form: Form,
    pub fill: Option<InkTrack>,
    pub slide: Track,
    pub outline: Option<Outline>,
    pub extrusion: Option<(Color, f64)>,
    pub shines: Vec<Shine>,
}

#[derive(Clone, Debug)]
pub enum Form {
    Rect {
        size: [Track; 2],
        corner: Track,
        origin: [f64; 2],
    },
    Circle(Track),
    Path(Arc<Path>),
}

#[derive(Clone, Debug)]
pub struct Outline {
    ink: InkTrack,
    width: Track,
    cap: Cap,
    dash: Option<[f64; 2]>,
    /// The fractions of its length between which it is drawn.
    trim: [Track; 2],
}

impl Form {
    pub fn path(path: impl Into<Path>) -> Self {
        Self::Path(Arc::new(path.into()))
    }
}

impl Extrusion {
    /// Its colour and its depth.
    pub fn read(layer: Table<'_, Self>) -> Option<(Color, f64)> {
        let depth = layer.extrude()?;
        Some((layer.extrude_color(), depth))
    }
}

impl Shape {
    pub fn node(form: Form, layer: Table<'_, ShapeKeys>) -> Node {
        let (stroke, fill, clips) = (layer.stroke(), layer.fill(), layer.clip());
        let shines = layer.shared::<Shines>();
        let is_bare = stroke.is_none() && !clips && shines.shine().is_none();
        let white = || is_bare.then_some(InkTrack::Fixed(Ink::Solid(Color::WHITE)));
        let shape = Self {
            form,
            outline: stroke.flatten().map(|ink| Outline {
                ink,
                width: layer.stroke_width(),
                cap: layer.cap(),
                dash: layer.dash(),
                trim: [layer.trim_start(), layer.trim()],
            }),
            fill: fill.unwrap_or_else(white),
            slide: layer.shared::<Slide>().slide(),
            extrusion: Extrusion::read(layer.into()),
            shines: Shine::read_all(shines),
        };
        let mut node = match shape.unchanging() {
            Some(plain) => Node::at_rest(Content::Plain(Arc::new(plain)), Vec::new()),
            None => Node::new(shape),
        };
        node.clips = clips;
        node
    }

    fn unchanging(&self) -> Option<PlainShape> {
        let is_fixed = |track: &Track| track.drivers.is_empty();
        let keeps_form = match &self.form {
            Form::Rect { size, corner, .. } => size.iter().chain([corner]).all(is_fixed),
            Form::Circle(radius) => is_fixed(radius),
            Form::Path(_) => true,
        };
        let is_bare = self.outline.is_none() && self.extrusion.is_none() && self.shines.is_empty();
        let Some(InkTrack::Fixed(ink)) = &self.fill else {
            return None;
        };
        let geometry = self.geometry(&Clock::at(0.0));
        let bounds = geometry.bounds();
        (keeps_form && is_bare && is_fixed(&self.slide) && !bounds.is_zero_area()).then(|| {
            let paint = fit::paint(ink.clone(), bounds, self.slide.rest);
            PlainShape { geometry, paint }
        })
    }

    fn geometry(&self, clock: &Clock<'_>) -> Geometry {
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
}

impl Draw for Shape {
    fn ask_for(&self, room: &mut Room) {
        let parts = usize::from(self.fill.is_some()) + usize::from(self.outline.is_some());
        room.ops += parts * (1 + usize::from(self.extrusion.is_some())) + self.shines.len();
    }

    fn outline(&self, clock: &Clock<'_>) -> Option<Geometry> {
        Some(self.geometry(clock))
    }

    fn draw(&self, own: &Inherited, cx: &mut DrawContext<'_>) {
        let clock = cx.clock;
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
            cx.frame.list.ops.push(Op::Shape(shape));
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
    fn draw_over_children(&self, own: &Inherited, cx: &mut DrawContext<'_>) {
        if self.shines.is_empty() {
            return;
        }
        let geometry = self.geometry(&cx.clock);
        let style = match &self.outline {
            Some(outline) if self.fill.is_none() => {
                outline.stroke(&geometry, &cx.clock).map(Style::Stroke)
            }
            _ => Some(Style::Fill),
        };
        let Some(style) = style else {
            return;
        };
        for shine in &self.shines {
            if let Some((own, paint)) = shine.at(geometry.bounds(), own, &cx.clock) {
                cx.frame.list.ops.push(Op::Shape(display::Shape {
                    place: own.placement(Blend::Normal),
                    geometry: geometry.clone(),
                    style,
                    paint,
                }));
            }
        }
    }
}

impl Outline {
    /// Whole, with round corners.
    pub fn plain(ink: InkTrack, width: Track) -> Self {
        Self {
            ink,
            width,
            cap: Cap::Round,
            dash: None,
            trim: [0.0, 1.0].map(Track::fixed),
        }
    }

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
        let is_round = match self.cap {
            Cap::Round => true,
            Cap::Square => false,
        };
        let stroke = Stroke {
            width,
            round_caps: is_round,
            round_joins: is_round,
            dash,
        };
        (width > 0.0 && to > from).then_some(stroke)
    }
}
