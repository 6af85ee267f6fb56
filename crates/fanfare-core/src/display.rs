//! The display list: what a frame shows. Not public API.
//!
//! An op's transform and opacity lead to the flip or isolated group that holds it, or else to the
//! stage. So a group's ops stay the same while the group moves or fades.

mod drawing;
mod effect;
mod flow;
mod group;
mod particles;
mod text;
mod walk;

use std::sync::Arc;

pub use drawing::{Bitmap, Blob, Rendering, Vector, VectorOp};
pub use effect::{Dissolve, Effect};
pub use flow::{Extent, Flow, FlowPart, Flowed};
pub use group::{Child, Flip, Group, Isolated, OpenGroup, Plane, Slice};
use kurbo::{Affine, BezPath, Ellipse, PathEl, Point, Rect, Shape as _, Size};
pub use particles::{
    Cell, Particle, ParticleShape, Particles, Ribbon, RibbonPoint, Sprite, Sprites,
};
use serde::{Deserialize, Serialize};
pub use text::*;
pub use walk::Item;

use crate::hash::Hash;
use crate::light::LightSpec;
use crate::path_data;
use crate::style::{Color, Stop};

#[derive(Clone, Debug, Default)]
pub struct DisplayList {
    /// The whole viewport in stage units. It contains the stage, whose top left is (0, 0).
    pub view: Rect,
    /// Back to front.
    pub ops: Vec<Op>,
    /// The side of the cells that it is drawn on, in stage units. 0 for none.
    pub pixel: f64,
    /// What `Particles::range` and `Sprites::range` index.
    pub particles: Vec<Particle>,
    /// What `Ribbon::range` indexes.
    pub points: Vec<RibbonPoint>,
    /// What `Text::range` indexes.
    pub chars: String,
    /// What `Isolated::effects` indexes.
    pub effects: Vec<Effect>,
    /// The ops that rows and columns have yet to place.
    pub flows: Vec<Flowed>,
    /// For each op, the layer that drew it, as an index into the pack's `places`. It may end early.
    pub layers: Vec<Option<usize>>,
}

#[derive(Clone, Debug)]
pub enum Op {
    Shape(Shape),
    /// Paints everywhere, past the edges of the view too.
    Ground(Placement, Paint),
    Text(Text),
    Raster(Raster),
    /// One of the pack's SVGs, laid out as a raster would be.
    Drawing(Arc<Vector>, Raster),
    Light(Light),
    Particles(Particles),
    Sprites(Sprites),
    Ribbon(Ribbon),
    /// Holds so many of the ops that follow.
    Group(Group, usize),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blend {
    #[default]
    Normal,
    /// Sums premultiplied colour and alpha, as Canvas2D's `lighter`.
    Add,
    Screen,
}

/// How an op lies in what holds it.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub transform: Affine,
    pub opacity: f32,
    pub blend: Blend,
}

#[derive(Clone, Debug)]
pub enum Geometry {
    /// A rectangle and the radius of its corners.
    Rect(Rect, f64),
    /// Centred on the origin. Its outline starts at the top and runs clockwise.
    Circle(f64),
    Path(Arc<Path>),
}

/// A path, measured once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Path {
    pub curve: BezPath,
    pub bounds: Rect,
    pub length: f64,
    /// Equal for equal curves: painters may keep their own form of it under this.
    pub key: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Paint {
    Solid(Color),
    Gradient(Gradient),
}

/// Padded at both ends. Its stops lie close enough, where alpha changes, that it makes no
/// difference whether a painter mixes them premultiplied.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gradient {
    /// `None` runs from (0, 0) to (1, 0). A point runs from there out to the unit circle.
    pub focus: Option<Point>,
    /// From the space above to the item's own.
    pub transform: Affine,
    pub stops: Arc<[Stop]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    Fill,
    FillEvenOdd,
    Stroke(Stroke),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stroke {
    pub width: f64,
    /// Otherwise butt.
    pub round_caps: bool,
    /// Otherwise mitred, with a limit of 4.
    pub round_joins: bool,
    /// On, off, and the offset into that pattern.
    pub dash: Option<[f64; 3]>,
}

#[derive(Clone, Debug)]
pub struct Shape {
    pub place: Placement,
    pub geometry: Geometry,
    pub style: Style,
    pub paint: Paint,
}

/// A bitmap stretched over `size`, which is centred on the origin.
#[derive(Clone, Debug)]
pub struct Raster {
    pub place: Placement,
    /// A raster among the pack's `images`, or else a slot that the game fills.
    pub name: Arc<str>,
    /// The part to show, in fractions of the image.
    pub crop: Rect,
    pub size: Size,
    pub fit: Fit,
    /// Otherwise each pixel stays a square.
    pub is_smooth: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    Contain,
    Cover,
    Stretch,
}

/// A sprite of soft light over the square from (-1, -1) to (1, 1).
#[derive(Clone, Debug)]
pub struct Light {
    pub place: Placement,
    pub key: u64,
    pub spec: Arc<LightSpec>,
}

impl DisplayList {
    /// Notes the layer that drew the ops added since the last call.
    #[inline]
    pub fn attribute(&mut self, layer: Option<usize>) {
        if self.layers.len() + 1 == self.ops.len() {
            self.layers.push(layer);
        } else {
            self.layers.resize(self.ops.len(), layer);
        }
    }

    /// Keeps its memory.
    pub fn clear(&mut self) {
        self.ops.clear();
        self.particles.clear();
        self.points.clear();
        self.chars.clear();
        self.effects.clear();
        self.flows.clear();
        self.layers.clear();
    }
}

macro_rules! place_of {
    ($op:expr) => {
        match $op {
            Op::Shape(Shape { place, .. })
            | Op::Ground(place, _)
            | Op::Text(Text { place, .. })
            | Op::Raster(Raster { place, .. })
            | Op::Drawing(_, Raster { place, .. })
            | Op::Light(Light { place, .. })
            | Op::Particles(Particles { place, .. })
            | Op::Sprites(Sprites { place, .. })
            | Op::Ribbon(Ribbon { place, .. })
            | Op::Group(Group::Flip(Flip { place, .. }), _)
            | Op::Group(Group::Isolated(Isolated { place, .. }), _) => Some(place),
            Op::Group(
                Group::Clip(..) | Group::Mask { .. } | Group::Sliced(_) | Group::Behind,
                _,
            ) => None,
        }
    };
}

impl Op {
    /// The name of a bitmap that it shows, if that may be a slot.
    pub fn image(&self) -> Option<&Arc<str>> {
        match self {
            Self::Raster(raster) => Some(&raster.name),
            Self::Sprites(it) if !it.sprite.is_of_pack => Some(&it.sprite.name),
            _ => None,
        }
    }

    /// Of the groups, only a flip and an isolated one have one.
    pub fn place(&self) -> Option<&Placement> {
        place_of!(self)
    }

    pub fn place_mut(&mut self) -> Option<&mut Placement> {
        place_of!(self)
    }
}

impl Placement {
    /// Opaque, and laid over what is there.
    pub fn at(transform: Affine) -> Self {
        Self {
            transform,
            opacity: 1.0,
            blend: Blend::Normal,
        }
    }
}

impl Geometry {
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Rect(rect, _) => *rect,
            Self::Circle(radius) => Rect::new(-radius, -radius, *radius, *radius),
            Self::Path(path) => path.bounds,
        }
    }

    pub fn length(&self) -> f64 {
        use std::f64::consts::TAU;
        match self {
            Self::Rect(rect, corner) => 2.0 * (rect.width() + rect.height()) + (TAU - 8.0) * corner,
            Self::Circle(radius) => TAU * radius,
            Self::Path(path) => path.length,
        }
    }

    /// A rectangle's outline starts at its left side, just below the top corner.
    pub fn to_path(&self) -> BezPath {
        const TOLERANCE: f64 = 0.05;
        match self {
            Self::Rect(rect, corner) => rect.to_rounded_rect(*corner).to_path(TOLERANCE),
            Self::Circle(radius) => {
                let upright = Affine::new([0.0, -1.0, 1.0, 0.0, 0.0, 0.0]);
                let mut circle =
                    Ellipse::new(Point::ZERO, (*radius, *radius), 0.0).to_path(TOLERANCE);
                circle.close_path();
                upright * circle
            }
            Self::Path(path) => path.curve.clone(),
        }
    }
}

impl From<BezPath> for Path {
    fn from(curve: BezPath) -> Self {
        let with_element = |hash: Hash, element: PathEl| {
            let (verb, points): (u64, &[Point]) = match element {
                PathEl::ClosePath => (0, &[]),
                PathEl::LineTo(end) => (1, &[end]),
                PathEl::QuadTo(handle, end) => (2, &[handle, end]),
                PathEl::CurveTo(first, second, end) => (3, &[first, second, end]),
                PathEl::MoveTo(start) => (4, &[start]),
            };
            let with_point = |hash: Hash, point: &Point| hash.number(point.x).number(point.y);
            points.iter().fold(hash.word(verb), with_point)
        };
        let key = curve.iter().fold(Hash(1), with_element);
        Self {
            bounds: curve.bounding_box(),
            length: curve.perimeter(0.05),
            key: key.0,
            curve,
        }
    }
}

impl TryFrom<String> for Path {
    type Error = String;

    /// Reads SVG path data.
    fn try_from(data: String) -> Result<Self, String> {
        const FARTHEST: f64 = 1e6;
        let curve = path_data::read(&data)?;
        let reach = curve.control_box().abs();
        let is_near = [reach.x0, reach.y0, reach.x1, reach.y1]
            .iter()
            .all(|edge| edge.abs() < FARTHEST);
        if curve.is_finite() && is_near {
            Ok(curve.into())
        } else {
            Err(format!("a point lies more than {FARTHEST} units away"))
        }
    }
}

impl From<Path> for String {
    fn from(path: Path) -> Self {
        path.curve.to_svg()
    }
}
