//! Lays a bitmap on another at twice the size.
//!
//! Bilinear: each new pixel is three parts its nearest old one to one part the next, on each axis.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x32, u32x16};

use super::Mix;
use super::lanes::{Wide, mixed};
use super::layer::Area;
use crate::bitmap::{Bitmap, Pixel};

/// The source reaches this far past the target, so that doubling it finds no edge.
pub const MARGIN: usize = 4;
/// The source also has so many columns to spare.
pub const LANES: usize = 16;

/// `area` is in the target's pixels, and its edges are even.
pub fn double(level: Level, source: &Bitmap, target: &mut Bitmap, area: Area, mix: Mix) {
    // The usual mixes each get a loop with no choice in it, and a stack frame of their own.
    match mix {
        Mix::Add => dispatch!(level, simd => rows(simd, source, target, area, Mix::Add)),
        Mix::Replace => dispatch!(level, simd => rows(simd, source, target, area, Mix::Replace)),
        other => dispatch!(level, simd => rows(simd, source, target, area, other)),
    }
}

#[inline(always)]
fn rows<S: Simd>(simd: S, source: &Bitmap, target: &mut Bitmap, area: Area, mix: Mix) {
    let (width, length) = (target.width, area.right - area.left);
    // New rows `y - 1` and `y` lie between the same two old ones.
    for y in (area.top..=area.bottom).step_by(2) {
        let start = (y / 2 + MARGIN - 1) * source.width + area.left / 2 + MARGIN - 1;
        let (above, below) = (
            &source.pixels[start..],
            &source.pixels[start + source.width..],
        );
        let (before, after) = target.pixels.split_at_mut(y * width);
        let (mut upper, mut lower): (&mut [Pixel], &mut [Pixel]) = Default::default();
        if y > area.top {
            upper = &mut before[(y - 1) * width..][area.left..area.right];
        }
        if y < area.bottom {
            lower = &mut after[area.left..area.right];
        }
        for x in (0..length).step_by(2 * LANES) {
            let above = neighbours(simd, &above[x / 2..]);
            let below = neighbours(simd, &below[x / 2..]);
            let any = above[0] | above[2] | below[0] | below[2];
            if mix != Mix::Replace && any.simd_eq(0).all_true() {
                continue;
            }
            let (above, below) = (stretched(above), stretched(below));
            lay(between(above, below), upper, x, mix);
            lay(between(below, above), lower, x, mix);
        }
    }
}

/// The pixels to the left of sixteen, those themselves, and those to their right.
#[inline(always)]
fn neighbours<S: Simd>(simd: S, row: &[Pixel]) -> [u32x16<S>; 3] {
    let row = &row[..LANES + 2];
    [
        u32x16::from_slice(simd, &row[..LANES]),
        u32x16::from_slice(simd, &row[1..=LANES]),
        u32x16::from_slice(simd, &row[2..]),
    ]
}

/// The even and the odd pixels of a row of twice the length, in quarters.
#[inline(always)]
fn stretched<S: Simd>([left, own, right]: [u32x16<S>; 3]) -> [Wide<S>; 2] {
    let own = Wide::new(own).times(u16x32::splat(own.simd, 3));
    [own.plus(Wide::new(left)), own.plus(Wide::new(right))]
}

#[inline(always)]
fn between<S: Simd>(near: [Wide<S>; 2], far: [Wide<S>; 2]) -> (u32x16<S>, u32x16<S>) {
    let simd = near[0].simd();
    let (major, minor) = (u16x32::splat(simd, 48), u16x32::splat(simd, 16));
    let even = near[0].times(major).plus(far[0].times(minor));
    let odd = near[1].times(major).plus(far[1].times(minor));
    even.pixels().interleave(odd.pixels())
}

/// Lays on a row, from `x`, as many of the pixels as it has room for.
#[inline(always)]
fn lay<S: Simd>(halves: (u32x16<S>, u32x16<S>), row: &mut [Pixel], x: usize, mix: Mix) {
    let rest = row.get_mut(x..).unwrap_or_default();
    if let Some(whole) = rest.first_chunk_mut() {
        lay_all(halves, whole, mix);
    } else if !rest.is_empty() {
        let mut padded = [0; 2 * LANES];
        padded[..rest.len()].copy_from_slice(rest);
        lay_all(halves, &mut padded, mix);
        rest.copy_from_slice(&padded[..rest.len()]);
    }
}

#[inline(always)]
fn lay_all<S: Simd>(halves: (u32x16<S>, u32x16<S>), out: &mut [Pixel; 2 * LANES], mix: Mix) {
    let simd = halves.0.simd;
    let (left, right) = out.split_at_mut(LANES);
    mixed(mix, halves.0, u32x16::from_slice(simd, left)).store_slice(left);
    mixed(mix, halves.1, u32x16::from_slice(simd, right)).store_slice(right);
}
