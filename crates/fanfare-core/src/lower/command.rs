//! What a backend does. Every transform leads to the pixels of the surface that is being drawn on.

use std::ops::Range;
use std::sync::Arc;

use kurbo::{Affine, Rect, Vec2};

use crate::display::{Cell, Geometry, Light, Paint, Particles, Placement, Raster, Ribbon, Shape};
use crate::style::Color;
use crate::text::Run;

#[derive(Clone, Debug)]
pub enum Command {
    Shape(Shape),
    /// Paints every pixel.
    Flood(Placement, Paint),
    FillRun(FillRun),
    Backing(Backing),
    Raster(Raster),
    Light(Light),
    Particles(Particles),
    Sprites(SpriteBatch),
    Ribbon(Ribbon),
    PushClip(Affine, Geometry),
    PopClip,
    /// Clears a surface, and draws there with no clip until the matching `Finish`.
    Begin(Surface),
    Finish,
    /// Changes a finished surface in place.
    Filter(Surface, Filter),
    Composite(Composite),
    Turn(Turn),
}

/// Particles that each show their `frame` of `cells`, as [`Sprites`](crate::display::Sprites) says.
#[derive(Clone, Debug)]
pub struct SpriteBatch {
    pub place: Placement,
    pub cells: Arc<[Cell]>,
    /// For an SVG: the cells are parts of this, and not of the bitmaps that they name.
    pub drawn: Option<DrawnSprite>,
    pub is_smooth: bool,
    /// Indexes the list's `particles`.
    pub range: Range<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct DrawnSprite {
    pub surface: Surface,
    /// Equal for equal pixels, within one pack.
    pub key: u64,
}

/// Fills the letters of a run. Those with colours of their own keep them.
#[derive(Clone, Debug)]
pub struct FillRun {
    pub run: Arc<Run>,
    pub place: Placement,
    pub fill: Paint,
    /// Painted over the fill.
    pub shine: Option<Paint>,
    /// From the space of both paints to the run's.
    pub paint_space: Affine,
}

/// An outline or an extrusion: all within `reach` of some runs as they move down by `depth`,
/// filled as one shape.
#[derive(Clone, Debug)]
pub struct Backing {
    pub runs: Vec<PlacedRun>,
    /// Equal for equal `runs`, if they are at rest.
    pub key: Option<u64>,
    pub place: Placement,
    pub bounds: Rect,
    pub color: Color,
    pub reach: f64,
    pub depth: f64,
}

#[derive(Clone, Debug)]
pub struct PlacedRun {
    pub run: Arc<Run>,
    pub transform: Affine,
}

/// A picture off the screen. It keeps its pixels, from frame to frame too, until one with the same
/// `id` begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surface {
    pub id: usize,
    pub width: u32,
    pub height: u32,
}

/// Lengths are in pixels. Beyond its edges a surface counts as clear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Filter {
    /// Gaussian, with a sigma of 3 at most.
    Blur(f64),
    /// Multiplies by an opaque colour.
    Multiply(Color),
    /// Mixes toward the colour by its alpha, and keeps the picture's own.
    Mix(Color),
    /// Scales each colour's distance from its grey: 0.3 of red, 0.59 of green and 0.11 of blue.
    Saturate(f64),
    /// Fades each pixel by how far its brightest channel is from full toward this threshold, and
    /// lowers its alpha to that channel, so that what is left is light.
    Highlights(f64),
    /// Becomes an opaque colour, with the greatest alpha within this radius.
    Spread(Color, f64),
    /// Moves red by whole pixels, and blue the other way. Alpha is the greatest of the three.
    Split(Vec2),
    /// Multiplies by the alpha of a surface of the same size.
    Keep(Surface),
    /// Multiplies by the inverse of that alpha.
    Erase(Surface),
    /// Lays a surface of the same size over it, and keeps the picture's own alpha.
    Cover(Surface),
}

/// Draws a part of a finished surface.
#[derive(Clone, Copy, Debug)]
pub struct Composite {
    pub surface: Surface,
    pub part: Rect,
    pub place: Placement,
    /// Otherwise each pixel stays a square.
    pub is_smooth: bool,
}

/// Draws the mean of a finished surface seen at several angles about its vertical axis.
#[derive(Clone, Debug)]
pub struct Turn {
    pub face: Surface,
    /// The face's pixels to a unit, and the pixel of its origin.
    pub scale: Vec2,
    pub origin: Vec2,
    pub place: Placement,
    /// All that the views cover, in units.
    pub bounds: Rect,
    /// The side of the largest pixels that would still show it well.
    pub grain: f64,
    /// For each angle, its cosine, and its sine over the viewer's distance.
    pub views: Vec<Vec2>,
}

impl Surface {
    pub fn bounds(self) -> Rect {
        Rect::new(0.0, 0.0, self.width.into(), self.height.into())
    }
}

impl Filter {
    /// A blur's weights, from the middle outward, in 256ths that add up to 256 over both sides.
    pub fn blur_weights(sigma: f64) -> Vec<u16> {
        let radius = libm::ceil(2.5 * sigma.clamp(0.1, 3.0)) as u32;
        let bell = |step: u32| libm::exp(-f64::from(step * step) / (2.0 * sigma * sigma));
        let total = 1.0 + 2.0 * (1..=radius).map(bell).sum::<f64>();
        // Rounding the tails, and not each weight, loses none of the faint ones.
        let tail =
            |from: u32| libm::round((from..=radius).map(bell).sum::<f64>() / total * 256.0) as u16;
        let sides = (1..=radius).map(|step| tail(step) - tail(step + 1));
        std::iter::once(256 - 2 * tail(1)).chain(sides).collect()
    }
}
