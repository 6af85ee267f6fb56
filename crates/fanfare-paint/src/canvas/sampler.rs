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
        let Some([first, second, third, fourth]) = self.rows_at([x[0], y[0]], 4) else {
            return self.at(x, y);
        };
        let upper = u32x4::from_slice(x.simd, first).combine(u32x4::from_slice(x.simd, second));
        let lower = u32x4::from_slice(x.simd, third).combine(u32x4::from_slice(x.simd, fourth));
        upper.combine(lower)
    }

    /// A tile's height of rows, from the pixel whose middle is `corner`, if all lie inside.
    #[inline(always)]
    pub(super) fn rows_at(&self, [x, y]: [f32; 2], length: usize) -> Option<[&'a [Pixel]; 4]> {
        let (left, top, width) = (x - 0.5, y - 0.5, self.bitmap.width);
        let is_inside = (self.least[0]..=self.most[0] + 1.0 - length as f32).contains(&left)
            && (self.least[1]..=self.most[1] - 3.0).contains(&top);
        let start = top as u32 as usize * width + left as u32 as usize;
        let row = |y: usize| &self.bitmap.pixels[start + y * width..][..length];
        is_inside.then(|| [row(0), row(1), row(2), row(3)])
    }

    /// In 256ths.
    #[inline(always)]
    pub(super) fn wide_at<S: Simd>(&self, x: f32x16<S>, y: f32x16<S>) -> Wide<S> {
        let (column, row, place) = self.locate(x, y);
        if let Some(window) = Window::around(self.bitmap, column, row) {
            return place.blend(window.pair(0), window.pair(WINDOW));
        }
        let mut squares = [[[0; 2]; 16]; 2];
        // Read back from memory, as taking lanes out of a register one by one is slower.
        let starts = self.starts(column, row);
        self.read_squares(std::hint::black_box(&starts), &mut squares);
        place.blend_pairs(&squares)
    }

    /// The column and row at which each point's square of four pixels starts, and its place there.
    #[inline(always)]
    pub(super) fn locate<S: Simd>(
        &self,
        x: f32x16<S>,
        y: f32x16<S>,
    ) -> (u32x16<S>, u32x16<S>, Between<S>) {
        let x = whole((x - 0.5).clamp(self.least[0], self.most[0]) * 256.0 + 0.5);
        let y = whole((y - 0.5).clamp(self.least[1], self.most[1]) * 256.0 + 0.5);
        // The last column is read as the whole of a pair's right side, and the last row likewise.
        let Bitmap { width, height, .. } = *self.bitmap;
        let column = (x >> 8).min(width.saturating_sub(2) as u32);
        let row = (y >> 8).min(height.saturating_sub(2) as u32);
        let place = Between {
            across: factor(x - (column << 8)),
            down: factor(y - (row << 8)),
        };
        (column, row, place)
    }

    #[inline(always)]
    pub(super) fn starts<S: Simd>(&self, column: u32x16<S>, row: u32x16<S>) -> [u32; 16] {
        (row * self.bitmap.width as u32 + column).to_array()
    }

    /// The first half of a blend, for a stretch of pixels from `column` on. `place` is the same way
    /// down from `row` in each lane. `None` if the stretch would pass the bitmap's last pixel.
    #[inline(always)]
    pub(super) fn between_rows<S: Simd>(
        &self,
        [column, row]: [u32; 2],
        place: Between<S>,
        line: &mut [[Pixel; 16]],
    ) -> Option<()> {
        let (simd, width) = (place.down.simd, self.bitmap.width);
        let upper = self
            .bitmap
            .pixels
            .get(row as usize * width + column as usize..)?;
        let lower = upper.get(width..)?.as_chunks().0.get(..line.len())?;
        for ((pixels, upper), lower) in line.iter_mut().zip(upper.as_chunks().0).zip(lower) {
            let [upper, lower] = [
                u32x16::load_array(simd, *upper),
                u32x16::load_array(simd, *lower),
            ];
            *pixels = (Wide::new(upper)
                .toward(Wide::new(lower), place.down)
                .pixels())
            .to_array();
        }
        Some(())
    }

    /// The pixels at `starts` and those to their right, and then the same a row below.
    #[inline(always)]
    pub(super) fn read_squares(&self, starts: &[u32; 16], squares: &mut [Pairs; 2]) {
        let Bitmap { width, height, .. } = *self.bitmap;
        if width.min(height) < 2 {
            *squares = thin_squares(self.bitmap, *starts);
            return;
        }
        let below = &self.bitmap.pixels[width..];
        // Of one length, so that one test of an index does for all four pixels.
        let (above, last) = (&self.bitmap.pixels[..below.len()], below[2..].len());
        for lane in 0..16 {
            let start = starts[lane] as usize;
            assert!(start <= last);
            squares[0][lane].copy_from_slice(&above[start..start + 2]);
            squares[1][lane].copy_from_slice(&below[start..start + 2]);
        }
    }
}

/// For each lane, a pixel and the one to its right.
pub type Pairs = [[Pixel; 2]; 16];

/// Where each point lies in its square of four pixels, in 256ths.
#[derive(Clone, Copy)]
pub struct Between<S: Simd> {
    across: u16x32<S>,
    down: u16x32<S>,
}

impl<S: Simd> Between<S> {
    #[inline(always)]
    pub fn corner(simd: S) -> Self {
        let none = u16x32::splat(simd, 0);
        Self {
            across: none,
            down: none,
        }
    }

    /// In 256ths.
    #[inline(always)]
    pub fn blend_pairs(self, [upper, lower]: &[Pairs; 2]) -> Wide<S> {
        let simd = self.across.simd;
        self.blend(apart(simd, upper), apart(simd, lower))
    }

    #[inline(always)]
    fn blend(self, upper: (u32x16<S>, u32x16<S>), lower: (u32x16<S>, u32x16<S>)) -> Wide<S> {
        let left = Wide::new(upper.0).toward(Wide::new(lower.0), self.down);
        let right = Wide::new(upper.1).toward(Wide::new(lower.1), self.down);
        left.reduced().toward(right.reduced(), self.across)
    }

    /// The second half of a blend, for pairs that `Sampler::between_rows` gave.
    #[inline(always)]
    pub fn blend_across(self, pairs: &Pairs) -> Wide<S> {
        let (left, right) = apart(self.across.simd, pairs);
        Wide::new(left).toward(Wide::new(right), self.across)
    }
}

/// For a bitmap of one row or one column, whose missing neighbours have no weight.
#[cold]
fn thin_squares(bitmap: &Bitmap, starts: [u32; 16]) -> [Pairs; 2] {
    let pixel = |index: usize| bitmap.pixels.get(index).copied().unwrap_or(0);
    let pair = |start: usize| [pixel(start), pixel(start + 1)];
    [0, bitmap.width].map(|below| starts.map(|start| pair(start as usize + below)))
}

/// The left pixels, and the right.
#[inline(always)]
fn apart<S: Simd>(simd: S, pairs: &Pairs) -> (u32x16<S>, u32x16<S>) {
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
