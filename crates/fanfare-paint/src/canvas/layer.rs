//! A bitmap that knows which part of it is in use, and doubles itself onto a finer one.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x32, u32x16};
use kurbo::Affine;

use super::Mix;
use super::coverage::{Run, TILE};
use super::lanes::{Wide, mixed};
use crate::bitmap::{Bitmap, Pixel};

/// A coarse layer reaches this far past the finer one, so that doubling it finds no edge.
const MARGIN: usize = 4;
const LANES: usize = 16;

#[derive(Default)]
pub struct Layer {
    /// Whole tiles wide and high.
    pub bitmap: Bitmap,
    /// How it will meet the finer layer.
    pub mix: Mix,
    used: Option<Area>,
    /// Old pixels that count as clear. They are wiped late, as they are often replaced anyway.
    stale: Option<Area>,
}

#[derive(Clone, Copy, PartialEq)]
struct Area {
    left: usize,
    top: usize,
    right: usize,
    bottom: usize,
}

impl Area {
    fn with(self, other: Option<Self>) -> Self {
        let other = other.unwrap_or(self);
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}

impl Layer {
    /// From a layer's pixels to those of the next coarser.
    pub const COARSER: Affine = Affine::new([0.5, 0.0, 0.0, 0.5, MARGIN as f64, MARGIN as f64]);

    pub fn size(&self) -> [usize; 2] {
        [self.bitmap.width, self.bitmap.height]
    }

    pub fn coarser_size(&self) -> [usize; 2] {
        let [width, height] = self.size();
        [width / 2 + 2 * MARGIN + LANES, height / 2 + 2 * MARGIN]
    }

    /// Empties the layer, and makes it at least this large.
    pub fn reset(&mut self, size: [usize; 2]) {
        let [width, height] = size.map(|side| side.next_multiple_of(TILE));
        self.discard();
        if [width, height] != self.size() {
            self.bitmap.pixels.resize(width * height, 0);
            (self.bitmap.width, self.bitmap.height) = (width, height);
            self.spoil();
        }
    }

    /// Notes that any pixel may have been changed from outside.
    pub fn spoil(&mut self) {
        self.stale = Some(Area {
            left: 0,
            top: 0,
            right: self.bitmap.width,
            bottom: self.bitmap.height,
        });
    }

    pub fn is_empty(&self) -> bool {
        self.used.is_none()
    }

    /// Makes the layer ready for these runs to be drawn.
    pub fn admit(&mut self, runs: &[Run]) {
        self.wipe();
        for run in runs {
            let area = Area {
                left: run.left,
                top: run.top,
                right: run.right,
                bottom: run.top + TILE,
            };
            self.used = Some(area.with(self.used));
        }
    }

    pub fn wipe(&mut self) {
        let Some(stale) = self.stale.take() else {
            return;
        };
        for y in stale.top..stale.bottom {
            self.bitmap.pixels[y * self.bitmap.width..][stale.left..stale.right].fill(0);
        }
    }

    fn discard(&mut self) {
        if let Some(used) = self.used.take() {
            self.stale = Some(used.with(self.stale));
        }
    }

    /// Lays this layer on the next finer one, at twice the size, and empties it.
    pub fn pour_into(&mut self, finer: &mut Self, level: Level) {
        let Some(used) = self.used else {
            return;
        };
        let [width, height] = finer.size();
        let area = Area {
            left: (used.left.saturating_sub(MARGIN + 1) * 2).min(width),
            top: (used.top.saturating_sub(MARGIN + 1) * 2).min(height),
            right: ((used.right + 1).saturating_sub(MARGIN) * 2).min(width),
            bottom: ((used.bottom + 1).saturating_sub(MARGIN) * 2).min(height),
        };
        let mix = if finer.is_empty() {
            Mix::Replace
        } else {
            self.mix
        };
        if area.with(finer.stale) == area {
            finer.stale = None;
        }
        finer.wipe();
        finer.used = Some(area.with(finer.used));
        dispatch!(level, simd => double(simd, &self.bitmap, &mut finer.bitmap, area, mix));
        self.discard();
    }
}

/// Bilinear: each new pixel is three parts its nearest old one to one part the next, on each axis.
#[inline(always)]
fn double<S: Simd>(simd: S, source: &Bitmap, target: &mut Bitmap, area: Area, mix: Mix) {
    let (major, minor) = (u16x32::splat(simd, 12), u16x32::splat(simd, 4));
    for y in area.top..area.bottom {
        let near = y / 2 + MARGIN;
        let far = if y % 2 == 0 { near - 1 } else { near + 1 };
        let start = area.left / 2 + MARGIN - 1;
        let near = &source.pixels[near * source.width + start..];
        let far = &source.pixels[far * source.width + start..];
        let row = &mut target.pixels[y * target.width..][area.left..area.right];
        for (index, out) in row.chunks_mut(2 * LANES).enumerate() {
            let near = &near[index * LANES..][..LANES + 2];
            let far = &far[index * LANES..][..LANES + 2];
            let left = load(simd, near, 0)
                .times(major)
                .plus(load(simd, far, 0).times(minor));
            let own = load(simd, near, 1)
                .times(major)
                .plus(load(simd, far, 1).times(minor));
            let right = load(simd, near, 2)
                .times(major)
                .plus(load(simd, far, 2).times(minor));
            let own = own.times(major);
            let even = own.plus(left.times(minor)).pixels();
            let odd = own.plus(right.times(minor)).pixels();
            let halves = even.interleave(odd);
            if let Ok(whole) = out.try_into() {
                lay(halves, whole, mix);
            } else {
                let mut padded = [0; 2 * LANES];
                padded[..out.len()].copy_from_slice(out);
                lay(halves, &mut padded, mix);
                out.copy_from_slice(&padded[..out.len()]);
            }
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, pixels: &[Pixel], start: usize) -> Wide<S> {
    Wide::new(u32x16::from_slice(simd, &pixels[start..start + LANES]))
}

#[inline(always)]
fn lay<S: Simd>(halves: (u32x16<S>, u32x16<S>), out: &mut [Pixel; 2 * LANES], mix: Mix) {
    let simd = halves.0.simd;
    let (left, right) = out.split_at_mut(LANES);
    mixed(mix, halves.0, u32x16::from_slice(simd, left)).store_slice(left);
    mixed(mix, halves.1, u32x16::from_slice(simd, right)).store_slice(right);
}
