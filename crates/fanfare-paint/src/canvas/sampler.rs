//! Bilinear sampling, a tile at a time.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16, u8x64, u16x32, u32x4, u32x8, u32x16};
use kurbo::Rect;

use super::lanes::{Wide, can_pick, factor, whole};
use crate::bitmap::{Bitmap, Pixel};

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

    /// A tile's height of rows, from the pixel whose middle is `corner`, if all lie inside.
    #[inline(always)]
    pub(super) fn rows_at(&self, [x, y]: [f32; 2], length: usize) -> Option<[&'a [Pixel]; 4]> {
        let (left, top, width) = (x - 0.5, y - 0.5, self.bitmap.width);
        let is_inside = (self.least[0]..=self.most[0] - length as f32).contains(&left)
            && (self.least[1]..=self.most[1] - 3.0).contains(&top);
        let row =
            |y: usize| &self.bitmap.pixels[(top as usize + y) * width + left as usize..][..length];
        is_inside.then(|| [row(0), row(1), row(2), row(3)])
    }

    /// In 256ths.
    #[inline(always)]
    pub(super) fn wide_at<S: Simd>(&self, x: f32x16<S>, y: f32x16<S>) -> Wide<S> {
        let x = whole((x - 0.5).clamp(self.least[0], self.most[0]) * 256.0 + 0.5);
        let y = whole((y - 0.5).clamp(self.least[1], self.most[1]) * 256.0 + 0.5);
        // The last column is read as the whole of a pair's right side, and the last row likewise.
        let Bitmap { width, height, .. } = *self.bitmap;
        let column = (x >> 8).min(width.saturating_sub(2) as u32);
        let row = (y >> 8).min(height.saturating_sub(2) as u32);
        let [upper, lower] = if let Some(window) = Window::around(self.bitmap, column, row) {
            [window.pair(0), window.pair(WINDOW)]
        } else {
            self.squares(row * width as u32 + column)
        };
        let across = factor(x - (column << 8));
        let upper = Wide::new(upper.0).toward(Wide::new(upper.1), across);
        let lower = Wide::new(lower.0).toward(Wide::new(lower.1), across);
        let down = factor(y - (row << 8));
        upper.reduced().toward(lower.reduced(), down)
    }

    /// Whether `upright` can read it, and is quicker than `at` on this processor.
    pub(super) fn gains_upright<S: Simd>(&self) -> bool {
        !can_pick::<S>() && self.bitmap.width.min(self.bitmap.height) >= 2
    }

    /// As `at`, for four rows of the same sixteen columns. Each row of the bitmap is read once.
    #[inline(always)]
    pub(super) fn upright<S: Simd>(&self, x: f32x16<S>, ys: [f32; 4]) -> [u32x16<S>; 4] {
        let (simd, Bitmap { width, height, .. }) = (x.simd, self.bitmap);
        let x = whole((x - 0.5).clamp(self.least[0], self.most[0]) * 256.0 + 0.5);
        let column = (x >> 8).min(*width as u32 - 2);
        let across = factor(x - (column << 8));
        let columns = column.to_array();
        let columns = std::hint::black_box(&columns);

        let blank = Wide::new(u32x16::splat(simd, 0));
        let (mut known, mut pixels) = ([(usize::MAX, blank); 2], [u32x16::splat(simd, 0); 4]);
        for (y, pixels) in ys.into_iter().zip(&mut pixels) {
            let y = ((y - 0.5).max(self.least[1]).min(self.most[1]) * 256.0 + 0.5) as usize;
            let top = (y >> 8).min(height - 2);
            for row in [top, top + 1] {
                if known[row % 2].0 != row {
                    let (line, mut pairs) =
                        (&self.bitmap.pixels[row * width..][..*width], [[0; 2]; 16]);
                    let last = line[2..].len();
                    for lane in 0..16 {
                        let start = columns[lane] as usize;
                        assert!(start <= last);
                        pairs[lane].copy_from_slice(&line[start..start + 2]);
                    }
                    let (left, right) = apart(simd, &pairs);
                    known[row % 2] = (
                        row,
                        Wide::new(left).toward(Wide::new(right), across).reduced(),
                    );
                }
            }
            let down = u16x32::splat(simd, (y - (top << 8)) as u16);
            *pixels = (known[top % 2].1)
                .toward(known[(top + 1) % 2].1, down)
                .pixels();
        }
        pixels
    }

    /// The pixels at `index` and those to their right, and then the same a row below.
    #[inline(always)]
    fn squares<S: Simd>(&self, index: u32x16<S>) -> [(u32x16<S>, u32x16<S>); 2] {
        let Bitmap { width, height, .. } = *self.bitmap;
        let pixels = self.bitmap.pixels.as_slice();
        if width.min(height) < 2 {
            let [upper, lower] = thin_squares(self.bitmap, index.to_array());
            return [apart(index.simd, &upper), apart(index.simd, &lower)];
        }
        let (mut upper, mut lower) = ([[0; 2]; 16], [[0; 2]; 16]);
        let below = &pixels[width..];
        // Of one length, so that one test of an index does for all four pixels.
        let (above, last) = (&pixels[..below.len()], below[2..].len());
        // Read back from memory, as taking lanes out of a register one by one is slower.
        let starts = index.to_array();
        let starts = std::hint::black_box(&starts);
        for lane in 0..16 {
            let start = starts[lane] as usize;
            assert!(start <= last);
            upper[lane].copy_from_slice(&above[start..start + 2]);
            lower[lane].copy_from_slice(&below[start..start + 2]);
        }
        [apart(index.simd, &upper), apart(index.simd, &lower)]
    }
}

/// For a bitmap of one row or one column, whose missing neighbours have no weight.
#[cold]
fn thin_squares(bitmap: &Bitmap, starts: [u32; 16]) -> [[[Pixel; 2]; 16]; 2] {
    let pixel = |index: usize| bitmap.pixels.get(index).copied().unwrap_or(0);
    let pair = |start: usize| [pixel(start), pixel(start + 1)];
    [0, bitmap.width].map(|below| starts.map(|start| pair(start as usize + below)))
}

/// The left pixels, and the right.
#[inline(always)]
fn apart<S: Simd>(simd: S, pairs: &[[Pixel; 2]; 16]) -> (u32x16<S>, u32x16<S>) {
    let (first, second) = pairs.as_flattened().split_at(16);
    u32x16::from_slice(simd, first).deinterleave(u32x16::from_slice(simd, second))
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

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn upright_rows_have_the_pixels_of_any_other_sampling() {
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..200 {
            let (width, height) = (random.usize(2..30), random.usize(2..9));
            let pixels = Vec::from_iter((0..width * height).map(|_| random.u32(..)));
            let bitmap = Bitmap {
                width,
                height,
                pixels,
            };
            let sampler = Sampler::cropped(&bitmap, Rect::new(1.0, 0.0, 20.0, 6.0));
            let xs = [(); 16].map(|()| random.f32() * 36.0 - 3.0);
            let ys = [(); 4].map(|()| random.f32() * 12.0 - 2.0);
            dispatch!(Level::new(), simd => {
                let x = f32x16::load_array(simd, xs);
                for (y, row) in ys.into_iter().zip(sampler.upright(x, ys)) {
                    assert_eq!(row.to_array(), sampler.at(x, f32x16::splat(simd, y)).to_array());
                }
            });
        }
    }
}
