//! The colour of a paint at each point of its own space.

use fanfare_core::style::{Color, Stop};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u16x32, u32x16};
use kurbo::{Point, Rect};

use super::lanes::{Wide, factor, faded};
use crate::bitmap::{Bitmap, Pixel};

const RAMP_STEPS: usize = 1024;

#[derive(Clone, Copy)]
pub enum Shader<'a> {
    Solid(Color),
    /// Along x, from 0 to 1.
    Linear(&'a Ramp),
    /// From a focus out to the unit circle.
    Radial(&'a Ramp, Point),
    /// A colour that fades as (1 − r)² inside the unit circle.
    Spot(Color),
    Bitmap(Sampler<'a>),
    Turned(Turned<'a>),
}

/// A gradient's colours, evenly spaced.
pub struct Ramp([Pixel; RAMP_STEPS]);

/// Reads a bitmap between its pixels. Its space is the bitmap's own.
#[derive(Clone, Copy)]
pub struct Sampler<'a> {
    bitmap: &'a Bitmap,
    /// The first and last columns and rows that may be read.
    least: [f32; 2],
    most: [f32; 2],
}

/// The mean of a face seen at several angles about its vertical axis.
#[derive(Clone, Copy)]
pub struct Turned<'a> {
    pub face: Sampler<'a>,
    /// The face's pixels to a unit, and the pixel of its origin.
    pub scale: [f32; 2],
    pub origin: [f32; 2],
    /// For each angle, its cosine, and its sine over the viewer's distance. At most 256.
    pub views: &'a [[f32; 2]],
}

pub fn premultiplied(color: Color) -> Pixel {
    let alpha = color.a.clamp(0.0, 1.0) * 255.0;
    let levels = [color.r, color.g, color.b, 1.0];
    Pixel::from_le_bytes(levels.map(|level| (level.clamp(0.0, 1.0) * alpha + 0.5) as u8))
}

impl Ramp {
    pub fn new(stops: &[Stop]) -> Self {
        Self(std::array::from_fn(|step| {
            premultiplied(Color::along(stops, step as f32 / (RAMP_STEPS - 1) as f32))
        }))
    }

    #[inline(always)]
    pub(super) fn at<S: Simd>(&self, offset: f32x16<S>) -> u32x16<S> {
        let steps = whole(offset.clamp(0.0, 1.0) * (RAMP_STEPS - 1) as f32 + 0.5).to_array();
        let mut pixels = [0; 16];
        for lane in 0..16 {
            pixels[lane] = self.0[steps[lane] as usize % RAMP_STEPS];
        }
        u32x16::load_array(offset.simd, pixels)
    }
}

/// How far each point lies along the line from `focus` through it to the unit circle.
#[inline(always)]
pub(super) fn radial<S: Simd>(focus: [f32; 2], x: f32x16<S>, y: f32x16<S>) -> f32x16<S> {
    let room = (1.0 - focus[0] * focus[0] - focus[1] * focus[1]).max(1e-4);
    let (x, y) = (x - focus[0], y - focus[1]);
    let along = x * focus[0] + y * focus[1];
    (along + (along * along + (x * x + y * y) * room).sqrt()) * room.recip()
}

#[inline(always)]
pub(super) fn spot<S: Simd>(color: u32x16<S>, x: f32x16<S>, y: f32x16<S>) -> u32x16<S> {
    let beyond = ((x * x + y * y).sqrt() - 1.0).min(0.0);
    faded(color, whole(beyond * beyond * 256.0 + 0.5))
}

impl<'a> Sampler<'a> {
    pub fn new(bitmap: &'a Bitmap) -> Self {
        let all = Rect::new(0.0, 0.0, bitmap.width as f64, bitmap.height as f64);
        Self::cropped(bitmap, all)
    }

    /// Repeats the edge of `crop`, so that a sprite sheet's cells never bleed into each other.
    pub fn cropped(bitmap: &'a Bitmap, crop: Rect) -> Self {
        let index = |edge: f64, side: usize| (edge as f32).max(0.0).min(side as f32 - 1.0);
        let least = [index(crop.x0, bitmap.width), index(crop.y0, bitmap.height)];
        let most = [
            index(crop.x1 - 1.0, bitmap.width).max(least[0]),
            index(crop.y1 - 1.0, bitmap.height).max(least[1]),
        ];
        Self {
            bitmap,
            least,
            most,
        }
    }

    #[inline(always)]
    pub(super) fn at<S: Simd>(&self, x: f32x16<S>, y: f32x16<S>) -> u32x16<S> {
        self.wide_at(x, y).pixels()
    }

    #[inline(always)]
    fn wide_at<S: Simd>(&self, x: f32x16<S>, y: f32x16<S>) -> Wide<S> {
        let x = whole((x - 0.5).clamp(self.least[0], self.most[0]) * 256.0 + 0.5);
        let y = whole((y - 0.5).clamp(self.least[1], self.most[1]) * 256.0 + 0.5);
        let width = self.bitmap.width as u32;
        let above = (y >> 8) * width + (x >> 8);
        let across = factor(x & 0xff);
        let upper = self.between(above, across);
        let lower = self.between(above + width, across);
        upper.toward(lower, factor(y & 0xff))
    }

    /// Mixes the pixels at `index` with those to their right.
    #[inline(always)]
    fn between<S: Simd>(&self, index: u32x16<S>, share: u16x32<S>) -> Wide<S> {
        let simd = index.simd;
        let pixels = self.bitmap.pixels.as_slice();
        let Some(last) = pixels.len().checked_sub(2) else {
            return Wide::new(u32x16::splat(simd, pixels.first().copied().unwrap_or(0)));
        };
        let starts = index.min(last as u32).to_array();
        let mut pairs = [[0; 2]; 16];
        for lane in 0..16 {
            pairs[lane].copy_from_slice(&pixels[starts[lane] as usize..][..2]);
        }
        let (first, second) = pairs.as_flattened().split_at(16);
        let (left, right) =
            u32x16::from_slice(simd, first).deinterleave(u32x16::from_slice(simd, second));
        // The very last pixel has none to its right, so it was read as the second of a pair.
        let left = index.simd_gt(last as u32).select(right, left);
        Wide::new(left).toward(Wide::new(right), share).reduced()
    }
}

impl Turned<'_> {
    #[inline(always)]
    pub(super) fn at<S: Simd>(&self, x: f32x16<S>, y: f32x16<S>) -> u32x16<S> {
        let count = self.views.len();
        let mut sum = Wide::new(u32x16::splat(x.simd, 0));
        for (index, &[cosine, lean]) in self.views.iter().enumerate() {
            let depth = (x * -lean + cosine).max(1e-6).recip();
            let seen = self.face.wide_at(
                x * depth * self.scale[0] + self.origin[0],
                y * depth * (cosine * self.scale[1]) + self.origin[1],
            );
            // The shares add up to exactly 256, so an opaque face stays opaque.
            let share = (index + 1) * 256 / count - index * 256 / count;
            sum = sum.plus(seen.reduced().times(u16x32::splat(x.simd, share as u16)));
        }
        sum.pixels()
    }
}

#[inline(always)]
fn whole<S: Simd>(positive: f32x16<S>) -> u32x16<S> {
    positive.to_int::<i32x16<S>>().bitcast()
}
