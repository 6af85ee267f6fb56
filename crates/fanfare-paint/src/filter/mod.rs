//! Changes to a whole finished surface.
//!
//! Each loop is inlined in a dispatch, so that it compiles to the processor's widest vectors.

mod blur;
mod color;
mod spread;

use fanfare_core::lower::Filter;
use fearless_simd::{Level, Simd, dispatch};

use crate::bitmap::{Bitmap, Pixel};
use crate::canvas::premultiplied;

/// Spare memory.
pub struct Filters {
    simd: Level,
    pixels: Vec<Pixel>,
    alphas: Vec<u8>,
}

impl Default for Filters {
    fn default() -> Self {
        Self {
            simd: Level::new(),
            pixels: Vec::new(),
            alphas: Vec::new(),
        }
    }
}

impl Filters {
    pub fn apply(&mut self, filter: &Filter, bitmap: &mut Bitmap, surfaces: &[Bitmap]) {
        dispatch!(self.simd, simd => self.apply_with(simd, filter, bitmap, surfaces));
    }

    #[inline(always)]
    fn apply_with<S: Simd>(
        &mut self,
        simd: S,
        filter: &Filter,
        bitmap: &mut Bitmap,
        surfaces: &[Bitmap],
    ) {
        let pixels = &mut bitmap.pixels;
        match *filter {
            Filter::Blur(sigma) => {
                blur::blur(simd, bitmap, &Filter::blur_weights(sigma), &mut self.pixels);
            }
            Filter::Multiply(color) => color::multiply(pixels, premultiplied(color)),
            Filter::Mix(color) => color::mix(pixels, premultiplied(color)),
            Filter::Saturate(amount) => color::saturate(pixels, amount as f32),
            Filter::Highlights(threshold) => color::highlights(pixels, threshold as f32),
            Filter::Spread(color, radius) => {
                spread::spread(bitmap, premultiplied(color), radius, &mut self.alphas);
            }
            Filter::Split(by) => {
                color::split(bitmap, [by.x as isize, by.y as isize], &mut self.pixels);
            }
            Filter::Keep(mask) => color::mask(pixels, &surfaces[mask.id].pixels, 0),
            Filter::Erase(mask) => color::mask(pixels, &surfaces[mask.id].pixels, 255),
            Filter::Cover(other) => color::cover(pixels, &surfaces[other.id].pixels),
        }
    }
}
