//! A small Gaussian blur: along each row, then down the last few rows, in one pass over memory.

use fearless_simd::prelude::*;
use fearless_simd::{u16x32, u32x16};

use crate::bitmap::{Bitmap, Pixel};
use crate::canvas::Wide;

const LANES: usize = 16;

/// `weights` run from the middle outward, in 256ths.
#[inline(always)]
pub fn blur<S: Simd>(simd: S, bitmap: &mut Bitmap, weights: &[u16], spare: &mut Vec<Pixel>) {
    // With its radius known, each loop keeps its weights in registers.
    match weights.len() {
        ..=3 => blur_by::<S, 2>(simd, bitmap, weights, spare),
        4 => blur_by::<S, 3>(simd, bitmap, weights, spare),
        5 => blur_by::<S, 4>(simd, bitmap, weights, spare),
        6 | 7 => blur_by::<S, 6>(simd, bitmap, weights, spare),
        _ => blur_by::<S, 8>(simd, bitmap, weights, spare),
    }
}

#[inline(always)]
fn blur_by<S: Simd, const RADIUS: usize>(
    simd: S,
    bitmap: &mut Bitmap,
    weights: &[u16],
    spare: &mut Vec<Pixel>,
) {
    let (width, height) = (bitmap.width, bitmap.height);
    let middle = u16x32::splat(simd, weights[0]);
    let mut sides = [middle; RADIUS];
    for (step, side) in sides.iter_mut().enumerate() {
        *side = u16x32::splat(simd, weights.get(step + 1).copied().unwrap_or(0));
    }
    // One row with clear margins, one to write, and a ring of the rows that are blurred across.
    let (stride, ring_rows) = (width.next_multiple_of(LANES), 2 * RADIUS + 1);
    spare.clear();
    spare.resize((2 + ring_rows) * stride + 2 * RADIUS, 0);
    let (padded, rest) = spare.split_at_mut(stride + 2 * RADIUS);
    let (blurred, ring) = rest.split_at_mut(stride);

    for y in 0..height + RADIUS {
        let newest = &mut ring[y % ring_rows * stride..][..stride];
        if y < height {
            padded[RADIUS..][..width].copy_from_slice(&bitmap.pixels[y * width..][..width]);
            let before = std::array::from_fn(|step| &padded[RADIUS - 1 - step..]);
            let after = std::array::from_fn(|step| &padded[RADIUS + 1 + step..]);
            weigh(&padded[RADIUS..], [before, after], middle, sides, newest);
        } else {
            newest.fill(0);
        }
        if let Some(done) = y.checked_sub(RADIUS) {
            let row = |y: usize| &ring[y % ring_rows * stride..];
            let above = std::array::from_fn(|step| row(done + ring_rows - 1 - step));
            let below = std::array::from_fn(|step| row(done + 1 + step));
            weigh(row(done), [above, below], middle, sides, blurred);
            bitmap.pixels[done * width..][..width].copy_from_slice(&blurred[..width]);
        }
    }
}

#[inline(always)]
fn weigh<S: Simd, const RADIUS: usize>(
    own: &[Pixel],
    [mut before, mut after]: [[&[Pixel]; RADIUS]; 2],
    middle: u16x32<S>,
    sides: [u16x32<S>; RADIUS],
    out: &mut [Pixel],
) {
    let own = &own[..out.len()];
    for step in 0..RADIUS {
        (before[step], after[step]) = (&before[step][..out.len()], &after[step][..out.len()]);
    }
    for (index, out) in out.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
        let mut sum = load(middle.simd, own, index).times(middle);
        for step in 0..RADIUS {
            let pair =
                load(middle.simd, before[step], index).plus(load(middle.simd, after[step], index));
            sum = sum.plus(pair.times(sides[step]));
        }
        sum.pixels().store_slice(out);
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &[Pixel], index: usize) -> Wide<S> {
    Wide::new(u32x16::from_slice(simd, &row.as_chunks::<LANES>().0[index]))
}
