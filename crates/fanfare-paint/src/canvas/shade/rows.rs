//! Lays the plainer inks on a path's inside, sixteen pixels of a row at a time.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use super::{COLUMNS, Job, ROWS};
use crate::bitmap::Pixel;
use crate::canvas::coverage::{Run, TILE};
use crate::canvas::lanes::{faded, mixed};
use crate::canvas::{Mix, Sampler};

/// An ink that is quicker along rows than in tiles.
#[derive(Clone, Copy)]
pub enum Rows<'a> {
    Solid(Pixel),
    Copied(Sampler<'a>),
    /// Moved and scaled, but not turned.
    Upright(Sampler<'a>),
}

impl Job<'_> {
    /// Lays ink on the start of a wholly covered run, and returns how many tiles that took.
    #[inline(always)]
    pub(super) fn lay_rows<S: Simd>(&mut self, simd: S, rows: Rows, run: &Run) -> usize {
        let (width, opacity) = (self.target.width, u32x16::splat(simd, self.opacity));
        let mut band =
            self.target.pixels[run.top * width..][..TILE * width].chunks_exact_mut(width);
        let length = (run.right - run.left) / 16 * 16;
        match rows {
            Rows::Solid(color)
                if color >> 24 == 255 && self.opacity == 256 && self.mix == Mix::Over =>
            {
                band.for_each(|row| row[run.left..run.right].fill(color));
                return (run.right - run.left) / TILE;
            }
            Rows::Solid(color) => {
                let color = faded(u32x16::splat(simd, color), opacity);
                for row in band {
                    for pixels in row[run.left..][..length].as_chunks_mut::<16>().0 {
                        mixed(self.mix, color, u32x16::from_slice(simd, pixels))
                            .store_slice(pixels);
                    }
                }
            }
            Rows::Copied(bitmap) => {
                let [.., x, y] = self.inverse;
                let corner = [x + run.left as f32, y + run.top as f32];
                let Some(sources) = bitmap.rows_at(corner, length) else {
                    return 0;
                };
                for (row, source) in band.zip(sources) {
                    let targets = row[run.left..][..length].as_chunks_mut::<16>().0;
                    for (pixels, source) in targets.iter_mut().zip(source.as_chunks::<16>().0) {
                        let mut color = u32x16::from_slice(simd, source);
                        if self.opacity < 256 {
                            color = faded(color, opacity);
                        }
                        mixed(self.mix, color, u32x16::from_slice(simd, pixels))
                            .store_slice(pixels);
                    }
                }
            }
            Rows::Upright(bitmap) => {
                // Worked out as for tiles, so that the two meet without a seam.
                let [a, _, _, d, e, f] = self.inverse;
                let ys = [0.0, 1.0, 2.0, 3.0].map(|row| row * d + f + run.top as f32 * d);
                let in_tile = f32x16::load_array(simd, COLUMNS.map(f32::from)) * a + e;
                let tiles = f32x16::load_array(simd, ROWS.map(f32::from)) * TILE as f32;
                let mut band: [_; TILE] = std::array::from_fn(|_| band.next().unwrap_or_default());
                for left in (run.left..run.left + length).step_by(16) {
                    let colors = bitmap.upright(in_tile + (tiles + left as u32 as f32) * a, ys);
                    for (row, mut color) in band.iter_mut().zip(colors) {
                        if self.opacity < 256 {
                            color = faded(color, opacity);
                        }
                        let pixels = &mut row[left..left + 16];
                        mixed(self.mix, color, u32x16::from_slice(simd, pixels))
                            .store_slice(pixels);
                    }
                }
            }
        }
        length / TILE
    }
}
