//! Bilinear sampling, a tile at a time.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16, u8x64, u32x4, u32x8, u32x16};
use kurbo::Rect;

use super::lanes::{Wide, can_pick, factor, whole};
use crate::bitmap::Bitmap;

/// The side of a `Window`.
const WINDOW: u32 = 8;

/// Reads a bitmap between its pixels. Its space is the bitmap's own.
#[derive(Clone, Copy)]
pub struct Sampler<'a> {
    bitmap: &'a Bitmap,
    /// The first and last columns and rows that may be read.
    least: [f32; 2],
    most: [f32; 2],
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

    /// As `at`, for a tile whose points are the middles of four by four pixels.
    #[inline(always)]
    pub(super) fn tile_at<S: Simd>(&self, x: f32x16<S>, y: f32x16<S>) -> u32x16<S> {
        let (left, top) = (x[0] - 0.5, y[0] - 0.5);
        let is_inside = (self.least[0]..=self.most[0] - 3.0).contains(&left)
            && (self.least[1]..=self.most[1] - 3.0).contains(&top);
        if !is_inside {
            return self.at(x, y);
        }
        let width = self.bitmap.width;
        let pixels = &self.bitmap.pixels[top as u32 as usize * width + left as u32 as usize..];
        let first = u32x4::from_slice(x.simd, &pixels[..4]);
        let second = u32x4::from_slice(x.simd, &pixels[width..][..4]);
        let third = u32x4::from_slice(x.simd, &pixels[2 * width..][..4]);
        let fourth = u32x4::from_slice(x.simd, &pixels[3 * width..][..4]);
        first.combine(second).combine(third.combine(fourth))
    }

    /// In 256ths.
    #[inline(always)]
    pub(super) fn wide_at<S: Simd>(&self, x: f32x16<S>, y: f32x16<S>) -> Wide<S> {
        let x = whole((x - 0.5).clamp(self.least[0], self.most[0]) * 256.0 + 0.5);
        let y = whole((y - 0.5).clamp(self.least[1], self.most[1]) * 256.0 + 0.5);
        let (column, row) = (x >> 8, y >> 8);
        let (upper, lower) = if let Some(window) = Window::around(self.bitmap, column, row) {
            (window.pair(0), window.pair(WINDOW))
        } else {
            let width = self.bitmap.width as u32;
            let index = row * width + column;
            (self.pair(index), self.pair(index + width))
        };
        let across = factor(x & 0xff);
        let upper = Wide::new(upper.0).toward(Wide::new(upper.1), across);
        let lower = Wide::new(lower.0).toward(Wide::new(lower.1), across);
        upper.reduced().toward(lower.reduced(), factor(y & 0xff))
    }

    /// The pixels at `index`, and those to their right.
    #[inline(always)]
    fn pair<S: Simd>(&self, index: u32x16<S>) -> (u32x16<S>, u32x16<S>) {
        let simd = index.simd;
        let pixels = self.bitmap.pixels.as_slice();
        let Some(last) = pixels.len().checked_sub(2) else {
            let only = u32x16::splat(simd, pixels.first().copied().unwrap_or(0));
            return (only, only);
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
        (index.simd_gt(last as u32).select(right, left), right)
    }
}

/// A square of a bitmap, held in registers. Picking from it is far quicker than 64 loads.
struct Window<S: Simd> {
    /// Two rows each.
    bytes: [u8x64<S>; 4],
    /// Each lane's pixel, counted along the rows.
    index: u32x16<S>,
}

impl<S: Simd> Window<S> {
    /// `None` if the pixels lie too far apart, or the processor's vectors are too short to gain.
    #[inline(always)]
    fn around(bitmap: &Bitmap, column: u32x16<S>, row: u32x16<S>) -> Option<Self> {
        if !can_pick::<S>() {
            return None;
        }
        let simd = column.simd;
        // The extremes of a tile are at its corners, and the test below catches any that is not.
        let least = |of: [u32; 16]| of[0].min(of[3]).min(of[12].min(of[15]));
        let (left, top) = (least(column.to_array()), least(row.to_array()));
        let (column, row) = (column - left, row - top);
        if column.max(row).simd_ge(WINDOW - 1).any_true() {
            return None;
        }
        let (width, side) = (bitmap.width, WINDOW as usize);
        let start = top as usize * width + left as usize;
        let pixels = bitmap
            .pixels
            .get(start..start + (side - 1) * width + side)?;
        let mut bytes = [u8x64::splat(simd, 0); 4];
        for (pair, bytes) in bytes.iter_mut().enumerate() {
            let upper = u32x8::from_slice(simd, &pixels[2 * pair * width..][..side]);
            let lower = u32x8::from_slice(simd, &pixels[(2 * pair + 1) * width..][..side]);
            *bytes = upper.combine(lower).bitcast();
        }
        Some(Self {
            bytes,
            index: row * WINDOW + column,
        })
    }

    /// The pixels `offset` after each lane's, and those to their right.
    #[inline(always)]
    fn pair(&self, offset: u32) -> (u32x16<S>, u32x16<S>) {
        let index = self.index + offset;
        let first_byte: u32x16<S> = (factor(index & 31) * 0x0404).bitcast();
        let is_lower = index.simd_ge(32);
        (
            self.pick(first_byte + 0x0302_0100, is_lower),
            self.pick(first_byte + 0x0706_0504, is_lower),
        )
    }

    #[inline(always)]
    fn pick(&self, bytes: u32x16<S>, is_lower: mask32x16<S>) -> u32x16<S> {
        let [a, b, c, d] = self.bytes;
        let bytes: u8x64<S> = bytes.bitcast();
        let upper: u32x16<S> = a.concat_swizzle_dyn(b, bytes).bitcast();
        let lower: u32x16<S> = c.concat_swizzle_dyn(d, bytes).bitcast();
        is_lower.select(lower, upper)
    }
}
