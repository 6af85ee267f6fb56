//! The colour of a paint at each point of its own space.

use fanfare_core::style::{Color, Stop};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};
use kurbo::Point;

use super::batch::Points;
use super::gaps::Gaps;
use super::lanes::{Wide, can_pick, faded, pick, whole};
use super::sampler::Sampler;
use crate::bitmap::Pixel;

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
    /// A bitmap that is mostly clear.
    Sparse(Sampler<'a>, &'a Gaps),
    /// A bitmap whose pixels stay squares.
    Squares(Sampler<'a>),
    /// A bitmap multiplied by a colour, and whether it is smooth.
    Tinted(Sampler<'a>, Color, bool),
    Turned(Turned<'a>),
}

/// A gradient's colours, evenly spaced.
pub struct Ramp([Pixel; RAMP_STEPS]);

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

    /// In fewer steps, for a gradient that is used once.
    pub fn rough(stops: &[Stop]) -> Self {
        const WIDTH: usize = 8;
        let mut pixels = [0; RAMP_STEPS];
        for (step, same) in pixels.chunks_mut(WIDTH).enumerate() {
            let offset = step as f32 / (RAMP_STEPS / WIDTH - 1) as f32;
            same.fill(premultiplied(Color::along(stops, offset)));
        }
        Self(pixels)
    }

    #[inline(always)]
    pub(super) fn steps<S: Simd>(offset: f32x16<S>) -> u32x16<S> {
        whole(offset.clamp(0.0, 1.0) * (RAMP_STEPS - 1) as f32 + 0.5)
    }

    #[inline(always)]
    pub(super) fn color(&self, step: u32) -> Pixel {
        self.0[step as usize % RAMP_STEPS]
    }

    #[inline(always)]
    pub(super) fn at<S: Simd>(&self, offset: f32x16<S>) -> u32x16<S> {
        let steps = Self::steps(offset);
        if can_pick::<S>() {
            let first = steps[0].saturating_sub(16).min(RAMP_STEPS as u32 - 32);
            if (steps - first).simd_lt(32).all_true() {
                let (low, high) = self.0[first as usize..][..32].split_at(16);
                let low = u32x16::from_slice(offset.simd, low).bitcast();
                let high = u32x16::from_slice(offset.simd, high).bitcast();
                return pick([low, high], steps - first);
            }
        }
        if steps.simd_eq(steps[0]).all_true() {
            return u32x16::splat(offset.simd, self.color(steps[0]));
        }
        // Read back from memory, as taking lanes out of a register one by one is slower.
        let steps = steps.to_array();
        let steps = std::hint::black_box(&steps);
        let mut pixels = [0; 16];
        for lane in 0..16 {
            pixels[lane] = self.color(steps[lane]);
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

impl Turned<'_> {
    #[inline(always)]
    pub(super) fn at<S: Simd>(&self, x: f32x16<S>, y: f32x16<S>) -> u32x16<S> {
        let mut sum = Wide::new(u32x16::splat(x.simd, 0));
        for view in 0..self.views.len() {
            let (x, y) = self.on_face(view, (x, y));
            sum = sum.plus_share(self.face.wide_at(x, y), self.share(view));
        }
        sum.pixels()
    }

    #[inline(always)]
    pub(super) fn on_face<S: Simd>(&self, view: usize, (x, y): Points<S>) -> Points<S> {
        let [cosine, lean] = self.views[view];
        let depth = (x * -lean + cosine).max(1e-6).recip();
        (
            x * depth * self.scale[0] + self.origin[0],
            y * depth * (cosine * self.scale[1]) + self.origin[1],
        )
    }

    /// The shares add up to exactly 256, so an opaque face stays opaque.
    #[inline(always)]
    pub(super) fn share(&self, view: usize) -> u16 {
        let count = self.views.len();
        ((view + 1) * 256 / count - view * 256 / count) as u16
    }
}
