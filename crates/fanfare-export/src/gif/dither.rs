//! Pattern dithering. A pixel's index depends on its colour and place alone, so nothing crawls.

use std::sync::atomic::{AtomicU64, Ordering};

use super::palette::{Rgb, nearest};
use crate::bitmap::Bitmap;

/// Which of a colour's four shades, darkest first, each corner of a 2x2 tile takes.
const PATTERN: [[usize; 2]; 2] = [[0, 2], [3, 1]];
/// Below 1, so that a colour very near one of the palette's stays flat.
const STRENGTH: f32 = 0.8;
const CACHE_BITS: u32 = 20;

pub struct Ditherer {
    colors: Vec<Rgb>,
    /// Shared by all threads. An entry holds an opaque colour above its four shades.
    cache: Vec<AtomicU64>,
}

impl Ditherer {
    pub fn new(palette: &[[u8; 3]]) -> Self {
        Self {
            colors: palette.iter().map(|color| color.map(f32::from)).collect(),
            cache: (0..1 << CACHE_BITS).map(|_| AtomicU64::new(0)).collect(),
        }
    }

    pub fn indices(&self, bitmap: &Bitmap) -> Vec<u8> {
        let mut indices = Vec::with_capacity(bitmap.pixels.len());
        let rows = bitmap.pixels.chunks_exact(bitmap.size.width as usize);
        for (y, row) in rows.enumerate() {
            let shade = |(x, pixel): (usize, &[u8; 4])| self.shades(*pixel)[PATTERN[y % 2][x % 2]];
            indices.extend(row.iter().enumerate().map(shade));
        }
        indices
    }

    fn shades(&self, [red, green, blue, _]: [u8; 4]) -> [u8; 4] {
        // The last bit cannot be seen under the dither, and would make eight times the searches.
        let (red, green, blue) = (red & !1, green & !1, blue & !1);
        let key = u32::from_le_bytes([red, green, blue, u8::MAX]);
        let slot = &self.cache[(key.wrapping_mul(0x9E37_79B1) >> (32 - CACHE_BITS)) as usize];
        let entry = slot.load(Ordering::Relaxed);
        if (entry >> 32) as u32 == key {
            return (entry as u32).to_le_bytes();
        }
        let shades = self.mix([red, green, blue].map(|level| f32::from(level) + 0.5));
        let entry = u64::from(key) << 32 | u64::from(u32::from_le_bytes(shades));
        slot.store(entry, Ordering::Relaxed);
        shades
    }

    /// Four colours whose mean is near `wanted`: each makes up for the error of those before.
    fn mix(&self, wanted: Rgb) -> [u8; 4] {
        let mut error = [0.0; 3];
        let mut shades = [0; 4];
        for shade in &mut shades {
            let aim = std::array::from_fn(|axis| wanted[axis] + error[axis] * STRENGTH);
            let index = nearest(&self.colors, aim);
            let found = self.colors[index];
            error = std::array::from_fn(|axis| error[axis] + wanted[axis] - found[axis]);
            *shade = index as u8;
        }
        shades.sort_by_key(|&index| {
            let [red, green, blue] = self.colors[usize::from(index)];
            (red * 3.0 + green * 6.0 + blue) as u32
        });
        shades
    }
}
