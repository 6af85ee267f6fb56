//! A bitmap that knows which part of it is in use, and can be merged into a finer one.

use fearless_simd::Level;
use kurbo::Affine;

use super::Mix;
use super::coverage::{Run, TILE};
use super::double::{LANES, MARGIN, double};
use crate::bitmap::{Bitmap, Pixel};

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
pub struct Area {
    pub left: usize,
    pub top: usize,
    pub right: usize,
    pub bottom: usize,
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

    pub fn in_memory(pixels: Vec<Pixel>) -> Self {
        let mut layer = Self::default();
        layer.bitmap.pixels = pixels;
        layer
    }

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
    pub fn merge_into(&mut self, finer: &mut Self, level: Level) {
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
        double(level, &self.bitmap, &mut finer.bitmap, area, mix);
        self.discard();
    }
}
