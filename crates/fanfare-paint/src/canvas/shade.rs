//! Lays ink on the tiles that a path covers.

mod rows;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16, u8x16, u32x4, u32x16};
use kurbo::Affine;

use super::coverage::{Coverage, TILE};
use super::lanes::{Wide, faded, mixed};
use super::shader::{Shader, premultiplied, radial, spot};
use super::{Ink, Mix};
use crate::bitmap::Bitmap;
use rows::Rows;

/// The place in its tile of each lane.
const COLUMNS: [u8; 16] = [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3];
const ROWS: [u8; 16] = [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3];

struct Job<'a> {
    target: &'a mut Bitmap,
    coverage: &'a Coverage,
    /// From the target's pixels to the shader's space.
    inverse: [f32; 6],
    /// In 256ths.
    opacity: u32,
    mix: Mix,
}

/// `space` leads from the shader's space to the target's pixels.
pub fn shade(level: Level, target: &mut Bitmap, coverage: &Coverage, ink: &Ink, space: Affine) {
    let inverse = space.inverse() * Affine::translate((0.5, 0.5));
    if !inverse.is_finite() && !matches!(ink.shader, Shader::Solid(_)) {
        return;
    }
    let job = Job {
        target,
        coverage,
        inverse: inverse.as_coeffs().map(|number| number as f32),
        opacity: (ink.opacity.clamp(0.0, 1.0) * 256.0 + 0.5) as u32,
        mix: ink.mix,
    };
    dispatch!(level, simd => job.with(simd, &ink.shader));
}

impl Job<'_> {
    #[inline(always)]
    fn with<S: Simd>(mut self, simd: S, shader: &Shader) {
        match *shader {
            Shader::Solid(color) => {
                let color = premultiplied(color);
                let rows = Some(Rows::Solid(color));
                let color = u32x16::splat(simd, color);
                self.run(
                    simd,
                    rows,
                    #[inline(always)]
                    |_, _| color,
                );
            }
            Shader::Linear(ramp) => self.run(
                simd,
                None,
                #[inline(always)]
                |x, _| ramp.at(x),
            ),
            Shader::Radial(ramp, focus) => {
                let focus = [focus.x as f32, focus.y as f32];
                self.run(
                    simd,
                    None,
                    #[inline(always)]
                    |x, y| ramp.at(radial(focus, x, y)),
                );
            }
            Shader::Spot(color) => {
                let color = u32x16::splat(simd, premultiplied(color));
                self.run(
                    simd,
                    None,
                    #[inline(always)]
                    |x, y| spot(color, x, y),
                );
            }
            Shader::Bitmap(bitmap) if self.is_whole_shift() => self.run(
                simd,
                Some(Rows::Copied(bitmap)),
                #[inline(always)]
                |x, y| bitmap.tile_at(x, y),
            ),
            Shader::Squares(bitmap) => self.run(
                simd,
                None,
                #[inline(always)]
                |x, y| bitmap.at(x.floor() + 0.5, y.floor() + 0.5),
            ),
            Shader::Bitmap(bitmap) => self.run(
                simd,
                (self.inverse[1..3] == [0.0; 2] && bitmap.gains_upright::<S>())
                    .then_some(Rows::Upright(bitmap)),
                #[inline(always)]
                |x, y| bitmap.at(x, y),
            ),
            Shader::Tinted(bitmap, color, is_smooth) => {
                let tint = Wide::new(u32x16::splat(simd, premultiplied(color)));
                self.run(
                    simd,
                    None,
                    #[inline(always)]
                    |mut x, mut y| {
                        if !is_smooth {
                            (x, y) = (x.floor() + 0.5, y.floor() + 0.5);
                        }
                        bitmap.wide_at(x, y).reduced().filtered(tint)
                    },
                );
            }
            Shader::Turned(face) => self.run(
                simd,
                None,
                #[inline(always)]
                |x, y| face.at(x, y),
            ),
        }
    }

    /// Whether each pixel of the target lies on one of the shader's.
    fn is_whole_shift(&self) -> bool {
        let [a, b, c, d, e, f] = self.inverse;
        [a, b, c, d] == [1.0, 0.0, 0.0, 1.0] && (e - 0.5).fract() == 0.0 && (f - 0.5).fract() == 0.0
    }

    /// Gives each shader a stack frame of its own. Unoptimised, they would together overflow a thread's.
    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        rows: Option<Rows>,
        color_at: impl Fn(f32x16<S>, f32x16<S>) -> u32x16<S>,
    ) {
        simd.vectorize(
            #[inline(always)]
            || self.lay(simd, rows, color_at),
        );
    }

    #[inline(always)]
    fn lay<S: Simd>(
        &mut self,
        simd: S,
        rows: Option<Rows>,
        color_at: impl Fn(f32x16<S>, f32x16<S>) -> u32x16<S>,
    ) {
        let [a, b, c, d, e, f] = self.inverse;
        let columns = f32x16::load_array(simd, COLUMNS.map(f32::from));
        let down = f32x16::load_array(simd, ROWS.map(f32::from));
        let (tile_x, tile_y) = (columns * a + down * c + e, columns * b + down * d + f);
        let row_shifts = u32x16::load_array(simd, ROWS.map(|row| u32::from(row) * 8));
        let opacity = u32x16::splat(simd, self.opacity);
        let (width, alphas) = (self.target.width, self.coverage.alphas());

        for run in self.coverage.runs() {
            let done = match rows {
                Some(rows) if run.alphas.is_none() => self.lay_rows(simd, rows, run),
                _ => 0,
            };
            let (row_x, row_y) = (tile_x + run.top as f32 * c, tile_y + run.top as f32 * d);
            let count = (run.right - run.left) / TILE;
            let band = &mut self.target.pixels[run.top * width..][..TILE * width];
            let (upper, lower) = band.split_at_mut(2 * width);
            let ((first, second), (third, fourth)) =
                (upper.split_at_mut(width), lower.split_at_mut(width));
            let first = &mut first[run.left..].as_chunks_mut::<TILE>().0[..count];
            let second = &mut second[run.left..].as_chunks_mut::<TILE>().0[..count];
            let third = &mut third[run.left..].as_chunks_mut::<TILE>().0[..count];
            let fourth = &mut fourth[run.left..].as_chunks_mut::<TILE>().0[..count];

            for tile in done..count {
                let left = (run.left + tile * TILE) as u32 as f32;
                let mut color = color_at(row_x + left * a, row_y + left * b);
                if let Some(start) = run.alphas {
                    let bytes = &alphas[start + tile * TILE * TILE..][..16];
                    let by_column: u32x4<S> = u8x16::from_slice(simd, bytes).bitcast();
                    let alpha = (u32x16::block_splat(by_column) >> row_shifts) & 0xff;
                    color = faded(color, ((alpha + (alpha >> 7)) * opacity + 128) >> 8);
                } else if self.opacity < 256 {
                    color = faded(color, opacity);
                }
                let upper = u32x4::load_array(simd, first[tile]).combine(second[tile]);
                let lower = u32x4::load_array(simd, third[tile]).combine(fourth[tile]);
                let (upper, lower) = mixed(self.mix, color, upper.combine(lower)).split();
                let (upper, lower) = (upper.split(), lower.split());
                (first[tile], second[tile]) = (upper.0.to_array(), upper.1.to_array());
                (third[tile], fourth[tile]) = (lower.0.to_array(), lower.1.to_array());
            }
        }
    }
}
