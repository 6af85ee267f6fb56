//! Many small things in one op: particles, sprites and the points of a ribbon.

use std::ops::Range;
use std::sync::Arc;

use kurbo::{Point, Rect, Size, Vec2};

use super::{Placement, Vector};
use crate::style::Color;

#[derive(Clone, Debug)]
pub struct Particles {
    pub place: Placement,
    pub shape: ParticleShape,
    pub range: Range<usize>,
}

/// Each fills a particle's box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParticleShape {
    /// A line with round ends.
    Capsule,
    Ellipse,
    /// An ellipse whose alpha is (1 − r)² at the fraction r of its radius.
    Soft,
    Rectangle,
    /// Four points joined by quadratic curves whose control point is the centre.
    Glint,
}

/// One particle: a box about `center`, with its `length` along `angle`, in radians.
#[derive(Clone, Copy, Debug)]
pub struct Particle {
    pub center: [f32; 2],
    pub length: f32,
    pub width: f32,
    pub angle: f32,
    pub color: Color,
    /// Which cell of its sprite it shows.
    pub frame: u32,
}

/// Particles that each show a cell of a picture, stretched over their box and multiplied by their
/// colour. The cell's width lies along the particle's length.
#[derive(Clone, Debug)]
pub struct Sprites {
    pub place: Placement,
    pub sprite: Arc<Sprite>,
    pub range: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct Sprite {
    /// One of the pack's images, or else a slot that the game fills.
    pub name: Arc<str>,
    pub is_of_pack: bool,
    /// Present for an SVG.
    pub drawing: Option<Arc<Vector>>,
    /// Never empty. All have one size.
    pub cells: Arc<[Cell]>,
    /// Of the largest particle, which an SVG must be sharp at.
    pub largest: Size,
    pub is_smooth: bool,
}

/// A part of a bitmap.
#[derive(Clone, Debug)]
pub struct Cell {
    pub name: Arc<str>,
    /// In fractions of the bitmap.
    pub crop: Rect,
}

/// A strip through some points, each with its own width and colour.
#[derive(Clone, Debug)]
pub struct Ribbon {
    pub place: Placement,
    /// Indexes the list's `points`.
    pub range: Range<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct RibbonPoint {
    pub center: [f32; 2],
    /// From the centre to one edge. The other is opposite.
    pub across: [f32; 2],
    pub color: Color,
}

impl RibbonPoint {
    pub fn middle(&self) -> Point {
        Point::new(self.center[0].into(), self.center[1].into())
    }

    pub fn edges(&self) -> [Point; 2] {
        let across = Vec2::new(self.across[0].into(), self.across[1].into());
        [self.middle() + across, self.middle() - across]
    }
}
