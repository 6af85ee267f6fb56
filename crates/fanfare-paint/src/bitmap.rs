//! Premultiplied pixels in memory.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use fanfare_core::cache::Cache;
use fanfare_core::hash::Hash;
use kurbo::Rect;

use crate::canvas::Gaps;

/// Red is the lowest byte and alpha the highest.
pub type Pixel = u32;

#[derive(Clone, Debug, Default)]
pub struct Bitmap {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Pixel>,
}

/// A bitmap, and the smaller copies that keep it from shimmering when it is drawn small.
pub struct Texture {
    pub bitmap: Bitmap,
    gaps: OnceLock<Gaps>,
    smaller: OnceLock<Box<Texture>>,
    parts: Mutex<Cache<Arc<Texture>>>,
}

impl Bitmap {
    pub fn from_premultiplied(width: usize, height: usize, rgba: &[u8]) -> Self {
        let pixels = rgba.as_chunks().0.iter().copied();
        Self {
            width,
            height,
            pixels: pixels.map(Pixel::from_le_bytes).collect(),
        }
    }

    pub fn from_straight(width: usize, height: usize, rgba: &[u8]) -> Self {
        let premultiply = |&[r, g, b, a]: &[u8; 4]| {
            let faded = |level| ((u32::from(level) * u32::from(a) + 127) / 255) as u8;
            Pixel::from_le_bytes([faded(r), faded(g), faded(b), a])
        };
        Self {
            width,
            height,
            pixels: rgba.as_chunks().0.iter().map(premultiply).collect(),
        }
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.width as f64, self.height as f64)
    }

    /// The pixels that lie wholly inside a rectangle, and at least one.
    pub fn pixels_within(&self, area: Rect) -> Rect {
        const ROUNDING: f64 = 0.01;
        let span = |start: f64, end: f64, length: usize| {
            let length = length as f64;
            let first = (start - ROUNDING).ceil().min((end - ROUNDING).floor());
            let first = first.max(0.0).min(length - 1.0);
            (first, (end + ROUNDING).floor().max(first + 1.0).min(length))
        };
        let (left, right) = span(area.x0, area.x1, self.width);
        let (top, bottom) = span(area.y0, area.y1, self.height);
        Rect::new(left, top, right, bottom)
    }

    pub fn part(&self, [left, top, right, bottom]: [usize; 4]) -> Self {
        let rows = self.pixels.chunks(self.width).take(bottom).skip(top);
        Self {
            width: right - left,
            height: bottom - top,
            pixels: rows.flat_map(|row| &row[left..right]).copied().collect(),
        }
    }

    /// Half the size, rounded up. Each pixel is the mean of the area that it covers.
    pub fn halved(&self) -> Self {
        let (width, height) = (self.width.div_ceil(2), self.height.div_ceil(2));
        let columns: Vec<_> = (0..width).map(|x| shares(x, self.width)).collect();
        let mut pixels = Vec::with_capacity(width * height);
        let mut row = vec![[0_u16; 4]; self.width];
        for y in 0..height {
            row.fill([0; 4]);
            for (source, share) in shares(y, self.height) {
                for (sum, pixel) in row.iter_mut().zip(&self.pixels[source * self.width..]) {
                    let levels = pixel.to_le_bytes();
                    *sum = std::array::from_fn(|i| sum[i] + u16::from(levels[i]) * share);
                }
            }
            pixels.extend(columns.iter().map(|column| {
                Pixel::from_le_bytes(std::array::from_fn(|i| {
                    let parts = column.map(|(x, share)| u32::from(row[x][i]) * u32::from(share));
                    ((parts.iter().sum::<u32>() + (1 << 15)) >> 16) as u8
                }))
            }));
        }
        Self {
            width,
            height,
            pixels,
        }
    }
}

/// The pixels of a line of `length` that lie under one of its half, and their shares of 256.
fn shares(index: usize, length: usize) -> [(usize, u16); 3] {
    let half = length.div_ceil(2);
    let start = index * length;
    let first = start / half;
    let reach = |pixel: usize| ((pixel * half).clamp(start, start + length) - start) * 256 / length;
    [first, first + 1, first + 2].map(|pixel| {
        let share = reach(pixel + 1) - reach(pixel);
        (pixel.min(length - 1), share as u16)
    })
}

impl From<Bitmap> for Texture {
    fn from(bitmap: Bitmap) -> Self {
        Self {
            parts: Mutex::new(Cache::new(bitmap.pixels.len(), Texture::area)),
            bitmap,
            smaller: OnceLock::new(),
            gaps: OnceLock::new(),
        }
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Bitmap { width, height, .. } = self.bitmap;
        write!(out, "Texture({width} by {height})")
    }
}

impl Texture {
    /// The scale under which a smaller copy is sampled.
    pub const SHRINKS_BELOW: f64 = 0.6;

    pub fn area(self: &Arc<Self>) -> usize {
        self.bitmap.pixels.len()
    }

    /// A rectangle of whole pixels as a texture of its own, whose smaller copies take nothing from
    /// around it.
    pub fn part(&self, pixels: Rect) -> Arc<Self> {
        let edges = [pixels.x0, pixels.y0, pixels.x1, pixels.y1].map(|edge| edge as usize);
        let key = edges.map(|edge| edge as u64).into_iter();
        lock(&self.parts).get(key.fold(Hash::default(), Hash::word).0, || {
            Arc::new(self.bitmap.part(edges).into())
        })
    }

    pub fn gaps(&self) -> &Gaps {
        self.gaps.get_or_init(|| Gaps::of(&self.bitmap))
    }

    /// Makes every smaller copy now, so that no frame has to.
    pub fn prepare(&self) {
        self.at_scale(0.0);
    }

    /// The copy to sample when a pixel of this one covers `scale` pixels of the target.
    pub fn at_scale(&self, scale: f64) -> &Self {
        if scale > Self::SHRINKS_BELOW || self.bitmap.width.max(self.bitmap.height) <= 2 {
            return self;
        }
        self.smaller
            .get_or_init(|| Box::new(self.bitmap.halved().into()))
            .at_scale(scale * 2.0)
    }
}

/// A cache is still sound after a panic on another thread.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
