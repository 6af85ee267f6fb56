//! Lays ink on the tiles that a path covers.

mod rows;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16, u8x16, u32x4, u32x16};
use kurbo::Affine;

use super::batch::{self, BATCH, Points, Sampling};
use super::coverage::{Coverage, Run, TILE};
use super::lanes::{Wide, can_pick, faded, mixed};
use super::shader::{Ramp, Shader, premultiplied, radial, spot};
use super::{Ink, Mix};
use crate::bitmap::Bitmap;

/// The place in its tile of each lane.
const COLUMNS: [u8; 16] = [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3];
const ROWS: [u8; 16] = [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3];

struct Job<'a> {
    target: &'a mut Bitmap,
    runs: &'a [Run],
    alphas: &'a [u8],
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
    let inverse = inverse.as_coeffs().map(|number| number as f32);
    let (runs, alphas) = coverage.runs_and_alphas();
    let runs = match ink.shader {
        Shader::Sparse(_, gaps) => &gaps.skipped(runs, inverse),
        _ => runs,
    };
    let job = Job {
        target,
        runs,
        alphas,
        inverse,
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
                self.run(
                    simd,
                    #[inline(always)]
                    |job, run| job.solid_rows(simd, run, color),
                    #[inline(always)]
                    |_, _| u32x16::splat(simd, color),
                );
            }
            Shader::Linear(ramp) => self.gradient(
                simd,
                ramp,
                #[inline(always)]
                |(x, _)| x,
            ),
            Shader::Radial(ramp, focus) => {
                let focus = [focus.x as f32, focus.y as f32];
                self.gradient(
                    simd,
                    ramp,
                    #[inline(always)]
                    |(x, y)| radial(focus, x, y),
                );
            }
            Shader::Spot(color) => {
                let color = u32x16::splat(simd, premultiplied(color));
                self.in_tiles(
                    simd,
                    #[inline(always)]
                    |x, y| spot(color, x, y),
                );
            }
            Shader::Bitmap(bitmap) | Shader::Sparse(bitmap, _) if self.is_whole_shift() => self
                .run(
                    simd,
                    #[inline(always)]
                    |job, run| job.copied_rows(simd, run, bitmap),
                    #[inline(always)]
                    |x, y| bitmap.tile_at(x, y),
                ),
            Shader::Squares(bitmap) => self.in_tiles(
                simd,
                #[inline(always)]
                |x, y| bitmap.at(x.floor() + 0.5, y.floor() + 0.5),
            ),
            Shader::Bitmap(bitmap) | Shader::Sparse(bitmap, _) => {
                let (mut sampling, is_upright) =
                    (Sampling::new(simd), self.inverse[1..3] == [0.0; 2]);
                self.in_batches(
                    simd,
                    #[inline(always)]
                    |points, colors| {
                        if !is_upright || sampling.upright(bitmap, points, colors).is_none() {
                            sampling.bitmap(bitmap, points, colors);
                        }
                    },
                    #[inline(always)]
                    |x, y| bitmap.at(x, y),
                );
            }
            Shader::Tinted(bitmap, color, is_smooth) => {
                let tint = Wide::new(u32x16::splat(simd, premultiplied(color)));
                self.in_tiles(
                    simd,
                    #[inline(always)]
                    |mut x, mut y| {
                        if !is_smooth {
                            (x, y) = (x.floor() + 0.5, y.floor() + 0.5);
                        }
                        bitmap.wide_at(x, y).reduced().filtered(tint)
                    },
                );
            }
            Shader::Turned(face) => {
                let mut sampling = Sampling::new(simd);
                self.in_batches(
                    simd,
                    #[inline(always)]
                    |points, colors| sampling.turned(face, points, colors),
                    #[inline(always)]
                    |x, y| face.at(x, y),
                );
            }
        }
    }

    #[inline(always)]
    fn gradient<S: Simd>(
        &mut self,
        simd: S,
        ramp: &Ramp,
        offset: impl Fn(Points<S>) -> f32x16<S> + Copy,
    ) {
        self.in_batches(
            simd,
            #[inline(always)]
            |points, colors| batch::gradient(ramp, offset, points, colors),
            #[inline(always)]
            |x, y| ramp.at(offset((x, y))),
        );
    }

    /// `paint` gives the same colours as `color_at`, and is used for long runs.
    #[inline(always)]
    fn in_batches<S: Simd>(
        &mut self,
        simd: S,
        mut paint: impl FnMut(&[Points<S>], &mut [u32x16<S>]),
        color_at: impl Fn(f32x16<S>, f32x16<S>) -> u32x16<S>,
    ) {
        // Picking a tile's colours from registers is quicker still.
        if can_pick::<S>() {
            return self.in_tiles(simd, color_at);
        }
        let origin = f32x16::splat(simd, 0.0);
        let mut spare = ([(origin, origin); BATCH], [u32x16::splat(simd, 0); BATCH]);
        self.run(
            simd,
            #[inline(always)]
            |job, run| job.batched_rows(simd, run, &mut spare, &mut paint),
            color_at,
        );
    }

    #[inline(always)]
    fn in_tiles<S: Simd>(&mut self, simd: S, color_at: impl Fn(f32x16<S>, f32x16<S>) -> u32x16<S>) {
        self.run(simd, |_, _| 0, color_at);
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
        rows: impl FnMut(&mut Self, &Run) -> usize,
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
        mut rows: impl FnMut(&mut Self, &Run) -> usize,
        color_at: impl Fn(f32x16<S>, f32x16<S>) -> u32x16<S>,
    ) {
        let [a, b, c, d, e, f] = self.inverse;
        let columns = f32x16::load_array(simd, COLUMNS.map(f32::from));
        let down = f32x16::load_array(simd, ROWS.map(f32::from));
        let (tile_x, tile_y) = (columns * a + down * c + e, columns * b + down * d + f);
        let row_shifts = u32x16::load_array(simd, ROWS.map(|row| u32::from(row) * 8));
        let opacity = u32x16::splat(simd, self.opacity);
        let (width, alphas) = (self.target.width, self.alphas);

        for run in self.runs {
            let done = match run.alphas {
                None => rows(self, run),
                Some(_) => 0,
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
