//! Lays ink on a path's inside, sixteen pixels of a row at a time.
//!
//! Each function takes a wholly covered run, and returns how many of its first tiles it laid.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use super::{COLUMNS, Job, ROWS};
use crate::bitmap::Pixel;
use crate::canvas::batch::{BATCH, Points};
use crate::canvas::coverage::{Run, TILE};
use crate::canvas::lanes::{faded, mixed};
use crate::canvas::{Mix, Sampler};

/// How many whole sixteens a row of the run has.
fn sixteens(run: &Run) -> usize {
    (run.right - run.left) / 16
}

impl Job<'_> {
    #[inline(always)]
    pub(super) fn solid_rows<S: Simd>(&mut self, simd: S, run: &Run, color: Pixel) -> usize {
        if color >> 24 == 255 && self.opacity == 256 && self.mix == Mix::Over {
            for y in run.top..run.top + TILE {
                self.target.pixels[y * self.target.width..][run.left..run.right].fill(color);
            }
            return (run.right - run.left) / TILE;
        }
        let color = u32x16::splat(simd, color);
        for y in run.top..run.top + TILE {
            self.lay_row([run.left, y], std::iter::repeat_n(color, sixteens(run)));
        }
        sixteens(run) * 16 / TILE
    }

    /// For a bitmap each of whose pixels lies on one of the target's.
    #[inline(always)]
    pub(super) fn copied_rows<S: Simd>(&mut self, simd: S, run: &Run, bitmap: Sampler) -> usize {
        let [.., x, y] = self.inverse;
        let corner = [x + run.left as f32, y + run.top as f32];
        let Some(sources) = bitmap.rows_at(corner, sixteens(run) * 16) else {
            return 0;
        };
        for (y, source) in (run.top..).zip(sources) {
            let colors = source.as_chunks::<16>().0.iter().map(
                #[inline(always)]
                |pixels| u32x16::load_array(simd, *pixels),
            );
            self.lay_row([run.left, y], colors);
        }
        sixteens(run) * 16 / TILE
    }

    /// `paint` gives the colours at a batch of points.
    #[inline(always)]
    pub(super) fn batched_rows<S: Simd>(
        &mut self,
        simd: S,
        run: &Run,
        (points, colors): &mut ([Points<S>; BATCH], [u32x16<S>; BATCH]),
        paint: &mut impl FnMut(&[Points<S>], &mut [u32x16<S>]),
    ) -> usize {
        // Worked out as for tiles, so that the two meet without a seam.
        let [a, b, c, d, e, f] = self.inverse;
        let columns = f32x16::load_array(simd, COLUMNS.map(f32::from));
        let tiles = f32x16::load_array(simd, ROWS.map(f32::from)) * TILE as f32;
        let top = run.top as u32 as f32;
        for first in (0..sixteens(run)).step_by(BATCH / TILE) {
            let count = (sixteens(run) - first).min(BATCH / TILE);
            let left = run.left + first * 16;
            let (points, colors) = (&mut points[..count * TILE], &mut colors[..count * TILE]);
            for (down, row) in points.chunks_exact_mut(count).enumerate() {
                let down = down as u32 as f32;
                let x = columns * a + down * c + e + top * c;
                let y = columns * b + down * d + f + top * d;
                let mut lefts = tiles + left as u32 as f32;
                for point in row {
                    *point = (x + lefts * a, y + lefts * b);
                    lefts += 16.0;
                }
            }
            paint(points, colors);
            for (y, row) in (run.top..).zip(colors.chunks_exact(count)) {
                self.lay_row([left, y], row.iter().copied());
            }
        }
        sixteens(run) * 16 / TILE
    }

    #[inline(always)]
    fn lay_row<S: Simd>(&mut self, [x, y]: [usize; 2], colors: impl Iterator<Item = u32x16<S>>) {
        let (opacity, mix) = (self.opacity, self.mix);
        let row = &mut self.target.pixels[y * self.target.width + x..];
        for (pixels, mut color) in row.as_chunks_mut::<16>().0.iter_mut().zip(colors) {
            if opacity < 256 {
                color = faded(color, u32x16::splat(color.simd, opacity));
            }
            mixed(mix, color, u32x16::from_slice(color.simd, pixels)).store_slice(pixels);
        }
    }
}
